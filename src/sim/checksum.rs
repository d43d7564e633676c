//! A hash of the whole world, which `halation run` prints and replays are verified by.
//!
//! It is of the values and order written here, and not of how the structs are laid out, so it stays the same as they
//! change. Each struct is taken apart in full, so a new field does not compile until it has a place. That place is
//! [`Checksum::addition`], which leaves the checksum of every game that does not use the field as it was.

use std::hash::Hasher;

use serde::Serialize;

use super::{Board, Pickup, Player, Rock, Saucer, Ship, Shot, Timers, World};

#[derive(Default)]
struct Checksum {
    additions: Vec<u8>,
}

impl World {
    pub fn checksum(&self) -> u64 {
        let Self {
            tick,
            field,
            players,
            board,
            saucers,
            shots,
            pickups,
            turn,
            banner,
            spawns,
            game_over,
            voyage,
            swarm,
            goal,
            later,
            resting_board,
            random,
        } = self;
        let mut checksum = Checksum::default();
        let players: Vec<_> = players.iter().enumerate().map(|(index, it)| checksum.player(index, it)).collect();
        let saucers = each(saucers, |&Saucer { size, position, velocity, next_course, next_shot }| {
            (size, position, velocity, next_course, next_shot)
        });
        shots.iter().enumerate().for_each(|(index, shot)| checksum.named_addition(("punch", index), &shot.punch));
        let shots =
            each(shots, |&Shot { owner, position, velocity, life, punch: _ }| (owner, position, velocity, life));
        checksum.named_addition("voyage", voyage);
        checksum.named_addition("swarm", swarm);
        checksum.named_addition("goal", goal);
        checksum.addition("later", each(later, |it| bytes(it)));
        let pickups = each(pickups, |&Pickup { kind, position, velocity, life }| (kind, position, velocity, life));
        let (board, resting) = (board_values(board), resting_board.as_ref().map(board_values));
        checksum.finish((
            tick, field, players, board, saucers, shots, pickups, turn, banner, spawns, game_over, resting, random,
        ))
    }
}

impl Checksum {
    /// Counts a value by its name, and only if it is not the one that a stored world without it gets.
    fn addition<T: Serialize + Default + PartialEq>(&mut self, name: impl Serialize, value: T) {
        if value != T::default() {
            self.additions.extend(bytes((name, value)));
        }
    }

    /// Counts a struct as it is stored: by the names of its fields, less any that it leaves out.
    fn named_addition<T: Serialize + Default + PartialEq>(&mut self, name: impl Serialize, value: &T) {
        if *value != T::default() {
            self.additions.extend(rmp_serde::to_vec_named(&(name, value)).expect("a world is plain data"));
        }
    }

    fn player<'a>(&mut self, index: usize, player: &'a Player) -> impl Serialize + use<'a> {
        let Player {
            score,
            lives,
            presence,
            ship,
            multiplier,
            timers,
            jump_cooldown,
            reload,
            lull,
            streak,
            held,
            wants_shot,
        } = player;
        let Ship { position, velocity, heading, turning, thrusting } = ship;
        let ship = (position, velocity, heading, turning, thrusting);
        let [shield, double_shot] = Timers::ALWAYS_STORED.map(|kind| timers[kind]);
        for (kind, left) in timers.running().filter(|timer| !Timers::ALWAYS_STORED.contains(&timer.0)) {
            self.addition(("timer", index, kind), left);
        }
        (
            score,
            lives,
            presence,
            ship,
            multiplier,
            shield,
            double_shot,
            jump_cooldown,
            reload,
            lull,
            streak,
            held,
            wants_shot,
        )
    }

    fn finish(self, values: impl Serialize) -> u64 {
        let mut hasher = fnv::FnvHasher::default();
        hasher.write(&bytes(values));
        hasher.write(&self.additions);
        hasher.finish()
    }
}

fn board_values(board: &Board) -> impl Serialize {
    let Board {
        rocks,
        wave,
        since_wave_started: started,
        since_wave_ended: ended,
        since_rock_broke: broke,
        explosions,
        saucers_sent,
        next_saucer,
        next_beat,
        high_beat,
    } = board;
    let rocks = each(rocks, |&Rock { size, position, velocity, outline, spin, gun }| {
        (size, position, velocity, outline, spin, gun)
    });
    (rocks, wave, started, ended, broke, explosions, saucers_sent, next_saucer, next_beat, high_beat)
}

fn each<T, Values>(things: &[T], values: impl Fn(&T) -> Values) -> Vec<Values> {
    things.iter().map(values).collect()
}

fn bytes(values: impl Serialize) -> Vec<u8> {
    rmp_serde::to_vec(&values).expect("a world is plain data")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_addition_counts_only_once_it_is_used() {
        let with = |name: &str, ore: u32| {
            let mut checksum = Checksum::default();
            checksum.addition(name, ore);
            checksum.finish(7)
        };
        assert_eq!(with("ore", 0), Checksum::default().finish(7));
        assert!(with("ore", 1) != with("ore", 0) && with("ore", 1) != with("dust", 1));
    }
}
