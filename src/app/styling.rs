//! The style in use: what the files have, with the tuning panel's changes and the picture settings on top.

use serde::{Deserialize, Serialize};

use super::{Look, LookChoice, Settings};
use crate::tube::{Parameter, Style, Value};

/// A slider that is not where the files have it.
#[derive(Clone, PartialEq, Deserialize, Serialize)]
pub struct Moved {
    effect: String,
    name: String,
    /// It stays where it was put only while the files have this.
    from: Value,
    to: Value,
}

pub(super) struct Styling {
    /// As the files have it.
    loaded: Style,
    /// With the tuning panel's changes.
    tuned: Style,
    /// Those changes. One whose knob has gone for now is kept for when it is back.
    moved: Vec<Moved>,
    /// As the studio last saved them. Outside the studio they are not kept, and go when the look changes.
    remembered: Option<Vec<Moved>>,
    /// The brightness, glow and afterglow settings, and 0 if the picture is to be still.
    percentages: [u32; 4],
    revision: u64,
    error: Option<String>,
    /// The name of the look that the command line asked for.
    pub forced_look: Option<String>,
    /// Whether it named shaders or effects, which stay on with any look.
    pub has_flagged_shaders: bool,
    obeys_flags: bool,
    asked_for: Option<LookChoice>,
}

impl Styling {
    pub(super) fn new(forced_look: Option<String>, has_flagged_shaders: bool) -> Self {
        Self {
            loaded: Style::default(),
            tuned: Style::default(),
            moved: Vec::new(),
            remembered: None,
            percentages: [100; 4],
            revision: 0,
            error: None,
            forced_look,
            has_flagged_shaders,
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
        let [brightness, glow, afterglow, unrest] = self.percentages;
        for (name, percent) in [
            ("brightness", brightness),
            ("bloom", glow),
            ("veil", glow),
            ("halation", glow),
            ("afterglow", afterglow),
            ("tube_wander", unrest),
            ("tube_hum", unrest),
            ("screen_shutter", unrest),
        ] {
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
        let percentages =
            [settings.brightness, settings.glow, settings.afterglow, 100 * u32::from(settings.flashes_and_shake)];
        self.revision += u64::from(std::mem::replace(&mut self.percentages, percentages) != percentages);
        // The studio shows an effect as anyone will see it.
        let effects = if self.is_studio() { &[] } else { &settings.effects[..] };
        let is_same = |it: &LookChoice| it.look == look && it.effects == effects && it.obeys_flags == self.obeys_flags;
        let is_new = !self.asked_for.as_ref().is_some_and(is_same);
        is_new.then(|| {
            self.asked_for.insert(LookChoice { look, effects: effects.into(), obeys_flags: self.obeys_flags }).clone()
        })
    }

    /// Whether it is a look of anyone's own, which could hide anything, or has several of the built-in effects.
    pub(super) fn may_hide_menus(&self) -> bool {
        let is_forced = self.forced_look.as_ref().is_some_and(|name| crate::tube::built_in_look(name).is_err());
        let is_piled = self.asked_for.as_ref().is_some_and(|it| it.effects.len() > 1);
        !self.is_studio() && (is_forced || is_piled || self.is_saved_look())
    }

    pub(super) fn is_saved_look(&self) -> bool {
        self.forced_look.is_none() && self.asked_for.as_ref().is_some_and(|it| matches!(it.look, Look::Saved(_)))
    }

    pub(super) fn is_studio(&self) -> bool {
        self.remembered.is_some()
    }

    /// Makes this the studio's styling, with the sliders as they were left.
    pub(super) fn enter_studio(&mut self, moved: Vec<Moved>) {
        (self.remembered, self.moved) = (Some(moved.clone()), moved);
    }

    /// The sliders that have been moved, if they are to be kept and have changed since this was last asked.
    pub(super) fn take_sliders_to_save(&mut self) -> Option<Vec<Moved>> {
        let remembered = self.remembered.as_mut().filter(|remembered| **remembered != self.moved)?;
        remembered.clone_from(&self.moved);
        Some(self.moved.clone())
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
        let (Parameter { effect, name, value: from, .. }, to) =
            (self.loaded.parameters[index].clone(), self.tuned.parameters[index].value);
        self.moved.retain(|it| (&it.effect, &it.name) != (&effect, &name));
        self.moved.extend((from != to).then_some(Moved { effect, name, from, to }));
        self.revision += 1;
    }

    /// What a reset puts back.
    pub(super) fn untuned(&self, index: usize, part: usize) -> f32 {
        self.loaded.parameters[index].value.parts()[part]
    }

    pub(super) fn reset_all(&mut self) {
        self.moved.clear();
        self.apply_moves();
    }

    pub(super) fn switch_to(&mut self, style: Option<Style>) {
        if !self.is_studio() {
            self.moved.clear();
        }
        self.reload(style.unwrap_or_else(|| self.loaded.clone()));
    }

    pub(super) fn reload(&mut self, style: Style) {
        (self.loaded, self.error) = (style, None);
        self.apply_moves();
    }

    fn apply_moves(&mut self) {
        self.revision += 1;
        self.tuned = self.loaded.clone();
        self.moved.retain(|moved| {
            let mut parameters = self.tuned.parameters.iter_mut();
            let found = parameters.find(|it| it.effect == moved.effect && it.name == moved.name);
            found.is_none_or(|parameter| parameter.value == moved.from && parameter.set(moved.to).is_ok())
        });
    }
}
