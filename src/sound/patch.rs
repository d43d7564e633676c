//! Every sound, as settings of one small synthesiser. Pitches and lengths follow the 1979 circuits;
//! the filters are more open than theirs, so that small speakers have something to play.

use crate::rules::PickupKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sound {
    LowBeat,
    HighBeat,
    Fire,
    SaucerFire,
    LargeSiren,
    SmallSiren,
    Thrust,
    SecondThrust,
    LowExplosion,
    MiddleExplosion,
    HighExplosion,
    ExtraShip,
    Jump,
    GunnerWarning,
    GunnerFire,
    Pickup(PickupKind),
    Multiplier,
    MenuMove,
    MenuChoose,
    MenuBack,
}

#[derive(Clone, Copy)]
pub(crate) enum Wave {
    /// High for this share of the cycle.
    Pulse(f32),
    Triangle,
    /// A new random level each cycle.
    Noise,
}

#[derive(Clone, Copy)]
pub(crate) enum Sweep {
    Glide,
    /// In this many notes.
    Steps(f32),
    /// There and back, this many times a second.
    Warble(f32),
}

#[derive(Clone, Copy)]
pub(crate) enum Envelope {
    Flat,
    /// In a straight line to silence.
    Fade,
    /// Towards a seventh, with this time constant.
    Decay(f32),
    /// On and off, this many times.
    Beeps(f32),
}

#[derive(Clone, Copy)]
pub(crate) struct Patch {
    pub wave: Wave,
    /// Hz, at the two ends of the sweep.
    pub pitch: [f32; 2],
    pub sweep: Sweep,
    pub seconds: f32,
    pub envelope: Envelope,
    pub level: f32,
    /// Hz.
    pub low_pass: f32,
}

impl Sound {
    /// The sounds that last until they are stopped.
    pub(crate) const LOOPS: [Self; 4] = [Self::Thrust, Self::SecondThrust, Self::LargeSiren, Self::SmallSiren];

    #[rustfmt::skip]
    pub(crate) fn patch(self) -> Patch {
        use {Envelope::*, PickupKind::*, Sweep::*, Wave::*};
        const LOOP: f32 = f32::INFINITY;
        let (wave, pitch, sweep, seconds, envelope, level, low_pass) = match self {
            Self::LowBeat =>            (Pulse(0.40), [82.0, 82.0],     Glide,        0.065, Flat,         0.34,  650.0),
            Self::HighBeat =>           (Pulse(0.52), [87.0, 87.0],     Glide,        0.065, Flat,         0.34,  650.0),
            Self::Fire =>               (Pulse(0.75), [820.0, 160.0],   Glide,        0.26,  Decay(0.081), 0.17,  5000.0),
            Self::SaucerFire =>         (Pulse(0.73), [830.0, 644.0],   Glide,        0.26,  Decay(0.3),   0.11,  5000.0),
            Self::LargeSiren =>         (Triangle,    [500.0, 1420.0],  Warble(5.75), LOOP,  Flat,         0.10,  6000.0),
            Self::SmallSiren =>         (Triangle,    [750.0, 1670.0],  Warble(8.25), LOOP,  Flat,         0.10,  6000.0),
            Self::Thrust =>             (Noise,       [3000.0, 3000.0], Glide,        LOOP,  Flat,         0.50,  190.0),
            Self::SecondThrust =>       (Noise,       [3000.0, 3000.0], Glide,        LOOP,  Flat,         0.44,  260.0),
            Self::LowExplosion =>       (Noise,       [1000.0, 1000.0], Glide,        1.02,  Fade,         0.70,  240.0),
            Self::MiddleExplosion =>    (Noise,       [2400.0, 2400.0], Glide,        1.02,  Fade,         0.62,  420.0),
            Self::HighExplosion =>      (Noise,       [4000.0, 4000.0], Glide,        1.02,  Fade,         0.44,  750.0),
            Self::ExtraShip =>          (Pulse(0.5),  [3000.0, 3000.0], Glide,        1.43,  Beeps(11.0),  0.07,  6000.0),
            Self::Jump =>               (Triangle,    [180.0, 1100.0],  Glide,        0.2,   Fade,         0.12,  4000.0),
            Self::GunnerWarning =>      (Pulse(0.3),  [300.0, 620.0],   Steps(4.0),   1.0,   Beeps(4.0),   0.08,  2500.0),
            Self::GunnerFire =>         (Pulse(0.2),  [420.0, 70.0],    Glide,        0.3,   Fade,         0.22,  2500.0),
            Self::Pickup(ExtraLife) =>  (Triangle,    [523.0, 1308.0],  Steps(4.0),   0.48,  Decay(0.5),   0.26,  6000.0),
            Self::Pickup(DoubleShot) => (Pulse(0.25), [880.0, 1320.0],  Steps(2.0),   0.24,  Beeps(2.0),   0.12,  5000.0),
            Self::Pickup(Shield) =>     (Triangle,    [330.0, 660.0],   Warble(12.0), 0.5,   Fade,         0.30,  4000.0),
            Self::Multiplier =>         (Triangle,    [1047.0, 1568.0], Steps(2.0),   0.14,  Flat,         0.14,  6000.0),
            Self::MenuMove =>           (Triangle,    [660.0, 660.0],   Glide,        0.04,  Fade,         0.08,  4000.0),
            Self::MenuChoose =>         (Triangle,    [660.0, 990.0],   Steps(2.0),   0.12,  Fade,         0.10,  4000.0),
            Self::MenuBack =>           (Triangle,    [660.0, 440.0],   Steps(2.0),   0.12,  Fade,         0.10,  4000.0),
        };
        Patch { wave, pitch, sweep, seconds, envelope, level, low_pass }
    }
}
