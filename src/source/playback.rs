//! A game that plays by itself: a scenario, a replay or the autopilot.

use super::{Game, Scenario, Source, replay::Replay};
use crate::{
    draw::{Comfort, Effects},
    picture::Picture,
    pilot::{Autopilot, Skill},
    sim::{Command, Commands, TICKS_PER_SECOND, World, seconds, ticks},
};

/// Seconds. It covers the longest afterglow, and the effects before that.
const BOOKMARK_LEAD: u32 = 20;

pub struct Playback {
    pub game: Game,
    /// The first saved world that simulating did not reproduce, by its tick.
    pub first_difference: Option<u32>,
    script: Script,
    autopilot: Autopilot,
    /// A scenario as it was a little before the end of the last long seek, so that a step back need not start over.
    bookmark: Option<(World, Autopilot)>,
}

enum Script {
    Scenario(Box<Scenario>),
    Replay(Box<Replay>),
}

impl Script {
    /// As it is at the start.
    fn autopilot(&self) -> Autopilot {
        match self {
            Self::Scenario(scenario) => Autopilot::new(scenario.autopilot.unwrap_or(Skill::Unhampered), scenario.seed),
            Self::Replay(_) => Autopilot::new(Skill::Unhampered, 0),
        }
    }
}

impl From<Scenario> for Playback {
    fn from(scenario: Scenario) -> Self {
        Self::new(Game::new(scenario.rules.clone(), scenario.start.clone()), Script::Scenario(scenario.into()))
    }
}

impl From<Replay> for Playback {
    fn from(replay: Replay) -> Self {
        Self::new(Game::new(replay.header.rules.clone(), replay.world_before(0)), Script::Replay(replay.into()))
    }
}

impl Playback {
    fn new(game: Game, script: Script) -> Self {
        Self { game, first_difference: None, autopilot: script.autopilot(), script, bookmark: None }
    }

    /// Ticks since the start. In a later file of a long game, the world has counted more.
    pub fn tick(&self) -> u32 {
        self.game.world.tick - self.replay().map_or(0, |replay| replay.first_tick)
    }

    /// The last tick.
    pub fn end(&self) -> u32 {
        match &self.script {
            Script::Scenario(scenario) => scenario.end,
            Script::Replay(replay) => replay.end(),
        }
    }

    pub fn seed(&self) -> u64 {
        match &self.script {
            Script::Scenario(scenario) => scenario.seed,
            Script::Replay(replay) => replay.header.seed,
        }
    }

    /// Simulates every tick as far as the [`Self::first_difference`], which it returns, and goes to the end.
    /// Only up to there do the saved worlds tell what the simulation will cost.
    #[must_use]
    pub fn verify(&mut self) -> Option<u32> {
        self.seek(0);
        while self.tick() < self.end() && self.first_difference.is_none() {
            self.step();
        }
        self.seek(self.end());
        self.first_difference
    }

    pub fn replay(&self) -> Option<&Replay> {
        match &self.script {
            Script::Scenario(_) => None,
            Script::Replay(replay) => Some(replay),
        }
    }

    /// Plays one tick, and returns the commands that it took.
    pub fn step(&mut self) -> Commands {
        let tick = self.tick() as usize;
        let listed = |commands: &[Commands]| commands.get(tick).copied().unwrap_or_default();
        let commands = match &self.script {
            Script::Scenario(scenario) if scenario.autopilot.is_some() => {
                let (flown, pressed) =
                    (self.autopilot.fly_all(&self.game.world, &self.game.rules), listed(&scenario.commands));
                std::array::from_fn(|player| Command(flown[player].0 | pressed[player].0))
            }
            Script::Scenario(scenario) => listed(&scenario.commands),
            Script::Replay(replay) => listed(&replay.commands),
        };
        self.game.step(commands);

        // Taking up the saved world keeps a replay true even where the simulation has changed since.
        if let Some(saved) = self.replay().and_then(|replay| replay.world_at(self.tick()))
            && saved.checksum() != self.game.world.checksum()
        {
            self.first_difference = Some(self.first_difference.unwrap_or(u32::MAX).min(self.tick()));
            self.game.world = saved;
        }
        commands
    }

    /// Goes to any tick. In a replay that takes at most a few seconds' ticks.
    pub fn seek(&mut self, tick: u32) {
        // Starting a little early brings back the explosions that are still showing.
        let early = tick.saturating_sub(ticks(Effects::MEMORY));
        let start = match &self.script {
            Script::Replay(replay) if tick < self.tick() || early > self.tick() + 3 * TICKS_PER_SECOND => {
                Some(replay.world_before(early))
            }
            Script::Scenario(scenario) if tick < self.tick() => {
                let bookmark = self.bookmark.clone().filter(|(world, _)| world.tick <= early);
                let (world, autopilot) = bookmark.unwrap_or_else(|| (scenario.start.clone(), self.script.autopilot()));
                self.autopilot = autopilot;
                Some(world)
            }
            _ => None,
        };
        if let Some(start) = start {
            self.game = Game::new(self.game.rules.clone(), start);
        }
        while self.tick() < tick {
            self.step();
            if self.tick().saturating_add(ticks(BOOKMARK_LEAD)) == tick && self.replay().is_none() {
                self.bookmark = Some((self.game.world.clone(), self.autopilot.clone()));
            }
        }
    }

    /// The tick that a moment is drawn from, and how many seconds the moment lags behind it.
    pub(crate) fn locate(time: f64) -> (u32, f32) {
        let tick = (time * f64::from(TICKS_PER_SECOND) - 1e-6).ceil() as u32;
        (tick, (seconds(tick) - time).max(0.0) as f32)
    }

    pub fn draw(&mut self, time: f64, comfort: Comfort, picture: &mut Picture) {
        let (tick, lag) = Self::locate(time);
        self.seek(tick);
        self.game.draw(lag, comfort, picture);
    }
}

impl Source for Playback {
    fn length(&self) -> f64 {
        seconds(self.end())
    }

    fn show(&mut self, time: f64, picture: &mut Picture) {
        self.draw(time, Comfort::default(), picture);
    }

    /// A scenario runs on past its end, and a replay cannot.
    fn nearest_moment(&self, time: f64) -> f64 {
        if self.replay().is_some() && ticks(time) > self.end() {
            log::warn!("the replay ends at {:.2} s", self.length());
            return self.length();
        }
        seconds(ticks(time))
    }

    fn look(&self) -> Option<&str> {
        Some(self.game.look())
    }

    fn copy(&self) -> Option<Box<dyn Source>> {
        Some(Box::new(Self::from(self.replay()?.clone())))
    }

    fn playback(&mut self) -> Option<&mut Playback> {
        Some(self)
    }
}
