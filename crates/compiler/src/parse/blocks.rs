//! Parses a long file in blocks, so that the cores can share it and an edit costs only its own.
//!
//! A *block* is a stretch of text that is a TOML file by itself. Each but the first opens with the
//! heading of an entry, such as `[units.bluecoats]`, and which headings open one depends on nothing
//! but their own text, so an edit moves no other cut. Whenever the blocks might not add up to what
//! the whole file says, the caller parses that instead.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::Range;
use std::sync::Arc;

use sandtable_model::Sections;
use serde_json::Value;
use toml::de::DeTable;

use super::spans::{FILE, Spans};
use super::{Parsed, parallel};

/// About one heading in so many opens a block.
pub(super) const ENTRIES_A_BLOCK: u64 = 128;

#[derive(Clone, Debug)]
pub(super) struct Block {
    pub(super) bytes: Range<usize>,
    /// Counted from the start of the block.
    pub(super) spans: Arc<Spans>,
}

impl Block {
    pub(super) fn new(bytes: Range<usize>, spans: Spans) -> Self {
        let spans = Arc::new(spans);
        Self { bytes, spans }
    }

    pub(super) fn text<'t>(&self, file: &'t str) -> &'t str {
        &file[self.bytes.clone()]
    }
}

/// What a sound file says. Blocks that it has in common with its `earlier` text are not parsed.
pub(super) fn parse(
    text: &str,
    earlier: &Parsed,
    entries_a_block: u64,
) -> Option<(Sections, Vec<Block>)> {
    let old = earlier.text.as_str();
    let known = earlier.blocks.iter().filter(|_| !earlier.is_broken);
    let known: HashMap<_, _> = known.map(|it| (it.text(old), &it.spans)).collect();

    let mut start = 0;
    let ends = cuts(text, entries_a_block).chain([text.len()]);
    let stretches = Vec::from_iter(ends.map(|end| std::mem::replace(&mut start, end)..end));
    let read = |bytes: &Range<usize>| -> Option<(Sections, Block)> {
        let (bytes, written) = (bytes.clone(), &text[bytes.clone()]);
        if let Some(&spans) = known.get(written) {
            let sections = recall(written, spans, &earlier.sections)?;
            let spans = Arc::clone(spans);
            return Some((sections, Block { bytes, spans }));
        }
        let (sections, spans) = Spans::split(DeTable::parse(written).ok()?.into_inner());
        Some((sections, Block::new(bytes, spans)))
    };

    let (mut file, mut blocks) = (Sections::default(), Vec::new());
    for outcome in parallel::map(&stretches, read) {
        let (sections, block) = outcome?;
        join(&mut file, sections, &block, &blocks, text)?;
        blocks.push(block);
    }
    Some((file, blocks))
}

/// Where each block but the first starts. A cut within a long text or list leaves a block that does
/// not parse, so it does no harm.
fn cuts(text: &str, entries_a_block: u64) -> impl Iterator<Item = usize> {
    let opens_block = move |&start: &usize| {
        let line = text[start..].lines().next().unwrap_or_default();
        let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(line);
        hash.is_multiple_of(entries_a_block)
            && !line.starts_with("[[")
            && line.matches('.').count() == 1
    };
    let brackets = text.match_indices('[').map(|(at, _)| at);
    let headings = brackets.filter(|&at| text[..at].ends_with('\n'));
    headings.filter(opens_block)
}

/// One block's share of what an earlier `file` said.
fn recall(written: &str, spans: &Spans, file: &Sections) -> Option<Sections> {
    let mut sections = Sections::default();
    for (key, node) in spans.entries(FILE, written) {
        let section = file.get(&*key)?;
        let share = match &**section {
            Value::Object(all) if all.len() != spans.inner(node).len() => {
                let ids = spans.entries(node, written);
                let entries = ids.map(|(id, _)| all.get(&*id).map(|entry| (id, entry.clone())));
                Arc::new(entries.collect::<Option<Value>>()?)
            }
            _ => Arc::clone(section),
        };
        sections.insert(key.into_owned(), share);
    }
    Some(sections)
}

/// Adds a block's `sections` to those of the blocks `before` it. One that is there already must be
/// a table without braces, to which the block's headings only add new entries.
fn join(
    file: &mut Sections,
    mut sections: Sections,
    block: &Block,
    before: &[Block],
    text: &str,
) -> Option<()> {
    // Only the first block has keys above its first heading, so only it can have such braces.
    let has_braces = |key: &str| {
        before.first().is_some_and(|first| {
            let (written, spans) = (first.text(text), &first.spans);
            let mut own = spans.entries(FILE, written);
            own.any(|(it, node)| it == key && spans.has_braces(node, written))
        })
    };
    for ((key, section), node) in sections.drain(..).zip(block.spans.inner(FILE)) {
        let Some(table) = file.get_mut(&key) else {
            file.insert(key, section);
            continue;
        };
        let (Value::Object(table), Value::Object(entries)) =
            (Arc::make_mut(table), Arc::unwrap_or_clone(section))
        else {
            return None;
        };
        let expected = table.len() + entries.len();
        table.extend(entries);
        if table.len() != expected || !block.spans.is_implied(node) || has_braces(&key) {
            return None;
        }
    }
    Some(())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::select;
    use proptest::test_runner::{Config, RngSeed};
    use sandtable_model::KeyPath;

    use super::*;
    use crate::parse::{Finder, Text};

    const LINES: [&str; 20] = [
        "[a]",
        "[a.p]",
        "[a.q]",
        "[a.r]",
        "[a.'s']",
        "[b.p]",
        "[b.q]",
        "[a.p.x]",
        "[[a.q]]",
        "[[b]]",
        "[c.p]",
        "x = 1",
        "p = 2",
        "y = [3]",
        "a = {}",
        "a.p.x = 4",
        "b = 5",
        "# [a.p]",
        "z = '''\n[a.t]\n'''",
        "w = [\n[1.5]\n]",
    ];

    fn in_blocks(text: &str, earlier: &Parsed) -> Option<Parsed> {
        let (sections, blocks) = parse(text, earlier, 1)?;
        Some(Parsed {
            text: Arc::new(Text::new(text)),
            sections,
            blocks,
            ..Parsed::default()
        })
    }

    #[test]
    fn entries_of_one_table_may_lie_in_many_blocks() {
        let text = "[a]\nx = 1\n[a.p]\n[b.p]\n[a.q]\ny = 2\n";
        let parsed = in_blocks(text, &Parsed::default()).unwrap();
        assert_eq!(parsed.blocks.len(), 4);
        let expected = r#"{"a":{"x":1,"p":{},"q":{"y":2}},"b":{"p":{}}}"#;
        assert_eq!(parsed.sections.into_value().to_string(), expected);
    }

    #[test]
    fn blocks_say_what_the_whole_file_says_or_nothing() {
        let config = Config {
            cases: 4_000,
            rng_seed: RngSeed::Fixed(1645),
            failure_persistence: None,
            ..Config::default()
        };
        let lines = prop::collection::vec(select(&LINES[..]), 1..8);
        proptest!(config, |(lines in lines, skipped in 0..8_usize)| {
            let file = |skipped| {
                let kept = lines.iter().enumerate().filter(|&(at, _)| Some(at) != skipped);
                String::from_iter(kept.map(|(_, line)| format!("{line}\n")))
            };
            let earlier = in_blocks(&file(Some(skipped)), &Parsed::default()).unwrap_or_default();
            let text = file(None);
            if let Some(parsed) = in_blocks(&text, &earlier) {
                let (sections, spans) = Spans::split(DeTable::parse(&text)?.into_inner());
                let said = |sections: &Sections| sections.clone().into_value().to_string();
                prop_assert_eq!(said(&parsed.sections), said(&sections));
                let whole = [Block::new(0..text.len(), spans)];
                for path in ["a.p", "a.p.x", "a.q.y", "a.s.p", "b.q.x", "c.p.z", "x"] {
                    let path: KeyPath = path.parse()?;
                    if sections.find(path.keys()).is_some() {
                        let expected = Finder::new(&text, &whole).find(path.keys(), false);
                        prop_assert_eq!(parsed.finder().find(path.keys(), false), expected);
                    }
                }
            }
        });
    }
}
