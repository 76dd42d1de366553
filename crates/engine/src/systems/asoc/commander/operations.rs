//! How the automatic commander moves and fights with the active armies.
//!
//! It works in rounds: troops march, guns and HQs follow, and then the guns fire and the best
//! attacks go in. A round that cleared a hex is followed by another, to use what it opened.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::OnceLock;

use sandtable_model::systems::asoc::{ArmyIx, Command, Role};
use sandtable_model::{Hex, Intent, ObjectiveIx, SideIx, Stance, UnitIx};

use super::aims::{self, Aim, Mass, Situation};
use super::axes::standing_orders;
use super::front::{self, Duty};
use super::march::March;
use super::sorties::Sorties;
use crate::dice::Stream;
use crate::nearby::Nearby;
use crate::plans::{Missions, Reason};
use crate::systems::asoc::logistics::Bill;
use crate::systems::asoc::view::View;

/// The least prospect, in losses, for which an army attacks: when pressing on, and when standing.
const PRESSING: f64 = -0.2;
const STANDING: f64 = 0.6;
/// How near a fight a unit must be to march again on what it opened, in hexes.
const STIR: u32 = 3;

/// The most units whose attacks are compared. A larger force fights its battles group by group, so
/// that an attack is chosen as quickly on a long front as on a short one.
const GROUP: usize = 100;

/// Troops with less than this share of their men keep out of the way.
pub(super) const SPENT: f64 = 0.45;

#[derive(Clone, Debug, Default)]
pub(super) struct Operations {
    march: March,
    situation: Situation,
    /// The active units, army by army.
    active: Vec<UnitIx>,
    /// How many of them have no more fighting to do in this round.
    fought: usize,
    /// The units that no planned order has used.
    free: Vec<UnitIx>,
    /// The units that have yet to march in this round, last first.
    to_march: Vec<Turnout>,
    /// What the body of each active unit makes for. Troops that stay where they are have nothing.
    aims: BTreeMap<UnitIx, Aim>,
    /// The hexes fought over in this round, and, by column, those cleared in the one before. After
    /// the first round only the units near them have anything new to consider.
    fights: Vec<Hex>,
    last_fights: Option<Vec<Hex>>,
    /// Where the objectives are, once that has been asked.
    objectives: OnceLock<Nearby<ObjectiveIx>>,
}

/// The units of an army that share an intent, and where they are.
type Body = Vec<(UnitIx, Hex)>;

/// A unit's turn to march.
#[derive(Clone, Copy, Debug)]
struct Turnout {
    unit: UnitIx,
    /// It does the first of these that there is a call for.
    duties: [Option<Duty>; 2],
    /// Whether it is the first of its body.
    is_first: bool,
}

/// What a unit is to do. An army goes on to the next point of its axis as soon as it has one.
fn intent_of(
    unit: UnitIx,
    orders: Option<Intent>,
    missions: &Missions,
    view: View<'_>,
) -> Option<Intent> {
    let adopted = view.field.intents[unit].map(|intent| missions.in_practice(intent));
    match missions.reason_for(unit, view.world) {
        Some(Reason::Written(_)) => adopted,
        _ => orders.or(adopted),
    }
}

impl Operations {
    pub(super) fn begin(&mut self, side: SideIx, missions: &Missions, view: View<'_>) {
        self.march.begin(side, view);
        self.active = view.acting_units().map(|(unit, _)| unit).collect();
        let units = self.active.iter().copied();
        self.free = units
            .filter(|&unit| view.open.units[unit].is_fresh())
            .collect();
        self.free.sort_unstable();
        self.situation.update(view);
        self.to_march.clear();
        self.aims.clear();
        self.fights.clear();
        self.last_fights = None;
        self.plan_round(missions, view);
    }

    fn is_free(&self, unit: UnitIx) -> bool {
        self.free.binary_search(&unit).is_ok()
    }

    fn is_stirred(&self, hex: Hex, view: View<'_>) -> bool {
        self.last_fights.as_ref().is_none_or(|fights| {
            let is_before = |fight: &Hex| fight.column < hex.column - STIR as i32;
            (fights[fights.partition_point(is_before)..].iter())
                .take_while(|fight| fight.column <= hex.column + STIR as i32)
                .any(|&fight| view.distance(fight, hex) <= STIR)
        })
    }

    fn plan_round(&mut self, missions: &Missions, view: View<'_>) {
        self.fought = 0;
        for &army in view.open.acting.iter().rev() {
            if !view.units_of(army).any(|(_, at)| self.is_stirred(at, view)) {
                continue;
            }
            let orders = standing_orders(army, view);
            let mut bodies: Vec<(Option<Intent>, Body)> = Vec::new();
            for (unit, at) in view.units_of(army) {
                let intent = intent_of(unit, orders, missions, view);
                match bodies.iter_mut().find(|(theirs, _)| *theirs == intent) {
                    Some((_, body)) => body.push((unit, at)),
                    None => bodies.push((intent, vec![(unit, at)])),
                }
            }
            for (intent, body) in bodies {
                if body.iter().any(|&(_, at)| self.is_stirred(at, view)) {
                    let is_directed = missions.is_written_for(body[0].0, view.world)
                        || !view.setup.armies[army].axis.is_empty();
                    self.plan_march(army, (intent, is_directed), body, view);
                }
            }
        }
    }

    /// Lines up the units of an army that share an intent.
    fn plan_march(
        &mut self,
        army: ArmyIx,
        (intent, is_directed): (Option<Intent>, bool),
        mut body: Body,
        view: View<'_>,
    ) {
        let is_troops = |&(unit, _): &(UnitIx, Hex)| view.stats(unit).role == Role::Troops;
        let own = Mass::of(army, body.iter().copied().filter(is_troops), view);
        let masses = &self.situation.masses;
        let aim = own.zip(intent).and_then(|(own, intent)| {
            aims::aim(
                own,
                (intent, is_directed),
                masses,
                &mut self.march.paths,
                view,
            )
        });
        for &(unit, _) in &body {
            match aim {
                Some(aim) => self.aims.insert(unit, aim),
                None => self.aims.remove(&unit),
            };
        }
        body.retain(|&(unit, _)| {
            self.is_free(unit) && view.stats(unit).is_mobile() && view.open.units[unit].left > 0
        });
        let troops = Vec::from_iter(body.iter().copied().filter(is_troops));
        let mut duties = Vec::new();
        if let Some((own, aim)) = own.zip(aim) {
            let objectives = self
                .objectives
                .get_or_init(|| Nearby::objectives(view.world));
            duties = front::duties(own, aim, &troops, masses, view);
            let troops = &troops;
            let sorties = Sorties {
                own,
                aim,
                is_directed,
                troops,
                masses,
                view,
            };
            sorties.allot(objectives, &mut duties);
        }
        let duty_of = |unit| duties.iter().position(|&(other, _)| other == unit);
        // The slowest troops set the pace, the foremost of them first. The HQ comes last.
        body.sort_by_cached_key(|&(unit, at)| {
            let stats = view.stats(unit);
            let rank = (
                !stats.role.holds_ground(),
                stats.role != Role::Troops,
                duty_of(unit),
            );
            (
                rank,
                stats.allowance,
                aim.map(|aim| view.nearness(at, aim.hex)),
                view.field.units[unit].strength,
            )
        });
        // In the last turn an objective is worth more than the front.
        let is_last_chance = !is_directed && view.field.turn >= view.world.turns;
        let turnouts = body.iter().enumerate().map(|(index, &(unit, _))| {
            let mut own = duties
                .iter()
                .filter(|duty| duty.0 == unit)
                .map(|duty| duty.1);
            let duties = match [own.next(), own.next()] {
                [first, raid @ Some(Duty::Seize(_))] if is_last_chance => [raid, first],
                duties => duties,
            };
            Turnout {
                unit,
                duties,
                is_first: index == 0,
            }
        });
        self.to_march.extend(turnouts.rev());
    }

    pub(super) fn next(
        &mut self,
        side: SideIx,
        missions: &Missions,
        view: View<'_>,
        chance: &mut Stream,
    ) -> Option<Command> {
        loop {
            while let Some(turnout) = self.to_march.pop() {
                if let Some(command) = self.march(turnout, view, chance) {
                    return Some(command);
                }
            }
            while self.fought < self.active.len() {
                if let Some((target, command)) =
                    self.bombardment(view).or_else(|| self.attack(side, view))
                {
                    self.fights.push(target);
                    return Some(command);
                }
                self.fought += GROUP;
            }
            (self.fights).retain(|&hex| view.cell(hex).enemy(side).holders == 0);
            if self.fights.is_empty() {
                return None;
            }
            self.fights.sort_unstable_by_key(|fight| fight.column);
            self.last_fights = Some(std::mem::take(&mut self.fights));
            self.plan_round(missions, view);
        }
    }

    /// The units whose turn it is to fight.
    fn group(&self, view: View<'_>) -> impl Iterator<Item = (UnitIx, Hex)> {
        let units = self.active[self.fought..].iter().take(GROUP);
        units.filter_map(move |&unit| Some((unit, view.at(unit)?)))
    }

    fn bombardment(&self, view: View<'_>) -> Option<(Hex, Command)> {
        let mut guns = self
            .group(view)
            .filter(|&(unit, _)| view.stats(unit).role == Role::Siege && self.is_free(unit));
        guns.find_map(|(unit, at)| {
            let target = view.bombardable(unit, at).next()?;
            Some((target, Command::Bombard(unit, target)))
        })
    }

    fn attack(&self, side: SideIx, view: View<'_>) -> Option<(Hex, Command)> {
        let targets = view.targets(self.group(view), side);
        let attacks = targets.into_iter().filter_map(|target| {
            let mut attackers = view.attackers_of(target, side);
            attackers.retain(|&(unit, _)| self.is_free(unit) && view.fitness(unit) > SPENT);
            let aim_of = |&(unit, _): &(UnitIx, _)| self.aims.get(&unit).copied();
            attackers.retain(|attacker| {
                aim_of(attacker).is_none_or(|aim| {
                    aim.stance != Stance::Withdraw
                        && !aim.passes_by(target, view.world.side_after(side), view)
                })
            });
            attackers.sort_by_key(|&(unit, at)| {
                let merits = [view.fitness(unit), view.attack_of(unit)].map(f64::to_bits);
                (Reverse(merits), view.rank(at))
            });
            attackers.first()?;
            let is_pressing = attackers.iter().filter_map(aim_of).any(Aim::is_attack);
            let strengths = view.weigh(target, &attackers, side, &mut Bill::default());
            let margin = strengths.prospect(&view.rules.results_table)
                - if is_pressing { PRESSING } else { STANDING };
            let advance = is_pressing || !view.cell(target).objectives.is_empty();
            (margin >= 0.0).then_some((margin, target, attackers, advance))
        });
        let (_, target, attackers, advance) = attacks.max_by(|a, b| a.0.total_cmp(&b.0))?;
        let units = attackers.into_iter().map(|(unit, _)| unit).collect();
        Some((
            target,
            Command::Attack {
                target,
                units,
                advance,
            },
        ))
    }

    fn march(&mut self, turnout: Turnout, view: View<'_>, chance: &mut Stream) -> Option<Command> {
        let unit = turnout.unit;
        if turnout.is_first {
            self.situation.update(view);
            self.march.begin_body(unit, &self.situation.masses, view);
        }
        let (mut aim, from) = (self.aims.get(&unit).copied(), view.at(unit)?);
        let post = turnout.duties.into_iter().flatten().find_map(|duty| {
            duty.post(
                unit,
                aim?,
                self.march.marched(),
                &self.situation.masses,
                view,
            )
            .filter(|post| aim.is_none_or(|aim| !aim.forbids(from, post.hex, view)))
        });
        // Troops that stand choose their ground once, and others again only near a fight.
        let is_settled = self.last_fights.is_some()
            && view.open.units[unit].has_marched
            && !aim.is_some_and(Aim::is_attack);
        if let Some((post, aim)) = post.zip(aim.as_mut()) {
            // It will not be drawn from its post by a doubtful attack.
            *aim = aim.for_post(post.hex);
            self.aims.insert(unit, *aim);
        } else if view.stats(unit).role == Role::Troops
            && (is_settled || !self.is_stirred(from, view))
        {
            self.march.ends(unit, from, view);
            return None;
        }
        self.march.order((unit, from), aim, post, view, chance)
    }
}
