//! TWTUD's checks, explanations and starter scenario.

mod deck;
mod orders;
mod reach;

use sandtable_model::systems::twtud::{Effect, Twtud};
use sandtable_model::{Code, Linked, Problems, Turn, UnitIx};

use super::Checked;
use crate::checks::orders::first_turn;

impl Checked for Twtud {
    const CHECK_CODES: &'static [Code] = &[
        deck::DECK_TOO_SMALL,
        deck::LONE_CARD,
        deck::CARD_WITHOUT_TARGET,
        reach::UNREACHABLE_LOCATION,
    ];
    const EXPLANATIONS: &'static str = include_str!("explanations.toml");
    const STARTER: &'static [(&'static str, &'static str)] =
        starter!("scenario", "map", "forces", "rules", "deck");

    fn check(scenario: &Linked<Self>, problems: &mut Problems) {
        deck::check(scenario, problems);
        orders::check(scenario, problems);
        reach::check(scenario, problems);
    }

    /// A card may bring a unit on in any turn.
    fn earliest_order(scenario: &Linked<Self>, unit: UnitIx) -> Option<Turn> {
        let mut effects = scenario
            .rules
            .deck
            .cards
            .iter()
            .flat_map(|card| &card.effects);
        let is_reserve =
            effects.any(|effect| matches!(effect, Effect::BringOn(reserve) if *reserve == unit));
        is_reserve
            .then_some(Turn::FIRST)
            .or(first_turn(&scenario.world.units[unit]))
    }
}
