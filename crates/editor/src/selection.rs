//! What the user has picked out. Every view shares it.

use std::collections::BTreeSet;

use sandtable_model::paths::FORCES;
use sandtable_model::{KeyPath, UnitIx, World};

/// A set of things, each named by its path, such as `forces.units.bluecoats`.
///
/// The editor drops paths that no longer exist, and follows renames.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Selection(BTreeSet<KeyPath>);

impl Selection {
    /// Whether nothing is selected.
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether this very path is selected.
    pub(crate) fn contains(&self, path: &KeyPath) -> bool {
        self.0.contains(path)
    }

    /// The paths, sorted.
    pub(crate) fn iter(&self) -> impl Iterator<Item = &KeyPath> {
        self.0.iter()
    }

    /// The selected thing, if there is just one.
    pub(crate) fn single(&self) -> Option<&KeyPath> {
        self.0.first().filter(|_| self.0.len() == 1)
    }

    /// The ids of the selected entries of a table, such as `forces.units`.
    pub(crate) fn ids_in<'s>(&'s self, table: &KeyPath) -> impl Iterator<Item = &'s str> {
        let below = self
            .0
            .range(table..)
            .take_while(|path| path.starts_with(table));
        let entries = below.filter(|path| path.keys().len() == table.keys().len() + 1);
        entries.filter_map(|path| path.keys().last()?.name())
    }

    /// The selected units that `world` has, sorted.
    pub(crate) fn units(&self, world: &World) -> Vec<UnitIx> {
        let table = FORCES.units.path();
        // Both are in the order of their ids, so the next is often the neighbour of the last.
        let mut next = UnitIx::from(0);
        let find = |id| {
            let is_next = world.units.get(next).is_some_and(|unit| unit.id == id);
            let unit = is_next.then_some(next).or_else(|| world.unit_named(id))?;
            next = UnitIx::from(usize::from(unit) + 1);
            Some(unit)
        };
        self.ids_in(&table).filter_map(find).collect()
    }

    /// The selection after a click on `path`. Ctrl or Shift adds it or takes it out.
    #[must_use]
    pub(crate) fn clicked(&self, path: KeyPath, modifiers: egui::Modifiers) -> Self {
        let mut paths = if modifiers.command || modifiers.shift {
            self.0.clone()
        } else {
            BTreeSet::new()
        };
        if !paths.remove(&path) {
            paths.insert(path);
        }
        Self(paths)
    }
}

impl FromIterator<KeyPath> for Selection {
    fn from_iter<I: IntoIterator<Item = KeyPath>>(paths: I) -> Self {
        Self(paths.into_iter().collect())
    }
}

/// The payload of a drag from one view to another: the units or formations that are carried.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dragged(pub Vec<KeyPath>);
