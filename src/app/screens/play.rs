//! A game in play, from its first tick to its end.

mod initials;
mod pause;
mod results;

use std::any::Any;

use glam::Vec2;

use self::{pause::Pause, results::Results};
use super::{give_up::Reason, prelude::*};
use crate::{
    app::{SavedGame, Score, session::Session},
    draw::shapes::Pose,
    input::{Action, Input, LEFT_BUTTON, is_mouse, touch},
    rules::Mode,
    sim::{World, ticks},
    sound::Cue,
    source::replay::Header,
};

/// Seconds from the end of a game until its results, so that no one taps through them by accident.
const RESULTS_DELAY: f64 = 2.0;
/// The results also wait for the score to be saved, but no longer than this.
const LONGEST_RESULTS_DELAY: f64 = 5.0;
/// Seconds that the ending of a game that is won has to itself.
const ENDING: f64 = 6.0;

pub(super) struct Play {
    session: Session,
    opens_paused: bool,
    /// The tick at which the game ended.
    ended: Option<u32>,
}

impl Play {
    /// A new game, with the rules and partner of `like`.
    pub(super) fn new(like: &Header, players: usize, shared: &mut Shared) -> Self {
        let header = Header { seed: shared.next_seed(), ..like.clone() };
        let world = World::new_game(&header.rules, header.rules.field_for(shared.aspect()), players, header.seed);
        let game = SavedGame { name: shared.machine.game_name.clone(), header, world, is_assisted: false };
        shared.ask_disk(DiskRequest::BeginGame(game.clone().into()));
        Self { opens_paused: false, ..Self::resume(game, shared) }
    }

    pub(super) fn resume(game: SavedGame, shared: &Shared) -> Self {
        Self { session: Session::new(game, shared.input_state.device), opens_paused: true, ended: None }
    }

    /// No page of results follows a game that is given up for another, so a notice gives its place.
    pub(super) fn give_up_for_another(&mut self, shared: &mut Shared) {
        self.give_up(shared);
        for (rank, score) in self.places(shared) {
            shared.tell(format!("{} is number {rank} in High Scores.", score.score));
        }
    }

    fn give_up(&mut self, shared: &mut Shared) {
        self.session.give_up(shared);
        self.end(shared);
    }

    /// Scores are saved at once, under the last initials used; new initials only rename them.
    fn end(&mut self, shared: &mut Shared) {
        self.session.save(shared);
        self.ended = Some(self.world().tick);
        if let Some(tier) = Mode::opened_by(&self.session.header.mode).filter(|_| self.world().voyage.won) {
            shared.settings.voyage_tier = shared.settings.voyage_tier.max(tier.rules.voyage.tier);
            shared.modes.open_tiers(shared.settings.voyage_tier);
        }
        let mut has_scores = false;
        for score in self.session.scores(shared) {
            // A game that was found over may have saved its score just before a crash.
            let is_known = shared.scores.all().iter().any(|known| known.is(&score) && known.score >= score.score);
            if !is_known && shared.scores.qualifies(&score.mode, score.score) {
                has_scores = true;
                shared.keep_score(score);
            }
        }
        shared.ask_disk(DiskRequest::EndGame { name: self.session.name.clone(), has_scores });
    }

    /// The entries that this game has on its table, with their ranks.
    fn places(&self, shared: &Shared) -> Vec<(usize, Score)> {
        let table = shared.scores.table(&self.session.header.mode).into_iter().cloned();
        (1..).zip(table).filter(|(_, score)| score.replay == self.session.name).collect()
    }

    fn world(&self) -> &World {
        &self.session.game.world
    }

    fn is_flying(&self, cover: Option<Role>) -> bool {
        cover.is_none() && !self.world().game_over
    }

    fn pause(&mut self, cover: Option<Role>, shared: &mut Shared) -> Outcome {
        shared.cue(Cue::Hush);
        self.interrupt(cover, shared)
    }
}

fn play_again(like: &Header, players: usize, shared: &mut Shared) -> Outcome {
    Outcome::StartOver(Box::new(Play::new(like, players, shared)))
}

impl Screen for Play {
    fn press(&mut self, control: &str, _: Option<char>, shared: &mut Shared) -> Option<Outcome> {
        if self.world().game_over {
            return (control == "KeyR").then(|| play_again(&self.session.header, self.world().players.len(), shared));
        }
        let (flight, bindings) = (&mut self.session.flight, &shared.settings.bindings);
        if control == "Escape" || bindings.does_any(flight.seats(), &[Action::Pause], control) {
            return Some(self.pause(None, shared));
        }
        if is_mouse(control) && self.session.game.world.is_choosing() {
            return Some(Outcome::Stay);
        }
        let pad = if let Device::Pad(pad) = shared.input_state.device { Some(pad) } else { None };
        flight.control(bindings, pad, control, true);
        Some(Outcome::Stay)
    }

    fn point(&mut self, Pointer { place, phase, finger }: Pointer, shared: &mut Shared) -> Outcome {
        if phase == Phase::Up || !self.is_flying(None) {
            return Outcome::Stay;
        }
        let (people, is_down) = (self.session.people(), phase == Phase::Down);
        let Session { pointing, flight, game, .. } = &mut self.session;
        let is_on_card = (is_down || finger.is_none()) && pointing.point_at_card(&game.world, people, place, is_down);
        let Some(finger) = finger else {
            pointing.move_mouse(shared.settings.bindings.mouse_seat(flight.seats()), place, is_down, shared.field);
            shared.input_state.device = if is_down { Device::Keyboard } else { shared.input_state.device };
            return is_down.then(|| self.press(LEFT_BUTTON, None, shared)).flatten().unwrap_or(Outcome::Stay);
        };
        if is_on_card {
            return Outcome::Stay;
        }
        let action = touch::button_at(place, page::Fit::on(shared.field).margin());
        self.session.flight.finger(finger, action.and_then(Action::button));
        if action == Some(Action::Pause) && phase == Phase::Down { self.pause(None, shared) } else { Outcome::Stay }
    }

    fn update(&mut self, shared: &mut Shared) -> Outcome {
        let delay = if shared.machine.is_saving_scores { LONGEST_RESULTS_DELAY } else { RESULTS_DELAY };
        let delay = delay + if self.world().voyage.won { ENDING } else { 0.0 };
        if self.ended.is_none_or(|end| self.world().tick - end < ticks(delay)) {
            return Outcome::Stay;
        }
        shared.guard_against_mashing();
        Outcome::open(Results::new(&self.session, self.places(shared)))
    }

    fn take_answer(&mut self, answer: Box<dyn Any>, shared: &mut Shared) -> Outcome {
        match answer.downcast_ref() {
            Some(Reason::End) => self.give_up(shared),
            Some(Reason::Restart) => {
                self.give_up_for_another(shared);
                return play_again(&self.session.header, self.world().players.len(), shared);
            }
            _ => {}
        }
        Outcome::Stay
    }

    fn come_to_top(&mut self, shared: &mut Shared) -> Outcome {
        if std::mem::take(&mut self.opens_paused) {
            return self.pause(None, shared);
        }
        // All that is held counts, apart from the control that chose to play.
        let mut held = shared.input_state.held.clone();
        shared.input_state.just_pressed.iter().for_each(|control| _ = held.controls.remove(control));
        self.session.flight.count_held(&shared.settings.bindings, &held, shared.settings.dead_zone_share());
        Outcome::Stay
    }

    fn leave(&mut self, shared: &mut Shared) {
        shared.cue(Cue::Hush);
        self.session.save(shared);
        if self.ended.is_none() {
            shared.left_games.hold(self.session.as_saved());
            shared.ask_disk(DiskRequest::LeaveGame(self.session.name.clone()));
        }
    }
}

impl Backdrop for Play {
    fn field(&self, _: &Shared) -> Vec2 {
        self.world().field.size
    }

    fn look(&self, shared: &Shared) -> Look {
        shared.look_or(self.session.game.look())
    }

    /// The world runs on after the game is over, whatever is over it.
    fn advance(&mut self, elapsed: f64, cover: Option<Role>, shared: &mut Shared) -> Outcome {
        if self.world().game_over || cover.is_none() && !shared.is_quitting {
            self.session.advance(elapsed, shared);
            if self.ended.is_none() && self.world().game_over {
                self.end(shared);
            }
        }
        Outcome::Stay
    }

    fn draw_field(&mut self, cover: Option<Role>, shared: &Shared, picture: &mut Picture) {
        let (lag, game) = (self.session.lag(), &mut self.session.game);
        if cover.is_some_and(|role| role != Role::Panel) {
            game.draw_field(lag, shared.comfort(), picture);
        } else {
            game.draw(lag, shared.comfort(), picture);
            if let (Some(best), None) =
                (shared.scores.best(&self.session.header.mode), game.world.time_left(&game.rules))
            {
                page::on_page(picture, |picture| page::centred(picture, 42.0, 12.0, ink::TEXT.at(0.35), best));
            }
        }
        if self.is_flying(cover) {
            self.session
                .pointing
                .reticles(&self.session.game)
                .for_each(|(player, place)| draw::reticle(player, place, picture));
        }
        if self.is_flying(cover) && shared.input_state.device == Device::Touch && !self.world().is_between_stages() {
            let margin = page::Fit::on(picture.field).margin();
            page::on_page(picture, |picture| draw_touch_buttons(picture, margin, self.session.game.rules.has_dash()));
        }
        picture.scale_streaks(if self.is_still(cover) { 0.0 } else { shared.settings.game_speed as f32 / 100.0 });
    }

    fn draw_overlay(&self, _: Option<Role>, shared: &Shared, picture: &mut Picture) {
        if shared.shows_debug {
            draw::hit_circles(self.session.game.scene(self.session.lag(), shared.comfort()), picture);
        }
    }

    fn is_still(&self, cover: Option<Role>) -> bool {
        cover.is_some() && !self.world().game_over
    }

    fn session(&self) -> Option<&Session> {
        Some(&self.session)
    }

    fn overhear(&mut self, input: &Input, cover: Option<Role>, shared: &mut Shared) -> Outcome {
        let is_flying = self.is_flying(cover);
        let (flight, bindings) = (&mut self.session.flight, &shared.settings.bindings);
        match *input {
            Input::Key { ref name, down: false, .. } => flight.control(bindings, None, name, false),
            Input::PadButton { pad, ref name, down: false } => flight.control(bindings, Some(pad), name, false),
            Input::KeyAlreadyDown { ref name } if is_flying => flight.control(bindings, None, name, true),
            Input::Stick { pad, tilt } if is_flying => flight.stick(pad, tilt.x, shared.settings.dead_zone_share()),
            Input::Pointer { finger: Some(finger), phase: Phase::Up, .. } => flight.finger(finger, None),
            Input::Pointer { finger: None, phase: Phase::Up, .. } => flight.control(bindings, None, LEFT_BUTTON, false),
            Input::AimStick { pad, tilt } if is_flying => {
                flight
                    .seat_of_stick(pad, tilt.length())
                    .into_iter()
                    .for_each(|seat| self.session.pointing.tilt_stick(seat, tilt));
            }
            Input::FocusLost => flight.release_fingers(),
            Input::PadUnplugged { pad } if flight.unplug(pad) => {
                shared.tell("A pad was unplugged.");
                return self.pause(cover, shared);
            }
            _ => {}
        }
        Outcome::Stay
    }

    fn interrupt(&mut self, cover: Option<Role>, shared: &mut Shared) -> Outcome {
        self.session.flight.release_controls();
        self.session.pointing.release_sticks();
        self.session.save(shared);
        if !self.is_flying(cover) {
            return Outcome::Stay;
        }
        log::info!("paused at tick {}", self.world().tick);
        Outcome::open(Pause::new(&self.session))
    }
}

fn draw_touch_buttons(picture: &mut Picture, margin: f32, has_dash: bool) {
    let ink = ink::FAINT_TEXT;
    for (action, centre) in touch::buttons(margin) {
        picture.label("button");
        Pose::new(centre, 0.0, touch::RADIUS * if action == Action::Pause { 0.6 } else { 1.0 }).arc(
            picture,
            1.0,
            ink.times(0.6),
        );
        let mut word = |word| _ = Text::new(13.0, Align::Centre, ink).write(picture, centre, word);
        match action {
            Action::Left => page::arrow(picture, centre, Vec2::X * -12.0, ink),
            Action::Right => page::arrow(picture, centre, Vec2::X * 12.0, ink),
            Action::Hyperspace => word(if has_dash { "DASH" } else { "HYPER" }),
            Action::Pause => word("||"),
            Action::Thrust | Action::Fire => word(action.label()),
        }
    }
}
