//! The troops that are due to come on, as both sides can read from the turn track.

use sandtable_model::{Arrival, ScenarioEvent, World};

use super::appraisal::Piece;

/// A unit that is due, at its entry.
#[derive(Clone, Copy, Debug)]
pub(super) struct Due {
    pub(super) piece: Piece,
    /// The turns until it comes on.
    pub(super) wait: f64,
}

/// Each list has the soonest first.
#[derive(Debug, Default)]
pub(super) struct Reinforcements {
    pub(super) own: Vec<Due>,
    pub(super) enemy: Vec<Due>,
}

impl Reinforcements {
    pub(super) fn new(mut own: Vec<Due>, mut enemy: Vec<Due>) -> Self {
        for list in [&mut own, &mut enemy] {
            list.sort_by(|a, b| a.wait.total_cmp(&b.wait));
        }
        Self { own, enemy }
    }

    /// The best odds that a side will have within some turns, given its power and the enemy's now.
    pub(super) fn best_odds(&self, [mut own, mut enemy]: [f64; 2], turns: f64) -> f64 {
        let (mut best, mut enemies) = (own / enemy, self.enemy.iter().peekable());
        for due in self.own.iter().take_while(|due| due.wait <= turns) {
            own += due.piece.weight.power;
            while let Some(theirs) = enemies.next_if(|theirs| theirs.wait <= due.wait) {
                enemy += theirs.piece.weight.power;
            }
            best = best.max(own / enemy);
        }
        best
    }
}

/// An arrival, with the turn and time of its event if those are fixed.
pub(super) fn expected(mut arrival: Arrival, world: &World) -> Arrival {
    let event = arrival.event.map(|event| &world.events[event]);
    if let Some((turn, time)) = event.and_then(ScenarioEvent::fixed_moment) {
        (arrival.turn, arrival.time) = (Some(turn), time);
    }
    arrival
}
