//! The worked examples, A1 to A9.

use sandtable_compiler::{Compiler, Examples, Files};
use sandtable_engine::{Content, Game, Setup};

use super::{Front, assert_said, august_1914};
use crate::kit;

/// Blue has an army in each box. Only `b1` and `b2` are adjacent.
pub(super) const TRACK: Front<'_> = Front {
    armies: &[
        ("b1", [0, 0]),
        ("b2", [0, 2]),
        ("b3", [0, 5]),
        ("b4", [0, 8]),
        ("b5", [0, 11]),
        ("r", [23, 0]),
    ],
    units: &[],
    map: "",
    setup: "",
    orders: "",
    overrides: &[
        "setup.armies.b1.priority.standard=1",
        "setup.armies.b2.priority.standard=2",
        "setup.armies.b4.priority.standard=4",
        "setup.armies.b5.priority.standard=5",
    ],
};
pub(super) const TWO_POINTS: &str = "modifiers.edge = { side = 'blue', initiative = 2 }";

/// The code and message of each diagnostic, less the name of the override that it lies in.
fn faults(files: &Files, overrides: &[&str]) -> Vec<String> {
    let overrides: Vec<_> = overrides
        .iter()
        .map(|text| text.parse().expect("an override"))
        .collect();
    let compilation = Compiler::new(Examples::default()).compile(files, &overrides);
    compilation
        .diagnostics()
        .iter()
        .map(|problem| {
            format!(
                "{}: {}",
                problem.code,
                problem
                    .message
                    .split(", in the override")
                    .next()
                    .unwrap_or_default()
            )
        })
        .collect()
}

/// The subphases in which an army acted.
fn tempos(game: &Game, army: &str) -> Vec<String> {
    let (mut tempo, mut tempos) = (String::new(), Vec::new());
    for event in game.events() {
        match (event.kind(), event.text()) {
            ("subphase", text) => tempo = text.split(' ').take(1).collect(),
            ("operations", text) if text.contains(army) => tempos.push(tempo.clone()),
            _ => {}
        }
    }
    tempos
}

#[test]
fn a1_five_against_three_gives_the_winners_box_two() {
    assert_said(
        &TRACK.play(1, &[5, 3]),
        "activation",
        &["Box 2 for blue: b2."],
    );
    assert_said(
        &TRACK.play(1, &[3, 5]),
        "activation",
        &["Box 2 for red: r from box 3"],
    );
}

#[test]
fn a2_own_points_pay_first_in_either_direction_and_the_rest_is_conceded() {
    for (army, activation, next_roll) in [
        ("b2", "blue: b2.", "red 1."),
        ("b3", "spending 1 point and conceding 0", "red 1."),
        ("b1", "spending 1 point and conceding 0", "red 1."),
        (
            "b5",
            "spending 2 points and conceding 1",
            "red 1 with 1 point (1 conceded).",
        ),
    ] {
        let orders = format!("{{ activate = ['{army}'] }}");
        let game = Front {
            setup: TWO_POINTS,
            orders: &orders,
            ..TRACK
        }
        .play(1, &[5, 3, 6, 1]);
        assert_said(&game, "activation", &[activation]);
        assert_said(
            &game,
            "initiative",
            &["blue 5 with 2 points, red 3.", next_roll],
        );
    }
}

#[test]
fn a3_points_left_unspent_are_gone_at_the_next_roll() {
    // Red is conceded one and does not use it. Blue uses none of its two in the second roll.
    let orders = "{ activate = ['b5'] }, { activate = ['b4'] }";
    let game = Front {
        setup: TWO_POINTS,
        orders,
        ..TRACK
    }
    .play(1, &[5, 3, 6, 2, 4, 1]);
    assert_said(
        &game,
        "initiative",
        &["", "red 2 with 1 point", "blue 4 with 2 points, red 1."],
    );
}

#[test]
fn a4_boxes_must_add_up_to_three_for_each_army() {
    let armies = &[
        ("b1", [0, 0]),
        ("b2", [0, 2]),
        ("b3", [0, 4]),
        ("r", [23, 0]),
    ];
    let files = Front {
        armies,
        ..Front::default()
    }
    .files();
    let with_last = |place: u32| {
        let last = format!("setup.armies.b3.priority.standard={place}");
        faults(&files, &["setup.armies.b1.priority.standard=2", &last])
    };
    assert_eq!(with_last(4), [""; 0]);
    let sum = "unbalanced-priorities: the Standard priorities of `blue` add up to 8 (2 + 3 + 3), and must add up to 9";
    assert_eq!(with_last(3), [sum]);
}

#[test]
fn a5_the_french_armies_of_plan_xvii_act_in_offensive_and_in_standard() {
    let game = kit::play(
        &kit::compile(&august_1914(), &["orders.others=\"hold\""]),
        &Setup::seeded(1),
        1,
    );
    for army in ["1st", "2nd", "3rd", "4th", "5th"] {
        assert_eq!(
            tempos(&game, &format!("French {army} Army")),
            ["Offensive", "Standard"]
        );
    }
    assert_eq!(tempos(&game, "British Expeditionary Force"), ["Standard"]);
}

#[test]
fn a6_armies_without_corps_act_only_in_limited_and_join_no_offensive() {
    let game = kit::play(
        &kit::compile(&august_1914(), &["orders.others=\"hold\""]),
        &Setup::seeded(1),
        1,
    );
    for (id, name) in [("amade", "Groupe d'Amade"), ("belgian", "Belgian Army")] {
        assert_eq!(tempos(&game, name), ["Limited"]);
        let joined = format!("setup.offensives.marne.armies=[\"bef\", \"{id}\"]");
        let refusal =
            format!("offensive-without-corps: `{id}` has no corps, so it can join no offensive");
        assert_eq!(faults(&august_1914(), &[&joined]), [refusal]);
    }
}

#[test]
fn a7_a_reserve_acts_with_an_adjacent_army_and_is_sent_back_by_a_distant_one() {
    let orders = "{ reserve = 'b1' }, { activate = ['b2'] }";
    let game = Front { orders, ..TRACK }.play(1, &[2, 1, 3, 1]);
    assert_said(
        &game,
        "operations",
        &["b2 and, from reserve, b1 act together."],
    );

    let orders = "{ reserve = 'b1' }, { activate = ['b4'] }";
    let game = Front { orders, ..TRACK }.play(1, &[2, 1, 5, 1]);
    assert_said(&game, "operations", &["b4 acts."]);
    let returned = game
        .events()
        .position(|event| event.kind() == "reserve-returned");
    let panels = game
        .snapshot_after(returned.expect("the reserve returns") + 1)
        .panels;
    let track = panels
        .into_iter()
        .find(|panel| panel.title == "Priority track: blue");
    let Some(Content::Track(boxes)) = track.map(|panel| panel.content) else {
        panic!("blue has a track")
    };
    let in_third: Vec<_> = boxes[2].1.iter().map(|chit| &chit.label).collect();
    assert_eq!(in_third, ["b1", "b3"]);
}

#[test]
fn a8_reserve_in_the_limited_subphase_is_refused_with_the_reason() {
    let overrides = &["setup.armies.b1.corps_capable=false"];
    let game = Front {
        orders: "{ reserve = 'b1' }",
        overrides,
        ..TRACK
    }
    .play(1, &[]);
    assert_said(
        &game,
        "order-refused",
        &["no army may go into reserve in the Limited subphase"],
    );
    assert_eq!(kit::said(&game, "reserve"), [""; 0]);
    assert_eq!(tempos(&game, "b1"), ["Limited"]);
}

#[test]
fn a9_an_offensive_ends_when_the_stockpile_runs_out() {
    // Two corps are four divisions, so 7 SP keep it for one turn and leave 3.
    let game = Front {
        units: &[("i", "b1", "corps", [1, 0]), ("ii", "b1", "corps", [1, 1])],
        setup: "offensives.push = { nation = 'blue', armies = ['b1'], targets = [[9, 9]], running = true }",
        overrides: &["setup.nations.blue.pool=7"],
        ..TRACK
    }
    .play(2, &[]);
    assert_eq!(
        kit::said(&game, "offensive-ended"),
        ["push ends: its upkeep is 4 SP, and blue has only 3 SP."]
    );
    assert_eq!(tempos(&game, "b1"), ["Offensive", "Standard", "Standard"]);
}
