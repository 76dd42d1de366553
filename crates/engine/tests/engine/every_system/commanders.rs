//! The automatic commander goes for what it can reach.

use sandtable_engine::{Game, Presence};

use super::{BTS, ECW, GROUNDS, at};
use crate::kit;

fn is_lost(game: &Game, id: &str) -> bool {
    kit::unit(game, id).presence == Presence::Lost
}

fn objective(id: &str, place: &str, points: u32) -> String {
    format!("scenario.objectives.{id}={{ at = {place}, points = {points}, held_by = 'red' }}")
}

#[test]
fn with_its_objective_on_an_island_it_goes_for_the_enemy() {
    for ground in GROUNDS {
        // The enemy on the island is the nearer of the two.
        let units = [
            ("blue-1", at(ground.east)),
            ("red-1", at(ground.island)),
            ("red-2", at(ground.west)),
        ];
        let game = ground.finish(&units, &[&objective("fort", ground.island, 3)]);
        assert!(
            is_lost(&game, "red-2"),
            "{}: {:#?}",
            ground.system,
            kit::log(&game)
        );
    }
}

#[test]
fn it_takes_a_lesser_objective_that_it_can_reach() {
    for ground in GROUNDS {
        let units = [("blue-1", at(ground.east)), ("red-1", at(ground.island))];
        let objectives = [
            objective("fort", ground.island, 30),
            objective("mill", ground.middle, 1),
        ];
        let game = ground.finish(&units, &[&objectives[0], &objectives[1]]);
        let changes = kit::said(&game, "objective");
        assert!(
            changes.contains(&"mill is now held by blue.".to_owned()),
            "{}",
            ground.system
        );
    }
}

#[test]
fn check_says_so_when_a_side_can_reach_nothing() {
    for ground in GROUNDS {
        let units = [("blue-1", at(ground.west)), ("red-1", at(ground.island))];
        let code = match ground.system {
            "twtud" => "unreachable-location",
            _ => "cut-off-side",
        };
        assert_eq!(
            ground.findings(&units, &["scenario.allow=[]"]),
            [code],
            "{}",
            ground.system
        );
    }
}

#[test]
fn a_bts_formation_passes_over_the_part_of_its_mission_that_it_cannot_reach() {
    let units = [("blue-1", at(BTS.middle)), ("red-1", at(BTS.island))];
    let settings = [
        &objective("fort", BTS.island, 1),
        &objective("near", "[6, 2]", 1),
        &objective("far", "[0, 0]", 1),
        "forces.formations.blue.commander.objectives=['fort', 'far']",
    ];
    let changes = kit::said(&BTS.finish(&units, &settings), "objective");
    assert_eq!(changes[0], "far is now held by blue.");
}

#[test]
fn ecw_troops_go_round_what_lies_between_them_and_the_enemy() {
    let units = [("blue-1", at(ECW.west)), ("red-1", at(ECW.middle))];
    let barn = "{ terrain = 'building', area = [[50, 25], [86, 25], [86, 55], [50, 55]] }";
    let hedge = "{ terrain = 'hedge', line = [[50, 25], [50, 55]] }";
    for feature in [barn, hedge] {
        let settings = [
            &format!("map.features.between={feature}"),
            "forces.units.blue-1.crosses_obstacles=false",
            "forces.units.blue-1.move=12",
        ];
        assert!(
            is_lost(&ECW.finish(&units, &settings), "red-1"),
            "{feature}"
        );
    }
}
