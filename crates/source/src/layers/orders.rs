//! The one list that merges: a mod's orders replace only the inherited orders of the same subjects.
//!
//! The *subjects* of an order are its `unit` or `units`, or else its `formation`, or else its
//! `side`. An order with none of these, such as ASoC's `supply = "first-army"`, has for its subjects
//! what it names together with the key that names it, so it leaves that army's other orders alone.

use std::collections::BTreeSet;

use sandtable_model::{Field, KeyPath, Sections, SystemInfo};
use serde_json::Value;

use super::LayerPart;
use crate::Search;

pub(super) const FILE: &str = "orders";
pub(super) const LIST: &str = "orders";

/// The keys that say whom an order is for, the most particular first.
const ADDRESSEES: [&str; 4] = ["unit", "units", "formation", "side"];

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Subject<'s> {
    /// Where it is defined. Empty for an order that names nothing at all.
    entry: KeyPath,
    /// The key that names it, unless the order is addressed to it.
    verb: Option<&'s str>,
}

/// Whether an inherited order outlives a layer that has the orders `own`, if it has any list at
/// all, and that removes the paths `removed`. An empty list replaces them all.
pub(super) fn outlives<'a>(
    system: &'a SystemInfo,
    own: Option<&[Value]>,
    removed: &'a BTreeSet<&KeyPath>,
) -> impl Fn(&Value) -> bool + use<'a> {
    let keys = order_field(system);
    let drops_all = own.is_some_and(<[_]>::is_empty);
    let own = own.unwrap_or_default().iter();
    let replaced: BTreeSet<_> = own.flat_map(|order| subjects(order, keys)).collect();
    move |order| {
        let is_gone = |subject: &Subject<'_>| {
            let is_removed = |path: KeyPath| path.file().is_some() && removed.contains(&path);
            replaced.contains(subject) || subject.entry.ancestors().any(is_removed)
        };
        !drops_all && !subjects(order, keys).iter().any(is_gone)
    }
}

fn order_field(system: &SystemInfo) -> &Field {
    let orders = system.fields().at(&list());
    orders.map_or(Field::unknown(), Field::member)
}

/// `keys` is the field of an order.
fn subjects<'s>(order: &Value, keys: &'s Field) -> Vec<Subject<'s>> {
    let named_by = |key: &str, verb| {
        let field = keys.key(key).unwrap_or(Field::unknown());
        let entries = entries(&order[key], field).into_iter();
        Vec::from_iter(entries.map(|entry| Subject { entry, verb }))
    };
    let mut addressed = ADDRESSEES.iter().map(|key| named_by(key, None));
    let mut subjects = addressed
        .find(|named| !named.is_empty())
        .unwrap_or_else(|| {
            let verbs = keys.keys().filter(|(key, _)| order.get(key).is_some());
            let named = verbs.flat_map(|(key, _)| named_by(key, Some(key)));
            named.collect()
        });
    if subjects.is_empty() {
        let entry = KeyPath::default();
        subjects.push(Subject { entry, verb: None });
    }
    subjects
}

/// The entries that a value refers to, as an id, a list of ids or a table keyed by them.
fn entries(value: &Value, field: &Field) -> Vec<KeyPath> {
    match (value, &field.refers_to, &field.keyed_by) {
        (Value::String(id), Some(table), _) => vec![table.key(id)],
        (Value::Array(ids), ..) => {
            Vec::from_iter(ids.iter().flat_map(|id| entries(id, field.member())))
        }
        (Value::Object(by), _, Some(table)) => by.keys().map(|id| table.key(id)).collect(),
        _ => Vec::new(),
    }
}

pub(super) fn list() -> KeyPath {
    KeyPath::of([FILE, LIST])
}

/// The orders of `below` that outlive a layer, then the layer's own, if these make a list.
/// `origins` follows them.
pub(super) fn merge(
    system: &SystemInfo,
    below: &Sections,
    layer: LayerPart<'_>,
    index: usize,
    origins: &mut Vec<Option<(usize, usize)>>,
) -> Option<Vec<Value>> {
    let inherited = below.section(LIST).and_then(Value::as_array);
    let own = match layer.file.and_then(|own| own.section(LIST)) {
        Some(Value::Array(own)) => Some(own.as_slice()),
        None if inherited.is_some() => None,
        _ => {
            origins.clear();
            return None;
        }
    };
    let mut orders = Vec::new();
    let inherited_from = std::mem::take(origins).into_iter();
    if let Some(inherited) = inherited {
        let removed = layer.removed.iter().collect();
        let outlives = outlives(system, own, &removed);
        let dependents = layer.dependents.iter().map(|dependent| &dependent.path);
        let mut search = Search::of(system, dependents);
        let (first, field) = (list().index(0), order_field(system));
        let mut names_dependent =
            |order| !layer.dependents.is_empty() && !search.within(&first, field, order).is_empty();
        let from = inherited_from.chain(std::iter::repeat(None));
        let kept = inherited
            .iter()
            .zip(from)
            .filter(|&(order, _)| outlives(order) && !names_dependent(order));
        (orders, *origins) = kept.map(|(order, from)| (order.clone(), from)).unzip();
    }
    let own = own.unwrap_or_default();
    origins.extend((0..own.len()).map(|place| Some((index, place))));
    orders.extend_from_slice(own);
    Some(orders)
}
