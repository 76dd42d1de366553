//! Priorities, initiative and reserves, beyond the worked examples.

use super::examples::{TRACK, TWO_POINTS};
use super::{Front, assert_said};
use crate::kit;

#[test]
fn a_tie_is_rolled_again() {
    let game = TRACK.play(1, &[4, 4, 2, 1]);
    assert_said(&game, "initiative", &["blue 4, red 4", "blue 2, red 1"]);
    assert_said(&game, "activation", &["Box 1 for blue: b1."]);
}

#[test]
fn points_spent_to_win_cannot_also_move_the_box() {
    let orders = "{ bid = 'blue', points = 2 }, { activate = ['b2'] }";
    let game = Front {
        setup: TWO_POINTS,
        orders,
        ..TRACK
    }
    .play(1, &[3, 4]);
    assert_said(
        &game,
        "activation",
        &["Box 1 for blue: b2 from box 2, spending 0 points and conceding 1"],
    );
}

#[test]
fn the_side_behind_spends_first_and_the_other_may_answer() {
    let setup = format!("{TWO_POINTS}\nmodifiers.counter = {{ side = 'red', initiative = 3 }}");
    let orders = "{ bid = 'red', points = 3 }, { bid = 'blue', points = 2 }";
    let game = Front {
        setup: &setup,
        orders,
        ..TRACK
    }
    .play(1, &[3, 4]);
    assert_said(&game, "bid", &["for blue, making 5", "for red, making 7"]);
    assert_said(&game, "activation", &["Box 2 for red"]);
}

#[test]
fn a_difference_over_five_is_five() {
    let setup = "modifiers.edge = { side = 'blue', initiative = 9 }";
    let game = Front {
        setup,
        orders: "{ bid = 'blue', points = 9 }",
        ..TRACK
    }
    .play(1, &[3, 4]);
    assert_said(&game, "activation", &["Box 5 for blue: b5."]);
}

#[test]
fn priorities_can_be_changed_only_in_balance() {
    let orders = "{ priorities = { b5 = 1 } }, { priorities = { b5 = 1, b1 = 5 } }";
    let game = Front { orders, ..TRACK }.play(1, &[2, 1]);
    assert_said(
        &game,
        "order-refused",
        &["add up to 13, and must add up to 15"],
    );
    assert_said(&game, "activation", &["Box 1 for blue: b5."]);
}

#[test]
fn an_army_goes_into_reserve_once_a_subphase() {
    let orders = "{ reserve = 'b1' }, { activate = ['b4'] }, { reserve = 'b1' }";
    let game = Front { orders, ..TRACK }.play(1, &[2, 1, 5, 1, 4, 1]);
    assert_said(&game, "order-refused", &["b1 has been in reserve once"]);
}

#[test]
fn a_side_left_alone_coordinates_for_free_and_reserves_act_last() {
    // Red's only army goes into reserve, and so does not count as left.
    let orders =
        "{ reserve = 'r' }, { activate = ['b5', 'b1'] }, { activate = ['b2', 'b3', 'b4'] }";
    let game = Front { orders, ..TRACK }.play(1, &[1, 4]);
    assert_eq!(kit::said(&game, "initiative").len(), 1);
    assert_said(
        &game,
        "operations",
        &[
            "b5 and b1 act together",
            "b2, b3 and b4",
            "The reserves act last: r.",
        ],
    );

    let game = Front {
        orders: "{ activate = ['b5', 'b1'] }",
        ..TRACK
    }
    .play(1, &[4, 1]);
    assert_said(
        &game,
        "order-refused",
        &["only once the enemy has none left"],
    );
}

#[test]
fn only_the_assigned_part_of_an_army_acts_in_the_offensive_subphase() {
    let game = Front {
        units: &[("in", "b1", "corps", [1, 0]), ("out", "b1", "corps", [1, 1])],
        setup: "offensives.push = { nation = 'blue', units = ['in'], targets = [[9, 9]], running = true }",
        orders: "{ tempo = 'offensive', unit = 'in', move = [[2, 0]] }, \
                 { tempo = 'offensive', unit = 'out', move = [[2, 1]] }",
        ..TRACK
    }
    .play(1, &[]);
    assert_eq!(
        [kit::at(&game, "in"), kit::at(&game, "out")],
        [[2, 0], [1, 1]].map(|at| serde_json::json!(at))
    );
}
