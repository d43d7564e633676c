//! Names for the parts of a picture, so that a person can read its snapshot.

use std::{
    fmt::Display,
    io::{self, Write},
};

use super::{Kind, Picture, Segment, list::Rows};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Label {
    Shape(&'static str),
    Text(String),
}

impl Picture {
    /// A picture that keeps its labels. In it a run of text is one segment, the rising diagonal of its capitals' box,
    /// so that a change to a glyph changes no picture but the font's own.
    pub fn labelled() -> Self {
        Self { labels: Some(Vec::new()), ..Self::default() }
    }

    /// Names what is drawn next, up to the next label or change of [`Kind`].
    pub fn label(&mut self, name: &'static str) {
        if let Some(labels) = &mut self.labels {
            labels.push((self.segments.len(), Label::Shape(name)));
        }
    }

    /// Says that the segments from `first` on spell `text`.
    pub(crate) fn label_text(&mut self, first: usize, diagonal: Segment, text: impl Display) {
        if let Some(labels) = self.labels.as_mut().filter(|_| self.segments.len() > first) {
            labels.push((first, Label::Text(text.to_string())));
            self.segments.splice(first.., [diagonal]);
        }
    }

    /// Keeps only the segments of some kinds, with their labels.
    pub fn retain(&mut self, is_kept: impl Fn(Kind) -> bool) {
        let kept_before = |index: usize| self.segments[..index].iter().filter(|it| is_kept(it.ink.kind)).count();
        if let Some(labels) = &mut self.labels {
            labels.retain(|label| self.segments.get(label.0).is_some_and(|first| is_kept(first.ink.kind)));
            labels.iter_mut().for_each(|label| label.0 = kept_before(label.0));
        }
        self.overlay_start = self.overlay_start.map(kept_before);
        self.segments.retain(|segment| is_kept(segment.ink.kind));
    }

    /// Every run of text in a labelled picture.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.labels.iter().flatten().filter_map(|(_, label)| match label {
            Label::Text(text) => Some(text.as_str()),
            Label::Shape(_) => None,
        })
    }
}

/// The `.seg` form with the overlay too, and a comment over each group of rows. A run of text is one comment.
pub fn write_labelled(picture: &Picture, out: &mut impl Write) -> io::Result<()> {
    let rows = Rows::begin(picture, out)?;
    let mut labels = picture.labels.iter().flatten().peekable();
    let mut kind_before = None;
    for (index, segment) in picture.segments.iter().enumerate() {
        if picture.overlay_start == Some(index) {
            writeln!(out, "# -- overlay")?;
        }
        // Any but the last named a shape that drew nothing.
        let label = std::iter::from_fn(|| labels.next_if(|label| label.0 == index)).last();
        match label {
            Some((_, Label::Text(text))) => write!(out, "# text {text:?} ")?,
            Some((_, Label::Shape(name))) => writeln!(out, "# {name}")?,
            None if kind_before != Some(segment.ink.kind) => {
                writeln!(out, "# {}", format!("{:?}", segment.ink.kind).to_lowercase())?;
            }
            None => {}
        }
        kind_before = Some(segment.ink.kind);
        rows.write(segment, out)?;
    }
    Ok(())
}
