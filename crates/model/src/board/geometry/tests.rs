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
