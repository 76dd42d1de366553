//! Reads a layer's `remove`, and reports the items that take nothing.

use sandtable_model::{Key, KeyPath, Problem, Problems, SystemInfo, closest};
use sandtable_source::{Provenance, Unmatched};
use serde_json::Value;

use super::{HEADING, Layer, heading};
use crate::schema::wrong_kind;
use crate::{Diagnostic, codes};

/// The path of one item of `remove`.
pub(super) fn item_at(place: usize) -> KeyPath {
    KeyPath::of([HEADING, "remove"]).index(place)
}

/// A layer's paths. That of an item which names nothing in any of `system`'s files is empty.
pub(super) fn read(
    layer: &Layer,
    system: &SystemInfo,
    mistakes: &mut Vec<Problem>,
) -> Vec<KeyPath> {
    let items = match layer.heading("remove") {
        None => return Vec::new(),
        Some(Value::Array(items)) => items,
        Some(other) => {
            let list = KeyPath::of([HEADING, "remove"]);
            mistakes.push(wrong_kind(&list, other, "a list in square brackets"));
            return Vec::new();
        }
    };
    let mut paths = vec![KeyPath::default(); items.len()];
    for (place, item) in items.iter().enumerate() {
        let at = item_at(place);
        match item.as_str().map(str::parse::<KeyPath>) {
            None => mistakes.push(wrong_kind(&at, item, "text in quotes")),
            Some(Err(no_path)) => {
                mistakes.push(codes::NOTHING_TO_REMOVE.at(at, no_path.to_string()))
            }
            Some(Ok(path)) if system.files().any(|stem| path.file() == Some(stem)) => {
                paths[place] = path;
            }
            Some(Ok(path)) => {
                let stem = path.file().and_then(|stem| closest(stem, system.files()));
                let within = path.keys().iter().skip(1).filter_map(Key::name);
                let meant = stem.map(|stem| KeyPath::of([stem].into_iter().chain(within)));
                mistakes.push(nothing_at(&path, place, meant.as_ref()));
            }
        }
    }
    paths
}

fn nothing_at(path: &KeyPath, place: usize, meant: Option<&KeyPath>) -> Problem {
    let help = match meant {
        Some(meant) => format!("did you mean `{meant}`?"),
        None => "a path starts with a file's stem, as in `forces.units.bluecoats`".to_owned(),
    };
    let message = format!("the layers below have no `{path}` to remove");
    let nothing = codes::NOTHING_TO_REMOVE.at(item_at(place), message);
    nothing.help(help)
}

/// Reports each path that matched nothing, unless its file could not be read.
pub(crate) fn report_unmatched<'p>(
    layers: &[Layer],
    files: impl Iterator<Item = &'p Provenance>,
    problems: &Problems,
) -> Vec<Diagnostic> {
    let unmatched = files.flat_map(|file| &file.unmatched);
    let report = |unmatched: &Unmatched| {
        let (layer, place) = unmatched.item;
        let problem = nothing_at(&unmatched.path, place, unmatched.meant.as_ref());
        heading::report(&layers[layer], problem)
    };
    let unmatched = unmatched.filter(|item| !problems.is_damaged(&item.path));
    unmatched.filter_map(report).collect()
}
