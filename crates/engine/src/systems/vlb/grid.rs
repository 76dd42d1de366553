//! A coarse grid, so that a unit is compared only with the enemies and terrain near it.
//!
//! A cell is as wide as the longest distance at which anything matters. So all that matters to a
//! unit is in its own cell or the eight round it.

use sandtable_model::board::Bounds;
use sandtable_model::systems::vlb::Vlb;
use sandtable_model::{Linked, Point, SideIx, UnitIx};

/// A vast table gets larger cells, not more of them.
const MOST_CELLS_A_SIDE: f64 = 128.0;
/// Smaller cells would wake a moving unit more often than they save work.
const LEAST_CELL_YARDS: f64 = 500.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Cell {
    column: usize,
    row: usize,
}

impl Cell {
    /// Whether it is the other cell or one of the eight round it.
    pub(super) fn borders(self, other: Self) -> bool {
        self.column.abs_diff(other.column) <= 1 && self.row.abs_diff(other.row) <= 1
    }
}

#[derive(Clone, Debug, Default)]
struct Contents {
    /// Each side's units.
    units: [Vec<UnitIx>; 2],
    /// The areas in or next to the cell, by their places among the table's features.
    areas: Vec<(usize, Bounds)>,
    /// The same for all that blocks sight.
    screens: Vec<(usize, Bounds)>,
}

#[derive(Clone, Debug)]
pub(super) struct Grid {
    width: f64,
    columns: usize,
    rows: usize,
    cells: Vec<Contents>,
}

impl Grid {
    pub(super) fn new(scenario: &Linked<Vlb>) -> Self {
        let (rules, size) = (&scenario.rules, scenario.board.size);
        // Nothing is fired on unseen, so ranges play no part. The extra yard covers rounding.
        let reach = rules.sight.0.max(rules.parting_distance().0) + 1.0;
        let least = LEAST_CELL_YARDS.max(size.x.max(size.y) / MOST_CELLS_A_SIDE);
        let width = reach.max(least);
        let (columns, rows) = ((size.x / width) as usize + 1, (size.y / width) as usize + 1);
        let mut grid = Self {
            width,
            columns,
            rows,
            cells: vec![Contents::default(); columns * rows],
        };
        for (index, feature) in scenario.board.features.iter().enumerate() {
            let bounds = feature.bounds();
            for cell in grid.around(grid.cell(bounds.min), grid.cell(bounds.max)) {
                let Contents { areas, screens, .. } = &mut grid.cells[cell];
                areas.extend(feature.area().map(|_| (index, bounds)));
                screens.extend(
                    rules.terrain[feature.terrain]
                        .blocks_sight
                        .then_some((index, bounds)),
                );
            }
        }
        grid
    }

    pub(super) fn cell(&self, at: Point) -> Cell {
        Cell {
            column: ((at.x / self.width) as usize).min(self.columns - 1),
            row: ((at.y / self.width) as usize).min(self.rows - 1),
        }
    }

    /// The indices of a block of cells and of those that border it.
    fn around(&self, first: Cell, last: Cell) -> impl Iterator<Item = usize> + use<> {
        let span = |low: usize, high: usize, count| low.saturating_sub(1)..(high + 2).min(count);
        let (across, columns) = (span(first.column, last.column, self.columns), self.columns);
        let rows = span(first.row, last.row, self.rows);
        rows.flat_map(move |row| across.clone().map(move |column| row * columns + column))
    }

    pub(super) fn units_mut(&mut self, cell: Cell, side: SideIx) -> &mut Vec<UnitIx> {
        &mut self.cells[cell.row * self.columns + cell.column].units[usize::from(side)]
    }

    pub(super) fn units_near(&self, cell: Cell, side: SideIx) -> impl Iterator<Item = UnitIx> {
        let cells = self.around(cell, cell);
        cells.flat_map(move |cell| self.cells[cell].units[usize::from(side)].iter().copied())
    }

    pub(super) fn areas_near(&self, cell: Cell) -> &[(usize, Bounds)] {
        &self.cells[cell.row * self.columns + cell.column].areas
    }

    pub(super) fn screens_near(&self, cell: Cell) -> &[(usize, Bounds)] {
        &self.cells[cell.row * self.columns + cell.column].screens
    }

    /// The seconds until something at `at` leaves its cell.
    pub(super) fn seconds_in_cell(&self, at: Point, velocity: Point) -> f64 {
        let cell = self.cell(at);
        let along = |index: usize, place: f64, speed: f64| {
            let edge = index + usize::from(speed > 0.0);
            let seconds = (edge as f64 * self.width - place) / speed;
            if speed == 0.0 { f64::INFINITY } else { seconds }
        };
        along(cell.column, at.x, velocity.x).min(along(cell.row, at.y, velocity.y))
    }
}
