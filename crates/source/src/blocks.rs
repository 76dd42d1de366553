//! Cuts a long file into blocks, so that the cores can share it and an edit costs only its own.
//!
//! A *block* is a stretch of text that is a TOML file by itself. Each but the first opens with the
//! header of an entry, such as `[units.bluecoats]`, and the comments that lead up to it. Whether a
//! header opens one depends only on its own text and the entry before, so an edit moves no cut but
//! its neighbours.

use std::hash::BuildHasher;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use foldhash::fast::RandomState;
use foldhash::quality::FixedState;
use indexmap::IndexSet;
use memchr::memchr;
use sandtable_model::Sections;
use toml::de::{DeTable, DeValue};

use crate::outline::Table;
use crate::{SourceFile, to_json};

/// About one header in so many opens a block.
pub(crate) const ENTRIES_A_BLOCK: u64 = 64;
/// A block also ends with any entry of more bytes than this, such as a road or a map's rows.
const LONG_ENTRY: usize = 2_048;

#[derive(Clone, Debug)]
pub(crate) struct Block {
    pub(crate) bytes: Range<usize>,
    /// The same for as long as the block's text is, wherever that moves.
    pub(crate) contents: Arc<Contents>,
}

#[derive(Debug)]
pub(crate) struct Contents {
    pub(crate) shares: Vec<Share>,
    /// Made only once something in the block has to be pointed at.
    outline: OnceLock<Table>,
}

/// What one block writes of a section.
#[derive(Debug)]
pub(crate) struct Share {
    pub(crate) section: String,
    pub(crate) ids: IndexSet<String, RandomState>,
    /// It is a table without braces, to which later headers may add entries.
    pub(crate) is_open: bool,
    /// It is only named on the way to its entries, as `a` is by `[a.b]`.
    pub(crate) is_implied: bool,
}

/// Why a text cannot be read in blocks.
pub(crate) enum Misfit {
    NotToml,
    /// The blocks may not add up to what the whole text says.
    Entangled,
}

impl Block {
    /// Parses the `bytes` of a file's text.
    pub(crate) fn parse(file: &str, bytes: Range<usize>) -> Result<(Sections, Self), Misfit> {
        let written = &file[bytes.clone()];
        match DeTable::parse(written) {
            Ok(table) => Ok(Self::of(table.into_inner(), written, bytes)),
            // Only a new item of a list that an earlier block opened can make room for a key again.
            Err(_) if written.contains("[[") => Err(Misfit::Entangled),
            Err(_) => Err(Misfit::NotToml),
        }
    }

    /// What a block says, and the block, given the table of the text `written` at `bytes`.
    pub(crate) fn of(table: DeTable<'_>, written: &str, bytes: Range<usize>) -> (Sections, Self) {
        let mut shares = Vec::new();
        for (key, value) in &table {
            let entries = value.get_ref().as_table();
            let ids = entries.into_iter().flat_map(DeTable::keys);
            let has_braces = written.as_bytes().get(value.span().start) == Some(&b'{');
            shares.push(Share {
                section: key.get_ref().to_string(),
                ids: ids.map(|id| id.get_ref().as_ref().to_owned()).collect(),
                is_open: entries.is_some() && !has_braces,
                is_implied: entries.is_some() && key.span() == value.span(),
            });
        }
        let outline = OnceLock::new();
        let contents = Arc::new(Contents { shares, outline });
        let sections = Sections::of(to_json(DeValue::Table(table)));
        (sections, Self { bytes, contents })
    }

    pub(crate) fn text<'t>(&self, file: &'t str) -> &'t str {
        &file[self.bytes.clone()]
    }

    /// Its spans are counted from the start of the block.
    pub(crate) fn outline(&self, file: &str) -> &Table {
        let outline = || Table::of(self.text(file), std::iter::once(0..self.bytes.len()));
        self.contents.outline.get_or_init(outline)
    }

    pub(crate) fn share(&self, section: &str) -> Option<&Share> {
        let mut shares = self.contents.shares.iter();
        shares.find(|share| share.section == section)
    }
}

/// Where each block but the first starts. If the text is not TOML, the cuts may be wrong.
///
/// The blocks of the `earlier` file that still open or close the text are not searched again.
pub(crate) fn cuts(text: &str, earlier: &SourceFile, entries_a_block: u64) -> Vec<usize> {
    let (old, blocks) = (earlier.text.as_str(), earlier.blocks.iter());
    let found_at = |block: &Block, start: usize| {
        let rest = text.get(start..)?;
        rest.starts_with(block.text(old)).then_some(start)
    };
    let unmoved = |block: &Block| found_at(block, block.bytes.start);
    let moved = |block: &Block| {
        found_at(
            block,
            (block.bytes.start + text.len()).checked_sub(old.len())?,
        )
    };
    let mut closing = Vec::from_iter(blocks.clone().rev().map_while(moved));
    closing.reverse();
    let mut cuts = Vec::from_iter(blocks.map_while(unmoved).skip(1));
    let start = cuts.last().copied().unwrap_or(0);
    for cut in search(&text[start..], entries_a_block).map(|cut| start + cut) {
        if let Ok(index) = closing.binary_search(&cut) {
            return [&cuts, &closing[index..]].concat();
        }
        cuts.push(cut);
    }
    cuts
}

/// The cuts of a text that starts where a block does.
fn search(text: &str, entries_a_block: u64) -> impl Iterator<Item = usize> {
    let mut entry_start = 0;
    headers(text).filter_map(move |Header { start, after }| {
        let name = &text.as_bytes()[start + 1..];
        let name = &name[..memchr(b']', name)?];
        if name.iter().filter(|&&byte| byte == b'.').count() != 1 || name.starts_with(b"[") {
            return None;
        }
        let hash = FixedState::default().hash_one(name);
        let follows_long_entry = start - std::mem::replace(&mut entry_start, start) > LONG_ENTRY;
        if !hash.is_multiple_of(entries_a_block) && !follows_long_entry {
            return None;
        }
        let is_blank = |line: &&str| line.trim_start().bytes().next().is_none_or(|c| c == b'#');
        let lines = text[after..start].split_inclusive('\n');
        // The first of these lines is the rest of one that holds a value.
        let rest = after + lines.clone().next().map_or(0, str::len);
        let lead: usize = lines.rev().take_while(is_blank).map(str::len).sum();
        (start > lead).then(|| rest.max(start - lead))
    })
}

/// A bracket that opens a line, and is in no string, comment or list.
struct Header {
    start: usize,
    /// The end of the last string or bracket before it.
    after: usize,
}

fn headers(text: &str) -> impl Iterator<Item = Header> {
    let bytes = text.as_bytes();
    let (mut next, mut after, mut depth) = (0, 0, 0_usize);
    std::iter::from_fn(move || {
        let matters = |byte: &u8| matches!(byte, b'[' | b']' | b'#' | b'"' | b'\'');
        loop {
            let start = next + bytes[next..].iter().position(matters)?;
            next = start + 1;
            match bytes[start] {
                b'[' => {
                    depth += 1;
                    let before = || text[..start].trim_end_matches([' ', '\t']);
                    if depth == 1 && before().ends_with('\n') {
                        return Some(Header { start, after });
                    }
                }
                b']' => (depth, after) = (depth.saturating_sub(1), next),
                b'#' => next += text[next..].find('\n')?,
                _ => {
                    next = end_of_string(text, start)?;
                    after = next;
                }
            }
        }
    })
}

/// The byte after the string that opens at `start`.
fn end_of_string(text: &str, start: usize) -> Option<usize> {
    let bytes = text.as_bytes();
    let quote = bytes[start];
    let quotes_at = |at: usize| bytes[at..].iter().take_while(|&&c| c == quote).count();
    let is_multiline = bytes[start..].starts_with(&[quote; 3]);
    let mut next = start + if is_multiline { 3 } else { 1 };
    loop {
        let at = next + memchr(quote, &bytes[next..])?;
        next = at + 1;
        let backslashes = || {
            bytes[..at]
                .iter()
                .rev()
                .take_while(|&&c| c == b'\\')
                .count()
        };
        if quote == b'"' && bytes[at - 1] == b'\\' && backslashes() % 2 == 1 {
            continue;
        } else if !is_multiline {
            return Some(next);
        } else if quotes_at(at) >= 3 {
            return Some(at + quotes_at(at));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cut(text: &str, entries_a_block: u64) -> Vec<&str> {
        let ends = search(text, entries_a_block).chain([text.len()]);
        let mut start = 0;
        Vec::from_iter(ends.map(|end| &text[std::mem::replace(&mut start, end)..end]))
    }

    #[test]
    fn a_bracket_in_a_string_a_comment_or_a_list_opens_no_block() {
        let parts = [
            "a = \"\"\"\n[x.1]\\\"\"\"\n[x.2]\"\"\"\"\" # \"[\n",
            "[units.one]\nb = [\n[1.5],\n]\nc = 'c:\\'\nd = \"\"\n[units.one.arrives]\nn = 1\n",
            "\n# Two\n  [ 'units' . two ]\ne = '''\n[x.3]\n# ''' # it's\n",
            "[units.three]\n[[list.part]]",
        ];
        let whole = parts.concat();
        assert!(whole.parse::<toml::Table>().is_ok());
        assert_eq!(cut(&whole, 1), parts);
    }

    #[test]
    fn a_long_entry_ends_its_block() {
        let rows = format!("rows = ['{}']\n", ". ".repeat(LONG_ENTRY));
        let parts = [&rows, "[roads.a]\n[roads.b]\n"];
        assert_eq!(cut(&parts.concat(), u64::MAX), parts);
    }
}
