//! A file cut at its headers without being parsed, so that the work of an edit is that of the
//! entries that it touches and not of the 20,000 beside them.

use std::borrow::Cow;
use std::collections::BTreeSet;

use toml_parser::Source;
use toml_parser::lexer::{Token, TokenKind};

/// With more changed entries than this, one parse of the file may be quicker than two of its parts.
const MOST_CHANGED: usize = 2_000;

/// A header's line and all up to the next. The top of the file is a block with no header.
pub(super) struct Block<'t> {
    pub start: usize,
    pub text: &'t str,
    /// The table and id of a header such as `[units.guard]` or `[units.guard.arrives]`.
    pub entry: Option<[Cow<'t, str>; 2]>,
}

/// The blocks of a file that has no byte order mark. If it is not valid, the cuts may be wrong.
pub(super) fn blocks(text: &str) -> Vec<Block<'_>> {
    let mut blocks = Vec::new();
    let mut lists = BTreeSet::new();
    let (mut start, mut entry) = (0, None);
    for next in header_lines(text).chain([text.len()]) {
        let (text, rest) = (&text[start..next], &text[next..]);
        blocks.push(Block { start, text, entry });
        let mut keys = header_keys(rest);
        start = next;
        entry = match (keys.next(), keys.next()) {
            // Below `[[list]]`, `[list.key]` is a part of the latest item.
            (Some(table), Some(id)) => (!lists.contains(&table)).then_some([table, id]),
            (table, _) => {
                lists.extend(table.filter(|_| rest.trim_start().starts_with("[[")));
                None
            }
        };
    }
    blocks
}

/// Of some numbered blocks, the first that holds an entry of each table.
pub(super) fn first_of_each_table<'b>(
    blocks: impl Iterator<Item = (usize, &'b Block<'b>)>,
) -> impl Iterator<Item = usize> {
    let (mut tables, mut latest) = (BTreeSet::new(), None);
    blocks.filter_map(move |(index, block)| {
        let [table, _] = block.entry.as_ref()?;
        (latest.replace(table) != Some(table) && tables.insert(table)).then_some(index)
    })
}

/// Two versions of a file, less the entries that they write alike. The first entry of each table
/// stays, so that no table goes missing. `None` if too much differs for this to save work.
pub(super) fn abridged(texts: [&str; 2]) -> Option<[String; 2]> {
    let [old, new] = &texts.map(blocks);
    let is_same = |(a, b): &(&Block<'_>, &Block<'_>)| a.text == b.text;
    let changed: Vec<&Block<'_>> = if old.len() == new.len() {
        let pairs = old.iter().zip(new).filter(|pair| !is_same(pair));
        pairs.flat_map(<[_; 2]>::from).collect()
    } else {
        let head = old.iter().zip(new).take_while(is_same).count();
        let ends = old[head..].iter().rev().zip(new[head..].iter().rev());
        let tail = ends.take_while(is_same).count();
        let middles = [old, new].map(|blocks| &blocks[head..blocks.len() - tail]);
        middles.into_iter().flatten().collect()
    };
    let firsts = [old, new].into_iter().flat_map(|blocks| {
        first_of_each_table(blocks.iter().enumerate()).map(move |index| &blocks[index])
    });
    let kept = changed.into_iter().chain(firsts);
    let kept: BTreeSet<_> = kept.filter_map(|block| block.entry.as_ref()).collect();
    let is_kept = |block: &&Block<'_>| block.entry.as_ref().is_none_or(|it| kept.contains(it));
    let abridge = |blocks: &[Block<'_>]| blocks.iter().filter(is_kept).map(|it| it.text).collect();
    (kept.len() <= MOST_CHANGED).then(|| [abridge(old), abridge(new)])
}

/// Where each line starts that opens with a bracket which is in no string, comment or list.
fn header_lines(text: &str) -> impl Iterator<Item = usize> {
    let bytes = text.as_bytes();
    let (mut next, mut depth) = (0, 0_usize);
    std::iter::from_fn(move || {
        loop {
            let at = find(bytes, next, |it| {
                matches!(it, b'[' | b']' | b'#' | b'"' | b'\'')
            })?;
            next = at + 1;
            match bytes[at] {
                b'[' => {
                    depth += 1;
                    let before = text[..at].trim_end_matches([' ', '\t']);
                    if depth == 1 && (before.is_empty() || before.ends_with('\n')) {
                        return Some(before.len());
                    }
                }
                b']' => depth = depth.saturating_sub(1),
                b'#' => next = find(bytes, at, |it| it == b'\n')?,
                _ => next = end_of_string(bytes, at)?,
            }
        }
    })
}

/// The byte after the string that opens at `start`.
fn end_of_string(bytes: &[u8], start: usize) -> Option<usize> {
    let quote = bytes[start];
    let quotes_at = |at: usize| bytes[at..].iter().take_while(|&&it| it == quote).count();
    let is_multiline = quotes_at(start) >= 3;
    let mut next = start + if is_multiline { 3 } else { 1 };
    loop {
        let at = find(bytes, next, |it| it == quote || it == b'\\' || it == b'\n')?;
        next = at + 1;
        match bytes[at] {
            b'\\' => next += usize::from(quote == b'"'),
            _ if !is_multiline => return Some(next),
            _ if quotes_at(at) >= 3 => return Some(at + quotes_at(at)),
            _ => {}
        }
    }
}

fn find(bytes: &[u8], from: usize, is_wanted: impl Fn(u8) -> bool) -> Option<usize> {
    Some(from + bytes.get(from..)?.iter().position(|&it| is_wanted(it))?)
}

/// The keys of the header that `text` opens with.
fn header_keys(text: &str) -> impl Iterator<Item = Cow<'_, str>> {
    let source = Source::new(text);
    let is_end = |token: &Token| {
        matches!(
            token.kind(),
            TokenKind::RightSquareBracket | TokenKind::Newline
        )
    };
    let tokens = source.lex().take_while(move |token| !is_end(token));
    tokens.filter_map(move |token| match token.kind() {
        TokenKind::Atom => Some(text[token.span().start()..token.span().end()].into()),
        TokenKind::BasicString | TokenKind::LiteralString => {
            let mut key = Cow::Borrowed("");
            source.get(token)?.decode_key(&mut key, &mut ());
            Some(key)
        }
        _ => None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bracket_in_a_string_a_comment_or_a_list_opens_no_block() {
        let parts = [
            "a = \"\"\"\n[x.1]\\\"\"\"\n[x.2]\"\"\"\"\" # \"[\n",
            "[units.one]\nb = [\n[1, 2],\n]\nc = 'c:\\'\nd = \"\"\n",
            "  [ 'units' . \"tw\\u006f]\".arrives ]\ne = '''\n[x.3]\n''' # it's\n",
            "[[list]]\n",
            "[list.part]",
        ];
        let whole = parts.concat();
        assert!(whole.parse::<toml::Table>().is_ok());
        let blocks = blocks(&whole);
        let entry = |block: &Block<'_>| Some(block.entry.as_ref()?.join("/"));
        let entries: Vec<_> = blocks.iter().filter_map(entry).collect();
        assert_eq!(Vec::from_iter(blocks.iter().map(|it| it.text)), parts);
        assert_eq!(entries, ["units/one", "units/two]"]);
    }
}
