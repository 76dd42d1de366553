//! ASoC: the First World War by corps and months, where armies act by tempo and priority and
//! everything is paid for in supply points.

mod action;
mod armies;
pub mod codes;
mod forecast;
mod modifiers;
mod offensives;
mod orders;
mod priority;
mod reinforcements;
mod rules;
mod setup;
pub(crate) mod setup_source;
mod units;
mod weather;

use serde_json::{Map, Value};

pub use action::{Action, Command, Stage};
pub use forecast::{Forecast, forecast};
pub use modifiers::Modifier;
pub use priority::{PriorityBox, Tempo, Track};
pub use reinforcements::Reinforcement;
pub use rules::{
    Combat, Initiative, Logistics, Movement, OffensiveRules, Rules, Siege, TerrainRules,
};
pub use setup::{Army, ArmyIx, Nation, NationIx, Offensive, OffensiveIx, Setup};
pub use units::{MovePoints, Role, Stats, Supply};
pub use weather::{Climate, Month, Weather, WeatherIx};

use crate::board::HexBoard;
use crate::key_path::At;
use crate::link::{Link, Linker, Profile};
use crate::source::scenario::InTurns;
use crate::source::{Nothing, Source};
use crate::{
    Absence, Code, EventIx, Linked, List, Participation, ScenarioEvent, SideIx, System, UnitIx,
    World,
};

/// The rule system A Series of Catastrophes.
#[derive(Clone, Copy, Debug)]
pub struct Asoc;

impl System for Asoc {
    const ID: &'static str = "asoc";
    const CODES: &'static [Code] = codes::ALL;

    type Board = HexBoard;
    type Stats = Stats;
    type Rules = Rules;
    type Action = Action;

    fn write_order(action: &Action, scenario: &Linked<Self>) -> Map<String, Value> {
        orders::write(action, scenario)
    }
}

impl Link for Asoc {
    const NAME: &'static str = "ASoC";
    const SUMMARY: &'static str = "The First World War by corps on hexes, where armies act by \
        tempo and priority until their supply runs out.";
    const DEFAULTS: &'static str = include_str!("defaults.toml");
    const TWO_SIDED: bool = true;

    type Scenario = weather::FirstMonth;
    type RulesSource = rules::RulesSource;
    type Terrain = rules::TerrainSource;
    type Overrides = units::StatsOverrides;
    type Commander = Nothing;
    type Pace = InTurns;
    type Files = setup_source::Files;
    type Order = orders::Order;

    fn profile(stats: &Stats) -> Profile {
        Profile {
            strength: stats.strength,
            figures: stats.figures(),
            base: None,
        }
    }

    fn takes_room(stats: &Stats) -> bool {
        stats.size > 0
    }

    fn participation(unit: UnitIx, world: &World, stats: &Stats, rules: &Rules) -> Participation {
        let participation = match rules.setup.reinforcement(unit) {
            Some(terms) => terms.participation(&rules.setup, world),
            None => Participation::as_listed(&world.units[unit], world),
        };
        let is_too_large = world.units[unit].at.is_none() && stats.size > rules.movement.stacking;
        match participation.absence() {
            None | Some(Absence::TooDear) if is_too_large => {
                Participation::Never(Absence::TooLarge)
            }
            _ => participation,
        }
    }

    fn join_events(rules: &Rules, events: &mut List<EventIx, ScenarioEvent>) {
        for modifier in &rules.setup.modifiers {
            events.extend(modifier.own_event.clone());
            events[modifier.event].affects_system = true;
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
        orders::link(order, at, &rules.setup, linker)
    }
}
