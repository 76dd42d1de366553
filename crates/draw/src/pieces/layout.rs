//! Where each unit is drawn: stacked in its hex, ranked below its location, or on its base.

use std::collections::BTreeMap;

use sandtable_model::{AnyBoard, Hex, LocationIx, Point, Position, World};

use super::{LEAST_FOR_FACE, Piece, Placement};
use crate::shape::Axes;
use crate::{Viewport, location_radius};

/// The counters of a stack that can be seen. Any others lie under the lowest of them.
pub(super) const STACK_SHOWN: u32 = 4;
/// A counter's side, as a share of a hex's width.
const COUNTER_IN_HEX: f64 = 0.72;
/// No unit is drawn smaller than this, in dots.
pub(super) const LEAST_SIZE: f64 = 2.5;

pub(crate) fn lay_out(world: &World, placements: &[Placement], viewport: &Viewport) -> Vec<Piece> {
    let counter = match &world.board {
        AnyBoard::Hex(_) => COUNTER_IN_HEX,
        AnyBoard::Locations(map) => location_radius(map) * 1.3,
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

    // Counters too small for a face are not fanned out, which saves sorting a whole army.
    let shows_stacks = viewport.resolves(side, LEAST_FOR_FACE);
    let mut pieces = Vec::with_capacity(if shows_stacks { 0 } else { placements.len() });
    let mut in_hexes: Vec<(Hex, usize)> = Vec::new();
    let mut at_locations: BTreeMap<LocationIx, Vec<Placement>> = BTreeMap::new();
    let mut loose = Vec::new();
    for (index, &placement) in placements.iter().enumerate() {
        if let Position::Hex(hex) = placement.at {
            let is_in_sight = columns.contains(&hex.column) && rows.contains(&hex.row);
            if is_in_sight && shows_stacks {
                in_hexes.push((hex, index));
            } else if is_in_sight {
                pieces.push(square(placement, dots(placement.at), 0, 1));
            }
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
            (_, None) => loose.extend(
                viewport
                    .shows(centre, side)
                    .then(|| square(placement, centre, 0, 1)),
            ),
        }
    }

    in_hexes.sort_unstable();
    for stack in in_hexes.chunk_by(|a, b| a.0 == b.0) {
        let (count, centre) = (stack.len() as u32, dots(stack[0].0.into()));
        let middle = f64::from(count.min(STACK_SHOWN) - 1) / 2.0;
        for (&(_, index), above) in stack.iter().zip((0..count).rev()) {
            let shift = (f64::from(above.min(STACK_SHOWN - 1)) - middle) * side * 0.075;
            pieces.push(square(
                placements[index],
                centre + Point::new(shift, shift),
                above,
                count,
            ));
        }
    }
    for (location, mut present) in at_locations {
        present.sort_by_key(|placement| world.units[placement.unit].side);
        let (pitch, in_rank) = (
            side * 1.07,
            (present.len() as f64 * 1.8).sqrt().ceil() as usize,
        );
        let mut middle = dots(location.into()) + Point::new(0.0, side * 0.85);
        let sides = present.chunk_by(|a, b| world.units[a.unit].side == world.units[b.unit].side);
        for rank in sides.flat_map(|units| units.chunks(in_rank)) {
            for (file, &placement) in rank.iter().enumerate() {
                let centre =
                    middle + Point::new((file as f64 - (rank.len() - 1) as f64 / 2.0) * pitch, 0.0);
                pieces.extend(
                    viewport
                        .shows(centre, side)
                        .then(|| square(placement, centre, 0, 1)),
                );
            }
            middle.y += pitch;
        }
    }
    pieces.extend(loose);
    pieces
}
