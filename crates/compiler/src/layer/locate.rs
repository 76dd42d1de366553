//! Finds the layer that wrote a merged value, and the value's text in it.

use std::collections::BTreeMap;

use sandtable_model::{Key, KeyPath, Problem, Sections};

use super::{Layer, orders};
use crate::merged::Merged;
use crate::parse::Finder;
use crate::source::SCENARIO_FILE;
use crate::{Diagnostic, Location, Related};

/// Turns paths into places.
pub(crate) struct Locator<'l> {
    layers: &'l [Layer],
    merged: Option<&'l Merged>,
    finders: BTreeMap<(usize, &'l str), Finder<'l>>,
}

impl<'l> Locator<'l> {
    pub(crate) fn new(layers: &'l [Layer], merged: &'l Merged) -> Self {
        Self {
            layers,
            merged: Some(merged),
            finders: BTreeMap::new(),
        }
    }

    /// For the paths of one layer's own values.
    pub(crate) fn of_layer(layer: &'l Layer) -> Self {
        Self {
            layers: std::slice::from_ref(layer),
            merged: None,
            finders: BTreeMap::new(),
        }
    }

    pub(crate) fn diagnose(&mut self, problem: &Problem) -> Diagnostic {
        let related = problem
            .related
            .iter()
            .filter(|(path, _)| self.is_written(path));
        let mut related: Vec<_> = related.collect();
        // A default cannot be pointed at, so a written value that has a part in it stands in.
        let (path, on_key) = if related.is_empty() || self.is_written(&problem.path) {
            (&problem.path, problem.on_key)
        } else {
            (&related.remove(0).0, false)
        };
        let writer = self.writer(path).map(|(index, _)| &self.layers[index]);
        let mut message = problem.message.clone();
        let location = match writer.and_then(|layer| layer.setting.as_ref()) {
            Some(setting) => {
                message += &format!(", in the override of `{}`", setting.path());
                None
            }
            None => self.locate(path, on_key).or_else(|| self.own_file(path)),
        };
        let related = related.into_iter().filter_map(|(path, label)| {
            let (label, location) = (label.clone(), self.locate(path, false)?);
            Some(Related { label, location })
        });
        Diagnostic {
            help: problem.help.clone(),
            path: Some(path.clone()),
            related: related.collect(),
            ..Diagnostic::new(problem.code, message, location)
        }
    }

    /// Whether a layer has the value itself, and not only a table above it.
    fn is_written(&self, path: &KeyPath) -> bool {
        self.writer(path).is_some_and(|(index, path)| {
            let file = path.file().and_then(|stem| self.layers[index].part(stem));
            file.is_some_and(|file| {
                path.keys().len() == 1 || file.find(&path.keys()[1..]).is_some()
            })
        })
    }

    /// Where a value was written or, if it was not, the nearest table above it.
    pub(crate) fn locate(&mut self, path: &KeyPath, on_key: bool) -> Option<Location> {
        let (index, path) = self.writer(path)?;
        let layer = Some(&self.layers[index]).filter(|layer| layer.setting.is_none())?;
        let (stem, part) = layer.parts.get_key_value(path.file()?)?;
        let finder = self.finders.entry((index, stem));
        let finder = finder.or_insert_with(|| part.finder());
        let bytes = finder.find(&path.keys()[1..], on_key);
        Some(part.locate(&layer.file(&format!("{stem}.toml")), bytes))
    }

    /// The scenario's file that would hold a value that no layer has.
    fn own_file(&self, path: &KeyPath) -> Option<Location> {
        let own = self.layers.iter().rfind(|layer| layer.setting.is_none())?;
        let file = path
            .file()
            .map_or(SCENARIO_FILE.to_owned(), |stem| format!("{stem}.toml"));
        Some(own.file(&file))
    }

    /// The index of the highest layer that has most of `path`, and the path within that layer.
    pub(crate) fn writer(&self, path: &KeyPath) -> Option<(usize, KeyPath)> {
        let mut lowest = 0;
        if let Some(provenance) = self.merged.and_then(|it| it.provenance(path.file()?)) {
            if let [_, _, Key::Index(order), rest @ ..] = path.keys()
                && path.starts_with(&orders::list())
                && let Some(&Some((layer, place))) = provenance.orders.get(*order)
            {
                let own = orders::list().index(place);
                return Some((layer, own.keys().iter().chain(rest).cloned().collect()));
            }
            let above = std::iter::successors(Some(path.clone()), KeyPath::parent);
            let cuts = above.filter_map(|path| provenance.cuts.get(&path).copied());
            lowest = cuts.max().unwrap_or(0);
        }
        let mut best = None;
        for (index, layer) in self.layers.iter().enumerate().skip(lowest).rev() {
            let Some(part) = layer.parts.get(path.file()?) else {
                continue;
            };
            let (depth, hides_lower) = reach(&part.sections, &path.keys()[1..]);
            // An override yields the tables on the way to its value to a file that has them too.
            let owns = layer
                .setting
                .as_ref()
                .is_none_or(|it| path.starts_with(it.path()));
            best = best.max(Some((depth, owns, index)));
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
