//! Brings a file's lines into step with its edited value, touching only those that differ.

use serde_json::{Map, Value};

use super::align::align;
use super::{Text, inline, spell};
use crate::outline::{Bytes, Form, Node, Table};

/// The text of `new`, made from the text of `old`. Entries that both leave out stay as they are.
pub(super) fn rewrite(
    text: Text<'_>,
    outline: &Table,
    old: &Map<String, Value>,
    new: &Map<String, Value>,
) -> String {
    let mut rewriter = Rewriter {
        text,
        changes: Vec::new(),
    };
    rewriter.table(&[], outline, old, new);
    rewriter.finish()
}

struct Rewriter<'t> {
    text: Text<'t>,
    changes: Vec<(Bytes, Rank, String)>,
}

/// The order of changes at one place. A new line must come before a new header, which would
/// otherwise take it into its own table.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Line,
    Section,
    Replacement,
}

impl Rewriter<'_> {
    fn table(
        &mut self,
        path: &[&str],
        table: &Table,
        old: &Map<String, Value>,
        new: &Map<String, Value>,
    ) {
        let mut added = Vec::new();
        for (key, value) in new {
            let kept = match (old.get(key), table.members.get(key.as_str())) {
                (Some(old), _) if old == value => true,
                (Some(old), Some(member)) => {
                    self.change(&[path, &[key]].concat(), &member.node, old, value)
                }
                _ => false,
            };
            if !kept {
                added.push((key.as_str(), value));
            }
        }
        for (key, member) in &table.members {
            if old.contains_key(key) && !new.contains_key(key) {
                self.remove(&member.node);
            }
        }
        if !added.is_empty() {
            self.add(path, table, old, added);
        }
    }

    /// Changes a value where it stands, or removes it and returns `false` if it no longer fits.
    fn change(&mut self, path: &[&str], node: &Node, old: &Value, new: &Value) -> bool {
        match (node, old, new) {
            (Node::Line(_, item), ..) => {
                let value = inline::rewrite_line(self.text, item, old, new);
                self.changes
                    .push((item.span.clone(), Rank::Replacement, value));
            }
            (Node::Table(table), Value::Object(old), Value::Object(new))
                if !new.is_empty() || matches!(table.form, Form::Headed(_)) =>
            {
                self.table(path, table, old, new);
            }
            (Node::Tables(items), Value::Array(old), Value::Array(new))
                if spell::are_tables(new) =>
            {
                self.list(path, items, old, new);
            }
            _ => {
                self.remove(node);
                return false;
            }
        }
        true
    }

    fn list(&mut self, path: &[&str], items: &[(Bytes, Table)], old: &[Value], new: &[Value]) {
        let mut place = items.first().map_or(0, |(_, first)| extent(first).start);
        let mut unused = 0;
        for (source, item) in align(old, new).into_iter().zip(new) {
            let Some(at) = source else {
                self.insert(place, Rank::Section, &spell::list_item(path, item));
                continue;
            };
            items[unused..at]
                .iter()
                .for_each(|(_, item)| self.remove_table(item));
            if let (Value::Object(old), Value::Object(new)) = (&old[at], item) {
                self.table(path, &items[at].1, old, new);
            }
            place = extent(&items[at].1).end;
            unused = at + 1;
        }
        items[unused..]
            .iter()
            .for_each(|(_, item)| self.remove_table(item));
    }

    fn remove(&mut self, node: &Node) {
        match node {
            Node::Line(line, _) => self.delete(line),
            Node::Table(table) => self.remove_table(table),
            Node::Tables(items) => items.iter().for_each(|(_, item)| self.remove_table(item)),
        }
    }

    fn remove_table(&mut self, table: &Table) {
        if let Form::Headed(span) = &table.form {
            self.delete(span);
        }
        table
            .members
            .values()
            .for_each(|member| self.remove(&member.node));
    }

    /// Adds entries in the style of those that the table has.
    fn add(
        &mut self,
        path: &[&str],
        table: &Table,
        old: &Map<String, Value>,
        added: Vec<(&str, &Value)>,
    ) {
        let has_braces = table.members.iter().any(|(key, member)| {
            matches!(member.node, Node::Line(..)) && old.get(key).is_some_and(Value::is_object)
        });
        let has_headers = table.members.values().any(|member| {
            matches!(&member.node, Node::Table(table) if !matches!(table.form, Form::Dotted { .. }))
        });
        let (headed, plain): (Vec<_>, Vec<_>) =
            added.into_iter().partition(|(_, value)| match table.form {
                Form::Dotted { .. } => false,
                _ if has_braces && !path.is_empty() => false,
                _ => has_headers && value.is_object() || spell::wants_header(path.len() + 1, value),
            });

        let lines = || {
            plain
                .iter()
                .map(|(key, value)| spell::line(&[key], value))
                .collect::<String>()
        };
        match &table.form {
            _ if plain.is_empty() => {}
            Form::Headed(span) => self.insert(span.end, Rank::Line, &lines()),
            Form::Implied => {
                let section = format!("\n[{}]\n{}", spell::dotted(path), lines());
                self.insert(extent(table).start, Rank::Section, &section);
            }
            Form::Dotted { header_keys, end } => {
                for (key, value) in &plain {
                    let line = dotted_line([&path[*header_keys..], &[key]].concat(), value);
                    self.insert(*end, Rank::Line, &line);
                }
            }
        }
        for (key, value) in headed {
            let sections = spell::sections(&[path, &[key]].concat(), value);
            self.insert(extent(table).end, Rank::Section, &sections);
        }
    }

    fn insert(&mut self, at: usize, rank: Rank, lines: &str) {
        self.changes
            .push((at..at, rank, self.text.line_ends(lines)));
    }

    fn delete(&mut self, span: &Bytes) {
        self.changes
            .push((span.clone(), Rank::Replacement, String::new()));
    }

    fn finish(mut self) -> String {
        let Text { body, line_end } = self.text;
        self.changes
            .sort_by_key(|(span, rank, _)| (span.start, *rank));
        let mut out = String::with_capacity(body.len());
        let mut copied = 0;
        for (span, rank, new) in &self.changes {
            // A deleted section holds deleted lines, so spans may overlap.
            out += &body[copied..span.start.max(copied)];
            copied = copied.max(span.end);
            if *rank != Rank::Replacement && !out.is_empty() && !out.ends_with('\n') {
                out += line_end;
            }
            out += new;
            if *rank != Rank::Replacement && body[copied..].starts_with('[') {
                out += line_end;
            }
        }
        out += &body[copied..];
        if !body.starts_with(['\r', '\n']) {
            out.drain(..out.len() - out.trim_start_matches(['\r', '\n']).len());
        }
        out
    }
}

fn extent(table: &Table) -> Bytes {
    table.extent.clone().unwrap_or_default()
}

/// Continues the dots through tables of one key: `expect.units.guns.at = [1, 2]`.
fn dotted_line<'v>(mut keys: Vec<&'v str>, mut value: &'v Value) -> String {
    while let Some((key, below)) = value
        .as_object()
        .filter(|table| table.len() == 1)
        .and_then(|table| table.iter().next())
    {
        keys.push(key);
        value = below;
    }
    spell::line(&keys, value)
}
