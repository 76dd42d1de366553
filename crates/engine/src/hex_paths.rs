//! Cheapest paths over a hex map, for the rule systems that are played on one.
//!
//! hexx's searches know neither hexsides nor the map's edge, and the cost of a step may depend on
//! what was spent before it (a time stamp) or end the move (a zone of control).

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use sandtable_model::Hex;
use sandtable_model::board::{HexBoard, Step};

use crate::place_order::PlaceOrder;

/// What a step comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Paid {
    /// All that has been spent once it is taken. Once anything is spent, no step is free.
    pub(crate) spent: u32,
    /// Whether the move must end there.
    pub(crate) halts: bool,
}

impl Paid {
    /// A step after which the move may go on.
    pub(crate) fn in_passing(spent: u32) -> Self {
        let halts = false;
        Self { spent, halts }
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Visit {
    /// The search that wrote it. Older ones count as unvisited, so nothing need be cleared.
    search: u32,
    is_reached: bool,
    spent: u32,
    halts: bool,
    from: Option<Hex>,
}

/// What was spent on reaching a hex, and the hex's rank. They are one number, which sorts by the cost
/// first, since a search spends much of its time on that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Lead(u64);

impl Lead {
    fn new(spent: u32, rank: u32) -> Self {
        Self(u64::from(spent) << 32 | u64::from(rank))
    }

    fn parts(self) -> (u32, u32) {
        ((self.0 >> 32) as u32, self.0 as u32)
    }
}

/// A search's working memory and its result. Keep one and use it again: a search then costs only
/// the hexes that it reaches, however large the map.
#[derive(Clone, Debug, Default)]
pub(crate) struct HexPaths {
    /// It decides between paths of one cost.
    pub(crate) order: PlaceOrder,
    search: u32,
    visits: Vec<Visit>,
    frontier: BinaryHeap<Reverse<Lead>>,
    reached: Vec<(Hex, u32)>,
}

impl HexPaths {
    /// Searches outward from `starts`, each with what it has spent already, cheapest first.
    ///
    /// `pay` gets the hex left, what was spent on reaching it and the step; `None` forbids it.
    /// `is_last` gets each hex once its cost is final, and says whether the search ends there.
    pub(crate) fn search(
        &mut self,
        board: &HexBoard,
        starts: impl IntoIterator<Item = (Hex, u32)>,
        pay: impl FnMut(Hex, u32, Step<'_>) -> Option<Paid>,
        is_last: impl FnMut(Hex) -> bool,
    ) {
        self.explore(board, starts, |_| true, pay, is_last);
    }

    #[inline]
    fn explore(
        &mut self,
        board: &HexBoard,
        starts: impl IntoIterator<Item = (Hex, u32)>,
        within: impl Fn(Hex) -> bool,
        mut pay: impl FnMut(Hex, u32, Step<'_>) -> Option<Paid>,
        mut is_last: impl FnMut(Hex) -> bool,
    ) {
        self.visits
            .resize(board.columns() * board.rows(), Visit::default());
        self.search += 1;
        self.frontier.clear();
        self.reached.clear();
        for (hex, spent) in starts {
            if let Some(index) = board.index(hex) {
                self.offer((hex, index), Paid::in_passing(spent), None);
            }
        }
        while let Some(Reverse(lead)) = self.frontier.pop() {
            let (spent, rank) = lead.parts();
            let here = self.order.hex(rank);
            let Some(visit) = self.visit(board, here).filter(|visit| visit.spent == spent) else {
                continue;
            };
            self.reached.push((here, spent));
            if is_last(here) {
                return;
            }
            if visit.halts {
                continue;
            }
            let least = spent.saturating_add(spent.min(1)).min(u32::MAX - 1);
            for next in board.neighbours(here) {
                let known = &mut self.visits[next.index];
                if known.search != self.search {
                    (known.search, known.is_reached) = (self.search, false);
                    // No cost beats that of a hex that is out of bounds.
                    known.spent = if within(next.to) { u32::MAX } else { 0 };
                }
                if known.spent > least
                    && let Some(step) = next.step()
                    && let Some(paid) = pay(here, spent, step)
                {
                    self.offer((step.to, step.index), paid, Some(here));
                }
            }
        }
    }

    /// Searches all that can be paid for from `start`, which has spent something already.
    pub(crate) fn flood(
        &mut self,
        board: &HexBoard,
        start: (Hex, u32),
        pay: impl FnMut(Hex, u32, Step<'_>) -> Option<Paid>,
    ) {
        self.search(board, [start], pay, |_| false);
    }

    /// The same, but only through the hexes that are `within` some bounds, and no further than `last`.
    pub(crate) fn flood_within(
        &mut self,
        board: &HexBoard,
        start: (Hex, u32),
        last: Option<Hex>,
        within: impl Fn(Hex) -> bool,
        pay: impl FnMut(Hex, u32, Step<'_>) -> Option<Paid>,
    ) {
        self.explore(board, [start], within, pay, |hex| Some(hex) == last);
    }

    /// The cheapest path from `start` to `to`, with both ends.
    pub(crate) fn cheapest(
        &mut self,
        board: &HexBoard,
        start: (Hex, u32),
        to: Hex,
        pay: impl FnMut(Hex, u32, Step<'_>) -> Option<Paid>,
    ) -> Option<Vec<Hex>> {
        self.search(board, [start], pay, |hex| hex == to);
        self.path_to(board, to)
    }

    #[inline]
    fn offer(&mut self, (hex, index): (Hex, usize), paid: Paid, from: Option<Hex>) {
        let Paid { spent, halts } = paid;
        let (search, known) = (self.search, &mut self.visits[index]);
        if known.search != search || !known.is_reached || spent < known.spent {
            *known = Visit {
                search,
                is_reached: true,
                spent,
                halts,
                from,
            };
            let lead = Lead::new(spent, self.order.rank(hex));
            self.frontier.push(Reverse(lead));
        }
    }

    #[inline]
    fn visit(&self, board: &HexBoard, hex: Hex) -> Option<Visit> {
        let visit = *self.visits.get(board.index(hex)?)?;
        (visit.search == self.search && visit.is_reached).then_some(visit)
    }

    /// The hexes that the last search reached, the starts among them, cheapest first.
    pub(crate) fn reached(&self) -> &[(Hex, u32)] {
        &self.reached
    }

    /// What the last search spent to reach a hex. It is the least only for a hex in `reached`.
    #[inline]
    pub(crate) fn spent(&self, board: &HexBoard, hex: Hex) -> Option<u32> {
        self.visit(board, hex).map(|visit| visit.spent)
    }

    /// The last search's path to a hex, from its start to that hex.
    pub(crate) fn path_to(&self, board: &HexBoard, hex: Hex) -> Option<Vec<Hex>> {
        self.visit(board, hex)?;
        let back = std::iter::successors(Some(hex), |&hex| self.visit(board, hex)?.from);
        let mut path = Vec::with_capacity(16);
        path.extend(back);
        path.reverse();
        Some(path)
    }
}
