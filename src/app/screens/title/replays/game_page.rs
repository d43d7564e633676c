//! What can be done with one kept game.

use crate::{
    app::{
        Errand, KeptGame,
        menu::on_off,
        screens::{prelude::*, viewer},
    },
    source::clock,
};

pub(super) struct GamePage {
    game: KeptGame,
}

/// Asks first, since nothing brings a replay back.
struct Delete(KeptGame);

impl GamePage {
    pub(super) fn new(game: KeptGame) -> Self {
        Self { game }
    }
}

fn send(errand: Errand, shared: &mut Shared) -> Outcome {
    shared.ask_disk(DiskRequest::Errand(errand));
    Outcome::Stay
}

fn describe(game: &KeptGame, picture: &mut Picture) {
    page::fitted(picture, 215.0, 20.0, ink::CHOSEN_TEXT, &format!("{}  {}", game.title, game.score));
    page::note(picture, 255.0, format_args!("{}, {} long", game.date, clock(game.seconds)));
}

impl Screen for GamePage {
    fn menu(&self, shared: &Shared) -> Option<Menu<'_>> {
        let (game, name) = (&self.game, || self.game.name.clone());
        let keep = move |shared: &mut Shared, _| send(Errand::Keep(name(), !game.is_kept), shared);
        let rows = [
            Some(Row::button("WATCH", move |shared| viewer::watch(name(), shared))),
            // One with a score, or a name of the player's own, stays in any case.
            (game.is_kept || !game.is_renamed && !super::has_score(game, shared))
                .then(|| Row::choice("KEEP", format_args!("KEEP: {}", on_off(game.is_kept)), keep)),
            game.is_daily.then(|| Row::button("SHARE", move |shared| send(Errand::Share(name()), shared))),
            Some(Row::opens("DELETE", Delete(game.clone()))),
            Some(Row::back()),
        ];
        Some(Menu::new(Layout { top: 340.0, centred: true, ..SHORT_LAYOUT }, rows.into_iter().flatten()))
    }

    fn draw(&self, shared: &Shared, picture: &mut Picture) {
        page::heading(picture, 140.0, "REPLAY");
        describe(&self.game, picture);
        let fate = match super::state(&self.game, shared) {
            Some(_) => "It stays until you delete it.",
            None => "Unless you keep it, later games will take its place.",
        };
        page::note(picture, 620.0, fate);
    }

    fn hear(&mut self, news: &News, _: &mut Shared) -> Outcome {
        if let News::KeptGames(games) = news
            && let Some(game) = games.iter().find(|game| game.name == self.game.name)
        {
            self.game = game.clone();
        }
        Outcome::Stay
    }

    /// The game has been deleted.
    fn take_answer(&mut self, _: Answer, _: &mut Shared) -> Outcome {
        Outcome::Close
    }
}

impl Screen for Delete {
    fn menu(&self, _: &Shared) -> Option<Menu<'_>> {
        let delete = |shared: &mut Shared| {
            shared.ask_disk(DiskRequest::Errand(Errand::Delete(self.0.name.clone())));
            Outcome::Answer(Answer::GameDeleted)
        };
        Some(Menu::new(
            Layout { top: 420.0, ..SHORT_LAYOUT },
            [Row::button("NO, KEEP IT", go_back), Row::button("YES, DELETE IT", delete)],
        ))
    }

    fn draw(&self, shared: &Shared, picture: &mut Picture) {
        page::heading(picture, 140.0, "DELETE THIS REPLAY?");
        describe(&self.0, picture);
        if self.0.is_unfinished {
            page::note(picture, 325.0, "The game is unfinished, and could then not be continued.");
        } else if super::has_score(&self.0, shared) {
            page::note(picture, 325.0, "Its score or medal stays, but has no game or ghost to show.");
        }
    }
}
