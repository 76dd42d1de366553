//! What the commander makes of troops that have yet to come on.

use sandtable_engine::Game;

use super::{ECW, GROUNDS, Ground, VLB, arrives, at, plans_of};
use crate::kit;

/// Blue's plans against an equal enemy who holds the mill, with three more units that come on `when`.
fn plans_with_reinforcements(ground: &Ground, when: &str, events: &[&str]) -> Vec<String> {
    let due = format!("arrives = {{ {when}, at = {} }}", ground.west);
    let units = [
        ("blue-1", at(ground.west)),
        ("blue-2", due.clone()),
        ("blue-3", due.clone()),
        ("blue-4", due),
        ("blue-turncoat", at(ground.middle)),
    ];
    let mill = format!(
        "scenario.objectives.mill={{ at = {}, points = 50, held_by = 'red' }}",
        ground.middle
    );
    let settings = [
        "forces.units.blue-turncoat.formation='red'",
        "orders.plans.stand={ formation = 'red', stance = 'reserve' }",
        &mill,
    ];
    plans_of(
        "blue",
        &ground.finish(&units, &[&settings, events].concat()),
    )
}

#[test]
fn troops_that_wait_for_an_event_are_counted_on_if_only_the_calendar_decides_it() {
    for ground in GROUNDS {
        let when = if ground.system == "vlb" {
            "when.from_time = '12:30'"
        } else {
            "when.from_turn = 3"
        };
        for (chance, waits) in [("", true), (", chance_percent = 90", false)] {
            let event = format!("scenario.events.relief={{ {when}{chance} }}");
            let plans = plans_with_reinforcements(&ground, "event = 'relief'", &[&event]);
            assert_eq!(
                plans[0] == "defend awaiting",
                waits,
                "{}: {plans:?}",
                ground.system
            );
        }
    }
}

#[test]
fn an_attack_at_even_odds_waits_for_troops_that_will_be_in_time() {
    for ground in GROUNDS {
        let [soon, late] = match ground.system {
            "vlb" => ["time = '12:30'", "time = '17:55'"],
            _ => ["turn = 3", "turn = 12"],
        };
        let plans = plans_with_reinforcements(&ground, soon, &[]);
        assert_eq!(plans[0], "defend awaiting", "{}: {plans:?}", ground.system);
        assert!(
            plans[1].starts_with("attack"),
            "{}: {plans:?}",
            ground.system
        );
        let plans = plans_with_reinforcements(&ground, late, &[]);
        assert!(
            plans[0].starts_with("attack"),
            "{}: {plans:?}",
            ground.system
        );
    }
}

/// Red's plans once it has lost most of its men, and has one slow troop left on the table.
fn plans_after_a_disaster(more: &[(&str, String)], settings: &[&str]) -> Vec<String> {
    plans_of("red", &disaster(more, settings))
}

fn disaster(more: &[(&str, String)], settings: &[&str]) -> Game {
    let units = [
        ("blue-1", "at = [20, 40], facing = 90".to_owned()),
        ("red-1", at("[40, 40]")),
        ("red-2", "at = [130, 70], facing = 180".to_owned()),
    ];
    let disaster = [
        "forces.units.red-1={ strength = 9000, melee = 0.01 }",
        "forces.units.red-2.move=1",
        "orders.plans.charge={ formation = 'blue', stance = 'attack', at = [40, 40] }",
    ];
    ECW.finish(&[&units, more].concat(), &[&disaster, settings].concat())
}

#[test]
fn an_army_is_not_beaten_while_enough_of_it_is_still_to_come() {
    let is_beaten = |plans: Vec<String>| plans.contains(&"withdraw beaten".to_owned());
    assert!(is_beaten(plans_after_a_disaster(&[], &[])));
    let relief = [("red-3", arrives(9, "[130, 20]"))];
    let strong = ["forces.units.red-3={ strength = 5000, quality = 3, move = 1 }"];
    assert!(!is_beaten(plans_after_a_disaster(&relief, &strong)));
}

#[test]
fn a_beaten_army_does_not_turn_back_when_most_of_the_enemy_has_gone() {
    let picket = [("blue-2", at("[20, 70]"))];
    let settings = [
        "forces.units.blue-1.leaves.turn=7",
        "forces.units.blue-2={ strength = 10, move = 0 }",
    ];
    let plans = plans_after_a_disaster(&picket, &settings);
    assert_eq!(
        plans.last().expect("it has plans"),
        "withdraw beaten",
        "{plans:?}"
    );
}

#[test]
fn beaten_troops_go_on_to_the_exit_that_they_were_making_for() {
    let settings = [
        "scenario.objectives.road={ at = [100, 70], points = 1, exit_for = 'red' }",
        "orders.plans.go={ formation = 'red', stance = 'attack', objective = 'road' }",
        "forces.units.red-2.move=3",
    ];
    let plans = kit::said(&disaster(&[], &settings), "plan-adopted");
    let last = plans.iter().rfind(|plan| plan.starts_with("red"));
    let line = "red will withdraw to road: the battle is lost.";
    assert_eq!(last.map(String::as_str), Some(line), "{plans:?}");
}

#[test]
fn an_attack_is_not_put_off_for_troops_that_are_more_than_four_turns_away() {
    for ground in GROUNDS.iter().filter(|ground| ground.system != "vlb") {
        for (when, waits) in [("turn = 4", true), ("turn = 7", false)] {
            let plans = plans_with_reinforcements(ground, when, &["scenario.turns=30"]);
            assert_eq!(
                plans[0] == "defend awaiting",
                waits,
                "{}: {plans:?}",
                ground.system
            );
        }
    }
}

#[test]
fn under_vlb_troops_come_on_with_their_orders_and_later_ones_go_by_courier() {
    let units = [
        (
            "blue-1",
            format!("arrives = {{ time = '12:32', at = {} }}", VLB.west),
        ),
        ("red-1", at(VLB.island)),
    ];
    let plans = [
        "orders.plans.on={ formation = 'blue', stance = 'reserve', at = [900, 500] }",
        "orders.plans.back={ formation = 'blue', stance = 'reserve', at = [300, 500], when.from_time = '14:00' }",
    ];
    let mut orders = kit::said(&VLB.finish(&units, &plans), "order-given");
    orders.retain(|order| order.contains("blue-1"));
    assert!(orders[0].contains("Opening order"), "{orders:?}");
    assert!(orders[1].contains("to carry"), "{orders:?}");
}
