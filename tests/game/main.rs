//! Everything that needs neither a GPU nor a display.

mod allocation;
mod arcade;
mod challenges;
mod cli;
#[path = "../common/mod.rs"]
mod common;
mod cutting;
mod daily;
mod drawings;
mod failing_disk;
mod faults;
mod front_end;
mod hands;
mod imports;
mod input;
mod kept_games;
mod looks;
mod modern;
mod modes;
mod properties;
mod pruning;
mod released;
mod reload;
mod replays;
mod requests;
mod results;
mod rule_files;
mod shader_errors;
mod soak;
mod sound;
mod sounds;
mod storage;
mod streams;
mod swarm;
mod timing;
mod unfinished;
mod visits;
mod voyage;
mod voyage_files;
mod voyage_visits;

use halation::{
    rules::RockSize,
    sim::{Event, World, seconds, ticks},
    source::Playback,
};

/// What tests ask of a scenario that is being played.
trait Play {
    fn world(&self) -> &World;
    fn at(&mut self, time: f64) -> &World;
    /// Plays until it is so, for at most two minutes, and returns the time.
    fn until(&mut self, is_so: impl Fn(&World) -> bool) -> f64;
    /// Plays on, and returns the time of each event that is wanted.
    fn times_of(&mut self, end: f64, is_wanted: impl Fn(&Event) -> bool) -> Vec<f64>;
}

impl Play for Playback {
    fn world(&self) -> &World {
        &self.game.world
    }

    fn at(&mut self, time: f64) -> &World {
        self.seek(ticks(time));
        self.world()
    }

    #[track_caller]
    fn until(&mut self, is_so: impl Fn(&World) -> bool) -> f64 {
        let give_up = self.tick() + ticks(120);
        while !is_so(self.world()) {
            assert!(self.tick() < give_up, "it did not happen");
            self.step();
        }
        seconds(self.tick())
    }

    fn times_of(&mut self, end: f64, is_wanted: impl Fn(&Event) -> bool) -> Vec<f64> {
        let mut times = Vec::new();
        while self.tick() < ticks(end) {
            self.step();
            times.extend(self.game.events().iter().filter(|event| is_wanted(event)).map(|_| seconds(self.tick())));
        }
        times
    }
}

/// A scenario in which nothing arrives.
fn quiet(text: &str) -> Playback {
    common::scenario(&format!("spawns = false\n{text}"))
}

fn rock_sizes(world: &World) -> Vec<RockSize> {
    world.board.rocks.iter().map(|rock| rock.size).collect()
}

fn has_ship(world: &World) -> bool {
    world.ships().next().is_some()
}

/// Small, still rocks in a row along the top, and then `others`, as a scenario lists them.
fn still_rocks(count: usize, others: &str) -> String {
    let row: String =
        (0..count).map(|index| format!("{{ size = 'small', position = [{}, 20] }}, ", 30 * index)).collect();
    format!("rocks = [{row}{others}]\n")
}
