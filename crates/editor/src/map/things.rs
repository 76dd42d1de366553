//! The things on a map and their positions, as the source writes them. The fields say which
//! values are positions, so this serves every rule system's own keys too.

use sandtable_model::board::Locations;
use sandtable_model::paths::{
    COMMANDER, FEATURE, FORCES, FORMATION, FileKey, MAP, REGION, SCENARIO, UNIT,
};
use sandtable_model::{
    AnyBoard, Field, FormationIx, Hex, KeyPath, LocationIx, Point, Position, PositionKind, UnitIx,
    World,
};
use serde::Deserialize;
use serde_json::Value;

use super::edits::hex_features::Course;
pub(super) use crate::form::id_of;
use crate::{Selection, ViewContext};

/// A table of things.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ThingKind {
    Unit,
    Objective,
    Entry,
    Place,
    Location,
    Feature,
    Region,
}

impl ThingKind {
    /// Those that lie on top come first.
    pub(super) const ALL: [Self; 7] = [
        Self::Unit,
        Self::Objective,
        Self::Entry,
        Self::Place,
        Self::Location,
        Self::Feature,
        Self::Region,
    ];

    fn words(self) -> (FileKey, &'static str) {
        match self {
            Self::Unit => (FORCES.units, "unit"),
            Self::Objective => (SCENARIO.objectives, "objective"),
            Self::Entry => (MAP.entries, "entry point"),
            Self::Place => (MAP.places, "place"),
            Self::Location => (MAP.locations, "location"),
            Self::Feature => (MAP.features, "feature"),
            Self::Region => (MAP.regions, "region"),
        }
    }

    pub(super) fn table(self) -> KeyPath {
        self.words().0.path()
    }

    pub(super) fn noun(self) -> &'static str {
        self.words().1
    }

    /// The kind of the thing that `path` is, or lies within.
    pub(super) fn of(path: &KeyPath) -> Option<Self> {
        let is_in = |kind: &Self| matches!(kind.words().0.steps_below(path), Some([_, ..]));
        Self::ALL.into_iter().find(is_in)
    }

    /// The ids and values of its things.
    pub(super) fn entries<'a>(
        self,
        cx: &ViewContext<'a>,
    ) -> impl Iterator<Item = (&'a String, &'a Value)> + use<'a> {
        cx.entries(&self.table())
    }

    /// A path for a new thing, with an id made from `name`.
    pub(super) fn free_path(self, cx: &ViewContext<'_>, name: &str) -> KeyPath {
        self.table().key(cx.document.free_id(&self.table(), name))
    }

    /// The one thing that is selected, if it is of this kind.
    pub(super) fn selected<'a>(self, cx: &ViewContext<'a>) -> Option<(&'a KeyPath, &'a Value)> {
        let path = cx
            .selection
            .single()
            .filter(|path| path.parent() == Some(self.table()))?;
        Some((path, cx.get(path)?))
    }
}

/// The thing that a value belongs to.
pub(super) fn thing_of(path: &KeyPath) -> Option<KeyPath> {
    ThingKind::of(path).map(|_| path.keys()[..3].iter().cloned().collect())
}

pub(super) fn unit_path(world: &World, unit: UnitIx) -> KeyPath {
    FORCES.units.key(&world.units[unit].id)
}

/// The one of `points` that is nearest to another.
pub(super) fn nearest(points: impl IntoIterator<Item = Point>, to: Point) -> Option<Point> {
    let points = points.into_iter();
    points.min_by(|a, b| a.distance(to).total_cmp(&b.distance(to)))
}

/// The units among `paths`, and all those in the formations among them.
pub(super) fn units_of<'p>(
    world: &World,
    paths: impl IntoIterator<Item = &'p KeyPath>,
) -> Vec<UnitIx> {
    let mut units = Vec::new();
    for path in paths {
        if let Some(id) = FORCES.units.id_at(path) {
            units.extend(world.unit_named(id));
        } else if let Some(id) = FORCES.formations.id_at(path) {
            let formation = world.formation_named(id).into_iter();
            units.extend(formation.flat_map(|found| world.units_under(found)));
        }
    }
    units.sort_unstable();
    units.dedup();
    units
}

/// As [`units_of`], but quick enough for every frame when all of a large army is selected.
pub(super) fn selected_units(world: &World, selection: &Selection) -> Vec<UnitIx> {
    let table = FORCES.formations.path();
    let formations = selection
        .ids_in(&table)
        .filter_map(|id| world.formation_named(id));
    let mut units = selection.units(world);
    units.extend(formations.flat_map(|formation| world.units_under(formation)));
    units.sort_unstable();
    units.dedup();
    units
}

/// A selection, and the units of the formations in it.
pub(super) fn with_units(world: &World, selection: &Selection) -> Selection {
    let units = units_of(world, selection.iter()).into_iter();
    selection
        .iter()
        .cloned()
        .chain(units.map(|unit| unit_path(world, unit)))
        .collect()
}

/// What moves when a selection does, as it is written. For a unit, that is its `at`.
pub(super) fn movable(
    cx: &ViewContext<'_>,
    world: &World,
    selection: &Selection,
) -> Vec<(KeyPath, Value)> {
    let all = with_units(world, selection);
    // What stands at a location goes with it.
    let moves_locations = all.iter().any(|path| MAP.locations.holds(path));
    let things = all
        .iter()
        .filter(|path| path.keys().len() == 3)
        .filter_map(|path| {
            let path = match ThingKind::of(path)? {
                ThingKind::Location => path.clone(),
                _ if moves_locations => return None,
                ThingKind::Unit => path.key(UNIT.at),
                _ => path.clone(),
            };
            Some((path.clone(), cx.get(&path)?.clone()))
        });
    things.collect()
}

/// The places on a table of the commanders of the formations in a selection, and of those below them.
pub(super) fn commanders(
    cx: &ViewContext<'_>,
    world: &World,
    selection: &Selection,
) -> Vec<(KeyPath, Value)> {
    let path_of = |formation: FormationIx| FORCES.formations.key(&world.formations[formation].id);
    let is_table = matches!(world.board, AnyBoard::Table(_));
    let formations = world.formations.keys().filter(|&formation| {
        is_table
            && (world.chain_of_command(formation)).any(|above| selection.contains(&path_of(above)))
    });
    let places = formations.map(|formation| {
        path_of(formation)
            .key(FORMATION.commander)
            .key(COMMANDER.at)
    });
    Vec::from_iter(places.filter_map(|path| Some((path.clone(), cx.get(&path)?.clone()))))
}

/// A value as a point, a hex or a list of them. One that is malformed reads as nothing.
pub(super) fn read<'v, T: Deserialize<'v>>(value: &'v Value) -> Option<T> {
    T::deserialize(value).ok()
}

pub(super) fn location_named(map: &Locations, id: &str) -> Option<LocationIx> {
    map.locations
        .binary_search_by(|location| (*location.id).cmp(id))
        .ok()
}

/// The position on `board` that a value such as a unit's `at` gives.
pub(crate) fn position(board: &AnyBoard, value: &Value) -> Option<Position> {
    match board {
        AnyBoard::Table(_) => read::<Point>(value).map(Into::into),
        AnyBoard::Hex(_) => read::<Hex>(value).map(Into::into),
        AnyBoard::Locations(map) => location_named(map, value.as_str()?).map(Into::into),
    }
}

/// The position that a value gives, if its field says that it is one.
fn marked_position(board: &AnyBoard, field: &Field, value: &Value) -> Option<Position> {
    match field.position? {
        PositionKind::Point => read::<Point>(value).map(Into::into),
        _ => position(board, value),
    }
}

/// Every position that is written in `value`.
pub(super) fn positions(board: &AnyBoard, field: &Field, value: &Value) -> Vec<Position> {
    fn gather(board: &AnyBoard, field: &Field, value: &Value, found: &mut Vec<Position>) {
        match (marked_position(board, field, value), value) {
            (Some(position), _) => found.push(position),
            (_, Value::Array(items)) => items
                .iter()
                .for_each(|item| gather(board, field.member(), item, found)),
            (_, Value::Object(table)) => table.iter().for_each(|(key, value)| {
                let field = field.below(key).unwrap_or(Field::unknown());
                gather(board, field, value, found)
            }),
            _ => {}
        }
    }
    let mut found = Vec::new();
    gather(board, field, value, &mut found);
    found
}

/// Puts every position in `value` where `to` says. Those that stay are left as they are written.
pub(super) fn move_positions(
    board: &AnyBoard,
    field: &Field,
    value: &mut Value,
    to: &dyn Fn(Position) -> Position,
) {
    match (marked_position(board, field, value), value) {
        (Some(position), value) if to(position) != position => *value = board.write(to(position)),
        (None, Value::Array(items)) => items
            .iter_mut()
            .for_each(|item| move_positions(board, field.member(), item, to)),
        (None, Value::Object(table)) => {
            table.iter_mut().for_each(|(key, value)| {
                let field = field.below(key).unwrap_or(Field::unknown());
                move_positions(board, field, value, to)
            });
        }
        _ => {}
    }
}

/// The lines of the board's plane that a feature or region runs along. An area's is closed.
pub(super) fn outlines(board: &AnyBoard, thing: &Value) -> Vec<Vec<Point>> {
    match board {
        AnyBoard::Hex(map) => {
            Course::of(thing).map_or(Vec::new(), |course| course.lines(map.layout))
        }
        _ => {
            let area = read::<Vec<Point>>(&thing[FEATURE.area]);
            let area = area.map(|corners| corners.iter().chain(corners.first()).copied().collect());
            read(&thing[FEATURE.line]).into_iter().chain(area).collect()
        }
    }
}

/// The hexes or locations that a region lists.
pub(super) fn members(board: &AnyBoard, region: &Value) -> Vec<Position> {
    let listed = region[REGION.hexes]
        .as_array()
        .or(region[REGION.locations].as_array());
    listed
        .into_iter()
        .flatten()
        .filter_map(|value| position(board, value))
        .collect()
}
