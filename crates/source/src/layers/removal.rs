//! Carries out a layer's `remove`.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use sandtable_model::{Key, KeyPath, Sections, closest};
use serde_json::Value;

use super::{LayerPart, Provenance};

/// Each suggestion searches a whole table, so a file's later mistakes get none.
const MOST_SUGGESTIONS: usize = 10;

/// One path that a layer removed, or that went with one.
#[derive(Debug)]
#[non_exhaustive]
pub struct Removal {
    /// The path.
    pub path: KeyPath,
    /// The index of the layer, and the place in its list of this path or of the one that it went with.
    pub item: (usize, usize),
    /// The ids that went with it: its own or, for a whole table of entries, theirs.
    pub ids: Vec<String>,
}

/// One path that a layer could not remove.
#[derive(Debug)]
#[non_exhaustive]
pub struct Unmatched {
    /// The path.
    pub path: KeyPath,
    /// The index of the layer, and the place in its list.
    pub item: (usize, usize),
    /// The path that it was probably meant to be.
    pub meant: Option<KeyPath>,
}

/// Deletes from the file `stem` what the layer with the index `layer` lists, and its dependents.
pub(super) fn carry_out(
    part: LayerPart<'_>,
    layer: usize,
    stem: &str,
    file: &mut Sections,
    provenance: &mut Provenance,
) {
    let mut doomed: BTreeMap<&[Key], BTreeSet<&str>> = BTreeMap::new();
    let mut is_emptied = false;
    let listed = part.removed.iter().enumerate();
    let listed = listed.map(|(place, path)| (Some(place), path));
    let dependents = (part.dependents.iter()).map(|dependent| (dependent.cause, &dependent.path));
    let items = listed.chain(dependents);
    for (place, path) in items.filter(|(_, path)| path.file() == Some(stem)) {
        let (item, keys) = (place.map(|place| (layer, place)), &path.keys()[1..]);
        let removed = file.find(keys);
        match keys.split_last() {
            None => is_emptied = true,
            Some((Key::Name(key), table)) if removed.is_some() => {
                doomed.entry(table).or_default().insert(key);
            }
            Some(_) => {
                let is_early = provenance.unmatched.len() < MOST_SUGGESTIONS;
                let meant = is_early.then(|| meant(stem, keys, file)).flatten();
                let path = path.clone();
                provenance
                    .unmatched
                    .extend(item.map(|item| Unmatched { path, item, meant }));
                continue;
            }
        }
        let ids = match (keys, removed) {
            ([_], Some(Value::Object(entries))) => entries.keys().cloned().collect(),
            ([_, Key::Name(id), ..], _) => vec![id.clone()],
            _ => Vec::new(),
        };
        provenance.cuts.insert(path.clone(), layer);
        let path = path.clone();
        provenance
            .removals
            .extend(item.map(|item| Removal { path, item, ids }));
    }
    if is_emptied {
        return file.clear();
    }
    for (table, keys) in doomed {
        delete(file, table, &keys);
    }
}

/// Deletes keys from the table that `path` leads to, in one pass that keeps the others in order.
fn delete(file: &mut Sections, path: &[Key], keys: &BTreeSet<&str>) -> Option<()> {
    let Some((section, within)) = path.split_first() else {
        file.retain(|key, _| !keys.contains(key.as_str()));
        return Some(());
    };
    let section = Arc::make_mut(file.get_mut(section.name()?)?);
    let table = KeyPath::from(within).find_mut(section)?;
    let table = table.as_object_mut()?;
    table.retain(|key, _| !keys.contains(key.as_str()));
    Some(())
}

/// The path in `file` that `keys` were probably meant to be.
fn meant(stem: &str, keys: &[Key], file: &Sections) -> Option<KeyPath> {
    let mut names = keys.iter().filter_map(Key::name);
    let section = closest(names.next()?, file.keys().map(String::as_str))?;
    names.try_fold(KeyPath::of([stem, section]), |above, name| {
        let table = file.find(&above.keys()[1..])?.as_object()?;
        let similar = || closest(name, table.keys().map(String::as_str));
        Some(above.key(table.contains_key(name).then_some(name).or_else(similar)?))
    })
}
