//! The limit on the units of one spot.

use sandtable_engine::Error;
use sandtable_model::limits::UNITS_A_SPOT;

use super::{ASOC, BTS, ECW, Ground, TWTUD, VLB, arrives, at};

fn ids(count: usize) -> Vec<String> {
    (0..count).map(|n| format!("blue-{n}")).collect()
}

fn army<'a>(ids: &'a [String], place: &str, ground: &Ground) -> Vec<(&'a str, String)> {
    let units = ids.iter().map(|id| (&**id, place.to_owned()));
    units.chain([("red-1", at(ground.east))]).collect()
}

#[test]
fn one_unit_past_the_limit_builds_with_a_warning_and_is_not_played() {
    let ids = ids(UNITS_A_SPOT + 1);
    for ground in [ECW, ASOC, VLB] {
        let place = match ground.system {
            "asoc" => format!("{}, size = 0", arrives(1, ground.west)),
            _ => at(ground.west),
        };
        let (crowd, most) = (
            army(&ids, &place, &ground),
            army(&ids[1..], &place, &ground),
        );
        assert_eq!(ground.findings(&crowd, &[]), ["crowded-spot"]);
        let refusal = ground.game(&crowd, &[]).play_turn();
        assert!(matches!(refusal, Err(Error::Crowded(why)) if why.contains("limit of 500")));
        assert_eq!(
            ground.findings(&most, &["scenario.allow=['overlapping-base']"]),
            [""; 0]
        );
        assert!(ground.game(&most, &[]).play_turn().is_ok());
    }
}

#[test]
fn any_number_may_queue_for_a_hex_or_share_a_location() {
    let ids = ids(UNITS_A_SPOT + 1);
    for ground in [ASOC, BTS, TWTUD] {
        let queue = army(&ids, &arrives(1, ground.west), &ground);
        assert_eq!(ground.findings(&queue, &[]), [""; 0]);
        assert!(ground.game(&queue, &[]).play_turn().is_ok());
    }
}
