//! Finds the header of a table, below any title.

use std::collections::{HashMap, HashSet};

use sandtable_model::SYSTEMS;

use super::cell::Row;
use super::page::Page;
use super::{Role, fields, roles};
use crate::Options;
use crate::names::{on_one_line, squeezed};

/// How far down a header is looked for, in rows that are not empty.
pub(super) const SEARCHED_ROWS: usize = 50;

/// The headers that mean something, to some rule system or by the options.
pub(super) struct Vocabulary(HashSet<String>);

/// How much a row looks like a header. More is better.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Likeness {
    pub(super) known: usize,
    filled: usize,
}

impl Vocabulary {
    pub(super) fn new(options: &Options) -> Self {
        let fields = SYSTEMS.iter().flat_map(|&system| fields(system));
        let words = roles::known_headers()
            .map(squeezed)
            .chain(asked_headers(options));
        let words = words.chain(fields.map(|field| squeezed(&field.name)));
        Self(words.filter(|word| !word.is_empty()).collect())
    }

    /// `word` is squeezed.
    pub(super) fn has(&self, word: &str) -> bool {
        self.0.contains(word)
    }

    /// The index of the header among `rows`: the first with the most known words, of those that
    /// are too wide to be a title. One that is shown beats one that is hidden.
    pub(super) fn find(&self, rows: &[Row]) -> Option<(Likeness, usize)> {
        let top = &rows[..rows.len().min(SEARCHED_ROWS)];
        let widest = top.iter().map(Row::filled).max()?;
        let likeness = |row: &Row| {
            let words: HashSet<_> = row.texts().map(squeezed).collect();
            Likeness {
                known: words.intersection(&self.0).count(),
                filled: row.filled(),
            }
        };
        let candidates = top.iter().map(likeness).zip(0..top.len());
        let wide =
            candidates.filter(|(likeness, _)| likeness.known > 1 || likeness.filled * 2 > widest);
        let rank = |(likeness, index): &(Likeness, usize)| {
            (likeness.known > 1 && !top[*index].is_hidden, likeness.known)
        };
        wide.rev().max_by_key(rank)
    }
}

/// The headers that the options name, squeezed.
fn asked_headers(options: &Options) -> impl Iterator<Item = String> {
    let columns = options.columns.iter().map(|(_, header)| header);
    let headers = columns
        .chain(&options.levels)
        .map(|header| squeezed(header));
    headers.filter(|header| !header.is_empty())
}

impl Page {
    /// The table that has the row at `header` for its header. No row is empty.
    pub(super) fn below(
        mut rows: Vec<Row>,
        header: usize,
        hidden_columns: &[bool],
        vocabulary: &Vocabulary,
        options: &Options,
    ) -> Self {
        let above = rows.drain(..header);
        let mut skipped: Vec<_> = above.map(|row| (row.number, "above the header")).collect();
        let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
        let header = rows.remove(0);
        let cells = || (0..width).map(|place| header.text(place));
        let words: Vec<_> = cells().map(squeezed).collect();
        let spellings: HashSet<_> = header.texts().filter_map(spelling).collect();
        let is_header = |row| repeats(row, &header, &words) || reorders(row, &spellings);
        let are_headers: Vec<_> = rows.iter().map(is_header).collect();
        let mut again = (0..rows.len()).filter(|&index| are_headers[index]);
        let other_header = again.find_map(|index| {
            let is_half =
                index == 0 || are_headers[index - 1] || are_headers.get(index + 1) == Some(&true);
            let place = other_column(&rows[index], &words, is_half, vocabulary)?;
            let [now, was] = [&rows[index], &header].map(|row| on_one_line(row.text(place)));
            let difference = format!("`{now}` where row {} has `{was}`", header.number);
            Some((rows[index].number, difference))
        });
        let mut are_headers = are_headers.into_iter();
        rows.retain(|row| {
            let is_header = are_headers.next() == Some(true);
            skipped.extend(is_header.then_some((row.number, "the header again")));
            !is_header
        });

        // An own sheet's rows would be taken for new entries without the columns that place them.
        let placing = [Role::Kind, Role::Id, Role::Side, Role::Parent].map(|role| role.to_string());
        let is_own = placing[..2].iter().all(|word| words.contains(word));
        let placing = placing.into_iter().filter(|_| is_own);
        let needed: HashSet<_> = asked_headers(options).chain(placing).collect();
        let mut page = Self::default();
        for (place, name) in distinct(cells()).into_iter().enumerate() {
            if hidden_columns.get(place) != Some(&true) || needed.contains(&squeezed(&name)) {
                // A repeated header is numbered later, among those that are shown.
                let text = on_one_line(header.text(place));
                page.headers
                    .push((place, if text.is_empty() { name } else { text }));
            } else if rows.iter().any(|row| !row.text(place).trim().is_empty()) {
                page.hidden_columns.push(name);
            }
        }
        Self {
            rows,
            skipped,
            other_header,
            ..page
        }
    }
}

/// Whether a row is the header again, or the lower half of one whose cells are merged down.
fn repeats(row: &Row, header: &Row, words: &[String]) -> bool {
    let is_same =
        |(cell, above): &(&str, &str)| cell == above && cell.contains(char::is_alphabetic);
    let same = row.texts().zip(header.texts()).filter(is_same).count();
    let mut words = words.iter().enumerate();
    (same > 1 && same * 2 >= row.filled())
        || words.all(|(place, word)| squeezed(row.text(place)) == *word)
}

/// A cell that starts with a letter, in lower case.
fn spelling(cell: &str) -> Option<String> {
    let cell = cell.trim();
    cell.starts_with(char::is_alphabetic)
        .then(|| cell.to_lowercase())
}

/// Whether most of a row's cells are the header's, wherever they stand.
fn reorders(row: &Row, spellings: &HashSet<String>) -> bool {
    let cells = row.texts().filter_map(spelling);
    let shared: HashSet<_> = cells.filter(|cell| spellings.contains(cell)).collect();
    shared.len() > 1 && shared.len() * 2 > row.filled()
}

/// The first place at which a later header gives a column another meaning. One that `is_half` of a
/// header of two rows may have words of its own.
fn other_column(
    row: &Row,
    words: &[String],
    is_half: bool,
    vocabulary: &Vocabulary,
) -> Option<usize> {
    row.texts().map(squeezed).zip(words).position(|(now, was)| {
        let is_known = vocabulary.has(&now) || vocabulary.has(was);
        !now.is_empty()
            && now != *was
            && (words.contains(&now) || (is_known && !is_half))
            && roles::meaning(&now) != roles::meaning(was)
    })
}

/// A name for each header that is not blank, and that no other has.
pub(super) fn distinct<'h>(headers: impl Iterator<Item = &'h str>) -> Vec<String> {
    let mut seen = HashMap::new();
    let name = |(index, cell): (usize, &str)| {
        let text = on_one_line(cell);
        let times = seen.entry(text.to_lowercase()).or_insert(0);
        *times += 1;
        match *times {
            _ if text.is_empty() => format!("column {}", index + 1),
            1 => text,
            times => format!("{text} ({times})"),
        }
    };
    headers.enumerate().map(name).collect()
}
