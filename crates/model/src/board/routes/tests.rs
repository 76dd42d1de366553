//! Ways are held against a search that tries every leg between every two corners.

use pathfinding::prelude::dijkstra;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::board::{Shape, TableUnit};
use crate::{Degrees, TerrainIx};

fn table(size: f64, walls: &[Polygon]) -> Table {
    let feature = |wall: &Polygon| Feature {
        id: String::new(),
        name: None,
        terrain: TerrainIx::from(0),
        kind: TerrainKind::Blocking,
        shape: Shape::Area(wall.clone()),
        gaps: Vec::new(),
    };
    Table {
        unit: TableUnit::Cm,
        size: Point::new(size, size),
        features: walls.iter().map(feature).collect(),
        strips: Default::default(),
        mazes: Default::default(),
    }
}

fn block(x: f64, y: f64, width: f64, depth: f64) -> Polygon {
    let corners = [[0.0, 0.0], [width, 0.0], [width, depth], [0.0, depth]];
    Polygon::new(corners.map(|[dx, dy]| Point::new(x + dx, y + dy)).into())
}

fn star(centre: Point, radii: &[f64]) -> Polygon {
    let bearing = |index: usize| Degrees(360.0 * index as f64 / radii.len() as f64);
    let corner = |(index, &radius)| centre + Point::toward(bearing(index)) * radius;
    Polygon::new(radii.iter().enumerate().map(corner).collect())
}

fn length(from: Point, way: &[Point]) -> f64 {
    let starts = [from].into_iter().chain(way.iter().copied());
    starts
        .zip(way)
        .map(|(start, &end)| start.distance(end))
        .sum()
}

fn length_by_brute_force(table: &Table, walls: &[&Polygon], ends: [Point; 2]) -> Option<f64> {
    let corners = walls.iter().flat_map(|wall| wall.corners()).copied();
    let points = ends.into_iter().chain(corners);
    let points = &Vec::from_iter(points.filter(|&point| table.holds(point)));
    let legs = |&here: &usize| {
        (1..points.len()).filter_map(move |next| {
            let leg = Segment(points[here], points[next]);
            let cost = (leg.length() * 1e9) as u64;
            table.is_clear(leg, walls).then_some((next, cost))
        })
    };
    dijkstra(&0, legs, |&here| here == 1).map(|(_, cost)| cost as f64 / 1e9)
}

/// Tries the ways between some points, from a corner, and from the middle of an edge.
fn assert_shortest(size: f64, walls: &[Polygon], points: &[Point]) {
    let table = table(size, walls);
    let walls: Vec<&Polygon> = walls.iter().collect();
    let edge = walls[0].edges().next().unwrap();
    let mut points = [points, &[edge.0, (edge.0 + edge.1) * 0.5]].concat();
    points.retain(|&point| table.holds(point) && table.blocker_at(point).is_none());
    for (&from, &to) in points.iter().zip(points.iter().cycle().skip(1)) {
        let best = length_by_brute_force(&table, &walls, [from, to]);
        let is_straight = table.is_clear(Segment(from, to), &walls);
        let among_all = (!is_straight).then(|| table.maze(&[]).way(from, to, &table));
        for way in among_all
            .into_iter()
            .chain([table.route(from, to, std::iter::empty())])
        {
            let found = way.as_ref().map(|way| length(from, way));
            let is_same = (found.unwrap_or(-1.0) - best.unwrap_or(-1.0)).abs() < 1e-4;
            assert!(
                is_same,
                "{from} to {to}: {way:?} is {found:?}, not {best:?}"
            );
            let stops = [vec![from], way.unwrap_or_default()].concat();
            let is_clear = |leg: &[Point]| table.is_clear(Segment(leg[0], leg[1]), &walls);
            assert!(stops.windows(2).all(is_clear), "{stops:?}");
        }
    }
}

fn whole(range: std::ops::Range<u8>) -> impl Strategy<Value = f64> {
    range.prop_map(f64::from)
}

proptest! {
    #![proptest_config(Config {
        cases: 60,
        rng_seed: RngSeed::Fixed(1645),
        failure_persistence: None,
        ..Config::default()
    })]

    /// On a coarse grid, walls touch, overlap, stand in line and meet the table's edge.
    #[test]
    fn the_way_among_blocks_is_the_shortest(
        blocks in prop::collection::vec((whole(0..9), whole(0..9), whole(1..5), whole(1..5)), 1..12),
        points in prop::collection::vec((whole(0..25), whole(0..25)), 5),
    ) {
        let walls = blocks.iter().map(|&(x, y, width, depth)| block(x, y, width, depth));
        let points = points.iter().map(|&(x, y)| Point::new(x, y) * 0.5);
        assert_shortest(12.0, &Vec::from_iter(walls), &Vec::from_iter(points));
    }

    #[test]
    fn the_way_among_ragged_shores_is_the_shortest(
        stars in prop::collection::vec(
            (10.0..90.0, 10.0..90.0, prop::collection::vec(4.0..30.0, 3..20)),
            1..5,
        ),
        points in prop::collection::vec((0.0..100.0, 0.0..100.0), 4),
    ) {
        let walls = stars.iter().map(|(x, y, radii)| star(Point::new(*x, *y), radii));
        let points = points.iter().map(|&(x, y)| Point::new(x, y));
        assert_shortest(100.0, &Vec::from_iter(walls), &Vec::from_iter(points));
    }
}

#[test]
fn the_way_round_a_lake_of_2000_points_is_two_tangents_and_an_arc() {
    let table = table(100.0, &[star(Point::new(50.0, 50.0), &[20.0; 2_000])]);
    let (from, to) = (Point::new(10.0, 50.0), Point::new(90.0, 50.0));
    let way = table.route(from, to, std::iter::empty()).unwrap();
    // From twice the radius, each tangent is 20 x the root of 3, and the arc a sixth of the shore.
    let expected = 40.0 * 3.0_f64.sqrt() + 20.0 * std::f64::consts::FRAC_PI_3;
    assert!((length(from, &way) - expected).abs() < 1e-3);
}

#[test]
fn a_way_along_a_terrace_turns_only_at_its_ends() {
    let houses = (0..3_000).map(|house| block(100.0 + f64::from(house), 100.0, 1.0, 4.0));
    let table = table(4_000.0, &Vec::from_iter(houses));
    let (from, to) = (Point::new(90.0, 101.0), Point::new(3_110.0, 101.0));
    assert_eq!(
        table.route(from, to, std::iter::empty()).unwrap(),
        [Point::new(100.0, 100.0), Point::new(3_100.0, 100.0), to]
    );
}
