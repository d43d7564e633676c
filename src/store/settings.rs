//! `settings.toml`.

use anyhow::Result;
use serde::{Deserialize, Serialize};
use toml::Table;

use super::{
    Folders,
    document::{self, Document},
};
use crate::input::Bindings;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    /// A built-in or saved look; empty for the one that the rules ask for.
    pub look: String,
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
    pub rumble: bool,
    pub dead_zone: u32,
    pub auto_fire: bool,
    pub game_speed: u32,
    pub flashes_and_shake: bool,
    /// What was last played, and by whom.
    pub mode: String,
    pub players: Players,
    pub initials: String,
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
            rumble: true,
            dead_zone: 20,
            auto_fire: false,
            game_speed: 100,
            flashes_and_shake: true,
            mode: "arcade".into(),
            players: Players::One,
            initials: "---".into(),
            bindings: Bindings::default(),
        }
    }
}

/// A setting in percent.
#[derive(Clone, Copy)]
pub struct Level {
    pub label: &'static str,
    pub range: [u32; 2],
    pub step: u32,
    pub value: fn(&mut Settings) -> &mut u32,
}

pub const LEVELS: [Level; 8] = [
    Level { label: "BRIGHTNESS", range: [40, 200], step: 10, value: |it| &mut it.brightness },
    Level { label: "GLOW", range: [0, 200], step: 10, value: |it| &mut it.glow },
    Level { label: "AFTERGLOW", range: [0, 300], step: 25, value: |it| &mut it.afterglow },
    Level { label: "VOLUME", range: [0, 100], step: 10, value: |it| &mut it.volume },
    Level { label: "EFFECTS", range: [0, 100], step: 10, value: |it| &mut it.effects_volume },
    Level { label: "HEARTBEAT", range: [0, 100], step: 10, value: |it| &mut it.heartbeat_volume },
    Level { label: "GAME SPEED", range: [50, 100], step: 10, value: |it| &mut it.game_speed },
    Level { label: "DEAD ZONE", range: [0, 60], step: 5, value: |it| &mut it.dead_zone },
];

impl Settings {
    /// Whether a score made with these is marked.
    pub fn assists(&self) -> bool {
        self.auto_fire || self.game_speed < 100
    }

    fn is_valid(&mut self) -> bool {
        LEVELS.iter().all(|level| (level.range[0]..=level.range[1]).contains((level.value)(self)))
    }
}

pub struct SettingsFile {
    document: Document,
    saved: Settings,
}

impl SettingsFile {
    /// Always gives settings to play with, and says what was wrong with the file.
    pub fn open(folders: &Folders) -> (Self, Settings, Option<String>) {
        let document = Document { folder: folders.config.clone(), name: "settings.toml" };
        let (saved, problem) = match document.read() {
            Err(error) => (
                Settings::default(),
                Some(format!("{error:#}\nIt is kept as it is; playing with the default settings.")),
            ),
            Ok(contents) => {
                let (settings, refused) = document::salvage(&contents.table, Settings::is_valid);
                (
                    settings,
                    (!refused.is_empty()).then(|| {
                        format!("settings.toml: ignoring {}: unknown, or not a valid value", refused.join(", "))
                    }),
                )
            }
        };
        (Self { document, saved: saved.clone() }, saved, problem)
    }

    /// Writes only what has changed here, so that what another copy or an editor changed stays.
    pub fn save(&mut self, settings: &Settings) -> Result<()> {
        if *settings == self.saved {
            return Ok(());
        }
        let (before, now) = (Table::try_from(&self.saved)?, Table::try_from(settings)?);
        let before = document::leaves(&before);
        self.document.update(|contents, editor| {
            // A new file gets every key, so that there is something to edit.
            let is_new = contents.table.is_empty();
            for (path, value) in document::leaves(&now).into_iter().filter(|leaf| is_new || !before.contains(leaf)) {
                document::edit(editor, &path, value)?;
            }
            Ok(())
        })?;
        self.saved = settings.clone();
        Ok(())
    }
}
