//! A rule system's own state: hands, tracks, pools, the round bar and the lanes of engagements.

use egui::{
    Align, Align2, Button, CollapsingHeader, Color32, FontId, Label, Layout, Rect, RichText,
    ScrollArea, Sense, Ui, UiBuilder, Vec2, pos2, vec2,
};
use sandtable_engine::{Chit, Choice, Content, Lane, OfferId, Panel};

use super::playback::Playback;
use super::script::PlayerAction;
use crate::theme::{self, Palette, side_color};
use crate::widgets;

/// Where a panel goes, as seen from the map.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Berth {
    Beside,
    Below,
    /// A bar comes and goes with each player's turn, and must not move the map as it does.
    Over,
}

fn visible(playback: &Playback, berth: Berth) -> impl Iterator<Item = &Panel> {
    playback.snapshot().panels.iter().filter(move |panel| {
        berth
            == match panel.content {
                Content::Track(_) | Content::Lanes { .. } => Berth::Below,
                Content::Bar(..) => Berth::Over,
                _ => Berth::Beside,
            }
    })
}

pub(super) fn has_wide(playback: &Playback) -> bool {
    visible(playback, Berth::Below).next().is_some()
}

/// Lays the bars side by side, each after its title, in the margin along the top of the `map`.
pub(super) fn show_bars(ui: &mut Ui, map: Rect, playback: &Playback) {
    const LARGEST: Vec2 = vec2(360.0, 20.0);
    const GAP: f32 = 4.0;
    let count = visible(playback, Berth::Over).count().max(1);
    let width = ((map.width() - GAP) / count as f32).min(LARGEST.x);
    for (index, panel) in visible(playback, Berth::Over).enumerate() {
        let corner = map.min + vec2(GAP + index as f32 * width, GAP);
        let card = Rect::from_min_size(corner, vec2(width - GAP, LARGEST.y));
        ui.painter().rect_filled(card, 4, Palette::of(ui).card);
        let row = UiBuilder::new()
            .id_salt(("bar", index))
            .max_rect(card.shrink2(vec2(GAP, 0.0)));
        let ui = &mut ui.new_child(row.layout(Layout::left_to_right(Align::Center)));
        ui.set_clip_rect(card);
        ui.label(RichText::new(&panel.title).font(theme::bold(11.0)));
        show(ui, panel);
    }
}

pub(super) fn show_narrow(ui: &mut Ui, playback: &Playback) {
    for (index, panel) in visible(playback, Berth::Beside).enumerate() {
        // Two sides may have panels of one title, and their tables need ids of their own.
        ui.push_id(index, |ui| {
            let header = CollapsingHeader::new(theme::strong(&panel.title)).default_open(true);
            header.show_unindented(ui, |ui| show(ui, panel));
        });
    }
}

pub(super) fn show_wide(ui: &mut Ui, playback: &mut Playback) {
    let mut action = None;
    for (index, panel) in visible(playback, Berth::Below).enumerate() {
        widgets::caption(ui, &panel.title);
        ui.push_id(index, |ui| match &panel.content {
            Content::Track(boxes) => action = track(ui, boxes, playback).or(action.take()),
            _ => show(ui, panel),
        });
    }
    action.into_iter().for_each(|action| playback.act(action));
}

fn show(ui: &mut Ui, panel: &Panel) {
    match &panel.content {
        Content::Facts(facts) => {
            for (name, value) in facts {
                ui.horizontal_wrapped(|ui| {
                    ui.weak(name);
                    ui.label(value);
                });
            }
        }
        Content::Table(_, rows) if rows.is_empty() => drop(ui.weak("None")),
        Content::Table(heads, rows) => table(ui, heads, rows),
        Content::Cards(cards) if cards.is_empty() => drop(ui.weak("No cards")),
        Content::Cards(cards) => {
            for (name, text) in cards {
                widgets::card_frame(ui)
                    .inner_margin(vec2(8.0, 3.0))
                    .show(ui, |ui| {
                        ui.set_width(ui.available_width());
                        ui.label(RichText::new(name).font(theme::display(11.5)))
                            .on_hover_text(text);
                    });
            }
        }
        &Content::Bar(used, steps) => bar(ui, used, steps),
        Content::Lanes {
            ticks, now, lanes, ..
        } => time_axis(ui, ticks, *now, lanes),
        _ => {}
    }
}

/// Columns of figures keep their width. Those of names share the rest, and are whole in a tooltip.
fn table(ui: &mut Ui, heads: &[String], rows: &[Vec<String>]) {
    const ROW_HEIGHT: f32 = 16.0;
    const GAP: f32 = 6.0;
    let (head_font, font) = (FontId::proportional(10.5), FontId::proportional(11.5));
    let measure = |text: &str, font: &FontId| {
        let galley =
            ui.painter()
                .layout_no_wrap(text.to_owned(), font.clone(), Color32::PLACEHOLDER);
        galley.size().x.ceil() + 1.0
    };
    let mut widths = Vec::from_iter(heads.iter().enumerate().map(|(column, head)| {
        let longest = rows
            .iter()
            .filter_map(|row| row.get(column))
            .max_by_key(|cell| cell.len());
        let words = head.split(' ').map(|word| measure(word, &head_font));
        words.fold(longest.map_or(0.0, |cell| measure(cell, &font)), f32::max)
    }));
    let mut room = ui.available_width() - GAP * heads.len() as f32;
    let mut by_width = Vec::from_iter(widths.iter_mut());
    by_width.sort_by(|one, other| one.total_cmp(other));
    for (width, left) in by_width.into_iter().zip((1..=heads.len()).rev()) {
        *width = width.min(room / left as f32).max(8.0);
        room -= *width;
    }
    let line = |ui: &mut Ui, cells: &mut dyn Iterator<Item = Label>| {
        ui.horizontal_top(|ui| {
            for (cell, &width) in cells.zip(&widths) {
                ui.allocate_ui_with_layout(
                    vec2(width, ROW_HEIGHT),
                    Layout::top_down(Align::Min),
                    |ui| {
                        ui.set_min_size(vec2(width, ROW_HEIGHT));
                        ui.add(cell);
                    },
                );
            }
        });
    };
    ui.spacing_mut().item_spacing = vec2(GAP, 1.0);
    ui.spacing_mut().interact_size.y = ROW_HEIGHT;
    let head = |head: &String| Label::new(RichText::new(head).font(head_font.clone()).weak());
    line(
        ui,
        &mut heads.iter().map(|text| {
            if text.contains(' ') {
                head(text).wrap()
            } else {
                head(text).truncate()
            }
        }),
    );
    let area = ScrollArea::vertical()
        .max_height(ROW_HEIGHT * 30.0)
        .min_scrolled_height(ROW_HEIGHT * 30.0);
    area.show_rows(ui, ROW_HEIGHT, rows.len(), |ui, shown| {
        let cell = |cell: &String| Label::new(RichText::new(cell).font(font.clone())).truncate();
        for row in &rows[shown] {
            line(ui, &mut row.iter().map(cell));
        }
    });
}

/// Returns the move of a chit that has been dragged to a box, while the decision offers that.
fn track(ui: &mut Ui, boxes: &[(String, Vec<Chit>)], playback: &Playback) -> Option<PlayerAction> {
    let (world, mut action) = (playback.scenario.world(), None);
    ui.columns(boxes.len().max(1), |columns| {
        for (number, (ui, (label, chits))) in (1..).zip(columns.iter_mut().zip(boxes)) {
            let shown = widgets::card_frame(ui).inner_margin(4).show(ui, |ui| {
                ui.set_width(ui.available_width());
                ui.set_min_height(34.0);
                ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
                ui.spacing_mut().interact_size.y = 14.0;
                ui.spacing_mut().button_padding.x = 2.0;
                ui.label(RichText::new(label).size(10.5).weak());
                for chit in chits {
                    let text = RichText::new(&chit.label).size(10.0).color(Color32::WHITE);
                    let face = Button::new(text)
                        .fill(side_color(&world.sides[chit.side]))
                        .small()
                        .truncate();
                    if playback
                        .decision()
                        .is_some_and(|decision| decision.find(&chit.offer).is_some())
                    {
                        let face = ui
                            .add(face.sense(Sense::drag()))
                            .accessible_name(format!("Chit of {}", chit.label));
                        face.on_hover_and_drag_cursor(egui::CursorIcon::Grab)
                            .dnd_set_drag_payload(chit.offer.clone());
                    } else {
                        ui.add(face.sense(Sense::hover()));
                    }
                }
            });
            let zone = shown.response;
            zone.widget_info(|| {
                egui::WidgetInfo::labeled(egui::Role::Group, true, format!("Box {label}"))
            });
            if zone.dnd_hover_payload::<OfferId>().is_some() {
                ui.painter().rect_stroke(
                    zone.rect,
                    6,
                    (2.0, Palette::of(ui).accent),
                    egui::StrokeKind::Inside,
                );
                action = zone
                    .dnd_release_payload::<OfferId>()
                    .map(|offer| PlayerAction::Chose((*offer).clone(), Choice::Number(number)));
            }
        }
    });
    action
}

fn bar(ui: &mut Ui, used: u32, steps: u32) {
    let palette = Palette::of(ui);
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 16.0), Sense::hover());
    response.widget_info(|| {
        egui::WidgetInfo::labeled(egui::Role::Label, true, format!("{used} of {steps} used"))
    });
    let painter = ui.painter();
    let width = rect.width() / steps.max(1) as f32;
    for step in 0..steps {
        let corner = rect.min + vec2(step as f32 * width, 0.0);
        let cell = Rect::from_min_size(corner, vec2(width - 2.0, rect.height()));
        let (fill, ink) = match step.cmp(&used) {
            std::cmp::Ordering::Less => (palette.accent, palette.page),
            std::cmp::Ordering::Equal => (palette.accent_wash, palette.text),
            std::cmp::Ordering::Greater => (palette.card, palette.weak),
        };
        painter.rect(cell, 3, fill, (1.0, palette.line), egui::StrokeKind::Inside);
        let font = theme::bold(11.0);
        painter.text(cell.center(), Align2::CENTER_CENTER, step + 1, font, ink);
    }
}

fn time_axis(ui: &mut Ui, ticks: &[(f64, String)], now: f64, lanes: &[Lane]) {
    const LANE: f32 = 15.0;
    let (Some(&(start, _)), Some(&(end, _))) = (ticks.first(), ticks.last()) else {
        return;
    };
    let palette = Palette::of(ui);
    let (axis, _) = ui.allocate_exact_size(vec2(ui.available_width(), 14.0), Sense::hover());
    let span = (axis.left() + 18.0)..=(axis.right() - 24.0);
    let x = |minutes: f64| {
        let share = (minutes - start) / (end - start).max(1e-9);
        egui::lerp(span.clone(), share.clamp(0.0, 1.0) as f32)
    };
    let (font, painter) = (FontId::proportional(10.5), ui.painter());
    for (minutes, label) in ticks {
        let at = pos2(x(*minutes), axis.top());
        painter.text(at, Align2::CENTER_TOP, label, font.clone(), palette.weak);
    }
    let height = LANE * 6.0;
    let area = ScrollArea::vertical()
        .max_height(height)
        .min_scrolled_height(height);
    area.stick_to_bottom(true).show(ui, |ui| {
        let size = vec2(ui.available_width(), height.max(LANE * lanes.len() as f32));
        let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
        let painter = ui.painter();
        for (minutes, _) in ticks {
            painter.vline(x(*minutes), rect.y_range(), (1.0, palette.line));
        }
        for (row, lane) in lanes.iter().enumerate() {
            let top = rect.top() + LANE * row as f32;
            let (left, right) = (x(lane.from), x(lane.to.unwrap_or(now)));
            let bar =
                Rect::from_x_y_ranges(left..=right.max(left + 2.0), top + 2.0..=top + LANE - 2.0);
            painter.rect_filled(bar, 2, lane.to.map_or(palette.accent, |_| palette.weak));
            let (anchor, align) = match bar.center().x < rect.center().x {
                true => (bar.right_center() + vec2(4.0, 0.0), Align2::LEFT_CENTER),
                false => (bar.left_center() - vec2(4.0, 0.0), Align2::RIGHT_CENTER),
            };
            painter.text(anchor, align, &lane.label, font.clone(), palette.text);
        }
        painter.vline(x(now), rect.y_range(), (1.5, palette.error));
    });
}
