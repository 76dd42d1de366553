//! The meridians and parallels that a user gives for a board.

use std::fmt;
use std::str::FromStr;

use sandtable_model::{LonLat, Point};

const MOST_LATITUDE: f64 = 85.0;

/// A part of the Earth between two meridians and two parallels, in degrees. Where it lies across
/// the date line, `east` is over 180.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub(super) west: f64,
    pub(super) south: f64,
    pub(super) east: f64,
    pub(super) north: f64,
}

/// Text that is not of the form `W,S,E,N`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NotBounds {
    /// It is not four numbers.
    #[error(
        "write four numbers of degrees, west, south, east and north, as in 18.5,52.6,23.5,55.3"
    )]
    Form,
    /// A number is out of range.
    #[error(
        "bounds are in degrees: longitudes up to 180 either way, and latitudes up to {MOST_LATITUDE}"
    )]
    Range,
    /// They hold nothing.
    #[error(
        "the order is west, south, east, north, so the first two must be less than the last two"
    )]
    Order,
}

impl FromStr for Bounds {
    type Err = NotBounds;

    fn from_str(text: &str) -> Result<Self, NotBounds> {
        let words = text
            .split([',', ';', ' ', '[', ']'])
            .filter(|word| !word.is_empty());
        let numbers = words.map(|word| word.trim_end_matches('°').replace('−', "-").parse::<f64>());
        let numbers: Vec<_> = numbers
            .collect::<Result<_, _>>()
            .map_err(|_| NotBounds::Form)?;
        let [west, south, east, north] = numbers[..] else {
            return Err(NotBounds::Form);
        };
        let is_in_range = [west, east].iter().all(|degrees| degrees.abs() <= 180.0)
            && [south, north]
                .iter()
                .all(|degrees| degrees.abs() <= MOST_LATITUDE);
        // From 170 to -170 is across the date line. From 23 to 18 is a slip.
        let east = if west > 90.0 && east < -90.0 {
            east + 360.0
        } else {
            east
        };
        match is_in_range {
            false => Err(NotBounds::Range),
            true if west < east && south < north => Ok(Self {
                west,
                south,
                east,
                north,
            }),
            true => Err(NotBounds::Order),
        }
    }
}

impl fmt::Display for Bounds {
    /// As it is read, rounded outward.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = if (self.east - self.west).min(self.north - self.south) < 1.0 {
            1e4
        } else {
            1e2
        };
        let wrapped = |longitude: f64| {
            if longitude > 180.001 {
                longitude - 360.0
            } else {
                longitude
            }
        };
        let [west, south] =
            [wrapped(self.west), self.south].map(|least| (least * parts + 1e-6).floor() / parts);
        let [east, north] =
            [wrapped(self.east), self.north].map(|most| (most * parts - 1e-6).ceil() / parts);
        write!(f, "{west},{south},{east},{north}")
    }
}

impl Bounds {
    pub(super) fn around(places: impl Iterator<Item = LonLat>) -> Option<Self> {
        let each = places.map(|place| Self {
            west: place.longitude,
            south: place.latitude,
            east: place.longitude,
            north: place.latitude,
        });
        each.reduce(|a, b| Self {
            west: a.west.min(b.west),
            south: a.south.min(b.south),
            east: a.east.max(b.east),
            north: a.north.max(b.north),
        })
    }

    /// No more than the whole world.
    pub(super) fn once_round(self) -> Self {
        let east = self.east.min(self.west + 360.0);
        Self { east, ..self }
    }

    pub(super) fn corners(self) -> [Point; 2] {
        [
            Point::new(self.west, self.south),
            Point::new(self.east, self.north),
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bounds_are_read_as_they_are_typed() {
        let read = |text: &str| text.parse::<Bounds>().map(|bounds| bounds.to_string());
        for text in [
            "-1.5,52,3,55.3",
            "-1.5, 52, 3, 55.3",
            "[-1.5 52 3 55.3]",
            "−1.5°;52°;3°;55.3°",
        ] {
            assert_eq!(read(text).as_deref(), Ok("-1.5,52,3,55.3"), "{text}");
        }
        assert_eq!(read("170,-20,-170,-10").as_deref(), Ok("170,-20,-170,-10"));
        assert_eq!(
            [read("18,5,52,6,23,5,55,3"), read("1,2,3,nan")],
            [Err(NotBounds::Form), Err(NotBounds::Range)]
        );
        assert_eq!(
            [read("23,52,18,55"), read("18,55,23,52")],
            [Err(NotBounds::Order), Err(NotBounds::Order)]
        );
    }
}
