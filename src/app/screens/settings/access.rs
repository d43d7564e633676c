//! The assists, and the switch for flashes and shake.

use crate::app::{profile::Percentage, screens::prelude::*};

pub(super) struct Access;

impl Screen for Access {
    fn menu(&self, Shared { settings, .. }: &Shared) -> Option<Menu<'_>> {
        let rows = [
            Row::switch("AUTO-FIRE", settings.auto_fire, |it| &mut it.auto_fire),
            Row::percentage("GAME SPEED", settings.game_speed, Percentage::GAME_SPEED),
            Row::switch("FLASH, SHAKE", settings.flashes_and_shake, |it| &mut it.flashes_and_shake),
            Row::back(),
        ];
        Some(Menu::new(USUAL_LAYOUT, rows))
    }

    fn draw(&self, _: &Shared, picture: &mut Picture) {
        page::heading(picture, 120.0, "ACCESS");
        page::note(picture, 440.0, "A score made with auto-fire or a slower game is marked *");
    }
}
