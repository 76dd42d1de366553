//! What a game has done to a unit, shown at the edges of its counter.

use sandtable_engine::Snapshot;
use sandtable_model::Point;

use super::Piece;
use crate::{Drawing, Face, Paint, Rgba, Text, Viewport, rectangle};

const SURPRISE: Rgba = Rgba::hex(0xffd23f);
const PLATE: Rgba = Rgba::hex(0x4a4a4a);
/// Under this width in dots, a unit on a screen has no room for a badge.
const LEAST_FOR_BADGE: f64 = 20.0;

impl Drawing {
    /// A label on a small plate.
    pub fn tag(&mut self, label: &str, at: Point, size: f64, color: Rgba) {
        let text = Text::new(label, at, size, color.contrast())
            .face(Face::Bold)
            .within(size * 11.5);
        let plate = Point::new(text.width() + size * 0.6, size * 1.35);
        let paint = Paint::fill(color).outlined(size / 10.0, Rgba::WHITE);
        self.polygon(rectangle(at - plate * 0.5, plate), paint);
        self.text(text);
    }
}

pub(super) fn draw(
    drawing: &mut Drawing,
    snapshot: &Snapshot,
    pieces: &[Piece],
    viewport: &Viewport,
) {
    for piece in pieces {
        let (unit, width) = (&snapshot.units[piece.placement.unit], piece.width());
        if unit.is_surprised {
            let (at, radius) = (piece.corners[0], (width * 0.2).clamp(2.0, 6.5));
            drawing.circle(
                at,
                radius,
                Paint::fill(SURPRISE).outlined(radius / 6.0, PLATE),
            );
            if viewport.resolves(radius, 4.0) {
                drawing.text(Text::new("!", at, radius * 1.6, Rgba::BLACK).face(Face::Bold));
            }
        }
        if let Some(badge) = &unit.badge
            && piece.above == 0
            && viewport.resolves(width, LEAST_FOR_BADGE)
        {
            // The top of a counter has its name and any objective's star. The left of a base has its symbol.
            let [front_left, front_right, _, back_left] = piece.corners;
            let is_counter = front_left.distance(back_left) > 0.9 * width;
            let at = if is_counter {
                (front_left + back_left) * 0.5
            } else {
                front_right
            };
            drawing.tag(badge, at, (width * 0.34).min(9.5), PLATE);
        }
    }
}
