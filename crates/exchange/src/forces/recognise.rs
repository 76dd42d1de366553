//! Knows a unit again when a corrected file has put it under another formation, or respelt it.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;

use super::Roster;
use super::identify::{Identifier, Standing};
use crate::catalogue::{entries, name_of};
use crate::names::{folded, is_respelling};
use crate::wording::{counted, listed};
use crate::{Kind, Report};

impl Identifier<'_> {
    /// Pairs units that the file has moved or respelt with those that it seems to have lost.
    pub(super) fn recognise(
        &self,
        roster: &Roster,
        strangers: &[usize],
        standings: &mut [Standing],
        report: &mut Report,
    ) {
        let units = entries(self.tables[Kind::Unit as usize].existing);
        let mut lost: Vec<(Standing, &str)> = units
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
        for key in [moved, respelt] {
            let name = |index: usize| roster.nodes[index].label();
            let open = strangers.iter().filter(|&&it| standings[it].id.is_empty());
            let new = singles(open.map(|&it| (key(&standings[it], name(it)), it)));
            let old = singles(lost.iter().map(|(it, name)| (key(it, name), ())));
            lost.retain(|(was, old_name)| {
                let key = key(was, old_name);
                let found = old.get(&key).and(new.get(&key)).copied();
                let is_alike = |&it: &usize| is_respelling(name(it), old_name);
                let Some(index) = found.filter(is_alike) else {
                    return true;
                };
                if name(index) != *old_name {
                    report
                        .notes
                        .push(format!("`{}` is taken to be `{old_name}`", name(index)));
                }
                standings[index].id.clone_from(&was.id);
                false
            });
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
