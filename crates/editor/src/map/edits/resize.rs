//! Growing or cropping a map on any side. All that is on it stays on the same ground.

use sandtable_document::Edit;
use sandtable_draw::Scene;
use sandtable_model::board::{HexBoard, Layout, NumberStyle};
use sandtable_model::paths::{
    BACKGROUND, EXPECT, FORCES, MAP, NUMBERING, ORDERS, REGION, SCENARIO, TEST, TEST_FILE,
};
use sandtable_model::{
    AnyBoard, Field, FieldKind, Hex, KeyPath, Point, Position, SystemInfo, World, limits,
};
use serde_json::{Map, Value, json};

use super::hex_features::Features;
use super::hex_terrain;
use super::legend::Legend;
use crate::ViewContext;
use crate::map::things::{self, read};

/// What is added to each side, in hexes or in the board's unit. Less than 0 crops.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::map) struct Margins {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

/// A map's width and depth, in hexes or in the board's unit.
pub(in crate::map) fn size_of(board: &AnyBoard) -> Point {
    match board {
        AnyBoard::Hex(map) => Point::new(map.columns() as f64, map.rows() as f64),
        _ => board.size(),
    }
}

impl Margins {
    /// The size that the map would have, or why it cannot.
    pub(in crate::map) fn size(self, board: &AnyBoard) -> Result<Point, String> {
        let size = size_of(board)
            + Point::new(
                (self.left + self.right).into(),
                (self.top + self.bottom).into(),
            );
        let most = limits::HEXES_A_SIDE;
        if size.x.min(size.y) < 1.0 {
            Err("Nothing would be left of the map.".to_owned())
        } else if matches!(board, AnyBoard::Hex(_)) && size.x.max(size.y) > most as f64 {
            Err(format!("That is past the limit of {most} x {most} hexes."))
        } else {
            Ok(size)
        }
    }

    fn hex(self, hex: Hex) -> Hex {
        Hex::new(
            hex.column.saturating_add(self.left),
            hex.row.saturating_add(self.top),
        )
    }

    /// An odd number of new lines makes the odd ones even, so the stagger must change with them.
    fn layout(self, layout: Layout) -> Layout {
        let added = if layout.is_flat() {
            self.left
        } else {
            self.top
        };
        match (layout, added % 2 != 0) {
            (_, false) => layout,
            (Layout::OddQ, true) => Layout::EvenQ,
            (Layout::EvenQ, true) => Layout::OddQ,
            (Layout::OddR, true) => Layout::EvenR,
            (Layout::EvenR, true) => Layout::OddR,
        }
    }
}

/// The edits that resize the map to `size`. New hexes get the terrain `fill`.
pub(in crate::map) fn edits(
    cx: &ViewContext<'_>,
    world: &World,
    margins: Margins,
    size: Point,
    fill: &str,
) -> Vec<Edit> {
    let (board, origin) = (&world.board, Hex::new(0, 0));
    let step = match board {
        AnyBoard::Hex(map) => {
            margins.layout(map.layout).centre(margins.hex(origin)) - map.layout.centre(origin)
        }
        _ => Point::new(margins.left.into(), margins.top.into()),
    };
    let mut files = cx.merged().clone();
    // Corners that are left unsaid would follow the map's, and stretch the image.
    if let Some(corners) = Scene::new(world, &[]).background_corners()
        && let Some(Value::Object(background)) = MAP.background.path().find_mut(&mut files)
    {
        let keys = [BACKGROUND.top_left, BACKGROUND.top_right]
            .map(str::to_owned)
            .into_iter();
        background.extend(keys.zip(corners.map(|corner| board.write(corner.into()))));
    }
    let moved = |position| match position {
        Position::Point(point) => (point + step).into(),
        Position::Hex(hex) => margins.hex(hex).into(),
        Position::Location(_) => position,
    };
    if let Some(system) = cx.system() {
        things::move_positions(board, system.fields(), &mut files, &moved);
        move_tests(board, system, &mut files, &moved);
        let mut settings = Vec::new();
        let heading = system
            .fields()
            .key(SCENARIO.stem)
            .unwrap_or(Field::unknown());
        heading.walk(&files[SCENARIO.stem], &mut |path, field, _| {
            settings.extend((field.kind == FieldKind::Overrides).then(|| path.clone()));
        });
        for path in settings {
            move_settings(
                board,
                system,
                path.find_mut(&mut files[SCENARIO.stem]),
                &moved,
            );
        }
    }
    let last = match board {
        AnyBoard::Hex(map) => resize_hexes(cx, map, &mut files[MAP.stem], margins, size, fill),
        _ => vec![Edit::Set(MAP.size.path(), json!(size))],
    };
    let Value::Object(files) = files else {
        return last;
    };
    let changed = files
        .into_iter()
        .filter(|(stem, file)| cx.merged()[stem] != *file);
    changed
        .map(|(stem, file)| Edit::Set(KeyPath::of([stem]), file))
        .chain(last)
        .collect()
}

fn entries(table: Option<&mut Value>) -> impl Iterator<Item = (&String, &mut Value)> {
    table.and_then(Value::as_object_mut).into_iter().flatten()
}

/// Moves the positions in the designer's tests: in their orders, their settings and what they expect.
fn move_tests(
    board: &AnyBoard,
    system: &SystemInfo,
    files: &mut Value,
    to: &dyn Fn(Position) -> Position,
) {
    // Each value has the shape of the one at `like` in the scenario.
    let shift = |like: &KeyPath, value: Option<&mut Value>| {
        let field = system.fields().at(like);
        if let Some((field, value)) = field.zip(value) {
            things::move_positions(board, field, value, to);
        }
    };
    let suites = entries(Some(files)).filter(|(stem, _)| stem.starts_with("tests/"));
    for (_, test) in suites.flat_map(|(_, file)| entries(file.get_mut(TEST_FILE.tests))) {
        shift(&ORDERS.orders.path(), test.get_mut(TEST.orders));
        let expected = test.get_mut(TEST.expect);
        shift(
            &FORCES.units.path(),
            expected.and_then(|expected| expected.get_mut(EXPECT.units)),
        );
        move_settings(board, system, test.get_mut(TEST.set), to);
    }
}

/// Moves the positions in a `set` table, and the keys of `[hexes]` that it names.
fn move_settings(
    board: &AnyBoard,
    system: &SystemInfo,
    settings: Option<&mut Value>,
    to: &dyn Fn(Position) -> Position,
) {
    let Some(Value::Object(settings)) = settings else {
        return;
    };
    let moved = |(key, mut value): (String, Value)| {
        let path: KeyPath = key.parse().unwrap_or_default();
        let field = system.fields().at(&path).unwrap_or(Field::unknown());
        things::move_positions(board, field, &mut value, to);
        let hex = MAP.hexes.id_at(&path).and_then(Hex::from_key);
        let hex = hex.and_then(|hex| Hex::try_from(to(hex.into())).ok());
        (
            hex.map_or(key, |hex| MAP.hexes.key(hex.key()).to_string()),
            value,
        )
    };
    *settings = std::mem::take(settings).into_iter().map(moved).collect();
}

/// Changes `file`, whose positions have been moved, and returns the edits that are to follow it.
fn resize_hexes(
    cx: &ViewContext<'_>,
    map: &HexBoard,
    file: &mut Value,
    margins: Margins,
    size: Point,
    fill: &str,
) -> Vec<Edit> {
    let (columns, rows) = (size.x as i32, size.y as i32);
    let is_on_map = |hex: Hex| (0..columns).contains(&hex.column) && (0..rows).contains(&hex.row);
    let mut legend = Legend::of(cx);
    let old: Vec<(&str, Vec<&str>)> = hex_terrain::rows_of(cx)
        .map(hex_terrain::cells_of)
        .map(|(indent, cells)| (indent, cells.collect()))
        .collect();
    let width = old
        .iter()
        .flat_map(|(_, cells)| cells.first())
        .map(|cell| cell.chars().count())
        .min()
        .unwrap_or(2);
    let at = |index: i32| usize::try_from(index).ok();
    let new_rows = (0..rows).map(|row| {
        let old_row = at(row - margins.top).and_then(|row| old.get(row));
        // A designer may indent every other row, to show the stagger.
        let indent = old_row
            .or(old.get((row - margins.top).rem_euclid(2) as usize))
            .map_or("", |(indent, _)| indent);
        let mut line = indent.to_owned();
        for column in 0..columns {
            let cell = old_row.and_then(|(_, cells)| cells.get(at(column - margins.left)?));
            match cell {
                Some(cell) if cell.ends_with(char::is_whitespace) => line += cell,
                _ => {
                    let code = cell.map_or_else(|| legend.code(fill), |&cell| cell.to_owned());
                    line += &format!("{code:pad$} ", pad = width.saturating_sub(1));
                }
            }
        }
        line.trim_end().to_owned()
    });
    file[MAP.rows.name] = new_rows.collect();
    file[MAP.layout.name] = json!(margins.layout(map.layout));
    if let Some(hexes) = file.get_mut(MAP.hexes.name) {
        let moved = hex_terrain::overrides(hexes)
            .into_iter()
            .map(|(hex, key)| (margins.hex(hex), hexes[key].clone()));
        let kept: Map<_, _> = moved
            .filter(|&(hex, _)| is_on_map(hex))
            .map(|(hex, terrain)| (hex.key(), terrain))
            .collect();
        *hexes = kept.into();
    }
    for (_, region) in entries(file.get_mut(MAP.regions.name)) {
        if let Some(Value::Array(hexes)) = region.get_mut(REGION.hexes) {
            hexes.retain(|hex| read(hex).is_none_or(is_on_map));
        }
    }
    let mut features = Features::new(cx, &file[MAP.features.name]);
    features.cut(|_, pair| pair.into_iter().all(is_on_map));
    legend
        .edits()
        .chain(features.edit())
        .chain(renumber(map, margins))
        .collect()
}

/// Keeps each hex's printed number, where that takes no number below the first that can be printed.
fn renumber(map: &HexBoard, margins: Margins) -> impl Iterator<Item = Edit> {
    let numbering = map.numbering;
    let is_printed = map.numbers().are_printed();
    let least_column = i32::from(numbering.style == NumberStyle::Letters);
    let of_rows = if numbering.rows_up { 1 } else { -1 } * margins.top;
    let shifted = |key, first: i32, change: i32, least: i32| {
        let is_kept = is_printed && change != 0 && first + change >= least;
        is_kept.then(|| Edit::set(MAP.numbering.key(key), first + change))
    };
    let (column, row) = (numbering.first_column, numbering.first_row);
    let column = shifted(NUMBERING.first_column, column, -margins.left, least_column);
    let row = shifted(NUMBERING.first_row, row, of_rows, 0);
    column.into_iter().chain(row)
}
