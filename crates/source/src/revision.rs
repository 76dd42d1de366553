//! Brings a file's values into step with new text, at the cost of the blocks that differ.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::Range;
use std::sync::Arc;

use indexmap::IndexMap;
use sandtable_model::{KeyPath, Sections, parallel};
use serde_json::{Map, Value};

use crate::SourceFile;
use crate::blocks::{Block, Contents, Misfit, Share};

/// Moving a key shifts all those after it, so for more than this many a table is made anew.
const MOST_SHIFTS: usize = 16;

/// A sound text, told as a change to an earlier one.
pub(crate) struct Revision {
    blocks: Vec<Block>,
    earlier: Vec<Block>,
    /// The blocks that both texts have.
    kept: HashSet<*const Contents>,
    /// What this text's other blocks say.
    fresh: Sections,
}

/// How the blocks of one of the two texts write a section.
#[derive(Default)]
struct Written<'b> {
    shares: Vec<&'b Share>,
    /// A block that both texts have writes a part of it.
    is_kept: bool,
    /// The ids in the other blocks.
    loose_ids: Vec<&'b String>,
    /// Those ids and the first of each kept block, in order, which show whether any entry has moved.
    landmarks: Vec<&'b String>,
}

impl Revision {
    pub(crate) fn new(earlier: &SourceFile, text: &str, cuts: &[usize]) -> Result<Self, Misfit> {
        let old_text = earlier.text.as_str();
        let known = earlier.blocks.iter();
        let known = known.map(|block| (label(block.text(old_text)), block));
        let mut known: HashMap<_, _> = known.collect();
        let (mut blocks, mut unread, mut kept) = (Vec::new(), Vec::new(), HashSet::new());
        let mut start = 0;
        for end in cuts.iter().copied().chain([text.len()]) {
            let bytes = std::mem::replace(&mut start, end)..end;
            let written = &text[bytes.clone()];
            match known.remove(&label(written)) {
                Some(same) if same.text(old_text) == written => {
                    let contents = Arc::clone(&same.contents);
                    kept.insert(Arc::as_ptr(&contents));
                    blocks.push(Block { bytes, contents });
                }
                _ => unread.push(bytes),
            }
        }

        let mut said = Vec::new();
        let parse = |bytes: &Range<usize>| Block::parse(text, bytes.clone());
        for outcome in parallel::map(&unread, parse) {
            let (sections, block) = outcome?;
            said.push(sections);
            blocks.push(block);
        }
        blocks.sort_by_key(|block| block.bytes.start);
        let revision = Self {
            blocks,
            earlier: earlier.blocks.clone(),
            kept,
            fresh: join(said).ok_or(Misfit::Entangled)?,
        };
        let adds_up = revision.adds_up(&earlier.sections);
        adds_up.then_some(revision).ok_or(Misfit::Entangled)
    }

    fn by_section<'b>(&self, blocks: &'b [Block]) -> IndexMap<&'b str, Written<'b>> {
        let mut sections = IndexMap::<_, Written<'_>>::new();
        for Block { contents, .. } in blocks {
            let is_kept = self.kept.contains(&Arc::as_ptr(contents));
            for share in &contents.shares {
                let section = sections.entry(&*share.section).or_default();
                section.shares.push(share);
                if is_kept {
                    section.is_kept = true;
                    section.landmarks.extend(share.ids.first());
                } else {
                    section.loose_ids.extend(&share.ids);
                    section.landmarks.extend(&share.ids);
                }
            }
        }
        sections
    }

    /// Whether each block only adds new entries to the sections that those before it have.
    fn adds_up(&self, earlier: &Sections) -> bool {
        let before = self.by_section(&self.earlier);
        self.by_section(&self.blocks).iter().all(|(&key, now)| {
            let is_added_to = |share: &&Share| share.is_implied && now.shares[0].is_open;
            let repeats_an_entry = || {
                let gone: HashSet<_> = before[key].loose_ids.iter().collect();
                let is_kept = |id: &&String| earlier[key].get(id).is_some() && !gone.contains(id);
                now.loose_ids.iter().any(is_kept)
            };
            now.shares[1..].iter().all(is_added_to) && !(now.is_kept && repeats_an_entry())
        })
    }

    /// Makes the earlier text's `file` this text's. Returns the blocks, and the paths that differ.
    pub(crate) fn apply(mut self, file: &mut Sections) -> (Vec<Block>, Vec<KeyPath>) {
        if self.earlier.is_empty() {
            *file = self.fresh;
            return (self.blocks, vec![KeyPath::default()]);
        }
        let [before, now] = [&self.earlier, &self.blocks].map(|blocks| self.by_section(blocks));
        let (stayed, gone): (Vec<&str>, Vec<&str>) =
            before.keys().partition(|&key| now.contains_key(key));
        let is_in_order = (now.keys().filter(|&key| before.contains_key(key))).eq(&stayed);
        let mut changed = Vec::from_iter((!is_in_order).then(KeyPath::default));
        let (mut earlier, nowhere) = (std::mem::take(file), Written::default());
        for key in now.keys().copied().chain(gone) {
            let written = [&before, &now].map(|text| text.get(key).unwrap_or(&nowhere));
            let values = [earlier.swap_remove(key), self.fresh.swap_remove(key)];
            let section = revise(KeyPath::of([key]), values, written, &mut changed);
            file.extend(section.map(|section| (key.to_owned(), section)));
        }
        (self.blocks, changed)
    }
}

/// What becomes of the `old` section at `path`, given what the `fresh` blocks say of it. The paths
/// at which it differs are added to `changed`.
fn revise(
    path: KeyPath,
    [old, fresh]: [Option<Arc<Value>>; 2],
    [before, now]: [&Written<'_>; 2],
    changed: &mut Vec<KeyPath>,
) -> Option<Arc<Value>> {
    let (values, none) = ([old.as_deref(), fresh.as_deref()], Map::new());
    let tables = values.map(|section| section.map_or(Some(&none), Value::as_object));
    let [Some(old_entries), Some(fresh_entries)] = tables else {
        match values {
            _ if now.is_kept => return old,
            [Some(Value::Array(old)), Some(Value::Array(new))] if old.len() == new.len() => {
                let items = (0..old.len()).filter(|&index| old[index] != new[index]);
                changed.extend(items.map(|index| path.index(index)));
            }
            [old, new] => changed.extend((old != new).then_some(path)),
        }
        return fresh;
    };
    let [lost, added] = [(before, fresh_entries), (now, old_entries)].map(|(text, other)| {
        let ids = text.loose_ids.iter().copied();
        BTreeSet::from_iter(ids.filter(|&id| !other.contains_key(id)))
    });
    let stayed = before.landmarks.iter().filter(|&id| !lost.contains(id));
    let is_in_order = stayed.eq(now.landmarks.iter().filter(|&id| !added.contains(id)));
    let is_empty = old_entries.is_empty() && fresh_entries.is_empty();
    let comes_or_goes = before.shares.is_empty() || now.shares.is_empty();

    let rewritten = fresh_entries.iter();
    let rewritten = rewritten.filter(|&(id, entry)| old_entries.get(id) != Some(entry));
    let ids = rewritten.map(|(id, _)| id).chain(lost.iter().copied());
    changed.extend(ids.map(|id| path.key(id)));
    changed.extend((!is_in_order || is_empty && comes_or_goes).then_some(path));
    if !now.is_kept {
        return fresh;
    }
    let mut section = old?;
    if fresh.is_some() || !lost.is_empty() || !is_in_order {
        let entries = Arc::make_mut(&mut section).as_object_mut()?;
        entries.extend(fresh.and_then(into_entries).unwrap_or_default());
        let order = now.shares.iter().flat_map(|share| &share.ids);
        let misplaced = if is_in_order {
            added
        } else {
            order.clone().collect()
        };
        arrange(entries, &lost, &misplaced, order);
    }
    Some(section)
}

/// Tells nearly all blocks apart without reading them through.
fn label(written: &str) -> (usize, &[u8]) {
    (written.len(), &written.as_bytes()[..written.len().min(128)])
}

/// What some blocks say together. `None` if two have one value.
fn join(blocks: Vec<Sections>) -> Option<Sections> {
    let mut shares = IndexMap::<String, Vec<Arc<Value>>>::new();
    for mut sections in blocks {
        for (key, share) in sections.drain(..) {
            shares.entry(key).or_default().push(share);
        }
    }
    let mut file = Sections::default();
    for (key, mut shares) in shares {
        if shares.len() > 1 {
            let tables = shares.drain(..).map(into_entries);
            let tables: Vec<_> = tables.collect::<Option<_>>()?;
            let entries = tables.iter().map(Map::len).sum();
            let mut whole = Map::with_capacity(entries);
            whole.extend(tables.into_iter().flatten());
            (whole.len() == entries).then_some(())?;
            shares.push(Arc::new(whole.into()));
        }
        file.insert(key, shares.pop()?);
    }
    Some(file)
}

fn into_entries(section: Arc<Value>) -> Option<Map<String, Value>> {
    match Arc::unwrap_or_clone(section) {
        Value::Object(entries) => Some(entries),
        _ => None,
    }
}

/// Leaves a table with just the keys of `order`, in that order, given those that are `lost` from it
/// and those that are `misplaced`.
pub(crate) fn arrange<'k>(
    table: &mut Map<String, Value>,
    lost: &BTreeSet<&String>,
    misplaced: &BTreeSet<&String>,
    order: impl Iterator<Item = &'k String>,
) {
    if lost.len() + misplaced.len() > MOST_SHIFTS {
        let mut old = std::mem::replace(table, Map::with_capacity(table.len()));
        return table.extend(order.filter_map(|key| old.swap_remove_entry(key)));
    }
    lost.iter().for_each(|&key| _ = table.shift_remove(key));
    let taken = misplaced.iter().map(|&key| table.shift_remove_entry(key));
    let mut taken = Vec::from_iter(taken.flatten());
    for (index, key) in order.enumerate() {
        if taken.is_empty() {
            break;
        } else if let Some(at) = taken.iter().position(|(taken, _)| taken == key) {
            table.shift_insert(index, key.clone(), taken.swap_remove(at).1);
        }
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
                        let mut cold = SourceFile::default();
                        follow(&mut cold, &text);
                        let [cuts, cold_cuts] = [&file, &cold].map(|file| {
                            Vec::from_iter(file.blocks.iter().map(|block| block.bytes.start))
                        });
                        // A text whose blocks are entangled is one block, unless an edit only adds to it.
        prop_assert!(cuts == cold_cuts || cold_cuts == [0], "{}", text);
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
