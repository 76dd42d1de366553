//! Generals on a printed map: a plate for each, beside his place and clear of what is there.

use sandtable_engine::Marker;
use sandtable_model::board::Bounds;
use sandtable_model::{AnyBoard, Point, World};

use super::page::INK;
use crate::{Drawing, Face, Paint, Piece, Rgba, Text, Viewport, location_radius};

/// From one plate to the next, in dots.
const PITCH: f64 = 14.0;
/// The plates that are tried in a column, each way from a place.
const COLUMN: u32 = 6;

pub(super) fn draw(
    drawing: &mut Drawing,
    generals: &[Marker],
    pieces: &[Piece],
    world: &World,
    viewport: &Viewport,
) {
    let mut ground = Ground::new(pieces, world, viewport);
    for general in generals {
        let color = (general.side).map_or(INK, |side| world.sides[side].color.into());
        let label = format!("★ {}", general.label);
        let name = Text::new(label, Point::default(), 9.0, color.contrast()).face(Face::Bold);
        let name = (name.abbreviated(150.0, 0.85)).unwrap_or_else(|| name.within(240.0));
        let half = Point::new(name.width() + 7.0, PITCH - 1.0) * 0.5;
        let place = viewport.to_dots(world.board.centre(general.at));
        let at = ground.take(place, half);
        let paint = Paint::fill(color).outlined(0.8, Rgba::WHITE);
        drawing.rectangle(at - half, half * 2.0, paint);
        drawing.text(Text { at, ..name });
    }
}

/// The map in dots, as far as plates must mind it.
struct Ground {
    board: Bounds,
    /// The middles of its locations, and their radius. A table has none.
    locations: Vec<Point>,
    radius: f64,
    /// The counters, and the plates so far.
    taken: Vec<Bounds>,
}

impl Ground {
    fn new(pieces: &[Piece], world: &World, viewport: &Viewport) -> Self {
        let (locations, radius) = match &world.board {
            AnyBoard::Locations(map) => {
                let middles = map.locations.iter().map(|place| viewport.to_dots(place.at));
                (middles.collect(), location_radius(map) * viewport.scale)
            }
            _ => (Vec::new(), 0.0),
        };
        let corners = [Point::default(), world.board.size()].map(|at| viewport.to_dots(at));
        Self {
            board: Bounds::around(&corners),
            locations,
            radius,
            taken: Vec::from_iter(pieces.iter().map(|piece| Bounds::around(&piece.corners))),
        }
    }

    /// Finds the middle for a plate that reaches `half` each way. It must above all be on the board,
    /// then hide nothing, and then be nearer to its own place than to another.
    fn take(&mut self, place: Point, half: Point) -> Point {
        let plate = |at: Point| Bounds::around(&[at - half, at + half]);
        let reach = 2.0 * (self.radius + half.x) + PITCH * f64::from(COLUMN + 1);
        let near = Bounds::from(place).grown(2.0 * reach);
        let taken = Vec::from_iter(self.taken.iter().filter(|other| other.meets(near)));
        let others = Vec::from_iter(self.locations.iter().filter(|&&at| near.meets(at.into())));
        let faults = |&at: &Point| {
            let is_off = |corner: Point| !self.board.meets(corner.into());
            (
                is_off(at - half) || is_off(at + half),
                taken.iter().any(|other| other.meets(plate(at))),
                (others.iter()).any(|other| other.distance(at) < place.distance(at)),
            )
        };
        let spots = steps(self.radius, half).map(|step| place + step);
        let at = spots.min_by_key(faults).unwrap_or(place);
        self.taken.push(plate(at));
        at
    }
}

/// From a place to where a plate may be, the best first: above its disc and name, to its left,
/// below it, and to its right beyond any objective's star.
fn steps(radius: f64, half: Point) -> impl Iterator<Item = Point> {
    let column = || (0..COLUMN).map(|row| f64::from(row) * PITCH);
    let name = if radius > 0.0 { PITCH } else { 0.0 };
    let above = column().map(move |up| Point::new(0.0, -radius * 1.4 - name - up));
    let below = column().map(move |down| Point::new(0.0, radius + half.y + 2.0 + down));
    let beside = move |x: f64| column().map(move |down| Point::new(x, down - radius * 0.5));
    (above.chain(beside(-radius - half.x - 3.0)))
        .chain(below)
        .chain(beside(radius * 1.65 + half.x))
}
