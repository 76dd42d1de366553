//! How far each hex is from a column's goal, in movement points and with the enemy in the way.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use pathfinding::prelude::astar;
use sandtable_model::board::{Segment, Step};
use sandtable_model::systems::bts::{Mobility, MovementPoints};
use sandtable_model::{Hex, SideIx};

use crate::hex_paths::{HexPaths, Paid};
use crate::systems::bts::Now;

/// The movement points that a column will spend on going round an enemy sooner than through it.
const DETOUR: u32 = 8;
/// How many hexes a column first looks to either side of the straight line to a single goal.
const CORRIDOR_MARGIN: f64 = 12.0;

/// How many hexes ahead the costs of a long march are weighed: well beyond a turn's move.
pub(super) fn horizon(allowance: MovementPoints) -> u32 {
    allowance.0 + 32
}

#[derive(Clone, Debug, Default)]
pub(super) struct Distances(HexPaths);

impl Distances {
    /// `None` for a hex with no way to the goal, or much further from it than the column is.
    pub(super) fn of(&self, hex: Hex, now: Now<'_>) -> Option<u32> {
        self.0.spent(&now.scenario.board, hex)
    }

    /// Searches outward from the `goals` until it has met every hex of the `column`.
    ///
    /// Many columns may each have a distant goal of their own. Their searches keep to a corridor
    /// while there is a way through it, so that they grow with the distance and not with the map.
    pub(super) fn survey(
        &mut self,
        goals: &[Hex],
        column: &BTreeSet<Hex>,
        force: (SideIx, Mobility),
        now: Now<'_>,
    ) {
        if let (&[goal], Some(&first)) = (goals, column.first()) {
            let centre = |hex| now.scenario.board.layout.centre(hex);
            let line = Segment(centre(goal), centre(first));
            let aside = |hex| line.nearest(centre(hex)).distance(centre(hex));
            let width = column.iter().map(|&hex| aside(hex)).fold(0.0, f64::max);
            let corridor = |hex| aside(hex) <= width + CORRIDOR_MARGIN;
            if self.search(goals, column, corridor, force, now) {
                return;
            }
        }
        self.search(goals, column, |_| true, force, now);
    }

    /// Whether a search of the hexes `within` some bounds met the whole column.
    fn search(
        &mut self,
        goals: &[Hex],
        column: &BTreeSet<Hex>,
        within: impl Fn(Hex) -> bool,
        (side, mobility): (SideIx, Mobility),
        now: Now<'_>,
    ) -> bool {
        let (board, rules) = (&*now.scenario.board, &now.scenario.rules);
        let pay = |nearer: Hex, spent: u32, outward: Step<'_>| {
            if !within(outward.to) || now.is_closed(nearer, side) {
                return None;
            }
            let mut inward = outward;
            (inward.to, inward.terrain) = (nearer, board.terrain(nearer)?);
            let mut cost = rules.step_cost(inward, mobility)?.0;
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
        let reach = |hex, _| {
            unmet -= usize::from(now.occupier(hex) == Some(side) && column.contains(&hex));
            match unmet {
                0 => ControlFlow::Break(()),
                _ => ControlFlow::Continue(()),
            }
        };
        let starts = goals.iter().map(|&hex| (hex, 0));
        self.0.search(board, starts, pay, reach);
        unmet == 0
    }
}

/// What a column makes for in place of a goal that is over the horizon: a hex at the horizon, on
/// the way with the fewest steps. So the length of a march adds little to the cost of planning it.
pub(super) fn stage(
    goal: Hex,
    column: &BTreeSet<Hex>,
    allowance: MovementPoints,
    (side, mobility): (SideIx, Mobility),
    now: Now<'_>,
) -> Option<Hex> {
    /// A step is worth so much that the distance as the crow flies only breaks ties.
    const STEP: u64 = 1 << 20;
    let (board, rules) = (&*now.scenario.board, &now.scenario.rules);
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
