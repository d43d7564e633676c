//! The style in use: what the files have, with the tuning panel's changes and the picture settings on top.

use super::{Look, LookChoice, Settings};
use crate::tube::Style;

pub(super) struct Styling {
    /// As the files have it.
    loaded: Style,
    /// With the tuning panel's changes.
    tuned: Style,
    /// The brightness, glow and afterglow settings.
    percentages: [u32; 3],
    revision: u64,
    error: Option<String>,
    /// The name of the look that the command line asked for.
    pub forced_look: Option<String>,
    obeys_flags: bool,
    asked_for: Option<LookChoice>,
}

impl Styling {
    pub(super) fn new(forced_look: Option<String>) -> Self {
        Self {
            loaded: Style::default(),
            tuned: Style::default(),
            percentages: [100; 3],
            revision: 0,
            error: None,
            forced_look,
            obeys_flags: true,
            asked_for: None,
        }
    }

    /// Goes up whenever [`Self::style`] changes.
    pub(super) fn revision(&self) -> u64 {
        self.revision
    }

    /// What to draw with.
    pub(super) fn style(&self) -> Style {
        let mut style = self.tuned.clone();
        let [brightness, glow, afterglow] = self.percentages;
        for (name, percent) in
            [("brightness", brightness), ("bloom", glow), ("veil", glow), ("halation", glow), ("afterglow", afterglow)]
        {
            if let Ok(parameter) = style.parameter(name) {
                let [least, most] = parameter.range;
                parameter
                    .value
                    .parts_mut()
                    .iter_mut()
                    .for_each(|part| *part = (*part * percent as f32 / 100.0).clamp(least, most));
            }
        }
        style
    }

    pub(super) fn error(&self) -> Option<&str> {
        self.error.as_deref()
    }

    pub(super) fn report(&mut self, error: String) {
        log::error!("{error}");
        self.error = Some(error);
    }

    /// Returns the look to ask for, if it is not the one that was last asked for.
    pub(super) fn follow(&mut self, look: Look, settings: &Settings) -> Option<LookChoice> {
        let percentages = [settings.brightness, settings.glow, settings.afterglow];
        self.revision += u64::from(std::mem::replace(&mut self.percentages, percentages) != percentages);
        let choice = LookChoice { look, obeys_flags: self.obeys_flags };
        (self.asked_for.as_ref() != Some(&choice)).then(|| self.asked_for.insert(choice).clone())
    }

    /// The player has picked a look, which ends the say of `--look` and `--set`.
    pub(super) fn stop_obeying_flags(&mut self) {
        (self.forced_look, self.obeys_flags) = (None, false);
    }

    pub(super) fn tuned(&self) -> &Style {
        &self.tuned
    }

    pub(super) fn tune(&mut self, index: usize, part: usize, value: f32) {
        self.tuned.parameters[index].value.parts_mut()[part] = value;
        self.revision += 1;
    }

    /// What a reset puts back.
    pub(super) fn untuned(&self, index: usize, part: usize) -> f32 {
        self.loaded.parameters[index].value.parts()[part]
    }

    pub(super) fn reset_all(&mut self) {
        self.tuned = self.loaded.clone();
        self.revision += 1;
    }

    pub(super) fn switch_to(&mut self, style: Option<Style>) {
        if let Some(style) = style {
            self.loaded = style;
        }
        self.error = None;
        self.reset_all();
    }

    pub(super) fn reload(&mut self, style: Style) {
        self.revision += 1;
        self.error = None;
        let (old, old_tuned) =
            (std::mem::replace(&mut self.loaded, style.clone()), std::mem::replace(&mut self.tuned, style));
        // A slider stays where it was put, unless the save itself changed that value.
        for (old, tuned) in old.parameters.iter().zip(&old_tuned.parameters) {
            if let Some(parameter) = self.tuned.parameter(&old.name).ok().filter(|new| new.value == old.value) {
                _ = parameter.set(tuned.value);
            }
        }
    }
}
