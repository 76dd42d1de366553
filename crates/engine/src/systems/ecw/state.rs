//! What ECW keeps besides the field.

use sandtable_model::systems::ecw::Ecw;
use sandtable_model::{Degrees, Linked, List, Point, Turn, UnitIx};

use crate::table::Floor;

/// A move order that is not finished.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Standing {
    pub(super) waypoints: Vec<Point>,
    pub(super) face: Option<Degrees>,
    pub(super) leave: bool,
}

/// A unit's orders, and when it last acted on any.
#[derive(Clone, Debug, Default)]
pub(super) struct Orders {
    pub(super) standing: Option<Standing>,
    /// The last turn in which it obeyed an order.
    pub(super) ordered_in: Turn,
    /// The last turn in which it changed its place.
    pub(super) moved_in: Turn,
}

impl Orders {
    /// Where its standing order ends.
    pub(super) fn goal(&self) -> Option<Point> {
        self.standing.as_ref()?.waypoints.last().copied()
    }
}

#[derive(Clone, Debug)]
pub(crate) struct State {
    pub(super) orders: List<UnitIx, Orders>,
    pub(super) floor: Floor,
}

impl State {
    pub(super) fn new(scenario: &Linked<Ecw>) -> Self {
        Self {
            orders: vec![Orders::default(); scenario.world.units.len()].into(),
            floor: Floor::new(&scenario.world),
        }
    }
}
