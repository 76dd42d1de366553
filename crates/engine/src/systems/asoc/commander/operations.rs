//! How the automatic commander moves and fights with the active armies.
//!
//! It works in rounds: troops march, guns and HQs follow, and then the guns fire and the best
//! attacks go in. A round that cleared a hex is followed by another, to use what it opened.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use sandtable_model::systems::asoc::{ArmyIx, Command, Role};
use sandtable_model::{Hex, Intent, Point, SideIx, Stance, Turn, UnitIx};

use super::aims::{self, Aim, Mass, Situation};
use super::axes::standing_orders;
use super::front::{self, Duty};
use super::judge::Judge;
use crate::dice::Stream;
use crate::hex_paths::HexPaths;
use crate::plans::{Missions, Reason};
use crate::systems::asoc::logistics::Bill;
use crate::systems::asoc::movement::Marcher;
use crate::systems::asoc::view::View;

/// The least prospect, in losses, for which an army attacks: when pressing on, and when standing.
const PRESSING: f64 = -0.2;
const STANDING: f64 = 0.6;
/// How far from the straight way to its aim a unit looks for a place, in hexes: in an attack or on the
/// way to a post, and otherwise.
const BERTH: [f64; 2] = [2.3, 1.8];
/// How near a fight a unit must be to march again on what it opened, in hexes.
const STIR: u32 = 3;

/// The most units whose attacks are compared. A larger force fights its battles group by group, so
/// that an attack is chosen as quickly on a long front as on a short one.
const GROUP: usize = 100;

/// Troops with less than this share of their men keep out of the way.
pub(super) const SPENT: f64 = 0.45;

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
    /// The units that have yet to march in this round, last first.
    to_march: Vec<Turnout>,
    /// What the body of each active unit makes for. Troops that stay where they are have nothing.
    aims: BTreeMap<UnitIx, Aim>,
    /// Where the troops of the body that is marching have ended, from its first.
    marched: Vec<Hex>,
    /// Where the enemy's troops near that body are.
    enemies: Vec<Point>,
    /// The hexes fought over in this round, and, by column, those cleared in the one before. After
    /// the first round only the units near them have anything new to consider.
    fights: Vec<Hex>,
    last_fights: Option<Vec<Hex>>,
    /// The hexes that units have waited to come on in, and the turn in which that was so.
    entries: (Turn, BTreeSet<Hex>),
}

/// The units of an army that share an intent, and where they are.
type Body = Vec<(UnitIx, Hex)>;

/// A unit's turn to march.
#[derive(Clone, Copy, Debug)]
struct Turnout {
    unit: UnitIx,
    duty: Option<Duty>,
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
    match missions.reason_for(unit, view.world) {
        Some(Reason::Written(_)) => view.field.intents[unit],
        _ => orders.or(view.field.intents[unit]),
    }
}

impl Operations {
    pub(super) fn begin(&mut self, side: SideIx, missions: &Missions, view: View<'_>) {
        if self.entries.0 != view.field.turn {
            self.entries = (view.field.turn, blocked_entries(side, view));
        }
        self.paths.order = view.field.hex_order;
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
                    self.plan_march(army, intent, body, view);
                }
            }
        }
    }

    /// Lines up the units of an army that share an intent.
    fn plan_march(&mut self, army: ArmyIx, intent: Option<Intent>, mut body: Body, view: View<'_>) {
        let is_troops = |&(unit, _): &(UnitIx, Hex)| view.stats(unit).role == Role::Troops;
        let own = Mass::of(army, body.iter().copied().filter(is_troops), view);
        let masses = &self.situation.masses;
        let aim = own
            .zip(intent)
            .and_then(|(own, intent)| aims::aim(own, intent, masses, &mut self.paths, view));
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
        let duties = own
            .zip(aim)
            .map(|(own, aim)| front::duties(own, aim, &troops, masses, view));
        let duties = duties.unwrap_or_default();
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
        let turnouts = body.iter().enumerate().map(|(index, &(unit, _))| Turnout {
            unit,
            duty: duty_of(unit).map(|index| duties[index].1),
            is_first: index == 0,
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

    fn march(
        &mut self,
        Turnout {
            unit,
            duty,
            is_first,
        }: Turnout,
        view: View<'_>,
        chance: &mut Stream,
    ) -> Option<Command> {
        let army = view.setup.army_of[unit]?;
        if is_first {
            self.marched.clear();
            self.situation.update(view);
            self.enemies = front::enemies_near(
                unit,
                view.setup.armies[army].forward,
                &self.situation.masses,
                view,
            );
        }
        let aim = self.aims.get(&unit).copied();
        let post = duty.zip(aim).and_then(|(duty, aim)| {
            duty.post(unit, aim, &self.marched, &self.situation.masses, view)
        });
        let from = view.at(unit)?;
        let role = view.stats(unit).role;
        let is_settled = self.last_fights.is_some()
            && view.open.units[unit].has_marched
            && !aim.is_some_and(Aim::is_attack);
        if role == Role::Troops && post.is_none() && (is_settled || !self.is_stirred(from, view)) {
            self.marched.push(from);
            return None;
        }
        let is_in_the_way = self.entries.1.contains(&from);
        let stand = post.map(|post| Aim::stand(post.hex));
        // It will not be drawn from its post by a doubtful attack.
        self.aims.extend(stand.map(|stand| (unit, stand)));
        let aim = match role {
            Role::Troops => (stand.or(aim)).or(is_in_the_way.then_some(Aim::stand(from)))?,
            Role::Ghq => return None,
            _ => Aim::stand(station(unit, army, aim, view)?),
        };
        let gap = view.distance(from, aim.hex);
        let is_well_in_range =
            |(_, at)| view.distance(from, at) + 1 < view.rules.logistics.hq_range;
        let is_there = match role {
            Role::Troops => post.is_some() && gap == 0 && !is_in_the_way,
            Role::Siege => gap == 0,
            _ => gap == 0 || (gap == 1 && view.troops_of(army).all(is_well_in_range)),
        };
        if is_there && view.cell(from).enemy(view.side_of(unit)).neighbours == 0 {
            self.marched.extend((role == Role::Troops).then_some(from));
            return None;
        }
        let marcher = Marcher::new(unit, from, view);
        let leader = self.marched.first().copied().filter(|_| post.is_none());
        let rail = self.rail(unit, aim, gap.saturating_sub(marcher.budget), view);
        let (to, command) = if let Some(to) = rail {
            (to, Some(Command::Rail(unit, to)))
        } else {
            let berth = BERTH[usize::from(post.is_none() && !aim.is_attack())];
            let is_near_the_way = corridor(
                [from, aim.hex],
                berth,
                view.setup.armies[army].forward,
                view,
            );
            // With a place of its own to go to, it looks no further than that.
            let has_place = (role == Role::Hq || post.is_some()) && view.has_room(unit, aim.hex);
            let last = (has_place && !is_in_the_way).then_some(aim.hex);
            marcher.reach(&mut self.paths, last, |hex| {
                is_in_the_way || is_near_the_way(hex)
            });
            let judge = Judge {
                unit,
                from,
                side: view.side_of(unit),
                aim,
                post,
                leader,
                entries: &self.entries.1,
                forward: view.setup.armies[army].forward,
                enemies: if role == Role::Troops && aim.stance != Stance::Withdraw {
                    &self.enemies
                } else {
                    &[]
                },
                view,
            };
            let to = judge.best(self.paths.reached(), marcher.budget, chance)?;
            let path = (to != from)
                .then(|| self.paths.path_to(view.board, to))
                .flatten();
            (
                to,
                path.map(|mut path| Command::March(unit, path.split_off(1))),
            )
        };
        self.marched.extend((role == Role::Troops).then_some(to));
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

/// The hexes that are worth a look on the way to an aim. It reaches half as far back as to a side.
fn corridor(
    [from, aim]: [Hex; 2],
    berth: f64,
    forward: Point,
    view: View<'_>,
) -> impl Fn(Hex) -> bool {
    let layout = view.board.layout;
    let (start, way) = (
        layout.centre(from),
        layout.centre(aim) - layout.centre(from),
    );
    let (length, ahead) = (way.length(), way.direction().unwrap_or(forward));
    move |hex| {
        let off = layout.centre(hex) - start;
        let (along, aside) = (ahead.dot(off), ahead.cross(off));
        let beyond = (along - length).max(-2.0 * along).max(0.0);
        aside * aside + beyond * beyond <= berth * berth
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
    if view.stats(unit).role == Role::Siege && aim.is_some_and(|aim| aim.is_attack()) {
        let around = troops
            .iter()
            .flat_map(|&at| view.board.layout.within(at, 2));
        let forts = around.filter(|&hex| view.fort_in(hex, enemy).is_some());
        let forts = forts.filter(|&fort| aim.is_some_and(|aim| !aim.passes_by(fort, enemy, view)));
        if let Some(fort) = forts.min_by_key(|&hex| view.nearness(from, hex)) {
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
