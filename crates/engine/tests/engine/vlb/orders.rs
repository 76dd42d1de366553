//! Orders, and what the clock brings.

use serde_json::json;

use super::{STEADY, area, play, steadily, table, times, unit, value};
use crate::kit;

#[test]
fn a_tactical_order_takes_a_minute_and_ends_no_bound() {
    let units = unit("u", "blue", [1000, 1000], "") + &unit("e", "red", [1000, 1600], "");
    let orders = "{ unit = 'u', time = '12:10', move = [[400, 1000]] }";
    let game = steadily(&table("", &units, orders));
    assert_eq!(times(&game, "move"), ["12:11"]);
    assert_eq!(times(&game, "bound"), ["18:00"]);
}

#[test]
fn an_attack_goes_to_where_the_enemy_was_seen_and_is_stale_if_it_has_moved() {
    let units = unit("u", "blue", [1000, 500], "") + &unit("e", "red", [1000, 1500], "");
    let orders =
        "{ unit = 'e', move = [[2200, 1500]] }, { unit = 'u', time = '12:05', attack = 'e' }";
    let game = steadily(&table("", &units, orders));
    // The general cannot see it, and the word from `u` is two minutes old: 8 minutes at 60 yards.
    let arrival =
        "12:11 The order of 12:05 for u takes effect. It is stale: the enemy has moved 480 yards.";
    assert_eq!(kit::said(&game, "order-arrived")[1], arrival);
    assert_eq!(kit::at(&game, "u"), json!([1180, 1500]));
}

#[test]
fn no_order_answers_an_enemy_out_of_sight_or_is_dated_back() {
    let units = unit("u", "blue", [1000, 500], "") + &unit("e", "red", [1000, 1500], "");
    let orders = "{ unit = 'u', attack = 'e' }, { unit = 'u', time = '12:05', attack = 'e' }, \
                  { unit = 'e', time = '12:30', form = 'column' }, \
                  { turn = 2, unit = 'u', time = '12:29', form = 'column' }";
    let game = steadily(&table(
        &area("woods", [0, 900], [2000, 1000]),
        &units,
        orders,
    ));
    let refused = kit::said(&game, "order-refused");
    assert!(refused[0].contains("e are not in sight"), "{refused:?}");
    assert!(refused[1].contains("it is already 12:30"), "{refused:?}");
    assert_eq!(times(&game, "order-dropped"), ["12:05"]);
    assert_eq!(kit::at(&game, "u"), json!([1000, 500]));
}

#[test]
fn a_formation_marches_abreast_on_one_order() {
    let units = unit("a", "wing", [900, 500], "") + &unit("b", "wing", [1100, 500], "");
    let orders = "{ formation = 'wing', time = '12:00', move = [[2000, 500]], face = 45 }";
    let files = table("", &units, orders);
    let game = play(
        &files,
        &["forces.formations.wing.parent='blue'"],
        &[],
        u32::MAX,
    );
    assert_eq!(times(&game, "move"), ["12:06", "12:06"]);
    assert_eq!(kit::at(&game, "a"), json!([1900, 500]));
    assert_eq!(kit::at(&game, "b"), json!([2100, 500]));
    assert_eq!(kit::unit(&game, "a").facing.0, 45.0);
}

#[test]
fn a_change_of_formation_halts_the_march_for_four_minutes() {
    // The order is given 250 yards from the general, and so takes 5 minutes.
    let orders = "{ unit = 'u', move = [[1000, 2050]], deploy = 'square' }, \
                  { unit = 'u', time = '12:00', form = 'column', deploy = 'line' }";
    let game = steadily(&table("", &unit("u", "blue", [1000, 250], ""), orders));
    // 300 yards in line, and 1,500 in column at 75 a minute.
    assert_eq!(times(&game, "forming"), ["12:05", "12:29"]);
    assert_eq!(times(&game, "formed"), ["12:09", "12:33"]);
    assert_eq!(value(&game, "u", "form"), "line");
}

#[test]
fn terrain_costs_time_but_ends_no_bound() {
    let features = area("woods", [0, 400], [2000, 700])
        + &area("lake", [700, 1400], [1400, 1600])
        + "brook = { terrain = 'stream', line = [[0, 800], [2000, 800]] }";
    let orders = "{ unit = 'u', move = [[1000, 1000], [1000, 2000]] }";
    let game = steadily(&table(
        &features,
        &unit("u", "blue", [1000, 100], ""),
        orders,
    ));
    // 600 open yards, 300 at half speed, 4 minutes at the brook, and 500 + 200 + 500 round the lake.
    assert_eq!(times(&game, "halt"), ["12:44"]);
    assert_eq!(times(&game, "bound"), ["18:00"]);
}

const BROOK: &str = "brook = { terrain = 'stream', line = [[0, 800], [2000, 800]] }";

#[test]
fn a_new_order_in_a_stream_does_not_cut_the_crossing_short() {
    // It reaches the brook at 12:10, and would be over at 12:14. The second order comes between the two.
    let arrival = |again: &str| {
        let orders = format!("{{ unit = 'u', move = [[1000, 1400]] }}, {again}");
        let game = steadily(&table(BROOK, &unit("u", "blue", [1000, 200], ""), &orders));
        times(&game, "halt").pop().expect("it halts")
    };
    let again = "{ unit = 'u', move = [[1000, 1400]], time = '12:05' }";
    assert_eq!([arrival(""), arrival(again)], ["12:24"; 2]);
    // A change of form takes 4 minutes more, and a column goes at 75 yards a minute.
    let in_column =
        arrival("{ unit = 'u', form = 'column', move = [[1000, 1400]], time = '12:05' }");
    assert_eq!(in_column, "12:26");
}

#[test]
fn a_unit_that_makes_room_stays_on_its_own_bank() {
    let units = unit("u", "blue", [1000, 640], "facing = 180")
        + &unit("friend", "blue", [1000, 765], "facing = 180");
    let game = steadily(&table(
        BROOK,
        &units,
        "{ unit = 'u', move = [[1000, 795]] }",
    ));
    assert!(kit::at(&game, "u")[1].as_f64().unwrap() < 800.0);
}

#[test]
fn foot_that_are_wading_toward_the_enemy_may_charge() {
    let units = unit("u", "blue", [1000, 740], "facing = 180")
        + &unit("foe", "red", [1000, 1140], "facing = 0");
    let orders = "{ unit = 'u', move = [[1000, 1100]] }, { unit = 'foe', move = [[1000, 840]] }";
    let game = play(&table(BROOK, &units, orders), &[], &[6, 6, 3, 3], 2);
    assert!(
        kit::said(&game, "morale")[0].contains("charge"),
        "{:#?}",
        kit::log(&game)
    );
}

#[test]
fn a_step_back_does_not_let_an_engaged_unit_march_past_its_enemy() {
    let units = unit("u", "blue", [1000, 200], "") + &unit("foe", "red", [1000, 390], "");
    let orders = "{ unit = 'u', time = '12:01', move = [[1000, 199], [1100, 390], [1100, 900]] }";
    let game = play(&table("", &units, orders), &STEADY, &[], 1);
    let halts = kit::said(&game, "halt");
    assert!(
        halts[0].ends_with("u halt at (1000, 199)."),
        "{:#?}",
        kit::log(&game)
    );
}

#[test]
fn units_come_and_go_by_the_clock_or_the_bound_and_bring_their_orders() {
    let units = "late = { formation = 'blue', type = 'infantry', arrives = { time = '13:00', at = [200, 200] } }\n\
                 next = { formation = 'blue', type = 'infantry', arrives = { turn = 2, at = [500, 200] } }\n"
        .to_owned()
        + &unit("early", "red", [3000, 1000], "leaves.time = '12:30'")
        + &unit("guns", "blue", [3000, 200], "type = 'artillery'");
    let orders = "{ unit = 'late', move = [[200, 3000]] }, { done = 'blue', time = '13:10' }";
    let files = table("", &units, orders);
    let game = play(&files, &STEADY, &[], 1);
    assert_eq!(times(&game, "bound"), ["13:10"]);
    assert_eq!(kit::at(&game, "late"), json!([200, 800]));
    assert!(kit::at(&game, "early").is_null() && kit::at(&game, "next").is_null());
    assert_eq!(kit::unit(&game, "early").strength, 2000 - 300);
    assert_eq!(value(&game, "early", "casualties"), 300);
    assert_eq!(kit::at(&steadily(&files), "next"), json!([500, 200]));
}
