//! How much ornament a drawing has room for. Past that, bushes and trees would only hide each
//! other, so terrain is drawn plain. The work of a drawing is thus bounded by its area.

use std::cell::Cell;

use crate::Viewport;

/// The least that ornamented lines lie apart on average, in modules. A hedge is 0.15 wide.
const LINES_APART: f64 = 0.1;
/// How many times over the marks of areas may cover a drawing.
const LAYERS_OF_MARKS: f64 = 8.0;

pub(super) struct Room {
    /// The length of ornamented line that is left, in dots.
    lines: Cell<f64>,
    /// The area that is left for marks, in square dots.
    marks: Cell<f64>,
}

impl Room {
    pub(super) fn new(viewport: &Viewport, module: f64) -> Self {
        let area = (viewport.size.x + module) * (viewport.size.y + module);
        Self {
            lines: Cell::new(area / (module * LINES_APART).max(1.0)),
            marks: Cell::new(area * LAYERS_OF_MARKS),
        }
    }

    /// Takes room for `length` dots of ornamented line, if that much is left.
    pub(super) fn take_line(&self, length: f64) -> bool {
        let fits = length <= self.lines.get();
        if fits {
            self.lines.update(|left| left - length);
        }
        fits
    }

    pub(super) fn has_marks_left(&self) -> bool {
        self.marks.get() > 0.0
    }

    pub(super) fn take_marks(&self, area: f64) {
        self.marks.update(|left| left - area);
    }
}
