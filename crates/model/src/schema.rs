//! JSON schemas made from the source types, for validators and text editors.
//!
//! Source types are flat structs, so a schema is a plain tree of `properties`,
//! `additionalProperties` and `items`. These keywords are Sandtable's own:
//!
//! | Keyword | On | Meaning |
//! |---|---|---|
//! | `x-unit` | a number | its unit |
//! | `x-house` | anything | a house rule, not the published game's |
//! | `x-fixed` | a key of `rules` | no event may change it |
//! | `x-ref` | an id | the dotted path of the table that it refers to |
//! | `x-key-ref` | a table | the same, for its keys |
//! | `x-position` | a position | `point`, `hex` or `location` |
//! | `x-for-kinds` | a key | the values of its table's `kind` for which it means something |
//! | `x-enum-descriptions` | a choice | one description for each value of `enum` |
//!
//! A field whose doc comment opens with "House rule." gets `x-house`, as does all below it.
//!
//! These are for a [`Field`] alone, and are left out of the published schemas:
//!
//! | Keyword | On | Meaning |
//! |---|---|---|
//! | `own-ref`, `own-key-ref` | a test's value | as `x-ref` and `x-key-ref`, but "draw" or "none" may stand for an id |
//! | `own-tied` | a key of `rules` | its value must fit that of another such key |
//! | `own-verb` | an order's key | an order has just one such key, which is its kind |
//! | `own-for` | an order's key | the kinds of order, by verb or by `do`, for which it means something |
//! | `own-hex-keys` | a table | its keys are hexes |
//! | `own-terrain` | a terrain's key | the one kind of terrain in which it has an effect |

use schemars::generate::SchemaSettings;
use serde_json::{Map, Value, json};

use crate::link::Link;
use crate::source::Source;
use crate::{Field, Key, KeyPath, SystemInfo};

const DRAFT_7: &str = "http://json-schema.org/draft-07/schema#";
const HOUSE_MARK: &str = "House rule. ";
pub(crate) const HOUSE_NOTE: &str = " (House rule.)";

/// Gives a type a schema that is written out.
macro_rules! fixed {
    ($type:ident, $schema:tt) => {
        impl schemars::JsonSchema for $type {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($type).into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!($schema)
            }
        }
    };
}
pub(crate) use fixed;

/// The named keys of a table's schema, in the order of the source type.
pub fn properties(schema: &Value) -> impl Iterator<Item = (&str, &Value)> {
    let properties = schema.get("properties").and_then(Value::as_object);
    properties
        .into_iter()
        .flatten()
        .map(|(name, schema)| (name.as_str(), schema))
}

/// The schema of the value at `path` below `schema`.
pub fn at<'s>(schema: &'s Value, path: &KeyPath) -> Option<&'s Value> {
    path.keys()
        .iter()
        .try_fold(schema, |schema, key| match key {
            Key::Name(name) => of_key(schema, name),
            Key::Index(_) => schema.get("items"),
        })
}

fn of_key<'s>(schema: &'s Value, name: &str) -> Option<&'s Value> {
    match schema.get("properties") {
        Some(properties) => properties.get(name),
        None => schema
            .get("additionalProperties")
            .filter(|entry| entry.is_object()),
    }
}

/// The two descriptions of some files, made from one derived schema.
pub(crate) struct Described {
    pub(crate) schema: Value,
    pub(crate) fields: Field,
}

impl Described {
    pub(crate) fn new(mut schema: Value) -> Self {
        let fields = Field::read(&schema, false);
        keep_published(&mut schema);
        Self { schema, fields }
    }
}

fn keep_published(schema: &mut Value) {
    if let Some(schema) = schema.as_object_mut() {
        schema.retain(|keyword, _| !keyword.starts_with("own-"));
        below(schema).for_each(keep_published);
    }
}

/// The schema of a type, as a plain tree.
pub(crate) fn of<T: schemars::JsonSchema>() -> Value {
    let settings = SchemaSettings::draft07().with(|settings| {
        settings.inline_subschemas = true;
        // They take a third of the time, and look for references and tuples, of which there are none.
        settings.transforms.clear();
    });
    let mut schema = settings.into_generator().into_root_schema_for::<T>().into();
    tidy(&mut schema, false);
    schema
}

pub(crate) fn derive<S: Link>() -> Value {
    of::<Source<S>>()
}

/// Gives a derived schema its title and the system's defaults.
pub(crate) fn finish(mut schema: Value, system: &SystemInfo) -> Value {
    schema["title"] = json!(format!("A Sandtable scenario for {}", system.name()));
    schema["properties"]["scenario"]["properties"]["system"]["enum"] = json!([system.id()]);
    let defaults = system.defaults();
    add_defaults(&mut schema, defaults);
    if let Some(unit) = defaults["map"]["unit"].as_str() {
        name_table_unit(&mut schema, unit);
    }
    mark_fixed(&mut schema["properties"]["rules"], false);
    let unit_type = &mut schema["properties"]["rules"]["properties"]["types"];
    add_defaults(
        &mut unit_type["additionalProperties"],
        &defaults["rules"]["type_defaults"],
    );
    schema
}

pub(crate) fn of_file(system: &SystemInfo, stem: &str) -> Option<Value> {
    let mut schema = Map::new();
    schema.insert("$schema".into(), json!(DRAFT_7));
    let title = format!("{stem}.toml for {}", system.name());
    schema.insert("title".into(), json!(title));
    schema.extend(of_key(system.schema(), stem)?.as_object()?.clone());
    let mut schema = Value::Object(schema);
    require_nothing(&mut schema);
    admit_hex_numbers(&mut schema);
    Some(schema)
}

fn below(schema: &mut Map<String, Value>) -> impl Iterator<Item = &mut Value> {
    schema.iter_mut().flat_map(|(keyword, value)| {
        let (each, one) = match (keyword.as_str(), value) {
            ("properties", Value::Object(properties)) => (Some(properties.values_mut()), None),
            ("additionalProperties" | "items", value) => (None, Some(value)),
            _ => (None, None),
        };
        each.into_iter().flatten().chain(one)
    })
}

/// A schema has a few of the many keywords, so to look through them is quicker than to hash each.
fn keyword<'s>(schema: &'s Map<String, Value>, name: &str) -> Option<&'s Value> {
    Some(schema.iter().find(|(keyword, _)| *keyword == name)?.1)
}

/// Distances on a table are declared with the unit `table`, which stands for the system's own.
fn name_table_unit(schema: &mut Value, unit: &str) {
    if let Some(schema) = schema.as_object_mut() {
        if let Some(own) = schema.get_mut("x-unit").filter(|own| *own == "table") {
            *own = json!(unit);
        }
        below(schema).for_each(|schema| name_table_unit(schema, unit));
    }
}

/// Only numbers and switches can change in mid-game, and of those none in a table that is fixed.
fn mark_fixed(schema: &mut Value, is_within_fixed: bool) {
    let can_change = ["object", "number", "integer", "boolean"].map(|kind| schema["type"] == kind);
    let is_fixed = is_within_fixed || schema["x-fixed"] == true || !can_change.contains(&true);
    if let Some(schema) = schema.as_object_mut() {
        schema.extend(is_fixed.then(|| ("x-fixed".to_owned(), json!(true))));
        below(schema).for_each(|schema| mark_fixed(schema, is_fixed));
    }
}

/// A file may name a hex by its printed number, which no merged value does.
pub(crate) fn admit_hex_numbers(schema: &mut Value) {
    if schema["x-position"] == "hex" {
        schema["type"] = json!(["array", "string", "number"]);
    } else if let Some(schema) = schema.as_object_mut() {
        below(schema).for_each(admit_hex_numbers);
    }
}

fn require_nothing(schema: &mut Value) {
    if let Some(schema) = schema.as_object_mut() {
        schema.shift_remove("required");
        below(schema).for_each(require_nothing);
    }
}

fn add_defaults(schema: &mut Value, defaults: &Value) {
    let Some(table) = defaults.as_object() else {
        schema["default"] = defaults.clone();
        return;
    };
    let properties = schema.get_mut("properties").and_then(Value::as_object_mut);
    for (name, schema) in properties.into_iter().flatten() {
        if let Some(default) = table.get(name) {
            add_defaults(schema, default);
        }
    }
}

/// Takes out what TOML cannot say (null) and what gives vague errors (`anyOf` and `oneOf`).
fn tidy(schema: &mut Value, within_house_rule: bool) {
    let Some(schema) = schema.as_object_mut() else {
        return;
    };
    if keyword(schema, "anyOf").is_some()
        && let Some(Value::Array(mut branches)) = schema.shift_remove("anyOf")
        && let Value::Object(some) = branches.swap_remove(0)
    {
        for (keyword, value) in some {
            schema.entry(keyword).or_insert(value);
        }
    }
    if keyword(schema, "oneOf").is_some()
        && let Some(Value::Array(choices)) = schema.shift_remove("oneOf")
    {
        let each = |keyword: &str| choices.iter().map(|c| c[keyword].clone()).collect();
        schema.insert("type".into(), json!("string"));
        schema.insert("enum".into(), each("const"));
        schema.insert("x-enum-descriptions".into(), each("description"));
    }
    let mut is_house_rule = within_house_rule;
    for (keyword, value) in schema.iter_mut() {
        match (keyword.as_str(), &mut *value) {
            ("type", Value::Array(types)) => *value = types.swap_remove(0),
            ("enum", Value::Array(choices)) => choices.retain(|choice| !choice.is_null()),
            ("description", Value::String(text)) => {
                if text.contains('\n') {
                    *text = text.split_whitespace().collect::<Vec<_>>().join(" ");
                }
                if let Some(rest) = text.strip_prefix(HOUSE_MARK) {
                    *text = format!("{rest}{HOUSE_NOTE}");
                    is_house_rule = true;
                }
            }
            _ => {}
        }
    }
    if keyword(schema, "default") == Some(&Value::Null) {
        schema.shift_remove("default");
    }
    if keyword(schema, "type").is_some_and(|kind| kind == "integer" || kind == "number") {
        schema.shift_remove("format");
    }
    if keyword(schema, "properties").is_some() {
        schema.insert("additionalProperties".into(), json!(false));
    }
    if is_house_rule {
        schema.insert("x-house".into(), json!(true));
    }
    below(schema).for_each(|schema| tidy(schema, is_house_rule));
}
