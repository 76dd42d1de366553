//! A hex map: terrain in hexes, along hexsides and on paths through them.

use std::collections::BTreeSet;

use super::hex_ways::{Crossing, Ways};
use super::{Board, Hex, HexNumbers, Layout, Numbering};
use crate::TerrainIx;

/// A hex map.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct HexBoard {
    /// Which way its hexes point.
    pub layout: Layout,
    /// The distance between hex centres on the ground.
    pub km_per_hex: f64,
    /// Its printed numbers.
    pub numbering: Numbering,
    /// Its rivers, roads and the like, in the order of their ids.
    pub features: Vec<HexFeature>,
    pub(super) columns: usize,
    rows: usize,
    /// Row by row. `None` is off the board.
    pub(super) cells: Vec<Option<TerrainIx>>,
    /// The columns and rows to each neighbour: from a hex that is not staggered, and from one that is.
    strides: [[[i32; 2]; 6]; 2],
    ways: Ways,
    in_use: BTreeSet<TerrainIx>,
}

/// A terrain that lies along hexsides or runs through hexes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct HexFeature {
    /// Its key in `map.features`.
    pub id: String,
    /// Its name, if it has one.
    pub name: Option<String>,
    /// Its terrain.
    pub terrain: TerrainIx,
    /// Its hexsides, each by the hexes on either side. A path has none.
    pub edges: Vec<[Hex; 2]>,
    /// The hexes that it runs through, in order. Hexsides have none.
    pub path: Vec<Hex>,
}

/// A move from a hex to a neighbour on the board.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Step<'a> {
    /// The neighbour.
    pub to: Hex,
    /// Its [index](HexBoard::index).
    pub index: usize,
    /// The terrain in it.
    pub terrain: TerrainIx,
    /// The linear terrain that the move crosses and the routes that it follows.
    pub between: &'a [TerrainIx],
}

/// A neighbour of a hex, before its terrain is looked up.
#[derive(Clone, Copy, Debug)]
pub struct Neighbour<'a> {
    /// The neighbour.
    pub to: Hex,
    /// Its [index](HexBoard::index).
    pub index: usize,
    board: &'a HexBoard,
    /// The cell that is left, and the direction.
    from: (Option<usize>, usize),
}

impl<'a> Neighbour<'a> {
    /// The move to it, unless it is off the board.
    #[inline(always)]
    pub fn step(self) -> Option<Step<'a>> {
        Some(Step {
            to: self.to,
            index: self.index,
            terrain: self.board.cells[self.index]?,
            between: self.board.ways.between(self.from.0, self.from.1),
        })
    }
}

impl HexBoard {
    pub(super) fn new(
        layout: Layout,
        km_per_hex: f64,
        numbering: Numbering,
        columns: usize,
        cells: Vec<Option<TerrainIx>>,
    ) -> Self {
        let mut strides = [[[0; 2]; 6]; 2];
        for from in [Hex::new(0, 0), Hex::new(1, 1)] {
            strides[usize::from(layout.is_staggered(from))] = layout
                .neighbours(from)
                .map(|to| [to.column - from.column, to.row - from.row]);
        }
        Self {
            strides,
            layout,
            km_per_hex,
            numbering,
            features: Vec::new(),
            columns,
            rows: cells.len().checked_div(columns).unwrap_or(0),
            ways: Ways::new(cells.len(), &[]),
            in_use: BTreeSet::new(),
            cells,
        }
    }

    /// Completes a board whose cells are final.
    pub(super) fn with_features(self, features: Vec<HexFeature>) -> Self {
        let mut crossings = Vec::new();
        for feature in &features {
            let along_path = feature.path.array_windows().copied();
            for [a, b] in feature.edges.iter().copied().chain(along_path) {
                crossings.extend(self.crossing(a, b, feature.terrain));
                crossings.extend(self.crossing(b, a, feature.terrain));
            }
        }
        let of_features = features.iter().map(|feature| feature.terrain);
        Self {
            in_use: distinct(self.cells.iter().flatten().copied().chain(of_features)),
            ways: Ways::new(self.cells.len(), &crossings),
            features,
            ..self
        }
    }

    fn crossing(&self, from: Hex, to: Hex, terrain: TerrainIx) -> Option<Crossing> {
        let neighbours = self.layout.neighbours(from);
        Some(Crossing {
            cell: self.index(from)?,
            direction: neighbours.iter().position(|&hex| hex == to)?,
            terrain,
        })
    }

    /// The hexes in a row.
    #[inline]
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// The hexes in a column.
    #[inline]
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// A hex's place in a row-by-row list of `columns() * rows()` cells, if it has one.
    #[inline]
    pub fn index(&self, hex: Hex) -> Option<usize> {
        // The casts take whatever is below 0 far beyond the board.
        let (column, row) = (hex.column as u32 as usize, hex.row as u32 as usize);
        (column < self.columns && row < self.rows).then(|| row * self.columns + column)
    }

    /// The terrain in a hex, unless it is off the board.
    #[inline]
    pub fn terrain(&self, hex: Hex) -> Option<TerrainIx> {
        self.cells[self.index(hex)?]
    }

    /// Every hex on the board with its terrain, row by row.
    pub fn hexes(&self) -> impl Iterator<Item = (Hex, TerrainIx)> {
        self.cells.iter().enumerate().filter_map(|(index, &cell)| {
            let (column, row) = (index % self.columns, index / self.columns);
            Some((Hex::new(column as i32, row as i32), cell?))
        })
    }

    /// The moves from a hex to its neighbours on the board.
    #[inline]
    pub fn steps(&self, from: Hex) -> impl Iterator<Item = Step<'_>> {
        self.neighbours(from).filter_map(Neighbour::step)
    }

    /// The neighbours of a hex that have a cell, for a search that looks closer at only a few.
    #[inline]
    pub fn neighbours(&self, from: Hex) -> impl Iterator<Item = Neighbour<'_>> {
        let (strides, cell) = (
            &self.strides[usize::from(self.layout.is_staggered(from))],
            self.index(from),
        );
        let ways = strides.iter().enumerate();
        ways.filter_map(move |(direction, &[across, down])| {
            let to = Hex::new(from.column + across, from.row + down);
            Some(Neighbour {
                to,
                index: self.index(to)?,
                board: self,
                from: (cell, direction),
            })
        })
    }

    /// The move from one hex to another, if they touch and the second is on the board.
    #[inline]
    pub fn step(&self, from: Hex, to: Hex) -> Option<Step<'_>> {
        self.neighbours(from).find(|next| next.to == to)?.step()
    }

    /// The number of each of its hexes.
    pub fn numbers(&self) -> HexNumbers {
        HexNumbers::new(self.numbering, self.layout, self.columns, self.rows())
    }

    /// A hex's printed number.
    pub fn label(&self, hex: Hex) -> String {
        self.numbers().label(hex)
    }
}

/// As `collect`, which would sort a million cells first.
fn distinct(terrain: impl Iterator<Item = TerrainIx>) -> BTreeSet<TerrainIx> {
    let mut is_seen = Vec::new();
    terrain.map(usize::from).for_each(|index| {
        if index >= is_seen.len() {
            is_seen.resize(index + 1, false);
        }
        is_seen[index] = true;
    });
    let seen = (0..is_seen.len()).filter(|&index| is_seen[index]);
    seen.map(TerrainIx::from).collect()
}

impl Board for HexBoard {
    type Spot = Hex;

    fn describe(&self, hex: Hex) -> String {
        self.numbers().describe(hex)
    }

    fn terrain_in_use(&self) -> BTreeSet<TerrainIx> {
        self.in_use.clone()
    }
}
