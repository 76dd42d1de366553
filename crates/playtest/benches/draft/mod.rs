//! The source files of a made-up scenario.

use std::collections::BTreeMap;
use std::fmt::Display;

use sandtable_compiler::Files;
use sandtable_source::as_toml;
use serde_json::{Value, json};

pub(crate) const SIDES: [&str; 2] = ["blue", "red"];

/// Source files as they are being written, by stem.
pub(crate) struct Draft(BTreeMap<String, String>);

impl Draft {
    /// Opens a scenario in which each side has a topmost formation with the side's own id.
    pub(crate) fn new(system: &str) -> Self {
        let mut draft = Self(BTreeMap::new());
        draft.set("scenario.format", json!(1));
        draft.set("scenario.system", json!(system));
        for side in SIDES {
            draft.add("scenario.sides", side, json!({}));
            draft.add("forces.formations", format!("{side}.side"), json!(side));
        }
        draft
    }

    /// Sets the value at a path that starts with a file's stem.
    pub(crate) fn set(&mut self, path: &str, value: Value) {
        let (stem, key) = path.split_once('.').expect("the path has a key");
        let text = self.0.entry(stem.to_owned()).or_default();
        *text += &format!("{key} = {}\n", as_toml(&value));
    }

    pub(crate) fn add(&mut self, table: &str, id: impl Display, entry: Value) {
        self.set(&format!("{table}.{id}"), entry);
    }

    pub(crate) fn files(self) -> Files {
        let add = |files: Files, (stem, text)| files.with(format!("{stem}.toml"), text);
        self.0.into_iter().fold(Files::new("made-up"), add)
    }
}
