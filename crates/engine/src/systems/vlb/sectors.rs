//! A coarse grid, so that a unit is compared only with the enemies and terrain near it.
//!
//! A cell is as wide as the longest distance at which anything matters. So all that matters to a
//! unit is in its own cell or the eight round it.

use sandtable_model::board::Bounds;
use sandtable_model::systems::vlb::Vlb;
use sandtable_model::{Linked, Point, SideIx, UnitIx};

use crate::nearby::{Cell, Grid};

/// A vast table gets larger cells, not more of them.
const MOST_CELLS_A_SIDE: f64 = 128.0;
/// Smaller cells would wake a moving unit more often than they save work.
const LEAST_CELL_YARDS: f64 = 500.0;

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
pub(super) struct Sectors {
    pub(super) grid: Grid,
    cells: Vec<Contents>,
}

impl Sectors {
    pub(super) fn new(scenario: &Linked<Vlb>) -> Self {
        let (rules, size) = (&scenario.rules, scenario.board.size);
        // Nothing is fired on unseen, so ranges play no part. The extra yard covers rounding.
        let reach = rules.sight.0.max(rules.parting_distance().0) + 1.0;
        let least = LEAST_CELL_YARDS.max(size.x.max(size.y) / MOST_CELLS_A_SIDE);
        let grid = Grid::new(Bounds::around(&[Point::default(), size]), reach.max(least));
        let mut cells = vec![Contents::default(); grid.cells()];
        for (index, feature) in scenario.board.features.iter().enumerate() {
            let bounds = feature.bounds();
            for cell in grid.around(grid.cell(bounds.min), grid.cell(bounds.max)) {
                let Contents { areas, screens, .. } = &mut cells[cell];
                areas.extend(feature.area().map(|_| (index, bounds)));
                screens.extend(
                    rules.terrain[feature.terrain]
                        .blocks_sight
                        .then_some((index, bounds)),
                );
            }
        }
        Self { grid, cells }
    }

    pub(super) fn units_mut(&mut self, cell: Cell, side: SideIx) -> &mut Vec<UnitIx> {
        &mut self.cells[self.grid.index(cell)].units[usize::from(side)]
    }

    pub(super) fn units_near(&self, cell: Cell, side: SideIx) -> impl Iterator<Item = UnitIx> {
        let cells = self.grid.around(cell, cell);
        cells.flat_map(move |cell| self.cells[cell].units[usize::from(side)].iter().copied())
    }

    pub(super) fn areas_near(&self, cell: Cell) -> &[(usize, Bounds)] {
        &self.cells[self.grid.index(cell)].areas
    }

    pub(super) fn screens_near(&self, cell: Cell) -> &[(usize, Bounds)] {
        &self.cells[self.grid.index(cell)].screens
    }
}
