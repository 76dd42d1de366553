//! A hex map: its ground with its marks, grid, lines and numbers.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use sandtable_model::board::{Extent, HexBoard, Layout, NumberStyle};
use sandtable_model::{Hex, Point, TerrainIx};

use super::Sheet;
use super::markers::REGION_TINT;
use super::marks::{self, Marks};
use crate::{Detail, Image, Paint, Path, Picture, Rgba, Shape, Text};

/// The widths of a hex on a screen, in dots, from which each part of the map is drawn.
pub(super) const LEAST_FOR_SHAPE: f64 = 13.0;
const LEAST_FOR_MARKS: f64 = 24.0;
const LEAST_FOR_CURVES: f64 = 28.0;
const LEAST_FOR_NUMBERS: f64 = 42.0;
/// A map of no more hexes than this has curves as soon as its hexes have a shape.
const ALWAYS_CURVED: usize = 2_000;
/// The size of a hex's number, in hexes.
const NUMBER: f64 = 0.16;

impl Sheet<'_> {
    pub(super) fn hex_map(&mut self, map: &HexBoard) {
        if self.shows_hexes() {
            self.near_hexes(map);
        } else {
            self.far_hexes(map);
            self.background();
            self.hex_lines(map, false);
        }
    }

    /// The steps in which a curve crosses a hex. They are even, so that one ends at its middle.
    pub(super) fn fineness(&self) -> usize {
        match self.viewport.detail {
            Detail::Screen => 2 * (self.module / 16.0).clamp(1.0, 4.0) as usize,
            Detail::Print => 8,
        }
    }

    /// Looks up the terrain, repaints included, of the hexes in sight and of those within two of them.
    fn terrain_in_sight(&self, map: &HexBoard) -> impl Fn(Hex) -> Option<TerrainIx> + use<> {
        let (columns, rows) = self.viewport.hexes_in_sight(map);
        let (top, bottom) = (rows.start - 2, rows.end.max(rows.start) + 2);
        let (left, right) = (columns.start - 2, columns.end + 2);
        let cell = move |hex: Hex| ((hex.column - left) * (bottom - top) + hex.row - top) as usize;
        let mut cells = Vec::new();
        for column in left..right {
            cells.extend((top..bottom).map(|row| map.terrain(Hex::new(column, row))));
            let in_column = Hex::new(column, top)..Hex::new(column, bottom);
            let repaints = self.scene.repaints.map(|all| all.range(in_column));
            for (&hex, &terrain) in repaints.into_iter().flatten() {
                cells[cell(hex)] = terrain;
            }
        }
        move |hex| cells[cell(hex)]
    }

    fn near_hexes(&mut self, map: &HexBoard) {
        let (columns, rows) = self.viewport.hexes_in_sight(map);
        let terrain_at = self.terrain_in_sight(map);
        let mut by_terrain: BTreeMap<TerrainIx, Vec<(Hex, Point)>> = BTreeMap::new();
        let outline = outline(map.layout, self.module);
        let mut grid = Path::new(Paint::stroke(
            (self.module * 0.018).clamp(0.5, 1.2),
            self.theme.ink().faded(0.24),
        ));
        // A hex draws the three sides that face these steps. Its neighbours draw the others.
        let beyond =
            [3, 4, 5].map(|side| (outline[side] + outline[(side + 1) % 6]) * (1.0 / self.module));
        for hex in rows.flat_map(|row| columns.clone().map(move |column| Hex::new(column, row))) {
            let Some(terrain) = terrain_at(hex) else {
                continue;
            };
            let in_plane = map.layout.centre(hex);
            let centre = self.viewport.to_dots(in_plane);
            by_terrain.entry(terrain).or_default().push((hex, centre));
            let is_off = |hex| terrain_at(hex).is_none();
            grid.line(outline[..4].iter().map(|&corner| centre + corner));
            if map.layout.neighbours(hex).into_iter().any(is_off) {
                for (side, step) in (3..).zip(beyond) {
                    if is_off(map.layout.hex_at(in_plane + step)) {
                        grid.line([centre + outline[side], centre + outline[(side + 1) % 6]]);
                    }
                }
            }
        }

        let terrains = &self.scene.world.terrain;
        // A screen that is full of small hexes has no time for their curves.
        let is_curved = map.columns() * map.rows() <= ALWAYS_CURVED
            || self.viewport.resolves(self.module, LEAST_FOR_CURVES);
        self.ground((map.layout, outline), &by_terrain, &terrain_at, is_curved);
        self.background();
        if self.viewport.resolves(self.module, LEAST_FOR_MARKS) {
            for (&terrain, hexes) in &by_terrain {
                let mut marks = Marks::new(&terrains[terrain], self.theme, self.module * 0.115);
                for &(hex, centre) in hexes {
                    marks.add_cluster(centre, marks::seed(hex.column, hex.row));
                }
                marks.finish(&mut self.drawing);
            }
        }
        if self.scene.layers.grid {
            self.drawing.path(grid);
        }
        self.hex_lines(map, is_curved);
        let is_numbered = self.scene.layers.numbers && map.numbering.style != NumberStyle::Hidden;
        if is_numbered && self.viewport.resolves(self.module, LEAST_FOR_NUMBERS) {
            let size = (self.module * NUMBER).min(self.lettering());
            let lift = Point::new(0.0, self.module * number_lift(map.layout));
            for (&terrain, hexes) in &by_terrain {
                let ground = self.theme.ground(terrains[terrain].color);
                let ink = ground.contrast().faded(0.55);
                for &(hex, centre) in hexes {
                    let number = Text::new(map.label(hex), centre - lift, size, ink);
                    if self.is_built_up(hex) {
                        self.drawing.polygon(number.outline(), Paint::fill(ground));
                    }
                    self.drawing.text(number);
                }
            }
        }
    }

    /// Tints a set of hexes and outlines it. From afar, the tint is part of the terrain's picture.
    pub(super) fn hex_region(&mut self, map: &HexBoard, hexes: &BTreeSet<Hex>, color: Rgba) {
        let (columns, rows) = self.viewport.hexes_in_sight(map);
        if !self.shows_hexes() || rows.is_empty() {
            return;
        }
        let mut tint = Path::mosaic(color.faded(REGION_TINT));
        let mut border = Vec::new();
        let in_sight = columns.flat_map(|column| {
            hexes.range(Hex::new(column, rows.start)..Hex::new(column, rows.end))
        });
        for &hex in in_sight {
            tint.polygon(self.viewport.hex_corners(map.layout, hex));
            let sides = self.viewport.outer_sides(map.layout, hex, hexes);
            border.extend(sides.map(Vec::from));
        }
        self.drawing.path(tint);
        self.drawing
            .path(self.pen().dashes(&border, self.border_width(), color));
    }
}

/// How far above the middle of its hex a number stands, in hexes.
fn number_lift(layout: Layout) -> f64 {
    if layout.is_flat() { 0.39 } else { 0.35 }
}

/// How far it is from the middle of a hex down to the numbers of the next row, in hexes.
pub(super) fn room_below(layout: Layout) -> f64 {
    let [upper, lower] = [0, 1].map(|row| layout.centre(Hex::new(0, row)).y);
    lower - upper - number_lift(layout) - NUMBER / 2.0
}

/// The steps from a hex's centre to its corners.
fn outline(layout: Layout, width: f64) -> [Point; 6] {
    let hex = Hex::new(0, 0);
    layout
        .corners(hex)
        .map(|corner| (corner - layout.centre(hex)) * width)
}

/// The least width of a pixel, in dots.
const GRAIN: f64 = 2.4;
/// From this width in dots, a hex is two pixels long, so that the stagger shows.
const LEAST_FOR_STAGGER: f64 = 4.0;

impl Sheet<'_> {
    /// A hex map from so far that its hexes have no shape: one picture, with at most a pixel to
    /// every few dots, however many hexes are in sight.
    fn far_hexes(&mut self, map: &HexBoard) {
        let (columns, rows) = self.viewport.hexes_in_sight(map);
        if columns.is_empty() || rows.is_empty() {
            return;
        }
        // Samples are counted from the map's corner, so that they hold still while it is panned.
        let stride = (GRAIN / self.module).ceil().clamp(1.0, 1000.0) as i32;
        let first = Hex::new(
            columns.start / stride * stride,
            rows.start / stride * stride,
        );
        let count = |from: i32, to: i32| (to - from + stride - 1) / stride;
        let (across, down) = (count(first.column, columns.end), count(first.row, rows.end));
        let sample = |x: i32, y: i32| Hex::new(first.column + x * stride, first.row + y * stride);
        let cell_of = |hex: &Hex| {
            let (x, y) = (hex.column - first.column, hex.row - first.row);
            let is_in_sight = columns.contains(&hex.column) && rows.contains(&hex.row);
            let is_sampled = is_in_sight && x % stride == 0 && y % stride == 0;
            is_sampled.then(|| (y / stride * across + x / stride) as usize)
        };

        let world = self.scene.world;
        let grounds: Vec<Rgba> = world
            .terrain
            .iter()
            .map(|terrain| self.theme.ground(terrain.color))
            .collect();
        let ground = |terrain: Option<TerrainIx>| {
            terrain.map_or(Rgba::CLEAR, |terrain| grounds[usize::from(terrain)])
        };
        let mut cells = Vec::with_capacity((across * down) as usize);
        for y in 0..down {
            cells.extend((0..across).map(|x| ground(map.terrain(sample(x, y)))));
        }
        for (hex, &terrain) in self.scene.repaints.into_iter().flatten() {
            if let Some(cell) = cell_of(hex) {
                cells[cell] = ground(terrain);
            }
        }
        for region in world.regions.iter().filter(|_| self.scene.layers.regions) {
            let Extent::Hexes(hexes) = &region.extent else {
                continue;
            };
            let tint = self.region_color(region);
            for cell in hexes.iter().filter_map(cell_of) {
                cells[cell] = cells[cell].mix(tint, REGION_TINT * 2.0);
            }
        }

        let (layout, is_flat) = (map.layout, map.layout.is_flat());
        let shows_stagger = self.module >= LEAST_FOR_STAGGER;
        let (halves_across, halves_down) = (shows_stagger && !is_flat, shows_stagger && is_flat);
        let pixels = |cells: i32, halves: bool| if halves { cells * 2 + 1 } else { cells };
        let (width, height) = (pixels(across, halves_across), pixels(down, halves_down));
        let staggered = |mut x: i32, mut y: i32| {
            let shift = i32::from(layout.is_staggered(sample(x, y)));
            let along = if is_flat { &mut y } else { &mut x };
            *along = (*along - shift).div_euclid(2);
            let is_inside = (0..across).contains(&x) && (0..down).contains(&y);
            if is_inside {
                cells[(y * across + x) as usize]
            } else {
                Rgba::CLEAR
            }
        };
        if shows_stagger {
            let mut halves = Vec::with_capacity((width * height) as usize);
            for y in 0..height {
                halves.extend((0..width).map(|x| staggered(x, y)));
            }
            cells = halves;
        }
        let cells: Vec<_> = cells.into_iter().map(|cell| cell.0).collect();
        let picture = Picture::of_cells(width as u32, cells.into_flattened());

        let hex_size = (layout.centre(Hex::new(2, 2)) - layout.centre(Hex::new(0, 0))) * 0.5;
        let stagger = if is_flat {
            Point::new(0.0, 0.5)
        } else {
            Point::new(0.5, 0.0)
        };
        let corner = layout.centre(first)
            - hex_size * 0.5
            - stagger * f64::from(u8::from(layout.is_staggered(first)));
        let length = |pixels: i32, halves: bool| {
            f64::from(pixels * stride) * self.module * if halves { 0.5 } else { 1.0 }
        };
        self.drawing.shapes.push(Shape::Image(Image {
            picture: Arc::new(picture),
            corner: self.viewport.to_dots(corner),
            across: Point::new(length(width, halves_across) * hex_size.x, 0.0),
            down: Point::new(0.0, length(height, halves_down) * hex_size.y),
            opacity: 1.0,
            window: self.viewport.window(0.0),
        }));
    }
}
