//! A system's whole book for the manual, with its defaults and the keys that set them.

use sandtable_model::{Field, KeyPath, Phrasing, SystemInfo};
use serde_json::Value;

use super::template::{self, Applies, Condition, Edition, path_of};
use crate::print::wording::DAGGER;

/// The rules of a system as a page of Markdown.
pub fn manual(system: &SystemInfo) -> String {
    let (name, id) = (system.name(), system.id());
    format!(
        "# The rules of {name}\n\n\
         This is the text that a [printed set](../export.md) has, with the defaults in it. Each key that sets one is in `rules.toml`, \
         unless it names another file. A {DAGGER} marks a house rule. For the files and the automatic commander, see \
         [the system's page](../systems/{id}.md).\n\n{}",
        template::fill(&Manual(system))
    )
}

struct Manual<'a>(&'a SystemInfo);

impl Edition for Manual<'_> {
    fn system(&self) -> &SystemInfo {
        self.0
    }

    /// A line about some troops or ground says so itself, and so only a key needs naming.
    fn applies(&self, choices: &[Condition<'_>]) -> Applies {
        let is_key =
            |choice: &&Condition<'_>| self.0.fields().at(&path_of(choice.key, self.0)).is_some();
        let keys = choices.iter().filter(is_key).map(
            |&Condition {
                 key,
                 word,
                 is_negated,
             }| match word {
                Some(word) => format!("with `{key} = \"{word}\"`"),
                None if is_negated => format!("without `{key}`"),
                None => format!("with `{key}`"),
            },
        );
        match Vec::from_iter(keys).join(" or ") {
            words if words.is_empty() => Applies::Always,
            words => Applies::Provided(format!("Only {words}")),
        }
    }

    fn value(&self, path: &KeyPath, field: &Field, _: bool) -> (Value, String) {
        let defaults = self.0.defaults();
        let value = path
            .find(defaults)
            .or(field.default.as_ref())
            .unwrap_or(&Value::Null);
        let phrase = Phrasing::new(defaults, None).phrase(field, value);
        (
            value.clone(),
            if !template::counts(value) {
                "…".to_owned()
            } else {
                phrase
            },
        )
    }

    fn sources(&self, keys: &[&str]) -> String {
        match keys {
            [] => String::new(),
            _ => format!(" (`{}`)", keys.join("`, `")),
        }
    }
}
