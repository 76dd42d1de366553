//! The event queue: everything that is known to be coming, soonest first.
//!
//! An entry is never taken back. One that has been overtaken is recognised when it comes up.

use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;

use sandtable_model::{Time, UnitIx, World};

/// Counts a unit's changes of motion. A forecast holds only while the count stands.
pub(super) type Stamp = u32;

/// Something that is coming. Those of one instant come in the order of this list, and then of ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Due {
    Departure(UnitIx),
    Arrival(UnitIx),
    /// The units that found no room to come on look again.
    Room,
    /// Fire brings a unit to its breaking point.
    Break(UnitIx),
    /// A unit reaches a waypoint, a terrain edge or the edge of its cell of the grid.
    Waypoint(UnitIx, Stamp),
    /// A change of formation is complete.
    Formed(UnitIx),
    /// The dispatch with this number takes effect.
    Delivery(usize),
    /// The time has come for the waiting order with this number.
    Cue(usize),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Agenda(BinaryHeap<Reverse<(Time, Due)>>);

impl Agenda {
    pub(super) fn of_comings_and_goings(world: &World) -> Self {
        let mut agenda = Self::default();
        for (unit, listed) in world.units.iter_enumerated() {
            let arrival = listed.arrives.and_then(|arrival| arrival.time);
            agenda.add(arrival.unwrap_or(Time::NEVER), Due::Arrival(unit));
            agenda.add(
                listed.leaves_at.unwrap_or(Time::NEVER),
                Due::Departure(unit),
            );
        }
        agenda
    }

    pub(super) fn add(&mut self, time: Time, due: Due) {
        if time != Time::NEVER {
            self.0.push(Reverse((time, due)));
        }
    }

    pub(super) fn next_time(&self) -> Time {
        self.0.peek().map_or(Time::NEVER, |entry| entry.0.0)
    }

    /// The next entry, if its time has come.
    pub(super) fn take(&mut self, now: Time) -> Option<Due> {
        let entry = (self.next_time() <= now).then(|| self.0.pop())??;
        Some(entry.0.1)
    }

    /// The next entry, if it is an arrival whose time has come.
    pub(super) fn take_arrival(&mut self, now: Time) -> Option<UnitIx> {
        let &Reverse((_, Due::Arrival(unit))) = self.0.peek()? else {
            return None;
        };
        self.take(now).map(|_| unit)
    }
}

/// When two enemies may come into or out of range or sight.
#[derive(Clone, Copy, Debug)]
pub(super) struct Look {
    pub(super) time: Time,
    pub(super) pair: [(UnitIx, Stamp); 2],
}

/// The soonest is the greatest. Those of one instant are all taken together, in any order.
impl Ord for Look {
    fn cmp(&self, other: &Self) -> Ordering {
        other.time.cmp(&self.time)
    }
}

impl PartialOrd for Look {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Look {
    fn eq(&self, other: &Self) -> bool {
        self.time == other.time
    }
}

impl Eq for Look {}
