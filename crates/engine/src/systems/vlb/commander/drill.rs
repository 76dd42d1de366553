//! The formation and the facing that the automatic commander gives a unit where it stands.

use sandtable_model::systems::vlb::{Arm, Form};
use sandtable_model::{Degrees, Point, World};

use super::{Own, Sighting, View};
use crate::nearby::Nearby;

/// Foot fear horse this many times that distance away.
const FEAR_RANGES: f64 = 2.0;
/// Horse coming on within this share of it would catch a square half formed.
const TOO_LATE: f64 = 0.8;
/// The cosine of the widest angle at which an enemy is not worth turning to.
const WELL_IN_FRONT: f64 = 0.7;

/// The ground that the objectives cover.
pub(super) struct Grounds {
    /// Each one's radius, at its centre.
    radii: Nearby<f64>,
    widest: f64,
}

impl Grounds {
    fn new(world: &World) -> Self {
        let objectives = || world.objectives.iter();
        Self {
            radii: Nearby::new(
                objectives().map(|objective| (objective.radius, world.board.centre(objective.at))),
            ),
            widest: objectives()
                .map(|objective| objective.radius)
                .fold(0.0, f64::max),
        }
    }

    fn cover(&self, at: Point) -> bool {
        let mut near = self.radii.within(at, self.widest + 1.0);
        near.any(|(radius, centre)| centre.distance(at) <= radius)
    }
}

impl View<'_> {
    /// Square on an objective when horse threaten and no foot does, and otherwise line for a firefight.
    pub(super) fn better_form(&self, own: &Own<'_>) -> Option<Form> {
        let (troops, rules) = (own.troops, &self.scenario.rules);
        let can_change = troops.forming.is_none() && troops.task.form.is_none();
        if own.stats.arm != Arm::Foot || !can_change || troops.garrisons.is_some() {
            return None;
        }
        let reach = rules.command.tactical_distance.0;
        let close = rules.parting_distance().0;
        let any_within = |range: f64, is: fn(Sighting) -> bool| {
            self.enemies
                .within(own.at, range)
                .any(|(enemy, _)| is(enemy))
        };
        let is_holding = || {
            let grounds = || {
                self.grounds
                    .get_or_init(|| Grounds::new(&self.scenario.world))
            };
            own.is_idle() && grounds().cover(own.at)
        };
        let fears_horse = || {
            any_within(reach * FEAR_RANGES, |enemy| enemy.arm == Arm::Horse)
                && !any_within(close, |enemy| enemy.arm != Arm::Horse)
        };
        let is_too_late = || {
            any_within(reach * TOO_LATE, |enemy| {
                enemy.arm == Arm::Horse && enemy.is_moving
            })
        };
        let form = match troops.form {
            Form::Square => (!fears_horse()).then_some(Form::Line),
            _ if is_holding() && fears_horse() && !is_too_late() => Some(Form::Square),
            Form::Column if own.is_engaged && troops.fire.is_some() => Some(Form::Line),
            _ => None,
        };
        // To be charged while changing formation is worse than to be in the wrong one.
        form.filter(|_| !any_within(close, |enemy| enemy.is_moving))
    }

    /// The way to face, if the nearest enemy is close and well off the unit's front.
    pub(super) fn better_facing(&self, own: &Own<'_>) -> Option<Degrees> {
        let reach = self.scenario.rules.command.tactical_distance.0;
        let near = self
            .enemies
            .within(own.at, reach)
            .map(|(_, at)| at - own.at);
        let step = near.min_by(|a, b| a.length().total_cmp(&b.length()))?;
        let is_off_front = step.direction()?.dot(Point::toward(own.troops.facing)) < WELL_IN_FRONT;
        let has_flanks = own.troops.form != Form::Square && own.troops.garrisons.is_none();
        (is_off_front && has_flanks).then(|| Degrees(step.bearing().0.round()))
    }
}
