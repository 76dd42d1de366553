//! Problems in the editor's own words, which are names, labels and tabs, and the fixes that they offer.

use egui::{Label, RichText, Ui};
use sandtable_compiler::Diagnostic;
use sandtable_document::Edit;
use sandtable_model::paths::{DECK, FORCES, MAP, ORDERS, RULES, SCENARIO, SETUP, UNIT};
use sandtable_model::{Correction, FieldKind, Key, KeyPath, words};

use super::words::{id_of, in_words, label, listed_name, plain_words};
use crate::widgets::sentence;
use crate::{Command, ViewContext};

const TABS: [(&str, &str); 7] = [
    (SCENARIO.stem, "Scenario"),
    (MAP.stem, "Map"),
    (FORCES.stem, "Forces"),
    (RULES.stem, "Rules"),
    (ORDERS.stem, "Orders"),
    (SETUP.stem, "Setup"),
    (DECK.stem, "Deck"),
];

/// The tab, the entry and the label at which a value is found: "Forces › Bluecoats › Strength".
pub(crate) fn whereabouts(cx: &ViewContext<'_>, path: &KeyPath) -> Option<String> {
    let own_tabs = [
        (SCENARIO.events, "Events"),
        (ORDERS.plans, "Plans"),
        (RULES.terrain, "Terrain"),
    ];
    let own_tab = own_tabs
        .into_iter()
        .find_map(|(table, tab)| table.holds(path).then_some(tab));
    let tab = own_tab.or(TABS
        .into_iter()
        .find_map(|(stem, tab)| (path.file() == Some(stem)).then_some(tab)))?;
    let steps =
        path.keys()
            .iter()
            .enumerate()
            .skip(1)
            .filter_map(|(depth, key)| {
                let (above, here) = (
                    KeyPath::from(&path.keys()[..depth]),
                    KeyPath::from(&path.keys()[..=depth]),
                );
                let is_followed = depth + 1 < path.keys().len();
                match (key, cx.field(&above)) {
                    (Key::Index(index), _) => Some((index + 1).to_string()),
                    (Key::Name(id), table) if table.kind == FieldKind::Entries => Some(
                        listed_name(cx, table.keyed_by.as_ref().unwrap_or(&above), id),
                    ),
                    _ if depth == 1
                        && is_followed
                        && (cx.field(&here).kind == FieldKind::Entries
                            || ORDERS.orders.path() == here) =>
                    {
                        None
                    }
                    (Key::Name(key), _) => Some(label(key)),
                }
            });
    Some(Vec::from_iter([tab.to_owned()].into_iter().chain(steps)).join(" › "))
}

/// What the screen calls a word that a message about `path` quotes.
fn on_screen(cx: &ViewContext<'_>, path: &KeyPath, quoted: &str) -> String {
    if let Some((_, id)) = quoted
        .strip_prefix('[')
        .and_then(|header| header.strip_suffix(']')?.split_once('.'))
    {
        return match id {
            "ID" => words::spelt(quoted[1..].split('.').next().unwrap_or_default()),
            id => on_screen(cx, path, id),
        };
    } else if let Some((key, value)) = quoted.split_once(" = ") {
        let value = value.trim_matches(['"', '}', ' ']);
        return format!(
            "“{}” as {}",
            label(key.trim_start_matches(['{', ' '])),
            on_screen(cx, path, value)
        );
    }
    let (field, above) = (cx.field(path), cx.field(&path.parent().unwrap_or_default()));
    let of_unit = cx
        .field(&FORCES.units.path())
        .member()
        .key(quoted)
        .filter(|_| [UNIT.at, UNIT.arrives].contains(&quoted));
    if field
        .key(quoted)
        .or(above.key(quoted))
        .or(of_unit)
        .is_some()
    {
        return format!("“{}”", label(quoted));
    } else if field.choices.iter().any(|choice| choice.word == quoted) {
        return format!("“{}”", in_words(quoted));
    }
    let usual = [
        FORCES.units,
        FORCES.formations,
        SCENARIO.sides,
        SCENARIO.objectives,
        SCENARIO.events,
        MAP.locations,
        MAP.regions,
        MAP.entries,
        RULES.types,
        RULES.terrain,
    ];
    let own = path
        .keys()
        .get(..2)
        .map(KeyPath::from)
        .filter(|table| cx.field(table).kind == FieldKind::Entries);
    let mut tables = field
        .refers_to
        .clone()
        .into_iter()
        .chain(own)
        .chain(usual.map(|table| table.path()));
    match tables.find(|table| cx.get(&table.key(quoted)).is_some()) {
        Some(table) => format!("“{}”", listed_name(cx, &table, quoted)),
        None => format!("“{quoted}”"),
    }
}

/// A problem and what to do about it, as a sentence. One in the text of a file keeps its own words.
pub(crate) fn problem_text(cx: &ViewContext<'_>, found: &Diagnostic) -> String {
    let mut text = match &found.help {
        Some(help) => format!("{}; {help}", found.message),
        None => found.message.clone(),
    };
    let Some(path) = &found.path else {
        return sentence(&text);
    };
    for (stem, tab) in TABS {
        for word in ["to", "in"] {
            text = text.replace(
                &format!(" {word} {stem}.toml"),
                &format!(" on the {tab} tab"),
            );
        }
    }
    let parts = text.split('`').enumerate();
    sentence(&String::from_iter(parts.map(|(index, part)| {
        match index % 2 {
            0 => part.to_owned(),
            _ => on_screen(cx, path, part),
        }
    })))
}

/// The text of the button that mends a problem, and what it asks for.
fn fix(cx: &ViewContext<'_>, found: &Diagnostic) -> Option<(String, Command)> {
    let path = found.path.as_ref()?;
    // The merged files have no `remove`, and an item leaves it when its path is reset.
    if let [.., Key::Index(item)] = path.keys()
        && path.parent() == Some(SCENARIO.remove.path())
    {
        let removed = cx.document.removed().get(*item);
        let idle = removed.filter(|removed| cx.document.inherited(removed).is_none())?;
        return Some(button_for(
            "Remove it".to_owned(),
            Edit::Reset(idle.clone()),
        ));
    }
    let (field, value) = (cx.field(path), cx.get(path)?);
    let pick = |path: KeyPath| Some(("Pick a place…".to_owned(), Command::Pick(path)));
    let (text, edit) = match (&found.correction, found.code.name()) {
        (Some(Correction::Key(key)), _) => (
            format!("Make it “{key}”"),
            Edit::Rename(path.clone(), key.clone()),
        ),
        (Some(Correction::Value(word)), _) => (
            format!(
                "Make it “{}”",
                plain_words(cx, field, &word.as_str().into())
            ),
            Edit::set(path.clone(), word.as_str()),
        ),
        (_, "out-of-range") => {
            let nearest = value
                .as_f64()?
                .clamp(*field.range().start(), *field.range().end());
            (
                format!("Make it {nearest}"),
                Edit::set(path.clone(), nearest),
            )
        }
        (_, "unknown-key" | "conflicting-keys")
            if !field.is_required && cx.field(&path.parent()?).kind == FieldKind::Table =>
        {
            (
                format!("Remove “{}”", label(id_of(path))),
                Edit::Remove(path.clone()),
            )
        }
        (_, "orphaned-override") => ("Remove it".to_owned(), Edit::Reset(path.clone())),
        (_, "nothing-to-remove" | "unknown-code") => {
            ("Remove it".to_owned(), Edit::Remove(path.clone()))
        }
        (_, "order-after-end" | "futile-order") if ORDERS.orders.holds(path) => {
            let order = KeyPath::from(path.keys().get(..3)?);
            ("Remove the order".to_owned(), Edit::Remove(order))
        }
        (_, "unplaced-unit") if FORCES.units.id_at(path).is_some() => {
            return pick(path.key(UNIT.at));
        }
        (
            _,
            "off-board"
            | "in-blocking-terrain"
            | "overstacked"
            | "overlapping-base"
            | "shared-start",
        ) if field.position.is_some() => return pick(path.clone()),
        _ => return None,
    };
    Some(button_for(text, edit))
}

/// The button that lets a warning stand, for its own entry alone.
fn acceptance(cx: &ViewContext<'_>, found: &Diagnostic) -> Option<(String, Command)> {
    let path = found.path.as_ref().filter(|_| !found.is_error())?;
    let entry = KeyPath::from(&path.keys()[..path.keys().len().min(3)]);
    // A place in a list would come to name another item.
    let is_named = entry.keys().iter().all(|key| matches!(key, Key::Name(_)));
    cx.get(&entry).filter(|_| is_named)?;
    let allowance = format!("{}: {entry}", found.code.name());
    let edit = Edit::Push(SCENARIO.allow.path(), allowance.into());
    Some(button_for("Accept".to_owned(), edit))
}

fn button_for(label: String, edit: Edit) -> (String, Command) {
    let command = Command::Edit {
        label: label.clone(),
        edits: vec![edit],
        gesture: None,
    };
    (label, command)
}

/// The button that mends a problem or, for a warning with no plain fix, accepts it.
pub(crate) fn fix_button(ui: &mut Ui, cx: &ViewContext<'_>, found: &Diagnostic) {
    let offer = fix(cx, found).or_else(|| acceptance(cx, found));
    if let Some((text, command)) = offer.filter(|_| cx.is_checked())
        && ui.add(egui::Button::new(text).small().truncate()).clicked()
    {
        cx.send(command);
    }
}

/// Problems, each with what to do about it, in their colours.
pub(crate) fn problem_lines<'d>(
    ui: &mut Ui,
    cx: &ViewContext<'_>,
    problems: impl IntoIterator<Item = &'d Diagnostic>,
) {
    for found in problems {
        let text = RichText::new(problem_text(cx, found)).size(12.0);
        ui.add(Label::new(text.color(cx.palette.severity(found.severity()))).wrap());
        fix_button(ui, cx, found);
    }
}

/// The sign of the gravest problem at or below a path, or nothing.
pub(crate) fn problem_mark(cx: &ViewContext<'_>, path: &KeyPath) -> RichText {
    let worst = cx.worst_under(path);
    worst.map_or(RichText::new(""), |worst| cx.palette.mark(worst))
}
