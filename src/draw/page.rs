//! Menus and other furniture. They are laid out on a page of 1024 by 768, which is then fitted to the field.

use std::fmt::Display;

use glam::Vec2;

use super::{Align, Text, ink, shapes};
use crate::picture::{self, Ink, Kind, Picture};

pub(crate) const SIZE: Vec2 = Vec2::new(1024.0, 768.0);
pub(crate) const MIDDLE: f32 = SIZE.x / 2.0;

/// How a page lies on a field.
#[derive(Clone, Copy)]
pub struct Fit {
    scale: f32,
    corner: Vec2,
}

impl Fit {
    pub fn on(field: Vec2) -> Self {
        let (scale, corner) = picture::fit(SIZE, field);
        Self { scale, corner }
    }

    pub(crate) fn to_page(self, point: Vec2) -> Vec2 {
        (point - self.corner) / self.scale
    }

    pub(crate) fn to_field(self, point: Vec2) -> Vec2 {
        self.corner + point * self.scale
    }

    /// How far a wide field reaches past each side of the page.
    pub(crate) fn margin(self) -> f32 {
        self.corner.x / self.scale
    }
}

/// Runs `draw` in page coordinates.
pub(crate) fn on_page<T>(picture: &mut Picture, draw: impl FnOnce(&mut Picture) -> T) -> T {
    let (first, fit) = (picture.segments.len(), Fit::on(picture.field));
    let result = draw(picture);
    for segment in &mut picture.segments[first..] {
        (segment.from, segment.to) = (fit.to_field(segment.from), fit.to_field(segment.to));
    }
    result
}

/// Dims all that has been drawn, and down the middle leaves only a trace of the backdrop, so that no text is crossed.
pub(crate) fn dim_backdrop(picture: &mut Picture, half_width: f32) {
    let fit = Fit::on(picture.field);
    let light = if picture.segments.len() > 5000 { 0.25 } else { 0.5 };
    for segment in &mut picture.segments {
        let [from, to] = [segment.from, segment.to].map(|end| fit.to_page(end).x - MIDDLE);
        let nearest = if from * to < 0.0 { 0.0 } else { from.abs().min(to.abs()) };
        let share = match segment.ink.kind {
            Kind::Backdrop => 0.6,
            // Half a word is worse than none.
            Kind::Text => 0.0,
            _ => ((nearest - half_width) / 80.0).clamp(0.0, 1.0),
        };
        segment.ink.intensity *= light * share;
    }
}

/// Centred, and smaller than `height` if the page is too narrow for it.
pub(crate) fn fitted(picture: &mut Picture, y: f32, height: f32, ink: Ink, text: &str) {
    centred(picture, y, height.min((SIZE.x - 40.0) / text.chars().count() as f32), ink, text);
}

pub(crate) fn centred(picture: &mut Picture, y: f32, height: f32, ink: Ink, text: impl Display) -> f32 {
    Text::new(height, Align::Centre, ink).write(picture, Vec2::new(MIDDLE, y), text)
}

pub fn heading(picture: &mut Picture, y: f32, text: impl Display) {
    centred(picture, y, 32.0, ink::TEXT.at(0.6), text);
}

/// A line of small print.
pub fn note(picture: &mut Picture, y: f32, text: impl Display) {
    centred(picture, y, 12.0, ink::FAINT_TEXT, text);
}

/// An arrowhead whose tip is `pointing` away from `at`.
pub(crate) fn arrow(picture: &mut Picture, at: Vec2, pointing: Vec2, ink: Ink) {
    picture.label("arrow");
    picture.path([at - pointing + pointing.perp() * 1.4, at + pointing, at - pointing - pointing.perp() * 1.4], ink);
}

/// Breaks text into lines of at most `columns`, at spaces where there are any.
pub fn lines(text: &str, columns: usize) -> impl Iterator<Item = &str> {
    text.lines().flat_map(move |paragraph| {
        let mut rest = Some(paragraph);
        std::iter::from_fn(move || {
            let text = rest.take()?;
            let Some((end, next)) = text.char_indices().nth(columns.max(1)) else { return Some(text) };
            let cut = text[..end + next.len_utf8()].rfind(' ').filter(|&at| at > 0).unwrap_or(end);
            rest = Some(text[cut..].trim_prefix(' '));
            Some(&text[..cut])
        })
    })
}

/// A box of text in the overlay, from `top` down, between `left` and `right` if it fits. Returns its bottom.
pub fn message(picture: &mut Picture, [left, right]: [f32; 2], top: f32, text: &str, ink: Ink) -> f32 {
    const MOST_LINES: usize = 10;
    let style = Text::new(11.0, Align::Left, ink);
    let lines: Vec<_> = lines(text, style.columns(SIZE.x - 64.0)).take(MOST_LINES).collect();
    let half_width = lines.iter().map(|line| line.chars().count()).max().unwrap_or(0) as f32 * style.height / 2.0;
    let middle = left.midpoint(right).max(left + half_width + 20.0);
    let (corner, opposite) = (
        Vec2::new(middle - half_width - 14.0, top),
        Vec2::new(middle + half_width + 12.0, top + 16.0 + 20.0 * lines.len() as f32),
    );
    picture.shade(corner, opposite, 0.94);
    shapes::rectangle(picture, corner, opposite, ink.at(0.15));
    for (row, line) in lines.iter().enumerate() {
        style.write(picture, Vec2::new(middle - half_width, top + 18.0 + 20.0 * row as f32), line);
    }
    opposite.y
}
