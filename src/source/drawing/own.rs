//! Reads what `render` wrote as an `.svg`, segment for segment. A file that has been edited into anything else is traced
//! as any other.

use glam::Vec2;
use usvg::roxmltree::{Document, Node};

use crate::picture::{Ink, Picture, Segment, parse_row, svg_colour};

pub(super) fn read(document: &Document) -> Option<Picture> {
    let root = document.root_element();
    let [clip, _, group] = root.children().filter(Node::is_element).collect::<Vec<_>>()[..] else { return None };
    let view: svgtypes::ViewBox = root.attribute("viewBox")?.parse().ok()?;
    let field = Vec2::new(view.w as f32, view.h as f32);
    let is_ours = clip.attribute("id") == Some("field") && group.attributes().len() == 3 && field.is_finite();
    let mut picture = Picture::default();
    picture.clear(Some(field).filter(|field| is_ours && field.min_element() >= 1e-3)?);
    picture.segments = group.children().filter(Node::is_element).map(segment).collect::<Option<_>>()?;
    Some(picture)
}

fn segment(node: Node) -> Option<Segment> {
    let (ends, paint, attributes) = match node.tag_name().name() {
        "line" => (["x1", "y1", "x2", "y2"], "stroke", 5),
        "circle" => (["cx", "cy", "cx", "cy"], "fill", 4),
        _ => return None,
    };
    let ends = ends.map(|name| node.attribute(name).unwrap_or("none")).join(" ");
    let (paint, exact) = (node.attribute(paint)?, node.attribute("data-ink"));
    let shown: svgtypes::Color =
        paint.parse().ok().filter(|_| node.attributes().len() == attributes + exact.iter().len())?;
    // Whoever changes a colour by hand means that colour.
    let exact = exact.and_then(|ink| parse_row(&format!("{ends} {ink}")).ok()).filter(|it| svg_colour(it.ink) == paint);
    exact.or_else(|| {
        let light = [shown.red, shown.green, shown.blue].map(|part| (f32::from(part) / 255.0).powi(2));
        let most = light.into_iter().fold(1e-6, f32::max);
        let ink = Ink::new(most, light.map(|part| (part / most * 255.0).round() as u8));
        Some(Segment { ink, ..parse_row(&format!("{ends} 0")).ok()? })
    })
}
