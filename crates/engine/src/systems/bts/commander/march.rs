//! The commander's moves. One search outward from a column's goal gives each hex a *distance*, and
//! each unit then goes to the hex of least distance that it can pay for.

use std::cmp::Reverse;

use sandtable_model::systems::bts::{Action, Mobility};
use sandtable_model::{Hex, SideIx, UnitIx};

use super::distances::{Distances, stage};
use super::entries::Entries;
use super::missions::{Columns, Goal};
use crate::dice::Stream;
use crate::hex_paths::HexPaths;
use crate::systems::bts::movement::Mover;
use crate::systems::bts::{Now, overrun};

/// The moves of one combat phase.
#[derive(Clone, Debug, Default)]
pub(super) struct March {
    columns: Columns,
    /// The units of the column that is moving, the next one last.
    waiting: Vec<UnitIx>,
    /// Whether that unit has made its move, so that only an overrun can take it further.
    has_moved: bool,
    /// The least distance that the column's troops have reached. Its guns stay behind it.
    van: Option<u32>,
    distances: Distances,
    reach: HexPaths,
}

/// Whether a unit is worth more behind the front than in it.
pub(super) fn is_gun(unit: UnitIx, now: Now<'_>) -> bool {
    let stats = &now.scenario.stats[unit];
    stats.bombard > stats.attack
}

impl March {
    pub(super) fn begin(&mut self, columns: Columns) {
        (self.columns, self.has_moved) = (columns, false);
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
                self.survey(goal, mobility, side, now);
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
    fn survey(&mut self, goal: Goal, mobility: Mobility, side: SideIx, now: Now<'_>) {
        let hex_of = |&unit: &UnitIx| now.place_of(unit);
        let column = self.waiting.iter().filter_map(hex_of).collect();
        let mut goals = goal.hexes(side, now);
        if let [goal] = &mut goals[..] {
            let allowances = self
                .waiting
                .iter()
                .map(|&unit| now.scenario.stats[unit].allowance);
            let allowance = allowances.max().unwrap_or_default();
            *goal = stage(*goal, &column, allowance, (side, mobility), now).unwrap_or(*goal);
        }
        self.distances
            .survey(&goals, &column, (side, mobility), now);
        let distance = |unit| self.distances.of(hex_of(&unit)?, now);
        for unit in self
            .waiting
            .extract_if(.., |unit| distance(*unit).is_none())
        {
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
                .is_some_and(|distance| distance < here)
        };
        if let Some((target, _)) = overrun::targets(unit, at, now).find(is_ahead) {
            self.has_moved = false;
            return Some(Action::Overrun { unit, target });
        }
        if std::mem::replace(&mut self.has_moved, true) {
            return None;
        }
        let end = self.best_end(unit, at, entries, now, chance)?;
        let way = self.reach.path_to(&now.scenario.board, end)?;
        let waypoints = way.into_iter().skip(1).collect();
        Some(Action::Move { unit, waypoints })
    }

    /// The hex of least distance that a unit should stop in, and of those the cheapest, which keeps
    /// it early for an attack. Lots are drawn among equals.
    fn best_end(
        &mut self,
        unit: UnitIx,
        at: Hex,
        entries: &Entries,
        now: Now<'_>,
        chance: &mut Stream,
    ) -> Option<Hex> {
        let side = now.side_of(unit);
        let (is_gun, range) = (is_gun(unit, now), now.scenario.stats[unit].range);
        let distance = |hex| self.distances.of(hex, now);
        let is_goal = |hex| distance(hex) == Some(0);
        if is_gun && now.enemies_within(at, range, side).any(is_goal) {
            return None;
        }
        let is_no_further = |from, to| distance(to).is_some_and(|to| Some(to) <= distance(from));
        Mover::new(unit, now).explore(at, &mut self.reach, is_no_further);

        let suits_guns = |hex| {
            let is_exposed = || now.enemies_within(hex, 1, side).next().is_some();
            let is_escorted = range == 1 && now.occupier(hex).is_some();
            distance(hex) >= self.van && (is_escorted || !is_exposed())
        };
        let (mut best, mut equals) = ((distance(at), 0), Vec::new());
        for &(hex, spent) in self.reach.reached() {
            let rank = (distance(hex), spent);
            if hex == at
                || rank > best
                || !entries.has_spare_room(hex, side, now)
                || (is_gun && !suits_guns(hex))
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
