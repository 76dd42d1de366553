//! The text of a rule book, and how it is filled in.
//!
//! A book is Markdown with one block to a line. Besides, it has:
//!
//! - `{KEY}`: the value of a key of the rules, with its unit. `{KEY:n}` is the bare number, and
//!   `{KEY:+}` has its sign. A key of another file starts with that file's stem.
//! - `{if CONDITION}` before a line, or before a heading and so its whole section. The condition is
//!   `KEY` or `KEY=WORD`, with `!` before it for its opposite, or several of these with `|` between them.
//!   `units.KEY` asks it of any unit, `ground.KEY` of any terrain in play, and `has.THING` of the scenario.
//!   `KEY<KEY` is met if the first number is the smaller, or if an event changes either.
//! - `{include NAME}` on a line of its own: a part that the systems share.
//! - A dagger at the end of a line or a heading, if that is a house rule.

use sandtable_model::{Field, KeyPath, SystemInfo, paths::RULES};
use serde_json::Value;

use crate::print::wording::DAGGER;

const TEXTS: [(&str, &str); 10] = [
    ("ecw", include_str!("ecw.md")),
    ("twtud", include_str!("twtud.md")),
    ("asoc", include_str!("asoc.md")),
    ("bts", include_str!("bts.md")),
    ("vlb", include_str!("vlb.md")),
    ("opening", include_str!("opening.md")),
    ("bases", include_str!("bases.md")),
    ("results", include_str!("results.md")),
    ("holding", include_str!("holding.md")),
    ("ending", include_str!("ending.md")),
];

/// One thing that a line asks of a scenario.
#[derive(Clone, Copy)]
pub(super) struct Condition<'t> {
    pub(super) key: &'t str,
    /// The value that it must have. Without one, any that counts for something.
    pub(super) word: Option<&'t str>,
    pub(super) is_negated: bool,
}

impl<'t> Condition<'t> {
    fn parse(text: &'t str) -> Self {
        let test = text.trim_start_matches('!');
        let (key, word) = test
            .split_once('=')
            .map_or((test, None), |(key, word)| (key, Some(word)));
        Self {
            key,
            word,
            is_negated: text.starts_with('!'),
        }
    }

    pub(super) fn is_met_by(self, value: &Value) -> bool {
        let is_so = match (self.word, value) {
            (Some(word), Value::Bool(is_on)) => word.parse() == Ok(*is_on),
            (Some(word), _) => value == word,
            (None, _) => counts(value),
        };
        is_so != self.is_negated
    }
}

/// Whether a value is more than nothing: not false, 0 or empty.
pub(super) fn counts(value: &Value) -> bool {
    match value {
        Value::Null => false,
        Value::Bool(is_on) => *is_on,
        Value::Number(number) => number.as_f64() != Some(0.0),
        Value::String(_) => true,
        Value::Array(items) => !items.is_empty(),
        Value::Object(keys) => keys.values().any(counts),
    }
}

/// Whether a line is printed.
pub(super) enum Applies {
    Never,
    Always,
    /// With these words before it.
    Provided(String),
}

/// What a book is filled in for: one scenario, or the manual.
pub(super) trait Edition {
    fn system(&self) -> &SystemInfo;

    /// Whether any of these is met.
    fn applies(&self, choices: &[Condition<'_>]) -> Applies;

    /// The value at a path, and that value in Markdown with its unit. If it `is_needed`, the line
    /// applies only while the value counts for something.
    fn value(&self, path: &KeyPath, field: &Field, is_needed: bool) -> (Value, String);

    /// What follows a line that has the values of these keys.
    fn sources(&self, _keys: &[&str]) -> String {
        String::new()
    }
}

/// The path of a key as a book writes it.
pub(super) fn path_of(key: &str, system: &SystemInfo) -> KeyPath {
    let mut steps = key.split('.').peekable();
    let has_stem = steps
        .peek()
        .is_some_and(|first| system.files().any(|stem| stem == *first));
    KeyPath::of((!has_stem).then_some(RULES.stem).into_iter().chain(steps))
}

struct Line<'t> {
    conditions: Vec<Vec<Condition<'t>>>,
    /// What makes it a heading or an item of a list.
    opening: &'t str,
    text: &'t str,
}

impl<'t> Line<'t> {
    fn parse(mut line: &'t str) -> Self {
        let mut conditions = Vec::new();
        while let Some((choices, rest)) = line
            .strip_prefix("{if ")
            .and_then(|rest| rest.split_once("} "))
        {
            conditions.push(choices.split('|').map(Condition::parse).collect());
            line = rest;
        }
        let is_opening = |word: &str| word.chars().all(|letter| "#-.0123456789".contains(letter));
        let opening = line
            .split_inclusive(' ')
            .next()
            .filter(|word| is_opening(word.trim_end()));
        let (opening, text) = line.split_at(opening.map_or(0, str::len));
        Self {
            conditions,
            opening,
            text,
        }
    }

    fn level(&self) -> Option<usize> {
        self.opening.starts_with('#').then_some(self.opening.len())
    }

    fn is_item(&self) -> bool {
        !self.opening.is_empty() && self.level().is_none()
    }

    /// The words that go before it, unless it is left out.
    fn provisos(&self, edition: &impl Edition) -> Option<Vec<String>> {
        let each = self
            .conditions
            .iter()
            .filter_map(|choices| match edition.applies(choices) {
                Applies::Never => Some(None),
                Applies::Always => None,
                Applies::Provided(words) => Some(Some(words)),
            });
        each.collect()
    }

    fn needs(&self, key: &str) -> bool {
        let is_it = |choices: &Vec<Condition<'_>>| matches!(choices[..], [only] if only.key == key && !only.is_negated);
        self.conditions.iter().any(is_it)
    }

    /// Its text with the values in it. Unless it `is_house` as a whole, a house value has a dagger.
    fn filled(&self, edition: &impl Edition, is_house: bool) -> String {
        let mut pieces = self.text.split(['{', '}']);
        let (mut text, mut keys) = (pieces.next().unwrap_or_default().to_owned(), Vec::new());
        while let (Some(slot), Some(rest)) = (pieces.next(), pieces.next()) {
            let (key, form) = slot.split_once(':').unwrap_or((slot, ""));
            let path = path_of(key, edition.system());
            let field = edition
                .system()
                .fields()
                .at(&path)
                .unwrap_or(Field::unknown());
            let (value, phrase) = edition.value(&path, field, self.needs(key));
            text += &match (form, value.as_f64()) {
                ("n", Some(number)) | ("+", Some(number @ 0.0)) => number.to_string(),
                ("+", Some(number)) => format!("{number:+}").replace('-', "−"),
                _ => phrase,
            };
            text.extend((field.is_house_rule && !is_house).then_some(DAGGER));
            text += rest;
            keys.extend((!keys.contains(&key)).then_some(key));
        }
        text + &edition.sources(&keys)
    }
}

fn lines(name: &str) -> Vec<Line<'static>> {
    let text = TEXTS
        .iter()
        .find(|(known, _)| *known == name)
        .map_or("", |(_, text)| text);
    let each = text
        .lines()
        .flat_map(|line| match line.strip_prefix("{include ") {
            Some(part) => lines(part.trim_end_matches('}')),
            None => vec![Line::parse(line)],
        });
    each.collect()
}

/// A system's book in plain Markdown.
pub(super) fn fill(edition: &impl Edition) -> String {
    let mut book = String::new();
    // The levels of the headings that are left out and that are marked, while their sections last.
    let (mut left_out, mut marked) = (None, None);
    let mut is_in_list = false;
    for line in lines(edition.system().id()) {
        let is_marked = line.text.ends_with(DAGGER);
        if let Some(level) = line.level() {
            left_out.take_if(|above| level <= *above);
            marked.take_if(|above| level <= *above);
            marked = marked.or(is_marked.then_some(level));
        }
        let Some(provisos) = line.provisos(edition).filter(|_| left_out.is_none()) else {
            left_out = left_out.or(line.level());
            continue;
        };
        let provisos = String::from_iter(provisos.iter().map(|words| format!("*{words}:* ")));
        let (opening, text) = (
            line.opening,
            line.filled(edition, is_marked || marked.is_some()),
        );
        let is_parted = !(book.is_empty() || is_in_list && line.is_item());
        book.extend(is_parted.then_some('\n'));
        book += &match line.level() {
            Some(_) if !provisos.is_empty() => {
                format!("{opening}{text}\n\n{}\n", provisos.trim_end())
            }
            _ => format!("{opening}{provisos}{text}\n"),
        };
        is_in_list = line.is_item();
    }
    book
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use sandtable_model::SYSTEMS;

    use super::*;

    /// Every key that a book names, but for the facts of a scenario.
    fn keys(system: &SystemInfo) -> BTreeSet<&'static str> {
        let keys = lines(system.id()).into_iter().flat_map(|line| {
            let slots = line.text.split(['{', '}']).skip(1).step_by(2);
            let slots = slots.filter_map(|slot| slot.split(':').next());
            slots.chain(
                line.conditions
                    .into_iter()
                    .flatten()
                    .flat_map(|condition| condition.key.split('<')),
            )
        });
        keys.filter(|key| !key.starts_with("has.")).collect()
    }

    #[test]
    fn every_key_of_a_book_is_one_of_its_system() {
        for system in SYSTEMS {
            for key in keys(system) {
                let key = key
                    .replace("units.", "type_defaults.")
                    .replace("ground.", "terrain.any.");
                assert!(
                    system.fields().at(&path_of(&key, system)).is_some(),
                    "{}: {key}",
                    system.id()
                );
            }
        }
    }

    #[test]
    fn every_rule_is_in_the_book_or_on_a_chart() {
        // `review` is for the automatic commander alone, and the set-up gives each general's `ability`.
        let elsewhere = [
            "types",
            "type_defaults",
            "terrain",
            "results_table",
            "weather",
            "weather_table",
            "forms",
            "command.review",
            "command.ability",
        ];
        for system in SYSTEMS {
            let (named, mut waiting) = (
                keys(system),
                vec![(String::new(), system.fields().at(&RULES.path()).unwrap())],
            );
            while let Some((above, table)) = waiting.pop() {
                for (name, field) in table.keys() {
                    let key = format!("{above}{name}");
                    match field.keys().next() {
                        _ if elsewhere.contains(&&*key) => {}
                        Some(_) => waiting.push((key + ".", field)),
                        None => assert!(named.contains(&*key), "{}: {key}", system.id()),
                    }
                }
            }
        }
    }
}
