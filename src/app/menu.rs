//! A screen's rows: what each shows, what choosing it does, and how the player moves among them.

use glam::Vec2;

use super::{
    Settings,
    profile::Percentage,
    screen::{Outcome, Pointer, Screen},
    shared::Shared,
};
use crate::{
    draw::{
        self,
        rows::{Layout, RowText},
    },
    input::{Nav, Phase},
    picture::Picture,
    sim::Medal,
    sound::Sound,
};

/// The layout of most pages: under a heading, with each value beside its name.
pub(super) const USUAL_LAYOUT: Layout = Layout::list(230.0, 42.0, 320.0);
/// For a few buttons.
pub(super) const SHORT_LAYOUT: Layout = Layout::list(300.0, 48.0, 190.0);

/// It is made afresh whenever it is needed, so it always shows how things are.
pub(super) struct Menu<'a> {
    pub layout: Layout,
    pub rows: Vec<Row<'a>>,
    /// What Escape does, if not to close the page.
    pub back: Option<fn(&mut Shared) -> Outcome>,
    /// What left and right do on a row that has no value. It is given 1 or -1, and the row.
    pub sideways: Option<fn(&mut Shared, i32, usize) -> Outcome>,
}

/// It is given 1, or -1 for a step back.
type Act<'a> = Box<dyn FnOnce(&mut Shared, i32) -> Outcome + 'a>;

type Caption<'a> = Box<dyn Fn(&mut Picture) + 'a>;

pub(super) struct Row<'a> {
    label: RowText,
    /// Room for a medal, and the one that has been won.
    medal: Option<Option<Medal>>,
    /// What the page shows while this row is selected.
    caption: Option<Caption<'a>>,
    act: Act<'a>,
}

impl<'a> Row<'a> {
    pub(super) fn button(name: impl Into<String>, act: impl FnOnce(&mut Shared) -> Outcome + 'a) -> Self {
        Self::new(RowText { name: name.into(), ..RowText::default() }, Box::new(|shared, _| act(shared)))
    }

    pub(super) fn opens(name: &str, screen: impl Screen + 'static) -> Self {
        Self::button(name, |_| Outcome::open(screen))
    }

    pub(super) fn back() -> Self {
        Self::button("BACK", go_back)
    }

    /// A value that left and right step through.
    pub(super) fn choice(
        name: &str,
        value: impl ToString,
        step: impl FnOnce(&mut Shared, i32) -> Outcome + 'a,
    ) -> Self {
        Self::new(
            RowText { name: name.into(), value: Some(value.to_string()), arrows: true, detail: None },
            Box::new(step),
        )
    }

    /// A choice that changes nothing on the stack.
    pub(super) fn setting(name: &str, value: impl ToString, change: impl FnOnce(&mut Shared, i32) + 'a) -> Self {
        Self::choice(name, value, |shared, step| {
            change(shared, step);
            Outcome::Stay
        })
    }

    pub(super) fn switch(name: &str, is_on: bool, field: fn(&mut Settings) -> &mut bool) -> Self {
        Self::setting(name, on_off(is_on), move |shared, _| field(&mut shared.settings).toggle())
    }

    pub(super) fn percentage(
        name: &str,
        percent: u32,
        Percentage { range: [least, most], step, field }: Percentage,
    ) -> Self {
        Self::setting(name, format!("{percent}%"), move |shared, way| {
            *field(&mut shared.settings) = percent.saturating_add_signed(way * step as i32).clamp(least, most);
        })
    }

    /// A setting that cannot be had here.
    pub(super) fn not_offered(name: &str, reason: &'static str) -> Self {
        let explain = move |shared: &mut Shared| {
            shared.tell(reason);
            Outcome::Stay
        };
        Self::button(name, explain).showing("NOT OFFERED")
    }

    /// Gives a button a value to show.
    pub(super) fn showing(mut self, value: impl ToString) -> Self {
        self.label.value = Some(value.to_string());
        self
    }

    pub(super) fn with_detail(mut self, detail: impl ToString) -> Self {
        self.label.detail = Some(detail.to_string());
        self
    }

    pub(super) fn with_medal(self, medal: Option<Medal>) -> Self {
        Self { medal: Some(medal), ..self }
    }

    pub(super) fn with_caption(self, draw: impl Fn(&mut Picture) + 'a) -> Self {
        Self { caption: Some(Box::new(draw)), ..self }
    }

    fn new(label: RowText, act: Act<'a>) -> Self {
        Self { label, medal: None, caption: None, act }
    }
}

impl<'a> Menu<'a> {
    pub(super) fn new(layout: Layout, rows: impl IntoIterator<Item = Row<'a>>) -> Self {
        Self { layout, rows: rows.into_iter().collect(), back: None, sideways: None }
    }

    pub(super) fn texts(self) -> Vec<String> {
        let text = |RowText { name, value, detail, .. }| {
            [Some(name), value, detail].into_iter().flatten().collect::<Vec<_>>().join(": ")
        };
        self.rows.into_iter().map(|row| text(row.label)).collect()
    }

    pub(super) fn draw(&self, selected: usize, picture: &mut Picture) {
        for (index, row) in self.rows.iter().enumerate() {
            let place = self.layout.place(index, self.rows.len());
            self.layout.draw(
                picture,
                &row.label,
                place,
                index == selected,
                if row.medal.is_some() { 30.0 } else { 0.0 },
            );
            if let Some(medal) = row.medal {
                draw::medal(medal, place + Vec2::new(self.layout.half_width - 27.0, 3.0), 10.0, picture);
            }
            row.caption.iter().filter(|_| index == selected).for_each(|draw| draw(picture));
        }
    }

    pub(super) fn navigate(self, nav: Nav, selected: usize, shared: &mut Shared) -> Outcome {
        let (count, columns) = (self.rows.len().max(1), self.layout.columns);
        let next = match nav {
            Nav::Back => return self.back.unwrap_or(go_back)(shared),
            Nav::Left | Nav::Right if columns > 1 => around(selected, nav.step().0, count),
            Nav::Left | Nav::Right | Nav::Confirm => return self.choose(selected, nav.step().0, shared),
            Nav::Up | Nav::Down if count <= columns => around(selected, nav.step().1, count),
            Nav::Up | Nav::Down => {
                let line = around(selected / columns, nav.step().1, count.div_ceil(columns));
                (line * columns + selected % columns).min(count - 1)
            }
        };
        shared.play(Sound::MenuMove);
        Outcome::Select(next)
    }

    /// The row that a pointer selects, and the move that a press there stands for.
    pub(super) fn hit(&self, Pointer { place, phase, finger }: Pointer) -> Option<(usize, Option<Nav>)> {
        let hovers = phase == Phase::Down || phase == Phase::Moved && finger.is_none();
        let (row, is_back) = self.layout.hit(place, self.rows.len()).filter(|_| hovers)?;
        let nav = if is_back && self.rows[row].label.arrows { Nav::Left } else { Nav::Confirm };
        Some((row, (phase == Phase::Down).then_some(nav)))
    }

    /// A step of 1 or -1 changes a value, and 0 confirms.
    fn choose(self, selected: usize, step: i32, shared: &mut Shared) -> Outcome {
        let Some(Row { label, act, .. }) = self.rows.into_iter().nth(selected) else { return Outcome::Stay };
        if step != 0 && !label.arrows {
            let Some(sideways) = self.sideways else { return Outcome::Stay };
            shared.play(Sound::MenuMove);
            return sideways(shared, step, selected);
        }
        let outcome = act(shared, if step == 0 { 1 } else { step });
        shared.play(if label.arrows { Sound::MenuMove } else { Sound::MenuChoose });
        outcome
    }
}

pub(super) fn go_back(shared: &mut Shared) -> Outcome {
    shared.play(Sound::MenuBack);
    Outcome::Close
}

/// The neighbour of `index` in a ring of `count`.
pub(super) fn around(index: usize, step: i32, count: usize) -> usize {
    (index as i32 + step).rem_euclid(count as i32) as usize
}

/// The neighbour of `current` in a ring of options.
pub(super) fn cycled<T: PartialEq + Clone>(options: &[T], current: &T, step: i32) -> T {
    options[around(options.iter().position(|option| option == current).unwrap_or(0), step, options.len())].clone()
}

pub(super) fn on_off(on: bool) -> &'static str {
    if on { "ON" } else { "OFF" }
}
