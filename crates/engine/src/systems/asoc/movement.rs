//! Marches and moves by rail, and what a march takes: ground, objectives and enemy headquarters.

use sandtable_model::board::Step;
use sandtable_model::systems::asoc::Role;
use sandtable_model::{Hex, SideIx, UnitIx};
use smallvec::SmallVec;

use super::Play;
use super::event::Event;
use super::logistics::{Bill, Shortage};
use super::results::disband;
use super::view::View;
use crate::Refusal;
use crate::common::Common;
use crate::error::{refusal, require};
use crate::hex_paths::{HexPaths, Paid};

/// A march that has been made.
#[derive(Clone, Debug)]
pub(crate) struct March {
    pub(super) unit: UnitIx,
    /// From where it started.
    pub(super) path: Vec<Hex>,
    pub(super) spent: u32,
    /// The movement points that it had, after any cut for want of supply.
    pub(super) budget: u32,
    pub(super) supply: Result<Bill, Shortage>,
}

/// A unit that is about to march.
pub(super) struct Marcher<'a> {
    view: View<'a>,
    unit: UnitIx,
    side: SideIx,
    is_troops: bool,
    is_fresh: bool,
    pub(super) from: Hex,
    pub(super) budget: u32,
    supply: Result<Bill, Shortage>,
}

impl<'a> Marcher<'a> {
    pub(super) fn new(unit: UnitIx, from: Hex, view: View<'a>) -> Self {
        let (state, stats) = (&view.open.units[unit], view.stats(unit));
        let size = if state.has_marched { 0 } else { stats.size };
        let supply = Bill::of(unit, view.rules.logistics.march.times(size), view);
        Self {
            view,
            unit,
            side: view.side_of(unit),
            is_troops: stats.role == Role::Troops,
            is_fresh: state.is_fresh(),
            from,
            budget: match supply {
                _ if !stats.is_mobile() => 0,
                Ok(_) => state.left,
                Err(_) => view.rules.movement.unsupplied_percent.of(state.left),
            },
            supply,
        }
    }

    /// What a step costs, unless it is forbidden.
    #[inline(always)]
    fn cost(&self, from: Hex, step: Step<'_>) -> Option<u32> {
        let (side, here, there) = (
            self.side,
            self.view.cell(from),
            self.view.open.ground.beyond(step),
        );
        let is_engaged = here.enemy(side).frontages > 0;
        let is_forbidden = there.enemy(side).holders > 0
            || (there.own(side).is_barred && !here.own(side).is_barred)
            || ((is_engaged || !self.is_troops) && there.is_contested(side))
            || (!self.is_troops && self.view.is_to_be_taken(step.to, side));
        if is_forbidden {
            return None;
        }
        let disengage = u32::from(is_engaged) * self.view.rules.movement.disengage.0;
        Some(self.view.rules.step_cost(step)? + disengage)
    }

    /// All that is spent after a step, if the unit can afford it. A fresh unit can always take one.
    #[inline(always)]
    fn pay(&self, from: Hex, spent: u32, step: Step<'_>) -> Option<u32> {
        let total = spent + self.cost(from, step)?;
        let is_first = spent == 0 && self.is_fresh && self.budget > 0;
        (total <= self.budget || is_first).then(|| total.min(self.budget))
    }

    /// Searches all that the unit can reach through hexes that `is_of_interest`, until it comes to `last`.
    pub(super) fn reach(
        &self,
        paths: &mut HexPaths,
        last: Option<Hex>,
        is_of_interest: impl Fn(Hex) -> bool,
    ) {
        let pay = |from, spent, step: Step<'_>| {
            let spent = self.pay(from, spent, step)?;
            Some(Paid {
                spent,
                halts: spent == self.budget,
            })
        };
        paths.flood_within(self.view.board, (self.from, 0), last, is_of_interest, pay);
    }

    /// The step to a hex, if that is a neighbour that the unit may enter.
    fn step(&self, from: Hex, to: Hex) -> Option<Step<'a>> {
        let step = self.view.board.step(from, to)?;
        self.cost(from, step).and(Some(step))
    }

    /// The steps of the cheapest way from one waypoint to the next.
    fn leg(&self, from: Hex, to: Hex, paths: &mut HexPaths) -> Option<Vec<Step<'a>>> {
        let pay = |from, spent: u32, step: Step<'_>| {
            let cost = self.cost(from, step)?;
            Some(Paid::in_passing(spent.saturating_add(cost)))
        };
        let way = paths.cheapest(self.view.board, (from, 0), to, pay)?;
        let steps = way.windows(2).map(|pair| self.step(pair[0], pair[1]));
        steps.collect()
    }

    /// Follows waypoints to the last hex that it can afford and has room in.
    fn follow(self, waypoints: &[Hex], paths: &mut HexPaths) -> Result<March, Refusal> {
        let (view, name) = (self.view, || self.view.name(self.unit));
        let (mut trail, mut last) = (SmallVec::<[_; 16]>::new(), (self.from, 0));
        trail.push(last);
        'marching: for &waypoint in waypoints {
            let direct = self.step(last.0, waypoint);
            let leg = match direct {
                Some(_) => Vec::new(),
                None => {
                    (self.leg(last.0, waypoint, paths)).ok_or_else(|| self.no_way_to(waypoint))?
                }
            };
            for step in direct.into_iter().chain(leg) {
                let Some(spent) = self.pay(last.0, last.1, step) else {
                    break 'marching;
                };
                last = (step.to, spent);
                trail.push(last);
            }
        }
        let goes = waypoints.iter().any(|&hex| hex != self.from);
        require!(goes, "{} is there already", name());
        require!(
            trail.len() > 1,
            "{} has too few movement points left",
            name()
        );
        let has_room = |&(hex, _): &(Hex, u32)| view.has_room(self.unit, hex);
        let end = trail.iter().rposition(has_room).unwrap_or(0);
        require!(end > 0, "{} has no room for {}", view.place(last.0), name());
        Ok(March {
            unit: self.unit,
            path: trail[..=end].iter().map(|&(hex, _)| hex).collect(),
            spent: trail[end].1,
            budget: self.budget,
            supply: self.supply,
        })
    }

    fn no_way_to(&self, hex: Hex) -> Refusal {
        let (view, place) = (self.view, self.view.place(hex));
        match view.world.closed_at(hex.into(), self.side, view.field.turn) {
            Some(region) => refusal!("{place} is in {}, which is closed", region.name),
            None if view.cell(hex).enemy(self.side).holders > 0 => {
                refusal!("the enemy holds {place}")
            }
            None => refusal!("{} has no open way to {place}", view.name(self.unit)),
        }
    }
}

impl View<'_> {
    /// Whether only troops may enter a hex: it has an enemy headquarters or an objective to take.
    #[inline]
    fn is_to_be_taken(&self, hex: Hex, side: SideIx) -> bool {
        let cell = self.cell(hex);
        cell.enemy(side).units > 0 || (!cell.objectives.is_empty() && cell.owner != Some(side))
    }

    /// Where a headquarters that is overrun reforms: with the nearest troops of its army, or else
    /// of its side.
    fn refuge(&self, unit: UnitIx, from: Hex) -> Option<Hex> {
        let nearest = |units: &[UnitIx]| {
            let holds_ground = |&&other: &&UnitIx| self.stats(other).role.holds_ground();
            let hexes = units
                .iter()
                .filter(holds_ground)
                .filter_map(|&other| self.at(other));
            hexes.min_by_key(|&hex| self.distance(from, hex))
        };
        let in_army =
            self.setup.army_of[unit].and_then(|army| nearest(&self.setup.armies[army].units));
        in_army.or_else(|| nearest(&self.world.sides[self.side_of(unit)].units))
    }
}

pub(super) fn march(
    unit: UnitIx,
    waypoints: &[Hex],
    paths: &mut HexPaths,
    play: &mut Play<'_>,
) -> Result<(), Refusal> {
    let view = View::of(play.now());
    let from = view.require_acting(unit)?;
    if waypoints.is_empty() {
        play.emit(Event::Stood(unit));
        return Ok(());
    }
    require!(
        view.stats(unit).is_mobile(),
        "{} cannot move",
        view.name(unit)
    );
    let march = Marcher::new(unit, from, view).follow(waypoints, paths)?;
    let side = view.side_of(unit);
    let is_prize = |&hex: &Hex| view.is_to_be_taken(hex, side);
    let prizes: Vec<Hex> = march.path.iter().copied().filter(is_prize).collect();
    play.emit(Event::Moved(Box::new(march)));
    for hex in prizes {
        take(hex, side, play);
    }
    Ok(())
}

/// Drives enemy headquarters from a hex that a side has entered, and hands it the objectives there.
pub(super) fn take(hex: Hex, side: SideIx, play: &mut Play<'_>) {
    let view = View::of(play.now());
    let (cell, stack) = (view.cell(hex).clone(), Vec::from_iter(view.stack(hex)));
    for unit in stack {
        let view = View::of(play.now());
        if view.side_of(unit) != side {
            match view.refuge(unit, hex) {
                Some(to) => play.emit(Event::Displaced(unit, [hex, to])),
                None => disband(unit, play),
            }
        }
    }
    let holder = Some(side);
    for objective in cell.objectives {
        if cell.owner == holder && play.field().holders[objective] != holder {
            play.emit_common(Common::ObjectiveChanged { objective, holder });
        }
    }
}

impl View<'_> {
    /// Searches where a unit can go by rail, and returns the bill. It may join the railway from a
    /// hex beside it.
    pub(super) fn rail_reach(&self, unit: UnitIx, paths: &mut HexPaths) -> Result<Bill, Refusal> {
        let from = self.require_acting(unit)?;
        let side = self.side_of(unit);
        let name = self.name(unit);
        require!(self.stats(unit).is_mobile(), "{name} cannot move");
        require!(
            self.open.units[unit].is_fresh(),
            "{name} has acted, and a rail move takes all its time"
        );
        require!(
            self.cell(from).enemy(side).frontages == 0,
            "{name} is in an enemy's frontage"
        );
        let cost = self.rules.logistics.rail.times(self.stats(unit).size);
        let mut bill = Bill::default();
        (bill.add_at_any_range(unit, cost, *self))
            .map_err(|shortage| shortage.refusal(unit, *self))?;
        let has_railway = |hex| {
            self.board
                .steps(hex)
                .any(|step| self.rules.is_by_rail(step))
        };
        let pay = |_, spent: u32, step: Step<'_>| {
            let cell = self.cell(step.to);
            let is_open = (self.rules.is_by_rail(step) || (spent == 0 && has_railway(step.to)))
                && spent < self.rules.movement.rail_hexes
                && cell.owner == Some(side)
                && cell.enemy(side).units + cell.enemy(side).frontages == 0
                && self.is_passable(step.to, side);
            is_open.then_some(Paid::in_passing(spent + 1))
        };
        paths.flood(self.board, (from, 0), pay);
        Ok(bill)
    }
}

pub(super) fn rail(
    unit: UnitIx,
    to: Hex,
    paths: &mut HexPaths,
    play: &mut Play<'_>,
) -> Result<(), Refusal> {
    let view = View::of(play.now());
    let bill = view.rail_reach(unit, paths)?;
    let path = paths.path_to(view.board, to).unwrap_or_default();
    let place = view.place(to);
    let most = view.rules.movement.rail_hexes;
    require!(
        path.len() > 1,
        "no railway of up to {most} hexes runs to {place} over safe ground"
    );
    require!(
        view.has_room(unit, to),
        "{place} has no room for {}",
        view.name(unit)
    );
    play.emit(Event::Railed(unit, path, bill));
    Ok(())
}
