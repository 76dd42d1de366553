//! What an import does to existing entries that their count does not tell: the keys that they lose
//! or keep, and their moves.

use std::collections::BTreeMap;

use sandtable_model::KeyPath;

use crate::wording::{counted, listed};
use crate::{Choice, Report};

/// What becomes of a key that an entry has, and its row does not give.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fate {
    /// It goes, since the row gives a key that cannot stand beside it.
    Displaced,
    /// It goes, since blank cells are to clear keys.
    Cleared,
    /// It stays, since they are not.
    Kept,
    /// It stays in any case.
    Needed,
}

#[derive(Default)]
pub(super) struct Changes {
    /// The entries in which each key has met each fate.
    keys: BTreeMap<(Fate, KeyPath), Vec<String>>,
    /// A phrase for each entry that goes to another formation or side.
    pub(super) moves: Vec<String>,
}

impl Changes {
    pub(super) fn note(&mut self, fate: Fate, key: &KeyPath, entry: String) {
        self.keys
            .entry((fate, key.clone()))
            .or_default()
            .push(entry);
    }

    pub(super) fn report(&self, report: &mut Report) {
        let moves = self.moves.iter().map(|phrase| format!("moved {phrase}"));
        report.updated.extend(moves);
        for ((fate, key), entries) in &self.keys {
            match fate {
                // What is lost is named in full.
                Fate::Displaced => report.cleared.push(format!(
                    "`{key}`, which cannot stand beside what the row gives, of {}",
                    entries.join(", ")
                )),
                Fate::Cleared => report
                    .cleared
                    .push(format!("`{key}` of {}", entries.join(", "))),
                Fate::Kept | Fate::Needed => {
                    let (count, entries) = (counted(entries.len(), "blank"), listed(entries, ", "));
                    let note =
                        format!("{count} passed over, so `{key}` stays as it is in {entries}");
                    report.notes.push(note);
                    let choice = (*fate == Fate::Kept).then_some(Choice::ClearBlanks);
                    report.choices.extend(choice);
                }
            }
        }
    }
}
