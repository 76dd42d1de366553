//! The house rules of supply, entrenchment and air support.

use sandtable_engine::Setup;
use serde_json::{Value, json};

use super::lanes::{FRONT, Lanes, REPULSE, assert_says};
use crate::kit::{at, bundled, data, finish, said, unit};

/// Blue's supply comes from the west end of the first lane, and goes so many hexes.
fn supplied(lanes: Lanes, reach: u32) -> Lanes {
    lanes.set(&format!(
        "rules.supply={{ sources.blue = [[0, 0]], reach = {reach} }}"
    ))
}

/// Where a unit with an allowance of 10 gets to from column 8, with red far away.
fn march(lanes: Lanes) -> Value {
    let lanes = lanes
        .unit("blue-0", [8, 0], "")
        .unit("red-0", [FRONT, 2], "");
    at(
        &lanes.order("blue-0", "move = [[39, 0]]").play(&[]),
        "blue-0",
    )
}

#[test]
fn a_unit_beyond_the_reach_of_supply_has_half_its_move() {
    assert_eq!(march(Lanes::default()), json!([18, 0]));
    assert_eq!(march(supplied(Lanes::default(), 8)), json!([18, 0]));
    assert_eq!(march(supplied(Lanes::default(), 7)), json!([13, 0]));
}

#[test]
fn supply_runs_free_along_a_road_until_the_enemy_cuts_it() {
    let path = Vec::from_iter((0..7).map(|column| [column, 0]));
    let road = supplied(Lanes::default(), 2).set(&format!(
        "map.features.road={{ terrain = 'road', path = {path:?} }}"
    ));
    assert_eq!(march(road.clone()), json!([18, 0]));
    assert_eq!(march(road.unit("red-raider", [3, 0], "")), json!([13, 0]));
}

#[test]
fn want_of_supply_shifts_a_battle_against_the_side_that_lacks_it() {
    let duel = || Lanes::default().fresh("attack", 1);
    let game = supplied(duel(), 5).play(&[REPULSE]);
    assert_says(&game, "round", 0, "-2 for the attackers' want of supply");
    assert_eq!(unit(&game, "blue-0").value("supplied"), Some(&json!(false)));

    let game = duel()
        .set("rules.supply={ sources.red = [[39, 0]], reach = 5 }")
        .play(&[REPULSE]);
    assert_says(&game, "round", 0, "+1 for the defenders' want of supply");
}

#[test]
fn an_entrenched_unit_shifts_an_attack_on_it_and_does_nothing_else_in_its_turn() {
    let game = (Lanes::default().contact(0, 10))
        .set("rules.entrenchment.levels=2")
        .order("blue-0", "entrench = true")
        .order("blue-0", "entrench = true")
        .order("red-0", &format!("attack = [{}, 0]", FRONT - 1))
        .play(&[REPULSE]);
    assert_eq!(said(&game, "entrench").len(), 1);
    assert_eq!(said(&game, "order-refused").len(), 1);
    assert_says(&game, "round", 0, "-1 for entrenchment");
}

#[test]
fn air_points_add_to_an_attack_and_run_out() {
    let air = |row, points| format!("air = [{FRONT}, {row}], side = 'blue', points = {points}");
    let game = (Lanes::default().fresh("attack", 2))
        .set("rules.air={ points.blue = 3, attack = 5 }")
        .side_order(&air(0, 2))
        .side_order(&air(2, 2))
        .play(&[REPULSE; 2]);
    let attacks = Vec::from_iter(
        data(&game, "round")
            .iter()
            .map(|round| round["attack"].as_f64().unwrap()),
    );
    assert_eq!(attacks[0] - attacks[1], 10.0);
    assert_says(
        &game,
        "order-refused",
        0,
        "only 1 of this turn's air points",
    );
}

#[test]
fn the_commander_uses_all_three_at_kasserine_and_none_in_a_scenario_without_them() {
    let count = |name, kind| {
        let scenario = bundled(name, &[]);
        let play = |seed| finish(&scenario, &Setup::seeded(seed));
        (0..4)
            .map(|seed| said(&play(seed), kind).len())
            .sum::<usize>()
    };
    for kind in ["supply-lost", "entrench", "air"] {
        assert!(count("kasserine", kind) > 0, "{kind}");
        assert_eq!(count("compass", kind), 0, "{kind}");
    }
}

#[test]
fn a_side_may_start_dug_in() {
    let game = (Lanes::default().contact(0, 10))
        .set("rules.entrenchment.at_start.red=2")
        .order("blue-0", &format!("attack = [{FRONT}, 0]"))
        .play(&[REPULSE]);
    assert_says(&game, "round", 0, "-2 for entrenchment");
}

#[test]
fn a_unit_that_leaves_its_trenches_and_comes_back_has_lost_them() {
    let game = (Lanes::default()
        .unit("u", [3, 0], "")
        .unit("red", [0, 12], ""))
    .set("rules.entrenchment.at_start.blue=2")
    .order("u", "move = [[4, 0], [3, 0]]")
    .play(&[]);
    assert_eq!(at(&game, "u"), json!([3, 0]));
    assert_eq!(unit(&game, "u").value("entrenchment"), Some(&json!(0)));
}
