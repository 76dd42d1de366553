//! Planned moves that would be refused, or that lead nowhere.

use std::collections::BTreeMap;

use sandtable_model::board::{Feature, Segment};
use sandtable_model::paths::{MAP, ORDERS};
use sandtable_model::systems::ecw::{Action, Ecw};
use sandtable_model::{Linked, Point, Problems, Turn, UnitIx};

use super::obstacles::cost_path;
use crate::checks::orders::{first_turn, futile};
use crate::checks::reach::Start;
use crate::checks::table_reach::BRINK;

pub(super) fn check(scenario: &Linked<Ecw>, problems: &mut Problems) {
    let world = &scenario.world;
    let mut ordered = BTreeMap::new();
    for order in &scenario.orders {
        let Action::Move {
            unit: ix,
            waypoints,
            ..
        } = &order.action
        else {
            continue;
        };
        let (unit, turn) = (&world.units[*ix], order.turn);
        let id = &unit.id;
        let path = |index| ORDERS.orders.path().index(index);
        let first = *ordered.entry((*ix, turn)).or_insert(order.index);
        let warn = |key, message| futile(order.index, key, unit, message).given(path(order.index));
        let warning = if first != order.index {
            warn(
                "unit",
                format!("`{id}` already has an order in turn {turn}"),
            )
            .given(path(first))
            .related(path(first).key("unit"), "its first order")
            .help("list all its waypoints in one `move`, or give this order a later `turn`")
        } else if !waypoints.is_empty() && scenario.stats[*ix].allowance.0 == 0.0 {
            warn("move", format!("`{id}` cannot move, since its `move` is 0"))
                .on_key()
                .help("order another unit, or raise its `move`")
        } else if let Some(line) = barrier(scenario, *ix, turn, waypoints) {
            let barred = warn("move", format!("`{id}` can never cross `{}`", line.id))
                .on_key()
                .given(MAP.path())
                .help("add waypoints that lead round it or through a gap");
            if scenario.stats[*ix].crosses_obstacles {
                let cost = cost_path(world, line.terrain, unit.unit_type);
                barred.related(cost, "more than its whole move")
            } else {
                barred.related(MAP.features.key(&line.id), "the obstacle")
            }
        } else {
            continue;
        };
        problems.report(warning);
    }
}

/// The first line on a move's way that the unit can never cross. Where the move starts is known
/// only in the unit's first turn.
fn barrier<'s>(
    scenario: &'s Linked<Ecw>,
    ix: UnitIx,
    turn: Turn,
    waypoints: &[Point],
) -> Option<&'s Feature> {
    let (world, table) = (&scenario.world, &scenario.board);
    let unit = &world.units[ix];
    let start = Start::of(unit, world).filter(|_| first_turn(unit) == Some(turn));
    let start = start.and_then(|start| Point::try_from(start.at).ok());
    let mut stops = start.into_iter().chain(waypoints.iter().copied());
    let mut here = stops.next()?;
    for stop in stops {
        for next in table.route(here, stop, world.surely_closed(unit.side, turn))? {
            let leg = Segment(std::mem::replace(&mut here, next), next);
            let bars = |(distance, line): &(f64, &Feature)| {
                *distance < leg.length() - BRINK
                    && scenario.crossing_cost(ix, line.terrain).is_none()
            };
            if let Some((_, line)) = table.obstacles(leg).into_iter().find(bars) {
                return Some(line);
            }
        }
    }
    None
}
