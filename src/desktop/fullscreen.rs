//! Keeps the window's fullscreen and the app's wish in step, whichever of the two changes.

use std::time::{Duration, Instant};

/// macOS takes about this long to slide a window out of fullscreen.
const LEAVING: Duration = Duration::from_secs(1);

pub(super) struct Fullscreen {
    /// The monitor's name that the window was last given, if it was told to be fullscreen.
    told: Option<String>,
    /// Whether it has been seen to obey. Only then is a difference the desktop's doing.
    has_obeyed: bool,
    /// macOS moves a window to another monitor only on its way into fullscreen.
    must_leave_to_move: bool,
    leaving_until: Option<Instant>,
}

#[derive(Debug, PartialEq)]
pub(super) enum Change {
    /// Tell the window this monitor, or to leave fullscreen.
    Window(Option<String>),
    /// The desktop has switched fullscreen on or off, as the green button of macOS does.
    App(bool),
}

impl Fullscreen {
    pub(super) fn new(told: Option<String>, must_leave_to_move: bool) -> Self {
        Self { told, has_obeyed: false, must_leave_to_move, leaving_until: None }
    }

    pub(super) fn next(&mut self, is_wanted: bool, monitor: &str, is_so: bool, now: Instant) -> Option<Change> {
        let wanted = is_wanted.then_some(monitor);
        if self.leaving_until.is_some_and(|end| now < end) {
            return None;
        }
        if wanted != self.told.as_deref() {
            let leaves_first = self.must_leave_to_move && is_wanted && self.told.is_some();
            self.told = wanted.filter(|_| !leaves_first).map(String::from);
            (self.has_obeyed, self.leaving_until) = (false, leaves_first.then(|| now + LEAVING));
            return Some(Change::Window(self.told.clone()));
        }
        self.has_obeyed |= is_so == is_wanted;
        (self.has_obeyed && is_so != is_wanted).then(|| {
            self.told = is_so.then(|| monitor.into());
            Change::App(is_so)
        })
    }
}

/// macOS names a monitor by its model alone. The first of each name keeps it as it is.
pub(super) fn distinct_names(names: impl Iterator<Item = String>) -> Vec<String> {
    let names: Vec<_> = names.collect();
    let numbered = |(index, name): (usize, &String)| match names[..index].iter().filter(|other| *other == name).count()
    {
        0 => name.clone(),
        earlier => format!("{name} ({})", earlier + 1),
    };
    names.iter().enumerate().map(numbered).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_monitors_of_one_model_have_two_names() {
        let names = distinct_names(["Monitor #7", "Monitor #9", "Monitor #7"].map(String::from).into_iter());
        assert_eq!(names, ["Monitor #7", "Monitor #9", "Monitor #7 (2)"]);
    }

    #[test]
    fn a_change_of_monitor_leaves_fullscreen_first_only_where_it_must() {
        let (now, to_b) = (Instant::now(), || Some(Change::Window(Some("b".into()))));
        assert_eq!(Fullscreen::new(Some("a".into()), false).next(true, "b", true, now), to_b());

        let mut macos = Fullscreen::new(Some("a".into()), true);
        assert_eq!(macos.next(true, "b", true, now), Some(Change::Window(None)));
        assert_eq!(macos.next(true, "b", false, now + LEAVING / 2), None);
        assert_eq!(macos.next(true, "b", false, now + LEAVING), to_b());
    }

    #[test]
    fn the_green_button_is_followed_but_a_slow_desktop_is_not_mistaken_for_it() {
        let (mut state, now) = (Fullscreen::new(Some(String::new()), true), Instant::now());
        assert_eq!([false, true].map(|is_so| state.next(true, "", is_so, now)), [None, None]);
        assert_eq!(state.next(true, "", false, now), Some(Change::App(false)));
        assert_eq!(state.next(false, "", false, now), None);
        assert_eq!(state.next(false, "", true, now), Some(Change::App(true)));
        assert_eq!(state.next(true, "", true, now), None);
    }
}
