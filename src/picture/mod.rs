//! A picture is one list of segments: the vertex buffer's contents, with a text and an SVG form.

mod game;
mod label;
mod list;
mod svg;

use bytemuck::NoUninit;
pub use game::{Blast, GameState, LONG_AGO, MOST_BLASTS};
use glam::Vec2;
use label::Label;
pub use label::write_labelled;
pub use list::SegmentList;
pub(crate) use list::{MOST_ROWS, Row, parse_row, write_text};
pub(crate) use svg::svg_colour;
pub use svg::write_svg;

/// The height of the picture in the units that text, menus and the beam's width are measured in.
pub const PICTURE_HEIGHT: f32 = 768.0;

/// One stroke of the beam, in field units. With no length it is a dot.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, NoUninit)]
pub struct Segment {
    pub from: Vec2,
    pub to: Vec2,
    /// How fast a dot is moving, so that its afterglow is a streak. The text form is a still, and leaves it out.
    /// A [`Kind::Timed`] segment has its time here instead.
    pub velocity: Vec2,
    pub ink: Ink,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, NoUninit)]
pub struct Ink {
    /// Beam current: about 0.5 for a rock and 1 for a shot.
    pub intensity: f32,
    /// Linear red, green and blue.
    pub colour: [u8; 3],
    pub kind: Kind,
}

/// What a segment is a part of. Shaders know each by its number: see shaders/engine/authors.wgsl.
#[repr(u8)]
#[derive(Clone, Copy, Debug, Default, PartialEq, NoUninit)]
pub enum Kind {
    #[default]
    Other,
    Text,
    Ship,
    Rock,
    Enemy,
    Shot,
    Spark,
    Backdrop,
    /// See [`Segment::timed`]. Effects see it as `Other`.
    Timed,
}

impl Segment {
    /// The beam takes `time` over it, whatever its length, so it is dim where it is long. A time is given as the length
    /// of ordinary line that the beam could draw in it.
    pub fn timed(from: Vec2, to: Vec2, ink: Ink, time: f32) -> Self {
        Self { from, to, velocity: Vec2::new(time, 0.0), ink: ink.of(Kind::Timed) }
    }

    pub fn time(&self) -> Option<f32> {
        (self.ink.kind == Kind::Timed).then_some(self.velocity.x)
    }

    pub fn is_dot(&self) -> bool {
        self.from == self.to
    }

    /// The part of it that is inside a rectangle.
    pub(crate) fn clipped(self, least: Vec2, most: Vec2) -> Option<Self> {
        let (mut enters, mut leaves, along) = (0.0_f32, 1.0_f32, self.to - self.from);
        for axis in 0..2 {
            if along[axis] != 0.0 {
                let [near, far] = [least, most].map(|side| (side[axis] - self.from[axis]) / along[axis]);
                (enters, leaves) = (enters.max(near.min(far)), leaves.min(near.max(far)));
            } else if !(least[axis]..=most[axis]).contains(&self.from[axis]) {
                return None;
            }
        }
        (enters < leaves).then(|| Self { from: self.from + along * enters, to: self.from + along * leaves, ..self })
    }
}

impl Ink {
    pub const WHITE: Self = Self::new(1.0, [255, 255, 255]);

    pub const fn new(intensity: f32, colour: [u8; 3]) -> Self {
        Self { intensity, colour, kind: Kind::Other }
    }

    #[must_use]
    pub const fn of(self, kind: Kind) -> Self {
        Self { kind, ..self }
    }

    #[must_use]
    pub const fn at(self, intensity: f32) -> Self {
        Self { intensity, ..self }
    }

    /// A `share` of the way to another's colour and intensity.
    #[must_use]
    pub fn mixed(self, other: Self, share: f32) -> Self {
        let mix = |own: f32, others: f32| own + (others - own) * share.clamp(0.0, 1.0);
        let colour = [0, 1, 2].map(|part| mix(self.colour[part].into(), other.colour[part].into()) as u8);
        Self { intensity: mix(self.intensity, other.intensity), colour, ..self }
    }

    #[must_use]
    pub const fn times(self, factor: f32) -> Self {
        self.at(self.intensity * factor)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    pub field: Vec2,
    pub segments: Vec<Segment>,
    pub game: Option<GameState>,
    /// Segments from here on bypass the tube, so that no shader can hide them.
    overlay_start: Option<usize>,
    /// Each with the index of its first segment. Only a [`Self::labelled`] picture keeps them.
    labels: Option<Vec<(usize, Label)>>,
}

impl Default for Picture {
    fn default() -> Self {
        let field = Vec2::new(1024.0, PICTURE_HEIGHT);
        Self { field, segments: Vec::with_capacity(4096), game: None, overlay_start: None, labels: None }
    }
}

impl Picture {
    pub fn clear(&mut self, field: Vec2) {
        self.segments.clear();
        self.labels.iter_mut().for_each(Vec::clear);
        (self.field, self.game, self.overlay_start) = (field, None, None);
    }

    /// Field units in one unit of [`PICTURE_HEIGHT`].
    pub fn unit(&self) -> f32 {
        self.field.y / PICTURE_HEIGHT
    }

    pub fn line(&mut self, from: Vec2, to: Vec2, ink: Ink) {
        self.segments.push(Segment { from, to, velocity: Vec2::ZERO, ink });
    }

    pub fn dot(&mut self, position: Vec2, velocity: Vec2, ink: Ink) {
        self.segments.push(Segment { from: position, to: position, velocity, ink });
    }

    pub fn path(&mut self, points: impl IntoIterator<Item = Vec2>, ink: Ink) {
        points.into_iter().reduce(|from, to| {
            self.line(from, to, ink);
            to
        });
    }

    /// For a picture whose time runs at `pace` times the tube's: a streak is as long as the way that its dot has
    /// come on the screen.
    pub(crate) fn scale_streaks(&mut self, pace: f32) {
        if pace != 1.0 {
            self.segments.iter_mut().filter(|it| it.time().is_none()).for_each(|it| it.velocity *= pace);
        }
    }

    /// Makes the field smaller about its middle.
    pub(crate) fn crop(&mut self, field: Vec2) {
        let shift = (field - std::mem::replace(&mut self.field, field)) / 2.0;
        for segment in self.segments.iter_mut().filter(|_| shift != Vec2::ZERO) {
            (segment.from, segment.to) = (segment.from + shift, segment.to + shift);
        }
        self.game.iter_mut().for_each(|game| game.shift(shift));
    }

    pub fn begin_overlay(&mut self) {
        self.overlay_start.get_or_insert(self.segments.len());
    }

    /// Darkens a rectangle of the overlay. In the buffer it is its diagonal, with a negative intensity.
    pub fn shade(&mut self, corner: Vec2, opposite: Vec2, opacity: f32) {
        self.begin_overlay();
        self.label("shade");
        self.line(corner, opposite, Ink::WHITE.at(-opacity));
    }

    pub fn overlay(&self) -> &[Segment] {
        &self.segments[self.on_tube().len()..]
    }

    /// The segments that the beam draws.
    pub fn on_tube(&self) -> &[Segment] {
        &self.segments[..self.overlay_start.unwrap_or(self.segments.len())]
    }
}

/// The pixels per field unit, and the field's top left corner, when it is fitted and centred on a screen.
pub fn fit(field: Vec2, screen: Vec2) -> (f32, Vec2) {
    let scale = (screen / field).min_element();
    (scale, (screen - field * scale) / 2.0)
}
