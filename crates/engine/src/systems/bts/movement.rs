//! Moving: what a step costs with zones of control and time stamps, and how far an order gets.

use std::ops::Add;

use sandtable_model::board::Step;
use sandtable_model::systems::bts::{Mobility, MovementPoints};
use sandtable_model::{Hex, SideIx, UnitIx};

use super::event::{Event, Halt, Move};
use super::{Now, Play};
use crate::Refusal;
use crate::error::{refusal, require};
use crate::hex_paths::{HexPaths, Paid};

/// What some steps cost, by cause.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Bill {
    pub(super) terrain: MovementPoints,
    pub(super) zones: MovementPoints,
    /// The wait for stamped hexes.
    pub(super) stamps: MovementPoints,
}

impl Bill {
    pub(super) fn total(self) -> MovementPoints {
        self.terrain + self.zones + self.stamps
    }
}

impl Add for Bill {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            terrain: self.terrain + other.terrain,
            zones: self.zones + other.zones,
            stamps: self.stamps + other.stamps,
        }
    }
}

/// The hexes of a move from its start, each with the bill up to there.
type Trail = Vec<(Hex, Bill)>;

/// The costs of movement as one unit meets them.
#[derive(Clone, Copy)]
pub(super) struct Mover<'a> {
    now: Now<'a>,
    unit: UnitIx,
    side: SideIx,
    mobility: Mobility,
    allowance: MovementPoints,
    /// What it may spend of that.
    limit: MovementPoints,
}

impl<'a> Mover<'a> {
    pub(super) fn new(unit: UnitIx, now: Now<'a>) -> Self {
        let stats = now.stats(unit);
        Self {
            now,
            unit,
            side: now.side_of(unit),
            mobility: stats.mobility(),
            allowance: stats.allowance,
            limit: now.limit(unit),
        }
    }

    /// What the terrain of a step costs, unless it or a closed region bars the way.
    pub(super) fn terrain_cost(self, step: Step<'_>) -> Option<MovementPoints> {
        let cost = self.now.rules().step_cost(step, self.mobility);
        cost.filter(|_| !self.now.is_closed(step.to, self.side))
    }

    /// What a step costs after `spent`, whoever stands at its end.
    pub(super) fn bill(self, from: Hex, spent: MovementPoints, step: Step<'_>) -> Option<Bill> {
        let rules = self.now.rules();
        let terrain = self.terrain_cost(step)?;
        let zones = match self.now.in_enemy_zone(from, self.side) {
            true => rules.movement.zone_cost,
            false => MovementPoints(0),
        };
        let stamp = self.now.hex_stamp(step.to);
        let due = stamp.map(|stamp| rules.time.spent_at(stamp, self.allowance));
        Some(Bill {
            terrain,
            zones,
            stamps: due.unwrap_or_default() - (spent + terrain + zones),
        })
    }

    fn pay(self, from: Hex, spent: u32, step: Step<'_>) -> Option<Paid> {
        if self.now.has_enemy(step.to, self.side) {
            return None;
        }
        let spent = MovementPoints(spent);
        let total = spent + self.bill(from, spent, step)?.total();
        Some(Paid::in_passing(total.0))
    }

    /// Searches all that the unit can pay to reach from `at`, by the steps that are `wanted`.
    pub(super) fn explore(
        self,
        at: Hex,
        paths: &mut HexPaths,
        mut wanted: impl FnMut(Hex, Hex) -> bool,
    ) {
        let pay = |from, spent, step: Step<'_>| {
            let paid = wanted(from, step.to).then(|| self.pay(from, spent, step))??;
            (paid.spent <= self.limit.0).then_some(paid)
        };
        let start = (at, self.now.spent(self.unit).0);
        paths.flood(self.now.board(), start, pay);
    }

    /// The cheapest way to `to`, however long, without its first hex.
    fn way(
        self,
        (from, spent): (Hex, MovementPoints),
        to: Hex,
        paths: &mut HexPaths,
    ) -> Result<Vec<Hex>, Refusal> {
        let (now, board) = (self.now, self.now.board());
        let is_held = now.has_enemy(to, self.side);
        require!(!is_held, "the enemy holds {}", now.describe(to));
        require_open(to, self.side, now)?;
        let pay = |from, spent, step: Step<'_>| self.pay(from, spent, step);
        let way = paths.cheapest(board, (from, spent.0), to, pay);
        way.map(|mut way| way.split_off(1)).ok_or_else(|| {
            let (name, to) = (now.name(self.unit), now.describe(to));
            refusal!("terrain or the enemy bars every way for {name} to {to}")
        })
    }

    /// As much of the way through `waypoints` as it can pay for.
    fn follow(
        self,
        at: Hex,
        waypoints: &[Hex],
        paths: &mut HexPaths,
    ) -> Result<(Trail, Option<Halt>), Refusal> {
        let before = self.now.spent(self.unit);
        let (mut here, mut bill) = (at, Bill::default());
        let mut trail = vec![(here, bill)];
        for &waypoint in waypoints {
            for next in self.way((here, before + bill.total()), waypoint, paths)? {
                let spent = before + bill.total();
                let step = self.now.board().step(here, next);
                let cost = step.and_then(|step| self.bill(here, spent, step));
                let cost = cost.ok_or_else(|| Refusal::new("the way is barred"))?;
                if spent + cost.total() > self.limit {
                    return Ok((trail, Some(Halt::Unpaid(next, cost.total()))));
                }
                (here, bill) = (next, bill + cost);
                trail.push((here, bill));
            }
        }
        Ok((trail, None))
    }
}

/// Refuses a hex in a region that is closed to `side`.
pub(super) fn require_open(hex: Hex, side: SideIx, now: Now<'_>) -> Result<(), Refusal> {
    match now.world.closed_at(hex.into(), side, now.field.turn) {
        None => Ok(()),
        Some(region) => {
            let (hex, region) = (now.describe(hex), &region.name);
            Err(refusal!("{hex} is in {region}, which is closed"))
        }
    }
}

/// Moves a unit as far as it can pay for and find room. An order that gets nowhere is refused,
/// unless nowhere is what it asks for.
pub(super) fn order(
    unit: UnitIx,
    waypoints: &[Hex],
    paths: &mut HexPaths,
    play: &mut Play<'_>,
) -> Result<(), Refusal> {
    let now = play.now();
    let (at, mover) = (now.free_at(unit)?, Mover::new(unit, now));
    let (mut trail, mut halt) = mover.follow(at, waypoints, paths)?;
    let is_full = |&mut (hex, _): &mut (Hex, Bill)| hex != at && !now.can_stop_in(hex, mover.side);
    while let Some((full, _)) = trail.pop_if(is_full) {
        halt = Some(Halt::Full(full));
    }
    if let (Some(halt), [_]) = (halt, trail.as_slice()) {
        let (name, left) = (now.name(unit), mover.limit - now.spent(unit));
        let reason = halt.text(now.scenario);
        return Err(refusal!("{name} has {left} MP left, and {reason}"));
    }
    let bill = trail.last().map_or_else(Bill::default, |&(_, bill)| bill);
    let spent = now.spent(unit) + bill.total();
    play.emit(Event::Moved(Move {
        unit,
        path: trail.into_iter().map(|(hex, _)| hex).collect(),
        bill,
        spent,
        halt,
    }));
    Ok(())
}
