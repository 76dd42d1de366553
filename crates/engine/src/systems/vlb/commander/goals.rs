//! Where the automatic commander sends a unit: at an enemy, to an objective or out of the fight;
//! and the formation and the facing that it gives one where it stands.

use std::collections::BTreeSet;

use sandtable_model::systems::vlb::{Arm, Form, Goal};
use sandtable_model::{Degrees, Linked, List, Objective, ObjectiveIx, Point, UnitIx, World};

use super::{Own, Sighting, View};
use crate::nearby::Nearby;
use crate::reachable::{SecondChoices, nearest_first};

/// Horse look for prey this many times the tactical distance away.
const HORSE_RANGES: f64 = 1.5;
/// Guns with nothing to fire on close to this share of their range.
const GUN_RANGE: f64 = 0.6;
/// Where units stand across an objective, as shares of its radius.
const POSTS: [f64; 3] = [0.0, 0.6, -0.6];

/// Foot fear horse this many times that distance away.
const FEAR_RANGES: f64 = 2.0;
/// Horse coming on within this share of it would catch a square half formed.
const TOO_LATE: f64 = 0.8;
/// The cosine of the widest angle at which an enemy is not worth turning to.
const WELL_IN_FRONT: f64 = 0.7;

/// The objectives to be taken, how many units are bound for each, and who must stay put.
pub(super) struct Aims {
    wanted: Nearby<ObjectiveIx>,
    sent: List<ObjectiveIx, u32>,
    guards: BTreeSet<UnitIx>,
    second_choices: SecondChoices,
}

impl View<'_> {
    /// Where a unit that stands under fire can get away to. Broken, all its men would count as lost.
    pub(super) fn refuge(&self, own: &Own<'_>) -> Option<Point> {
        let troops = own.troops;
        if troops.losses.rate == 0.0 || !troops.is_standing() || troops.garrisons.is_some() {
            return None;
        }
        let (_, enemy) = self.enemies.nearest(own.at)?;
        let away = (own.at - enemy).direction()? * self.scenario.rules.command.tactical_distance.0;
        let to = self.scenario.board.clamp((own.at + away).rounded(1.0));
        let is_farther =
            to.distance(enemy) > own.at.distance(enemy) + self.scenario.rules.morale.distance.0;
        (is_farther && self.can_reach(own, to)).then_some(to)
    }

    pub(super) fn aims(&self) -> Aims {
        let world = &self.scenario.world;
        let goals = Nearby::new(self.own.iter().map(|own| (own, own.bound_for())));
        let (mut wanted, mut sent, mut guards) = (Vec::new(), List::new(), BTreeSet::new());
        for (index, objective) in world.objectives.iter_enumerated() {
            let at = world.board.centre(objective.at);
            let there = || goals.within(at, objective.radius);
            sent.push(there().count() as u32);
            let guard = there().min_by_key(|&(own, goal)| {
                let distance = goal.distance(at).round() as u32;
                (own.stats.arm != Arm::Foot, distance, own.unit)
            });
            guards.extend(guard.map(|(own, _)| own.unit));
            if self.holders[index] != Some(self.side) && self.is_open(at) {
                wanted.push((index, at));
            }
        }
        Aims {
            wanted: Nearby::new(wanted),
            sent,
            guards,
            second_choices: SecondChoices::default(),
        }
    }

    fn is_open(&self, at: Point) -> bool {
        let Linked { world, board, .. } = self.scenario;
        board.blocker_at(at).is_none() && world.closed_at(at.into(), self.side, self.turn).is_none()
    }

    pub(super) fn goal(&self, own: &Own<'_>, aims: &mut Aims) -> Option<Goal> {
        if own.troops.garrisons.is_some() || aims.guards.contains(&own.unit) {
            return None;
        }
        if let Some(prey) = self.prey(own) {
            return Some(Goal::Attack(prey));
        }
        let mut targets = self.enemies.within(own.at, own.stats.range.0);
        if own.troops.fire.is_some() || (own.stats.arm == Arm::Guns && targets.next().is_some()) {
            return None;
        }
        let first = self.objective(own, aims).or_else(|| self.quarry(own))?;
        let mut to = self.halting_place(own, first)?;
        if !self.can_reach(own, to) {
            let goals = || self.other_goals(own, &aims.wanted);
            let can_reach = |goal| self.can_reach(own, goal);
            let second = aims.second_choices.find(own.at, goals, can_reach)?;
            let short_of_it = self.halting_place(own, second)?;
            to = if can_reach(short_of_it) {
                short_of_it
            } else {
                second
            };
        }
        Some(Goal::March(vec![to]))
    }

    /// Where a unit stops on its way to a goal, unless it is there already. Guns stand off.
    fn halting_place(&self, own: &Own<'_>, mut to: Point) -> Option<Point> {
        if own.stats.arm == Arm::Guns {
            let stand_off = own.stats.range.0 * GUN_RANGE;
            let way = Some(to - own.at).filter(|way| way.length() > stand_off + 1.0)?;
            to = to - way.direction()? * stand_off;
        }
        let to = self.scenario.board.clamp(to.rounded(1.0));
        (own.at.distance(to) > 1.0).then_some(to)
    }

    /// What a unit with no way to its goal tries: the other objectives, the enemies in sight, and
    /// last the middle of a quarter of the table, the furthest first, to look for some.
    fn other_goals(&self, own: &Own<'_>, wanted: &Nearby<ObjectiveIx>) -> Vec<Point> {
        let size = self.scenario.board.size;
        let quarters = [[0.25, 0.25], [0.75, 0.25], [0.25, 0.75], [0.75, 0.75]];
        let quarters = quarters.map(|[x, y]| Point::new(size.x * x, size.y * y));
        let mut goals = nearest_first(own.at, wanted.points());
        goals.extend(nearest_first(own.at, self.enemies.points()));
        goals.extend(nearest_first(own.at, quarters.into_iter()).iter().rev());
        goals
    }

    fn can_reach(&self, own: &Own<'_>, to: Point) -> bool {
        let closed = self.scenario.world.closed_regions(self.side, self.turn);
        self.is_open(to) && self.scenario.board.route(own.at, to, closed).is_some()
    }

    /// The nearest enemy close by that the unit should beat.
    fn prey(&self, own: &Own<'_>) -> Option<UnitIx> {
        let reach = self.scenario.rules.command.tactical_distance.0;
        let men = own.troops.losses.men_left(self.clock);
        let reach = match own.stats.arm {
            Arm::Horse => reach * HORSE_RANGES,
            Arm::Foot => reach,
            Arm::Guns => return None,
        };
        let is_prey = |enemy: &Sighting| match (own.stats.arm, enemy.arm) {
            (Arm::Horse, Arm::Horse) => enemy.men < men || enemy.is_engaged,
            (Arm::Horse, _) if enemy.is_proof_against_horse => false,
            (Arm::Horse, arm) => arm == Arm::Guns || enemy.is_engaged || enemy.is_moving,
            (_, Arm::Horse) => false,
            _ if enemy.is_moving || own.troops.fire.is_some() => false,
            _ => enemy.men < men || enemy.is_engaged,
        };
        let near = self.enemies.within(own.at, reach);
        let near = near.filter(|(enemy, _)| is_prey(enemy));
        let (prey, at) = near.min_by_key(|(_, at)| at.distance(own.at).round() as u32)?;
        (at.distance(own.at) > 1.0 && self.can_reach(own, at)).then_some(prey.unit)
    }

    /// The objective with the most points for the march and the units already sent.
    fn objective(&self, own: &Own<'_>, aims: &mut Aims) -> Option<Point> {
        let objectives = &self.scenario.world.objectives;
        let (_, nearest) = aims.wanted.nearest(own.at)?;
        let detour = self.scenario.rules.command.tactical_distance.0 + 1.0;
        let worth = |&(index, at): &(ObjectiveIx, Point)| {
            let share = objectives[index].appeal_to(self.side) / f64::from(aims.sent[index] + 1);
            share / (at.distance(own.at) + detour)
        };
        let choices = aims
            .wanted
            .within(own.at, 2.0 * nearest.distance(own.at) + detour);
        let (index, at) = choices.max_by(|a, b| worth(a).total_cmp(&worth(b)))?;
        // Units take post either side of the first, so that one charge does not strike them all.
        let rank = aims.sent[index];
        aims.sent[index] += u32::from(own.stats.arm != Arm::Guns);
        let across = (at - own.at).direction().unwrap_or_default().right();
        let post = at + across * (objectives[index].radius * POSTS[rank as usize % POSTS.len()]);
        Some(if self.is_open(post) { post } else { at })
    }

    /// With no objectives that will ever be open to it, it makes for the nearest enemy in sight, or
    /// else the middle of the table.
    fn quarry(&self, own: &Own<'_>) -> Option<Point> {
        let world = &self.scenario.world;
        let nearest = || self.enemies.nearest(own.at).map(|(_, at)| at);
        let middle = self.scenario.board.size * 0.5;
        let mut places = world.objectives.iter().map(|objective| objective.at);
        let has_none =
            places.all(|at| world.surely_closed_at(at, self.side, world.turns).is_some());
        has_none.then(|| nearest().unwrap_or(middle))
    }
}

/// The ground that the objectives cover.
pub(super) struct Grounds {
    /// Each one's radius, at its centre.
    radii: Nearby<f64>,
    widest: f64,
}

impl Grounds {
    fn new(world: &World) -> Self {
        let circle = |objective: &Objective| (objective.radius, world.board.centre(objective.at));
        let circles = || world.objectives.iter().map(circle);
        Self {
            radii: Nearby::new(circles()),
            widest: circles().map(|(radius, _)| radius).fold(0.0, f64::max),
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
            let mut near = self.enemies.within(own.at, range);
            near.any(|(enemy, _)| is(enemy))
        };
        let grounds = || {
            self.grounds
                .get_or_init(|| Grounds::new(&self.scenario.world))
        };
        let is_holding = || own.is_idle() && grounds().cover(own.at);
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
        let near = self.enemies.within(own.at, reach);
        let near = near.map(|(_, at)| at - own.at);
        let step = near.min_by(|a, b| a.length().total_cmp(&b.length()))?;
        let is_off_front = step.direction()?.dot(Point::toward(own.troops.facing)) < WELL_IN_FRONT;
        let has_flanks = own.troops.form != Form::Square && own.troops.garrisons.is_none();
        (is_off_front && has_flanks).then(|| Degrees(step.bearing().0.round()))
    }
}
