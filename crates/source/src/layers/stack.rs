//! A layer that is being edited, over all that lies below it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use sandtable_model::board::HexNumbers;
use sandtable_model::paths::MAP;
use sandtable_model::{Field, KeyPath, Sections, SystemInfo};
use serde_json::{Map, Value};

use super::numbers::{MapSoFar, NumberReader, has_number, is_number_key};
use super::scope::{Parts, Scope};
use super::unmerge::Unmerger;
use super::{
    Dependent, HEADING, LayerPart, OWN_KEYS, Provenance, REMOVE, dependents, merge, orders,
};
use crate::SourceFile;
use crate::revision::arrange;

mod draft;

use draft::Draft;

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
    /// The own files, over a default or an inherited value, or by removing a part of it.
    Overridden,
}

/// The *own* files of a scenario or mod, and what they merge to, whether or not that is valid.
/// Everything is keyed by file stem.
///
/// The merged value changes only in [`merge`](Self::merge) and [`set_base`](Self::set_base), and the
/// work of the first is that of the entries that it is given. It has `[column, row]` for every hex,
/// and so do edits, however the files write them.
#[derive(Default)]
pub struct Stack {
    system: Option<&'static SystemInfo>,
    /// The defaults and the bases.
    base: Value,

    /// Each as it last was without a fault.
    own: BTreeMap<String, SourceFile>,
    merged: Value,
    /// The value of `remove`, and the paths in it, as listed and sorted.
    remove: Value,
    removed: Vec<KeyPath>,
    removed_set: BTreeSet<KeyPath>,
    /// Those of the merged map.
    numbers: Option<HexNumbers>,
    dependents: Vec<Dependent>,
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

    /// The numbers of the merged map, if it is a sound one of hexes.
    pub fn hex_numbers(&self) -> Option<HexNumbers> {
        self.numbers
    }

    fn reader(&self) -> Option<NumberReader> {
        NumberReader::new(self.numbers, self.system?.fields())
    }

    /// What a file, or a file of tests, may hold.
    fn field(&self, stem: &str) -> &'static Field {
        let field = self
            .system
            .and_then(|system| match stem.starts_with("tests/") {
                true => Some(system.test_fields()),
                false => system.fields().key(stem),
            });
        field.unwrap_or(Field::unknown())
    }

    /// Some sections of an own file, with pairs for their hex numbers.
    fn with_pairs(&self, stem: &str, mut sections: Map<String, Value>) -> Map<String, Value> {
        if let Some(reader) = self.reader() {
            for (key, section) in &mut sections {
                let field = self.field(stem).key(key).unwrap_or(Field::unknown());
                reader.read_in_place(field, section);
            }
        }
        sections
    }

    /// The numbers that the map would have, were the own layer to remove and to say this.
    fn numbers_with<'s>(
        &'s self,
        removed: &[KeyPath],
        own: impl Fn(&str) -> Option<&'s Value>,
    ) -> Option<HexNumbers> {
        let mut map = MapSoFar::default();
        map.lay(&[], |key| self.base[MAP.stem].get(key));
        map.lay(removed, own);
        map.numbers()
    }

    /// The scope of changes at some paths. A key of `[hexes]` that is a number has another name once
    /// it is merged, so that table is then reached whole, as the numbering always is.
    fn scopes<'p>(&self, paths: impl Iterator<Item = &'p KeyPath> + Clone) -> Parts {
        let keys = paths.clone().filter_map(|path| MAP.hexes.id_at(path));
        let own = self.own_value(&MAP.hexes.path()).and_then(Value::as_object);
        let is_numbered = keys.clone().next().is_some()
            && self.reader().is_some()
            && (keys.clone().any(is_number_key)
                || own.is_some_and(|own| own.keys().any(|key| is_number_key(key))));
        let is_renumbered = paths.clone().any(|path| MAP.numbering.holds(path));
        let wholes = [(is_numbered, MAP.hexes), (is_renumbered, MAP.numbering)];
        let wholes = wholes.iter().filter(|(is_reached, _)| *is_reached);
        let wholes = Vec::from_iter(wholes.map(|(_, key)| key.path()));
        let mut all: Vec<&KeyPath> = paths.collect();
        all.extend(&wholes);
        Scope::by_file(all)
    }

    /// An item of `remove`.
    fn as_path(&self, item: &Value) -> Option<KeyPath> {
        let path = item.as_str()?.parse().ok()?;
        let read = self.reader().map(|reader| reader.read_path(&path));
        Some(read.unwrap_or(path))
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
        let has_lost_a_part = || {
            // The paths below one follow it in their order.
            let next = self.removed_set.range(path..).next();
            next.is_some_and(|gone| gone.starts_with(path))
        };
        match (path.find(&self.merged), is_own, path.find(&self.base)) {
            (None, ..) => Origin::Unset,
            (_, true, None) => Origin::Own,
            (_, true, Some(_)) => Origin::Overridden,
            (Some(Value::Object(_)), false, _) if has_lost_a_part() => Origin::Overridden,
            (merged, false, _) if merged == default => Origin::Default,
            (_, false, _) => Origin::Inherited,
        }
    }

    /// Whether the own files hold the value at the very same path, and owe none of it to a base.
    pub fn is_wholly_own(&self, path: &KeyPath) -> bool {
        let own = self.own_value(path);
        let read = || {
            let (stem, keys) = path.keys().split_first()?;
            let field = self.field(stem.name()?).at(&keys.into())?;
            self.reader()?.read(field, own?)
        };
        self.value_below(path).is_none() && read().as_ref().or(own) == path.find(&self.merged)
    }

    /// Whether a table in a file may as well go once it is empty.
    pub fn is_needless(&self, table: &KeyPath) -> bool {
        self.value_below(table).is_none() && self.is_optional(table)
    }

    fn own_value(&self, path: &KeyPath) -> Option<&Value> {
        let file = self.file(path.file()?)?.sections();
        file.find(&path.keys()[1..]).or_else(|| {
            MAP.hexes.id_at(path)?;
            let written = (self.reader()?).path_as_written(path, file.section(MAP.hexes.name));
            file.find(&written.keys()[1..])
        })
    }

    /// The base's value within a file, unless `remove` takes it whole.
    fn value_below(&self, path: &KeyPath) -> Option<&Value> {
        let is_removed = (path.ancestors()).any(|above| self.removed_set.contains(&above));
        (path.find(&self.base)).filter(|_| path.keys().len() > 1 && !is_removed)
    }

    /// Whether the key is one that the format names and does not require, unlike an entry's id.
    fn is_optional(&self, path: &KeyPath) -> bool {
        let field = || self.system?.fields().at(&path.parent()?)?.key(path.name()?);
        path.keys().len() > 1 && field().is_some_and(|field| !field.is_required)
    }

    /// Takes in an own file's new bytes, or its deletion, and returns the paths to merge. If the
    /// bytes have a fault, it returns `None` and keeps the file as it was.
    pub fn follow(&mut self, stem: &str, bytes: Option<&Arc<[u8]>>) -> Option<Vec<KeyPath>> {
        let root = KeyPath::of([stem]);
        let changed = match (self.own.get_mut(stem), bytes) {
            (Some(file), Some(bytes)) => file.follow(bytes)?,
            (None, None) => Vec::new(),
            // Over a base, which may be long, no file is as good as an empty one.
            (Some(_), None) if self.base.get(stem).is_some() => {
                self.own.remove(stem)?.follow(&Arc::default())?
            }
            (Some(_), None) => self.own.remove(stem).map(|_| vec![KeyPath::default()])?,
            (None, Some(bytes)) => {
                let empty = self.base.get(stem).map(|_| SourceFile::new(Arc::default()));
                let mut file = empty.unwrap_or_default();
                let changed = file.follow(bytes)?;
                self.own.insert(stem.to_owned(), file);
                changed
            }
        };
        Some(changed.iter().map(|path| root.join(path.keys())).collect())
    }

    /// Puts other defaults and bases below the own files, and merges everything.
    pub fn set_base(&mut self, system: Option<&'static SystemInfo>, base: Value) {
        (self.system, self.base, self.merged) = (system, base, Map::new().into());
        let stems = self.base.as_object().into_iter().flat_map(Map::keys);
        let stems = stems.chain(self.own.keys());
        self.merge(&Vec::from_iter(stems.map(|stem| KeyPath::of([stem]))));
    }

    /// Merges again at the paths where the own files have changed, and wherever `remove` has.
    pub fn merge(&mut self, changed: &[KeyPath]) {
        let mut relisted = self.follow_removals();
        let renumbered = self.follow_numbers(&mut relisted);
        relisted.extend(self.follow_dependents());
        // What is removed has a say in which orders are inherited.
        relisted.extend((!relisted.is_empty()).then(orders::list));
        let scopes = self.scopes(changed.iter().chain(&relisted).chain(&renumbered));
        let mut files = self
            .merged
            .as_object_mut()
            .map(std::mem::take)
            .unwrap_or_default();
        for (stem, scope) in scopes {
            let own = self.file(&stem).map(SourceFile::sections);
            if own.is_none() && self.base.get(&stem).is_none() {
                files.shift_remove(&stem);
                continue;
            }
            let (fresh, provenance) = self.merge_within(&stem, &scope, own, &self.dependents);
            let splicer = Splicer {
                stack: self,
                provenance,
                relisted: &relisted,
            };
            let merged = files.entry(&stem).or_insert(Value::Null);
            splicer.splice(merged, &KeyPath::of([&stem]), &scope, fresh);
        }
        self.merged = files.into();
    }

    /// What a file comes to within a scope: the base's, less what is removed, under an `own` one.
    fn merge_within(
        &self,
        stem: &str,
        scope: &Scope,
        own: Option<&Sections>,
        dependents: &[Dependent],
    ) -> (Value, Provenance) {
        let base = self.base[stem].as_object().map(|file| scope.pick(file));
        let own = own.map(|file| Sections::from_iter(self.with_pairs(stem, scope.pick(file))));
        let layer = LayerPart {
            removed: &self.removed,
            dependents,
            file: own.as_ref(),
            ..LayerPart::default()
        };
        let base = base.into_iter().flatten().collect();
        let (merged, provenance) = merge(self.system, stem, base, [layer]);
        // What it shares with the result would be copied again.
        drop(own);
        (merged.into_value(), provenance)
    }

    /// Reads `remove` again, and returns the paths at which that may make a difference.
    fn follow_removals(&mut self) -> BTreeSet<KeyPath> {
        let remove = self.heading(REMOVE).unwrap_or(&Value::Null);
        if *remove == self.remove {
            return BTreeSet::new();
        }
        self.remove = remove.clone();
        self.read_removals()
    }

    /// Numbers the map again, and returns the files in which that may make a difference.
    fn follow_numbers(&mut self, relisted: &mut BTreeSet<KeyPath>) -> Vec<KeyPath> {
        let map = self.file(MAP.stem).map(SourceFile::sections);
        let numbers = self.numbers_with(&self.removed, |key| map?.section(key));
        let was_printed = self.reader().is_some();
        let is_same = std::mem::replace(&mut self.numbers, numbers) == numbers;
        let is_printed = was_printed || self.reader().is_some();
        let Some(system) = self.system.filter(|_| is_printed && !is_same) else {
            return Vec::new();
        };
        relisted.extend(self.read_removals());
        let numbered = self.own.iter().filter(|(stem, file)| {
            let mut keys = self.field(stem).keys();
            keys.any(|(key, field)| {
                let section = file.sections().section(key);
                section.is_some_and(|section| has_number(system.fields(), field, section))
            })
        });
        numbered.map(|(stem, _)| KeyPath::of([stem])).collect()
    }

    fn read_removals(&mut self) -> BTreeSet<KeyPath> {
        let items = self.remove.as_array().into_iter().flatten();
        self.removed = items.filter_map(|item| self.as_path(item)).collect();
        let listed = self.removed.iter().cloned().collect();
        &std::mem::replace(&mut self.removed_set, listed) ^ &self.removed_set
    }

    /// Works out again what goes with what is removed, and returns the paths that come or go by it.
    fn follow_dependents(&mut self) -> BTreeSet<KeyPath> {
        let Some(system) = self.system else {
            return BTreeSet::new();
        };
        let below = |path: &KeyPath| path.find(&self.base);
        let new = dependents(system, &below, &|path| self.own_value(path), &self.removed);
        let old = std::mem::replace(&mut self.dependents, new);
        let paths =
            |all: &[Dependent]| BTreeSet::from_iter(all.iter().map(|gone| gone.path.clone()));
        &paths(&old) ^ &paths(&self.dependents)
    }

    /// The new text of each own file that must change for the merged value to be as `edit` makes
    /// it. `edit` gets a copy of as much as `paths` reach, and must change nothing else.
    pub fn edit<E>(
        &self,
        paths: &[KeyPath],
        edit: impl FnOnce(&mut Value) -> Result<(), E>,
    ) -> Result<Vec<(String, String)>, E> {
        let mut draft = Draft::new(self, paths);
        let mut scopes = Vec::from_iter(&draft.scopes);
        let reached = scopes.iter().filter_map(|&(stem, scope)| {
            Some((stem.as_str(), scope.pick(self.merged[stem].as_object()?)))
        });
        let mut wanted = Value::from_iter(reached);
        edit(&mut wanted)?;

        let mut unmerger = Unmerger {
            system: self.system,
            dependents: &self.dependents,
            removals: Vec::new(),
        };
        // Orders go last, since a unit that is removed takes its inherited orders with it.
        scopes.sort_by_key(|(stem, _)| *stem == orders::FILE);
        for (stem, scope) in scopes {
            // A dependent comes back once it is written to, so a value in its place must undo it.
            let gone = if stem == orders::FILE {
                &self.dependents[..]
            } else {
                &[]
            };
            let (below, own) = (
                self.merge_within(stem, scope, None, gone).0,
                draft.read(stem),
            );
            let Some((below, wanted)) = below.as_object().zip(wanted[stem].as_object()) else {
                continue;
            };
            let mut new = unmerger.table(&[stem], below, own, &scope.pick(wanted));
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

/// Puts what has been merged again in its place among the rest.
struct Splicer<'s> {
    stack: &'s Stack,
    provenance: Provenance,
    /// The paths that have come into `remove` or left it. Such a key may change its place.
    relisted: &'s BTreeSet<KeyPath>,
}

impl Splicer<'_> {
    /// `fresh` is all that the `merged` value at `path` now holds within `scope`.
    fn splice(&self, merged: &mut Value, path: &KeyPath, scope: &Scope, mut fresh: Value) {
        let tables = merged.as_object_mut().zip(fresh.as_object_mut());
        let (Scope::Parts(parts), Some((table, values))) = (scope, tables) else {
            return *merged = fresh;
        };
        let (mut lost, mut misplaced) = (BTreeSet::new(), BTreeSet::new());
        for (key, scope) in parts {
            let (path, is_new) = (path.key(key), !table.contains_key(key));
            let Some(value) = values.swap_remove(key) else {
                lost.insert(key);
                continue;
            };
            misplaced.extend((is_new || self.relisted.contains(&path)).then_some(key));
            self.splice(table.entry(key).or_insert(Value::Null), &path, scope, value);
        }
        arrange(table, &lost, &misplaced, self.order(path));
    }

    /// The keys of a merged file or section: those that it inherits, and then its others.
    fn order(&self, path: &KeyPath) -> impl Iterator<Item = &String> {
        let Self {
            stack, provenance, ..
        } = self;
        let is_cut = (path.ancestors()).any(|above| provenance.cuts.contains_key(&above));
        let below = path.find(&stack.base).and_then(Value::as_object);
        let below = below.filter(|_| !is_cut);
        let dependents = stack.dependents.iter().map(|dependent| &dependent.path);
        let removed = stack
            .removed
            .iter()
            .chain(dependents)
            .filter_map(|removed| {
                (removed.keys().split_last())
                    .filter(|(_, table)| *table == path.keys())?
                    .0
                    .name()
            });
        let removed = BTreeSet::from_iter(removed);
        let sections = path.file().and_then(|stem| stack.file(stem));
        let sections = sections.filter(|_| path.keys().len() == 1).into_iter();
        let entries = stack.own_value(path).and_then(Value::as_object).into_iter();
        let own = sections.flat_map(|file| file.sections().keys());
        let own = own.chain(entries.flat_map(Map::keys));

        let inherited = below.into_iter().flat_map(Map::keys);
        let also_removed = removed.clone();
        let is_added = move |key: &&String| {
            below.is_none_or(|below| !below.contains_key(*key))
                || also_removed.contains(key.as_str())
        };
        (inherited.filter(move |key| !removed.contains(key.as_str()))).chain(own.filter(is_added))
    }
}
