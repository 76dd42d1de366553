//! Plans that are never followed, or not as their designer means.

use sandtable_model::paths::{FORCES, ORDERS, PLAN, SCENARIO};
use sandtable_model::{
    Clause, FormationIx, KeyPath, List, Plan, Problem, Problems, Turn, UnitIx, When, World,
};

use crate::codes::IDLE_PLAN;
use crate::merged::Merged;

pub(super) fn check(world: &World, merged: &Merged, problems: &mut Problems) {
    let is_held = merged.section(ORDERS.stem, ORDERS.others.name) == "hold";
    if let Some(first) = world.plans.first().filter(|_| is_held) {
        let message = "no plan is followed, since `others` is \"hold\"";
        let idle = IDLE_PLAN.at(path(first), message).on_key();
        return problems.report(idle.help("write `others = \"auto\"`, or remove the plans"));
    }
    let mut all: List<_, Vec<&Plan>> = world.formations.iter().map(|_| Vec::new()).collect();
    for plan in &world.plans {
        all[plan.formation].push(plan);
    }
    let opens = List::from_iter(all.iter().map(|own| own.iter().copied().any(is_opening)));
    for plan in &world.plans {
        let fault = (never_begins(plan, world))
            .or_else(|| has_no_troops(plan, world))
            .or_else(|| is_overridden(plan, &opens, world))
            .or_else(|| has_twin(plan, &all[plan.formation]))
            .or_else(|| is_outrun(plan, &all[plan.formation], world))
            .or_else(|| is_out_of_bounds(plan, world))
            .or_else(|| has_idle_deadline(plan));
        if let Some(fault) = fault {
            problems.report(fault.given(path(plan)).given(FORCES.path()));
        }
    }
}

fn path(plan: &Plan) -> KeyPath {
    ORDERS.plans.key(&plan.id)
}

/// One that waits for an impossible event is only the echo of that.
fn never_begins(plan: &Plan, world: &World) -> Option<Problem> {
    let never = (plan.when.turns(world).err()).filter(|never| never.waits_for.is_none())?;
    let at = (never.key.iter()).fold(path(plan).key(PLAN.when), |at, key| at.key(key));
    let message = format!("`{}` can never begin: {}", plan.id, never.why);
    let idle = IDLE_PLAN.at(at, message).given(SCENARIO.path());
    Some(idle.help("change the condition, or remove the plan"))
}

fn has_no_troops(plan: &Plan, world: &World) -> Option<Problem> {
    world.units_under(plan.formation).is_empty().then(|| {
        let message = format!("`{}` has no units", world.formations[plan.formation].id);
        let idle = IDLE_PLAN.at(path(plan).key(PLAN.formation), message);
        idle.help("give the plan to another formation, or remove it")
    })
}

/// The turn in which a plan begins, if it waits for nothing else.
fn start(plan: &Plan) -> Option<Turn> {
    match plan.when.clauses[..] {
        [] => Some(Turn::FIRST),
        [Clause::FromTurn(turn)] => Some(turn),
        _ => None,
    }
}

fn is_opening(plan: &Plan) -> bool {
    start(plan) == Some(Turn::FIRST)
}

/// Whether every unit of a formation is in one below it that has a plan from the start, but for
/// its headquarters and forts.
fn has_all_detached(
    formation: FormationIx,
    opens: &List<FormationIx, bool>,
    world: &World,
) -> bool {
    let is_detached = |unit: UnitIx| {
        let chain = world.chain_of_command(world.units[unit].formation);
        chain
            .take_while(|&below| below != formation)
            .any(|below| opens[below])
    };
    let is_troops = |&unit: &UnitIx| world.units[unit].symbol.is_troops();
    let units = world.units_under(formation);
    let (detached, rest): (Vec<_>, Vec<_>) = units.into_iter().partition(|&unit| is_detached(unit));
    !detached.is_empty() && !rest.iter().any(is_troops)
}

fn is_overridden(plan: &Plan, opens: &List<FormationIx, bool>, world: &World) -> Option<Problem> {
    has_all_detached(plan.formation, opens, world).then(|| {
        let id = &world.formations[plan.formation].id;
        let message = format!(
            "nobody follows `{}`: every formation under `{id}` has a plan of its own",
            plan.id
        );
        let idle = IDLE_PLAN
            .at(path(plan), message)
            .on_key()
            .given(ORDERS.plans.path());
        idle.help("give it to those formations, or remove it")
    })
}

fn has_twin(plan: &Plan, own: &[&Plan]) -> Option<Problem> {
    let twin = (own.iter().take_while(|other| other.id != plan.id))
        .find(|other| other.when == plan.when || (is_opening(other) && is_opening(plan)))?;
    let message = format!(
        "`{}` and `{}` begin together, and their formation can follow only one",
        twin.id, plan.id
    );
    let idle = IDLE_PLAN.at(path(plan), message).on_key().given(path(twin));
    let idle = idle.related(path(twin), "the other plan");
    Some(idle.help("give one of them a later `when`"))
}

/// A plan whose place another has taken by the time that its troops come on.
fn is_outrun(plan: &Plan, own: &[&Plan], world: &World) -> Option<Problem> {
    let (begins, arrival) = (start(plan)?, world.first_turn_of(plan.formation));
    let is_between = |turn| begins < turn && turn <= arrival;
    let next = (own.iter()).find(|other| start(other).is_some_and(is_between))?;
    let message = format!(
        "nobody follows `{}`: `{}` has begun when the formation comes on, in turn {arrival}",
        plan.id, next.id
    );
    let idle = IDLE_PLAN.at(path(plan), message).on_key().given(path(next));
    let idle = idle.related(path(next), "the other plan");
    Some(idle.help("give the other a later `when`, or remove this one"))
}

fn is_out_of_bounds(plan: &Plan, world: &World) -> Option<Problem> {
    let side = world.formations[plan.formation].side;
    let region = world.surely_closed_at(plan.intent.place(world)?, side, world.turns)?;
    let message = format!(
        "the place of `{}` is in `{}`, which stays closed to `{}`",
        plan.id, region.id, world.sides[side].id
    );
    let idle = IDLE_PLAN.at(path(plan), message).on_key();
    Some(idle.help("choose another place, or open the region"))
}

fn has_idle_deadline(plan: &Plan) -> Option<Problem> {
    let When { clauses, .. } = &plan.when;
    let [deadline @ (Clause::ByTurn(_) | Clause::ByTime(_))] = &clauses[..] else {
        return None;
    };
    let key = deadline.key();
    let message = format!("`{key}` says by when a plan must begin, and does not end it");
    let idle = IDLE_PLAN
        .at(path(plan).key(PLAN.when).key(key), message)
        .on_key();
    Some(
        idle.help("remove it, and give the formation a later plan with `from_turn` or `from_time`"),
    )
}
