//! Knows a unit again when a corrected file has put it under another formation, or respelt it.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;

use sandtable_model::paths::ENTRY;

use super::Roster;
use super::identify::{CATCH_ALL, Identifier, Standing};
use crate::catalogue::{entries, formation_above, name_of};
use crate::names::{folded, is_generic, is_respelling};
use crate::wording::{counted, listed};
use crate::{Kind, Report};

/// Where a unit was, its name there, and the index of the node that may stand for it.
type Pair<'d> = (Standing, &'d str, usize);

impl<'d> Identifier<'d> {
    /// Pairs units that the file has moved or respelt with those that it seems to have lost.
    pub(super) fn recognise(
        &self,
        roster: &Roster,
        strangers: &[usize],
        standings: &mut [Standing],
        report: &mut Report,
    ) {
        let units = entries(self.tables[Kind::Unit as usize].existing);
        let mut lost: Vec<(Standing, &'d str)> = units
            .filter(|(id, _)| !self.claimed.contains(&(Kind::Unit, (*id).to_owned())))
            .filter_map(|(id, it)| Some((self.standing_of(Kind::Unit, id)?, name_of(id, it))))
            .collect();
        let moved: fn(&Standing, &str) -> _ = |it, name| (Some(it.side.clone()), folded(name));
        // "54e" is no misspelling of "55e", so the digits must agree.
        let respelt = |it: &Standing, name: &str| {
            (
                it.above.clone(),
                name.chars().filter(char::is_ascii_digit).collect(),
            )
        };
        let name = |index: usize| roster.nodes[index].label();
        for key in [moved, respelt] {
            let open = strangers
                .iter()
                .filter(|&&index| standings[index].id.is_empty());
            let new = singles(open.map(|&index| (key(&standings[index], name(index)), index)));
            let old = singles(lost.iter().map(|(was, name)| (key(was, name), ())));
            let pair = |(was, old_name): &(Standing, &'d str)| {
                let key = key(was, old_name);
                let index = *old.get(&key).and(new.get(&key))?;
                is_respelling(name(index), old_name).then(|| (was.clone(), *old_name, index))
            };
            let pairs: Vec<_> = lost.iter().filter_map(pair).collect();
            let mut found = HashSet::new();
            for (was, old_name, index) in self.credible(roster, standings, pairs) {
                if name(index) != old_name {
                    let note = format!("`{}` is taken to be `{old_name}`", name(index));
                    report.notes.push(note);
                }
                standings[index].id.clone_from(&was.id);
                found.insert(was.id);
            }
            lost.retain(|(was, _)| !found.contains(&was.id));
        }
        let sides: HashSet<_> = standings.iter().map(|it| &it.side).collect();
        lost.retain(|(it, _)| sides.contains(&it.side));
        if !lost.is_empty() {
            let names: Vec<_> = lost.iter().map(|(_, name)| name).collect();
            let (count, names) = (counted(names.len(), "unit"), listed(&names, ", "));
            report.notes.push(format!(
                "the scenario keeps {count} that the file lacks: {names}"
            ));
        }
    }

    /// The pairs that are not just namesakes. A unit leaves its formation only if the file lists
    /// that without it, or if it had none to speak of, or if the formation has been renamed: most
    /// of its units are in one new formation, and not all have names that any formation's might.
    fn credible(
        &self,
        roster: &Roster,
        standings: &[Standing],
        mut pairs: Vec<Pair<'d>>,
    ) -> Vec<Pair<'d>> {
        let formations = self.tables[Kind::Formation as usize].existing;
        let nodes = roster.nodes.iter().zip(standings);
        let units = nodes.filter(|(node, _)| node.kind == Kind::Unit);
        let listed: HashSet<_> = units.map(|(_, standing)| &standing.above).collect();
        let mut sizes = HashMap::<_, usize>::new();
        for (_, unit) in entries(self.tables[Kind::Unit as usize].existing) {
            *sizes.entry(formation_above(unit)).or_default() += 1;
        }
        let route = |(was, _, index): &Pair<'_>| (was.above.clone(), &standings[*index].above);
        let mut movers = HashMap::<_, (usize, bool)>::new();
        for pair in &pairs {
            let (count, has_own_name) = movers.entry(route(pair)).or_default();
            *count += 1;
            *has_own_name |= !is_generic(pair.1);
        }
        pairs.retain(|pair| {
            let route = route(pair);
            let ((count, has_own_name), (from, to)) = (movers[&route], route);
            let is_new = to.as_ref().is_some_and(|id| formations.get(id).is_none());
            let size = sizes.get(&from.as_deref()).copied().unwrap_or(0);
            listed.contains(&from)
                || from.is_some_and(|id| formations[id][ENTRY.name] == CATCH_ALL)
                || (is_new && has_own_name && count * 2 > size)
        });
        pairs
    }
}

/// The items whose key no other has.
fn singles<K: Eq + Hash, V>(items: impl Iterator<Item = (K, V)>) -> HashMap<K, V> {
    let mut all = HashMap::new();
    for (key, value) in items {
        all.entry(key)
            .and_modify(|it| *it = None)
            .or_insert(Some(value));
    }
    all.into_iter()
        .filter_map(|(key, value)| Some((key, value?)))
        .collect()
}
