//! Whether any unit can get to each objective, with only terrain and closed regions in its way.

use sandtable_model::board::Step;
use sandtable_model::systems::bts::{Bts, Mobility};
use sandtable_model::{Linked, Problems};

use crate::checks::hex_reach::Unreached;
use crate::checks::reach::Start;

pub(super) fn check(scenario: &Linked<Bts>, problems: &mut Problems) {
    let world = &scenario.world;
    let mut unreached = Unreached::new(world, &scenario.board);
    for (ix, side) in world.sides.iter_enumerated() {
        for mobility in Mobility::ALL {
            let starts = side.units.iter().filter_map(|&unit| {
                let stats = Some(&scenario.stats[unit]).filter(|it| it.mobility() == mobility)?;
                let start = Start::of(&world.units[unit], world)?;
                Some((start.at.try_into().ok()?, stats.allowance.0 * start.turns))
            });
            let take = |left: u32, step: Step<'_>| {
                let left = left.checked_sub(scenario.rules.step_cost(step, mobility)?.0)?;
                let closed = world.closed_at(step.to.into(), ix, world.turns);
                closed.is_none().then_some(left)
            };
            // No step costs less than 1.
            unreached.search(starts, take, |left| left);
        }
    }
    unreached.report(problems);
}
