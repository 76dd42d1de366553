//! Where units go when they are put on the map together.

use std::collections::{BTreeSet, HashSet};

use sandtable_document::Edit;
use sandtable_model::board::{HexBoard, Table};
use sandtable_model::paths::{ARRIVAL, FORCES, UNIT};
use sandtable_model::{
    AnyBoard, Degrees, FormationIx, Hex, KeyPath, Point, Position, TerrainKind, UnitIx, World,
};

use crate::ViewContext;
use crate::map::things;

/// The units that `paths` name, in the order of battle. Those of a formation that arrive later keep to their schedule.
pub(in crate::map) fn carried(world: &World, paths: &[KeyPath]) -> Vec<UnitIx> {
    let named = things::units_of(world, paths.iter().filter(|path| FORCES.units.holds(path)));
    let mut units = things::units_of(world, paths);
    if units
        .iter()
        .any(|&unit| world.units[unit].arrives.is_none())
    {
        units.retain(|unit| {
            world.units[*unit].arrives.is_none() || named.binary_search(unit).is_ok()
        });
    }
    if units.len() > 1 {
        let mut listed = Vec::from_iter(
            world
                .listed_sides()
                .into_iter()
                .flat_map(|side| world.order_of_battle(side)),
        );
        listed.retain(|unit| units.binary_search(unit).is_ok());
        return listed;
    }
    units
}

/// Positions about `target`: in line on a table, one to each free hex, or all at the location.
/// Units that are all on the map already keep their order of battle if there is room for it.
pub(in crate::map) fn arrange(world: &World, units: &[UnitIx], target: Position) -> Vec<Position> {
    match (&world.board, target) {
        _ if units.len() == 1 => vec![target],
        (AnyBoard::Table(table), Position::Point(point)) => as_they_stand(world, units, target)
            .unwrap_or_else(|| in_line(world, table, units, point)),
        (AnyBoard::Hex(map), Position::Hex(hex)) => {
            as_they_stand(world, units, target).unwrap_or_else(|| spread(world, map, units, hex))
        }
        _ => vec![target; units.len()],
    }
}

fn as_they_stand(world: &World, units: &[UnitIx], target: Position) -> Option<Vec<Position>> {
    let board = &world.board;
    let points: Vec<Point> = units
        .iter()
        .map(|&unit| Some(board.centre(world.units[unit].at?)))
        .collect::<Option<_>>()?;
    let sum = (points.iter()).fold(Point::default(), |sum, &point| sum + point);
    let middle = sum * (1.0 / points.len() as f64);
    let step = match board {
        AnyBoard::Hex(map) => board.centre(target) - map.layout.centre(map.layout.hex_at(middle)),
        _ => (board.centre(target) - middle).rounded(1.0),
    };
    points
        .into_iter()
        .map(|point| board.position_at(point + step))
        .collect()
}

/// The way that troops face as they are first put on a table, if the enemy there is nearly due east or west.
fn sideways_facing(world: &World, units: &[UnitIx], at: Position) -> Option<Degrees> {
    let (side, at) = (world.units[*units.first()?].side, Point::try_from(at).ok()?);
    let enemies = world.units.iter().filter(|unit| unit.side != side);
    let way = Point::mean(enemies.filter_map(|unit| unit.at?.try_into().ok()))? - at;
    let are_new = units
        .iter()
        .any(|&unit| world.units[unit].entry_place().is_none());
    (are_new && way.x.abs() > 3.0 * way.y.abs()).then_some(Degrees(if way.x > 0.0 {
        90.0
    } else {
        270.0
    }))
}

fn in_line(world: &World, table: &Table, units: &[UnitIx], middle: Point) -> Vec<Position> {
    // A line that faces east or west is worked out on a table that is turned over on its diagonal.
    let is_sideways = sideways_facing(world, units, middle.into()).is_some();
    let turned = |at: Point| {
        if is_sideways {
            Point::new(at.y, at.x)
        } else {
            at
        }
    };
    let (size, middle) = (turned(table.size), turned(middle));
    let bases = units.iter().filter_map(|&unit| world.units[unit].base);
    let largest = bases.fold(Point::new(1.0, 1.0), |most, base| {
        Point::new(most.x.max(base.width), most.y.max(base.depth))
    });
    let pitch = Point::new((largest.x * 1.1).ceil(), (largest.y * 2.0).ceil());
    let in_rank = ((size.x * 0.6 / pitch.x) as usize).clamp(1, units.len().max(1));
    // Further ranks form toward the nearer edge, and the whole stays on the table.
    let rearward = if middle.y < size.y / 2.0 {
        -pitch.y
    } else {
        pitch.y
    };
    let (half, deep) = (
        pitch.x * in_rank as f64 / 2.0,
        rearward * (units.len().saturating_sub(1) / in_rank) as f64,
    );
    let x = middle.x.min(size.x - half).max(half);
    let y = middle.y.min(size.y - deep).max(-deep);
    let spots = (0..units.len()).map(|index| {
        let (rank, file) = (index / in_rank, index % in_rank);
        let files = in_rank.min(units.len() - rank * in_rank);
        let across = (file as f64 - (files - 1) as f64 / 2.0) * pitch.x;
        table
            .clamp(turned(Point::new(x + across, y + rank as f64 * rearward)))
            .into()
    });
    spots.collect()
}

fn spread(world: &World, map: &HexBoard, units: &[UnitIx], centre: Hex) -> Vec<Position> {
    let carried = BTreeSet::from_iter(units);
    let others = world
        .units
        .iter_enumerated()
        .filter(|(unit, _)| !carried.contains(unit));
    let taken: HashSet<Hex> = others
        .filter_map(|(_, unit)| unit.at?.try_into().ok())
        .collect();
    let is_open = |hex| {
        map.terrain(hex)
            .is_some_and(|terrain| world.terrain[terrain].kind != TerrainKind::Blocking)
    };
    let reach = (units.len() as f64).sqrt() as u32 + 3;
    let mut free: Vec<Hex> = map
        .layout
        .within(centre, reach)
        .filter(|&hex| is_open(hex) && !taken.contains(&hex))
        .collect();
    free.sort_by_key(|&hex| (map.layout.distance(centre, hex), hex));
    if free.is_empty() {
        free.push(centre);
    }
    free.into_iter()
        .cycle()
        .take(units.len())
        .map(Into::into)
        .collect()
}

/// The edits that put units at `places` about `target`. One that arrives later
/// will arrive there. If all that come on with a formation are among them, its arrival moves.
pub(in crate::map) fn put(
    cx: &ViewContext<'_>,
    world: &World,
    units: &[UnitIx],
    places: &[Position],
    target: Position,
) -> Vec<Edit> {
    let formation_of = |unit: UnitIx| world.units[unit].arrives?.with;
    let mut whole = BTreeSet::from_iter(units.iter().copied().filter_map(formation_of));
    let carried = BTreeSet::from_iter(units);
    for unit in world.units.keys().filter(|unit| !carried.contains(unit)) {
        if let Some(formation) = formation_of(unit) {
            whole.remove(&formation);
        }
    }
    let arrival_of = |formation: FormationIx| {
        let formation = FORCES.formations.key(&world.formations[formation].id);
        formation.key(UNIT.arrives)
    };
    let arrive = |arrives: KeyPath, at: Position| {
        [
            Edit::Remove(arrives.key(ARRIVAL.entry)),
            Edit::Set(arrives.key(ARRIVAL.at), world.board.write(at)),
        ]
    };
    let formations = whole.iter().map(|&formation| arrival_of(formation));
    let mut edits = Vec::from_iter(formations.flat_map(|arrives| arrive(arrives, target)));
    let facing = sideways_facing(world, units, target);
    for (&unit, &at) in units.iter().zip(places) {
        let path = things::unit_path(world, unit);
        edits.extend(facing.map(|facing| Edit::set(path.key(UNIT.facing), facing.0)));
        let (start, arrives) = (path.key(UNIT.at), path.key(UNIT.arrives));
        match formation_of(unit) {
            Some(formation) if whole.contains(&formation) => {}
            // It comes on when its formation does, at a place of its own.
            Some(formation) => {
                let shared = cx.get(&arrival_of(formation)).cloned();
                edits.push(Edit::Set(arrives.clone(), shared.unwrap_or_default()));
                edits.extend(arrive(arrives, at));
            }
            None if cx.get(&arrives).is_some() && cx.get(&start).is_none() => {
                edits.extend(arrive(arrives, at));
            }
            None => edits.push(Edit::Set(start, world.board.write(at))),
        }
    }
    edits
}
