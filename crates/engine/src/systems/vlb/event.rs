//! VLB's events, and the change that each makes.

use std::sync::Arc;

use sandtable_model::systems::vlb::{Arm, Form, Order, Recipient, Time, Vlb, Yards};
use sandtable_model::{Degrees, Linked, Point, SideIx, UnitIx};

use super::bound::Cause;
use super::dispatch::Dispatch;
use super::engagement::Engagement;
use super::fire::Fire;
use super::morale::{Score, Verdict};
use super::state::{Gait, Losses, State, Task, Troops};
use super::track::Track;
use crate::field::Field;
use crate::table::Obstacle;
use crate::{Presence, Refusal};

#[derive(Clone, Debug)]
pub(crate) struct Event {
    pub(super) time: Time,
    pub(super) what: What,
}

/// Why a unit broke.
#[derive(Clone, Copy, Debug)]
pub(super) enum Collapse {
    Losses,
    Test(UnitIx),
    Melee(UnitIx),
}

/// A unit that obeys an order, with its new waypoints if the order has any.
type Obeying = (UnitIx, Option<Vec<Point>>);

#[derive(Clone, Debug)]
pub(super) enum What {
    /// A unit's time to come on or to leave has come.
    Timetabled(UnitIx, Presence),
    /// It is at the edge of the table, with orders to leave.
    MarchedOff(UnitIx),
    /// A side has these enemies in sight or, with `false`, no longer has.
    Sighted(SideIx, Vec<UnitIx>, bool),
    OrderGiven(Arc<Dispatch>),
    /// An order's cue came when it could no longer be given.
    NotGiven(Recipient, Refusal),
    /// With how far the enemy that it attacks has moved since, if that is still in sight.
    OrderArrived(Arc<Dispatch>, Vec<Obeying>, Option<Yards>),
    GaveUp(UnitIx, Refusal),
    SetOff(UnitIx, Gait, Arc<Track>),
    /// The start of a march, as the enemy sees it: to who knows where.
    SeenToMarch(UnitIx),
    Reached(UnitIx, Point, Gait),
    Halted(UnitIx, Point),
    /// It had no room where it stopped, and is at the second point in place of the first.
    MadeRoom(UnitIx, [Point; 2], Obstacle),
    Faced(UnitIx, Degrees),
    Forming {
        unit: UnitIx,
        form: Form,
        done: Time,
    },
    Formed(UnitIx, Form),
    Garrisoned {
        unit: UnitIx,
        feature: usize,
    },
    Fired(UnitIx, Fire, [Point; 2]),
    CeasedFire(UnitIx),
    /// Its losses are totalled, with this many men in melee, and go on at a new rate. They are given as
    /// they stood before and after.
    Weakened(UnitIx, Point, u32, Box<[Losses; 2]>),
    /// Against this enemy, at this distance.
    Tested(Score, UnitIx, Yards, Verdict),
    Fought(Box<[Score; 2]>, [Point; 2], [Verdict; 2]),
    Destroyed(UnitIx, Point, Collapse, Losses),
    EngagementBegan(usize, [UnitIx; 2]),
    EngagementMerged {
        index: usize,
        into: usize,
    },
    EngagementEnded(usize, Engagement),
    /// The game has stopped while it was being fought.
    EngagementCutShort(usize, Engagement),
    /// The last of some engagements that overlapped in time has ended.
    InStep(Vec<usize>),
    /// Brings every unit up to the time. With when the bound began, its cause unless that is the
    /// enemy's secret, and the path of each unit that moved in it.
    BoundEnded(Time, Option<Cause>, Vec<(UnitIx, Vec<Point>)>),
}

impl Event {
    pub(super) fn apply(
        &self,
        scenario: &Linked<Vlb>,
        field: &mut Field<Point>,
        state: &mut State,
    ) {
        let (now, troops) = (self.time, &mut state.troops);
        state.clock = now;
        match self.what {
            What::Timetabled(unit, Presence::Withdrawn) | What::MarchedOff(unit) => {
                field.set_strength(unit, troops[unit].losses.men_left(now));
            }
            What::Sighted(_, ref units, is_seen) => units
                .iter()
                .for_each(|&unit| troops[unit].is_seen = is_seen),
            What::OrderGiven(ref dispatch) => {
                state
                    .dispatches
                    .insert(dispatch.number, Arc::clone(dispatch));
            }
            What::OrderArrived(ref dispatch, ref ways, _) => {
                state.dispatches.remove(&dispatch.number);
                for (unit, way) in ways {
                    let arm = scenario.stats[*unit].arm;
                    take_order(
                        &mut troops[*unit],
                        &dispatch.order,
                        way.as_deref(),
                        arm,
                        now,
                    );
                }
            }
            What::GaveUp(unit, _) => troops[unit].task.way.clear(),
            What::SetOff(unit, gait, ref track) => set_off(&mut troops[unit], gait, track),
            What::Reached(unit, _, gait) => {
                troops[unit].halt(now);
                if gait == Gait::March {
                    troops[unit].task.way.clear();
                }
            }
            What::Halted(unit, _) => troops[unit].halt(now),
            What::MadeRoom(unit, [_, to], _) => {
                let is_left =
                    |&mut feature: &mut usize| !scenario.board.features[feature].holds(to);
                troops[unit].garrisons.take_if(is_left);
                troops[unit].stood_at = to;
            }
            What::Faced(unit, facing) => {
                let troops = &mut troops[unit];
                troops.facing = facing;
                troops.task.face.take_if(|_| troops.task.way.is_empty());
            }
            What::Forming { unit, form, done } => {
                troops[unit].forming = Some((form, done));
                troops[unit].task.form = None;
            }
            What::Formed(unit, form) => (troops[unit].form, troops[unit].forming) = (form, None),
            What::Garrisoned { unit, feature } => troops[unit].garrisons = Some(feature),
            What::Fired(unit, fire, _) => troops[unit].fire = Some(fire),
            What::CeasedFire(unit) => troops[unit].fire = None,
            What::Weakened(unit, _, _, ref losses) => troops[unit].losses = losses[1],
            What::Destroyed(unit, ..) => {
                troops[unit].halt(now);
                troops[unit].losses = troops[unit].losses.totalled(now, 0, 0.0);
                field.destroy(unit);
            }
            What::EngagementBegan(_, pair) => state.engagements.push(Engagement {
                pair,
                start: now,
                end: None,
            }),
            What::EngagementMerged { index, .. }
            | What::EngagementEnded(index, _)
            | What::EngagementCutShort(index, _) => {
                state.engagements[index].end = Some(now);
            }
            What::BoundEnded(..) => {
                state.bound_began = now;
                for (unit, troops) in troops.iter_enumerated() {
                    if field.units[unit].at.is_some() {
                        field.place(unit, troops.at(now));
                        field.set_strength(unit, troops.losses.men_left(now));
                    }
                }
            }
            What::Timetabled(..)
            | What::NotGiven(..)
            | What::SeenToMarch(_)
            | What::Tested(..)
            | What::Fought(..)
            | What::InStep(_) => {}
        }
        match self.what {
            What::OrderArrived(_, ref ways, _) => {
                ways.iter()
                    .for_each(|&(unit, _)| state.seat(unit, &scenario.world, field));
            }
            What::SetOff(unit, ..)
            | What::Reached(unit, ..)
            | What::Halted(unit, _)
            | What::MadeRoom(unit, ..)
            | What::Faced(unit, _)
            | What::Destroyed(unit, ..) => state.seat(unit, &scenario.world, field),
            _ => {}
        }
    }
}

/// A new goal replaces the whole of the old orders. Anything less is added to them.
fn take_order(troops: &mut Troops, order: &Order, way: Option<&[Point]>, arm: Arm, now: Time) {
    let can_take = |&form: &Form| arm.can_take(form);
    let (form, deploy) = (order.form.filter(can_take), order.deploy.filter(can_take));
    let must_form = form.is_some_and(|form| form != troops.form);
    if troops.gait() == Some(Gait::March) && (way.is_some() || must_form) {
        troops.halt(now);
    }
    let task = &mut troops.task;
    if let Some(way) = way {
        *task = Task::default();
        task.way = way.to_vec();
    }
    // A formation ordered at once overrules one that was ordered for the end of the march.
    task.deploy = deploy.or(task.deploy.filter(|_| form.is_none()));
    task.form = form.or(task.form);
    task.face = order.face.or(task.face);
    task.leave |= order.leave;
}

fn set_off(troops: &mut Troops, gait: Gait, track: &Arc<Track>) {
    troops.halt(track.start);
    match gait {
        Gait::March => (troops.task.way, troops.task.form) = (Vec::new(), None),
        Gait::Charge(_) => {}
        Gait::FallBack(_) => troops.task = Task::default(),
    }
    (troops.forming, troops.garrisons) = (None, None);
    troops.moving = Some((gait, Arc::clone(track)));
}
