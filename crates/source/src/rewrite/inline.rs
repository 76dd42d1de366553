//! Rewrites a value to the right of `=`, keeping the text of every part that has not changed.

use std::collections::BTreeSet;

use serde_json::{Map, Value};

use super::align::align;
use super::{Text, spell};
use crate::outline::{Bytes, Item, Pair, Shape};

/// The new text of a line's value.
pub(super) fn rewrite_line(text: Text<'_>, item: &Item, old: &Value, new: &Value) -> String {
    keeping_parts(text, item, old, new).unwrap_or_else(|| text.line_ends(spell::value(new)))
}

fn rewrite(text: Text<'_>, item: &Item, old: &Value, new: &Value) -> String {
    keeping_parts(text, item, old, new).unwrap_or_else(|| spell::inline(new))
}

/// `None` if nothing of the old text is worth keeping.
fn keeping_parts(text: Text<'_>, item: &Item, old: &Value, new: &Value) -> Option<String> {
    let written = &text.body[item.span.clone()];
    if old == new {
        return Some(written.to_owned());
    }
    let (spans, parts): (Vec<_>, Vec<_>) = match (&item.shape, old, new) {
        (Shape::List(items), Value::Array(old), Value::Array(new)) => {
            let part = |(source, new): (Option<usize>, _)| match source {
                Some(at) => (source, rewrite(text, &items[at], &old[at], new)),
                None => (None, spell::inline(new)),
            };
            let spans = items.iter().map(|item| item.span.clone());
            (
                spans.collect(),
                align(old, new).into_iter().zip(new).map(part).collect(),
            )
        }
        (Shape::Table(pairs, _), _, Value::Object(table)) => {
            let mut parts = kept_pairs(text, pairs, old, new);
            let kept = parts
                .iter()
                .filter_map(|(source, _)| Some(&pairs[(*source)?]));
            let added = added_pairs(&kept.map(names).collect(), &[], table);
            parts.extend(added.into_iter().map(|pair| (None, pair)));
            (pairs.iter().map(Pair::span).collect(), parts)
        }
        (Shape::Scalar, _, Value::String(new)) => return in_same_quotes(written, new),
        _ => return None,
    };
    if spans.is_empty() && !written.contains('#') || parts.is_empty() {
        return None;
    }
    Some(Brackets::read(text, &item.span, &spans).write(text, parts))
}

/// Keeps a `'literal string'` literal, and a bare date bare.
fn in_same_quotes(written: &str, new: &str) -> Option<String> {
    if written.starts_with('\'') && !new.contains(|c: char| c == '\'' || c.is_control()) {
        return Some(format!("'{new}'"));
    }
    let is_date = |text: &str| {
        text.parse::<toml::value::Datetime>()
            .is_ok_and(|date| date.to_string() == text)
    };
    (is_date(written) && is_date(new)).then(|| new.to_owned())
}

/// An item or pair to write: which old one it replaces, and its text.
type Part = (Option<usize>, String);

fn names(pair: &Pair) -> Vec<&str> {
    pair.keys.iter().map(|key| &*key.name).collect()
}

fn kept_pairs(text: Text<'_>, pairs: &[Pair], old: &Value, new: &Value) -> Vec<Part> {
    let kept = |(index, pair): (usize, &Pair)| {
        let find = |table| names(pair).into_iter().try_fold(table, Value::get);
        let Some(old) = find(old) else {
            // The change leaves this entry out.
            return Some((Some(index), text.body[pair.span()].to_owned()));
        };
        let key = &text.body[pair.span().start..pair.value.span.start];
        let value = rewrite(text, &pair.value, old, find(new)?);
        Some((Some(index), format!("{key}{value}")))
    };
    pairs.iter().enumerate().filter_map(kept).collect()
}

fn added_pairs(
    kept: &BTreeSet<Vec<&str>>,
    above: &[&str],
    table: &Map<String, Value>,
) -> Vec<String> {
    let mut added = Vec::new();
    for (key, value) in table {
        let keys = [above, &[key]].concat();
        let written = kept
            .range(keys.clone()..)
            .next()
            .filter(|next| next.starts_with(&keys));
        match (written, value) {
            (None, _) => added.push(format!(
                "{} = {}",
                spell::dotted(&keys),
                spell::inline(value)
            )),
            (Some(longer), Value::Object(below)) if longer.len() > keys.len() => {
                added.extend(added_pairs(kept, &keys, below));
            }
            _ => {}
        }
    }
    added
}

/// The spacing and comments between a pair of brackets or braces.
struct Brackets<'t> {
    open: &'t str,
    close: &'t str,
    /// One before each part, and one after the last.
    gaps: Vec<Gap<'t>>,
}

struct Gap<'t> {
    /// What stands before the comma. It is `None` if there is no comma.
    before_comma: Option<&'t str>,
    /// The rest of the previous part's line, if that line ends here.
    trail: &'t str,
    /// What leads up to the next part.
    lead: &'t str,
}

impl<'t> Gap<'t> {
    fn read(gap: &'t str) -> Self {
        let mut in_comment = false;
        let comma = gap.find(|c| {
            in_comment = c == '#' || in_comment && c != '\n';
            c == ',' && !in_comment
        });
        let rest = comma.map_or(gap, |at| &gap[at + 1..]);
        let (trail, lead) = rest.split_at(rest.find(['\r', '\n']).unwrap_or(0));
        let before_comma = comma.map(|at| &gap[..at]);
        Self {
            before_comma,
            trail,
            lead,
        }
    }
}

impl<'t> Brackets<'t> {
    fn read(text: Text<'t>, whole: &Bytes, parts: &[Bytes]) -> Self {
        let (inside, end) = (whole.start + 1, whole.end - 1);
        let starts = [inside]
            .into_iter()
            .chain(parts.iter().map(|part| part.end));
        let ends = parts.iter().map(|part| part.start).chain([end]);
        Self {
            open: &text.body[whole.start..inside],
            close: &text.body[end..whole.end],
            gaps: starts
                .zip(ends)
                .map(|(start, end)| Gap::read(&text.body[start..end]))
                .collect(),
        }
    }

    fn write(&self, text: Text<'_>, parts: Vec<Part>) -> String {
        let old_count = self.gaps.len() - 1;
        let (first, last) = (&self.gaps[0], &self.gaps[old_count]);
        let indent = first.lead.rsplit_once('\n').filter(|_| old_count > 0);
        let new_line = format!(
            "{}{}",
            text.line_end,
            indent.map_or("  ", |(_, indent)| indent)
        );
        let one_a_line = self.gaps[..old_count]
            .iter()
            .all(|gap| gap.lead.contains('\n'));
        let between = if one_a_line { &new_line } else { " " };
        let opening = if first.lead.contains('\n') {
            &new_line
        } else {
            first.lead
        };

        let mut out = format!("{}{}", self.open, first.trail);
        let mut in_comment = first.trail.contains('#');
        let count = parts.len();
        for (index, (source, part)) in parts.into_iter().enumerate() {
            let own_lead = source.map(|at| (at, self.gaps[at].lead));
            out += match own_lead {
                Some((_, lead)) if lead.contains('\n') => lead,
                _ if in_comment => &new_line,
                _ if index == 0 => opening,
                Some((at, lead)) if at > 0 => lead,
                _ => between,
            };
            out += &part;
            let after = source.map(|at| &self.gaps[at + 1]);
            if index + 1 < count || last.before_comma.is_some() {
                out += after.and_then(|gap| gap.before_comma).unwrap_or_default();
                out.push(',');
            }
            let trail = after.map_or("", |gap| gap.trail);
            out += trail;
            in_comment = trail.contains('#');
        }
        if in_comment && !last.lead.contains('\n') {
            out += text.line_end;
        }
        out + last.lead + self.close
    }
}
