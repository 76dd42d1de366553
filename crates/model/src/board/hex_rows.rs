//! Linking a hex map's rows of legend codes.

use std::borrow::Cow;
use std::collections::BTreeMap;

use crate::ids::TerrainId;
use crate::key_path::At;
use crate::link::{MAP, TerrainList};
use crate::source::Entries;
use crate::{Problems, TerrainIx, TerrainKind, codes, limits};

/// The terrain of a hex that is off the board.
pub(super) const NONE: &str = "none";
pub(super) const ROWS: At<'static> = MAP.key("rows");

/// The terrain in a hex, unless it is off the board.
type Cell = Option<TerrainIx>;

/// What each code stands for.
struct Legend<'s> {
    /// Nearly every code is one byte, and a large map looks them up a million times.
    short: [Option<Cell>; 256],
    long: BTreeMap<&'s str, Cell>,
}

impl<'s> Legend<'s> {
    fn link(
        source: &'s Entries<TerrainId>,
        terrain: &TerrainList<'_>,
        problems: &mut Problems,
    ) -> Self {
        let (mut short, mut long) = ([None; 256], BTreeMap::new());
        for (code, id) in source {
            let cell = link_cell(id, MAP.key("legend").key(code), terrain, problems);
            match code.as_bytes() {
                &[byte] => short[usize::from(byte)] = Some(cell),
                _ => _ = long.insert(code.as_str(), cell),
            }
        }
        Self { short, long }
    }

    /// Adds the cells of a row of `width` codes, and returns the codes that are not in the legend.
    fn read<'r>(&self, row: &'r str, width: usize, cells: &mut Vec<Cell>) -> Vec<&'r str> {
        let mut is_known = true;
        let mut known = |cell: Option<Cell>| {
            is_known &= cell.is_some();
            cell.flatten()
        };
        let codes = row.split_ascii_whitespace();
        // Only codes of one byte with single spaces between them fit in so few bytes.
        if row.len() < 2 * width {
            let bytes = row.as_bytes().chunks(2);
            cells.extend(bytes.map(|code| known(self.short[usize::from(code[0])])));
        } else {
            cells.extend(codes.clone().map(|code| known(self.get(code))));
        }
        let mut unknown = Vec::new();
        for code in codes.take_while(|_| !is_known) {
            if self.get(code).is_none() && !unknown.contains(&code) {
                unknown.push(code);
            }
        }
        unknown
    }

    fn get(&self, code: &str) -> Option<Cell> {
        match code.as_bytes() {
            &[byte] => self.short[usize::from(byte)],
            _ => self.long.get(code).copied(),
        }
    }
}

pub(super) fn link_cell(
    id: &TerrainId,
    at: At<'_>,
    terrain_list: &TerrainList<'_>,
    problems: &mut Problems,
) -> Cell {
    if id.as_ref() == NONE {
        return None;
    }
    let terrain = terrain_list.names.find(id, at, problems)?;
    let kinds = [TerrainKind::Area, TerrainKind::Blocking];
    terrain_list.require_kind(terrain, &kinds, "in a hex", at, problems)?;
    Some(terrain)
}

/// The number of columns and the cells, unless the map is empty or too large.
pub(super) fn link_rows(
    rows: &[String],
    legend: &Entries<TerrainId>,
    terrain: &TerrainList<'_>,
    problems: &mut Problems,
) -> Option<(usize, Vec<Cell>)> {
    let rows: Vec<Cow<'_, str>> = rows.iter().map(|row| with_plain_spaces(row)).collect();
    let widths: Vec<usize> = rows.iter().map(|row| count_codes(row)).collect();
    let columns = columns(&widths, problems)?;
    let legend = Legend::link(legend, terrain, problems);
    let mut cells = Vec::with_capacity(columns * rows.len());
    for (index, (row, width)) in rows.iter().zip(widths).enumerate() {
        if width != columns {
            let message = format!("row {index} has {width} hexes, and the others {columns}");
            let help = "give every row as many codes, with spaces between them";
            problems.report(codes::RAGGED_ROWS.at(ROWS.index(index), message).help(help));
        }
        let unknown = legend.read(row, width, &mut cells);
        cells.resize(columns * (index + 1), None);
        for code in unknown {
            let message = format!("the legend has no code `{code}`");
            let unknown = codes::UNKNOWN_LEGEND_CODE.at(ROWS.index(index), message);
            let unknown = unknown.given(MAP.key("legend").key(code));
            problems.report_once(unknown.help("add it to `[legend]` with its terrain"));
        }
    }
    Some((columns, cells))
}

/// Any kind of space may part codes, but only the plain one is quick to find.
fn with_plain_spaces(row: &str) -> Cow<'_, str> {
    let least = row.bytes().min();
    if row.is_ascii() && least >= Some(b' ') {
        row.into()
    } else {
        row.replace(char::is_whitespace, " ").into()
    }
}

fn count_codes(row: &str) -> usize {
    let bytes = row.as_bytes();
    let pairs = bytes.iter().zip(bytes.get(1..).unwrap_or_default());
    let ends: u32 = pairs
        .map(|(&a, &b)| u32::from((a != b' ') & (b == b' ')))
        .sum();
    ends as usize + usize::from(bytes.last().is_some_and(|&last| last != b' '))
}

/// The width of most of the first few rows. All of a sound map's are as wide.
pub(super) fn usual_width<'r>(rows: impl Iterator<Item = &'r str>) -> Option<usize> {
    let mut widths = Vec::from_iter(rows.take(5).map(|row| count_codes(&with_plain_spaces(row))));
    widths.sort_unstable();
    (widths.get(widths.len() / 2).copied()).filter(|&width| width > 0)
}

/// The commonest width is taken as meant, so that the odd row is blamed even if it is the first.
fn columns(widths: &[usize], problems: &mut Problems) -> Option<usize> {
    let (widest, rows) = (widths.iter().copied().max().unwrap_or(0), widths.len());
    let most = limits::HEXES_A_SIDE;
    if widest == 0 {
        let empty = codes::INCOMPLETE_ENTRY.at(ROWS, "the map has no hexes");
        problems.report(empty.help("give map.toml `rows` of legend codes, and a `[legend]`"));
        return None;
    }
    if widest.max(rows) > most {
        let message =
            format!("{widest} x {rows} hexes are past the limit of {most} x {most} hexes");
        let large = codes::LIMIT_EXCEEDED.at(ROWS, message);
        problems.report(large.help("crop the map, or use larger hexes"));
        return None;
    }
    let mut tally = BTreeMap::new();
    for &width in widths.iter().filter(|&&width| width > 0) {
        *tally.entry(width).or_insert(0_usize) += 1;
    }
    let (columns, _) = tally.into_iter().max_by_key(|&(_, count)| count)?;
    Some(columns)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn codes_are_counted_between_spaces_of_any_kind_and_number() {
        for row in ["", " ", "a", " ab  c\t", "é\u{a0}林\u{3000}. ", "a\u{b}b"] {
            let expected = row.split_whitespace().count();
            assert_eq!(count_codes(&with_plain_spaces(row)), expected, "{row:?}");
        }
    }
}
