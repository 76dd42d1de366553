//! Whether any troops can get to each objective, in the best weather and with no enemy in the way.
//!
//! It errs toward reaching: railways are free, and any point left buys one more step.

use sandtable_model::board::Step;
use sandtable_model::systems::asoc::{Asoc, Role};
use sandtable_model::{Hex, KeyPath, Linked, List, Problems, UnitIx};

use crate::checks::hex_reach::Unreached;
use crate::checks::reach::Start;

pub(super) fn check(scenario: &Linked<Asoc>, problems: &mut Problems) {
    if problems.is_damaged(&KeyPath::of(["setup"])) {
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
    unreached.search(starts(scenario), take, |_| u32::MAX);
    unreached.report(problems);
}

/// Where each unit starts, and the movement points that it has in the whole game.
fn starts(scenario: &Linked<Asoc>) -> impl Iterator<Item = (Hex, u32)> {
    let (world, setup) = (&scenario.world, &scenario.rules.setup);
    let mut activations: List<UnitIx, u32> = vec![1; world.units.len()].into();
    for &unit in setup.offensives.iter().flat_map(|plan| &plan.units) {
        activations[unit] = 2;
    }
    world.units.iter_enumerated().filter_map(move |(ix, unit)| {
        let listed = Start::of(unit, world).and_then(|it| Some((it.at.try_into().ok()?, it.turns)));
        let bought = setup.reinforcement(ix).map(|terms| {
            let due = terms.from_turn.0 + terms.delay;
            (terms.at, world.turns.0.saturating_sub(due))
        });
        let ((hex, turns), stats) = (listed.or(bought)?, &scenario.stats[ix]);
        let marches = stats.role == Role::Troops && setup.army_of[ix].is_some();
        let points = stats.allowance.0 * activations[ix] * turns;
        Some((hex, if marches { points } else { 0 }))
    })
}
