//! The plots of a finished run. Hovering reads a value off them.

use egui::Ui;
use egui_plot::{Bar, BarChart, FilledArea, HoverPosition, Line, Plot, Points};
use sandtable_playtest::balance::{Estimate, Study, Summary};

use crate::map::color32;
use crate::theme::Palette;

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
pub(super) fn lengths(ui: &mut Ui, summary: &Summary) {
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
pub(super) fn curve(ui: &mut Ui, study: &Study) {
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
            let each = |part: fn(Estimate) -> f64| {
                Vec::from_iter(
                    points
                        .iter()
                        .map(|(_, summary)| part(summary.standings[index].share)),
                )
            };
            let (name, ink) = (&standing.name, color32(standing.color));
            let band = FilledArea::new(
                name,
                &xs,
                &each(|share| share.low),
                &each(|share| share.high),
            );
            plot.add(band.fill_color(ink.gamma_multiply(0.2)).allow_hover(false));
            let line = xs
                .iter()
                .zip(each(|share| share.percent))
                .map(|(&x, y)| [x, y]);
            let line: Vec<_> = line.collect();
            plot.line(Line::new(name, line.clone()).color(ink).width(2.0));
            plot.points(Points::new(name, line).color(ink).radius(4.0));
        }
    });
    shown.response.accessible_name("Win rates by swept value");
}
