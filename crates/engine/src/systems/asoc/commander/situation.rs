//! The automatic commander's map of where each army's weight lies.

use sandtable_model::systems::asoc::{ArmyIx, OffensiveIx, Role};
use sandtable_model::{Hex, List, Point, SideIx};

use crate::systems::asoc::view::View;

/// An army's troops as one weight at one place.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mass {
    pub(super) army: ArmyIx,
    pub(super) side: SideIx,
    pub(super) centre: Hex,
    pub(super) weight: f64,
}

impl Mass {
    /// Its centre is the unit that is nearest to the mean of them all.
    pub(super) fn of(army: ArmyIx, view: View<'_>) -> Option<Self> {
        let troops = || {
            view.units_of(army)
                .filter(|&(unit, _)| view.stats(unit).role == Role::Troops)
        };
        let point = |hex| view.board.layout.centre(hex);
        let mean = Point::mean(troops().map(|(_, at)| point(at)))?;
        let off_centre = troops().map(|(_, at)| (point(at).distance(mean), at));
        Some(Self {
            army,
            side: view.setup.armies[army].side,
            centre: off_centre.min_by(|a, b| a.0.total_cmp(&b.0))?.1,
            weight: troops()
                .map(|(unit, _)| view.attack_of(unit) + view.defence_of(unit))
                .sum(),
        })
    }

    /// What it counts for at a hex.
    pub(super) fn bearing_on(&self, hex: Hex, view: View<'_>) -> f64 {
        let distance = f64::from(view.distance(self.centre, hex)) + 3.0;
        self.weight / (distance * distance)
    }
}

/// The armies as they stood when an activation began.
#[derive(Clone, Debug, Default)]
pub(super) struct Situation {
    /// Of every army that has troops on the map, in order.
    pub(super) masses: Vec<Mass>,
    /// The offensives that each army is assigned to.
    pub(super) offensives: List<ArmyIx, Vec<OffensiveIx>>,
    /// The revision of each army that its mass is of.
    revisions: List<ArmyIx, u64>,
}

impl Situation {
    /// Weighs again the armies that have changed.
    pub(super) fn update(&mut self, view: View<'_>) {
        if self.revisions.is_empty() {
            self.revisions.resize(view.setup.armies.len(), 0);
            self.offensives.resize(view.setup.armies.len(), Vec::new());
            for (offensive, plan) in view.setup.offensives.iter_enumerated() {
                for &army in &plan.armies {
                    self.offensives[army].push(offensive);
                }
            }
        }
        for (army, now) in view.open.ground.armies.iter_enumerated() {
            if std::mem::replace(&mut self.revisions[army], now.revision) != now.revision {
                let start = self.masses.partition_point(|mass| mass.army < army);
                let end = self.masses.partition_point(|mass| mass.army <= army);
                self.masses.splice(start..end, Mass::of(army, view));
            }
        }
    }
}
