//! Costs, stacking, closed regions, arrivals and overruns.

use serde_json::json;

use super::lanes::{FRONT, Lanes, assert_says};
use crate::kit::{at, said, unit};

/// `u` at [0, 0], ordered along its lane to [20, 0].
fn march(values: &str) -> Lanes {
    let lanes = Lanes::default().unit("red", [FRONT, 12], "");
    lanes
        .unit("u", [0, 0], values)
        .order("u", "move = [[20, 0]]")
}

/// `u` next to a defence of 4, ordered to overrun it.
fn overrun(attack: f64) -> Lanes {
    let lanes = Lanes::default().unit("red", [FRONT, 0], "");
    let lanes = lanes.unit("u", [FRONT - 1, 0], &format!("attack = {attack}"));
    lanes.order("u", "overrun = [25, 0]")
}

#[test]
fn a_unit_that_cannot_pay_for_a_hex_stays_out() {
    let game = march("").set("map.hexes.'9,0'='sand'").play(&[]);
    assert_eq!(at(&game, "u"), json!([8, 0]));
    assert_says(&game, "move", 0, "[9, 0] costs 3");
}

#[test]
fn a_hexside_adds_to_the_hex_by_mobility_and_a_road_replaces_both() {
    let river = "map.features.river={ terrain = 'river', edges = [[[2, 0], [3, 0]]] }";
    let bridge = "map.features.bridge={ terrain = 'road', path = [[2, 0], [3, 0]] }";
    let end = |lanes: Lanes| at(&lanes.play(&[]), "u");
    assert_eq!(end(march("").set(river)), json!([8, 0]));
    assert_eq!(end(march("motorized = true").set(river)), json!([6, 0]));
    assert_eq!(
        end(march("motorized = true").set(river).set(bridge)),
        json!([10, 0])
    );
}

#[test]
fn terrain_that_bars_vehicles_lets_foot_through() {
    let marsh = "map.hexes.'3,0'='marsh'";
    assert_eq!(at(&march("").set(marsh).play(&[]), "u"), json!([6, 0]));
    let game = march("motorized = true").set(marsh).play(&[]);
    assert_says(&game, "order-refused", 0, "bars every way");
}

#[test]
fn units_pass_through_a_full_hex_but_do_not_stop_in_one() {
    let lanes = march("").unit("a", [4, 0], "").unit("b", [10, 0], "");
    let game = lanes.set("rules.movement.stacking=1").play(&[]);
    assert_eq!(at(&game, "u"), json!([9, 0]));
    assert_says(&game, "move", 0, "[10, 0] has no room");
}

#[test]
fn leaving_a_zone_of_control_costs_more() {
    let game = Lanes::default()
        .contact(0, 10)
        .order("blue-0", "move = [[0, 0]]")
        .play(&[]);
    assert_eq!(at(&game, "blue-0"), json!([16, 0]));
}

#[test]
fn a_closed_region_is_not_entered() {
    let neutral = "map.regions.neutral={ hexes = [[20, 0]], closed_to = ['blue'] }";
    assert_says(
        &march("").set(neutral).play(&[]),
        "order-refused",
        0,
        "which is closed",
    );
}

#[test]
fn a_path_goes_round_a_stamped_hex_when_that_is_cheaper() {
    let game = Lanes::default()
        .set("map.hexes={ '24,1' = 'clear', '25,1' = 'clear', '26,1' = 'clear' }")
        .set("rules.combat.break_percent=10")
        .unit("red", [FRONT, 0], "")
        .unit("red-far", [0, 12], "")
        .unit("leader", [17, 0], "attack = 30")
        .unit("follower", [24, 0], "")
        .order("leader", "move = [[24, 0]]")
        .order("leader", "overrun = [25, 0]")
        .order("follower", "move = [[26, 0]]")
        .play(&[]);
    assert_says(&game, "stamp", 0, "is stamped 10");
    assert_says(&game, "move", 2, "follower moves to [26, 0] for 4 MP");
}

#[test]
fn an_overrun_needs_its_odds_and_open_ground() {
    let game = overrun(24.0).play(&[]);
    assert_eq!(
        [at(&game, "u"), at(&game, "red")],
        [json!([25, 0]), json!([26, 0])]
    );
    assert_eq!(unit(&game, "red").strength, 900);
    assert_says(
        &overrun(23.9).play(&[]),
        "order-refused",
        0,
        "short of the 6 to 1",
    );
    let town = overrun(24.0).set("map.hexes.'25,0'='town'");
    assert_says(&town.play(&[]), "order-refused", 0, "terrain shields");
    assert_eq!(
        said(
            &town.set("rules.overrun.into_cover=true").play(&[]),
            "overrun"
        )
        .len(),
        1
    );
}

#[test]
fn an_overrun_destroys_what_cannot_retreat() {
    let game = overrun(24.0).unit("anvil", [FRONT + 1, 0], "").play(&[]);
    assert_eq!(unit(&game, "red").strength, 0);
}

#[test]
fn an_overrun_leaves_no_stamp_under_the_older_rule_or_when_it_is_not_late() {
    let stamps = |lanes: Lanes| said(&lanes.play(&[]), "stamp").len();
    assert_eq!(stamps(overrun(24.0)), 1);
    assert_eq!(stamps(overrun(24.0).set("rules.time.advance='longest'")), 0);
    // 3 MP are less than a tenth of 31.
    assert_eq!(stamps(overrun(24.0).set("forces.units.u.move=31")), 0);
}

#[test]
fn an_arrival_waits_while_the_enemy_holds_its_hex() {
    let late = |at| {
        let unit =
            format!("formation = 'blue', type = 'armor', arrives = {{ turn = 1, at = {at} }}");
        march("")
            .set(&format!("forces.units.late={{ {unit} }}"))
            .play(&[])
    };
    assert_eq!(at(&late("[25, 12]"), "late"), json!(null));
    assert_eq!(at(&late("[24, 12]"), "late"), json!([24, 12]));
}
