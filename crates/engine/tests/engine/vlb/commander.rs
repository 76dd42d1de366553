//! How the automatic commander uses the ground.

use sandtable_engine::Game;
use serde_json::json;

use super::{area, play, table, unit};
use crate::kit;

/// Ten bounds in which Blue has a plan for a place at (1400, 1000), and Red stays where it is.
fn with_plan(stance: &str, features: &str, units: &str, radius: u32) -> Game {
    let place = format!(
        "scenario.objectives.place={{ at = [1400, 1000], radius = {radius}, held_by = 'blue' }}"
    );
    let settings = [
        "orders.others='auto'",
        &place,
        &format!(
            "orders.plans.blue={{ formation = 'blue', stance = '{stance}', objective = 'place' }}"
        ),
        "orders.plans.stay={ formation = 'red', stance = 'reserve' }",
    ];
    play(&table(features, units, ""), &settings, &[], 10)
}

#[test]
fn a_garrison_that_covers_the_place_it_defends_stays_behind_its_walls() {
    let units = unit("garrison", "blue", [1000, 1300], "") + &unit("line", "blue", [1400, 900], "");
    let game = with_plan(
        "defend",
        &area("farm", [940, 1250], [1060, 1350]),
        &units,
        150,
    );
    assert_eq!(kit::at(&game, "garrison"), json!([1000, 1300]));
}

#[test]
fn foot_defend_from_behind_a_ridge_and_guns_from_on_it() {
    let ridge = area("ridge", [1300, 950], [1500, 1050]);
    let depth = |kind: &str| {
        let units = unit("a", "blue", [1400, 1000], &format!("type = '{kind}'"))
            + &unit("enemy", "red", [1400, 1700], "");
        kit::at(&with_plan("defend", &ridge, &units, 300), "a")[1]
            .as_f64()
            .unwrap()
    };
    assert!(depth("infantry") < 950.0);
    assert!((950.0..=1050.0).contains(&depth("artillery")));
}

#[test]
fn foot_go_out_against_half_their_number_unless_those_are_behind_walls() {
    let units = unit("a", "blue", [1400, 1000], "strength = 1200")
        + &unit("enemy", "red", [1400, 1400], "strength = 600");
    let goes_out = |features: &str| {
        let game = with_plan("attack", features, &units, 150);
        game.events().any(|event| event.kind() == "morale")
    };
    assert!(goes_out(""));
    assert!(!goes_out(&area("farm", [1340, 1360], [1460, 1460])));
}
