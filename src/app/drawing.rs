//! The picture of the whole app: the backdrop, the page over it, then the overlay.

use glam::Vec2;

use super::{App, screen::Role, screens::PANEL_WIDTH};
use crate::{
    draw::{self, Align, Text, ink, page},
    picture::{Ink, Picture},
    tube::PASS_NAMES,
};

impl App {
    pub fn draw(&mut self, picture: &mut Picture) {
        let top = self.draw_without_notices(picture);
        page::on_page(picture, |picture| {
            self.draw_way_back(picture);
            self.shared.notices.draw(picture, self.room_for_messages(), top);
        });
    }

    /// What a screenshot shows. Returns the height on the page from which the overlay is free.
    pub(super) fn draw_without_notices(&mut self, picture: &mut Picture) -> f32 {
        let cover = self.stack.cover();
        self.stack.backdrop_mut().draw_field(cover, &self.shared, picture);
        if self.stack.backdrop().has_edges() && cover != Some(Role::Gallery) {
            draw::field_edges(self.shared.machine.screen, picture);
        }
        picture.crop(self.cropped(picture.field));
        self.shared.field = picture.field;
        picture.game.iter_mut().for_each(|game| game.is_playing &= cover.is_none_or(|role| role == Role::Panel));

        let (shared, top) = (&self.shared, self.stack.top());
        let menu = top.menu(shared);
        if cover.is_some_and(|role| !matches!(role, Role::Panel | Role::Gallery)) {
            page::dim_backdrop(picture, top.half_width());
        }
        if cover != Some(Role::Panel) {
            page::on_page(picture, |picture| {
                top.draw(shared, picture);
                menu.iter().for_each(|menu| menu.draw(self.stack.selected(), picture));
            });
        }
        self.power.distort(shared.now, shared.comfort(), picture);

        picture.begin_overlay();
        self.stack.backdrop().draw_overlay(cover, shared, picture);
        page::on_page(picture, |picture| {
            if cover == Some(Role::Panel) {
                top.draw(shared, picture);
            }
            if shared.shows_debug {
                self.draw_times(picture);
            }
            let error = shared.styling.error().or(shared.source_error.as_deref());
            error.map_or(12.0, |error| {
                page::message(picture, self.room_for_messages(), 12.0, error, Ink::new(0.8, [255, 110, 90])) + 6.0
            })
        })
    }

    /// From the screen's left edge to its right one, or to the tuning panel.
    fn room_for_messages(&self) -> [f32; 2] {
        let panel = if self.stack.cover() == Some(Role::Panel) { PANEL_WIDTH } else { 0.0 };
        [-self.shared.overlay_margin(), page::SIZE.x + self.shared.overlay_margin() - panel]
    }

    /// The field as it is shown.
    pub(super) fn field(&self) -> Vec2 {
        self.cropped(self.stack.backdrop().field(self.stack.cover(), &self.shared))
    }

    /// On a narrow screen a page would shrink with a wide field, so under a page the field loses its sides.
    fn cropped(&self, field: Vec2) -> Vec2 {
        let widest = field.y * self.shared.aspect().max(page::SIZE.x / page::SIZE.y);
        let has_page = self.stack.cover().is_some_and(|role| role != Role::Panel);
        if has_page && field.x > 1.1 * widest { field.with_x(widest.round()) } else { field }
    }

    fn draw_times(&self, picture: &mut Picture) {
        let passes = PASS_NAMES.iter().zip(self.shared.machine.pass_times.into_iter().flatten());
        let mut lines =
            vec![format!("frame  {:6.2} ms", self.frame_time * 1e3), format!("strokes {:8}", picture.on_tube().len())];
        lines.extend(passes.map(|(name, ms)| format!("{name:7}{ms:6.2} ms")));
        let corner = Vec2::new(12.0 - self.shared.overlay_margin(), 560.0);
        picture.shade(corner, corner + Vec2::new(184.0, 12.0 + 18.0 * lines.len() as f32), 0.9);
        for (row, line) in lines.iter().enumerate() {
            let anchor = corner + Vec2::new(12.0, 15.0 + 18.0 * row as f32);
            Text::new(10.0, Align::Left, ink::TEXT).write(picture, anchor, line);
        }
    }
}
