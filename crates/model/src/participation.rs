//! Whether a unit of the order of battle ever comes into play. Victory and `check` both go by it.

use crate::{Position, Turn, Unit, World};

/// Whether a unit comes into play.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Participation {
    /// It starts on the map, or is due to arrive.
    Planned,
    /// Only play can bring it on: it is bought, or a card calls for it.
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
    /// What follows from the unit's own `at`, `arrives` and `leaves`, where those name turns.
    pub(crate) fn as_listed(unit: &Unit, world: &World) -> Self {
        let absence = match (unit.at, unit.arrives) {
            (Some(_), _) => unit
                .has_left_by(Turn::FIRST)
                .then_some(Absence::LeavesFirst),
            (None, Some(arrival)) => {
                Absence::of_arrival(unit, arrival.turn.unwrap_or(Turn::FIRST), arrival.at, world)
            }
            (None, None) => Some(Absence::NoPlace),
        };
        absence.map_or(Self::Planned, Self::Never)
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
        let closed = world.closed_at(at, unit.side, unit.last_turn(world));
        closed.map(|_| Self::Closed(at))
    }
}

impl Unit {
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
