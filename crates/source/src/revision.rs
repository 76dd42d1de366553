//! Brings a file's values into step with new text, at the cost of the blocks that differ.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::Arc;

use indexmap::IndexMap;
use sandtable_model::{KeyPath, Sections};
use serde_json::{Map, Value};

use crate::blocks::{Block, Misfit, Share};
use crate::{SourceFile, parallel};

/// A sound text, told as a change to an earlier one.
pub(crate) struct Revision {
    blocks: Vec<Block>,
    /// What the blocks say that the earlier text did not have.
    fresh: Sections,
    /// The earlier blocks that this text does not have.
    gone: Vec<Block>,
    /// The sections of which the earlier blocks that stay write a part.
    kept: HashSet<String>,
}

impl Revision {
    pub(crate) fn new(earlier: &SourceFile, text: &str, cuts: &[usize]) -> Result<Self, Misfit> {
        let old_text = earlier.text.as_str();
        let mut gone = Vec::new();
        let mut known = HashMap::new();
        for block in &earlier.blocks {
            gone.extend(known.insert(label(block.text(old_text)), block).cloned());
        }

        let (mut blocks, mut unread, mut kept) = (Vec::new(), Vec::new(), HashSet::new());
        let mut start = 0;
        for end in cuts.iter().copied().chain([text.len()]) {
            let bytes = std::mem::replace(&mut start, end)..end;
            let written = &text[bytes.clone()];
            match known.remove(&label(written)) {
                Some(same) if same.text(old_text) == written => {
                    let contents = Arc::clone(&same.contents);
                    kept.extend(contents.shares.iter().map(|share| share.section.clone()));
                    blocks.push(Block { bytes, contents });
                }
                other => {
                    gone.extend(other.cloned());
                    unread.push(bytes);
                }
            }
        }
        gone.extend(known.into_values().cloned());

        let mut fresh = Sections::default();
        let parse = |bytes: &Range<usize>| Block::parse(text, bytes.clone());
        for outcome in parallel::map(&unread, parse) {
            let (sections, block) = outcome?;
            join(&mut fresh, sections).ok_or(Misfit::Entangled)?;
            blocks.push(block);
        }
        blocks.sort_by_key(|block| block.bytes.start);
        let revision = Self {
            blocks,
            fresh,
            gone,
            kept,
        };
        let adds_up = revision.adds_up(&earlier.sections);
        adds_up.then_some(revision).ok_or(Misfit::Entangled)
    }

    /// Whether each block only adds new entries to the sections that those before it have.
    fn adds_up(&self, earlier: &Sections) -> bool {
        let gone = shares_by_section(&self.gone);
        shares_by_section(&self.blocks)
            .iter()
            .all(|(&key, shares)| {
                let is_added_to = |share: &&Share| share.is_implied && shares[0].is_open;
                let repeats_an_entry = || {
                    let gone: HashSet<_> = ids(gone.get(key).map_or(&[], Vec::as_slice)).collect();
                    let (old, fresh) = (earlier.section(key)?, self.fresh.section(key)?);
                    let mut fresh = fresh.as_object()?.keys();
                    fresh.find(|id| old.get(id).is_some() && !gone.contains(id))
                };
                shares[1..].iter().all(is_added_to)
                    && (!self.kept.contains(key) || repeats_an_entry().is_none())
            })
    }

    /// Makes the earlier text's `file` this text's. Returns the blocks, and the paths that differ.
    pub(crate) fn apply(mut self, file: &mut Sections) -> (Vec<Block>, Vec<KeyPath>) {
        let (sections, gone) = (
            shares_by_section(&self.blocks),
            shares_by_section(&self.gone),
        );
        let mut changed = Vec::new();
        let stayed = file
            .keys()
            .filter(|key| sections.contains_key(key.as_str()));
        if !stayed.eq(sections.keys().filter(|&&key| file.contains_key(key))) {
            changed.push(KeyPath::default());
        }
        let mut earlier = std::mem::take(file);
        for (&key, shares) in &sections {
            let (old, fresh) = (earlier.swap_remove(key), self.fresh.swap_remove(key));
            let path = KeyPath::of([key]);
            let is_in_order = || {
                let entries = old.as_deref().and_then(Value::as_object);
                shares.len() == 1 || entries.is_some_and(|entries| entries.keys().eq(ids(shares)))
            };
            let is_touched = fresh.is_some() || gone.contains_key(key) || !is_in_order();
            if is_touched {
                let gone = ids(gone.get(key).map_or(&[], Vec::as_slice));
                let (old, fresh) = (old.as_deref(), fresh.as_deref());
                changed.extend(differences(path, old, fresh, gone, ids(shares)));
            }
            let section = match old.filter(|_| self.kept.contains(key)) {
                Some(mut section) if is_touched => {
                    if let Value::Object(entries) = Arc::make_mut(&mut section) {
                        entries.extend(fresh.and_then(into_entries).unwrap_or_default());
                        arrange(entries, ids(shares));
                    }
                    Some(section)
                }
                old => old.or(fresh),
            };
            file.extend(section.map(|section| (key.to_owned(), section)));
        }
        changed.extend(earlier.keys().map(|key| KeyPath::of([key])));
        (self.blocks, changed)
    }
}

/// Tells nearly all blocks apart without reading them through.
fn label(written: &str) -> (usize, &[u8]) {
    (written.len(), &written.as_bytes()[..written.len().min(128)])
}

/// Adds a block's `sections` to those of other blocks. `None` if both have one value.
fn join(file: &mut Sections, mut sections: Sections) -> Option<()> {
    for (key, section) in sections.drain(..) {
        let Some(table) = file.get_mut(&key) else {
            file.insert(key, section);
            continue;
        };
        let (table, entries) = (
            Arc::make_mut(table).as_object_mut()?,
            into_entries(section)?,
        );
        let expected = table.len() + entries.len();
        table.extend(entries);
        (table.len() == expected).then_some(())?;
    }
    Some(())
}

fn into_entries(section: Arc<Value>) -> Option<Map<String, Value>> {
    match Arc::unwrap_or_clone(section) {
        Value::Object(entries) => Some(entries),
        _ => None,
    }
}

fn shares_by_section(blocks: &[Block]) -> IndexMap<&str, Vec<&Share>> {
    let mut sections = IndexMap::<_, Vec<_>>::new();
    for share in blocks.iter().flat_map(|block| &block.contents.shares) {
        sections.entry(&*share.section).or_default().push(share);
    }
    sections
}

fn ids<'s>(shares: &'s [&Share]) -> impl Iterator<Item = &'s String> + Clone {
    shares.iter().flat_map(|share| &share.ids)
}

/// The paths at which the section at `path` differs from its `old` self, if `fresh` takes the place
/// of the entries that are `gone`, and the ids are then in this `order`.
fn differences<'s>(
    path: KeyPath,
    old: Option<&Value>,
    fresh: Option<&Value>,
    gone: impl Iterator<Item = &'s String>,
    order: impl Iterator<Item = &'s String> + Clone,
) -> Vec<KeyPath> {
    let no_entries = Value::Object(Map::new());
    match (old, fresh.unwrap_or(&no_entries)) {
        (Some(Value::Object(old)), Value::Object(fresh)) => {
            let mut lost: Vec<_> = gone.filter(|&id| !fresh.contains_key(id)).collect();
            lost.sort();
            let stayed = old.keys().filter(|id| lost.binary_search(id).is_err());
            let is_in_order = old.keys().eq(order.clone())
                || stayed.eq(order.filter(|&id| !fresh.contains_key(id) || old.contains_key(id)));
            let written = fresh.iter().filter(|&(id, new)| old.get(id) != Some(new));
            let ids = written.map(|(id, _)| id).chain(lost.iter().copied());
            let mut paths = Vec::from_iter(ids.map(|id| path.key(id)));
            paths.extend((!is_in_order).then_some(path));
            paths
        }
        (Some(Value::Array(old)), Value::Array(new)) if old.len() == new.len() => {
            let changed = (0..old.len()).filter(|&index| old[index] != new[index]);
            changed.map(|index| path.index(index)).collect()
        }
        _ => Vec::from_iter((old != fresh).then_some(path)),
    }
}

/// Leaves a table with the keys in `order`, and no others.
pub(crate) fn arrange<'k>(
    table: &mut Map<String, Value>,
    order: impl Iterator<Item = &'k String> + Clone,
) {
    if !table.keys().eq(order.clone()) {
        let mut old = std::mem::replace(table, Map::with_capacity(table.len()));
        table.extend(order.filter_map(|key| old.swap_remove_entry(key)));
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::select;
    use proptest::test_runner::{Config, RngSeed};
    use toml::Spanned;
    use toml::de::{DeTable, DeValue};

    use super::*;
    use crate::to_json;

    const LINES: [&str; 23] = [
        "[a]",
        "[a.p]",
        "[a.q]",
        "[a.r]",
        "[a.'s']",
        "[b.p]",
        "[b.q]",
        "[a.p.x]",
        "[a.q.x]",
        "[[a.q]]",
        "[[b]]",
        "[c.p]",
        "x = 1",
        "p = 2",
        "y = [3]",
        "y = [{ q.r = 6, p = [7], q.s = {} }]",
        "a = {}",
        "a.p.x = 4",
        "b = 5",
        "# [a.p]",
        "",
        "z = '''\n[a.t]\n'''",
        "w = [\n[1.5]\n]",
    ];

    fn follow(file: &mut SourceFile, text: &str) -> Option<Vec<KeyPath>> {
        file.follow_in_blocks(&text.as_bytes().into(), 1)
    }

    /// Each path below a value, with the bytes that the `toml` crate gives for its key and value.
    fn places(path: &KeyPath, value: &DeValue<'_>, found: &mut Vec<(KeyPath, [Range<usize>; 2])>) {
        let entries = value.as_table().into_iter().flatten();
        let entries = entries.map(|(key, entry)| {
            let shown = Some(entry).filter(|entry| !entry.get_ref().is_table());
            let shown = shown.map_or(key.span(), Spanned::span);
            (path.key(key.get_ref()), [key.span(), shown], entry)
        });
        let items = value.as_array().into_iter().flatten().enumerate();
        let items = items.map(|(at, item)| (path.index(at), [item.span(), item.span()], item));
        for (path, spans, below) in entries.chain(items) {
            places(&path, below.get_ref(), found);
            found.push((path, spans));
        }
    }

    #[test]
    fn an_edit_is_told_by_entry_and_leaves_the_other_sections_shared() {
        let mut file = SourceFile::default();
        follow(
            &mut file,
            "rows = [1, 2]\n[a.p]\n[b.p]\n[a.q]\ny = 2\n[a.r]\n",
        )
        .unwrap();
        let before = file.clone();
        let changed = follow(&mut file, "rows = [1, 3]\n[a.p]\n[b.p]\n[a.q]\ny = 3\n").unwrap();
        let changed = Vec::from_iter(changed.iter().map(KeyPath::to_string));
        assert_eq!(changed, ["rows[1]", "a.q", "a.r"]);
        assert!(Arc::ptr_eq(&before.sections["b"], &file.sections["b"]));
        assert_eq!(file.blocks.len(), 4);
    }

    #[test]
    fn a_followed_file_says_and_places_what_the_toml_crate_does() {
        let config = Config {
            cases: 2_000,
            rng_seed: RngSeed::Fixed(1645),
            failure_persistence: None,
            ..Config::default()
        };
        let edit = (0..3, 0..9_usize, select(&LINES[..]));
        proptest!(config, |(edits in prop::collection::vec(edit, 1..20))| {
            let (mut file, mut sound) = (SourceFile::default(), Vec::new());
            for (kind, at, line) in edits {
                let (mut lines, at) = (sound.clone(), at % (sound.len() + 1));
                match kind {
                    0 if at < lines.len() => _ = lines.remove(at),
                    1 if at < lines.len() => lines.swap(0, at),
                    _ => lines.insert(at, line),
                }
                let (text, before) = (lines.join("\n"), file.sections.clone().into_value());
                let changed = follow(&mut file, &text);
                let after = file.sections.clone().into_value();
                let Ok(table) = DeTable::parse(&text) else {
                    prop_assert!(changed.is_none() && after == before, "{}", text);
                    continue;
                };
                let table = DeValue::Table(table.into_inner());
                let (mut expected, mut finder) = (Vec::new(), file.finder());
                places(&KeyPath::default(), &table, &mut expected);
                prop_assert_eq!(after.to_string(), to_json(table).to_string(), "{}", text);
                let changed = changed.unwrap();
                for (path, spans) in expected {
                    let found = [true, false].map(|on_key| finder.find(path.keys(), on_key));
                    prop_assert_eq!(found, spans.map(Some), "{} in {}", path, text);
                    let is_told = |told| path.starts_with(told) || told.starts_with(&path);
                    let is_same = path.find(&before) == path.find(&after);
                    prop_assert!(is_same || changed.iter().any(is_told), "{} in {}", path, text);
                }
                sound = lines;
            }
        });
    }
}
