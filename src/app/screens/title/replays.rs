//! Every kept game, the latest first.

mod game_page;

use self::game_page::GamePage;
use crate::{
    app::{Errand, KeptGame, screens::prelude::*},
    source::clock,
};

const PER_PAGE: usize = 10;
const LAYOUT: Layout = Layout { centred: true, foot: Some(700.0), ..Layout::list(190.0, 38.0, 450.0) };

#[derive(Clone, Default)]
pub(super) struct Replays {
    /// Nothing, until the disk has listed them.
    games: Option<Vec<KeptGame>>,
    page: usize,
}

impl Replays {
    pub(super) fn new(shared: &mut Shared) -> Self {
        shared.ask_disk(DiskRequest::Errand(Errand::List));
        Self::default()
    }

    fn pages(&self) -> usize {
        self.games.iter().flatten().count().div_ceil(PER_PAGE).max(1)
    }

    fn turned(&self, step: i32) -> Box<Self> {
        Box::new(Self { page: around(self.page, step, self.pages()), ..self.clone() })
    }
}

/// The font is fixed-width, so the columns line up.
fn line(mode: &str, score: &str, date: &str, length: &str, state: &str) -> String {
    format!("{mode:16.16} {score:>10}  {date:16}  {length:>6}  {state:10}")
}

fn has_score(game: &KeptGame, shared: &Shared) -> bool {
    shared.scores.all().iter().any(|score| score.replay == game.name)
}

/// Why a game is safe from being removed to make room, if it is.
fn state(game: &KeptGame, shared: &Shared) -> Option<&'static str> {
    let reasons = [
        (game.is_unfinished, "UNFINISHED"),
        (game.is_kept || game.is_renamed, "KEPT"),
        (has_score(game, shared), "HIGH SCORE"),
    ];
    reasons.into_iter().find(|reason| reason.0).map(|reason| reason.1)
}

impl Screen for Replays {
    fn menu(&self, shared: &Shared) -> Option<Menu<'_>> {
        let games = self.games.iter().flatten().skip(self.page * PER_PAGE).take(PER_PAGE).map(|game| {
            let words =
                line(&game.title, &game.score, &game.date, &clock(game.seconds), state(game, shared).unwrap_or(""));
            Row::button(words, |_| Outcome::open(GamePage::new(game.clone())))
        });
        let pages = (self.pages() > 1).then(|| {
            Row::choice("PAGE", format_args!("PAGE {} OF {}", self.page + 1, self.pages()), |_, step| {
                Outcome::Replace(self.turned(step))
            })
        });
        let layout = if pages.is_some() {
            Layout { head: Some(135.0), ..LAYOUT }
        } else {
            Layout { top: LAYOUT.top + LAYOUT.step, ..LAYOUT }
        };
        Some(Menu::new(layout, pages.into_iter().chain(games).chain([Row::back()])))
    }

    fn draw(&self, _: &Shared, picture: &mut Picture) {
        page::heading(picture, 75.0, "REPLAYS");
        match self.games.as_deref() {
            None => page::note(picture, 380.0, "Reading..."),
            Some([]) => page::note(picture, 380.0, "Every game that you play will be here."),
            Some(_) => {
                let headings = line("MODE", "SCORE", "DATE", "LENGTH", "");
                page::centred(
                    picture,
                    188.0,
                    (2.0 * LAYOUT.half_width + 20.0) / headings.len() as f32,
                    ink::FAINT_TEXT,
                    headings,
                );
                page::note(picture, 618.0, "Of the games with no mark at the right, the last twenty are kept.");
                page::note(picture, 642.0, "An attempt at a challenge is kept only if it was a new best.");
            }
        }
    }

    fn hear(&mut self, news: &News, shared: &mut Shared) -> Outcome {
        let News::KeptGames(games) = news else { return Outcome::Stay };
        if self.games.replace(games.clone()).is_none_or(|old| old.len() == games.len()) {
            return Outcome::Stay;
        }
        // The one that has gone may have been waiting to be continued.
        shared.ask_disk(DiskRequest::ListLeftGames);
        self.page = self.page.min(self.pages() - 1);
        Outcome::Select(0)
    }

    fn half_width(&self) -> f32 {
        page::MIDDLE
    }
}
