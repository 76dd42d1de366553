//! TWTUD: the American War of Independence on linked locations, with generals and Fate cards.

mod action;
pub(crate) mod card;
pub mod codes;
pub(crate) mod deck;
pub(crate) mod effect;
pub(crate) mod generals;
mod orders;
mod rules;
mod target;
mod trigger;

use serde_json::{Map, Value};

pub use action::{Action, Aim, Stage};
pub use card::Card;
pub use deck::{CardIx, Deck, Draw};
pub use effect::Effect;
pub use generals::{General, GeneralIx, Generals};
pub use rules::{Arm, CloseCombat, Command, Fire, Morale, Pairing, Rules, Stats};
pub use target::{Scope, Target};
pub use trigger::{Occasion, Trigger};

use crate::board::Locations;
use crate::key_path::At;
use crate::link::{Link, Linker, Profile};
use crate::source::scenario::InTurns;
use crate::source::{Nothing, Source};
use crate::{
    Absence, Code, EventIx, Linked, List, Participation, ScenarioEvent, SideIx, System, Turn,
    UnitIx, World,
};

/// The World Turned Upside Down rule system.
#[derive(Clone, Copy, Debug)]
pub struct Twtud;

impl System for Twtud {
    const ID: &'static str = "twtud";
    const CODES: &'static [Code] = codes::ALL;

    type Board = Locations;
    type Stats = Stats;
    type Rules = Rules;
    type Action = Action;

    fn write_order(action: &Action, scenario: &Linked<Self>) -> Map<String, Value> {
        orders::write(*action, scenario)
    }
}

impl Link for Twtud {
    const NAME: &'static str = "TWTUD";
    const SUMMARY: &'static str = "The American War of Independence on linked locations, where \
        generals must be roused and Fate cards upset their plans.";
    const DEFAULTS: &'static str = include_str!("defaults.toml");
    const TWO_SIDED: bool = true;

    type Scenario = Nothing;
    type RulesSource = rules::RulesSource;
    type Terrain = rules::TerrainSource;
    type Overrides = rules::StatsOverrides;
    type Commander = generals::CommanderSource;
    type Pace = InTurns;
    type Files = deck::Files;
    type Order = orders::Order;

    fn profile(stats: &Stats) -> Profile {
        Profile {
            strength: stats.bases,
            figures: stats.figures(stats.bases, stats.officers),
            base: None,
        }
    }

    fn participation(unit: UnitIx, world: &World, _: &Stats, rules: &Rules) -> Participation {
        let brings_it_on =
            |card: &Card| card.copies > 0 && card.effects.contains(&Effect::BringOn(unit));
        match Participation::as_listed(&world.units[unit], world) {
            Participation::Never(Absence::NoPlace) if rules.deck.cards.iter().any(brings_it_on) => {
                match world.units[unit].has_left_by(Turn::FIRST) {
                    true => Participation::Never(Absence::LeavesFirst),
                    false => Participation::Possible,
                }
            }
            listed => listed,
        }
    }

    fn join_events(rules: &Rules, events: &mut List<EventIx, ScenarioEvent>) {
        for effect in rules.deck.cards.iter().flat_map(|card| &card.effects) {
            if let &Effect::SetOff(event) = effect {
                events[event].waits_for_card = true;
            }
        }
    }

    fn link_rules(source: &Source<Self>, linker: &mut Linker<'_, Self>) -> Rules {
        rules::link(source, linker)
    }

    fn link_order(
        order: &orders::Order,
        at: At<'_>,
        rules: &Rules,
        linker: &mut Linker<'_, Self>,
    ) -> Option<(SideIx, Action)> {
        let action = orders::link(order, at, rules, linker)?;
        Some((action.side(linker.world, &rules.generals), action))
    }
}
