//! Which of the designer's plans have begun.

use std::cmp::Reverse;

use sandtable_model::{FormationIx, List, PlanIx, When, World};

#[derive(Clone, Debug)]
pub(crate) struct WrittenPlans {
    /// Whether each plan's condition held when it was last tested.
    held: List<PlanIx, bool>,
    /// Each formation's own plan that began last.
    latest: List<FormationIx, Option<PlanIx>>,
    begun: usize,
}

impl WrittenPlans {
    pub(crate) fn new(world: &World) -> Self {
        Self {
            held: vec![false; world.plans.len()].into(),
            latest: vec![None; world.formations.len()].into(),
            begun: 0,
        }
    }

    /// Begins each plan whose condition has come to hold. Of those that begin together in one
    /// formation, the one that asks for most stands.
    pub(crate) fn open_turn(&mut self, world: &World, holds: impl Fn(&When) -> bool) {
        let mut beginning = Vec::new();
        for (plan, held) in self.held.iter_mut_enumerated() {
            let had_held = std::mem::replace(held, holds(&world.plans[plan].when));
            beginning.extend((*held && !had_held).then_some(plan));
        }
        self.begun += beginning.len();
        beginning.sort_by_key(|&plan| (world.plans[plan].when.clauses.len(), Reverse(plan)));
        for plan in beginning {
            self.latest[world.plans[plan].formation] = Some(plan);
        }
    }

    /// How often a plan has begun.
    pub(super) fn begun(&self) -> usize {
        self.begun
    }

    /// A formation's own plan that began last, or else that of the formation above.
    pub(super) fn followed_by(&self, formation: FormationIx, world: &World) -> Option<PlanIx> {
        (world.chain_of_command(formation)).find_map(|formation| self.latest[formation])
    }
}
