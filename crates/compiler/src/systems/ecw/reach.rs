//! Whether any unit can get to each objective, with the best dice and nothing in its way but
//! blocking terrain and the lines that it can never cross.

use sandtable_model::board::{Feature, Shape, Table};
use sandtable_model::systems::ecw::Ecw;
use sandtable_model::{Linked, Point, Problems};

use crate::checks::cut_off;
use crate::checks::reach::{Start, report_unreachable};
use crate::checks::table_reach::{Range, is_cut_off, is_reachable};

pub(super) fn check(scenario: &Linked<Ecw>, problems: &mut Problems) {
    let (world, rules) = (&scenario.world, &scenario.rules);
    let faces = rules.average_die.iter().filter(|_| rules.variable_movement);
    let best_throw = faces
        .clone()
        .max()
        .zip(faces.min())
        .map_or(0, |(high, low)| high - low);
    let table = &scenario.board;
    let divides: Vec<_> = table
        .features
        .iter()
        .filter(|feature| divides(feature, table))
        .collect();
    let ranges = world.units.iter_enumerated().filter_map(|(ix, unit)| {
        let start = Start::of(unit, world)?;
        let a_turn = scenario.stats[ix].allowance.0 + f64::from(best_throw);
        let bars = |line: &&Feature| scenario.crossing_cost(ix, line.terrain).is_none();
        Some(Range {
            side: unit.side,
            from: Point::try_from(start.at).ok()?,
            length: a_turn * f64::from(start.turns),
            barriers: divides.iter().copied().filter(bars).collect(),
        })
    });
    let ranges: Vec<_> = ranges.collect();

    report_unreachable(world, problems, |objective| {
        is_reachable(objective, &scenario.board, &ranges)
    });
    cut_off::check(world, problems, |side, goals| {
        is_cut_off(side, goals, &ranges, table, world)
    });
}

/// Whether a line cuts the table in two: it has no gap, and runs from edge to edge or in a ring.
fn divides(feature: &Feature, table: &Table) -> bool {
    let Shape::Line(line) = &feature.shape else {
        return false;
    };
    let is_at_edge = |end: &Point| {
        end.x <= 0.0 || end.y <= 0.0 || end.x >= table.size.x || end.y >= table.size.y
    };
    feature.gaps.is_empty()
        && matches!(line.points(), [a, .., b] if a == b || is_at_edge(a) && is_at_edge(b))
}
