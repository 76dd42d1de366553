//! Contact, fire and melee, by the default results table.

use sandtable_engine::{Game, Presence, Setup};
use serde_json::json;

use super::{line, table};
use crate::kit;

/// Blue `u` at (50, 10) charges red `v` at (50, 30): 500 trained horse each, worth 22.5.
fn charge(features: &str, red: &str, overrides: &[&str], die: u8) -> Game {
    let units = format!(
        "u = {{ formation = 'blue', type = 'cavalry', at = [50, 10] }}\n\
         v = {{ formation = 'red', type = 'cavalry', at = [50, 30], {red} }}"
    );
    let files = table(features, &units, "{ unit = 'u', move = [[50, 90]] }");
    kit::play(
        &kit::compile(&files, overrides),
        &Setup::seeded(0).with_dice([die]),
        1,
    )
}

#[test]
fn a_charge_stops_at_contact_and_the_loser_falls_back() {
    let game = charge("", "facing = 0", &[], 6);
    assert_eq!(kit::at(&game, "u"), json!([50, 26]), "bases are 4 cm deep");
    assert_eq!(
        kit::said(&game, "melee"),
        ["u attack v: 22.5 against 22.5 is 1:1; roll 6 gives 0/2R."]
    );
    assert_eq!(kit::at(&game, "v"), json!([50, 38]));
    assert_eq!(kit::unit(&game, "v").strength, 400);
}

#[test]
fn the_flank_and_a_hedge_shift_the_column() {
    let game = charge(&line("hedge", 18), "facing = 180", &[], 4);
    let arithmetic = "is 1:1, +2 for the flank, -1 for the hedge makes 3:2; roll 4 gives 0/1.";
    assert!(
        kit::said(&game, "melee")[0].ends_with(arithmetic),
        "{:?}",
        kit::log(&game)
    );
}

#[test]
fn bases_that_meet_front_to_front_are_on_no_flank_however_little_they_overlap() {
    // Bases are 18 cm wide, so 3 cm of the two fronts touch.
    let units = "u = { formation = 'blue', type = 'cavalry', at = [35, 10] }\n\
                 v = { formation = 'red', type = 'cavalry', at = [50, 30], facing = 0 }";
    let files = table("", units, "{ unit = 'u', move = [[35, 90]] }");
    let setup = Setup::seeded(0).with_dice([6]);
    let game = kit::play(&kit::compile(&files, &[]), &setup, 1);
    assert_eq!(
        kit::said(&game, "melee"),
        ["u attack v: 22.5 against 22.5 is 1:1; roll 6 gives 0/2R."]
    );
    assert_eq!(kit::at(&game, "v"), json!([50, 38]), "straight back");
}

#[test]
fn a_unit_with_no_room_to_retreat_loses_more_and_breaks_by_its_quality() {
    let barn = "barn = { terrain = 'building', area = [[40, 31], [60, 31], [60, 40], [40, 40]] }";
    // 22.5 against 7.5 is 3:1, where a 3 is 0/1R. With the loss for no room, 20% are gone.
    let presence = |limit: &str| {
        let game = charge(barn, "facing = 0, quality = 1", &[limit], 3);
        (
            kit::unit(&game, "v").presence,
            kit::said(&game, "loss").len(),
        )
    };
    assert_eq!(
        presence("rules.combat.break_percent=40"),
        (Presence::Lost, 2)
    );
    assert_eq!(presence("rules.combat.break_percent=41").0, Presence::OnMap);
}

#[test]
fn guns_fire_within_range_at_what_they_can_see_unless_they_moved() {
    let volleys = |features: &str, y: u32, orders: &str| {
        let units = format!(
            "u = {{ formation = 'blue', type = 'guns', at = [50, 10] }}\n\
             v = {{ formation = 'red', type = 'cavalry', at = [50, {y}] }}"
        );
        let scenario = kit::compile(&table(features, &units, orders), &[]);
        kit::said(&kit::play(&scenario, &Setup::seeded(0), 1), "fire").len()
    };
    assert_eq!([volleys("", 74, ""), volleys("", 75, "")], [1, 0]);
    assert_eq!(volleys(&super::band("building", 30, 35), 60, ""), 0);
    assert_eq!(volleys("", 60, "{ unit = 'u', move = [[50, 12]] }"), 0);
}

#[test]
fn a_hedge_shields_from_fire_only_the_unit_that_it_is_nearer_to() {
    let units = "u = { formation = 'blue', type = 'pike-and-shot', at = [50, 10], facing = 180 }\n\
                 v = { formation = 'red', type = 'pike-and-shot', at = [50, 22], facing = 0 }";
    for (ahead, shielded) in [(3, [false, true]), (9, [true, false]), (6, [true, true])] {
        let scenario = kit::compile(&table(&line("hedge", ahead), units, ""), &[]);
        let game = kit::play(&scenario, &Setup::seeded(0).with_dice([1, 1]), 1);
        let volleys = kit::said(&game, "fire");
        let shifted = Vec::from_iter(volleys.iter().map(|said| said.contains("for the hedge")));
        assert_eq!(shifted, shielded, "{volleys:?}");
    }
}

#[test]
fn a_retreat_from_the_fire_of_several_goes_by_the_nearest() {
    let units = "u = { formation = 'blue', type = 'pike-and-shot', at = [50, 22], facing = 180 }
        gun = { formation = 'blue', type = 'guns', at = [90, 30], facing = 270 }
        v = { formation = 'red', type = 'cavalry', at = [50, 30], facing = 0 }";
    let rolls = Vec::from_iter((1..=6).map(|roll| format!("{roll} = ['0/R']"))).join(", ");
    let rolls = format!("rules.results_table.rolls={{ {rolls} }}");
    let settings = [
        "rules.results_table.odds=['1:1']",
        "rules.combat.retreat=4",
        &rolls,
    ];
    let game = kit::play(
        &kit::compile(&table("", units, ""), &settings),
        &Setup::seeded(0),
        1,
    );
    assert!(kit::said(&game, "fire")[0].starts_with("gun and u fire on v"));
    assert_eq!(kit::at(&game, "v"), json!([50, 34]));
}
