//! A switch for each built-in effect.

use glam::Vec2;

use crate::{
    app::{menu::on_off, screens::prelude::*},
    draw::rows::Layout,
    tube::{Asker, BuiltInEffect, GALLERY},
};

const LAYOUT: Layout = Layout { columns: 4, foot: Some(660.0), ..Layout::list(230.0, 80.0, 112.0) };

pub(super) struct EffectSettings;

impl Screen for EffectSettings {
    fn menu(&self, shared: &Shared) -> Option<Menu<'_>> {
        let row = |effect: &'static BuiltInEffect| {
            let mut in_use = shared.styling.tuned().effects.iter();
            let is_in_look =
                in_use.any(|(name, asker)| name == effect.name && matches!(asker, Asker::Look | Asker::Flag));
            let state = if is_in_look { "IN THE LOOK" } else { on_off(is_on(&shared.settings.effects, effect)) };
            let switch = move |shared: &mut Shared| {
                match is_in_look {
                    true => shared.tell("This effect is part of the look. To be without it, choose another look."),
                    false => toggle(&mut shared.settings.effects, effect),
                }
                Outcome::Stay
            };
            let name = effect.name.replace('-', " ").to_uppercase();
            Row::button(name, switch)
                .showing(state)
                .with_caption(|picture| page::note(picture, 570.0, effect.summary()))
        };
        Some(Menu::new(LAYOUT, GALLERY.iter().map(row).chain([Row::back()])))
    }

    fn draw(&self, shared: &Shared, picture: &mut Picture) {
        page::heading(picture, 120.0, "EFFECTS");
        for (row, _) in GALLERY.iter().enumerate().filter(|(_, it)| is_on(&shared.settings.effects, it)) {
            picture.label("lamp");
            picture.dot(
                LAYOUT.place(row, GALLERY.len() + 1) + Vec2::new(-36.0, 14.0),
                Vec2::ZERO,
                ink::PLAYER_SHOTS[0],
            );
        }
    }
}

fn is_on(names: &[String], effect: &BuiltInEffect) -> bool {
    names.iter().any(|name| name.eq_ignore_ascii_case(effect.name))
}

fn toggle(names: &mut Vec<String>, toggled: &BuiltInEffect) {
    let will_be_on = |effect: &&BuiltInEffect| is_on(names, effect) != (effect.name == toggled.name);
    *names = GALLERY.iter().filter(will_be_on).map(|effect| effect.name.into()).collect();
}
