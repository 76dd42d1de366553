//! ECW's events, and what each changes.

use sandtable_model::systems::ecw::{Cm, March};
use sandtable_model::{Degrees, Percent, Point, SideIx, UnitIx};

use super::state::{Standing, State};
use crate::Refusal;
use crate::combat::Fight;
use crate::field::Field;
use crate::results::Loss;
use crate::table::{Floor, Obstacle};

#[derive(Clone, Debug)]
pub(crate) enum Event {
    SideBegan(SideIx),
    Moved(Box<Move>),
    Stood(UnitIx, Option<Degrees>),
    /// It had no room to turn this way.
    Cramped(UnitIx, Degrees, Obstacle),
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
    /// What left it no room to end where it would have.
    pub(super) blocked_by: Option<Obstacle>,
    /// Whether that cost it ground, and not only its facing.
    pub(super) is_cut_short: bool,
    pub(super) facing: Degrees,
    pub(super) remaining: Option<Standing>,
}

impl Event {
    pub(super) fn apply(&self, field: &mut Field<Point>, state: &mut State) {
        let State { orders, floor } = state;
        match *self {
            Self::Moved(ref moved) => {
                stand(
                    moved.unit,
                    Some(moved.march.end()),
                    Some(moved.facing),
                    field,
                    floor,
                );
                let orders = &mut orders[moved.unit];
                orders.standing.clone_from(&moved.remaining);
                orders.ordered_in = field.turn;
                if moved.has_moved() {
                    orders.moved_in = field.turn;
                }
            }
            Self::Stood(unit, _) | Self::Cramped(unit, ..) => {
                if let Self::Stood(_, face @ Some(_)) = *self {
                    stand(unit, None, face, field, floor);
                }
                orders[unit].standing = None;
                orders[unit].ordered_in = field.turn;
            }
            Self::OrderDropped(unit, _) => orders[unit].standing = None,
            Self::Weakened(loss) => field.weaken(loss),
            Self::Retreated(unit, [_, to], _) | Self::Trapped(unit, [_, to], _) => {
                stand(unit, Some(to), None, field, floor);
            }
            Self::Destroyed(loss, _) => {
                field.destroy(loss.unit);
                floor.set(loss.unit, None);
            }
            Self::SideBegan(_) | Self::Fired(_) | Self::Fought(_) => {}
        }
    }
}

/// Gives a unit that is on the table a new place, a new facing or both.
fn stand(
    unit: UnitIx,
    at: Option<Point>,
    facing: Option<Degrees>,
    field: &mut Field<Point>,
    floor: &mut Floor,
) {
    let Some(mut base) = floor.base(unit) else {
        return;
    };
    if let Some(at) = at {
        field.place(unit, at);
        base.centre = at;
    }
    if let Some(facing) = facing.filter(|&facing| facing != field.units[unit].facing) {
        field.face(unit, facing);
        base.ahead = Point::toward(facing);
    }
    floor.set(unit, Some(base));
}

impl Move {
    /// Whether it went further than rounding could account for.
    pub(super) fn has_moved(&self) -> bool {
        self.march.distance.0 > 1e-3
    }
}
