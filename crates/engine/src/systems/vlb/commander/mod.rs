//! The automatic commander. Its stations go by what the chief headquarters knows, and what a unit
//! does about an enemy close by goes by what that unit sees.
//!
//! It gives a unit no order while another is waiting or on its way, and lets a planned march finish.

mod cannonade;
mod officer;

use std::collections::{BTreeMap, BTreeSet};

use sandtable_model::board::{Footprint, Segment};
use sandtable_model::systems::vlb::{Action, Arm, Goal, Order, Time};
use sandtable_model::{List, Point, SideIx, Stance, Turn, UnitIx};

use self::officer::Officer;
use super::knowledge::is_blocked;
use super::state::Troops;
use super::{Battle, Now};
use crate::nearby::Nearby;
use crate::plans::{Exits, Judgement, Mission, Missions, Warfare, Weight};
use crate::sequence::Sequence;
use crate::table::{Ground, Member, SecondChoices, Stations, Threat};

/// What the choice of plans takes for a turn.
pub(super) const MINUTES_A_TURN: f64 = 10.0;

/// The men in the open that one of a garrison is worth.
const WALLS: f64 = 4.0;
/// What it is worth to be out of the nearest enemy's sight, in steps of morale. Guns lose as much.
const DEAD_GROUND: f64 = 1.5;

pub(super) const WARFARE: Warfare = Warfare {
    holders_edge: 0.85,
    turns_a_fight: 3.7,
    cost_of_dividing: 0.11,
    fortune: 0.2,
    line: None,
    screening: 0.6,
    exits: Exits::on_a_table(0.3),
    judgement: Judgement::TABLE,
};

pub(super) fn weigh(unit: UnitIx, now: Now<'_>) -> Weight {
    let (stats, troops) = (now.stats(unit), &now.state.troops[unit]);
    let will_stand = troops
        .losses
        .limit
        .saturating_sub(troops.losses.men_lost(now.state.clock));
    let worth = match stats.arm {
        _ if troops.garrisons.is_some() && troops.is_seen => WALLS,
        Arm::Foot => 1.0,
        Arm::Horse => 2.0,
        Arm::Guns => 1.0 + stats.fire / 2.0,
    };
    let is_rooted = holds_a_post(unit, now);
    let pace = match is_rooted {
        true => 0.0,
        false => 0.85 * MINUTES_A_TURN * stats.speed.0,
    };
    let can_detach = stats.arm == Arm::Foot && !is_rooted && is_fresh(unit, now);
    Weight::new(worth * f64::from(will_stand), pace, can_detach)
}

fn is_fresh(unit: UnitIx, now: Now<'_>) -> bool {
    now.state.troops[unit].losses.wear(now.state.clock) < officer::SPENT
}

/// Whether a unit is the garrison of an objective.
fn holds_a_post(unit: UnitIx, now: Now<'_>) -> bool {
    let (troops, mut objectives) = (&now.state.troops[unit], now.world.objectives.iter());
    troops.garrisons.is_some()
        && objectives.any(|objective| {
            now.world
                .board
                .centre(objective.at)
                .distance(troops.stood_at)
                <= objective.radius
        })
}

/// Whether a garrison stays in its objective, as it does unless it is told to give ground or to attack elsewhere.
fn keeps_its_post(unit: UnitIx, mission: &Mission, missions: &Missions, now: Now<'_>) -> bool {
    let is_elsewhere = || {
        let place = mission.place.map(|at| now.world.board.centre(at));
        place.is_none_or(|place| place.distance(now.state.troops[unit].stood_at) > mission.radius)
    };
    let is_called_out = match mission.intent.stance {
        Stance::Withdraw => true,
        Stance::Delay => missions.is_written_for(unit, now.world),
        Stance::Attack => missions.is_written_for(unit, now.world) && is_elsewhere(),
        Stance::Defend | Stance::Reserve => false,
    };
    !is_called_out && holds_a_post(unit, now)
}

/// What the commander remembers.
#[derive(Clone, Debug, Default)]
pub(crate) struct Staff {
    bound: Turn,
    /// The orders that it has settled on for this bound and not yet given, the next one last.
    orders: Vec<Order>,
    /// The round of planning that the stations are for, and the enemy as it was known then.
    picture: Option<(u64, Stations, Nearby<Threat>)>,
    units: List<UnitIx, Correspondence>,
    /// The units that must hold their missions' places.
    keepers: BTreeSet<UnitIx>,
}

/// What the commander knows of one unit's orders.
#[derive(Clone, Copy, Debug, Default)]
struct Correspondence {
    /// Where it last sent the unit.
    sent_to: Option<Point>,
    /// Whether an order of its own is on the way.
    is_awaited: bool,
    /// Whether the unit has an order of the designer's that it has not finished.
    is_lent: bool,
}

/// Where a unit's orders will leave it, if they take it anywhere.
fn bound_for(troops: &Troops) -> Option<Point> {
    (troops.task.way.last().copied()).or(troops.track().map(|track| track.goal()))
}

/// When it next stops the game: at the latest as troops are due, who must have their orders.
fn next_review(side: SideIx, clock: Time, now: Now<'_>) -> Time {
    let units = now.world.sides[side].units.iter();
    let due = units.filter_map(|&unit| now.world.units[unit].arrives?.time);
    (due.filter(|&time| time > clock)).fold(clock + now.rules().command.review.into(), Time::min)
}

impl Staff {
    pub(super) fn next_action(
        &mut self,
        side: SideIx,
        missions: &Missions,
        battle: &Battle,
        now: Now<'_>,
    ) -> Action {
        if self.bound != now.field.turn {
            self.bound = now.field.turn;
            self.follow_orders(side, battle, now);
            if self
                .picture
                .as_ref()
                .is_none_or(|(round, ..)| *round != missions.round)
            {
                self.find_stations(side, missions, battle, now);
            }
            self.write_orders(missions, battle, now);
        }
        let done = || Action::Done {
            side,
            until: Some(next_review(side, battle.clock, now)),
        };
        self.orders.pop().map_or_else(done, Action::Give)
    }

    fn follow_orders(&mut self, side: SideIx, battle: &Battle, now: Now<'_>) {
        self.units
            .resize(now.world.units.len(), Correspondence::default());
        for &unit in &now.world.sides[side].units {
            let (known, expects) = (&mut self.units[unit], battle.post.expects(unit));
            known.is_awaited &= expects;
            known.is_lent = (expects && !known.is_awaited)
                || (known.is_lent && bound_for(&now.state.troops[unit]).is_some());
        }
    }

    fn find_stations(&mut self, side: SideIx, missions: &Missions, battle: &Battle, now: Now<'_>) {
        let world = now.world;
        let enemies = now
            .field
            .of_side(world, world.side_after(side))
            .filter_map(|(unit, _)| {
                let (power, pace) = (
                    weigh(unit, now).power,
                    now.stats(unit).speed.0 * MINUTES_A_TURN / 2.0,
                );
                Some((
                    Threat { unit, power, pace },
                    battle.known_place(side, unit, now)?,
                ))
            });
        let enemies = Nearby::new(enemies);
        let ground = Ground {
            world,
            enemies: &enemies,
            cover: &|unit, base| cover(unit, base, &enemies, now),
            is_open: &|at| now.board().blocker_at(at).is_none() && !now.is_closed(at, side),
        };
        let mut stations =
            (self.picture.take()).map_or_else(|| Stations::new(world), |(_, stations, _)| stations);
        let is_free = |unit: UnitIx| now.place_of(unit).is_some() && !self.units[unit].is_lent;
        for &unit in world.sides[side]
            .units
            .iter()
            .filter(|&&unit| !is_free(unit))
        {
            stations.release(unit);
        }
        let mut keepers = BTreeSet::new();
        for mission in &missions.list {
            let stays = |unit| keeps_its_post(unit, mission, missions, now);
            let (rooted, mobile) = (mission.units.iter().filter(|&&unit| is_free(unit)))
                .filter_map(|&unit| {
                    Some(Member {
                        unit,
                        base: now.state.base(unit, battle.clock, world)?,
                        power: weigh(unit, now).power,
                        can_lead: now.stats(unit).arm == Arm::Foot && is_fresh(unit, now),
                    })
                })
                .partition::<Vec<_>, _>(|member| stays(member.unit));
            rooted.iter().for_each(|member| stations.root(member));
            keepers.extend(
                stations
                    .assign(mission, &mobile, &ground)
                    .filter(|_| mission.radius > 0.0),
            );
        }
        self.keepers = keepers;
        self.picture = Some((missions.round, stations, enemies));
    }

    fn write_orders(&mut self, missions: &Missions, battle: &Battle, now: Now<'_>) {
        let Some((_, stations, known)) = &self.picture else {
            return;
        };
        let mut second_choices = SecondChoices::default();
        for mission in &missions.list {
            let mut foot_to_go = BTreeMap::new();
            for &unit in &mission.units {
                let is_free = !battle.post.expects(unit) && !now.field.units[unit].is_surprised;
                let Some((at, station)) = now
                    .place_of(unit)
                    .zip(stations.of(unit))
                    .filter(|_| is_free)
                else {
                    continue;
                };
                let keeps_level = now.stats(unit).arm == Arm::Horse
                    && mission.intent.stance == Stance::Attack
                    && !mission.is_exit;
                let may_shelter = matches!(
                    mission.intent.stance,
                    Stance::Defend | Stance::Delay | Stance::Reserve
                ) && !self.keepers.contains(&unit);
                let shelter =
                    may_shelter.then(|| cannonade::shelter(unit, station, known, battle, now));
                let officer = Officer {
                    unit,
                    at,
                    troops: &now.state.troops[unit],
                    stats: now.stats(unit),
                    station: shelter.flatten().unwrap_or(station),
                    short_by: match keeps_level {
                        true => {
                            let plan = missions.plan_for(unit, now.world);
                            let is_with_it =
                                |&other: &UnitIx| missions.plan_for(other, now.world) == plan;
                            *foot_to_go.entry(plan).or_insert_with(|| {
                                least_to_go(
                                    mission.units.iter().copied().filter(is_with_it),
                                    stations,
                                    now,
                                )
                            })
                        }
                        false => 0.0,
                    },
                    sent_to: self.units[unit].sent_to,
                    keeps_its_post: keeps_its_post(unit, mission, missions, now),
                    mission,
                    known,
                    battle,
                    now,
                };
                let order = officer.decide(&mut second_choices);
                if let Some(Order {
                    goal: Some(Goal::March(way)),
                    ..
                }) = &order
                {
                    self.units[unit].sent_to = way.last().copied();
                }
                self.units[unit].is_awaited = order.is_some();
                self.orders.extend(order);
            }
        }
        self.orders
            .sort_by_key(|order| std::cmp::Reverse(order.to.units(now.world)));
    }
}

/// How far the leading foot of some units still have to go, which their horse stay behind by.
fn least_to_go(units: impl Iterator<Item = UnitIx>, stations: &Stations, now: Now<'_>) -> f64 {
    let foot = units.filter(|&unit| now.stats(unit).arm == Arm::Foot && !holds_a_post(unit, now));
    let to_go =
        foot.filter_map(|unit| Some(now.place_of(unit)?.distance(stations.of(unit)?.centre)));
    to_go.reduce(f64::min).unwrap_or(0.0)
}

/// What the ground under and before a base does for it, where a step of morale is 1.
fn cover(unit: UnitIx, base: Footprint, enemies: &Nearby<Threat>, now: Now<'_>) -> f64 {
    let enemy = enemies.nearest(base.centre);
    let is_hidden = enemy.is_some_and(|(_, at)| is_blocked(Segment(base.centre, at), now));
    let dead_ground = match now.stats(unit).arm {
        _ if !is_hidden => 0.0,
        Arm::Guns => -DEAD_GROUND,
        Arm::Foot | Arm::Horse => DEAD_GROUND,
    };
    let effects = now
        .board()
        .areas_at(base.centre)
        .map(|area| &now.rules().terrain[area.terrain]);
    let worths = effects.map(|ground| f64::from(ground.morale.0) + 3.0 * ground.cover.fraction());
    dead_ground + worths.sum::<f64>()
}
