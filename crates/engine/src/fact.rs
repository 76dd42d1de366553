//! What happens alike under every rule system, whatever the system calls it.

use sandtable_model::{ObjectiveIx, Position, SideIx, UnitIx, World};
use serde_json::{Value, json};

/// Something that an [`Event`](crate::Event) brought about, in terms that all rule systems share.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Fact {
    /// A unit came on.
    Arrived {
        /// The unit.
        unit: UnitIx,
        /// Where it came on.
        at: Position,
    },
    /// A unit left by plan.
    Withdrew(UnitIx),
    /// A unit made a move, willingly or not. One that was held up may end where it began.
    Moved {
        /// The unit.
        unit: UnitIx,
        /// The way that it went, from where it started.
        path: Vec<Position>,
    },
    /// A unit was driven back. The way that it went is a [`Moved`](Self::Moved).
    Retreated(UnitIx),
    /// There was fire from one position on another.
    #[non_exhaustive]
    Fired {
        /// Where it came from.
        from: Position,
        /// Where it fell.
        at: Position,
    },
    /// There was an attack from one position on another.
    #[non_exhaustive]
    Attacked {
        /// Where it came from.
        from: Position,
        /// Where it fell.
        at: Position,
    },
    /// A unit lost strength.
    LostStrength {
        /// The unit.
        unit: UnitIx,
        /// Where it stood.
        at: Position,
        /// How much, in the system's own measure. It is above 0.
        amount: u32,
    },
    /// A unit was given strength back.
    RegainedStrength {
        /// The unit.
        unit: UnitIx,
        /// How much, in the system's own measure.
        amount: u32,
    },
    /// A unit was destroyed, broken or captured. What it had left is a
    /// [`LostStrength`](Self::LostStrength).
    Destroyed(UnitIx),
    /// An objective changed hands.
    ObjectiveChanged {
        /// The objective.
        objective: ObjectiveIx,
        /// The side that took it, unless it is now nobody's.
        holder: Option<SideIx>,
    },
}

/// Something that an event shows on the map.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Mark {
    /// A unit went along a path, whose first position is where it started.
    Move(UnitIx, Vec<Position>),
    /// Fire from one position on another.
    Fire(Position, Position),
    /// An attack from one position on another.
    Attack(Position, Position),
    /// A unit lost this much strength here.
    Loss(UnitIx, Position, u32),
    /// The unit that the event is about.
    Unit(UnitIx),
    /// The place that the event is about.
    Place(Position),
}

impl Fact {
    /// The unit that it befell.
    pub fn unit(&self) -> Option<UnitIx> {
        match *self {
            Self::Arrived { unit, .. }
            | Self::Withdrew(unit)
            | Self::Moved { unit, .. }
            | Self::Retreated(unit)
            | Self::LostStrength { unit, .. }
            | Self::RegainedStrength { unit, .. }
            | Self::Destroyed(unit) => Some(unit),
            Self::Fired { .. } | Self::Attacked { .. } | Self::ObjectiveChanged { .. } => None,
        }
    }

    pub(crate) fn mark(&self, world: &World) -> Option<Mark> {
        Some(match *self {
            Self::Arrived { at, .. } => Mark::Place(at),
            Self::Moved { unit, ref path } => Mark::Move(unit, path.clone()),
            Self::Fired { from, at } => Mark::Fire(from, at),
            Self::Attacked { from, at } => Mark::Attack(from, at),
            Self::LostStrength { unit, at, amount } => Mark::Loss(unit, at, amount),
            Self::RegainedStrength { unit, .. } => Mark::Unit(unit),
            Self::ObjectiveChanged { objective, .. } => Mark::Place(world.objectives[objective].at),
            Self::Withdrew(_) | Self::Retreated(_) | Self::Destroyed(_) => return None,
        })
    }

    pub(crate) fn to_json(&self, world: &World) -> Value {
        let place = |at: Position| world.board.write(at);
        let mut fact = match *self {
            Self::Arrived { at, .. } => json!({ "fact": "arrived", "at": place(at) }),
            Self::Withdrew(_) => json!({ "fact": "withdrew" }),
            Self::Moved { ref path, .. } => {
                let path: Value = path.iter().copied().map(place).collect();
                json!({ "fact": "moved", "path": path })
            }
            Self::Retreated(_) => json!({ "fact": "retreated" }),
            Self::Fired { from, at } => {
                json!({ "fact": "fired", "from": place(from), "at": place(at) })
            }
            Self::Attacked { from, at } => {
                json!({ "fact": "attacked", "from": place(from), "at": place(at) })
            }
            Self::LostStrength { at, amount, .. } => {
                json!({ "fact": "lost-strength", "at": place(at), "amount": amount })
            }
            Self::RegainedStrength { amount, .. } => {
                json!({ "fact": "regained-strength", "amount": amount })
            }
            Self::Destroyed(_) => json!({ "fact": "destroyed" }),
            Self::ObjectiveChanged { objective, holder } => json!({
                "fact": "objective-changed",
                "objective": world.objectives[objective].id,
                "holder": holder.map(|side| &world.sides[side].id),
            }),
        };
        if let Some(unit) = self.unit() {
            fact["unit"] = json!(world.units[unit].id);
        }
        fact
    }
}
