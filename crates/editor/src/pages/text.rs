//! A file's text, with line numbers and its problems beside their lines.

use std::collections::BTreeMap;
use std::ops::Range;

use egui::text::{CCursor, CCursorRange, LayoutJob};
use egui::{
    Align, Align2, Frame, Id, Margin, Rect, ScrollArea, TextBuffer, TextEdit, TextFormat,
    TextStyle, Ui, pos2,
};
use sandtable_compiler::Diagnostic;
use sandtable_document::Edit;

use crate::ViewContext;
use crate::theme::Palette;
use crate::widgets::turn_page;

/// A text box lays out all that it holds on each key, so a long file is shown in pages.
const PAGE_BYTES: usize = 30_000;
const GUTTER: i8 = 54;

#[derive(Default)]
pub(super) struct TextPane {
    /// The revision of the document that `text` is from.
    revision: Option<u64>,
    text: String,
    /// Where each page but the last ends in `text`.
    ends: Vec<usize>,
    page: usize,
    /// It is fixed when the file is first shown, so that typing does not move the pages' edges.
    page_lines: Option<usize>,
    /// A line to put the cursor on, from 1.
    wanted_line: Option<usize>,
}

/// The problems in one of the document's own files.
pub(super) fn problems_in<'a>(
    cx: &ViewContext<'a>,
    file: &'a str,
) -> impl Iterator<Item = &'a Diagnostic> {
    let is_here = move |found: &&Diagnostic| {
        found
            .location
            .as_ref()
            .is_some_and(|at| at.depth == 0 && at.name == file)
    };
    cx.diagnostics().iter().filter(is_here)
}

impl TextPane {
    pub(super) fn at(line: Option<usize>) -> Self {
        Self {
            wanted_line: line,
            ..Self::default()
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, cx: &ViewContext<'_>, file: &str) {
        if self.revision.replace(cx.document.revision()) != self.revision {
            self.text = cx.document.plain_text(file).unwrap_or_default();
            self.find_pages();
        }
        let (first_line, bytes) = self.turn_pages(ui);
        let mut shown = self.text[bytes.clone()].to_owned();
        let id = Id::unique(("text", file, first_line));
        let wanted = self.wanted_line.take().map(|line| {
            let lines = shown
                .split_inclusive('\n')
                .take(line.saturating_sub(first_line));
            CCursor::new(lines.map(|line| line.chars().count()).sum::<usize>())
        });
        if let Some(cursor) = wanted {
            let mut state = TextEdit::load_state(ui, id).unwrap_or_default();
            state.cursor.set_char_range(Some(CCursorRange::one(cursor)));
            state.store(ui, id);
            ui.memory_mut(|memory| memory.request_focus(id));
        }

        ui.painter()
            .rect_filled(ui.available_rect_before_wrap(), 0, cx.palette.card);
        let size = ui.available_size();
        ScrollArea::both()
            .id_salt(id)
            .auto_shrink(false)
            .show(ui, |ui| {
                let mut layouter = |ui: &Ui, text: &dyn TextBuffer, _: f32| {
                    ui.painter().layout_job(coloured(ui, text.as_str()))
                };
                let margin = Margin {
                    left: GUTTER,
                    ..Margin::same(8)
                };
                let edit = TextEdit::multiline(&mut shown)
                    .id(id)
                    .code_editor()
                    .layouter(&mut layouter);
                let output = edit
                    .frame(Frame::NONE.inner_margin(margin))
                    .desired_width(size.x)
                    .min_size(size)
                    .show(ui);
                let origin = output.galley_pos.to_vec2();
                let rows = output
                    .galley
                    .rows
                    .iter()
                    .map(|row| row.rect().translate(origin));
                annotate(ui, cx, file, (first_line..).zip(rows));
                if let Some(cursor) = wanted {
                    ui.scroll_to_rect(
                        output.galley.pos_from_cursor(cursor).translate(origin),
                        Some(Align::Center),
                    );
                }
                let response = output.response.response;
                if response
                    .accessible_name(format!("Text of {file}"))
                    .changed()
                {
                    self.text.replace_range(bytes, &shown);
                    // If the edit is refused, the text is read again all the same.
                    self.revision = None;
                    cx.edit_in_gesture(
                        id,
                        format!("Type in {file}"),
                        [Edit::Text(file.to_owned(), std::mem::take(&mut self.text))],
                    );
                }
            });
    }

    fn find_pages(&mut self) {
        let page_lines = *self.page_lines.get_or_insert_with(|| {
            let line_bytes = self.text.len() / self.text.lines().count().max(1);
            (PAGE_BYTES / line_bytes.max(25)).max(1)
        });
        let line_ends = self.text.match_indices('\n').map(|(at, _)| at);
        self.ends = line_ends.skip(page_lines - 1).step_by(page_lines).collect();
    }

    /// The first line and the bytes of the page that is shown.
    fn turn_pages(&mut self, ui: &mut Ui) -> (usize, Range<usize>) {
        let (page_lines, ends) = (self.page_lines.unwrap_or(1), &self.ends);
        if let Some(line) = self.wanted_line {
            self.page = line.saturating_sub(1) / page_lines;
        }
        self.page = self.page.min(ends.len());
        if !ends.is_empty() {
            Frame::NONE.inner_margin(8).show(ui, |ui| {
                ui.horizontal(|ui| {
                    turn_page(
                        ui,
                        &mut self.page,
                        ends.len(),
                        ["Earlier lines", "Later lines"],
                    );
                    ui.weak(format!("Page {} of {}", self.page + 1, ends.len() + 1));
                });
            });
        }
        let start = self
            .page
            .checked_sub(1)
            .map_or(0, |previous| ends[previous] + 1);
        (
            self.page * page_lines + 1,
            start..ends.get(self.page).copied().unwrap_or(self.text.len()),
        )
    }
}

/// Numbers the visible lines, and writes each problem after its line.
fn annotate(ui: &Ui, cx: &ViewContext<'_>, file: &str, lines: impl Iterator<Item = (usize, Rect)>) {
    let (painter, visible) = (ui.painter(), ui.clip_rect());
    let font = TextStyle::Monospace.resolve(ui.style());
    let is_visible = |(_, row): &(usize, Rect)| visible.y_range().intersects(row.y_range());
    let lines: BTreeMap<usize, Rect> = lines.filter(is_visible).collect();
    let line_of = |found: &Diagnostic| found.span().map(|span| span.start.line);
    let problems: Vec<&Diagnostic> = problems_in(cx, file)
        .filter(|found| line_of(found).is_some_and(|line| lines.contains_key(&line)))
        .collect();
    for (number, row) in lines {
        let on_line = problems
            .iter()
            .filter(|found| line_of(found) == Some(number));
        let worst = on_line.max_by_key(|found| found.severity());
        let color = worst.map_or(cx.palette.weak.gamma_multiply(0.7), |found| {
            cx.palette.severity(found.severity())
        });
        painter.text(
            pos2(row.left() - 12.0, row.center().y),
            Align2::RIGHT_CENTER,
            number,
            font.clone(),
            color,
        );
        if let Some(found) = worst {
            painter.rect_filled(
                Rect::from_x_y_ranges(visible.x_range(), row.y_range()),
                0,
                color.gamma_multiply(0.12),
            );
            let after = pos2(row.right() + 24.0, row.center().y);
            painter.text(
                after,
                Align2::LEFT_CENTER,
                &found.message,
                egui::FontId::proportional(12.0),
                color,
            );
        }
    }
}

/// Tints headers, strings and comments. It goes line by line, so a slip cannot tint the whole file.
fn coloured(ui: &Ui, text: &str) -> LayoutJob {
    let palette = Palette::of(ui);
    let font = TextStyle::Monospace.resolve(ui.style());
    let mut job = LayoutJob::default();
    let mut add =
        |text: &str, color| job.append(text, 0.0, TextFormat::simple(font.clone(), color));
    add("", palette.text);
    for mut rest in text.split_inclusive('\n') {
        let plain = if rest.starts_with('[') {
            palette.accent
        } else {
            palette.text
        };
        while let Some(at) = rest.find(['#', '"']) {
            add(&rest[..at], plain);
            let is_comment = rest[at..].starts_with('#');
            let close = rest[at + 1..].find('"').filter(|_| !is_comment);
            let end = close.map_or(rest.len(), |close| at + close + 2);
            let color = match is_comment {
                true => palette.weak,
                false => palette.good,
            };
            add(&rest[at..end], color);
            rest = &rest[end..];
        }
        add(rest, plain);
    }
    job
}
