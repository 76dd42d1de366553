//! The lines for what an event or an option sets, and for what an option removes.

use egui::Ui;
use sandtable_document::Edit;
use sandtable_model::{FieldKind, KeyPath};
use serde_json::Value;

use super::keys::{key_words, present_value, range};
use super::{Line, Offer, Part, Scope, add_button, own_problems};
use crate::ViewContext;
use crate::form::words::accessible_name;

/// Each value of a `set`: where it is written, and the key that it is for, if that can be read.
/// A key may be written as one path or as tables within tables.
fn written(cx: &ViewContext<'_>, set: &KeyPath) -> Vec<(KeyPath, Option<KeyPath>)> {
    let top = cx
        .entries(set)
        .map(|(key, _)| (set.key(key), key.parse().ok()));
    let (mut waiting, mut found): (Vec<(KeyPath, Option<KeyPath>)>, _) =
        (top.collect(), Vec::new());
    while let Some((at, key)) = waiting.pop() {
        match (cx.get(&at), &key) {
            (Some(Value::Object(table)), Some(key)) if !table.is_empty() => {
                waiting.extend(table.keys().map(|name| (at.key(name), Some(key.key(name)))))
            }
            _ => found.push((at, key)),
        }
    }
    found.reverse();
    found
}

/// Whether the table at `set` gives `key` a value.
pub(super) fn sets(cx: &ViewContext<'_>, set: &KeyPath, key: &KeyPath) -> bool {
    (written(cx, set).iter()).any(|(_, written)| written.as_ref() == Some(key))
}

/// A line for each value of the table at `set`.
pub(crate) fn lines(cx: &ViewContext<'_>, set: &KeyPath) -> Vec<Line> {
    let line = |(at, key): (KeyPath, Option<KeyPath>)| {
        // The tables that held only this value go with it.
        let is_alone = |table: &KeyPath| {
            table == &at || table.starts_with(set) && cx.entries(table).count() == 1
        };
        let whole = at.ancestors().take_while(is_alone).last();
        let mut line = match key.filter(|key| cx.field(key).kind != FieldKind::Unknown) {
            None => Line::stray(at.clone()),
            Some(key) => {
                let now = present_value(cx, &key).map(|now| format!("from {now}"));
                let range = range(cx.field(&key)).map(|range| format!("may be {range}"));
                let remark = Vec::from_iter(now.into_iter().chain(range)).join("; ");
                let words = Part::Words(format!("{} becomes", key_words(cx, &key)));
                let value = Part::Setting {
                    at: at.clone(),
                    key,
                };
                Line::of(at.clone(), [words, value, Part::Aside(remark)])
            }
        };
        line.removal = Vec::from_iter(whole.map(Edit::Remove));
        line
    };
    written(cx, set).into_iter().map(line).collect()
}

fn removals(cx: &ViewContext<'_>, list: &KeyPath) -> Vec<Line> {
    let line = |(index, item): (usize, &Value)| {
        let key = item.as_str().and_then(|path| path.parse().ok());
        let words = key.map_or_else(|| item.to_string(), |key| key_words(cx, &key));
        Line::of(list.index(index), [Part::Words(words)])
    };
    cx.items(list).iter().enumerate().map(line).collect()
}

/// The form of a `set`, or of an option's `remove`.
pub(in crate::form) fn show(ui: &mut Ui, cx: &ViewContext<'_>, path: &KeyPath, scope: Scope) {
    let (lines, text) = match scope {
        Scope::Written => (removals(cx, path), "+ Something to remove"),
        Scope::MidGame | Scope::Any => (lines(cx, path), "+ A value to change"),
    };
    own_problems(ui, cx, path);
    for line in lines {
        line.show_with_problems(ui, cx);
    }
    let name = format!("Add to {}", accessible_name(path));
    let offer = Offer::Key(String::new(), scope, path.clone());
    add_button(ui, cx, text, &name, &[offer]);
}
