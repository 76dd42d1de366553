//! VLB's checks, explanations and starter scenario.

mod garrisons;
mod times;

use sandtable_model::systems::vlb::Vlb;
use sandtable_model::{Absence, Code, Linked, Problem, Problems, Turn, UnitIx};

use super::Checked;
use crate::checks::absentees;
use crate::checks::orders::first_turn;

impl Checked for Vlb {
    const CHECK_CODES: &'static [Code] = &[garrisons::GARRISON_TOO_LARGE, times::TIME_AFTER_END];
    const EXPLANATIONS: &'static str = include_str!("explanations.toml");
    const STARTER: &'static [(&'static str, &'static str)] =
        starter!("scenario", "map", "forces", "rules", "orders");

    fn check(scenario: &Linked<Self>, problems: &mut Problems) {
        garrisons::check(scenario, problems);
        times::check(scenario, problems);
    }

    fn explain_absence(scenario: &Linked<Self>, unit: UnitIx, absence: Absence) -> Problem {
        let world = &scenario.world;
        times::late_arrival(unit, scenario)
            .unwrap_or_else(|| absentees::as_listed(&world.units[unit], absence, world))
    }

    /// An order waits for a unit that is still to come.
    fn earliest_order(scenario: &Linked<Self>, unit: UnitIx) -> Option<Turn> {
        first_turn(&scenario.world.units[unit]).map(|_| Turn::FIRST)
    }
}
