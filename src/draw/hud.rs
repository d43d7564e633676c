//! Scores, lives, timers, banners and the edges of the field.

use glam::Vec2;

use super::{
    Align, Scene, Text, ink, page,
    pickups::emblem,
    shapes::{self, Pose},
};
use crate::{
    picture::{self, Kind, Picture, Segment},
    rules::{Escape, PickupKind},
    sim::{TICK, ticks},
};

/// With more lives than this, a number stands in for the icons.
const MOST_ICONS: u32 = 7;

pub(crate) fn hud(scene: Scene, picture: &mut Picture) {
    let Scene { world, rules, .. } = scene;
    let first = picture.segments.len();
    // A challenge shows its own result instead.
    for player in (0..world.players.len()).filter(|_| world.goal.is_none()) {
        keeping_clear(rules.feel.shards, first, picture, |picture| player_corner(scene, picture, player));
    }
    if let Some(goal) = &world.goal {
        keeping_clear(true, first, picture, |picture| page::on_page(picture, |picture| scene.goal_hud(goal, picture)));
        return make_way(scene, &mut picture.segments[first..]);
    }
    if rules.has_flocks() {
        keeping_clear(true, first, picture, |picture| page::on_page(picture, |picture| scene.wave_gauge(picture)));
    }
    let (unit, centre) = (picture.unit(), world.field.centre());
    let large = Text::new(24.0 * unit, Align::Centre, ink::TEXT);
    if let Some(left) = world.time_left(rules) {
        let left = left.ceil() as u32;
        let style = if left <= 10 { Text { ink: ink::CHOSEN_TEXT, ..large } } else { large };
        style.write(picture, centre.with_y(48.0 * unit), format_args!("{}:{:02}", left / 60, left % 60));
    }

    let banner = centre.with_y(215.0 * unit);
    if rules.has_stages() {
        scene.voyage_hud(picture);
        make_way(scene, &mut picture.segments[first..]);
    }
    if world.game_over && !world.voyage.won {
        large.write(picture, banner, if world.time_left(rules) == Some(0.0) { "TIME UP" } else { "GAME OVER" });
    } else if world.banner > 0 {
        large.write(picture, banner, format_args!("PLAYER {}", world.turn + 1));
    } else if world.swarm.full > 0 && world.swarm.darts.is_empty() {
        large.write(picture, banner, "WAVE CLEAR");
    } else if !rules.has_stages()
        && rules.feel.wave_banner
        && world.board.wave > 1
        && world.board.since_wave_started < ticks(1.5)
    {
        let fade = 1.0 - world.board.since_wave_started as f32 * TICK / 1.5;
        Text { ink: ink::TEXT.times(fade), ..large }.write(picture, banner, format_args!("WAVE {}", world.board.wave));
    }
}

/// Runs `draw`, and if `is_crowded` dims what lies behind it among the first `field` segments. With a ship near, nothing
/// is dimmed: a threat matters more than a word.
pub(crate) fn keeping_clear(is_crowded: bool, field: usize, picture: &mut Picture, draw: impl FnOnce(&mut Picture)) {
    let (first, unit) = (picture.segments.len(), picture.unit());
    draw(picture);
    if !is_crowded {
        return;
    }
    let ends = picture.segments[first..].iter().flat_map(|segment| [segment.from, segment.to]);
    let (least, most) = ends.fold((Vec2::MAX, Vec2::MIN), |(least, most), end| (least.min(end), most.max(end)));
    let distance = |segment: &Segment| (least - segment.from).max(segment.from - most).max_element() / unit;
    let behind = &mut picture.segments[..field];
    let to_ship = behind.iter().filter(|it| it.ink.kind == Kind::Ship).map(distance).fold(f32::INFINITY, f32::min);
    let dimmest = (2.0 - to_ship / 60.0).clamp(0.04, 1.0);
    for segment in behind.iter_mut().filter(|it| it.ink.kind != Kind::Backdrop) {
        segment.ink.intensity *= (distance(segment) / 22.0 - 0.4).clamp(dimmest, 1.0);
    }
}

/// Words and gauges fade near a ship, so that they never hide it.
fn make_way(Scene { world, .. }: Scene, segments: &mut [Segment]) {
    for (_, ship) in world.ships().filter(|_| !world.is_between_stages()) {
        for segment in segments.iter_mut() {
            let distance = world.field.distance(ship.position, segment.from.midpoint(segment.to));
            segment.ink.intensity *= (distance / 150.0).powi(2).clamp(0.08, 1.0);
        }
    }
}

/// Where a player aims. It is open, so that it is never taken for a hostile shot.
pub(crate) fn reticle(player: usize, place: Vec2, picture: &mut Picture) {
    picture.label("reticle");
    for way in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|way| way * picture.unit()) {
        picture.line(place + way * 4.0, place + way * 11.0, ink::PLAYERS[player].of(Kind::Other).at(0.6));
    }
}

/// Marks where things wrap, on the sides where that is not the edge of a screen of these many pixels.
pub(crate) fn field_edges(screen: Vec2, picture: &mut Picture) {
    let (_, margin) = picture::fit(picture.field, screen);
    // Just inside, since the beam stops at the edge.
    let (near, far) = (Vec2::splat(2.0 * picture.unit()), picture.field - 2.0 * picture.unit());
    if margin.x > screen.x / 200.0 {
        [near.x, far.x].into_iter().for_each(|x| picture.line(near.with_x(x), far.with_x(x), ink::EDGE));
    }
    if margin.y > screen.y / 200.0 {
        [near.y, far.y].into_iter().for_each(|y| picture.line(near.with_y(y), far.with_y(y), ink::EDGE));
    }
}

/// The first player's corner is the left one; the second's mirrors it.
fn player_corner(scene: Scene, picture: &mut Picture, index: usize) {
    let Scene { world, rules, .. } = scene;
    let (player, unit) = (&world.players[index], picture.unit());
    let (edge, inward, align) = match index {
        0 => (0.0, 1.0, Align::Left),
        _ => (world.field.size.x, -1.0, Align::Right),
    };
    let at = |x: f32, y: f32| Vec2::new(edge + inward * (56.0 + x) * unit, y * unit);
    let resting = world.takes_turns() && usize::from(world.turn) != index;
    let ink = ink::PLAYERS[index].of(Kind::Other).at(if resting { 0.25 } else { 0.5 }).times(if rules.feel.beacon {
        2.0
    } else {
        1.0
    });
    let small = Text::new(16.0 * unit, align, ink);

    let width = Text::new(24.0 * unit, align, ink).write(picture, at(0.0, 48.0), format_args!("{:02}", player.score));
    if rules.multiplier.by_ore && player.multiplier < rules.multiplier.most {
        picture.label("ore towards the next multiplier");
        let (steps, left) = (rules.multiplier.hits.min(12), width / unit + 20.0);
        for step in 0..steps {
            let (x, is_taken) = (left + 7.0 * step as f32, step * rules.multiplier.hits < player.streak * steps);
            picture.line(at(x, 66.0), at(x + 3.5, 66.0), ink::ORE.at(if is_taken { 0.9 } else { 0.05 }));
        }
    }
    if player.multiplier > 1 || rules.multiplier.by_ore {
        let bright = Text { ink: ink.at(0.9), ..small };
        bright.write(picture, at(width / unit + 20.0, 52.0), format_args!("x{}", player.multiplier));
    }

    let lives = if rules.game.unlimited_ships { 0 } else { player.lives };
    for icon in 0..if lives > MOST_ICONS { 1 } else { lives } {
        // Upright and bare, a row of ships reads as "AAA".
        let pose = Pose::new(at(10.0 + 27.0 * icon as f32, 92.0), 270.0 + 55.0 * inward, 9.0 * unit);
        picture.label("life");
        pose.draw(picture, &[shapes::SHIPS[index], shapes::FLAME], ink);
    }
    if lives > MOST_ICONS {
        small.write(picture, at(34.0, 91.0), lives);
    }

    if player.lives == 0 && world.spawns && world.revives_partner() {
        let next = world.board.wave.saturating_add(1);
        let word = rules.wave_word();
        Text { ink: ink.at(0.8), ..small }.write(picture, at(0.0, 90.0), format_args!("BACK AT {word} {next}"));
    }
    if rules.has_stages() {
        // The ship itself shows its shield and its dash.
        return scene.cargo_list(picture, index, ink.at(0.3), |place| at(8.0 + 26.0 * place, 738.0));
    }

    if rules.escape() == Escape::Bomb {
        for bomb in 0..world.swarm.bombs[index] {
            picture.label("bomb");
            Pose::new(at(10.0 + 27.0 * bomb as f32, 124.0), 0.0, 9.0 * unit).draw(picture, shapes::BOMB, ink::CHARGE);
        }
        return;
    }

    let pickups = player.timers.running().map(|(kind, left)| {
        // A new ship has a shield too, which may be the longer one.
        let unearned = if kind == PickupKind::Shield { rules.respawn.shield } else { 0.0 };
        (Some(emblem(kind)), left, rules.pickups.terms(kind).seconds.max(unearned))
    });
    let jump = (player.jump_cooldown > 0).then_some((None, player.jump_cooldown, rules.hyperspace.cooldown));
    for (row, (emblem, left, whole)) in pickups.chain(jump).enumerate() {
        let y = 124.0 + 24.0 * row as f32;
        let ink = emblem.as_ref().map_or(ink, |emblem| emblem.ink.at(0.5));
        picture.label("emblem");
        match emblem {
            Some(emblem) => Pose::new(at(8.0, y), 0.0, 14.0 * unit).draw(picture, emblem.shape, ink),
            None => _ = Text::new(12.0 * unit, Align::Centre, ink).write(picture, at(8.0, y), 'H'),
        }
        picture.label("meter");
        picture.line(at(26.0, y), at(27.0 + 70.0 * (left as f32 * TICK / whole).min(1.0), y), ink);
    }
}
