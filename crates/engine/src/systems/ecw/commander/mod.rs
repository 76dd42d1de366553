//! ECW's automatic commander. Nothing on an ECW table is secret, so it sees the whole field.
//!
//! Each unit has a station, and each line a pace that its slower half can keep. The units are taken
//! from the front rank back, so that a second line follows the first, and a line that goes to a side
//! is led from that end.

mod charges;
mod officer;
mod ways;

use std::collections::BTreeMap;

use sandtable_model::board::{Footprint, Segment};
use sandtable_model::systems::ecw::Action;
use sandtable_model::{List, Point, SideIx, Stance, Symbol, Turn, TypeIx, UnitIx};

use self::officer::Officer;
use super::Now;
use super::contact::Piece;
use super::fighting::value;
use crate::nearby::Nearby;
use crate::plans::{Exits, Judgement, Mission, Missions, Warfare, Weight};
use crate::table::{Ground, Member, SecondChoices, Station, Stations, Threat};

/// Horse have horse before them if those are within so many of their moves.
const WING: f64 = 1.6;
/// A unit that did not move in its last turn is held up, if an enemy is within so many of his moves.
const HELD_UP: f64 = 2.0;
/// The cosine of the widest angle at which a unit goes straight ahead.
const STRAIGHT: f64 = 0.999;

/// How a unit fights.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Arm {
    Foot,
    Horse,
    /// It shoots better than it fights, and never charges.
    Shot,
    Guns,
}

impl Arm {
    fn of(unit: UnitIx, now: Now<'_>) -> Self {
        let stats = now.stats(unit);
        match stats.fire > stats.melee {
            true if !stats.fires_on_the_move => Self::Guns,
            true => Self::Shot,
            false if now.world.units[unit].symbol == Symbol::Cavalry => Self::Horse,
            false => Self::Foot,
        }
    }
}

pub(super) const WARFARE: Warfare = Warfare {
    holders_edge: 0.7,
    turns_a_fight: 4.5,
    cost_of_dividing: 0.0,
    fortune: 0.2,
    line: None,
    screening: 0.6,
    exits: Exits::on_a_table(2.0),
    judgement: Judgement::TABLE,
};

pub(super) fn weigh(unit: UnitIx, now: Now<'_>) -> Weight {
    let stats = now.stats(unit);
    let power = value(unit, stats.melee + stats.fire / 4.0, now);
    let can_detach = Arm::of(unit, now) != Arm::Guns;
    Weight::new(power, stats.allowance.0 * 0.85, can_detach)
}

/// What the commander remembers.
#[derive(Clone, Debug, Default)]
pub(crate) struct Staff {
    stations: Option<Stations>,
    /// Where it last sent each unit. Any other standing order is the designer's, and is left alone.
    sent_to: List<UnitIx, Option<Point>>,
    /// The enemies that units fall back on in this turn. Each type has its own obstacles.
    second_choices: BTreeMap<TypeIx, SecondChoices>,
    /// The turn that the rest is for, and the enemy as it stands in that.
    enemies: Option<(Turn, Nearby<Threat>)>,
    enemies_pace: f64,
    /// The units still to be ordered, the next one last.
    waiting: Vec<UnitIx>,
    /// The part of each of them.
    tasks: List<UnitIx, Option<Task>>,
}

/// One unit's part in this turn.
#[derive(Clone, Copy, Debug)]
struct Task {
    /// By its place among the missions.
    mission: usize,
    /// Whether it is the one that must hold the mission's place.
    is_keeper: bool,
    /// How far short of its station it stops, to stay level with its line.
    short_by: f64,
    /// Whether it has let the friends in its way go first.
    has_given_way: bool,
}

impl Staff {
    pub(super) fn next_order(
        &mut self,
        side: SideIx,
        missions: &Missions,
        now: Now<'_>,
    ) -> Option<Action> {
        if self
            .enemies
            .as_ref()
            .is_none_or(|(turn, _)| *turn != now.field.turn)
        {
            self.begin_turn(side, missions, now);
        }
        let (stations, (_, enemies)) = (self.stations.as_ref()?, self.enemies.as_ref()?);
        while let Some(unit) = self.waiting.pop() {
            let Some(mut task) = self.tasks[unit].take() else {
                continue;
            };
            let orders = &now.state.orders[unit];
            let is_free = orders.ordered_in < now.field.turn;
            let Some((base, station)) = now.base(unit).zip(stations.of(unit)).filter(|_| is_free)
            else {
                continue;
            };
            if !std::mem::replace(&mut task.has_given_way, true) {
                let is_waiting = |other: UnitIx| self.tasks[other].is_some();
                let others = in_the_way_aside((unit, base), station, is_waiting, now);
                if !others.is_empty() {
                    self.waiting.extend([unit].into_iter().chain(others));
                    self.tasks[unit] = Some(task);
                    continue;
                }
            }
            let officer = Officer {
                unit,
                task,
                base,
                station,
                side,
                arm: Arm::of(unit, now),
                mission: &missions.list[task.mission],
                missions,
                stations,
                enemies,
                enemies_pace: self.enemies_pace,
                now,
            };
            let (waypoints, face, leave) = officer.decide(&mut self.second_choices);
            if !waypoints.is_empty() || face.is_some() || leave || orders.standing.is_some() {
                self.sent_to[unit] = waypoints.last().copied();
                return Some(Action::Move {
                    unit,
                    waypoints,
                    face,
                    leave,
                });
            }
        }
        None
    }

    fn begin_turn(&mut self, side: SideIx, missions: &Missions, now: Now<'_>) {
        let (world, turn) = (now.world, now.field.turn);
        self.sent_to.resize(world.units.len(), None);
        self.tasks.clear();
        self.tasks.resize(world.units.len(), None);
        self.second_choices.clear();
        let enemies = now
            .field
            .on_map()
            .filter(|&(unit, _)| now.side_of(unit) != side);
        self.enemies_pace = 0.0;
        let enemies = Nearby::new(enemies.map(|(unit, at)| {
            self.enemies_pace = self.enemies_pace.max(now.stats(unit).allowance.0);
            let (power, pace) = (weigh(unit, now).power, now.stats(unit).allowance.0);
            (Threat { unit, power, pace }, at)
        }));
        let ground = Ground {
            world,
            enemies: &enemies,
            cover: &|_, base| cover(base, now),
            is_open: &|at| now.board().blocker_at(at).is_none() && !now.is_closed(at, side),
        };
        let stations = self.stations.get_or_insert_with(|| Stations::new(world));
        let is_free = |unit: UnitIx| {
            let goal = now.state.orders[unit].goal();
            now.base(unit).is_some() && (goal.is_none() || goal == self.sent_to[unit])
        };
        for &unit in world.sides[side]
            .units
            .iter()
            .filter(|&&unit| !is_free(unit))
        {
            stations.release(unit);
        }
        let mut ranks = Vec::new();
        for (index, mission) in missions.list.iter().enumerate() {
            let members = mission
                .units
                .iter()
                .filter(|&&unit| is_free(unit))
                .filter_map(|&unit| {
                    Some(Member {
                        unit,
                        base: now.base(unit)?,
                        power: weigh(unit, now).power,
                        can_lead: matches!(Arm::of(unit, now), Arm::Foot | Arm::Horse),
                    })
                });
            let mut members = Vec::from_iter(members);
            let keeper = stations.assign(mission, &members, &ground);
            members.retain(|member| !now.field.units[member.unit].is_surprised);
            let paces = paces(mission, &members, stations, &enemies, now);
            for (&Member { unit, base, .. }, short_by) in members.iter().zip(paces) {
                let nearest = enemies
                    .nearest(base.centre)
                    .map_or(0.0, |(_, at)| at.distance(base.centre));
                let is_keeper = keeper == Some(unit);
                let rank = if mission.intent.stance == Stance::Withdraw {
                    -nearest
                } else {
                    nearest
                };
                ranks.push((rank, unit));
                self.tasks[unit] = Some(Task {
                    mission: index,
                    is_keeper,
                    short_by,
                    has_given_way: false,
                });
            }
        }
        ranks.sort_by(|a, b| b.0.total_cmp(&a.0));
        self.waiting = ranks.into_iter().map(|(_, unit)| unit).collect();
        self.enemies = Some((turn, enemies));
    }
}

/// The waiting units that one would run into in this turn, if its station is to a side or to its rear.
fn in_the_way_aside(
    (unit, base): Piece,
    station: Station,
    is_waiting: impl Fn(UnitIx) -> bool,
    now: Now<'_>,
) -> Vec<UnitIx> {
    let way = station.centre - base.centre;
    let Some(heading) = (way.direction()).filter(|heading| heading.dot(base.ahead) < STRAIGHT)
    else {
        return Vec::new();
    };
    let stride = now.stats(unit).allowance.0.min(way.length());
    let near = now.state.floor.along(base, heading * stride);
    let met = near.filter(|&(other, there)| {
        is_waiting(other) && base.run_to(there, heading).is_some_and(|run| run < stride)
    });
    met.map(|(other, _)| other).collect()
}

/// The columns that the ground under a base, or a line just to its front, takes from an attack.
fn cover(base: Footprint, now: Now<'_>) -> f64 {
    let front = Segment(
        base.centre,
        base.centre + base.ahead * (2.0 * base.half_depth),
    );
    let shields =
        now.board()
            .features_near(front.bounds())
            .filter(|feature| match feature.area() {
                Some(area) => area.holds(base.centre),
                None => !feature.crossings(front).is_empty(),
            });
    let shifts = shields.map(|feature| now.rules().terrain[feature.terrain].shift.0);
    -f64::from(shifts.min().unwrap_or(0))
}

/// How far short of its station each member stops. All the foot of a mission are one line. Horse
/// keep level with it, unless they have horse before them: then each formation is a line.
fn paces(
    mission: &Mission,
    members: &[Member],
    stations: &Stations,
    enemies: &Nearby<Threat>,
    now: Now<'_>,
) -> Vec<f64> {
    if mission.intent.stance != Stance::Attack || mission.is_exit {
        return vec![0.0; members.len()];
    }
    let is_horse = |unit| Arm::of(unit, now) == Arm::Horse;
    let line_of =
        |member: &Member| is_horse(member.unit).then(|| now.world.units[member.unit].formation);
    let mut lags = BTreeMap::<_, Vec<f64>>::new();
    let mut has_horse_before_it = BTreeMap::new();
    for member @ &Member {
        unit,
        base,
        can_lead,
        ..
    } in members
    {
        let Some(station) = stations.of(unit).filter(|_| can_lead) else {
            continue;
        };
        let march = now.scenario.march(
            unit,
            base.centre,
            &[station.centre],
            now.stats(unit).allowance,
        );
        let nearest = enemies.nearest(base.centre);
        let is_within = |moves: f64, (enemy, at): (Threat, Point)| {
            at.distance(base.centre) <= moves * enemy.pace
        };
        // The line does not wait for a unit that is fighting, or is held up behind those that are.
        let is_held_up = now.state.orders[unit].moved_in.next() < now.field.turn
            && nearest.is_some_and(|enemy| is_within(HELD_UP, enemy));
        let is_fighting = || {
            now.enemies_touching(now.side_of(unit), base)
                .next()
                .is_some()
        };
        if march.distance.0 > 1e-3 && !is_held_up && !is_fighting() {
            lags.entry(line_of(member))
                .or_default()
                .push(march.end().distance(station.centre));
        }
        let faces_horse = is_horse(unit)
            && nearest.is_some_and(|enemy| is_horse(enemy.0.unit) && is_within(WING, enemy));
        *has_horse_before_it.entry(line_of(member)).or_insert(false) |= faces_horse;
    }
    let lag_of = |(line, mut lags): (_, Vec<f64>)| {
        lags.sort_by(f64::total_cmp);
        (line, lags[lags.len() * 2 / 3])
    };
    let lags = BTreeMap::from_iter(lags.into_iter().map(lag_of));
    let lag = |line| lags.get(&line).copied().unwrap_or(0.0);
    let pace = |member: &Member| match line_of(member) {
        line if has_horse_before_it.get(&line) == Some(&true) => lag(line),
        line => lag(line).max(lag(None)),
    };
    members.iter().map(pace).collect()
}
