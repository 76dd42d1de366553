//! One sheet of a workbook while it is read. Rows and columns count from 0.

use std::collections::{BTreeMap, HashSet};
use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::ImportError;
use crate::sheet::cell::{Cell, Row};
use crate::sheet::extent::{COLUMNS, Extent};

pub(super) struct Grid<'e> {
    pub(super) extent: &'e mut Extent,
    /// How many rows that are not empty are wanted, from the top.
    pub(super) most_rows: usize,
    /// Whether each row is dropped when it has been counted.
    pub(super) is_counting: bool,
    dropped_rows: usize,
    reads_hidden: bool,
    rows: BTreeMap<usize, Arc<Vec<Cell>>>,
    hidden_rows: HashSet<usize>,
    merges: Vec<Merge>,
    unseen: Unseen,
}

/// What a tab holds out of sight.
#[derive(Default)]
pub(super) struct Unseen {
    /// By column. It may end early.
    pub(super) hidden_columns: Vec<bool>,
    pub(super) has_far_cells: bool,
}

/// A range that shows its first cell.
pub(super) struct Merge {
    pub(super) rows: RangeInclusive<usize>,
    pub(super) columns: RangeInclusive<usize>,
}

impl<'e> Grid<'e> {
    pub(super) fn new(extent: &'e mut Extent, most_rows: usize, reads_hidden: bool) -> Self {
        Self {
            extent,
            most_rows,
            is_counting: false,
            dropped_rows: 0,
            reads_hidden,
            rows: BTreeMap::new(),
            hidden_rows: HashSet::new(),
            merges: Vec::new(),
            unseen: Unseen::default(),
        }
    }

    /// Whether its reader may stop.
    pub(super) fn is_full(&self) -> bool {
        self.height() > self.most_rows
    }

    fn height(&self) -> usize {
        self.dropped_rows + self.rows.len()
    }

    pub(super) fn set(&mut self, row: usize, column: usize, cell: Cell) -> Result<(), ImportError> {
        self.extent.grow(0, 0, cell.text.len())?;
        if cell.is_blank() {
            return Ok(());
        }
        if column >= COLUMNS {
            self.unseen.has_far_cells = true;
            return Ok(());
        }
        put(self.rows.entry(row).or_default(), column, cell);
        self.extent.grow(self.height(), column + 1, 0)
    }

    /// Makes a row stand `times` in all, with copies below it.
    pub(super) fn end_row(&mut self, row: usize, times: usize) -> Result<(), ImportError> {
        let Some(cells) = self.rows.get(&row).cloned() else {
            return Ok(());
        };
        let copies = times.min(self.most_rows).saturating_sub(1);
        let text_bytes: usize = cells.iter().map(|cell| cell.text.len()).sum();
        let rows = self.height().saturating_add(copies);
        self.extent
            .grow(rows, 0, text_bytes.saturating_mul(copies))?;
        if self.is_counting {
            self.dropped_rows = rows;
            self.rows.clear();
            return Ok(());
        }
        let is_hidden = self.hidden_rows.contains(&row);
        for copy in row + 1..=row + copies {
            self.rows.insert(copy, Arc::clone(&cells));
            self.hidden_rows.extend(is_hidden.then_some(copy));
        }
        Ok(())
    }

    pub(super) fn hide_row(&mut self, row: usize) {
        self.hidden_rows.extend((!self.reads_hidden).then_some(row));
    }

    pub(super) fn hide_columns(&mut self, columns: RangeInclusive<usize>) {
        let (first, end) = (*columns.start(), (*columns.end()).min(COLUMNS - 1) + 1);
        if !self.reads_hidden && first < end {
            self.unseen.hidden_columns.resize(COLUMNS, false);
            self.unseen.hidden_columns[first..end].fill(true);
        }
    }

    pub(super) fn merge(&mut self, merge: Merge) {
        if !merge.rows.is_empty() && !merge.columns.is_empty() && *merge.columns.start() < COLUMNS {
            self.merges.push(merge);
        }
    }

    /// The rows that are not empty. A merged range has its value in its first column of each of
    /// them, and nothing of what it covers.
    pub(super) fn finish(mut self) -> Result<(Vec<Row>, Unseen), ImportError> {
        for Merge { rows, columns } in self.merges {
            let (first, last) = columns.into_inner();
            let top = self.rows.get(rows.start());
            let shown = top.and_then(|cells| cells.get(first)).cloned();
            let shown = shown.unwrap_or_default();
            let top = *rows.start();
            for (&row, cells) in self.rows.range_mut(rows) {
                let is_shared = Arc::strong_count(cells) > 1;
                let covered = (last - first).min(cells.len()) + 1;
                let copied = if is_shared { cells.len() } else { 0 };
                self.extent.cover(covered + copied, shown.text.len())?;
                let is_merged = row > top;
                put(
                    cells,
                    first,
                    Cell {
                        is_merged,
                        ..shown.clone()
                    },
                );
                let beside = Arc::make_mut(cells).iter_mut().skip(first + 1);
                beside
                    .take(last - first)
                    .for_each(|cell| *cell = Cell::default());
            }
        }
        let rows = self.rows.into_iter().map(|(row, cells)| Row {
            number: row + 1,
            cells,
            is_hidden: self.hidden_rows.contains(&row),
        });
        let is_filled = |row: &Row| row.cells.iter().any(|cell| !cell.is_blank());
        Ok((rows.filter(is_filled).collect(), self.unseen))
    }
}

fn put(cells: &mut Arc<Vec<Cell>>, column: usize, cell: Cell) {
    let cells = Arc::make_mut(cells);
    cells.resize_with(cells.len().max(column + 1), Cell::default);
    cells[column] = cell;
}
