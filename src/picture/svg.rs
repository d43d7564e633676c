//! The `.svg` form: the geometry, without the tube.

use std::io::{self, Write};

use glam::UVec2;

use super::{
    Ink, Picture, Segment,
    list::{rounded, write_ink},
};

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
    // A thousandth of a unit on a field of the usual size; finer on a small one.
    let steps_in_a_unit = 10_f64.powf(3.0 - f64::from(unit.min(1.0)).log10().floor());
    for segment @ Segment { from, to, ink, .. } in picture.on_tube() {
        let [x0, y0, x1, y1] = [from.x, from.y, to.x, to.y].map(|number| rounded(number, steps_in_a_unit));
        let colour = svg_colour(*ink);
        match segment.is_dot() {
            true => write!(out, r#"<circle cx="{x0}" cy="{y0}" r="{}" fill="{colour}""#, 2.0 * unit)?,
            false => write!(out, r#"<line x1="{x0}" y1="{y0}" x2="{x1}" y2="{y1}" stroke="{colour}""#)?,
        }
        // A colour cannot hold an intensity over 1, or a time, and the file must come back as it went out.
        write!(out, r#" data-ink=""#)?;
        write_ink(segment, 1e3, out)?;
        writeln!(out, r#""/>"#)?;
    }
    writeln!(out, "</g>\n</svg>")
}

pub(crate) fn svg_colour(ink: Ink) -> String {
    let intensity = rounded(ink.intensity.min(1.0), 1e3) as f32;
    let [red, green, blue] = ink.colour.map(|part| ((f32::from(part) / 255.0 * intensity).sqrt() * 255.0) as u8);
    format!("#{red:02x}{green:02x}{blue:02x}")
}
