//! A game in play, from its first tick to its end.

pub(super) mod again;
mod buttons;
mod hold;
mod initials;
mod pause;
mod results;
mod rival;
mod verdict;

use glam::Vec2;

use self::{
    again::{Again, Ending},
    buttons::{Buttons, Control},
    hold::Hold,
    pause::Pause,
    results::Results,
    rival::Rival,
    verdict::Verdict,
};
use super::{challenges::Challenges, control_hints, prelude::*};
use crate::{
    app::{History, SavedGame, Score, session::Session},
    input::{Action, Input, LEFT_BUTTON, is_mouse, touch},
    rules::{Escape, Mode},
    sim::{World, ticks},
    sound::Cue,
    source::{Challenge, daily, replay::Header},
};

/// Seconds from the end of a game until its results, so that no one taps through them by accident.
const RESULTS_DELAY: f64 = 2.0;
/// The results also wait for the score to be saved, but no longer than this.
const LONGEST_RESULTS_DELAY: f64 = 5.0;
/// A challenge is short, and its next attempt should not wait.
const VERDICT_DELAY: f64 = 1.0;
/// Seconds that the ending of a game that is won has to itself.
const ENDING: f64 = 6.0;

/// Seconds for which a game says what it is.
const INTRODUCTION: f64 = 6.0;
const SWARM_HINT: &str = "A bright flock hunts you. Fly to the ore. Bomb with {dash}.";

pub(crate) struct Play {
    session: Session,
    challenge: Option<Challenge>,
    rival: Option<Rival>,
    opens_paused: bool,
    hold: Option<Hold>,
    /// The tick at which the game ended.
    ended: Option<u32>,
}

impl Play {
    /// A new game, with the rules and partner of `like`.
    fn new(like: &Header, players: usize, shared: &mut Shared) -> Self {
        let header = Header {
            seed: Mode::daily_date(&like.mode).map_or_else(|| shared.next_seed(), daily::seed),
            ..like.clone()
        };
        let world = World::new_game(&header.rules, header.rules.field_for(shared.aspect()), players, header.seed);
        let game = unplayed(header, world, shared);
        shared.ask_disk(DiskRequest::BeginGame(game.clone().into()));
        Self { opens_paused: false, ..Self::resume(game, shared) }
    }

    /// Starts an attempt at a challenge.
    pub(crate) fn attempt(challenge: &Challenge, shared: &mut Shared) -> Outcome {
        let session =
            Session::new(unplayed(challenge.header(), challenge.start().clone(), shared), shared.input_state.device);
        let (challenge, hold) = (Some(challenge.clone()), Some(Hold::FirstMove));
        Outcome::StartOver(Box::new(Self { session, challenge, hold, rival: None, opens_paused: false, ended: None }))
    }

    pub(super) fn resume(game: SavedGame, shared: &mut Shared) -> Self {
        let session = Session::new(game, shared.input_state.device);
        Self {
            rival: Rival::of(&session, shared),
            session,
            challenge: None,
            opens_paused: true,
            hold: None,
            ended: None,
        }
    }

    /// No page of results follows a game that is given up for another, so a notice gives its place.
    pub(super) fn give_up_for_another(&mut self, shared: &mut Shared) {
        self.give_up(shared);
        for (rank, score) in self.places(shared) {
            shared.tell(format!("{} is number {rank} in High Scores.", score.score));
        }
    }

    fn give_up(&mut self, shared: &mut Shared) {
        self.hold = None;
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
                let attempt =
                    self.challenge.as_ref().and_then(|_| self.session.footage.to_replay(&self.session.header).ok());
                shared.keep_score(score, attempt);
            }
        }
        if self.challenge.is_none() {
            shared.ask_disk(DiskRequest::EndGame { name: self.session.name.clone(), has_scores });
        }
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

    fn again(&self) -> Again {
        let game = || Again::Game(self.session.header.clone().into(), self.world().players.len());
        self.challenge.clone().map_or_else(game, Again::Challenge)
    }

    fn buttons(&self, for_touch: bool) -> Buttons {
        Buttons {
            margin: page::Fit::on(self.world().field.size).margin(),
            for_touch,
            can_retry: self.challenge.is_some(),
        }
    }

    fn work(&mut self, control: Control, shared: &mut Shared) -> Outcome {
        match control {
            Control::Pause => self.pause(None, shared),
            Control::Retry => self.again().play(shared),
        }
    }

    /// What is there to beat, or a challenge's hint, on a page.
    fn draw_aim(&self, shared: &Shared, picture: &mut Picture) {
        let (header, world) = (&self.session.header, self.world());
        let is_daily = Mode::daily_date(&header.mode).is_some();
        match (&self.challenge, &self.rival) {
            (Some(challenge), _) => {
                let (hint, is_new) =
                    (control_hints::spelt_out(&challenge.hint, header.rules.escape(), shared), self.hold.is_some());
                // Thumbs cover the foot of a touchscreen.
                let y = if shared.input_state.device == Device::Touch { 748.0 } else { 716.0 };
                page::fitted(picture, y, 15.0, if is_new { ink::CHOSEN_TEXT } else { ink::TEXT.at(0.3) }, &hint);
                if let Some(key) = shared.name_of(again::CONTROLS).filter(|_| !shared.input_state.uses_mouse) {
                    page::centred(picture, 746.0, 10.0, ink::FAINT_TEXT, format_args!("{key} starts again"));
                }
            }
            (None, _) if is_daily && world.tick < ticks(INTRODUCTION) => {
                page::centred(picture, 44.0, 14.0, ink::AHEAD, Mode::title_of(&header.mode, ""));
            }
            (None, Some(rival)) if is_daily => rival.draw_lead(&self.session, picture),
            (None, _) if header.rules.escape() == Escape::Bomb && world.tick < ticks(INTRODUCTION) => {
                page::fitted(
                    picture,
                    716.0,
                    15.0,
                    ink::CHOSEN_TEXT,
                    &control_hints::spelt_out(SWARM_HINT, Escape::Bomb, shared),
                );
            }
            _ => {
                let best = shared.scores.best(&header.mode).filter(|_| world.time_left(&header.rules).is_none());
                best.into_iter().for_each(|best| _ = page::centred(picture, 42.0, 12.0, ink::TEXT.at(0.35), best));
            }
        }
    }

    /// The reticles, the buttons, and the count.
    fn draw_controls(&self, shared: &Shared, picture: &mut Picture) {
        let Session { pointing, game, .. } = &self.session;
        self.hold.into_iter().for_each(|hold| hold.draw(&self.session, self.challenge.as_ref(), shared, picture));
        pointing.reticles(game).for_each(|(player, place)| draw::reticle(player, place, picture));
        let (mouse, state) = (pointing.mouse_place(picture.field), &shared.input_state);
        let buttons = self.buttons(state.device == Device::Touch);
        let is_wanted = match buttons.for_touch {
            true => !self.world().is_between_stages(),
            false => state.uses_mouse || pointing.is_mouse_aiming(),
        };
        if is_wanted {
            let lit = mouse.and_then(|place| buttons.at(place));
            page::on_page(picture, |picture| buttons.draw(game.rules.escape(), lit, picture));
        }
    }
}

fn unplayed(header: Header, world: World, shared: &Shared) -> SavedGame {
    SavedGame { name: shared.machine.game_name.clone(), header, world, is_assisted: false, history: History::default() }
}

impl Screen for Play {
    fn press(&mut self, control: &str, _: Option<char>, shared: &mut Shared) -> Option<Outcome> {
        let is_free = !shared.settings.bindings.does_any(self.session.flight.seats(), &Action::ALL, control);
        if again::CONTROLS.contains(&control) && (self.world().game_over || self.challenge.is_some() && is_free) {
            return Some(self.again().play(shared));
        }
        if self.world().game_over {
            return None;
        }
        // The mouse needs a click to start, and that must not cost one of a few shots.
        if control == LEFT_BUTTON && self.hold == Some(Hold::FirstMove) && self.session.counts_shots() {
            self.hold = None;
            return Some(Outcome::Stay);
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
        let buttons = self.buttons(finger.is_some());
        let Session { pointing, flight, game, .. } = &mut self.session;
        let is_on_card = (is_down || finger.is_none()) && pointing.point_at_card(&game.world, people, place, is_down);
        let Some(finger) = finger else {
            pointing.move_mouse(shared.settings.bindings.mouse_seat(flight.seats()), place, is_down, shared.field);
            if let Some(control) =
                pointing.mouse_place(shared.field).and_then(|place| buttons.at(place)).filter(|_| is_down)
            {
                return self.work(control, shared);
            }
            return is_down.then(|| self.press(LEFT_BUTTON, None, shared)).flatten().unwrap_or(Outcome::Stay);
        };
        if is_on_card {
            return Outcome::Stay;
        }
        let action = touch::button_at(place, page::Fit::on(shared.field).margin());
        self.session.flight.finger(finger, action.and_then(Action::button));
        buttons.at(place).filter(|_| is_down).map_or(Outcome::Stay, |control| self.work(control, shared))
    }

    fn update(&mut self, shared: &mut Shared) -> Outcome {
        let usual = if self.challenge.is_some() { VERDICT_DELAY } else { RESULTS_DELAY };
        let delay = if shared.machine.is_saving_scores { LONGEST_RESULTS_DELAY } else { usual };
        let delay = delay + if self.world().voyage.won { ENDING } else { 0.0 };
        if self.ended.is_none_or(|end| self.world().tick - end < ticks(delay)) {
            return Outcome::Stay;
        }
        shared.guard_against_mashing();
        let (ending, rival) = (Ending::new(self.again(), &self.session), self.rival.take());
        match self.challenge.clone() {
            Some(challenge) => Outcome::open(Verdict::new(ending, challenge, &self.session, rival.map(|it| it.score))),
            None => Outcome::open(Results::new(ending, &self.session, rival, self.places(shared))),
        }
    }

    fn take_answer(&mut self, answer: Answer, shared: &mut Shared) -> Outcome {
        match answer {
            Answer::LeaveChallenge => return Challenges::return_from(&self.session.header.mode, shared),
            Answer::GiveUp(Reason::End) => self.give_up(shared),
            Answer::GiveUp(Reason::Restart) => {
                self.give_up_for_another(shared);
                return self.again().play(shared);
            }
            _ => {}
        }
        Outcome::Stay
    }

    fn come_to_top(&mut self, shared: &mut Shared) -> Outcome {
        if std::mem::take(&mut self.opens_paused) {
            return self.pause(None, shared);
        }
        if self.hold == Some(Hold::FirstMove) {
            // Only now has the last attempt ended, and it may be the best. A key still down from it is not a first move.
            self.rival = self.rival.take().or_else(|| Rival::of(&self.session, shared));
            return Outcome::Stay;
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
        match &self.world().goal {
            _ if self.ended.is_some() => {}
            // A medal can be won before an attempt is over.
            Some(goal) if goal.medal().is_some() => self.end(shared),
            Some(_) => {}
            None => {
                shared.left_games.hold(self.session.as_saved());
                shared.ask_disk(DiskRequest::LeaveGame(self.session.name.clone()));
            }
        }
    }
}

impl Backdrop for Play {
    fn field(&self, _: Option<Role>, _: &Shared) -> Vec2 {
        self.world().field.size
    }

    fn look(&self, shared: &Shared) -> Look {
        shared.look_or(self.session.game.look())
    }

    /// The world runs on after the game is over, whatever is over it.
    fn advance(&mut self, elapsed: f64, cover: Option<Role>, shared: &mut Shared) -> Outcome {
        if cover.is_none() {
            self.hold = self.hold.and_then(|hold| hold.advance(elapsed, &mut self.session, shared));
        }
        if self.world().game_over || cover.is_none() && self.hold.is_none() && !shared.is_quitting {
            self.session.advance(elapsed, shared);
            if self.ended.is_none() && self.world().game_over {
                self.end(shared);
            }
        }
        self.rival.iter_mut().for_each(|rival| rival.follow(&self.session, shared));
        Outcome::Stay
    }

    fn draw_field(&mut self, cover: Option<Role>, shared: &Shared, picture: &mut Picture) {
        let (lag, game) = (self.session.lag(), &mut self.session.game);
        if cover.is_some_and(|role| role != Role::Panel) {
            game.draw_field(lag, shared.comfort(), picture);
        } else {
            game.draw(lag, shared.comfort(), picture);
            let aim = |picture: &mut Picture| page::on_page(picture, |picture| self.draw_aim(shared, picture));
            // In Arcade rocks cross the scores, as they did in 1979.
            draw::keeping_clear(self.session.game.rules.feel.shards, picture.segments.len(), picture, aim);
        }
        if self.is_flying(cover) {
            self.rival.iter().for_each(|rival| rival.draw_ghost(lag, shared, picture));
            self.draw_controls(shared, picture);
        }
        let is_still = self.is_still(cover) || self.hold.is_some();
        picture.scale_streaks(if is_still { 0.0 } else { shared.settings.game_speed as f32 / 100.0 });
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
            Input::KeyAlreadyDown { ref name } if is_flying && self.hold != Some(Hold::FirstMove) => {
                flight.control(bindings, None, name, true)
            }
            Input::Stick { pad, tilt } if is_flying => flight.stick(pad, tilt.x, shared.settings.dead_zone_share()),
            Input::Pointer { finger: Some(finger), phase: Phase::Up, .. } => flight.finger(finger, None),
            Input::Pointer { finger: None, phase: Phase::Up, .. } => flight.control(bindings, None, LEFT_BUTTON, false),
            // Or the ship would turn back to where the mouse was when the game paused.
            Input::Pointer { finger: None, pixel, .. } if cover.is_some() => {
                let field = self.session.game.world.field.size;
                self.session.pointing.move_mouse(
                    bindings.mouse_seat(flight.seats()),
                    shared.page_place(pixel),
                    false,
                    field,
                );
            }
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
        if self.hold != Some(Hold::FirstMove) && !self.world().is_choosing() {
            self.hold = Some(Hold::COUNT_IN);
        }
        Outcome::open(Pause::new(&self.session, self.challenge.clone()))
    }
}
