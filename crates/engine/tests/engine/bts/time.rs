//! The limits of battles and turns, beyond the worked examples.

use sandtable_engine::Content;

use super::lanes::{FRONT, GO_ON, Lanes, REPULSE, RETREAT};
use super::lanes::{after, assert_says, hex_stamps, lasting, value};
use crate::kit::said;

#[test]
fn the_median_of_an_even_count_is_the_lower_middle() {
    let game = Lanes::default()
        .fresh("attack", 4)
        .play(&lasting(&[5, 2, 1, 3]));
    assert_says(
        &game,
        "advance",
        0,
        "advances 2 rounds, the median of 1, 2, 3 and 5",
    );
}

#[test]
fn idle_units_lose_movement_to_match_and_one_with_no_allowance_has_the_turns_stamp() {
    let lanes = Lanes::default().fresh("attack", 1);
    let lanes = lanes
        .unit("idle", [0, 0], "move = 22")
        .unit("fort", [1, 0], "move = 0");
    let game = lanes.play(&lasting(&[3]));
    let advanced = after(&game, "advance");
    // Three tenths of 22 are 6.6.
    assert_eq!(value(&game, &advanced, "idle", "spent"), 7);
    assert_eq!(value(&game, &advanced, "fort", "stamp"), 3);
}

#[test]
fn a_battle_stops_at_round_ten_and_at_the_designers_limit_whatever_its_delay() {
    let late = Lanes::default().fight("attack", 4, 10);
    let game = late.play(&[GO_ON; 10]);
    assert_eq!(said(&game, "round").len(), 6);
    assert_says(&game, "turn-end", 0, "no movement remains");

    let game = late
        .set("rules.time.max_rounds_per_battle=3")
        .play(&[GO_ON; 10]);
    assert_says(&game, "battle", 0, "ends in round 7, with 7 rounds used");
}

#[test]
fn an_attack_that_would_start_after_round_ten_is_refused() {
    let game = Lanes::default().fight("attack", 10, 10).play(&[]);
    assert_says(
        &game,
        "order-refused",
        0,
        "after round 10, since blue-0 has stamp 10",
    );
    assert_says(&game, "turn-end", 0, "no attack was made");
}

#[test]
fn two_tenths_of_movement_keep_the_turn_going_and_less_do_not() {
    let lanes = Lanes::default().fresh("attack", 1).unit("idle", [0, 0], "");
    assert_says(
        &lanes.play(&lasting(&[8])),
        "turn-end",
        0,
        "no attack was made",
    );

    let game = lanes.order("idle", "move = [[9, 0]]").play(&lasting(&[8]));
    assert_says(
        &game,
        "turn-end",
        0,
        "mean remaining movement is 1.5 of 10 rounds",
    );
}

#[test]
fn the_proficiency_check_fails_by_the_share_of_the_turn_used() {
    let lanes = Lanes::default()
        .fresh("attack", 1)
        .set("rules.proficiency.sides.blue=60");
    // After 3 rounds the chance is 40% x 3/10.
    let rolling = |roll| lanes.play(&[GO_ON, GO_ON, REPULSE, roll]);
    assert_says(&rolling(12), "turn-end", 0, "fails its proficiency check");
    assert_says(&rolling(12), "turn-end", 0, "The battle for [25, 0]");
    assert_says(&rolling(13), "turn-end", 0, "no attack was made");
}

#[test]
fn an_early_blocker_leaves_the_battle_its_own_stamp() {
    let lanes = Lanes::default()
        .unit("blocker", [FRONT + 1, 0], "")
        .fresh("attack", 1);
    let game = lanes.play(&[GO_ON, GO_ON, RETREAT]);
    assert_says(&game, "retreat-blocked", 0, "blocked by blocker");
    assert_eq!(hex_stamps(&after(&game, "stamp")), [([25, 0], 3)]);
}

#[test]
fn a_late_zone_of_control_stamps_even_a_battle_of_one_round() {
    let lanes = Lanes::default().unit("blocker", [FRONT + 8, 0], "");
    let lanes = lanes
        .order("blocker", "move = [[27, 0]]")
        .fresh("attack", 1);
    assert_eq!(
        hex_stamps(&after(&lanes.play(&[RETREAT]), "advance")),
        [([25, 0], 6)]
    );

    let game = lanes
        .set("rules.movement.zones_block_retreat=false")
        .play(&[RETREAT]);
    assert_eq!(said(&game, "stamp"), [""; 0]);
}

#[test]
fn a_turn_may_have_another_number_of_rounds() {
    let lanes = Lanes::default()
        .fight("attack", 5, 10)
        .set("rules.time.rounds=6");
    let game = lanes.play(&[GO_ON; 6]);
    assert_says(&game, "attack", 0, "starts in round 4");
    assert_says(&game, "battle", 0, "ends in round 6");
}

#[test]
fn the_panels_give_each_delay_before_combat_and_the_rounds_used_after_it() {
    let game = Lanes::default().fight("attack", 5, 12).play(&lasting(&[2]));
    let last_cells = |kind| match after(&game, kind).panels.pop().map(|panel| panel.content) {
        Some(Content::Table(heads, rows)) => [heads.last().cloned(), rows[0].last().cloned()],
        other => panic!("{other:?}"),
    };
    assert_eq!(last_cells("plan").map(Option::unwrap), ["Delay", "4"]);
    assert_eq!(
        last_cells("advance").map(Option::unwrap),
        ["Rounds used", "6"]
    );
    assert_eq!(
        after(&game, "advance").panels[0].content,
        Content::Bar(6, 10)
    );
    assert_eq!(
        after(&game, "plan").units.raw[0].badge.as_deref(),
        Some("4")
    );
}
