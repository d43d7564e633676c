//! The page after an attempt at a challenge.

use std::sync::Arc;

use glam::Vec2;

use super::{Play, again::Ending};
use crate::{
    app::{
        Score,
        screens::{Viewer, challenges::Challenges, prelude::*},
        session::Session,
    },
    sim::{Goal, Medal},
    source::Challenge,
};

pub(super) struct Verdict {
    ending: Ending,
    challenge: Challenge,
    goal: Goal,
    /// The best before this attempt.
    earlier: Option<Score>,
    /// Why there is no result, if there is none.
    failure: String,
}

impl Verdict {
    pub(super) fn new(ending: Ending, challenge: Challenge, session: &Session, earlier: Option<Score>) -> Self {
        let (world, killer) = (&session.game.world, session.history.tallies[0].killer);
        let goal = world.goal.as_deref().unwrap_or(challenge.goal()).clone();
        let failure = match killer.filter(|_| world.players[0].lives == 0) {
            Some(killer) => format!("LOST TO {}", draw::killer_in_words(killer, &session.game.rules)),
            None if goal.shots_fired > 0 && goal.shots_left() == Some(0) => "OUT OF SHOTS".into(),
            None => "TIME UP".into(),
        };
        Self { ending, challenge, goal, earlier, failure }
    }

    /// How the result stands against the best, and what the next medal takes.
    fn comment(&self) -> String {
        let (goal, show) = (&self.goal, |result| self.goal.kind.show(result));
        let best = match self.earlier.as_ref().and_then(|it| Some((it.score, it.result?))) {
            Some((merit, result)) if goal.merit() > merit => format!("A new best: it was {}. ", show(result)),
            Some((_, result)) => format!("Your best is {}. ", show(result)),
            None => String::new(),
        };
        let next = Medal::ALL.into_iter().find(|&medal| Some(medal) > goal.medal()).zip(goal.result);
        let gap = |(medal, result): (Medal, f64)| {
            format!(
                "This was {} short of {}. ",
                show((goal.marks[medal as usize] - result).abs()),
                medal.label().to_lowercase()
            )
        };
        (next.map_or_default(gap) + &best).trim().into()
    }
}

impl Screen for Verdict {
    fn menu(&self, shared: &Shared) -> Option<Menu<'_>> {
        // Copies share an id, but not a scenario.
        let next = shared
            .all_challenges()
            .skip_while(|it| !Arc::ptr_eq(&it.scenario, &self.challenge.scenario))
            .nth(1)
            .cloned();
        let next = next.map(|next| Row::button("NEXT", move |shared| Play::attempt(&next, shared)));
        let retry = Some(Row::button("RETRY", |shared| self.ending.again.play(shared)));
        let watch = self.ending.replay.as_ref().map(|replay| {
            Row::button("WATCH REPLAY", |shared| Outcome::Cover(Box::new(Viewer::new(replay.clone(), shared))))
        });
        let first = if self.goal.medal().is_some() { [next, retry] } else { [retry, next] };
        let rest = [
            watch,
            Some(Row::button("SAVE A CLIP", |shared| self.ending.save_clip(shared))),
            Some(Row::button("CHALLENGES", |shared| Challenges::return_from(&self.challenge.id, shared))),
        ];
        let rows: Vec<_> = first.into_iter().chain(rest).flatten().collect();
        Some(Menu {
            back: Some(|_| Outcome::Answer(Answer::LeaveChallenge)),
            ..Menu::new(Layout::buttons(660.0, rows.len()), rows)
        })
    }

    fn draw(&self, shared: &Shared, picture: &mut Picture) {
        let (medal, kind) = (self.goal.medal(), self.goal.kind);
        page::centred(picture, 80.0, 22.0, ink::TEXT, &self.challenge.title);
        draw::medal(medal, Vec2::new(page::MIDDLE, 235.0), 56.0, picture);
        let ink = medal.map_or(ink::TEXT, |medal| ink::MEDALS[medal as usize]);
        page::centred(picture, 345.0, 36.0, ink, medal.map_or("NO MEDAL", Medal::label));
        let result = self.goal.result.map_or(self.failure.clone(), |result| kind.show(result).to_string());
        page::centred(picture, 410.0, 24.0, ink::CHOSEN_TEXT, result);
        page::centred(picture, 465.0, 13.0, ink::TEXT.at(0.35), self.comment());
        draw::medal_marks(&self.goal, 545.0, picture);
        self.ending.draw_keys(shared, picture);
    }

    fn press(&mut self, control: &str, _: Option<char>, shared: &mut Shared) -> Option<Outcome> {
        self.ending.press(control, shared)
    }

    fn half_width(&self) -> f32 {
        page::MIDDLE
    }
}
