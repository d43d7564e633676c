//! Every rule, declared once: its type, its range, and the help that `halation rules` prints.
//!
//! A new key needs a default, as in `rings: u32 [0, 9] = 0,`. Stored games and older rule files do not mention it, so
//! the default must play as they did. It may use the keys above it in its section.

use serde::{Deserialize, Serialize};

use super::{
    BombRules, CuttingRules, DashRules, EnemyRow, FlockRules, GearRules, OreRules, PickupRules, RockRow, SectorRow,
    StageRow, Table, UpgradeRow, VoyageRules, WeaponRow,
    declare::{rules, section},
};

rules! {
    game: GameRules,
    field: FieldRules,
    ship: ShipRules,
    gun: GunRules,
    hyperspace: HyperspaceRules,
    respawn: RespawnRules,
    waves: WaveRules,
    rocks: RockRules,
    large_rock: RockSizeRules,
    medium_rock: RockSizeRules,
    small_rock: RockSizeRules,
    gunners: GunnerRules,
    saucers: SaucerRules,
    large_saucer: SaucerSizeRules,
    small_saucer: SaucerSizeRules,
    pickups: PickupRules,
    multiplier: MultiplierRules,
    feel: FeelRules,
    voyage: VoyageRules,
    cutting: CuttingRules,
    dash: DashRules,
    gear: GearRules,
    ore: OreRules,
    flocks: FlockRules,
    bomb: BombRules,
    // Tables come last: see `differences` in mode.rs.
    sectors: Table<SectorRow>,
    rock_kinds: Table<RockRow>,
    enemies: Table<EnemyRow>,
    weapons: Table<WeaponRow>,
    upgrades: Table<UpgradeRow>,
    stages: Table<StageRow>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum RockSize {
    Large,
    Medium,
    Small,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SaucerSize {
    Large,
    Small,
}

section!(GameRules {
    /// Ships at the start, counting the one in play.
    lives: u32 [1, 99],
    /// Whether a lost ship costs nothing.
    unlimited_ships: bool,
    /// Points between extra ships; 0 for none.
    extra_ship_score: u32 [0, 10_000_000],
    /// Seconds until the game ends; 0 for no limit.
    time_limit: f32 [0, 3600],
    /// Whether two players take turns, each with their own rocks, or fly at once.
    take_turns: bool,
    /// Seconds that the player's banner shows before a game or a turn.
    banner: f32 [0, 10],
});

section!(FieldRules {
    /// Height of the field, u.
    height: f32 [256, 100_000],
    /// Least width, u. The field follows the screen's shape between this and `widest`.
    /// With a time limit, it follows a screen of 16:9 whatever the real one is.
    width: f32 [256, 100_000],
    /// Greatest width, u.
    widest: f32 [256, 100_000],
});

section!(ShipRules {
    /// Radius that shots and saucers hit, u. The ship is drawn to match.
    radius: f32 [1, 100],
    /// What the ship adds to the radius of a rock that it runs into, u.
    reach: f32 [0, 100],
    /// Heading at the start, in degrees clockwise from the right.
    heading: f32 [0, 360],
    /// Degrees a second.
    turn_rate: f32 [1, 1440],
    /// Acceleration, u a second squared.
    thrust: f32 [0, 5000],
    /// Top speed along each axis, u a second.
    top_speed: f32 [1, 5000],
    /// Rate at which speed is lost, per second.
    drag: f32 [0, 20],
    /// Whether drag also acts under thrust.
    drag_under_thrust: bool,
    /// A coasting ship slower than this stops, u a second.
    stop_speed: f32 [0, 100],
    /// Distance between two ships that start together, u.
    spacing: f32 [0, 1000],
});

section!(GunRules {
    /// Muzzle speed, u a second.
    speed: f32 [1, 5000],
    /// Share of the shooter's velocity that a shot keeps. Also applies to saucers.
    inherit: f32 [0, 1],
    /// A shot's top speed along each axis, u a second. Also applies to saucers.
    top_speed: f32 [1, 5000],
    /// Seconds that a shot lasts.
    life: f32 [0.05, 10],
    /// Radius of every shot, u.
    radius: f32 [0, 50],
    /// How far ahead of the ship's centre a shot starts, u.
    muzzle: f32 [0, 200],
    /// Most shots that one player has in flight.
    most: u32 [1, 1000],
    /// Seconds between shots while fire is held; 0 for one shot a press.
    repeat: f32 [0, 5],
    /// Shots fired at once.
    barrels: u32 [1, 16],
    /// Degrees between neighbouring barrels.
    spread: f32 [0, 180],
    /// Whether a player's shots destroy players' ships.
    hurts_players: bool,
});

section!(HyperspaceRules {
    /// Seconds away.
    duration: f32 [0, 10],
    /// Seconds after a return until the next jump.
    cooldown: f32 [0, 600],
    /// Least distance from the edges on return, u.
    margin: f32 [0, 10_000],
    /// Distance from rocks that a return looks for, u; 0 lands anywhere.
    clearance: f32 [0, 10_000],
    /// Chance that a jump is risky. A risky jump draws a number from `risk_least` to
    /// `risk_most`, in steps of 2, and is fatal if there are no more rocks than that.
    risk: f32 [0, 1],
    /// Rocks.
    risk_least: u32 [0, 1000],
    /// Rocks.
    risk_most: u32 [0, 1000],
});

section!(RespawnRules {
    /// Least seconds from losing a ship to the next.
    delay: f32 [0, 30],
    /// Distance from the start that must be free of rocks' centres, u.
    clearance: f32 [0, 10_000],
    /// Whether that zone is a square rather than a circle.
    square_zone: bool,
    /// Seconds ahead in which nothing may be on course to hit a new ship, nor a new rock a ship.
    foresight: f32 [0, 3],
    /// Most seconds to wait for a clear start; then the ship takes the clearest spot.
    longest_wait: f32 [0, 60],
    /// Seconds of shield for a new ship.
    shield: f32 [0, 30],
    /// Whether a new ship keeps the heading of the last.
    keep_heading: bool,
    /// Seconds after a ship is lost at which saucers leave; 0 and they stay.
    saucers_leave: f32 [0, 30],
});

section!(WaveRules {
    /// Size of a wave's rocks: "large", "medium" or "small".
    size: RockSize,
    /// Rocks in the first wave.
    first: u32 [1, 100_000],
    /// Rocks added in each later wave.
    more: u32 [0, 100_000],
    /// Most rocks in a wave.
    most: u32 [1, 100_000],
    /// A wave ends when no more than this many rocks are left. They count towards the next.
    left: u32 [0, 100_000],
    /// Seconds between waves.
    pause: f32 [0, 30],
    /// Whether the next wave waits until the saucer has gone.
    wait_for_saucer: bool,
    /// Share of speed added in each later wave.
    faster: f32 [0, 1],
    /// Most speed, as a multiple of the first wave's.
    fastest: f32 [1, 5],
    /// Whether rocks start on the edges rather than anywhere.
    on_edges: bool,
    /// Least distance from a ship to a new rock or saucer, u.
    clearance: f32 [0, 10_000],
});

section!(RockRules {
    /// Pieces that a large or medium rock breaks into.
    pieces: u32 [0, 8],
    /// Room for rocks, counting those still exploding. Pieces that do not fit are lost.
    slots: u32 [1, 200_000],
    /// Seconds that an exploding rock keeps its slot.
    explosion: f32 [0, 5],
    /// Most that is added to the parent's velocity along each axis, u a second; speed limits then
    /// apply per axis. At 0, a rock takes a random direction and a speed between its limits.
    kick: f32 [0, 1000],
    /// Farthest that a piece starts from its parent's centre, u.
    scatter: f32 [0, 100],
    /// Fastest spin either way, in degrees a second.
    spin: f32 [0, 1440],
});

section!(RockSizeRules {
    /// Radius, u.
    radius: f32 [1, 200],
    /// Least speed, u a second.
    slowest: f32 [0, 1000],
    /// Greatest speed, u a second.
    fastest: f32 [0, 1000],
    /// Points for breaking it.
    score: u32 [0, 1_000_000],
});

section!(GunnerRules {
    /// First wave with a rock that shoots back; 0 for never.
    from_wave: u32 [0, 1000],
    /// Most gunners in a wave. Each wave has one more than the last.
    most: u32 [0, 100],
    /// Seconds between shots.
    interval: f32 [0.2, 60],
    /// Seconds of warning before a shot.
    warning: f32 [0, 60],
    /// Speed of the shot, u a second.
    shot_speed: f32 [1, 5000],
    /// Seconds that the shot lasts.
    shot_life: f32 [0.05, 10],
    /// Points on top of the rock's own.
    score: u32 [0, 1_000_000],
});

section!(SaucerRules {
    /// Seconds into a wave until the first saucer; 0 for no saucers.
    first_delay: f32 [0, 3600],
    /// Seconds between saucers, before any has come.
    interval: f32 [0, 3600],
    /// Seconds that each saucer takes off the interval.
    interval_step: f32 [0, 3600],
    /// Least interval, seconds.
    shortest_interval: f32 [0.5, 3600],
    /// A saucer that is due waits until no rock has broken for this many seconds, or few are left.
    hold_off: f32 [0, 60],
    /// Fewer rocks than this are few, in the first wave. It rises by 1 a wave.
    few_rocks: u32 [0, 200_000],
    /// The most that `few_rocks` rises to.
    few_rocks_most: u32 [0, 200_000],
    /// Saucers at the start of a game that are always large.
    always_large: u32 [0, 1000],
    /// Score from which a saucer can be small.
    small_from_score: u32 [0, 10_000_000],
    /// Score from which every saucer is small.
    only_small_score: u32 [0, 10_000_000],
    /// Chance that a saucer is small, at first.
    small_chance: f32 [0, 1],
    /// What each later saucer adds to that chance.
    small_chance_step: f32 [0, 1],
    /// The most that the chance rises to.
    small_chance_most: f32 [0, 1],
    /// Speed across the field, and up or down it, u a second.
    speed: f32 [10, 2000],
    /// Seconds between changes of course.
    course_change: f32 [0.1, 60],
    /// Chance that a new course is level.
    level_chance: f32 [0, 1],
    /// Seconds from arrival to the first shot.
    first_shot: f32 [0, 60],
    /// Seconds between shots.
    shot_interval: f32 [0.05, 60],
    /// Muzzle speed, u a second.
    shot_speed: f32 [1, 5000],
    /// Seconds that a shot lasts.
    shot_life: f32 [0.05, 10],
    /// Most saucer shots in flight.
    most_shots: u32 [0, 100],
    /// Greatest error of an aimed shot, in degrees either way.
    aim_error: f32 [0, 180],
    /// Score from which aimed shots use `sharp_aim_error`.
    sharp_aim_score: u32 [0, 10_000_000],
    /// Degrees either way.
    sharp_aim_error: f32 [0, 180],
    /// Seconds of its own motion that a saucer allows for in an aimed shot.
    drift_allowance: f32 [0, 5],
});

section!(SaucerSizeRules {
    /// Radius that shots hit, u. The saucer is drawn to match.
    radius: f32 [1, 200],
    /// What it adds to the radius of a rock or ship that it runs into, u.
    reach: f32 [0, 200],
    /// Points for destroying it.
    score: u32 [0, 1_000_000],
    /// Chance that a shot leads the ship exactly.
    lead_chance: f32 [0, 1],
    /// Chance that any other shot is aimed at where the ship is now. The rest are random.
    aim_chance: f32 [0, 1],
});

section!(MultiplierRules {
    /// Highest score multiplier; 1 for none.
    most: u32 [1, 100],
    /// Hits that raise it by 1.
    hits: u32 [1, 1000],
    /// Seconds without a hit that lower it by 1.
    lull: f32 [0.1, 60],
    /// Whether `hits` counts ore instead. Then no lull lowers it, and a death only halves it.
    by_ore: bool = false,
});

section!(FeelRules {
    /// The built-in look that these rules use unless the player chose one.
    look: String,
    /// Whether things break into shards and sparks, and ships leave exhaust.
    shards: bool,
    /// Whether each wave after the first is announced. If no file says, it is as `shards`.
    wave_banner: bool = shards,
    /// How far the hardest shake moves the picture, u.
    kick: f32 [0, 50],
    /// Whether a ring marks each ship, for crowded fields.
    beacon: bool,
    /// Whether a grid of springs lies behind the game. If no file says, it does with `shards` and no `beacon`.
    grid: bool = shards && !beacon,
    /// Whether points show where they were won, and a ship's end is a great one. If no file says, it is as `grid`.
    answers: bool = grid,
    /// Seconds between heartbeats at the start of a wave.
    slowest_beat: f32 [0.1, 5],
    /// Seconds between heartbeats at their quickest.
    quickest_beat: f32 [0.1, 5],
    /// Seconds from the slowest beat to the quickest.
    quickening: f32 [1, 600],
});
