//! The `.seg` form.

use std::io::{self, Write};

use anyhow::{Context, Result, anyhow, bail, ensure};
use glam::Vec2;

use super::{Ink, Picture, Segment};
use crate::text::has_decimal_comma;

/// In seconds.
const LATEST_TIME: f64 = 86_400.0;
const MOST_ROWS: usize = 4_000_000;
const MOST_INTENSITY: f32 = 1000.0;

/// A drawing that may change with time.
pub struct SegmentList {
    field: Vec2,
    segments: Vec<Segment>,
    /// When each picture begins, and its first segment. The first is at time 0.
    pictures: Vec<(f64, usize)>,
}

impl SegmentList {
    pub fn parse(name: &str, text: &str) -> Result<Self> {
        let mut list = Self { field: Picture::default().field, segments: Vec::new(), pictures: vec![(0.0, 0)] };
        for (index, line) in text.lines().enumerate() {
            let row = line.split('#').next().unwrap_or_default().trim();
            list.read_row(row).map_err(|error| anyhow!("{name}:{}: {error}", index + 1))?;
        }
        Ok(list)
    }

    /// In seconds.
    pub fn end(&self) -> f64 {
        self.pictures[self.pictures.len() - 1].0 + 1.0
    }

    pub fn draw(&self, time: f64, picture: &mut Picture) {
        // A frame's time is the result of arithmetic, and may fall a hair short of the `at` it means.
        let next = self.pictures.partition_point(|&(start, _)| start <= time + 1e-7).max(1);
        let end = self.pictures.get(next).map_or(self.segments.len(), |next| next.1);
        picture.clear(self.field);
        picture.segments.extend_from_slice(&self.segments[self.pictures[next - 1].1..end]);
    }

    fn read_row(&mut self, row: &str) -> Result<()> {
        let mut words = row.split_whitespace();
        let Some(first) = words.next() else {
            return Ok(());
        };
        ensure!(self.segments.len() + self.pictures.len() <= MOST_ROWS, "more rows than the limit of {MOST_ROWS}");
        let mut buffer = [0.0; 9];
        if first.eq_ignore_ascii_case("field") {
            let &[width, height] = numbers(words, &mut buffer)? else {
                bail!("`field` takes a width and a height");
            };
            ensure!(
                [width, height].iter().all(|side| (1e-3..=1e6).contains(side)),
                "a field's sides are from 0.001 to 1000000"
            );
            let field = Vec2::new(width as f32, height as f32);
            ensure!(
                self.segments.is_empty() || field == self.field,
                "a list has one `field`, which comes before its rows"
            );
            self.field = field;
        } else if first.eq_ignore_ascii_case("at") {
            let &[time] = numbers(words, &mut buffer)? else {
                bail!("`at` takes one time, in seconds");
            };
            let earliest = self.end() - 1.0;
            ensure!(
                (earliest - 1e-9..=LATEST_TIME).contains(&time),
                "times must rise: this one must be from {earliest} to {LATEST_TIME}"
            );
            self.pictures.push((time, self.segments.len()));
        } else {
            self.segments.push(segment(numbers(row.split_whitespace(), &mut buffer)?)?);
        }
        Ok(())
    }
}

fn numbers<'a, 'b>(words: impl Iterator<Item = &'a str>, buffer: &'b mut [f64]) -> Result<&'b [f64]> {
    let mut count = 0;
    for (word, slot) in words.zip(buffer.iter_mut()) {
        *slot = word.parse().ok().filter(|&number: &f64| (number as f32).is_finite()).with_context(|| {
            let help = match has_decimal_comma(word) {
                true => "write decimals with a point, not a comma, and put spaces between numbers",
                false => "a row is `x0 y0 x1 y1 intensity`, `field WIDTH HEIGHT` or `at SECONDS`",
            };
            format!("`{word:.40}` is not a finite number\nhelp: {help}")
        })?;
        count += 1;
    }
    Ok(&buffer[..count])
}

fn segment(numbers: &[f64]) -> Result<Segment> {
    let colour = match *numbers {
        [_, _, _, _, _] => [1.0; 3],
        [_, _, _, _, _, red, green, blue] => [red, green, blue],
        _ => bail!("a row is 5 or 8 numbers: `x0 y0 x1 y1 intensity`, then optionally `r g b`"),
    };
    let [x0, y0, x1, y1, intensity] = std::array::from_fn(|index| numbers[index] as f32);
    ensure!(
        (0.0..=MOST_INTENSITY).contains(&intensity),
        "the intensity is {intensity}, but must be from 0 to {MOST_INTENSITY}"
    );
    ensure!(colour.iter().all(|part| (0.0..=1.0).contains(part)), "red, green and blue must each be from 0 to 1");
    let ink = Ink::new(intensity, colour.map(|part| (part * 255.0 + 0.5) as u8));
    Ok(Segment { from: Vec2::new(x0, y0), to: Vec2::new(x1, y1), velocity: Vec2::ZERO, ink })
}

/// Rounds for a text that is short and the same everywhere. Adding zero turns -0 into 0.
pub(super) fn rounded(number: f32, steps_in_one: f64) -> f64 {
    (f64::from(number) * steps_in_one).round() / steps_in_one + 0.0
}

/// Writes what the beam draws.
pub(crate) fn write_text(picture: &Picture, out: &mut impl Write) -> io::Result<()> {
    let rows = Rows::begin(picture, out)?;
    picture.on_tube().iter().try_for_each(|segment| rows.write(segment, out))
}

pub(super) struct Rows {
    steps_in_a_unit: f64,
}

impl Rows {
    pub(super) fn begin(picture: &Picture, out: &mut impl Write) -> io::Result<Self> {
        writeln!(out, "field {} {}", picture.field.x, picture.field.y)?;
        // A hundredth of a unit on a field of the usual size; finer on a small one.
        let decimals = (5.0 - f64::from(picture.field.y).log10()).floor().max(2.0);
        Ok(Self { steps_in_a_unit: 10_f64.powi(decimals as i32) })
    }

    pub(super) fn write(&self, Segment { from, to, ink, .. }: &Segment, out: &mut impl Write) -> io::Result<()> {
        let [x0, y0, x1, y1] = [from.x, from.y, to.x, to.y].map(|number| rounded(number, self.steps_in_a_unit));
        write!(out, "{x0} {y0} {x1} {y1} {}", rounded(ink.intensity, 1e3))?;
        if ink.colour != Ink::WHITE.colour {
            let [red, green, blue] = ink.colour.map(|part| rounded(f32::from(part) / 255.0, 1e2));
            write!(out, " {red} {green} {blue}")?;
        }
        writeln!(out)
    }
}
