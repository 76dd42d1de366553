//! The picker of keys, for what an event or an option sets or removes. Its user goes down through
//! the files' tables by their names, or searches them.

use egui::{RichText, Ui};
use sandtable_document::Edit;
use sandtable_model::paths::{RULES, SCENARIO, TERRAIN};
use sandtable_model::{Change, Field, FieldKind, KeyPath, TerrainKind};
use serde::Deserialize;

use super::menus::{Browsing, MOST_LISTED, row, scrolling, search_row};
use super::value_text;
use crate::ViewContext;
use crate::form::blank::blank;
use crate::form::table::is_one_input;
use crate::form::words::{id_of, label, name_at, suffix};
use crate::form::{HEADING_KEYS, describe, settings, shown_value};
use crate::widgets::list_row;

/// A search looks at the names of a longer table's entries, and not at the keys within them.
const MOST_SEARCHED: usize = 200;

/// Which keys are offered, and for what.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scope {
    /// Those that an event may set.
    MidGame,
    /// Any, for an option to set.
    Any,
    /// What is written, for an option to remove.
    Written,
}

fn is_table(field: &Field) -> bool {
    matches!(
        field.kind,
        FieldKind::Table | FieldKind::Entries | FieldKind::ResultsTable
    )
}

/// The keys that a table has or may have.
fn keys_of<'a>(cx: &ViewContext<'a>, table: &KeyPath) -> Vec<&'a str> {
    let field = cx.field(table);
    if field.kind == FieldKind::Entries {
        let entries = cx.entries(field.keyed_by.as_ref().unwrap_or(table));
        return entries.map(|(id, _)| id.as_str()).collect();
    }
    let terrain = (RULES.terrain.id_at(table))
        .and_then(|_| TerrainKind::deserialize(shown_value(cx, &table.key(TERRAIN.kind))).ok());
    let keys = field.keys();
    keys.filter(|(_, field)| terrain.is_none_or(|kind| field.is_for_terrain(kind)))
        .map(|(key, _)| key)
        .collect()
}

impl Scope {
    /// Whether a key can be picked, or is a table with one in it that can.
    fn offers(self, cx: &ViewContext<'_>, key: &KeyPath) -> bool {
        let (field, is_written) = (cx.field(key), cx.get(key).is_some());
        let is_about_layers = SCENARIO.options.holds(key)
            || key.parent() == Some(SCENARIO.path()) && HEADING_KEYS.contains(&id_of(key));
        match self {
            _ if is_about_layers || field.is_nested_condition && !is_written => false,
            Self::Written => is_written && (is_table(field) || !field.is_required),
            _ if is_table(field) => {
                // One entry is much like the next.
                let most = match field.kind {
                    FieldKind::Entries if *key != RULES.terrain.path() => 1,
                    _ => usize::MAX,
                };
                let mut keys = keys_of(cx, key).into_iter().take(most);
                keys.any(|below| self.offers(cx, &key.key(below)))
            }
            Self::MidGame => Change::can_set(key, field),
            Self::Any => is_one_input(field.kind) && field.kind != FieldKind::Asset,
        }
    }

    /// Adds what is offered in a table. With `words`, it is whatever at any depth has them all.
    fn find(self, cx: &ViewContext<'_>, table: &KeyPath, words: &[&str], found: &mut Vec<KeyPath>) {
        let keys = keys_of(cx, table);
        let goes_deeper = !words.is_empty() && keys.len() <= MOST_SEARCHED;
        for key in keys.into_iter().map(|key| table.key(key)) {
            if found.len() > MOST_LISTED {
                return;
            }
            let name = key_words(cx, &key).to_lowercase();
            if words.iter().all(|word| name.contains(word)) {
                found.extend(self.offers(cx, &key).then_some(key));
            } else if goes_deeper && is_table(cx.field(&key)) && self.offers(cx, &key) {
                self.find(cx, &key, words, found);
            }
        }
    }

    /// Puts a key into the table or the list at `into`.
    fn pick(self, cx: &ViewContext<'_>, into: &KeyPath, key: &KeyPath) {
        let name = key_words(cx, key);
        if self == Self::Written {
            let path = key.to_string().into();
            if !cx.items(into).contains(&path) {
                cx.edit(format!("Remove {name}"), [Edit::Push(into.clone(), path)]);
            }
        } else if !settings::sets(cx, into, key) {
            let now = Some(shown_value(cx, key).clone()).filter(|now| !now.is_null());
            let value = now.unwrap_or_else(|| blank(cx, cx.field(key)));
            cx.set(format!("Set {name}"), into.key(key.to_string()), value);
        }
    }
}

/// What the last step of a path is called: an entry's name, or a key's label.
fn step_words(cx: &ViewContext<'_>, key: &KeyPath) -> String {
    let table = key.parent().unwrap_or_default();
    let field = cx.field(&table);
    match field.kind {
        FieldKind::Entries => {
            let entry = field.keyed_by.as_ref().unwrap_or(&table).key(id_of(key));
            match name_at(cx, &entry) {
                id if id == id_of(key) => label(&id.replace('-', " ")),
                name => name.to_owned(),
            }
        }
        _ => label(id_of(key)),
    }
}

/// A key in words, without its file or its table of entries: "Hedge › Penalty › Cavalry".
pub(super) fn key_words(cx: &ViewContext<'_>, key: &KeyPath) -> String {
    let is_said = |step: &KeyPath| match step.keys().len() {
        _ if step == key => true,
        0 | 1 => false,
        2 => cx.field(step).kind != FieldKind::Entries,
        _ => true,
    };
    let steps = key.ancestors().filter(is_said);
    let mut words = Vec::from_iter(steps.map(|step| step_words(cx, &step)));
    words.reverse();
    words.join(" › ")
}

/// A key's value as the scenario starts, if it has one.
pub(super) fn present_value(cx: &ViewContext<'_>, key: &KeyPath) -> Option<String> {
    let value = shown_value(cx, key);
    (!value.is_null()).then(|| value_text(cx, cx.field(key), value))
}

/// "0 to 100 cm", for a number with limits.
pub(super) fn range(field: &Field) -> Option<String> {
    let (least, most) = field.least.zip(field.most)?;
    let unit = field.unit.as_deref().map(|unit| suffix(unit, most));
    Some(format!("{least} to {most}{}", unit.unwrap_or_default()))
}

pub(super) fn show(
    ui: &mut Ui,
    cx: &ViewContext<'_>,
    scope: Scope,
    into: &KeyPath,
    browsing: &mut Browsing,
) {
    ui.set_width(420.0);
    search_row(ui, &mut browsing.search);
    let table = browsing.table.clone();
    if let Some(above) = table.parent() {
        let back = format!("◂ {}", key_words(cx, &table));
        if list_row(ui, true, &back, RichText::new("")).clicked() {
            browsing.table = above;
        }
    }
    let can_go_whole = scope == Scope::Written && table.keys().len() > 2;
    if can_go_whole && row(ui, "All of it", "") {
        scope.pick(cx, into, &table);
        ui.close();
    }
    let sought = browsing.search.to_lowercase();
    let words = Vec::from_iter(sought.split_whitespace());
    let mut found = Vec::new();
    scope.find(cx, &table, &words, &mut found);
    scrolling(ui, |ui| {
        for key in found.iter().take(MOST_LISTED) {
            let field = cx.field(key);
            let name = match words.is_empty() {
                true => step_words(cx, key),
                false => key_words(cx, key),
            };
            if is_table(field) {
                if row(ui, &name, "▸") {
                    browsing.table = key.clone();
                    browsing.search.clear();
                }
                continue;
            }
            let value = present_value(cx, key).filter(|value| value.chars().count() <= 24);
            let range = range(field).map(|range| format!("({range})"));
            let note = Vec::from_iter(value.into_iter().chain(range)).join("  ");
            let row = list_row(ui, false, &name, RichText::new(note).weak());
            if describe(row, cx, key).clicked() {
                scope.pick(cx, into, key);
                ui.close();
            }
        }
        match found.len() {
            0 => drop(ui.weak("Nothing here can be picked.")),
            1..=MOST_LISTED => {}
            _ => drop(ui.weak("Search for the rest.")),
        }
    });
}
