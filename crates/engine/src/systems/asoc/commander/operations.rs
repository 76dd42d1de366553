//! How the automatic commander moves and fights with the active armies.
//!
//! It works in rounds: troops march, guns and HQs follow, and then the guns fire and the best
//! attacks go in. A round that saw fighting is followed by another, to use what it opened.

use std::collections::BTreeSet;

use sandtable_model::systems::asoc::{ArmyIx, Command, Role};
use sandtable_model::{Hex, SideIx, Turn, UnitIx};

use super::aims::{self, Aim};
use super::judge::{Judge, SPENT};
use super::situation::Situation;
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
            let mut units: Vec<_> = view
                .units_of(army)
                .filter(|&(unit, _)| can_march(unit))
                .collect();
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
            Role::Troops => aim.or(is_in_the_way.then_some(Aim {
                hex: from,
                is_attack: false,
            }))?,
            Role::Ghq => return None,
            _ => Aim {
                hex: station(unit, army, aim, view)?,
                is_attack: false,
            },
        };
        let marcher = Marcher::new(unit, from, view);
        let leader = self
            .leader
            .filter(|&(led, _)| led == army)
            .map(|(_, at)| at);
        let gap = view.distance(from, aim.hex);
        let rail = self.rail(unit, aim, gap.saturating_sub(marcher.budget), view);
        let (to, command) = rail
            .map(|to| (to, Some(Command::Rail(unit, to))))
            .or_else(|| {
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
                Some((to, (to != from).then_some(Command::March(unit, path))))
            })?;
        self.leader = Some((army, leader.unwrap_or(to)));
        command
    }

    /// The railhead nearest to the aim, if that is well beyond a march that would fall `short`.
    fn rail(&mut self, unit: UnitIx, aim: Aim, short: u32, view: View<'_>) -> Option<Hex> {
        if short <= 2 || !view.open.units[unit].is_fresh() {
            return None;
        }
        view.rail_reach(unit, &mut self.paths).ok()?;
        let ends = self
            .paths
            .reached()
            .iter()
            .filter(|&&(hex, _)| view.has_room(unit, hex));
        let (gap, to) = ends
            .map(|&(hex, _)| (view.distance(hex, aim.hex), hex))
            .min_by_key(|end| end.0)?;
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
    let troops = view
        .units_of(army)
        .filter(|&(other, _)| view.stats(other).role == Role::Troops);
    let troops: Vec<Hex> = troops.map(|(_, at)| at).collect();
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
    let samples = troops
        .iter()
        .copied()
        .step_by(troops.len().div_ceil(12).max(1));
    samples.min_by_key(|&hex| {
        let distances = troops.iter().map(|&at| view.distance(hex, at));
        distances.fold((0, 0), |(beyond, sum), distance| {
            (
                beyond + u32::from(distance > range),
                sum + u64::from(distance),
            )
        })
    })
}
