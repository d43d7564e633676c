//! The look, its strength, and how it reaches the screen.

use glam::Vec2;

use crate::{
    app::{menu::on_off, profile::Percentage, screens::prelude::*},
    draw::shapes::Pose,
    tube::BUILT_IN_LOOKS,
};

pub(super) struct PictureSettings;

impl Screen for PictureSettings {
    fn menu(&self, shared: &Shared) -> Option<Menu<'_>> {
        let settings = &shared.settings;
        let or_auto = |name: &str| if name.is_empty() { "AUTO".into() } else { name.to_uppercase() };
        let hdr = match shared.machine.offers_hdr || settings.hdr {
            true => Row::switch("HDR", settings.hdr, |it| &mut it.hdr),
            false => Row::not_offered("HDR", "This screen and driver do not offer HDR."),
        };
        let rows = [
            Row::setting("LOOK", or_auto(look(shared)), step_look),
            Row::percentage("BRIGHTNESS", settings.brightness, Percentage::BRIGHTNESS),
            Row::percentage("GLOW", settings.glow, Percentage::GLOW),
            Row::percentage("AFTERGLOW", settings.afterglow, Percentage::AFTERGLOW),
            Row::setting("FULLSCREEN", on_off(shared.wants_fullscreen()), |shared, _| shared.toggle_fullscreen()),
            Row::setting("MONITOR", or_auto(&settings.monitor), step_monitor),
            Row::switch("VSYNC", settings.vsync, |it| &mut it.vsync),
            hdr,
            Row::back(),
        ];
        Some(Menu::new(USUAL_LAYOUT, rows))
    }

    fn draw(&self, _: &Shared, picture: &mut Picture) {
        page::heading(picture, 120.0, "PICTURE");
        // Something at full brightness to judge the picture by.
        Pose::new(Vec2::new(380.0, 670.0), 0.0, 14.0).draw(picture, &[shapes::SHIPS[0]], ink::PLAYERS[0]);
        picture.dot(Vec2::new(500.0, 670.0), Vec2::ZERO, ink::PLAYER_SHOTS[0]);
        Pose::new(Vec2::new(630.0, 670.0), 0.0, 33.0).draw(picture, &[shapes::ROCKS[0]], ink::ROCKS[0]);
    }

    fn come_to_top(&mut self, shared: &mut Shared) -> Outcome {
        shared.ask_disk(DiskRequest::ListLooks);
        Outcome::Stay
    }
}

fn look(shared: &Shared) -> &String {
    shared.styling.forced_look.as_ref().unwrap_or(&shared.settings.look)
}

fn step_look(shared: &mut Shared, step: i32) {
    let built_in = [""].into_iter().chain(BUILT_IN_LOOKS.map(|look| look.0)).map(String::from);
    let looks: Vec<_> = built_in.chain(shared.saved_looks.iter().cloned()).collect();
    shared.use_look(cycled(&looks, look(shared), step));
    // A file may be put in the folder while this page is open.
    shared.ask_disk(DiskRequest::ListLooks);
}

fn step_monitor(shared: &mut Shared, step: i32) {
    let monitors = [&[String::new()], &shared.machine.monitors[..]].concat();
    shared.settings.monitor = cycled(&monitors, &shared.settings.monitor, step);
}
