//! Writes each node of a roster over the entry that it stands for.

use std::collections::{HashMap, HashSet};

use sandtable_document::{Document, Edit};
use sandtable_model::paths::{ARRIVAL, ENTRY, FORMATION, UNIT};
use sandtable_model::{Key, KeyPath};
use serde_json::{Map, Value, json};

use super::changes::{Changes, Fate};
use super::identify::{Identifier, Standing};
use super::types::Types;
use super::{Node, Roster};
use crate::catalogue::{entries, is_empty_table, name_of};
use crate::wording::{counted, listed};
use crate::{Branch, Change, EntryKind, Import, ImportError, Report};

/// Sets of keys of which an entry can have only one.
const RIVALS: [&[&[&str]]; 4] = [
    &[&[UNIT.at], &[UNIT.arrives]],
    &[&[UNIT.arrives, ARRIVAL.at], &[UNIT.arrives, ARRIVAL.entry]],
    &[
        &[UNIT.arrives, ARRIVAL.turn],
        &[UNIT.arrives, ARRIVAL.time],
        &[UNIT.arrives, ARRIVAL.event],
    ],
    &[
        &[UNIT.leaves, ARRIVAL.turn],
        &[UNIT.leaves, ARRIVAL.time],
        &[UNIT.leaves, ARRIVAL.event],
    ],
];
/// The keys that a blank never clears: a unit needs them to play.
const NEEDED: [&str; 3] = [UNIT.unit_type, UNIT.at, UNIT.facing];

/// The edits that bring a roster into a document. `report` has what its reader left out.
pub(crate) fn merge(
    roster: &Roster,
    document: &Document,
    mut report: Report,
) -> Result<Import, ImportError> {
    if roster.nodes.is_empty() {
        return Err(ImportError::content("the file has no units or formations"));
    }
    let order = roster.downward()?;
    let mut identifier = Identifier::new(document);
    let standings = identifier.identify(roster, &order, &mut report);
    let mut writer = Writer {
        document,
        identifier: &identifier,
        types: Types::new(document),
        roster,
        changes: Changes::default(),
        written: HashSet::new(),
        untyped: 0,
        import: Import {
            report,
            ..Import::default()
        },
    };
    for (node, standing, depth) in with_fillers(roster, &order, &standings, &identifier) {
        writer.write(node, standing, depth);
    }
    Ok(writer.finish())
}

/// Every entry with its depth, side by side, and each filler above the nodes that need it.
fn with_fillers<'a>(
    roster: &'a Roster,
    order: &[(usize, usize)],
    standings: &'a [Standing],
    identifier: &'a Identifier<'_>,
) -> Vec<(&'a Node, &'a Standing, usize)> {
    let fillers = || {
        identifier
            .fillers
            .iter()
            .map(|filler| (&filler.node, &filler.standing))
    };
    let nodes = order
        .iter()
        .map(|&(index, depth)| (&roster.nodes[index], &standings[index], depth));
    let (loose, placed): (Vec<_>, Vec<_>) =
        nodes.partition(|&(node, _, depth)| node.kind == EntryKind::Unit && depth == 1);
    let mut all: Vec<_> = placed;
    all.extend(
        fillers()
            .map(|(node, standing)| (node, standing, usize::from(node.kind != EntryKind::Side))),
    );
    all.extend(
        loose
            .into_iter()
            .map(|(node, standing, _)| (node, standing, 2)),
    );
    let mut sides = HashMap::new();
    for (_, standing, _) in &all {
        let next = sides.len();
        sides.entry(&standing.side).or_insert(next);
    }
    all.sort_by_key(|(node, standing, _)| (sides[&standing.side], node.kind != EntryKind::Side));
    all
}

struct Writer<'a> {
    document: &'a Document,
    identifier: &'a Identifier<'a>,
    types: Types<'a>,
    roster: &'a Roster,
    changes: Changes,
    written: HashSet<(EntryKind, &'a str)>,
    /// How many new units named no type.
    untyped: usize,
    import: Import,
}

impl<'a> Writer<'a> {
    fn write(&mut self, node: &Node, standing: &'a Standing, depth: usize) {
        if !self.written.insert((node.kind, &standing.id)) {
            return;
        }
        let table = &self.identifier.tables[node.kind as usize];
        let old = table.existing.get(&standing.id);
        let mut entry = old
            .filter(|entry| entry.is_object())
            .cloned()
            .unwrap_or(json!({}));
        if old.is_some() {
            keep_place(&mut entry, node);
            self.clear(&mut entry, node, standing);
        }
        if old.is_none() || !node.is_mention {
            self.note_move(node, standing);
            self.place(&mut entry, node, standing);
        }
        let defaults = node.defaults.iter().filter(|_| old.is_none());
        for (path, value) in defaults.chain(&node.values) {
            put(&mut entry, path.keys(), value);
        }
        let change = match old {
            None => Change::Made,
            Some(old) if *old == entry => Change::Unchanged,
            Some(old) => {
                let title = self.identifier.title(node.kind, &standing.id);
                let [old, new] = [old, &entry].map(|entry| self.printed(&table.path, entry));
                self.changes.compare(&title, &old, &new);
                Change::Updated
            }
        };
        let detail = entry[UNIT.unit_type]
            .as_str()
            .or(entry[UNIT.echelon].as_str());
        self.import.tree.push(Branch {
            depth,
            kind: node.kind,
            name: name_of(&standing.id, &entry).to_owned(),
            detail: detail.unwrap_or_default().to_owned(),
            change,
        });
        if change != Change::Unchanged {
            self.import
                .edits
                .push(Edit::Set(table.path.key(&standing.id), entry));
        }
    }

    /// An entry of `table`, with its hexes as the map prints them.
    fn printed(&self, table: &KeyPath, entry: &Value) -> Value {
        let mut entry = entry.clone();
        let field = (self.document.system()).and_then(|system| system.fields().at(table));
        if let Some((numbers, field)) = self.document.hex_numbers().zip(field) {
            numbers.print(field.member(), &mut entry);
        }
        entry
    }

    /// Takes from an entry the keys that the node's values displace or, if asked, leaves blank.
    fn clear(&mut self, entry: &mut Value, node: &Node, standing: &Standing) {
        let sets = |key: &KeyPath| node.values.iter().any(|(path, _)| path.starts_with(key));
        let mut settle = |key: &KeyPath, fate: Fate| {
            if key.find(entry).is_some() && !sets(key) {
                let title = self.identifier.title(node.kind, &standing.id);
                self.changes.note(fate, key, title);
                if matches!(fate, Fate::Displaced | Fate::Cleared) {
                    put(entry, key.keys(), &Value::Null);
                }
            }
        };
        for (key, _) in &node.values {
            let is_given = |own: &&[&str]| {
                let names = key.keys().iter().filter_map(Key::name);
                names.take(own.len()).eq(own.iter().copied())
            };
            for rivals in RIVALS.iter().filter(|rivals| rivals.iter().any(is_given)) {
                for rival in rivals.iter().filter(|rival| !is_given(rival)) {
                    settle(&KeyPath::of(*rival), Fate::Displaced);
                }
            }
        }
        for key in &node.blanks {
            // Without an id, an entry's name is all that it is known by.
            let is_needed =
                |name| NEEDED.contains(&name) || (name == ENTRY.name && node.id.is_none());
            let fate = match (key.file(), &standing.above) {
                (Some(name), Some(_)) if name == FORMATION.parent => Fate::Kept,
                (Some(name), None) if name == FORMATION.parent => Fate::Cleared,
                (Some(name), _) if is_needed(name) => Fate::Needed,
                _ if self.roster.clears_blanks => Fate::Cleared,
                _ => Fate::Kept,
            };
            settle(key, fate);
        }
    }

    fn note_move(&mut self, node: &Node, now: &Standing) {
        let Some(was) = self.identifier.standing_of(node.kind, &now.id) else {
            return;
        };
        // What is in a formation goes where that goes.
        if was.above != now.above || (was.above.is_none() && was.side != now.side) {
            let title = self.identifier.title(node.kind, &now.id);
            let (from, to) = (self.identifier.place(&was), self.identifier.place(now));
            self.changes
                .moves
                .push(format!("{title} from {from} to {to}"));
        }
    }

    /// Gives an entry its name, its place in the tree and its type.
    fn place(&mut self, entry: &mut Value, node: &Node, standing: &Standing) {
        let mut set = |key: &str, value: Option<&str>| {
            put(entry, &[Key::Name(key.to_owned())], &value.into());
        };
        if node.name.is_some() {
            set(ENTRY.name, node.name.as_deref());
        }
        let above = standing.above.as_deref();
        match node.kind {
            EntryKind::Side => {}
            EntryKind::Formation => {
                set(FORMATION.parent, above);
                // Below a parent the side need not be written, but it must not be wrong.
                if entry[FORMATION.side] != standing.side {
                    let side = above.is_none().then_some(&*standing.side);
                    put(entry, &[Key::Name(FORMATION.side.to_owned())], &side.into());
                }
            }
            EntryKind::Unit => {
                set(UNIT.formation, above);
                if let Some(name) = &node.unit_type {
                    entry[UNIT.unit_type] = self.types.named(name, self.roster.is_own).into();
                } else if entry[UNIT.unit_type].is_null() {
                    let symbol = node
                        .values
                        .iter()
                        .find(|(path, _)| path.file() == Some(UNIT.symbol));
                    let symbol = symbol.and_then(|(_, symbol)| symbol.as_str());
                    self.untyped += usize::from(symbol.is_none());
                    entry[UNIT.unit_type] = self.types.showing(symbol).into();
                }
            }
        }
    }

    fn finish(mut self) -> Import {
        if self.untyped > 0 {
            let (count, id) = (counted(self.untyped, "unit"), self.types.showing(None));
            let note = format!("{count} with no type got the type `{id}`");
            self.import.report.note(note);
        }
        let (report, tree) = (&mut self.import.report, &self.import.tree);
        let count = |kind, change| {
            tree.iter()
                .filter(|branch| (branch.kind, branch.change) == (kind, change))
                .count()
        };
        for change in [Change::Made, Change::Updated, Change::Unchanged] {
            let counts = EntryKind::ALL.map(|kind| (count(kind, change), kind.noun()));
            let counts = counts.into_iter().filter(|&(count, _)| count > 0);
            let counts: Vec<_> = counts.map(|(count, noun)| counted(count, noun)).collect();
            report
                .of(change)
                .extend((!counts.is_empty()).then(|| counts.join(", ")));
        }
        self.changes.report(report);
        if !self.types.made.is_empty() {
            let count = counted(self.types.made.len(), "unit type");
            report
                .made
                .push(format!("{count}: {}", listed(&self.types.made, ", ")));
        }
        let sides = entries(self.identifier.existing(EntryKind::Side));
        let sides: Vec<_> = sides.map(|(id, _)| id).collect();
        let new_sides = count(EntryKind::Side, Change::Made);
        if new_sides > 0 && sides.len() > 1 {
            let (all, ids) = (counted(sides.len() + new_sides, "side"), sides.join(" or "));
            report.note(format!(
                "that makes {all}; to join one that was there, rename a side to {ids}"
            ));
        }
        self.import.edits.append(&mut self.types.edits);
        self.import
    }
}

/// A unit that stood on the map, and is now to come later, comes on where it stood unless the node says where.
fn keep_place(entry: &mut Value, node: &Node) {
    let gives = |key| node.values.iter().any(|(path, _)| path.file() == Some(key));
    if gives(UNIT.arrives)
        && !gives(UNIT.at)
        && entry[UNIT.arrives].is_null()
        && let Some(at) = entry
            .as_object_mut()
            .and_then(|keys| keys.shift_remove(UNIT.at))
    {
        entry[UNIT.arrives][ARRIVAL.at] = at;
    }
}

/// Sets a key below `table`. `null` removes it, and any table that this leaves empty. An empty
/// table takes nothing from one that is there.
fn put(table: &mut Value, keys: &[Key], value: &Value) {
    let Some((Key::Name(name), below)) = keys.split_first() else {
        if !(is_same(table, value) || is_empty_table(value) && table.is_object()) {
            value.clone_into(table);
        }
        return;
    };
    if !table.is_object() && !value.is_null() {
        *table = Map::new().into();
    }
    let Some(table) = table.as_object_mut() else {
        return;
    };
    let slot = table.entry(name).or_insert(Value::Null);
    put(slot, below, value);
    if slot.is_null() || (value.is_null() && is_empty_table(slot)) {
        table.shift_remove(name);
    }
}

/// As `==`, but 15 is 15.0.
pub(super) fn is_same(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Number(a), Value::Number(b)) => a.as_f64() == b.as_f64(),
        (Value::Array(a), Value::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_same(a, b))
        }
        _ => a == b,
    }
}
