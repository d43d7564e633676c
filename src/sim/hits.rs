//! Applies the tick's contacts, earliest first. Each thing is destroyed, and scores, once.

use super::{
    Event, Killer, World,
    collision::{Body, Collisions, Contact},
    ticks,
};
use crate::rules::Rules;

impl World {
    pub(super) fn resolve_hits(&mut self, rules: &Rules, collisions: &mut Collisions, events: &mut Vec<Event>) {
        collisions.find(self, rules);
        for &contact in &collisions.contacts {
            self.apply(rules, contact, &mut collisions.destroyed, events);
        }
        // From the highest index down, so that a removal moves nothing that is still to go.
        // Pieces join only now, where nothing can hit them until the next tick.
        while let Some(body) = collisions.destroyed.pop() {
            match body {
                Body::Rock(index) => {
                    let rock = self.board.rocks.swap_remove(index);
                    self.board.explosions.push(ticks(rules.rocks.explosion));
                    self.break_rock(rules, rock, events);
                }
                Body::Saucer(index) => events.push(Event::SaucerDestroyed(self.saucers.swap_remove(index))),
                Body::Shot(_) | Body::Ship(_) => {}
            }
        }
    }

    /// `destroyed` is kept in order.
    fn apply(
        &mut self,
        rules: &Rules,
        Contact { striker, target, .. }: Contact,
        destroyed: &mut Vec<Body>,
        events: &mut Vec<Event>,
    ) {
        let is_there = |body| match body {
            Body::Shot(index) => self.shots[index].life > 0,
            Body::Ship(index) => self.players[index].is_flying(),
            Body::Saucer(_) | Body::Rock(_) => destroyed.binary_search(&body).is_err(),
        };
        match (is_there(striker), is_there(target), striker) {
            (true, true, _) => {}
            // A shot that arrives as a rock breaks is spent on it, not saved for its pieces.
            (true, false, Body::Shot(index)) => return self.shots[index].life = 0,
            _ => return,
        }
        for (body, other) in [(target, striker), (striker, target)] {
            self.credit(rules, other, body, events);
        }
        for (body, other) in [(target, striker), (striker, target)] {
            match body {
                Body::Shot(index) => {
                    self.shots[index].life = 0;
                    let shooter = self.shots[index].owner.player().filter(|_| !matches!(other, Body::Ship(_)));
                    events.extend(shooter.map(|player| Event::ShotHit { player }));
                }
                Body::Ship(index) => self.strike_ship(rules, index, self.as_killer(other), events),
                Body::Saucer(_) | Body::Rock(_) => destroyed.insert(destroyed.partition_point(|&it| it < body), body),
            }
        }
    }

    fn as_killer(&self, body: Body) -> Killer {
        match body {
            Body::Shot(index) => Killer::Shot(self.shots[index].owner),
            Body::Saucer(_) => Killer::Saucer,
            // Ships pass through each other.
            Body::Rock(_) | Body::Ship(_) => Killer::Rock,
        }
    }

    /// Scores `victim` for the player behind `killer`, if there is one.
    fn credit(&mut self, rules: &Rules, killer: Body, victim: Body, events: &mut Vec<Event>) {
        let player = match killer {
            Body::Shot(index) => self.shots[index].owner.player(),
            Body::Ship(index) => Some(index),
            Body::Saucer(_) | Body::Rock(_) => None,
        };
        match (player, victim) {
            (Some(player), Body::Rock(index)) => {
                let rock = self.board.rocks[index];
                let bounty = if rock.gun > 0 { rules.gunners.score } else { 0 };
                self.award_at(rules, player, rules.rock(rock.size).score + bounty, rock.position, events);
                self.maybe_drop_pickup(rules, rock.position);
            }
            (Some(player), Body::Saucer(index)) => {
                let saucer = self.saucers[index];
                self.award_at(rules, player, rules.saucer(saucer.size).score, saucer.position, events);
            }
            _ => {}
        }
    }
}
