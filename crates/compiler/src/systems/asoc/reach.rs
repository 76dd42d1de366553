//! Whether any troops can get to each objective, in the best weather and with no enemy in the way.
//!
//! It errs toward reaching: railways are free, and any point left buys one more step.

use sandtable_model::board::Step;
use sandtable_model::paths::SETUP;
use sandtable_model::systems::asoc::{Asoc, Role};
use sandtable_model::{Hex, Linked, List, Problems, UnitIx};

use crate::checks::cut_off;
use crate::checks::hex_reach::{Unreached, leads_to_a_goal};
use crate::checks::reach::Start;

pub(super) fn check(scenario: &Linked<Asoc>, problems: &mut Problems) {
    if problems.is_damaged(&SETUP.path()) {
        return;
    }
    let allowances = scenario.stats.iter().map(|stats| stats.allowance.0);
    let slowest = allowances.filter(|&points| points > 0).min();
    let mut unreached = Unreached::new(&scenario.world, &scenario.board);
    let take = |left: u32, step: Step<'_>| {
        let cost = if scenario.rules.is_by_rail(step) {
            0
        } else {
            let cost = scenario.rules.step_cost(step)?;
            cost.min(slowest.unwrap_or(cost))
        };
        (left > 0).then(|| left.saturating_sub(cost))
    };
    // A railway may be of any length.
    unreached.search(
        starts(scenario).map(|(_, hex, points)| (hex, points)),
        take,
        |_| u32::MAX,
    );
    unreached.report(problems);

    let world = &scenario.world;
    cut_off::check(world, problems, |side, goals| {
        let marchers = starts(scenario)
            .filter(|&(unit, _, points)| world.units[unit].side == side && points > 0);
        let hexes: Vec<Hex> = marchers.map(|(_, hex, _)| hex).collect();
        let is_open = |step: Step<'_>| {
            scenario.rules.step_cost(step).is_some()
                && world
                    .surely_closed_at(step.to.into(), side, world.turns)
                    .is_none()
        };
        !hexes.is_empty() && !leads_to_a_goal(&scenario.board, &hexes, goals, is_open)
    });
}

/// Where each unit starts, and the movement points that it has in the whole game.
fn starts(scenario: &Linked<Asoc>) -> impl Iterator<Item = (UnitIx, Hex, u32)> {
    let (world, setup) = (&scenario.world, &scenario.rules.setup);
    let mut activations: List<UnitIx, u32> = vec![1; world.units.len()].into();
    for &unit in setup.offensives.iter().flat_map(|plan| &plan.units) {
        activations[unit] = 2;
    }
    world.units.iter_enumerated().filter_map(move |(ix, unit)| {
        let listed =
            Start::of(unit, world).and_then(|start| Some((start.at.try_into().ok()?, start.turns)));
        let bought = setup.reinforcement(ix).map(|terms| {
            let due = terms.from_turn.0 + terms.delay;
            (terms.at, world.turns.0.saturating_sub(due))
        });
        let ((hex, turns), stats) = (listed.or(bought)?, &scenario.stats[ix]);
        let marches = stats.role == Role::Troops && setup.army_of[ix].is_some();
        let points = stats.allowance.0 * activations[ix] * turns;
        Some((ix, hex, if marches { points } else { 0 }))
    })
}
