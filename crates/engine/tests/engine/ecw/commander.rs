//! How the automatic commander keeps a line.

use sandtable_engine::{Game, Setup};
use sandtable_model::Point;

use super::table;
use crate::kit;

/// Plays some turns with blue foot at some places, facing down the table, and a red camp far off.
fn play(foot: &[[u32; 2]], settings: &[&str], turns: u32) -> Game {
    let unit = |(n, at): (usize, &[u32; 2])| {
        format!(
            "f{n} = {{ formation = 'blue', type = 'pike-and-shot', at = {at:?}, facing = 180 }}\n"
        )
    };
    let files = table(
        "",
        &String::from_iter(foot.iter().enumerate().map(unit)),
        "",
    );
    let common = [
        "orders.others='auto'",
        "orders.plans.camp={ formation = 'red', stance = 'defend' }",
    ];
    let scenario = kit::compile(&files, &[&common, settings].concat());
    kit::play(&scenario, &Setup::seeded(0), turns)
}

fn gone(game: &Game, n: usize, [x, y]: [u32; 2]) -> f64 {
    let at = kit::unit(game, &format!("f{n}"))
        .at
        .expect("it is on the table");
    let start = Point::new(f64::from(x), f64::from(y));
    game.scenario().world().board.centre(at).distance(start)
}

#[test]
fn a_body_marches_at_its_full_pace_obliquely_to_a_side_and_in_close_ranks() {
    // Bases are 18 by 4 cm, so those of each body touch.
    let (line, ranks) = (
        [[20, 10], [38, 10], [56, 10]],
        [[20, 10], [38, 10], [20, 6], [38, 6]],
    );
    for (foot, plan) in [
        (&line[..], "stance = 'attack', at = [100, 80]"),
        (&line[..], "stance = 'reserve', at = [130, 10]"),
        (&ranks[..], "stance = 'attack', at = [20, 80]"),
    ] {
        let game = play(
            foot,
            &[&format!("orders.plans.go={{ formation = 'blue', {plan} }}")],
            3,
        );
        for (n, &start) in foot.iter().enumerate() {
            let gone = gone(&game, n, start);
            assert!(
                gone > 35.0,
                "{plan}: f{n} went {gone} of three moves of 12 cm"
            );
        }
    }
}

#[test]
fn a_unit_does_not_turn_to_an_enemy_that_its_neighbour_shields_it_from() {
    let settings = [
        "orders.plans.stand={ formation = 'blue', stance = 'defend' }",
        "forces.units.horse={ formation = 'red', type = 'cavalry', at = [20, 40], facing = 90 }",
        "rules.types.cavalry.move=40",
    ];
    let game = play(&[[42, 40], [64, 40]], &settings, 1);
    assert_eq!(kit::unit(&game, "f1").facing.0, 180.0);
}

#[test]
fn a_side_that_need_only_clear_its_own_objective_does_not_march_off_to_another() {
    let settings = [
        "scenario.turns=14",
        "scenario.objectives.hill={ at = [50, 14], radius = 18, points = 4, held_by = 'blue' }",
        "scenario.objectives.far={ at = [60, 90], points = 3, held_by = 'red' }",
        "forces.units.foe={ formation = 'red', type = 'pike-and-shot', strength = 2000, at = [50, 30], facing = 0 }",
    ];
    let game = play(&[[32, 14], [50, 14], [68, 14]], &settings, 1);
    let plans = kit::said(&game, "plan-adopted");
    assert!(
        plans
            .iter()
            .any(|plan| plan.starts_with("blue will defend hill")),
        "{plans:?}"
    );
}

#[test]
fn a_line_that_has_wheeled_away_takes_up_its_first_front_again_to_defend() {
    let settings = [
        "scenario.turns=12",
        "forces.units.camp.at=[125, 95]",
        "orders.plans.go={ formation = 'blue', stance = 'attack', at = [195, 45] }",
        "orders.plans.stop={ formation = 'blue', stance = 'defend', at = [110, 55], when = { from_turn = 4 } }",
    ];
    let facing = |turns| {
        kit::unit(&play(&[[60, 30], [78, 30]], &settings, turns), "f1")
            .facing
            .0
    };
    assert!(facing(3) < 100.0, "{}", facing(3));
    assert_eq!(facing(9), 180.0);
}

#[test]
fn horse_that_are_sent_to_a_place_do_not_turn_back_for_an_easy_enemy() {
    let settings = [
        "forces.units.horse={ formation = 'blue', type = 'cavalry', strength = 900, at = [50, 30], facing = 180 }",
        "forces.units.foe={ formation = 'red', type = 'pike-and-shot', strength = 100, at = [50, 16], facing = 0 }",
        "orders.plans.go={ formation = 'blue', stance = 'attack', at = [50, 95] }",
    ];
    let game = play(&[], &settings, 1);
    assert!(
        kit::said(&game, "melee").is_empty(),
        "{:?}",
        kit::log(&game)
    );
}

#[test]
fn a_rank_that_was_drawn_up_far_behind_closes_to_a_bases_width_in_an_attack() {
    let plan = "orders.plans.go={ formation = 'blue', stance = 'attack', at = [50, 70] }";
    let game = play(&[[50, 45], [50, 5]], &[plan, "scenario.turns=8"], 8);
    assert_eq!(gone(&game, 0, [50, 45]), 25.0);
    assert_eq!(gone(&game, 1, [50, 5]), 70.0 - 18.0 - 5.0);
}

#[test]
fn a_second_line_takes_the_place_of_a_first_that_is_gone() {
    let settings = [
        "scenario.turns=9",
        "orders.plans.go={ formation = 'blue', stance = 'attack', at = [50, 70] }",
        "forces.units.f0.leaves.turn=5",
    ];
    let game = play(&[[50, 46], [50, 30], [70, 30]], &settings, 9);
    // The one that is nearer would be sent to hold the place in any case.
    assert_eq!(kit::at(&game, "f2")[1].as_f64(), Some(70.0));
}

#[test]
fn horse_that_are_to_attack_do_not_stand_before_the_enemy_all_day() {
    let settings = [
        "scenario.turns=30",
        "scenario.objectives.far={ at = [50, 90], points = 1, held_by = 'red' }",
        "orders.plans.go={ formation = 'blue', stance = 'attack' }",
        "forces.units.horse={ formation = 'blue', type = 'cavalry', at = [50, 30], facing = 180 }",
        "forces.units.foe={ formation = 'red', type = 'cavalry', at = [50, 40], facing = 0, move = 0 }",
        "forces.units.second={ formation = 'red', type = 'cavalry', at = [50, 52], facing = 0 }",
    ];
    let melees = |turns| kit::said(&play(&[], &settings, turns), "melee").len();
    assert_eq!(melees(1), 0);
    assert!(melees(5) > 0);
}

#[test]
fn an_attack_goes_on_while_the_enemy_is_close_to_the_place_that_it_has_taken() {
    let turns_to_defence = |foe_x: u32| {
        let settings = [
            "scenario.objectives.hill={ at = [50, 30], radius = 6, points = 4 }",
            &format!(
                "forces.units.foe={{ formation = 'red', type = 'cavalry', strength = 50, at = [{foe_x}, 35] }}"
            ),
            // So fast that a fifth of its turn is 34 cm, and so surprised that it stays where it is.
            "rules.types.cavalry.move=200",
            "scenario.events.asleep={ surprise = { side = 'red', turns = 9 } }",
            "forces.units.f0.strength=2000",
            "scenario.victory.loss_points=1",
        ];
        let plans = kit::said(&play(&[[50, 20]], &settings, 3), "plan-adopted");
        assert!(plans[0].starts_with("blue will attack hill"), "{plans:?}");
        plans.iter().any(|plan| plan.contains("will defend hill"))
    };
    assert!(turns_to_defence(170));
    assert!(!turns_to_defence(82));
}

#[test]
fn distant_horse_do_not_keep_horse_from_the_foot_on_their_objective() {
    let settings = [
        "scenario.objectives.hill={ at = [100, 60], radius = 20, points = 4 }",
        "orders.plans.go={ formation = 'blue', stance = 'attack', objective = 'hill' }",
        "forces.units.horse={ formation = 'blue', type = 'cavalry', at = [85, 52], facing = 180 }",
        "forces.units.foe={ formation = 'red', type = 'pike-and-shot', strength = 200, at = [100, 70], facing = 180 }",
        "forces.units.far={ formation = 'red', type = 'cavalry', at = [40, 95] }",
    ];
    let melees = kit::said(&play(&[], &settings, 1), "melee");
    assert!(
        melees
            .iter()
            .any(|line| line.starts_with("horse attack foe")),
        "{melees:?}"
    );
}

#[test]
fn no_wing_at_naseby_leaves_the_line_at_the_start_to_guard_the_train() {
    let mut files = kit::folder("scenarios/naseby");
    files.remove("orders.toml");
    let scenario = kit::compile(&files, &[]);
    for seed in 1..=10 {
        let plans = kit::data(
            &kit::play(&scenario, &Setup::seeded(seed), 1),
            "plan-adopted",
        );
        let is_wing = |plan: &&serde_json::Value| plan["formation"] == "ireton";
        let wing = plans.iter().find(is_wing).expect("it has a plan");
        assert_ne!(wing["objective"], "train", "seed {seed}");
    }
}

#[test]
fn horse_that_have_far_to_go_do_not_turn_aside_for_an_easy_enemy() {
    let charges = |hill_y: u32| {
        let settings = [
            "scenario.turns=12",
            "scenario.victory.loss_points=1",
            &format!(
                "scenario.objectives.hill={{ at = [50, {hill_y}], radius = 3, points = 9, held_by = 'red' }}"
            ),
            "rules.types.cavalry.move=36",
            "forces.units.horse={ formation = 'blue', type = 'cavalry', strength = 900, at = [50, 10], facing = 180 }",
            "forces.units.foe={ formation = 'red', type = 'pike-and-shot', strength = 100, at = [82, 16], facing = 180 }",
        ];
        !kit::said(&play(&[], &settings, 1), "melee").is_empty()
    };
    assert!(charges(70) && !charges(95));
}

/// The reason that Blue's commander gives for its first plan, which is to be an attack.
fn reason_to_attack(foot: &[[u32; 2]], settings: &[&str]) -> serde_json::Value {
    let plans = kit::data(&play(foot, settings, 1), "plan-adopted");
    assert_eq!(plans[0]["stance"], "attack", "{plans:?}");
    plans[0]["reason"].clone()
}

#[test]
fn a_side_that_trails_fights_what_is_near_when_no_place_is() {
    let settings = [
        "scenario.turns=1",
        "scenario.objectives.hill={ at = [190, 90], points = 1, held_by = 'red' }",
        "forces.units.foe={ formation = 'red', type = 'pike-and-shot', at = [50, 18], facing = 0 }",
    ];
    assert_eq!(reason_to_attack(&[[50, 10]], &settings), "trailing");
}

#[test]
fn a_unit_that_goes_to_a_side_near_the_enemy_never_halts_flank_on() {
    for goal in ["[90, 40]", "[10, 40]", "[75, 35]", "[62, 40]"] {
        let settings = [
            &format!("orders.plans.go={{ formation = 'blue', stance = 'reserve', at = {goal} }}"),
            "forces.units.camp.at=[50, 55]",
            "orders.plans.camp.stance='reserve'",
        ];
        let game = play(&[[50, 40]], &settings, 1);
        let facing = kit::unit(&game, "f0").facing.0;
        assert!((facing - 180.0).abs() <= 46.0, "{goal}: {facing}");
    }
}

#[test]
fn horse_that_close_with_one_enemy_stay_abreast() {
    let horse = [30, 50, 70].map(|x| {
        format!("forces.units.h{x}={{ formation = 'blue', type = 'cavalry', at = [{x}, 10], facing = 180 }}")
    });
    let mut settings = vec![
        "orders.plans.go={ formation = 'blue', stance = 'attack' }",
        "forces.units.camp={ at = [50, 70], facing = 0 }",
    ];
    settings.extend(horse.iter().map(String::as_str));
    let game = play(&[], &settings, 2);
    let [left, middle, right] =
        ["h30", "h50", "h70"].map(|id| kit::at(&game, id)[0].as_f64().unwrap());
    // Their bases are 12 cm wide.
    assert!(
        middle - left >= 12.0 && right - middle >= 12.0,
        "{left} {middle} {right}"
    );
}

#[test]
fn a_unit_steps_back_sooner_than_attack_at_hopeless_odds() {
    let melees = |men: u32| {
        let settings = [
            "orders.plans.stay={ formation = 'blue', stance = 'defend' }",
            &format!("forces.units.camp={{ at = [50, 44], facing = 0, strength = {men} }}"),
        ];
        let melees = kit::said(&play(&[[50, 40]], &settings, 1), "melee");
        melees
            .iter()
            .filter(|line| line.starts_with("f0 attack"))
            .count()
    };
    assert_eq!([melees(1_000), melees(4_000)], [1, 0]);
}

#[test]
fn foot_keep_their_front_to_near_foot_though_horse_are_on_their_flank() {
    let facing = |camp: &str| {
        let settings = [
            "orders.plans.stay={ formation = 'blue', stance = 'reserve' }",
            "forces.units.horse={ formation = 'red', type = 'cavalry', at = [85, 40], facing = 270 }",
            &format!("forces.units.camp={{ at = {camp}, facing = 0 }}"),
        ];
        kit::unit(&play(&[[50, 40]], &settings, 1), "f0").facing.0
    };
    assert_eq!([facing("[50, 64]"), facing("[50, 95]")], [180.0, 90.0]);
}
