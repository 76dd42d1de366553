//! A picture in a drawing, and the part of it that a file may hold.

use std::sync::Arc;

use sandtable_model::Point;
use sandtable_model::board::Bounds;

use crate::{Picture, rectangle};

/// The pixels that are kept beyond the last in sight, for smoothing to draw on.
const SELVAGE: f64 = 1.0;

/// A picture laid on a rectangle at any angle.
#[derive(Clone, Debug)]
pub struct Image {
    /// The picture.
    pub picture: Arc<Picture>,
    /// Where its top left corner lies.
    pub corner: Point,
    /// The step along its top edge.
    pub across: Point,
    /// The step down its left edge.
    pub down: Point,
    /// How strongly it shows, from 0 to 1.
    pub opacity: f64,
    /// The part of the drawing in which it can be seen.
    pub(crate) window: Bounds,
}

impl Image {
    /// The columns and rows of a scan that are in sight, if any are, with no more than
    /// `pixels_per_dot`. So a file holds neither the rest of the scanned page nor needless detail.
    pub(crate) fn in_sight(&self, pixels_per_dot: f64) -> Option<Self> {
        if !self.picture.is_scan() {
            return Some(self.clone());
        }
        let corners = rectangle(self.window.min, self.window.max - self.window.min);
        let span = |edge: Point, pixels: u32| {
            let along = |point: Point| (point - self.corner).dot(edge) / edge.dot(edge);
            let places = corners.map(|corner| along(corner) * f64::from(pixels));
            let first = places.into_iter().fold(f64::INFINITY, f64::min);
            let last = places.into_iter().fold(f64::NEG_INFINITY, f64::max);
            let span = (first - SELVAGE) as u32..((last + SELVAGE).ceil() as u32).min(pixels);
            (!span.is_empty()).then_some(span)
        };
        let [width, height] = self.picture.size();
        let (columns, rows) = (span(self.across, width)?, span(self.down, height)?);
        let right = self.across * (1.0 / f64::from(width));
        let down = self.down * (1.0 / f64::from(height));
        Some(Self {
            corner: self.corner + right * columns.start.into() + down * rows.start.into(),
            across: right * columns.len() as f64,
            down: down * rows.len() as f64,
            picture: Arc::new(
                self.picture
                    .part(columns, rows, pixels_per_dot * right.length()),
            ),
            ..*self
        })
    }

    /// The matrix that lays a picture of `size` on it, as SVG and PDF write one.
    pub(crate) fn matrix(&self, size: [u32; 2]) -> [f64; 6] {
        let right = self.across * (1.0 / f64::from(size[0]));
        let down = self.down * (1.0 / f64::from(size[1]));
        let Point { x, y } = self.corner;
        [right.x, right.y, down.x, down.y, x, y]
    }
}
