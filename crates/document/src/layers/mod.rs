//! What the files say, layer by layer.

mod amend;
mod change;
mod excerpt;
mod merge;

use std::collections::BTreeSet;
use std::path::PathBuf;

use sandtable_compiler::Compiler;
use sandtable_model::{KeyPath, SystemInfo, schema};
use serde_json::{Map, Value, json};

use crate::disk::Stamp;
use crate::document::file_name;
use crate::{Snapshot, edit};

pub(crate) use change::Change;

const HEADING: &str = "scenario";

/// Which layer gives a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// No layer does.
    Unset,
    /// The rule system's defaults.
    Default,
    /// A mod's base.
    Inherited,
    /// The document's own files, where no layer below has it.
    Own,
    /// The document's own files, over a default or an inherited value.
    Overridden,
}

/// Each value is keyed by file stem.
#[derive(Default)]
pub(crate) struct Layers {
    pub system: Option<&'static SystemInfo>,
    /// The defaults and the bases.
    pub base: Value,
    /// The same, less what `remove` lists.
    below: Value,
    pub own: Value,
    pub merged: Value,
    pub removed: Vec<KeyPath>,
    /// The values of `system`, `extends` and `remove` that `base` and `below` were made for.
    made_for: Option<[Value; 3]>,
    /// The folders and packages that `base` was read from, and how they stood then.
    sources: (Vec<PathBuf>, Vec<Option<Stamp>>),
}

impl Layers {
    pub(crate) fn origin(&self, path: &KeyPath) -> Origin {
        let default = self.system.and_then(|system| path.find(system.defaults()));
        match (
            path.find(&self.merged),
            path.find(&self.own),
            path.find(&self.base),
        ) {
            (None, ..) => Origin::Unset,
            (_, Some(_), None) => Origin::Own,
            (_, Some(_), Some(_)) => Origin::Overridden,
            (merged, None, _) if merged == default => Origin::Default,
            (_, None, _) => Origin::Inherited,
        }
    }

    /// Whether the own files hold the value at the very same path, and owe none of it to a base.
    pub(crate) fn is_wholly_own(&self, path: &KeyPath) -> bool {
        path.find(&self.below).is_none() && path.find(&self.own) == path.find(&self.merged)
    }

    pub(crate) fn has_stale_base(&self) -> bool {
        Stamp::of_all(&self.sources.0) != self.sources.1
    }

    pub(crate) fn forget_base(&mut self) {
        self.made_for = None;
    }

    /// Replaces own files, or deletes those given as `null`.
    pub(crate) fn replace(
        &mut self,
        files: Map<String, Value>,
        compiler: &Compiler,
        state: &Snapshot,
    ) {
        let stems: Vec<_> = files.keys().cloned().collect();
        for (stem, value) in files {
            put(&mut self.own, stem, value);
        }
        self.merge(stems, compiler, state);
    }

    /// Merges these files again, or all if the layers below have changed.
    fn merge(&mut self, mut stems: Vec<String>, compiler: &Compiler, state: &Snapshot) {
        let heading = ["system", "extends", "remove"].map(|key| self.own[HEADING][key].clone());
        if self.made_for.as_ref() != Some(&heading) {
            if self
                .made_for
                .as_ref()
                .is_none_or(|old| old[..2] != heading[..2])
            {
                self.read_base(compiler, state);
            }
            let listed = heading[2].as_array().into_iter().flatten();
            self.removed = listed
                .filter_map(|path| path.as_str()?.parse().ok())
                .collect();
            self.below = merge::without(self.system, self.base.clone(), &self.removed);
            self.made_for = Some(heading);
            let all = [&self.below, &self.own]
                .into_iter()
                .filter_map(Value::as_object);
            stems = all
                .flat_map(Map::keys)
                .cloned()
                .collect::<BTreeSet<_>>()
                .into_iter()
                .collect();
            self.merged = json!({});
        }
        for stem in stems {
            let merged = merge::file(self.system, &stem, &self.below[&stem], &self.own[&stem]);
            put(&mut self.merged, stem, merged);
        }
    }

    fn read_base(&mut self, compiler: &Compiler, state: &Snapshot) {
        // The heading may be ahead of its text, and the other files have no say.
        let text = crate::text::rewrite(
            "",
            &Map::new(),
            self.own[HEADING].as_object().unwrap_or(&Map::new()),
        );
        let heading = Snapshot {
            name: state.name.clone(),
            folder: state.folder.clone(),
            files: [(file_name(HEADING), text.as_bytes().into())].into(),
            ..Snapshot::default()
        };
        let compilation = compiler.compile(&heading, &[]);
        let bases = compilation
            .watched()
            .iter()
            .filter(|place| Some(*place) != state.folder.as_ref());
        let bases: Vec<_> = bases.cloned().collect();
        let stamps = Stamp::of_all(&bases);
        self.sources = (bases, stamps);
        self.system = compilation.system();
        self.base = compilation.inherited().clone();
    }

    /// Removes a value from wanted files, and with it any table that it leaves empty and needless.
    fn remove_wanted(&self, wanted: &mut Value, path: &KeyPath) {
        if path.find(wanted).is_none() {
            return;
        }
        edit::remove(wanted, path);
        let is_needless =
            |table: &KeyPath| table.find(&self.below).is_none() && self.is_optional(table);
        if let Some(table) = path
            .parent()
            .filter(|table| is_empty(table.find(wanted)) && is_needless(table))
        {
            self.remove_wanted(wanted, &table);
        }
    }

    /// Whether the key is one that the schema names and does not require, unlike an entry's id.
    fn is_optional(&self, path: &KeyPath) -> bool {
        let is_optional = || {
            let key = path.keys()[1..].last()?.name()?;
            let table = schema::at(self.system?.schema(), &path.parent()?)?;
            let is_required = table["required"]
                .as_array()
                .is_some_and(|keys| keys.contains(&key.into()));
            Some(table["properties"].get(key).is_some() && !is_required)
        };
        !path.keys().is_empty() && is_optional() == Some(true)
    }
}

/// Deletes a table's key, and keeps the order of the others.
fn forget(files: &mut Value, path: &KeyPath) -> Option<Value> {
    let key = path.keys().last()?.name()?;
    path.parent()?
        .find_mut(files)?
        .as_object_mut()?
        .shift_remove(key)
}

fn is_empty(value: Option<&Value>) -> bool {
    value.and_then(Value::as_object).is_some_and(Map::is_empty)
}

/// Sets a file's value, or deletes it if that is `null`.
fn put(files: &mut Value, stem: String, value: Value) {
    if value.is_null() {
        forget(files, &KeyPath::of([stem]));
    } else {
        files[stem] = value;
    }
}
