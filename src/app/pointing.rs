//! Aiming with a mouse or a pad's right stick, and picking a card by pointing at it. Both become presses of the ordinary
//! buttons, so a ship turns at its own rate and a replay needs nothing new.

use glam::Vec2;

use crate::{
    draw::{self, page},
    sim::{Button, CARD_PAUSE, Command, Commands, MOST_PLAYERS, TICK, World, direction, ticks, turn_between},
    source::Game,
};

/// How far a resting mouse must move before it takes over from the keys, as a share of the field's height.
const NUDGE: f32 = 0.06;
/// A stick aims when it is tilted farther than this. Nearer the middle its heading is mostly noise.
const AIMING_TILT: f32 = 0.5;
/// From a ship to the reticle of its stick, in ships' radii.
const STICK_REACH: f32 = 9.0;

#[derive(Default)]
pub(super) struct Pointing {
    /// Whether two people fly at once. Otherwise the first seat aims whichever ship is out.
    together: bool,
    mouse: Option<Mouse>,
    /// By seat, as unit vectors.
    sticks: [Option<Vec2>; MOST_PLAYERS],
    /// The card that each player points at, and whether they have clicked it.
    cards: [Option<(u8, bool)>; MOST_PLAYERS],
}

#[derive(Clone, Copy)]
struct Mouse {
    seat: usize,
    /// On the field.
    place: Vec2,
    /// Where it lay when the keys last turned the ship. There is no such place while it aims.
    resting_at: Option<Vec2>,
}

impl Pointing {
    pub(super) fn new(together: bool) -> Self {
        Self { together, ..Self::default() }
    }

    pub(super) fn move_mouse(&mut self, seat: usize, on_page: Vec2, is_click: bool, field: Vec2) {
        let place = page::Fit::on(field).to_field(on_page).clamp(Vec2::ZERO, field);
        let rest = self.mouse.map_or(Some(place), |mouse| mouse.resting_at);
        let resting_at = rest.filter(|rest| !is_click && rest.distance(place) < NUDGE * field.y);
        self.mouse = Some(Mouse { seat, place, resting_at });
    }

    /// Where the mouse is on the page, once it has been heard from. It is kept on the field.
    pub(super) fn mouse_place(&self, field: Vec2) -> Option<Vec2> {
        self.mouse.map(|mouse| page::Fit::on(field).to_page(mouse.place))
    }

    pub(super) fn is_mouse_aiming(&self) -> bool {
        self.mouse.is_some_and(|mouse| mouse.resting_at.is_none())
    }

    pub(super) fn tilt_stick(&mut self, seat: usize, tilt: Vec2) {
        self.sticks[seat] = (tilt.length() > AIMING_TILT).then(|| tilt.normalize());
        if self.sticks[seat].is_some() {
            self.rest_mouse(seat);
        }
    }

    pub(super) fn release_sticks(&mut self) {
        self.sticks = Default::default();
    }

    /// Returns whether there is a card there, among those of the first `people` players.
    pub(super) fn point_at_card(&mut self, world: &World, people: usize, on_page: Vec2, takes: bool) -> bool {
        let found = (0..people).find_map(|player| Some((player, draw::card_at(world, player, on_page)?)));
        if let Some((player, place)) = found.filter(|&(player, _)| !matches!(self.cards[player], Some((_, true)))) {
            self.cards[player] = Some((place, takes && world.voyage.since >= ticks(CARD_PAUSE)));
        }
        found.is_some()
    }

    pub(super) fn steer(&mut self, commands: &mut Commands, Game { world, rules, .. }: &Game) {
        // The cards open with the one under the reticle lit.
        let mouse = self.mouse.filter(|it| it.resting_at.is_none() && world.is_choosing() && world.voyage.since == 1);
        if let Some(Mouse { seat, place, .. }) = mouse {
            self.cards[seat] =
                draw::card_at(world, seat, page::Fit::on(world.field.size).to_page(place)).map(|it| (it, false));
        }
        for (player, command) in commands.iter_mut().enumerate().take(world.players.len()) {
            let build = &world.voyage.builds[player];
            let is_pending =
                |&(place, takes): &(u8, bool)| !build.offers.is_empty() && (takes || place != build.selected);
            self.cards[player] = self.cards[player].filter(is_pending);
            if command.holds(Button::Left) || command.holds(Button::Right) {
                self.cards[player] = None;
                self.rest_mouse(self.seat_of(player));
            } else if let Some((place, takes)) = self.cards[player] {
                // Fire that is held stays held, or it would come back as a fresh press.
                let is_held = !takes && command.holds(Button::Fire);
                *command = Command(
                    world.command_for_card(player, place, takes).0 | Command::default().with(Button::Fire, is_held).0,
                );
            } else if let Some(way) = self.way(world, player).filter(|_| !world.is_between_stages()) {
                let turn = turn_between(direction(world.players[player].ship.heading), way);
                command.0 |= Command::turning(turn, rules.ship.turn_rate * TICK).0;
            }
        }
    }

    /// Where to draw each reticle, with its player.
    pub(super) fn reticles(&self, Game { world, rules, .. }: &Game) -> impl Iterator<Item = (usize, Vec2)> {
        let mouse = self.mouse.filter(|mouse| mouse.resting_at.is_none() || world.is_choosing());
        let sticks = world.ships().filter(|&(player, _)| !world.players[player].held.is_unattended()).filter_map(
            |(player, ship)| {
                let way = self.sticks[self.seat_of(player)].filter(|_| !world.is_between_stages())?;
                Some((player, world.field.wrap(ship.position + way * STICK_REACH * rules.ship.radius)))
            },
        );
        mouse.map(|mouse| (mouse.seat, mouse.place)).into_iter().chain(sticks)
    }

    /// Across the screen, and not the short way round: that is what a hand expects.
    fn way(&self, world: &World, player: usize) -> Option<Vec2> {
        let seat = self.seat_of(player);
        let mouse = self.mouse.filter(|mouse| mouse.seat == seat && mouse.resting_at.is_none());
        self.sticks[seat].or(mouse.map(|mouse| mouse.place - world.players[player].ship.position))
    }

    fn rest_mouse(&mut self, seat: usize) {
        if let Some(mouse) = self.mouse.as_mut().filter(|mouse| mouse.seat == seat) {
            mouse.resting_at = Some(mouse.place);
        }
    }

    fn seat_of(&self, player: usize) -> usize {
        if self.together { player } else { 0 }
    }
}
