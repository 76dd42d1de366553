//! How the automatic commander moves and fights with the active armies.
//!
//! It works in rounds: troops march, guns and HQs follow, and then the guns fire and the best
//! attacks go in. A round that saw fighting is followed by another, to use what it opened.

use std::collections::BTreeSet;

use sandtable_model::systems::asoc::{ArmyIx, Command, Role};
use sandtable_model::{Hex, SideIx, Turn, UnitIx};

use super::aims::{self, Aim, Situation};
use crate::dice::Stream;
use crate::hex_paths::HexPaths;
use crate::systems::asoc::logistics::Bill;
use crate::systems::asoc::movement::Marcher;
use crate::systems::asoc::view::View;

/// The least prospect, in losses, for which an army attacks: when pressing on, and when standing.
const PRESSING: f64 = -0.2;
const STANDING: f64 = 0.6;
/// How many hexes further from its aim a unit will look for a better place.
const DETOUR: u32 = 1;

/// The most units whose attacks are compared. A larger force fights its battles group by group, so
/// that an attack is chosen as quickly on a long front as on a short one.
const GROUP: usize = 100;

/// Troops with less than this share of their men keep out of the way.
const SPENT: f64 = 0.45;

// What a hex is worth to a unit, where a hex nearer to its aim is worth 1.
const CONTACT: f64 = 3.0;
const CAPTURE: f64 = 4.0;
const GARRISON: f64 = 3.0;
const NEIGHBOUR: f64 = 0.7;
const CROWDING: f64 = 0.8;
const COVER: f64 = 0.5;
const STRAYING: f64 = 1.5;
const STAYING: f64 = 0.6;
const OBSTRUCTING: f64 = 20.0;
const WHIM: f64 = 0.3;

#[derive(Clone, Debug, Default)]
pub(super) struct Operations {
    paths: HexPaths,
    situation: Situation,
    /// The active units, army by army.
    active: Vec<UnitIx>,
    /// How many of them have no more fighting to do in this round.
    fought: usize,
    /// The units that no planned order has used.
    free: Vec<UnitIx>,
    /// The units that have yet to march in this round, last first, with their aims.
    to_march: Vec<(UnitIx, Option<Aim>)>,
    /// The armies that are pressing on.
    pressing: BTreeSet<ArmyIx>,
    /// Where the first unit of an army to march in this round ended.
    leader: Option<(ArmyIx, Hex)>,
    is_round_due: bool,
    /// The hexes that units have waited to come on in, and the turn in which that was so.
    entries: (Turn, BTreeSet<Hex>),
}

impl Operations {
    pub(super) fn begin(&mut self, side: SideIx, view: View<'_>) {
        if self.entries.0 != view.field.turn {
            self.entries = (view.field.turn, blocked_entries(side, view));
        }
        self.active = view.acting_units().map(|(unit, _)| unit).collect();
        let units = self.active.iter().copied();
        self.free = units
            .filter(|&unit| view.open.units[unit].is_fresh())
            .collect();
        self.free.sort_unstable();
        self.situation.update(view);
        self.to_march.clear();
        self.plan_round(view);
    }

    fn is_free(&self, unit: UnitIx) -> bool {
        self.free.binary_search(&unit).is_ok()
    }

    fn plan_round(&mut self, view: View<'_>) {
        (self.is_round_due, self.leader, self.fought) = (false, None, 0);
        self.pressing.clear();
        for &army in view.open.acting.iter().rev() {
            let aim = aims::aim(army, &self.situation, &mut self.paths, view);
            self.pressing
                .extend(aim.filter(|aim| aim.is_attack).map(|_| army));
            let can_march = |unit| {
                self.is_free(unit) && view.stats(unit).is_mobile() && view.open.units[unit].left > 0
            };
            let mut units =
                Vec::from_iter(view.units_of(army).filter(|&(unit, _)| can_march(unit)));
            // The slowest troops set the pace, the foremost of them first. The HQ comes last.
            units.sort_by_key(|&(unit, at)| {
                let stats = view.stats(unit);
                (
                    !stats.role.holds_ground(),
                    stats.role != Role::Troops,
                    stats.allowance,
                    aim.map(|aim| view.distance(at, aim.hex)),
                )
            });
            self.to_march
                .extend(units.into_iter().rev().map(|(unit, _)| (unit, aim)));
        }
    }

    pub(super) fn next(
        &mut self,
        side: SideIx,
        view: View<'_>,
        chance: &mut Stream,
    ) -> Option<Command> {
        loop {
            while let Some((unit, aim)) = self.to_march.pop() {
                if let Some(command) = self.march(unit, aim, view, chance) {
                    return Some(command);
                }
            }
            while self.fought < self.active.len() {
                if let Some(command) = self.bombardment(view).or_else(|| self.attack(side, view)) {
                    self.is_round_due = true;
                    return Some(command);
                }
                self.fought += GROUP;
            }
            if !self.is_round_due {
                return None;
            }
            self.plan_round(view);
        }
    }

    /// The units whose turn it is to fight.
    fn group(&self, view: View<'_>) -> impl Iterator<Item = (UnitIx, Hex)> {
        let units = self.active[self.fought..].iter().take(GROUP);
        units.filter_map(move |&unit| Some((unit, view.at(unit)?)))
    }

    fn bombardment(&self, view: View<'_>) -> Option<Command> {
        let mut guns = self
            .group(view)
            .filter(|&(unit, _)| view.stats(unit).role == Role::Siege && self.is_free(unit));
        guns.find_map(|(unit, at)| Some(Command::Bombard(unit, view.bombardable(unit, at).next()?)))
    }

    fn attack(&self, side: SideIx, view: View<'_>) -> Option<Command> {
        let targets = view.targets(self.group(view), side);
        let attacks = targets.into_iter().filter_map(|target| {
            let mut attackers = view.attackers_of(target, side);
            attackers.retain(|&(unit, _)| self.is_free(unit) && view.fitness(unit) > SPENT);
            let army = view.setup.army_of[attackers.first()?.0]?;
            let is_pressing = self.pressing.contains(&army);
            let strengths = view.weigh(target, &attackers, side, &mut Bill::default());
            let margin = strengths.prospect(&view.rules.results_table)
                - if is_pressing { PRESSING } else { STANDING };
            let advance = is_pressing || !view.cell(target).objectives.is_empty();
            (margin >= 0.0).then_some((margin, target, attackers, advance))
        });
        let (_, target, attackers, advance) = attacks.max_by(|a, b| a.0.total_cmp(&b.0))?;
        let units = attackers.into_iter().map(|(unit, _)| unit).collect();
        Some(Command::Attack {
            target,
            units,
            advance,
        })
    }

    fn march(
        &mut self,
        unit: UnitIx,
        aim: Option<Aim>,
        view: View<'_>,
        chance: &mut Stream,
    ) -> Option<Command> {
        let from = view.at(unit)?;
        let army = view.setup.army_of[unit]?;
        let role = view.stats(unit).role;
        let is_in_the_way = self.entries.1.contains(&from);
        let aim = match role {
            Role::Troops => aim.or(is_in_the_way.then_some(Aim::stand(from)))?,
            Role::Ghq => return None,
            _ => Aim::stand(station(unit, army, aim, view)?),
        };
        let marcher = Marcher::new(unit, from, view);
        let leader = self
            .leader
            .and_then(|(led, at)| (led == army).then_some(at));
        let gap = view.distance(from, aim.hex);
        let rail = self.rail(unit, aim, gap.saturating_sub(marcher.budget), view);
        let (to, command) = if let Some(to) = rail {
            (to, Some(Command::Rail(unit, to)))
        } else {
            marcher.reach(&mut self.paths, |hex, _| {
                is_in_the_way || view.distance(hex, aim.hex) <= gap + DETOUR
            });
            let judge = Judge {
                unit,
                side: view.side_of(unit),
                aim,
                leader,
                entries: &self.entries.1,
                view,
            };
            let to = judge.best(self.paths.reached(), marcher.budget, chance)?;
            let path = self.paths.path_to(view.board, to)?.split_off(1);
            (to, (to != from).then_some(Command::March(unit, path)))
        };
        self.leader = Some((army, leader.unwrap_or(to)));
        command
    }

    /// The railhead nearest to the aim, if that is well beyond a march that would fall `short`.
    fn rail(&mut self, unit: UnitIx, aim: Aim, short: u32, view: View<'_>) -> Option<Hex> {
        if short <= 2 || !view.open.units[unit].is_fresh() {
            return None;
        }
        view.rail_reach(unit, &mut self.paths).ok()?;
        let reached = self.paths.reached().iter().map(|&(hex, _)| hex);
        let ends = reached.filter(|&hex| view.has_room(unit, hex));
        let to = ends.min_by_key(|&hex| view.distance(hex, aim.hex))?;
        let gap = view.distance(to, aim.hex);
        (gap + 2 < short).then_some(to)
    }
}

/// The hexes in which a side's overdue units could come on, if they had room.
fn blocked_entries(side: SideIx, view: View<'_>) -> BTreeSet<Hex> {
    let turn = view.field.turn;
    // What is bought comes on at the end of a turn.
    let bought = view.setup.reinforcements.iter().filter(|terms| {
        let due = view.open.units[terms.unit].due;
        view.side_of(terms.unit) == side && due.is_some_and(|due| due < turn)
    });
    let awaited = view.field.awaited(view.world, side, turn);
    let entries = awaited.chain(bought.map(|terms| terms.at));
    // With the enemy in it, or a region closed, room would not help.
    let is_open = |&hex: &Hex| view.cell(hex).enemy(side).units == 0 && view.is_passable(hex, side);
    let around = |hex| view.board.layout.within(hex, 1);
    entries.filter(is_open).flat_map(around).collect()
}

/// Where guns or an HQ belong: by a fort that the army has reached, or else amid its troops.
fn station(unit: UnitIx, army: ArmyIx, aim: Option<Aim>, view: View<'_>) -> Option<Hex> {
    let troops: Vec<Hex> = view.troops_of(army).map(|(_, at)| at).collect();
    let (from, enemy) = (view.at(unit)?, view.world.side_after(view.side_of(unit)));
    if view.stats(unit).role == Role::Siege && aim.is_some_and(|aim| aim.is_attack) {
        let around = troops
            .iter()
            .flat_map(|&at| view.board.layout.within(at, 2));
        let forts = around.filter(|&hex| view.fort_in(hex, enemy).is_some());
        if let Some(fort) = forts.min_by_key(|&hex| view.distance(from, hex)) {
            return Some(fort);
        }
    }
    let range = view.rules.logistics.hq_range;
    // A few stand for all, so that a huge army costs no more than its size.
    let samples = troops.iter().step_by(troops.len().div_ceil(12).max(1));
    samples.copied().min_by_key(|&hex| {
        let distances = troops.iter().map(|&at| view.distance(hex, at));
        distances.fold((0, 0), |(beyond, sum), gap| {
            (beyond + u32::from(gap > range), sum + u64::from(gap))
        })
    })
}

/// Weighs the hexes that one unit can reach.
struct Judge<'a> {
    unit: UnitIx,
    side: SideIx,
    aim: Aim,
    leader: Option<Hex>,
    /// The hexes that friends are waiting to come on in.
    entries: &'a BTreeSet<Hex>,
    view: View<'a>,
}

impl Judge<'_> {
    fn best(&self, reached: &[(Hex, u32)], budget: u32, chance: &mut Stream) -> Option<Hex> {
        let takes_room = self.view.stats(self.unit).size > 0;
        let has_room = |&&(hex, _): &&(Hex, u32)| self.view.has_room(self.unit, hex);
        let scored = reached.iter().filter(has_room).map(|&(hex, spent)| {
            let staying = match spent {
                _ if takes_room && self.entries.contains(&hex) => -OBSTRUCTING,
                0 => STAYING,
                _ => 0.0,
            };
            let worth = self.worth(hex, budget - spent);
            (worth + staying + WHIM * chance.fraction(), hex)
        });
        Some(scored.max_by(|a, b| a.0.total_cmp(&b.0))?.1)
    }

    /// What it is worth to end in a hex with some movement points `left`.
    fn worth(&self, hex: Hex, left: u32) -> f64 {
        let (view, side, unit) = (self.view, self.side, self.unit);
        let (cell, from) = (view.cell(hex), view.at(unit).unwrap_or(hex));
        let gap = f64::from(view.distance(hex, self.aim.hex));
        let friends =
            cell.own(side).holders - u32::from(from == hex && view.stats(unit).role.holds_ground());
        let is_in_contact = cell.enemy(side).neighbours > 0;
        if view.stats(unit).role != Role::Troops {
            let is_exposed = is_in_contact && friends == 0;
            let exposure = if is_exposed { 2.0 } else { 0.0 };
            return 0.1 * f64::from(left) - 2.0 * gap - exposure;
        }

        let mut worth = -gap - CROWDING * f64::from(friends.min(2));
        let neighbours = cell.own(side).neighbours - u32::from(view.distance(from, hex) == 1);
        worth += NEIGHBOUR * f64::from(neighbours.min(1));
        let leash = view.rules.logistics.hq_range.div_ceil(2).max(2);
        let from_leader = self.leader.map_or(0, |at| view.distance(hex, at));
        worth -= STRAYING * f64::from(from_leader.saturating_sub(leash));
        if !self.aim.is_attack
            && let Some(terrain) = view.board.terrain(hex)
        {
            worth -= COVER * f64::from(view.rules.terrain[terrain].shift.0);
        }
        if !cell.objectives.is_empty() && cell.owner != Some(side) {
            worth += CAPTURE;
        } else if !cell.objectives.is_empty() && friends == 0 && !self.aim.is_attack {
            worth += GARRISON;
        }
        if is_in_contact {
            worth += self.contact(hex, left);
        }
        worth
    }

    /// The chance of a good attack from a hex, less the danger of being attacked in it.
    fn contact(&self, hex: Hex, left: u32) -> f64 {
        let (view, unit) = (self.view, self.unit);
        let enemy = view.world.side_after(self.side);
        let others = |hex| {
            view.holders(hex, self.side)
                .filter(move |&other| other != unit)
        };
        let can_attack = left >= view.rules.combat.attack_move_cost.0 && view.fitness(unit) > SPENT;
        let (mut threat, mut best_odds) = (0.0, 0.0_f64);
        for target in view.board.layout.neighbours(hex) {
            if view.cell(target).enemy(self.side).holders == 0 {
                continue;
            }
            let foes = view.holders(target, enemy);
            threat += foes.map(|foe| view.attack_of(foe)).sum::<f64>();
            if can_attack {
                let defence = view.defence_in(target, enemy);
                let around = view.board.layout.neighbours(target);
                let helpers = around.into_iter().flat_map(others);
                let help: f64 = helpers
                    .filter(|&other| view.can_attack(other))
                    .map(|other| view.attack_of(other))
                    .sum();
                best_odds = best_odds.max((view.attack_of(unit) + help) / defence.max(0.1));
            }
        }
        let defence =
            view.defence_of(unit) + others(hex).map(|other| view.defence_of(other)).sum::<f64>();
        let danger = (threat / defence.max(0.1) - 1.0).clamp(0.0, 4.0);
        let chance = match self.aim.is_attack {
            true => best_odds.min(1.5) / 1.5 + 0.5 * f64::from(u8::from(can_attack)),
            false => (best_odds - 1.0).clamp(0.0, 1.0),
        };
        CONTACT * chance - danger
    }
}
