//! What is laid over the files from outside: `--set path=value`, a test's `set`, a sweep, and the
//! choice of an option.

use std::fmt;
use std::str::FromStr;

use sandtable_model::paths::SCENARIO;
use sandtable_model::{FieldKind, Key, KeyPath, NotAPath, PositionKind, SystemInfo};
use sandtable_source::{as_toml, plain_number, to_json};
use serde_json::{Map, Value};
use toml::de::DeValue;

/// One value laid over all the files, or one of the scenario's [options](Self::option). It merges as
/// it would if a mod had written it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Override {
    path: KeyPath,
    value: Value,
    /// How the value was typed, where writing it again would give other text: `1.10`.
    spelling: Option<String>,
    is_option: bool,
}

impl Override {
    /// Sets `path`, which must lead through tables only, to `value`.
    pub fn new(path: KeyPath, value: impl Into<Value>) -> Self {
        let value = value.into();
        Self {
            path,
            value,
            spelling: None,
            is_option: false,
        }
    }

    /// Chooses the option `id`. Wherever it stands in a list of overrides, it lies under all the
    /// values that they set, and over the options before it.
    pub fn option(id: &str) -> Self {
        Self {
            is_option: true,
            ..Self::new(SCENARIO.options.key(id), true)
        }
    }

    /// The id of the option that it chooses, if it is not a value.
    pub fn option_id(&self) -> Option<&str> {
        self.path.name().filter(|_| self.is_option)
    }

    /// The place that it sets, or that of its option.
    pub fn path(&self) -> &KeyPath {
        &self.path
    }

    /// The value that it puts there, which is `true` for an option.
    pub fn value(&self) -> &Value {
        &self.value
    }

    /// The files, by stem, of a mod that would do the same.
    pub(crate) fn as_files(&self) -> Map<String, Value> {
        let name = |key: &Key| match key {
            Key::Name(name) => name.clone(),
            Key::Index(index) => index.to_string(),
        };
        let value = plain_number(&self.value);
        let keys = self.path.keys().iter().rev();
        match keys.fold(value, |below, key| Value::from_iter([(name(key), below)])) {
            Value::Object(files) => files,
            _ => Map::new(),
        }
    }

    /// The same with its value as text, if it reads as a number or a switch but `system` wants text
    /// there. A shell strips the quotes that would have said so.
    pub(crate) fn as_text_for(&self, system: &SystemInfo) -> Option<Self> {
        use FieldKind::{Asset, Choice, Color, Reference, Text};
        let field = system.fields().at(&self.path)?;
        if let Some(list) = self.value.as_str().filter(|text| text.starts_with('['))
            && field.kind == FieldKind::List
            && field.may_hold_hexes
        {
            return Some(Self::new(self.path.clone(), hexes_in(list)?));
        }
        // The hex 12.10 is not 12.1.
        let wants_text = matches!(field.kind, Asset | Choice | Color | Reference | Text(_))
            || field.position == Some(PositionKind::Hex) && self.spelling.is_some();
        let is_word = matches!(self.value, Value::Number(_) | Value::Bool(_) | Value::Null);
        let text = || {
            self.spelling
                .clone()
                .unwrap_or_else(|| as_toml(&self.value))
        };
        (wants_text && is_word).then(|| Self::new(self.path.clone(), text()))
    }
}

/// A list of hexes whose printed numbers have lost their quotes: `[0405, D5, [3, 4]]`.
fn hexes_in(list: &str) -> Option<Value> {
    const MARKS: [char; 3] = ['[', ']', ','];
    let quoted = list.split_inclusive(MARKS).map(|piece| {
        let (word, mark) = piece.split_at(piece.trim_end_matches(MARKS).len());
        let is_half_of_pair =
            (word.trim().parse::<u16>()).is_ok_and(|n| n.to_string() == word.trim());
        match word.trim() {
            word if word.is_empty() || is_half_of_pair || word.starts_with(['"', '\'']) => {
                piece.to_owned()
            }
            word => as_toml(&word.into()) + mark,
        }
    });
    let quoted = String::from_iter(quoted);
    Some(to_json(DeValue::parse(&quoted).ok()?.into_inner()))
}

/// Text that is not of the form `path=value`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NotAnOverride {
    /// There is no `=`.
    #[error("`{0}` sets no value; write path=value, as in `rules.types.cavalry.move=30`")]
    NoValue(String),
    /// What comes before the `=` is no path.
    #[error(transparent)]
    Path(#[from] NotAPath),
}

impl FromStr for Override {
    type Err = NotAnOverride;

    /// Reads `path=value`. The value is TOML, except that text needs no quotes, since shells
    /// strip them.
    fn from_str(text: &str) -> Result<Self, NotAnOverride> {
        let mut refusal = NotAnOverride::NoValue(text.to_owned());
        // A quoted key may hold an `=` of its own.
        for (at, _) in text.match_indices('=') {
            let value = text[at + 1..].trim();
            match text[..at].parse() {
                Ok(path) => {
                    let parsed = DeValue::parse(value).map(|toml| to_json(toml.into_inner()));
                    let mut setting = Self::new(path, parsed.unwrap_or_else(|_| value.into()));
                    let is_number = setting.value.is_number() || setting.value.is_null();
                    if is_number && as_toml(&setting.value) != value {
                        setting.spelling = Some(value.to_owned());
                    }
                    return Ok(setting);
                }
                Err(not_a_path) => refusal = NotAnOverride::Path(not_a_path),
            }
        }
        Err(refusal)
    }
}

impl fmt::Display for Override {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.option_id() {
            Some(id) => write!(f, "option {id}"),
            None => write!(f, "{}={}", self.path, as_toml(&self.value)),
        }
    }
}
