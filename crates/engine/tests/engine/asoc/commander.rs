//! How the automatic commander keeps a front.

use serde_json::json;

use super::Front;
use crate::kit;

/// The furthest east that the army about (3, 5) goes in a turn, with a friend at (15, 5) and the
/// enemy south of the ground between them.
fn reach(fort: &[(&str, &str, &str, [i32; 2])]) -> i64 {
    let troops = [
        ("w1", "b-west", "corps", [3, 5]),
        ("w2", "b-west", "corps", [3, 4]),
        ("w3", "b-west", "corps", [2, 5]),
        ("e1", "b-east", "corps", [15, 5]),
        ("r1", "r", "corps", [8, 11]),
    ];
    let game = Front {
        armies: &[("b-west", [3, 5]), ("b-east", [15, 5]), ("r", [8, 11])],
        units: &[&troops, fort].concat(),
        overrides: &[
            "orders.others='auto'",
            "orders.plans.west={ formation = 'b-west', stance = 'defend', at = [3, 5] }",
            "orders.plans.east={ formation = 'b-east', stance = 'reserve' }",
            "orders.plans.red={ formation = 'r', stance = 'reserve' }",
        ],
        ..Front::default()
    }
    .play(1, &[]);
    let columns =
        ["w1", "w2", "w3"].map(|id| kit::at(&game, id)[0].as_i64().expect("it is on the map"));
    columns.into_iter().max().unwrap_or(0)
}

#[test]
fn an_army_reaches_for_a_distant_neighbour_unless_it_is_a_fortresss_garrison() {
    // A defence in the open stands up to two hexes before its place, and its units one beyond that.
    assert!(reach(&[]) > 6);
    assert!(reach(&[("fort", "b-west", "fort", [3, 5])]) <= 4);
}

#[test]
fn troops_that_defend_a_fortress_go_into_it() {
    let game = Front {
        armies: &[("b", [3, 5]), ("r", [12, 5])],
        units: &[
            ("fort", "b", "fort", [5, 5]),
            ("b1", "b", "division", [3, 5]),
            ("r1", "r", "corps", [12, 5]),
        ],
        overrides: &[
            "orders.others='auto'",
            "orders.plans.blue={ formation = 'b', stance = 'defend', at = [5, 5] }",
            "orders.plans.red={ formation = 'r', stance = 'reserve' }",
        ],
        ..Front::default()
    }
    .play(1, &[]);
    assert_eq!(kit::at(&game, "b1"), json!([5, 5]));
}

/// The column of a corps that starts at (16, 5) on an axis from west to east, after a turn in which
/// the enemy has a unit of some `kind` at a hex.
fn column_with_enemy(kind: &str, at: [i32; 2], offensive: &str) -> i64 {
    let game = Front {
        armies: &[("b", [16, 5]), ("r", [23, 11]), ("raid", at)],
        units: &[
            ("b1", "b", "corps", [16, 5]),
            ("r1", "r", "corps", [23, 11]),
            ("raider", "raid", kind, at),
        ],
        setup: offensive,
        overrides: &[
            "setup.armies.b.axis=[[1, 5], [6, 5], [7, 5], [16, 5], [19, 5]]",
            "orders.others='auto'",
            "orders.plans.red={ formation = 'r', stance = 'reserve' }",
            "orders.plans.raid={ formation = 'raid', stance = 'reserve' }",
        ],
        ..Front::default()
    }
    .play(1, &[]);
    kit::at(&game, "b1")[0].as_i64().expect("it is on the map")
}

#[test]
fn a_raider_on_the_axis_behind_an_army_does_not_call_it_back() {
    let running =
        "offensives.on = { nation = 'blue', armies = ['b'], targets = [[19, 5]], running = true }";
    for offensive in ["", running] {
        assert!(column_with_enemy("division", [6, 5], offensive) >= 16);
    }
}

#[test]
fn an_army_falls_back_from_an_enemy_behind_it_but_not_from_one_far_to_a_side() {
    assert!(column_with_enemy("corps", [12, 4], "") < 16);
    assert!(column_with_enemy("corps", [14, 11], "") >= 16);
}

/// The row of the army's northernmost corps after a turn in which it defends (12, 11). A friend is
/// at (12, 1), and the enemy is east of the ground between them.
fn northernmost(between: &[(&str, &str, &str, [i32; 2])]) -> i64 {
    let troops = [
        ("s1", "b-south", "corps", [12, 11]),
        ("s2", "b-south", "corps", [11, 11]),
        ("s3", "b-south", "corps", [11, 10]),
        ("n1", "b-north", "corps", [12, 1]),
        ("r1", "r", "corps", [18, 7]),
    ];
    let game = Front {
        armies: &[
            ("b-south", [12, 11]),
            ("b-north", [12, 1]),
            ("b-remnant", [9, 10]),
            ("r", [18, 7]),
        ],
        units: &[&troops, between].concat(),
        overrides: &[
            "orders.others='auto'",
            "orders.plans.south={ formation = 'b-south', stance = 'defend', at = [12, 11] }",
            "orders.plans.north={ formation = 'b-north', stance = 'reserve' }",
            "orders.plans.remnant={ formation = 'b-remnant', stance = 'reserve' }",
            "orders.plans.red={ formation = 'r', stance = 'reserve' }",
        ],
        ..Front::default()
    }
    .play(1, &[]);
    let rows =
        ["s1", "s2", "s3"].map(|id| kit::at(&game, id)[1].as_i64().expect("it is on the map"));
    rows.into_iter().min().unwrap_or(0)
}

// With no link to make, no corps would be north of row 9: two hexes toward the enemy, and one beyond.
#[test]
fn an_army_links_up_past_a_remnant_that_cannot() {
    assert!(northernmost(&[("last", "b-remnant", "division", [12, 9])]) < 9);
}

#[test]
fn a_neighbours_straggler_closes_no_gap() {
    let north = [
        ("n2", "b-north", "corps", [13, 1]),
        ("straggler", "b-north", "division", [12, 9]),
    ];
    assert!(northernmost(&north) < 9);
}

#[test]
fn a_defence_that_stands_in_front_of_its_objective_leaves_a_unit_in_it() {
    let game = Front {
        armies: &[("b", [8, 5]), ("r", [12, 5])],
        units: &[
            ("b1", "b", "corps", [8, 4]),
            ("b2", "b", "corps", [8, 6]),
            ("b3", "b", "corps", [9, 5]),
            ("r1", "r", "corps", [12, 5]),
        ],
        overrides: &[
            "scenario.objectives.town={ at = [5, 5], points = 1, held_by = 'blue' }",
            "orders.others='auto'",
            "orders.plans.blue={ formation = 'b', stance = 'defend', objective = 'town' }",
            "orders.plans.red={ formation = 'r', stance = 'reserve' }",
        ],
        ..Front::default()
    }
    .play(1, &[]);
    let hexes = ["b1", "b2", "b3"].map(|id| kit::at(&game, id));
    assert!(hexes.contains(&json!([5, 5])), "{hexes:?}");
}

#[test]
fn an_attack_does_not_march_back_from_enemies_that_it_has_passed() {
    // The enemy's middle is too far off to close a pocket, but four of his divisions are near and behind.
    let game = Front {
        armies: &[("b", [16, 2]), ("b-rear", [1, 11]), ("r", [23, 11])],
        units: &[
            ("b1", "b", "corps", [16, 2]),
            ("b2", "b-rear", "corps", [1, 11]),
            ("r1", "r", "division", [13, 2]),
            ("r2", "r", "division", [13, 2]),
            ("r3", "r", "division", [13, 1]),
            ("r4", "r", "division", [13, 1]),
            ("r5", "r", "division", [23, 10]),
            ("r6", "r", "division", [23, 10]),
            ("r7", "r", "division", [23, 11]),
            ("r8", "r", "division", [23, 11]),
            ("r9", "r", "division", [22, 11]),
            ("r10", "r", "division", [22, 11]),
        ],
        setup: "offensives.on = { nation = 'blue', armies = ['b'], targets = [[18, 2]] }",
        overrides: &[
            "setup.armies.b.axis=[[1, 2], [22, 2]]",
            "orders.others='auto'",
            "orders.plans.blue={ formation = 'b', stance = 'attack', at = [18, 2] }",
            "orders.plans.rear={ formation = 'b-rear', stance = 'reserve' }",
            "orders.plans.red={ formation = 'r', stance = 'reserve' }",
        ],
        ..Front::default()
    }
    .play(1, &[]);
    assert!(kit::at(&game, "b1")[0].as_i64().unwrap() >= 16);
}

#[test]
fn a_guard_comes_before_a_link_where_the_enemy_could_walk_in() {
    let game = Front {
        armies: &[("b-west", [3, 4]), ("b-east", [15, 5]), ("r", [8, 11])],
        units: &[
            ("w1", "b-west", "corps", [4, 5]),
            ("w2", "b-west", "corps", [3, 7]),
            ("e1", "b-east", "corps", [15, 5]),
            ("r1", "r", "corps", [7, 9]),
        ],
        overrides: &[
            "orders.others='auto'",
            "scenario.objectives.town={ at = [3, 5], held_by = 'blue' }",
            "orders.plans.west={ formation = 'b-west', stance = 'defend', objective = 'town' }",
            "orders.plans.east={ formation = 'b-east', stance = 'reserve' }",
            "orders.plans.red={ formation = 'r', stance = 'reserve' }",
        ],
        ..Front::default()
    }
    .play(1, &[]);
    assert!(
        ["w1", "w2"]
            .iter()
            .any(|id| kit::at(&game, id) == json!([3, 5]))
    );
}

#[test]
fn an_army_that_delays_does_not_go_back_for_a_place_that_has_fallen() {
    let game = Front {
        armies: &[("b", [5, 5]), ("r", [14, 8])],
        units: &[
            ("b1", "b", "division", [6, 5]),
            ("r1", "r", "corps", [14, 8]),
        ],
        overrides: &[
            "orders.others='auto'",
            "scenario.objectives.town={ at = [9, 3], held_by = 'red' }",
            "orders.plans.blue={ formation = 'b', stance = 'delay', objective = 'town' }",
            "orders.plans.red={ formation = 'r', stance = 'reserve' }",
        ],
        ..Front::default()
    }
    .play(1, &[]);
    assert!(kit::at(&game, "b1")[0].as_i64() <= Some(7));
}

#[test]
fn an_hq_stands_behind_its_troops_as_far_as_its_range_allows() {
    for (range, column) in [(5, 6), (1, 7)] {
        let game = Front {
            armies: &[("b", [2, 5]), ("r", [20, 5])],
            units: &[("b1", "b", "corps", [8, 5]), ("r1", "r", "corps", [20, 5])],
            overrides: &[
                "orders.others='auto'",
                "orders.plans.blue={ formation = 'b', stance = 'reserve' }",
                "orders.plans.red={ formation = 'r', stance = 'reserve' }",
                &format!("rules.logistics.hq_range={range}"),
            ],
            ..Front::default()
        }
        .play(1, &[]);
        assert_eq!(kit::at(&game, "b-hq")[0], column);
    }
}

#[test]
fn troops_that_withdraw_do_not_go_back_to_link_up_with_a_neighbour() {
    let troops = [
        ("w1", "b-west", "corps", [3, 5]),
        ("w2", "b-west", "corps", [3, 4]),
        ("w3", "b-west", "corps", [4, 5]),
        ("e1", "b-east", "corps", [15, 5]),
        ("r1", "r", "corps", [8, 11]),
    ];
    let game = Front {
        armies: &[("b-west", [3, 5]), ("b-east", [15, 5]), ("r", [8, 11])],
        units: &troops,
        overrides: &[
            "orders.others='auto'",
            "orders.plans.west={ formation = 'b-west', stance = 'withdraw', at = [2, 5] }",
            "orders.plans.east={ formation = 'b-east', stance = 'reserve' }",
            "orders.plans.red={ formation = 'r', stance = 'reserve' }",
        ],
        ..Front::default()
    }
    .play(1, &[]);
    for id in ["w1", "w2", "w3"] {
        assert!(kit::at(&game, id)[0].as_i64() <= Some(5), "{id}");
    }
}

#[test]
fn lost_ground_calls_off_an_offensive_unless_the_designer_has_sent_its_troops_to_attack() {
    let is_called_off = |plan: &str| {
        let game = Front {
            armies: &[("b", [2, 2]), ("r", [2, 10])],
            units: &[("b1", "b", "division", [2, 2]), ("r1", "r", "corps", [2, 10])],
            setup: "offensives.on = { nation = 'blue', armies = ['b'], targets = [[23, 0]], running = true }",
            overrides: &[
                "orders.others='auto'",
                "forces.units.b1.move=2",
                "scenario.objectives.town={ at = [2, 10], held_by = 'blue' }",
                "orders.plans.red={ formation = 'r', stance = 'reserve' }",
                "rules.offensives.stalls_after=9",
                plan,
            ],
            ..Front::default()
        }
        .play(2, &[]);
        kit::said(&game, "offensive-ended")
            .iter()
            .any(|line| line.contains("called off"))
    };
    assert!(is_called_off("scenario.title='Unplanned'"));
    assert!(!is_called_off(
        "orders.plans.go={ formation = 'b', stance = 'attack', at = [23, 0] }"
    ));
}

#[test]
fn troops_that_withdraw_stop_a_hex_short_of_a_post_beside_the_enemy() {
    for (column, row) in (6..=9).flat_map(|column| (3..=7).map(move |row| (column, row))) {
        let game = Front {
            armies: &[("b-west", [3, 5]), ("b-east", [13, 5]), ("r", [8, 11])],
            units: &[
                ("w1", "b-west", "corps", [3, 5]),
                ("w2", "b-west", "corps", [4, 5]),
                ("w3", "b-west", "corps", [4, 4]),
                ("e1", "b-east", "corps", [13, 5]),
                ("r1", "r", "division", [column, row]),
            ],
            overrides: &[
                "orders.others='auto'",
                "orders.plans.west={ formation = 'b-west', stance = 'withdraw', at = [7, 1] }",
                "orders.plans.east={ formation = 'b-east', stance = 'reserve' }",
                "orders.plans.red={ formation = 'r', stance = 'reserve' }",
            ],
            ..Front::default()
        }
        .play(1, &[]);
        let board = &game.scenario().world().board;
        let centre = |id| board.centre(kit::unit(&game, id).at.expect("it is on the map"));
        // Neighbouring hexes are 1 apart.
        let is_clear = |id| centre(id).distance(centre("r1")) > 1.1;
        assert!(
            ["w1", "w2", "w3"].into_iter().all(is_clear),
            "{column} {row}"
        );
    }
}

#[test]
fn troops_that_are_still_to_come_launch_no_offensive_for_an_army_that_is_to_defend() {
    let is_launched = |stance: &str| {
        let game = Front {
            armies: &[("b", [2, 2]), ("r", [20, 10])],
            units: &[("b1", "b", "corps", [2, 2]), ("r1", "r", "division", [20, 10])],
            setup: "offensives.on = { nation = 'blue', armies = ['b'], targets = [[20, 10]] }",
            overrides: &[
                "orders.others='auto'",
                "forces.units.b2={ formation = 'b', type = 'corps', arrives = { turn = 5, at = [0, 0] } }",
                "scenario.objectives.town={ at = [20, 10], held_by = 'red' }",
                &format!("orders.plans.b={{ formation = 'b', stance = '{stance}', at = [8, 4] }}"),
            ],
            ..Front::default()
        }
        .play(2, &[]);
        game.events()
            .any(|event| event.kind() == "offensive-declared")
    };
    assert_eq!(
        [is_launched("attack"), is_launched("defend")],
        [true, false]
    );
}
