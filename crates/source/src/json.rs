//! TOML values as JSON, which the schemas and the model read.

use serde_json::Value;
use toml::Spanned;
use toml::de::DeValue;

/// The first whole number that TOML cannot write without a fraction or an exponent.
const WHOLE_NUMBERS: f64 = (1u64 << 63) as f64;
/// Far below any key of the format. The parser limits dotted keys and inline tables, but not the
/// two together, which can nest deeply enough to exhaust the stack.
const DEEPEST: usize = 64;

/// Converts a value so that every spelling of one thing gives the same JSON: a date becomes its
/// text, `12.0` becomes `12`, and a line end inside text becomes a line feed.
///
/// `nan`, `inf` and whatever is nested too deeply become null, which TOML cannot write otherwise
/// and no schema accepts.
pub fn to_json(value: DeValue<'_>) -> Value {
    at_depth(value, 0)
}

fn at_depth(value: DeValue<'_>, depth: usize) -> Value {
    let below = |value: Spanned<DeValue<'_>>| at_depth(value.into_inner(), depth + 1);
    match value {
        deep if depth > DEEPEST => dismantle(deep),
        DeValue::String(text) if text.contains('\r') => text.replace("\r\n", "\n").into(),
        DeValue::String(text) => text.into(),
        DeValue::Integer(whole) => i64::from_str_radix(whole.as_str(), whole.radix())
            .map_or_else(|_| number(whole.as_str()), Value::from),
        DeValue::Float(fraction) => number(fraction.as_str()),
        DeValue::Boolean(switch) => switch.into(),
        DeValue::Datetime(date) => date.to_string().into(),
        DeValue::Array(items) => {
            // To collect would keep the parser's spare room, which doubles the size of a position.
            let mut list = Vec::with_capacity(items.len());
            list.extend(items.into_iter().map(below));
            list.into()
        }
        DeValue::Table(table) => table
            .into_iter()
            .map(|(key, value)| (key.into_inner(), below(value)))
            .collect(),
    }
}

/// Drops a value without recursion, and gives null in its place.
fn dismantle(value: DeValue<'_>) -> Value {
    let mut pending = vec![value];
    while let Some(value) = pending.pop() {
        match value {
            DeValue::Array(items) => pending.extend(items.into_iter().map(Spanned::into_inner)),
            DeValue::Table(table) => {
                pending.extend(table.into_iter().map(|(_, value)| value.into_inner()));
            }
            _ => {}
        }
    }
    Value::Null
}

fn number(digits: &str) -> Value {
    digits
        .parse::<f64>()
        .map_or(Value::Null, |number| plain_number(&number.into()))
}

/// The same value, but a number that is whole as an integer.
pub fn plain_number(value: &Value) -> Value {
    match value.as_f64().filter(|_| value.is_f64()) {
        Some(number) if number.fract() == 0.0 && number.abs() < WHOLE_NUMBERS => {
            (number as i64).into()
        }
        _ => value.clone(),
    }
}
