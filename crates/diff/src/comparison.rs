//! Walks two scenarios' files side by side, and words each difference.

use std::collections::BTreeSet;

use sandtable_compiler::Compilation;
use sandtable_model::paths::{ENTRY, FORCES, ORDER, ORDERS, UNIT};
use sandtable_model::words::{self, capitalised};
use sandtable_model::{
    Field, FieldKind, Key, KeyPath, Phrasing, Scenario, SystemInfo, TextKind, World, entry_name,
    fallback,
};
use sandtable_source::plain_number;
use serde_json::{Map, Value};

use crate::renames::Renames;
use crate::{Change, spelling};

/// The letters of the longest value that is quoted whole.
const LONGEST: usize = 160;

/// One of the two scenarios.
struct Side<'a> {
    phrasing: Phrasing<'a>,
    world: Option<&'a World>,
}

impl<'a> Side<'a> {
    fn new((compilation, files): (&'a Compilation, &'a Value)) -> Self {
        let world = compilation.scenario().map(Scenario::world);
        Self {
            phrasing: Phrasing::new(files, world),
            world,
        }
    }

    fn get(&self, path: &KeyPath) -> Option<&'a Value> {
        path.find(self.phrasing.merged)
    }

    fn phrase(&self, field: &Field, value: &Value) -> String {
        let phrase = self.phrasing.phrase(field, value);
        match phrase.char_indices().nth(LONGEST) {
            Some((end, _)) => format!("{}…", &phrase[..end]),
            None => phrase,
        }
    }

    /// What an entry is called. Units of one name are told apart.
    fn name(&self, entry: &KeyPath) -> Option<String> {
        let name = entry_name(entry.name()?, self.get(entry)?);
        let in_full = || {
            let world = self.world?;
            let full = world.unit_name(world.unit_named(FORCES.units.id_at(entry)?)?);
            full.starts_with(&name).then(|| full.to_owned())
        };
        Some(in_full().unwrap_or(name))
    }
}

pub(crate) struct Comparison<'a> {
    fields: &'static Field,
    old: Side<'a>,
    new: Side<'a>,
    renames: &'a Renames,
    pub(crate) changes: Vec<Change>,
}

impl<'a> Comparison<'a> {
    /// Each side comes with its files in one spelling.
    pub(crate) fn new(
        system: &'static SystemInfo,
        old: (&'a Compilation, &'a Value),
        new: (&'a Compilation, &'a Value),
        renames: &'a Renames,
    ) -> Self {
        Self {
            fields: system.fields(),
            old: Side::new(old),
            new: Side::new(new),
            renames,
            changes: Vec::new(),
        }
    }

    /// A key of a `set` table is described by the field that it is for.
    fn field(&self, path: &KeyPath) -> &'static Field {
        let of_set = || self.fields.at(&path.name()?.parse().ok()?);
        self.fields
            .at(path)
            .or_else(of_set)
            .unwrap_or(Field::unknown())
    }

    fn is_entry(&self, path: &KeyPath) -> bool {
        let table = path.parent().map(|table| self.field(&table));
        table.is_some_and(|table| {
            table.kind == FieldKind::Entries
                && table.keyed_by.is_none()
                && table.member().kind == FieldKind::Table
        })
    }

    pub(crate) fn compare(&mut self, path: &KeyPath) {
        let (before, after, field) = (self.old.get(path), self.new.get(path), self.field(path));
        let renamed_from = self.renames.get(path);
        if let Some(id) = renamed_from {
            self.note_rename(path, id);
        }
        let is_table = [before, after]
            .iter()
            .flatten()
            .all(|value| value.is_object());
        let is_on_both = before.is_some() && after.is_some();
        if *path == ORDERS.orders.path() {
            self.compare_orders(path, field.member());
        } else if self.is_entry(path) && !is_on_both {
            self.note_entry(path, before, after);
        } else if is_table
            && (is_on_both || field.kind != FieldKind::Table || path.keys().len() <= 2)
        {
            let keys = |value: Option<&'a Value>| {
                value
                    .and_then(Value::as_object)
                    .into_iter()
                    .flat_map(Map::keys)
            };
            let gone =
                keys(before).filter(|key| after.is_none_or(|after| after.get(key).is_none()));
            for key in keys(after)
                .chain(gone)
                .filter(|key| renamed_from.is_none() || *key != ENTRY.name)
            {
                self.compare(&path.key(key));
            }
        } else if before != after {
            let held = |side: &Side<'a>| {
                side.get(path)
                    .or_else(|| fallback(self.fields, side.phrasing.merged, path))
                    .map_or(Value::Null, plain_number)
            };
            let (before, after) = (held(&self.old), held(&self.new));
            if before != after {
                let text = format!(
                    "{} {}",
                    self.subject(path),
                    self.difference(path, &before, &after)
                );
                self.changes
                    .push(Change::new(path.clone(), &before, &after, text));
            }
        }
    }

    fn note_rename(&mut self, path: &KeyPath, old_id: &str) {
        let id = path.name().unwrap_or_default();
        let [was, is] = [(&self.old, old_id), (&self.new, id)]
            .map(|(side, id)| entry_name(id, side.get(path).unwrap_or(&Value::Null)));
        let text = match was == is {
            true => format!("{}: id {old_id} to {id}", capitalised(&is)),
            false => format!("{}: renamed {is}", capitalised(&was)),
        };
        self.changes
            .push(Change::new(path.clone(), &old_id.into(), &id.into(), text));
    }

    fn note_entry(&mut self, path: &KeyPath, before: Option<&Value>, after: Option<&Value>) {
        let table = path.parent().unwrap_or_default();
        let noun = words::singular(table.name().unwrap_or_default());
        let name = capitalised(
            &self
                .new
                .name(path)
                .or_else(|| self.old.name(path))
                .unwrap_or_default(),
        );
        let mut rest = after
            .and_then(Value::as_object)
            .cloned()
            .unwrap_or_default();
        rest.retain(|key, value| {
            key != ENTRY.name && value.as_array().is_none_or(|items| items.len() <= 2)
        });
        let text = match after {
            None => format!("{name}: {noun} removed"),
            Some(_) if rest.is_empty() => format!("{name}: new {noun}"),
            Some(_) => format!(
                "{name}: new {noun}, {}",
                self.new.phrase(self.field(path), &rest.into())
            ),
        };
        let [before, after] = [before, after].map(|value| value.unwrap_or(&Value::Null));
        self.changes
            .push(Change::new(path.clone(), before, after, text));
    }

    /// The entry or the file that a value is in, and the keys from there: "Hedge: penalty, cavalry".
    fn subject(&self, path: &KeyPath) -> String {
        let entry = path.ancestors().skip(1).find(|above| self.is_entry(above));
        let name = entry.as_ref().and_then(|entry| self.new.name(entry));
        let first = entry.map_or(1, |entry| entry.keys().len());
        let steps = (first..path.keys().len()).map(|depth| {
            let (table, key) = (
                self.field(&path.keys()[..depth].into()),
                path.keys()[depth].name().unwrap_or_default(),
            );
            match table.kind {
                FieldKind::Entries => self.new.phrasing.name(table.keyed_by.as_ref(), key),
                FieldKind::Overrides => self
                    .subject(&key.parse().unwrap_or_default())
                    .replace(':', ","),
                _ => words::label(key),
            }
        });
        let name = name.as_deref().or(path.file()).unwrap_or_default();
        format!(
            "{}: {}",
            capitalised(name),
            Vec::from_iter(steps).join(", ")
        )
    }

    /// "800 to 650", and so on.
    fn difference(&self, path: &KeyPath, before: &Value, after: &Value) -> String {
        let (field, key) = (self.field(path), path.name().unwrap_or_default());
        let (was, is) = (
            self.old.phrase(field, before),
            self.new.phrase(field, after),
        );
        let is_long = was.ends_with('…') || is.ends_with('…');
        let is_prose = matches!(
            field.kind,
            FieldKind::Text(TextKind::Prose | TextKind::Markdown)
        );
        match (before, after) {
            _ if spelling::is_set(key) && field.kind == FieldKind::List => {
                self.gains_and_losses(field, before, after)
            }
            (Value::Null, _) if is_prose => "added".to_owned(),
            (_, Value::Null) if is_prose => "removed".to_owned(),
            _ if is_prose => if before == "" {
                "added"
            } else if after == "" {
                "removed"
            } else {
                "rewritten"
            }
            .to_owned(),
            (Value::Null, _) => format!("set to {is}"),
            (_, Value::Null) => format!("removed, was {was}"),
            (Value::Number(was), Value::Number(is)) => {
                let unit = field
                    .unit
                    .as_deref()
                    .filter(|unit| key != UNIT.strength && !key.ends_with(unit));
                format!(
                    "{was} to {is}{}",
                    words::unit_after(unit.unwrap_or_default(), is.as_f64().unwrap_or_default())
                )
            }
            _ if field.member().position.is_some() && was.len() + is.len() > LONGEST / 2 => {
                "redrawn".to_owned()
            }
            _ if is_long => "changed".to_owned(),
            _ => format!("{was} to {is}"),
        }
    }

    fn gains_and_losses(&self, field: &Field, before: &Value, after: &Value) -> String {
        let only_in = |verb: &str, side: &Side<'_>, one: &Value, other: &Value| {
            let others = BTreeSet::from_iter(items(other).iter().map(Value::to_string));
            let own = Vec::from_iter(
                items(one)
                    .iter()
                    .filter(|item| !others.contains(&item.to_string()))
                    .cloned(),
            );
            match own.len() {
                0 => None,
                1..=6 => Some(format!("{verb} {}", side.phrase(field, &own.into()))),
                count => Some(format!("{verb} {count}")),
            }
        };
        let parts = [
            only_in("gain", &self.new, after, before),
            only_in("lose", &self.old, before, after),
        ];
        Vec::from_iter(parts.into_iter().flatten()).join(", and ")
    }

    /// Orders have no ids. Two are the same order if they are for the same unit in the same turn.
    fn compare_orders(&mut self, list: &KeyPath, field: &Field) {
        let [old, new] =
            [&self.old, &self.new].map(|side| items(side.get(list).unwrap_or(&Value::Null)));
        let mut gone = Vec::from_iter(old.iter().rev());
        let mut take = |is_it: &dyn Fn(&Value) -> bool| {
            gone.iter()
                .rposition(|old| is_it(old))
                .map(|place| gone.remove(place))
        };
        let come = Vec::from_iter(
            new.iter()
                .enumerate()
                .filter(|(_, order)| take(&|old| old == *order).is_none()),
        );
        for (place, order) in come {
            let is_for_same = |old: &Value| {
                !order[ORDER.unit].is_null()
                    && [ORDER.unit, ORDER.turn]
                        .iter()
                        .all(|key| old[key] == order[key])
            };
            let (was, is) = (take(&is_for_same), self.new.phrase(field, order));
            let text = match was {
                Some(was) => format!(
                    "Order changed: {is}; it was {}",
                    self.old.phrase(field, was)
                ),
                None => format!("New order: {is}"),
            };
            self.changes.push(Change::new(
                list.join(&[Key::Index(place)]),
                was.unwrap_or(&Value::Null),
                order,
                text,
            ));
        }
        for order in gone.into_iter().rev() {
            let text = format!("Order removed: {}", self.old.phrase(field, order));
            self.changes
                .push(Change::new(list.clone(), order, &Value::Null, text));
        }
    }
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}
