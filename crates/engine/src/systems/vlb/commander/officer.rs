//! The order that the automatic commander gives one unit: its formation, where it goes and the way
//! that it faces.

use sandtable_model::systems::vlb::{Arm, Form, Goal, Order, Recipient, Seconds, Stats};
use sandtable_model::{Degrees, Point, Stance, UnitIx};

use super::{WALLS, bound_for};
use crate::nearby::Nearby;
use crate::plans::Mission;
use crate::systems::vlb::state::{Gait, Troops};
use crate::systems::vlb::{Battle, Now};
use crate::table::{SecondChoices, Station, Threat, bearing, nearest_first};

/// A unit this far toward its breaking point is pulled out of the fight.
pub(super) const SPENT: f64 = 0.85;
/// Guns with nothing to fire on close to this share of their range.
const GUN_RANGE: f64 = 0.6;
/// Foot fear horse that are coming on this many times the tactical distance away.
const FEAR_RANGES: f64 = 2.0;
/// Horse coming on within this share of it would catch a square half formed.
const TOO_LATE: f64 = 0.8;
/// How many times the tactical distance an enemy may get before he is caught, or he is let go.
const CHASE: f64 = 2.0;
/// The cosine of the widest angle at which an enemy is not worth turning to.
const WELL_IN_FRONT: f64 = 0.7;

/// The most men that it takes on, for each of its own: with no daring, and with all.
const MATCH: [f64; 2] = [0.7, 1.1];

/// What a unit can tell of an enemy by looking at it.
#[derive(Clone, Copy)]
struct Sighting {
    unit: UnitIx,
    at: Point,
    arm: Arm,
    /// Those behind walls count for more.
    men: f64,
    is_moving: bool,
    /// In yards a second.
    velocity: Point,
    /// It is moving nearer.
    is_coming: bool,
    is_engaged: bool,
    /// It is in square or behind walls.
    is_proof_against_horse: bool,
}

/// The commander's thinking for one unit.
pub(super) struct Officer<'a> {
    pub(super) unit: UnitIx,
    pub(super) at: Point,
    pub(super) troops: &'a Troops,
    pub(super) stats: &'a Stats,
    pub(super) station: Station,
    /// How far short of its station it waits for slower troops.
    pub(super) short_by: f64,
    pub(super) sent_to: Option<Point>,
    pub(super) keeps_its_post: bool,
    pub(super) mission: &'a Mission,
    /// The enemy as the headquarters knows it.
    pub(super) known: &'a Nearby<Threat>,
    pub(super) battle: &'a Battle,
    pub(super) now: Now<'a>,
}

impl Officer<'_> {
    pub(super) fn decide(&self, second_choices: &mut SecondChoices) -> Option<Order> {
        let (troops, stance) = (self.troops, self.mission.intent.stance);
        let gives_ground = matches!(stance, Stance::Withdraw | Stance::Delay);
        let is_own_march = bound_for(troops).is_some_and(|to| Some(to) == self.sent_to)
            && matches!(troops.gait(), None | Some(Gait::March));
        let is_fit = troops.losses.wear(self.battle.clock) < SPENT;
        let can_go = (is_own_march || (troops.is_standing() && troops.task.way.is_empty()))
            && (gives_ground || (is_fit && !self.is_engaged() && troops.form != Form::Square));

        let mut order = Order::new(Recipient::Unit(self.unit));
        order.form = self.better_form();
        if let Some(refuge) = self
            .refuge()
            .filter(|_| !is_fit && stance != Stance::Withdraw)
        {
            order.form = order.form.filter(|_| troops.form == Form::Square);
            order.goal = Some(Goal::March(vec![refuge]));
        } else if can_go && order.form.is_none() && !self.keeps_its_post {
            order.goal = self.prey().and_then(|prey| self.way_at(prey));
            if order.goal.is_none()
                && let Some(to) = self.destination(second_choices)
            {
                order.goal = Some(Goal::March(vec![to]));
                order.face = Some(bearing(self.station.ahead));
                order.deploy =
                    (stance == Stance::Defend && troops.form == Form::Column).then_some(Form::Line);
            }
            let floor = &self.now.state.floor;
            order.leave =
                self.mission.is_leaving() && (order.goal.is_some() || floor.is_at_edge(self.unit));
        }
        if order.goal.is_none() && self.is_idle() {
            order.face = self.better_facing();
        }
        (order != Order::new(order.to)).then_some(order)
    }

    fn is_engaged(&self) -> bool {
        self.battle.watch.lookouts[self.unit].is_engaged()
    }

    fn is_idle(&self) -> bool {
        self.troops.is_standing() && self.troops.task.way.is_empty() && !self.is_engaged()
    }

    fn tactical_distance(&self) -> f64 {
        self.now.rules().command.tactical_distance.0
    }

    /// The enemies that it sees within `range`.
    fn sightings(&self, range: f64) -> impl Iterator<Item = Sighting> {
        let (now, battle) = (self.now, self.battle);
        let foes = battle.watch.lookouts[self.unit].foes.iter();
        let places = foes.filter_map(move |foe| Some((foe.unit, now.place_of(foe.unit)?)));
        places
            .filter(move |(_, at)| at.distance(self.at) <= range)
            .map(move |(unit, at)| {
                let troops = &now.state.troops[unit];
                let velocity = troops.motion(battle.clock).velocity;
                Sighting {
                    unit,
                    at,
                    arm: now.stats(unit).arm,
                    men: f64::from(now.field.units[unit].strength)
                        * troops.garrisons.map_or(1.0, |_| WALLS),
                    is_moving: troops.moving.is_some(),
                    velocity,
                    is_coming: velocity.dot(self.at - at) > 0.0,
                    is_engaged: battle.watch.lookouts[unit].is_engaged(),
                    is_proof_against_horse: troops.form == Form::Square
                        || troops.garrisons.is_some(),
                }
            })
    }

    fn nearest(&self, sightings: impl Iterator<Item = Sighting>) -> Option<Sighting> {
        sightings.min_by(|a, b| a.at.distance(self.at).total_cmp(&b.at.distance(self.at)))
    }

    /// Where a unit that stands under fire can get away to. Broken, all its men would count as lost.
    fn refuge(&self) -> Option<Point> {
        let troops = self.troops;
        if troops.losses.rate == 0.0 || !troops.is_standing() || troops.garrisons.is_some() {
            return None;
        }
        let enemy = self.nearest(self.sightings(f64::INFINITY))?.at;
        let rear = Point::toward(self.now.world.units[self.unit].facing) * -1.0;
        let from_enemy = (self.at - enemy).direction()?;
        let away = (from_enemy + rear).direction().unwrap_or(from_enemy);
        let base = self
            .station
            .moved_to(self.at + away * self.tactical_distance())
            .facing(away);
        let to = base.fitted(self.now.board().size).centre.rounded(1.0);
        let is_farther =
            to.distance(enemy) > self.at.distance(enemy) + self.now.rules().morale.distance.0;
        (is_farther && self.can_reach(to)).then_some(to)
    }

    fn can_reach(&self, to: Point) -> bool {
        let (now, side) = (self.now, self.now.side_of(self.unit));
        let closed = now.world.closed_regions(side, now.field.turn);
        !now.is_closed(to, side) && now.board().route(self.at, to, closed).is_some()
    }

    /// The nearest enemy close by that it should beat, and may go for without leaving its mission.
    fn prey(&self) -> Option<Sighting> {
        let (arm, reach) = (self.stats.arm, self.tactical_distance());
        let leash = match (self.mission.intent.stance, arm) {
            (Stance::Withdraw | Stance::Delay, _) | (_, Arm::Guns) => return None,
            (Stance::Attack, Arm::Horse) if self.mission.is_exit => 2.0 * reach,
            (Stance::Attack, Arm::Foot) if self.troops.moving.is_some() => return None,
            (Stance::Attack, Arm::Foot) if self.mission.is_exit => return None,
            (Stance::Attack, Arm::Foot) if self.mission.place.is_some() => 2.0 * reach,
            (Stance::Attack, _) => f64::INFINITY,
            (Stance::Defend, Arm::Horse) => 2.0 * reach,
            (Stance::Defend | Stance::Reserve, _) => reach / 3.0,
        };
        let men =
            f64::from(self.now.field.units[self.unit].strength) * self.mission.by_daring(MATCH);
        let is_prey = |enemy: &Sighting| match (arm, enemy.arm) {
            _ if enemy.at.distance(self.station.centre) > leash => false,
            (Arm::Horse, Arm::Horse) => enemy.men < men || enemy.is_engaged,
            (Arm::Horse, _) if enemy.is_proof_against_horse => false,
            (Arm::Horse, arm) => arm == Arm::Guns || enemy.is_engaged || enemy.is_moving,
            (_, Arm::Horse) => false,
            _ if enemy.is_moving || self.troops.fire.is_some() => false,
            _ => enemy.men < men || enemy.is_engaged,
        };
        let prey = self.nearest(self.sightings(reach).filter(is_prey))?;
        (prey.at.distance(self.at) > 1.0 && self.can_reach(prey.at)).then_some(prey)
    }

    /// How it gets at its prey. An attack goes to where he is now, so one who is marching away must be headed off.
    fn way_at(&self, prey: Sighting) -> Option<Goal> {
        let (rules, speed) = (self.now.rules(), self.stats.speed.0 / 60.0);
        let delay = f64::from(Seconds::from(rules.command.tactical).0);
        let gone = prey.velocity.length() * (delay + prey.at.distance(self.at) / speed);
        let will_halt = self.now.state.troops[prey.unit].is_falling_back();
        if prey.is_coming || will_halt || gone <= rules.morale.distance.0 {
            return Some(Goal::Attack(prey.unit));
        }
        let (start, gain) = (
            prey.at + prey.velocity * delay,
            speed - prey.velocity.length(),
        );
        if gain <= 0.0 {
            return None;
        }
        let seconds = (start.distance(self.at) - rules.morale.distance.0).max(0.0) / gain;
        let to = self
            .now
            .board()
            .clamp((start + prey.velocity * seconds).rounded(1.0));
        let is_in_reach = to.distance(prey.at) <= CHASE * self.tactical_distance();
        (is_in_reach && self.can_reach(to)).then(|| Goal::March(vec![to]))
    }

    /// Where it marches to, unless it is there or on its way, or has better to do where it is.
    fn destination(&self, second_choices: &mut SecondChoices) -> Option<Point> {
        let (stance, is_guns) = (self.mission.intent.stance, self.stats.arm == Arm::Guns);
        let is_busy = self.troops.fire.is_some()
            || (is_guns && self.sightings(self.stats.range.0).next().is_some());
        if is_busy && matches!(stance, Stance::Attack | Stance::Defend) && !self.mission.is_exit {
            return None;
        }
        let stands_off = is_guns && stance == Stance::Attack && !self.mission.is_exit;
        let short_by = if stands_off {
            self.stats.range.0 * GUN_RANGE
        } else {
            self.short_by
        };
        let way = self.station.centre - self.at;
        // An order to stop here would come by courier, and so bring it back from wherever it had got to.
        if way.length() <= short_by && !self.battle.is_in_action(self.unit, self.now) {
            return None;
        }
        let to = self.at + way.direction()? * (way.length() - short_by).max(0.0);
        let to = self.now.board().clamp(to.rounded(1.0));
        // It may have had to draw up beside its station, and a station that moves is not chased.
        let width = 2.0 * self.station.half_width;
        let was_sent = self
            .sent_to
            .is_some_and(|sent| sent.distance(to) <= width / 2.0);
        let slack = match short_by > 0.0 || was_sent {
            _ if self.mission.is_leaving() => self.station.half_depth / 2.0,
            true => width.min(if self.mission.radius > 0.0 {
                self.mission.radius / 2.0
            } else {
                width
            }),
            false => width / 8.0,
        };
        let is_taken = || {
            !self.mission.is_leaving()
                && !self.now.state.floor.has_room(self.unit, self.station)
                && self.at.distance(to) <= 2.0 * width
        };
        if bound_for(self.troops).unwrap_or(self.at).distance(to) <= slack
            || (was_sent && is_taken())
        {
            return None;
        }
        if self.can_reach(to) {
            return Some(to);
        }
        let goals = || self.other_goals();
        let second = second_choices.find(self.at, goals, |goal| self.can_reach(goal))?;
        (self.is_idle() && stance == Stance::Attack && second.distance(self.at) > 1.0)
            .then_some(second)
    }

    /// What a unit with no way to its station tries: the place itself, the enemies that are known,
    /// and last the middle of a quarter of the table, the furthest first, to look for some.
    fn other_goals(&self) -> Vec<Point> {
        let size = self.now.board().size;
        let quarters = [[0.25, 0.25], [0.75, 0.25], [0.25, 0.75], [0.75, 0.75]];
        let quarters = quarters.map(|[x, y]| Point::new(size.x * x, size.y * y));
        let mut goals = Vec::from_iter(self.mission.place.and_then(|at| at.try_into().ok()));
        goals.extend(nearest_first(self.at, self.known.points()));
        goals.extend(nearest_first(self.at, quarters.into_iter()).iter().rev());
        goals
    }

    /// Whether it is in the open, with horse about and no enemy foot.
    fn fears_horse(&self) -> bool {
        let (reach, lookout) = (
            self.tactical_distance(),
            &self.battle.watch.lookouts[self.unit],
        );
        let sees_horse = || {
            let mut horse =
                (self.sightings(reach * FEAR_RANGES)).filter(|enemy| enemy.arm == Arm::Horse);
            horse.any(|enemy| enemy.is_coming || enemy.at.distance(self.at) <= reach)
        };
        // Of horse that it cannot see it must think the worst, unless it is under fire.
        let has_heard_of_horse = || {
            let is_hidden_horse =
                |enemy| self.now.stats(enemy).arm == Arm::Horse && lookout.foe(enemy).is_none();
            let mut known = self.known.within(self.at, reach * FEAR_RANGES);
            self.troops.losses.rate == 0.0 && known.any(|(enemy, _)| is_hidden_horse(enemy.unit))
        };
        lookout.ground.cover.0 == 0
            && (sees_horse() || has_heard_of_horse())
            && !self.sightings(reach).any(|enemy| enemy.arm == Arm::Foot)
    }

    /// Square at its station when horse threaten and no foot does, and otherwise line for a firefight.
    fn better_form(&self) -> Option<Form> {
        let troops = self.troops;
        let can_change = troops.forming.is_none() && troops.task.form.is_none();
        if self.stats.arm != Arm::Foot || !can_change || troops.garrisons.is_some() {
            return None;
        }
        let (reach, close) = (
            self.tactical_distance(),
            self.now.rules().parting_distance().0,
        );
        let is_holding = || {
            self.is_idle() && self.at.distance(self.station.centre) <= 2.0 * self.station.half_width
        };
        let is_too_late = || {
            (self.sightings(reach * TOO_LATE))
                .any(|enemy| enemy.arm == Arm::Horse && enemy.is_moving)
        };
        let form = match troops.form {
            Form::Square => (!self.fears_horse()).then_some(Form::Line),
            _ if is_holding() && self.fears_horse() && !is_too_late() => Some(Form::Square),
            Form::Column if self.is_engaged() && troops.fire.is_some() => Some(Form::Line),
            _ => None,
        };
        // To be charged while changing formation is worse than to be in the wrong one.
        form.filter(|_| !self.sightings(close).any(|enemy| enemy.is_moving))
    }

    /// The way to face, if the nearest enemy is close and well off the unit's front.
    fn better_facing(&self) -> Option<Degrees> {
        let step = self.nearest(self.sightings(self.tactical_distance()))?.at - self.at;
        let is_off_front = step.direction()?.dot(Point::toward(self.troops.facing)) < WELL_IN_FRONT;
        let has_flanks = self.troops.form != Form::Square && self.troops.garrisons.is_none();
        (is_off_front && has_flanks).then(|| bearing(step))
    }
}
