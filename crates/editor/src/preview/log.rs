//! The log, as far as the end of the turn that is shown.

use egui::text::{LayoutJob, TextWrapping};
use egui::{Align, Align2, Color32, FontId, Response, ScrollArea, Sense, Ui, WidgetInfo, vec2};
use sandtable_engine::{Event, Part};
use sandtable_model::{Side, World};

use super::filter::{Filter, side_of};
use super::listing::{Folds, Request, Row};
use super::playback::Playback;
use super::script::Moment;
use crate::theme::{self, Palette};
use crate::{ViewContext, widgets};

/// Room for two lines of text. Rows of one height let a log of any length scroll at no cost.
const ROW_HEIGHT: f32 = 35.0;
const INDENT: f32 = 12.0;

#[derive(Default)]
pub(super) struct Log {
    /// The cursor that the log last scrolled to.
    followed: usize,
    filter: Filter,
    folds: Folds,
    /// The map has all of the turn so far, and not only the step in hand.
    pub shows_whole_turn: bool,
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
                ui.checkbox(&mut self.shows_whole_turn, "Draw the whole turn on the map");
            });

        let (end, mut listing) = (
            playback.start_of(last.turn().next()),
            playback.listing.borrow_mut(),
        );
        listing.read(end, |index| playback.event(index));
        let before = self.folds;
        let mut is_relisted = self
            .filter
            .show(ui, world, &listing.kinds, || cx.selection.units(world));
        ui.horizontal_wrapped(|ui| {
            ui.add_enabled_ui(self.filter.is_open(), |ui| {
                ui.checkbox(&mut self.folds.phases, "Fold phases");
                ui.checkbox(&mut self.folds.battles, "Fold battles");
            });
        });
        is_relisted |= before != self.folds;
        let in_hand = matches!(playback.moment(), Moment::During(..)).then_some(last.index());
        let request = Request {
            filter: self.filter.clone(),
            folds: self.folds,
            events: end,
            in_hand,
        };
        let rows = listing.rows(request, world, |index| playback.event(index));
        if rows.is_empty() {
            let advice = "Nothing of the kind has happened by the end of this turn.";
            widgets::empty_state(ui, "No line passes the filters", advice);
            return None;
        }
        let rows_before = |event: usize| rows.partition_point(|&(index, _)| index < event);
        let (mut picked, mut toggled) = (None, None);
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().auto_shrink(false).show_rows(
            ui,
            ROW_HEIGHT,
            rows.len(),
            |ui, range| {
                if std::mem::replace(&mut self.followed, cursor) != cursor || is_relisted {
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
                for (index, row) in rows.get(range).unwrap_or_default() {
                    match (row, playback.event(*index)) {
                        (&Row::Event { depth, is_folded }, Some(event)) => {
                            let line = Line::of(event, world, cursor, cx.palette);
                            let response =
                                line.show(ui, f32::from(depth) * INDENT, is_folded.is_some());
                            picked = picked.or(response.clicked().then_some(*index));
                            toggled = toggled.or(is_folded.and_then(|is_folded| {
                                fold(ui, &response, depth, is_folded, &line.text).then_some(*index)
                            }));
                        }
                        (Row::Summary(side, text), _) => drop(
                            Line::summary(text, &world.sides[*side], cx.palette)
                                .show(ui, 0.0, false),
                        ),
                        _ => {}
                    }
                }
            },
        );
        toggled.into_iter().for_each(|head| listing.toggle(head));
        picked
    }
}

/// The last event before the cursor in full, or else the turn that it ends.
fn latest(ui: &mut Ui, playback: &Playback, last: Event<'_>) {
    let (cursor, turn) = (playback.cursor(), last.turn());
    ui.set_width(ui.available_width());
    ui.set_min_height(56.0);
    if matches!(playback.moment(), Moment::After(_)) && last.kind() != "game-over" {
        widgets::caption(ui, &format!("The end of turn {turn}"));
        ui.weak(
            "The map shows its losses. Click a line to see that step, and press F7 for the next.",
        );
    } else {
        let caption = match last.kind() {
            "turn" => format!("The start of turn {turn}"),
            kind => format!("Turn {turn}: {}", kind.replace('-', " ")),
        };
        widgets::caption(ui, &caption);
        ui.label(last.text());
    }
    if let Some(fault) = playback.fault().filter(|_| cursor == playback.len()) {
        ui.colored_label(Palette::of(ui).error, widgets::sentence(fault));
    }
}

/// One row of the log, as it looks.
struct Line {
    text: String,
    font: FontId,
    color: Color32,
    /// The colour of its side.
    stripe: Option<Color32>,
    wash: Option<Color32>,
    is_latest: bool,
}

impl Line {
    fn of(event: Event<'_>, world: &World, cursor: usize, palette: &Palette) -> Self {
        let part = event.part();
        Self {
            text: event.text(),
            font: match part {
                Part::Turn => theme::bold(12.5),
                Part::Phase => theme::bold(11.5),
                _ => FontId::proportional(12.0),
            },
            color: match event.kind() {
                _ if event.index() >= cursor => palette.weak,
                "order-refused" => palette.warning,
                _ => palette.text,
            },
            stripe: side_of(event, world).map(|side| theme::side_color(&world.sides[side])),
            wash: (part == Part::Turn).then_some(palette.line.gamma_multiply(0.6)),
            is_latest: event.index() + 1 == cursor,
        }
    }

    fn summary(text: &str, side: &Side, palette: &Palette) -> Self {
        let color = theme::side_color(side);
        Self {
            text: text.to_owned(),
            font: FontId::proportional(12.0),
            color: palette.text,
            stripe: Some(color),
            wash: Some(color.gamma_multiply(0.13)),
            is_latest: false,
        }
    }

    fn show(&self, ui: &mut Ui, indent: f32, can_fold: bool) -> Response {
        let palette = Palette::of(ui);
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::click());
        response.widget_info(|| {
            WidgetInfo::selected(egui::Role::Button, true, self.is_latest, &self.text)
        });
        let wash = match self.is_latest {
            true => Some(palette.accent_wash),
            false => response
                .hovered()
                .then(|| palette.accent_wash.gamma_multiply(0.5))
                .or(self.wash),
        };
        ui.painter().rect_filled(rect, 2, wash.unwrap_or_default());
        ui.painter().hline(
            rect.x_range(),
            rect.top(),
            (1.0, palette.line.gamma_multiply(0.4)),
        );
        let stripe = rect.shrink2(vec2(0.0, 2.0)).with_max_x(rect.left() + 3.0);
        ui.painter()
            .rect_filled(stripe, 1, self.stripe.unwrap_or_default());
        let left = 8.0 + indent + if can_fold { INDENT } else { 0.0 };
        let mut job = LayoutJob::simple(self.text.clone(), self.font.clone(), self.color, 0.0);
        job.wrap = TextWrapping {
            max_width: rect.width() - left - 10.0,
            max_rows: 2,
            ..TextWrapping::default()
        };
        let galley = ui.painter().layout_job(job);
        let is_cut = galley.elided;
        ui.painter().galley(
            rect.left_center() + vec2(left, -galley.size().y / 2.0),
            galley,
            self.color,
        );
        if is_cut {
            response.on_hover_text(&self.text)
        } else {
            response
        }
    }
}

/// The arrow that folds what a row heads. Returns whether it was clicked.
fn fold(ui: &Ui, row: &Response, depth: u8, is_folded: bool, text: &str) -> bool {
    let left = row.rect.left() + 4.0 + f32::from(depth) * INDENT;
    let rect = row.rect.with_min_x(left).with_max_x(left + INDENT + 2.0);
    let response = ui.interact(rect, row.id.with("fold"), Sense::click());
    let (sign, verb) = if is_folded {
        ("▸", "Unfold")
    } else {
        ("▾", "Fold")
    };
    response
        .widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, format!("{verb}: {text}")));
    ui.painter().text(
        rect.center(),
        Align2::CENTER_CENTER,
        sign,
        FontId::proportional(12.0),
        Palette::of(ui).weak,
    );
    response.clicked()
}
