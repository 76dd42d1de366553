//! Finds the header of a table, below any title.

use std::collections::{HashMap, HashSet};

use sandtable_model::SYSTEMS;

use super::{Row, Sheet, fields, roles};
use crate::names::{on_one_line, squeezed};
use crate::{ImportError, Options};

/// How far down a header is looked for, in rows that are not empty.
pub(super) const SEARCHED_ROWS: usize = 50;

/// The headers that mean something, to some rule system or by the options.
pub(super) struct Vocabulary(HashSet<String>);

/// How much a row looks like a header. More is better.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Likeness {
    known: usize,
    filled: usize,
}

impl Vocabulary {
    pub(super) fn new(options: &Options) -> Self {
        let asked = options
            .columns
            .iter()
            .map(|(_, column)| column)
            .chain(&options.levels);
        let fields = SYSTEMS.iter().flat_map(|&system| fields(system));
        let words = roles::known_headers()
            .map(squeezed)
            .chain(asked.map(|it| squeezed(it)));
        let words = words.chain(fields.map(|field| squeezed(&field.name)));
        Self(words.filter(|word| !word.is_empty()).collect())
    }

    /// The index of the header among `rows`: the first with the most known words, of those that
    /// are too wide to be a title.
    pub(super) fn find(&self, rows: &[Row]) -> Option<(Likeness, usize)> {
        let top = &rows[..rows.len().min(SEARCHED_ROWS)];
        let widest = top.iter().map(Row::filled).max()?;
        let likeness = |row: &Row| {
            let words: HashSet<_> = row.cells.iter().map(|cell| squeezed(cell)).collect();
            Likeness {
                known: words.intersection(&self.0).count(),
                filled: row.filled(),
            }
        };
        let candidates = top.iter().map(likeness).zip(0..top.len());
        let wide = candidates.filter(|(it, _)| it.known > 1 || it.filled * 2 > widest);
        wide.rev().max_by_key(|(it, _)| it.known)
    }
}

impl Sheet {
    /// The table that has the row at `header` for its header. No row is empty.
    pub(super) fn below(mut rows: Vec<Row>, header: Option<usize>) -> Result<Self, ImportError> {
        let header = header.ok_or_else(|| ImportError::content("the file is empty"))?;
        let above = rows.drain(..header);
        let mut skipped: Vec<_> = above.map(|row| (row.number, "above the header")).collect();
        let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
        for row in &mut rows {
            row.cells.resize(width, String::new());
        }
        let header = rows.remove(0).cells;
        let words: Vec<_> = header.iter().map(|cell| squeezed(cell)).collect();
        rows.retain(|row| {
            let repeats = row
                .cells
                .iter()
                .zip(&words)
                .all(|(cell, word)| squeezed(cell) == *word);
            skipped.extend(repeats.then_some((row.number, "the header again")));
            !repeats
        });
        Ok(Self {
            headers: distinct(&header),
            rows,
            decimal_mark: Some('.'),
            tabs: Vec::new(),
            skipped,
        })
    }
}

fn distinct(header: &[String]) -> Vec<String> {
    let mut seen = HashMap::new();
    let name = |(index, cell): (usize, &String)| {
        let text = on_one_line(cell);
        let times = seen
            .entry(text.to_lowercase())
            .and_modify(|it| *it += 1)
            .or_insert(1);
        match *times {
            _ if text.is_empty() => format!("column {}", index + 1),
            1 => text,
            times => format!("{text} ({times})"),
        }
    };
    header.iter().enumerate().map(name).collect()
}
