//! Lays each layer's part of one file over those below it. Tables merge by key, and anything else
//! replaces. A section that only one layer writes is shared with that layer.

use std::collections::BTreeMap;
use std::sync::Arc;

use sandtable_model::{KeyPath, Sections, SystemInfo};
use serde_json::{Map, Value};

use super::removal::{self, Removal, RemoveList, Unmatched};
use super::{HEADING, Layer, OWN_KEYS, orders};
use crate::parse::Parsed;

/// The keys that each give an entry of the map its shape. An entry has one of them.
const GEOMETRIES: [&str; 6] = ["line", "area", "path", "edges", "hexes", "locations"];

/// All that one layer has to say about one file.
#[derive(Debug)]
pub(crate) struct Contribution {
    remove: Arc<RemoveList>,
    part: Option<Arc<Parsed>>,
    /// What a package merged to, which stands in for this layer and those below.
    packaged: Option<Sections>,
}

impl Contribution {
    pub(crate) fn of(layer: &Layer, stem: &str) -> Self {
        Self {
            remove: Arc::clone(&layer.remove),
            part: layer.parts.get(stem).cloned(),
            packaged: (layer.packaged.as_ref()).and_then(|it| it.merged.get(stem).cloned()),
        }
    }
}

/// Parts are equal only if they are one and the same, which takes no time to tell.
impl PartialEq for Contribution {
    fn eq(&self, other: &Self) -> bool {
        let address = |it: &Self| it.part.as_ref().map(Arc::as_ptr);
        address(self) == address(other)
            && self.remove == other.remove
            && self.packaged == other.packaged
    }
}

/// What merging a file did that the layers' own values do not show. Layers are named by their index.
#[derive(Debug, Default)]
pub(crate) struct Provenance {
    /// Each value that was removed or replaced whole, and the last layer that did it.
    pub(super) cuts: BTreeMap<KeyPath, usize>,
    /// For each merged order, its layer and its place in that layer's list.
    pub(super) orders: Vec<Option<(usize, usize)>>,
    /// What each `remove` entry took.
    pub(super) removals: Vec<Removal>,
    /// The `remove` entries that took nothing.
    pub(super) unmatched: Vec<Unmatched>,
}

/// The file `stem` of all the layers over its `defaults`, without the [`OWN_KEYS`].
pub(crate) fn merge(
    system: &SystemInfo,
    stem: &str,
    defaults: &Sections,
    layers: &[Contribution],
) -> (Sections, Provenance) {
    let mut file = defaults.clone();
    let mut provenance = Provenance::default();
    for (index, layer) in layers.iter().enumerate() {
        removal::carry_out(&layer.remove, index, stem, &mut file, &mut provenance);
        let own = layer.part.as_ref().map(|part| &part.sections);
        let planned = (stem == orders::FILE).then(|| {
            let removed = layer.remove.paths();
            orders::merge(system, &file, &removed, own, index, &mut provenance.orders)
        });
        if let Some(own) = own {
            let mut cut = |path| _ = provenance.cuts.insert(path, index);
            lay_file(stem, &mut file, own, &mut cut);
        }
        if let Some(planned) = planned.flatten() {
            file.insert(orders::LIST.to_owned(), Arc::new(planned.into()));
        }
        if let Some(packaged) = &layer.packaged {
            file.clone_from(packaged);
        }
        if stem == HEADING {
            file.retain(|key, _| !OWN_KEYS.contains(&key.as_str()));
        }
    }
    (file, provenance)
}

fn lay_file(stem: &str, file: &mut Sections, upper: &Sections, cut: &mut dyn FnMut(KeyPath)) {
    if differ(word(file.section("kind")), word(upper.section("kind"))) {
        cut(KeyPath::of([stem]));
        return file.clone_from(upper);
    }
    for (key, section) in upper.iter() {
        match file.get_mut(key) {
            Some(lower) if lower.is_object() && section.is_object() => {
                lay(Arc::make_mut(lower), section, &mut vec![stem, key], cut);
            }
            _ => _ = file.insert(key.clone(), Arc::clone(section)),
        }
    }
}

/// Lays `upper` over `lower`, which lies at `path`.
fn lay<'v>(
    lower: &mut Value,
    upper: &'v Value,
    path: &mut Vec<&'v str>,
    cut: &mut dyn FnMut(KeyPath),
) {
    let (Value::Object(table), Value::Object(entries)) = (&mut *lower, upper) else {
        return lower.clone_from(upper);
    };
    if changes_nature(path, table, entries) {
        cut(KeyPath::of(&*path));
        return table.clone_from(entries);
    }
    for (key, value) in entries {
        path.push(key);
        lay(table.entry(key).or_insert(Value::Null), value, path, cut);
        path.pop();
    }
}

/// Whether a table becomes another kind of thing, to which its old keys would not apply.
fn changes_nature(path: &[&str], lower: &Map<String, Value>, upper: &Map<String, Value>) -> bool {
    let geometry = |table: &Map<String, Value>| {
        let is_entry_of_map = matches!(path, ["map", _, _]);
        GEOMETRIES
            .into_iter()
            .find(|key| is_entry_of_map && table.contains_key(*key))
    };
    differ(word(lower.get("kind")), word(upper.get("kind")))
        || differ(geometry(lower), geometry(upper))
}

fn word(value: Option<&Value>) -> Option<&str> {
    value?.as_str()
}

/// Whether both are given, and are not the same.
fn differ(old: Option<&str>, new: Option<&str>) -> bool {
    old.zip(new).is_some_and(|(old, new)| old != new)
}
