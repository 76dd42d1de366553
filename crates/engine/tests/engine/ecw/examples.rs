//! The worked examples of the rules.

use sandtable_engine::{Mark, Setup};
use sandtable_model::Point;
use serde_json::json;

use super::{band, line, march, progress, table};
use crate::kit;

const VARIABLE: &[&str] = &["rules.variable_movement=true"];

#[test]
fn e1_a_hedge_costs_4_2_and_0() {
    let crossed = |unit_type| progress::<1>(&march(unit_type, &line("hedge", 5)), &[], &[])[0];
    assert_eq!(crossed("pike-and-shot"), 12.0 - 4.0);
    assert_eq!(crossed("irregular"), 15.0 - 2.0);
    assert_eq!(crossed("cavalry"), 24.0);
}

#[test]
fn e2_a_whole_move_in_a_marsh_is_halved() {
    let files = march("pike-and-shot", &band("marsh", 0, 60));
    assert_eq!(progress(&files, &[], &[]), [6.0, 12.0]);
}

#[test]
fn e3_only_the_distance_in_a_marsh_costs_double() {
    let files = march("pike-and-shot", &band("marsh", 14, 21));
    assert_eq!(progress(&files, &[], &[]), [8.0, 8.0 + 3.0 + 6.0]);
}

#[test]
fn e4_green_less_red_changes_the_allowance() {
    let files = march("pike-and-shot", "");
    assert_eq!(progress(&files, VARIABLE, &[5, 3]), [10.0]);
    assert_eq!(progress(&files, VARIABLE, &[2, 4]), [14.0]);
}

#[test]
fn e5_the_36_throws_of_two_average_dice() {
    let files = march("pike-and-shot", "");
    let faces = [2, 3, 3, 4, 4, 5];
    let mut counts = [0; 7];
    for red in faces {
        for green in faces {
            let [gone] = progress(&files, VARIABLE, &[red, green]);
            counts[gone as usize - 9] += 1;
        }
    }
    assert_eq!(counts, [1, 4, 8, 10, 8, 4, 1]);
}

#[test]
fn e6_a_unit_that_cannot_pay_waits_at_the_hedge() {
    let files = march("pike-and-shot", &line("hedge", 10));
    assert_eq!(progress(&files, &[], &[]), [10.0, 18.0]);
}

#[test]
fn e7_a_building_is_gone_round_by_the_shorter_side() {
    let barn = "barn = { terrain = 'building', area = [[47, 14], [60, 14], [60, 20], [47, 20]] }";
    let unit = "u = { formation = 'blue', type = 'cavalry', at = [50, 10] }";
    let files = table(barn, unit, "{ unit = 'u', move = [[50, 24]] }");
    let game = kit::play(&kit::compile(&files, &[]), &Setup::seeded(0), 1);
    let moved = game.events().find(|event| event.kind() == "move").unwrap();
    let path = [[50.0, 10.0], [47.0, 14.0], [47.0, 20.0], [50.0, 24.0]];
    let u = game.scenario().world().unit_named("u").unwrap();
    assert_eq!(
        moved.marks(),
        [Mark::Move(u, path.map(|p| Point::from(p).into()).into())]
    );
    // Two 3-4-5 triangles and the 6 cm wall.
    assert!(moved.text().starts_with("u move 16 cm"), "{}", moved.text());
}

#[test]
fn e8_a_halting_river_holds_cavalry_for_a_turn() {
    let files = march("cavalry", &line("river", 5));
    assert_eq!(
        progress(&files, &["rules.terrain.river.halts=true"], &[]),
        [5.0, 29.0]
    );
}

#[test]
fn stoke_lane_plays_to_the_positions_in_its_tests() {
    let scenario = kit::compile(&kit::folder("tests/fixtures/contract/stoke-lane"), &[]);
    let game = kit::play(&scenario, &Setup::seeded(0), 1);
    let at =
        ["bluecoats", "clubmen", "lifeguard", "greycoats", "redcoats"].map(|id| kit::at(&game, id));
    assert_eq!(
        json!(at),
        json!([[15, 18], [45, 23], [75, 34], [105, 18], [133.4, 18.8]])
    );
    assert_eq!(
        kit::said(&game, "move")[0],
        "Bluecoats move 8 cm to (15, 18): allowance 12, less 4 for the hedge."
    );
    let game = kit::play(&scenario, &Setup::seeded(0), 2);
    let at = ["bluecoats", "greycoats", "redcoats"].map(|id| kit::at(&game, id));
    assert_eq!(json!(at), json!([[15, 30], [105, 27], [135, 20]]));
}
