//! Events into cues, and cues into samples. Nothing here knows of devices.

mod patch;
mod synth;

pub use patch::Sound;
pub use synth::Synth;

use crate::{
    rules::{RockSize, SaucerSize},
    sim::{Event, Owner, World},
};

/// What a synthesiser is told. A pan runs from -1 at the left to 1 at the right.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cue {
    Play(Sound, f32),
    /// The pan of each of [`Sound::LOOPS`] that should be sounding.
    Loops([Option<f32>; Sound::LOOPS.len()]),
    /// Fades out everything.
    Hush,
    Volume {
        effects: f32,
        heartbeat: f32,
    },
}

/// The sounds of the tick that the world has just made, which had these events.
pub fn cues(world: &World, events: &[Event]) -> impl Iterator<Item = Cue> {
    let pan = |x: f32| 2.0 * x / world.field.size.x - 1.0;
    let centre = world.field.centre();
    let one_offs = events.iter().filter_map(move |event| {
        let (sound, position) = match *event {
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
            Event::ShipDestroyed { ship, .. } => (Sound::MiddleExplosion, ship.position),
            Event::GunnerWarned { position } => (Sound::GunnerWarning, position),
            Event::PickedUp { pickup, .. } => (Sound::Pickup(pickup.kind), pickup.position),
            Event::ShipJumped { position, .. } => (Sound::Jump, position),
            Event::ExtraShip { .. } => (Sound::ExtraShip, centre),
            Event::MultiplierRose { .. } => (Sound::Multiplier, centre),
            Event::Beat { high } => (if high { Sound::HighBeat } else { Sound::LowBeat }, centre),
            Event::ShipArrived { .. } | Event::WaveStarted | Event::GameOver => return None,
        };
        Some(Cue::Play(sound, pan(position.x)))
    });

    let thrust = |player| {
        world.ships().find(|(index, ship)| *index == player && ship.thrusting).map(|(_, ship)| pan(ship.position.x))
    };
    let siren = |size| {
        world.saucers.iter().find(|saucer| saucer.size == size && !world.game_over).map(|saucer| pan(saucer.position.x))
    };
    one_offs.chain([Cue::Loops([thrust(0), thrust(1), siren(SaucerSize::Large), siren(SaucerSize::Small)])])
}
