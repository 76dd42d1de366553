//! Who made a scenario, and who made each of its bases.

use serde_json::Value;

use super::{HEADING, Layer};
use crate::merged::Merged;

/// What a scenario, a mod or a base says of itself. Merging would give a mod its base's authors.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Credit {
    /// Its title, which a mod may inherit.
    pub title: String,
    /// Its own authors.
    pub authors: Vec<String>,
    /// Its own version.
    pub version: Option<String>,
}

impl Credit {
    fn new(title: Option<&Value>, authors: Option<&Value>, version: Option<&Value>) -> Self {
        let text = |value: &Value| value.as_str().map(str::to_owned);
        let authors = authors.and_then(Value::as_array).into_iter().flatten();
        Self {
            title: title.and_then(text).unwrap_or_default(),
            authors: authors.filter_map(text).collect(),
            version: version.and_then(text),
        }
    }
}

/// The scenario's credit, then that of each base from the nearest down.
pub(crate) fn credits(layers: &[Layer], merged: &Merged) -> Vec<Credit> {
    let (bases, own) = layers.split_at(layers.partition_point(|layer| layer.depth > 0));
    // No layer holds the overrides that a package was built with, but they show as a difference.
    let own_value = |key| {
        let value = merged.section(HEADING, key);
        (latest(own, key).is_some() || latest(bases, key) != Some(value)).then_some(value)
    };
    let title = merged.section(HEADING, "title");
    let top = Credit::new(Some(title), own_value("authors"), own_value("version"));
    let below = bases.iter().enumerate().rev().map(|(index, base)| {
        let title = latest(&bases[..=index], "title");
        Credit::new(title, base.heading("authors"), base.heading("version"))
    });
    std::iter::once(top).chain(below).collect()
}

/// A key of `scenario.toml`, from the last of `layers` that has it.
fn latest<'l>(layers: &'l [Layer], key: &str) -> Option<&'l Value> {
    layers.iter().rev().find_map(|layer| layer.heading(key))
}
