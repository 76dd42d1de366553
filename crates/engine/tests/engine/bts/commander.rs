//! How the automatic commander uses time.

use sandtable_engine::Setup;
use serde_json::json;

use super::lanes::{FRONT, Lanes, assert_says};
use crate::kit::{self, at, said};

/// Lanes whose defenders cannot move or strike back, each with an attacker of 12 against their 4
/// that needs so many tenths of its movement to come up. Every roll drives a defender off.
fn front(tenths: &[u32]) -> Lanes {
    let lane = |lanes: Lanes, (lane, &tenths): (u32, &u32)| {
        let lanes = lanes.unit(
            &format!("red-{lane}"),
            [FRONT, 2 * lane],
            "move = 0, attack = 0",
        );
        lanes.unit(
            &format!("blue-{lane}"),
            [FRONT - 1 - tenths, 2 * lane],
            "attack = 12",
        )
    };
    let lanes = Lanes::default().set("orders.others='auto'");
    let lanes = lanes.set("rules.results_table.odds=['1:1', '3:1']");
    let row = |lanes: Lanes, roll| {
        lanes.set(&format!("rules.results_table.rolls.{roll}=['R/0', '0/1R']"))
    };
    (0..).zip(tenths).fold((1..=6).fold(lanes, row), lane)
}

#[test]
fn a_late_unit_is_kept_out_of_an_attack_that_early_ones_can_win() {
    let game = front(&[0])
        .unit("late", [FRONT - 7, 0], "attack = 12")
        .play(&[]);
    assert_says(&game, "move", 0, "late moves to [24, 0]");
    assert_says(
        &game,
        "attack",
        0,
        "by blue-0: starts in round 1 with no delay",
    );
}

#[test]
fn a_late_unit_is_waited_for_when_the_attack_needs_it() {
    let lanes = front(&[0]).set("forces.units.blue-0.attack=6");
    let game = lanes.unit("late", [FRONT - 7, 0], "attack = 6").play(&[]);
    assert_says(&game, "attack", 0, "by blue-0 and late: starts in round 7");
}

#[test]
fn late_attacks_go_in_only_while_they_cannot_move_the_median() {
    let lanes = front(&[0, 0, 4, 5, 6]);
    assert_says(
        &lanes.play(&[]),
        "advance",
        0,
        "1 round, the median of 1, 1 and 5.",
    );
    let older = lanes.set("rules.time.advance='longest'").play(&[]);
    assert_says(&older, "advance", 0, "1 round, the longest of 1 and 1.");
}

#[test]
fn it_makes_no_attack_that_the_table_does_not_favour() {
    let game = front(&[0]).set("forces.units.blue-0.attack=11").play(&[]);
    assert_eq!(said(&game, "attack"), [""; 0]);
}

#[test]
fn it_leaves_alone_a_unit_that_has_had_a_planned_order() {
    let game = front(&[5, 5]).order("blue-0", "move = [[19, 0]]").play(&[]);
    assert_eq!(at(&game, "blue-0"), json!([19, 0]));
    assert_says(&game, "attack", 0, "by blue-1");
}

#[test]
fn a_formation_takes_its_own_objective_and_stands_fast_on_it() {
    let game = front(&[5])
        .set("scenario.objectives={ near.at = [20, 0], far.at = [12, 0] }")
        .set("forces.formations.blue.commander.objectives=['far']")
        .play(&[]);
    assert_eq!(at(&game, "blue-0"), json!([12, 0]));
}

#[test]
fn it_finds_a_way_that_lies_far_from_the_straight_line() {
    // The only crossing between the first two lanes is 30 columns from the unit and its objective.
    let game = Lanes::default()
        .set("orders.others='auto'")
        .set("map.hexes.'30,1'='clear'")
        .set("scenario.objectives.beyond.at=[0, 2]")
        .unit("red", [0, 12], "")
        .unit("u", [0, 0], "")
        .play(&[]);
    assert_eq!(at(&game, "u"), json!([10, 0]));
}

#[test]
fn a_long_march_goes_round_a_bay_that_is_deeper_than_the_horizon() {
    // The sea opens toward the column, 60 hexes deep, and is passed only along the top two rows.
    let is_sea =
        |column, row| (column == 70 && row >= 2) || (row == 2 && (10..70).contains(&column));
    let row = |row| {
        String::from_iter((0..140).map(|column| if is_sea(column, row) { "~ " } else { ". " }))
    };
    let rows = Vec::from_iter((0..20).map(row));
    let scenario = "format = 1\nsystem = 'bts'\nturns = 17\nsides = { blue = {}, red = {} }
        objectives.port = { at = [139, 15], points = 1 }";
    let forces = "formations = { blue.side = 'blue', red.side = 'red' }
        units.column = { formation = 'blue', type = 'infantry', at = [20, 15], move = 10 }
        units.post = { formation = 'red', type = 'garrison', at = [0, 19] }";
    let files = kit::files(&[
        ("scenario", scenario),
        (
            "map",
            &format!("legend = {{ '.' = 'clear', '~' = 'sea' }}\nrows = {rows:?}"),
        ),
        ("forces", forces),
        ("rules", "terrain.clear.foot_cost = 1"),
    ]);
    // It is under 20 hexes back to the mouth of the bay, and under 140 from there to the port.
    let game = kit::finish(&kit::compile(&files, &[]), &Setup::seeded(0));
    assert_eq!(at(&game, "column"), json!([139, 15]));
}

#[test]
fn fast_troops_wait_for_slow_ones_unless_they_are_enough_by_themselves() {
    let reach = |defense: u32| {
        let game = (Lanes::default()
            .set("orders.others='auto'")
            .set("scenario.turns=4"))
        .set(&format!(
            "scenario.objectives.town={{ at = [{FRONT}, 0], held_by = 'red' }}"
        ))
        .set("orders.plans.go={ formation = 'blue', stance = 'attack', objective = 'town' }")
        .unit(
            "red-0",
            [FRONT + 1, 0],
            &format!("attack = 0, defense = {defense}"),
        )
        .unit("fast", [10, 0], "move = 30")
        .unit("slow", [10, 0], "move = 8, attack = 30")
        .play(&[]);
        at(&game, "fast")[0].as_u64().unwrap()
    };
    assert!(reach(1) >= u64::from(FRONT));
    // The slow unit can get no further than column 18.
    assert!((15..=19).contains(&reach(40)), "{}", reach(40));
}

/// Blue has a plan to attack the defender of the first lane.
fn ordered(lanes: Lanes) -> Lanes {
    lanes.set(&format!(
        "orders.plans.go={{ formation = 'blue', stance = 'attack', at = [{FRONT}, 0] }}"
    ))
}

#[test]
fn an_ordered_attack_goes_in_at_any_odds_once_the_troops_have_had_a_turn_to_come_up() {
    let attacks = |tenths| {
        let lanes = ordered(front(&[tenths])).set("forces.units.blue-0.attack=2");
        let hopeless = (1..=6).fold(lanes, |lanes, roll| {
            lanes.set(&format!(
                "rules.results_table.rolls.{roll}=['3R/0', '0/1R']"
            ))
        });
        said(&hopeless.play(&[]), "attack").len()
    };
    assert_eq!([attacks(0), attacks(2)], [1, 0]);
}

#[test]
fn troops_that_can_attack_do_not_wait_long_for_guns() {
    let start = |guns_from| {
        let lanes = ordered(front(&[0])).unit(
            "guns",
            [guns_from, 0],
            "attack = 0, bombard = 12, range = 2",
        );
        let lanes = lanes.set("rules.results_table.odds=['3:1', '6:1']");
        let lanes = (1..=6).fold(lanes, |lanes, roll| {
            lanes.set(&format!("rules.results_table.rolls.{roll}=['0/R', '0/3R']"))
        });
        said(&lanes.play(&[]), "attack").remove(0)
    };
    assert!(
        start(FRONT - 3).contains("supported by guns"),
        "{}",
        start(FRONT - 3)
    );
    assert!(
        start(FRONT - 8).contains("by blue-0: starts in round 1"),
        "{}",
        start(FRONT - 8)
    );
}

#[test]
fn guns_shell_their_own_place_at_the_worst_odds_with_the_air_points_that_are_spare() {
    let lanes = ordered(Lanes::default().set("orders.others='auto'"))
        .unit("red-0", [FRONT, 0], "move = 0, attack = 0, defense = 40")
        .unit("guns", [FRONT - 2, 0], "attack = 0, bombard = 2, range = 2")
        .set("rules.air.points.blue=2");
    let game = lanes.play(&[]);
    assert_says(&game, "attack", 0, "Bombardment");
    assert_eq!(said(&game, "air").len(), 1);
}

#[test]
fn troops_with_a_plan_to_stand_fast_do_so_without_supply() {
    let lanes = Lanes::default()
        .unit("blue-0", [12, 0], "")
        .unit("red-0", [FRONT, 2], "")
        .set("orders.others='auto'")
        .set("rules.supply={ sources.blue = [[0, 0]], reach = 8 }")
        .set("orders.plans.stay={ formation = 'blue', stance = 'defend' }");
    assert_eq!(at(&lanes.play(&[]), "blue-0"), json!([12, 0]));
}

#[test]
fn guns_that_are_alone_beside_the_enemy_get_away_from_him() {
    let guns = |escorts: &[&str]| {
        let lanes = front(&[0]).set("forces.units.blue-0={ attack = 0, bombard = 4, range = 3 }");
        let lanes = lanes.set("orders.plans.go={ formation = 'blue', stance = 'attack' }");
        let escort =
            |lanes: Lanes, id: &&str| lanes.unit(id, [FRONT - 1, 0], "attack = 0, move = 0");
        at(&escorts.iter().fold(lanes, escort).play(&[]), "blue-0")
    };
    assert_eq!(guns(&[]), json!([FRONT - 2, 0]));
    assert_eq!(guns(&["escort"]), json!([FRONT - 1, 0]));
}

/// Blue's `u` is in column 1, and is to take a place in its lane. Supply gets as far as column 4.
fn sent_beyond_supply() -> Lanes {
    Lanes::default()
        .set("orders.others='auto'")
        .set("rules.supply={ sources.blue = [[0, 0]], reach = 4 }")
        .set("orders.plans.go={ formation = 'blue', stance = 'attack', at = [30, 0] }")
        .unit("red", [0, 12], "")
        .unit("u", [1, 0], "")
}

#[test]
fn an_attack_halts_in_the_last_hex_that_supply_gets_to() {
    assert_eq!(at(&sent_beyond_supply().play(&[]), "u"), json!([4, 0]));
}

#[test]
fn an_attack_that_can_get_no_nearer_with_supply_crosses_without_and_does_not_turn_back() {
    // It goes 3 hexes in supply, a full move of 10 out of it, and then half a move.
    let game = sent_beyond_supply().play_turns(3, &[]);
    assert_eq!(at(&game, "u"), json!([19, 0]));
}

#[test]
fn an_attack_finishes_with_a_weak_enemy_before_it_marches_on_unless_it_is_ordered_on() {
    let lanes =
        front(&[0]).set("scenario.objectives.town={ at = [2, 0], points = 50, held_by = 'red' }");
    let game = lanes.play(&[]);
    assert_says(&game, "attack", 0, "[25, 0] by blue-0");
    let plan = "orders.plans.go={ formation = 'blue', stance = 'attack', objective = 'town' }";
    assert_eq!(said(&lanes.set(plan).play(&[]), "attack"), [""; 0]);
}

#[test]
fn guns_do_not_go_up_to_an_enemy_by_themselves() {
    let guns_at = |foot: u32| {
        let lanes = Lanes::default()
            .set("orders.others='auto'")
            .set("orders.plans.go={ formation = 'blue', stance = 'attack' }")
            .unit("red", [FRONT, 0], "move = 0")
            .unit("foot", [foot, 0], "move = 0")
            .unit("guns", [15, 0], "attack = 0, bombard = 4, range = 2");
        at(&lanes.play(&[]), "guns")
    };
    assert_eq!(guns_at(0), json!([20, 0]));
    assert_eq!(guns_at(23), json!([23, 0]));
}

#[test]
fn a_defender_goes_back_into_its_empty_place_though_no_supply_gets_there() {
    // Supply ends at column 4, so the first has it and the second has not.
    for start in [4, 6] {
        let lanes = sent_beyond_supply()
            .set("orders.plans.go={ formation = 'blue', stance = 'defend', at = [5, 0] }")
            .set(&format!("forces.units.u.at=[{start}, 0]"));
        assert_eq!(at(&lanes.play(&[]), "u"), json!([5, 0]), "from {start}");
    }
}
