//! Every sound, as settings of one small synthesiser. Pitches and lengths follow the 1979 circuits;
//! the filters are more open than theirs, so that small speakers have something to play.

use crate::rules::{PickupKind, ShotForm};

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
    Weapon(ShotForm),
    Charging,
    Dash,
    ShieldBreak,
    /// From 0 for a chip to 2 for a giant.
    Cut(u8),
    EvenCut,
    Dust,
    Blast,
    Arc,
    /// Each piece towards the next multiplier is a note higher.
    Ore(u8),
    Flare,
    Arrival,
    BossArrival,
    Warning,
    Sighting,
    EnemyFire,
    Lunge,
    Hurt,
    Kill,
    Deflect,
    Plate,
    Phase,
    Throes,
    GreatExplosion,
    StageClear,
    CardTaken,
    PowerDown,
    Victory,
    /// Each is a note higher than the last.
    Gate(u8),
    Medal(u8),
    Stream,
    /// At one of a few pitches.
    DartBurst(u8),
    Hunt,
    CountIn,
    /// In semitones above the layer's lowest A.
    Note(Layer, u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    Bass,
    Figure,
    Tick,
    Ripple,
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
        let note = |lowest: f32, semitones: u8| [lowest * (f32::from(semitones) / 12.0).exp2(); 2];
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
            Self::Weapon(form) => match form {
                ShotForm::Lance =>      (Pulse(0.12), [2100.0, 240.0],  Glide,        0.24,  Fade,         0.13,  6000.0),
                ShotForm::Pellet =>     (Noise,       [7000.0, 900.0],  Glide,        0.12,  Fade,         0.15,  2600.0),
                ShotForm::Dart =>       (Triangle,    [500.0, 1500.0],  Glide,        0.13,  Fade,         0.15,  5000.0),
                ShotForm::Orb =>        (Pulse(0.5),  [330.0, 60.0],    Glide,        0.3,   Fade,         0.17,  1600.0),
                ShotForm::Blade =>      (Triangle,    [420.0, 760.0],   Warble(22.0), 0.34,  Fade,         0.15,  3500.0),
                _ =>                    (Pulse(0.75), [980.0, 260.0],   Glide,        0.11,  Fade,         0.10,  4000.0),
            },
            Self::Charging =>           (Triangle,    [160.0, 640.0],   Glide,        0.5,   Flat,         0.05,  2500.0),
            Self::Dash =>               (Noise,       [900.0, 9000.0],  Glide,        0.26,  Fade,         0.30,  1800.0),
            Self::ShieldBreak =>        (Pulse(0.3),  [1500.0, 200.0],  Steps(6.0),   0.45,  Fade,         0.22,  5000.0),
            Self::Cut(0) =>             (Noise,       [9000.0, 3000.0], Glide,        0.12,  Fade,         0.20,  3200.0),
            Self::Cut(1) =>             (Noise,       [6000.0, 900.0],  Glide,        0.26,  Fade,         0.32,  1500.0),
            Self::Cut(_) =>             (Noise,       [3500.0, 300.0],  Glide,        0.55,  Fade,         0.48,  700.0),
            Self::EvenCut =>            (Triangle,    [1760.0, 1760.0], Glide,        0.35,  Decay(0.07),  0.13,  7000.0),
            Self::Dust =>               (Noise,       [11000.0, 6000.0], Glide,       0.2,   Fade,         0.05,  6000.0),
            Self::Blast =>              (Noise,       [2200.0, 300.0],  Glide,        0.6,   Fade,         0.55,  420.0),
            Self::Arc =>                (Pulse(0.1),  [900.0, 2600.0],  Warble(45.0), 0.16,  Fade,         0.12,  7000.0),
            Self::Ore(step) =>          (Triangle,    note(880.0, 2 * step), Glide,   0.07,  Fade,         0.10,  7000.0),
            Self::Flare =>              (Noise,       [500.0, 1600.0],  Glide,        0.5,   Fade,         0.28,  300.0),
            Self::Arrival =>            (Triangle,    [220.0, 330.0],   Warble(9.0),  0.55,  Fade,         0.11,  2000.0),
            Self::BossArrival =>        (Pulse(0.45), [98.0, 147.0],    Warble(1.3),  2.3,   Flat,         0.20,  900.0),
            Self::Warning =>            (Pulse(0.3),  [440.0, 660.0],   Glide,        0.5,   Beeps(3.0),   0.04,  2500.0),
            Self::Sighting =>           (Triangle,    [1100.0, 2200.0], Glide,        0.85,  Beeps(8.0),   0.08,  6000.0),
            Self::EnemyFire =>          (Pulse(0.2),  [380.0, 110.0],   Glide,        0.2,   Fade,         0.15,  2200.0),
            Self::Lunge =>              (Pulse(0.15), [70.0, 210.0],    Glide,        0.55,  Fade,         0.26,  1400.0),
            Self::Hurt =>               (Pulse(0.5),  [260.0, 170.0],   Glide,        0.06,  Fade,         0.14,  2500.0),
            Self::Kill =>               (Noise,       [5000.0, 200.0],  Steps(5.0),   0.34,  Fade,         0.34,  1900.0),
            Self::Deflect =>            (Triangle,    [2900.0, 2500.0], Glide,        0.05,  Fade,         0.08,  8000.0),
            Self::Plate =>              (Pulse(0.35), [700.0, 520.0],   Warble(60.0), 0.16,  Fade,         0.13,  4000.0),
            Self::Phase =>              (Pulse(0.4),  [220.0, 55.0],    Steps(5.0),   1.1,   Fade,         0.32,  1200.0),
            Self::Throes =>             (Noise,       [500.0, 6000.0],  Glide,        1.3,   Beeps(9.0),   0.50,  900.0),
            Self::GreatExplosion =>     (Noise,       [2600.0, 120.0],  Glide,        2.4,   Fade,         0.85,  380.0),
            Self::StageClear =>         (Triangle,    [440.0, 1100.0],  Steps(4.0),   0.6,   Decay(0.5),   0.22,  5000.0),
            Self::CardTaken =>          (Pulse(0.5),  [330.0, 990.0],   Steps(3.0),   0.3,   Fade,         0.14,  3500.0),
            Self::PowerDown =>          (Triangle,    [1900.0, 40.0],   Glide,        1.0,   Fade,         0.18,  5000.0),
            Self::Victory =>            (Triangle,    [220.0, 1760.0],  Steps(8.0),   2.4,   Decay(2.0),   0.26,  6000.0),
            Self::Gate(step) =>         (Triangle,    note(660.0, 2 * step), Glide,   0.3,   Decay(0.1),   0.22,  7000.0),
            Self::Medal(rank) =>        (Triangle,    [523.0, 784.0 + 262.0 * f32::from(rank)], Steps(3.0 + f32::from(rank)), 0.7, Decay(0.6), 0.24, 6000.0),
            Self::Stream =>             (Pulse(0.7),  [620.0, 300.0],   Glide,        0.06,  Fade,         0.05,  3000.0),
            Self::DartBurst(step) =>    (Noise,       note(5000.0, 3 * step), Glide,  0.07,  Fade,         0.11,  4200.0),
            Self::Hunt =>               (Pulse(0.3),  [150.0, 420.0],   Glide,        1.0,   Beeps(6.0),   0.13,  1800.0),
            Self::CountIn =>            (Triangle,    [880.0, 880.0],   Glide,        0.08,  Fade,         0.12,  4000.0),
            Self::Note(layer, up) => match layer {
                Layer::Bass =>          (Pulse(0.42), note(55.0, up),   Glide,        0.2,   Fade,         0.17,  480.0),
                Layer::Figure =>        (Triangle,    note(220.0, up),  Glide,        0.8,   Fade,         0.055, 2400.0),
                Layer::Tick =>          (Noise,       [12000.0, 12000.0], Glide,      0.035, Fade,         0.03,  9000.0),
                Layer::Ripple =>        (Pulse(0.25), note(110.0, up),  Glide,        0.11,  Fade,         0.04,  1300.0),
            },
        };
        Patch { wave, pitch, sweep, seconds, envelope, level, low_pass }
    }
}
