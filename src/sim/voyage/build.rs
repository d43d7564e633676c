//! What a ship has taken from the cards, and the timers of those things.

use serde::{Deserialize, Serialize};
use tinyvec::ArrayVec;

use crate::rules::{Effect, RowIndex, Rules, WeaponRow};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Card {
    Weapon(RowIndex),
    Upgrade(RowIndex),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Build {
    /// Nothing, for the first gun.
    pub weapon: Option<RowIndex>,
    /// Each with its rank, in the order in which they were first taken.
    pub upgrades: ArrayVec<[(RowIndex, u8); 8]>,
    pub offers: ArrayVec<[Card; 3]>,
    /// Which of the offers fire would take.
    pub selected: u8,
    /// Ticks for which a weapon has been charged.
    pub charge: u32,
    /// Ticks for which a dash has gone on past its end, to get out of a rock.
    pub overrun: u32,
    /// Ticks left of each.
    pub dash: u32,
    pub rush: u32,
    pub shield_wait: u32,
}

/// Only so that an array of them can start empty.
impl Default for Card {
    fn default() -> Self {
        Self::Weapon(0)
    }
}

impl Card {
    pub fn name(self, rules: &Rules) -> &str {
        match self {
            Self::Weapon(row) => rules.weapons.name(row),
            Self::Upgrade(row) => rules.upgrades.name(row),
        }
    }
}

impl Build {
    pub fn weapon<'a>(&self, rules: &'a Rules) -> &'a WeaponRow {
        static FIRST_GUN: WeaponRow = WeaponRow::FIRST_GUN;
        self.weapon.map_or(&FIRST_GUN, |row| &rules.weapons[row])
    }

    /// All that its upgrades give of an effect; 0 if it has none.
    pub fn amount(&self, rules: &Rules, effect: Effect) -> f32 {
        let rows = self.upgrades.iter().map(|&(row, rank)| (&rules.upgrades[row], f32::from(rank)));
        rows.filter(|(row, _)| row.effect == effect).map(|(row, rank)| row.amount + row.more * (rank - 1.0)).sum()
    }

    /// For an effect that counts things.
    pub fn count(&self, rules: &Rules, effect: Effect) -> u32 {
        (self.amount(rules, effect) as u32).min(8)
    }

    pub fn rank(&self, upgrade: RowIndex) -> u8 {
        self.upgrades.iter().find(|(row, _)| *row == upgrade).map_or(0, |&(_, rank)| rank)
    }

    pub fn has_shield(&self, rules: &Rules) -> bool {
        self.shield_wait == 0 && self.amount(rules, Effect::Shield) > 0.0
    }

    /// Seconds that a shield takes to come back.
    pub fn shield_seconds(shields_a_minute: f32) -> f32 {
        60.0 / shields_a_minute.max(0.1)
    }

    /// Each card that has been taken, with its rank. The weapon is first.
    pub fn carried(&self) -> impl Iterator<Item = (Card, u8)> {
        let upgrades = self.upgrades.iter().map(|&(row, rank)| (Card::Upgrade(row), rank));
        self.weapon.map(|row| (Card::Weapon(row), 1)).into_iter().chain(upgrades)
    }

    /// The same cards, each as often as it has been taken.
    pub fn cards(&self) -> impl Iterator<Item = Card> {
        self.carried().flat_map(|(card, rank)| std::iter::repeat_n(card, rank.into()))
    }

    pub fn can_take(&self, rules: &Rules, card: Card) -> bool {
        match card {
            Card::Weapon(_) => self.weapon.is_none(),
            Card::Upgrade(row) => {
                let has_slot = self.rank(row) > 0 || self.upgrades.len() < rules.voyage.slots as usize;
                has_slot && u32::from(self.rank(row)) < rules.upgrades[row].ranks
            }
        }
    }

    pub fn take(&mut self, card: Card) {
        match card {
            Card::Weapon(row) => self.weapon = Some(row),
            Card::Upgrade(row) => match self.upgrades.iter_mut().find(|(own, _)| *own == row) {
                Some((_, rank)) => *rank = rank.saturating_add(1),
                None => _ = self.upgrades.try_push((row, 1)),
            },
        }
    }
}
