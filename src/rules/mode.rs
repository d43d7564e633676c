//! Rules with a name and a score table.

use std::{hash::Hasher, sync::LazyLock};

use super::{ARCADE, BUILT_IN, DAILY, Rules, VOYAGE};

const LONGEST_TITLE: usize = 14;

#[derive(Clone)]
pub struct Mode {
    /// Names its score table.
    pub id: String,
    pub title: String,
    pub summary: &'static str,
    pub rules: Rules,
}

impl Mode {
    /// Arcade comes first.
    pub fn built_in() -> &'static [Self] {
        static MODES: LazyLock<[Mode; BUILT_IN.len()]> = LazyLock::new(|| {
            BUILT_IN.each_ref().map(|it| Mode {
                id: it.table().into(),
                title: it.name.to_uppercase().replace('-', " "),
                summary: it.summary(),
                rules: it.rules(),
            })
        });
        &*MODES
    }

    /// The built-in one that users call by this name.
    pub fn named(name: &str) -> Option<&'static Self> {
        BUILT_IN.iter().zip(Self::built_in()).find(|(it, _)| it.name.eq_ignore_ascii_case(name)).map(|(_, mode)| mode)
    }

    /// The id of the daily run's table for a date.
    pub fn daily_id(date: &str) -> String {
        format!("{}-{date}", DAILY.name)
    }

    /// The date of a table, if it is a daily run's.
    pub fn daily_date(id: &str) -> Option<&str> {
        // It seeds the run and is printed in its line, so no other spelling may pass.
        let is_date = |date: &&str| {
            let parts = Vec::from_iter(date.split('-').map(|part| part.parse::<u16>().ok()));
            matches!(parts[..], [Some(year), Some(month @ 1..=12), Some(day @ 1..=31)] if *date == format!("{year:04}-{month:02}-{day:02}"))
        };
        id.strip_prefix(DAILY.name)?.strip_prefix('-').filter(is_date)
    }

    /// Voyage's harder tiers, from the second.
    pub fn tiers() -> &'static [Self] {
        static TIERS: LazyLock<Vec<Mode>> = LazyLock::new(|| {
            let harder = std::iter::successors(VOYAGE.rules().next_tier(), Rules::next_tier);
            let mode = |rules: Rules| Mode {
                id: format!("{}-{}", VOYAGE.name, rules.voyage.tier),
                title: format!("{} TIER {}", VOYAGE.name.to_uppercase(), rules.voyage.tier),
                summary: "More enemies, quicker and tougher, for more points.",
                rules,
            };
            harder.map(mode).collect()
        });
        &TIERS
    }

    /// The built-in tier that a win of the mode with this id opens.
    pub(crate) fn opened_by(id: &str) -> Option<&'static Self> {
        let ids = [VOYAGE.name].into_iter().chain(Self::tiers().iter().map(|tier| tier.id.as_str()));
        ids.zip(Self::tiers()).find(|(before, _)| *before == id).map(|(_, tier)| tier)
    }

    /// Rules that play unlike every built-in have a table of their own, which follows their values, not their name.
    pub fn new(name: &str, rules: Rules) -> Self {
        let own = differences(&rules);
        let (id, summary) =
            match Self::known().find(|mode| mode.rules.stages == rules.stages && differences(&mode.rules) == own) {
                Some(mode) if mode.rules == rules => return mode.clone(),
                Some(mode) => (mode.id.clone(), "Your own rules, with a built-in mode's scores."),
                None => {
                    let mut hasher = fnv::FnvHasher::default();
                    hasher.write(own.as_bytes());
                    (format!("custom-{:016x}", hasher.finish()), "Your own rules, with their own high scores.")
                }
            };
        Self { title: Self::title_of(&id, name), id, summary, rules }
    }

    /// What to call a table, by its name if that is known.
    pub(crate) fn title_of(id: &str, name: &str) -> String {
        if let Some(date) = Self::daily_date(id) {
            return format!("DAILY {date:.10}");
        }
        if let Some(mode) = Self::known().find(|mode| mode.id == id && name.is_empty()) {
            return mode.title.clone();
        }
        let unnamed = || id.strip_prefix("custom-").map_or_else(|| id.into(), |hash| format!("custom {hash:.4}"));
        (if name.is_empty() { unnamed() } else { name.into() }).to_uppercase().chars().take(LONGEST_TITLE).collect()
    }

    /// Whether its table is one that no built-in mode has.
    pub(crate) fn is_custom(&self) -> bool {
        Self::known().all(|mode| mode.id != self.id)
    }

    fn known() -> impl Iterator<Item = &'static Self> {
        Self::built_in().iter().chain(Self::tiers())
    }
}

/// What names a table. Only differences from Arcade count, so a new key at its default renames none. Nor does a new
/// key of `feel` at any value, since it does not change play: a base can take one up and keep its tables.
fn differences(rules: &Rules) -> String {
    let changed = rules
        .keys()
        .zip(ARCADE.rules().keys().collect::<Vec<_>>())
        .filter(|(own, base)| own.text != base.text)
        .map(|(own, _)| own);
    // Arcade has no rows, so its keys end where they begin.
    let rows = rules.keys().filter(|key| key.table().is_some() && !key.is_default());
    let counted = changed.filter(|key| !(key.default.is_some() && key.section == "feel")).chain(rows);
    counted.map(|key| format!("{}.{}={}\n", key.section, key.name, key.text)).collect()
}
