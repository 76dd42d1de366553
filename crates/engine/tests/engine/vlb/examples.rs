//! The worked examples.

use sandtable_engine::Content;
use serde_json::json;

use super::{STEADY, area, play, steadily, table, times, unit, value};
use crate::kit;

/// Blue is 960 yards from the test point, and two other units march far from any enemy.
fn approach() -> sandtable_compiler::Files {
    let units = [
        unit("foot", "blue", [1000, 100], "speed = 60"),
        unit("enemy", "red", [1000, 1260], ""),
        unit(
            "horse",
            "blue",
            [3000, 100],
            "type = 'cavalry', speed = 100",
        ),
        unit("light", "blue", [3500, 100], "speed = 80"),
    ];
    let orders = "{ unit = 'foot', move = [[1000, 3000]] }, \
                  { unit = 'horse', move = [[3000, 3001]] }, \
                  { unit = 'light', move = [[3500, 1000], [4500, 1000]] }";
    table("", &units.concat(), orders)
}

#[test]
fn v1_960_yards_at_60_a_minute_make_a_bound_of_16_minutes() {
    let game = play(&approach(), &STEADY, &[], 1);
    let end = "12:16 The bound ends after 16 minutes: enemy and foot test morale.";
    assert_eq!(kit::said(&game, "bound"), [end]);
    assert_eq!(kit::at(&game, "foot"), json!([1000, 1060]));
}

#[test]
fn v2_others_are_brought_up_to_the_end_of_the_bound() {
    let game = play(&approach(), &STEADY, &[], 1);
    assert_eq!(kit::at(&game, "horse"), json!([3000, 100 + 1600]));
    // 900 of its 1,280 yards come before the bend.
    assert_eq!(kit::at(&game, "light"), json!([3500 + 380, 1000]));
}

#[test]
fn v3_two_forces_close_at_the_sum_of_their_speeds() {
    let units = unit("a", "blue", [1000, 100], "speed = 60")
        + &unit("b", "red", [1000, 1500], "speed = 90");
    let orders = "{ unit = 'a', move = [[1000, 3000]] }, { unit = 'b', move = [[1000, 0]] }";
    let game = play(&table("", &units, orders), &STEADY, &[], 1);
    assert_eq!(times(&game, "bound"), ["12:08"]);
    assert_eq!(kit::at(&game, "a"), json!([1000, 580]));
    assert_eq!(kit::at(&game, "b"), json!([1000, 780]));
}

#[test]
fn v4_a_bombardment_lasts_one_bound_whatever_its_length() {
    for (quality, minutes, lost) in [
        ("average", 120, 1200),
        ("conscript", 96, 960),
        ("militia", 48, 480),
    ] {
        let brigade = format!("strength = 2400, quality = '{quality}'");
        let units = unit("guns", "blue", [1000, 100], "type = 'artillery'")
            + &unit("brigade", "red", [1000, 900], &brigade);
        let game = play(&table("", &units, ""), &[], &[], 1);
        let end = format!("The bound ends after {minutes} minutes: brigade break.");
        assert!(kit::said(&game, "bound")[0].ends_with(&end), "{quality}");
        assert_eq!(value(&game, "brigade", "casualties"), lost);
        assert!(game.events().len() < 12, "{:#?}", kit::log(&game));
    }
}

/// Conscripts and 1,000 veterans, each hitting 10 men a minute.
fn firefight(conscripts: u32) -> sandtable_engine::Game {
    let fire = 1000.0 / f64::from(conscripts);
    let raw = format!("quality = 'conscript', strength = {conscripts}, fire = {fire}");
    let units = unit("conscripts", "blue", [1000, 100], &raw)
        + &unit(
            "veterans",
            "red",
            [1000, 300],
            "quality = 'veteran', strength = 1000, facing = 0",
        );
    play(&table("", &units, ""), &STEADY, &[], 1)
}

#[test]
fn v5_the_shorter_time_decides_a_firefight_and_both_lose_at_their_rates() {
    for (conscripts, end, loser, winner, lost) in [
        (1000, "12:40", "conscripts", "veterans", 400),
        (2000, "13:00", "veterans", "conscripts", 600),
    ] {
        let game = firefight(conscripts);
        assert_eq!(times(&game, "rout"), [end]);
        assert!(kit::at(&game, loser).is_null() && !kit::at(&game, winner).is_null());
        assert_eq!(value(&game, loser, "casualties"), lost);
        assert_eq!(value(&game, winner, "casualties"), lost);
    }
}

#[test]
fn v5_units_that_reach_their_breaking_points_together_both_break() {
    // 40% of 1,500 is 60% of 1,000.
    let game = firefight(1500);
    assert_eq!(times(&game, "rout"), ["13:00", "13:00"]);
    assert_eq!(times(&game, "bound"), ["13:00"]);
}

#[test]
fn v6_a_unit_keeps_its_old_order_until_the_new_one_takes_effect() {
    // At 12:05 it is 1,500 yards from its general: 2 minutes to write, 6 to ride and 2 to act.
    let orders =
        "{ unit = 'u', move = [[1000, 3900]] }, { unit = 'u', time = '12:05', move = [[0, 2100]] }";
    let files = table("", &unit("u", "blue", [1000, 1200], ""), orders);
    let game = play(&files, &[], &[], 2);
    assert_eq!(times(&game, "bound"), ["12:05", "12:15"]);
    assert_eq!(kit::at(&game, "u"), json!([1000, 1200 + 15 * 60]));
    let later = play(&files, &["scenario.end='12:16'"], &[], 3);
    assert_eq!(kit::at(&later, "u"), json!([940, 2100]));
}

#[test]
fn v7_engagements_keep_their_own_times_and_are_in_step_when_the_last_ends() {
    let (mut units, mut orders) = (String::new(), String::new());
    for (x, march, fight) in [(500, 15, 45), (2000, 30, 20), (3500, 45, 60)] {
        // The attacker hits 20 men a minute, and the defender stands the loss of half its own.
        let defender = format!(
            "strength = {}, range = 200, fire = 0.1, facing = 0",
            fight * 40
        );
        units += &unit(&format!("a{x}"), "blue", [x, 3000 - 200 - march * 60], "");
        units += &unit(&format!("d{x}"), "red", [x, 3000], &defender);
        orders += &format!("{{ unit = 'a{x}', move = [[{x}, 3000]] }},");
    }
    let overrides = [&STEADY[..], &["scenario.start='1:00'"]].concat();
    let game = play(&table("", &units, &orders), &overrides, &[], u32::MAX);
    assert_eq!(times(&game, "engagement"), ["01:15", "01:30", "01:45"]);
    assert_eq!(times(&game, "engagement-over"), ["01:50", "02:00", "02:45"]);
    assert_eq!(times(&game, "in-step"), ["02:45"]);

    let lanes = game
        .snapshot()
        .panels
        .into_iter()
        .find_map(|panel| match panel.content {
            Content::Lanes { lanes, .. } => Some(lanes),
            _ => None,
        });
    let spans: Vec<_> = lanes
        .unwrap()
        .iter()
        .map(|lane| (lane.from, lane.to.unwrap()))
        .collect();
    assert_eq!(spans, [(75.0, 120.0), (90.0, 110.0), (105.0, 165.0)]);
}

#[test]
fn v8_fire_is_totalled_at_the_flank_test_and_goes_on_at_the_new_rate() {
    let battalion = "strength = 500";
    let units = [
        unit(
            "line",
            "red",
            [1000, 1000],
            "strength = 1000, fire = 0.1, range = 200, facing = 0",
        ),
        unit("left", "blue", [880, 540], battalion),
        unit("right", "blue", [1120, 540], battalion),
        unit("flank", "blue", [1620, 520], battalion),
        unit("reserve", "blue", [1000, 300], battalion),
    ];
    // The frontal battalions have 300 yards to go, and the third has 480 and then 420.
    let orders = "{ unit = 'left', move = [[880, 1000]] }, { unit = 'right', move = [[1120, 1000]] }, \
                  { unit = 'flank', move = [[1620, 1000], [1000, 1000]] }";
    let game = steadily(&table("", &units.concat(), orders));
    // 100 men fall in 10 minutes at 10 a minute, and the other 400 at 15 take 26 min 40 s.
    assert_eq!(times(&game, "bound")[..3], ["12:05", "12:15", "12:41:40"]);
    let total =
        "12:15 line have lost 100 men in 10 minutes at 10 a minute, and are losing 15 a minute";
    assert!(
        kit::said(&game, "loss")
            .iter()
            .any(|line| line.starts_with(total))
    );
    let mut tests = kit::said(&game, "morale").into_iter();
    let at_the_flank = tests.find(|line| line.starts_with("12:15 line"));
    assert!(at_the_flank.unwrap().contains("- 2 flanked"));
    assert_eq!(kit::at(&game, "reserve"), json!([1000, 300]));
}

#[test]
fn v9_an_order_that_waits_for_a_hidden_enemy_is_given_when_it_comes_into_sight() {
    let units =
        unit("u", "blue", [1000, 100], "") + &unit("hidden", "red", [1000, 1530], "speed = 70");
    let orders = "{ unit = 'u', sees = 'hidden', form = 'square' }, { unit = 'hidden', move = [[1000, 900]] }";
    let ridge = area("ridge", [0, 800], [2000, 1000]);
    // 530 yards to the ridge take 454.3 seconds.
    let game = steadily(&table(&ridge, &units, orders));
    assert_eq!(times(&game, "order-given"), ["12:00", "12:07:35"]);
    let in_the_open = steadily(&table("", &units, orders));
    assert_eq!(times(&in_the_open, "order-given"), ["12:00", "12:00"]);
}
