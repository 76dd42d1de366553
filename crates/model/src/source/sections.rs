//! A file's table in a form that layers, and one compile and the next, can share.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use indexmap::IndexMap;
use serde::de::value::MapDeserializer;
use serde::de::{Deserializer, IntoDeserializer};
use serde_json::{Error, Value};

use crate::Key;

/// The table of one source file. A *section* is the value of one of its own keys, such as `units`.
///
/// A clone shares the sections, and comparing two that are shared costs nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sections(IndexMap<String, Arc<Value>>);

impl Sections {
    /// The sections of a table. Any other value has none.
    pub fn of(table: Value) -> Self {
        match table {
            Value::Object(table) => table.into_iter().collect(),
            _ => Self::default(),
        }
    }

    /// The section at `key`.
    pub fn section(&self, key: &str) -> Option<&Value> {
        self.0.get(key).map(Arc::as_ref)
    }

    /// The value that `keys` lead to, the first of which names a section.
    pub fn find(&self, keys: &[Key]) -> Option<&Value> {
        let (first, rest) = keys.split_first()?;
        let section = self.section(first.name()?)?;
        rest.iter().try_fold(section, |value, key| match key {
            Key::Name(name) => value.get(name),
            Key::Index(index) => value.get(index),
        })
    }

    /// The plain table. Only the sections that are shared are copied.
    pub fn into_value(self) -> Value {
        let plain = |(key, section)| (key, Arc::unwrap_or_clone(section));
        self.0.into_iter().map(plain).collect()
    }

    pub(crate) fn deserializer(
        &self,
    ) -> impl Deserializer<'_, Error = Error> + IntoDeserializer<'_, Error> {
        let sections = self.0.iter();
        MapDeserializer::new(sections.map(|(key, section)| (key.as_str(), &**section)))
    }
}

impl Deref for Sections {
    type Target = IndexMap<String, Arc<Value>>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl DerefMut for Sections {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

impl FromIterator<(String, Value)> for Sections {
    fn from_iter<I: IntoIterator<Item = (String, Value)>>(sections: I) -> Self {
        let shared = |(key, section)| (key, Arc::new(section));
        Self(sections.into_iter().map(shared).collect())
    }
}
