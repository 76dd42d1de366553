//! Where each unit is drawn: stacked in its hex, ranked beside its location, or on its base.

use std::collections::BTreeMap;
use std::ops::Range;

use sandtable_model::{AnyBoard, Hex, LocationIx, Point, Position, World};

use super::ranks::{self, Ranks};
use super::{LEAST_FOR_FACE, Piece, Placement};
use crate::shape::Axes;
use crate::{Viewport, location_radius};

/// The counters of a stack that can be seen. Any others lie under the lowest of them.
pub(super) const STACK_SHOWN: u32 = 4;
/// A counter's side, as a share of a hex's width.
const COUNTER_IN_HEX: f64 = 0.72;
/// No unit is drawn smaller than this, in dots.
const LEAST_SIZE: f64 = 3.0;
/// Of the counters in a square this many dots wide, a screen shows only the top one.
const SPOT: f64 = 4.0;
/// With more locations than this, counters too small for a face are not fitted between them.
const ALWAYS_FITTED: usize = 200;

pub(crate) fn lay_out(world: &World, placements: &[Placement], viewport: &Viewport) -> Vec<Piece> {
    let counter = match &world.board {
        AnyBoard::Hex(_) => COUNTER_IN_HEX,
        AnyBoard::Locations(map) => location_radius(map) * ranks::COUNTER,
        AnyBoard::Table(table) => table.size.x.max(table.size.y) / 36.0,
    };
    let side = (counter * viewport.scale).max(LEAST_SIZE);
    let [a, b, c, d] = Axes::upright(Point::default(), side).rectangle(0.5, 0.5);
    let square = |placement, centre: Point, above, stack| {
        let corners = [centre + a, centre + b, centre + c, centre + d];
        Piece {
            placement,
            corners,
            above,
            stack,
        }
    };
    let dots = |at| viewport.to_dots(world.board.centre(at));

    let (columns, rows) = match &world.board {
        AnyBoard::Hex(map) => viewport.hexes_in_sight(map),
        _ => Default::default(),
    };

    let mut pieces = Vec::new();
    let mut in_hexes: Vec<(Hex, usize)> = Vec::new();
    let lone = |placement, centre| {
        viewport
            .shows(centre, side)
            .then(|| square(placement, centre, 0, 1))
    };
    let mut at_locations: BTreeMap<LocationIx, Vec<Placement>> = BTreeMap::new();
    let mut loose = Vec::new();
    for (index, &placement) in placements.iter().enumerate() {
        if let Position::Hex(hex) = placement.at {
            let is_in_sight = columns.contains(&hex.column) && rows.contains(&hex.row);
            in_hexes.extend(is_in_sight.then_some((hex, index)));
            continue;
        }
        let centre = dots(placement.at);
        match (placement.at, world.units[placement.unit].base) {
            (Position::Location(location), _) => {
                at_locations.entry(location).or_default().push(placement)
            }
            (_, Some(base)) => {
                let [x, y] = [base.width, base.depth]
                    .map(|length| (length * viewport.scale).max(LEAST_SIZE) / 2.0);
                let corners =
                    Axes::along(centre, Point::toward(placement.facing).right()).rectangle(x, y);
                loose.extend(viewport.shows(centre, x + y + 60.0).then_some(Piece {
                    placement,
                    corners,
                    above: 0,
                    stack: 1,
                }));
            }
            (_, None) => loose.extend(lone(placement, centre)),
        }
    }

    // Troops lie on top, or a hex with their headquarters or a fort would look unguarded.
    let is_troops = |index: usize| world.units[placements[index].unit].symbol.is_troops();
    if viewport.resolves(side, LEAST_FOR_FACE) {
        in_hexes.sort_unstable_by_key(|&(hex, index)| (hex, is_troops(index), index));
    } else {
        in_hexes.sort_by_key(|&(_, index)| is_troops(index));
        keep_tops(&mut in_hexes, (columns, rows), viewport.scale);
    }
    for stack in in_hexes.chunk_by(|a, b| a.0 == b.0) {
        let (count, centre) = (stack.len() as u32, dots(stack[0].0.into()));
        let middle = f64::from(count.min(STACK_SHOWN) - 1) / 2.0;
        for (&(_, index), above) in stack.iter().zip((0..count).rev()) {
            let shift = (f64::from(above.min(STACK_SHOWN - 1)) - middle) * side * 0.075;
            let at = centre + Point::new(shift, shift);
            pieces.push(square(placements[index], at, above, count));
        }
    }
    for (location, mut present) in at_locations {
        let AnyBoard::Locations(map) = &world.board else {
            continue;
        };
        present.sort_by_key(|placement| world.units[placement.unit].side);
        let sides = present.chunk_by(|a, b| world.units[a.unit].side == world.units[b.unit].side);
        let counts = Vec::from_iter(sides.clone().map(<[_]>::len));
        let is_rough =
            map.locations.len() > ALWAYS_FITTED && !viewport.resolves(side, LEAST_FOR_FACE);
        if !viewport.shows(dots(location.into()), side * (present.len() + 3) as f64) {
            continue;
        }
        let ranks = Ranks::new(map, location, &counts, is_rough);
        for (rank, units) in sides
            .flat_map(|units| units.chunks(ranks.files))
            .enumerate()
        {
            for (file, &placement) in units.iter().enumerate() {
                let centre = viewport.to_dots(ranks.middle(rank, file, units.len()));
                let corners = Axes::upright(centre, (ranks.side * viewport.scale).max(LEAST_SIZE))
                    .rectangle(0.5, 0.5);
                pieces.extend(lone(placement, centre).map(|piece| Piece { corners, ..piece }));
            }
        }
    }
    pieces.extend(loose);
    pieces
}

/// Leaves, of counters too small for a face, the last in each hex or spot. Spots are counted from
/// the map's corner, so that they hold still while it is panned.
fn keep_tops(in_hexes: &mut Vec<(Hex, usize)>, sight: (Range<i32>, Range<i32>), scale: f64) {
    if in_hexes.is_empty() {
        return;
    }
    let stride = (SPOT / scale).ceil().clamp(1.0, 1000.0) as i32;
    let spots = |hexes: Range<i32>| hexes.start / stride..hexes.end / stride + 1;
    let (columns, rows) = (spots(sight.0), spots(sight.1));
    let mut is_taken = vec![false; columns.len() * rows.len()];
    in_hexes.reverse();
    in_hexes.retain(|(hex, _)| {
        let x = hex.column / stride - columns.start;
        let y = hex.row / stride - rows.start;
        !std::mem::replace(&mut is_taken[y as usize * columns.len() + x as usize], true)
    });
}
