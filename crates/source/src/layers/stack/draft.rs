//! A change to the own files of a [`Stack`], while it is worked out.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use sandtable_model::board::HexNumbers;
use sandtable_model::paths::MAP;
use sandtable_model::{KeyPath, Sections};
use serde_json::{Map, Value};

use super::Stack;
use crate::SourceFile;
use crate::layers::numbers::NumberReader;
use crate::layers::scope::{Parts, Scope};
use crate::layers::spelling::{Old, Speller, habit};
use crate::layers::{HEADING, REMOVE};

/// The parts of the own files that a change reaches, with the heading, before and after it.
pub(super) struct Draft<'s> {
    stack: &'s Stack,
    pub(super) scopes: Parts,
    /// As it is written.
    old: BTreeMap<String, Map<String, Value>>,
    /// The same with pairs for its hex numbers, if the map prints any.
    with_pairs: BTreeMap<String, Map<String, Value>>,
    /// With pairs.
    pub(super) new: Value,
}

impl<'s> Draft<'s> {
    pub(super) fn new(stack: &'s Stack, paths: &[KeyPath]) -> Self {
        let mut scopes = stack.scopes(paths.iter().chain([&KeyPath::of([HEADING])]));
        let (mut old, none) = (BTreeMap::new(), Sections::default());
        for (stem, scope) in &mut scopes {
            let file = stack.file(stem).map_or(&none, SourceFile::sections);
            scope.widen(file);
            old.insert(stem.clone(), scope.pick(file));
        }
        let numbered = old.iter().filter(|_| stack.reader().is_some());
        let with_pairs = numbered
            .map(|(stem, file)| (stem.clone(), stack.with_pairs(stem, file.clone())))
            .collect();
        let mut draft = Self {
            stack,
            scopes,
            old,
            with_pairs,
            new: Value::Null,
        };
        let files = draft.old.keys();
        draft.new = files.map(|stem| (stem, draft.read(stem).clone())).collect();
        draft
    }

    /// What it had of a file before the change, with pairs.
    pub(super) fn read(&self, stem: &str) -> &Map<String, Value> {
        self.with_pairs.get(stem).unwrap_or(&self.old[stem])
    }

    /// Deletes a value, and any table that it leaves empty and of no use.
    pub(super) fn forget(&mut self, path: &KeyPath) -> Option<()> {
        let (key, table) = (path.name()?, path.parent()?);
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
    pub(super) fn relist(&mut self, dropped: &[KeyPath], added: &[KeyPath]) -> Option<()> {
        let dropped = Some(BTreeSet::from_iter(dropped)).filter(|paths| !paths.is_empty())?;
        let heading = self.new[HEADING].as_object_mut()?;
        let old = heading.get(REMOVE).and_then(Value::as_array);
        let old = old.map_or(&[][..], Vec::as_slice);
        let kept = old.iter().filter(|item| {
            (self.stack.as_path(item))
                .is_none_or(|path| !path.ancestors().any(|above| dropped.contains(&above)))
        });
        let added = added.iter().map(|path| Value::from(path.to_string()));
        match Vec::from_iter(kept.cloned().chain(added)) {
            list if list == old => None,
            list if list.is_empty() => heading.shift_remove(REMOVE).map(drop),
            list => heading.insert(REMOVE.to_owned(), list.into()).map(drop),
        }
    }

    /// The numbers that the map will have.
    fn numbers(&self) -> Option<HexNumbers> {
        let listed = self.new[HEADING][REMOVE].as_array().into_iter().flatten();
        let removed = match self.new[HEADING][REMOVE] == self.stack.remove {
            true => Cow::Borrowed(&self.stack.removed),
            false => Cow::Owned(listed.filter_map(|item| self.stack.as_path(item)).collect()),
        };
        let (scope, map) = (self.scopes.get(MAP.stem), self.stack.file(MAP.stem));
        self.stack.numbers_with(&removed, |key| match scope {
            Some(scope) if scope.reaches(key) => self.new[MAP.stem].get(key),
            _ => map?.sections().section(key),
        })
    }

    /// Takes in all of every own file, since any of their numbers may have to change.
    fn widen(&mut self) {
        for (stem, file) in &self.stack.own {
            let old = Scope::Whole.pick(file.sections());
            let read = self.stack.with_pairs(stem, old.clone());
            let mut new = Value::from(read.clone());
            if let Some(scope) = self.scopes.get(stem) {
                scope.put_back(&mut new, &self.new[stem]);
            }
            self.new[stem] = new;
            self.old.insert(stem.clone(), old);
            self.with_pairs.insert(stem.clone(), read);
        }
    }

    /// Writes hexes as the files do. With no neighbour in its section, a new one goes by its file,
    /// then by the other files, and with none at all it is written as the map prints it.
    fn spell_hexes(&mut self) -> Option<()> {
        let (stack, after) = (self.stack, self.numbers());
        let root = stack.system?.fields();
        let before = stack.reader();
        before.or(NumberReader::new(after, root))?;
        let speller = Speller {
            root,
            before,
            after,
        };
        if speller.is_renumbering() {
            self.widen();
        }
        let of_section = |stem: &str, key: &str| {
            let section = stack.file(stem)?.sections().section(key)?;
            habit(root, stack.field(stem).key(key)?, section)
        };
        let of_file =
            |stem: &str| (stack.field(stem).keys()).find_map(|(key, _)| of_section(stem, key));
        let of_files = || stack.own.keys().find_map(|stem| of_file(stem));
        let mut files = self.new.take();
        for (stem, file) in files.as_object_mut()? {
            let Some(file) = file.as_object_mut() else {
                continue;
            };
            for (key, new) in file.iter_mut() {
                let field = stack.field(stem).key(key);
                let Some(field) = field.filter(|field| field.may_hold_hexes) else {
                    continue;
                };
                let old = Old {
                    written: self.old[stem].get(key).unwrap_or(&Value::Null),
                    read: self.read(stem).get(key).unwrap_or(&Value::Null),
                };
                let by_number = (of_section(stem, key).or_else(|| of_file(stem))).or_else(of_files);
                speller.spell(field, old, new, by_number.unwrap_or(true));
            }
            speller.renumber_paths(stack.field(stem), file);
        }
        self.new = files;
        Some(())
    }

    pub(super) fn texts(mut self) -> Vec<(String, String)> {
        self.spell_hexes();
        let blank = SourceFile::default();
        let text = |(stem, old): (&String, _)| {
            let new = self.new[stem].as_object().filter(|&new| new != old)?;
            let file = self.stack.file(stem).unwrap_or(&blank);
            Some((stem.clone(), file.rewritten(old, new)))
        };
        self.old.iter().filter_map(text).collect()
    }
}
