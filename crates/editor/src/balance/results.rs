//! The figures of a finished run: each table in a card, under its plot. Hovering reads a value off a
//! plot.

use egui::{Align, Layout, Rect, RichText, Ui, vec2};
use egui_plot::{Bar, BarChart, FilledArea, HoverPosition, Line, Plot, Points};
use sandtable_playtest::balance::{Estimate, Study, Summary};
use sandtable_playtest::report::{CAVEAT, Cell, Table, Topic};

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
        if let Some(choice) = study.summary.choice() {
            ui.label(choice);
        }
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
                    Topic::Sweep => curve(ui, study),
                    Topic::Length => lengths(ui, &study.summary),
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
    let standings = summary.standings.iter();
    for standing in standings.filter(|standing| standing.games > 0) {
        let width = whole.width() * summary.per_game(standing.games) as f32;
        let part = Rect::from_x_y_ranges(left..=left + width, whole.y_range());
        left += width;
        let painter = ui.painter();
        painter.rect_filled(part.shrink2(vec2(0.5, 0.0)), 3, color32(standing.color));
        let ink = color32(standing.color.contrast());
        let percent = format!("{:.1}%", standing.share.percent);
        let labels = [format!("{}  {percent}", standing.name), percent];
        let labels = labels.map(|text| painter.layout_no_wrap(text, theme::bold(14.0), ink));
        let mut labels = labels.into_iter();
        if let Some(label) = labels.find(|label| label.size().x + 12.0 < width) {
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

/// Percentages of games. It stays still, so that the wheel scrolls the page.
fn plot<'a>(ui: &Ui, axis: &str) -> Plot<'a> {
    Plot::new(axis)
        .height(220.0)
        .x_axis_label(axis)
        .y_axis_formatter(|mark, _| format!("{}%", mark.value))
        .y_axis_min_width(40.0)
        .grid_color(Palette::of(ui).line)
        .show_grid([false, true])
        .grid_spacing(8.0..=40.0)
        .show_background(false)
        .show_crosshair(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_drag(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
}

/// The share of games that end in each turn, stacked by result.
fn lengths(ui: &mut Ui, summary: &Summary) {
    let lengths = summary.lengths();
    let [_, .., (last, _)] = &lengths[..] else {
        return;
    };
    let percent = |games: u64| 100.0 * summary.per_game(games);
    let standings = summary.standings.iter().enumerate();
    let charts = standings.map(|(index, standing)| {
        let bars = lengths.iter().map(|(turn, counts)| {
            Bar::new(turn.0.into(), percent(counts[index]))
                .base_offset(percent(counts[..index].iter().sum()))
                .width(0.76)
                .fill(color32(standing.color))
                .stroke(egui::Stroke::NONE)
        });
        let name = standing.name.clone();
        BarChart::new(&name, bars.collect()).element_formatter(Box::new(move |bar, _| {
            format!("{name}, in turn {}: {:.1}%", bar.argument, bar.value)
        }))
    });
    let charts: Vec<_> = charts.collect();
    let shown = plot(ui, "Last turn")
        .include_x(0.5)
        .include_x(f64::from(last.0) + 0.5)
        .x_axis_formatter(|mark, _| match mark.value {
            turn if turn >= 1.0 && turn.fract() == 0.0 => turn.to_string(),
            _ => String::new(),
        })
        .show(ui, |plot| {
            charts.into_iter().for_each(|chart| plot.bar_chart(chart))
        });
    shown.response.accessible_name("Games by last turn");
}

/// Each result's share against the swept number, in the band of its interval.
fn curve(ui: &mut Ui, study: &Study) {
    let Some((points, sweep)) = study.curve().zip(study.sweeps.first()) else {
        return;
    };
    let xs: Vec<_> = points.iter().map(|(x, _)| *x).collect();
    let read_off = |hover: &HoverPosition<'_>| match hover {
        HoverPosition::NearDataPoint {
            plot_name,
            position,
            ..
        } => Some(format!(
            "{plot_name}, at {}: {:.1}%",
            position.x, position.y
        )),
        _ => None,
    };
    let frame = plot(ui, &sweep.path.to_string())
        .include_y(0)
        .include_y(100);
    let shown = frame.label_formatter(read_off).show(ui, |plot| {
        for (index, standing) in study.summary.standings.iter().enumerate().rev() {
            let shares = points.iter().map(|(_, run)| run.standings[index].share);
            let each = |part: fn(Estimate) -> f64| Vec::from_iter(shares.clone().map(part));
            let (name, ink) = (&standing.name, color32(standing.color));
            let (lows, highs) = (each(|share| share.low), each(|share| share.high));
            let band = FilledArea::new(name, &xs, &lows, &highs);
            plot.add(band.fill_color(ink.gamma_multiply(0.2)).allow_hover(false));
            let line = Vec::from_iter(xs.iter().zip(shares).map(|(&x, y)| [x, y.percent]));
            plot.line(Line::new(name, line.clone()).color(ink).width(2.0));
            plot.points(Points::new(name, line).color(ink).radius(4.0));
        }
    });
    shown.response.accessible_name("Win rates by swept value");
}
