//! An SVG file as a picture: its strokes, and the outlines of its fills.

mod limits;
mod own;
mod region;
mod text;
mod tracing;

use anyhow::{Result, anyhow, ensure};
use usvg::roxmltree::{Document, ParsingOptions};

use super::Source;
use crate::picture::{Ink, Picture};

#[derive(Clone)]
pub struct Drawing {
    picture: Picture,
    has_colour: bool,
    /// What it has that cannot be shown.
    left_out: Option<String>,
}

impl Drawing {
    /// It opens nothing that the text names.
    pub fn parse(name: &str, svg: &str) -> Result<Self> {
        // XML allows nothing before its declaration, though people leave a blank line there.
        let (picture, left_out) =
            Self::read(if svg.trim_start().starts_with("<?xml") { svg.trim_start() } else { svg })
                .map_err(|error| anyhow!("{name}: {error}"))?;
        let has_colour = picture.segments.iter().any(|segment| segment.ink.colour != Ink::WHITE.colour);
        Ok(Self {
            picture,
            has_colour,
            left_out: left_out.map(|it| format!("{name}: {it} cannot be drawn, and is left out")),
        })
    }

    fn read(svg: &str) -> Result<(Picture, Option<&'static str>)> {
        let document = xml(svg)?;
        let root = document.root_element().tag_name().name();
        ensure!(root == "svg", "it is not an SVG drawing: it starts with <{root}>");
        limits::check(&document)?;
        let has = |tag: &str| document.descendants().any(|node| node.tag_name().name() == tag);
        let left_out = [("image", "a bitmap"), ("textPath", "text on a path")].into_iter().find(|it| has(it.0));

        let picture = match own::read(&document) {
            Some(picture) => picture,
            None if has("text") => tracing::trace(&xml(&text::with_text_as_paths(&document))?)?,
            None => tracing::trace(&document)?,
        };
        let reason = left_out.map_or("it has no shape that is visible and on the page".into(), |it| {
            format!("{} cannot be drawn, and it has no other visible shape", it.1)
        });
        ensure!(!picture.segments.is_empty(), "nothing to draw: {reason}");
        Ok((picture, left_out.map(|it| it.1)))
    }
}

fn xml(text: &str) -> Result<Document<'_>> {
    // Illustrator declares entities.
    let options = ParsingOptions { allow_dtd: true, nodes_limit: limits::MOST_NODES, ..Default::default() };
    Document::parse_with_options(text, options).map_err(|error| match error {
        usvg::roxmltree::Error::NodesLimitReached => {
            anyhow!(
                "more elements than the limit of {}, or nested deeper than the limit of {}",
                limits::MOST_NODES,
                limits::DEEPEST
            )
        }
        error => anyhow!("it is damaged, or is not XML: {error}"),
    })
}

impl Source for Drawing {
    fn length(&self) -> f64 {
        1.0
    }

    fn has_timeline(&self) -> bool {
        false
    }

    fn show(&mut self, _: f64, picture: &mut Picture) {
        picture.clear(self.picture.field);
        picture.segments.extend_from_slice(&self.picture.segments);
    }

    fn look(&self) -> Option<&str> {
        self.has_colour.then_some("colour")
    }

    fn take_warning(&mut self) -> Option<String> {
        self.left_out.take()
    }
}
