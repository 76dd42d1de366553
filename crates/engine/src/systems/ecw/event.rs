//! ECW's events, and what each changes.

use sandtable_model::systems::ecw::{Cm, March};
use sandtable_model::{Degrees, Percent, Point, SideIx, UnitIx};

use super::state::{Standing, State};
use crate::Refusal;
use crate::combat::Fight;
use crate::field::Field;
use crate::results::Loss;

#[derive(Clone, Debug)]
pub(crate) enum Event {
    SideBegan(SideIx),
    Moved(Box<Move>),
    Stood(UnitIx, Option<Degrees>),
    OrderDropped(UnitIx, Refusal),
    Fired(Box<Fight<Point>>),
    Fought(Box<Fight<Point>>),
    Weakened(Loss<Point>),
    /// From where to where, and how far it had to go.
    Retreated(UnitIx, [Point; 2], Cm),
    /// It had too little room to retreat.
    Trapped(UnitIx, [Point; 2], Cm),
    /// It has broken, at this share of its men lost.
    Destroyed(Loss<Point>, Percent),
}

#[derive(Clone, Debug)]
pub(crate) struct Move {
    pub(super) unit: UnitIx,
    /// Red, then green.
    pub(super) dice: Option<(u8, u8)>,
    /// After the dice.
    pub(super) allowance: Cm,
    pub(super) march: March,
    /// The enemy that stopped it.
    pub(super) met: Option<UnitIx>,
    pub(super) facing: Degrees,
    pub(super) remaining: Option<Standing>,
}

impl Event {
    pub(super) fn apply(&self, field: &mut Field<Point>, state: &mut State) {
        let orders = &mut state.orders;
        let mut turn = |field: &mut Field<Point>, unit: UnitIx, facing| {
            field.face(unit, facing);
            state.ahead[unit] = Point::toward(facing);
        };
        match *self {
            Self::Moved(ref moved) => {
                field.place(moved.unit, moved.march.end());
                turn(field, moved.unit, moved.facing);
                let orders = &mut orders[moved.unit];
                orders.standing.clone_from(&moved.remaining);
                orders.ordered_in = field.turn;
                if moved.has_moved() {
                    orders.moved_in = field.turn;
                }
            }
            Self::Stood(unit, face) => {
                if let Some(facing) = face {
                    turn(field, unit, facing);
                }
                orders[unit].standing = None;
                orders[unit].ordered_in = field.turn;
            }
            Self::OrderDropped(unit, _) => orders[unit].standing = None,
            Self::Weakened(loss) => field.weaken(loss),
            Self::Retreated(unit, [_, to], _) | Self::Trapped(unit, [_, to], _) => {
                field.place(unit, to)
            }
            Self::Destroyed(loss, _) => field.destroy(loss.unit),
            Self::SideBegan(_) | Self::Fired(_) | Self::Fought(_) => {}
        }
    }
}

impl Move {
    /// Whether it went further than rounding could account for.
    pub(super) fn has_moved(&self) -> bool {
        self.march.distance.0 > 1e-3
    }
}
