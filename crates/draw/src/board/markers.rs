//! What any board may carry: regions, objectives, entry points and depots.

use std::collections::HashSet;

use sandtable_model::board::{Bounds, Extent};
use sandtable_model::{
    AnyBoard, Degrees, Depot, Entry, Hex, Objective, Point, Position, Region, SideIx, Tenths,
};

use super::hexes::{LEAST_FOR_SHAPE, room_below};
use super::{Sheet, location_radius};
use crate::clearance::BEYOND_SIGHT;
use crate::shape::{Axes, ring};
use crate::{Face, Paint, Rgba, Text};

/// How strongly a region colours its ground.
pub(super) const REGION_TINT: f64 = 0.12;
const UNHELD: Rgba = Rgba::hex(0xe9b93a);

/// The most hexes of a region among which its name finds a place.
const SAMPLE: usize = 200;

impl Sheet<'_> {
    pub(super) fn markers(&mut self) {
        let (scene, world) = (self.scene, self.scene.world);
        for region in world.regions.iter().filter(|_| scene.layers.regions) {
            self.region(region);
        }
        // An arrow pushes a star aside as a counter does, but its name gives way to the star's.
        let entries = world.entries.iter().filter(|_| scene.layers.entries);
        let names = Vec::from_iter(entries.filter_map(|entry| Some((entry, self.entry(entry)?))));
        let named: HashSet<Hex> = world
            .places
            .iter()
            .filter_map(|place| place.at.try_into().ok())
            .collect();
        for (index, objective) in world
            .objectives
            .iter_enumerated()
            .filter(|_| scene.layers.objectives)
        {
            let now = scene.snapshot.map(|now| now.holders[index]);
            let is_named = Hex::try_from(objective.at).is_ok_and(|hex| named.contains(&hex));
            self.objective(objective, now.unwrap_or(objective.held_by), is_named);
        }
        for (entry, at) in names {
            self.marker_name(&entry.name, at, None);
        }
        for &depot in world.depots.iter().filter(|_| scene.layers.entries) {
            self.depot(depot);
        }
    }

    pub(super) fn shows_hexes(&self) -> bool {
        self.viewport.resolves(self.module, LEAST_FOR_SHAPE)
    }

    /// How far below the middle of its hex a name stands. That is just clear of a counter or, on a map
    /// to be played on, of the numbers below.
    pub(super) fn drop_in_hex(&self) -> f64 {
        let half = self.lettering() * 0.5;
        match &self.scene.world.board {
            AnyBoard::Hex(map) if self.is_for_play() => self.module * room_below(map.layout) - half,
            _ => self.module * 0.37 + half,
        }
    }

    pub(super) fn border_width(&self) -> f64 {
        (self.module * 0.045).clamp(1.0, 2.5)
    }

    pub(super) fn region_color(&self, region: &Region) -> Rgba {
        let barred = region
            .closed_to
            .first()
            .map(|&side| self.scene.world.sides[side].color);
        barred.map_or(self.theme.region(), |color| {
            Rgba::from(color).mix(self.theme.ink(), 0.2)
        })
    }

    fn region(&mut self, region: &Region) {
        let (color, viewport) = (self.region_color(region), self.viewport);
        let middle = match (&region.extent, &self.scene.world.board) {
            (Extent::Area(area), _) => {
                self.zone(viewport.all_to_dots(area.corners()), color);
                let bounds = area.bounds();
                Some(viewport.to_dots((bounds.min + bounds.max) * 0.5))
            }
            (Extent::Hexes(hexes), AnyBoard::Hex(map)) => {
                self.hex_region(map, hexes, color);
                let sample = hexes.iter().step_by(1 + hexes.len() / SAMPLE);
                let centres = Vec::from_iter(sample.map(|&hex| self.dots(hex.into())));
                // The middle of a crooked region may be outside it.
                Point::mean(centres.iter().copied()).and_then(|middle| {
                    centres
                        .into_iter()
                        .min_by_key(|at| at.distance(middle).to_bits())
                })
            }
            (Extent::Locations(locations), AnyBoard::Locations(map)) => {
                let radius = location_radius(map) * viewport.scale * 1.3;
                for &location in locations {
                    self.zone(ring(self.dots(location.into()), radius).collect(), color);
                }
                let lift = Point::new(0.0, radius + self.lettering() * 1.7);
                locations
                    .first()
                    .map(|&first| self.dots(first.into()) - lift)
            }
            _ => None,
        };
        if let Some(at) = middle {
            let name = Text::new(region.name.to_uppercase(), at, self.lettering(), color);
            self.name(name.face(Face::Bold), 0.7, None);
        }
    }

    fn zone(&mut self, outline: Vec<Point>, color: Rgba) {
        let sight = self.viewport.window(self.module);
        if sight.meets(Bounds::around(&outline)) {
            let tint = Paint::fill(color.faded(REGION_TINT));
            self.drawing.polygon(outline.iter().copied(), tint);
            self.dash_round(outline, self.border_width(), color);
        }
    }

    fn dash_round(&mut self, mut outline: Vec<Point>, width: f64, color: Rgba) {
        outline.extend(outline.first().copied());
        self.drawing
            .path(self.pen().dashes(&[outline], width, color));
    }

    fn marker_radius(&self) -> f64 {
        (self.module * 0.24).clamp(5.0, 17.0)
    }

    fn objective(&mut self, objective: &Objective, holder: Option<SideIx>, is_named: bool) {
        let world = self.scene.world;
        let (middle, radius) = (self.dots(objective.at), self.marker_radius());
        let centre = match world.board {
            AnyBoard::Hex(_) if !self.clearance.is_taken(middle) => middle,
            _ => self.scene.objective_dots(objective.at, self.viewport),
        };
        let reach = objective.radius * self.viewport.scale;
        if !self.viewport.shows(centre, reach + BEYOND_SIGHT) {
            return;
        }
        let color = holder
            .or(objective.exit_for)
            .map_or(UNHELD, |side| world.sides[side].color.into());
        if reach > radius {
            let ink = color.mix(self.theme.ink(), 0.4).faded(0.8);
            self.dash_round(ring(centre, reach).collect(), 1.0, ink);
        }
        self.rim(objective.at, color);
        self.clearance
            .take(Axes::upright(centre, radius).rectangle(0.9, 0.9));
        // An exit is a diamond, since it is not there to be held.
        let (corners, waist) = match objective.exit_for {
            Some(_) => (4, 1.15),
            None => (10, 0.62),
        };
        let star = (0..corners).map(|corner| {
            let length = if corner % 2 == 0 { 1.15 } else { waist };
            centre + Point::toward(Degrees(f64::from(corner * 360 / corners))) * (radius * length)
        });
        let paint = Paint::fill(color).outlined(radius * 0.09, self.theme.ink());
        self.drawing.polygon(star, paint);
        if self.viewport.resolves(radius, 8.0) {
            let points = Tenths(objective.points).to_string();
            let points = Text::new(points, centre, radius * 0.9, color.contrast());
            self.drawing
                .text(points.face(Face::Bold).within(radius * 1.9));
        }
        let (drop, hex) = match world.board {
            AnyBoard::Table(_) => (radius + self.lettering() * 0.8, None),
            AnyBoard::Hex(_) if !is_named => (self.drop_in_hex(), Some(middle)),
            _ => return,
        };
        self.marker_name(&objective.name, middle + Point::new(0.0, drop), hex);
    }

    /// A line round the inside of a hex. It says which hex a sign is for, when that is pushed aside.
    fn rim(&mut self, at: Position, color: Rgba) {
        if let (AnyBoard::Hex(map), Ok(hex)) = (&self.scene.world.board, Hex::try_from(at))
            && self.shows_hexes()
        {
            let (middle, corners) = (self.dots(at), self.viewport.hex_corners(map.layout, hex));
            let rim = corners.map(|corner| middle + (corner - middle) * 0.93);
            self.drawing
                .polygon(rim, Paint::stroke(self.border_width(), color));
        }
    }

    /// The usual sign of a supply point: a disc with its lower part filled. It stands beside any star
    /// in its hex, and at the corner of any counter.
    fn depot(&mut self, depot: Depot) {
        let (world, middle) = (self.scene.world, self.dots(depot.at));
        let within = [middle, middle - Point::new(0.26, 0.19) * self.module];
        let free = within.into_iter().find(|&at| !self.clearance.is_taken(at));
        let centre = (free.filter(|_| matches!(world.board, AnyBoard::Hex(_))))
            .unwrap_or_else(|| super::beside(&world.board, self.viewport, depot.at, -1.0));
        let (radius, color) = (
            self.marker_radius() * 0.85,
            Rgba::from(world.sides[depot.side].color),
        );
        if self.viewport.shows(centre, self.module.max(radius)) {
            if centre != middle {
                self.rim(depot.at, color);
            }
            self.clearance
                .take(Axes::upright(centre, radius).rectangle(0.9, 0.9));
            let disc = Paint::fill(self.theme.paper()).outlined(radius * 0.3, color);
            self.drawing.circle(centre, radius, disc);
            let lower = ring(centre, radius).filter(|point| point.y >= centre.y + radius * 0.1);
            self.drawing.polygon(lower, Paint::fill(color));
            self.drawing.circle(
                centre,
                radius * 1.15,
                Paint::stroke(radius * 0.1, self.theme.ink()),
            );
        }
    }

    /// An arrow that points into the board. It gives the place for its name, if it needs one.
    fn entry(&mut self, entry: &Entry) -> Option<Point> {
        let board = &self.scene.world.board;
        let is_location = matches!(board, AnyBoard::Locations(_));
        let centre = if is_location {
            super::beside(board, self.viewport, entry.at, -1.3)
        } else {
            self.dots(entry.at)
        };
        let (at, size) = (board.centre(entry.at), board.size());
        let edges = [
            (at.x, 90.0),
            (at.y, 180.0),
            (size.x - at.x, 270.0),
            (size.y - at.y, 0.0),
        ];
        let nearest = edges.into_iter().min_by(|a, b| a.0.total_cmp(&b.0));
        let inward = Point::toward(Degrees(
            nearest.filter(|_| !is_location).map_or(90.0, |edge| edge.1),
        ));
        let radius = self.marker_radius() * 1.1;
        let arrow = [
            (1.0, 0.0),
            (0.0, 0.9),
            (0.0, 0.4),
            (-1.0, 0.4),
            (-1.0, -0.4),
            (0.0, -0.4),
            (0.0, -0.9),
        ];
        let paint =
            Paint::fill(self.theme.ink().faded(0.85)).outlined(radius * 0.1, self.theme.paper());
        self.drawing
            .polygon(Axes::along(centre, inward * radius).all(&arrow), paint);
        if is_location {
            return None;
        }
        self.clearance
            .take(Axes::upright(centre, radius).rectangle(0.5, 0.5));
        // The name goes inward, where it cannot fall off the sheet.
        let width = Face::Bold.width(&entry.name, self.lettering());
        let step = Point::new(
            inward.x * (radius + width / 2.0 + 2.0),
            inward.y * (radius + self.lettering() * 0.7),
        );
        Some(centre + step)
    }

    fn marker_name(&mut self, name: &str, at: Point, hex: Option<Point>) {
        let text = Text::new(name, at, self.lettering() * 0.92, self.theme.ink()).face(Face::Bold);
        self.name(text, 0.85, hex);
    }
}
