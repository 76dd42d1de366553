//! The order in which a winning side is drawn up on a table, and which of its groups that holds.
//!
//! The first line keeps the ground that the designer gave it. A group behind it is free once the
//! battle is joined, or the army would be beaten a line at a time.

use sandtable_model::{Intent, Point, Stance};

use super::appraisal::{Appraisal, Piece};
use super::prizes::Prizes;

/// The battle is joined when this share of an army has an enemy within so many turns' march.
const JOINED: (f64, f64) = (0.15, 1.6);

pub(super) struct Array<'a> {
    appraisal: &'a Appraisal<'a>,
    /// For each group, whether the battle is joined and it is all further from the enemy than the mean.
    is_behind: Vec<bool>,
}

impl<'a> Array<'a> {
    pub(super) fn of(appraisal: &'a Appraisal<'a>) -> Option<Self> {
        if !appraisal.is_table || appraisal.is_pressed {
            return None;
        }
        let (mut mean_gap, mut engaged, mut least_gaps) = (0.0, 0.0, Vec::new());
        for group in &appraisal.groups {
            let mut least = f64::INFINITY;
            for member in &group.members {
                let (gap, share) = (
                    gap(member, appraisal),
                    member.weight.power / appraisal.own_power,
                );
                (mean_gap, least) = (mean_gap + gap * share, least.min(gap));
                if gap < JOINED.1 * member.weight.pace {
                    engaged += share;
                }
            }
            least_gaps.push(least);
        }
        let is_behind = |gap: f64| engaged > JOINED.0 && gap > mean_gap;
        Some(Self {
            appraisal,
            is_behind: least_gaps.into_iter().map(is_behind).collect(),
        })
    }

    /// The share of a group that it holds: those who still stand fast near one of their side's prizes.
    pub(super) fn hold_on(&self, group: usize, near: &[(usize, f64)], prizes: &Prizes) -> f64 {
        if self.is_behind[group] {
            return 0.0;
        }
        self.appraisal.groups[group].share(|member| {
            let mut near = near.iter().map(|&(prize, _)| &prizes.list[prize]);
            (member.intent).is_none_or(|intent| intent == Intent::new(Stance::Defend, None))
                && near.any(|prize| {
                    prize.is_ours
                        && self.appraisal.turns(*member, prize.site)
                            <= self.appraisal.warfare.judgement.near
                })
        })
    }
}

/// On a table, a step of length 1 from the middle of the side's troops toward that of the enemy's.
pub(super) fn forward(appraisal: &Appraisal<'_>) -> Option<Point> {
    appraisal.is_table.then_some(())?;
    let centre = |piece: &Piece| piece.place.centre;
    let own = appraisal.groups.iter().flat_map(|group| &group.members);
    (Point::mean(appraisal.enemies.iter().map(centre))? - Point::mean(own.map(centre))?).direction()
}

/// The distance to the nearest enemy in sight.
fn gap(member: &Piece, appraisal: &Appraisal<'_>) -> f64 {
    let nearest = appraisal.enemy_places().nearest(member.place.centre);
    nearest.map_or(0.0, |(_, at)| at.distance(member.place.centre))
}
