//! The house rules of battle.

use serde_json::json;

use super::lanes::{FRONT, GO_ON, HIT, HURT, Lanes, REPULSE, RETREAT, ROUT, assert_says};
use crate::kit::{at, said, unit};

fn duel() -> Lanes {
    Lanes::default().fresh("attack", 1)
}

#[test]
fn each_side_breaks_off_at_its_loss_tolerance() {
    // Four losses of 5% reach the tolerance of 20%.
    let game = duel().play(&[HURT; 9]);
    assert_says(
        &game,
        "battle",
        0,
        "round 4, with 4 rounds used: the attackers have broken off",
    );
    assert_eq!(unit(&game, "blue-0").strength, 800);

    let game = duel().play(&[HIT; 9]);
    assert_says(
        &game,
        "battle",
        0,
        "round 4, with 4 rounds used: the hex is cleared",
    );
    assert_says(&game, "round", 3, "3 against 3.4");
    assert_eq!(
        [at(&game, "blue-0"), at(&game, "red-0")],
        [json!([25, 0]), json!([26, 0])]
    );
}

#[test]
fn a_defender_retreats_a_hex_for_each_r_and_the_attacker_may_be_kept_from_following() {
    let game = duel()
        .set("rules.combat.attackers_advance=false")
        .play(&[ROUT]);
    assert_eq!(
        [at(&game, "blue-0"), at(&game, "red-0")],
        [json!([24, 0]), json!([27, 0])]
    );
}

#[test]
fn a_cornered_defender_loses_more_and_may_be_destroyed() {
    let lanes = duel().set("map.hexes.'26,0'='sea'");
    assert_eq!(unit(&lanes.play(&[RETREAT]), "red-0").strength, 850);
    let game = lanes.set("rules.combat.break_percent=15").play(&[RETREAT]);
    assert_eq!(
        [at(&game, "blue-0"), at(&game, "red-0")],
        [json!([25, 0]), json!(null)]
    );
}

#[test]
fn terrain_hexsides_and_flanks_shift_the_column() {
    let lanes = duel()
        .set("map.hexes.'25,0'='town'")
        .set("map.features.river={ terrain = 'river', edges = [[[24, 0], [25, 0]]] }");
    let game = lanes.play(&[REPULSE]);
    assert_says(
        &game,
        "round",
        0,
        "is 1:1, -1 for the town, -1 for the river makes",
    );

    let lanes = lanes
        .unit("flanker", [FRONT + 1, 0], "")
        .order("flanker", "attack = [25, 0]");
    let game = lanes.play(&[REPULSE]);
    assert_says(
        &game,
        "round",
        0,
        "6 against 4 is 1:1, -1 for the town, +1 for the flank makes",
    );
}

#[test]
fn guns_support_an_attack_without_loss_and_a_late_one_delays_it() {
    let game = duel()
        .unit("guns", [20, 0], "bombard = 5, range = 2")
        .order("guns", "bombard = [25, 0]")
        .order("guns", "move = [[23, 0]]")
        .order("guns", "bombard = [25, 0]")
        .play(&[HURT, REPULSE]);
    assert_says(
        &game,
        "order-refused",
        0,
        "5 hexes from guns, whose range is 2",
    );
    assert_says(&game, "round", 0, "Round 4 at [25, 0]: 8 against 4");
    assert_eq!(unit(&game, "guns").strength, 1000);
}

#[test]
fn a_bombardment_moves_nobody_and_guns_have_only_so_many_missions() {
    let again = |lanes: Lanes, _| lanes.resolve().order("blue-0", "bombard = [25, 0]");
    let game = (0..3)
        .fold(Lanes::default().fresh("bombard", 1), again)
        .play(&[ROUT, HIT, HURT]);
    assert_eq!(at(&game, "red-0"), json!([25, 0]));
    assert_eq!(
        [
            unit(&game, "blue-0").strength,
            unit(&game, "red-0").strength
        ],
        [1000, 950]
    );
    assert_says(&game, "order-refused", 0, "no fire mission left");
}

#[test]
fn a_unit_with_a_planned_attack_stays_until_it_is_cancelled() {
    let game = duel()
        .order("blue-0", "move = [[23, 0]]")
        .order("blue-0", "cancel = true")
        .order("blue-0", "move = [[22, 0]]")
        .play(&[GO_ON]);
    assert_says(
        &game,
        "order-refused",
        0,
        "committed to the attack on [25, 0]",
    );
    assert_eq!(at(&game, "blue-0"), json!([22, 0]));
    assert_eq!(said(&game, "battle"), [""; 0]);
}
