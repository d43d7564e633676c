//! Rocks that are cut: the geometry for any outline and line, and what a player sees of it.

use glam::Vec2;
use halation::{
    sim::{CutRock, Event, Outline, Random, direction},
    source::Playback,
};
use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};

use crate::{Play, common::assert_near, has_ship, quiet};

const SLAB: &str = "[[-60, -40], [60, -40], [60, 40], [-60, 40]]";
/// Open to the left.
const CUP: &str = "[[-60, -60], [60, -60], [60, 60], [-60, 60], [-60, 30], [30, 30], [30, -30], [-60, -30]]";

/// A ship that faces right fires once at a still rock.
fn shot_at(points: &str, ship: [u32; 2], rock: [u32; 2], more: &str) -> Playback {
    quiet(&format!(
        "rules = 'voyage'\nships = [{{ position = {ship:?}, heading = 0 }}]\npress = [{{ button = 'fire' }}]\n\
         rocks = [{{ position = {rock:?}, points = {points} }}]\n{more}"
    ))
}

fn areas(game: &Playback) -> Vec<u32> {
    let mut areas: Vec<_> = game.world().voyage.rocks.iter().map(|rock| rock.outline.area().round() as u32).collect();
    areas.sort_unstable();
    areas
}

/// A spiky star, or a comb on whole numbers, whose corners and sides a line can meet exactly.
fn any_outline(random: &mut Random) -> Outline {
    if random.chance(0.5) {
        let corners = 5 + random.below(44);
        return Outline::new(
            (0..corners).map(|at| direction(360.0 * at as f32 / corners as f32) * random.between(8.0, 150.0)),
        );
    }
    let teeth = 1 + random.below(11);
    let tops = (0..2 * teeth).flat_map(|at| {
        let height = 10.0 * (1 + random.below(3) + 6 * (at % 2)) as f32;
        [at, at + 1].map(|x| Vec2::new(10.0 * x as f32, height))
    });
    Outline::new(tops.chain([Vec2::new(20.0 * teeth as f32, -20.0), Vec2::new(0.0, -20.0)]))
}

/// Anywhere, through a corner, or along a side.
fn any_line(outline: &Outline, random: &mut Random) -> (Vec2, Vec2) {
    let (corner, next) = outline.sides().nth(random.below(outline.points().len() as u32) as usize).unwrap();
    let (through, heading) = match random.below(4) {
        0 => (corner.0.lerp(outline.centroid(), random.unit()), random.direction()),
        1 => (corner.0, random.direction()),
        2 => (corner.0, [Vec2::X, Vec2::Y][random.below(2) as usize]),
        _ => (corner.0, (next - corner.0).normalize()),
    };
    (through - heading * 400.0, heading)
}

proptest! {
    #![proptest_config(Config { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_cut_keeps_area_and_momentum_and_gives_simple_polygons(seed: u64) {
        let mut random = Random::new(seed);
        let outline = any_outline(&mut random);
        let outline = Outline::new(outline.points().map(|point| point - outline.centroid().round()));
        let mut rock = CutRock::new(outline, Vec2::ZERO, random.direction() * 90.0, random.between(-90.0, 90.0));
        // The largest piece is cut again and again, as a giant is carved.
        for tick in 1..=8 {
            let (origin, heading) = any_line(&rock.outline, &mut random);
            let Some(cut) = rock.outline.cut(origin, heading, random.between(15.0, 300.0), tick) else { continue };
            let (pieces, area) = (rock.pieces(&cut, 70.0).collect::<Vec<_>>(), rock.outline.area());
            prop_assert!(pieces.len() >= 2 && cut.pieces.iter().all(Outline::is_simple), "{:?}", cut.pieces);
            prop_assert!(pieces.iter().all(|piece| piece.points().count() <= Outline::MOST_CORNERS));
            let share = |piece: &CutRock| piece.outline.area() / area;
            prop_assert!((pieces.iter().map(share).sum::<f32>() - 1.0).abs() < 1e-3);
            let velocity: Vec2 = pieces.iter().map(|piece| piece.velocity * share(piece)).sum();
            prop_assert!(velocity.distance(rock.velocity) < 0.2, "{velocity} for {}", rock.velocity);
            rock = pieces.into_iter().max_by(|a, b| share(a).total_cmp(&share(b))).unwrap();
            if rock.outline.area() < 500.0 {
                break;
            }
        }
    }
}

#[test]
fn a_shot_cuts_along_its_line_and_the_pieces_part() {
    let mut game = shot_at(SLAB, [500, 364], [800, 384], "");
    let [upper, lower] =
        [-1.0, 1.0].map(|way| game.at(1.0).voyage.rocks.iter().find(|it| it.velocity.y * way > 0.0).copied());
    assert_eq!([upper, lower].map(|piece| piece.unwrap().outline.area().round()), [2400.0, 7200.0]);
    assert!(upper.unwrap().spin * lower.unwrap().spin < 0.0);
    assert_eq!((game.world().players[0].score, game.world().voyage.ore.len()), (10, 0));
}

#[test]
fn an_even_cut_scores_more_and_drops_ore_even_across_the_edge() {
    let mut game = shot_at(SLAB, [1200, 384], [20, 384], "");
    assert_eq!((game.at(0.3).players[0].score, game.world().voyage.ore.len()), (50, 1));
    assert_eq!(areas(&game), [4800, 4800]);
}

#[test]
fn a_graze_takes_a_chip_that_turns_to_dust() {
    let mut game = shot_at(SLAB, [500, 346], [800, 384], "");
    assert_eq!(game.times_of(1.0, |event| matches!(event, Event::Crumbled { .. })).len(), 1);
    assert_eq!(areas(&game), [9360]);
}

#[test]
fn a_thick_rock_loses_a_wedge_unless_the_ship_cuts_deeper() {
    let giant = "[[-100, -100], [100, -100], [100, 100], [-100, 100]]";
    let mut game = shot_at(giant, [500, 384], [800, 384], "");
    game.at(1.0);
    assert_near(areas(&game)[0], 90.0 * 90.0 * 20_f64.to_radians().tan(), 0.01);
    let mut game = shot_at(giant, [500, 384], [800, 384], "upgrades = ['keen_edge']");
    game.at(1.0);
    assert_eq!(areas(&game), [20_000, 20_000]);
}

#[test]
fn a_concave_rock_can_fall_into_three() {
    let arch = "[[-60, 60], [-60, -60], [60, -60], [60, 60], [30, 60], [30, -30], [-30, -30], [-30, 60]]";
    let mut game = shot_at(arch, [500, 394], [800, 384], "");
    game.at(1.0);
    assert_eq!(areas(&game), [1500, 1500, 6000]);
}

#[test]
fn ships_and_shots_meet_the_outline_and_pass_through_a_notch() {
    let mut game = quiet(&format!(
        "rules = 'voyage'\nships = [{{ position = [780, 384], velocity = [100, 0] }}]\n\
         rocks = [{{ position = [800, 384], points = {CUP} }}]"
    ));
    game.until(|world| !has_ship(world));
    assert_near(game.world().players[0].ship.position.x, 800 + 30 - 8, 0.002);

    let mut game = shot_at(CUP, [500, 384], [800, 384], "");
    game.until(|world| world.voyage.rocks.len() > 1);
    assert!(matches!(game.game.events(), [Event::RockCut { entry, .. }, ..] if (entry.x - 830.0).abs() < 0.1));
}

#[test]
fn a_cut_frees_what_a_rock_holds() {
    let cut = |holds: &str| {
        let mut game = shot_at(&format!("{SLAB}, holds = '{holds}'"), [500, 364], [800, 384], "");
        let blasts = game.times_of(0.6, |event| matches!(event, Event::Blasted { .. })).len();
        (game.world().voyage.ore.len(), blasts)
    };
    assert_eq!(["nothing", "ore", "charge"].map(cut), [(0, 0), (6, 0), (0, 1)]);
}

#[test]
fn a_lance_cuts_all_in_its_line_once() {
    let rocks = [700, 900, 1100].map(|x| format!("{{ position = [{x}, 374], points = {SLAB} }}")).join(", ");
    let mut game = quiet(&format!(
        "rules = 'voyage'\nupgrades = ['lance']\nships = [{{ position = [500, 384], heading = 0 }}]\n\
         press = [{{ button = 'fire' }}]\nrocks = [{rocks}]"
    ));
    game.at(1.0);
    assert_eq!(areas(&game), [3600, 3600, 3600, 6000, 6000, 6000]);
}
