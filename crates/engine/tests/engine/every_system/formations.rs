//! Whole formations come on and leave.

use sandtable_engine::{Game, Presence};
use sandtable_model::Point;

use super::{ASOC, BTS, ECW, GROUNDS, Ground, VLB, at};
use crate::kit;

const COLUMN: [&str; 12] = [
    "blue-a", "blue-b", "blue-c", "blue-d", "blue-e", "blue-f", "blue-g", "blue-h", "blue-i",
    "blue-j", "blue-k", "blue-l",
];

/// Plays a game in which blue's column has these keys, and the event `call` is in turn 2.
fn with_column(ground: &Ground, keys: &str, settings: &[&str]) -> Game {
    let mut units = vec![("red-1", at(ground.east))];
    units.extend(COLUMN.map(|id| (id, "notes = ''".to_owned())));
    let formation = format!("forces.formations.blue={{ {keys} }}");
    let call = if ground.system == "vlb" {
        "from_time = '12:30'"
    } else {
        "from_turn = 2"
    };
    let event = format!("scenario.events.call.when={{ {call} }}");
    ground.finish(
        &units,
        &[&["orders.others='hold'", &formation, &event], settings].concat(),
    )
}

fn turns_of(game: &Game, kind: &str) -> Vec<u32> {
    let events = game.events().filter(|event| event.kind() == kind);
    events.map(|event| event.turn().0).collect()
}

fn centres(game: &Game) -> Vec<Point> {
    let board = &game.scenario().world().board;
    let centre = |id| board.centre(kit::unit(game, id).at.expect("it is on the map"));
    COLUMN.map(centre).into()
}

#[test]
fn all_of_a_formation_comes_on_with_its_event() {
    for ground in GROUNDS {
        let game = with_column(
            &ground,
            &format!("arrives = {{ event = 'call', at = {} }}", ground.west),
            &[],
        );
        assert_eq!(turns_of(&game, "arrival"), [2; 12], "{}", ground.system);
    }
}

#[test]
fn on_hexes_it_fills_the_entry_and_then_the_ring_round_it() {
    // Two units fill a hex: the entry and five of its six neighbours.
    for (ground, stacking) in [
        (BTS, "rules.movement.stacking=2"),
        (ASOC, "rules.movement.stacking=4"),
    ] {
        let keys = format!("arrives = {{ turn = 1, at = {} }}", ground.middle);
        let size = if ground.system == "asoc" {
            "rules.types.corps.size=2"
        } else {
            stacking
        };
        let game = with_column(&ground, &keys, &[stacking, size]);
        let places = centres(&game);
        let distances = places
            .iter()
            .map(|place| place.distance(places[0]).round() as u32);
        assert_eq!(
            Vec::from_iter(distances),
            [0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1],
            "{}",
            ground.system
        );
        assert!(
            places
                .iter()
                .all(|place| places.iter().filter(|other| *other == place).count() == 2)
        );
    }
}

#[test]
fn on_a_table_no_two_bases_overlap_and_none_is_off_the_edge() {
    for ground in [ECW, VLB] {
        let game = with_column(&ground, "arrives = { turn = 1, at = [0, 0] }", &[]);
        let (places, world) = (centres(&game), game.scenario().world());
        let base = world.units[world.unit_named("blue-a").expect("it is there")]
            .base
            .expect("it has a base");
        assert_eq!(places[0].x, base.width / 2.0);
        for (index, place) in places.iter().enumerate() {
            assert!(
                place.x >= 0.0 && place.y >= 0.0 && place.distance(places[0]) < 4.0 * base.width
            );
            let is_clear = |other: &Point| {
                (other.x - place.x).abs() >= base.width || (other.y - place.y).abs() >= base.depth
            };
            assert!(places[..index].iter().all(is_clear), "{places:?}");
        }
    }
}

#[test]
fn it_comes_on_beside_an_enemy_that_stands_on_its_entry() {
    for ground in [ECW, ASOC, BTS, VLB] {
        let game = with_column(
            &ground,
            &format!("arrives = {{ turn = 1, at = {} }}", ground.east),
            &[],
        );
        assert_eq!(turns_of(&game, "arrival"), [1; 12], "{}", ground.system);
    }
}

#[test]
fn it_leaves_with_its_event_but_for_a_unit_that_has_its_own_time() {
    for ground in GROUNDS {
        let keys = format!(
            "arrives = {{ turn = 1, at = {} }}, leaves.event = 'call'",
            ground.west
        );
        let game = with_column(&ground, &keys, &["forces.units.blue-a.leaves.turn=9999"]);
        let presence = COLUMN.map(|id| kit::unit(&game, id).presence);
        assert_eq!(presence[0], Presence::OnMap, "{}", ground.system);
        assert_eq!(
            presence[1..],
            [Presence::Withdrawn; 11],
            "{}",
            ground.system
        );
        assert!(turns_of(&game, "withdrawal").iter().all(|&turn| turn == 2));
    }
}
