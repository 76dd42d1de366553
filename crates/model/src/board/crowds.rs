//! Too many units on one spot.

use std::collections::BTreeMap;
use std::fmt;

use super::{AnyBoard, Position, TableUnit};
use crate::{UnitIx, World, limits};

/// More units on one spot than a game can be played with.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Crowd {
    /// One of them.
    pub unit: UnitIx,
    count: usize,
    /// Where they are, as it reads after "units".
    place: String,
}

impl fmt::Display for Crowd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (count, place, most) = (self.count, &self.place, limits::UNITS_A_SPOT);
        write!(
            f,
            "{count} units {place} are past the limit of {most} on one spot"
        )
    }
}

impl TableUnit {
    /// The side of the square that counts as one spot: the width of about two units.
    fn spot_width(self) -> f64 {
        match self {
            Self::Cm => 40.0,
            Self::Yards => 600.0,
        }
    }
}

impl Crowd {
    /// The first spot that more than [`limits::UNITS_A_SPOT`] of some units start or arrive on. A
    /// location holds any number.
    pub(crate) fn among(units: impl Iterator<Item = UnitIx>, world: &World) -> Option<Self> {
        let first_places = units.filter_map(|unit| {
            let listed = &world.units[unit];
            // A formation spreads out as it comes on.
            let arrival = listed.arrives.filter(|arrival| arrival.with.is_none());
            let at = listed.at.or(arrival.map(|arrival| arrival.at))?;
            listed
                .participation
                .absence()
                .is_none()
                .then_some((unit, at))
        });
        // A table is cut into cells of half a spot's width, and any four that meet make a spot.
        let cell_width = match &world.board {
            AnyBoard::Table(table) => Some(table.unit.spot_width() / 2.0),
            _ => None,
        };
        let mut cells: BTreeMap<[i64; 2], (usize, UnitIx, Position)> = BTreeMap::new();
        for (unit, at) in first_places {
            let cell = match at {
                Position::Point(point) => {
                    let width = cell_width?;
                    [point.x, point.y].map(|along| (along / width) as i64)
                }
                Position::Hex(hex) => [hex.column, hex.row].map(i64::from),
                Position::Location(_) => return None,
            };
            cells.entry(cell).or_insert((0, unit, at)).0 += 1;
        }
        let span = i64::from(cell_width.is_some());
        let count_from = |[left, top]: [i64; 2]| {
            let spot = (left..=left + span).flat_map(|x| cells.range([x, top]..=[x, top + span]));
            spot.map(|(_, &(count, ..))| count).sum::<usize>()
        };
        // One of a crowded spot's cells has at least a quarter of the crowd.
        let mut busy = cells
            .iter()
            .filter(|(_, cell)| 4 * cell.0 > limits::UNITS_A_SPOT);
        busy.find_map(|(&[x, y], &(_, unit, at))| {
            let spots = (x - span..=x).flat_map(|left| (y - span..=y).map(move |top| [left, top]));
            let count = spots.map(count_from).max()?;
            (count > limits::UNITS_A_SPOT).then(|| Self {
                unit,
                count,
                place: describe_spot(at, &world.board),
            })
        })
    }
}

fn describe_spot(at: Position, board: &AnyBoard) -> String {
    let place = board.describe(at);
    match board {
        AnyBoard::Table(table) => {
            let (width, unit) = (table.unit.spot_width(), table.unit.name());
            format!("in a square of {width} {unit} about {place}")
        }
        _ => format!("at {place}"),
    }
}
