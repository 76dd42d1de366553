//! Which layer wrote each merged value.

use std::collections::BTreeMap;

use sandtable_model::{Key, KeyPath, Sections};

use super::{LayerPart, Removal, Unmatched, orders};

/// What merging a file did that the layers' own values do not show. Layers are named by their index.
#[derive(Debug, Default)]
pub struct Provenance {
    /// Each value that was removed or replaced whole, and the last layer that did it.
    pub(super) cuts: BTreeMap<KeyPath, usize>,
    /// For each merged order, its layer and its place in that layer's list.
    pub(super) orders: Vec<Option<(usize, usize)>>,
    /// What each item of a `remove` took.
    pub removals: Vec<Removal>,
    /// The items of a `remove` that took nothing.
    pub unmatched: Vec<Unmatched>,
}

impl Provenance {
    /// The index of the highest of the merged `layers` that has most of `path`, and the path within
    /// that layer.
    pub fn writer<'l>(
        &self,
        layers: impl DoubleEndedIterator<Item = LayerPart<'l>> + ExactSizeIterator,
        path: &KeyPath,
    ) -> Option<(usize, KeyPath)> {
        if let [_, _, Key::Index(order), rest @ ..] = path.keys()
            && path.starts_with(&orders::list())
            && let Some(&Some((layer, place))) = self.orders.get(*order)
        {
            return Some((layer, orders::list().index(place).join(rest)));
        }
        let cuts = path.ancestors().filter_map(|above| self.cuts.get(&above));
        let lowest = cuts.max().copied().unwrap_or(0);
        let mut best: Option<(usize, bool, usize)> = None;
        for (index, layer) in layers.enumerate().skip(lowest).rev() {
            let Some(file) = layer.file else { continue };
            let (depth, hides_lower) = reach(file, path.keys().get(1..)?);
            // An override yields the tables on the way to its value to a file that has them too.
            let owns =
                (layer.settings).is_none_or(|all| all.iter().any(|set| path.starts_with(set)));
            let is_replaced = hides_lower && best.is_some_and(|(deepest, ..)| deepest >= depth);
            best = best.max((!is_replaced).then_some((depth, owns, index)));
            if hides_lower {
                break;
            }
        }
        best.map(|(.., index)| (index, path.clone()))
    }
}

/// How many of `keys` lead through tables of `file`, and whether they end at something that
/// replaced what the lower layers had there.
fn reach(file: &Sections, keys: &[Key]) -> (usize, bool) {
    let Some(mut value) = keys.get(..1).and_then(|section| file.find(section)) else {
        return (0, false);
    };
    for (depth, key) in keys.iter().enumerate().skip(1) {
        match key.name().and_then(|name| value.get(name)) {
            Some(below) => value = below,
            None => return (depth, !value.is_object()),
        }
    }
    (keys.len(), !value.is_object())
}
