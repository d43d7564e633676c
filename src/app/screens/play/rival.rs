//! The best earlier game on a table: a ghost to race in a challenge, and a score to keep ahead of.

use crate::{
    app::{Errand, Score, screens::prelude::*, session::Session},
    source::{Playback, Progress},
};

pub(super) struct Rival {
    pub score: Score,
    /// Nothing, until its replay has been read.
    pub progress: Option<Progress>,
    ghost: Option<Playback>,
}

impl Rival {
    /// A game that was continued may have a score of its own on the table.
    pub(super) fn of(session: &Session, shared: &mut Shared) -> Option<Self> {
        let score = shared.scores.table(&session.header.mode).into_iter().find(|it| it.replay != session.name)?.clone();
        if shared.best_game.as_ref().is_none_or(|(name, _)| *name != score.replay) {
            shared.ask_disk(DiskRequest::Errand(Errand::LoadBest(score.replay.clone())));
        }
        Some(Self { score, progress: None, ghost: None })
    }

    /// Its player's index in its own game.
    pub(super) fn player(&self) -> usize {
        usize::from(self.score.player > 1)
    }

    pub(super) fn follow(&mut self, session: &Session, shared: &Shared) {
        let world = &session.game.world;
        if let Some((_, replay)) =
            shared.best_game.as_ref().filter(|it| self.progress.is_none() && it.0 == self.score.replay)
        {
            self.progress = Some(replay.progress.clone());
            self.ghost = world.goal.is_some().then(|| replay.clone().into());
        }
        self.ghost.iter_mut().for_each(|ghost| ghost.seek(world.tick.min(ghost.end())));
    }

    pub(super) fn draw_ghost(&self, lag: f32, shared: &Shared, picture: &mut Picture) {
        self.ghost.iter().for_each(|ghost| ghost.game.scene(lag, shared.comfort()).draw_ghost(picture));
    }

    /// How the score compares with the rival's at the same time, on a page.
    pub(super) fn draw_lead(&self, session: &Session, picture: &mut Picture) {
        let (world, Some(progress)) = (&session.game.world, &self.progress) else { return };
        let lead = world.players[0].score as f64 - progress.score_at(self.player(), world.tick).round();
        let (ink, words) = if lead >= 0.0 { (ink::AHEAD, "AHEAD OF") } else { (ink::BEHIND, "BEHIND") };
        page::centred(picture, 44.0, 12.0, ink, format_args!("{} {words} YOUR BEST", lead.abs()));
    }
}
