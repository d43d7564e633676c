//! One game in play: elapsed time into ticks, and each tick to the recorder, the speaker and the pads.

use super::{
    DeviceRequest, DiskRequest, History, SavedGame, Score, Settings, pointing::Pointing, profile::Standing,
    shared::Shared,
};
use crate::{
    input::{Device, Flight},
    pilot::{Autopilot, Skill},
    sim::{Button, Command, Commands, Event, MOST_PLAYERS, TICKS_PER_SECOND, seconds, ticks},
    source::{
        Game, Tally,
        replay::{Footage, Header, MarkKind, Recorder, Stretch},
    },
};

/// Ticks between auto-fire's presses, for a gun that does not repeat by itself.
const AUTO_FIRE_TICKS: u32 = 20;

/// Seconds of a game that are kept for a clip of its end, with the effects that lead into that.
const FOOTAGE: f64 = 15.0;

pub(super) struct Session {
    pub game: Game,
    pub header: Header,
    /// Its replay's name.
    pub name: String,
    pub flight: Flight,
    pub pointing: Pointing,
    pub history: History,
    /// All of a challenge, which goes to disk only if it is a new best.
    pub footage: Footage,
    pub assisted: bool,
    /// Ticks that are due but not yet made: less than one, between frames.
    due: f64,
    recorder: Recorder,
    autopilot: Autopilot,
}

impl Session {
    pub(super) fn new(SavedGame { name, header, world, is_assisted, mut history }: SavedGame, starter: Device) -> Self {
        let together = world.players.len() > 1 && !world.takes_turns() && !header.autopilot_partner;
        history.progress.note(&world);
        Self {
            history,
            footage: Footage::new(world.clone(), if world.goal.is_some() { u32::MAX } else { ticks(FOOTAGE) }),
            assisted: is_assisted || header.autopilot_partner,
            game: Game::new(header.rules.clone(), world),
            autopilot: Autopilot::new(Skill::Unhampered, header.seed),
            header,
            name,
            flight: Flight::new(together, starter),
            pointing: Pointing::new(together),
            due: 0.0,
            recorder: Recorder::default(),
        }
    }

    /// Makes the present moment the one that a crash would come back to.
    pub(super) fn save(&mut self, shared: &mut Shared) {
        if let Some(stretch) = self.recorder.end_stretch(&self.game.world) {
            self.keep(stretch, shared);
        }
    }

    /// Ends the game with a tick of its own, so that its replay ends too.
    pub(super) fn give_up(&mut self, shared: &mut Shared) {
        self.step([Command::default().unattended(); MOST_PLAYERS], shared);
    }

    pub(super) fn as_saved(&self) -> SavedGame {
        let (name, header, world) = (self.name.clone(), self.header.clone(), self.game.world.clone());
        SavedGame { name, header, world, is_assisted: self.assisted, history: self.history.clone() }
    }

    pub(super) fn standing(&self) -> Standing {
        Standing::of(&self.header, &self.game.world)
    }

    /// How many of the players are not the autopilot.
    pub(super) fn people(&self) -> usize {
        self.standing().scores.len()
    }

    /// Each person's entry for the table. The first has the initials that were last used.
    pub(super) fn scores(&self, shared: &Shared) -> Vec<Score> {
        let (world, goal) = (&self.game.world, self.game.world.goal.as_ref());
        let entry = |index: usize| Score {
            mode: self.header.mode.clone(),
            title: self.header.title.clone(),
            score: goal.map_or(world.players[index].score, |goal| goal.merit()),
            result: goal.and_then(|goal| goal.result),
            medal: goal.and_then(|goal| goal.medal()),
            initials: if index == 0 { shared.settings.initials.as_str() } else { "---" }.into(),
            date: shared.machine.today.clone(),
            wave: world.wave_of(index),
            assisted: self.assisted,
            replay: self.name.clone(),
            player: index as u32 + 1,
        };
        (0..self.people()).map(entry).collect()
    }

    pub(super) fn counts_shots(&self) -> bool {
        self.game.world.goal.as_ref().is_some_and(|goal| goal.shots.is_some())
    }

    /// How many seconds the picture is behind the last tick.
    pub(super) fn lag(&self) -> f32 {
        (seconds(1) * (1.0 - self.due)) as f32
    }

    pub(super) fn advance(&mut self, elapsed: f64, shared: &mut Shared) {
        self.due += elapsed * f64::from(TICKS_PER_SECOND) * f64::from(shared.settings.game_speed) / 100.0;
        // Without the allowance, sixty frames of 1/60 s could add up to a hair under 120 ticks.
        while self.due > 1.0 - 1e-3 {
            self.due -= 1.0;
            let commands = self.commands(&shared.settings);
            let was_over = self.game.world.game_over;
            if !was_over && shared.settings.assists() && !std::mem::replace(&mut self.assisted, true) {
                self.recorder.mark(MarkKind::Assist, &self.game.world);
            }
            self.step(commands, shared);

            self.game.cues().for_each(|cue| shared.cue(cue));
            if shared.settings.rumble {
                self.game.events().iter().for_each(|event| self.rumble(event, shared));
            }
            if self.game.world.game_over && !was_over {
                // The score and the replay are closed on this very tick.
                self.due = self.due.min(1.0);
                return;
            }
        }
    }

    fn step(&mut self, commands: Commands, shared: &mut Shared) {
        let was_over = self.game.world.game_over;
        self.game.step(commands);
        if !was_over {
            Tally::count(&mut self.history.tallies, &self.game.world, self.game.events());
        }
        // While the autopilot has its turn, the pads are still the person's.
        self.flight.turn = if self.header.autopilot_partner { 0 } else { self.game.world.turn.into() };
        if !was_over && let Some(stretch) = self.recorder.record(commands, &self.game) {
            self.keep(stretch, shared);
        }
    }

    fn keep(&mut self, stretch: Stretch, shared: &mut Shared) {
        let stretch = Stretch { tallies: Some(self.history.tallies), ..stretch };
        self.history.progress.note(&stretch.world);
        if stretch.world.goal.is_none() {
            shared.ask_disk(DiskRequest::AddToGame(self.name.clone(), stretch.clone().into()));
        }
        self.footage.add(stretch);
    }

    fn commands(&mut self, settings: &Settings) -> Commands {
        let Game { world, rules, .. } = &self.game;
        self.flight.is_choosing = world.is_choosing();
        let mut commands = self.flight.next_commands();
        self.pointing.steer(&mut commands, &self.game);
        // It would throw away shots that are counted.
        let auto_fire = settings.auto_fire && !world.is_between_stages() && !self.counts_shots();
        if auto_fire && (rules.gun.repeat > 0.0 || world.tick.is_multiple_of(AUTO_FIRE_TICKS)) {
            commands = commands.map(|command| command.with(Button::Fire, true));
        } else if auto_fire && (world.tick + 1).is_multiple_of(AUTO_FIRE_TICKS) {
            commands = commands.map(|command| command.with(Button::Fire, false));
        }
        if self.header.autopilot_partner {
            commands[1] = self.autopilot.fly(world, rules, 1).unattended();
        }
        commands
    }

    fn rumble(&self, event: &Event, shared: &mut Shared) {
        let (player, strength, seconds) = match *event {
            Event::ShipDestroyed { player, .. } => (player, 1.0, 0.45),
            Event::ShieldBroke { player, .. } | Event::Bombed { player, .. } => (player, 0.7, 0.25),
            Event::ShipJumped { player, .. } | Event::Dashed { player, .. } | Event::PickedUp { player, .. } => {
                (player, 0.35, 0.1)
            }
            _ => return,
        };
        self.flight.pads_of(player).for_each(|pad| shared.ask_device(DeviceRequest::Rumble { pad, strength, seconds }));
    }
}
