//! How a side can expect the game to end, with its forces placed so.
//!
//! Its chance of having a prize follows from the forces that bear on it. The fight
//! for each prize moves the lead one way or the other, and adds to the doubt. What counts is the lead
//! *in units of that doubt*, so a side that is ahead plays safe and one that is behind gambles.

use std::ops::{Add, Mul};

use super::appraisal::Appraisal;
use super::prizes::Prize;
use super::warfare::Warfare;

/// What a side has for a prize.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Forces {
    /// At it, or on the way there.
    pub(super) present: f64,
    /// In its lane, if it is the side's own.
    pub(super) covering: f64,
}

impl Add for Forces {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            present: self.present + other.present,
            covering: self.covering + other.covering,
        }
    }
}

impl Mul<f64> for Forces {
    type Output = Self;

    fn mul(self, times: f64) -> Self {
        Self {
            present: self.present * times,
            covering: self.covering * times,
        }
    }
}

/// Points that are not yet sure.
#[derive(Clone, Copy, Debug, Default)]
struct Prospect {
    mean: f64,
    variance: f64,
}

pub(super) struct Forecast<'a> {
    appraisal: &'a Appraisal<'a>,
    prizes: &'a [Prize],
    /// What the side makes of an enemy that it might attack, where 1 is his true strength.
    daring: f64,
    /// For each prize.
    forces: Vec<(Forces, Prospect)>,
    lead: Prospect,
}

impl<'a> Forecast<'a> {
    pub(super) fn new(
        appraisal: &'a Appraisal<'a>,
        prizes: &'a [Prize],
        fixed: &[Forces],
        daring: f64,
    ) -> Self {
        let sum = |part: fn(&Prize) -> f64| prizes.iter().map(part).sum::<f64>();
        let at_stake = sum(|prize| prize.value) + appraisal.world.victory.loss_points;
        let fortune = appraisal.warfare.fortune * at_stake;
        let lead = Prospect {
            mean: appraisal.lead_but_for_objectives()
                - unity(1.0, appraisal)
                - sum(|prize| prize.denied),
            variance: fortune * fortune + f64::EPSILON,
        };
        let forces = vec![Default::default(); prizes.len()];
        let mut forecast = Self {
            appraisal,
            prizes,
            daring,
            forces,
            lead,
        };
        for (prize, &forces) in fixed.iter().enumerate() {
            forecast.add(prize, forces);
        }
        forecast
    }

    /// How well the side stands, with some more points for what it would sooner do.
    pub(super) fn merit(&self, leaning: f64) -> f64 {
        (self.lead.mean + leaning) / self.lead.variance.sqrt()
    }

    pub(super) fn present_at(&self, prize: usize) -> f64 {
        self.forces[prize].0.present
    }

    pub(super) fn add(&mut self, prize: usize, more: Forces) {
        let (forces, before) = self.forces[prize];
        self.forces[prize].0 = forces + more;
        let after = self.prospect(prize);
        self.forces[prize].1 = after;
        self.lead.mean += after.mean - before.mean;
        self.lead.variance += after.variance - before.variance;
    }

    /// The side's chance of having a prize.
    pub(super) fn chance(&self, prize: usize) -> f64 {
        let (Forces { present, covering }, prize) = (self.forces[prize].0, &self.prizes[prize]);
        let token = self.appraisal.usual_unit / 10.0;
        let Warfare {
            holders_edge: edge,
            exits,
            judgement,
            ..
        } = self.appraisal.warfare;
        let holders = prize.enemy * self.daring * judgement.in_attack * edge;
        let (own, enemy) = match prize.is_ours {
            true if prize.needs_guard && !prize.is_spoken_for && present < token => return 0.0,
            true => (
                present + covering + token,
                prize.enemy * judgement.in_defence / edge,
            ),
            false if prize.is_our_exit => (present, exits.guards * holders + token),
            // A side that is winning has no need to attack where it is outnumbered, but to end the game.
            false
                if !self.appraisal.is_pressed
                    && !prize.is_decisive
                    && present < judgement.least_odds * prize.enemy =>
            {
                return 0.0;
            }
            false => (present, holders + token),
        };
        let might = |force: f64| force * if judgement.has_square_law { force } else { 1.0 };
        might(own) / (might(own) + might(enemy))
    }

    /// What the side can expect of a prize and of the fight for it.
    fn prospect(&self, index: usize) -> Prospect {
        let (appraisal, prize, present) =
            (self.appraisal, &self.prizes[index], self.present_at(index));
        let share = if prize.is_our_exit {
            present.min(prize.leavers * appraisal.usual_unit) / appraisal.own_power
        } else {
            1.0
        };
        let stake = appraisal.warfare.judgement.stake
            * appraisal.world.victory.loss_points
            * present.min(prize.enemy);
        let (won, lost) = (
            prize.value * share + stake / appraisal.enemy_power,
            stake / appraisal.own_power,
        );
        let (chance, swing) = (self.chance(index), won + lost);
        Prospect {
            mean: chance * swing - lost + unity(present / appraisal.own_power, appraisal),
            variance: swing * swing * chance * (1.0 - chance),
        }
    }
}

/// What it is worth to have a share of the army in one place.
fn unity(share: f64, appraisal: &Appraisal<'_>) -> f64 {
    2.0 * appraisal.warfare.cost_of_dividing * appraisal.world.victory.loss_points * share * share
}
