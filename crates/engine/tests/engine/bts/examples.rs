//! The worked examples of the rules.

use super::lanes::{FRONT, GO_ON, Lanes, RETREAT, after, assert_says, hex_stamps, lasting, value};
use crate::kit::said;

#[test]
fn b1_a_lone_late_attack_starts_in_round_nine_and_ends_the_turn() {
    let game = Lanes::default()
        .fight("attack", 23, 28)
        .play(&lasting(&[1]));
    assert_says(&game, "attack", 0, "starts in round 9");
    assert_says(&game, "turn-end", 0, "mean remaining movement");
    assert_says(
        &game,
        "turn-end",
        0,
        "The battle for [25, 0] set the advance, with 9 rounds used",
    );
}

#[test]
fn b2_the_turn_advances_by_the_median_and_longer_battles_keep_their_stamps() {
    let (lanes, dice) = (
        Lanes::default().fresh("attack", 7),
        lasting(&[1, 1, 2, 2, 3, 3, 6]),
    );
    let game = lanes.play(&dice);
    assert_says(&game, "advance", 0, "advances 2 rounds");
    let stamps = hex_stamps(&after(&game, "advance"));
    assert_eq!(stamps, [([25, 8], 3), ([25, 10], 3), ([25, 12], 6)]);

    let older = lanes.set("rules.time.advance='longest'").play(&dice);
    assert_says(&older, "advance", 0, "advances 6 rounds");
    assert_eq!(said(&older, "stamp"), [""; 0]);
}

#[test]
fn b3_one_late_attack_in_seven_costs_only_its_own_hex() {
    let lanes = Lanes::default().fresh("attack", 6).fight("attack", 5, 12);
    let game = lanes.play(&lasting(&[1; 7]));
    assert_says(&game, "attack", 5, "no delay");
    assert_says(&game, "attack", 6, "a delay of 4 rounds");
    assert_says(&game, "battle", 6, "5 rounds used");
    assert_says(&game, "advance", 0, "It is round 2.");
    assert_eq!(hex_stamps(&after(&game, "advance")), [([25, 12], 5)]);
}

#[test]
fn b4_a_late_blocker_gives_its_stamp_to_the_hex_and_all_who_fought() {
    let lanes = Lanes::default()
        .unit("blocker", [FRONT + 8, 0], "")
        .order("blocker", "move = [[26, 0]]")
        .fresh("attack", 1);
    let game = lanes.play(&[GO_ON, GO_ON, GO_ON, GO_ON, RETREAT]);
    assert_says(&game, "battle", 0, "ends in round 5");
    let stamped = after(&game, "stamp");
    assert_eq!(hex_stamps(&stamped), [([25, 0], 7)]);
    for unit in ["blocker", "blue-0", "red-0"] {
        assert_eq!(value(&game, &stamped, unit, "stamp"), 7, "{unit}");
    }
    assert_says(&game, "advance", 0, "advances 5 rounds");
}

#[test]
fn b5_bombardments_do_not_pull_the_median_down() {
    let lanes = Lanes::default().fresh("attack", 1).fresh("bombard", 3);
    let game = lanes.play(&lasting(&[4, 1, 1, 1]));
    assert_eq!(said(&game, "battle").len(), 4);
    assert_says(&game, "advance", 0, "advances 4 rounds");
}

#[test]
fn b6_a_lone_late_bombardment_is_the_median_and_ends_the_turn() {
    let game = Lanes::default().fight("bombard", 8, 10).play(&[GO_ON]);
    assert_says(&game, "advance", 0, "advances 9 rounds");
    assert_says(&game, "turn-end", 0, "mean remaining movement");
    assert_says(&game, "turn-end", 0, "The bombardment of [25, 0]");
}

#[test]
fn b7_a_follower_pays_for_the_stamp_of_a_late_overrun() {
    let tanks = "move = 22, motorized = true, attack = 30";
    let game = Lanes::default()
        .set("map.hexes.'25,0'='sand'")
        .set("rules.movement.zone_cost=0")
        .unit("red", [FRONT, 0], "")
        .unit("leader", [13, 0], tanks)
        .unit("follower", [21, 0], tanks)
        .order("leader", "move = [[24, 0]]")
        .order("follower", "move = [[24, 0]]")
        .order("leader", "overrun = [25, 0]")
        .order("follower", "move = [[25, 0]]")
        .play(&[]);
    assert_eq!(hex_stamps(&after(&game, "stamp")), [([25, 0], 6)]);
    assert_says(
        &game,
        "move",
        3,
        "follower moves to [25, 0] for 11 MP (3 for terrain and 8 for time",
    );
    assert_says(&game, "turn-end", 0, "no attack was made");
}

#[test]
fn b8_an_attack_on_a_stamped_hex_waits_for_it() {
    let game = Lanes::default()
        .fresh("attack", 3)
        .resolve()
        .unit("reserve", [FRONT - 1, 4], "")
        .order("reserve", "attack = [25, 4]")
        .play(&lasting(&[1, 1, 5, 1]));
    let advanced = after(&game, "advance");
    assert_eq!(hex_stamps(&advanced), [([25, 4], 5)]);
    assert_eq!(value(&game, &advanced, "reserve", "stamp"), 1);
    assert_says(
        &game,
        "attack",
        3,
        "starts in round 6 after a delay of 4 rounds, since the hex",
    );
}
