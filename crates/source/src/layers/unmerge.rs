//! The inverse of merging: the least that a layer must say, over what lies below it, for a result.

use sandtable_model::{KeyPath, SystemInfo};
use serde_json::{Map, Value};

use super::displacement::displaced;
use super::merge::changes_nature;
use super::{Dependent, orders};

type Table = Map<String, Value>;

/// Works out the files of one layer, and gathers what it must remove.
pub(super) struct Unmerger<'s> {
    pub(super) system: Option<&'static SystemInfo>,
    /// What goes without being listed.
    pub(super) dependents: &'s [Dependent],
    /// What is inherited and not wanted.
    pub(super) removals: Vec<KeyPath>,
}

impl Unmerger<'_> {
    /// What the layer's table at `path` must be for `wanted`. It keeps what it can of `own`, which
    /// is what the layer says now, even where that only repeats `lower`.
    pub(super) fn table(
        &mut self,
        path: &[&str],
        lower: &Table,
        own: &Table,
        wanted: &Table,
    ) -> Table {
        if changes_nature(path, lower, wanted) {
            return wanted.clone();
        }
        // To list a key that the layer's own displaces would take with it all that names the key.
        let replaced = displaced(path, lower, wanted);
        let is_unwanted =
            |key: &&String| !wanted.contains_key(*key) && !replaced.contains(&KeyPath::of([key]));
        let unwanted = (lower.keys().filter(is_unwanted)).map(|key| KeyPath::of(path).key(key));
        let dependents = self.dependents;
        let stays = |path: &KeyPath| !dependents.iter().any(|dependent| dependent.path == *path);
        self.removals.extend(unwanted.filter(stays));
        let mut table = Table::new();
        for (key, value) in wanted {
            let path = [path, &[key]].concat();
            let value = self.value(&path, lower.get(key), own.get(key), value);
            table.extend(value.map(|value| (key.clone(), value)));
        }
        // A second geometry, moment or spelling, given alone, would take the place of the first.
        if changes_nature(path, lower, &table) || displaced(path, lower, &table) != replaced {
            return wanted.clone();
        }
        table
    }

    /// `None` if the layer need not have the key.
    fn value(
        &mut self,
        path: &[&str],
        lower: Option<&Value>,
        own: Option<&Value>,
        wanted: &Value,
    ) -> Option<Value> {
        match (lower, wanted, self.system) {
            (Some(Value::Object(lower)), Value::Object(wanted), _) => {
                let own = own.and_then(Value::as_object);
                let table = self.table(path, lower, own.unwrap_or(&Table::new()), wanted);
                (!table.is_empty() || own.is_some_and(Table::is_empty)).then(|| table.into())
            }
            (Some(Value::Array(lower)), Value::Array(wanted), Some(system))
                if path == [orders::FILE, orders::LIST] =>
            {
                self.orders(system, lower, own, wanted)
            }
            _ => (own.is_some() || lower != Some(wanted)).then(|| wanted.clone()),
        }
    }

    /// Inherited orders come before the layer's own, so it need not repeat those that lead the list.
    /// One that is unwanted goes only if the layer has an order for its subject, or removes them all.
    fn orders(
        &mut self,
        system: &SystemInfo,
        inherited: &[Value],
        own: Option<&Value>,
        wanted: &[Value],
    ) -> Option<Value> {
        let removed = self.removals.iter().collect();
        let is_enough = |own: Option<&[Value]>| {
            let outlives = orders::outlives(system, own, &removed);
            let kept = inherited.iter().filter(|order| outlives(order));
            kept.chain(own.unwrap_or_default()).eq(wanted)
        };
        if own.is_none_or(Value::is_array)
            && is_enough(own.and_then(Value::as_array).map(|own| &own[..]))
        {
            return own.cloned();
        }
        let mut earlier = inherited.iter();
        let leading = wanted
            .iter()
            .take_while(|&order| earlier.any(|old| old == order));
        let lists = [&wanted[leading.count()..], wanted];
        let list = lists.into_iter().find(|&list| is_enough(Some(list)));
        self.removals.extend(list.is_none().then(orders::list));
        Some(list.unwrap_or(wanted).into())
    }
}
