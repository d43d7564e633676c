//! Rule files: the built-in ones, a user's own, their validation and their printed form.

mod sections;

use std::{fmt::Write, path::Path};

use anyhow::{Context, Result, ensure};
use glam::Vec2;
pub use sections::*;

use crate::{
    files,
    toml_file::{self, Fault, TomlFile, suggest},
};

pub struct BuiltIn {
    pub name: &'static str,
    text: &'static str,
}

pub const BUILT_IN: [BuiltIn; 4] = [
    BuiltIn { name: "arcade", text: include_str!("../../assets/rules/arcade.toml") },
    BuiltIn { name: "modern", text: include_str!("../../assets/rules/modern.toml") },
    BuiltIn { name: "sprint", text: include_str!("../../assets/rules/sprint.toml") },
    BuiltIn { name: "swarm", text: include_str!("../../assets/rules/swarm.toml") },
];

impl BuiltIn {
    pub fn named(name: &str) -> Result<&'static Self> {
        let found = BUILT_IN.iter().find(|rules| rules.name.eq_ignore_ascii_case(name));
        found.with_context(|| {
            let help = suggest(name, BUILT_IN.iter().map(|rules| rules.name));
            format!("no built-in rules are called `{name}`\n{help}")
        })
    }

    /// The comment on the file's first line.
    pub fn summary(&self) -> &'static str {
        self.text.lines().next().unwrap_or_default().trim_start_matches("# ")
    }

    pub fn rules(&self) -> Rules {
        Rules::parse(self.name, self.text).expect("a test loads every built-in")
    }
}

impl Rules {
    /// Loads built-in rules by name, or a file relative to `folder`.
    pub fn find(name: &str, folder: &Path) -> Result<Self> {
        let path = folder.join(name);
        match BuiltIn::named(name) {
            Ok(built_in) => Ok(built_in.rules()),
            Err(unknown) if !path.exists() && path.extension().is_none() => Err(unknown),
            Err(_) => Self::parse(&path.to_string_lossy(), &files::read_text(&path, toml_file::SIZE_LIMIT)?),
        }
    }

    /// Keys that the text leaves out come from its `base`, which is `arcade` unless it says otherwise.
    pub fn parse(name: &str, text: &str) -> Result<Self> {
        let as_written = TomlFile::parse(name, text)?;
        let mut whole = TomlFile::parse(name, text)?;
        let mut base = whole.take_text("base")?.or(Some(BUILT_IN[0].name.into()));
        while let Some(name) = base {
            let built_in = BuiltIn::named(&name).map_err(|error| as_written.error_at("base", error))?;
            let mut inherited = TomlFile::parse(built_in.name, built_in.text)?;
            base = inherited.take_text("base")?;
            whole.inherit(inherited);
        }
        // First, so that a negative count gets its range too, not just its type.
        for (key, range) in Self::ranges() {
            if let Some(value) = as_written.number(&key) {
                Fault::unless_within(&key, value, range).map_err(|fault| as_written.blame(fault))?;
            }
        }
        let rules: Self = whole.decode()?;
        rules.check().map_err(|fault| as_written.blame(fault))?;
        Ok(rules)
    }

    /// Refuses values that are absurd, or that contradict each other.
    pub fn check(&self) -> Result<(), Fault> {
        for key in self.keys() {
            if let Some((value, range)) = key.number {
                Fault::unless_within(format_args!("{}.{}", key.section, key.name), value, range)?;
            }
        }
        let at_most = |key: &str, value: f32, most: f32, why: &str| {
            Fault::unless(value <= most, key, format_args!("is {value}, but must be from 0 to {most}, {why}"))
        };
        let quarter = self.field.width.min(self.field.height) / 4.0;
        for (key, distance) in [
            ("waves.clearance", self.waves.clearance),
            ("respawn.clearance", self.respawn.clearance),
            ("hyperspace.clearance", self.hyperspace.clearance),
            ("hyperspace.margin", self.hyperspace.margin),
            ("ship.spacing", self.ship.spacing),
        ] {
            at_most(key, distance, quarter, "a quarter of the field")?;
        }
        for (name, rock) in [("large", &self.large_rock), ("medium", &self.medium_rock), ("small", &self.small_rock)] {
            at_most(&format!("{name}_rock.radius"), rock.radius, quarter, "a quarter of the field")?;
            at_most(&format!("{name}_rock.slowest"), rock.slowest, rock.fastest, "its `fastest`")?;
        }
        let (waves, hyperspace) = (&self.waves, &self.hyperspace);
        at_most("field.width", self.field.width, self.field.widest, "the field's `widest`")?;
        at_most("waves.first", waves.first as f32, waves.most as f32, "the waves' `most`")?;
        at_most("waves.most", waves.most as f32, self.rocks.slots as f32, "the rocks' `slots`")?;
        at_most("waves.left", waves.left as f32, waves.first as f32 - 1.0, "or every wave would end at once")?;
        at_most("hyperspace.risk_least", hyperspace.risk_least as f32, hyperspace.risk_most as f32, "its `risk_most`")?;
        Fault::unless(
            !self.gun.hurts_players || self.gun.muzzle > self.ship.radius + self.gun.radius,
            "gun.muzzle",
            "must be more than the ship's and the shot's radius together, or a ship would shoot itself",
        )
    }

    /// A rule file with every key, its meaning and its range.
    pub fn to_commented_toml(&self) -> String {
        let mut text = String::from(
            "# Distances are field units (u); times are seconds.\n\
             # A file may list only its changes, after a line such as: base = \"modern\"\n",
        );
        let mut section = "";
        for key in self.keys() {
            if key.section != section {
                section = key.section;
                _ = write!(text, "\n[{section}]\n");
            }
            key.help.iter().for_each(|line| _ = writeln!(text, "#{line}"));
            let range = key.number.map(|(_, [least, most])| format!("  # {least} to {most}"));
            _ = writeln!(text, "{} = {}{}", key.name, key.text, range.unwrap_or_default());
        }
        text
    }

    /// The field for a screen whose width is `aspect` times its height.
    pub fn field_for(&self, aspect: f32) -> Vec2 {
        let FieldRules { height, width, widest } = self.field;
        Vec2::new((height * aspect).round().max(width).min(widest), height)
    }

    /// These rules on a field of one size, if they fit it.
    pub fn on_field(mut self, size: Vec2) -> Result<Self> {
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
