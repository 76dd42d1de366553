//! How the automatic commander keeps a front.

use super::Front;
use crate::kit;

/// The furthest east that the army about (3, 5) goes in a turn, with a friend at (15, 5) and the
/// enemy south of the ground between them.
fn reach(fort: &[(&str, &str, &str, [i32; 2])]) -> i64 {
    let troops = [
        ("w1", "b-west", "corps", [3, 5]),
        ("w2", "b-west", "corps", [3, 4]),
        ("w3", "b-west", "corps", [2, 5]),
        ("e1", "b-east", "corps", [15, 5]),
        ("r1", "r", "corps", [8, 11]),
    ];
    let game = Front {
        armies: &[("b-west", [3, 5]), ("b-east", [15, 5]), ("r", [8, 11])],
        units: &[&troops, fort].concat(),
        overrides: &[
            "orders.others='auto'",
            "orders.plans.west={ formation = 'b-west', stance = 'defend', at = [3, 5] }",
            "orders.plans.east={ formation = 'b-east', stance = 'reserve' }",
            "orders.plans.red={ formation = 'r', stance = 'reserve' }",
        ],
        ..Front::default()
    }
    .play(1, &[]);
    let columns = ["w1", "w2", "w3"].map(|id| kit::at(&game, id)[0].as_i64().unwrap());
    columns.into_iter().max().unwrap()
}

#[test]
fn an_army_reaches_for_a_distant_neighbour_unless_it_is_a_fortresss_garrison() {
    // A defence stands up to two hexes before its place, and its units one to a side of that.
    assert!(reach(&[]) > 6);
    assert!(reach(&[("fort", "b-west", "fort", [3, 5])]) <= 6);
}
