//! The screens that are open, and what their outcomes do to them.

use super::{
    News,
    screen::{Backdrop, Outcome, Role, Screen},
    shared::Shared,
};
use crate::sound::Cue;

/// The lowest is always a backdrop.
pub(super) struct Stack {
    entries: Vec<Entry>,
    has_changed: bool,
}

enum Entry {
    Backdrop(Box<dyn Backdrop>),
    Over { screen: Box<dyn Screen>, selected: usize },
}

impl Entry {
    fn screen(&mut self) -> &mut dyn Screen {
        match self {
            Self::Backdrop(backdrop) => backdrop.as_mut(),
            Self::Over { screen, .. } => screen.as_mut(),
        }
    }
}

impl Stack {
    pub(super) fn new(first: Box<dyn Backdrop>, shared: &mut Shared) -> Self {
        let mut stack = Self { entries: Vec::new(), has_changed: false };
        stack.apply(0, Outcome::StartOver(first), shared);
        stack
    }

    pub(super) fn top(&self) -> &dyn Screen {
        match &self.entries[self.top_index()] {
            Entry::Backdrop(backdrop) => backdrop.as_ref(),
            Entry::Over { screen, .. } => screen.as_ref(),
        }
    }

    /// The row of the top screen's menu.
    pub(super) fn selected(&self) -> usize {
        if let Entry::Over { selected, .. } = self.entries[self.top_index()] { selected } else { 0 }
    }

    /// The one that is showing.
    pub(super) fn backdrop(&self) -> &dyn Backdrop {
        let mut from_top = self.entries.iter().rev();
        let found =
            from_top.find_map(|entry| if let Entry::Backdrop(backdrop) = entry { Some(backdrop) } else { None });
        found.expect("the lowest screen is a backdrop").as_ref()
    }

    pub(super) fn backdrop_mut(&mut self) -> &mut dyn Backdrop {
        self.find_backdrop().1
    }

    /// The role of the top screen, unless that is the backdrop.
    pub(super) fn cover(&self) -> Option<Role> {
        matches!(self.entries[self.top_index()], Entry::Over { .. }).then(|| self.top().role())
    }

    pub(super) fn is_still(&self) -> bool {
        self.backdrop().is_still(self.cover())
    }

    /// Whether another screen has come to the top since this was last asked.
    pub(super) fn take_change(&mut self) -> bool {
        std::mem::take(&mut self.has_changed)
    }

    pub(super) fn on_top(&mut self, shared: &mut Shared, act: impl FnOnce(&mut dyn Screen, &mut Shared) -> Outcome) {
        let index = self.top_index();
        let outcome = act(self.entries[index].screen(), shared);
        self.apply(index, outcome, shared);
    }

    pub(super) fn on_backdrop(
        &mut self,
        shared: &mut Shared,
        act: impl FnOnce(&mut dyn Backdrop, Option<Role>, &mut Shared) -> Outcome,
    ) {
        let cover = self.cover();
        let (index, backdrop) = self.find_backdrop();
        let outcome = act(backdrop, cover, shared);
        self.apply(index, outcome, shared);
    }

    pub(super) fn update(&mut self, elapsed: f64, shared: &mut Shared) {
        self.on_backdrop(shared, |backdrop, cover, shared| backdrop.advance(elapsed, cover, shared));
        self.on_top(shared, |screen, shared| screen.update(shared));
    }

    pub(super) fn interrupt(&mut self, shared: &mut Shared) {
        self.on_backdrop(shared, |backdrop, cover, shared| backdrop.interrupt(cover, shared));
    }

    /// From the top down, as far as the first screen that acts on it.
    pub(super) fn hear(&mut self, news: &News, shared: &mut Shared) {
        for index in (0..self.entries.len()).rev() {
            match self.entries[index].screen().hear(news, shared) {
                Outcome::Stay => {}
                outcome => return self.apply(index, outcome, shared),
            }
        }
    }

    /// The screens stay, to be drawn as the picture collapses.
    pub(super) fn quit(&mut self, shared: &mut Shared) {
        if !std::mem::replace(&mut shared.is_quitting, true) {
            self.entries.iter_mut().rev().for_each(|entry| entry.screen().leave(shared));
            shared.cue(Cue::Hush);
        }
    }

    /// `index` is that of the screen whose outcome it is.
    fn apply(&mut self, index: usize, outcome: Outcome, shared: &mut Shared) {
        match outcome {
            Outcome::Stay => return,
            Outcome::Select(row) => {
                if let Entry::Over { selected, .. } = &mut self.entries[index] {
                    *selected = row;
                }
                return;
            }
            Outcome::Become(new) => {
                if let Entry::Over { screen, .. } = &mut self.entries[index] {
                    *screen = new;
                }
                return;
            }
            Outcome::Replace(screen) => {
                self.close_from(index, shared);
                self.entries.push(Entry::Over { screen, selected: 0 });
            }
            Outcome::Quit => return self.quit(shared),
            Outcome::Close | Outcome::Answer(_) if index == 0 => return self.quit(shared),
            Outcome::Open(screen) => self.entries.push(Entry::Over { screen, selected: 0 }),
            Outcome::Close => self.close_from(index, shared),
            Outcome::Answer(answer) => {
                self.close_from(index, shared);
                match self.entries[index - 1].screen().take_answer(answer, shared) {
                    outcome @ (Outcome::Stay | Outcome::Select(_)) => self.apply(index - 1, outcome, shared),
                    outcome => return self.apply(index - 1, outcome, shared),
                }
            }
            Outcome::Show(backdrop) => {
                self.close_from(index, shared);
                self.entries.push(Entry::Backdrop(backdrop));
            }
            Outcome::Cover(backdrop) => self.entries.push(Entry::Backdrop(backdrop)),
            Outcome::StartOver(backdrop) => return self.apply(0, Outcome::Show(backdrop), shared),
        }
        self.has_changed = true;
        log::info!("screen: {}", self.top().name());
        self.on_top(shared, |screen, shared| screen.come_to_top(shared));
    }

    fn close_from(&mut self, index: usize, shared: &mut Shared) {
        self.entries.drain(index..).rev().for_each(|mut entry| entry.screen().leave(shared));
    }

    fn top_index(&self) -> usize {
        self.entries.len() - 1
    }

    fn find_backdrop(&mut self) -> (usize, &mut dyn Backdrop) {
        let found = self.entries.iter_mut().enumerate().rev().find_map(|(index, entry)| match entry {
            Entry::Backdrop(backdrop) => Some((index, backdrop)),
            Entry::Over { .. } => None,
        });
        let (index, backdrop) = found.expect("the lowest screen is a backdrop");
        (index, backdrop.as_mut())
    }
}
