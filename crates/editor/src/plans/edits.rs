//! The edits that add a plan and that aim one.

use std::fmt;

use sandtable_document::Edit;
use sandtable_model::paths::{CONDITION, ORDERS, PLAN, SCENARIO};
use sandtable_model::{Aim, Clause, KeyPath, Seconds, Stance, Time, World};
use serde_json::{Value, json};

use super::listing::begins_later;
use crate::ViewContext;

/// The place of a plan, as the files write it.
pub(super) enum WrittenAim {
    Objective(String),
    At(Value),
}

impl WrittenAim {
    pub(super) fn of(aim: Aim, world: &World) -> Self {
        match aim {
            Aim::Objective(objective) => Self::Objective(world.objectives[objective].id.clone()),
            Aim::At(at) => Self::At(world.board.write(at)),
        }
    }

    /// Its key and value, and the key that cannot stand with it.
    fn into_parts(self) -> (&'static str, Value, &'static str) {
        match self {
            Self::Objective(id) => (PLAN.objective, id.into(), PLAN.at),
            Self::At(at) => (PLAN.at, at, PLAN.objective),
        }
    }
}

pub(super) fn aim(plan: &KeyPath, aim: WrittenAim) -> Vec<Edit> {
    let (key, value, other) = aim.into_parts();
    vec![
        Edit::Set(plan.key(key), value),
        Edit::Remove(plan.key(other)),
    ]
}

/// The edit that adds a plan for the formation with an id. The plan is selected.
pub(super) fn add(
    cx: &ViewContext<'_>,
    formation: &str,
    stance: Stance,
    aim: Option<WrittenAim>,
) -> Edit {
    let mut entry = json!({ PLAN.formation: formation });
    if let Some(start) = free_start(cx, formation) {
        entry[PLAN.when] = match start {
            Start::Turn(turn) => json!({ CONDITION.from_turn: turn }),
            Start::Time(time) => json!({ CONDITION.from_time: time.to_string() }),
        };
    }
    entry[PLAN.stance] = stance.name().into();
    if let Some((key, value, _)) = aim.map(WrittenAim::into_parts) {
        entry[key] = value;
    }
    let name = format!("{formation} {}", stance.name());
    let path = ORDERS
        .plans
        .key(cx.document.free_id(&ORDERS.plans.path(), &name));
    cx.select([path.clone()]);
    Edit::Set(path, entry)
}

/// When a new plan begins.
pub(super) enum Start {
    Turn(u64),
    Time(Time),
}

impl fmt::Display for Start {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Turn(turn) => write!(f, "in turn {turn}"),
            Self::Time(time) => write!(f, "at {time}"),
        }
    }
}

/// There is none unless its formation has a plan for the start. Where turns are bounds of any length,
/// it is half an hour after the formation's arrival and its other plans, or halfway from then to the end.
pub(super) fn free_start(cx: &ViewContext<'_>, formation: &str) -> Option<Start> {
    let turn = free_turn(cx, formation)?;
    let by_clock = || {
        let world = cx.world().filter(|world| world.calendar.has_bounds())?;
        let formation = world.formation_named(formation)?;
        let plans = world
            .plans
            .iter()
            .filter(|plan| plan.formation == formation);
        let begins = plans
            .flat_map(|plan| &plan.when.clauses)
            .filter_map(|clause| match *clause {
                Clause::FromTime(time) => Some(time),
                _ => None,
            });
        let units = world.units_under(formation).into_iter();
        let arrives = units
            .map(|unit| world.units[unit].arrives?.time)
            .min()
            .flatten();
        let last = begins.chain(arrives).chain(world.calendar.start).max()?;
        let minutes_left = (world.calendar.end?.max(last) - last).0 / 60;
        Some(Start::Time(
            last + Seconds(60 * (minutes_left / 2).clamp(1, 30)),
        ))
    };
    by_clock().or(Some(Start::Turn(turn)))
}

/// The turn in which a new plan begins, if its formation has one for the start: the next after
/// its arrival and those that its plans wait for or, past the end of the game, the last that is free.
fn free_turn(cx: &ViewContext<'_>, formation: &str) -> Option<u64> {
    let plans = cx.entries(&ORDERS.plans.path()).map(|(_, plan)| plan);
    let plans = Vec::from_iter(plans.filter(|plan| plan[PLAN.formation] == formation));
    let turn_of = |plan: &&Value| match begins_later(plan) {
        true => plan[PLAN.when][CONDITION.from_turn].as_u64(),
        false => Some(1),
    };
    let taken = Vec::from_iter(plans.iter().filter_map(turn_of));
    let first =
        (cx.world()).and_then(|world| Some(world.first_turn_of(world.formation_named(formation)?)));
    let first = first.map_or(1, |turn| u64::from(turn.0));
    let next = first.max(*taken.iter().max().filter(|_| taken.contains(&1))?) + 1;
    let last = cx.merged()[SCENARIO.turns].as_u64().unwrap_or(next);
    let free = (first + 1..=next.min(last)).rfind(|turn| !taken.contains(turn));
    Some(free.unwrap_or(next))
}
