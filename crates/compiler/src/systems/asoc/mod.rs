//! ASoC's checks, explanations and starter scenario.

mod funding;
mod idle_troops;
mod offensives;
mod orders;
mod reach;

use sandtable_model::systems::asoc::Asoc;
use sandtable_model::{Code, Linked, Problems, Turn, UnitIx};

use super::Checked;
use crate::checks::orders::first_turn;

impl Checked for Asoc {
    const CHECK_CODES: &'static [Code] = &[
        idle_troops::IDLE_TROOPS,
        funding::UNAFFORDABLE_OFFENSIVE,
        funding::LATE_REINFORCEMENT,
        offensives::ARMY_WITHOUT_CORPS,
        offensives::SHARED_UNIT,
    ];
    const EXPLANATIONS: &'static str = include_str!("explanations.toml");
    const STARTER: &'static [(&'static str, &'static str)] =
        starter!("scenario", "map", "forces", "rules", "setup");

    fn check(scenario: &Linked<Self>, problems: &mut Problems) {
        idle_troops::check(scenario, problems);
        funding::check(scenario, problems);
        offensives::check(scenario, problems);
        orders::check(scenario, problems);
        reach::check(scenario, problems);
    }

    /// A reinforcement comes on when it is bought.
    fn earliest_order(scenario: &Linked<Self>, unit: UnitIx) -> Option<Turn> {
        let bought = scenario
            .rules
            .setup
            .reinforcement(unit)
            .map(|it| it.from_turn);
        bought.or(first_turn(&scenario.world.units[unit]))
    }
}
