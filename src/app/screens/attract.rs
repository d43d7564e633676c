//! The autopilot's games behind the title screen: one in each mode's card, or the chosen mode's alone.

use glam::Vec2;

use super::{
    prelude::*,
    title::{Title, cards},
};
use crate::{
    app::profile::Modes,
    draw::Comfort,
    picture::{Kind, Segment},
    pilot::Skill,
    rules::Mode,
    sim::ticks,
    source::{Challenge, Playback, Scenario},
};

/// Seconds.
const LENGTH: f64 = 120.0;
/// Seconds into its game that a demonstration starts, when something is happening.
const HEAD_START: f64 = 2.5;
/// The challenge whose demonstration stands for them all.
const CHALLENGE: &str = "slalom";
/// Field units of a card's window for each unit of the page, on a field 768 high.
const ZOOM: f32 = 2.9;

#[derive(Default)]
pub(crate) struct Attract {
    /// By the index of its mode. Each is made when it is first shown.
    shows: Vec<Option<Show>>,
    /// A page to open over the title screen.
    page: Option<Box<dyn Screen>>,
    /// A card's game, before it is fitted to its window.
    scratch: Picture,
}

struct Show {
    playback: Playback,
    time: f64,
    /// The middle of what a card shows. It follows the ship.
    focus: Vec2,
}

impl Attract {
    pub(crate) fn show(_: &mut Shared) -> Outcome {
        Outcome::StartOver(Box::new(Self::default()))
    }

    pub(super) fn show_under(page: impl Screen + 'static) -> Outcome {
        Outcome::StartOver(Box::new(Self { page: Some(Box::new(page)), ..Self::default() }))
    }

    fn chosen(&self, shared: &Shared) -> Option<&Show> {
        self.shows.get(shared.modes.index())?.as_ref()
    }
}

impl Show {
    fn new(mode: &Mode, aspect: f32, seed: u64) -> Self {
        let scenario = match Modes::is_challenges(mode) {
            true => {
                let shown = Challenge::built_in(Challenge::position(CHALLENGE).expect("it is built in"));
                Scenario { autopilot: Some(Skill::Unhampered), ..shown.scenario.as_ref().clone() }
            }
            false => Scenario::demonstration(mode.rules.clone(), aspect, seed, ticks(LENGTH)),
        };
        Self { focus: scenario.start.players[0].ship.position, playback: scenario.into(), time: HEAD_START }
    }

    fn is_over(&self, aspect: f32) -> bool {
        let (world, rules) = (&self.playback.game.world, &self.playback.game.rules);
        self.playback.tick() >= self.playback.end() || world.game_over || world.field.size != rules.field_for(aspect)
    }

    fn advance(&mut self, elapsed: f64) {
        self.time += elapsed;
        self.playback.seek(Playback::locate(self.time).0);
        self.focus =
            self.focus.lerp(self.playback.game.world.players[0].ship.position, (3.0 * elapsed as f32).min(1.0));
    }

    fn draw(&mut self, comfort: Comfort, picture: &mut Picture) {
        self.playback.game.draw_field(Playback::locate(self.time).1, comfort, picture);
    }
}

impl Screen for Attract {
    fn come_to_top(&mut self, shared: &mut Shared) -> Outcome {
        Outcome::open(Title::new(self.page.take(), shared))
    }
}

impl Backdrop for Attract {
    fn field(&self, cover: Option<Role>, shared: &Shared) -> Vec2 {
        match cover {
            Some(Role::Gallery) => cards::field(shared),
            _ => shared.modes.chosen().rules.field_for(shared.aspect()),
        }
    }

    fn look(&self, shared: &Shared) -> Look {
        shared
            .look_or(self.chosen(shared).map_or(shared.modes.chosen().rules.look(1), |show| show.playback.game.look()))
    }

    fn advance(&mut self, elapsed: f64, cover: Option<Role>, shared: &mut Shared) -> Outcome {
        if shared.machine.is_hidden {
            return Outcome::Stay;
        }
        self.shows.resize_with(shared.modes.all().len(), || None);
        let chosen = shared.modes.index();
        for index in if cover == Some(Role::Gallery) { cards::shown(shared) } else { chosen..chosen + 1 } {
            let show = &mut self.shows[index];
            show.take_if(|show| show.is_over(shared.aspect()));
            // Modes with the same rules should not show the same game.
            let mut new = || {
                let seed = shared.next_seed().wrapping_add(index as u64);
                Show::new(&shared.modes.all()[index], shared.aspect(), seed)
            };
            show.get_or_insert_with(&mut new).advance(elapsed);
        }
        Outcome::Stay
    }

    fn draw_field(&mut self, cover: Option<Role>, shared: &Shared, picture: &mut Picture) {
        picture.clear(self.field(cover, shared));
        let Self { shows, scratch, .. } = self;
        if cover != Some(Role::Gallery) {
            return shows
                .get_mut(shared.modes.index())
                .into_iter()
                .flatten()
                .for_each(|show| show.draw(shared.comfort(), picture));
        }
        for index in cards::shown(shared) {
            let Some(Some(show)) = shows.get_mut(index) else { continue };
            // A shake would be lost in so small a window, and seven games' flashes are too many.
            show.draw(Comfort { steady: true }, scratch);
            let light = if index == shared.modes.index() { 0.7 } else { 0.3 };
            page::on_page(picture, |picture| {
                look_through(cards::window(index, shared), show.focus, scratch, light, picture)
            });
        }
    }
}

/// Draws the part of `game` round `focus` in a window, which is two corners.
fn look_through([least, most]: [Vec2; 2], focus: Vec2, game: &Picture, light: f32, picture: &mut Picture) {
    let zoom = (ZOOM * game.unit().sqrt()).min((game.field / (most - least)).min_element());
    let half = (most - least) * zoom / 2.0;
    let corner = focus.min(game.field - half).max(half) - half;
    let inside = game
        .segments
        .iter()
        .filter(|it| it.ink.kind != Kind::Text)
        .filter_map(|it| it.clipped(corner, corner + 2.0 * half));
    picture.segments.extend(inside.map(|it| Segment {
        from: least + (it.from - corner) / zoom,
        to: least + (it.to - corner) / zoom,
        velocity: it.velocity / zoom,
        // A dot does not shrink with the rest.
        ink: it.ink.times(if it.is_dot() { light / zoom } else { light }),
    }));
}
