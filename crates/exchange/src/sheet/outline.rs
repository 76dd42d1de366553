//! Sheets in which a side or a formation is written once, beside the first of its rows.

use std::collections::{HashMap, HashSet};

use super::record::{Record, Table};
use crate::names::folded;
use crate::{Choice, Report};

/// Gives records the sides and formations that are written above them. `is_outline` overrules what
/// the sheet looks like.
pub(super) fn fill_down(table: &mut Table<'_>, is_outline: Option<bool>, report: &mut Report) {
    let records = &mut table.records;
    if !table.levels.is_empty() {
        // With no names, the lowest level is the unit itself.
        let levels = table.levels.len() - usize::from(!table.has_names);
        fill(records, levels, is_outline, report);
    } else if is_flat(records) {
        for record in records.iter_mut() {
            record.levels = vec![record.parent.take()];
        }
        fill(records, 1, is_outline, report);
        for record in records {
            record.parent = record.levels.pop().flatten();
        }
    }
}

/// Whether no row is above another, so that a parent column is no more than a level.
fn is_flat(records: &[Record<'_>]) -> bool {
    let parents = records.iter().flat_map(|record| &record.parent);
    let parents: HashSet<_> = parents.map(|parent| folded(parent)).collect();
    records.iter().all(|record| {
        let mut names = record.id.iter().chain(&record.name);
        let is_parent = !parents.is_empty() && names.any(|name| parents.contains(&folded(name)));
        record.kind.is_none() && !is_parent
    })
}

fn fill(records: &mut [Record<'_>], levels: usize, is_outline: Option<bool>, report: &mut Report) {
    let repeats_sides = records.array_windows().any(|[above, record]| {
        record.side.is_some() && record.side == above.side && record.row.tab == above.row.tab
    });
    let sideless = fill_sides(records);
    report.note_all("rows with no side have that of the row above", &sideless);
    let outlined = match is_outline {
        Some(true) => levels,
        Some(false) => 0,
        None => outlined_levels(records, levels, repeats_sides),
    };
    let (mut filled, mut unfilled) = (Vec::new(), Vec::new());
    for index in 1..records.len() {
        let (above, below) = records.split_at_mut(index);
        let (above, record) = (&above[index - 1], &mut below[0]);
        let gap = gap(above, record).min(levels);
        let taken = gap.min(outlined);
        if above.levels[..taken].iter().any(Option::is_some) {
            record.levels[..taken].clone_from_slice(&above.levels[..taken]);
            filled.extend((!record.is_hidden).then_some(record.row));
        } else if above.levels[..gap].iter().any(Option::is_some) {
            unfilled.push(record.row);
        }
    }
    if !filled.is_empty() {
        let what = "the sheet is read as an outline, so these rows are in the formations written \
                    above them";
        report.note_all(what, &filled);
        report.choices.insert(Choice::NotOutline);
    } else if !unfilled.is_empty() && is_outline.is_none() {
        report.note(format!(
            "a blank level is read as no formation, and not as the one above it, in rows such as {}",
            unfilled[0]
        ));
        report.choices.insert(Choice::Outline);
    }
}

/// Returns the rows that got one.
fn fill_sides(records: &mut [Record<'_>]) -> Vec<String> {
    let mut filled = Vec::new();
    for index in 1..records.len() {
        let (above, below) = records.split_at_mut(index);
        let (above, record) = (&above[index - 1], &mut below[0]);
        if record.side.is_none() && above.side.is_some() && record.row.tab == above.row.tab {
            record.side.clone_from(&above.side);
            filled.extend((!record.is_hidden).then(|| record.row.to_string()));
        }
    }
    filled
}

/// How many of a record's levels, from the highest, could be those of the record above.
fn gap(above: &Record<'_>, record: &Record<'_>) -> usize {
    let side = |record: &Record<'_>| record.side.as_deref().map(folded);
    let is_bare = !record.has_substance() && record.levels.iter().all(Option::is_none);
    let follows = || record.row.tab == above.row.tab && side(record) == side(above);
    if record.blank_levels > 0 && !is_bare && follows() {
        record.blank_levels
    } else {
        0
    }
}

/// How many levels, from the highest, never have a formation written twice. Someone who writes the
/// side in every row may mean a blank as none, so there most formations must have blanks below.
fn outlined_levels(records: &[Record<'_>], mut levels: usize, repeats_sides: bool) -> usize {
    // Each place in the tree by the place above it and its name, and the places above one row.
    let mut places: HashMap<(Option<usize>, String), usize> = HashMap::new();
    let mut path = Vec::new();
    let (mut written, mut continued, mut is_written) = (0, 0, false);
    for (index, record) in records.iter().enumerate() {
        let gap = index
            .checked_sub(1)
            .map_or(0, |at| gap(&records[at], record));
        path.truncate(if gap == 0 { 0 } else { gap.min(levels) + 1 });
        continued += usize::from(is_written && gap > 0);
        is_written = record.levels[..levels].iter().any(Option::is_some) && gap < levels;
        written += usize::from(is_written);
        let cells = std::iter::once(&record.side).chain(&record.levels[..levels]);
        for (depth, cell) in cells.enumerate().skip(path.len()) {
            let name = cell.as_deref().map(folded).unwrap_or_default();
            let fresh = places.len();
            let place = *places.entry((path.last().copied(), name)).or_insert(fresh);
            if depth > 0 && cell.is_some() && place != fresh {
                levels = levels.min(depth - 1);
            }
            path.push(place);
        }
        if levels == 0 {
            return 0;
        }
    }
    let is_habit = continued > 1 && continued * 2 > written;
    if is_habit || !repeats_sides {
        levels
    } else {
        0
    }
}
