//! Where each key and value of a file is written.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;

use sandtable_model::{Key, Sections};
use serde_json::Value;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::to_json;

/// A file's tree of values as one list, the file itself first. The values in a table or list
/// stand together, in their order.
#[derive(Clone, Debug, Default)]
pub(crate) struct Spans(Vec<Node>);

/// Offsets are 32 bits wide, which the limit on a file's size allows.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Node {
    /// Empty for an item of a list.
    key: Range<u32>,
    value: Range<u32>,
    /// The nodes of the values in it.
    inner: Range<u32>,
    is_table: bool,
}

/// Neighbouring items of a list of plain values at the top of a file, such as a map's rows.
pub(super) struct Run {
    /// The list's place among the file's sections.
    pub(super) section: usize,
    pub(super) items: Range<usize>,
    /// From the start of the first to the end of the last.
    pub(super) bytes: Range<usize>,
}

fn narrow(range: Range<usize>) -> Range<u32> {
    range.start as u32..range.end as u32
}

fn widen(range: &Range<u32>) -> Range<usize> {
    range.start as usize..range.end as usize
}

impl Spans {
    /// Splits a parsed file into what it says and where it says it.
    pub(super) fn split(file: DeTable<'_>) -> (Sections, Self) {
        let mut spans = Self(vec![Node::default()]);
        let value = spans.record(0, Spanned::new(0..0, DeValue::Table(file)));
        (Sections::of(value), spans)
    }

    fn record(&mut self, node: usize, value: Spanned<DeValue<'_>>) -> Value {
        self.0[node].value = narrow(value.span());
        match value.into_inner() {
            DeValue::Array(items) => {
                let items = self.make_room(node, items.len()).zip(items);
                items.map(|(node, item)| self.record(node, item)).collect()
            }
            DeValue::Table(table) => {
                self.0[node].is_table = true;
                let entries = self.make_room(node, table.len()).zip(table);
                let entries = entries.map(|(node, (key, value))| {
                    self.0[node].key = narrow(key.span());
                    (key.into_inner(), self.record(node, value))
                });
                entries.collect()
            }
            plain => to_json(plain),
        }
    }

    fn make_room(&mut self, node: usize, values: usize) -> Range<usize> {
        let inner = self.0.len()..self.0.len() + values;
        self.0.resize(inner.end, Node::default());
        self.0[node].inner = narrow(inner.clone());
        inner
    }

    fn inner(&self, node: usize) -> Range<usize> {
        self.0.get(node).map_or(0..0, |node| widen(&node.inner))
    }

    /// The shortest run of the file's longest flat list outside which the `new` text is the `old`.
    pub(super) fn edited_run(&self, old: &str, new: &str) -> Option<Run> {
        let is_plain = |item: &Node| !item.is_table && item.inner.is_empty();
        let is_flat = |node: &Node| {
            let items = &self.0[widen(&node.inner)];
            !node.is_table && !items.is_empty() && items.iter().all(is_plain)
        };
        let sections = self.0[self.inner(0)].iter().enumerate();
        let lists = sections.filter(|(_, node)| is_flat(node));
        let (section, list) = lists.max_by_key(|(_, node)| node.value.len())?;

        let items = &self.0[widen(&list.inner)];
        let is_kept_before = |item: &Node| new.starts_with(&old[..item.value.start as usize]);
        let is_kept_after = |item: &Node| new.ends_with(&old[item.value.end as usize..]);
        let first = items.partition_point(is_kept_before).checked_sub(1)?;
        let last = first + items[first..].partition_point(|item| !is_kept_after(item));
        Some(Run {
            section,
            items: first..last + 1,
            bytes: widen(&(items[first].value.start..items.get(last)?.value.end)),
        })
    }

    /// The spans once the items of `run` lie at the bytes `items`.
    pub(super) fn moved(&self, run: &Run, items: &[Range<usize>]) -> Self {
        let old_end = run.bytes.end as u32;
        let new_end = items.last().map_or(old_end, |last| last.end as u32);
        let shift = |offset: u32| {
            offset
                .checked_sub(old_end)
                .map_or(offset, |by| new_end + by)
        };
        let shifted = |node: &Node| Node {
            key: shift(node.key.start)..shift(node.key.end),
            value: shift(node.value.start)..shift(node.value.end),
            ..node.clone()
        };
        let mut nodes: Vec<Node> = self.0.iter().map(shifted).collect();
        let first = self.inner(self.inner(0).start + run.section).start + run.items.start;
        for (node, item) in nodes[first..].iter_mut().zip(items) {
            node.value = narrow(item.clone());
        }
        Self(nodes)
    }
}

/// Finds values in a file's text. It indexes each table that it passes through, once.
pub(crate) struct Finder<'f> {
    text: &'f str,
    spans: &'f Spans,
    tables: HashMap<usize, HashMap<Cow<'f, str>, usize>>,
}

impl<'f> Finder<'f> {
    pub(super) fn new(text: &'f str, spans: &'f Spans) -> Self {
        let tables = HashMap::new();
        Self {
            text,
            spans,
            tables,
        }
    }

    /// The text of the value at `keys`, or of its key. A table is shown by its key, and a value
    /// that is not there by the nearest one above it. `None` stands for the whole file.
    pub(crate) fn find(&mut self, keys: &[Key], on_key: bool) -> Option<Range<usize>> {
        let (mut node, mut found) = (0, None);
        for (depth, step) in keys.iter().enumerate() {
            let Some(below) = self.below(node, step) else {
                break;
            };
            node = below;
            let Node { key, value, .. } = &self.spans.0[node];
            let by_key = self.spans.0[node].is_table || on_key && depth + 1 == keys.len();
            found = Some(if by_key && step.name().is_some() {
                key
            } else {
                value
            });
        }
        found.map(widen)
    }

    fn below(&mut self, node: usize, step: &Key) -> Option<usize> {
        let (text, nodes) = (self.text, &self.spans.0);
        let mut inner = self.spans.inner(node);
        match (step, nodes.get(node)?.is_table) {
            (Key::Index(index), false) => inner.nth(*index),
            (Key::Name(name), true) => {
                let named = |node: usize| Some((name_of(text.get(widen(&nodes[node].key))?), node));
                let table = self.tables.entry(node);
                let table = table.or_insert_with(|| inner.filter_map(named).collect());
                table.get(name.as_str()).copied()
            }
            _ => None,
        }
    }
}

/// A key without its quotes and escapes.
fn name_of(written: &str) -> Cow<'_, str> {
    let quoted = written
        .starts_with(['"', '\''])
        .then(|| DeValue::parse(written));
    match quoted.and_then(Result::ok).map(Spanned::into_inner) {
        Some(DeValue::String(name)) => name,
        _ => written.into(),
    }
}
