//! The `.svg` form: the geometry, without the tube.

use std::io::{self, Write};

use glam::UVec2;

use super::{Picture, Segment, list::rounded};

pub fn write_svg(picture: &Picture, size: UVec2, out: &mut impl Write) -> io::Result<()> {
    let ([width, height], unit) = (picture.field.to_array(), picture.unit());
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="{}" viewBox="0 0 {width} {height}">"#,
        size.x, size.y
    )?;
    writeln!(out, r#"<clipPath id="field"><rect width="{width}" height="{height}"/></clipPath>"#)?;
    writeln!(out, r#"<rect width="{width}" height="{height}" fill="black"/>"#)?;
    writeln!(out, r#"<g clip-path="url(#field)" stroke-width="{}" stroke-linecap="round">"#, 1.5 * unit)?;
    for segment @ Segment { from, to, ink, .. } in picture.on_tube() {
        let [x0, y0, x1, y1] = [from.x, from.y, to.x, to.y].map(|number| rounded(number, 1e3));
        let shown = |part: u8| ((f32::from(part) / 255.0 * ink.intensity.min(1.0)).sqrt() * 255.0) as u8;
        let [red, green, blue] = ink.colour.map(shown);
        let colour = format!("#{red:02x}{green:02x}{blue:02x}");
        match segment.is_dot() {
            true => writeln!(out, r#"<circle cx="{x0}" cy="{y0}" r="{}" fill="{colour}"/>"#, 2.0 * unit)?,
            false => writeln!(out, r#"<line x1="{x0}" y1="{y0}" x2="{x1}" y2="{y1}" stroke="{colour}"/>"#)?,
        }
    }
    writeln!(out, "</g>\n</svg>")
}
