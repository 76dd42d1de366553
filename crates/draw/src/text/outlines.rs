//! The shapes of a text's letters, for a PNG and for what an SVG's reader might set wrongly.

use sandtable_model::Point;
use tiny_skia::PathBuilder;
use ttf_parser::{GlyphId, OutlineBuilder};

use super::{Line, Text};
use crate::shape::Axes;

impl Text {
    /// The outlines of `line`, which is this text shaped, in the drawing's dots. Spaces have none.
    pub(crate) fn letter_shapes(&self, line: &Line) -> Option<tiny_skia::Path> {
        let turned = Axes::along(self.at, self.direction());
        let mut pen = self.start(line);
        let mut path = PathBuilder::new();
        for run in &line.runs {
            let unit = run.font.unit() * self.size;
            for glyph in &run.glyphs {
                let offset = glyph.offset * self.size;
                let axes = Axes {
                    centre: turned.at(pen.x + offset.x, pen.y - offset.y),
                    right: turned.right * unit,
                    down: turned.down * -unit,
                };
                let mut tracer = Tracer {
                    path: &mut path,
                    axes,
                };
                run.font
                    .tables
                    .outline_glyph(GlyphId(glyph.id), &mut tracer);
                pen.x += glyph.advance * self.size;
            }
        }
        path.finish()
    }
}

struct Tracer<'p> {
    path: &'p mut PathBuilder,
    /// The glyph's own units, in which y runs up.
    axes: Axes,
}

impl Tracer<'_> {
    fn dots(&self, x: f32, y: f32) -> [f32; 2] {
        let Point { x, y } = self.axes.at(x.into(), y.into());
        [x as f32, y as f32]
    }
}

impl OutlineBuilder for Tracer<'_> {
    fn move_to(&mut self, x: f32, y: f32) {
        let [x, y] = self.dots(x, y);
        self.path.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let [x, y] = self.dots(x, y);
        self.path.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let ([x1, y1], [x, y]) = (self.dots(x1, y1), self.dots(x, y));
        self.path.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let ([x1, y1], [x2, y2], [x, y]) = (self.dots(x1, y1), self.dots(x2, y2), self.dots(x, y));
        self.path.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
