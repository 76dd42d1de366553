//! ASoC's events, and what each changes.

use sandtable_model::systems::asoc::{
    ArmyIx, Asoc, NationIx, OffensiveIx, Reinforcement, Supply, Tempo, WeatherIx,
};
use sandtable_model::{Hex, Linked, Percent, SideIx, Turn, UnitIx};

use super::fighting::Bombardment;
use super::initiative::{Bid, Contest, Dial, Throw};
use super::logistics::Bill;
use super::movement::March;
use super::offensives::{End, Progress};
use super::reinforcement::Replacement;
use super::state::{Chit, Open, Posture, State};
use crate::combat::Fight;
use crate::field::Field;
use crate::results::Loss;

/// In the order of a turn. A `pool` is as the event leaves it.
#[derive(Clone, Debug)]
pub(crate) enum Event {
    /// The die, and what it gave.
    Weather(u8, WeatherIx),
    Phase(&'static str),
    LineChanged {
        army: ArmyIx,
        is_cut_off: bool,
    },
    Refilled {
        army: ArmyIx,
        points: Supply,
        pool: Supply,
    },
    /// With its size in divisions, and what that costs.
    KeptUp(OffensiveIx, u32, Supply),
    Declared(OffensiveIx, u32, Supply),
    SubphaseBegan(Tempo, Vec<Chit>),
    Prioritised(SideIx, Vec<Chit>),
    Rolled(Throw),
    Bid(Bid),
    /// With no dial, the enemy had no army left and there was no roll.
    Activated(SideIx, Vec<ArmyIx>, Option<Dial>),
    Reserved(ArmyIx),
    Returned {
        reserves: Vec<ArmyIx>,
        by: ArmyIx,
    },
    /// The armies from the track, and the reserves that act with them.
    Began(Vec<ArmyIx>, Vec<ArmyIx>),
    Moved(Box<March>),
    Railed(UnitIx, Vec<Hex>, Bill),
    Stood(UnitIx),
    Displaced(UnitIx, [Hex; 2]),
    Bombarded(Box<Bombardment>),
    Fought(Box<Fight<Hex>>, Bill),
    Weakened(Loss<Hex>),
    Destroyed(Loss<Hex>),
    Disbanded(Loss<Hex>),
    /// With the hexes by which it fell short of its retreat.
    Retreated(UnitIx, Vec<Hex>, u32),
    Advanced(UnitIx, [Hex; 2]),
    Finished(Vec<ArmyIx>),
    Scored(OffensiveIx, Progress),
    Ended(OffensiveIx, End),
    Replaced(Replacement),
    Bought(Reinforcement, Turn),
    Produced {
        nation: NationIx,
        pool: Supply,
    },
}

impl Event {
    pub(super) fn apply(&self, scenario: &Linked<Asoc>, field: &mut Field<Hex>, state: &mut State) {
        let (State { open, boxes }, rules) = (state, &scenario.rules);
        let (setup, attack_time) = (&rules.setup, rules.combat.attack_move_cost.0);
        let mut travel = |open: &mut Open, unit, path: &[Hex]| {
            for &hex in path {
                open.ground.pass_through(unit, hex, scenario);
            }
            if let Some(&end) = path.last() {
                field.place(unit, end);
                open.ground.put(unit, Some(end), scenario);
            }
        };
        let pay = |open: &mut Open, bill: &Bill| {
            for &(army, cost) in &bill.0 {
                open.charge_army(army, cost, scenario);
            }
        };
        let tire = |open: &mut Open, unit: UnitIx, points: u32| {
            open.units[unit].left = open.units[unit].left.saturating_sub(points);
        };
        match *self {
            Self::Weather(_, weather) => {
                open.weather = Some(weather);
                open.ground.close_regions(field.turn, scenario);
                open.units.iter_mut().for_each(|unit| unit.replacements = 0);
            }
            Self::Phase(_) => open.tempo = None,
            Self::LineChanged { army, is_cut_off } => open.armies[army].is_cut_off = is_cut_off,
            Self::Refilled { army, points, pool } => {
                open.nations[setup.armies[army].nation].pool.0 -= points.0;
                open.armies[army].pool = pool;
            }
            Self::KeptUp(offensive, _, cost) => {
                open.charge_nation(setup.offensives[offensive].nation, cost);
            }
            Self::Declared(offensive, _, cost) => {
                open.charge_nation(setup.offensives[offensive].nation, cost);
                open.start_offensive(offensive, scenario);
            }
            Self::SubphaseBegan(tempo, ref chits) => {
                (open.tempo, open.has_prioritised) = (Some(tempo), [false; 2]);
                for &(army, place) in chits {
                    (open.armies[army].posture, boxes[army]) = (Posture::Waiting, place);
                    open.armies[army].has_reserved = false;
                }
            }
            Self::Prioritised(side, ref chits) => {
                open.has_prioritised[usize::from(side)] = true;
                chits.iter().for_each(|&(army, place)| boxes[army] = place);
            }
            Self::Rolled(Throw { dice, points, .. }) => {
                open.contest = Contest {
                    totals: dice.map(u32::from),
                    points,
                    ..Contest::default()
                };
            }
            Self::Bid(bid) => {
                open.contest.points[usize::from(bid.side)] -= bid.points;
                open.contest.totals[usize::from(bid.side)] = bid.total;
                open.contest.has_bids = true;
            }
            Self::Activated(side, _, dial) => {
                open.contest.points = [0; 2];
                open.contest.conceded[1 - usize::from(side)] +=
                    dial.map_or(0, |dial| dial.conceded);
            }
            Self::Reserved(army) => {
                let army = &mut open.armies[army];
                (army.posture, army.has_reserved) = (Posture::InReserve, true);
            }
            Self::Returned { ref reserves, .. } => {
                for &army in reserves {
                    (open.armies[army].posture, boxes[army]) =
                        (Posture::Waiting, rules.track.start_box);
                }
            }
            Self::Began(ref armies, ref reserves) => {
                open.acting = [&armies[..], reserves].concat();
                set_acting(open, true, field, scenario);
            }
            Self::Moved(ref march) => {
                march.supply.iter().for_each(|bill| pay(open, bill));
                let unit = &mut open.units[march.unit];
                (unit.left, unit.has_marched) = (march.budget - march.spent, true);
                travel(open, march.unit, &march.path);
            }
            Self::Railed(unit, ref path, ref bill) => {
                pay(open, bill);
                tire(open, unit, u32::MAX);
                travel(open, unit, path);
            }
            Self::Stood(unit) => tire(open, unit, u32::MAX),
            Self::Displaced(unit, [_, to]) | Self::Advanced(unit, [_, to]) => {
                travel(open, unit, &[to])
            }
            Self::Bombarded(ref fire) => {
                pay(open, &fire.bill);
                tire(open, fire.unit, attack_time);
            }
            Self::Fought(ref fight, ref bill) => {
                pay(open, bill);
                for unit in fight.attacking_units() {
                    tire(open, unit, attack_time);
                }
            }
            Self::Weakened(loss) => {
                field.weaken(loss);
                open.ground.note_change(loss.unit, scenario);
            }
            Self::Destroyed(Loss { unit, .. }) | Self::Disbanded(Loss { unit, .. }) => {
                field.destroy(unit);
                open.ground.put(unit, None, scenario);
            }
            Self::Retreated(unit, ref path, _) => {
                tire(open, unit, u32::MAX);
                travel(open, unit, path);
            }
            Self::Finished(_) => {
                set_acting(open, false, field, scenario);
                open.acting.clear();
            }
            Self::Scored(offensive, Progress { held, best }) => {
                let state = &mut open.offensives[offensive];
                state.idle_turns = if held > best { 0 } else { state.idle_turns + 1 };
                state.best = best.max(held);
            }
            Self::Ended(offensive, _) => open.end_offensive(offensive, scenario),
            Self::Replaced(Replacement {
                unit,
                nation,
                cost,
                strength,
                ..
            }) => {
                open.charge_nation(nation, cost);
                open.units[unit].replacements += 1;
                field.restore(unit, strength);
                open.ground.note_change(unit, scenario);
            }
            Self::Bought(terms, due) => {
                open.charge_nation(terms.nation, terms.cost);
                open.units[terms.unit].due = Some(due);
            }
            Self::Produced { nation, pool } => {
                open.nations[nation].pool = pool;
                open.nations[nation].produced += setup.nations[nation].production;
            }
        }
    }
}

/// Gives the units of the active armies their movement points, or takes away what is left.
fn set_acting(open: &mut Open, is_beginning: bool, field: &Field<Hex>, scenario: &Linked<Asoc>) {
    let rules = &scenario.rules;
    let share = open.weather.map_or(Percent(100), |weather| {
        rules.climate.kinds[weather].movement
    });
    for &army in &open.acting {
        open.armies[army].posture = if is_beginning {
            Posture::Acting
        } else {
            Posture::Idle
        };
        for &unit in &rules.setup.armies[army].units {
            let state = &mut open.units[unit];
            let takes_part = open.tempo != Some(Tempo::Offensive) || state.offensives > 0;
            state.is_acting = is_beginning && takes_part && !field.units[unit].is_surprised;
            state.allowance = if state.is_acting {
                share.of(scenario.stats[unit].allowance.0)
            } else {
                0
            };
            (state.left, state.has_marched) = (state.allowance, false);
        }
    }
}
