//! The page after a game.

use super::{initials::Initials, play_again};
use crate::{
    app::{
        Score,
        screens::{Attract, prelude::*, score_table, viewer},
        session::Session,
    },
    rules::Mode,
    source::replay::Header,
};

pub(super) struct Results {
    name: String,
    header: Header,
    scores: Vec<u64>,
    has_two_people: bool,
    is_won: bool,
    /// In a game of stages, the one that it ended on.
    stage: Option<u32>,
    /// The ranks and entries that have yet to be given initials. The last is asked for first.
    unsigned: Vec<(usize, Score)>,
}

impl Results {
    pub(super) fn new(session: &Session, mut places: Vec<(usize, Score)>) -> Self {
        places.sort_by_key(|(_, score)| std::cmp::Reverse(score.player));
        Self {
            name: session.name.clone(),
            header: session.header.clone(),
            scores: session.game.world.players.iter().map(|player| player.score).collect(),
            has_two_people: session.people() > 1,
            is_won: session.game.world.voyage.won,
            stage: session.game.rules.has_stages().then_some(session.game.world.board.wave),
            unsigned: places,
        }
    }
}

impl Screen for Results {
    fn menu(&self, _: &Shared) -> Option<Menu<'_>> {
        let rows = [
            Row::button("PLAY AGAIN", |shared| play_again(&self.header, self.scores.len(), shared)),
            Row::button("WATCH REPLAY", |shared| viewer::watch(self.name.clone(), shared)),
            Row::button("TITLE SCREEN", Attract::show),
        ];
        let harder = Mode::opened_by(&self.header.mode).filter(|_| self.is_won).map(|tier| {
            Row::button(format!("ON TO TIER {}", tier.rules.voyage.tier), |shared| {
                shared.modes.choose(tier);
                shared.settings.mode = tier.id.clone();
                play_again(&Header::new(tier, 0, self.header.autopilot_partner), self.scores.len(), shared)
            })
        });
        let layout =
            Layout { top: 590.0 - 28.0 * f32::from(harder.is_some()), step: 38.0, half_width: 190.0, centred: false };
        Some(Menu { back: Some(Attract::show), ..Menu::new(layout, harder.into_iter().chain(rows)) })
    }

    fn draw(&self, shared: &Shared, picture: &mut Picture) {
        page::heading(picture, 90.0, if self.is_won { "VOYAGE COMPLETE" } else { "GAME OVER" });
        let score = match self.scores[..] {
            [first, second] => format!("P1 {first}   P2 {second}"),
            _ => format!("SCORE {}", self.scores[0]),
        };
        page::centred(picture, 150.0, 20.0, ink::CHOSEN_TEXT, score);
        if let Some(stage) = self.stage.filter(|_| !self.is_won) {
            page::note(picture, 182.0, format_args!("Stage {stage} of {}", self.header.rules.last_stage()));
        }
        score_table::draw(&shared.scores.table(&self.header.mode), [215.0, 33.0], Some(&self.name), picture);
        if shared.input_state.device == Device::Keyboard {
            page::note(picture, 720.0, "R plays again");
        }
    }

    fn press(&mut self, control: &str, _: Option<char>, shared: &mut Shared) -> Option<Outcome> {
        (control == "KeyR").then(|| play_again(&self.header, self.scores.len(), shared))
    }

    fn come_to_top(&mut self, shared: &mut Shared) -> Outcome {
        let Some((rank, score)) = self.unsigned.pop() else { return Outcome::Stay };
        Outcome::open(Initials::new(score, rank, self.has_two_people, shared.input_state.device))
    }
}
