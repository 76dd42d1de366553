//! What terrain costs to move through, and what it does for a defender.

use std::fmt;
use std::ops::{Add, Sub};

use schemars::JsonSchema;
use serde::Deserialize;

use super::Bts;
use crate::board::Step;
use crate::key_path::At;
use crate::link::{Linker, RULES};
use crate::measures::measure;
use crate::source::Source;
use crate::source::rules::Terrain;
use crate::{Board, List, Shift, TerrainIx, TerrainKind, codes};

measure! {
    /// An amount of movement.
    MovementPoints(u32), "MP", 0..=1_000
}

impl Add for MovementPoints {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

/// Subtraction stops at 0.
impl Sub for MovementPoints {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl fmt::Display for MovementPoints {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Which of a terrain's two costs a unit pays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mobility {
    /// It marches or rides.
    Foot,
    /// It drives.
    Motorized,
}

impl Mobility {
    /// Both kinds.
    pub const ALL: [Self; 2] = [Self::Foot, Self::Motorized];
}

/// The units that a terrain stops.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Barred {
    /// It stops no unit.
    #[default]
    Nobody,
    /// It stops motorised units.
    Motorized,
    /// It stops every unit.
    Everyone,
}

impl Barred {
    fn stops(self, mobility: Mobility) -> bool {
        self == Self::Everyone || (self == Self::Motorized && mobility == Mobility::Motorized)
    }
}

/// Stacking and zones of control.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Movement {
    /// The most units that may stop in one hex. Any number may pass through.
    #[schemars(range(min = 1, max = 99), extend("x-unit" = "units"))]
    #[schemars(extend("x-fixed" = true))]
    pub stacking: usize,
    /// What it costs, on top of the terrain, to leave a hex in an enemy zone of control.
    pub zone_cost: MovementPoints,
    /// Whether an enemy zone of control bars a retreat into a hex that holds no friend.
    pub zones_block_retreat: bool,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct TerrainSource {
    /// House rule. What a unit on foot pays: to enter an area, on top of that to cross a hexside,
    /// or in place of both along a route. No step costs less than 1.
    foot_cost: Option<MovementPoints>,
    /// House rule. The same for a motorised unit.
    motorized_cost: Option<MovementPoints>,
    /// House rule. The units that cannot enter, cross or follow it. A route takes them through an
    /// area or over a hexside that bars them.
    #[serde(default)]
    #[schemars(extend("default" = "nobody"))]
    bars: Barred,
    /// House rule. The shift for an attack on a unit in this area, or across this hexside.
    #[serde(default)]
    shift: Shift,
}

/// What a terrain does.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TerrainRules {
    /// The shift for an attack into it or across it.
    pub shift: Shift,
    kind: TerrainKind,
    /// By mobility. `None` bars the way.
    costs: [Option<MovementPoints>; 2],
}

impl TerrainRules {
    /// What it costs to enter, if it is ground that can be crossed.
    pub fn cost_as_ground(&self, mobility: Mobility) -> Option<MovementPoints> {
        self.costs[mobility as usize].filter(|_| self.kind == TerrainKind::Area)
    }
}

/// What the terrain of a step costs, unless it bars the way.
#[inline]
pub(super) fn step_cost(
    terrain: &List<TerrainIx, TerrainRules>,
    step: Step<'_>,
    mobility: Mobility,
) -> Option<MovementPoints> {
    let ground = &terrain[step.terrain];
    if ground.kind == TerrainKind::Blocking {
        return None;
    }
    let mut across_country = ground.costs[mobility as usize];
    let mut by_route = None;
    for &between in step.between {
        let cost = terrain[between].costs[mobility as usize];
        if terrain[between].kind == TerrainKind::Route {
            by_route = by_route.into_iter().chain(cost).min();
        } else {
            across_country = across_country.zip(cost).map(|(sum, cost)| sum + cost);
        }
    }
    let cheapest = across_country.into_iter().chain(by_route).min()?;
    Some(cheapest.max(MovementPoints(1)))
}

pub(super) fn link_terrain(
    source: &Source<Bts>,
    linker: &mut Linker<'_, Bts>,
) -> List<TerrainIx, TerrainRules> {
    require_costs(source, linker);
    linker.terrain(source, |_, terrain, _| TerrainRules {
        shift: terrain.effects.shift,
        kind: terrain.kind,
        costs: Mobility::ALL.map(|mobility| {
            let (_, cost) = written_cost(terrain, mobility);
            cost.filter(|_| !terrain.effects.bars.stops(mobility))
        }),
    })
}

fn written_cost(
    terrain: &Terrain<Bts>,
    mobility: Mobility,
) -> (&'static str, Option<MovementPoints>) {
    match mobility {
        Mobility::Foot => ("foot_cost", terrain.effects.foot_cost),
        Mobility::Motorized => ("motorized_cost", terrain.effects.motorized_cost),
    }
}

/// Reports each terrain on the map that neither bars nor prices some unit's kind of movement.
fn require_costs(source: &Source<Bts>, linker: &mut Linker<'_, Bts>) {
    let in_play = |&mobility: &Mobility| linker.stats.iter().any(|s| s.mobility() == mobility);
    let in_play: Vec<Mobility> = Mobility::ALL.into_iter().filter(in_play).collect();
    for terrain in linker.board.terrain_in_use() {
        let id = &linker.world.terrain[terrain].id;
        let terrain = &source.rules.terrain[id];
        let at: At<'_> = RULES.key("terrain").key(id);
        let missing: Vec<String> = (in_play.iter())
            .filter(|&&mobility| !terrain.effects.bars.stops(mobility))
            .map(|&mobility| written_cost(terrain, mobility))
            .filter(|(_, cost)| cost.is_none())
            .map(|(key, _)| format!("`{key}`"))
            .collect();
        if terrain.kind != TerrainKind::Blocking && !missing.is_empty() {
            let message = format!("`{id}` is on the map, but has no {}", missing.join(" or "));
            let help = "give the cost in movement points, or say whom it `bars`";
            let fault = codes::MISSING_COST.at(at, message).on_key().help(help);
            linker.report(fault);
        }
    }
}
