//! The game as both sides may see it, and the plain questions that every rule asks of it.

use sandtable_model::board::HexBoard;
use sandtable_model::systems::asoc::{
    Action, ArmyIx, Asoc, Command, Modifier, OffensiveIx, Role, Rules, Setup, Stats, Tempo,
};
use sandtable_model::{Board, Hex, Linked, SideIx, UnitIx, World};

use super::Battle;
use super::ground::Cell;
use super::state::{Open, Posture};
use crate::Refusal;
use crate::error::{refusal, require};
use crate::field::Field;
use crate::play::Now;

/// Everything but the boxes of the priority track.
#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    pub(super) scenario: &'a Linked<Asoc>,
    pub(super) world: &'a World,
    pub(super) board: &'a HexBoard,
    pub(super) rules: &'a Rules,
    pub(super) setup: &'a Setup,
    pub(super) field: &'a Field<Hex>,
    pub(super) open: &'a Open,
}

impl<'a> View<'a> {
    pub(super) fn of(now: Now<'a, Battle>) -> Self {
        Self {
            scenario: now.scenario,
            world: now.world,
            board: now.board(),
            rules: now.rules(),
            setup: &now.rules().setup,
            field: now.field,
            open: &now.state.open,
        }
    }

    /// A command as an action for this moment.
    pub(super) fn action(&self, command: Command) -> Action {
        let tempo = self.open.tempo;
        Action { tempo, command }
    }

    #[inline]
    pub(super) fn cell(&self, hex: Hex) -> &'a Cell {
        self.open.ground.cell(hex, self.scenario)
    }

    #[inline]
    pub(super) fn distance(&self, a: Hex, b: Hex) -> u32 {
        self.board.layout.distance(a, b)
    }

    #[inline]
    pub(super) fn rank(&self, hex: Hex) -> u32 {
        self.field.place_order.rank(hex)
    }

    /// Sorts hexes by their steps from one, then by the crow's flight, and then by their rank.
    #[inline]
    pub(super) fn nearness(&self, from: Hex, to: Hex) -> impl Ord + Copy + use<> {
        let (steps, flight) = self.board.layout.separation(from, to);
        // Whichever of the two stays the same adds the same to all.
        let ranks = u64::from(self.rank(from)) + u64::from(self.rank(to));
        u128::from(steps) << 96 | u128::from(flight) << 33 | u128::from(ranks)
    }

    /// The hexes from one to another as the crow flies.
    pub(super) fn straight(&self, from: Hex, to: Hex) -> impl Iterator<Item = Hex> + use<> {
        let (layout, order) = (self.board.layout, self.field.place_order);
        std::iter::successors(Some(from), move |&hex| {
            let [one, other] = (hex != to).then(|| layout.toward(hex, to))?;
            Some(std::cmp::min_by_key(one, other, |&next| order.rank(next)))
        })
    }

    #[inline]
    pub(super) fn at(&self, unit: UnitIx) -> Option<Hex> {
        self.field.units[unit].at
    }

    #[inline]
    pub(super) fn stats(&self, unit: UnitIx) -> &'a Stats {
        &self.scenario.stats[unit]
    }

    #[inline]
    pub(super) fn side_of(&self, unit: UnitIx) -> SideIx {
        self.world.units[unit].side
    }

    pub(super) fn name(&self, unit: UnitIx) -> &'a str {
        self.world.unit_name(unit)
    }

    pub(super) fn place(&self, hex: Hex) -> String {
        self.board.describe(hex)
    }

    /// The share of its men that a unit has left.
    pub(super) fn fitness(&self, unit: UnitIx) -> f64 {
        f64::from(self.field.units[unit].strength) / f64::from(self.stats(unit).strength)
    }

    pub(super) fn attack_of(&self, unit: UnitIx) -> f64 {
        f64::from(self.stats(unit).attack) * self.fitness(unit)
    }

    pub(super) fn defence_of(&self, unit: UnitIx) -> f64 {
        f64::from(self.stats(unit).defense) * self.fitness(unit)
    }

    /// What a unit counts for in attack and defence together.
    pub(super) fn weight_of(&self, unit: UnitIx) -> f64 {
        self.attack_of(unit) + self.defence_of(unit)
    }

    /// The defence of all that a side has in a hex.
    pub(super) fn defence_in(&self, hex: Hex, side: SideIx) -> f64 {
        let holders = self.holders(hex, side);
        holders.map(|unit| self.defence_of(unit)).sum()
    }

    /// The units in a hex, in the order of their ids.
    #[inline]
    pub(super) fn stack(&self, hex: Hex) -> impl Iterator<Item = UnitIx> + use<'a> {
        self.open.ground.stacks.units(self.board.index(hex))
    }

    /// A side's units that hold ground in a hex.
    pub(super) fn holders(self, hex: Hex, side: SideIx) -> impl Iterator<Item = UnitIx> {
        self.stack(hex)
            .filter(move |&unit| self.side_of(unit) == side && self.stats(unit).role.holds_ground())
    }

    #[inline]
    pub(super) fn fort_in(&self, hex: Hex, side: SideIx) -> Option<UnitIx> {
        (self.cell(hex).own(side).forts > 0).then_some(())?;
        self.holders(hex, side)
            .find(|&unit| self.stats(unit).role == Role::Fort)
    }

    pub(super) fn armies_of(self, side: SideIx) -> impl Iterator<Item = ArmyIx> {
        let all = &self.setup.armies;
        all.keys().filter(move |&army| all[army].side == side)
    }

    pub(super) fn offensives_of(self, side: SideIx) -> impl Iterator<Item = OffensiveIx> {
        let all = &self.setup.offensives;
        all.keys().filter(move |&plan| all[plan].side == side)
    }

    pub(super) fn in_posture(self, side: SideIx, posture: Posture) -> impl Iterator<Item = ArmyIx> {
        self.armies_of(side)
            .filter(move |&army| self.open.armies[army].posture == posture)
    }

    /// A side's armies on the priority track.
    pub(super) fn waiting(self, side: SideIx) -> impl Iterator<Item = ArmyIx> {
        self.in_posture(side, Posture::Waiting)
    }

    /// An army's units on the map.
    pub(super) fn units_of(self, army: ArmyIx) -> impl Iterator<Item = (UnitIx, Hex)> + Clone {
        let units = self.setup.armies[army].units.iter();
        units.filter_map(move |&unit| Some((unit, self.at(unit)?)))
    }

    /// Those of them that are neither forts, guns nor headquarters.
    pub(super) fn troops_of(self, army: ArmyIx) -> impl Iterator<Item = (UnitIx, Hex)> + Clone {
        let units = self.units_of(army);
        units.filter(move |&(unit, _)| self.stats(unit).role == Role::Troops)
    }

    /// The units of the active armies that take part in this subphase.
    pub(super) fn acting_units(self) -> impl Iterator<Item = (UnitIx, Hex)> {
        let armies = self.open.acting.iter();
        let units = armies.flat_map(move |&army| self.units_of(army));
        units.filter(move |&(unit, _)| self.open.units[unit].is_acting)
    }

    /// Whether an army has units that take part in a subphase.
    pub(super) fn acts_in(&self, army: ArmyIx, tempo: Tempo) -> bool {
        let mut units = self.units_of(army);
        match tempo {
            Tempo::Offensive => units.any(|(unit, _)| self.open.units[unit].offensives > 0),
            _ => self.setup.armies[army].tempo() == tempo && units.next().is_some(),
        }
    }

    /// The modifiers that a side has now.
    pub(super) fn modifiers_of(self, side: SideIx) -> impl Iterator<Item = &'a Modifier> {
        let (all, in_force) = (self.setup.modifiers.iter(), &self.field.events.in_force);
        all.filter(move |modifier| modifier.side == side && in_force.contains(&modifier.event))
    }

    pub(super) fn hq_of(&self, army: ArmyIx) -> Option<Hex> {
        self.at(self.setup.armies[army].hq?)
    }

    /// Where a unit that is to move or fight stands.
    pub(super) fn require_acting(&self, unit: UnitIx) -> Result<Hex, Refusal> {
        self.field.require_ready(unit, self.world)?;
        let is_acting = self.open.units[unit].is_acting;
        require!(is_acting, "{} is not active", self.name(unit));
        (self.at(unit)).ok_or_else(|| refusal!("{} is not on the map", self.name(unit)))
    }

    /// Whether a unit can end a move in a hex without overstacking.
    #[inline]
    pub(super) fn has_room(&self, unit: UnitIx, hex: Hex) -> bool {
        let load = self.cell(hex).own(self.side_of(unit)).load;
        let size = self.stats(unit).size;
        size == 0 || load + size <= self.rules.movement.stacking || self.at(unit) == Some(hex)
    }

    /// Whether a side could ever stand in a hex in this turn.
    #[inline]
    pub(super) fn is_passable(&self, hex: Hex, side: SideIx) -> bool {
        let terrain = self.board.terrain(hex);
        terrain.is_some_and(|terrain| self.rules.terrain[terrain].cost.is_some())
            && !self.cell(hex).own(side).is_barred
    }

    /// Where a unit that is due at a hex comes on: there, or else next to it.
    pub(super) fn arrival_hex(&self, unit: UnitIx, due_at: Hex) -> Option<Hex> {
        let side = self.side_of(unit);
        let is_free = |hex| self.cell(hex).enemy(side).units == 0 && self.is_passable(hex, side);
        let near = self.board.layout.within(due_at, 1);
        near.filter(|&hex| is_free(due_at) && is_free(hex) && self.has_room(unit, hex))
            .min_by_key(|&hex| self.nearness(due_at, hex))
    }
}
