//! The keys of sides, formations and units as columns, taken from a rule system's fields.

use sandtable_model::paths::{ARRIVAL, ENTRY, FORMATION, UNIT};
use sandtable_model::{Field, FieldKind, KeyPath, SystemInfo};

use crate::EntryKind;

/// The keys that say what an entry is and where it stands, which have roles of their own.
const STRUCTURE: [&str; 4] = [ENTRY.name, FORMATION.side, FORMATION.parent, UNIT.formation];

/// The keys that lead to a field from its entry.
pub(super) type Keys = &'static [&'static str];

pub(super) const AT: Keys = &[UNIT.at];
pub(super) const ARRIVES_AT: Keys = &[UNIT.arrives, ARRIVAL.at];
pub(super) const ARRIVES_ENTRY: Keys = &[UNIT.arrives, ARRIVAL.entry];
pub(super) const ARRIVES_TURN: Keys = &[UNIT.arrives, ARRIVAL.turn];
pub(super) const ARRIVES_TIME: Keys = &[UNIT.arrives, ARRIVAL.time];
pub(super) const ARRIVES_EVENT: Keys = &[UNIT.arrives, ARRIVAL.event];
pub(super) const LEAVES_TURN: Keys = &[UNIT.leaves, ARRIVAL.turn];
pub(super) const LEAVES_TIME: Keys = &[UNIT.leaves, ARRIVAL.time];
pub(super) const LEAVES_EVENT: Keys = &[UNIT.leaves, ARRIVAL.event];
/// The ways of saying when something comes on.
pub(super) const ARRIVES_WHEN: [Keys; 3] = [ARRIVES_TURN, ARRIVES_TIME, ARRIVES_EVENT];

/// Whether a field's dotted name is that of any of these.
pub(super) fn is_among(name: &str, fields: &[Keys]) -> bool {
    fields
        .iter()
        .any(|keys| name.split('.').eq(keys.iter().copied()))
}

/// A key that a column can feed.
#[derive(Clone, Debug)]
pub struct SheetField {
    /// Its dotted path within an entry, such as `arrives.turn`.
    pub name: String,
    pub(super) path: KeyPath,
    /// Its description in each kind of entry that has it.
    pub(super) by_kind: Vec<(EntryKind, &'static Field)>,
}

impl SheetField {
    /// What it means.
    pub fn description(&self) -> &'static str {
        &self.lowest().description
    }

    /// Its description in the lowest kind of entry that has it.
    pub(super) fn lowest(&self) -> &'static Field {
        self.by_kind[0].1
    }

    pub(super) fn is_numeric(&self) -> bool {
        self.lowest().kind == FieldKind::Number
    }

    pub(super) fn in_kind(&self, kind: EntryKind) -> Option<&'static Field> {
        self.by_kind
            .iter()
            .find(|(own, _)| *own == kind)
            .map(|&(_, field)| field)
    }
}

/// The fields of a system's units, and then any more that its formations and sides have.
pub fn fields(system: &'static SystemInfo) -> Vec<SheetField> {
    let mut fields = Vec::new();
    for kind in EntryKind::ALL.into_iter().rev() {
        let entry = system.fields().at(&kind.table().key("id"));
        for (key, field) in entry.into_iter().flat_map(Field::keys) {
            if !STRUCTURE.contains(&key) {
                gather(&mut fields, kind, KeyPath::of([key]), field);
            }
        }
    }
    fields
}

fn gather(fields: &mut Vec<SheetField>, kind: EntryKind, path: KeyPath, field: &'static Field) {
    if field.keys().next().is_some() {
        for (key, field) in field.keys() {
            gather(fields, kind, path.key(key), field);
        }
    } else if let Some(known) = fields.iter_mut().find(|known| known.path == path) {
        known.by_kind.push((kind, field));
    } else {
        fields.push(SheetField {
            name: path.to_string(),
            path,
            by_kind: vec![(kind, field)],
        });
    }
}
