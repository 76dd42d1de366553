//! The log, as far as the end of the turn that is shown.

use egui::text::{LayoutJob, TextWrapping};
use egui::{Align, FontId, ScrollArea, Sense, Ui, WidgetInfo, vec2};
use sandtable_engine::Event;

use super::board::MOST_EVENTS;
use super::filter::Filter;
use super::playback::Playback;
use super::script::Moment;
use crate::theme::{self, Palette};
use crate::{ViewContext, widgets};

/// Room for two lines of text. Rows of one height let a log of any length scroll at no cost.
const ROW_HEIGHT: f32 = 35.0;

#[derive(Default)]
pub(super) struct Log {
    /// The cursor that the log last scrolled to.
    followed: usize,
    filter: Filter,
}

impl Log {
    /// Returns the event that was clicked.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        cx: &ViewContext<'_>,
        playback: &Playback,
    ) -> Option<usize> {
        let (world, cursor) = (playback.scenario.world(), playback.cursor());
        match playback.viewer() {
            Some(side) => {
                widgets::caption(ui, &format!("Log: known to {}", world.sides[side].name))
            }
            None => widgets::caption(ui, "Log"),
        };
        let Some(last) = cursor.checked_sub(1).and_then(|last| playback.event(last)) else {
            let advice = "Press Next turn, or play. An edit replays the game to the same moment.";
            widgets::empty_state(ui, "Nothing has happened yet", advice);
            return None;
        };
        egui::Panel::bottom("latest event")
            .frame(egui::Frame::NONE)
            .resizable(false)
            .show(ui, |ui| {
                ui.add_space(6.0);
                widgets::card_frame(ui).show(ui, |ui| latest(ui, playback, last));
            });

        let is_refiltered = self.filter.show(ui, || cx.selection.units(world));
        let (end, mut listing) = (
            playback.start_of(last.turn().next()),
            playback.listing.borrow_mut(),
        );
        let lines = listing.lines(&self.filter, end, |index| playback.event(index));
        if lines.is_empty() {
            let advice = "Nothing of the kind has happened by the end of this turn.";
            widgets::empty_state(ui, "No line passes the filters", advice);
            return None;
        }
        let rows_before = |event: usize| lines.partition_point(|&line| line < event);
        let mut picked = None;
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().auto_shrink(false).show_rows(
            ui,
            ROW_HEIGHT,
            lines.len(),
            |ui, range| {
                if std::mem::replace(&mut self.followed, cursor) != cursor || is_refiltered {
                    // The end of a turn is reached in one step, and is read from its beginning.
                    let (row, align) = match playback.moment() {
                        Moment::After(_) => (
                            rows_before(playback.start_of(last.turn())),
                            Some(Align::Min),
                        ),
                        _ => (rows_before(cursor).saturating_sub(1), None),
                    };
                    widgets::scroll_to_row(ui, row, range.start, ROW_HEIGHT, align);
                }
                for event in range.filter_map(|row| playback.event(*lines.get(row)?)) {
                    if row(ui, event, cursor) {
                        picked = Some(event.index());
                    }
                }
            },
        );
        picked
    }
}

/// The last event before the cursor in full, or else the turn that it ends.
fn latest(ui: &mut Ui, playback: &Playback, last: Event<'_>) {
    let (cursor, turn) = (playback.cursor(), last.turn());
    ui.set_width(ui.available_width());
    ui.set_min_height(72.0);
    if matches!(playback.moment(), Moment::After(_)) && last.kind() != "game-over" {
        let count = cursor - playback.start_of(turn);
        let events = widgets::counted(count, "event");
        let shown = if count > MOST_EVENTS {
            format!("the last {MOST_EVENTS} of its {events}")
        } else {
            format!("its {events} together")
        };
        widgets::caption(ui, &format!("The end of turn {turn}"));
        ui.weak(format!(
            "The map shows {shown}. Click one for its place and its arithmetic."
        ));
    } else {
        let kind = last.kind().replace('-', " ");
        widgets::caption(ui, &format!("Turn {turn}: {kind}"));
        ui.label(last.text());
    }
    if let Some(fault) = playback.fault().filter(|_| cursor == playback.len()) {
        ui.colored_label(Palette::of(ui).error, widgets::sentence(fault));
    }
}

/// Returns whether it was clicked.
fn row(ui: &mut Ui, event: Event<'_>, cursor: usize) -> bool {
    let palette = Palette::of(ui);
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::click());
    let (text, is_latest) = (event.text(), event.index() + 1 == cursor);
    response.widget_info(|| WidgetInfo::selected(egui::Role::Button, true, is_latest, &text));
    let is_heading = matches!(event.kind(), "turn" | "game-over");
    if is_latest || response.hovered() {
        let opacity = if is_latest { 1.0 } else { 0.5 };
        let wash = palette.accent_wash.gamma_multiply(opacity);
        ui.painter().rect_filled(rect, 3, wash);
    }
    let opacity = if is_heading { 1.0 } else { 0.4 };
    let rule = palette.line.gamma_multiply(opacity);
    ui.painter().hline(rect.x_range(), rect.top(), (1.0, rule));
    let color = match event.kind() {
        _ if event.index() >= cursor => palette.weak,
        "order-refused" => palette.warning,
        _ => palette.text,
    };
    let font = if is_heading {
        theme::bold(12.5)
    } else {
        FontId::proportional(12.0)
    };
    let mut job = LayoutJob::simple(text.clone(), font, color, 0.0);
    job.wrap = TextWrapping {
        max_width: rect.width() - 16.0,
        max_rows: 2,
        ..TextWrapping::default()
    };
    let galley = ui.painter().layout_job(job);
    let is_cut = galley.elided;
    let corner = rect.left_center() + vec2(4.0, -galley.size().y / 2.0);
    ui.painter().galley(corner, galley, color);
    let is_clicked = response.clicked();
    if is_cut {
        response.on_hover_text(text);
    }
    is_clicked
}
