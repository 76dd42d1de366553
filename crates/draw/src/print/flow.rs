//! Content that runs down columns and on to further pages.

use sandtable_model::{Point, Side};

use super::page::{ACCENT, FAINT, INK, MARGIN, blank, left};
use crate::markdown::Block;
use crate::paragraph::{LEADING, Paragraph, styled_lines};
use crate::{Align, Drawing, Face, Paint, Rgba, Text, markdown};

const GUTTER: f64 = 18.0;
/// The sizes that a short part is tried at, to save a page, and the most pages that are short.
const REDUCTIONS: [f64; 2] = [0.95, 0.9];
const SHORT: usize = 4;

/// Pages while they are filled.
pub(super) struct Flow {
    done: Vec<Drawing>,
    page: Drawing,
    columns: usize,
    column: usize,
    /// How much of this column is used.
    used: f64,
}

impl Flow {
    pub(super) fn new(size: Point, columns: usize) -> Self {
        Self {
            done: Vec::new(),
            page: blank(size),
            columns,
            column: 0,
            used: 0.0,
        }
    }

    /// The pages that `write` fills, a little reduced if that saves one. It is not for anything
    /// that is printed to scale.
    pub(super) fn fitted(size: Point, columns: usize, write: impl Fn(&mut Self)) -> Vec<Drawing> {
        let lay_out = |size| {
            let mut flow = Self::new(size, columns);
            write(&mut flow);
            flow.finish()
        };
        let whole = lay_out(size);
        let reduced = |scale: f64| {
            let pages = lay_out((size - MARGIN * 2.0) * scale.recip() + MARGIN * 2.0);
            let on_paper = |large| {
                let mut page = blank(size);
                page.place(large, MARGIN * (1.0 - scale), scale);
                page
            };
            (pages.len() < whole.len()).then(|| pages.into_iter().map(on_paper).collect())
        };
        let may_shrink = (2..=SHORT).contains(&whole.len());
        let mut scales = REDUCTIONS.into_iter().filter(|_| may_shrink);
        scales.find_map(reduced).unwrap_or(whole)
    }

    /// The page that the latest content is on.
    pub(super) fn page(&mut self) -> &mut Drawing {
        &mut self.page
    }

    /// The width of a column.
    pub(super) fn width(&self) -> f64 {
        (self.page.size.x - 2.0 * MARGIN.x + GUTTER) / self.columns as f64 - GUTTER
    }

    /// The height of a column.
    pub(super) fn height(&self) -> f64 {
        self.page.size.y - 2.0 * MARGIN.y
    }

    /// Goes to the top of the next column, unless this one is empty.
    pub(super) fn next_column(&mut self) {
        if self.used > 0.0 {
            (self.column, self.used) = ((self.column + 1) % self.columns, 0.0);
            if self.column == 0 {
                let next = blank(self.page.size);
                self.done.push(std::mem::replace(&mut self.page, next));
            }
        }
    }

    /// Goes to the next column unless `height` is left in this one, and says whether it did.
    pub(super) fn need(&mut self, height: f64) -> bool {
        let is_full = self.used > 0.0 && self.used + height > self.height();
        if is_full {
            self.next_column();
        }
        is_full
    }

    /// Takes `height` in one piece, and gives its top left.
    pub(super) fn reserve(&mut self, height: f64) -> Point {
        self.need(height);
        let top = MARGIN + Point::new((self.width() + GUTTER) * self.column as f64, self.used);
        self.used += height;
        top
    }

    /// Adds a drawing at `scale` in the middle of the column, cut off at its own edges. It gives
    /// the drawing's top left. A page takes only one.
    pub(super) fn figure(&mut self, figure: Drawing, scale: f64) -> Point {
        let size = figure.size * scale;
        let top = self.reserve(size.y + 4.0) + Point::new((self.width() - size.x) / 2.0, 0.0);
        // The mask covers the rest of the page, so all but the white ground goes back on above it.
        let content = self.page.shapes.split_off(1);
        self.page.place(figure, top, scale);
        self.page.mask(top, size);
        self.page.shapes.extend(content);
        top
    }

    /// Leaves space, except at the top of a column.
    pub(super) fn gap(&mut self, height: f64) {
        if self.used > 0.0 {
            self.used += height;
        }
    }

    pub(super) fn title(&mut self, text: &str) {
        self.paragraph(text, Face::Display, 22.0, INK);
    }

    /// A heading that stays with the first `following` points of what comes after it.
    pub(super) fn heading(&mut self, text: &str, following: f64) {
        self.gap(10.0);
        self.need(19.0 + following);
        let (top, width) = (self.reserve(19.0), self.width());
        let heading = left(text, top + Point::new(0.0, 7.0), 11.0, ACCENT);
        self.page.text(heading.face(Face::Display).within(width));
        self.page
            .line([0.0, width].map(|x| top + Point::new(x, 15.5)), 0.7, ACCENT);
    }

    pub(super) fn paragraph(&mut self, text: &str, face: Face, size: f64, color: Rgba) {
        let paragraph = Paragraph::new(text, face, size, self.width());
        for mut line in paragraph.texts(Point::default(), color) {
            let height = paragraph.line_height();
            line.at = self.reserve(height) + Point::new(0.0, height / 2.0);
            self.page.text(line.align(Align::Left));
        }
        self.gap(4.0);
    }

    /// Text in Markdown.
    pub(super) fn markdown(&mut self, text: &str, size: f64) {
        markdown::blocks(text)
            .into_iter()
            .for_each(|block| self.block(block, size));
    }

    pub(super) fn block(&mut self, block: Block, size: f64) {
        let indent = block.depth.min(6) as f64 * size * 1.8;
        let lines = styled_lines(&block, size, self.width() - indent);
        let height = size * LEADING;
        if block.heading.is_some() {
            self.gap(3.0);
            self.need(3.0 * height);
        }
        let mut marker = block.marker;
        for line in lines {
            let start = self.reserve(height) + Point::new(indent, height / 2.0);
            if let Some(marker) = marker.take() {
                let at = start - Point::new(size * 0.5, 0.0);
                self.page
                    .text(Text::new(marker, at, size, INK).align(Align::Right));
            }
            for (across, face, text) in line {
                self.page
                    .text(left(&text, start + Point::new(across, 0.0), size, INK).face(face));
            }
        }
        self.gap(if block.depth > 0 { 2.0 } else { 4.0 });
    }

    /// Plain text in the usual type.
    pub(super) fn text(&mut self, text: &str) {
        self.paragraph(text, Face::Regular, 9.0, INK);
    }

    /// A remark in small type.
    pub(super) fn note(&mut self, text: &str) {
        self.paragraph(text, Face::Regular, 7.5, FAINT);
    }

    /// A band in a side's colour, with its name.
    pub(super) fn banner(&mut self, side: &Side) {
        let (top, width, color) = (self.reserve(30.0), self.width(), Rgba::from(side.color));
        self.page
            .rectangle(top, Point::new(width, 26.0), Paint::fill(color));
        let name = left(
            &side.name,
            top + Point::new(8.0, 13.0),
            13.0,
            color.contrast(),
        );
        self.page
            .text(name.face(Face::Display).within(width - 16.0));
    }

    pub(super) fn finish(mut self) -> Vec<Drawing> {
        if self.used > 0.0 || self.column > 0 {
            self.done.push(self.page);
        }
        self.done
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_part_is_reduced_only_if_a_tenth_saves_a_page() {
        let size = Point::new(400.0, 1000.0) + MARGIN * 2.0;
        let pages = |rows| {
            Flow::fitted(size, 1, |flow| {
                (0..rows).for_each(|_| _ = flow.reserve(9.99))
            })
        };
        assert_eq!([100, 111, 112].map(|rows| pages(rows).len()), [1, 1, 2]);
        assert_eq!(pages(111)[0].size, size);
    }
}
