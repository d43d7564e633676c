//! The cards between stages, laid out on a page.

use glam::Vec2;

use super::{glyphs, ship, words::Name};
use crate::{
    draw::{
        Align, Scene, Text, ink, page,
        shapes::{self, Pose},
    },
    picture::{Ink, Kind, Picture},
    rules::{Effect, Rules},
    sim::{Build, CARD_PAUSE, Card, World},
};

const HALF_WIDTH: f32 = 150.0;
const PITCH: f32 = 324.0;

/// The middle of a card, and half its size.
fn place(world: &World, player: usize, index: usize) -> (Vec2, Vec2) {
    let x = page::MIDDLE + PITCH * (index as f32 - (world.voyage.builds[player].offers.len() as f32 - 1.0) / 2.0);
    let (y, half_height) =
        if world.players.len() == 1 { (372.0, 158.0) } else { (288.0 + 262.0 * player as f32, 120.0) };
    (Vec2::new(x, y), Vec2::new(HALF_WIDTH, half_height))
}

/// Which of a player's offers is at a point on the page.
pub(crate) fn card_at(world: &World, player: usize, point: Vec2) -> Option<u8> {
    let is_there = |&index: &usize| {
        let (middle, half) = place(world, player, index);
        (point - middle).abs().cmple(half).all()
    };
    (0..world.voyage.builds[player].offers.len()).find(is_there).map(|index| index as u8)
}

impl Scene<'_> {
    pub(super) fn cards(self, picture: &mut Picture) {
        let (world, dealt) = (self.world, (self.since() / CARD_PAUSE).min(1.0));
        let builds = &world.voyage.builds[..world.players.len()];
        let what = match builds.iter().find_map(|build| build.offers.first()) {
            Some(Card::Weapon(_)) => "CHOOSE A WEAPON",
            Some(Card::Upgrade(_)) => "CHOOSE AN UPGRADE",
            None => return,
        };
        page::centred(picture, if builds.len() == 1 { 160.0 } else { 126.0 }, 24.0, ink::TEXT.times(dealt), what);
        for (player, build) in builds.iter().enumerate() {
            for (index, &card) in build.offers.iter().enumerate() {
                let is_selected = index == usize::from(build.selected) && dealt >= 1.0;
                self.card(picture, player, card, place(world, player, index), is_selected, dealt);
            }
        }
        if let [build] = builds {
            self.preview(picture, build.offers.get(usize::from(build.selected)).copied());
        }
        page::centred(picture, 712.0, 12.0, ink::TEXT.at(0.3 * dealt), "Turn to choose. Fire to take.");
    }

    fn card(
        self,
        picture: &mut Picture,
        player: usize,
        card: Card,
        (middle, half): (Vec2, Vec2),
        is_selected: bool,
        dealt: f32,
    ) {
        let (rules, own, (family, hue)) = (self.rules, ink::PLAYERS[player].of(Kind::Other), family(card, self.rules));
        let light = dealt * dealt * if is_selected { 1.0 } else { 0.42 };
        let at = |share: f32| middle + Vec2::Y * half.y * share;
        frame(
            picture,
            middle,
            half * Vec2::new(1.0 - (1.0 - dealt).powi(3), 1.0),
            own.at(if is_selected { 0.9 } else { 0.16 }),
        );
        if is_selected {
            frame(picture, middle, half + 6.0, own.at(0.25));
        }
        glyphs::glyph(card, rules, Pose::new(at(-0.48), 0.0, 0.25 * half.y), hue.at(1.1 * light), picture);
        Text::new(9.0, Align::Centre, hue.at(0.4 * light)).write(picture, at(-1.0) + Vec2::Y * 17.0, family);

        let name = card.name(rules);
        let height = (2.0 * HALF_WIDTH - 30.0) / name.len().max(13) as f32;
        Text::new(height, Align::Centre, ink::TEXT.at(0.75 * light)).write(picture, at(-0.02), Name(name));
        let line = match card {
            Card::Weapon(row) => &rules.weapons[row].line,
            Card::Upgrade(row) => &rules.upgrades[row].line,
        };
        let style = Text::new(12.0, Align::Centre, Ink { intensity: 0.55 * light.sqrt() * dealt, ..ink::FAINT_TEXT });
        for (row, text) in page::lines(line, style.columns(2.0 * HALF_WIDTH - 44.0)).enumerate() {
            style.write(picture, at(0.2) + Vec2::Y * 21.0 * row as f32, text);
        }
        let (Card::Upgrade(row), mut build) = (card, self.world.voyage.builds[player]) else { return };
        let (foot, style) = (at(1.0) - Vec2::Y * 20.0, Text::new(9.5, Align::Centre, hue.at(0.55 * light)));
        let (effect, before) = (rules.upgrades[row].effect, build.amount(rules, rules.upgrades[row].effect));
        build.take(card);
        let (what, shown, unit) = measure(effect);
        let [before, after] = [before, build.amount(rules, effect)].map(|amount| (shown(amount) * 10.0).round() / 10.0);
        match build.rank(row) {
            1 => {
                style.write(picture, foot, format_args!("NEW: SLOT {} OF {}", build.upgrades.len(), rules.voyage.slots))
            }
            rank => style.write(picture, foot, format_args!("RANK {rank}: {what} {before} > {after}{unit}")),
        };
    }

    /// The ship as it would be with the card.
    fn preview(self, picture: &mut Picture, card: Option<Card>) {
        let (mut build, pose) = (self.world.voyage.builds[0], Pose::new(Vec2::new(page::MIDDLE, 622.0), 270.0, 30.0));
        card.into_iter().for_each(|card| build.take(card));
        picture.label("ship");
        pose.draw(picture, &[shapes::SHIPS[0]], ink::PLAYERS[0]);
        ship::fittings(&build, self.rules, pose, ink::PLAYERS[0], picture);
    }
}

/// What a card is about, and the colour of such cards.
fn family(card: Card, rules: &Rules) -> (&'static str, Ink) {
    use Effect::*;
    let Card::Upgrade(row) = card else { return ("WEAPON", ink::PLAYER_SHOTS[0].of(Kind::Other)) };
    let (name, colour) = match rules.upgrades[row].effect {
        Ricochet | LongShot | Pierce | Guide | Parry | Frost | Keen => ("SHOTS", [60, 170, 255]),
        Twin | TailGun | Broadside | Slipstream | Overdrive => ("FIREPOWER", [255, 70, 25]),
        Prism | Shrapnel | Fission | Arc => ("CUTS AND KILLS", [255, 190, 20]),
        Ram | Wake | Shockwave | Reflex => ("DASH", [230, 50, 255]),
        Torch | Drone | Saw | Shield | Magnet => ("SHIP", [25, 255, 100]),
    };
    (name, Ink::new(1.0, colour))
}

/// How a card gives an effect's amount: a word for it, the figure that a player would use, and its unit.
fn measure(effect: Effect) -> (&'static str, fn(f32) -> f32, &'static str) {
    use Effect::*;
    let (plain, percent) = (|amount: f32| amount, |share: f32| 100.0 * share);
    match effect {
        LongShot => ("RANGE UP", percent, "%"),
        Keen => ("POWER UP", percent, "%"),
        Slipstream | Overdrive => ("RATE UP", percent, "%"),
        Ricochet => ("BOUNCES", plain, ""),
        Pierce => ("PIERCES", plain, ""),
        Arc => ("LEAPS", plain, ""),
        Guide => ("STEERING", plain, ""),
        Prism | Broadside => ("EXTRA SHOTS", |pairs| 2.0 * pairs, ""),
        Twin | TailGun | Shrapnel => ("EXTRA SHOTS", plain, ""),
        Frost => ("LASTS", plain, " S"),
        Reflex => ("SAVES", plain, " S"),
        Torch | Ram => ("DAMAGE", plain, ""),
        Parry | Wake | Shockwave | Fission | Magnet => ("REACH", plain, ""),
        Drone => ("DRONES", plain, ""),
        Saw => ("SAWS", plain, ""),
        Shield => ("BACK IN", |a_minute| Build::shield_seconds(a_minute).round(), " S"),
    }
}

/// With its corners cut off.
fn frame(picture: &mut Picture, middle: Vec2, half: Vec2, ink: Ink) {
    let bevel = half.x.min(16.0);
    let [wide, tall] = [half - Vec2::Y * bevel, half - Vec2::X * bevel];
    let flip = Vec2::new(-1.0, 1.0);
    picture.label("card");
    let corners = [wide, tall, tall * flip, wide * flip, -wide, -tall, -tall * flip, -wide * flip, wide];
    picture.path(corners.map(|corner| middle + corner), ink);
}
