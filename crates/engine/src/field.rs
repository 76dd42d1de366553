//! The state that every rule system has: the turn, the units, the objectives and the events.

use sandtable_model::{
    Degrees, Intent, List, ObjectiveIx, Participation, Position, SideIx, Turn, UnitIx, World,
};

use crate::error::require;
use crate::place_order::PlaceOrder;
use crate::scenario_events::History;
use crate::{Outcome, Refusal, Score};

/// Whether a unit is in play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Presence {
    /// It has not come on, and may never.
    OffMap,
    /// It is on the board.
    OnMap,
    /// It has left by plan, and counts as no loss.
    Withdrawn,
    /// It is destroyed, broken or captured, and all its strength counts as lost.
    Lost,
}

/// One unit, now. Only the [`Field`]'s methods change it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct UnitState<Spot> {
    /// `Some` exactly when it is on the map.
    pub(crate) at: Option<Spot>,
    pub(crate) presence: Presence,
    pub(crate) facing: Degrees,
    /// What is left of its strength, in the system's own measure.
    pub(crate) strength: u32,
    /// The losses on the results table that have brought it to that.
    pub(crate) losses: u32,
    /// Whether victory takes account of it: it is planned to take part, or has come on.
    pub(crate) counts: bool,
    /// Whether an event keeps it from acting.
    pub(crate) is_surprised: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Field<Spot> {
    /// 0 until the first turn begins.
    pub(crate) turn: Turn,
    pub(crate) units: List<UnitIx, UnitState<Spot>>,
    /// What the automatic commander last meant each unit to do. No rule reads it.
    pub(crate) intents: List<UnitIx, Option<Intent>>,
    pub(crate) holders: List<ObjectiveIx, Option<SideIx>>,
    /// The points that each side has earned for good. The rest follow from the board.
    pub(crate) earned: List<SideIx, Score>,
    pub(crate) events: History,
    pub(crate) place_order: PlaceOrder,
    pub(crate) outcome: Option<Outcome>,
}

impl<Spot: Copy + TryFrom<Position>> Field<Spot> {
    pub(crate) fn new(world: &World, place_order: PlaceOrder) -> Self {
        let units = world.units.iter().map(|unit| {
            let at = unit.at.and_then(|at| at.try_into().ok());
            UnitState {
                at,
                presence: at.map_or(Presence::OffMap, |_| Presence::OnMap),
                facing: unit.facing,
                strength: unit.strength,
                losses: 0,
                counts: unit.participation == Participation::Planned,
                is_surprised: false,
            }
        });
        Self {
            turn: Turn(0),
            place_order,
            units: units.collect(),
            intents: vec![None; world.units.len()].into(),
            holders: world.objectives.iter().map(|o| o.held_by).collect(),
            earned: vec![Score::default(); world.sides.len()].into(),
            events: History::new(world),
            outcome: None,
        }
    }

    /// Every unit on the map, in the order of the ids.
    pub(crate) fn on_map(&self) -> impl Iterator<Item = (UnitIx, Spot)> {
        let units = self.units.iter_enumerated();
        units.filter_map(|(unit, state)| Some((unit, state.at?)))
    }

    /// A side's units on the map, in the order of the ids.
    pub(crate) fn of_side(
        &self,
        world: &World,
        side: SideIx,
    ) -> impl Iterator<Item = (UnitIx, Spot)> {
        let units = world.sides[side].units.iter();
        units.filter_map(|&unit| Some((unit, self.units[unit].at?)))
    }

    /// Those of them that may act.
    pub(crate) fn ready(
        &self,
        world: &World,
        side: SideIx,
    ) -> impl Iterator<Item = (UnitIx, Spot)> {
        self.of_side(world, side)
            .filter(|&(unit, _)| !self.units[unit].is_surprised)
    }

    pub(crate) fn require_ready(&self, unit: UnitIx, world: &World) -> Result<(), Refusal> {
        require!(
            !self.units[unit].is_surprised,
            "{} is surprised, and may not act",
            world.unit_name(unit)
        );
        Ok(())
    }

    /// The places of a side's units that are due by `turn` and have not come on, once for each unit
    /// that can come on nowhere else.
    pub(crate) fn awaited(
        &self,
        world: &World,
        side: SideIx,
        turn: Turn,
    ) -> impl Iterator<Item = Spot> {
        world.sides[side].units.iter().filter_map(move |&unit| {
            let (state, listed) = (&self.units[unit], &world.units[unit]);
            let is_to_come = state.presence == Presence::OffMap && state.counts;
            let arrival = listed
                .arrives
                .filter(|arrival| is_to_come && arrival.with.is_none())?;
            (arrival.turn? <= turn).then(|| arrival.at.try_into().ok())?
        })
    }

    /// Puts a unit on the map, or moves it there.
    pub(crate) fn place(&mut self, unit: UnitIx, at: Spot) {
        let state = &mut self.units[unit];
        (state.at, state.presence, state.counts) = (Some(at), Presence::OnMap, true);
    }

    pub(crate) fn face(&mut self, unit: UnitIx, facing: Degrees) {
        self.units[unit].facing = facing;
    }

    /// A loss on the results table is counted too, by [`weaken`](Self::weaken).
    pub(crate) fn set_strength(&mut self, unit: UnitIx, strength: u32) {
        self.units[unit].strength = strength;
    }

    /// Takes a unit off the map for good, with all its strength lost.
    pub(crate) fn destroy(&mut self, unit: UnitIx) {
        let state = &mut self.units[unit];
        (state.at, state.presence, state.strength) = (None, Presence::Lost, 0);
    }

    pub(crate) fn withdraw(&mut self, unit: UnitIx) {
        let state = &mut self.units[unit];
        (state.at, state.presence) = (None, Presence::Withdrawn);
    }
}
