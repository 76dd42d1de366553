//! Reads and carries out a layer's `remove`.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use sandtable_model::{Key, KeyPath, Problem, Problems, Sections, SystemInfo, closest};
use serde_json::Value;

use super::{HEADING, Layer, Provenance, heading};
use crate::schema::wrong_kind;
use crate::{Diagnostic, codes};

/// Each suggestion searches a whole table, so a file's later mistakes get none.
const MOST_SUGGESTIONS: usize = 10;

/// The paths that a layer removes, each with its place in the list.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct RemoveList(Vec<(usize, KeyPath)>);

/// One path that a layer removed.
#[derive(Debug)]
pub(super) struct Removal {
    pub(super) path: KeyPath,
    /// The index of the layer, and the place in its list.
    pub(super) entry: (usize, usize),
    /// The ids that went with it: its own or, for a whole table of entries, theirs.
    pub(super) ids: Vec<String>,
}

/// One path that a layer could not remove.
#[derive(Debug)]
pub(super) struct Unmatched {
    path: KeyPath,
    entry: (usize, usize),
    meant: Option<KeyPath>,
}

/// The path of one item of `remove`.
pub(super) fn entry_at(place: usize) -> KeyPath {
    KeyPath::of([HEADING, "remove"]).index(place)
}

impl RemoveList {
    /// A layer's list, less the items that name nothing in any of `system`'s files.
    pub(super) fn read(layer: &Layer, system: &SystemInfo, mistakes: &mut Vec<Problem>) -> Self {
        let items = match layer.heading("remove") {
            None => return Self::default(),
            Some(Value::Array(items)) => items,
            Some(other) => {
                let list = KeyPath::of([HEADING, "remove"]);
                mistakes.push(wrong_kind(&list, other, "a list in square brackets"));
                return Self::default();
            }
        };
        let mut paths = Vec::new();
        for (place, item) in items.iter().enumerate() {
            let at = entry_at(place);
            match item.as_str().map(str::parse::<KeyPath>) {
                None => mistakes.push(wrong_kind(&at, item, "text in quotes")),
                Some(Err(no_path)) => {
                    mistakes.push(codes::NOTHING_TO_REMOVE.at(at, no_path.to_string()))
                }
                Some(Ok(path)) if system.files().any(|stem| path.file() == Some(stem)) => {
                    paths.push((place, path))
                }
                Some(Ok(path)) => {
                    let stem = path.file().and_then(|it| closest(it, system.files()));
                    let within = path.keys().iter().skip(1).filter_map(Key::name);
                    let meant = stem.map(|stem| KeyPath::of([stem].into_iter().chain(within)));
                    mistakes.push(nothing_at(&path, place, meant.as_ref()));
                }
            }
        }
        Self(paths)
    }

    pub(super) fn paths(&self) -> BTreeSet<&KeyPath> {
        self.0.iter().map(|(_, path)| path).collect()
    }
}

/// Deletes from the file `stem` what the layer with the index `layer` lists.
pub(super) fn carry_out(
    list: &RemoveList,
    layer: usize,
    stem: &str,
    file: &mut Sections,
    provenance: &mut Provenance,
) {
    let mut doomed: BTreeMap<&[Key], BTreeSet<&str>> = BTreeMap::new();
    let mut is_emptied = false;
    for (place, path) in list.0.iter().filter(|(_, it)| it.file() == Some(stem)) {
        let (entry, keys) = ((layer, *place), &path.keys()[1..]);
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
                provenance.unmatched.push(Unmatched { path, entry, meant });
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
        provenance.removals.push(Removal { path, entry, ids });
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
    let table = KeyPath::from_iter(within.iter().cloned()).find_mut(section)?;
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

fn nothing_at(path: &KeyPath, place: usize, meant: Option<&KeyPath>) -> Problem {
    let help = match meant {
        Some(meant) => format!("did you mean `{meant}`?"),
        None => "a path starts with a file's stem, as in `forces.units.bluecoats`".to_owned(),
    };
    let message = format!("the layers below have no `{path}` to remove");
    let nothing = codes::NOTHING_TO_REMOVE.at(entry_at(place), message);
    nothing.help(help)
}

/// Reports each path that matched nothing, unless its file could not be read.
pub(crate) fn report_unmatched<'p>(
    layers: &[Layer],
    files: impl Iterator<Item = &'p Provenance>,
    problems: &Problems,
) -> Vec<Diagnostic> {
    let unmatched = files.flat_map(|file| &file.unmatched);
    let report = |Unmatched { path, entry, meant }: &Unmatched| {
        heading::report(&layers[entry.0], nothing_at(path, entry.1, meant.as_ref()))
    };
    let unmatched = unmatched.filter(|it| !problems.is_damaged(&it.path));
    unmatched.filter_map(report).collect()
}
