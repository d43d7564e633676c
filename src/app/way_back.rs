//! A look of the player's own, or a pile of effects, can hide the menus, so over every page the overlay says how to leave it.

use glam::Vec2;

use super::{App, screen::Role, shared::Shared};
use crate::{
    draw::{Align, Text, ink, page},
    input::Device,
    picture::Picture,
};

pub(super) const KEY: &str = "F9";
const SIZE: Vec2 = Vec2::new(240.0, 24.0);

pub(super) fn go(shared: &mut Shared) {
    if !shared.styling.is_studio() {
        shared.use_look(String::new());
        shared.settings.effects.clear();
        shared.tell(match shared.styling.has_flagged_shaders {
            true => "This is the default look, but with the shaders that the command line named.",
            false => "This is the default look, with no effects. Settings has other looks and the effects.",
        });
    }
}

impl App {
    pub(super) fn draw_way_back(&self, picture: &mut Picture) {
        let Some(corner) = self.way_back() else { return };
        let hint = match self.shared.input_state.device {
            Device::Keyboard => "F9: the default look",
            Device::Pad(_) => "Select, then Default look",
            Device::Touch => "Tap for the default look",
        };
        let width = 9.0 * hint.len() as f32 + 22.0;
        picture.shade(corner, corner + SIZE.with_x(width), 0.9);
        Text::new(9.0, Align::Left, ink::FAINT_TEXT).write(picture, corner + Vec2::new(12.0, SIZE.y / 2.0), hint);
    }

    pub(super) fn is_on_way_back(&self, place: Vec2) -> bool {
        self.way_back().is_some_and(|corner| place.clamp(corner, corner + SIZE) == place)
    }

    /// Its top left corner on the page, if it shows.
    fn way_back(&self) -> Option<Vec2> {
        let shows = self.shared.styling.may_hide_menus() && self.stack.cover().is_some_and(|role| role != Role::Panel);
        shows.then(|| Vec2::new(-self.shared.overlay_margin(), page::SIZE.y - SIZE.y))
    }
}
