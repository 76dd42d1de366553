//! Morale tests, charges and built-up areas. Of a pair, the unit with the lower id rolls first.

use sandtable_compiler::Files;
use sandtable_engine::Game;
use serde_json::json;

use super::{STEADY, area, play, steadily, table, times, unit, value};
use crate::kit;

/// `a` marches on `d`, and comes within 200 yards of it at (1000, 800).
fn attack(features: &str, attacker: &str, defender: &str) -> Files {
    let units = unit("a", "blue", [1000, 200], attacker)
        + &unit("d", "red", [1000, 1000], &format!("facing = 0, {defender}"));
    table(features, &units, "{ unit = 'a', move = [[1000, 1000]] }")
}

fn until(end: &str, files: &Files, dice: &[u8]) -> Game {
    play(files, &[&format!("scenario.end='{end}'")], dice, u32::MAX)
}

#[test]
fn a_test_may_be_decisive_or_leave_a_firefight() {
    let files = attack("", "", "quality = 'conscript'");
    let stalemate = until("12:15", &files, &[3, 3, 2, 3]);
    for id in ["a", "d"] {
        assert_eq!(value(&stalemate, id, "doing"), "firing");
    }
    assert_eq!(kit::at(&stalemate, "a"), json!([1000, 800]));
    // The defenders fall back 400 yards at 100 a minute.
    assert_eq!(
        kit::at(&until("12:14", &files, &[3, 3, 2, 2]), "d"),
        json!([1000, 1400])
    );
    let rout = until("12:15", &files, &[3, 3, 1, 1]);
    assert_eq!(times(&rout, "rout"), ["12:10"]);
    assert_eq!(kit::at(&rout, "a"), json!([1000, 1000]));
}

#[test]
fn a_charge_goes_home_and_the_lower_score_loses() {
    let files = attack("", "strength = 1000", "strength = 1000, fire = 0.001");
    // 175 yards at 100 a minute.
    let game = until("12:12", &files, &[5, 5, 3, 3, 4, 4, 3, 3]);
    assert_eq!(times(&game, "melee"), ["12:11:45"]);
    assert_eq!(value(&game, "d", "doing"), "falling-back");
    assert_eq!(value(&game, "a", "casualties"), 50);
    let rout = until("12:12", &files, &[5, 5, 3, 3, 4, 5, 3, 3]);
    assert_eq!(times(&rout, "rout"), ["12:11:45"]);
    assert_eq!(value(&rout, "d", "casualties"), 150);
    let tie = until("12:12", &files, &[5, 5, 3, 3, 3, 3, 3, 3]);
    assert_eq!(value(&tie, "a", "doing"), "falling-back");
}

#[test]
fn horse_ride_down_a_line_and_shy_from_a_square() {
    let against = |form: &str| {
        let files = attack(
            "",
            "type = 'cavalry'",
            &format!("strength = 1000, form = '{form}'"),
        );
        until("12:07", &files, &[3; 8])
    };
    assert!(kit::at(&against("line"), "d").is_null());
    assert_eq!(value(&against("square"), "a", "doing"), "falling-back");
}

#[test]
fn a_pair_tests_again_only_after_it_has_been_250_yards_apart() {
    for (back_to, tests) in [(750, 2), (749, 4)] {
        let units = unit("a", "blue", [1000, 800], "") + &unit("d", "red", [1000, 1000], "");
        let orders =
            format!("{{ unit = 'a', time = '12:01', move = [[1000, {back_to}], [1000, 810]] }}");
        let game = steadily(&table("", &units, &orders));
        assert_eq!(times(&game, "morale").len(), tests, "back to {back_to}");
    }
}

#[test]
fn a_built_up_area_shelters_only_a_garrison_that_fits() {
    let farm = area("farm", [950, 950], [1050, 1050]);
    // An hour at 10 a minute, of which the walls keep off 85%.
    for (men, lost) in [(800, 90), (2000, 600)] {
        let units = unit("guns", "blue", [1000, 200], "type = 'artillery'")
            + &unit("d", "red", [1000, 1000], &format!("strength = {men}"));
        let game = until("13:00", &table(&farm, &units, ""), &[]);
        assert_eq!(value(&game, "d", "casualties"), lost);
    }
}

#[test]
fn to_enter_a_built_up_area_is_to_fight_its_garrison_wherever_it_stands() {
    let village = area("village", [900, 500], [1100, 1100]);
    let game = play(&attack(&village, "", ""), &STEADY, &[], 1);
    assert_eq!(times(&game, "melee"), ["12:05"]);
}

#[test]
fn guns_hold_their_fire_when_friends_close_with_the_target() {
    let units = unit("guns", "blue", [1800, 1000], "type = 'artillery'")
        + &unit("a", "blue", [1000, 200], "")
        + &unit("d", "red", [1000, 1000], "facing = 0");
    let files = table("", &units, "{ unit = 'a', move = [[1000, 1000]] }");
    for (switch, lost) in [(true, 100 + 200), (false, 200 + 200)] {
        let switch = format!("rules.friends_mask_guns={switch}");
        let rest = [&switch, "scenario.end='12:20'", "forces.units.d.range=200"];
        let game = play(&files, &[&STEADY[..], &rest].concat(), &[], u32::MAX);
        assert_eq!(value(&game, "d", "casualties"), lost);
    }
}

#[test]
fn a_distant_event_changes_nothing_in_a_firefight() {
    let fight = |orders: &str| {
        let units = unit("a", "blue", [1000, 200], "speed = 67, fire = 0.7")
            + &unit("d", "red", [1033, 1000], "fire = 0.9");
        let game = steadily(&table(
            "",
            &units,
            &format!("{{ unit = 'a', move = [[1000, 1000]] }}, {orders}"),
        ));
        ["morale", "fire", "loss", "rout"].map(|kind| kit::said(&game, kind))
    };
    let distant = "{ unit = 'blue-camp', time = '12:07:13', move = [[5000, 0]] }, \
                   { unit = 'red-camp', time = '12:19:41', form = 'column' }";
    assert_eq!(fight(distant), fight(""));
}

#[test]
fn engagements_end_and_are_in_step_when_the_game_stops() {
    // Each pair starts within 200 yards, and fires too feebly to break anyone by 18:00.
    let mut units = String::new();
    for x in [1000, 3000] {
        units += &unit(
            &format!("a{x}"),
            "blue",
            [x, 850],
            "range = 200, fire = 0.001",
        );
        units += &unit(
            &format!("d{x}"),
            "red",
            [x, 1000],
            "range = 200, fire = 0.001",
        );
    }
    let game = steadily(&table("", &units, ""));
    assert_eq!(times(&game, "engagement-over"), ["18:00", "18:00"]);
    assert_eq!(times(&game, "in-step"), ["18:00"]);
}

#[test]
fn a_unit_that_breaks_before_a_standing_enemy_is_not_said_to_be_approached() {
    let game = play(
        &attack("", "", ""),
        &["rules.morale.breaks_at=2", "rules.morale.falls_back_at=2"],
        &[1, 1, 4, 4],
        1,
    );
    assert_eq!(
        kit::said(&game, "rout")[0]
            .split_once(' ')
            .unwrap()
            .1
            .split([',', '.'])
            .next(),
        Some("a break and flee the field on failing a morale test against d")
    );
}

#[test]
fn a_garrison_loses_its_cover_as_it_marches_out() {
    let farm = area("farm", [950, 950], [1050, 1050]);
    let units = unit("guns", "red", [1000, 1900], "type = 'artillery'")
        + &unit("d", "blue", [1000, 1000], "strength = 800");
    // The order takes 2 minutes to write, 4 to carry and 2 to act on.
    let order = "{ unit = 'd', time = '12:12', move = [[1200, 1000]] }";
    let game = until("12:30", &table(&farm, &units, order), &[]);
    assert_eq!(times(&game, "fire")[..2], ["12:00", "12:20"]);
    // 20 minutes at 1.5 a minute behind the walls, and 10 at the full 10.
    assert_eq!(value(&game, "d", "casualties"), 30 + 100);
}

#[test]
fn the_shares_of_two_melees_at_once_are_added_before_they_are_rounded() {
    let units = [
        unit("guard", "blue", [1000, 1000], "morale = 10"),
        unit("left", "red", [990, 1000], "strength = 110, morale = -10"),
        unit("right", "red", [1010, 1000], "strength = 110, morale = -10"),
    ];
    // The winner loses 5% of 110 men in each: 5.5 and 5.5.
    let game = steadily(&table("", &units.concat(), ""));
    assert_eq!(value(&game, "guard", "casualties"), 11);
}

#[test]
fn a_garrison_that_turns_onto_a_friend_keeps_its_walls_and_the_friend_makes_room() {
    let farm = area("farm", [950, 950], [1050, 1050]);
    let units = unit("garrison", "blue", [1000, 1000], "strength = 800")
        + &unit("friend", "blue", [1000, 1090], "")
        + &unit("enemy", "red", [1900, 100], "");
    let game = until(
        "12:30",
        &table(&farm, &units, "{ unit = 'garrison', face = 90 }"),
        &[],
    );
    assert_eq!(kit::at(&game, "garrison"), json!([1000, 1000]));
    let made_room = game.events().filter(|event| event.kind() == "make-room");
    let world = game.scenario().world();
    let moved = Vec::from_iter(made_room.map(|event| world.units[event.units()[0]].id.as_str()));
    assert_eq!(moved, ["friend"]);
}

/// Marches a second unit onto one that holds the middle of a village, and checks that it draws up
/// just clear. Returns how many units were admitted as garrisons.
fn second_comes_into(village: &str) -> usize {
    let units = unit("first", "blue", [1000, 1000], "strength = 1000")
        + &unit("second", "blue", [1000, 600], "strength = 1000");
    let order = "{ unit = 'second', move = [[1000, 1000]] }";
    let game = until("13:00", &table(village, &units, order), &[]);
    assert_eq!(kit::at(&game, "first"), json!([1000, 1000]));
    // Each base is 60 yards deep.
    let depth = kit::at(&game, "second")[1].as_f64();
    let gap = (depth.expect("it is on the table") - 1000.0).abs();
    assert!((60.0..200.0).contains(&gap), "{gap}");
    times(&game, "garrison").len()
}

#[test]
fn a_second_garrison_draws_up_beside_the_first_within_the_walls() {
    let village = area("village", [800, 800], [1200, 1200]);
    assert_eq!(second_comes_into(&village), 2);
}

#[test]
fn a_second_garrison_with_no_ground_in_the_walls_stands_outside_them() {
    // Both are admitted, since their men fit, but their bases do not.
    let village = area("village", [980, 980], [1020, 1020]);
    assert_eq!(second_comes_into(&village), 2);
}

#[test]
fn a_steady_unit_that_is_marching_away_goes_on_and_the_log_says_so() {
    let units = unit("foot", "blue", [1000, 1000], "facing = 90")
        + &unit("horse", "red", [700, 1000], "type = 'cavalry', facing = 90");
    let orders =
        "{ unit = 'foot', move = [[2500, 1000]] }, { unit = 'horse', move = [[2000, 1000]] }";
    let game = steadily(&table("", &units, orders));
    let test = &kit::said(&game, "morale")[0];
    assert!(
        test.ends_with("and march on, away from the enemy."),
        "{test}"
    );
    assert_eq!(kit::data(&game, "morale")[0]["result"], "stands");
}

#[test]
fn a_chance_is_rolled_every_ten_minutes_however_many_bounds_there_are() {
    let event = "scenario.events.rain={ chance_percent = 50, times = 99, when = { from_time = '13:00', by_time = '13:30' } }";
    for review in [1, 7, 60] {
        let review = format!("rules.command.review={review}");
        let settings = [
            event,
            &review,
            "orders.others='auto'",
            "scenario.end='14:00'",
            "orders.plans.blue={ formation = 'blue', stance = 'reserve' }",
            "orders.plans.red={ formation = 'red', stance = 'reserve' }",
        ];
        let game = play(&table("", "", ""), &settings, &[], u32::MAX);
        // At 13:00, 13:10, 13:20 and 13:30.
        let rolls = kit::said(&game, "event").len() + kit::said(&game, "event-missed").len();
        assert_eq!(rolls, 4, "{review}");
    }
}

#[test]
fn formations_that_share_a_headquarters_have_one_marker() {
    let settings = ["forces.formations.second={ side = 'red' }"];
    let snapshot = play(&table("", "", ""), &settings, &[], 1).snapshot();
    let labels = Vec::from_iter(snapshot.markers.iter().map(|marker| &marker.label));
    assert_eq!(labels, ["blue", "red HQ"]);
}
