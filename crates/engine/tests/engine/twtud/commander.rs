//! How the automatic commander guards its objectives.

use serde_json::{Value, json};

use super::Skirmish;
use crate::kit;

/// Where blue's one unit on its own objective is after a turn, with the enemy on a dearer one next to it.
fn guard_after_a_turn(others: &[(&str, &str)]) -> Value {
    let units = [
        ("guard", "type = 'regulars'"),
        ("red", "type = 'militia', at = 'east'"),
    ];
    let skirmish = Skirmish {
        units: &[&units, others].concat(),
        set: &[
            "orders.others='auto'",
            "orders.plans.red={ formation = 'red', stance = 'defend' }",
            "scenario.objectives.field={ at = 'field', points = 1, held_by = 'blue' }",
            "scenario.objectives.east={ at = 'east', points = 9, held_by = 'red' }",
        ],
        ..Skirmish::default()
    };
    kit::at(&skirmish.play(&[]), "guard")
}

#[test]
fn no_guard_stays_behind_for_an_enemy_that_is_already_engaged() {
    assert_eq!(guard_after_a_turn(&[]), json!("field"));
    let van = ("van", "type = 'regulars', at = 'east'");
    assert_eq!(guard_after_a_turn(&[van]), json!("east"));
}
