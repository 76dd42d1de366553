//! The timeline: a row for each event, arrival, withdrawal and opening, and lines for what waits.

use std::sync::{Arc, Weak};

use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Align2, Color32, FontId, Painter, Pos2, Rangef, Rect, ScrollArea, Sense, Shape, Stroke, Ui,
    WidgetInfo, pos2, vec2,
};
use sandtable_model::paths::SCENARIO;
use sandtable_model::{KeyPath, Scenario, World};

use super::schedule::{self, Axis, Row, Sort};
use crate::theme::{self, Palette};
use crate::{Command, ViewContext, widgets};

const ROW_HEIGHT: f32 = 18.0;
const NAMES_WIDTH: f32 = 200.0;
/// How far a mark stands from the line that opens its turn.
const INSET: f32 = 10.0;

#[derive(Default)]
pub(super) struct Timeline {
    rows: Vec<Row>,
    made_for: Weak<Scenario>,
    /// The event that it last scrolled to.
    followed: Option<KeyPath>,
}

/// Where places on the axis are on the screen.
#[derive(Clone, Copy)]
struct Scale {
    span: Rangef,
    length: f64,
}

impl Scale {
    fn x(self, place: f64) -> f32 {
        egui::lerp(self.span, (place / self.length).clamp(0.0, 1.0) as f32)
    }
}

impl Timeline {
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        cx: &ViewContext<'_>,
        scenario: &Arc<Scenario>,
        shown: Option<&KeyPath>,
    ) {
        let (world, axis) = (scenario.world(), Axis(scenario.world()));
        if self.made_for.as_ptr() != Arc::as_ptr(scenario) {
            (self.rows, self.made_for) = (schedule::rows(world), Arc::downgrade(scenario));
        }
        let scale = Scale {
            span: Rangef::new(
                ui.max_rect().left() + NAMES_WIDTH,
                ui.max_rect().right() - 12.0,
            ),
            length: axis.length(),
        };
        let ticks = axis.ticks((scale.span.span() / 66.0) as usize);
        ui.spacing_mut().item_spacing.y = 0.0;
        heading(ui, axis, scale, &ticks);
        let is_new = self.followed.as_ref() != shown;
        self.followed = shown.cloned();
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            if self.rows.is_empty() {
                ui.add_space(8.0);
                ui.weak(
                    "Events, arrivals and withdrawals will be shown here, each where it is due.",
                );
            }
            let size = vec2(ui.available_width(), ROW_HEIGHT * self.rows.len() as f32);
            let (_, all) = ui.allocate_space(size);
            let rect_of = |index: usize| {
                let corner = all.min + vec2(0.0, ROW_HEIGHT * index as f32);
                Rect::from_min_size(corner, vec2(all.width(), ROW_HEIGHT))
            };
            let is_shown = |row: &Row| shown.is_some() && row.path.as_ref() == shown;
            if let Some(index) = self.rows.iter().position(is_shown) {
                ui.painter()
                    .rect_filled(rect_of(index), 3, cx.palette.accent_wash);
                if is_new {
                    ui.scroll_to_rect(rect_of(index), None);
                }
            }
            for &tick in &ticks {
                ui.painter()
                    .vline(scale.x(tick), all.y_range(), (1.0, cx.palette.line));
            }
            let mark_of = |index: usize| {
                let due = self.rows[index].due?;
                Some(pos2(
                    scale.x(due.soonest) + INSET,
                    rect_of(index).center().y,
                ))
            };
            for (index, row) in self.rows.iter().enumerate() {
                for &awaited in &row.waits_for {
                    if let Some((from, to)) = mark_of(awaited).zip(mark_of(index))
                        && ui.is_rect_visible(Rect::from_two_pos(from, to).expand(2.0))
                    {
                        let is_lit = is_shown(row) || is_shown(&self.rows[awaited]);
                        let color = if is_lit {
                            cx.palette.accent
                        } else {
                            cx.palette.weak
                        };
                        let elbow = vec![from, pos2(from.x, to.y), to];
                        ui.painter().line(elbow, Stroke::new(1.3, color));
                    }
                }
            }
            for (index, row) in self.rows.iter().enumerate() {
                if ui.is_rect_visible(rect_of(index)) {
                    draw_row(ui.painter(), world, row, rect_of(index), scale);
                    self.react(ui, cx, axis, index, rect_of(index));
                }
            }
        });
    }

    fn react(&self, ui: &Ui, cx: &ViewContext<'_>, axis: Axis<'_>, index: usize, rect: Rect) {
        let row = &self.rows[index];
        let mut text = match row.due {
            None => format!("{}: never", row.name),
            Some(due) => {
                let (place, date) = axis.names(due.soonest);
                let date = date.map(|date| format!(" ({date})")).unwrap_or_default();
                let doubt = if due.is_certain {
                    ""
                } else {
                    " at the soonest"
                };
                format!("{}: {place}{date}{doubt}", row.name)
            }
        };
        for &awaited in &row.waits_for {
            text += &format!(", waits on {}", self.rows[awaited].name);
        }
        let response = ui.interact(rect, ui.scope_id().with(("row", index)), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, &text));
        if response.on_hover_text_at_pointer(text).clicked()
            && let Some(path) = row.path.clone()
        {
            match SCENARIO.events.holds(&path) {
                true => cx.select([path]),
                false => cx.send(Command::Reveal(path)),
            }
        }
    }
}

fn heading(ui: &mut Ui, axis: Axis<'_>, scale: Scale, ticks: &[f64]) {
    let palette = Palette::of(ui);
    let top = ui.cursor().top();
    widgets::caption(ui, "Timeline");
    ui.label(
        egui::RichText::new("◆ certain   ◇ at the soonest")
            .size(10.5)
            .weak(),
    );
    ui.add_space(4.0);
    let mut day = String::new();
    for &tick in ticks {
        let (place, date) = axis.names(tick);
        // The day is named where it changes.
        let (place, date) = match date {
            Some(date) => (widgets::sentence(&place), date),
            None if place.contains(',') => (String::new(), place),
            None => (widgets::sentence(&place), String::new()),
        };
        let (upper, lower) = match date.split_once(", ") {
            Some((new, time)) if place.is_empty() => {
                let is_new = std::mem::replace(&mut day, new.to_owned()) != new;
                (
                    time.to_owned(),
                    if is_new {
                        new.to_owned()
                    } else {
                        String::new()
                    },
                )
            }
            Some((new, time)) if std::mem::replace(&mut day, new.to_owned()) == new => {
                (place, time.to_owned())
            }
            _ => (place, date.replace(", ", " ")),
        };
        let (corner, painter) = (pos2(scale.x(tick) + 3.0, top), ui.painter());
        painter.text(
            corner,
            Align2::LEFT_TOP,
            upper,
            theme::bold(10.5),
            palette.text,
        );
        let font = FontId::proportional(10.0);
        painter.text(
            corner + vec2(0.0, 13.0),
            Align2::LEFT_TOP,
            lower,
            font,
            palette.weak,
        );
    }
}

fn draw_row(painter: &Painter, world: &World, row: &Row, rect: Rect, scale: Scale) {
    let palette = Palette::of(painter.ctx());
    let font = FontId::proportional(12.0);
    let indent = if row.waits_for.is_empty() { 4.0 } else { 16.0 };
    let mut name = LayoutJob::simple_singleline(row.name.clone(), font.clone(), palette.text);
    name.wrap = TextWrapping::truncate_at_width(NAMES_WIDTH - indent - 6.0);
    let name = painter.layout_job(name);
    let corner = rect.left_center() + vec2(indent, -name.size().y / 2.0);
    painter.galley(corner, name, palette.text);

    let y = rect.center().y;
    let Some(due) = row.due else {
        let at = pos2(scale.span.min + 4.0, y);
        painter.text(
            at,
            Align2::LEFT_CENTER,
            "never happens",
            font,
            palette.warning,
        );
        return;
    };
    let color = match row.sort {
        Sort::Event => palette.accent,
        Sort::Opening => palette.good,
        Sort::Arrival(side) | Sort::Withdrawal(side) => {
            theme::side_color(&world.sides[side]).lerp_to_gamma(palette.text, 0.25)
        }
    };
    let at = pos2(scale.x(due.soonest) + INSET, y);
    let end = row
        .lasts
        .map(|lasts| scale.x(due.soonest + lasts).max(at.x));
    if let Some(end) = end {
        let bar = Rect::from_x_y_ranges(at.x..=end, y - 4.0..=y + 4.0);
        painter.rect_filled(bar, 3, color.gamma_multiply(0.35));
    }
    if !due.is_certain {
        let onward = [
            pos2(end.unwrap_or(at.x), y),
            pos2(scale.span.max.max(at.x), y),
        ];
        painter.extend(Shape::dashed_line(
            &onward,
            Stroke::new(1.0, color.gamma_multiply(0.6)),
            3.0,
            4.0,
        ));
    }
    draw_mark(
        painter,
        at,
        row.sort,
        if due.is_certain { color } else { palette.card },
        color,
    );
}

fn draw_mark(painter: &Painter, at: Pos2, sort: Sort, fill: Color32, outline: Color32) {
    let corners: &[(f32, f32)] = match sort {
        Sort::Event => &[(0.0, -6.0), (6.0, 0.0), (0.0, 6.0), (-6.0, 0.0)],
        Sort::Arrival(_) => &[(-4.0, -5.5), (6.0, 0.0), (-4.0, 5.5)],
        Sort::Withdrawal(_) => &[(4.0, -5.5), (4.0, 5.5), (-6.0, 0.0)],
        Sort::Opening => &[(-4.5, -4.5), (4.5, -4.5), (4.5, 4.5), (-4.5, 4.5)],
    };
    let corners = corners.iter().map(|&(x, y)| at + vec2(x, y));
    painter.add(Shape::convex_polygon(
        corners.collect(),
        fill,
        (1.4, outline),
    ));
}
