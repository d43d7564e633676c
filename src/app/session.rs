//! One game in play: elapsed time into ticks, and each tick to the recorder, the speaker and the pads.

use std::fs::File;

use anyhow::Result;

use super::Request;
use crate::{
    autopilot::Autopilot,
    files,
    game::Game,
    input::{Device, Flight},
    replay::{Header, MarkKind, Recorder, Replay},
    sim::{Button, Commands, Event, TICKS_PER_SECOND, World, seconds},
    sound,
    store::{Claim, Replays, Score, Settings},
};

/// Ticks between auto-fire's presses, for a gun that does not repeat by itself.
const AUTO_FIRE_TICKS: u32 = 20;

pub struct Session {
    pub game: Game,
    pub header: Header,
    /// Its replay's name.
    pub name: String,
    pub flight: Flight,
    pub assisted: bool,
    /// The tick at which the game ended.
    pub ended: Option<u32>,
    /// Ticks that are due but not yet made: less than one, between frames.
    due: f64,
    recording: Option<(Recorder, Claim)>,
    autopilot: Autopilot,
}

impl Session {
    pub fn new(header: Header, world: World, starter: Device) -> Self {
        let together = world.players.len() > 1 && !world.takes_turns() && !header.autopilot_partner;
        Self {
            assisted: header.autopilot_partner,
            game: Game::new(header.rules.clone(), world),
            header,
            name: Replays::new_name(),
            flight: Flight::new(together, starter),
            ended: None,
            due: 0.0,
            recording: None,
            autopilot: Autopilot::default(),
        }
    }

    /// Takes up an unfinished game at its last saved world.
    pub fn resume(claim: Claim, starter: Device) -> Result<Self> {
        let opened =
            Replay::load(&claim.path).and_then(|replay| Ok((replay, File::options().write(true).open(&claim.path)?)));
        let (replay, file) = match opened {
            Ok(opened) => opened,
            Err(error) => {
                claim.close();
                return Err(error);
            }
        };
        let mut session = Self::new(replay.header.clone(), replay.world_before(replay.end()), starter);
        session.assisted |= replay.marks.iter().any(|mark| mark.kind == MarkKind::Assist);
        session.name = files::stem(&claim.path);
        session.recording = Some((Recorder::resume(file, &replay), claim));
        Ok(session)
    }

    pub fn record(&mut self, replays: &Replays) -> Result<()> {
        let (claim, file) = replays.create(&self.name)?;
        self.recording = Some((Recorder::start(file, self.header.clone(), &self.game.world), claim));
        Ok(())
    }

    /// Makes the present moment the one that a crash would come back to.
    pub fn save(&mut self) {
        if let Some((recorder, _)) = &mut self.recording {
            recorder.save(&self.game.world);
        }
    }

    pub fn stop_recording(&mut self, may_continue: bool) -> Result<()> {
        let Some((recorder, claim)) = self.recording.take() else {
            return Ok(());
        };
        let written = recorder.finish(&self.game.world);
        if !may_continue {
            claim.close();
        }
        written
    }

    /// How many of the players are not the autopilot.
    pub fn people(&self) -> usize {
        if self.header.autopilot_partner { 1 } else { self.game.world.players.len() }
    }

    /// Each person's entry for the table. The first has `initials`.
    pub fn scores(&self, initials: &str) -> Vec<Score> {
        let world = &self.game.world;
        let entry = |index: usize| Score {
            mode: self.header.mode.clone(),
            score: world.players[index].score,
            initials: if index == 0 { initials } else { "---" }.into(),
            date: jiff::ZonedDateTime::now().date().to_string(),
            wave: world.wave_of(index),
            assisted: self.assisted,
            replay: self.name.clone(),
            player: index as u32 + 1,
        };
        (0..self.people()).map(entry).collect()
    }

    /// How many seconds the picture is behind the last tick.
    pub fn lag(&self) -> f32 {
        (seconds(1) * (1.0 - self.due)) as f32
    }

    pub fn advance(&mut self, elapsed: f64, settings: &Settings, requests: &mut Vec<Request>) {
        self.due += elapsed * f64::from(TICKS_PER_SECOND) * f64::from(settings.game_speed) / 100.0;
        // Without the allowance, sixty frames of 1/60 s could add up to a hair under 120 ticks.
        while self.due > 1.0 - 1e-3 {
            self.due -= 1.0;
            let commands = self.commands(settings);
            let was_over = self.game.world.game_over;
            self.game.step(commands);

            let world = &self.game.world;
            let newly_assisted = !was_over && settings.assists() && !std::mem::replace(&mut self.assisted, true);
            if let Some((recorder, _)) = self.recording.as_mut().filter(|_| !was_over) {
                if newly_assisted {
                    recorder.mark(MarkKind::Assist, world);
                }
                recorder.record(commands, world);
            }
            requests.extend(sound::cues(world).map(Request::Sound));
            if settings.rumble {
                requests.extend(world.events().iter().filter_map(|event| self.rumble(event)));
            }
            if world.game_over && !was_over {
                // The score and the replay are closed on this very tick.
                self.due = self.due.min(1.0);
                return;
            }
        }
    }

    fn commands(&mut self, settings: &Settings) -> Commands {
        let Game { world, rules, .. } = &self.game;
        let mut commands = self.flight.next_commands();
        if settings.auto_fire && (rules.gun.repeat > 0.0 || world.tick.is_multiple_of(AUTO_FIRE_TICKS)) {
            commands = commands.map(|command| command.with(Button::Fire, true));
        } else if settings.auto_fire && (world.tick + 1).is_multiple_of(AUTO_FIRE_TICKS) {
            commands = commands.map(|command| command.with(Button::Fire, false));
        }
        if self.header.autopilot_partner {
            commands[1] = self.autopilot.fly(world, rules, 1);
        }
        commands
    }

    fn rumble(&self, event: &Event) -> Option<Request> {
        let (player, strength, seconds) = match *event {
            Event::ShipDestroyed { player, .. } => (player, 1.0, 0.45),
            Event::ShipJumped { player, .. } | Event::PickedUp { player, .. } => (player, 0.35, 0.1),
            _ => return None,
        };
        let pad = self.flight.pad_of(player).filter(|_| player == 0 || !self.header.autopilot_partner)?;
        Some(Request::Rumble { pad, strength, seconds })
    }
}
