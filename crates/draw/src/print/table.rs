//! A ruled table whose columns take the width that their text needs.

use sandtable_model::Point;

use super::flow::Flow;
use super::page::{INK, RULE, TINT};
use crate::paragraph::Paragraph;
use crate::{Align, Drawing, Face, Paint, Rgba};

const SIZE: f64 = 8.0;
const PADDING: Point = Point::new(4.0, 2.2);
/// The size of the picture that a row may open with.
pub(super) const PICTURE: Point = Point::new(22.0, 14.0);
/// A column whose cells have no more characters than this is centred.
const BRIEF: usize = 9;

#[derive(Default)]
pub(super) struct Row {
    pub(super) picture: Option<Drawing>,
    pub(super) cells: Vec<String>,
}

impl<C: Into<Vec<String>>> From<C> for Row {
    fn from(cells: C) -> Self {
        Self {
            picture: None,
            cells: cells.into(),
        }
    }
}

struct Column {
    /// The place of its cells in a row.
    index: usize,
    width: f64,
    is_centred: bool,
    /// Whether it is to be written in, and so is ruled off from the one before.
    is_blank: bool,
}

pub(super) struct Table {
    heads: Vec<String>,
    rows: Vec<Row>,
}

impl Table {
    /// A cell that is to be written in. Its spaces keep its column, and give that room.
    pub(super) const BLANK: &str = "\u{a0}          \u{a0}         \u{a0}";

    /// Every row has a cell for each head. A column in which all are empty is left out.
    pub(super) fn new<H: Into<String>, R: Into<Row>>(
        heads: impl IntoIterator<Item = H>,
        rows: impl IntoIterator<Item = R>,
    ) -> Self {
        Self {
            heads: heads.into_iter().map(Into::into).collect(),
            rows: rows.into_iter().map(Into::into).collect(),
        }
    }

    /// Adds it below a heading, unless it has no rows. A table that is short, or is to be written in, is kept on one page.
    pub(super) fn draw(self, flow: &mut Flow, heading: &str) {
        if self.rows.is_empty() {
            return;
        }
        let has_pictures = self.rows.iter().any(|row| row.picture.is_some());
        let indent = if has_pictures {
            PICTURE.x + PADDING.x
        } else {
            0.0
        };
        let (columns, size) = self.columns(flow.width() - indent);
        let is_record = columns.iter().any(|column| column.is_blank);
        let tallest = flow.height() / 2.0;
        let set = |cells: &[String], is_head: bool| {
            let cell = |column: &Column| {
                let face = face_in(if is_head { 0 } else { column.index });
                let room = Point::new(column.width - 2.0 * PADDING.x, tallest);
                Paragraph::new(&cells[column.index], face, size, room.x).cut(room)
            };
            let cells: Vec<_> = columns.iter().map(cell).collect();
            // A pencil needs as tall a row as a picture does.
            let least = if has_pictures || is_record {
                PICTURE.y
            } else {
                0.0
            };
            let height = cells.iter().map(Paragraph::height).fold(least, f64::max);
            (cells, height + 2.0 * PADDING.y)
        };
        let put = |flow: &mut Flow, (cells, height): &(Vec<Paragraph>, f64), ground: Rgba| {
            let (top, width) = (flow.reserve(*height), flow.width());
            let page = flow.page();
            page.rectangle(top, Point::new(width, *height), Paint::fill(ground));
            for y in [0.0, *height] {
                page.line([0.0, width].map(|x| top + Point::new(x, y)), 0.4, RULE);
            }
            let mut x = indent;
            for (cell, column) in cells.iter().zip(&columns) {
                let (inset, align) = match column.is_centred {
                    true => (column.width / 2.0, Align::Centre),
                    false => (PADDING.x, Align::Left),
                };
                let at = top + Point::new(x + inset, (height - cell.height()) / 2.0);
                cell.draw(page, at, align, ground.contrast());
                if column.is_blank {
                    page.line([0.0, *height].map(|y| top + Point::new(x, y)), 0.4, RULE);
                }
                x += column.width;
            }
            top + Point::new(PADDING.x, (height - PICTURE.y) / 2.0)
        };

        let head = set(&self.heads, true);
        let body: Vec<_> = self.rows.iter().map(|row| set(&row.cells, false)).collect();
        let whole: f64 = body.iter().map(|(_, height)| height).sum();
        let most_kept = if is_record {
            0.8 * flow.height()
        } else {
            130.0
        };
        let kept = match whole < most_kept {
            true => whole,
            false => body[0].1.max(45.0),
        };
        flow.heading(heading, head.1 + kept);
        for (index, (row, cells)) in self.rows.into_iter().zip(&body).enumerate() {
            if flow.need(cells.1) || index == 0 {
                put(flow, &head, INK.mix(TINT, 0.16));
            }
            let at = put(flow, cells, if index % 2 == 0 { Rgba::WHITE } else { TINT });
            if let Some(picture) = row.picture {
                flow.page().place(picture, at, 1.0);
            }
        }
        flow.gap(4.0);
    }

    /// The columns that fill `width`, and the size of type at which their longest words fit.
    fn columns(&self, width: f64) -> (Vec<Column>, f64) {
        let cells = |index: usize| self.rows.iter().map(move |row| row.cells[index].as_str());
        let shown =
            (0..self.heads.len()).filter(|&index| cells(index).any(|cell| !cell.is_empty()));
        // For each column: its longest word, and its longest cell.
        let needs = shown.map(|index| {
            let measure = |face: Face, text| (face.width(text, SIZE) + 2.0 * PADDING.x).min(width);
            let face = face_in(index);
            let head = self.heads[index]
                .split(' ')
                .map(|word| measure(Face::Bold, word));
            let words = cells(index)
                .flat_map(|cell| cell.split(' '))
                .map(|word| measure(face, word));
            let least = head.chain(words).fold(0.0, f64::max).min(width / 3.0);
            let whole = cells(index).map(|cell| measure(face, cell));
            (index, least, whole.fold(least, f64::max))
        });
        let needs: Vec<_> = needs.collect();
        let least: f64 = needs.iter().map(|need| need.1).sum();
        let most: f64 = needs.iter().map(|need| need.2).sum();
        let shrink = (width / least).min(1.0);
        // Short cells get all that they need before long ones get any more.
        let mut spare = (width - least).max(0.0);
        let mut extra = vec![0.0; needs.len()];
        let mut order: Vec<_> = (0..needs.len()).collect();
        let want = |place: usize| needs[place].2 - needs[place].1;
        order.sort_by(|&a, &b| want(a).total_cmp(&want(b)));
        for (served, &place) in order.iter().enumerate() {
            extra[place] = want(place).min(spare / (needs.len() - served) as f64);
            spare -= extra[place];
        }
        let columns = needs
            .iter()
            .zip(extra)
            .map(|(&(index, least, longest), extra)| Column {
                index,
                width: least * shrink + extra + spare * longest / most,
                is_centred: index > 0 && cells(index).all(|cell| cell.chars().count() <= BRIEF),
                is_blank: cells(index).all(|cell| cell.starts_with(Self::BLANK)),
            });
        // The padding does not shrink, so the type must shrink by a little more.
        (columns.collect(), SIZE * shrink * shrink)
    }
}

/// The first column, which names the rows, is set as the heads are.
fn face_in(column: usize) -> Face {
    match column {
        0 => Face::Bold,
        _ => Face::Regular,
    }
}
