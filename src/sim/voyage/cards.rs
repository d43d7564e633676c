//! The choice after each stage. It is made with the same commands as flying is.

use super::{Card, Leg};
use crate::{
    rules::Rules,
    sim::{Button, Command, Event, World, ticks},
};

/// Seconds for which new cards ignore the buttons, so that a last shot does not take one.
pub(crate) const CARD_PAUSE: f32 = 0.7;

impl World {
    /// A ship with no weapon is offered weapons. Any other is offered upgrades, one of them a further rank if it can be.
    pub(crate) fn deal_cards(&mut self, rules: &Rules) {
        for build in &mut self.voyage.builds[..self.players.len()] {
            let weapons = rules.weapons.iter().map(|(row, _)| Card::Weapon(row));
            let upgrades = rules.upgrades.iter().map(|(row, _)| Card::Upgrade(row));
            let wants_weapon = build.weapon.is_none() && !rules.weapons.is_empty();
            for place in 0..build.offers.capacity() {
                let open = weapons.clone().chain(upgrades.clone()).filter(|&card| {
                    matches!(card, Card::Weapon(_)) == wants_weapon
                        && build.can_take(rules, card)
                        && !build.offers.contains(&card)
                });
                let is_owned = |card: &Card| matches!(*card, Card::Upgrade(row) if build.rank(row) > 0);
                let only_owned = place == 0 && open.clone().any(|card| is_owned(&card));
                let mut choices = open.filter(|card| !only_owned || is_owned(card));
                let card = choices.nth(self.random.below(choices.clone().count() as u32) as usize);
                build.offers.extend(card);
            }
            build.selected = build.offers.len() as u8 / 2;
        }
    }

    pub fn is_choosing(&self) -> bool {
        self.voyage.leg == Leg::Choosing && !self.game_over
    }

    /// `pressed` has the buttons that went down in this tick.
    pub(in crate::sim) fn choose_card(&mut self, player: usize, pressed: Command, events: &mut Vec<Event>) {
        let build = &mut self.voyage.builds[player];
        if self.game_over || self.voyage.since < ticks(CARD_PAUSE) || build.offers.is_empty() {
            return;
        }
        let step = i8::from(pressed.holds(Button::Right)) - i8::from(pressed.holds(Button::Left));
        let selected = build.selected.saturating_add_signed(step).min(build.offers.len() as u8 - 1);
        if std::mem::replace(&mut build.selected, selected) != selected {
            events.push(Event::CardSelected);
        }
        if pressed.holds(Button::Fire) {
            let card = build.offers[usize::from(selected)];
            build.take(card);
            build.offers.clear();
            events.push(Event::CardTaken { player, card });
        }
    }

    /// The next command on the way to one of a player's offers, and then to taking it if `takes`.
    pub(crate) fn command_for_card(&self, player: usize, place: u8, takes: bool) -> Command {
        let button = match place.cmp(&self.voyage.builds[player].selected) {
            std::cmp::Ordering::Less => Button::Left,
            std::cmp::Ordering::Greater => Button::Right,
            std::cmp::Ordering::Equal if takes => Button::Fire,
            std::cmp::Ordering::Equal => return Command::default(),
        };
        Command::default().with(button, !self.players[player].held.holds(button))
    }
}
