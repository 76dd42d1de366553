//! Whether any unit can get to each objective, with only terrain and closed regions in its way.

use sandtable_model::board::Step;
use sandtable_model::systems::bts::{Bts, Mobility};
use sandtable_model::{Hex, Linked, Problems, SideIx};

use crate::checks::cut_off::{self, Goal, first_place};
use crate::checks::hex_reach::{Unreached, leads_to_a_goal};
use crate::checks::reach::Start;

pub(super) fn check(scenario: &Linked<Bts>, problems: &mut Problems) {
    let world = &scenario.world;
    let mut unreached = Unreached::new(world, &scenario.board);
    for (ix, side) in world.sides.iter_enumerated() {
        for mobility in Mobility::ALL {
            let starts = side.units.iter().filter_map(|&unit| {
                let stats =
                    Some(&scenario.stats[unit]).filter(|stats| stats.mobility() == mobility)?;
                let start = Start::of(&world.units[unit], world)?;
                Some((start.at.try_into().ok()?, stats.allowance.0 * start.turns))
            });
            let take = |left: u32, step: Step<'_>| {
                let left = left.checked_sub(scenario.rules.step_cost(step, mobility)?.0)?;
                let closed = world.surely_closed_at(step.to.into(), ix, world.turns);
                closed.is_none().then_some(left)
            };
            // No step costs less than 1.
            unreached.search(starts, take, |left| left);
        }
    }
    unreached.report(problems);
    cut_off::check(world, problems, |side, goals| {
        is_cut_off(side, goals, scenario)
    });
}

/// Whether a side has units that can move, and none of them could ever get to one of its `goals`.
fn is_cut_off(side: SideIx, goals: &[Goal<'_>], scenario: &Linked<Bts>) -> bool {
    let (world, mut can_move) = (&scenario.world, false);
    let gets_there = Mobility::ALL.into_iter().any(|mobility| {
        let movers = world.sides[side].units.iter().filter(|&&unit| {
            let stats = &scenario.stats[unit];
            stats.mobility() == mobility && stats.allowance.0 > 0
        });
        let starts = movers.filter_map(|&unit| first_place(&world.units[unit], world));
        let starts: Vec<Hex> = starts.filter_map(|at| at.try_into().ok()).collect();
        let is_open = |step: Step<'_>| {
            scenario.rules.step_cost(step, mobility).is_some()
                && world
                    .surely_closed_at(step.to.into(), side, world.turns)
                    .is_none()
        };
        can_move |= !starts.is_empty();
        !starts.is_empty() && leads_to_a_goal(&scenario.board, &starts, goals, is_open)
    });
    can_move && !gets_there
}
