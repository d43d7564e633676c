//! The modes at a glance: a card for each, with a window on its demonstration, its line and the player's best.

use std::ops::Range;

use glam::Vec2;

use crate::{
    app::{profile::Modes, screens::prelude::*},
    rules::Mode,
    sim::Medal,
    source::{BUILT_IN_CHALLENGES, Challenge},
};

const COLUMNS: usize = 3;
const PER_PAGE: usize = 3 * COLUMNS;
/// On a page of 4:3. On a wider screen the cards spread to fill it.
const LEFT: f32 = 316.0;
const RIGHT: f32 = 1008.0;
const TOP: f32 = 104.0;
const HEIGHT: f32 = 176.0;
const WINDOW_HEIGHT: f32 = 112.0;
const GAP: f32 = 12.0;
const WIDEST: f32 = 1500.0;
/// The days that the daily run's card shows.
const DAYS: u8 = 7;

/// The title screen's own, which follows the screen whatever the mode.
pub(in crate::app::screens) fn field(shared: &Shared) -> Vec2 {
    page::SIZE.with_x((page::SIZE.y * shared.aspect()).round().clamp(page::SIZE.x, WIDEST))
}

/// How far that reaches past each side of the page.
pub(super) fn margin(shared: &Shared) -> f32 {
    page::Fit::on(field(shared)).margin()
}

/// The indices of the modes whose cards are on the screen.
pub(in crate::app::screens) fn shown(shared: &Shared) -> Range<usize> {
    let first = shared.modes.index() / PER_PAGE * PER_PAGE;
    first..shared.modes.all().len().min(first + PER_PAGE)
}

/// Two corners of the part of a card that its demonstration fills.
pub(in crate::app::screens) fn window(index: usize, shared: &Shared) -> [Vec2; 2] {
    let [least, most] = corners(index, shared);
    [least + 2.0, most.with_y(least.y + WINDOW_HEIGHT) - 2.0]
}

/// The index of the mode whose card is at a place.
pub(super) fn at(place: Vec2, shared: &Shared) -> Option<usize> {
    shown(shared).find(|&index| {
        let [least, most] = corners(index, shared);
        place.cmpge(least).all() && place.cmple(most).all()
    })
}

pub(super) fn draw(shared: &Shared, picture: &mut Picture) {
    shown(shared).for_each(|index| draw_card(index, shared, picture));
    let (count, shown) = (shared.modes.all().len(), shown(shared));
    if shown.len() < count {
        let words = format_args!("Modes {} to {} of {count}", shown.start + 1, shown.end);
        Text::new(10.0, Align::Right, ink::FAINT_TEXT).write(
            picture,
            Vec2::new(RIGHT + margin(shared), TOP - 14.0),
            words,
        );
    }
}

/// The cards of the last line share all its width.
fn corners(index: usize, shared: &Shared) -> [Vec2; 2] {
    let (place, left) = (index % PER_PAGE, LEFT - margin(shared));
    let in_line = (shared.modes.all().len() - index / COLUMNS * COLUMNS).min(COLUMNS);
    let pitch = Vec2::new((RIGHT + margin(shared) - left + GAP) / in_line as f32, HEIGHT + GAP);
    let least = Vec2::new(left, TOP) + pitch * Vec2::new((place % COLUMNS) as f32, (place / COLUMNS) as f32);
    [least, least + pitch - GAP]
}

fn draw_card(index: usize, shared: &Shared, picture: &mut Picture) {
    let (mode, [least, most]) = (&shared.modes.all()[index], corners(index, shared));
    let (is_chosen, width) = (index == shared.modes.index(), most.x - least.x - 20.0);
    let ink = if is_chosen { ink::CHOSEN_TEXT } else { ink::TEXT.at(0.35) };
    shapes::rectangle(picture, least, most, if is_chosen { ink.at(0.6) } else { ink::FAINT_TEXT.at(0.05) });

    let (start, best) = (least + Vec2::new(10.0, WINDOW_HEIGHT + 12.0), best(mode, shared));
    let small =
        Text::new((width / 27.0).min(10.0), Align::Left, ink::FAINT_TEXT.at(if is_chosen { 0.45 } else { 0.2 }));
    let taken = Text { align: Align::Right, ..small }.write(picture, start + Vec2::X * width, best);
    let height = ((width - taken - 8.0) / mode.title.chars().count() as f32).min(14.0);
    Text::new(height, Align::Left, ink).write(picture, start, &mode.title);

    for (row, line) in page::lines(mode.summary, small.columns(width)).take(2).enumerate() {
        small.write(picture, start + Vec2::Y * (22.0 + 16.0 * row as f32), line);
    }
    if mode.id == shared.modes.daily().id && !shared.scores.days().is_empty() {
        draw_days(start + Vec2::Y * 38.0, width, small, shared, picture);
    } else if Modes::is_challenges(mode) && width > 600.0 {
        for (place, medal) in medals(shared).enumerate() {
            draw::medal(medal, start + Vec2::new(7.0 + 22.0 * place as f32, 43.0), 5.5, picture);
        }
    }
}

fn best(mode: &Mode, shared: &Shared) -> String {
    match (Modes::is_challenges(mode), shared.scores.best(&mode.id)) {
        (true, _) => format!("{}/{}", medals(shared).flatten().count(), BUILT_IN_CHALLENGES.len()),
        (false, Some(best)) if mode.id == shared.modes.daily().id => format!("TODAY {best}"),
        (false, best) => best.map_or_default(|best| format!("BEST {best}")),
    }
}

fn medals(shared: &Shared) -> impl Iterator<Item = Option<Medal>> {
    BUILT_IN_CHALLENGES.iter().map(|(name, _)| shared.scores.medal(&Challenge::id_of(name)))
}

/// How many days have been played, and a box for each of the last few, up to today.
fn draw_days(start: Vec2, width: f32, style: Text, shared: &Shared, picture: &mut Picture) {
    let days = shared.scores.days();
    let was_played =
        |ago: usize| shared.machine.calendar.get(ago).is_some_and(|date| days.iter().any(|day| day.0 == date));
    // A run of days is not broken until today is over.
    let run = (usize::from(!was_played(0))..).take_while(|&ago| was_played(ago)).count();
    let (count, plural) = (days.len(), if days.len() == 1 { "" } else { "s" });
    let in_a_row = if run > 1 { format!(", {run} in a row") } else { " played".into() };
    let words = format!("{count} day{plural}{in_a_row}");
    Text { height: style.height.min(0.68 * width / words.len() as f32), ..style }.write(picture, start, words);
    let pitch = (0.3 * width / f32::from(DAYS)).min(13.0);
    for ago in 0..DAYS {
        let corner = start + Vec2::new(width - pitch * (f32::from(ago) + 0.7), -0.35 * pitch);
        shapes::gauge(picture, corner, Vec2::splat(0.7 * pitch), f32::from(was_played(ago.into())), ink::AHEAD);
    }
}
