//! The list of the pages of settings.

mod access;
mod controls;
mod effects;
mod picture;
mod sound;

use super::{Tuning, prelude::*};
use crate::input::Seat;

pub(super) struct SettingsList;

impl Screen for SettingsList {
    fn menu(&self, _: &Shared) -> Option<Menu<'_>> {
        let rows = [
            Row::opens("PICTURE", picture::PictureSettings),
            Row::opens("SOUND", sound::SoundSettings),
            Row::opens("CONTROLS", controls::Controls { seat: Seat::Alone }),
            Row::opens("ACCESS", access::Access),
            Row::opens("EFFECTS", effects::EffectSettings),
            Row::opens("TUNE THE TUBE", Tuning::default()),
            Row::back(),
        ];
        Some(Menu::new(SHORT_LAYOUT, rows))
    }

    fn draw(&self, _: &Shared, picture: &mut Picture) {
        page::heading(picture, 200.0, "SETTINGS");
    }
}
