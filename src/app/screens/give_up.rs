//! Asks before a game with a score is ended.

use super::prelude::*;
use crate::app::profile::Standing;

struct GiveUp {
    reason: Reason,
    standing: Standing,
}

/// Nothing, if there is no score to lose and so no need to ask.
pub(super) fn ask(reason: Reason, standing: Standing) -> Option<Outcome> {
    (standing.best() > 0).then(|| Outcome::open(GiveUp { reason, standing }))
}

impl Screen for GiveUp {
    fn menu(&self, _: &Shared) -> Option<Menu<'_>> {
        let yes = match self.reason {
            Reason::Restart => "YES, RESTART",
            Reason::NewGame => "YES, START A NEW GAME",
            Reason::End => "YES, END IT",
        };
        let rows =
            [Row::button("NO, KEEP IT", go_back), Row::button(yes, |_| Outcome::Answer(Answer::GiveUp(self.reason)))];
        Some(Menu::new(Layout::list(420.0, 48.0, 240.0), rows))
    }

    fn draw(&self, shared: &Shared, picture: &mut Picture) {
        page::heading(picture, 200.0, "GIVE UP THIS GAME?");
        page::centred(picture, 280.0, 20.0, ink::CHOSEN_TEXT, &self.standing);
        let fate = match shared.scores.qualifies(&self.standing.mode, self.standing.best()) {
            true => "The score will go in High Scores.",
            false => "The score is too low for High Scores.",
        };
        page::note(picture, 330.0, fate);
    }
}
