//! What the systems that are played on a table share: solid bases, and where a commander wants them.

mod body;
mod floor;
mod reachable;
mod stations;

use sandtable_model::{Degrees, Point};

pub(crate) use self::floor::{Floor, Obstacle};
pub(crate) use self::reachable::{SecondChoices, nearest_first};
pub(crate) use self::stations::{Ground, Member, Station, Stations, Threat};

/// A step's bearing, as an order gives it.
pub(crate) fn bearing(step: Point) -> Degrees {
    Degrees(step.bearing().0.round() % 360.0)
}
