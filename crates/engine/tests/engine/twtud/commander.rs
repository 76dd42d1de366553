//! Where the automatic commander sends its units.

use sandtable_engine::{Game, Setup};
use serde_json::{Value, json};

use super::{Skirmish, assert_said};
use crate::kit;

/// Where blue's one unit on its own objective is after a turn, with the enemy on a dearer one next to it.
fn guard_after_a_turn(others: &[(&str, &str)]) -> Value {
    let units = [
        ("guard", "type = 'regulars'"),
        ("red", "type = 'militia', at = 'east'"),
    ];
    let skirmish = Skirmish {
        units: &[&units, others].concat(),
        set: &[
            "orders.others='auto'",
            "orders.plans.red={ formation = 'red', stance = 'defend' }",
            "scenario.objectives.field={ at = 'field', points = 1, held_by = 'blue' }",
            "scenario.objectives.east={ at = 'east', points = 9, held_by = 'red' }",
        ],
        ..Skirmish::default()
    };
    kit::at(&skirmish.play(&[]), "guard")
}

#[test]
fn no_guard_stays_behind_for_an_enemy_that_is_already_engaged() {
    assert_eq!(guard_after_a_turn(&[]), json!("field"));
    let van = ("van", "type = 'regulars', at = 'east'");
    assert_eq!(guard_after_a_turn(&[van]), json!("east"));
}

/// Why blue's two units, with a third of the enemy's strength, do as they do about red's one objective.
fn first_plan_of_a_weak_army(objective: &str) -> [Value; 2] {
    let red = "type = 'regulars', at = 'far'";
    let reds = ["red1", "red2", "red3", "red4", "red5", "red6"].map(|id| (id, red));
    let blues = ["a", "b"].map(|id| (id, "type = 'regulars'"));
    let skirmish = Skirmish {
        units: &[&blues[..], &reds].concat(),
        set: &[
            "scenario.turns=12",
            "orders.others='auto'",
            "orders.plans.red={ formation = 'red', stance = 'defend' }",
            &format!(
                "scenario.objectives.prize={{ at = '{objective}', points = 9, held_by = 'red' }}"
            ),
        ],
        ..Skirmish::default()
    };
    let mut plans = kit::data(&skirmish.play(&[]), "plan-adopted").into_iter();
    let plan = plans
        .find(|plan| plan["formation"] == "brigade")
        .expect("it has a plan");
    ["stance", "reason"].map(|key| plan[key].clone())
}

#[test]
fn a_weak_army_puts_off_a_fight_but_not_the_march_to_an_empty_objective() {
    assert_eq!(first_plan_of_a_weak_army("far"), ["defend", "too-soon"]);
    assert_eq!(first_plan_of_a_weak_army("west"), ["attack", "undefended"]);
}

#[test]
fn where_locations_are_drawn_changes_no_game() {
    let redrawn = [
        "map.locations.defile.at=[175, 115]",
        "map.locations.orchard.at=[90, 58]",
        "map.locations.left-hill.at=[5, 110]",
    ];
    let mut files = super::ambush();
    files.remove("orders.toml");
    let scenarios = [&[][..], &redrawn].map(|set| kit::compile(&files, set));
    for seed in 1..=5 {
        let [usual, redrawn] = (scenarios.each_ref())
            .map(|scenario| kit::log(&kit::finish(scenario, &Setup::seeded(seed))));
        assert_eq!(usual, redrawn, "seed {seed}");
    }
}

#[test]
fn a_side_that_trails_attacks_at_poor_odds_sooner_than_lose_without_a_shot() {
    let reds = ["red1", "red2", "red3", "red4"].map(|id| (id, "type = 'regulars', at = 'far'"));
    let blues = ["a", "b", "c"].map(|id| (id, "type = 'regulars', at = 'west'"));
    let skirmish = Skirmish {
        units: &[&blues[..], &reds].concat(),
        set: &[
            "scenario.turns=10",
            "orders.others='auto'",
            "orders.plans.red={ formation = 'red', stance = 'defend' }",
            "scenario.objectives.road={ at = 'west', points = 2, held_by = 'blue' }",
            "scenario.objectives.hill={ at = 'far', points = 3, held_by = 'red' }",
        ],
        ..Skirmish::default()
    };
    let scenario = kit::compile(&skirmish.files(), skirmish.set);
    for seed in 0..20 {
        let plans = kit::said(
            &kit::finish(&scenario, &Setup::seeded(seed)),
            "plan-adopted",
        );
        let attacks = |plan: &String| plan.contains("will attack hill");
        assert!(plans.iter().any(attacks), "seed {seed}: {plans:?}");
    }
}

/// Blue's `screen` at `field` delays before `west`. Red's regulars are the stronger, but not by half.
fn delaying(screen: &str, red_at: &str, red_stance: &str, turns: u32) -> Game {
    let red = format!("type = 'regulars', bases = 10, officers = 3, at = '{red_at}'");
    let skirmish = Skirmish {
        units: &[
            (
                "screen",
                &format!("type = '{screen}', bases = 8, officers = 3"),
            ),
            ("red", &red),
        ],
        set: &[
            "orders.others='auto'",
            "orders.plans.blue={ formation = 'brigade', stance = 'delay', at = 'west' }",
            &format!("orders.plans.red={{ formation = 'red', stance = '{red_stance}' }}"),
        ],
        ..Skirmish::default()
    };
    skirmish.play_turns(turns, &[1; 200])
}

#[test]
fn troops_that_delay_wait_for_the_enemy_and_give_him_a_volley_before_they_go() {
    let unmet = delaying("regulars", "east", "reserve", 2);
    assert_eq!(kit::at(&unmet, "screen"), json!("field"));
    let [first, second] = [1, 2].map(|turns| delaying("regulars", "field", "reserve", turns));
    assert_said(&first, "fire", "screen fire on red");
    assert_eq!(kit::at(&first, "screen"), json!("field"));
    assert_eq!(kit::at(&second, "screen"), json!("west"));
}

#[test]
fn rifles_that_delay_scoot_toward_their_place_however_steady_they_are() {
    let game = delaying("rifles", "field", "attack", 1);
    assert_said(&game, "move", "screen scoot from field to west");
}

#[test]
fn nobody_sets_out_in_the_last_turn_for_a_place_three_links_away() {
    let skirmish = Skirmish {
        units: &[
            ("a", "type = 'regulars', at = 'west'"),
            ("red", "type = 'militia', at = 'east'"),
        ],
        set: &[
            "scenario.turns=1",
            "orders.others='auto'",
            "scenario.objectives.hill={ at = 'far', points = 3, held_by = 'red' }",
        ],
        ..Skirmish::default()
    };
    let plans = kit::said(&skirmish.play(&[]), "plan-adopted");
    assert!(plans.iter().any(|plan| plan.starts_with("brigade will")));
    assert!(
        plans.iter().all(|plan| !plan.contains("attack hill")),
        "{plans:?}"
    );
}

/// Where blue's `van` is after a turn in which it has a free move, and an attack on `east` to make.
fn van_with_a_free_move(enemy_bases: u32) -> Value {
    let red = format!("type = 'regulars', bases = {enemy_bases}, at = 'east'");
    let skirmish = Skirmish {
        units: &[
            ("van", "type = 'regulars', bases = 8"),
            ("idle", "type = 'regulars', bases = 16"),
            ("red", &red),
        ],
        orders: "{ do = 'play', side = 'blue', card = 'like-the-wind', unit = 'van' }",
        draws: &["like-the-wind"],
        set: &[
            "orders.others='auto'",
            "orders.plans.blue={ formation = 'brigade', stance = 'attack', at = 'east' }",
            "forces.units.idle.formation='blue'",
            "orders.plans.rest={ formation = 'blue', stance = 'reserve' }",
            "orders.plans.red={ formation = 'red', stance = 'defend' }",
        ],
        ..Skirmish::default()
    };
    let game = skirmish.play(&[]);
    assert_said(&game, "free-move", "van");
    kit::at(&game, "van")
}

#[test]
fn a_free_move_takes_no_unit_alone_among_a_stronger_enemy() {
    assert_eq!(van_with_a_free_move(4), json!("east"));
    assert_eq!(van_with_a_free_move(32), json!("field"));
}

#[test]
fn a_free_move_takes_no_unit_without_officers_into_a_fight() {
    let van_moves = |officers: u32| {
        let skirmish = Skirmish {
            units: &[
                (
                    "van",
                    &format!("type = 'regulars', bases = 8, officers = {officers}"),
                ),
                ("ahead", "type = 'regulars', bases = 16, at = 'east'"),
                ("red", "type = 'regulars', bases = 4, at = 'east'"),
            ],
            orders: "{ do = 'play', side = 'blue', card = 'like-the-wind', unit = 'van' }",
            draws: &["like-the-wind"],
            set: &[
                "orders.others='auto'",
                "orders.plans.blue={ formation = 'brigade', stance = 'attack', at = 'east' }",
                "orders.plans.red={ formation = 'red', stance = 'defend' }",
            ],
            ..Skirmish::default()
        };
        let moves = kit::said(&skirmish.play(&[]), "move");
        moves
            .iter()
            .any(|line| line.starts_with("van make a free move"))
    };
    assert!(van_moves(2) && !van_moves(0));
}

#[test]
fn troops_that_delay_do_not_follow_the_enemy_into_a_location_that_he_has_alone() {
    let skirmish = Skirmish {
        units: &[
            (
                "screen",
                "type = 'regulars', bases = 16, officers = 4, at = 'east'",
            ),
            ("red", "type = 'regulars', bases = 4, officers = 1"),
        ],
        set: &[
            "orders.others='auto'",
            "forces.formations.blue.commander.at='east'",
            "forces.formations.brigade.commander.at='east'",
            "orders.plans.blue={ formation = 'brigade', stance = 'delay', at = 'west' }",
            "orders.plans.red={ formation = 'red', stance = 'defend' }",
        ],
        ..Skirmish::default()
    };
    assert_eq!(kit::at(&skirmish.play(&[]), "screen"), json!("east"));
}

#[test]
fn the_seed_and_no_id_chooses_between_two_ways_that_are_as_good() {
    let skirmish = Skirmish {
        units: &[("u", "type = 'regulars', officers = 6")],
        set: &[
            "orders.others='auto'",
            "map.locations.lane={ at = [50, 30], links = ['field', 'far'] }",
            "orders.plans.blue={ formation = 'brigade', stance = 'attack', at = 'far' }",
        ],
        ..Skirmish::default()
    };
    let scenario = kit::compile(&skirmish.files(), skirmish.set);
    let end = |seed| kit::at(&kit::play(&scenario, &Setup::seeded(seed), 1), "u");
    let ends = Vec::from_iter((1..=400).map(end));
    let goes_by = |way: &str| ends.iter().filter(|&at| at == way).count();
    let (east, lane) = (goes_by("east"), goes_by("lane"));
    // The difference of two even chances has a standard deviation of the root of their sum.
    assert!(
        east + lane > 100 && east.abs_diff(lane).pow(2) <= 9 * (east + lane),
        "{east} {lane}"
    );
}
