//! Supply, entrenching and air support. All are house rules.

use sandtable_model::board::Step;
use sandtable_model::systems::bts::{AirPoints, Mobility, MovementPoints};
use sandtable_model::{Hex, Shift, SideIx, TerrainKind, UnitIx};

use super::event::Event;
use super::{Now, Play};
use crate::Refusal;
use crate::combat::Strengths;
use crate::error::require;
use crate::hex_paths::{HexPaths, Paid};

/// Searches all that a side's supply gets to. It runs free along routes from a source, and then as
/// far as its reach. It passes no enemy, and no enemy's zone with no friend in it, though it gets to
/// a friend who steps into such a hex.
pub(super) fn trace(side: SideIx, paths: &mut HexPaths, now: Now<'_>) {
    let is_cut = |hex| now.occupier(hex).is_none() && now.in_enemy_zone(hex, side);
    spread(side, paths, |hex| now.has_enemy(hex, side), is_cut, now);
}

/// The same, as if the enemy were not there.
pub(super) fn trace_unopposed(side: SideIx, paths: &mut HexPaths, now: Now<'_>) {
    spread(side, paths, |_| false, |_| false, now);
}

fn spread(
    side: SideIx,
    paths: &mut HexPaths,
    is_barred: impl Fn(Hex) -> bool,
    is_cut: impl Fn(Hex) -> bool,
    now: Now<'_>,
) {
    let is_open = |hex| !is_barred(hex) && !now.is_closed(hex, side);
    let pay = |from, spent: u32, step: Step<'_>| {
        let spent = carry(spent, step, now)?;
        (is_open(step.to) && !is_cut(from)).then_some(Paid::in_passing(spent))
    };
    let sources = now.rules().sources[side].iter();
    let starts = sources.filter(|&&hex| is_open(hex)).map(|&hex| (hex, 0));
    paths.search(now.board(), starts, pay, |_| false);
}

/// What supply has spent of its reach after one more step, if it gets so far.
pub(super) fn carry(spent: u32, step: Step<'_>, now: Now<'_>) -> Option<u32> {
    let (rules, mut between) = (now.rules(), step.between.iter());
    let cost = rules.step_cost(step, Mobility::Foot)?.0.max(1);
    let is_free =
        spent == 0 && between.any(|&terrain| now.world.terrain[terrain].kind == TerrainKind::Route);
    Some(if is_free { 0 } else { spent + cost }).filter(|&spent| spent <= rules.supply.reach.0)
}

/// Finds who has lost supply and who has it again, on both sides.
pub(super) fn check_supply(paths: &mut HexPaths, play: &mut Play<'_>) {
    for side in play
        .world
        .sides
        .keys()
        .filter(|&side| !play.scenario.rules.sources[side].is_empty())
    {
        let now = play.now();
        trace(side, paths, now);
        let changed = (now.field.of_side(now.world, side))
            .filter(|&(unit, at)| paths.spent(now.board(), at).is_some() != now.is_supplied(unit));
        let (cut, restored): (Vec<_>, Vec<_>) = changed
            .map(|(unit, _)| unit)
            .partition(|&unit| now.is_supplied(unit));
        for (units, is_supplied) in [(cut, false), (restored, true)] {
            if !units.is_empty() {
                play.emit(Event::Supplied(units, is_supplied));
            }
        }
    }
}

pub(super) fn may_entrench(unit: UnitIx, now: Now<'_>) -> Result<(), Refusal> {
    let (name, most) = (now.name(unit), now.rules().entrenchment.levels);
    now.free_at(unit)?;
    require!(most > 0, "no unit entrenches in this scenario");
    require!(
        now.state.standings[unit].entrenchment < most,
        "{name} is as well entrenched as it can be"
    );
    require!(
        !now.state.efforts[unit].has_obeyed,
        "{name} has already acted in this turn"
    );
    Ok(())
}

pub(super) fn entrench(unit: UnitIx, play: &mut Play<'_>) -> Result<(), Refusal> {
    may_entrench(unit, play.now())?;
    let level = play.state().standings[unit].entrenchment + 1;
    play.emit(Event::Entrenched(unit, level));
    Ok(())
}

pub(super) fn allot_air(
    side: SideIx,
    target: Hex,
    points: AirPoints,
    play: &mut Play<'_>,
) -> Result<(), Refusal> {
    let now = play.now();
    let (hex, left) = (now.describe(target), now.air_left(side));
    require!(
        now.state.plans.contains_key(&target),
        "no attack on {hex} is planned"
    );
    require!(
        points <= left,
        "only {} of this turn's air points are left",
        left.0
    );
    require!(
        points.0 > 0 && points <= now.air_room(target),
        "one attack can have from 1 to {} air points",
        now.rules().air.most.0
    );
    play.emit(Event::AirAllotted(
        side,
        target,
        points,
        AirPoints(left.0 - points.0),
    ));
    Ok(())
}

impl Now<'_> {
    pub(super) fn is_supplied(self, unit: UnitIx) -> bool {
        !self.state.standings[unit].is_cut_off
    }

    /// The most that a unit may spend in this turn.
    pub(super) fn limit(self, unit: UnitIx) -> MovementPoints {
        let allowance = self.stats(unit).allowance;
        match self.is_supplied(unit) {
            true => allowance,
            false => MovementPoints(self.rules().supply.move_percent.of(allowance.0)),
        }
    }

    /// The shift for the works in a hex.
    pub(super) fn entrenchment_shift(self, hex: Hex) -> Shift {
        let rules = self.rules();
        let levels = self.stack(hex).map(|unit| {
            let deepest = (rules.entrenchment.levels).max(rules.dug_in[self.side_of(unit)].0);
            self.state.standings[unit].entrenchment.min(deepest)
        });
        Shift(rules.entrenchment.shift.0 * levels.max().unwrap_or(0) as i32)
    }

    pub(super) fn air_left(self, side: SideIx) -> AirPoints {
        AirPoints(
            self.rules().air_points[side]
                .0
                .saturating_sub(self.state.air_used.0),
        )
    }

    pub(super) fn air_over(self, target: Hex) -> AirPoints {
        self.state.air.get(&target).copied().unwrap_or_default()
    }

    /// The points that the attack on a hex can still take.
    pub(super) fn air_room(self, target: Hex) -> AirPoints {
        AirPoints(
            self.rules()
                .air
                .most
                .0
                .saturating_sub(self.air_over(target).0),
        )
    }

    /// Adds all three to a round in which these units close with the enemy in `target`.
    pub(super) fn support(
        self,
        strengths: &mut Strengths,
        target: Hex,
        mut closing: impl Iterator<Item = UnitIx>,
    ) {
        let rules = self.rules();
        strengths.attack += rules.air.attack * f64::from(self.air_over(target).0);
        strengths.shift_for(
            "entrenchment",
            "entrenchment",
            self.entrenchment_shift(target),
        );
        if closing.any(|unit| !self.is_supplied(unit)) {
            strengths.shift_for(
                "attackers unsupplied",
                "the attackers' want of supply",
                rules.supply.attack_shift,
            );
        }
        if self.occupier(target).is_some() && self.stack(target).all(|unit| !self.is_supplied(unit))
        {
            strengths.shift_for(
                "defenders unsupplied",
                "the defenders' want of supply",
                rules.supply.defense_shift,
            );
        }
    }
}
