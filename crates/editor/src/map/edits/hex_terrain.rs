//! Terrain in hexes, written as legend codes in `rows` or, over inherited rows, in `[hexes]`.

use std::collections::{BTreeMap, BTreeSet};

use sandtable_document::{Edit, Origin};
use sandtable_draw::Repaints;
use sandtable_model::board::HexBoard;
use sandtable_model::paths::MAP;
use sandtable_model::{Hex, Key, KeyPath, Terrain, TerrainIx, World};
use serde_json::Value;

use super::legend::Legend;
use crate::ViewContext;

/// The terrain of a hex that is off the board.
pub(in crate::map) const NONE: &str = "none";

pub(in crate::map) fn terrain_named(world: &World, id: &str) -> Option<TerrainIx> {
    let by_id = |terrain: &Terrain| (*terrain.id).cmp(id);
    world.terrain.binary_search_by(by_id).ok()
}

/// What a hex has for an id, unless that is unknown.
pub(super) fn named(world: &World, id: &str) -> Option<Option<TerrainIx>> {
    match id {
        NONE => Some(None),
        id => terrain_named(world, id).map(Some),
    }
}

pub(in crate::map) fn terrain_id(world: &World, terrain: Option<TerrainIx>) -> &str {
    terrain.map_or(NONE, |terrain| &world.terrain[terrain].id)
}

/// The edits that give hexes their new terrain.
pub(in crate::map) fn paint(cx: &ViewContext<'_>, world: &World, repaints: &Repaints) -> Vec<Edit> {
    let cells = repaints
        .iter()
        .map(|(&hex, &terrain)| (hex, terrain_id(world, terrain)));
    let overrides = overrides(&cx.merged()[MAP.hexes]);
    let (rows, hexes) = (MAP.rows.path(), MAP.hexes.path());
    let mut legend = Legend::of(cx);
    let mut edits = Vec::new();
    if cx.document.origin(&rows) == Origin::Inherited {
        let written: Vec<Vec<&str>> = rows_of(cx)
            .map(|row| row.split_whitespace().collect())
            .collect();
        let mut resets = Vec::new();
        for (hex, terrain) in cells {
            let spelt = overrides.get(&hex).copied().cloned();
            let path = hexes.key(spelt.unwrap_or_else(|| hex.key()));
            let code = written
                .get(hex.row as usize)
                .and_then(|row| row.get(hex.column as usize));
            let of_base = cx
                .document
                .inherited(&path)
                .and_then(Value::as_str)
                .or_else(|| legend.terrain(code?));
            if of_base == Some(terrain) {
                resets.push(Edit::Reset(path));
            } else {
                edits.push(Edit::set(path, terrain));
            }
        }
        edits.extend(resets);
        return edits;
    }
    // Hexes come column by column, so those of each row are in order.
    let mut by_row: BTreeMap<usize, Vec<(usize, &str)>> = BTreeMap::new();
    for (hex, terrain) in cells {
        let row = by_row.entry(hex.row as usize).or_default();
        row.push((hex.column as usize, terrain));
        edits.extend(overrides.get(&hex).map(|key| Edit::Remove(hexes.key(key))));
    }
    for (index, row) in rows_of(cx).enumerate() {
        if let Some(changes) = by_row.remove(&index) {
            let mut changes = changes.into_iter().peekable();
            let new = respell(row, |column| {
                let (_, terrain) = changes.next_if(|&(at, _)| at == column)?;
                Some(legend.code(terrain))
            });
            edits.push(Edit::set(rows.index(index), new));
        }
    }
    edits.extend(legend.edits());
    edits
}

/// The hexes whose terrain in the document is not that in `map`, given the paths that have changed.
pub(in crate::map) fn repainted(
    cx: &ViewContext<'_>,
    world: &World,
    map: &HexBoard,
    changed: &[&KeyPath],
) -> Repaints {
    let mut rows = BTreeSet::new();
    for path in changed.iter().filter(|path| path.file() == Some(MAP.stem)) {
        match (MAP.rows.steps_below(path), MAP.hexes.steps_below(path)) {
            (Some(&[Key::Index(row), ..]), _) => _ = rows.insert(row),
            (_, Some([Key::Name(key), ..])) => {
                let hex = Hex::from_key(key).or_else(|| map.numbers().read(key).ok());
                rows.extend(hex.map(|hex| hex.row as usize));
            }
            (None, None) if path.keys().len() > 1 => {}
            _ => rows.extend(0..map.rows()),
        }
    }
    let source = cx.merged();
    let (legend, overrides) = (Legend::of(cx), overrides(&source[MAP.hexes]));
    let written = |hex: Hex, code| {
        let overridden = overrides
            .get(&hex)
            .and_then(|&key| source[MAP.hexes][key].as_str());
        named(world, overridden.or_else(|| legend.terrain(code))?)
    };
    // A map that has been resized is left for the check to show.
    let is_as_tall = rows_of(cx).count() == map.rows();
    let rows = rows.into_iter().filter(|_| is_as_tall).map(|row| {
        let codes = source[MAP.rows][row].as_str().unwrap_or_default();
        (row, Vec::from_iter(codes.split_whitespace()))
    });
    let rows = Vec::from_iter(rows.filter(|(_, codes)| codes.len() == map.columns()));
    // Column by column, the hexes need no sorting.
    let cells = (0..map.columns()).flat_map(|column| {
        (rows.iter()).map(move |(row, codes)| (Hex::new(column as i32, *row as i32), codes[column]))
    });
    let terrains = cells.filter_map(|(hex, code)| Some((hex, written(hex, code)?)));
    terrains
        .filter(|&(hex, terrain)| map.terrain(hex) != terrain)
        .collect()
}

pub(super) fn rows_of<'a>(cx: &ViewContext<'a>) -> impl Iterator<Item = &'a str> + use<'a> {
    let rows = cx.merged()[MAP.rows].as_array().into_iter().flatten();
    rows.map(|row| row.as_str().unwrap_or_default())
}

/// The keys of `[hexes]` as they are spelt.
pub(super) fn overrides(hexes: &Value) -> BTreeMap<Hex, &String> {
    let keys = hexes.as_object().into_iter().flat_map(|table| table.keys());
    keys.filter_map(|key| Some((Hex::from_key(key)?, key)))
        .collect()
}

/// A row's indent, and each of its codes with the spaces after it.
pub(super) fn cells_of(row: &str) -> (&str, impl Iterator<Item = &str>) {
    let (indent, mut rest) = row.split_at(row.len() - row.trim_start().len());
    let cells = std::iter::from_fn(move || {
        let after = rest
            .trim_start_matches(|c: char| !c.is_whitespace())
            .trim_start();
        let cell;
        (cell, rest) = rest.split_at(rest.len() - after.len());
        (!cell.is_empty()).then_some(cell)
    });
    (indent, cells)
}

/// A row with some codes replaced. Columns that were lined up stay so where there is room.
fn respell(row: &str, mut code_for: impl FnMut(usize) -> Option<String>) -> String {
    let (indent, cells) = cells_of(row);
    let mut new = indent.to_owned();
    for (column, cell) in cells.enumerate() {
        match code_for(column) {
            Some(code) if cell.ends_with(char::is_whitespace) => {
                let room = cell.chars().count().saturating_sub(code.chars().count());
                new += &code;
                new.extend(std::iter::repeat_n(' ', room.max(1)));
            }
            Some(code) => new += &code,
            None => new += cell,
        }
    }
    new
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_keeps_its_indent_and_its_columns() {
        let put = |column, code: &str| {
            respell("  ab .  cd .", |at| (at == column).then(|| code.to_owned()))
        };
        assert_eq!(put(0, "x"), "  x  .  cd .");
        assert_eq!(put(1, "xy"), "  ab xy cd .");
        assert_eq!(put(2, "xyz"), "  ab .  xyz .");
        assert_eq!(put(3, "xy"), "  ab .  cd xy");
    }
}
