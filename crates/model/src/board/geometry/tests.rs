use super::*;
use crate::Degrees;

fn points(pairs: &[[f64; 2]]) -> Vec<Point> {
    pairs.iter().copied().map(Point::from).collect()
}

const DOWN: Segment = Segment(Point::new(5.0, 0.0), Point::new(5.0, 10.0));

#[test]
fn a_line_is_crossed_once_at_a_vertex_and_not_when_grazed() {
    let crossed = |line: &[[f64; 2]]| Polyline::new(points(line)).crossings(DOWN).len();
    assert_eq!(crossed(&[[0.0, 2.0], [5.0, 4.0], [9.0, 2.0]]), 1);
    assert_eq!(crossed(&[[0.0, 2.0], [5.0, 4.0], [0.0, 6.0]]), 0);
    assert_eq!(crossed(&[[0.0, 2.0], [9.0, 4.0], [0.0, 6.0]]), 2);
    assert_eq!(crossed(&[[5.0, 2.0], [5.0, 8.0]]), 0, "walking along it");
    assert_eq!(crossed(&[[0.0, 0.0], [9.0, 0.0]]), 0, "starting on it");
    assert_eq!(crossed(&[[0.0, 10.0], [9.0, 10.0]]), 1, "ending on it");
}

#[test]
fn an_edge_is_not_inside() {
    let square =
        |left: f64| Polygon::new(points(&[[left, 2.0], [9.0, 2.0], [9.0, 6.0], [left, 6.0]]));
    assert_eq!(Vec::from_iter(square(1.0).stretches(DOWN)), [(2.0, 6.0)]);
    assert_eq!(square(5.0).stretches(DOWN).next(), None);
    assert!(!square(5.0).holds(Point::new(5.0, 4.0)));
}

#[test]
fn bow_ties_and_slivers_are_not_simple() {
    let is_simple = |corners: &[[f64; 2]]| Polygon::new(points(corners)).is_simple();
    assert!(is_simple(&[[0.0, 0.0], [4.0, 0.0], [4.0, 4.0], [0.0, 0.0]]));
    assert!(!is_simple(&[
        [0.0, 0.0],
        [5.0, 4.0],
        [4.0, 0.0],
        [0.0, 3.0]
    ]));
    assert!(!is_simple(&[[0.0, 0.0], [2.0, 0.0], [4.0, 0.0]]));
}

#[test]
fn bearings_run_clockwise_from_the_top() {
    assert_eq!(Point::new(1.0, 0.0).bearing(), Degrees(90.0));
    assert_eq!(Point::new(-1.0, 0.0).bearing(), Degrees(270.0));
    assert!(Point::toward(Degrees(180.0)).distance(Point::new(0.0, 1.0)) < 1e-12);
}

/// A saw of 500 teeth, each 2 wide and 10 deep, whose tips are at the odd values of x.
fn saw() -> Vec<Point> {
    let corner = |x: u32| Point::new(x.into(), f64::from(x % 2 * 10));
    (0..=1_000).map(corner).collect()
}

#[test]
fn a_long_line_is_crossed_once_at_each_piece_that_a_leg_passes() {
    let line = Polyline::new(saw());
    let leg = Segment(Point::new(100.0, 5.0), Point::new(700.0, 5.0));
    let crossings = line.crossings(leg);
    assert_eq!(crossings.len(), 600);
    for (crossing, piece) in crossings.iter().zip(0..) {
        assert!((crossing.distance - (f64::from(piece) + 0.5)).abs() < 1e-9);
    }
}

#[test]
fn a_long_outline_holds_half_of_each_tooth_at_half_its_depth() {
    let back = [Point::new(1_000.0, -1.0), Point::new(0.0, -1.0)];
    let area = Polygon::new([&saw()[..], &back].concat());
    assert!(area.is_simple());
    for x in 0..1_000 {
        assert_eq!(area.holds(Point::new(x.into(), 5.0)), x % 2 == 1);
    }
    let leg = Segment(Point::new(100.0, 5.0), Point::new(700.0, 5.0));
    let inside: f64 = area.stretches(leg).map(|(from, to)| to - from).sum();
    assert!((inside - 300.0).abs() < 1e-6);
}
