//! What makes a game a challenge: something to achieve before a time is up, and the medals for doing it well.

use anyhow::{Result, ensure};
use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Event, Leg, Owner, TICK, World, direction, seconds};
use crate::rules::{Escape, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum GoalKind {
    /// Destroy everything, quickly.
    Clear,
    /// Fly through each gate in turn, quickly.
    Gates,
    Score,
    Survive,
    /// Cut the rocks into pieces of one size.
    Split,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Medal {
    Bronze,
    Silver,
    Gold,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Gate {
    pub position: Vec2,
    /// The way through, in degrees. A ship may pass either way.
    pub heading: f32,
    pub width: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Goal {
    pub kind: GoalKind,
    /// The result that each medal takes, from bronze up.
    pub marks: [f64; 3],
    /// The last tick.
    pub limit: u32,
    pub gates: Vec<Gate>,
    /// How many pieces a split is into.
    pub pieces: u32,
    /// How often the gun may fire, if that is limited.
    pub shots: Option<u32>,
    /// The area of all the rocks at the start.
    pub area: f32,
    pub gates_passed: usize,
    pub shots_fired: u32,
    /// Seconds, points or per cent. Against the clock there is none until the goal is reached.
    pub result: Option<f64>,
}

impl Medal {
    pub const ALL: [Self; 3] = [Self::Bronze, Self::Silver, Self::Gold];

    pub fn label(self) -> &'static str {
        ["BRONZE", "SILVER", "GOLD"][self as usize]
    }
}

impl GoalKind {
    /// Whether less is better.
    pub fn is_race(self) -> bool {
        matches!(self, Self::Clear | Self::Gates)
    }

    /// A result with its unit.
    pub fn show(self, result: f64) -> impl std::fmt::Display {
        std::fmt::from_fn(move |f| match self {
            Self::Clear | Self::Gates | Self::Survive => write!(f, "{result:.2} s"),
            Self::Score => write!(f, "{result:.0}"),
            Self::Split => write!(f, "{result:.1}%"),
        })
    }
}

impl Gate {
    /// From its middle to one post.
    pub fn half(&self) -> Vec2 {
        direction(self.heading).perp() * self.width / 2.0
    }
}

impl Goal {
    pub const MOST_GATES: usize = 200;
    pub const MOST_PIECES: u32 = 32;

    pub fn medal_for(&self, result: f64) -> Option<Medal> {
        let earns = |mark: f64| if self.kind.is_race() { result <= mark } else { result >= mark };
        Medal::ALL.into_iter().rfind(|&medal| earns(self.marks[medal as usize]))
    }

    pub fn medal(&self) -> Option<Medal> {
        self.medal_for(self.result?)
    }

    /// The result as a whole number of which more is better, as a score table needs. It is 0 if there is none.
    pub fn merit(&self) -> u64 {
        // No challenge lasts a thousand seconds.
        self.result.map_or(0.0, |result| 100.0 * if self.kind.is_race() { 1000.0 - result } else { result }).round()
            as u64
    }

    pub fn next_gate(&self) -> Option<&Gate> {
        self.gates.get(self.gates_passed)
    }

    pub fn shots_left(&self) -> Option<u32> {
        self.shots.map(|shots| shots.saturating_sub(self.shots_fired))
    }
}

impl World {
    /// Brings the result up to date, and returns whether the attempt is over.
    pub(super) fn follow_goal(&mut self, rules: &Rules, events: &mut Vec<Event>) -> bool {
        let Some(mut goal) = self.goal.take() else { return false };
        let is_volley =
            |event: &&Event| matches!(event, Event::Fired { owner: Owner::Player(_), .. } | Event::WeaponFired { .. });
        goal.shots_fired = goal.shots_fired.saturating_add(events.iter().filter(is_volley).count() as u32);
        if let Some(&gate) = goal.next_gate().filter(|gate| self.is_in_gate(rules, gate)) {
            goal.gates_passed += 1;
            events.push(Event::GatePassed { gate, number: goal.gates_passed });
        }

        let (time, before) = ((seconds(self.tick) * 100.0).round() / 100.0, goal.medal());
        goal.result = match goal.kind {
            // A stage may take a moment to bring its boss.
            GoalKind::Clear if self.spawns && self.is_boss_stage(rules) => {
                (self.voyage.leg != Leg::Fighting).then_some(time)
            }
            GoalKind::Clear => self.is_clear(rules).then_some(time),
            GoalKind::Gates => goal.next_gate().is_none().then_some(time),
            GoalKind::Score => Some(self.players[0].score as f64),
            GoalKind::Survive if self.a_person_has_ships() => Some(time),
            GoalKind::Survive => goal.result,
            GoalKind::Split => Some(self.evenness(&goal)),
        };
        events.extend(goal.medal().filter(|_| goal.medal() > before).map(|medal| Event::MedalWon { medal }));

        let is_spent = goal.shots_fired > 0 && goal.shots_left() == Some(0) && self.shots_of(Owner::Player(0)) == 0;
        // With no gun, bombs are all that there is to spend.
        let has_no_bomb = rules.escape() == Escape::Bomb && self.swarm.bombs[0] == 0 && self.swarm.shocks.is_empty();
        let is_spent = is_spent || goal.shots == Some(0) && has_no_bomb;
        let is_over = match goal.kind {
            GoalKind::Gates => goal.result.is_some(),
            GoalKind::Survive => !self.a_person_has_ships(),
            GoalKind::Clear if goal.result.is_some() => true,
            GoalKind::Split if self.voyage.rocks.len() >= goal.pieces as usize => true,
            _ => is_spent && self.voyage.blasts.is_empty() || !self.spawns && self.is_clear(rules),
        };
        let is_over = is_over || self.tick >= goal.limit;
        self.goal = Some(goal);
        is_over
    }

    /// `is_placed` is given a position.
    pub(super) fn check_goal(&self, is_placed: impl Fn(Vec2) -> bool) -> Result<()> {
        let Some(goal) = &self.goal else { return Ok(()) };
        let is_gate = |gate: &Gate| is_placed(gate.position) && gate.heading.abs() <= 1e6 && gate.width.abs() <= 1e5;
        ensure!(
            goal.gates.len() <= Goal::MOST_GATES
                && goal.gates.iter().all(is_gate)
                && goal.gates_passed <= goal.gates.len()
                && goal.shots.is_none_or(|shots| shots <= 1000)
                && goal.marks.iter().chain(&goal.result).all(|mark| mark.is_finite()),
            "its goal is impossible"
        );
        Ok(())
    }

    fn is_in_gate(&self, rules: &Rules, gate: &Gate) -> bool {
        self.ships().any(|(_, ship)| {
            let offset = direction(-gate.heading).rotate(self.field.offset(gate.position, ship.position));
            offset.x.abs() <= rules.ship.radius + ship.velocity.length() * TICK / 2.0
                && offset.y.abs() <= gate.width / 2.0
        })
    }

    /// Whether nothing is left to destroy and nothing is still to come, or a boss has fallen, which ends all else.
    pub(crate) fn is_clear(&self, rules: &Rules) -> bool {
        let others = self.board.rocks.len() + self.saucers.len() + self.swarm.darts.len() + self.later.len();
        self.targets(rules) + others == 0 || self.voyage.leg != Leg::Fighting
    }

    /// The smallest of the largest pieces, in per cent of a fair share.
    fn evenness(&self, goal: &Goal) -> f64 {
        let areas = self.voyage.rocks.iter().map(|rock| rock.outline.area());
        let has_enough = |&area: &f32| areas.clone().filter(|&other| other >= area).count() >= goal.pieces as usize;
        let smallest = areas.clone().filter(has_enough).fold(0.0, f32::max);
        f64::from((1000.0 * smallest * goal.pieces as f32 / goal.area.max(1.0)).round()) / 10.0
    }
}
