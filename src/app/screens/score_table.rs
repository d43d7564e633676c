//! A table of scores, as several screens show it.

use super::prelude::*;
use crate::app::Score;

/// The font is fixed-width, so the columns line up.
pub(super) fn line(rank: usize, score: &Score) -> String {
    let mark = if score.assisted { '*' } else { ' ' };
    format!("{rank:2}. {:3.3} {:8}{mark} {:10.10}", score.initials, score.score, score.date)
}

/// The entries from the game called `lit` stand out.
pub(super) fn draw(table: &[&Score], [top, step]: [f32; 2], lit: Option<&str>, picture: &mut Picture) {
    for (index, score) in table.iter().enumerate() {
        let ink = if lit == Some(&score.replay) { ink::CHOSEN_TEXT } else { ink::TEXT.at(0.35) };
        page::centred(picture, top + step * index as f32, step * 0.45, ink, line(index + 1, score));
    }
}
