//! The order in which a winning side is drawn up on a table, and which of its groups that holds.
//!
//! The first line keeps the ground that the designer gave it. A group behind it is free once the
//! battle is joined, or the army would be beaten a line at a time.

use sandtable_model::{Intent, Position, Stance};

use super::appraisal::{Appraisal, Group, Piece};
use super::prizes::Prizes;
use crate::nearby::Nearby;

/// The battle is joined when this share of an army has an enemy within so many turns' march.
const JOINED: (f64, f64) = (0.15, 1.6);

pub(super) struct Array<'a> {
    appraisal: &'a Appraisal<'a>,
    enemies: &'a Nearby<Position>,
    /// Once the battle is joined, the mean distance to the enemy. Troops beyond it are in the rear.
    rear: Option<f64>,
}

impl<'a> Array<'a> {
    pub(super) fn of(appraisal: &'a Appraisal<'a>, enemies: &'a Nearby<Position>) -> Option<Self> {
        if !appraisal.is_table || appraisal.is_pressed {
            return None;
        }
        let (mut mean_gap, mut engaged) = (0.0, 0.0);
        for member in appraisal.groups.iter().flat_map(|group| &group.members) {
            let (gap, share) = (
                gap(member, enemies),
                member.weight.power / appraisal.own_power,
            );
            mean_gap += gap * share;
            if gap < JOINED.1 * member.weight.pace {
                engaged += share;
            }
        }
        Some(Self {
            appraisal,
            enemies,
            rear: (engaged > JOINED.0).then_some(mean_gap),
        })
    }

    /// The share of a group that it holds: those who still stand fast near one of their side's prizes.
    pub(super) fn hold_on(&self, group: &Group, near: &[(usize, f64)], prizes: &Prizes) -> f64 {
        let is_behind =
            |rear| (group.members.iter()).all(|member| gap(member, self.enemies) > rear);
        if self.rear.is_some_and(is_behind) {
            return 0.0;
        }
        group.share(|member| {
            let mut near = near.iter().map(|&(prize, _)| &prizes.list[prize]);
            (member.intent).is_none_or(|intent| intent == Intent::new(Stance::Defend, None))
                && near.any(|prize| {
                    prize.is_ours
                        && prize.turns_from(member.place, member.weight.pace)
                            <= self.appraisal.warfare.judgement.near
                })
        })
    }
}

/// The distance to the nearest enemy in sight.
fn gap(member: &Piece, enemies: &Nearby<Position>) -> f64 {
    let nearest = enemies.nearest(member.place.centre);
    nearest.map_or(0.0, |(_, at)| at.distance(member.place.centre))
}
