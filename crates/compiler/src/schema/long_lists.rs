//! Keeps a huge list that is wrong throughout from the validator, which would describe every one of
//! its items before it returned. The later mistakes wait until the first ones are mended.

use serde_json::Value;

use super::validator;

/// The most wrong items of one list that are reported.
const MOST_WRONG: usize = 1_000;

/// A copy of `value` in which each list ends before its first wrong item too many. `None` if no
/// list has so many.
pub(super) fn shortened(value: &Value, schema: &Value) -> Option<Value> {
    match value {
        Value::Array(items) => {
            let (schema, whole) = (&schema["items"], items.len());
            let items = &items[..end(items, schema).unwrap_or(whole)];
            let below = Vec::from_iter(items.iter().map(|item| shortened(item, schema)));
            let is_changed = items.len() < whole || below.iter().any(Option::is_some);
            let copy = |(short, item): (Option<_>, &Value)| short.unwrap_or_else(|| item.clone());
            is_changed.then(|| below.into_iter().zip(items).map(copy).collect())
        }
        Value::Object(table) => {
            let mut changed = table
                .iter()
                .filter_map(|(key, value)| {
                    let own = schema["properties"].get(key);
                    let short = shortened(value, own.unwrap_or(&schema["additionalProperties"]))?;
                    Some((key, short))
                })
                .peekable();
            changed.peek()?;
            let copy = |(key, value): (&String, &Value)| {
                let short = changed.next_if(|(changed, _)| *changed == key);
                (
                    key.clone(),
                    short.map_or_else(|| value.clone(), |(_, short)| short),
                )
            };
            Some(table.iter().map(copy).collect())
        }
        _ => None,
    }
}

/// The place of the first wrong item too many, if there is one.
fn end(items: &[Value], schema: &Value) -> Option<usize> {
    if items.len() <= MOST_WRONG {
        return None;
    }
    let validator = validator(schema).ok()?;
    let mut wrong = (0..items.len()).filter(|&index| !validator.is_valid(&items[index]));
    wrong.nth(MOST_WRONG)
}
