//! What to print, on what, and at what size.

use std::ops::RangeInclusive;

use sandtable_model::board::TableUnit;
use sandtable_model::{AnyBoard, Point, Tenths, Time, Turn, World};

use super::page::MM;
use super::{PrintError, grounds};

/// The kinds of file that pages are written to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Pixels.
    Png,
    /// One vector picture.
    Svg,
    /// Pages at true scale.
    Pdf,
}

/// A part of the print-and-play set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum What {
    /// The map.
    Map,
    /// Counters, or bases for a table.
    Counters,
    /// The Fate cards.
    Cards,
    /// The order of battle.
    Forces,
    /// The battle, its rules, charts and turn track, and each side's pages.
    Rules,
    /// Every part that the scenario has.
    All,
}

/// A size of paper.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Paper {
    /// 210 x 297 mm.
    #[default]
    A4,
    /// 8.5 x 11 inches.
    Letter,
}

impl Paper {
    /// Its size upright, in points.
    pub(super) fn size(self) -> Point {
        match self {
            Self::A4 => Point::new(210.0, 297.0) * MM,
            Self::Letter => Point::new(8.5, 11.0) * 72.0,
        }
    }
}

/// How to export. Start from the default, and set its fields.
#[derive(Clone, Debug, PartialEq)]
pub struct Options {
    /// The part to export. Without it, all of them in a PDF, and the map in a picture.
    pub what: Option<What>,
    /// The size of the pages.
    pub paper: Paper,
    /// The last turn to play before the map is drawn. With 0, none is.
    pub turn: Turn,
    /// A time of day to play on to, if that is later.
    pub time: Option<Time>,
    /// The seed of that game's dice.
    pub seed: u64,
    /// Whether units are drawn on the map.
    pub units: bool,
    /// Whether its scanned background is.
    pub background: bool,
    /// Whether a PDF's map is one page as large as it needs, in place of tiles.
    pub one_page: bool,
    /// Whether a whole set has the tiles of a table. It always has those of another board.
    pub tiles: bool,
    /// The width of a hex between opposite sides, in millimetres.
    pub hex_mm: f64,
    /// The side of a counter, in millimetres.
    pub counter_mm: f64,
    /// A table's units to one centimetre of paper. Without it, [`usual_scale`](Self::usual_scale).
    pub scale: Option<f64>,
    /// A PNG's width in pixels.
    pub width: Option<u32>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            what: None,
            paper: Paper::A4,
            turn: Turn(0),
            time: None,
            seed: 1,
            units: true,
            background: true,
            one_page: false,
            tiles: false,
            hex_mm: 22.0,
            counter_mm: 16.0,
            scale: None,
            width: None,
        }
    }
}

impl Options {
    /// What [`hex_mm`](Self::hex_mm) may be.
    pub const HEX_MM: RangeInclusive<f64> = 5.0..=150.0;
    /// What [`counter_mm`](Self::counter_mm) may be.
    pub const COUNTER_MM: RangeInclusive<f64> = 5.0..=100.0;
    /// What [`scale`](Self::scale) may be.
    pub const SCALE: RangeInclusive<f64> = 0.1..=10_000.0;

    /// Whether a whole set has its board at the size for play.
    pub fn prints_board(&self, board: &AnyBoard) -> bool {
        self.tiles || self.one_page || !matches!(board, AnyBoard::Table(_))
    }

    /// A table's units to one centimetre of paper, unless told otherwise.
    pub fn usual_scale(unit: TableUnit) -> f64 {
        if unit == TableUnit::Cm { 1.0 } else { 50.0 }
    }
}

/// The sizes of things on paper, in points.
#[derive(Clone, Debug)]
pub(super) struct Scale {
    /// One unit of the board's plane.
    pub(super) board: f64,
    /// The side of a counter.
    pub(super) counter: f64,
    /// The board's scale as a sentence.
    pub(super) statement: String,
}

impl Scale {
    pub(super) fn new(world: &World, options: &Options) -> Result<Self, PrintError> {
        let within = |name, value: f64, range: RangeInclusive<f64>| {
            range
                .contains(&value)
                .then_some(value)
                .ok_or(PrintError::OutOfRange { name, range })
        };
        let hex = within("size of a hex in mm", options.hex_mm, Options::HEX_MM)?;
        let name = "size of a counter in mm";
        let counter = within(name, options.counter_mm, Options::COUNTER_MM)?;
        let asked = options
            .scale
            .map(|scale| within("scale", scale, Options::SCALE))
            .transpose()?;
        let (mm, statement) = match &world.board {
            AnyBoard::Hex(map) => (
                hex,
                format!(
                    "A hex is {hex} mm across and stands for {} km.",
                    map.km_per_hex
                ),
            ),
            AnyBoard::Table(table) => {
                let units = asked.unwrap_or(Options::usual_scale(table.unit));
                let statement = match table.unit {
                    TableUnit::Cm if units == 1.0 => "Distances are at full size.".to_owned(),
                    unit => format!("1 cm of the table is {units} {}.", unit.name()),
                };
                (10.0 / units, statement)
            }
            // Locations have no scale of their own, so they are made large enough for the counters.
            AnyBoard::Locations(map) => (
                counter * grounds::counters_across(world, map) / grounds::radius(map),
                format!(
                    "The ring round each location holds its counters of {} mm.",
                    Tenths(counter)
                ),
            ),
        };
        Ok(Self {
            board: mm * MM,
            counter: counter * MM,
            statement,
        })
    }
}
