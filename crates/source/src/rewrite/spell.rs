//! New TOML, written as a person would. Lines end in `\n`; the caller converts them.

use std::fmt::Write;

use sandtable_model::KeyPath;
use serde_json::{Map, Value};

use crate::plain_number;

/// A value that is longer than this goes over several lines.
const WIDTH: usize = 90;

/// Keys with dots between them, quoted only where they must be.
pub(super) fn dotted(keys: &[&str]) -> String {
    KeyPath::of(keys).to_string().replace('\u{7f}', "\\u007F")
}

/// A value on one line.
pub fn inline(value: &Value) -> String {
    match value {
        Value::Array(items) => {
            let items: Vec<_> = items.iter().map(inline).collect();
            format!("[{}]", items.join(", "))
        }
        Value::Object(table) if table.is_empty() => "{}".to_owned(),
        Value::Object(table) => {
            let pair =
                |(key, value): (&String, _)| format!("{} = {}", dotted(&[key]), inline(value));
            let pairs: Vec<_> = table.iter().map(pair).collect();
            format!("{{ {} }}", pairs.join(", "))
        }
        // The compiler reads `nan` and `inf` as null.
        Value::Null => "nan".to_owned(),
        Value::Number(_) => plain_number(value).to_string(),
        // JSON spells these as TOML does, but for one control character.
        scalar => scalar.to_string().replace('\u{7f}', "\\u007F"),
    }
}

/// A value to the right of a line's `=`, over several lines if that reads better.
pub(super) fn value(value: &Value) -> String {
    let one_line = inline(value);
    match value {
        Value::String(text) if text.contains('\n') => {
            let line = |line: &str| {
                let quoted = inline(&line.into());
                quoted[1..quoted.len() - 1].to_owned()
            };
            let lines: Vec<_> = text.split('\n').map(line).collect();
            format!("\"\"\"\n{}\"\"\"", lines.join("\n"))
        }
        Value::Array(items) if one_line.len() > WIDTH || is_grid(items) => {
            let is_part =
                |part: &Value| part.is_number() || part.as_str().is_some_and(is_hex_number);
            let is_coordinates = |item: &Value| is_part(item) || item.get(0).is_some_and(is_part);
            let fill = items.iter().all(is_coordinates);
            let mut lines: Vec<String> = Vec::new();
            for item in items.iter().map(inline) {
                match lines.last_mut() {
                    Some(line) if fill && line.len() + item.len() < WIDTH => {
                        *line += &format!(" {item},")
                    }
                    _ => lines.push(format!("  {item},")),
                }
            }
            format!("[\n{}\n]", lines.join("\n"))
        }
        _ => one_line,
    }
}

/// Whether text looks like 0405 or D5.
fn is_hex_number(text: &str) -> bool {
    let digits = text.trim_start_matches(|letter: char| letter.is_ascii_uppercase());
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether the items are rows of cells, such as a hex map's, which only read well one to a line.
fn is_grid(items: &[Value]) -> bool {
    let cells = |item: &Value| Some(item.as_str()?.split(' ').count());
    let width = items.first().and_then(cells);
    items.len() > 1 && width > Some(2) && items.iter().all(|item| cells(item) == width)
}

/// `a.b = value` and its line end.
pub(super) fn line(keys: &[&str], content: &Value) -> String {
    format!("{} = {}\n", dotted(keys), value(content))
}

/// Whether a new value, `depth` keys from the top of its file, reads better under a header.
pub(super) fn wants_header(depth: usize, value: &Value) -> bool {
    match value {
        Value::Object(_) => depth <= 2 || inline(value).len() > WIDTH,
        Value::Array(items) => depth == 1 && are_tables(items),
        _ => false,
    }
}

/// Whether a list can be written as `[[sections]]`.
pub(super) fn are_tables(items: &[Value]) -> bool {
    !items.is_empty() && items.iter().all(Value::is_object)
}

/// A table or a list of tables under headers, each after a blank line.
pub(super) fn sections(path: &[&str], value: &Value) -> String {
    match value {
        Value::Object(table) => section(path, table),
        Value::Array(items) => items.iter().map(|item| list_item(path, item)).collect(),
        _ => String::new(),
    }
}

fn section(path: &[&str], table: &Map<String, Value>) -> String {
    let (headed, plain): (Vec<_>, Vec<_>) = table
        .iter()
        .partition(|(_, value)| wants_header(path.len() + 1, value));
    let mut text = String::new();
    if !plain.is_empty() || headed.is_empty() {
        let _ = writeln!(text, "\n[{}]", dotted(path));
    }
    text.extend(plain.iter().map(|(key, value)| line(&[key], value)));
    text.extend(
        headed
            .iter()
            .map(|(key, value)| sections(&[path, &[key]].concat(), value)),
    );
    text
}

/// One `[[item]]`, after a blank line.
pub(super) fn list_item(path: &[&str], item: &Value) -> String {
    let pairs = item.as_object().into_iter().flatten();
    let lines: String = pairs.map(|(key, value)| line(&[key], value)).collect();
    format!("\n[[{}]]\n{lines}", dotted(path))
}
