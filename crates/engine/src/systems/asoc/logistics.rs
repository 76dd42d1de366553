//! Supply: from production to the nations' pools, on to the armies', and out to their units.

use std::collections::BTreeSet;

use sandtable_model::board::Step;
use sandtable_model::systems::asoc::{ArmyIx, NationIx, Supply};
use sandtable_model::{Hex, UnitIx};
use smallvec::SmallVec;

use super::Play;
use super::event::Event;
use super::view::View;
use crate::Refusal;
use crate::error::{refusal, require};
use crate::hex_paths::{HexPaths, Paid};

/// What armies pay for one action.
#[derive(Clone, Debug, Default)]
pub(crate) struct Bill(pub(super) SmallVec<[(ArmyIx, Supply); 2]>);

/// Why a unit cannot draw on its army's pool.
#[derive(Clone, Copy, Debug, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Shortage {
    OutOfRange,
    EmptyPool,
}

impl Shortage {
    /// As it reads after a unit's name.
    pub(super) fn cause(self) -> &'static str {
        match self {
            Self::OutOfRange => "is out of range of its HQ",
            Self::EmptyPool => "finds too little in its army's pool",
        }
    }

    pub(super) fn refusal(self, unit: UnitIx, view: View<'_>) -> Refusal {
        refusal!("{} {}", view.name(unit), self.cause())
    }
}

impl Bill {
    /// A bill for one unit.
    pub(super) fn of(unit: UnitIx, cost: Supply, view: View<'_>) -> Result<Self, Shortage> {
        let mut bill = Self::default();
        bill.add(unit, cost, view).map(|()| bill)
    }

    /// Adds a unit's cost, if its army can meet it. A unit outside any army lives on its own stores.
    pub(super) fn add(
        &mut self,
        unit: UnitIx,
        cost: Supply,
        view: View<'_>,
    ) -> Result<(), Shortage> {
        match view.setup.army_of[unit] {
            Some(army) if cost.0 > 0 && !view.is_near_hq(unit, army) => Err(Shortage::OutOfRange),
            _ => self.add_at_any_range(unit, cost, view),
        }
    }

    /// The same wherever the unit is, as for the train that takes it to its army.
    pub(super) fn add_at_any_range(
        &mut self,
        unit: UnitIx,
        cost: Supply,
        view: View<'_>,
    ) -> Result<(), Shortage> {
        let Some(army) = view.setup.army_of[unit].filter(|_| cost.0 > 0) else {
            return Ok(());
        };
        let line = self.0.iter().position(|&(payer, _)| payer == army);
        let total = line.map_or(cost, |line| self.0[line].1 + cost);
        if total > view.open.armies[army].pool {
            return Err(Shortage::EmptyPool);
        }
        match line {
            Some(line) => self.0[line].1 = total,
            None => self.0.push((army, total)),
        }
        Ok(())
    }
}

impl View<'_> {
    pub(super) fn is_near_hq(&self, unit: UnitIx, army: ArmyIx) -> bool {
        let ends = self.at(unit).zip(self.hq_of(army));
        ends.is_some_and(|(at, hq)| self.distance(at, hq) <= self.rules.logistics.hq_range)
    }

    pub(super) fn require_funds(&self, nation: NationIx, cost: Supply) -> Result<(), Refusal> {
        let name = &self.setup.nations[nation].name;
        let pool = self.open.nations[nation].pool;
        require!(cost <= pool, "it takes {cost}, and {name} has {pool}");
        Ok(())
    }

    pub(super) fn require_line(&self, army: ArmyIx) -> Result<(), Refusal> {
        let name = &self.setup.armies[army].name;
        require!(
            !self.open.armies[army].is_cut_off,
            "{name} has no open path to its GHQ"
        );
        Ok(())
    }

    /// The armies of a nation whose HQs have no path to its GHQ. A path avoids the enemy, and the
    /// enemy's frontage where no friend stands in it.
    fn cut_off(&self, nation: NationIx, paths: &mut HexPaths) -> Vec<ArmyIx> {
        let listed = &self.setup.nations[nation];
        let (Some(ghq), side) = (listed.ghq, listed.side) else {
            return Vec::new();
        };
        let is_own = |&army: &ArmyIx| self.setup.armies[army].nation == nation;
        let with_hq = |army| Some((army, self.hq_of(army)?));
        let mut hqs = Vec::from_iter(self.armies_of(side).filter(is_own).filter_map(with_hq));
        let Some(start) = self.at(ghq) else {
            return hqs.into_iter().map(|(army, _)| army).collect();
        };
        let is_clear = |hex| {
            let cell = self.cell(hex);
            cell.enemy(side).holders == 0 && !cell.is_contested(side) && self.is_passable(hex, side)
        };
        // Most lines are straight. The search for the others goes on from where they are broken.
        let mut breaks = Vec::new();
        hqs.retain(|&(_, at)| {
            let reached = self
                .straight(start, at)
                .take_while(|&hex| is_clear(hex))
                .last();
            let is_broken = reached != Some(at);
            breaks.extend(is_broken.then(|| (reached.unwrap_or(start), 0)));
            is_broken
        });
        let mut unreached: BTreeSet<Hex> = hqs.iter().map(|&(_, at)| at).collect();
        let pay = |_, spent: u32, step: Step<'_>| {
            let cell = self.open.ground.beyond(step);
            let is_open = cell.enemy(side).holders == 0
                && !cell.own(side).is_barred
                && self.rules.terrain[step.terrain].cost.is_some();
            let (spent, halts) = (spent + 1, cell.is_contested(side));
            is_open.then_some(Paid { spent, halts })
        };
        paths.search(self.board, breaks, pay, |hex| {
            if self.cell(hex).own(side).units > 0 {
                unreached.remove(&hex);
            }
            unreached.is_empty()
        });
        hqs.retain(|&(_, at)| paths.spent(self.board, at).is_none());
        hqs.into_iter().map(|(army, _)| army).collect()
    }
}

/// Finds which armies can be refilled and rebuilt in this turn.
pub(super) fn trace_lines(paths: &mut HexPaths, play: &mut Play<'_>) {
    let (view, setup) = (View::of(play.now()), &play.scenario.rules.setup);
    let cut_off = |nation| view.cut_off(nation, paths);
    let cut_off: BTreeSet<_> = setup.nations.keys().flat_map(cut_off).collect();
    for army in setup.armies.keys() {
        let is_cut_off = cut_off.contains(&army);
        let has_hq = View::of(play.now()).hq_of(army).is_some();
        if has_hq && is_cut_off != play.state().open.armies[army].is_cut_off {
            play.emit(Event::LineChanged { army, is_cut_off });
        }
    }
}

pub(super) fn refill(army: ArmyIx, points: Supply, play: &mut Play<'_>) -> Result<(), Refusal> {
    let view = View::of(play.now());
    let listed = &view.setup.armies[army];
    require!(points.0 > 0, "a refill is of at least 1 SP");
    require!(
        view.hq_of(army).is_some(),
        "{} has no HQ on the map",
        listed.name
    );
    view.require_line(army)?;
    view.require_funds(listed.nation, points)?;
    let pool = view.open.armies[army].pool + points;
    play.emit(Event::Refilled { army, points, pool });
    Ok(())
}

pub(super) fn produce(play: &mut Play<'_>) {
    for (nation, listed) in play.scenario.rules.setup.nations.iter_enumerated() {
        if listed.production.0 > 0 {
            let pool = play.state().open.nations[nation].pool + listed.production;
            play.emit(Event::Produced { nation, pool });
        }
    }
}
