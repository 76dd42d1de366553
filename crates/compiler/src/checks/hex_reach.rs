//! Whether any unit can get to each objective on a hex map, and a side to anything at all.
//!
//! All the units that pay alike are searched from at once, keeping the most movement that any could
//! have left in a hex, so the work does not grow with units times hexes.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use sandtable_model::board::{HexBoard, Step};
use sandtable_model::{Hex, Problems, World};

use super::cut_off::Goal;
use super::reach::report_unreachable;

/// With no more objectives left than this, it pays to ask of each hex whether any is in range.
const FEW: usize = 16;

/// The hexes of the objectives that no search has got to yet.
pub(crate) struct Unreached<'w> {
    world: &'w World,
    board: &'w HexBoard,
    hexes: BTreeSet<Hex>,
}

impl<'w> Unreached<'w> {
    pub(crate) fn new(world: &'w World, board: &'w HexBoard) -> Self {
        let objectives = world.objectives.iter();
        let hexes = objectives
            .filter_map(|objective| objective.at.try_into().ok())
            .collect();
        Self {
            world,
            board,
            hexes,
        }
    }

    /// Strikes off what can be reached from `starts`, each a hex and the movement to spend from it.
    /// `take` gives what is left of some movement after a step, if the step can be taken, and
    /// `most_steps` a bound on the steps that it can pay for.
    pub(crate) fn search(
        &mut self,
        starts: impl Iterator<Item = (Hex, u32)>,
        take: impl Fn(u32, Step<'_>) -> Option<u32>,
        most_steps: impl Fn(u32) -> u32,
    ) {
        if self.hexes.is_empty() {
            return;
        }
        let board = self.board;
        // One more than the most that is left, so that 0 stands for a hex that is not reached.
        let mut best = vec![0_u32; board.columns() * board.rows()];
        let mut waiting = BinaryHeap::new();
        let mut arrivals = Vec::from_iter(starts);
        loop {
            for (hex, left) in arrivals.drain(..) {
                let Some(cell) = board.index(hex).filter(|&cell| best[cell] <= left) else {
                    continue;
                };
                if best[cell] == 0 && self.hexes.remove(&hex) && self.hexes.is_empty() {
                    return;
                }
                best[cell] = left.saturating_add(1);
                waiting.push((left, hex));
            }
            let Some((left, hex)) = waiting.pop() else {
                return;
            };
            let is_too_far = |&goal: &Hex| board.layout.distance(hex, goal) > most_steps(left);
            if self.hexes.len() <= FEW && self.hexes.iter().all(is_too_far) {
                continue;
            }
            let steps = board.steps(hex);
            arrivals.extend(steps.filter_map(|step| Some((step.to, take(left, step)?))));
        }
    }

    pub(crate) fn report(&self, problems: &mut Problems) {
        report_unreachable(self.world, problems, |objective| {
            !Hex::try_from(objective.at).is_ok_and(|hex| self.hexes.contains(&hex))
        });
    }
}

/// Whether units at `starts` that take the steps which are `open` could ever be in or next to the hex
/// of an enemy, or in that of an objective.
pub(crate) fn leads_to_a_goal(
    board: &HexBoard,
    starts: &[Hex],
    goals: &[Goal<'_>],
    is_open: impl Fn(Step<'_>) -> bool,
) -> bool {
    let cells = || vec![false; board.columns() * board.rows()];
    let (mut is_goal, mut is_reached) = (cells(), cells());
    for goal in goals {
        let Ok(hex) = Hex::try_from(goal.at()) else {
            continue;
        };
        let around = matches!(goal, Goal::Enemy(_)).then(|| board.layout.neighbours(hex));
        for hex in around.into_iter().flatten().chain([hex]) {
            if let Some(cell) = board.index(hex) {
                is_goal[cell] = true;
            }
        }
    }
    // Any order gives the same answer, and to make for one goal usually gives it at once.
    let aim = goals.first().and_then(|goal| goal.at().try_into().ok());
    let lead = |hex| (Reverse(aim.map(|aim| board.layout.distance(hex, aim))), hex);
    let mut waiting = BinaryHeap::from_iter(starts.iter().copied().map(lead));
    while let Some((_, hex)) = waiting.pop() {
        let Some(cell) = board.index(hex).filter(|&cell| !is_reached[cell]) else {
            continue;
        };
        if is_goal[cell] {
            return true;
        }
        is_reached[cell] = true;
        let steps = board.steps(hex).filter(|&step| is_open(step));
        let unreached = steps.filter(|step| !is_reached[step.index]);
        waiting.extend(unreached.map(|step| lead(step.to)));
    }
    false
}
