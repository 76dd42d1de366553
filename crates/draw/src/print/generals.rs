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
    let (radius, places) = match &world.board {
        AnyBoard::Locations(map) => {
            let places = map.locations.iter().map(|place| viewport.to_dots(place.at));
            (location_radius(map) * viewport.scale, places.collect())
        }
        _ => (0.0, Vec::new()),
    };
    let board =
        Bounds::around(&[Point::default(), world.board.size()].map(|at| viewport.to_dots(at)));
    let mut taken = Vec::from_iter(pieces.iter().map(|piece| Bounds::around(&piece.corners)));
    for general in generals {
        let color = (general.side).map_or(INK, |side| world.sides[side].color.into());
        let label = format!("★ {}", general.label);
        let name = Text::new(label, Point::default(), 9.0, color.contrast()).face(Face::Bold);
        let name = (name.abbreviated(150.0, 0.85)).unwrap_or_else(|| name.within(240.0));
        let half = Point::new(name.width() + 7.0, PITCH - 1.0) * 0.5;
        let place = viewport.to_dots(world.board.centre(general.at));
        let plate = |at: Point| Bounds::around(&[at - half, at + half]);
        let reach = 2.0 * (radius + half.x) + PITCH * f64::from(COLUMN + 1);
        let near = Bounds::from(place).grown(reach);
        let obstacles = Vec::from_iter(taken.iter().filter(|other| other.meets(near)));
        let rivals = Vec::from_iter(
            places
                .iter()
                .filter(|other| other.distance(place) < 2.0 * reach),
        );
        let faults = |&at: &Point| {
            let is_hidden = obstacles.iter().any(|&&other| plate(at).meets(other));
            let is_off = [at - half, at + half]
                .into_iter()
                .any(|corner| !board.meets(corner.into()));
            let is_anothers = rivals
                .iter()
                .any(|other| other.distance(at) < place.distance(at));
            (is_off, is_hidden, is_anothers)
        };
        let spots = steps(radius, half).map(|step| place + step);
        let at = spots.min_by_key(faults).unwrap_or(place);
        taken.push(plate(at));
        let paint = Paint::fill(color).outlined(0.8, Rgba::WHITE);
        drawing.rectangle(at - half, half * 2.0, paint);
        drawing.text(Text { at, ..name });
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
