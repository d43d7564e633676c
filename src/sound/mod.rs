//! Events into cues, and cues into samples. Nothing here knows of devices.

mod music;
mod patch;
mod synth;
mod tape;

pub use patch::{Layer, Sound};
pub use synth::Synth;
pub use tape::{TAPE_LEAD, TAPE_RATE, TapeCue};

use crate::{
    rules::{RockSize, Rules, SaucerSize},
    sim::{Event, Owner, World},
};

/// What a synthesiser is told. A pan runs from -1 at the left to 1 at the right.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cue {
    Play(Sound, f32),
    /// The pan of each of [`Sound::LOOPS`] that should be sounding.
    Loops([Option<f32>; Sound::LOOPS.len()]),
    Tape(TapeCue),
    /// Fades out everything.
    Hush,
    Volume {
        effects: f32,
        heartbeat: f32,
        music: f32,
    },
}

/// Whether the heart beat in the tick that had these events. In a game of stages, the music's bass is the heartbeat.
pub(crate) fn is_on_beat(world: &World, rules: &Rules, events: &[Event]) -> bool {
    events.iter().any(|event| matches!(event, Event::Beat { .. }))
        || music::notes(world, rules).any(|note| matches!(note, Sound::Note(patch::Layer::Bass, _)))
}

/// The sounds of the tick that the world has just made, which had these events.
pub fn cues(world: &World, rules: &Rules, events: &[Event]) -> impl Iterator<Item = Cue> {
    let pan = |x: f32| 2.0 * x / world.field.size.x - 1.0;
    let centre = world.field.centre();
    // A bomb bursts hundreds of darts at once, which sound no different from one.
    let is_burst = |event: &&Event| matches!(event, Event::DartBurst { .. });
    let burst = events.iter().find(is_burst).filter(|_| world.tick.is_multiple_of(2));
    let one_offs = events.iter().filter(move |event| !is_burst(event)).chain(burst).filter_map(move |event| {
        let (sound, position) = match *event {
            Event::Fired { owner: Owner::Player(_), position } if rules.has_flocks() => (Sound::Stream, position),
            Event::Fired { owner: Owner::Player(_), position } => (Sound::Fire, position),
            Event::Fired { owner: Owner::Saucer, position } => (Sound::SaucerFire, position),
            Event::Fired { owner: Owner::Gunner, position } => (Sound::GunnerFire, position),
            Event::RockBroke(rock) => match rock.size {
                RockSize::Large => (Sound::LowExplosion, rock.position),
                RockSize::Medium => (Sound::MiddleExplosion, rock.position),
                RockSize::Small => (Sound::HighExplosion, rock.position),
            },
            Event::SaucerDestroyed(saucer) => match saucer.size {
                SaucerSize::Large => (Sound::LowExplosion, saucer.position),
                SaucerSize::Small => (Sound::MiddleExplosion, saucer.position),
            },
            Event::ShipDestroyed { ship, .. } if rules.has_stages() || rules.has_flocks() => {
                (Sound::GreatExplosion, ship.position)
            }
            Event::ShipDestroyed { ship, .. } => (Sound::MiddleExplosion, ship.position),
            Event::GunnerWarned { position } => (Sound::GunnerWarning, position),
            Event::PickedUp { pickup, .. } => (Sound::Pickup(pickup.kind), pickup.position),
            Event::ShipJumped { position, .. } => (Sound::Jump, position),
            Event::ExtraShip { .. } => (Sound::ExtraShip, centre),
            Event::MultiplierRose { .. } => (Sound::Multiplier, centre),
            Event::Beat { high } => (if high { Sound::HighBeat } else { Sound::LowBeat }, centre),
            Event::Fired { owner: Owner::Enemy, position } => (Sound::EnemyFire, position),
            Event::WeaponFired { form, position } => (Sound::Weapon(form), position),
            Event::Charging { position } => (Sound::Charging, position),
            Event::Dashed { ship, .. } => (Sound::Dash, ship.position),
            Event::ShieldBroke { position, .. } => (Sound::ShieldBreak, position),
            Event::RockCut { entry, area, .. } => {
                (Sound::Cut(u8::from(area > 2500.0) + u8::from(area > 9000.0)), entry)
            }
            Event::Scored { position, is_even: true, .. } => (Sound::EvenCut, position),
            Event::Crumbled { position, .. } => (Sound::Dust, position),
            Event::Blasted { position, .. } => (Sound::Blast, position),
            Event::Arced { to, .. } => (Sound::Arc, to),
            Event::OreTaken { streak, .. } => (Sound::Ore((streak % 8) as u8), centre),
            Event::StarFed => (Sound::Flare, centre),
            Event::EnemyArrived { kind, position, .. } => {
                (if rules.enemies[kind].is_boss() { Sound::BossArrival } else { Sound::Arrival }, position)
            }
            Event::EnemyWarned { position, is_sighted } => {
                (if is_sighted { Sound::Sighting } else { Sound::Warning }, position)
            }
            Event::EnemyCharged { position } => (Sound::Lunge, position),
            Event::EnemyHurt { position } => (Sound::Hurt, position),
            Event::EnemyDestroyed { position, is_boss, .. } => {
                (if is_boss { Sound::Throes } else { Sound::Kill }, position)
            }
            Event::Deflected { position } => (Sound::Deflect, position),
            Event::PlateBroke { from, .. } => (Sound::Plate, from),
            Event::PhaseChanged { position } => (Sound::Phase, position),
            Event::StageCleared { position, is_boss: true } => (Sound::GreatExplosion, position),
            Event::StageCleared { .. } => (Sound::StageClear, centre),
            Event::CardSelected => (Sound::MenuMove, centre),
            Event::CardTaken { .. } => (Sound::CardTaken, centre),
            Event::SectorLeft => (Sound::PowerDown, centre),
            Event::Won => (Sound::Victory, centre),
            Event::GatePassed { gate, number } => (Sound::Gate((number % 8) as u8), gate.position),
            Event::MedalWon { medal } => (Sound::Medal(medal as u8), centre),
            Event::DartBurst { position, .. } => (Sound::DartBurst((world.tick / 2 % 5) as u8), position),
            Event::FlockTurned { position } => (Sound::Hunt, position),
            Event::Bombed { position, .. } => (Sound::GreatExplosion, position),
            Event::ShotLeft { .. } | Event::ShotHit { .. } => return None,
            Event::ShipArrived { .. } | Event::WaveStarted | Event::GameOver | Event::Scored { .. } => return None,
        };
        Some(Cue::Play(sound, pan(position.x).clamp(-1.0, 1.0)))
    });
    let one_offs = one_offs.chain(music::notes(world, rules).map(|note| Cue::Play(note, 0.0)));

    let thrust = |player| {
        world.ships().find(|(index, ship)| *index == player && ship.thrusting).map(|(_, ship)| pan(ship.position.x))
    };
    let siren = |size| {
        world.saucers.iter().find(|saucer| saucer.size == size && !world.game_over).map(|saucer| pan(saucer.position.x))
    };
    one_offs.chain([Cue::Loops([thrust(0), thrust(1), siren(SaucerSize::Large), siren(SaucerSize::Small)])])
}
