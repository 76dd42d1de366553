//! How the automatic commander uses the ground, and leaves it.

use sandtable_engine::Game;
use serde_json::json;

use super::{area, play, table, unit};
use crate::kit;

/// Ten bounds in which Blue has a plan for a place at (1400, 1000), and Red stays where it is.
fn with_plan(stance: &str, features: &str, units: &str, radius: u32) -> Game {
    play_plans(stance, features, units, radius, 10)
}

fn play_plans(stance: &str, features: &str, units: &str, radius: u32, bounds: u32) -> Game {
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
    play(&table(features, units, ""), &settings, &[], bounds)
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

#[test]
fn nobody_is_sent_onto_a_place_that_a_garrison_holds() {
    let features =
        area("village", [1290, 910], [1510, 1090]) + &area("ridge", [600, 400], [2900, 650]);
    let units = unit("garrison", "blue", [1400, 1000], "")
        + &unit("near", "blue", [1600, 550], "")
        + &unit("wing", "blue", [2100, 550], "")
        + &unit("far-wing", "blue", [2600, 550], "")
        + &unit("enemy", "red", [1400, 2200], "");
    let game = with_plan("defend", &features, &units, 150);
    assert!(kit::at(&game, "near")[1].as_f64().unwrap() < 940.0);
    // Nor does the line give up its ridge for the valley.
    for (id, x) in [("wing", 2100), ("far-wing", 2600)] {
        assert_eq!(kit::at(&game, id), json!([x, 550]), "{id}");
    }
}

#[test]
fn guns_go_up_onto_a_ridge_that_their_foot_go_behind() {
    let units = unit("foot", "blue", [1400, 1050], "")
        + &unit("guns", "blue", [1650, 900], "type = 'artillery'")
        + &unit("enemy", "red", [1400, 1700], "");
    let ridge = area("ridge", [1300, 1000], [2200, 1100]);
    let game = with_plan("defend", &ridge, &units, 300);
    let depth = |id| kit::at(&game, id)[1].as_f64().unwrap();
    assert!(depth("foot") < 1000.0);
    assert!((1000.0..=1100.0).contains(&depth("guns")));
}

#[test]
fn beaten_units_that_make_for_one_spot_on_the_edge_all_leave() {
    let units = unit("first", "blue", [3000, 300], "facing = 180")
        + &unit("second", "blue", [3000, 400], "facing = 180")
        + &unit("third", "blue", [3000, 500], "facing = 180")
        + &unit("mob", "blue", [1000, 3000], "strength = 9000, morale = -10")
        + &unit("host", "red", [1000, 3150], "strength = 30000, morale = 10");
    let settings = [
        "orders.others='auto'",
        "scenario.objectives.place={ at = [1000, 3500], held_by = 'red' }",
        "orders.plans.wait={ formation = 'blue', stance = 'reserve' }",
        "orders.plans.stay={ formation = 'red', stance = 'reserve' }",
    ];
    let game = play(&table("", &units, ""), &settings, &[], 20);
    for id in ["first", "second", "third"] {
        assert!(kit::at(&game, id).is_null(), "{id}");
        assert_eq!(super::value(&game, id, "casualties"), 0);
    }
    assert_eq!(kit::said(&game, "march-off").len(), 4, "the mob goes too");
    assert_eq!(kit::said(&game, "timetable"), [""; 0]);
}

#[test]
fn foot_do_not_form_square_against_horse_that_stand_far_off_nor_in_a_wood() {
    let form = |features: &str, y| {
        let units = unit("a", "blue", [1400, 1000], "")
            + &unit("horse", "red", [1400, y], "type = 'cavalry'");
        super::value(&with_plan("defend", features, &units, 150), "a", "form")
    };
    assert_eq!(form("", 1550), "square");
    assert_eq!(form("", 2000), "line");
    assert_eq!(
        form(&area("woods", [1000, 600], [1800, 1300]), 1550),
        "line"
    );
}

#[test]
fn foot_step_back_from_guns_that_they_cannot_answer_long_before_they_would_break() {
    let units = unit("keeper", "blue", [1400, 1000], "")
        + &unit("a", "blue", [1700, 1100], "")
        + &unit("guns", "red", [1900, 2200], "type = 'artillery'");
    let game = play_plans("defend", "", &units, 150, 40);
    // The battery takes 10 men a minute, and the unit breaks at 1,000.
    let left = kit::unit(&game, "a").strength;
    assert!((1_600..1_800).contains(&left), "{left}");
    assert_eq!(kit::at(&game, "keeper"), json!([1400, 1000]));
}

#[test]
fn horse_with_a_plan_of_their_own_do_not_wait_for_the_foot_of_another() {
    let units = unit("foot", "blue", [1400, 3900], "")
        + &unit("horse", "wing", [1900, 3000], "type = 'cavalry'");
    let settings = [
        "orders.others='auto'",
        "forces.formations.wing={ side = 'blue', commander.at = [1900, 3000] }",
        "orders.plans.foot={ formation = 'blue', stance = 'attack', at = [1400, 1000] }",
        "orders.plans.horse={ formation = 'wing', stance = 'attack', at = [1400, 1000] }",
        "orders.plans.stay={ formation = 'red', stance = 'reserve' }",
        "scenario.end='12:30'",
    ];
    let game = play(&table("", &units, ""), &settings, &[], u32::MAX);
    assert!(kit::at(&game, "horse")[1].as_f64().unwrap() < 1300.0);
}

#[test]
fn troops_that_have_arrived_in_a_column_defend_in_a_line() {
    let units = String::from_iter(
        ["a", "b", "c"].map(|id| format!("{id} = {{ formation = 'late', type = 'infantry' }}\n")),
    );
    let settings = [
        "orders.others='auto'",
        "forces.formations.late={ side = 'blue', arrives = { time = '12:01', at = [1400, 50] } }",
        "orders.plans.hold={ formation = 'late', stance = 'defend', at = [1400, 1000] }",
        "orders.plans.camp={ formation = 'blue', stance = 'reserve' }",
        "orders.plans.stay={ formation = 'red', stance = 'reserve' }",
        "scenario.end='13:00'",
    ];
    let game = play(&table("", &units, ""), &settings, &[], u32::MAX);
    assert_eq!(
        ["a", "b", "c"].map(|id| kit::at(&game, id)[1].as_f64()),
        [Some(1000.0); 3]
    );
}

#[test]
fn a_garrison_leaves_its_objective_to_delay_or_attack_elsewhere_when_the_designer_says_so() {
    let units = unit("garrison", "blue", [1400, 1000], "strength = 300")
        + &unit("enemy", "red", [1400, 1300], "strength = 3000");
    let farm = area("farm", [1340, 950], [1460, 1050]);
    let has_left = |stance: &str| {
        let settings = [
            "orders.others='auto'",
            "scenario.objectives.farm={ at = [1400, 1000], held_by = 'blue' }",
            &format!(
                "orders.plans.blue={{ formation = 'blue', stance = '{stance}', at = [1400, 200] }}"
            ),
            "orders.plans.stay={ formation = 'red', stance = 'reserve' }",
        ];
        let game = play(&table(&farm, &units, ""), &settings, &[], 10);
        kit::at(&game, "garrison") != json!([1400, 1000])
    };
    assert!(has_left("delay") && has_left("attack") && !has_left("defend"));
}

#[test]
fn horse_catch_foot_that_are_marching_away() {
    let units = unit("horse", "blue", [1400, 1000], "type = 'cavalry'")
        + &unit("foot", "red", [1120, 1300], "");
    let settings = [
        "orders.others='auto'",
        "orders.plans.chase={ formation = 'blue', stance = 'attack' }",
        "orders.plans.stay={ formation = 'red', stance = 'reserve' }",
        "scenario.end='12:30'",
    ];
    let files = table("", &units, "{ unit = 'foot', move = [[5000, 1300]] }");
    let game = play(&files, &settings, &[], u32::MAX);
    let tests = kit::said(&game, "morale");
    assert!(
        tests.iter().any(|test| test.contains("from horse")),
        "{:#?}",
        kit::log(&game)
    );
}

#[test]
fn troops_that_delay_keep_their_ground_while_it_is_in_the_way_of_a_distant_enemy() {
    let units = unit("foot", "blue", [1000, 1800], "") + &unit("enemy", "red", [1400, 2800], "");
    let game = with_plan("delay", "", &units, 150);
    assert_eq!(kit::at(&game, "foot"), json!([1000, 1800]));
}

#[test]
fn troops_that_delay_fall_back_straight_toward_their_place() {
    let units = unit("foot", "blue", [1400, 2200], "strength = 500")
        + &unit(
            "enemy",
            "red",
            [1900, 2300],
            "strength = 3000, fire = 0.001",
        );
    let at = kit::at(&with_plan("delay", "", &units, 150), "foot");
    let [x, y] = [0, 1].map(|axis| at[axis].as_f64().unwrap());
    // It may stand anywhere within the place's radius of that line.
    assert!((x - 1400.0).abs() <= 150.0 && y < 2200.0, "{at}");
}

#[test]
fn troops_have_their_orders_in_the_minute_that_they_come_on() {
    let units = "late = { formation = 'blue', type = 'infantry', arrives = { time = '12:07', at = [1400, 100] } }\n";
    let orders = kit::said(&with_plan("defend", "", units, 150), "order-given");
    let first = orders.iter().find(|order| order.contains("for late"));
    assert!(
        first.unwrap().starts_with("12:07 Opening order"),
        "{orders:?}"
    );
}

#[test]
fn troops_that_delay_take_their_stand_at_the_place_once_the_enemy_is_near_it() {
    let units = unit("foot", "blue", [2300, 1100], "") + &unit("enemy", "red", [1400, 1500], "");
    let [delaying, defending] =
        ["delay", "defend"].map(|stance| kit::at(&with_plan(stance, "", &units, 150), "foot"));
    assert_eq!(delaying, defending);
    assert_ne!(delaying, json!([2300, 1100]));
}
