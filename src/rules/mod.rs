//! Rule files: the built-in ones, a user's own, their validation and their printed form.

mod declare;
mod flocks;
mod mode;
mod pickups;
mod sections;
mod table;
mod voyage;

use std::{fmt::Write, sync::OnceLock};

use anyhow::{Context, Result, ensure};
pub use declare::Key;
pub use flocks::{BombRules, Escape, FlockRules};
use glam::Vec2;
pub use mode::Mode;
pub use pickups::PickupKind;
pub(crate) use pickups::PickupRules;
pub use sections::*;
pub use table::{RowIndex, Section, Table};
pub use voyage::*;

use crate::text::{Fault, TomlFile, suggest};

/// What `feel.look` may be. The renderer has a look of each name, and a rule file can name no other file.
pub const LOOKS: [&str; 7] = ["cabinet", "camera", "scope", "radar", "colour", "clean", "scanner"];

/// Each key may be at most this share of another. `field` is its shorter side.
const LIMITS: [(&str, f64, &str); 16] = [
    ("waves.clearance", 0.5, "field"),
    ("respawn.clearance", 0.5, "field"),
    ("hyperspace.clearance", 0.5, "field"),
    ("hyperspace.margin", 0.5, "field"),
    ("ship.spacing", 0.5, "field"),
    ("large_rock.radius", 0.25, "field"),
    ("medium_rock.radius", 0.25, "field"),
    ("small_rock.radius", 0.25, "field"),
    ("large_rock.slowest", 1.0, "large_rock.fastest"),
    ("medium_rock.slowest", 1.0, "medium_rock.fastest"),
    ("small_rock.slowest", 1.0, "small_rock.fastest"),
    ("waves.first", 1.0, "rocks.slots"),
    ("waves.most", 1.0, "rocks.slots"),
    ("hyperspace.risk_least", 1.0, "hyperspace.risk_most"),
    ("gun.barrels", 1.0, "gun.most"),
    ("gunners.warning", 0.9, "gunners.interval"),
];

pub struct BuiltIn {
    pub name: &'static str,
    text: &'static str,
}

pub const ARCADE: BuiltIn = BuiltIn { name: "arcade", text: include_str!("../../assets/rules/arcade.toml") };
pub const MODERN: BuiltIn = BuiltIn { name: "modern", text: include_str!("../../assets/rules/modern.toml") };
pub const SPRINT: BuiltIn = BuiltIn { name: "sprint", text: include_str!("../../assets/rules/sprint.toml") };
pub const SWARM: BuiltIn = BuiltIn { name: "swarm", text: include_str!("../../assets/rules/swarm.toml") };
pub const VOYAGE: BuiltIn = BuiltIn { name: "voyage", text: include_str!("../../assets/rules/voyage.toml") };
pub const DAILY: BuiltIn = BuiltIn { name: "daily", text: include_str!("../../assets/rules/daily.toml") };
pub const SWARM_CLASSIC: BuiltIn =
    BuiltIn { name: "swarm-classic", text: include_str!("../../assets/rules/swarm-classic.toml") };
pub const BUILT_IN: [BuiltIn; 7] = [ARCADE, MODERN, SPRINT, SWARM, VOYAGE, DAILY, SWARM_CLASSIC];

impl BuiltIn {
    pub(crate) fn named(name: &str) -> Result<&'static Self> {
        let found = BUILT_IN.iter().find(|rules| rules.name.eq_ignore_ascii_case(name));
        found.with_context(|| {
            let help = suggest(name, BUILT_IN.iter().map(|rules| rules.name));
            format!("no built-in rules are called `{name}`\n{help}")
        })
    }

    /// The comment on the file's first line.
    pub(crate) fn summary(&self) -> &'static str {
        self.text.lines().next().unwrap_or_default().trim_start_matches("# ")
    }

    /// The id of its score table. Stored scores and replays know the classic rules as `swarm`.
    fn table(&self) -> &'static str {
        match self.name {
            "swarm" => "swarm-flocks",
            "swarm-classic" => "swarm",
            name => name,
        }
    }

    pub fn rules(&self) -> Rules {
        static PARSED: [OnceLock<Rules>; BUILT_IN.len()] = [const { OnceLock::new() }; BUILT_IN.len()];
        let parsed = &PARSED[BUILT_IN.iter().position(|it| it.name == self.name).unwrap_or_default()];
        parsed.get_or_init(|| Rules::parse(self.name, self.text).expect("a test loads every built-in")).clone()
    }
}

impl Rules {
    /// Keys that the text leaves out come from its `base`, which is `arcade` unless it says otherwise.
    pub fn parse(name: &str, text: &str) -> Result<Self> {
        let as_written = TomlFile::parse(name, text)?;
        let mut whole = TomlFile::parse(name, text)?;
        let mut base = whole.take_text("base")?.or(Some(ARCADE.name.into()));
        while let Some(name) = base {
            let built_in = BuiltIn::named(&name).map_err(|error| as_written.error_at("base", error))?;
            let mut inherited = TomlFile::parse(built_in.name, built_in.text)?;
            base = inherited.take_text("base")?;
            whole.inherit(inherited);
        }
        Self::from_files(&as_written, &whole)
    }

    /// These rules, with the changes in a file's table `key`.
    pub(crate) fn changed_by(&self, file: &TomlFile, key: &str) -> Result<Self> {
        let Some(as_written) = file.table(key)? else { return Ok(self.clone()) };
        let (own, mut whole) = (toml::to_string(self)?, as_written.clone());
        whole.inherit(TomlFile::parse("the rules", &own)?);
        Self::from_files(&as_written, &whole)
    }

    /// `whole` has what `as_written` leaves out too.
    fn from_files(as_written: &TomlFile, whole: &TomlFile) -> Result<Self> {
        // First, so that a negative count gets its range too, not just its type.
        for (key, range) in Self::ranges() {
            if let Some(value) = as_written.number(&key) {
                Fault::unless_within(&key, value, range).map_err(|fault| as_written.blame(fault))?;
            }
        }
        let rules: Self = whole.decode().map_err(|error| voyage::explain_new_row(error, as_written, whole))?;
        rules.check().and_then(|()| rules.check_all_is_read(as_written)).map_err(|fault| as_written.blame(fault))?;
        Ok(rules)
    }

    /// Refuses a section that would do nothing, which is what a forgotten `base` looks like.
    fn check_all_is_read(&self, file: &TomlFile) -> Result<(), Fault> {
        let turns_flocks_off = file.number("flocks.first") == Some(0.0);
        let mut written = self.keys().filter(|key| file.keys_in(&key.section).any(|name| name == key.name));
        written.try_for_each(|key| {
            let is_swarms = ["flocks", "bomb"].contains(&key.section.as_str());
            let base = if is_swarms { SWARM.name } else { VOYAGE.name };
            let problem =
                format_args!("does nothing in this kind of game\nhelp: it needs rules that are based on `{base}`");
            let is_turned_off = turns_flocks_off && (is_swarms || key.section == "ore");
            let is_harmless = self.reads(&key.section) || key.is_default() || is_turned_off;
            Fault::unless(is_harmless, format_args!("{}.{}", key.section, key.name), problem)
        })
    }

    /// Refuses values that are absurd, or that contradict each other.
    pub fn check(&self) -> Result<(), Fault> {
        let keys: Vec<_> = self.keys().collect();
        for key in &keys {
            if let Some((value, range)) = key.number {
                Fault::unless_within(format_args!("{}.{}", key.section, key.name), value, range)?;
            }
        }
        check_look("feel.look", &self.feel.look)?;
        self.check_rows()?;

        let value = |key: &str| {
            keys.iter()
                .find(|it| key.split_once('.') == Some((&it.section, it.name)))
                .and_then(|it| it.number)
                .unwrap_or_default()
        };
        let side = if self.field.width < self.field.height { "field.width" } else { "field.height" };
        for (key, share, limit_key) in LIMITS {
            let limit_key = if limit_key == "field" { side } else { limit_key };
            let (number, [least, _]) = value(key);
            let most = share * value(limit_key).0;
            if number > most {
                let relation = if share == 1.0 { String::new() } else { format!("{share} times ") };
                let problem = format!(
                    "is {}, but must be from {least} to {}, which is {relation}`{limit_key}`",
                    number as f32, most as f32
                );
                return Err(Fault { key: key.into(), problem, other_key: limit_key.into() });
            }
        }

        let (waves, pickups) = (&self.waves, &self.pickups);
        let problem = format_args!(
            "is {}, but must be from 0 to {}, or every wave would end at once",
            waves.left,
            waves.first - 1
        );
        Fault::unless(waves.left < waves.first, "waves.left", problem)?;
        let chances: f32 = PickupKind::ALL.iter().map(|&kind| pickups.terms(kind).chance).sum();
        Fault::unless(chances <= 1.001, "pickups", "has chances that add up to more than 1")?;
        // Stacked deeper, every shot would touch thousands of rocks at once.
        let room =
            4.0 * self.field.width * self.field.height / (std::f32::consts::PI * self.rock(waves.size).radius.powi(2));
        let (key, count) =
            if waves.first > waves.most { ("waves.first", waves.first) } else { ("waves.most", waves.most) };
        Fault::unless(
            count as f32 <= room,
            key,
            format_args!("is {count}, but must be from 1 to {room:.0}, which covers the field four times"),
        )
    }

    /// A rule file with every key, its meaning and its range.
    pub fn to_commented_toml(&self) -> String {
        let mut text = String::from(
            "# Distances are field units (u); times are seconds.\n\
             # A file may list only its changes, after a line such as: base = \"modern\"\n",
        );
        let (keys, rows): (Vec<_>, Vec<_>) = self.keys().partition(|key| key.table().is_none());
        for section in keys.chunk_by(|a, b| a.section == b.section) {
            // They would do nothing.
            if !self.reads(&section[0].section) && section.iter().all(Key::is_default) {
                continue;
            }
            _ = write!(text, "\n[{}]\n", section[0].section);
            for key in section {
                key.help.iter().for_each(|line| _ = writeln!(text, "#{line}"));
                let range = key.number.map(|(_, [least, most])| format!("  # {least} to {most}"));
                _ = writeln!(text, "{} = {}{}", key.name, key.text, range.unwrap_or_default());
            }
        }
        table::write_rows(&rows, &mut text);
        text
    }

    /// Whether a section has any effect on this kind of game.
    pub fn reads(&self, section: &str) -> bool {
        match section {
            "voyage" | "cutting" | "dash" | "gear" => self.has_stages(),
            "flocks" | "bomb" => self.has_flocks(),
            "ore" => self.has_stages() || self.has_flocks(),
            _ => true,
        }
    }

    /// The field for a screen whose width is `aspect` times its height. Against the clock a smaller field scores
    /// far more, so there the screen has no say.
    pub fn field_for(&self, aspect: f32) -> Vec2 {
        let FieldRules { height, width, widest } = self.field;
        let aspect = if self.game.time_limit > 0.0 { 16.0 / 9.0 } else { aspect };
        Vec2::new((height * aspect).round().min(widest).max(width), height)
    }

    /// These rules on a field of one size, if they fit it.
    pub(crate) fn on_field(mut self, size: Vec2) -> Result<Self> {
        self.field = FieldRules { height: size.y, width: size.x, widest: size.x };
        let checked = self.check();
        ensure!(checked.is_ok(), "the rules do not fit this field: {}", checked.unwrap_err());
        Ok(self)
    }

    pub fn rock(&self, size: RockSize) -> &RockSizeRules {
        match size {
            RockSize::Large => &self.large_rock,
            RockSize::Medium => &self.medium_rock,
            RockSize::Small => &self.small_rock,
        }
    }

    pub fn saucer(&self, size: SaucerSize) -> &SaucerSizeRules {
        match size {
            SaucerSize::Large => &self.large_saucer,
            SaucerSize::Small => &self.small_saucer,
        }
    }
}

fn check_look(key: &str, look: &str) -> Result<(), Fault> {
    LOOKS.contains(&look).ok_or_else(|| Fault::unknown(key, "built-in look", look, suggest(look, LOOKS)))
}
