//! A game that is on the screen and stands still: it counts in after a pause, or waits for a challenge's first move.

use glam::Vec2;

use crate::{
    app::{screens::prelude::*, session::Session},
    draw::shapes::Pose,
    sound::Sound,
    source::Challenge,
};

/// Seconds for each of the count's three beats.
const BEAT: f64 = 0.5;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Hold {
    /// With the seconds that are left.
    CountIn(f64),
    FirstMove,
}

impl Hold {
    pub(super) const COUNT_IN: Self = Self::CountIn(3.0 * BEAT);

    /// Nothing, once the game may go on.
    pub(super) fn advance(self, elapsed: f64, session: &mut Session, shared: &mut Shared) -> Option<Self> {
        let Self::CountIn(left) = self else { return (!session.flight.is_touched()).then_some(self) };
        session.flight.forget_taps();
        if self == Self::COUNT_IN || (left / BEAT).ceil() != ((left - elapsed) / BEAT).ceil() && left > elapsed {
            shared.play(Sound::CountIn);
        }
        (left > elapsed).then_some(Self::CountIn(left - elapsed))
    }

    pub(super) fn draw(self, session: &Session, challenge: Option<&Challenge>, shared: &Shared, picture: &mut Picture) {
        let unit = picture.unit();
        let closing = if let Self::CountIn(left) = self { (left / BEAT).fract() as f32 } else { 0.0 };
        for (player, ship) in session.game.world.ships() {
            let (ink, radius) = (ink::PLAYERS[player], (44.0 + 70.0 * closing * closing) * unit);
            picture.label("ship's mark");
            Pose::new(ship.position, 0.0, radius).arc(picture, 1.0, ink.times(if closing > 0.0 { 1.0 } else { 0.3 }));
            if let Self::CountIn(left) = self {
                // By the ship, which is where the eye should be.
                let side = if ship.position.y < 220.0 * unit { 1.0 } else { -1.0 };
                let place = (ship.position + Vec2::Y * side * 140.0 * unit)
                    .clamp([30.0 * unit; 2].into(), picture.field - 30.0 * unit);
                Text::new(40.0 * unit, Align::Centre, ink::CHOSEN_TEXT).write(picture, place, (left / BEAT).ceil());
            }
        }
        if let (Self::CountIn(left), None) = (self, session.game.world.ships().next()) {
            Text::new(40.0 * unit, Align::Centre, ink::CHOSEN_TEXT).write(
                picture,
                picture.field / 2.0,
                (left / BEAT).ceil(),
            );
        }
        if let (Self::FirstMove, Some(challenge)) = (self, challenge) {
            let briefing =
                |picture: &mut Picture| page::on_page(picture, |picture| draw_briefing(challenge, shared, picture));
            draw::keeping_clear(true, picture.segments.len(), picture, briefing);
        }
    }
}

fn draw_briefing(challenge: &Challenge, shared: &Shared, picture: &mut Picture) {
    page::centred(picture, 112.0, 30.0, ink::CHOSEN_TEXT, &challenge.title);
    draw::medal_marks(challenge.goal(), 160.0, picture);
    let ghost =
        shared.scores.best_in_words(challenge).map_or_default(|best| format!("The ghost is your best, {best}. "));
    let is_click_free = shared.input_state.uses_mouse && challenge.goal().shots.is_some_and(|shots| shots > 0);
    let start =
        if is_click_free { "Click once to start: that costs no shot." } else { "It starts with your first press." };
    page::note(picture, 196.0, format_args!("{ghost}{start}"));
}
