//! Picks the independent mistakes out of the TOML parser's errors, and puts them in plain words.

use std::collections::BTreeSet;
use std::ops::Range;

use toml::de::{DeTable, Error};

use super::habits::{CONFLICT_MARK, known_cause, outside_strings};
use crate::text::Text;
use crate::{Fault, codes};

/// A file with more broken lines than this is probably not TOML at all.
const MOST_FAULTS: usize = 20;

const LIST_NOT_CLOSED: [&str; 2] = ["this list is not closed", "end it with ]"];
const TABLE_NOT_CLOSED: [&str; 2] = ["this table is not closed", "end it with }"];

pub(crate) fn independent_faults(text: &Text, mut errors: Vec<Error>) -> Vec<Fault> {
    errors.sort_by_key(|error| error.span().map_or(usize::MAX, |span| span.start));

    let mut faults: Vec<Fault> = Vec::new();
    let mut lines = BTreeSet::new();
    // A copied or lost heading repeats every key below it, so a table gets one such message.
    let mut next_table = 0;
    for error in &errors {
        let span = error.span().unwrap_or_default();
        let line = text.line_around(text.as_str().floor_char_boundary(span.start));
        let written = &text.as_str()[line.clone()];
        if !lines.insert(line.start) {
            continue;
        }
        // After a first error the parser may have lost its place, and blame sound lines.
        if error.message().starts_with("duplicate key") {
            let is_trusted = faults
                .iter()
                .all(|fault| fault.code == codes::DUPLICATE_KEY);
            if is_trusted && line.start >= next_table {
                let rest = text.as_str()[line.end..].find("\n[");
                next_table = rest.map_or(usize::MAX, |rest| line.end + rest);
                let fault = duplicate(text.as_str(), line.start, span);
                let echoes =
                    |last: &Fault| written.starts_with('[') && last.message == fault.message;
                if !faults.last().is_some_and(echoes) {
                    faults.push(fault);
                }
            }
        } else if faults.is_empty() || is_statement(written) && DeTable::parse(written).is_err() {
            let unclosed = faults
                .is_empty()
                .then(|| never_closed(text.as_str(), line.start));
            let known = unclosed
                .flatten()
                .or_else(|| known_cause(written, line.start, span.start));
            faults.push(known.unwrap_or_else(|| in_plain_words(error, text.as_str())));
        }
        let spoils_the_rest = written.contains("\"\"\"") || written.starts_with(CONFLICT_MARK);
        if faults.len() == MOST_FAULTS || spoils_the_rest {
            break;
        }
    }
    faults
}

/// Whether a line is a whole `key = value` or `[header]`, and not a part of a longer value.
fn is_statement(line: &str) -> bool {
    let line = line.trim();
    let count = |marks: [char; 2]| line.matches(marks).count();
    let is_header = line.starts_with('[') && line[1..].starts_with(char::is_alphabetic);
    let is_pair = line.contains('=') && !line.starts_with(['{', '[']) && !line.ends_with(',');
    is_header || is_pair && count(['[', '{']) == count([']', '}']) && !line.contains("\"\"\"")
}

/// A key at `span` that is set twice. The first is on the last line that starts as its line does.
fn duplicate(text: &str, line_start: usize, span: Range<usize>) -> Fault {
    let key = text.get(span.clone()).unwrap_or_default();
    let opening = text.get(line_start..span.end).unwrap_or_default();
    let mut earlier = text[..line_start].rmatch_indices(opening).map(|(at, _)| at);
    let first = earlier.find(|&at| {
        let after = text[at + opening.len()..].trim_start();
        (at == 0 || text[..at].ends_with('\n')) && after.starts_with(['=', ']'])
    });
    let message = format!("`{}` is set twice", key.trim_matches(['"', '\'']));
    Fault {
        first: first.map(|at| at + opening.len() - key.len()..at + opening.len()),
        ..Fault::new(codes::DUPLICATE_KEY, message, Some(span)).help("delete or rename one of them")
    }
}

/// A list or table that is opened before `line_start` and never closed. The parser notices only
/// some lines on, where nothing is wrong.
fn never_closed(text: &str, line_start: usize) -> Option<Fault> {
    let (mut open, mut offset) = (Vec::new(), 0);
    for line in text.split_inclusive('\n') {
        for (at, mark) in outside_strings(line).match_indices(['[', '{', ']', '}']) {
            match mark {
                "[" => open.push((offset + at, LIST_NOT_CLOSED)),
                "{" => open.push((offset + at, TABLE_NOT_CLOSED)),
                _ => _ = open.pop(),
            }
        }
        offset += line.len();
    }
    let &(at, [message, help]) = open.first().filter(|&&(at, _)| at < line_start)?;
    Some(Fault::new(codes::SYNTAX, message, Some(at..at + 1)).help(help))
}

/// The parser's own complaint, reworded where it uses the terms of the TOML standard.
fn in_plain_words(error: &Error, text: &str) -> Fault {
    let said = error.message();
    let says = |starts: &[&str]| starts.iter().any(|start| said.starts_with(start));
    let [message, help] = if says(&["invalid basic string", "invalid literal string"]) {
        [
            "this text has no closing quote",
            "end it as it starts, on the same line",
        ]
    } else if says(&["invalid multi-line"]) {
        // The parser notices only at the end of the file, so the last such quotes opened it.
        let quotes = if said.contains("literal") {
            "'''"
        } else {
            "\"\"\""
        };
        let opening = text.rfind(quotes).map(|at| at..at + quotes.len());
        let message = "a text in triple quotes is never closed";
        return Fault::new(codes::SYNTAX, message, opening.or(error.span()))
            .help("end it as it starts");
    } else if says(&["missing escaped value", "too few unicode"]) {
        ["a backslash in text starts an escape", "write / or \\\\"]
    } else if says(&["unclosed array table", "unclosed table"]) {
        [
            "this heading is not closed",
            "close its brackets, and quote a key that has spaces",
        ]
    } else if says(&["unclosed array"]) {
        LIST_NOT_CLOSED
    } else if says(&["unclosed inline table"]) {
        TABLE_NOT_CLOSED
    } else if says(&["key with no value", "missing assignment"]) {
        [
            "this is not of the form `key = value`",
            "a comment starts with #, and a key with spaces needs quotes",
        ]
    } else if says(&["invalid unquoted key"]) {
        [
            "a key without quotes may have only a-z, digits, - and _",
            "put the key in quotes",
        ]
    } else if says(&[
        "missing opening quote",
        "string values must",
        "invalid boolean",
        "invalid float",
    ]) {
        [
            "this is not a value",
            "text needs a quote at each end, and items need commas between them",
        ]
    } else if says(&["missing comma"]) {
        ["a comma is missing before this", "put one after each item"]
    } else if says(&["extra comma"]) {
        [
            "a value is missing before this comma",
            "add it, or delete the comma",
        ]
    } else if says(&["unexpected key or value"]) {
        [
            "the line should have ended before this",
            "give each key and heading a line of its own",
        ]
    } else if says(&["unexpected leading zero"]) {
        ["a number cannot start with 0", "delete the zero"]
    } else if says(&["cannot recurse"]) {
        [
            "this is nested too deeply",
            "no source file needs more than a few levels",
        ]
    } else {
        return Fault::new(
            codes::SYNTAX,
            format!("this is not TOML: {said}"),
            error.span(),
        );
    };
    Fault::new(codes::SYNTAX, message, error.span()).help(help)
}
