//! The player's settings.

use serde::{Deserialize, Serialize};

use crate::{input::Bindings, sound::Cue, tube::BuiltInEffect};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    /// A built-in or saved look; empty for the one that the rules ask for.
    pub look: String,
    /// The built-in effects that are on, in the order in which they stack.
    pub effects: Vec<String>,
    pub brightness: u32,
    pub glow: u32,
    pub afterglow: u32,
    pub fullscreen: bool,
    /// A monitor's name; empty for whichever the window is on.
    pub monitor: String,
    /// The window's width and height when it is not fullscreen, before the desktop's scaling; 0 until it is resized.
    pub window_size: [u32; 2],
    pub maximised: bool,
    pub vsync: bool,
    pub hdr: bool,
    pub volume: u32,
    pub effects_volume: u32,
    pub heartbeat_volume: u32,
    pub music_volume: u32,
    pub rumble: bool,
    pub dead_zone: u32,
    pub auto_fire: bool,
    pub game_speed: u32,
    pub flashes_and_shake: bool,
    /// What was last played, and by whom.
    pub mode: String,
    pub players: Players,
    pub initials: String,
    /// The hardest tier of Voyage that a win has opened.
    pub voyage_tier: u32,
    pub bindings: Bindings,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Players {
    One,
    Two,
    WithAutopilot,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            look: String::new(),
            effects: Vec::new(),
            brightness: 100,
            glow: 100,
            afterglow: 100,
            fullscreen: true,
            monitor: String::new(),
            window_size: [0; 2],
            maximised: false,
            vsync: true,
            hdr: false,
            volume: 80,
            effects_volume: 100,
            heartbeat_volume: 100,
            music_volume: 100,
            rumble: true,
            dead_zone: 20,
            auto_fire: false,
            game_speed: 100,
            flashes_and_shake: true,
            mode: "arcade".into(),
            players: Players::One,
            initials: "---".into(),
            voyage_tier: 1,
            bindings: Bindings::default(),
        }
    }
}

/// A setting in percent.
#[derive(Clone, Copy)]
pub(crate) struct Percentage {
    pub range: [u32; 2],
    pub step: u32,
    pub field: fn(&mut Settings) -> &mut u32,
}

impl Percentage {
    pub(crate) const BRIGHTNESS: Self = Self { range: [40, 200], step: 10, field: |it| &mut it.brightness };
    pub(crate) const GLOW: Self = Self { range: [0, 200], step: 10, field: |it| &mut it.glow };
    pub(crate) const AFTERGLOW: Self = Self { range: [0, 300], step: 25, field: |it| &mut it.afterglow };
    pub(crate) const VOLUME: Self = Self { range: [0, 100], step: 10, field: |it| &mut it.volume };
    pub(crate) const EFFECTS: Self = Self { range: [0, 100], step: 10, field: |it| &mut it.effects_volume };
    pub(crate) const HEARTBEAT: Self = Self { range: [0, 100], step: 10, field: |it| &mut it.heartbeat_volume };
    pub(crate) const MUSIC: Self = Self { range: [0, 100], step: 10, field: |it| &mut it.music_volume };
    pub(crate) const GAME_SPEED: Self = Self { range: [50, 100], step: 10, field: |it| &mut it.game_speed };
    pub(crate) const DEAD_ZONE: Self = Self { range: [0, 60], step: 5, field: |it| &mut it.dead_zone };

    const ALL: [Self; 9] = [
        Self::BRIGHTNESS,
        Self::GLOW,
        Self::AFTERGLOW,
        Self::VOLUME,
        Self::EFFECTS,
        Self::HEARTBEAT,
        Self::MUSIC,
        Self::GAME_SPEED,
        Self::DEAD_ZONE,
    ];
}

impl Settings {
    /// Whether a score made with these is marked.
    pub(crate) fn assists(&self) -> bool {
        self.auto_fire || self.game_speed < 100
    }

    pub(crate) fn is_valid(&mut self) -> bool {
        Percentage::ALL.iter().all(|it| (it.range[0]..=it.range[1]).contains((it.field)(self)))
            && self.effects.iter().all(|name| BuiltInEffect::named(name).is_ok())
    }

    pub(crate) fn dead_zone_share(&self) -> f32 {
        share(self.dead_zone)
    }

    pub(crate) fn volume_cue(&self) -> Cue {
        let volume = share(self.volume).powi(2);
        let [effects, heartbeat, music] =
            [self.effects_volume, self.heartbeat_volume, self.music_volume].map(|own| volume * share(own));
        Cue::Volume { effects, heartbeat, music }
    }
}

fn share(percent: u32) -> f32 {
    percent as f32 / 100.0
}
