//! Changes to TOML text that leave its comments, spacing, line ends and style as they were.

mod align;
mod blocks;
mod inline;
mod outline;
mod reader;
mod rewrite;
mod spell;

use std::collections::BTreeSet;

use sandtable_model::Key;
use serde_json::{Map, Value};

use outline::{Item, Node, Shape, Span, Table};

/// A file's text after its byte order mark, and the line end that it uses.
#[derive(Clone, Copy)]
struct Text<'t> {
    body: &'t str,
    line_end: &'static str,
}

impl<'t> Text<'t> {
    /// The byte order mark, if there is one, and the rest.
    fn split(whole: &'t str) -> (&'t str, Self) {
        let body = whole.strip_prefix('\u{feff}').unwrap_or(whole);
        let is_crlf = body
            .split_once('\n')
            .is_some_and(|(line, _)| line.ends_with('\r'));
        let line_end = if is_crlf { "\r\n" } else { "\n" };
        (&whole[..whole.len() - body.len()], Self { body, line_end })
    }

    fn line_ends(self, lines: impl Into<String>) -> String {
        match self.line_end {
            "\n" => lines.into(),
            line_end => lines.into().replace('\n', line_end),
        }
    }
}

/// The text of `new`, made from `whole`, which is valid TOML with the value `old`.
pub(crate) fn rewrite(whole: &str, old: &Map<String, Value>, new: &Map<String, Value>) -> String {
    let (mark, text) = Text::split(whole);
    let mut out = rewrite::rewrite(text, old, new);
    out.insert_str(0, mark);
    out
}

/// Two versions of a file, less most of the entries that they write alike. If the old one is valid,
/// the new one is valid exactly when its abridgement is. `None` if they differ too widely.
pub(crate) fn abridged(wholes: [&str; 2]) -> Option<[String; 2]> {
    blocks::abridged(wholes.map(|whole| Text::split(whole).1.body))
}

/// Writes new names for keys, wherever each is spelled. Paths start below the file's stem.
pub(crate) fn rename_keys(whole: &str, renames: &[(&[Key], &str)]) -> String {
    let (mark, text) = Text::split(whole);
    let outline = outline_for(text, renames.iter().map(|&(path, _)| path));
    let mut places: Vec<(Span, &str)> = renames
        .iter()
        .flat_map(|&(path, name)| {
            in_table(&outline, path)
                .into_iter()
                .map(move |span| (span, name))
        })
        .collect();
    places.sort_by_key(|(span, _)| span.start);
    places.dedup_by_key(|(span, _)| span.start);
    let mut out = mark.to_owned();
    let mut copied = 0;
    for (span, name) in places {
        out += &text.body[copied..span.start];
        out += &spell::dotted(&[name]);
        copied = span.end;
    }
    out + &text.body[copied..]
}

/// The byte at which a key is first spelled. The path starts below the file's stem.
pub(crate) fn offset_of(whole: &str, path: &[Key]) -> Option<usize> {
    let (mark, text) = Text::split(whole);
    let outline = outline_for(text, [path]);
    let nearest = |depth| in_table(&outline, &path[..depth]).first().cloned();
    Some(mark.len() + (1..=path.len()).rev().find_map(nearest)?.start)
}

/// Text typed with `\n` and no byte order mark, given the mark and line ends of `like`.
pub(crate) fn in_style_of(like: &str, typed: &str) -> String {
    let (mark, text) = Text::split(like);
    [mark, &text.line_ends(plain(typed))].concat()
}

/// Text with `\n` for line ends and no byte order mark.
pub(crate) fn plain(whole: &str) -> String {
    match Text::split(whole).1.body {
        body if body.contains('\r') => body.replace("\r\n", "\n"),
        body => body.to_owned(),
    }
}

/// An outline that holds every spelling of the keys of these paths.
fn outline_for<'t, 'p>(text: Text<'t>, paths: impl IntoIterator<Item = &'p [Key]>) -> Table<'t> {
    let name = |path: &'p [Key], depth: usize| path.get(depth).and_then(Key::name);
    let entries = paths.into_iter().map(|path| (name(path, 0), name(path, 1)));
    let entries: BTreeSet<_> = entries.collect();
    Table::of(text.body, &|table, id| {
        entries.contains(&(Some(table), Some(id))) || entries.contains(&(Some(table), None))
    })
}

/// Every spelling of the last key of `path`.
fn in_table(table: &Table<'_>, path: &[Key]) -> Vec<Span> {
    let [Key::Name(name), below @ ..] = path else {
        return Vec::new();
    };
    let Some(entry) = table.entries.get(name.as_str()) else {
        return Vec::new();
    };
    match (&entry.node, below) {
        (_, []) => entry.spellings.clone(),
        (Node::Line(_, item), _) => in_item(item, below),
        (Node::Table(table), _) => in_table(table, below),
        (Node::Sections(items), [Key::Index(at), below @ ..]) if *at < items.len() => {
            in_table(&items[*at], below)
        }
        (Node::Sections(_), _) => Vec::new(),
    }
}

fn in_item(item: &Item<'_>, path: &[Key]) -> Vec<Span> {
    match (&item.shape, path) {
        (Shape::List(items), [Key::Index(at), below @ ..]) if *at < items.len() => {
            in_item(&items[*at], below)
        }
        (Shape::Table(pairs), [_, ..]) => pairs
            .iter()
            .filter(|pair| {
                pair.keys
                    .iter()
                    .zip(path)
                    .all(|(key, step)| step.name() == Some(&key.name))
            })
            .flat_map(|pair| match pair.keys.get(path.len() - 1) {
                Some(key) => vec![key.span.clone()],
                None => in_item(&pair.value, &path[pair.keys.len()..]),
            })
            .collect(),
        _ => Vec::new(),
    }
}
