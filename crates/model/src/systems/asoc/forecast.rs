//! How long each nation's supply lasts, worked out without playing.

use super::{Asoc, NationIx, Offensive, Role, Supply};
use crate::{Linked, List, Turn, UnitIx};

/// A nation's supply if every offensive runs from its first turn to the end, every unit marches
/// whenever it acts, and the troops in offensives attack once each time. Defence, sieges,
/// replacements and purchases come on top.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Forecast {
    /// The nation's pool and those of its armies, at the start.
    pub opening: Supply,
    /// What it would spend in each turn, from the first.
    pub demand: Vec<Supply>,
    /// What it would have left after each turn's production.
    pub closing: Vec<Supply>,
    /// The first turn that it could not pay for in full.
    pub runs_out: Option<Turn>,
}

impl Offensive {
    /// The divisions that are due on the map in `turn`, by which its costs are multiplied.
    pub fn size_in(&self, turn: Turn, scenario: &Linked<Asoc>) -> u32 {
        let due = self
            .units
            .iter()
            .filter(|&&unit| is_due(unit, turn, scenario));
        due.map(|&unit| scenario.stats[unit].size).sum()
    }

    /// What its nation pays for it in `turn`, if it runs from its first turn without loss.
    pub fn cost_in(&self, turn: Turn, scenario: &Linked<Asoc>) -> Supply {
        let costs = &scenario.rules.offensives;
        let each = match turn {
            _ if turn < self.from_turn => Supply(0),
            _ if turn == self.from_turn && !self.is_running => costs.start + costs.upkeep,
            _ => costs.upkeep,
        };
        each.times(self.size_in(turn, scenario))
    }
}

fn is_due(unit: UnitIx, turn: Turn, scenario: &Linked<Asoc>) -> bool {
    let unit = &scenario.world.units[unit];
    let arrival = unit
        .arrives
        .and_then(|arrival| arrival.soonest(&scenario.world));
    (unit.at.is_some() || arrival.is_some_and(|arrives| arrives <= turn))
        && unit.leaves.is_none_or(|leaves| turn < leaves)
}

/// Each nation's supply, turn by turn.
pub fn forecast(scenario: &Linked<Asoc>) -> List<NationIx, Forecast> {
    let setup = &scenario.rules.setup;
    let opening = setup.nations.iter().map(|nation| Forecast {
        opening: nation.pool,
        ..Forecast::default()
    });
    let mut forecasts: List<NationIx, Forecast> = opening.collect();
    for army in &setup.armies {
        forecasts[army.nation].opening += army.pool;
    }
    for turn in (1..=scenario.world.turns.0).map(Turn) {
        for (nation, demand) in demand(turn, scenario).into_iter_enumerated() {
            let forecast = &mut forecasts[nation];
            let left = forecast
                .closing
                .last()
                .unwrap_or(&forecast.opening)
                .less(demand);
            forecast.runs_out = forecast.runs_out.or(left.is_none().then_some(turn));
            forecast.demand.push(demand);
            forecast
                .closing
                .push(left.unwrap_or_default() + setup.nations[nation].production);
        }
    }
    forecasts
}

fn demand(turn: Turn, scenario: &Linked<Asoc>) -> List<NationIx, Supply> {
    let (setup, costs) = (&scenario.rules.setup, &scenario.rules.logistics);
    let mut demand: List<NationIx, Supply> = vec![Supply(0); setup.nations.len()].into();
    let mut is_attacking: List<UnitIx, bool> = vec![false; scenario.stats.len()].into();
    for offensive in setup
        .offensives
        .iter()
        .filter(|plan| plan.from_turn <= turn)
    {
        demand[offensive.nation] += offensive.cost_in(turn, scenario);
        for &unit in &offensive.units {
            is_attacking[unit] = true;
        }
    }
    for army in &setup.armies {
        for &unit in army
            .units
            .iter()
            .filter(|&&unit| is_due(unit, turn, scenario))
        {
            let stats = &scenario.stats[unit];
            let each = match (stats.role, is_attacking[unit]) {
                (Role::Fort, _) => Supply(0),
                (Role::Troops, true) => (costs.march + costs.attack).times(2),
                (_, true) => costs.march.times(2),
                (_, false) => costs.march,
            };
            demand[army.nation] += each.times(stats.size);
        }
    }
    demand
}
