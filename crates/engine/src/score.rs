//! Each side's points.

use sandtable_model::{List, Seconds, SideIx, Tenths, World};

use crate::Presence;
use crate::field::Field;

/// A side's standing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Score {
    /// Points for the objectives that it holds.
    pub objectives: f64,
    /// Points that objectives have earned it by the turn or the hour.
    pub holding: f64,
    /// Points for its enemies' losses, and the worth of their units that are destroyed.
    pub losses_inflicted: f64,
    /// Points for its units that have left by an exit.
    pub exits: f64,
    /// Points that events have given it.
    pub events: f64,
    /// The share of its own strength that it has lost, from 0 to 1.
    pub share_lost: f64,
}

impl Score {
    /// All its points.
    pub fn total(&self) -> f64 {
        self.objectives + self.holding + self.losses_inflicted + self.exits + self.events
    }

    /// Where they come from: "2 for objectives, 1.5 for enemy losses".
    pub fn describe(&self) -> String {
        let always = [
            (self.objectives, "for objectives"),
            (self.losses_inflicted, "for enemy losses"),
        ];
        let rest = [
            (self.holding, "for time held"),
            (self.exits, "for exits"),
            (self.events, "by events"),
        ];
        let parts = always
            .into_iter()
            .chain(rest.into_iter().filter(|&(points, _)| points != 0.0));
        Vec::from_iter(parts.map(|(points, why)| format!("{} {why}", Tenths(points)))).join(", ")
    }
}

/// What some sides have lost.
#[derive(Clone, Copy, Default)]
pub(crate) struct Toll {
    pub(crate) lost: u64,
    pub(crate) full: u64,
    /// The worth of their units that are destroyed.
    worth: f64,
}

impl Toll {
    fn share(self) -> f64 {
        self.lost as f64 / self.full.max(1) as f64
    }
}

pub(crate) struct Losses(List<SideIx, Toll>);

impl Losses {
    pub(crate) fn count<Spot>(world: &World, field: &Field<Spot>) -> Self {
        let mut tolls: List<SideIx, Toll> = vec![Toll::default(); world.sides.len()].into();
        for (unit, now) in world
            .units
            .iter()
            .zip(&field.units)
            .filter(|(_, now)| now.counts)
        {
            let toll = &mut tolls[unit.side];
            toll.lost += u64::from(unit.strength.saturating_sub(now.strength));
            toll.full += u64::from(unit.strength);
            if now.presence == Presence::Lost {
                toll.worth += unit.worth;
            }
        }
        Self(tolls)
    }

    pub(crate) fn of_enemies(&self, side: SideIx) -> Toll {
        let enemies = self.0.iter_enumerated().filter(|&(other, _)| other != side);
        enemies.fold(Toll::default(), |sum, (_, toll)| Toll {
            lost: sum.lost + toll.lost,
            full: sum.full + toll.full,
            worth: sum.worth + toll.worth,
        })
    }
}

/// What each side would have if the game ended here.
pub(crate) fn scores<Spot>(world: &World, field: &Field<Spot>) -> List<SideIx, Score> {
    let losses = Losses::count(world, field);
    let mut scores = field.earned.clone();
    for (side, score) in scores.iter_mut_enumerated() {
        let enemies = losses.of_enemies(side);
        score.losses_inflicted = world.victory.loss_points * enemies.share() + enemies.worth;
        score.share_lost = losses.0[side].share();
    }
    for (objective, holder) in world.objectives.iter().zip(&field.holders) {
        if let Some(side) = *holder {
            scores[side].objectives += objective.worth_to(side).points;
        }
    }
    scores
}

/// The scores once the holders of objectives are paid for a turn that took `time`.
pub(crate) fn after_turn<Spot>(
    time: Seconds,
    world: &World,
    field: &Field<Spot>,
) -> List<SideIx, Score> {
    let mut scores = scores(world, field);
    for (objective, holder) in world.objectives.iter().zip(&field.holders) {
        if let Some(side) = *holder {
            let worth = objective.worth_to(side);
            scores[side].holding += worth.per_turn + worth.per_hour * time.minutes() / 60.0;
        }
    }
    scores
}
