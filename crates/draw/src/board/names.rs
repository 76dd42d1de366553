//! The lettering of a map. A name moves aside for units, markers and other names, or gives way.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use sandtable_model::board::Bounds;
use sandtable_model::{AnyBoard, Point};

use crate::clearance::{BEYOND_SIGHT, Clearance};
use crate::{Detail, Face, Text, Viewport};

/// With more names than this in sight, a screen has no room to move them to.
const CROWD: usize = 300;

/// The dots that each name has to itself on a map that is seen from afar.
const ELBOW_ROOM: Point = Point::new(150.0, 70.0);

struct Name {
    text: Text,
    /// The middle of the hex that it names, which it stands below and may go round.
    hex: Option<Point>,
}

impl Name {
    /// Where `text`, its lettering at some size, may stand, the best first.
    fn spots(&self, text: &Text) -> Vec<Point> {
        let (half, line) = (text.width() / 2.0, text.size * 1.1);
        let (from, steps) = match self.hex {
            Some(centre) => {
                let drop = text.at.y - centre.y;
                let (shift, aside) = ((half - drop * 0.7).max(0.0), half + drop * 0.9);
                // Above it, a name hides the hex's number.
                let rows = [drop, -drop].map(|y| [0.0, shift, -shift].map(|x| (x, y)));
                let sides = [(aside, 0.0), (-aside, 0.0)];
                (centre, [rows.as_flattened(), &sides].concat())
            }
            None => {
                let rows = [0.0, 1.0, -1.0, 2.0, -2.0, 3.0, -3.0].map(|y: f64| y * line);
                let steps = [0.0, half, -half].map(|x| rows.map(|y| (x, y)));
                let mut steps = steps.as_flattened().to_vec();
                steps.sort_by(|a, b| (a.0.abs() + a.1.abs()).total_cmp(&(b.0.abs() + b.1.abs())));
                (text.at, steps)
            }
        };
        let along = text.direction();
        let spot = |(x, y): (f64, f64)| from + along * x + along.right() * y;
        steps.into_iter().map(spot).collect()
    }

    /// A spot on the `board` comes before any that is over its edge, where a printed map is cut.
    fn letter(&self, clearance: &mut Clearance, board: Bounds) -> Option<Text> {
        [1.0, 0.8].into_iter().find_map(|share| {
            let mut text = self.text.clone();
            text.size *= share;
            let (mut spots, inside) = (self.spots(&text), board.grown(-text.size / 2.0));
            spots.sort_by_key(|&spot| !inside.meets(spot.into()));
            clearance.letter(&text, spots)
        })
    }
}

pub(super) struct Names {
    viewport: Viewport,
    /// In dots.
    board: Bounds,
    names: Vec<Name>,
}

impl Names {
    pub(super) fn new(viewport: &Viewport, board: &AnyBoard) -> Self {
        Self {
            viewport: *viewport,
            board: Bounds::around(
                &[Point::default(), board.size()].map(|corner| viewport.to_dots(corner)),
            ),
            names: Vec::new(),
        }
    }

    /// Adds a name, which may stand below the middle of a hex.
    pub(super) fn add(&mut self, text: Text, hex: Option<Point>) {
        if self.viewport.shows(text.at, BEYOND_SIGHT) {
            self.names.push(Name { text, hex });
        }
    }

    /// Towns choose first and natural features last, and of each sort the largest.
    fn rank(&mut self) {
        self.names.sort_by_key(|Name { text, .. }| {
            (
                text.face != Face::Display,
                text.face == Face::Italic,
                Reverse(text.size.to_bits()),
            )
        });
    }

    /// Keeps the first name in each cell of a grid, which holds still while the map is panned.
    pub(super) fn thin_out(&mut self) {
        let corner = self.viewport.to_dots(Point::default());
        let mut taken = HashSet::new();
        self.rank();
        self.names.retain(|name| {
            let at = name.text.at - corner;
            taken.insert(((at.x / ELBOW_ROOM.x) as i32, (at.y / ELBOW_ROOM.y) as i32))
        });
    }

    /// Finds each name a place. With `keeps_all`, one that has none stays where it was.
    pub(super) fn letter(mut self, clearance: &mut Clearance, keeps_all: bool) -> Vec<Text> {
        self.rank();
        let is_crowded = self.viewport.detail == Detail::Screen && self.names.len() > CROWD;
        let mut written: HashMap<String, Point> = HashMap::new();
        let mut texts = Vec::new();
        for name in &self.names {
            let text = &name.text;
            // A farm that is also an objective is named once.
            let capitals = text.text.to_uppercase();
            let twin = written.get(&capitals);
            if twin.is_some_and(|at| at.distance(text.at) <= text.size * 3.0) {
                continue;
            }
            let placed = match is_crowded {
                true if clearance.is_taken(text.at) => None,
                true => clearance.letter(text, [text.at]),
                false => name.letter(clearance, self.board),
            };
            if let Some(placed) = placed.or_else(|| keeps_all.then(|| text.clone())) {
                written.insert(capitals, text.at);
                let is_in_sight = self
                    .viewport
                    .shows(placed.at, placed.width() / 2.0 + placed.size);
                texts.extend(is_in_sight.then_some(placed));
            }
        }
        texts
    }
}
