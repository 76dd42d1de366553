//! Nudging, turning, aligning and spacing out what is selected.

use std::cell::Cell;

use sandtable_document::Edit;
use sandtable_model::board::Bounds;
use sandtable_model::paths::{FORCES, UNIT};
use sandtable_model::{AnyBoard, Hex, KeyPath, Point, Position, World};
use serde_json::Value;

use crate::ViewContext;
use crate::map::things;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::map) enum Arrangement {
    /// By so many steps of the grid, or hexes.
    Nudge(i8, i8),
    /// By so many notches clockwise, about the middle.
    Turn(i8),
    /// To a share of the way across all of them, from the left.
    Column(f64),
    /// The same, from the top.
    Row(f64),
    /// Evenly, in a line between the two that are furthest apart.
    SpaceOut,
}

impl Arrangement {
    /// The fewest things that it can be done to.
    pub(in crate::map) fn needs(self) -> usize {
        match self {
            Self::Nudge(..) | Self::Turn(_) => 1,
            Self::Column(_) | Self::Row(_) => 2,
            Self::SpaceOut => 3,
        }
    }
}

/// A value with its points or hexes put where `to` says, unless any would leave the board.
pub(super) fn moved(
    cx: &ViewContext<'_>,
    board: &AnyBoard,
    (path, value): &(KeyPath, Value),
    to: &dyn Fn(Point) -> Point,
) -> Option<Value> {
    let (mut value, is_off, size) = (value.clone(), Cell::new(false), board.size());
    let carry = |position| {
        let point = to(board.centre(position));
        let new = match position {
            Position::Location(_) => Some(position),
            Position::Hex(_) => board.position_at(point),
            Position::Point(_) => Some(point.rounded(0.1))
                .filter(|at| (0.0..=size.x).contains(&at.x) && (0.0..=size.y).contains(&at.y))
                .map(Into::into),
        };
        is_off.set(is_off.get() || new.is_none());
        new.unwrap_or(position)
    };
    things::move_positions(board, cx.field(path), &mut value, &carry);
    (!is_off.get()).then_some(value)
}

/// The step nearest to `step` that keeps a shape of hexes as it is.
pub(super) fn whole_step(board: &AnyBoard, from: Point, step: Point) -> Point {
    match board {
        AnyBoard::Hex(map) => {
            map.layout.centre(map.layout.hex_at(from + step))
                - map.layout.centre(map.layout.hex_at(from))
        }
        _ => step,
    }
}

pub(super) fn bounds(
    cx: &ViewContext<'_>,
    board: &AnyBoard,
    things: &[(KeyPath, Value)],
) -> Bounds {
    let positions = things
        .iter()
        .flat_map(|(path, value)| things::positions(board, cx.field(path), value));
    Bounds::around(&Vec::from_iter(positions.map(|at| board.centre(at))))
}

/// The step for each thing, which is given by its bounds.
fn steps(
    board: &AnyBoard,
    each: &[Bounds],
    all: Bounds,
    arrangement: Arrangement,
    grid: f64,
) -> Vec<Point> {
    let within = |bounds: &Bounds, share: f64| bounds.min + (bounds.max - bounds.min) * share;
    let gap = |own: &Bounds, share: f64| within(&all, share) - within(own, share);
    match (arrangement, board) {
        (Arrangement::Nudge(x, y), AnyBoard::Hex(map)) => {
            let from = map.layout.hex_at(all.min);
            let to = Hex::new(from.column + i32::from(x), from.row + i32::from(y));
            vec![map.layout.centre(to) - map.layout.centre(from); each.len()]
        }
        (Arrangement::Nudge(x, y), _) => vec![Point::new(x.into(), y.into()) * grid; each.len()],
        (Arrangement::Column(share), _) => each
            .iter()
            .map(|own| Point::new(gap(own, share).x, 0.0))
            .collect(),
        (Arrangement::Row(share), _) => each
            .iter()
            .map(|own| Point::new(0.0, gap(own, share).y))
            .collect(),
        (Arrangement::Turn(_), _) => Vec::new(),
        (Arrangement::SpaceOut, _) => {
            let size = all.max - all.min;
            let middle = |index: usize| within(&each[index], 0.5);
            let along = |index: usize| {
                if size.x >= size.y {
                    middle(index).x
                } else {
                    middle(index).y
                }
            };
            let mut order = Vec::from_iter(0..each.len());
            order.sort_by(|&a, &b| along(a).total_cmp(&along(b)));
            let (first, last) = (middle(order[0]), middle(order[each.len() - 1]));
            let mut steps = vec![Point::default(); each.len()];
            for (place, index) in order.into_iter().enumerate() {
                steps[index] = first + (last - first) * (place as f64 / (each.len() - 1) as f64)
                    - middle(index);
            }
            steps
        }
    }
}

/// The edits that arrange the selection. There are none if any of it would leave the board.
pub(in crate::map) fn edits(
    cx: &ViewContext<'_>,
    world: &World,
    arrangement: Arrangement,
    grid: f64,
) -> Option<Vec<Edit>> {
    let (board, mut held) = (&world.board, things::movable(cx, world, cx.selection));
    if held.len() < arrangement.needs() {
        return Some(Vec::new());
    }
    let all = bounds(cx, board, &held);
    if matches!(arrangement, Arrangement::Nudge(..) | Arrangement::Turn(_)) {
        held.extend(things::commanders(cx, world, cx.selection));
    }
    let each = Vec::from_iter(held.chunks(1).map(|thing| bounds(cx, board, thing)));
    let steps = steps(board, &each, all, arrangement, grid);
    let (notch, pivot) = match board {
        AnyBoard::Hex(map) => (
            60.0,
            map.layout
                .centre(map.layout.hex_at((all.min + all.max) * 0.5)),
        ),
        _ => (15.0, (all.min + all.max) * 0.5),
    };
    let mut edits = Vec::new();
    for (index, thing) in held.iter().enumerate() {
        let new = if let Arrangement::Turn(notches) = arrangement {
            let angle = notch * f64::from(notches);
            edits.extend(turned(cx, world, &thing.0, angle));
            let (sine, cosine) = angle.to_radians().sin_cos();
            moved(cx, board, thing, &|at| {
                pivot + (at - pivot) * cosine + (at - pivot).right() * sine
            })?
        } else {
            let first = things::positions(board, cx.field(&thing.0), &thing.1)
                .first()
                .map(|&at| board.centre(at));
            let step = whole_step(board, first.unwrap_or_default(), steps[index]);
            moved(cx, board, thing, &|at| at + step)?
        };
        edits.extend((new != thing.1).then(|| Edit::Set(thing.0.clone(), new)));
    }
    Some(edits)
}

/// The edit that turns the unit whose position is at `path`, if it has a facing.
fn turned(cx: &ViewContext<'_>, world: &World, path: &KeyPath, angle: f64) -> Option<Edit> {
    let entry = path.parent()?;
    let unit = &world.units[world.unit_named(FORCES.units.id_at(&entry)?)?];
    let facing = cx
        .get(&entry.key(UNIT.facing))
        .and_then(Value::as_f64)
        .unwrap_or(unit.facing.0);
    unit.base
        .map(|_| Edit::set(entry.key(UNIT.facing), (facing + angle).rem_euclid(360.0)))
}
