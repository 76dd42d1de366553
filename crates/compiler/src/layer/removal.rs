//! Reads a layer's `remove`, finds what goes with it, and reports the items that take nothing.

use sandtable_model::paths::SCENARIO;
use sandtable_model::{KeyPath, Problem, Problems, SystemInfo, closest};
use sandtable_source::{Dependent, Provenance, Unmatched};

use super::{Layer, orphans};
use crate::merged::Unchecked;
use crate::schema::SystemSchema;
use crate::{Diagnostic, codes};

/// The path of one item of `remove`.
pub(super) fn item_at(place: usize) -> KeyPath {
    SCENARIO.remove.path().index(place)
}

/// A layer's paths. That of an item which names nothing in any of `system`'s files is empty.
pub(super) fn read(
    layer: &Layer,
    system: &SystemInfo,
    mistakes: &mut Vec<Problem>,
) -> Vec<KeyPath> {
    let mut paths = Vec::new();
    for (place, item) in layer.listed(SCENARIO.remove, mistakes) {
        paths.resize(place, KeyPath::default());
        match item.parse::<KeyPath>() {
            Err(no_path) => {
                mistakes.push(codes::NOTHING_TO_REMOVE.at(item_at(place), no_path.to_string()))
            }
            Ok(path) if system.files().any(|stem| path.file() == Some(stem)) => paths.push(path),
            Ok(path) => {
                let stem = path.file().and_then(|stem| closest(stem, system.files()));
                let meant = stem.map(|stem| KeyPath::of([stem]).join(&path.keys()[1..]));
                let advice = "a path starts with a file's stem, as in `forces.units.bluecoats`";
                mistakes.push(nothing_at(&path, place, meant.as_ref(), advice));
            }
        }
    }
    paths
}

/// What `layer` takes from those `below` it besides the paths that it lists.
pub(super) fn dependents(layer: &Layer, below: &[Layer], schema: &SystemSchema) -> Vec<Dependent> {
    if below.is_empty() {
        return Vec::new();
    }
    let below = Unchecked::new(schema, below);
    let below = |path: &KeyPath| below.find(path);
    let own = |path: &KeyPath| layer.own(path);
    sandtable_source::dependents(schema.system(), &below, &own, &layer.removed)
}

fn nothing_at(path: &KeyPath, place: usize, meant: Option<&KeyPath>, advice: &str) -> Problem {
    let help = meant.map_or(advice.to_owned(), |meant| {
        format!("did you mean `{meant}`?")
    });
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
        let renamed =
            orphans::renamed(&unmatched.path, &layers[..layer]).zip(unmatched.path.parent());
        let meant = renamed
            .map(|(id, table)| table.key(id))
            .or_else(|| unmatched.meant.clone());
        let advice = "if the base has dropped it too, take this out of `remove`";
        let problem = nothing_at(&unmatched.path, place, meant.as_ref(), advice);
        layers[layer].report(problem)
    };
    // Two mods may remove one thing, and so may the layer that settles a conflict between them.
    let is_gone_already = |item: &Unmatched| {
        let (layer, below) = (&layers[item.item.0], &layers[..item.item.0]);
        below
            .iter()
            .filter(|taker| taker.takes(&item.path))
            .any(|taker| {
                let disputes = |other: &Layer| other.is_beside(taker) && other.changes(&item.path);
                taker.is_beside(layer) || below.iter().any(disputes)
            })
    };
    let unmatched =
        unmatched.filter(|item| !problems.is_damaged(&item.path) && !is_gone_already(item));
    unmatched.filter_map(report).collect()
}
