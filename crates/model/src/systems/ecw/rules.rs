//! ECW's unit values, terrain effects and switches.

use std::fmt;

use schemars::JsonSchema;
use serde::Deserialize;

use super::Ecw;
use crate::board::TableUnit;
use crate::ids::TypeId;
use crate::key_path::At;
use crate::link::Linker;
use crate::measures::measure;
use crate::results_table::ResultsTableSource;
use crate::source::rules::Terrain;
use crate::source::{By, Source};
use crate::system::unit_values;
use crate::{Degrees, List, Percent, ResultsTable, Shift, Tenths, TerrainIx, TerrainKind, TypeIx};

measure! {
    /// A distance on the table.
    Cm(f64), "cm", 0..=10_000
}

impl fmt::Display for Cm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} cm", Tenths(self.0))
    }
}

unit_values! {
    /// The values of an ECW unit.
    pub struct Stats / StatsOverrides {
        /// House rule. How far it moves in a turn over open ground.
        #[serde(rename = "move")]
        pub allowance: Cm,
        /// House rule. Whether it can cross a hedge, wall or river other than at a gap.
        #[schemars(extend("x-fixed" = true))]
        pub crosses_obstacles: bool,
        /// House rule. Its men, when whole.
        #[schemars(range(min = 1, max = 100_000), extend("x-unit" = "men"))]
        #[schemars(extend("x-fixed" = true))]
        pub strength: u32,
        /// House rule. Its training and nerve, from 1 (raw) through 3 (trained) to 5 (elite). It
        /// multiplies the unit's fighting value and decides when it breaks.
        #[schemars(range(min = 1, max = 5))]
        pub quality: u32,
        /// House rule. The worth of one of its men hand to hand.
        #[schemars(range(min = 0, max = 100), extend("x-unit" = "per man"))]
        pub melee: f64,
        /// House rule. The worth of one of its men when it shoots.
        #[schemars(range(min = 0, max = 100), extend("x-unit" = "per man"))]
        pub fire: f64,
        /// House rule. How far it shoots, from base to base.
        pub range: Cm,
        /// House rule. Whether it may shoot in a turn in which it moved.
        pub fires_on_the_move: bool,
        /// House rule. The width of its base.
        #[schemars(range(min = 0.1))]
        #[schemars(extend("x-fixed" = true))]
        pub width: Cm,
        /// House rule. The depth of its base.
        #[schemars(range(min = 0.1))]
        #[schemars(extend("x-fixed" = true))]
        pub depth: Cm,
    }
}

impl Stats {
    /// What so many of its men are worth in a fight, where one is `worth` so much.
    #[inline]
    pub fn value(&self, men: u32, worth: f64) -> f64 {
        f64::from(men) * worth * f64::from(self.quality) / 100.0
    }
}

impl Combat {
    /// The share of its men whose loss breaks a unit of some quality.
    pub fn breaking_share(&self, quality: u32) -> Percent {
        /// Trained troops, whose breaking point is `break_percent`.
        const USUAL_QUALITY: u32 = 3;
        let step = self.break_percent_per_quality.0;
        let share = (self.break_percent.0 + step * quality).saturating_sub(step * USUAL_QUALITY);
        Percent(share.clamp(1, 100))
    }
}

/// How area terrain slows a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum AreaRule {
    /// Only the distance inside the area costs more: at 50%, each cm costs 2.
    Inside,
    /// A move that starts in or enters the area has its whole allowance cut, but always reaches
    /// the area's edge if it could uncut.
    WholeMove,
}

/// The numbers of melee and fire that are not in the results table.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Combat {
    /// The arc of a unit's front. An attack from outside it is on the flank.
    pub front_arc: Degrees,
    /// The shift for an attack on the flank.
    pub flank_shift: Shift,
    /// The shift for fire, where only the target's result applies.
    pub fire_shift: Shift,
    /// How far one retreat takes a unit.
    pub retreat: Cm,
    /// The share of its men whose loss breaks a unit of quality 3. It then leaves the field.
    #[schemars(range(min = 1))]
    pub break_percent: Percent,
    /// What each step of quality above or below 3 adds to that share or takes from it.
    pub break_percent_per_quality: Percent,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct RulesSource {
    /// Each move rolls a red and then a green average die, and adds green less red to its allowance.
    pub(crate) variable_movement: bool,
    /// The faces of the average die, in cm.
    #[schemars(length(min = 2, max = 20), inner(range(min = 0, max = 100)))]
    average_die: Vec<u8>,
    /// How area terrain slows a move.
    pub(crate) area_rule: AreaRule,
    /// House rule. Melee and fire.
    combat: Combat,
    /// House rule. The results of melee and fire, by odds and die roll.
    results_table: ResultsTableSource,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct TerrainSource {
    /// For linear terrain, what one crossing takes from each unit type's allowance.
    #[serde(default)]
    #[schemars(extend("own-terrain" = "linear"))]
    pub(crate) penalty_cm: By<TypeId, Cm>,
    /// For linear terrain, whether a unit ends its move in it and leaves next turn, as in a river.
    #[schemars(extend("default" = false))]
    #[schemars(extend("own-terrain" = "linear"))]
    pub(crate) halts: Option<bool>,
    /// For area terrain, how much it cuts every unit's movement.
    #[schemars(range(max = 99), extend("default" = USUAL_REDUCTION))]
    #[schemars(extend("own-terrain" = "area"))]
    pub(crate) reduction_percent: Option<Percent>,
    /// House rule. For area terrain, the cut for these types and those that are like them, in place of
    /// `reduction_percent`.
    #[serde(default)]
    #[schemars(extend("own-terrain" = "area"))]
    pub(crate) reduction_percent_for: By<TypeId, Reduction>,
    /// House rule. The shift for an attack on a unit in this area, or across this line.
    #[serde(default)]
    pub(crate) shift: Shift,
}

/// A cut in movement that still leaves some.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
pub(crate) struct Reduction(#[schemars(range(max = 99))] Percent);

const USUAL_REDUCTION: Percent = Percent(50);

/// What a terrain does.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TerrainRules {
    /// What one crossing costs each unit type, if it is linear.
    pub penalty: List<TypeIx, Option<Cm>>,
    /// Whether a unit that crosses it ends its move there.
    pub halts: bool,
    /// How much it cuts each type's movement. It is 0 unless the terrain is an area.
    pub reduction: List<TypeIx, Percent>,
    /// The shift for an attack into it or across it.
    pub shift: Shift,
}

impl TerrainRules {
    /// Whether it is a line that costs nobody anything, such as a bridge.
    pub(super) fn is_no_obstacle(&self) -> bool {
        let mut penalties = self.penalty.iter().flatten().peekable();
        !self.halts && penalties.peek().is_some() && penalties.all(|penalty| penalty.0 == 0.0)
    }
}

/// ECW's rules, linked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Rules {
    /// Whether dice change each move's allowance.
    pub variable_movement: bool,
    /// The faces of those dice.
    pub average_die: Vec<u8>,
    /// How area terrain slows a move.
    pub area_rule: AreaRule,
    /// Melee and fire.
    pub combat: Combat,
    /// The cosine of half of the front arc.
    pub edge_of_front: f64,
    /// The results of melee and fire.
    pub results_table: ResultsTable,
    /// What each terrain does.
    pub terrain: List<TerrainIx, TerrainRules>,
}

pub(super) fn link(source: &Source<Ecw>, linker: &mut Linker<'_, Ecw>) -> Rules {
    linker.board.require_unit(TableUnit::Cm, linker.problems);
    let terrain = linker.terrain(source, link_terrain);
    let (world, stats) = (linker.world, linker.stats);
    linker.require_costs("penalty_cm", |unit, ground| {
        world.terrain[ground].kind == TerrainKind::Linear
            && stats[unit].crosses_obstacles
            && terrain[ground].penalty[world.units[unit].unit_type].is_none()
    });
    let own = &source.rules.own;
    Rules {
        variable_movement: own.variable_movement,
        average_die: own.average_die.clone(),
        area_rule: own.area_rule,
        combat: own.combat.clone(),
        edge_of_front: libm::cos((own.combat.front_arc.0 / 2.0).to_radians()),
        results_table: ResultsTable::link(&own.results_table, linker.problems),
        terrain,
    }
}

fn link_terrain(linker: &mut Linker<'_, Ecw>, terrain: &Terrain<Ecw>, at: At<'_>) -> TerrainRules {
    let effects = &terrain.effects;
    let keys_of_a_kind = [
        (
            "penalty_cm",
            !effects.penalty_cm.is_empty(),
            TerrainKind::Linear,
        ),
        ("halts", effects.halts.is_some(), TerrainKind::Linear),
        (
            "reduction_percent",
            effects.reduction_percent.is_some(),
            TerrainKind::Area,
        ),
        (
            "reduction_percent_for",
            !effects.reduction_percent_for.is_empty(),
            TerrainKind::Area,
        ),
    ];
    linker.require_terrain_kind(terrain.kind, &keys_of_a_kind, at);
    let reduction = |own: Option<Reduction>| match terrain.kind {
        TerrainKind::Area => own
            .map(|own| own.0)
            .or(effects.reduction_percent)
            .unwrap_or(USUAL_REDUCTION),
        _ => Percent(0),
    };
    TerrainRules {
        penalty: linker.by_type(&effects.penalty_cm, at.key("penalty_cm")),
        halts: effects.halts.unwrap_or(false),
        reduction: linker
            .by_type(
                &effects.reduction_percent_for,
                at.key("reduction_percent_for"),
            )
            .into_iter()
            .map(reduction)
            .collect(),
        shift: effects.shift,
    }
}
