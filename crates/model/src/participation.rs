//! Whether a unit of the order of battle ever comes into play. Victory and `check` both go by it.

use crate::{Arrival, FormationIx, KeyPath, Position, Turn, Unit, World};

/// Whether a unit comes into play.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Participation {
    /// It starts on the map, or is due to arrive.
    Planned,
    /// Only play can bring it on: it is bought, or a card or an event calls for it.
    Possible,
    /// Nothing can bring it on, so it counts for nothing.
    Never(Absence),
}

/// Why a unit never comes into play.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Absence {
    /// Nothing says where it starts or comes on.
    NoPlace,
    /// It waits for an event that can never happen.
    NoEvent,
    /// The game is over before it can come on.
    TooLate,
    /// It is withdrawn before it can take any part.
    LeavesFirst,
    /// It would come on here, in a region that does not open in time.
    Closed(Position),
    /// No hex has room for it.
    TooLarge,
    /// Its nation can never pay for it.
    TooDear,
}

impl Participation {
    /// What follows from the unit's `at`, `arrives` and `leaves`.
    pub(crate) fn as_listed(unit: &Unit, world: &World) -> Self {
        let calendar = &world.calendar;
        let due = unit
            .arrives
            .and_then(|arrival| arrival.time)
            .or(calendar.start);
        let absence = match (unit.at, unit.arrives) {
            _ if calendar.has_bounds() && due > calendar.end => Some(Absence::TooLate),
            _ if unit.leaves_at.is_some() && unit.leaves_at <= due => Some(Absence::LeavesFirst),
            (Some(_), _) => unit
                .has_left_by(Turn::FIRST)
                .then_some(Absence::LeavesFirst),
            (None, Some(arrival)) => match arrival.soonest(world) {
                Some(due) => Absence::of_arrival(unit, due, arrival.at, world),
                None => Some(Absence::NoEvent),
            },
            (None, None) => Some(Absence::NoPlace),
        };
        let is_awaited = unit.arrives.is_some_and(|arrival| arrival.event.is_some());
        absence.map_or(
            if is_awaited {
                Self::Possible
            } else {
                Self::Planned
            },
            Self::Never,
        )
    }

    /// Why the unit never comes into play, if it never does.
    pub fn absence(self) -> Option<Absence> {
        match self {
            Self::Never(absence) => Some(absence),
            Self::Planned | Self::Possible => None,
        }
    }
}

impl Absence {
    /// What keeps out a unit that could be due at a place in this turn at the soonest.
    pub(crate) fn of_arrival(unit: &Unit, due: Turn, at: Position, world: &World) -> Option<Self> {
        if due > world.turns {
            return Some(Self::TooLate);
        }
        if unit.has_left_by(due) {
            return Some(Self::LeavesFirst);
        }
        // Regions open and never close, so its last chance to come on decides.
        let closed = world.surely_closed_at(at, unit.side, unit.last_turn(world));
        closed.map(|_| Self::Closed(at))
    }
}

impl Arrival {
    /// The first turn in which it could be due, if it ever could.
    pub fn soonest(&self, world: &World) -> Option<Turn> {
        match self.event {
            Some(_) => world.soonest(self.event),
            None => Some(self.turn.unwrap_or(Turn::FIRST)),
        }
    }
}

impl Unit {
    /// Where it starts or is to come on, whether or not it ever does.
    pub fn entry_place(&self) -> Option<Position> {
        self.at.or(self.arrives.map(|arrival| arrival.at))
    }

    /// The path of the `arrives` that it goes by: its own, or a formation's.
    pub fn arrives_path(&self, world: &World) -> KeyPath {
        let with = self.arrives.and_then(|arrival| arrival.with);
        self.entry_path(with, world).key("arrives")
    }

    /// The key that puts it on the map, and its path.
    pub(crate) fn placed_by(&self, world: &World) -> (&'static str, KeyPath) {
        match self.at {
            Some(_) => ("at", self.entry_path(None, world).key("at")),
            None => ("arrives", self.arrives_path(world)),
        }
    }

    /// The path of the `leaves` that it goes by: its own, or a formation's.
    pub fn leaves_path(&self, world: &World) -> KeyPath {
        self.entry_path(self.leaves_with, world).key("leaves")
    }

    fn entry_path(&self, formation: Option<FormationIx>, world: &World) -> KeyPath {
        match formation {
            Some(formation) => {
                KeyPath::of(["forces", "formations", &world.formations[formation].id])
            }
            None => KeyPath::of(["forces", "units", &self.id]),
        }
    }

    /// Whether it is withdrawn at the start of this turn or an earlier one.
    pub fn has_left_by(&self, turn: Turn) -> bool {
        self.leaves.is_some_and(|leaves| leaves <= turn)
    }

    /// The last turn before it is withdrawn or the game ends.
    pub fn last_turn(&self, world: &World) -> Turn {
        let before_leaving = self.leaves.map(|turn| Turn(turn.0.saturating_sub(1)));
        before_leaving.map_or(world.turns, |turn| turn.min(world.turns))
    }
}
