//! Initiative, generals, orders and movement.

use sandtable_engine::{Game, MarkerKind};

use super::{Skirmish, assert_said, piles};
use crate::kit;

const REGULARS: &str = "type = 'regulars'";

fn ordered(units: &[(&str, &str)], orders: &str, dice: &[u8]) -> Game {
    Skirmish {
        units,
        orders,
        ..Skirmish::default()
    }
    .play(dice)
}

#[test]
fn the_higher_die_gains_a_card_and_an_attacker_who_yields_is_sure_of_one() {
    let second_turn = |orders, dice: [u8; 2]| {
        let game = Skirmish {
            orders,
            ..Skirmish::default()
        }
        .play_turns(2, &dice);
        let phases = kit::said(&game, "phase");
        (piles(&game)[3..].to_vec(), phases[4].starts_with("blue"))
    };
    assert_eq!(second_turn("", [2, 5]), (vec![5, 5], true));
    assert_eq!(second_turn("", [3, 3]), (vec![6, 5], true));
    assert_eq!(
        second_turn("{ turn = 2, do = 'yield', side = 'blue' }", [2, 5]),
        (vec![6, 5], false)
    );
}

#[test]
fn a_unit_obeys_on_a_die_at_or_under_its_officers() {
    let after = |die| {
        kit::at(
            &ordered(&[("a", REGULARS)], "{ unit = 'a', to = 'east' }", &[die]),
            "a",
        )
    };
    assert_eq!([after(3), after(4)], ["east", "field"]);
}

#[test]
fn a_chief_has_as_many_actions_as_his_ability_and_an_active_general_adds_his_own() {
    let ids = ["a", "b", "c", "d", "e", "f", "g", "h"];
    let units = ids.map(|id| (id, REGULARS));
    let marches = ids
        .map(|id| format!("{{ unit = '{id}', to = 'east' }}"))
        .join(", ");
    let moved = |orders: &str, dice| kit::said(&ordered(&units, orders, dice), "move").len();
    let activated = format!("{{ do = 'activate', formation = 'brigade' }}, {marches}");
    assert_eq!(
        [
            moved(&marches, &[]),
            moved(&activated, &[]),
            moved(&activated, &[5, 6])
        ],
        [4, 7, 3]
    );
}

#[test]
fn cavalry_move_two_links_but_stop_at_the_enemy() {
    let horse = ("a", "type = 'cavalry'");
    let orders = "{ unit = 'a', to = 'far' }";
    assert_eq!(kit::at(&ordered(&[horse], orders, &[]), "a"), "far");
    let game = ordered(
        &[horse, ("red", "type = 'regulars', at = 'east'")],
        orders,
        &[],
    );
    assert_said(&game, "order-refused", "a cannot reach far in one move");
}

#[test]
fn a_general_is_a_marker_that_moves_with_him() {
    let game = ordered(&[], "{ do = 'ride', formation = 'blue', to = 'west' }", &[]);
    let markers = game.snapshot().markers;
    let howe = markers
        .iter()
        .find(|marker| marker.label == "Howe")
        .unwrap();
    assert_eq!((howe.kind, markers.len()), (MarkerKind::General, 3));
    assert_eq!(game.scenario().world().board.write(howe.at), "west");
}

#[test]
fn an_illegal_order_is_refused_with_its_reason_and_changes_nothing() {
    let units = [
        ("a", REGULARS),
        ("guns", "type = 'guns'"),
        ("scout", "type = 'regulars', at = 'far'"),
        ("red", REGULARS),
        ("red-2", "type = 'regulars', at = 'east'"),
    ];
    let cases = [
        ("{ unit = 'a', to = 'field' }", "a are at field already"),
        (
            "{ unit = 'a', to = 'east' }",
            "break off only to a location with no enemy",
        ),
        (
            "{ unit = 'scout', to = 'east' }",
            "no general of scout is active, in range",
        ),
        ("{ unit = 'blue-camp', to = 'east' }", "not on the map"),
        (
            "{ do = 'firefight', unit = 'guns' }",
            "can only join a firefight",
        ),
        (
            "{ do = 'firefight', unit = 'scout' }",
            "there is no enemy at far",
        ),
        (
            "{ do = 'activate', formation = 'blue' }",
            "needs no activation",
        ),
        (
            "{ do = 'ride', formation = 'brigade', to = 'west' }",
            "is not active",
        ),
        (
            "{ do = 'ride', formation = 'blue', to = 'east' }",
            "would be alone with the enemy",
        ),
        ("{ do = 'charge', unit = 'a' }", "no moment for it came"),
    ];
    let untouched = ordered(&units, "", &[]).snapshot();
    for (order, reason) in cases {
        let game = ordered(&units, order, &[]);
        assert_said(&game, "order-refused", reason);
        assert_eq!(game.snapshot(), untouched, "{order}");
    }
}

#[test]
fn a_closed_region_keeps_a_side_out_until_its_turn() {
    let skirmish = Skirmish {
        units: &[("a", REGULARS)],
        orders: "{ unit = 'a', to = 'east' }, { turn = 2, unit = 'a', to = 'east' }",
        set: &["map.regions.farm={ locations = ['east'], closed_to = ['blue'], until_turn = 2 }"],
        ..Skirmish::default()
    };
    assert_said(
        &skirmish.play(&[]),
        "order-refused",
        "east is closed to blue",
    );
    assert_eq!(kit::at(&skirmish.play_turns(2, &[1; 3]), "a"), "east");
}

#[test]
fn a_general_with_no_place_starts_with_most_of_his_bases_whatever_the_ids() {
    for (strong, weak) in [("a", "b"), ("b", "a")] {
        let skirmish = Skirmish {
            units: &[
                (strong, "type = 'regulars', bases = 12, at = 'west'"),
                (weak, "type = 'regulars', bases = 6, at = 'east'"),
            ],
            set: &[
                "forces.formations.wing={ parent = 'blue', commander.name = 'Grey' }",
                "forces.units.a.formation='wing'",
                "forces.units.b.formation='wing'",
            ],
            ..Skirmish::default()
        };
        let game = skirmish.play(&[]);
        let markers = game.snapshot().markers;
        let grey = markers
            .iter()
            .find(|marker| marker.label == "Grey")
            .unwrap();
        assert_eq!(game.scenario().world().board.write(grey.at), "west");
    }
}
