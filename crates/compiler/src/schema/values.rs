//! Says what is wrong with a value, in a designer's words and not the schema's.

use jsonschema::error::ValidationErrorKind as Violation;
use sandtable_model::{KeyPath, Problem, closest, limits};
use sandtable_source::number_in_disguise;
use serde_json::{Value, json};

use super::{heading_of, name_of, one_of};
use crate::codes;
use sandtable_source::as_toml;

pub(super) fn breach(path: &KeyPath, value: &Value, schema: &Value, kind: &Violation) -> Problem {
    let name = name_of(path);
    match (kind, value) {
        (_, Value::Null) => {
            let message = format!("{name} is not a finite number");
            codes::NOT_FINITE
                .at(path.clone(), message)
                .help("`nan` and `inf` cannot be played")
        }
        (Violation::Enum { options }, Value::String(text)) => {
            unknown_value(path, text, &texts(options))
        }
        (Violation::Enum { options }, _) => wrong_kind(path, value, &one_of(texts(options), "or")),
        (Violation::Type { .. }, _) => wrong_type(path, value, schema),
        (Violation::Minimum { .. } | Violation::Maximum { .. }, _) => {
            let message = format!("{name} must be {}, not {value}", range(schema));
            codes::OUT_OF_RANGE.at(path.clone(), message)
        }
        (Violation::MinItems { .. } | Violation::MaxItems { .. }, Value::Array(items)) => {
            let problem = wrong_length(path, items.len(), schema, "Items", "items");
            let is_too_long = matches!(kind, Violation::MaxItems { .. });
            if is_too_long && schema["items"]["type"] == "number" {
                problem.help("a decimal comma makes two numbers of one: write 4.5, not 4,5")
            } else {
                problem
            }
        }
        (Violation::MinLength { .. } | Violation::MaxLength { .. }, Value::String(text)) => {
            wrong_length(path, text.chars().count(), schema, "Length", "characters")
        }
        (_, Value::String(text)) => malformed(path, text, schema),
        _ => codes::MALFORMED_VALUE.at(path.clone(), format!("{name} cannot be {value}")),
    }
}

/// The texts among a list of allowed values.
fn texts(options: &Value) -> Vec<&str> {
    let options = options.as_array().into_iter().flatten();
    options.filter_map(Value::as_str).collect()
}

/// Text that is none of `allowed`.
pub(crate) fn unknown_value(path: &KeyPath, text: &str, allowed: &[&str]) -> Problem {
    let meant = closest(text, allowed.iter().copied());
    let problem = if meant.is_some_and(|meant| meant == text.to_lowercase()) {
        codes::WRONG_CASE.at(path.clone(), format!("`{text}` must be in lower case"))
    } else {
        codes::UNKNOWN_VALUE.at(
            path.clone(),
            format!("{} cannot be `{text}`", name_of(path)),
        )
    };
    match meant {
        Some(meant) => problem.meant(meant),
        None => problem.help(format!("it can be {}", one_of(allowed, "or"))),
    }
}

/// A value that should have been `expected`, such as "a number".
pub(crate) fn wrong_kind(path: &KeyPath, value: &Value, expected: &str) -> Problem {
    let found = match value {
        Value::String(_) => "text".to_owned(),
        Value::Array(_) => "a list".to_owned(),
        Value::Object(_) => "a table".to_owned(),
        Value::Null => "nan or inf".to_owned(),
        Value::Bool(_) | Value::Number(_) => value.to_string(),
    };
    let message = format!("{} must be {expected}, not {found}", name_of(path));
    codes::WRONG_TYPE.at(path.clone(), message)
}

fn wrong_type(path: &KeyPath, value: &Value, schema: &Value) -> Problem {
    let wanted = schema["type"]
        .as_str()
        .or(schema["type"][0].as_str())
        .unwrap_or_default();
    let is_numeric = matches!(wanted, "number" | "integer");
    let text = value.as_str().map(str::trim);
    if let Some((code, message, mut help)) =
        text.filter(|_| is_numeric).and_then(number_in_disguise)
    {
        help.push_str(", with no quotes");
        if let Some(unit) = schema["x-unit"]
            .as_str()
            .filter(|&unit| code == codes::NUMBER_WITH_UNIT && unit != "turn")
        {
            help = format!("{help}; {} is in {unit}", name_of(path));
        }
        return code.at(path.clone(), message).help(help);
    }
    let expected = match wanted {
        "string" if schema["format"] == "date" => "a date such as 1645-06-14",
        "string" => "text in quotes",
        "number" => "a number",
        "integer" => "a whole number",
        "boolean" => "`true` or `false`",
        "array" => "a list in square brackets",
        _ => "a table",
    };
    let problem = wrong_kind(path, value, expected);
    let lower = text.unwrap_or_default().to_lowercase();
    let help = match (wanted, value) {
        _ if is_numeric && lower.parse().is_ok_and(f64::is_finite) => {
            format!("write {lower}, with no quotes")
        }
        ("boolean", _) if lower.parse::<bool>().is_ok() => format!("write {lower}, with no quotes"),
        ("string", Value::Number(_)) if schema.get("format").is_none() => {
            // The number has lost its spelling: 1.10 is 1.1 by now.
            "put quotes around it".to_owned()
        }
        ("array", Value::String(_)) if schema["items"]["type"] == "string" => {
            format!("write [{value}]")
        }
        ("array", Value::Object(_)) if schema["items"]["type"] == "object" => {
            format!("head each one with two brackets: [[{}]]", heading_of(path))
        }
        ("object", Value::Array(items)) if items.iter().any(Value::is_object) => {
            format!("head each one with its id: [{}.its-id]", heading_of(path))
        }
        _ => return problem,
    };
    problem.help(help)
}

/// A list of bare numbers at `path`, where `schema` wants a list of pairs: `[20, 60]` for `[[20, 60]]`.
pub(super) fn flat_list(path: &KeyPath, list: &Value, schema: &Value) -> Option<Problem> {
    let numbers = list
        .as_array()
        .filter(|items| items.iter().all(Value::is_number))?;
    let item = &schema["items"];
    if numbers.is_empty() || item["type"] != "array" || item["maxItems"] != 2 {
        return None;
    }
    // These are no columns and rows, but printed numbers that name no hex.
    let is_printed = |number: &Value| number.as_f64() >= Some(limits::HEXES_A_SIDE as f64);
    if item["x-position"] == "hex" && numbers.iter().all(is_printed) {
        return None;
    }
    let message = format!(
        "{} must be a list of pairs, each in its own brackets",
        name_of(path)
    );
    let help = match numbers.as_chunks::<2>() {
        (pairs, []) => format!("write {}", as_toml(&json!(pairs))),
        _ => "write [[x, y], [x, y]]".to_owned(),
    };
    Some(codes::WRONG_TYPE.at(path.clone(), message).help(help))
}

/// The numbers that a schema allows, in words.
fn range(schema: &Value) -> String {
    let bound = |key: &str| schema[key].as_f64();
    let range = match (bound("minimum"), bound("maximum")) {
        (Some(least), Some(most)) if least == most => least.to_string(),
        (Some(least), Some(most)) => format!("from {least} to {most}"),
        (Some(least), None) => format!("at least {least}"),
        (None, most) => format!("at most {}", most.unwrap_or_default()),
    };
    match schema["x-unit"].as_str() {
        None | Some("turn") => range,
        Some(sign @ ("%" | "°")) => format!("{range}{sign}"),
        Some(unit) => format!("{range} {unit}"),
    }
}

/// `keyword` ends the names of the schema's two bounds.
fn wrong_length(
    path: &KeyPath,
    length: usize,
    schema: &Value,
    keyword: &str,
    things: &str,
) -> Problem {
    let name = name_of(path);
    let message = match ["min", "max"].map(|end| schema[format!("{end}{keyword}")].as_u64()) {
        [Some(1), _] if length == 0 => format!("{name} cannot be empty"),
        [Some(least), Some(most)] if least == most => {
            format!("{name} must have {least} {things}, not {length}")
        }
        [_, Some(most)] if length as u64 > most => {
            format!("{name} has {length} {things}, which is over its limit of {most}")
        }
        [least, _] => format!(
            "{name} must have at least {} {things}, not {length}",
            least.unwrap_or(0)
        ),
    };
    codes::WRONG_LENGTH.at(path.clone(), message)
}

/// Text that is not of the form that its schema names.
fn malformed(path: &KeyPath, text: &str, schema: &Value) -> Problem {
    let (what, help) = match schema["format"].as_str() {
        Some("color") => (
            "a colour",
            Some("write # and six hex digits, as in \"#b22222\""),
        ),
        Some("date") => ("a date", Some("write year-month-day, as in 1645-06-14")),
        _ => ("of the right form", schema["description"].as_str()),
    };
    let problem = codes::MALFORMED_VALUE.at(path.clone(), format!("`{text}` is not {what}"));
    help.into_iter().fold(problem, Problem::help)
}
