//! Paths to values in a scenario's source files.
//!
//! A path is a TOML dotted key that starts with a file's stem, such as
//! `forces.units.bluecoats.at`. An item of a list is written `orders.orders[2]`, counting from 0.

use std::fmt;
use std::str::FromStr;

use serde_json::Value;

/// One step of a [`KeyPath`].
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Key {
    /// A key of a table.
    Name(String),
    /// An item of a list, counted from 0.
    Index(usize),
}

impl Key {
    /// The table key, unless this step is into a list.
    pub fn name(&self) -> Option<&str> {
        match self {
            Self::Name(name) => Some(name),
            Self::Index(_) => None,
        }
    }
}

/// The place of a value in a scenario: a file's stem and the keys below it.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct KeyPath(Vec<Key>);

impl KeyPath {
    /// A path through tables only: `KeyPath::of(["forces", "units", id])`.
    pub fn of<S: AsRef<str>>(names: impl IntoIterator<Item = S>) -> Self {
        names
            .into_iter()
            .map(|name| Key::Name(name.as_ref().to_owned()))
            .collect()
    }

    /// The path to a key of the table at this path.
    #[must_use]
    pub fn key(&self, name: impl AsRef<str>) -> Self {
        self.with(Key::Name(name.as_ref().to_owned()))
    }

    /// The path to an item of the list at this path.
    #[must_use]
    pub fn index(&self, index: usize) -> Self {
        self.with(Key::Index(index))
    }

    fn with(&self, key: Key) -> Self {
        self.0.iter().cloned().chain([key]).collect()
    }

    /// The path that `keys` lead to from this one.
    #[must_use]
    pub fn join(&self, keys: &[Key]) -> Self {
        Self([&self.0, keys].concat())
    }

    /// The steps, the file's stem first.
    pub fn keys(&self) -> &[Key] {
        &self.0
    }

    /// The stem of the file that holds the value: `forces` for `forces.toml`.
    pub fn file(&self) -> Option<&str> {
        self.0.first()?.name()
    }

    /// The table or list that holds the value.
    pub fn parent(&self) -> Option<Self> {
        let (_, above) = self.0.split_last()?;
        Some(Self(above.to_vec()))
    }

    /// This path, its parent, and so on up to the empty path.
    pub fn ancestors(&self) -> impl Iterator<Item = Self> {
        (0..=self.0.len()).rev().map(|depth| self.0[..depth].into())
    }

    /// The last key, unless the path ends at an item of a list.
    pub fn name(&self) -> Option<&str> {
        self.0.last()?.name()
    }

    /// Whether this path is `other` or lies below it.
    pub fn starts_with(&self, other: &Self) -> bool {
        self.0.starts_with(&other.0)
    }

    /// The value at this path in a scenario's merged files.
    pub fn find<'v>(&self, root: &'v Value) -> Option<&'v Value> {
        self.0.iter().try_fold(root, |value, key| match key {
            Key::Name(name) => value.get(name),
            Key::Index(index) => value.get(index),
        })
    }

    /// As [`find`](Self::find), to change the value.
    pub fn find_mut<'v>(&self, root: &'v mut Value) -> Option<&'v mut Value> {
        self.0.iter().try_fold(root, |value, key| match key {
            Key::Name(name) => value.get_mut(name),
            Key::Index(index) => value.get_mut(index),
        })
    }
}

impl From<&[Key]> for KeyPath {
    fn from(keys: &[Key]) -> Self {
        Self(keys.to_vec())
    }
}

impl FromIterator<Key> for KeyPath {
    fn from_iter<I: IntoIterator<Item = Key>>(keys: I) -> Self {
        Self(keys.into_iter().collect())
    }
}

impl fmt::Display for KeyPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_bare = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
        for (depth, key) in self.0.iter().enumerate() {
            let dot = if depth == 0 { "" } else { "." };
            match key {
                Key::Index(index) => write!(f, "[{index}]")?,
                Key::Name(name) if !name.is_empty() && name.chars().all(is_bare) => {
                    write!(f, "{dot}{name}")?;
                }
                // A JSON string is also a TOML basic string.
                Key::Name(name) => write!(f, "{dot}{}", Value::from(name.as_str()))?,
            }
        }
        Ok(())
    }
}

/// Text that is not a TOML dotted key.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a path; write keys with dots between them, as in `rules.types.cavalry.move`")]
pub struct NotAPath(String);

impl FromStr for KeyPath {
    type Err = NotAPath;

    /// Reads a dotted key. Items of lists cannot be named, since layers replace a list whole.
    fn from_str(text: &str) -> Result<Self, NotAPath> {
        let refused = || NotAPath(text.to_owned());
        // Inline tables and dotted keys could otherwise nest deeply enough to exhaust the stack.
        if text.contains(['\n', '\r']) || text.matches('.').count() > 64 {
            return Err(refused());
        }
        let table: toml::Table = format!("{text} = {{}}").parse().map_err(|_| refused())?;
        let mut names = Vec::new();
        let mut level = &table;
        while let Some((name, below)) = level.iter().next() {
            names.push(name);
            level = below.as_table().ok_or_else(refused)?;
        }
        if names.is_empty() {
            return Err(refused());
        }
        Ok(Self::of(names))
    }
}

/// Only conditions within conditions lie deeper. In an [`At`], steps past it name their parent.
const DEPTH: usize = 10;

/// A borrowed [`KeyPath`] that costs no allocation, so that linking can name the place of every
/// value and pay only for those at fault.
#[derive(Clone, Copy, Debug)]
pub(crate) struct At<'a> {
    steps: [Step<'a>; DEPTH],
    len: usize,
}

#[derive(Clone, Copy, Debug)]
enum Step<'a> {
    Name(&'a str),
    Index(usize),
}

impl<'a> At<'a> {
    pub(crate) const fn file(stem: &'a str) -> Self {
        Self {
            steps: [Step::Name(stem); DEPTH],
            len: 1,
        }
    }

    pub(crate) const fn key(self, name: &'a str) -> Self {
        self.then(Step::Name(name))
    }

    pub(crate) const fn index(self, index: usize) -> Self {
        self.then(Step::Index(index))
    }

    /// This place, and each above it.
    pub(crate) fn ancestors(mut self) -> Vec<Self> {
        let mut all = Vec::new();
        while self.len > 0 {
            all.push(self);
            self.len -= 1;
        }
        all
    }

    const fn then(mut self, step: Step<'a>) -> Self {
        if self.len < DEPTH {
            self.steps[self.len] = step;
            self.len += 1;
        }
        self
    }
}

impl From<At<'_>> for KeyPath {
    fn from(at: At<'_>) -> Self {
        let key = |step: &Step<'_>| match *step {
            Step::Name(name) => Key::Name(name.to_owned()),
            Step::Index(index) => Key::Index(index),
        };
        at.steps[..at.len].iter().map(key).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quoted_keys_survive_a_round_trip() {
        let path = KeyPath::of(["map", "hexes", "3,4"]);
        assert_eq!(path.to_string(), r#"map.hexes."3,4""#);
        assert_eq!(path.to_string().parse(), Ok(path));
    }

    #[test]
    fn text_that_is_no_dotted_key_is_refused() {
        for text in ["", "a..b", "a b", "a = 1 #", "# a", "a\nb", "a[0]"] {
            assert!(text.parse::<KeyPath>().is_err(), "{text:?}");
        }
    }
}
