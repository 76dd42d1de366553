//! VLB: a table measured in yards, with a clock and bounds that last until something happens.

pub mod codes;
mod course;
mod orders;
pub(crate) mod rules;
mod terrain;
pub(crate) mod timetable;
mod troops;

use serde_json::{Map, Value};

pub use crate::clock::{Minutes, Seconds, Time};
pub use course::{Leg, Pace, Yards};
pub use orders::{Action, Cue, Goal, Order, Recipient};
pub use rules::{Command, Headquarters, Melee, Modifier, Morale, Rules};
pub use terrain::TerrainRules;
pub use timetable::Timetable;
pub use troops::{Arm, ByQuality, Drill, Drills, Form, Quality, Stats};

use crate::board::Table;
use crate::key_path::At;
use crate::link::{Link, Linker, Profile};
use crate::source::{Nothing, Source};
use crate::{Base, Code, Linked, SideIx, System};

/// The variable-length bound.
#[derive(Clone, Copy, Debug)]
pub struct Vlb;

impl System for Vlb {
    const ID: &'static str = "vlb";
    const CODES: &'static [Code] = codes::ALL;

    type Board = Table;
    type Stats = Stats;
    type Rules = Rules;
    type Action = Action;

    fn write_order(action: &Action, scenario: &Linked<Self>) -> Map<String, Value> {
        orders::write(action, &scenario.world)
    }
}

impl Link for Vlb {
    const NAME: &'static str = "VLB";
    const SUMMARY: &'static str =
        "Horse and musket by the clock, where each bound lasts until the next critical event.";
    const DEFAULTS: &'static str = include_str!("defaults.toml");
    const TWO_SIDED: bool = true;

    type Scenario = Nothing;
    type RulesSource = rules::RulesSource;
    type Terrain = terrain::TerrainSource;
    type Overrides = troops::StatsOverrides;
    type Commander = rules::General;
    type Pace = timetable::Hours;
    type Files = Nothing;
    type Order = orders::OrderSource;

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
        order: &orders::OrderSource,
        at: At<'_>,
        _: &Rules,
        linker: &mut Linker<'_, Self>,
    ) -> Option<(SideIx, Action)> {
        orders::link(order, at, linker)
    }
}
