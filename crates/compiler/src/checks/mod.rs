//! What is checked after linking in every rule system, and then the system's own checks.

pub(crate) mod absentees;
pub(crate) mod cut_off;
mod deployment;
mod events;
pub(crate) mod hex_reach;
mod idle_rules;
pub(crate) mod orders;
mod plans;
pub(crate) mod reach;
pub(crate) mod table_reach;
pub(crate) mod timetable;
mod victory;

use std::collections::BTreeSet;

use sandtable_model::paths::{FORCES, ORDERS, SCENARIO};
use sandtable_model::{Problem, Problems, Scenario, World};
use serde_json::Value;

use crate::allowances::{self, Allowances};
use crate::layer::{Layer, is_wholly_inherited};
use crate::merged::Merged;
use crate::schema::Repairs;
use crate::{codes, systems};

/// Every problem of linking and checking that the designer is to hear of.
pub(crate) fn run(
    layers: &[Layer],
    merged: &Merged,
    repairs: &Repairs,
    scenario: Option<&Scenario>,
    mut problems: Problems,
) -> Vec<Problem> {
    allowances::check(layers, merged, &mut problems);
    order_turns(merged, &mut problems);
    let idle = scenario.map_or_else(Vec::new, |scenario| idle_rules::find(scenario, layers));
    if let Some(scenario) = scenario {
        let (world, problems) = (scenario.world(), &mut problems);
        empty_sides(world, merged, repairs, problems);
        idle.iter().for_each(|entry| entry.report(problems));
        events::check(scenario, problems);
        plans::check(world, merged, problems);
        timetable::check(world, problems);
        timetable::idle_arrivals(world, merged, problems);
        deployment::check(world, problems);
        victory::check(world, problems);
        if let Some(system) = systems::named(scenario.system().id()) {
            (system.check)(scenario, problems);
        }
    }

    let mut found = problems.found().to_vec();
    let allowed = Allowances::of(layers, merged);
    found.retain(|problem| !allowed.cover(problem.code, Some(&problem.path)));
    found.retain(|problem| !is_of_inherited_entry(problem, layers));
    drop_echoed_orders(&mut found);
    for entry in &idle {
        found.iter_mut().for_each(|problem| entry.amend(problem));
    }
    found
}

/// A mod need not mend an event or a plan of its base that it leaves with no time or nothing to do.
fn is_of_inherited_entry(problem: &Problem, layers: &[Layer]) -> bool {
    let mut above = problem.path.ancestors();
    [codes::IMPOSSIBLE_EVENT, codes::IDLE_EVENT, codes::IDLE_PLAN].contains(&problem.code)
        && above.any(|path| {
            (SCENARIO.events.id_at(&path).or(ORDERS.plans.id_at(&path))).is_some()
                && is_wholly_inherited(layers, &path)
        })
}

/// An order that is futile because of a value that has a warning of its own is only its echo.
fn drop_echoed_orders(found: &mut Vec<Problem>) {
    let is_order = |problem: &Problem| problem.code == codes::FUTILE_ORDER;
    let causes = found.iter().filter(|problem| !is_order(problem));
    let causes: BTreeSet<_> = causes.map(|cause| cause.path.clone()).collect();
    found.retain(|problem| {
        !is_order(problem)
            || !problem
                .related
                .iter()
                .any(|(path, _)| causes.contains(path))
    });
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

/// Reads the files and not the linked orders, so that an order with another mistake counts too.
fn order_turns(merged: &Merged, problems: &mut Problems) {
    let turns = SCENARIO.turns.path();
    let Some(last) = merged.find(&turns).and_then(Value::as_u64) else {
        return;
    };
    for (index, order) in items(merged.section("orders", "orders")).enumerate() {
        if let Some(turn) = order["turn"].as_u64().filter(|&turn| turn > last) {
            let path = ORDERS.orders.path().index(index).key("turn");
            let message = format!("this order is for turn {turn}, but the last turn is {last}");
            let late = codes::ORDER_AFTER_END
                .at(path, message)
                .given(turns.clone());
            let late = late.related(turns.clone(), "the last turn");
            problems.report(late.help("give it earlier, or raise `turns`"));
        }
    }
}

fn empty_sides(world: &World, merged: &Merged, repairs: &Repairs, problems: &mut Problems) {
    let units = FORCES.units.path();
    let written = merged
        .find(&units)
        .and_then(Value::as_object)
        .map_or(0, |units| units.len());
    // A unit that was left out for its own mistake may be the very one that a side lacks.
    if written != world.units.len() || repairs.lost_entry_of(&units) {
        return;
    }
    // No unit has a number for its key, so only damage to the whole table or file counts.
    let all_units = units.index(0);
    if written == 0 {
        let empty = codes::EMPTY_SIDE
            .at(units, "no side has any units")
            .given(all_units);
        return problems.report(
            empty.help("add a formation for each side, and its `[units.ID]`, to forces.toml"),
        );
    }
    for side in world.sides.iter().filter(|side| side.units.is_empty()) {
        let path = SCENARIO.sides.key(&side.id);
        let message = format!("the side `{}` has no units", side.id);
        let help = format!(
            "put a unit in a formation that has `side = \"{}\"`",
            side.id
        );
        let empty = codes::EMPTY_SIDE.at(path, message).given(all_units.clone());
        problems.report(empty.help(help));
    }
}
