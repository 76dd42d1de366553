//! Lays geography on a hex map.

use std::collections::{BTreeMap, BTreeSet};

use sandtable_document::Document;
use sandtable_model::board::Layout;
use sandtable_model::paths::{ENTRY, MAP};
use sandtable_model::{Hex, Point};
use serde::Deserialize;
use serde_json::json;

use super::entries::Additions;
use super::frame::Frame;
use super::palette::Palette;
use super::{Area, Layer, courses};
use crate::catalogue::entries;
use crate::legend::{Legend, NONE};
use crate::tiled::open_ground;
use crate::wording::counted;
use crate::{Import, ImportError};

/// The points at which cover is measured: along the distance between two hexes, and about the most in all.
const SAMPLES: (f64, f64) = (8.0, 9e6);
/// A place of the same name that is within so many hexes is the same, moved by the designer.
const SAME_PLACE: u32 = 2;

/// The terrain of each hex, as an index in a legend.
pub(super) struct Grid {
    pub(super) layout: Layout,
    columns: usize,
    cells: Vec<usize>,
    /// For each terrain of the legend, whether no unit can stand in it.
    is_water: Vec<bool>,
    /// The hexes of the places, old and new.
    pub(super) towns: BTreeSet<Hex>,
}

impl Grid {
    fn index(&self, hex: Hex) -> Option<usize> {
        let (column, row) = (
            usize::try_from(hex.column).ok()?,
            usize::try_from(hex.row).ok()?,
        );
        Some(row * self.columns + column)
            .filter(|&index| column < self.columns && index < self.cells.len())
    }

    pub(super) fn has(&self, hex: Hex) -> bool {
        self.index(hex).is_some()
    }

    pub(super) fn is_water(&self, hex: Hex) -> bool {
        self.index(hex)
            .is_some_and(|index| self.is_water[self.cells[index]])
    }

    /// The map as it is, or a new one of open ground.
    fn new(
        frame: &Frame,
        document: &Document,
        legend: &mut Legend,
        ground: usize,
    ) -> Result<Self, ImportError> {
        let merged = document.merged();
        let layout = Layout::deserialize(&merged[MAP.layout]).map_err(ImportError::content)?;
        if let Some([columns, rows]) = frame.new_hexes {
            return Ok(Self {
                layout,
                columns,
                cells: vec![ground; columns * rows],
                is_water: Vec::new(),
                towns: BTreeSet::new(),
            });
        }
        let unsound = || ImportError::content("the map's rows have errors; mend those first");
        let mut index_of = |id: &serde_json::Value| Some(legend.index_of(id.as_str()?, document));
        let codes = BTreeMap::from_iter(
            entries(&merged[MAP.legend]).map(|(code, id)| (code, index_of(id))),
        );
        let rows = merged[MAP.rows]
            .as_array()
            .into_iter()
            .flatten()
            .filter_map(|row| row.as_str());
        let columns = rows
            .clone()
            .next()
            .map_or(0, |row| row.split_whitespace().count());
        let cells = rows
            .clone()
            .flat_map(str::split_whitespace)
            .map(|code| *codes.get(code)?);
        let cells = cells
            .collect::<Option<Vec<_>>>()
            .filter(|cells| cells.len() == columns * rows.count());
        let mut grid = Self {
            layout,
            columns,
            cells: cells.ok_or_else(unsound)?,
            is_water: Vec::new(),
            towns: BTreeSet::new(),
        };
        for (key, id) in entries(&merged[MAP.hexes]) {
            let index = Hex::from_key(key)
                .and_then(|hex| grid.index(hex))
                .ok_or_else(unsound)?;
            grid.cells[index] = index_of(id).ok_or_else(unsound)?;
        }
        Ok(grid)
    }

    /// The share of each hex that some areas cover between them.
    fn cover<'a>(&self, areas: impl Iterator<Item = &'a Area>, size: Point) -> Vec<f64> {
        let density = SAMPLES.0.min((SAMPLES.1 / (size.x * size.y)).sqrt());
        let [across, down] = [size.x, size.y].map(|length| (length * density).ceil() as usize);
        let first_after =
            |at: f64, limit: usize| ((at * density - 0.5).ceil().max(0.0) as usize).min(limit);
        let mut is_covered = vec![false; across * down];
        for area in areas {
            // Where each line of samples crosses the area's rings. Between one crossing and the next is inside.
            let mut crossings = Vec::new();
            for (from, to) in area
                .rings
                .iter()
                .flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1)))
            {
                for line in first_after(from.y.min(to.y), down)..first_after(from.y.max(to.y), down)
                {
                    let share = ((line as f64 + 0.5) / density - from.y) / (to.y - from.y);
                    crossings.push((line, first_after(from.x + share * (to.x - from.x), across)));
                }
            }
            crossings.sort_unstable();
            for pair in crossings.chunks_exact(2) {
                let start = pair[0].0 * across;
                is_covered[start + pair[0].1..start + pair[1].1].fill(true);
            }
        }
        let mut counts = vec![[0_u32; 2]; self.cells.len()];
        for (sample, &is_covered) in is_covered.iter().enumerate() {
            let point = Point::new(
                (sample % across) as f64 + 0.5,
                (sample / across) as f64 + 0.5,
            ) * (1.0 / density);
            if let Some(index) = self.index(self.layout.hex_at(point)) {
                counts[index][usize::from(is_covered)] += 1;
            }
        }
        counts
            .into_iter()
            .map(|[open, covered]| f64::from(covered) / f64::from((open + covered).max(1)))
            .collect()
    }
}

pub(super) fn lay(
    layer: &Layer,
    frame: &Frame,
    palette: &Palette<'_>,
    document: &Document,
    import: &mut Import,
) -> Result<(), ImportError> {
    let mut legend = Legend::default();
    let ground = legend.index_of(
        open_ground(document.merged()).map_or(NONE, |(id, _)| id),
        document,
    );
    let mut grid = Grid::new(frame, document, &mut legend, ground)?;
    let before = grid.cells.clone();
    paint(
        layer,
        frame,
        &mut grid,
        (&mut legend, ground),
        document,
        import,
    );

    // A port is never in the sea, whichever of the two came first.
    let mut places = Additions::new(document, MAP.places);
    let layout = grid.layout;
    let towns = Vec::from_iter(
        layer
            .towns
            .iter()
            .map(|town| (town, layout.hex_at(town.at)))
            .filter(|&(_, hex)| grid.has(hex)),
    );
    let old = places
        .existing()
        .filter_map(|(_, place)| Hex::deserialize(&place[ENTRY.at]).ok());
    let is_dry = |cell: usize| !palette.is_blocking(legend.terrain(cell));
    grid.towns = old.collect();
    for index in Vec::from_iter(grid.towns.iter().filter_map(|&hex| grid.index(hex))) {
        if is_dry(before[index]) && !is_dry(grid.cells[index]) {
            grid.cells[index] = before[index];
        }
    }
    for &(town, hex) in &towns {
        let is_near =
            |at: &_| Hex::deserialize(at).is_ok_and(|at| layout.distance(at, hex) <= SAME_PLACE);
        let moved = places
            .namesake(town, is_near)
            .and_then(|at| grid.index(Hex::deserialize(at).ok()?));
        let index = moved.or(grid.index(hex)).unwrap_or_default();
        if let Some(terrain) = &town.terrain {
            grid.cells[index] = legend.index_of(terrain, document);
        } else if palette.is_blocking(legend.terrain(grid.cells[index])) {
            grid.cells[index] = ground;
        }
        places.place(town, json!(hex), is_near);
        grid.towns.insert(hex);
    }
    places.finish(import);

    let mut changes = BTreeMap::<_, usize>::new();
    for (_, &cell) in before
        .iter()
        .zip(&grid.cells)
        .filter(|(before, cell)| before != cell)
    {
        *changes.entry(legend.terrain(cell)).or_default() += 1;
    }
    if !changes.is_empty() || frame.new_hexes.is_some() {
        import
            .edits
            .extend(legend.edits(&grid.cells, grid.columns, document));
    }
    import.report.made.extend(
        changes
            .iter()
            .map(|(id, &hexes)| format!("{} of {id}", counted(hexes, "hex"))),
    );
    if frame.new_hexes.is_some() && entries(&document.merged()[MAP.legend]).count() > 1 {
        import.report.cleared.push(
            "the terrain of the old board's hexes; all else keeps its column and row".to_owned(),
        );
    }

    let terrains = 0..=grid.cells.iter().copied().max().unwrap_or(0);
    grid.is_water = terrains
        .map(|cell| palette.is_blocking(legend.terrain(cell)))
        .collect();
    courses::lay(&layer.courses, &grid, palette, document, import);
    Ok(())
}

/// Makes sea of the hexes that are not half land, and gives each that the other areas half cover the
/// terrain that covers most of it.
fn paint(
    layer: &Layer,
    frame: &Frame,
    grid: &mut Grid,
    (legend, ground): (&mut Legend, usize),
    document: &Document,
    import: &mut Import,
) {
    let of = |terrain: Option<&str>| {
        let terrain = terrain.map(str::to_owned);
        layer
            .areas
            .iter()
            .filter(move |area| area.terrain == terrain)
    };
    let is_on_board = |legend: &Legend, cell: usize| legend.terrain(cell) != NONE;
    if let Some(sea) = &layer.sea {
        let (sea, land) = (
            legend.index_of(sea, document),
            grid.cover(of(None), frame.size),
        );
        for (cell, land) in grid
            .cells
            .iter_mut()
            .zip(land)
            .filter(|(cell, _)| is_on_board(legend, **cell))
        {
            if land < 0.5 {
                *cell = sea;
            } else if *cell == sea {
                *cell = ground;
            }
        }
    }
    let terrains = std::collections::BTreeSet::from_iter(
        layer
            .areas
            .iter()
            .filter_map(|area| area.terrain.as_deref()),
    );
    let covers = Vec::from_iter(
        terrains
            .iter()
            .map(|&terrain| (terrain, grid.cover(of(Some(terrain)), frame.size))),
    );
    for index in 0..grid.cells.len() {
        let shares = covers
            .iter()
            .map(|(terrain, cover)| (*terrain, cover[index]));
        let is_covered = shares.clone().map(|(_, share)| share).sum::<f64>() >= 0.5;
        if let Some((terrain, _)) = shares.max_by(|a, b| a.1.total_cmp(&b.1))
            && is_covered
            && is_on_board(legend, grid.cells[index])
        {
            grid.cells[index] = legend.index_of(terrain, document);
        }
    }
    let is_unseen = |area: &&Area| {
        let middle = Point::mean(area.rings.iter().take(1).flatten().copied());
        let points = area.rings.iter().flatten().copied().chain(middle);
        let cells =
            Vec::from_iter(points.filter_map(|point| grid.index(grid.layout.hex_at(point))));
        let terrain = area.terrain.as_deref();
        terrain.is_some()
            && !cells.is_empty()
            && cells
                .iter()
                .all(|&cell| Some(legend.terrain(grid.cells[cell])) != terrain)
    };
    let unseen = layer
        .areas
        .iter()
        .filter(is_unseen)
        .filter_map(|area| area.name.as_ref().or(area.terrain.as_ref()));
    import.report.leave_out(
        "area",
        "too small to cover half a hex, so paint any that matter",
        &Vec::from_iter(unseen),
    );
}
