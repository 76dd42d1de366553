//! A turn in a few lines.

use std::collections::{BTreeMap, BTreeSet};

use sandtable_engine::Fact;
use sandtable_model::{ObjectiveIx, SideIx, UnitIx, World};

use crate::widgets::counted;

/// With more units than this, a line gives their number and not their names.
const MOST_NAMED: usize = 2;

#[derive(Default)]
pub(super) struct Summary {
    moved: BTreeSet<UnitIx>,
    arrived: Vec<UnitIx>,
    driven_back: BTreeSet<UnitIx>,
    destroyed: Vec<UnitIx>,
    losses: BTreeMap<UnitIx, u32>,
    taken: BTreeMap<ObjectiveIx, Option<SideIx>>,
}

impl Summary {
    pub(super) fn add(&mut self, fact: &Fact) {
        match *fact {
            Fact::Moved { unit, .. } => _ = self.moved.insert(unit),
            Fact::Arrived { unit, .. } => self.arrived.push(unit),
            Fact::Retreated(unit) => _ = self.driven_back.insert(unit),
            Fact::Destroyed(unit) => self.destroyed.push(unit),
            Fact::LostStrength { unit, amount, .. } => {
                *self.losses.entry(unit).or_default() += amount
            }
            Fact::ObjectiveChanged { objective, holder } => {
                _ = self.taken.insert(objective, holder)
            }
            _ => {}
        }
    }

    /// For each side, what befell its units and what it took.
    pub(super) fn lines(&self, world: &World) -> Vec<(SideIx, String)> {
        let mut lines = Vec::new();
        for side in world.listed_sides() {
            let is_own = |unit: &&UnitIx| world.units[**unit].side == side;
            let count = |units: usize, verb: &str| {
                (units > 0).then(|| format!("{} {verb}", counted(units, "unit")))
            };
            let lost: u64 = self
                .losses
                .iter()
                .filter(|(unit, _)| is_own(unit))
                .map(|(_, &lost)| u64::from(lost))
                .sum();
            let destroyed = Vec::from_iter(
                self.destroyed
                    .iter()
                    .filter(is_own)
                    .map(|&unit| world.unit_name(unit)),
            );
            let clauses = [
                count(self.arrived.iter().filter(is_own).count(), "arrived"),
                count(
                    self.moved
                        .difference(&self.driven_back)
                        .filter(is_own)
                        .count(),
                    "moved",
                ),
                count(
                    self.driven_back.iter().filter(is_own).count(),
                    "driven back",
                ),
                (lost > 0).then(|| format!("{lost} strength lost")),
                match destroyed.len() {
                    1..=MOST_NAMED => Some(format!("{} destroyed", destroyed.join(" and "))),
                    units => count(units, "destroyed"),
                },
            ];
            let taken = self
                .taken
                .iter()
                .filter(|(_, holder)| **holder == Some(side));
            let taken =
                Vec::from_iter(taken.map(|(&objective, _)| &*world.objectives[objective].name));
            let name = &world.sides[side].name;
            let clauses = Vec::from_iter(clauses.into_iter().flatten());
            lines.extend(
                (!clauses.is_empty()).then(|| (side, format!("{name}: {}.", clauses.join(", ")))),
            );
            lines.extend(
                (!taken.is_empty()).then(|| (side, format!("{name} took {}.", taken.join(", ")))),
            );
        }
        lines
    }
}
