//! The names of places, each in the lettering of its kind, and the street plans of towns.

use sandtable_model::{AnyBoard, Degrees, Hex, Pattern, Place, PlaceKind, Point};

use super::{Sheet, marks};
use crate::clearance::BEYOND_SIGHT;
use crate::shape::Axes;
use crate::{Face, Paint, Path, Text};

/// From the middle of one block of houses to the next, in hexes.
const BLOCK: f64 = 0.135;
/// Under this width of a hex in dots, a town on a screen is a dot.
const LEAST_FOR_STREETS: f64 = 24.0;
/// How far the blocks reach in a hex that is built up, in hexes.
pub(super) const BUILT_UP: f64 = 0.38;

/// Adds blocks of houses round a crossroads, as far as `reach` hexes of `module` dots.
/// The same `seed` always gives the same streets.
pub(super) fn add_blocks(blocks: &mut Path, centre: Point, module: f64, reach: f64, seed: u32) {
    let bearing = Degrees(f64::from(marks::scatter(seed)[0]));
    let streets = Axes::along(centre, Point::toward(bearing) * (module * BLOCK));
    for (index, (column, row)) in
        (1..).zip((-3..3).flat_map(|column| (-3..3).map(move |row| (column, row))))
    {
        let at = Point::new(f64::from(column) + 0.5, f64::from(row) + 0.5);
        let chances = marks::scatter(seed.wrapping_mul(37).wrapping_add(index));
        let [ragged, wide, deep, _] = chances.map(|byte| f64::from(byte) / 255.0);
        if (at.length() + ragged * 0.7 - 0.3) * BLOCK <= reach {
            let block = Axes {
                centre: streets.at(at.x, at.y),
                ..streets
            };
            blocks.polygon(block.rectangle(0.25 + wide * 0.16, 0.25 + deep * 0.16));
        }
    }
}

impl Sheet<'_> {
    pub(super) fn places(&mut self) {
        let world = self.scene.world;
        let (ink, paper) = (self.theme.ink(), self.theme.paper());
        let mut blocks = Path::new(Paint::fill(ink.mix(paper, 0.25)));
        let mut dots = Path::new(Paint::fill(ink).outlined(0.8, paper));
        for place in &world.places {
            let at = self.dots(place.at);
            if !self.viewport.shows(at, BEYOND_SIGHT) {
                continue;
            }
            let reach = match place.kind {
                PlaceKind::City => Some(0.34),
                PlaceKind::Town => Some(0.23),
                PlaceKind::Village => Some(0.135),
                _ => None,
            };
            let hex = Hex::try_from(place.at).ok().zip(reach);
            let drop = match world.board {
                AnyBoard::Locations(_) => -self.module * 0.75 - self.lettering() * 2.0,
                _ => hex.map_or(0.0, |_| self.drop_in_hex()),
            };
            self.name(
                self.lettered(place, at + Point::new(0.0, drop)),
                0.85,
                hex.map(|_| at),
            );
            match hex.filter(|_| self.scene.layers.names && self.shows_hexes()) {
                Some((_, reach)) if !self.viewport.resolves(self.module, LEAST_FOR_STREETS) => {
                    dots.circle(at, 1.2 + reach * 7.0);
                }
                Some((hex, reach)) if !self.is_built_up(hex) => {
                    add_blocks(
                        &mut blocks,
                        at,
                        self.module,
                        reach,
                        marks::seed(hex.column, hex.row),
                    );
                }
                _ => {}
            }
        }
        self.drawing.path(blocks);
        self.drawing.path(dots);
    }

    /// Whether its terrain shows a town already.
    pub(super) fn is_built_up(&self, hex: Hex) -> bool {
        let world = self.scene.world;
        let AnyBoard::Hex(map) = &world.board else {
            return false;
        };
        map.terrain(hex).is_some_and(|terrain| {
            matches!(
                world.terrain[terrain].pattern,
                Pattern::Buildings | Pattern::Fort
            )
        })
    }

    fn lettered(&self, place: &Place, at: Point) -> Text {
        let (name, ink) = (&place.name, self.theme.ink());
        let (name, face, size, ink) = match place.kind {
            PlaceKind::City => (name.to_uppercase(), Face::Display, 1.12, ink),
            PlaceKind::Village => (name.clone(), Face::Regular, 0.9, ink),
            PlaceKind::Area => (name.to_uppercase(), Face::Italic, 1.4, ink.faded(0.65)),
            PlaceKind::Water => (name.clone(), Face::Italic, 1.4, self.theme.water_ink()),
            _ => (name.clone(), Face::Display, 1.0, ink),
        };
        Text::new(name, at, self.lettering() * size, ink).face(face)
    }
}
