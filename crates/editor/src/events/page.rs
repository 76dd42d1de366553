//! One event: its sentence, and the lines that make it.

use egui::{Label, RichText, Ui};
use sandtable_model::paths::{ENTRY, EVENT, SCENARIO};
use sandtable_model::{KeyPath, ScenarioEvent, Span};

use super::effects;
use crate::form::{self, Condition, Input, Line, Part, add_button, led, own_problems};
use crate::{ViewContext, widgets};

fn linked<'a>(cx: &ViewContext<'a>, event: &KeyPath) -> Option<&'a ScenarioEvent> {
    let world = cx.world()?;
    Some(&world.events[world.event_named(form::id_of(event))?])
}

/// The events whose conditions speak of this one.
fn followers<'a>(cx: &ViewContext<'a>, event: &KeyPath) -> Vec<&'a ScenarioEvent> {
    let Some(world) = cx.world() else {
        return Vec::new();
    };
    let event = world.event_named(form::id_of(event));
    let follows = |other: &&ScenarioEvent| other.when.events().any(|named| Some(named) == event);
    world.events.iter().filter(follows).collect()
}

/// What sets it going if its condition asks for nothing.
fn opening(cx: &ViewContext<'_>, event: &KeyPath) -> &'static str {
    match linked(cx, event) {
        Some(linked) if linked.waits_for_card => "a card sets it off",
        _ => "the game begins",
    }
}

/// How likely it is, and how often it may happen.
fn odds(cx: &ViewContext<'_>, event: &KeyPath) -> Vec<Line> {
    let how_often = match cx.world().map(|world| world.calendar.between_tries()) {
        Some(span @ Span::Time(_)) => format!("every {span}"),
        _ => "in each turn".to_owned(),
    };
    let lines = [
        (EVENT.chance_percent, "with a chance of", &how_often[..]),
        (EVENT.times, "up to", ""),
    ];
    let lines = lines.into_iter().filter_map(|(key, before, after)| {
        let path = event.key(key);
        cx.get(&path)?;
        Some(Line::of(
            path.clone(),
            [before.into(), Part::Value(path), after.into()],
        ))
    });
    lines.collect()
}

/// The whole event in one sentence.
pub(super) fn sentence(cx: &ViewContext<'_>, event: &KeyPath) -> String {
    let condition = Condition::at(cx, event.key(EVENT.when)).text();
    let when = Some(condition.as_str()).filter(|text| !text.is_empty());
    let mut parts = vec![format!("When {}", when.unwrap_or(opening(cx, event)))];
    parts.extend(odds(cx, event).iter().map(|line| line.text(cx)));
    let mut effects = Vec::from_iter(effects::lines(cx, event).iter().map(|line| line.text(cx)));
    effects.retain(|effect| !effect.is_empty());
    if effects.is_empty() {
        let effect = match cx.get(&event.key(EVENT.news)) {
            Some(_) => "the players are told",
            None if followers(cx, event).is_empty() => "nothing happens yet",
            None => "other events may follow",
        };
        effects.push(effect.to_owned());
    }
    let last = effects.pop().unwrap_or_default();
    parts.push(match effects.is_empty() {
        true => last,
        false => format!("{} and {last}", effects.join(", ")),
    });
    parts.join(", ") + "."
}

fn heading(ui: &mut Ui, cx: &ViewContext<'_>, event: &KeyPath) {
    form::entry_heading(ui, cx, event, "event", |ui| {
        let duplicate = widgets::named_button(ui, true, "Duplicate", "Duplicate event");
        if let Some(entry) = cx.get(event).filter(|_| duplicate.clicked()) {
            let copy = format!("{} copy", form::name_at(cx, event));
            form::add_entry(cx, "Duplicate event", SCENARIO.events, &copy, entry);
        }
    });
}

pub(super) fn show(ui: &mut Ui, cx: &ViewContext<'_>, event: &KeyPath) {
    heading(ui, cx, event);
    let frame = widgets::card_frame(ui).inner_margin(egui::Margin::symmetric(10, 7));
    frame.show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.add(Label::new(RichText::new(sentence(cx, event)).size(14.0)).wrap());
    });
    ui.vertical(|ui| {
        for path in [
            event.clone(),
            event.key(ENTRY.name),
            event.key(EVENT.set),
            event.key(EVENT.points),
        ] {
            own_problems(ui, cx, &path);
        }
    });
    Condition::at(cx, event.key(EVENT.when)).show(ui, "When", opening(cx, event));
    odds(cx, event)
        .iter()
        .for_each(|line| line.show(ui, cx, ""));
    ui.separator();

    let lines = effects::lines(cx, event);
    for (index, line) in lines.iter().enumerate() {
        line.show(ui, cx, if index == 0 { "Then" } else { "and" });
    }
    led(ui, if lines.is_empty() { "Then" } else { "" }, |ui| {
        add_button(
            ui,
            cx,
            "+ Effect",
            "Add an effect",
            &effects::offers(cx, event),
        );
    });
    ui.separator();

    led(ui, "News", |ui| {
        let news = event.key(EVENT.news);
        form::describe(
            Input::new(&news).width(ui.available_width()).show(ui, cx),
            cx,
            &news,
        );
        own_problems(ui, cx, &news);
    });
    let followers = followers(cx, event);
    if !followers.is_empty() {
        led(ui, "Next", |ui| {
            ui.horizontal_wrapped(|ui| {
                for follower in followers.iter().filter(|follower| follower.is_listed) {
                    let name = format!("Go to {}", follower.name);
                    if ui.link(&follower.name).accessible_name(name).clicked() {
                        cx.select([SCENARIO.events.key(&follower.id)]);
                    }
                }
            });
        });
    }
}
