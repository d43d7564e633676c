//! A table of scores, as several screens show it. The font is fixed-width, so the columns line up.

use super::prelude::*;
use crate::{app::Score, rules::Mode};

/// Of its text.
pub(super) const HEIGHT: f32 = 17.1;
const MOST_DAYS: usize = 10;

/// Each line of a table, with its entry. The daily run's has the best of each of the latest days.
pub(super) fn rows<'a>(table: &str, shared: &'a Shared) -> Vec<(String, &'a Score)> {
    let mark = |score: &Score| if score.assisted { '*' } else { ' ' };
    if Mode::daily_date(table).is_some() {
        let line = |date: &str, it: &Score| format!("{date:10.10} {:10}{} {:6}", it.score, mark(it), it.wave);
        return shared.scores.days().into_iter().take(MOST_DAYS).map(|(date, it)| (line(date, it), it)).collect();
    }
    let line = |rank, it: &Score| {
        format!("{rank:2}. {:4.3} {:9}{} {:5}  {:10.10}", it.initials, it.score, mark(it), it.wave, it.date)
    };
    (1..).zip(shared.scores.table(table)).map(|(rank, it)| (line(rank, it), it)).collect()
}

pub(super) fn draw_headings(table: &str, y: f32, shared: &Shared, picture: &mut Picture) {
    let mut modes = shared.modes.all().iter().chain(Mode::tiers());
    let reached = modes.find(|mode| mode.id == table).map_or("WAVE", |mode| mode.rules.wave_word());
    let headings = match Mode::daily_date(table) {
        Some(_) => format!("{:10} {:>10}  {:>6}", "DAY", "BEST", "STAGE"),
        None => format!("    NAME {:>9}  {reached:>5}  {:10}", "SCORE", "DATE"),
    };
    let half = page::centred(picture, y, HEIGHT, ink::FAINT_TEXT, headings) / 2.0;
    picture.label("rule");
    picture.line(
        [page::MIDDLE - half, y + 18.0].into(),
        [page::MIDDLE + half, y + 18.0].into(),
        ink::FAINT_TEXT.at(0.06),
    );
}
