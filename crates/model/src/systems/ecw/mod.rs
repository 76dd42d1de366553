//! ECW: an English Civil War table measured in cm, where terrain decides how far a unit gets.

mod movement;
pub(crate) mod orders;
pub(crate) mod rules;

use serde_json::{Map, Value};

pub use movement::{Cost, Halt, March};
pub use orders::Action;
pub use rules::{AreaRule, Cm, Combat, Rules, Stats, TerrainRules};

use crate::board::Table;
use crate::key_path::At;
use crate::link::{Link, Linker, Profile};
use crate::source::scenario::InTurns;
use crate::source::{Nothing, Source};
use crate::{Base, Code, Linked, SideIx, System};

/// The English Civil War rule system.
#[derive(Clone, Copy, Debug)]
pub struct Ecw;

impl System for Ecw {
    const ID: &'static str = "ecw";
    const CODES: &'static [Code] = &[];

    type Board = Table;
    type Stats = Stats;
    type Rules = Rules;
    type Action = Action;

    fn write_order(action: &Action, scenario: &Linked<Self>) -> Map<String, Value> {
        orders::write(action, &scenario.world)
    }
}

impl Link for Ecw {
    const NAME: &'static str = "ECW";
    const SUMMARY: &'static str =
        "The English Civil War on a measured table, where hedges, marshes and hills slow each arm.";
    const DEFAULTS: &'static str = include_str!("defaults.toml");
    const TWO_SIDED: bool = false;

    type Scenario = Nothing;
    type RulesSource = rules::RulesSource;
    type Terrain = rules::TerrainSource;
    type Overrides = rules::StatsOverrides;
    type Commander = Nothing;
    type Pace = InTurns;
    type Files = Nothing;
    type Order = orders::Order;

    fn profile(stats: &Stats) -> Profile {
        Profile {
            strength: stats.strength,
            figures: stats.strength.to_string(),
            base: Some(Base {
                width: stats.width.0,
                depth: stats.depth.0,
            }),
        }
    }

    fn link_rules(source: &Source<Self>, linker: &mut Linker<'_, Self>) -> Rules {
        rules::link(source, linker)
    }

    fn link_order(
        order: &orders::Order,
        at: At<'_>,
        _: &Rules,
        linker: &mut Linker<'_, Self>,
    ) -> Option<(SideIx, Action)> {
        orders::link(order, at, linker)
    }
}
