//! Coming on where the enemy stands, or where friends have come on before.

use sandtable_engine::{Game, Presence};

use super::{ASOC, BTS, ECW, GROUNDS, TWTUD, VLB, arrives, at};
use crate::kit;

const HOLD: &str = "orders.others='hold'";

fn presence(game: &Game, id: &str) -> Presence {
    kit::unit(game, id).presence
}

#[test]
fn a_unit_waits_while_the_enemy_stands_on_its_place() {
    for ground in [ECW, ASOC, BTS, VLB] {
        let units = [
            ("blue-1", at(ground.west)),
            ("blue-2", arrives(1, ground.east)),
            ("red-1", at(ground.east)),
        ];
        let game = ground.finish(&units, &[HOLD]);
        assert_eq!(
            presence(&game, "blue-2"),
            Presence::OffMap,
            "{}",
            ground.system
        );
        assert!(kit::said(&game, "arrival-blocked")[0].starts_with("blue-2 cannot come on"));
    }
}

#[test]
fn it_comes_on_in_the_turn_in_which_the_enemy_is_withdrawn() {
    for ground in [ECW, ASOC, BTS] {
        let units = [
            ("blue-1", arrives(1, ground.east)),
            ("red-1", format!("{}, leaves.turn = 3", at(ground.east))),
        ];
        let game = ground.finish(&units, &[HOLD]);
        let arrivals = game.events().filter(|event| event.kind() == "arrival");
        assert_eq!(Vec::from_iter(arrivals.map(|event| event.turn().0)), [3]);
    }
}

#[test]
fn of_two_enemies_due_at_one_place_the_side_that_goes_first_comes_on() {
    for ground in [ECW, ASOC, BTS, VLB] {
        let units = [
            ("blue-1", arrives(1, ground.east)),
            ("red-1", arrives(1, ground.east)),
        ];
        for (first, second) in [("blue", "red"), ("red", "blue")] {
            let game = ground.finish(&units, &[HOLD, &format!("scenario.first='{first}'")]);
            assert_eq!(presence(&game, &format!("{first}-1")), Presence::OnMap);
            assert_eq!(presence(&game, &format!("{second}-1")), Presence::OffMap);
        }
    }
}

#[test]
fn under_ecw_only_a_base_that_would_touch_is_kept_off() {
    // Both bases are 4 cm deep, and face up the table.
    let comes_on = |place| {
        let units = [("blue-1", arrives(1, place)), ("red-1", at("[90, 50]"))];
        presence(&ECW.finish(&units, &[HOLD]), "blue-1") == Presence::OnMap
    };
    assert!(!comes_on("[100, 53.9]"));
    assert!(comes_on("[100, 54.1]"));
}

#[test]
fn under_vlb_a_waiting_unit_comes_on_within_a_minute_of_having_room() {
    let units = [
        (
            "blue-1",
            "arrives = { time = '12:10', at = [2000, 500] }".to_owned(),
        ),
        (
            "red-1",
            "at = [2200, 500], leaves.time = '12:30:20'".to_owned(),
        ),
    ];
    let game = VLB.finish(&units, &[HOLD]);
    assert_eq!(kit::said(&game, "arrival-blocked").len(), 1);
    let last = kit::said(&game, "timetable").pop().expect("it was due");
    assert!(last.starts_with("12:31 blue-1 are due"), "{last}");
    assert_eq!(presence(&game, "blue-1"), Presence::OnMap);
}

#[test]
fn under_twtud_a_unit_comes_on_beside_the_enemy_as_it_would_march_in() {
    let units = [
        ("blue-1", arrives(1, TWTUD.east)),
        ("red-1", at(TWTUD.east)),
    ];
    let game = TWTUD.finish(&units, &[HOLD]);
    assert_eq!(kit::said(&game, "arrival"), ["Arrival of blue-1 at east."]);
}

#[test]
fn those_who_have_come_on_make_room_for_the_rest() {
    let ids: Vec<String> = (0..18).map(|n| format!("blue-{n}")).collect();
    for ground in GROUNDS {
        let relief = ids.iter().map(|id| (&**id, arrives(1, ground.west)));
        let units: Vec<_> = relief.chain([("red-1", at(ground.island))]).collect();
        // With its objective held, near the entry or at it, the relief has nowhere to go.
        for place in [ground.west, ground.middle] {
            let held = format!("scenario.objectives.bridge={{ at = {place}, held_by = 'blue' }}");
            let mission = match ground.system {
                "bts" => "forces.formations.blue.commander.objectives=['bridge']",
                "asoc" => &format!("setup.armies.blue.axis=[{place}]"),
                _ => &held,
            };
            let game = ground.finish(&units, &[&held, mission]);
            let arrivals = kit::said(&game, "arrival").len();
            assert_eq!(arrivals, ids.len(), "{} at {place}", ground.system);
        }
    }
}
