//! What a commander with no plans makes of a wide front, in both systems of hexes.

use sandtable_engine::{Game, Setup};
use sandtable_model::Scenario;
use serde_json::{Value, json};

use super::{BTS, at, plans_of};
use crate::kit;

const SYSTEMS: [&str; 2] = ["asoc", "bts"];

/// Three armies a side from north to south. Red is the stronger in the north.
const FRONT: [(&str, &[[i32; 2]]); 6] = [
    ("b-north", &[[9, 1], [9, 3], [9, 5]]),
    ("b-middle", &[[9, 7], [9, 9], [9, 11]]),
    ("b-south", &[[9, 13], [9, 15], [9, 17]]),
    ("r-north", &[[12, 1], [12, 2], [12, 3], [12, 4], [12, 5]]),
    ("r-middle", &[[12, 7], [12, 9], [12, 11]]),
    ("r-south", &[[12, 13], [12, 15], [12, 17]]),
];

fn play(system: &str, armies: &[(&str, &[[i32; 2]])], objectives: &str) -> Game {
    kit::play(&front(system, armies, objectives), &Setup::seeded(1), 1)
}

/// A clear map of 24 x 20 hexes. Each army is its id, whose first letter gives its side,
/// and the hexes of its units, which are named by it and a number from 0. Red stays where it is.
fn front(system: &str, armies: &[(&str, &[[i32; 2]])], objectives: &str) -> Scenario {
    let is_asoc = system == "asoc";
    let kind = if is_asoc { "corps" } else { "infantry" };
    let [mut formations, mut units, mut setup, mut plans] = [const { String::new() }; 4];
    for (id, hexes) in armies {
        let side = if id.starts_with('b') { "blue" } else { "red" };
        formations += &format!("{id}.side = '{side}'\n");
        setup += &format!("armies.{id} = {{ nation = '{side}', pool = 50 }}\n");
        for (number, at) in hexes.iter().enumerate() {
            units +=
                &format!("{id}{number} = {{ formation = '{id}', type = '{kind}', at = {at:?} }}\n");
        }
        if is_asoc {
            let at = hexes[hexes.len() / 2];
            units += &format!("{id}-hq = {{ formation = '{id}', type = 'hq', at = {at:?} }}\n");
        }
        if side == "red" {
            plans += &format!("plans.{id} = {{ formation = '{id}', stance = 'defend' }}\n");
        }
    }
    let scenario = format!(
        "format = 1\nsystem = '{system}'\nturns = 4\n[sides.blue]\n[sides.red]\n[objectives]\n{objectives}"
    );
    let map = format!(
        "rows = {:?}\nlegend = {{ '.' = 'clear' }}",
        vec![". ".repeat(24); 20]
    );
    let forces = format!("[formations]\n{formations}[units]\n{units}");
    setup +=
        "nations.blue = { side = 'blue', pool = 50 }\nnations.red = { side = 'red', pool = 50 }";
    let mut texts = vec![
        ("scenario", scenario.as_str()),
        ("map", &map),
        ("forces", &forces),
        ("orders", &plans),
    ];
    texts.extend(is_asoc.then_some(("setup", setup.as_str())));
    kit::compile(&kit::files(&texts), &[])
}

/// The column and row of each unit of an army.
fn hexes(game: &Game, army: &str, units: usize) -> Vec<[i64; 2]> {
    let hex = |number| serde_json::from_value(kit::at(game, &format!("{army}{number}")));
    Vec::from_iter((0..units).map(|number| hex(number).expect("it is on the map")))
}

#[test]
fn armies_in_a_front_do_not_leave_it_to_gather_at_one_town() {
    for system in SYSTEMS {
        let game = play(
            system,
            &FRONT,
            "town = { at = [6, 2], points = 5, held_by = 'blue' }",
        );
        let plans = kit::data(&game, "plan-adopted");
        let south = plans.iter().find(|plan| plan["formation"] == "b-south");
        assert_eq!(
            south.map(|plan| &plan["reason"]),
            Some(&json!("front")),
            "{system}"
        );
        let rows = hexes(&game, "b-south", 3).into_iter().map(|[_, row]| row);
        assert!(rows.max() >= Some(14), "{system}");
    }
}

#[test]
fn one_unit_takes_an_empty_objective_that_the_enemy_has_left_open() {
    for system in SYSTEMS {
        let armies: [(&str, &[[i32; 2]]); 2] = [
            ("b", &[[9, 5], [9, 6], [9, 7], [9, 8], [9, 9]]),
            ("r", &[[12, 5], [12, 6], [13, 5], [13, 6]]),
        ];
        let objectives = "city = { at = [13, 5], points = 20, held_by = 'red' }
            village = { at = [11, 11], points = 1, held_by = 'red' }";
        let game = play(system, &armies, objectives);
        let in_village = hexes(&game, "b", 5)
            .into_iter()
            .filter(|&hex| hex == [11, 11]);
        assert_eq!(in_village.count(), 1, "{system}");
    }
}

#[test]
fn an_asoc_army_sends_a_corps_to_stand_before_an_enemy_beyond_its_flank() {
    let armies: [(&str, &[[i32; 2]]); 3] = [
        ("b", &[[9, 2], [9, 4], [9, 6], [9, 8]]),
        ("r", &[[11, 2], [11, 4], [11, 6], [11, 8]]),
        ("r-wing", &[[10, 14]]),
    ];
    let town = "town = { at = [5, 4], points = 5, held_by = 'blue' }";
    let scenario = front("asoc", &armies, town);
    let games = (1..=20).map(|seed| kit::play(&scenario, &Setup::seeded(seed), 1));
    // A fearful commander only delays.
    let defends = |game: &Game| {
        let plans = kit::data(game, "plan-adopted");
        plans.iter().all(|plan| plan["stance"] == "defend")
    };
    let defences = Vec::from_iter(games.filter(defends));
    assert!(defences.len() >= 10);
    for game in defences {
        let south = Vec::from_iter(hexes(&game, "b", 4).into_iter().filter(|&[_, row]| row > 9));
        assert!(matches!(south[..], [[..10, 11..=15]]), "{south:?}");
    }
}

#[test]
fn a_side_that_leads_does_not_leave_its_front_to_attack_a_stronger_one() {
    let objectives = "town = { at = [4, 9], points = 9, held_by = 'blue' }
        village = { at = [15, 6], points = 1, held_by = 'red' }";
    for system in SYSTEMS {
        let scenario = front(system, &FRONT, objectives);
        for (army, _) in &FRONT[..3] {
            let plans = first_plans(&scenario, army);
            let attack = plans.iter().find(|plan| plan["stance"] == "attack");
            assert_eq!(attack, None, "{system}");
        }
    }
}

#[test]
fn an_asoc_army_guards_a_town_that_the_enemy_could_walk_into() {
    let armies: [(&str, &[[i32; 2]]); 3] = [
        ("b", &[[9, 2], [9, 4], [9, 6], [9, 8], [9, 10]]),
        ("r", &[[11, 2], [11, 4], [11, 6], [11, 8], [11, 10]]),
        ("r-wing", &[[10, 15]]),
    ];
    let game = play(
        "asoc",
        &armies,
        "town = { at = [6, 13], points = 5, held_by = 'blue' }",
    );
    assert!(hexes(&game, "b", 5).contains(&[6, 13]));
}

/// The first plan of an army in each of forty games.
fn first_plans(scenario: &Scenario, army: &str) -> Vec<Value> {
    let first = |seed| {
        let game = kit::play(scenario, &Setup::seeded(seed), 1);
        let mut plans = kit::data(&game, "plan-adopted").into_iter();
        let plan = plans.find(|plan| plan["formation"] == army);
        plan.expect("every army has a plan")
    };
    Vec::from_iter((1..=40).map(first))
}

#[test]
fn an_army_with_nobody_before_it_is_not_held_in_the_front() {
    for system in SYSTEMS {
        let town = "town = { at = [6, 2], points = 5, held_by = 'blue' }";
        let plans = first_plans(&front(system, &FRONT[..4], town), "b-south");
        assert!(
            plans.iter().all(|plan| plan["reason"] != "front"),
            "{system}"
        );
    }
}

#[test]
fn an_army_in_a_front_defends_a_town_between_it_and_the_enemy() {
    for system in SYSTEMS {
        let town = "town = { at = [10, 3], points = 5, held_by = 'blue' }";
        let plans = first_plans(&front(system, &FRONT, town), "b-north");
        let defences = plans.iter().filter(|plan| plan["objective"] == "town");
        assert!(defences.count() > 20, "{system}: {plans:?}");
    }
}

#[test]
fn commanders_differ_over_a_close_choice_and_agree_on_a_plain_one() {
    let armies: [(&str, &[[i32; 2]]); 3] = [
        ("b-army", &[[3, 9], [3, 10], [3, 11]]),
        ("r-north", &[[12, 4], [12, 3]]),
        ("r-south", &[[12, 16], [12, 17]]),
    ];
    for system in SYSTEMS {
        let northward = |points: f64| {
            let towns = format!(
                "north = {{ at = [12, 4], points = {points}, held_by = 'red' }}
                 south = {{ at = [12, 16], points = 5, held_by = 'red' }}"
            );
            let plans = first_plans(&front(system, &armies, &towns), "b-army");
            let chosen = plans.iter().filter(|plan| plan["objective"] == "north");
            chosen.count()
        };
        assert!((4..=36).contains(&northward(5.5)), "{system}");
        assert_eq!(northward(25.0), 40, "{system}");
    }
}

#[test]
fn a_side_does_not_count_on_a_lead_that_enemies_at_an_exit_will_take() {
    let armies: [(&str, &[[i32; 2]]); 2] = [
        ("b", &[[9, 8], [9, 9], [9, 10]]),
        ("r", &[[3, 2], [3, 3], [4, 2], [4, 3]]),
    ];
    let objectives = "town = { at = [8, 9], points = 3, held_by = 'blue' }
        road = { at = [1, 2], points = 1, exit_for = 'red' }";
    for system in SYSTEMS {
        let plans = first_plans(&front(system, &armies, objectives), "b");
        assert!(
            plans.iter().all(|plan| plan["reason"] != "leading"),
            "{system}"
        );
    }
}

#[test]
fn under_bts_a_formation_leaves_its_sector_for_a_place_that_ends_the_game() {
    let town = "town = { at = [16, 17], points = 1, held_by = 'red' }";
    let goes = |more: &str| {
        let plans = first_plans(&front("bts", &FRONT, &format!("{town}\n{more}")), "b-north");
        plans.iter().any(|plan| plan["objective"] == "town")
    };
    assert!(!goes(""));
    assert!(goes(
        "[victory.conditions.won]\nwinner = 'blue'\nholds = ['town']"
    ));
}

#[test]
fn a_side_that_trails_leaves_its_trenches_to_attack() {
    let foes = [
        ("blue-foe-1", "[4, 2]"),
        ("blue-foe-2", "[8, 2]"),
        ("blue-foe-3", "[8, 2]"),
    ];
    let mut units = vec![("blue-1", at("[3, 2]")), ("blue-2", at("[3, 2]"))];
    units.extend(foes.map(|(foe, place)| (foe, at(place))));
    let turned =
        foes.map(|(foe, _)| format!("forces.units.{foe}={{ formation = 'red', attack = 20 }}"));
    let settings = [
        "scenario.turns=12",
        "rules.entrenchment={ levels = 2, at_start = { blue = 2 } }",
        "scenario.objectives.home={ at = [3, 2], points = 1, held_by = 'blue' }",
        "scenario.objectives.town={ at = [8, 2], points = 2, held_by = 'red' }",
        "orders.plans.stand={ formation = 'red', stance = 'reserve' }",
    ];
    let all = Vec::from_iter(turned.iter().map(String::as_str).chain(settings));
    let scenario = kit::compile(&BTS.files(&units), &all);
    for seed in 0..20 {
        let plans = plans_of("blue", &kit::play(&scenario, &Setup::seeded(seed), 1));
        assert!(plans[0].starts_with("attack"), "seed {seed}: {plans:?}");
    }
}
