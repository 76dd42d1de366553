//! Tells units of one name apart by their other values, since a file may have been sorted anew.

use std::collections::BTreeMap;

use serde_json::Value;

use super::identify::{Identifier, Standing};
use super::write::is_same;
use super::{Node, Roster};
use crate::Kind;
use crate::names::folded;

/// Each is compared with every other, so more than these stay paired in order.
const MOST_NAMESAKES: usize = 100;

impl Identifier<'_> {
    /// Pairs anew the namesakes that have been paired in order.
    pub(super) fn sort_namesakes(&mut self, roster: &Roster, standings: &mut [Standing]) {
        let mut groups = BTreeMap::<_, Vec<usize>>::new();
        for (index, node) in roster.nodes.iter().enumerate() {
            if node.kind == Kind::Unit && node.id.is_none() {
                let name = folded(node.name.as_deref().unwrap_or_default());
                groups.entry((node.parent, name)).or_default().push(index);
            }
        }
        for ((_, name), group) in groups {
            let paired = group.iter().map(|&index| standings[index].clone());
            let spare = self.unclaimed_beside(&standings[group[0]], name);
            let pool: Vec<_> = paired.chain(spare).take(MOST_NAMESAKES + 1).collect();
            if !(2..=MOST_NAMESAKES).contains(&pool.len()) {
                continue;
            }
            let units = self.tables[Kind::Unit as usize].existing;
            let entries: Vec<_> = pool.iter().map(|unit| units.get(&unit.id)).collect();
            let nodes: Vec<_> = group.iter().map(|&index| &roster.nodes[index]).collect();
            let Some(places) = pair_by_values(&nodes, &entries) else {
                continue;
            };
            for unit in &pool {
                self.claimed.remove(&(Kind::Unit, unit.id.clone()));
            }
            for (index, place) in group.into_iter().zip(places) {
                standings[index] = pool[place].clone();
                let claim = entries[place].map(|_| (Kind::Unit, pool[place].id.clone()));
                self.claimed.extend(claim);
            }
        }
    }
}

/// For each node, its place among `entries`, where `None` is a new unit. There is no answer unless
/// most pairs agree in every value: one alone may be a correction that happens to match.
fn pair_by_values(nodes: &[&Node], entries: &[Option<&Value>]) -> Option<Vec<usize>> {
    let type_of = |entry: &Value| entry["type"].as_str().map(folded);
    let types: Vec<_> = entries.iter().map(|entry| type_of((*entry)?)).collect();
    let own_type = |node: &&Node| {
        let named = node.unit_type.as_deref().map(folded);
        types.contains(&named).then_some(named).flatten()
    };
    let own_types: Vec<_> = nodes.iter().map(own_type).collect();
    let agrees = |node: usize, place: usize| {
        let mut values = nodes[node].values.iter();
        entries[place].is_some_and(|entry| {
            (own_types[node].is_none() || own_types[node] == types[place])
                && values.all(|(key, value)| key.find(entry).is_none_or(|old| is_same(old, value)))
        })
    };
    let in_order = |node: usize| agrees(node, node).then_some(node);
    let mut places: Vec<_> = (0..nodes.len()).map(in_order).collect();
    let mut free: Vec<_> = (0..entries.len()).collect();
    free.retain(|&place| places.get(place) != Some(&Some(place)));
    for (node, place) in places.iter_mut().enumerate() {
        if place.is_none() {
            let found = free.iter().position(|&other| agrees(node, other));
            *place = found.map(|at| free.remove(at));
        }
    }
    let pairs = nodes.len().min(entries.iter().flatten().count());
    if places.iter().flatten().count() * 2 <= pairs {
        return None;
    }
    let mut free = free.into_iter();
    let places = places.into_iter();
    places.map(|place| place.or_else(|| free.next())).collect()
}
