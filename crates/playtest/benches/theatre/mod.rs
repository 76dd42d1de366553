//! Made-up scenarios of any size for every rule system.
//!
//! A theatre is one map made of *sectors*. Each has its own terrain and objectives, and two armies
//! of twenty units that are near enough to fight in the first turn. So the terrain, objectives,
//! formations and fighting all grow with the units, and any work that is done for each pair of
//! them shows.

mod hard_cases;
mod hexes;
mod locations;
mod tables;

use std::fmt::Display;

use sandtable_compiler::Files;
use serde_json::{Value, json};

pub(crate) use self::hard_cases::HARD_CASES;
use crate::draft::{Draft, SIDES};

const UNITS_AN_ARMY: usize = 20;

type Write = fn(Theatre) -> Files;

/// Each rule system, with what writes its source files.
pub(crate) const SYSTEMS: [(&str, Write); 5] = [
    ("ecw", tables::ecw),
    ("twtud", locations::twtud),
    ("asoc", hexes::asoc),
    ("bts", hexes::bts),
    ("vlb", tables::vlb),
];

/// A size, in sectors.
#[derive(Clone, Copy)]
pub(crate) struct Theatre {
    columns: usize,
    rows: usize,
}

impl Theatre {
    /// 20,000 units.
    pub(crate) const LARGEST: Self = Self {
        columns: 25,
        rows: 20,
    };

    /// A tenth of [`Self::LARGEST`], in area and in units.
    pub(crate) const TENTH: Self = Self {
        columns: 10,
        rows: 5,
    };

    fn sectors(self) -> impl Iterator<Item = Sector> {
        let row = move |row| (0..self.columns).map(move |column| Sector { column, row });
        (0..self.rows).flat_map(row)
    }
}

#[derive(Clone, Copy)]
struct Sector {
    column: usize,
    row: usize,
}

impl Sector {
    /// The id of one of its things.
    fn id(self, thing: impl Display) -> String {
        format!("{thing}-{}-{}", self.column, self.row)
    }

    /// A position within it, where each sector is `size` across and down.
    fn at(self, size: usize, [x, y]: [usize; 2]) -> Value {
        json!([self.column * size + x, self.row * size + y])
    }

    /// A number below `limit` that differs with the sector and `n`, so that no two fight alike.
    fn vary(self, n: usize, limit: usize) -> usize {
        scatter([self.column, self.row, n]) % limit
    }
}

fn scatter<const N: usize>(numbers: [usize; N]) -> usize {
    let mix =
        |hash: u64, n: usize| (hash.rotate_left(23) ^ n as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (numbers.into_iter().fold(1, mix) >> 40) as usize
}
