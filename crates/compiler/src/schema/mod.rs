//! Validates merged files against their schema, and repairs them so that linking can go on.

mod keys;
mod long_lists;
mod repair;
mod system;
mod values;

use jsonschema::error::ValidationErrorKind as Violation;
use jsonschema::{ValidationError, Validator};
use sandtable_model::{Key, KeyPath, Problem, Problems};
use serde_json::Value;
use toml::value::Datetime;

pub(crate) use keys::misspelt_key;
pub(crate) use repair::{Repairs, conform};
pub(crate) use system::SystemSchema;
pub(crate) use values::{unknown_value, wrong_kind};

/// A JSON value that is not a schema.
#[derive(Debug, thiserror::Error)]
#[error("this is not a JSON schema: {0}")]
pub struct NotASchema(String);

/// The schema of some files, and its validator. It is of draft 7, with no `$ref`, `oneOf` or `anyOf`.
#[derive(Debug)]
pub struct FileSchema {
    json: Value,
    validator: Validator,
}

/// A value that breaks the schema.
#[derive(Clone, Debug)]
pub(crate) struct Breach {
    problem: Problem,
    /// What the mistake has probably left out: the key that a misspelling stands for.
    missed: Vec<KeyPath>,
}

impl From<Problem> for Breach {
    fn from(problem: Problem) -> Self {
        let missed = Vec::new();
        Self { problem, missed }
    }
}

/// A value under validation.
struct Subject<'a> {
    schema: &'a FileSchema,
    value: &'a Value,
    /// Where the value lies, which every path in a problem starts with.
    root: &'a KeyPath,
}

impl FileSchema {
    /// Prepares a schema for use on any number of files.
    pub fn new(json: Value) -> Result<Self, NotASchema> {
        let validator = validator(&json)?;
        Ok(Self { json, validator })
    }

    /// Every breach in `value`, which lies at `root`.
    pub(crate) fn breaches(&self, value: &Value, root: &KeyPath) -> Vec<Breach> {
        if self.validator.is_valid(value) {
            return Vec::new();
        }
        let subject = Subject {
            schema: self,
            value,
            root,
        };
        let shortened = long_lists::shortened(value, &self.json);
        let errors = self
            .validator
            .iter_errors(shortened.as_ref().unwrap_or(value));
        errors.flat_map(|error| subject.breaches(&error)).collect()
    }

    /// The schema of the value at `keys`.
    fn at(&self, keys: &[Key]) -> &Value {
        sandtable_model::schema::at(&self.json, &keys.into()).unwrap_or(&Value::Null)
    }
}

fn validator(schema: &Value) -> Result<Validator, NotASchema> {
    let options = jsonschema::draft7::options().offline();
    let built = options.with_format("date", is_date).build(schema);
    built.map_err(|error| NotASchema(error.to_string()))
}

/// The breaches that echo neither each other nor what is damaged in `problems` already.
pub(crate) fn independent(mut breaches: Vec<Breach>, mut problems: Problems) -> Vec<Problem> {
    // A wrong key comes first, since it explains why the right one is missing.
    breaches.sort_by_key(|breach| !breach.problem.on_key);
    for Breach { problem, missed } in breaches {
        problems.report(problem);
        missed.into_iter().for_each(|path| problems.damage(path));
    }
    problems.found().to_vec()
}

impl Subject<'_> {
    fn breaches(&self, error: &ValidationError<'_>) -> Vec<Breach> {
        let keys = self.keys_of(error.instance_path().as_str());
        let path = self.root.join(&keys);
        let schema = self.schema.at(&keys);
        // The list is at fault, and not each of its items.
        let list = match &keys[..] {
            [list @ .., Key::Index(_)] => list,
            keys => keys,
        };
        if let Some(problem) = self.flat_list(list) {
            return vec![problem.into()];
        }
        match error.kind() {
            Violation::AdditionalProperties { unexpected } => {
                let unknown = |key: &String| keys::unknown(self, &keys, key);
                unexpected.iter().map(unknown).collect()
            }
            Violation::Required { property } => {
                let key = property.as_str().unwrap_or_default();
                vec![keys::missing(&path, key, schema).into()]
            }
            kind => {
                // The validator may have seen only the start of a list.
                let whole = KeyPath::from(&keys[..]).find(self.value);
                let value = whole.filter(|whole| whole.is_array());
                vec![values::breach(&path, value.unwrap_or(error.instance()), schema, kind).into()]
            }
        }
    }

    fn flat_list(&self, keys: &[Key]) -> Option<Problem> {
        let list = KeyPath::from(keys).find(self.value)?;
        values::flat_list(&self.root.join(keys), list, self.schema.at(keys))
    }

    /// Follows a JSON pointer through the value, since only that tells the key "1" from item 1.
    fn keys_of(&self, pointer: &str) -> Vec<Key> {
        let mut value = self.value;
        let mut follow = |token: &str| match (value, token.parse::<usize>()) {
            (Value::Array(_), Ok(index)) => {
                value = &value[index];
                Key::Index(index)
            }
            _ => {
                let name = token.replace("~1", "/").replace("~0", "~");
                value = &value[&name];
                Key::Name(name)
            }
        };
        pointer.split('/').skip(1).map(&mut follow).collect()
    }
}

/// A day, with no time. TOML's own reader decides, so that both spellings accept the same dates.
fn is_date(text: &str) -> bool {
    text.parse::<Datetime>()
        .is_ok_and(|moment| moment.date.is_some() && moment.time.is_none())
}

/// What a message calls the value at `path`.
fn name_of(path: &KeyPath) -> String {
    match path.keys() {
        [Key::Name(stem)] => format!("{stem}.toml"),
        [.., Key::Name(name)] => format!("`{name}`"),
        [.., Key::Index(index)] => {
            let list = path.parent().unwrap_or_default();
            format!("item {} of {}", index + 1, name_of(&list))
        }
        [] => "the scenario".to_owned(),
    }
}

/// A path as its own file's `[heading]` writes it, without the stem.
fn heading_of(path: &KeyPath) -> KeyPath {
    path.keys().iter().skip(1).cloned().collect()
}

/// `a`, `b` or `c`.
pub(crate) fn one_of<S: AsRef<str>>(names: impl IntoIterator<Item = S>, last_word: &str) -> String {
    let mut names: Vec<_> = names
        .into_iter()
        .map(|name| format!("`{}`", name.as_ref()))
        .collect();
    match names.pop() {
        Some(last) if !names.is_empty() => format!("{} {last_word} {last}", names.join(", ")),
        last => last.unwrap_or_default(),
    }
}
