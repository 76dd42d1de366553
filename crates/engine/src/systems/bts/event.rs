//! BTS's events, and what each changes.

use sandtable_model::systems::bts::{AirPoints, Bts, MovementPoints, Role, Stamp};
use sandtable_model::{Hex, Linked, Percent, SideIx, UnitIx};

use super::attack::Timing;
use super::movement::Bill;
use super::state::{Effort, State};
use crate::combat::Fight;
use crate::field::Field;
use crate::results::Loss;

#[derive(Clone, Debug)]
pub(crate) enum Event {
    SideBegan(SideIx),
    /// These units have supply again or, with `false`, have lost it.
    Supplied(Vec<UnitIx>, bool),
    /// To this level.
    Entrenched(UnitIx, u32),
    /// With the points that the side has left.
    AirAllotted(SideIx, Hex, AirPoints, AirPoints),
    Moved(Move),
    /// The defenders' fate and the unit's move follow as events of their own.
    Overran(Overrun),
    /// With the unit's own stamp.
    Planned(UnitIx, Hex, Role, Stamp),
    Cancelled(UnitIx, Hex),
    /// One of a combat phase's attacks. All are announced before any is fought.
    Announced(Hex, Vec<(UnitIx, Role)>, Timing),
    RoundFought(Box<Round>),
    BrokeOff(UnitIx, Cause),
    Retreated(UnitIx, Vec<Hex>, Cause),
    /// A defender had to retreat and could not. These units outside the battle barred its way.
    Cornered(Loss<Hex>, Cause, Vec<UnitIx>),
    Destroyed(Loss<Hex>, Doom),
    /// An attacker entered the hex that it had cleared.
    Advanced(UnitIx, [Hex; 2]),
    BattleEnded(Fought),
    /// With the units whose stamps are raised to the hex's.
    Stamped(Hex, Stamp, StampSource, Vec<UnitIx>),
    /// To the end of this battle, which was chosen from those with these lengths, in order.
    TurnAdvanced(Fought, Vec<u32>),
    ProficiencyPassed(Check),
    SideEnded(SideIx, Ending),
}

#[derive(Clone, Debug)]
pub(crate) struct Move {
    pub(super) unit: UnitIx,
    /// From where it stood.
    pub(super) path: Vec<Hex>,
    pub(super) bill: Bill,
    /// All that it has spent afterwards.
    pub(super) spent: MovementPoints,
    pub(super) halt: Option<Halt>,
}

/// Why a move ended before its last waypoint.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Halt {
    Unpaid(Hex, MovementPoints),
    Full(Hex),
}

#[derive(Clone, Debug)]
pub(crate) struct Round {
    pub(super) number: u32,
    pub(super) fight: Fight<Hex>,
    /// Those of its attackers that only bombarded.
    pub(super) guns: Vec<UnitIx>,
    pub(super) losses: Vec<Loss<Hex>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Overrun {
    pub(super) unit: UnitIx,
    pub(super) from: Hex,
    pub(super) target: Hex,
    pub(super) attack: f64,
    pub(super) defence: f64,
    pub(super) losses: Vec<Loss<Hex>>,
}

/// Why a unit leaves a fight.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Cause {
    /// A result on the table, or an overrun, drove it off.
    Driven,
    /// It has lost this many men in the battle.
    Tolerance(u32),
}

/// Why a unit is destroyed.
#[derive(Clone, Copy, Debug, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Doom {
    Losses,
    /// It was overrun and could not retreat.
    Trapped,
}

/// A battle or bombardment that is over.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fought {
    pub(super) target: Hex,
    pub(super) timing: Timing,
    pub(super) last_round: u32,
    pub(super) verdict: Verdict,
}

impl Fought {
    /// The rounds that it used, its delay included.
    pub(super) fn length(&self) -> u32 {
        self.last_round - self.timing.clock.0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Verdict {
    Bombarded,
    Cleared,
    Cornered,
    Repulsed,
    /// It reached the designer's most rounds for a battle.
    AtLimit,
    /// It reached the turn's last round.
    OutOfTime,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum StampSource {
    Battle,
    Blocker(UnitIx),
    Overrun(UnitIx),
}

/// A proficiency check. A roll at or under `chance` fails.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Check {
    pub(super) proficiency: Percent,
    pub(super) clock: Stamp,
    pub(super) chance: u32,
    pub(super) roll: u8,
}

/// Why a player turn ended, with the battle that last advanced it.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Ending {
    NoAttack,
    /// The force's mean remaining movement, in rounds.
    Exhausted(f64, Fought),
    Disorganised(Check, Fought),
}

impl Event {
    pub(super) fn apply(&self, scenario: &Linked<Bts>, field: &mut Field<Hex>, state: &mut State) {
        let mut place = |unit: UnitIx, path: &[Hex]| {
            if let Some(&end) = path.last() {
                if path.iter().any(|&hex| field.units[unit].at != Some(hex)) {
                    state.standings[unit].entrenchment = 0;
                }
                field.place(unit, end);
                state.ground.put(unit, Some(end), scenario);
            }
        };
        match *self {
            Self::SideBegan(side) => {
                state.side = Some(side);
                state.results.clear();
            }
            Self::Moved(ref moved) => {
                place(moved.unit, &moved.path);
                let effort = &mut state.efforts[moved.unit];
                (effort.spent, effort.has_obeyed) = (moved.spent, true);
            }
            Self::Supplied(ref units, is_supplied) => {
                units
                    .iter()
                    .for_each(|&unit| state.standings[unit].is_cut_off = !is_supplied);
            }
            Self::Entrenched(unit, level) => {
                state.standings[unit].entrenchment = level;
                let effort = &mut state.efforts[unit];
                (effort.has_obeyed, effort.is_digging) = (true, true);
            }
            Self::AirAllotted(_, target, points, _) => {
                state.air.entry(target).or_default().0 += points.0;
                state.air_used.0 += points.0;
            }
            Self::Retreated(unit, ref path, _) => place(unit, path),
            Self::Advanced(unit, ref path) => place(unit, path),
            Self::Planned(unit, target, role, _) => {
                state.plans.entry(target).or_default().push((unit, role));
                let effort = &mut state.efforts[unit];
                (effort.target, effort.has_obeyed) = (Some(target), true);
            }
            Self::Cancelled(unit, target) => {
                state.efforts[unit].target = None;
                let mut force = state.plans.remove(&target).unwrap_or_default();
                force.retain(|&(other, _)| other != unit);
                if !force.is_empty() {
                    state.plans.insert(target, force);
                } else if let Some(points) = state.air.remove(&target) {
                    state.air_used.0 -= points.0;
                }
            }
            Self::Overran(ref overrun) => {
                overrun.losses.iter().for_each(|&loss| field.weaken(loss))
            }
            Self::RoundFought(ref round) => {
                round.losses.iter().for_each(|&loss| field.weaken(loss))
            }
            Self::Cornered(loss, ..) => field.weaken(loss),
            Self::Destroyed(Loss { unit, .. }, _) => {
                field.destroy(unit);
                state.ground.put(unit, None, scenario);
            }
            Self::BattleEnded(fought) => {
                for (unit, role) in state.plans.remove(&fought.target).unwrap_or_default() {
                    state.efforts[unit].target = None;
                    state.efforts[unit].fire_missions += u32::from(role == Role::Bombard);
                }
                state.air.remove(&fought.target);
                state.results.push(fought);
            }
            Self::Stamped(hex, stamp, _, ref raised) => {
                state.hex_stamps.insert(hex, stamp);
                for &unit in raised {
                    let allowance = scenario.stats[unit].allowance;
                    let spent = &mut state.efforts[unit].spent;
                    *spent = scenario.rules.time.spent_at(stamp, allowance).max(*spent);
                }
            }
            Self::TurnAdvanced(by, _) => {
                state.clock = Stamp(by.last_round);
                state.hex_stamps.retain(|_, stamp| *stamp > state.clock);
            }
            Self::SideEnded(..) => {
                (state.side, state.clock, state.air_used) = (None, Stamp(0), AirPoints(0));
                state.hex_stamps.clear();
                state.efforts.raw.fill(Effort::default());
            }
            Self::Announced(..) | Self::BrokeOff(..) | Self::ProficiencyPassed(_) => {}
        }
    }
}
