//! Names on plates over a finished map, such as those of generals: each beside its place, and clear of what is there.

use sandtable_engine::Marker;
use sandtable_model::board::Bounds;
use sandtable_model::{AnyBoard, Point, World};

use crate::{Detail, Drawing, Face, Paint, Piece, Rgba, Shape, Text, Viewport, location_radius};

/// From one plate to the next, in dots.
const PITCH: f64 = 14.0;
/// The plates that are tried in a column, each way from a place.
const COLUMN: u32 = 6;
const OF_NO_SIDE: Rgba = Rgba::hex(0x4a4a4a);

/// The map in dots, as far as plates must mind it.
pub struct Plates<'a> {
    world: &'a World,
    viewport: &'a Viewport,
    /// The middles of its locations, and their radius. A table has none.
    locations: Vec<Point>,
    radius: f64,
    /// The counters, and the plates so far.
    taken: Vec<Bounds>,
    lettering: Vec<Bounds>,
}

impl<'a> Plates<'a> {
    /// None is drawn yet on a map that shows `pieces`, and the names that are in a drawing `below`.
    pub fn new(
        pieces: &[Piece],
        below: &Drawing,
        world: &'a World,
        viewport: &'a Viewport,
    ) -> Self {
        let (locations, radius) = match &world.board {
            AnyBoard::Locations(map) => {
                let middles = map.locations.iter().map(|place| viewport.to_dots(place.at));
                (middles.collect(), location_radius(map) * viewport.scale)
            }
            _ => (Vec::new(), 0.0),
        };
        let lettering = below.shapes.iter().filter_map(|shape| match shape {
            Shape::Text(text) => Some(Bounds::around(&text.outline())),
            _ => None,
        });
        Self {
            lettering: lettering.collect(),
            world,
            viewport,
            locations,
            radius,
            taken: Vec::from_iter(pieces.iter().map(|piece| Bounds::around(&piece.corners))),
        }
    }

    /// Draws a general's name with a star.
    pub fn draw_general(&mut self, drawing: &mut Drawing, general: &Marker) {
        let color = (general.side).map_or(OF_NO_SIDE, |side| self.world.sides[side].color.into());
        let place = self.viewport.to_dots(self.world.board.centre(general.at));
        self.draw(drawing, format!("★ {}", general.label), place, color);
    }

    /// Draws a name beside a place in dots. A line leads to the place, unless it is the nearest location.
    /// On a screen, which can be zoomed, a dot stands for a plate that would hide something or mislead.
    pub fn draw(&mut self, drawing: &mut Drawing, label: String, place: Point, color: Rgba) {
        let name = Text::new(label, Point::default(), 9.0, color.contrast()).face(Face::Bold);
        let name = (name.abbreviated(150.0, 0.85)).unwrap_or_else(|| name.within(240.0));
        let half = Point::new(name.width() + 7.0, PITCH - 1.0) * 0.5;
        let paint = Paint::fill(color).outlined(0.8, Rgba::WHITE);
        let (faults, at) = self.best_spot(place, half);
        if (faults.hides || faults.misleads) && self.viewport.detail == Detail::Screen {
            return drawing.circle(place, 3.0, paint);
        }
        self.taken.push(plate(at, half));
        if self.locations.is_empty() || faults.misleads {
            drawing.line([place, at], 1.0, color.faded(0.7));
        }
        drawing.rectangle(at - half, half * 2.0, paint);
        drawing.text(Text { at, ..name });
    }

    /// The middle for a plate that reaches `half` each way.
    fn best_spot(&self, place: Point, half: Point) -> (Faults, Point) {
        let reach = 2.0 * (self.radius + half.x) + PITCH * f64::from(COLUMN + 1);
        let near = Bounds::from(place).grown(2.0 * reach);
        let taken = Vec::from_iter(self.taken.iter().filter(|other| other.meets(near)));
        let names = Vec::from_iter(self.lettering.iter().filter(|name| name.meets(near)));
        let others = Vec::from_iter(self.locations.iter().filter(|&&at| near.meets(at.into())));
        let board = [Point::default(), self.world.board.size()].map(|at| self.viewport.to_dots(at));
        let is_off = |corner: Point| {
            !Bounds::around(&board).meets(corner.into()) || !self.viewport.shows(corner, 0.0)
        };
        let faults = |at: Point| Faults {
            is_off: is_off(at - half) || is_off(at + half),
            hides: taken.iter().any(|other| other.meets(plate(at, half))),
            misleads: (others.iter()).any(|other| other.distance(at) < place.distance(at)),
            covers_name: names.iter().any(|name| name.meets(plate(at, half))),
        };
        let spots = steps(self.radius, half)
            .into_iter()
            .map(|step| (faults(place + step), place + step));
        (spots.min_by_key(|&(faults, _)| faults)).unwrap_or((faults(place), place))
    }
}

/// What is wrong with a spot for a plate, the worst first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Faults {
    /// Part of it is off the board, or out of sight.
    is_off: bool,
    /// It covers a counter or another plate.
    hides: bool,
    /// It is nearer to another location than to its own.
    misleads: bool,
    covers_name: bool,
}

fn plate(middle: Point, half: Point) -> Bounds {
    Bounds::around(&[middle - half, middle + half])
}

/// From a place to where a plate may be, the best first: above its disc and name, to its left,
/// below it, and to its right beyond any objective's star. With no disc, the nearest is the best.
fn steps(radius: f64, half: Point) -> Vec<Point> {
    let column = || (0..COLUMN).map(|row| f64::from(row) * PITCH);
    let above = column().map(move |up| Point::new(0.0, -radius * 1.4 - PITCH - up));
    let below = column().map(move |down| Point::new(0.0, radius + half.y + 2.0 + down));
    let beside = move |x: f64| column().map(move |down| Point::new(x, down - radius * 0.5));
    let mut steps = Vec::from_iter(
        (above.chain(beside(-radius - half.x - 3.0)))
            .chain(below)
            .chain(beside(radius * 1.65 + half.x + 3.0)),
    );
    if radius == 0.0 {
        steps.sort_by(|a, b| a.length().total_cmp(&b.length()));
    }
    steps
}
