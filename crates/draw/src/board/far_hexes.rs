//! A hex map from so far that its hexes have no shape: one picture, with at most a pixel to every
//! few dots, however many hexes are in sight.

use std::sync::Arc;

use sandtable_model::board::{Extent, HexBoard};
use sandtable_model::{Hex, Point, TerrainIx};

use super::Sheet;
use super::markers::REGION_TINT;
use crate::{Image, Picture, Rgba, Shape};

/// The least width of a pixel, in dots.
const GRAIN: f64 = 2.4;
/// From this width in dots, a hex is two pixels long, so that the stagger shows.
const LEAST_FOR_STAGGER: f64 = 4.0;

impl Sheet<'_> {
    pub(super) fn far_hexes(&mut self, map: &HexBoard) {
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
        for region in world.regions.iter().filter(|_| self.scene.layers.markers) {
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
        let cells = cells.into_iter().map(|cell| cell.0).collect();
        let picture = Picture::of_cells(width as u32, cells);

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
