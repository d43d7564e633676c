//! A segment list that is still being written, as on standard input.

use std::{
    io::{BufRead, BufReader, Read},
    sync::{Arc, Mutex, PoisonError, Weak},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, anyhow, ensure};

use crate::{
    picture::{MOST_ROWS, Picture, Row, SegmentList},
    source::Source,
};

const NAME: &str = "standard input";
const LONGEST_LINE: u64 = 4096;

/// A thread reads it. That waits while it is ahead of time, which holds the producer back, and replaces a picture that
/// has not been shown. So a fast producer costs no memory or delay.
pub struct Stream(Arc<Mutex<Latest>>);

#[derive(Default)]
struct Latest {
    picture: Picture,
    warning: Option<String>,
}

struct Reader {
    latest: Weak<Mutex<Latest>>,
    /// The one that is being read, and its time.
    picture: Picture,
    at: Option<f64>,
    /// When the first picture was shown, and its time.
    origin: Option<(Instant, f64)>,
}

struct Lines<R> {
    input: BufReader<R>,
    line: Vec<u8>,
    number: u64,
}

impl Stream {
    pub fn start(input: impl Read + Send + 'static) -> Self {
        let latest = Arc::default();
        let shared = Arc::downgrade(&latest);
        thread::spawn(move || follow(Lines::new(input), shared));
        Self(latest)
    }
}

impl Source for Stream {
    fn length(&self) -> f64 {
        1.0
    }

    fn has_timeline(&self) -> bool {
        false
    }

    fn show(&mut self, _: f64, picture: &mut Picture) {
        let latest = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        picture.clear(latest.picture.field);
        picture.segments.extend_from_slice(&latest.picture.segments);
    }

    fn take_warning(&mut self) -> Option<String> {
        self.0.lock().ok()?.warning.take()
    }
}

/// For where there is no window, and so no hurry. It reads no farther than the pictures up to `time` need.
pub(super) fn read_until(input: impl Read, time: f64) -> Result<SegmentList> {
    let (mut lines, mut list) = (Lines::new(input), SegmentList::default());
    while let Some(row) = lines.next_row() {
        let row = row.map_err(|error| lines.blame(error))?;
        list.add(row).map_err(|error| lines.blame(error))?;
        if matches!(row, Row::At(at) if at > time + 1e-6) {
            return Ok(list);
        }
    }
    ensure!(!list.is_empty(), "{NAME}: nothing to draw: it ended with no segment");
    Ok(list)
}

/// Ends with the input, or when no one is watching.
fn follow(mut lines: Lines<impl Read>, latest: Weak<Mutex<Latest>>) {
    let mut reader = Reader { latest, picture: Picture::default(), at: None, origin: None };
    while let Some(row) = lines.next_row().filter(|_| reader.latest.strong_count() > 0) {
        if let Err(error) = row.and_then(|row| reader.take(row)) {
            reader.warn(lines.blame(error).to_string());
        }
    }
    if reader.origin.is_none() && reader.picture.segments.is_empty() {
        reader.warn(format!("{NAME}: nothing to draw: it ended with no segment"));
    }
    reader.show_when_due();
}

impl Reader {
    fn take(&mut self, row: Row) -> Result<()> {
        match row {
            Row::Blank => {}
            Row::Field(field) => self.picture.field = field,
            Row::Segment(segment) => {
                let help = "help: end each picture with an `at`";
                ensure!(self.picture.segments.len() < MOST_ROWS, "more rows than the limit of {MOST_ROWS}\n{help}");
                self.picture.segments.push(segment);
            }
            Row::At(time) => {
                ensure!(self.at.is_none_or(|at| time >= at), "times must rise, and this one falls");
                self.show_when_due();
                self.at = Some(time);
            }
        }
        Ok(())
    }

    fn show_when_due(&mut self) {
        // Rows before the first `at` are at time 0, as in a file.
        let Some(at) = self.at.or((!self.picture.segments.is_empty()).then_some(0.0)) else { return };
        let (start, first) = *self.origin.get_or_insert((Instant::now(), at));
        thread::sleep(Duration::from_secs_f64((at - first).clamp(0.0, 1e9)).saturating_sub(start.elapsed()));
        let field = self.picture.field;
        change(&self.latest, |latest| std::mem::swap(&mut latest.picture, &mut self.picture));
        self.picture.clear(field);
    }

    /// Of many in one frame, the first is told.
    fn warn(&self, warning: String) {
        change(&self.latest, |latest| _ = latest.warning.get_or_insert(warning));
    }
}

fn change(latest: &Weak<Mutex<Latest>>, how: impl FnOnce(&mut Latest)) {
    if let Some(latest) = latest.upgrade() {
        how(&mut latest.lock().unwrap_or_else(PoisonError::into_inner));
    }
}

impl<R: Read> Lines<R> {
    fn new(input: R) -> Self {
        Self { input: BufReader::with_capacity(1 << 16, input), line: Vec::new(), number: 0 }
    }

    fn next_row(&mut self) -> Option<Result<Row>> {
        self.line.clear();
        self.number += 1;
        let length =
            self.input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut self.line).ok().filter(|&it| it > 0)?;
        if length as u64 == LONGEST_LINE && !self.line.ends_with(b"\n") {
            self.input.skip_until(b'\n').ok()?;
            return Some(Err(anyhow!("longer than the limit of {LONGEST_LINE} bytes")));
        }
        let text = str::from_utf8(&self.line).ok().filter(|text| !text.contains('\0')).context("not UTF-8 text");
        Some(text.and_then(|text| Row::parse(text.trim_prefix('\u{feff}'))))
    }

    fn blame(&self, error: anyhow::Error) -> anyhow::Error {
        anyhow!("{NAME}:{}: {error}", self.number)
    }
}
