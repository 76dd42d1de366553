//! The parts of fire and morale that the worked examples leave out.

use sandtable_engine::Presence;

use super::{Skirmish, assert_said, strength};
use crate::kit;

const FIREFIGHT: &str = "{ do = 'firefight', unit = 'a' }";
/// 2 bases and 3 officers: one marker.
const PICKET: &str = "type = 'regulars', bases = 2, flags = 0";
const PICKETS: Skirmish<'_> = Skirmish {
    units: &[("a", PICKET), ("red", PICKET)],
    orders: FIREFIGHT,
    cards: "",
    draws: &[],
    set: &[],
};

#[test]
fn cover_shelters_only_the_side_that_was_there_first() {
    let wood = Skirmish {
        set: &["map.locations.field.terrain='woods'"],
        ..PICKETS
    };
    let game = wood.play(&[1, 4, 4, 6]);
    assert_eq!(
        [strength(&game, "a"), strength(&game, "red")],
        [[1, 3], [2, 3]]
    );
}

#[test]
fn only_two_ranks_fire() {
    let column = Skirmish {
        units: &[
            ("a", "type = 'regulars', bases = 12, ranks = 4"),
            ("red", PICKET),
        ],
        ..PICKETS
    };
    assert_said(&column.play(&[]), "fire", "6 x 3 = 18 points");
}

#[test]
fn a_unit_that_fails_its_order_skirmishes_unless_that_is_switched_off() {
    let skirmishes = |set| {
        let lines = kit::said(&Skirmish { set, ..PICKETS }.play(&[6]), "skirmish");
        lines.iter().filter(|line| line.starts_with("a ")).count()
    };
    // It skirmishes in red's half of the turn either way.
    assert_eq!(
        [
            skirmishes(&[]),
            skirmishes(&["rules.fire.failed_orders_skirmish=false"])
        ],
        [2, 1]
    );
}

#[test]
fn the_passive_side_can_be_given_the_pairing() {
    let skirmish = Skirmish {
        units: &[("a", PICKET), ("red", PICKET), ("red-2", PICKET)],
        orders: &format!("{FIREFIGHT}, {{ do = 'pair', unit = 'red-2', with = 'a' }}"),
        set: &["rules.fire.pairing='passive'"],
        ..PICKETS
    };
    assert_eq!(
        kit::said(&skirmish.play(&[]), "pair"),
        ["a pair off with red-2."]
    );
}

#[test]
fn rear_support_turns_a_halt_into_carry_on() {
    let units = [
        ("a", PICKET),
        ("red", "type = 'regulars', bases = 3"),
        ("red-2", PICKET),
    ];
    let verdict = |support| {
        let orders = &format!("{FIREFIGHT}, {support}");
        kit::said(
            &Skirmish {
                units: &units,
                orders,
                ..PICKETS
            }
            .play(&[1, 4, 1, 1, 2]),
            "morale",
        )
        .concat()
    };
    assert!(verdict("").ends_with("= 3, Halt."));
    assert!(
        verdict("{ do = 'support', unit = 'red-2', with = 'red' }").ends_with("= 4, Carry on.")
    );
}

#[test]
fn rifles_that_scoot_skirmish_and_fall_back() {
    let skirmish = Skirmish {
        units: &[("a", PICKET), ("red", "type = 'rifles'")],
        orders: &format!("{FIREFIGHT}, {{ do = 'scoot', unit = 'red', to = 'east' }}"),
        ..PICKETS
    };
    let game = skirmish.play(&[1, 4]);
    assert_eq!(
        (strength(&game, "a"), kit::at(&game, "red")),
        ([2, 2], "east".into())
    );
    assert_eq!(
        [kit::said(&game, "fire"), kit::said(&game, "morale")].concat(),
        [""; 0]
    );
}

#[test]
fn the_skirmisher_modifier_can_be_capped() {
    let skirmish = Skirmish {
        units: &[("a", PICKET), ("red", "type = 'light-infantry'")],
        set: &["rules.morale.skirmisher_cap=2"],
        ..PICKETS
    };
    assert_said(&skirmish.play(&[1, 5]), "morale", "-2 for skirmisher bases");
}

#[test]
fn a_unit_that_cannot_leave_surrenders() {
    let units = [
        ("a", PICKET),
        ("b", "type = 'regulars', at = 'east'"),
        ("c", "type = 'regulars', at = 'west'"),
        ("red", "type = 'militia'"),
    ];
    let game = Skirmish {
        units: &units,
        ..PICKETS
    }
    .play(&[1, 4, 1, 1, 1, 3]);
    assert_said(&game, "repulse", "cannot leave field, and surrender");
    assert_eq!(kit::unit(&game, "red").presence, Presence::Lost);
}

#[test]
fn with_no_officer_left_every_loss_is_a_base() {
    let units = [
        ("a", "type = 'regulars', bases = 6"),
        ("red", "type = 'regulars', flags = 0, officers = 0"),
    ];
    assert_eq!(
        strength(
            &Skirmish {
                units: &units,
                ..PICKETS
            }
            .play(&[1, 4, 4, 4, 6]),
            "red"
        ),
        [5, 0]
    );
}

#[test]
fn medium_guns_that_join_move_no_more_and_light_guns_do() {
    let second_turn = |guns| {
        let skirmish = Skirmish {
            units: &[("a", PICKET), ("guns", guns), ("red", PICKET)],
            orders: &format!(
                "{FIREFIGHT}, {{ do = 'join', unit = 'guns', with = 'a' }}, {{ turn = 2, unit = 'guns', to = 'west' }}"
            ),
            ..PICKETS
        };
        kit::at(&skirmish.play_turns(2, &[1; 20]), "guns")
    };
    assert_eq!(
        [
            second_turn("type = 'medium-guns'"),
            second_turn("type = 'light-guns'")
        ],
        ["field", "west"]
    );
}

#[test]
fn a_unit_that_has_fallen_back_is_not_driven_out_by_the_way_that_its_pursuer_came() {
    let skirmish = Skirmish {
        units: &[
            ("u", "type = 'regulars', officers = 6"),
            ("red", "type = 'militia', officers = 1"),
        ],
        orders: "{ do = 'move', unit = 'red', to = 'east' }, { turn = 2, do = 'move', unit = 'u', to = 'east' }, \
                 { turn = 3, do = 'firefight', unit = 'u' }",
        set: &[
            "rules.morale={ per_officer = 10, carry_on = 30, halt = 29, repulsed = -49 }",
            "rules.fire.loss_on=1",
            "forces.units.blue-camp.arrives.turn=3",
            "scenario.turns=4",
        ],
        ..Skirmish::default()
    };
    let game = skirmish.play_turns(3, &[1; 200]);
    let places = ["u", "red"].map(|id| kit::at(&game, id));
    assert_eq!(places, ["east", "far"], "{:#?}", kit::log(&game));
}

#[test]
fn a_unit_that_has_not_moved_falls_back_to_most_friends() {
    for (many, few) in [("west", "east"), ("east", "west")] {
        let [with_many, with_few] = [many, few].map(|at| format!("type = 'militia', at = '{at}'"));
        let skirmish = Skirmish {
            units: &[
                ("u", "type = 'regulars', officers = 6"),
                ("red", "type = 'militia', officers = 1"),
                ("red-1", &with_many),
                ("red-2", &with_many),
                ("red-3", &with_few),
            ],
            orders: "{ do = 'firefight', unit = 'u' }",
            set: &[
                "rules.morale={ per_officer = 10, carry_on = 30, halt = 29, repulsed = -49 }",
                "rules.fire.loss_on=1",
            ],
            ..Skirmish::default()
        };
        let game = skirmish.play(&[]);
        assert_eq!(kit::at(&game, "red"), many, "{:#?}", kit::log(&game));
    }
}
