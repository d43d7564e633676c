//! The volumes.

use crate::app::{profile::Percentage, screens::prelude::*};

pub(super) struct SoundSettings;

impl Screen for SoundSettings {
    fn menu(&self, Shared { settings, .. }: &Shared) -> Option<Menu<'_>> {
        let rows = [
            Row::percentage("VOLUME", settings.volume, Percentage::VOLUME),
            Row::percentage("EFFECTS", settings.effects_volume, Percentage::EFFECTS),
            Row::percentage("HEARTBEAT", settings.heartbeat_volume, Percentage::HEARTBEAT),
            Row::percentage("MUSIC", settings.music_volume, Percentage::MUSIC),
            Row::back(),
        ];
        Some(Menu::new(USUAL_LAYOUT, rows))
    }

    fn draw(&self, _: &Shared, picture: &mut Picture) {
        page::heading(picture, 120.0, "SOUND");
    }
}
