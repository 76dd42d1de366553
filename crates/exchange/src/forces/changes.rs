//! What an import does to existing entries that their count does not tell: the values that
//! change, the keys that they lose or keep, and their moves.

use std::collections::BTreeMap;

use sandtable_model::KeyPath;
use sandtable_model::paths::{FORMATION, UNIT};
use serde_json::Value;

use crate::catalogue::entries;
use crate::wording::{counted, listed};
use crate::{Choice, Report};

/// The most changed values that a report spells out.
const LISTED_VALUES: usize = 40;
/// The most characters of one value that it quotes.
const QUOTED: usize = 60;
/// The keys whose change is reported as a move.
const PLACING: [&str; 3] = [UNIT.formation, FORMATION.parent, FORMATION.side];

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
    /// One for each value that takes the place of another.
    replaced: Vec<String>,
    /// One for each value of a key that had none.
    added: Vec<String>,
}

impl Changes {
    /// Notes the values that an entry gets.
    pub(super) fn compare(&mut self, title: &str, old: &Value, new: &Value) {
        for (name, value) in entries(new).filter(|(name, _)| !PLACING.contains(name)) {
            self.compare_key(title, &KeyPath::of([name]), &old[name], value);
        }
    }

    fn compare_key(&mut self, title: &str, key: &KeyPath, old: &Value, new: &Value) {
        if old == new {
            return;
        }
        if new.is_object() && (old.is_object() || old.is_null()) {
            for (name, value) in entries(new) {
                self.compare_key(title, &key.key(name), &old[name], value);
            }
        } else if old.is_null() {
            let new = quoted(new);
            self.added.push(format!("`{key}` of {title} set to {new}"));
        } else {
            let (old, new) = (quoted(old), quoted(new));
            let phrase = format!("`{key}` of {title} from {old} to {new}");
            self.replaced.push(phrase);
        }
    }

    pub(super) fn note(&mut self, fate: Fate, key: &KeyPath, entry: String) {
        self.keys
            .entry((fate, key.clone()))
            .or_default()
            .push(entry);
    }

    pub(super) fn report(&self, report: &mut Report) {
        let moves = self.moves.iter().map(|phrase| format!("moved {phrase}"));
        report.updated.extend(moves);
        let mut values = self.replaced.iter().chain(&self.added);
        let listed_values = values.by_ref().take(LISTED_VALUES);
        report.updated.extend(listed_values.cloned());
        let more = values.count();
        let more = (more > 0).then(|| format!("and {}", counted(more, "more value")));
        report.updated.extend(more);
        for ((fate, key), entries) in &self.keys {
            // What is lost is named in full.
            let lost = |why: &str| format!("`{key}`{why} of {}", entries.join(", "));
            match fate {
                Fate::Displaced => report
                    .cleared
                    .push(lost(", which cannot stand beside what the row gives,")),
                Fate::Cleared => report.cleared.push(lost("")),
                Fate::Kept | Fate::Needed => {
                    let (count, entries) = (counted(entries.len(), "blank"), listed(entries, ", "));
                    report.note(format!(
                        "{count} passed over, so `{key}` stays as it is in {entries}"
                    ));
                    let choice = (*fate == Fate::Kept).then_some(Choice::ClearBlanks);
                    report.choices.extend(choice);
                }
            }
        }
    }
}

fn quoted(value: &Value) -> String {
    let text = value.to_string();
    match text.char_indices().nth(QUOTED) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
    }
}
