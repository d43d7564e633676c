//! The `.seg` form.

use std::io::{self, Write};

use anyhow::{Context, Result, anyhow, bail, ensure};
use glam::Vec2;

use super::{Ink, Picture, Segment};
use crate::text::has_decimal_comma;

/// In seconds.
const LATEST_TIME: f64 = 86_400.0;
pub(crate) const MOST_ROWS: usize = 4_000_000;
const MOST_INTENSITY: f32 = 1000.0;

/// A line of the text.
#[derive(Clone, Copy)]
pub(crate) enum Row {
    Blank,
    Field(Vec2),
    At(f64),
    Segment(Segment),
}

/// A drawing that may change with time.
#[derive(Clone)]
pub struct SegmentList {
    field: Vec2,
    segments: Vec<Segment>,
    /// When each picture begins, and its first segment. The first is at time 0.
    pictures: Vec<(f64, usize)>,
}

impl Default for SegmentList {
    fn default() -> Self {
        Self { field: Picture::default().field, segments: Vec::new(), pictures: vec![(0.0, 0)] }
    }
}

impl SegmentList {
    pub fn parse(name: &str, text: &str) -> Result<Self> {
        let mut list = Self::default();
        for (index, line) in text.lines().enumerate() {
            Row::parse(line).and_then(|row| list.add(row)).map_err(|error| anyhow!("{name}:{}: {error}", index + 1))?;
        }
        Ok(list)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.segments.is_empty()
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

    pub(crate) fn add(&mut self, row: Row) -> Result<()> {
        match row {
            Row::Blank => return Ok(()),
            Row::Field(field) => {
                ensure!(self.is_empty() || field == self.field, "a list has one `field`, which comes before its rows");
                self.field = field;
            }
            Row::At(time) => {
                let earliest = self.end() - 1.0;
                ensure!(
                    (earliest - 1e-9..=LATEST_TIME).contains(&time),
                    "times must rise: this one must be from {earliest} to {LATEST_TIME}"
                );
                self.pictures.push((time, self.segments.len()));
            }
            Row::Segment(segment) => self.segments.push(segment),
        }
        ensure!(self.segments.len() + self.pictures.len() - 1 <= MOST_ROWS, "more rows than the limit of {MOST_ROWS}");
        Ok(())
    }
}

impl Row {
    pub(crate) fn parse(line: &str) -> Result<Self> {
        let row = line.split('#').next().unwrap_or_default();
        let (mut words, mut buffer) = (row.split_whitespace(), [0.0; 3]);
        match words.next() {
            None => Ok(Self::Blank),
            Some(first) if first.eq_ignore_ascii_case("field") => {
                let &[width, height] = numbers(words, &mut buffer)? else {
                    bail!("`field` takes a width and a height")
                };
                ensure!(
                    [width, height].iter().all(|side| (1e-3..=1e6).contains(side)),
                    "a field's sides are from 0.001 to 1000000"
                );
                Ok(Self::Field(Vec2::new(width as f32, height as f32)))
            }
            Some(first) if first.eq_ignore_ascii_case("at") => {
                let &[time] = numbers(words, &mut buffer)? else { bail!("`at` takes one time, in seconds") };
                Ok(Self::At(time))
            }
            Some(_) => parse_row(row).map(Self::Segment),
        }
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

/// A segment's row.
pub(crate) fn parse_row(row: &str) -> Result<Segment> {
    let mut buffer = [0.0; 10];
    let numbers = numbers(row.split_whitespace(), &mut buffer)?;
    let (colour, time) = match numbers.get(5..) {
        Some(&[]) => ([1.0; 3], None),
        Some(&[time]) => ([1.0; 3], Some(time)),
        Some(&[red, green, blue]) => ([red, green, blue], None),
        Some(&[red, green, blue, time]) => ([red, green, blue], Some(time)),
        _ => bail!("a row is `x0 y0 x1 y1 intensity`, then optionally `r g b`, and then optionally a time"),
    };
    ensure!(time.is_none_or(|time| (0.0..=1e9).contains(&time)), "a time must be from 0 to 1000000000");
    let [x0, y0, x1, y1, intensity] = std::array::from_fn(|index| numbers[index] as f32);
    ensure!(
        (0.0..=MOST_INTENSITY).contains(&intensity),
        "the intensity is {intensity}, but must be from 0 to {MOST_INTENSITY}"
    );
    ensure!(colour.iter().all(|part| (0.0..=1.0).contains(part)), "red, green and blue must each be from 0 to 1");
    let ink = Ink::new(intensity, colour.map(|part| (part * 255.0 + 0.5) as u8));
    let (from, to) = (Vec2::new(x0, y0), Vec2::new(x1, y1));
    Ok(time.map_or(Segment { from, to, velocity: Vec2::ZERO, ink }, |time| Segment::timed(from, to, ink, time as f32)))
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

    pub(super) fn write(&self, segment @ Segment { from, to, .. }: &Segment, out: &mut impl Write) -> io::Result<()> {
        let [x0, y0, x1, y1] = [from.x, from.y, to.x, to.y].map(|number| rounded(number, self.steps_in_a_unit));
        write!(out, "{x0} {y0} {x1} {y1} ")?;
        write_ink(segment, 1e2, out)?;
        writeln!(out)
    }
}

/// All of a row but the ends.
pub(super) fn write_ink(
    segment @ Segment { ink, .. }: &Segment,
    colour_steps: f64,
    out: &mut impl Write,
) -> io::Result<()> {
    write!(out, "{}", rounded(ink.intensity, 1e3))?;
    if ink.colour != Ink::WHITE.colour {
        let [red, green, blue] = ink.colour.map(|part| rounded(f32::from(part) / 255.0, colour_steps));
        write!(out, " {red} {green} {blue}")?;
    }
    segment.time().into_iter().try_for_each(|time| write!(out, " {time}"))
}
