//! The rows of a menu: where each is, and how it looks.

use glam::Vec2;

use super::{
    Align, Text, ink,
    page::{MIDDLE, arrow},
    shapes,
};
use crate::picture::{Ink, Picture};

/// A row of a menu. With a value, it is a setting.
#[derive(Default)]
pub struct RowText {
    pub name: String,
    pub value: Option<String>,
    /// Whether left and right change the value.
    pub arrows: bool,
    /// Small print, under the name.
    pub detail: Option<String>,
}

/// Where a menu's rows are.
#[derive(Clone, Copy)]
pub struct Layout {
    pub top: f32,
    pub step: f32,
    pub half_width: f32,
    /// Whether values stand in the middle, without their names.
    pub centred: bool,
    pub middle: f32,
    /// With more than one, the rows are buttons in a grid.
    pub columns: usize,
    /// Where the first row and the last are, if they stand apart from the rest.
    pub head: Option<f32>,
    pub foot: Option<f32>,
}

impl Layout {
    pub const fn list(top: f32, step: f32, half_width: f32) -> Self {
        Self { top, step, half_width, centred: false, middle: MIDDLE, columns: 1, head: None, foot: None }
    }

    /// One line of buttons across the page.
    pub fn buttons(y: f32, count: usize) -> Self {
        Self { columns: count, ..Self::list(y, 64.0, (500.0 / count as f32).min(130.0)) }
    }

    /// The middle of one of `count` rows.
    pub fn place(self, row: usize, count: usize) -> Vec2 {
        let across = (row % self.columns) as f32 - (self.columns - 1) as f32 / 2.0;
        let place =
            Vec2::new(self.middle + 2.0 * self.half_width * across, self.top + self.step * (row / self.columns) as f32);
        let apart = self.head.filter(|_| row == 0).or(self.foot.filter(|_| row + 1 == count));
        apart.map_or(place, |y| Vec2::new(self.middle, y))
    }

    /// `room` is the width that the name must leave free at its right.
    pub fn draw(self, picture: &mut Picture, label: &RowText, place: Vec2, is_selected: bool, room: f32) {
        let ink = if is_selected { ink::CHOSEN_TEXT } else { ink::TEXT.at(0.3) };
        if self.columns > 1 {
            return self.draw_button(picture, label, place, ink, room);
        }
        let (height, at) = (self.step * 0.45, |x: f32| place + Vec2::X * x);
        let fitted =
            |text: &str, width: f32| Text::new(height.min(width / text.chars().count() as f32), Align::Centre, ink);
        let left = match &label.value {
            None => -fitted(&label.name, 2.0 * self.half_width + 20.0).write(picture, place, &label.name) / 2.0,
            Some(value) => {
                if !self.centred {
                    Text::new(height, Align::Left, ink).write(picture, at(-self.half_width), &label.name);
                }
                let width = self.value_reach() * 2.0 - if label.arrows { 30.0 } else { -60.0 };
                fitted(value, width).write(picture, at(self.value_centre()), value);
                for side in [-1.0, 1.0].into_iter().filter(|_| label.arrows) {
                    arrow(picture, at(self.value_centre() + side * self.value_reach()), Vec2::X * side * 4.0, ink);
                }
                if self.centred { -self.value_reach() - 4.0 } else { -self.half_width }
            }
        };
        if let Some(detail) = &label.detail {
            let style = fitted(detail, 2.0 * self.half_width);
            Text { height: style.height.min(10.0), ink: ink.times(0.6), ..style }.write(
                picture,
                place + Vec2::Y * (height / 2.0 + 12.0),
                detail,
            );
        }
        if is_selected {
            picture.label("cursor");
            shapes::Pose::new(at(left - 22.0), 0.0, 8.0).draw(picture, &[shapes::SHIPS[0]], ink);
        }
    }

    /// The row under a point, and whether the point is on the side that steps a value back.
    pub fn hit(self, point: Vec2, count: usize) -> Option<(usize, bool)> {
        let reach = Vec2::new(self.half_width + if self.columns > 1 { 0.0 } else { 25.0 }, self.step / 2.0);
        let row = (0..count).find(|&row| (point - self.place(row, count)).abs().cmple(reach).all())?;
        let x = point.x - self.place(row, count).x;
        Some((row, (self.value_centre() - self.value_reach() - 40.0..self.value_centre()).contains(&x)))
    }

    fn draw_button(self, picture: &mut Picture, label: &RowText, place: Vec2, ink: Ink, room: f32) {
        let half = Vec2::new(self.half_width, self.step / 2.0) - 6.0;
        shapes::rectangle(picture, place - half, place + half, ink.at(0.7 * ink.intensity.powi(2)));
        let height = ((2.0 * half.x - 20.0 - room) / label.name.chars().count() as f32).min(14.0);
        let rise = Vec2::Y * if label.value.is_some() { 12.0 } else { 0.0 };
        Text::new(height, Align::Centre, ink).write(picture, place - Vec2::X * room / 2.0 - rise, &label.name);
        if let Some(value) = &label.value {
            Text::new(11.0, Align::Centre, ink).write(picture, place + rise * 1.2, value);
        }
    }

    fn value_reach(self) -> f32 {
        self.half_width * if self.centred { 0.8 } else { 0.48 }
    }

    fn value_centre(self) -> f32 {
        if self.centred { 0.0 } else { self.half_width - self.value_reach() }
    }
}
