//! The commander's moves. One search outward from a column's goal gives each hex a *distance*, and
//! each unit then goes to the hex of least distance that it can pay for.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use pathfinding::prelude::astar;
use sandtable_model::board::{Segment, Step};
use sandtable_model::systems::bts::{Action, Mobility, MovementPoints};
use sandtable_model::{Hex, List, SideIx, Stance, UnitIx};

use super::entries::Entries;
use super::goals::{self, Columns, Goal};
use super::posts::Line;
use super::supply::{LAST_PUSH, Supply};
use super::together::Halts;
use crate::dice::Stream;
use crate::hex_paths::{HexPaths, Paid};
use crate::plans::Missions;
use crate::systems::bts::movement::Mover;
use crate::systems::bts::{Now, overrun};

/// The movement points that a column will spend on going round an enemy sooner than through it.
const DETOUR: u32 = 8;
/// How many times its cost a hex counts for, if no supply could get there.
const WILDERNESS: u32 = 3;
/// How many hexes a column first looks to either side of the straight line to a single goal.
const CORRIDOR_MARGIN: f64 = 12.0;

/// The moves of one combat phase.
#[derive(Clone, Debug, Default)]
pub(super) struct March {
    columns: Columns,
    halts: Halts,
    /// The units of the column that is moving, the next one last.
    waiting: Vec<UnitIx>,
    /// Whether that unit has made its move, so that only an overrun can take it further.
    has_moved: bool,
    /// The least distance that the column's troops have reached. Its guns stay behind it.
    van: Option<u32>,
    /// The column's goal, and the line that it is to make there.
    goal: Option<(Goal, Option<Line>)>,
    supply: Option<Supply>,
    distances: Distances,
    reach: HexPaths,
}

/// Whether a unit is worth more behind the front than in it.
pub(super) fn is_gun(unit: UnitIx, now: Now<'_>) -> bool {
    let stats = now.stats(unit);
    stats.bombard > stats.attack
}

fn is_beside_enemy(hex: Hex, side: SideIx, now: Now<'_>) -> bool {
    now.enemies_within(hex, 1, side).next().is_some()
}

/// Whether guns that end their turn in a hex have the enemy beside them, and no troops with them.
fn is_exposed(hex: Hex, side: SideIx, now: Now<'_>) -> bool {
    is_beside_enemy(hex, side, now) && now.stack(hex).all(|unit| is_gun(unit, now))
}

/// Whether guns in a hex have their own troops nearer than any enemy who could soon be upon them.
fn is_covered(hex: Hex, side: SideIx, now: Now<'_>) -> bool {
    const DANGER_HEXES: u32 = 4;
    let layout = now.board().layout;
    let has_troops =
        |at| now.occupier(at) == Some(side) && now.stack(at).any(|unit| !is_gun(unit, now));
    let enemies = now.enemies_within(hex, DANGER_HEXES, side);
    (enemies.map(|enemy| layout.distance(hex, enemy)).min()).is_none_or(|nearest| {
        layout
            .within(hex, nearest.saturating_sub(1))
            .any(has_troops)
    })
}

impl March {
    pub(super) fn begin(
        &mut self,
        (side, missions): (SideIx, &Missions),
        is_free: &List<UnitIx, bool>,
        now: Now<'_>,
    ) {
        if !now.rules().sources[side].is_empty() {
            self.supply.get_or_insert_default().trace(side, now);
        }
        self.columns = goals::columns(missions, is_free, self.supply.as_ref(), now);
        self.has_moved = false;
        self.halts = Halts::new(side, missions, now);
        self.waiting.clear();
    }

    pub(super) fn next_action(
        &mut self,
        side: SideIx,
        entries: &Entries,
        now: Now<'_>,
        chance: &mut Stream,
    ) -> Option<Action> {
        loop {
            let Some(&unit) = self.waiting.last() else {
                let ((goal, mobility, _), units) = self.columns.pop_first()?;
                self.waiting = units;
                self.survey(goal, (side, mobility), now, chance);
                continue;
            };
            if let Ok(at) = now.free_at(unit) {
                if let Some(action) = self.next_for(unit, at, entries, now, chance) {
                    return Some(action);
                }
                if !is_gun(unit, now) {
                    self.van = self.van.into_iter().chain(self.distances.of(at, now)).min();
                }
            }
            self.waiting.pop();
            self.has_moved = false;
        }
    }

    /// Finds the column's distances and puts its units in order: the nearest first, so that they
    /// make room for the rest, and the guns last.
    fn survey(
        &mut self,
        goal: Goal,
        (side, mobility): (SideIx, Mobility),
        now: Now<'_>,
        chance: &mut Stream,
    ) {
        let hex_of = |&unit: &UnitIx| now.place_of(unit);
        let column = self.waiting.iter().filter_map(hex_of).collect();
        let line = match goal {
            Goal::Post(place, stance @ (Stance::Defend | Stance::Delay)) => {
                Some(Line::new(place, stance, &self.waiting, side, now, chance))
            }
            _ => None,
        };
        self.goal = Some((goal, line));
        let mut goals = goal.hexes(side, self.supply.as_ref(), now);
        if let [goal] = &mut goals[..] {
            let allowances = self.waiting.iter().map(|&unit| now.stats(unit).allowance);
            let allowance = allowances.max().unwrap_or_default();
            *goal = stage(*goal, &column, allowance, (side, mobility), now).unwrap_or(*goal);
        }
        self.distances
            .survey(&goals, &column, (side, mobility), self.supply.as_ref(), now);
        let distance = |unit| self.distances.of(hex_of(&unit)?, now);
        let has_no_way = |unit: &mut UnitIx| distance(*unit).is_none();
        for unit in self.waiting.extract_if(.., has_no_way) {
            if let Some(next) = goal.second_choice(unit, now) {
                let column = self.columns.entry((next, mobility, None));
                column.or_default().push(unit);
            }
        }
        (self.waiting).sort_by_key(|&unit| Reverse((is_gun(unit, now), distance(unit))));
        self.van = None;
    }

    fn next_for(
        &mut self,
        unit: UnitIx,
        at: Hex,
        entries: &Entries,
        now: Now<'_>,
        chance: &mut Stream,
    ) -> Option<Action> {
        let here = self.distances.of(at, now)?;
        let is_ahead = |&(hex, _): &(Hex, _)| {
            self.distances
                .of(hex, now)
                .is_some_and(|there| there < here)
        };
        let (goal, line) = self.goal?;
        if goal.is_attack()
            && let Some((target, _)) = overrun::targets(unit, at, now).find(is_ahead)
        {
            self.has_moved = false;
            return Some(Action::Overrun { unit, target });
        }
        if std::mem::replace(&mut self.has_moved, true) {
            return None;
        }
        let end = match line.filter(|line| line.is_near(at, now)) {
            Some(line) => self
                .best_post(unit, line, entries, now, chance)
                .filter(|&post| post != at)?,
            None => (self.best_end(unit, at, entries, now, chance))
                .or_else(|| self.refuge(unit, at, entries, now, chance))?,
        };
        let way = self.reach.path_to(now.board(), end)?;
        let waypoints = way.into_iter().skip(1).collect();
        Some(Action::Move { unit, waypoints })
    }

    /// Whether a hex is the column's goal, and takes its side off the map.
    fn is_exit(&self, hex: Hex, side: SideIx, now: Now<'_>) -> bool {
        let mut objectives = now.world.objectives.iter();
        self.distances.of(hex, now) == Some(0)
            && objectives.any(|exit| exit.exit_for == Some(side) && exit.at == hex.into())
    }

    fn keeps_supply(&self, unit: UnitIx, hex: Hex, now: Now<'_>) -> bool {
        (self.supply.as_ref()).is_none_or(|supply| supply.is_kept(unit, hex, now))
    }

    /// The hex in a line that is worth most to a unit. Lots are drawn among equals.
    fn best_post(
        &mut self,
        unit: UnitIx,
        line: Line,
        entries: &Entries,
        now: Now<'_>,
        chance: &mut Stream,
    ) -> Option<Hex> {
        let (at, side) = (now.place_of(unit)?, now.side_of(unit));
        Mover::new(unit, now).explore(at, &mut self.reach, |_, to| line.is_near(to, now));
        let hexes = self.reach.reached().iter().map(|&(hex, _)| hex);
        let posts = hexes.filter(|&hex| {
            let is_worth_it =
                || line.lacks_garrison_in(hex, now) || self.keeps_supply(unit, hex, now);
            hex == at || (entries.has_spare_room(hex, side, now) && is_worth_it())
        });
        let worths = posts.map(|hex| (line.worth(unit, hex, now) + 1e-3 * chance.fraction(), hex));
        Some(worths.max_by(|a, b| a.0.total_cmp(&b.0))?.1)
    }

    /// For guns that are exposed, the cheapest hex in which they are not, and of those the least distant.
    fn refuge(
        &mut self,
        unit: UnitIx,
        at: Hex,
        entries: &Entries,
        now: Now<'_>,
        chance: &mut Stream,
    ) -> Option<Hex> {
        let (layout, side) = (now.board().layout, now.side_of(unit));
        if !is_gun(unit, now) || !is_exposed(at, side, now) || self.is_exit(at, side, now) {
            return None;
        }
        Mover::new(unit, now).explore(at, &mut self.reach, |_, to| layout.distance(at, to) <= 2);
        let mut safe = self.reach.reached().to_vec();
        safe.retain(|&(hex, _)| {
            !is_exposed(hex, side, now) && entries.has_spare_room(hex, side, now)
        });
        chance.shuffle(&mut safe);
        let rank =
            |&(hex, spent): &(Hex, u32)| (spent, self.distances.of(hex, now).unwrap_or(u32::MAX));
        Some(safe.into_iter().min_by_key(rank)?.0)
    }

    /// The hex of least distance that a unit should stop in, and of those the cheapest, which keeps
    /// it early for an attack. It does without supply only if it can get no nearer with any. Lots are
    /// drawn among equals.
    fn best_end(
        &mut self,
        unit: UnitIx,
        at: Hex,
        entries: &Entries,
        now: Now<'_>,
        chance: &mut Stream,
    ) -> Option<Hex> {
        let side = now.side_of(unit);
        let (is_gun, range) = (is_gun(unit, now), now.stats(unit).range);
        let distance = |hex| self.distances.of(hex, now);
        let is_goal = |hex| distance(hex) == Some(0);
        let is_attack = self.goal.is_some_and(|(goal, _)| goal.is_attack());
        if is_gun && is_attack && now.enemies_within(at, range, side).any(is_goal) {
            return None;
        }
        let is_no_further = |from, to| distance(to).is_some_and(|to| Some(to) <= distance(from));
        Mover::new(unit, now).explore(at, &mut self.reach, is_no_further);

        let suits_guns = |hex| {
            let is_escorted = range == 1 && now.occupier(hex).is_some();
            let is_behind = || match self.van {
                Some(_) => distance(hex) >= self.van,
                None => is_covered(hex, side, now),
            };
            (!is_attack || is_behind()) && (is_escorted || !is_beside_enemy(hex, side, now))
        };
        let is_hungry = |hex| is_attack && !is_goal(hex) && !self.keeps_supply(unit, hex, now);
        let is_last_resort = |hex| {
            let is_beyond = |supply: &Supply| !is_goal(hex) && supply.is_beyond(hex, now);
            self.supply.as_ref().is_some_and(is_beyond)
                || is_hungry(hex) && now.board().layout.within(hex, LAST_PUSH).any(is_goal)
        };
        let (mut best, mut equals) = ((true, distance(at), 0), Vec::new());
        for &(hex, spent) in self.reach.reached() {
            if distance(hex) >= distance(at) {
                continue;
            }
            let rank = (is_last_resort(hex), distance(hex), spent);
            if rank > best
                || self
                    .goal
                    .is_some_and(|(goal, _)| self.halts.is_ahead(goal, hex, now))
                || !entries.has_spare_room(hex, side, now)
                || (is_gun && !suits_guns(hex) && !self.is_exit(hex, side, now))
                || (!rank.0 && is_hungry(hex))
            {
                continue;
            }
            if rank < best {
                best = rank;
                equals.clear();
            }
            equals.push(hex);
        }
        chance.pick(&equals).copied()
    }
}

/// How many hexes ahead the costs of a long march are weighed: well beyond a turn's move.
pub(super) fn horizon(allowance: MovementPoints) -> u32 {
    allowance.0 + 32
}

#[derive(Clone, Debug, Default)]
struct Distances(HexPaths);

impl Distances {
    /// `None` for a hex with no way to the goal, or much further from it than the column is.
    fn of(&self, hex: Hex, now: Now<'_>) -> Option<u32> {
        self.0.spent(now.board(), hex)
    }

    /// Searches outward from the `goals` until it has met every hex of the `column`.
    ///
    /// Many columns may each have a distant goal of their own. Their searches keep to a corridor
    /// while there is a way through it, so that they grow with the distance and not with the map.
    fn survey(
        &mut self,
        goals: &[Hex],
        column: &BTreeSet<Hex>,
        force: (SideIx, Mobility),
        supply: Option<&Supply>,
        now: Now<'_>,
    ) {
        if let (&[goal], Some(&first)) = (goals, column.first()) {
            let centre = |hex| now.board().layout.centre(hex);
            let line = Segment(centre(goal), centre(first));
            let aside = |hex| line.nearest(centre(hex)).distance(centre(hex));
            let width = column.iter().map(|&hex| aside(hex)).fold(0.0, f64::max);
            let corridor = |hex| aside(hex) <= width + CORRIDOR_MARGIN;
            if self.search(goals, column, corridor, force, supply, now) {
                return;
            }
        }
        self.search(goals, column, |_| true, force, supply, now);
    }

    /// Whether a search of the hexes `within` some bounds met the whole column.
    fn search(
        &mut self,
        goals: &[Hex],
        column: &BTreeSet<Hex>,
        within: impl Fn(Hex) -> bool,
        (side, mobility): (SideIx, Mobility),
        supply: Option<&Supply>,
        now: Now<'_>,
    ) -> bool {
        let (board, rules) = (now.board(), now.rules());
        let pay = |nearer: Hex, spent: u32, outward: Step<'_>| {
            if !within(outward.to) || now.is_closed(nearer, side) {
                return None;
            }
            let mut inward = outward;
            (inward.to, inward.terrain) = (nearer, board.terrain(nearer)?);
            let mut cost = rules.step_cost(inward, mobility)?.0;
            if supply.is_some_and(|supply| supply.is_beyond(nearer, now)) {
                cost = cost.saturating_mul(WILDERNESS);
            }
            // The goal's own defenders are what the column has come to fight.
            if spent > 0 && now.has_enemy(nearer, side) {
                cost += DETOUR;
            }
            if spent > 0 && now.in_enemy_zone(outward.to, side) {
                cost += rules.movement.zone_cost.0;
            }
            Some(Paid::in_passing(spent.saturating_add(cost)))
        };
        let mut unmet = column.len();
        let has_met_all = |hex| {
            unmet -= usize::from(now.occupier(hex) == Some(side) && column.contains(&hex));
            unmet == 0
        };
        let starts = goals.iter().map(|&hex| (hex, 0));
        self.0.search(board, starts, pay, has_met_all);
        unmet == 0
    }
}

/// What a column makes for in place of a goal that is over the horizon: a hex at the horizon, on
/// the way with the fewest steps. So the length of a march adds little to the cost of planning it.
fn stage(
    goal: Hex,
    column: &BTreeSet<Hex>,
    allowance: MovementPoints,
    (side, mobility): (SideIx, Mobility),
    now: Now<'_>,
) -> Option<Hex> {
    /// A step is worth so much that the distance as the crow flies only breaks ties.
    const STEP: u64 = 1 << 20;
    let (board, rules) = (now.board(), now.rules());
    let (layout, horizon) = (board.layout, horizon(allowance));
    let van = column.iter().min_by_key(|&&hex| layout.distance(hex, goal));
    let van = van.filter(|&&hex| layout.distance(hex, goal) > horizon)?;
    let steps = |&hex: &Hex| {
        let is_open = |step: &Step<'_>| {
            rules.step_cost(*step, mobility).is_some() && !now.is_closed(step.to, side)
        };
        board.steps(hex).filter(is_open).map(|step| (step.to, STEP))
    };
    let left = |&hex: &Hex| {
        let as_the_crow_flies = layout.centre(hex).distance(layout.centre(goal));
        u64::from(layout.distance(hex, goal)) * STEP + (as_the_crow_flies * 256.0) as u64
    };
    let (way, _) = astar(van, steps, left, |&hex| hex == goal)?;
    way.get(horizon as usize).copied()
}
