//! The figures of a finished run: each table in a card, under its plot.

use egui::{Align, Layout, Rect, RichText, Ui, vec2};
use sandtable_playtest::balance::{Study, Summary};
use sandtable_playtest::report::{CAVEAT, Cell, Table, Topic};

use super::plots;
use crate::map::color32;
use crate::theme::{self, Palette};
use crate::widgets;

/// Beyond this the eye loses a row between its name and its figures.
const WIDEST: f32 = 940.0;
const ROW_HEIGHT: f32 = 24.0;
const BAR_WIDTH: f32 = 48.0;

pub(super) fn show(ui: &mut Ui, study: &Study, tables: &[Table]) {
    widgets::page(ui, "balance results", |ui| {
        ui.set_max_width(ui.available_width().min(WIDEST));
        ui.heading(study.summary.seeds.to_string());
        ui.weak(CAVEAT);
        for table in tables {
            ui.add_space(8.0);
            widgets::card_frame(ui).show(ui, |ui| {
                ui.label(RichText::new(&table.title).font(theme::bold(15.0)));
                if !table.note.is_empty() {
                    ui.weak(&table.note);
                }
                match table.topic {
                    Topic::Results => split(ui, &study.summary),
                    Topic::Sweep => plots::curve(ui, study),
                    Topic::Length => plots::lengths(ui, &study.summary),
                    _ => {}
                }
                grid(ui, table);
            });
        }
    });
}

/// All the games as one bar, divided by result.
fn split(ui: &mut Ui, summary: &Summary) {
    let (_, whole) = ui.allocate_space(vec2(ui.available_width(), 36.0));
    let mut left = whole.left();
    for standing in summary
        .standings
        .iter()
        .filter(|standing| standing.games > 0)
    {
        let width = whole.width() * summary.per_game(standing.games) as f32;
        let part = Rect::from_x_y_ranges(left..=left + width, whole.y_range());
        left += width;
        let painter = ui.painter();
        painter.rect_filled(part.shrink2(vec2(0.5, 0.0)), 3, color32(standing.color));
        let ink = color32(standing.color.contrast());
        let percent = format!("{:.1}%", standing.share.percent);
        let labels = [format!("{}  {percent}", standing.name), percent];
        let labels = labels.map(|text| painter.layout_no_wrap(text, theme::bold(14.0), ink));
        if let Some(label) = labels
            .into_iter()
            .find(|label| label.size().x + 12.0 < width)
        {
            painter.galley(part.center() - label.size() / 2.0, label, ink);
        }
    }
}

fn grid(ui: &mut Ui, table: &Table) {
    let heads = table.columns.iter().map(|head| Cell::from(&**head));
    row(ui, &Vec::from_iter(heads), table, true);
    for cells in &table.rows {
        row(ui, cells, table, false);
    }
}

/// The first column takes twice the room of the others, unless it holds only swept values.
fn row(ui: &mut Ui, cells: &[Cell], table: &Table, is_head: bool) {
    let (_, whole) = ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT));
    let palette = Palette::of(ui);
    if !is_head {
        let above = whole.top() - ui.spacing().item_spacing.y / 2.0;
        ui.painter()
            .hline(whole.x_range(), above, (1.0, palette.line));
    }
    let weight = |column: usize| match (table.topic, column) {
        (Topic::Sweep, _) if column == 0 || column + 1 == cells.len() => 0.5,
        (_, 0) => 2.0,
        _ => 1.0,
    };
    let unit = whole.width() / (0..cells.len()).map(weight).sum::<f32>();
    let mut left = whole.left();
    for (column, cell) in cells.iter().enumerate() {
        let rect = Rect::from_x_y_ranges(left..=left + unit * weight(column), whole.y_range());
        left = rect.right();
        let layout = match column {
            0 => Layout::left_to_right(Align::Center),
            _ => Layout::right_to_left(Align::Center),
        };
        let mut ui = ui.new_child(egui::UiBuilder::new().max_rect(rect).layout(layout));
        let fill = cell.color.map_or(palette.weak, color32);
        if let Some(share) = cell.bar {
            let (_, track) = ui.allocate_space(vec2(BAR_WIDTH, 7.0));
            let bar = track.with_max_x(track.left() + BAR_WIDTH * share as f32);
            ui.painter().rect_filled(track, 0, palette.line);
            ui.painter().rect_filled(bar, 0, fill);
        } else if cell.color.is_some() {
            let (_, swatch) = ui.allocate_space(vec2(10.0, 10.0));
            ui.painter().rect_filled(swatch, 2, fill);
        }
        let ink = if is_head { palette.weak } else { palette.text };
        if !cell.text.is_empty() {
            ui.add(egui::Label::new(RichText::new(&cell.text).color(ink)).truncate());
        }
    }
}
