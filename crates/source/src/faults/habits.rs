//! Recognises habits from outside TOML: decimal commas, units, smart quotes, unquoted text.

use std::ops::Range;

use sandtable_model::{Code, id_from_name};

use super::Fault;
use crate::codes;

/// Quotation marks that word processors put in place of `"` and `'`.
const SMART_QUOTES: [char; 10] = ['“', '”', '„', '‟', '‘', '’', '‚', '«', '»', '″'];

/// The start of the line with which git opens a merge conflict.
pub(super) const CONFLICT_MARK: &str = "<<<<<<<";

/// Recognises a habit from outside TOML on a line that starts at `offset` and has an error at `at`.
pub(super) fn known_cause(line: &str, offset: usize, at: usize) -> Option<Fault> {
    let (span, code, message, help) = habit(line, at.saturating_sub(offset))?;
    let span = offset + span.start..offset + span.end;
    Some(Fault::new(code, message, Some(span)).help(help))
}

/// The bytes of the line at fault, the code, the message and the help.
fn habit(line: &str, at: usize) -> Option<(Range<usize>, Code, String, String)> {
    let code = outside_strings(line);
    let syntax =
        |span, message: &str, help: &str| Some((span, codes::SYNTAX, message.into(), help.into()));
    if let Some(start) = line.find('\r') {
        let help = "save the file with LF or CRLF line ends";
        return syntax(start..start + 1, "this line ends with CR alone", help);
    }
    if line.starts_with(CONFLICT_MARK) {
        let help = "keep one version, and delete the marks";
        return syntax(
            0..CONFLICT_MARK.len(),
            "git left a merge conflict here",
            help,
        );
    }
    if line.starts_with("```") {
        let help = "delete it, and the one that closes it";
        return syntax(0..line.len(), "this is a Markdown code fence", help);
    }
    if let Some(key) = code.trim_end().strip_suffix('=') {
        let help = "put one on the same line, or delete the line";
        return syntax(key.len()..key.len() + 1, "this key has no value", help);
    }
    if let Some((at, quote)) = code.match_indices(SMART_QUOTES).next() {
        let message = format!("{quote} is a smart quote, which TOML does not read");
        let help = "type straight quotes: \"".to_owned();
        return Some((at..at + quote.len(), codes::SMART_QUOTES, message, help));
    }
    let is_lookalike =
        |c: char| !c.is_ascii() && (c.is_whitespace() || "−–\u{200b}\u{feff}".contains(c));
    let span = value_around(&code, at);
    let value = span.clone().map_or("", |span| &line[span]);
    if let Some((code, message, help)) = number_in_disguise(value) {
        return Some((span?, code, message, help));
    }
    if let Some((start, odd)) = code.char_indices().find(|&(_, c)| is_lookalike(c)) {
        let (name, plain) = match odd {
            '−' | '–' => ("a typographic dash", "a hyphen"),
            _ => ("a special kind of space", "an ordinary space"),
        };
        let message = format!("this is {name} (U+{:04X})", u32::from(odd));
        let help = format!("type {plain} in its place");
        return syntax(start..start + odd.len_utf8(), &message, &help);
    }
    if let Some(span) = spaced_key(&code) {
        let key = &line[span.clone()];
        let help = format!("write `{}`, or put it in quotes", id_from_name(key));
        return syntax(span, &format!("the key `{key}` has a space in it"), &help);
    }
    let (lower, span) = (value.to_lowercase(), span?);
    let is_date = value.starts_with(|c: char| c.is_ascii_digit())
        && value.matches(['/', '.', '-']).count() == 2;
    if matches!(lower.as_str(), "true" | "false") && lower != value {
        let message = format!("`{value}` must be in lower case");
        Some((span, codes::WRONG_CASE, message, format!("write `{lower}`")))
    } else if is_date {
        let help = "write year-month-day, as in 1645-06-14";
        syntax(span, &format!("`{value}` is not a date"), help)
    } else if value.len() >= 4
        && value.starts_with('0')
        && value.bytes().all(|byte| byte.is_ascii_digit())
    {
        let help =
            format!("write \"{value}\" if it is the number of a hex, or else leave the zero out");
        syntax(span, &format!("`{value}` starts with a zero"), &help)
    } else if value.starts_with(char::is_alphabetic) && !value.contains(['"', '\'']) {
        let message = format!("the text `{value}` has no quotes around it");
        match lower.as_str() {
            "yes" | "no" | "on" | "off" => syntax(span, &message, "a switch is `true` or `false`"),
            _ => syntax(span, &message, &format!("write \"{value}\"")),
        }
    } else {
        None
    }
}

/// The first key of a closed `[heading]` that is several words with no quotes around them.
fn spaced_key(code: &str) -> Option<Range<usize>> {
    let keys = code
        .trim()
        .strip_prefix('[')?
        .strip_suffix(']')?
        .trim_matches(['[', ']']);
    let is_heading = keys.starts_with(char::is_alphabetic) && !keys.contains([',', '=', '[', ']']);
    let is_spaced = |key: &&str| key.contains(' ') && !key.starts_with(['"', '\'']);
    let key = keys
        .split('.')
        .map(str::trim)
        .find(is_spaced)
        .filter(|_| is_heading)?;
    code.find(key).map(|start| start..start + key.len())
}

/// The line with its comment cut off and the insides of its strings blanked, byte for byte.
pub(super) fn outside_strings(line: &str) -> String {
    let mut code = String::with_capacity(line.len());
    let (mut open, mut escaped) = (None, false);
    for c in line.chars() {
        match open {
            Some(quote) if c == quote && !escaped => open = None,
            Some(quote) => {
                escaped = quote == '"' && c == '\\' && !escaped;
                code.extend(std::iter::repeat_n('_', c.len_utf8()));
                continue;
            }
            None if c == '#' => break,
            None if c == '"' || c == '\'' => open = Some(c),
            None => {}
        }
        code.push(c);
    }
    // A string that a smart quote was meant to close.
    match (open, line.rfind(SMART_QUOTES)) {
        (Some(_), Some(at)) => format!("{}{}", &code[..at], &line[at..]),
        _ => code,
    }
}

/// The single value at or before `at`: what follows an `=` or stands in a list.
fn value_around(code: &str, at: usize) -> Option<Range<usize>> {
    let at = code.floor_char_boundary(at);
    let equals = code[..at].rfind('=')?;
    let in_list = code[equals..at].contains('[');
    let ends_value = |index: usize, c: char| match c {
        ',' => in_list || !code[index + 1..].starts_with(|c: char| c.is_ascii_digit()),
        _ => "=[]{}".contains(c),
    };
    let mut marks = code
        .char_indices()
        .filter(|&(index, c)| index >= equals && ends_value(index, c));
    let start = marks.clone().take_while(|&(index, _)| index < at).last()?.0 + 1;
    let end = marks
        .find(|&(index, _)| index >= at)
        .map_or(code.len(), |(index, _)| index);
    let value = code[start..end].trim_start();
    let start = end - value.len();
    Some(start..start + value.trim_end().len())
}

/// The code, message and help for a number written as in prose: `4,5`, `4 cm` or `50%`.
pub fn number_in_disguise(text: &str) -> Option<(Code, String, String)> {
    let is_numeric = |c: char| c.is_ascii_digit() || "+-.,".contains(c);
    let (digits, unit) = text.split_at(text.find(|c| !is_numeric(c)).unwrap_or(text.len()));
    let unit = unit.trim();
    let number = digits.replace(',', ".");
    number
        .parse::<f64>()
        .ok()
        .filter(|_| !number.ends_with('.'))?;
    let is_unit = |c: char| c.is_alphabetic() || "%°/ ".contains(c);
    if !unit.chars().all(is_unit) {
        None
    } else if let Some((whole, fraction)) = digits.split_once(',') {
        let help = match fraction.len() {
            3 => format!("write {number}, or {whole}{fraction} if the comma marks thousands"),
            _ => format!("write {number}"),
        };
        let message = format!("`{text}` has a decimal comma");
        Some((codes::DECIMAL_COMMA, message, help))
    } else if unit.is_empty() {
        None
    } else {
        let message = format!("`{text}` has the unit `{unit}` after the number");
        let help = format!("write the number alone: {number}");
        Some((codes::NUMBER_WITH_UNIT, message, help))
    }
}
