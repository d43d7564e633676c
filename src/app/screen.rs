//! What a screen is. Most are a menu, and need only [`Screen::menu`] and [`Screen::draw`].

use glam::Vec2;

use super::{Look, News, menu::Menu, session::Session, shared::Shared};
use crate::{
    input::{Input, Nav, Phase},
    picture::Picture,
    source::{Source, replay::Replay},
};

/// A screen has its own state, and changes nothing else but [`Shared`]. Only the one on top hears the player.
pub(super) trait Screen {
    /// Its rows, if it has any. Keys, pads, the mouse and fingers then all work them.
    fn menu(&self, _: &Shared) -> Option<Menu<'_>> {
        None
    }

    /// All but its rows, on a page of 1024 by 768.
    fn draw(&self, _: &Shared, _: &mut Picture) {}

    /// A key or a pad's button. If it returns nothing, the press may count as a move in a menu.
    fn press(&mut self, _control: &str, _typed: Option<char>, _: &mut Shared) -> Option<Outcome> {
        None
    }

    /// A move, on a screen with no menu.
    fn navigate(&mut self, _: Nav, _: &mut Shared) -> Outcome {
        Outcome::Stay
    }

    /// The mouse or a finger, anywhere but on a row of a menu.
    fn point(&mut self, _: Pointer, _: &mut Shared) -> Outcome {
        Outcome::Stay
    }

    /// Each frame, while it is on top.
    fn update(&mut self, _: &mut Shared) -> Outcome {
        Outcome::Stay
    }

    /// Every screen in the stack hears the news, before [`Shared`] does.
    fn hear(&mut self, _: &News, _: &mut Shared) -> Outcome {
        Outcome::Stay
    }

    /// What the screen over it closed with. A screen that has no use for it closes too, and hands it on.
    fn take_answer(&mut self, answer: Answer, _: &mut Shared) -> Outcome {
        Outcome::Answer(answer)
    }

    /// When it opens, and whenever all that was over it has closed.
    fn come_to_top(&mut self, _: &mut Shared) -> Outcome {
        Outcome::Stay
    }

    /// When it closes, or the program quits.
    fn leave(&mut self, _: &mut Shared) {}

    /// How far from the middle its words reach. The backdrop is kept out of that.
    fn half_width(&self) -> f32 {
        400.0
    }

    fn role(&self) -> Role {
        Role::Page
    }

    fn name(&self) -> &'static str {
        std::any::type_name::<Self>().rsplit("::").next().unwrap_or_default()
    }
}

/// A screen that fills the tube, and goes on under any that open over it. `cover` is the role of the top one of those.
pub(super) trait Backdrop: Screen {
    fn field(&self, cover: Option<Role>, shared: &Shared) -> Vec2;

    fn look(&self, shared: &Shared) -> Look;

    fn advance(&mut self, _elapsed: f64, _cover: Option<Role>, _: &mut Shared) -> Outcome {
        Outcome::Stay
    }

    /// Starts the picture afresh.
    fn draw_field(&mut self, cover: Option<Role>, shared: &Shared, picture: &mut Picture);

    /// In field units.
    fn draw_overlay(&self, _cover: Option<Role>, _: &Shared, _: &mut Picture) {}

    fn is_still(&self, _cover: Option<Role>) -> bool {
        false
    }

    /// Whether the edge of its field is marked, for a player who must know where things wrap round.
    fn has_edges(&self) -> bool {
        true
    }

    /// The game that the player is in.
    fn session(&self) -> Option<&Session> {
        None
    }

    /// A replay that was dropped on the window. It is handed back, unless this shows it itself.
    fn take_replay(&mut self, replay: Replay, _: &mut Shared) -> Option<Replay> {
        Some(replay)
    }

    /// The same for any other source. If it is not new, it is the one that is showing, as it has just been saved.
    fn take_source(&mut self, source: Box<dyn Source>, _is_new: bool) -> Option<Box<dyn Source>> {
        Some(source)
    }

    /// A key that works even under another screen. Returns whether this was one.
    fn shortcut(&mut self, _control: &str, _: &mut Shared) -> bool {
        false
    }

    /// Every input, before it goes to the screen on top.
    fn overhear(&mut self, _: &Input, _cover: Option<Role>, _: &mut Shared) -> Outcome {
        Outcome::Stay
    }

    /// The player's attention is elsewhere.
    fn interrupt(&mut self, _cover: Option<Role>, _: &mut Shared) -> Outcome {
        Outcome::Stay
    }
}

/// How a screen lies over its backdrop.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    /// On the tube, with the backdrop dimmed.
    Page,
    /// A page that is given every key, even those that work everywhere else.
    KeyCatcher,
    /// A page that is sent [`Nav::Back`] as soon as anyone is there.
    Idler,
    /// A page for which the backdrop shows every mode, each in a card.
    Gallery,
    /// In the overlay, with the backdrop as it is.
    Panel,
}

/// What should happen to the stack.
#[must_use]
pub(super) enum Outcome {
    Stay,
    /// Selects this row of the screen's menu.
    Select(usize),
    Open(Box<dyn Screen>),
    Close,
    /// Closes, and hands this to the screen beneath.
    Answer(Answer),
    /// Puts this in the screen's place, with the same row selected.
    Become(Box<dyn Screen>),
    /// The same, with the first row selected.
    Replace(Box<dyn Screen>),
    /// Puts a backdrop in the screen's place. Those beneath wait until it closes.
    Show(Box<dyn Backdrop>),
    /// Puts a backdrop over every screen. They wait until it closes.
    Cover(Box<dyn Backdrop>),
    /// Closes every screen, and shows this.
    StartOver(Box<dyn Backdrop>),
    Quit,
}

/// What a screen tells the one beneath it as it closes.
#[derive(Clone, Copy)]
pub(super) enum Answer {
    GiveUp(Reason),
    LeaveChallenge,
    /// Someone has come to a screen that was showing while no one was there.
    Woken,
    GameDeleted,
}

/// What a game is given up for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reason {
    Restart,
    /// On the title screen, over the mode's unfinished game.
    NewGame,
    End,
}

impl Outcome {
    pub(super) fn open(screen: impl Screen + 'static) -> Self {
        Self::Open(Box::new(screen))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Pointer {
    /// On the page.
    pub place: Vec2,
    pub phase: Phase,
    /// Nothing for the mouse.
    pub finger: Option<u64>,
}
