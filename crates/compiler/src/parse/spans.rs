//! Where each key and value of a file is written.

use std::borrow::Cow;
use std::ops::Range;

use sandtable_model::Sections;
use serde_json::Value;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::json::{DEEPEST, dismantle, to_json};

/// The node of the file itself.
pub(super) const FILE: usize = 0;

/// A file's tree of values as one list of nodes. The values in a table or list
/// stand together, in their order.
#[derive(Clone, Debug, Default)]
pub(super) struct Spans(Vec<Node>);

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
        let value = spans.record(FILE, Spanned::new(0..0, DeValue::Table(file)), 0);
        (Sections::of(value), spans)
    }

    fn record(&mut self, node: usize, value: Spanned<DeValue<'_>>, depth: usize) -> Value {
        self.0[node].value = narrow(value.span());
        match value.into_inner() {
            deep if depth > DEEPEST => dismantle(deep),
            DeValue::Array(items) => {
                let items = self.make_room(node, items.len()).zip(items);
                items
                    .map(|(node, item)| self.record(node, item, depth + 1))
                    .collect()
            }
            DeValue::Table(table) => {
                self.0[node].is_table = true;
                let entries = self.make_room(node, table.len()).zip(table);
                let entries = entries.map(|(node, (key, value))| {
                    self.0[node].key = narrow(key.span());
                    (key.into_inner(), self.record(node, value, depth + 1))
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

    /// The nodes of the values in a table or list.
    pub(super) fn inner(&self, node: usize) -> Range<usize> {
        widen(&self.0[node].inner)
    }

    /// The name and node of each entry of a table.
    pub(super) fn entries<'t>(
        &self,
        table: usize,
        text: &'t str,
    ) -> impl Iterator<Item = (Cow<'t, str>, usize)> {
        let named = move |node| Some((name_of(text.get(self.bytes(node, true))?), node));
        self.inner(table).filter_map(named)
    }

    pub(super) fn bytes(&self, node: usize, of_key: bool) -> Range<usize> {
        let Node { key, value, .. } = &self.0[node];
        widen(if of_key { key } else { value })
    }

    pub(super) fn is_table(&self, node: usize) -> bool {
        self.0[node].is_table
    }

    /// Whether a table is only named on the way to those below it, as `a` is by `[a.b]`.
    pub(super) fn is_implied(&self, node: usize) -> bool {
        self.0[node].key == self.0[node].value
    }

    pub(super) fn has_braces(&self, node: usize, text: &str) -> bool {
        text[self.bytes(node, false)].starts_with('{')
    }

    /// The shortest run of the longest flat list outside which the `new` text is the `old`. Both
    /// may go on after the text that these spans are of.
    pub(super) fn edited_run(&self, old: &str, new: &str) -> Option<Run> {
        let is_plain = |item: &Node| !item.is_table && item.inner.is_empty();
        let is_flat = |node: &Node| {
            let items = &self.0[widen(&node.inner)];
            !node.is_table && !items.is_empty() && items.iter().all(is_plain)
        };
        let sections = self.0[self.inner(FILE)].iter().enumerate();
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
        let first = self.inner(self.inner(FILE).start + run.section).start + run.items.start;
        for (node, item) in nodes[first..].iter_mut().zip(items) {
            node.value = narrow(item.clone());
        }
        Self(nodes)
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
