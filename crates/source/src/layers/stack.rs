//! A layer that is being edited, over all that lies below it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use sandtable_model::{KeyPath, Sections, SystemInfo, schema};
use serde_json::{Map, Value};

use super::merge::lay_again;
use super::scope::{Parts, Scope};
use super::unmerge::Unmerger;
use super::{HEADING, LayerPart, OWN_KEYS, REMOVE, merge, orders};
use crate::SourceFile;

/// Which layer gives a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// No layer does.
    Unset,
    /// The rule system's defaults.
    Default,
    /// A mod's base.
    Inherited,
    /// The own files, where no layer below has it.
    Own,
    /// The own files, over a default or an inherited value.
    Overridden,
}

/// The *own* files of a scenario or mod, and what they merge to, whether or not that is valid.
/// Everything is keyed by file stem.
///
/// The merged value changes only in [`merge`](Self::merge) and [`set_base`](Self::set_base), and the
/// work of the first is that of the entries that it is given.
#[derive(Default)]
pub struct Stack {
    system: Option<&'static SystemInfo>,
    /// The defaults and the bases.
    base: Value,
    /// The same, less what `remove` lists.
    below: BTreeMap<String, Sections>,
    /// Each as it last was without a fault.
    own: BTreeMap<String, SourceFile>,
    merged: Value,
    /// The value of `remove`, and the paths in it.
    remove: Value,
    removed: Vec<KeyPath>,
}

impl Stack {
    /// The rule system, if the files name one.
    pub fn system(&self) -> Option<&'static SystemInfo> {
        self.system
    }

    /// The defaults and the bases, merged.
    pub fn base(&self) -> &Value {
        &self.base
    }

    /// All the layers, merged.
    pub fn merged(&self) -> &Value {
        &self.merged
    }

    /// The paths that `remove` lists.
    pub fn removed(&self) -> &[KeyPath] {
        &self.removed
    }

    /// An own file, as it last was without a fault.
    pub fn file(&self, stem: &str) -> Option<&SourceFile> {
        self.own.get(stem)
    }

    /// A key of the own `scenario.toml`.
    pub fn heading(&self, key: &str) -> Option<&Value> {
        self.file(HEADING)?.sections().section(key)
    }

    /// Which layer gives the value at a path.
    pub fn origin(&self, path: &KeyPath) -> Origin {
        let default = self.system.and_then(|system| path.find(system.defaults()));
        let is_own = match path.keys() {
            [_] => path.file().is_some_and(|stem| self.own.contains_key(stem)),
            _ => self.own_value(path).is_some(),
        };
        match (path.find(&self.merged), is_own, path.find(&self.base)) {
            (None, ..) => Origin::Unset,
            (_, true, None) => Origin::Own,
            (_, true, Some(_)) => Origin::Overridden,
            (merged, false, _) if merged == default => Origin::Default,
            (_, false, _) => Origin::Inherited,
        }
    }

    /// Whether the own files hold the value at the very same path, and owe none of it to a base.
    pub fn is_wholly_own(&self, path: &KeyPath) -> bool {
        self.value_below(path).is_none() && self.own_value(path) == path.find(&self.merged)
    }

    /// Whether a table in a file may as well go once it is empty.
    pub fn is_needless(&self, table: &KeyPath) -> bool {
        self.value_below(table).is_none() && self.is_optional(table)
    }

    fn own_value(&self, path: &KeyPath) -> Option<&Value> {
        self.file(path.file()?)?.sections().find(&path.keys()[1..])
    }

    fn value_below(&self, path: &KeyPath) -> Option<&Value> {
        self.below.get(path.file()?)?.find(&path.keys()[1..])
    }

    /// Whether the key is one that the schema names and does not require, unlike an entry's id.
    fn is_optional(&self, path: &KeyPath) -> bool {
        let is_optional = || {
            let key = path.keys().get(1..)?.last()?.name()?;
            let table = schema::at(self.system?.schema(), &path.parent()?)?;
            let required = table["required"].as_array();
            let is_required = required.is_some_and(|keys| keys.contains(&key.into()));
            Some(table["properties"].get(key).is_some() && !is_required)
        };
        is_optional() == Some(true)
    }

    /// Takes in an own file's new bytes, or its deletion, and returns the paths to merge. If the
    /// bytes have a fault, it returns `None` and keeps the file as it was.
    pub fn follow(&mut self, stem: &str, bytes: Option<&Arc<[u8]>>) -> Option<Vec<KeyPath>> {
        let root = KeyPath::of([stem]);
        match (self.own.get_mut(stem), bytes) {
            (Some(file), Some(bytes)) => {
                let from_root =
                    |path: KeyPath| root.keys().iter().chain(path.keys()).cloned().collect();
                return Some(file.follow(bytes)?.into_iter().map(from_root).collect());
            }
            (None, Some(bytes)) => {
                let mut file = SourceFile::default();
                file.follow(bytes)?;
                self.own.insert(stem.to_owned(), file);
            }
            (_, None) => _ = self.own.remove(stem),
        }
        Some(vec![root])
    }

    /// Puts other defaults and bases below the own files, and merges everything.
    pub fn set_base(&mut self, system: Option<&'static SystemInfo>, base: Value) {
        self.below.clear();
        self.follow_removals();
        (self.system, self.base) = (system, base);
        let stems = self.base.as_object().into_iter().flat_map(Map::keys);
        let below = stems.map(|stem| (stem.clone(), self.base_less_removed(stem)));
        self.below = below.collect();
        self.merged = Map::new().into();
        let stems = self.below.keys().chain(self.own.keys());
        self.merge(&Vec::from_iter(stems.map(|stem| KeyPath::of([stem]))));
    }

    /// Merges again at the paths where the own files have changed, and wherever `remove` has.
    pub fn merge(&mut self, changed: &[KeyPath]) {
        let relisted = self.follow_removals();
        let none = Sections::default();
        for (stem, scope) in Scope::by_file(changed.iter().chain(&relisted)) {
            let below = self.below.get(&stem);
            let file = self.own.get(&stem).map(SourceFile::sections);
            let Some(files) = self.merged.as_object_mut() else {
                return;
            };
            match (scope, files.get_mut(&stem)) {
                _ if below.or(file).is_none() => _ = files.shift_remove(&stem),
                (Scope::Parts(parts), Some(Value::Object(merged))) => {
                    let [below, file] = [below, file].map(|layer| layer.unwrap_or(&none));
                    lay_again(merged, &parts, &[&stem], below, file);
                }
                _ => {
                    let own = LayerPart {
                        file,
                        ..LayerPart::default()
                    };
                    let (merged, _) = merge(self.system, &stem, below.unwrap_or(&none), [own]);
                    files.insert(stem, merged.into_value());
                }
            }
        }
    }

    /// Brings what lies below into step with `remove`, and returns the paths at which it may differ.
    fn follow_removals(&mut self) -> Vec<KeyPath> {
        let remove = self.heading(REMOVE).unwrap_or(&Value::Null);
        if *remove == self.remove {
            return Vec::new();
        }
        self.remove = remove.clone();
        let items = self.remove.as_array().into_iter().flatten();
        let listed = items.filter_map(as_path).collect();
        let old = BTreeSet::from_iter(std::mem::replace(&mut self.removed, listed));
        let new = BTreeSet::from_iter(self.removed.iter().cloned());
        let mut paths = Vec::from_iter(&old ^ &new);
        // What is removed has a say in which orders are inherited.
        paths.extend((!paths.is_empty()).then(orders::list));
        for stem in BTreeSet::from_iter(paths.iter().filter_map(KeyPath::file)) {
            if self.below.contains_key(stem) {
                let file = self.base_less_removed(stem);
                self.below.insert(stem.to_owned(), file);
            }
        }
        paths
    }

    fn base_less_removed(&self, stem: &str) -> Sections {
        let layer = LayerPart {
            removed: &Vec::from_iter(self.removed.iter().cloned().enumerate()),
            ..LayerPart::default()
        };
        let base = Sections::of(self.base[stem].clone());
        merge(self.system, stem, &base, [layer]).0
    }

    /// The new text of each own file that must change for the merged value to be as `edit` makes
    /// it, at `paths` alone. Whatever comes of this, those paths must be merged next.
    pub fn edit<E>(
        &mut self,
        paths: &[KeyPath],
        edit: impl FnOnce(&mut Value, &Self) -> Result<(), E>,
    ) -> Result<Vec<(String, String)>, E> {
        let mut wanted = self.merged.take();
        let outcome = edit(&mut wanted, self);
        self.merged = wanted;
        outcome?;

        let mut draft = Draft::new(self, paths);
        let mut unmerger = Unmerger {
            system: self.system,
            removals: Vec::new(),
        };
        // Orders go last, since a unit that is removed takes its inherited orders with it.
        let mut scopes = Vec::from_iter(&draft.scopes);
        scopes.sort_by_key(|(stem, _)| *stem == orders::FILE);
        for (stem, scope) in scopes {
            let (Some(wanted), Some(own)) = (self.merged[stem].as_object(), draft.old.get(stem))
            else {
                continue;
            };
            let below = self.below.get(stem).map(|file| scope.pick(file));
            let (below, wanted) = (below.unwrap_or_default(), scope.pick(wanted));
            let mut new = unmerger.table(&[stem], &below, own, &wanted);
            let is_unmerged = |key: &str| stem == HEADING && OWN_KEYS.contains(&key);
            new.extend(own.clone().into_iter().filter(|(key, _)| is_unmerged(key)));
            draft.new[stem] = new.into();
        }
        draft.relist(&unmerger.removals, &unmerger.removals);
        Ok(draft.texts())
    }

    /// The new text of each own file that must change for them to say nothing at `paths`.
    pub fn reset(&self, paths: &[KeyPath]) -> Vec<(String, String)> {
        let mut draft = Draft::new(self, paths);
        for path in paths {
            draft.forget(path);
        }
        draft.relist(paths, &[]);
        draft.texts()
    }
}

/// The parts of the own files that a change reaches, with the heading, before and after it.
struct Draft<'s> {
    stack: &'s Stack,
    scopes: Parts,
    old: BTreeMap<String, Map<String, Value>>,
    new: Value,
}

impl<'s> Draft<'s> {
    fn new(stack: &'s Stack, paths: &[KeyPath]) -> Self {
        let mut scopes = Scope::by_file(paths.iter().chain([&KeyPath::of([HEADING])]));
        let (mut old, none) = (BTreeMap::new(), Sections::default());
        for (stem, scope) in &mut scopes {
            let file = stack.file(stem).map_or(&none, SourceFile::sections);
            scope.widen(file);
            old.insert(stem.clone(), scope.pick(file));
        }
        let new = old.clone().into_iter().collect();
        Self {
            stack,
            scopes,
            old,
            new,
        }
    }

    /// Deletes a value, and any table that it leaves empty and of no use.
    fn forget(&mut self, path: &KeyPath) -> Option<()> {
        let (key, table) = (path.keys().last()?.name()?, path.parent()?);
        if table.keys().is_empty() {
            self.new[key] = Map::new().into();
            return None;
        }
        let entries = table.find_mut(&mut self.new)?.as_object_mut()?;
        entries.shift_remove(key)?;
        let is_inherited = self.stack.value_below(&table).is_some_and(Value::is_object);
        (entries.is_empty() && (is_inherited || self.stack.is_optional(&table))).then_some(())?;
        self.forget(&table)
    }

    /// Takes out of `remove` all at or below the paths `dropped`, and then adds some of those.
    fn relist(&mut self, dropped: &[KeyPath], added: &[KeyPath]) -> Option<()> {
        let dropped = Some(BTreeSet::from_iter(dropped)).filter(|paths| !paths.is_empty())?;
        let heading = self.new[HEADING].as_object_mut()?;
        let old = heading.get(REMOVE).and_then(Value::as_array);
        let old = old.map_or(&[][..], Vec::as_slice);
        let kept = old.iter().filter(|item| {
            let mut above = std::iter::successors(as_path(item), KeyPath::parent);
            !above.any(|path| dropped.contains(&path))
        });
        let added = added.iter().map(|path| Value::from(path.to_string()));
        match Vec::from_iter(kept.cloned().chain(added)) {
            list if list == old => None,
            list if list.is_empty() => heading.shift_remove(REMOVE).map(drop),
            list => heading.insert(REMOVE.to_owned(), list.into()).map(drop),
        }
    }

    fn texts(&self) -> Vec<(String, String)> {
        let blank = SourceFile::default();
        let text = |(stem, old): (&String, _)| {
            let new = self.new[stem].as_object().filter(|&new| new != old)?;
            let file = self.stack.file(stem).unwrap_or(&blank);
            Some((stem.clone(), file.rewritten(old, new)))
        };
        self.old.iter().filter_map(text).collect()
    }
}

/// An item of `remove`.
fn as_path(item: &Value) -> Option<KeyPath> {
    item.as_str()?.parse().ok()
}
