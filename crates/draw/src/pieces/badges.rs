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
        let text = lettered(label, at, size, color);
        let paint = Paint::fill(color).outlined(size / 10.0, Rgba::WHITE);
        self.polygon(plate(&text), paint);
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
        if let Some((badge, at, size)) = badge(piece, snapshot, viewport) {
            drawing.tag(badge, at, size, PLATE);
        }
    }
}

/// The words of a piece's badge, with their place and size.
fn badge<'s>(
    piece: &Piece,
    snapshot: &'s Snapshot,
    viewport: &Viewport,
) -> Option<(&'s str, Point, f64)> {
    let (words, width) = (
        snapshot.units[piece.placement.unit].badge.as_ref()?,
        piece.width(),
    );
    // The top of a counter has its name and any objective's star. The left of a base has its symbol.
    let [front_left, front_right, _, back_left] = piece.corners;
    let at = match front_left.distance(back_left) > 0.9 * width {
        true => (front_left + back_left) * 0.5,
        false => front_right,
    };
    let is_shown = piece.above == 0 && viewport.resolves(width, LEAST_FOR_BADGE);
    is_shown.then(|| (&words[..], at, (width * 0.34).min(9.5)))
}

/// The corners of a piece's badge, which names keep clear of.
pub(crate) fn outline(
    piece: &Piece,
    snapshot: &Snapshot,
    viewport: &Viewport,
) -> Option<[Point; 4]> {
    let (words, at, size) = badge(piece, snapshot, viewport)?;
    Some(plate(&lettered(words, at, size, PLATE)))
}

fn lettered(label: &str, at: Point, size: f64, color: Rgba) -> Text {
    Text::new(label, at, size, color.contrast())
        .face(Face::Bold)
        .within(size * 11.5)
}

fn plate(text: &Text) -> [Point; 4] {
    let size = Point::new(text.width() + text.size * 0.6, text.size * 1.35);
    rectangle(text.at - size * 0.5, size)
}
