//! The shader studio: something to look at, over and over.

use glam::Vec2;

use super::{Tuning, prelude::*};
use crate::{
    app::{
        Moved,
        aids::{Aids, FRAME},
    },
    rules::ARCADE,
    sim::ticks,
    source::{Playback, Scenario, Source},
    tube::{DEFAULT_LOOK, View},
};

/// Seconds of the autopilot's game that it shows before it starts again.
const LOOP: f64 = 300.0;

pub(crate) struct Studio {
    source: Box<dyn Source>,
    /// The autopilot seldom dies, and an effect may be waiting for that.
    lost_ship: Playback,
    field: Vec2,
}

impl Studio {
    pub(crate) fn new(source: Option<Box<dyn Source>>, sliders: Vec<Moved>, shared: &mut Shared) -> Self {
        let game = || Playback::from(Scenario::demonstration(ARCADE.rules(), 4.0 / 3.0, 1, ticks(LOOP)));
        shared.aids = Some(Aids::default());
        shared.styling.enter_studio(sliders);
        Self {
            source: source.unwrap_or_else(|| Box::new(game())),
            lost_ship: Scenario::built_in(include_str!("../../../assets/lost-ship.toml")).into(),
            field: page::SIZE,
        }
    }
}

impl Screen for Studio {
    fn navigate(&mut self, nav: Nav, _: &mut Shared) -> Outcome {
        match nav {
            Nav::Back => Outcome::Quit,
            Nav::Confirm => Outcome::open(Tuning::default()),
            _ => Outcome::Stay,
        }
    }

    fn point(&mut self, pointer: Pointer, shared: &mut Shared) -> Outcome {
        if pointer.phase == Phase::Down { self.navigate(Nav::Confirm, shared) } else { Outcome::Stay }
    }
}

impl Backdrop for Studio {
    fn field(&self, _: Option<Role>, _: &Shared) -> Vec2 {
        self.field
    }

    /// Not the player's, so that an effect looks as it will to anyone.
    fn look(&self, _: &Shared) -> Look {
        Look::BuiltIn(self.source.look().unwrap_or(DEFAULT_LOOK).into())
    }

    fn draw_field(&mut self, _: Option<Role>, shared: &Shared, picture: &mut Picture) {
        let Some(aids) = &shared.aids else { return };
        let source: &mut dyn Source = if aids.shows_deaths { &mut self.lost_ship } else { self.source.as_mut() };
        match aids.shows_test_card {
            true => draw::test_card(aids.time, picture),
            false => source.show(aids.time % source.length().max(FRAME), picture),
        }
        self.field = picture.field;
    }

    fn draw_overlay(&self, cover: Option<Role>, shared: &Shared, picture: &mut Picture) {
        if let Some(aids) = &shared.aids {
            page::on_page(picture, |picture| draw_captions(aids, cover.is_none(), picture));
        }
    }

    fn advance(&mut self, _: f64, _: Option<Role>, shared: &mut Shared) -> Outcome {
        shared.pass_on_warning(self.source.as_mut());
        Outcome::Stay
    }

    fn has_edges(&self) -> bool {
        false
    }

    fn take_source(&mut self, source: Box<dyn Source>, _: bool) -> Option<Box<dyn Source>> {
        self.source = source;
        None
    }

    fn shortcut(&mut self, control: &str, shared: &mut Shared) -> bool {
        shared.aids.as_mut().is_some_and(|aids| aids.press(control))
    }
}

fn draw_captions(aids: &Aids, with_keys: bool, picture: &mut Picture) {
    let mut caption = |at: Vec2, text: &str| {
        let half = Vec2::new(5.0 * text.len() as f32 + 10.0, 13.0);
        picture.shade(at - half, at + half, 0.85);
        Text::new(10.0, Align::Centre, ink::TEXT).write(picture, at, text);
    };
    if with_keys {
        caption(
            Vec2::new(page::MIDDLE, 750.0),
            "Tab tune  Space freeze  N step  M slow  B before/after  V view  T test card  K deaths  F3 times",
        );
    }
    let states = [
        aids.is_frozen.then(|| "frozen".into()),
        (aids.speed() < 1.0).then(|| format!("{}x", aids.speed())),
        (aids.view != View::Whole).then(|| format!("{:?} alone", aids.view).to_lowercase()),
    ];
    let states: Vec<_> = states.into_iter().flatten().collect();
    if !states.is_empty() {
        caption(Vec2::new(page::MIDDLE, 720.0), &states.join(", "));
    }
    if aids.compares {
        caption(Vec2::new(page::MIDDLE - 50.0, 690.0), "before");
        caption(Vec2::new(page::MIDDLE + 50.0, 690.0), "after");
        picture.line(Vec2::new(page::MIDDLE, 0.0), Vec2::new(page::MIDDLE, 704.0), ink::FAINT_TEXT);
    }
}
