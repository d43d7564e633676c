//! The strength, range and pace of each upgrade, where they do not grow with its rank.

use crate::rules::declare::section;

section!(GearRules {
    /// Share of `cutting.depth` that the shots of an upgrade cut through.
    depth: f32 [0.05, 4] = 0.6,
    /// How far a shot that ricochets looks for its next target, u.
    ricochet_reach: f32 [0, 2000] = 300.0,
    /// Degrees between the shots of a prism.
    prism_spread: f32 [0, 90] = 16.0,
    /// Health that each of them takes from an enemy.
    prism_damage: f32 [0, 100] = 0.7,
    /// What frost multiplies an enemy's pace by. A boss's is multiplied by the square root.
    frost_pace: f32 [0.05, 1] = 0.5,
    /// Share of the weapon's damage that a tail gun does.
    tail_gun_power: f32 [0, 4] = 0.6,
    /// Share of the weapon's damage that a broadside does on each side.
    broadside_power: f32 [0, 4] = 0.25,
    /// Speed at which a slipstream gives all that it has, u a second.
    slipstream_speed: f32 [1, 3000] = 220.0,
    /// Seconds for which ore keeps an overdrive going.
    overdrive_time: f32 [0, 60] = 2.5,
    /// Seconds between the flames of a torch.
    torch_interval: f32 [0.02, 10] = 0.06,
    /// Their speed, u a second.
    torch_speed: f32 [0, 3000] = 420.0,
    /// Radius of what a ram strikes, u.
    ram_radius: f32 [0, 60] = 30.0,
    /// Seconds before the mine of a wake goes off.
    wake_fuse: f32 [0, 10] = 0.7,
    /// Health that its blast takes.
    wake_damage: f32 [0, 100] = 4.0,
    /// Health that a shockwave takes.
    shockwave_damage: f32 [0, 100] = 3.0,
    /// Distance of a drone from its ship, u.
    drone_orbit: f32 [0, 200] = 52.0,
    /// Seconds between a drone's shots.
    drone_interval: f32 [0.05, 60] = 1.25,
    /// How far a drone sees, u.
    drone_sight: f32 [0, 2000] = 330.0,
    /// Speed of its shots, u a second.
    drone_shot_speed: f32 [1, 3000] = 640.0,
    /// Health that each of them takes.
    drone_damage: f32 [0, 100] = 1.0,
    /// Distance of a saw from its ship, u.
    saw_orbit: f32 [0, 200] = 68.0,
    /// Radius of its bite, u.
    saw_radius: f32 [1, 20] = 13.0,
    /// Seconds between its bites.
    saw_interval: f32 [0.02, 10] = 0.05,
    /// Health that a bite takes.
    saw_damage: f32 [0, 100] = 1.0,
    /// Seconds for which nothing can hurt a ship whose shield has just broken.
    shield_grace: f32 [0.1, 10] = 1.2,
    /// Radius of the blast in which a shield breaks, u.
    shield_blast: f32 [0, 380] = 80.0,
    /// Health that this blast takes.
    shield_damage: f32 [0, 100] = 2.0,
    /// How far shrapnel looks for an enemy, u.
    shrapnel_sight: f32 [0, 2000] = 320.0,
    /// Its speed, u a second.
    shrapnel_speed: f32 [1, 3000] = 480.0,
    /// Health that each piece takes.
    shrapnel_damage: f32 [0, 100] = 1.0,
    /// How far an arc leaps, u.
    arc_reach: f32 [0, 2000] = 170.0,
    /// Health that it takes.
    arc_damage: f32 [0, 100] = 1.0,
    /// Seconds from an even cut until its fission.
    fission_fuse: f32 [0, 10] = 0.25,
    /// Health that its blast takes.
    fission_damage: f32 [0, 100] = 2.0,
});
