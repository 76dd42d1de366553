//! The scenario's own events in a game: their marks on the slider, their news, and what each of the
//! others still waits for.

use egui::{CollapsingHeader, Label, Rect, RichText, Sense, Shape, Ui, WidgetInfo, pos2, vec2};
use sandtable_engine::{Event, EventStatus};
use sandtable_model::{Clause, EventIx, ScenarioEvent, Span, World};

use super::playback::Playback;
use crate::theme::{self, Palette};
use crate::widgets;

/// The lines of one log at which an event of the scenario happens. A log only grows, so each line
/// is read once.
#[derive(Default)]
pub(super) struct Happenings {
    read: usize,
    found: Vec<(usize, EventIx)>,
}

fn happenings(playback: &Playback) -> Vec<(usize, EventIx)> {
    let (world, mut known) = (playback.scenario.world(), playback.happenings.borrow_mut());
    if world.events.is_empty() {
        return Vec::new();
    }
    let happening = |line: Event<'_>| {
        let data = (line.kind() == "event").then(|| line.data())?;
        Some((
            line.index(),
            world.event_named(data.get("event")?.as_str()?)?,
        ))
    };
    let unread = std::mem::replace(&mut known.read, playback.len())..playback.len();
    known
        .found
        .extend(unread.filter_map(|line| happening(playback.event(line)?)));
    known.found.clone()
}

/// Marks the events above the slider. Returns the line of the one that was clicked.
pub(super) fn show_marks(ui: &Ui, playback: &Playback, slider: Rect) -> Option<usize> {
    let (world, palette) = (playback.scenario.world(), Palette::of(ui));
    // The handle stops short of each end by its radius.
    let rail = slider.x_range().shrink(slider.height() / 2.5);
    let x = |line: usize| egui::lerp(rail, (line + 1) as f32 / playback.len().max(1) as f32);
    let (all, mut clicked) = (happenings(playback), None);
    for together in all.chunk_by(|&(one, _), &(next, _)| x(next) - x(one) < 6.0) {
        let (line, _) = together[together.len() - 1];
        let tip = pos2(x(line), slider.top() + 4.0);
        let names = together
            .iter()
            .take(8)
            .map(|&(_, event)| world.events[event].name.as_str());
        let names = Vec::from_iter(names).join(", ");
        let rect = Rect::from_center_size(tip - vec2(0.0, 4.0), vec2(12.0, 12.0));
        let mark = ui.interact(rect, ui.scope_id().with(("event", line)), Sense::click());
        mark.widget_info(|| {
            WidgetInfo::labeled(egui::Role::Button, true, format!("Go to {names}"))
        });
        let color = if line < playback.cursor() || mark.hovered() {
            palette.accent
        } else {
            palette.weak
        };
        let corners = vec![tip, tip + vec2(-4.5, -8.0), tip + vec2(4.5, -8.0)];
        ui.painter()
            .add(Shape::convex_polygon(corners, color, egui::Stroke::NONE));
        clicked = clicked.or(mark.on_hover_text(&names).clicked().then_some(line));
    }
    clicked
}

/// The news of the turn that is shown, as far as the cursor.
pub(super) fn show_news(ui: &mut Ui, playback: &Playback) {
    let (world, palette) = (playback.scenario.world(), Palette::of(ui));
    let lines = playback.start_of(playback.snapshot().turn)..playback.cursor();
    let recent = happenings(playback)
        .into_iter()
        .filter(|(line, _)| lines.contains(line));
    let news = recent.filter_map(|(_, event)| {
        let event = &world.events[event];
        Some((&event.name, event.news.as_ref()?))
    });
    let news = Vec::from_iter(news);
    if news.is_empty() {
        return;
    }
    widgets::caption(ui, "News");
    let area = egui::ScrollArea::vertical().id_salt("news");
    area.max_height(ui.available_height() * 0.35)
        .show(ui, |ui| {
            for (name, text) in news {
                let frame = widgets::card_frame(ui).stroke((1.0, palette.accent));
                frame.inner_margin(vec2(9.0, 5.0)).show(ui, |ui| {
                    ui.set_width(ui.available_width());
                    ui.spacing_mut().item_spacing.y = 1.0;
                    ui.label(RichText::new(name).font(theme::display(12.0)));
                    ui.label(text);
                });
            }
        });
    ui.add_space(4.0);
}

/// How each event stands. A side's view has nothing to tell of that.
pub(super) fn show_standing(ui: &mut Ui, playback: &Playback) {
    let (world, statuses) = (playback.scenario.world(), &playback.snapshot().events);
    if statuses.is_empty() {
        return;
    }
    let mut events = Vec::from_iter(world.events.iter().zip(statuses));
    events.sort_by_key(|(event, status)| {
        let soonest = event.soonest.as_ref().ok().copied();
        (status.times >= event.times, status.first_turn.or(soonest))
    });
    let header = CollapsingHeader::new(theme::strong("Events")).default_open(true);
    header.show_unindented(ui, |ui| {
        for (event, status) in events {
            ui.scope(|ui| standing(ui, world, event, status));
        }
    });
    ui.add_space(6.0);
}

fn standing(ui: &mut Ui, world: &World, event: &ScenarioEvent, status: &EventStatus) {
    let palette = Palette::of(ui);
    ui.spacing_mut().item_spacing.y = 1.0;
    let sign = if status.times > 0 { "◆" } else { "◇" };
    widgets::one_line(ui, format!("{sign} {}", event.name));
    let mut note = |text: String, color| {
        ui.horizontal_top(|ui| {
            ui.spacing_mut().interact_size.y = 0.0;
            ui.add_space(13.0);
            ui.add(Label::new(RichText::new(text).size(11.5).color(color)).wrap());
        });
    };
    if let Some(turn) = status.first_turn {
        let again = (status.times > 1).then(|| format!(", {} times in all", status.times));
        let lasting = (status.is_in_force && !event.changes.is_empty()).then_some("; in force");
        let (again, lasting) = (again.unwrap_or_default(), lasting.unwrap_or_default());
        note(
            format!("Happened in turn {turn}{again}{lasting}"),
            palette.good,
        );
    }
    if status.times >= event.times {
        return;
    }
    for (clause, &holds) in event.when.clauses.iter().zip(&status.clauses_hold) {
        let (word, color) = match clause {
            _ if holds => ("Holds:", palette.weak),
            Clause::ByTurn(_) | Clause::ByTime(_) => ("No longer so:", palette.warning),
            _ => ("Waits until", palette.warning),
        };
        note(format!("{word} {}", clause.describe(world)), color);
    }
    if status.clauses_hold.iter().all(|&holds| holds) {
        let text = match event.chance {
            _ if event.waits_for_card => "Waits for its card".to_owned(),
            Some(chance) => match world.calendar.between_tries() {
                span @ Span::Time(_) => format!("{}% chance every {span}", chance.0),
                _ => format!("{}% chance as each turn opens", chance.0),
            },
            None if event.when.clauses.is_empty() => "Due as the next turn opens".to_owned(),
            None => "Due if this is still so as a turn opens".to_owned(),
        };
        note(text, palette.weak);
    }
}
