//! The values of a `set` table, whichever way their paths are spelt.
//!
//! A path may be one quoted key, dotted keys, tables within tables, or a quoted key and then any of
//! the others.

use serde_json::{Map, Value};

use crate::{KeyPath, NotAPath};

/// One value of a `set` table. It is no table itself.
#[derive(Clone, Debug)]
pub struct Assignment<'v> {
    /// The key that it is for, as `--set` names it.
    pub key: Result<KeyPath, NotAPath>,
    /// The value.
    pub value: &'v Value,
    /// Where it stands within the table.
    pub written_at: KeyPath,
}

impl<'v> Assignment<'v> {
    /// All those of a table, as written. A key that is no path gives one, whatever it holds.
    pub fn all_in(set: &'v Map<String, Value>) -> Vec<Self> {
        let mut all = Vec::new();
        for (name, value) in set {
            let whole = Self {
                key: name.parse(),
                value,
                written_at: KeyPath::of([name]),
            };
            whole.flatten(&mut all);
        }
        all
    }

    fn flatten(self, all: &mut Vec<Self>) {
        let (Ok(key), Value::Object(table)) = (&self.key, self.value) else {
            return all.push(self);
        };
        for (name, value) in table {
            let part = Self {
                key: Ok(key.key(name)),
                value,
                written_at: self.written_at.key(name),
            };
            part.flatten(all);
        }
    }
}
