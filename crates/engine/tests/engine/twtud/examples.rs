//! The worked examples of the rules.

use sandtable_engine::Setup;
use sandtable_model::Linked;
use sandtable_model::systems::twtud::Twtud;

use super::{Skirmish, ambush, assert_said, piles, strength, value};
use crate::kit;

const FIREFIGHT: &str = "{ do = 'firefight', unit = 'a' }";
const CHARGE: &str = "{ do = 'firefight', unit = 'a' }, { do = 'charge', unit = 'a' }";

#[test]
fn t1_named_generals_bring_cards_and_brigadiers_do_not() {
    let scenario = kit::compile(&ambush(), &[]);
    let rules = &Linked::<Twtud>::of(&scenario).unwrap().rules;
    let hands = ["crown", "patriots"].map(|side| rules.opening_hand(kit::side(&scenario, side)));
    assert_eq!(hands, [8, 5]);

    let game = kit::play(&scenario, &Setup::seeded(0), 1);
    let dealt = game.events().take_while(|event| event.kind() != "fate");
    let drawn: Vec<_> = dealt
        .filter(|event| event.kind() == "draw")
        .map(|event| event.text())
        .collect();
    let by = |side: &str| drawn.iter().filter(|line| line.contains(side)).count();
    assert_eq!([by("Crown"), by("Patriots")], [8, 5]);
}

#[test]
fn t2_a_general_activates_on_either_of_two_dice_beside_his_chief_and_on_one_elsewhere() {
    let successes = |set: &[&str], throws: Vec<Vec<u8>>| {
        let skirmish = Skirmish {
            orders: "{ do = 'activate', formation = 'brigade' }",
            ..Skirmish::default()
        };
        let scenario = kit::compile(&skirmish.files(), set);
        let is_active = |dice: &Vec<u8>| {
            let setup = Setup::seeded(0).with_dice([&super::FATE, &dice[..], &[1]].concat());
            !kit::said(&kit::play(&scenario, &setup, 1), "active").is_empty()
        };
        throws.into_iter().filter(is_active).count()
    };
    let pairs = (1..=6).flat_map(|one| (1..=6).map(move |other| vec![one, other]));
    assert_eq!(successes(&[], pairs.collect()), 32);
    let apart = ["forces.formations.brigade.commander.at='east'"];
    assert_eq!(successes(&apart, (1..=6).map(|die| vec![die]).collect()), 4);
}

#[test]
fn t3_markers_are_a_sixth_of_the_points_with_halves_rounded_up() {
    let enemy = ("red", "type = 'regulars'");
    let skirmishers = [
        ("type = 'light-infantry'", "6 points, 1 marker;"),
        ("type = 'light-infantry', bases = 2", "2 points, 0 markers."),
    ];
    for (keys, words) in skirmishers {
        let game = Skirmish {
            units: &[("a", keys), enemy],
            ..Skirmish::default()
        }
        .play(&[]);
        assert_said(&game, "skirmish", words);
    }
    let firefights = [
        (12, 3, 6, "12 x 3 + 6 = 42 points, 7 markers"),
        (10, 4, 0, "10 x 4 = 40 points, 7 markers"),
        (8, 4, 7, "8 x 4 + 7 = 39 points, 7 markers"),
        (8, 2, 5, "8 x 2 + 5 = 21 points, 4 markers"),
    ];
    for (bases, officers, gunners, words) in firefights {
        let infantry = format!("type = 'regulars', bases = {bases}, officers = {officers}");
        let guns = format!("type = 'guns', bases = {}", gunners.max(1));
        let join = if gunners > 0 {
            "{ do = 'join', unit = 'guns', with = 'a' }"
        } else {
            ""
        };
        let skirmish = Skirmish {
            units: &[("a", &infantry), ("guns", &guns), enemy],
            orders: &format!("{FIREFIGHT}, {join}"),
            ..Skirmish::default()
        };
        assert_said(&skirmish.play(&[]), "fire", words);
    }
}

#[test]
fn t4_rifles_take_an_officer_first_and_muskets_a_base() {
    // The attacker's 6 x 4 points give four markers, and the rest of the script gives no losses.
    let after = |attacker: &str, defender: &str, markers: [u8; 4], replies: usize| {
        let skirmish = Skirmish {
            units: &[("a", attacker), ("red", defender)],
            orders: FIREFIGHT,
            ..Skirmish::default()
        };
        strength(
            &skirmish.play(&[&[1], &markers[..], &vec![1; replies], &[6]].concat()),
            "red",
        )
    };
    assert_eq!(
        after(
            "type = 'rifles'",
            "type = 'regulars', bases = 12",
            [4, 5, 6, 4],
            6
        ),
        [10, 1]
    );
    assert_eq!(
        after(
            "type = 'veterans', bases = 6",
            "type = 'recruits'",
            [4, 3, 6, 1],
            3
        ),
        [7, 1]
    );
}

/// 7 bases and 4 officers against 7 bases, 3 of them flags, and 1 officer, with a friend behind.
const MELEE: [(&str, &str); 3] = [
    ("a", "type = 'veterans', bases = 7"),
    ("red", "type = 'recruits', bases = 7, officers = 1"),
    ("red-friend", "type = 'militia'"),
];

/// The order, then a firefight and a close combat of 5 markers and 1, all without loss.
const BLOODLESS: [u8; 13] = [1; 13];

#[test]
fn t5_close_combat_counts_bases_times_officers() {
    let game = Skirmish {
        units: &MELEE,
        orders: CHARGE,
        ..Skirmish::default()
    }
    .play(&[&BLOODLESS[..], &[6]].concat());
    assert_said(
        &game,
        "close-combat",
        "a strike at red: 7 x 4 = 28 points, 5 markers",
    );
    assert_said(
        &game,
        "close-combat",
        "red strike at a: 7 x 1 = 7 points, 1 marker;",
    );
}

#[test]
fn t6_a_rout_costs_two_bases_as_prisoners_and_an_officer() {
    let units = [
        ("a", "type = 'veterans', bases = 2"),
        ("red", "type = 'rifles', bases = 10"),
    ];
    // One marker hits on a 5, seven miss, and 4 + 4 officers - 9 skirmisher bases is under 0.
    let game = Skirmish {
        units: &units,
        orders: FIREFIGHT,
        ..Skirmish::default()
    }
    .play(&[1, 5, 1, 1, 1, 1, 1, 1, 1, 4]);
    assert_said(&game, "loss", "leaving 9 bases and 4 officers");
    assert_eq!(strength(&game, "red"), [7, 3]);
    assert_eq!(value(&game, "red", "prisoners"), 2);
    assert_ne!(kit::at(&game, "red"), "field");
}

#[test]
fn t7_courage_men_is_spent_on_a_second_rout_and_friends_test() {
    let skirmish = Skirmish {
        units: &MELEE,
        orders: &format!("{CHARGE}, {{ do = 'play', side = 'red', card = 'courage-men' }}"),
        draws: &["blank", "blank", "blank", "blank", "courage-men"],
        ..Skirmish::default()
    };
    let game = skirmish.play(&[&BLOODLESS[..], &[1, 1, 6]].concat());
    let tests = kit::said(&game, "morale");
    assert_eq!(tests.len(), 3, "{tests:#?}");
    assert!(tests[0].starts_with("red test") && tests[0].ends_with("Rout."));
    assert!(tests[1].starts_with("Rolled again") && tests[1].ends_with("Rout."));
    assert!(tests[2].starts_with("red-friend test"));
    assert_eq!(strength(&game, "red"), [5, 0]);
    assert_eq!(piles(&game)[1..], [1, 0, 5, 3]);
}

#[test]
fn t8_four_officers_advance_out_of_control_on_a_5_or_6() {
    let skirmish = Skirmish {
        units: &MELEE,
        orders: CHARGE,
        ..Skirmish::default()
    };
    let charges = [1, 2, 3, 4, 5, 6].map(|die| {
        let game = skirmish.play(&[&BLOODLESS[..], &[1, 6, die]].concat());
        kit::said(&game, "charge").contains(&"a charge red-friend.".to_owned())
    });
    assert_eq!(charges, [false, false, false, false, true, true]);
}

#[test]
fn t9_the_gods_do_nothing_until_the_second_is_played() {
    let first = [
        "the-gods", "blank", "blank", "blank", "blank", "blank", "blank", "blank",
    ];
    let game = Skirmish {
        draws: &first,
        ..Skirmish::default()
    }
    .play(&[]);
    assert_said(&game, "card", "does nothing yet");
    assert_eq!(piles(&game)[1..], [0, 1, 4, 4]);

    // Red discards two, and they and both omens go back into the deck.
    let both = [&first[..], &["the-gods"]].concat();
    let game = Skirmish {
        draws: &both,
        ..Skirmish::default()
    }
    .play(&[]);
    assert_said(&game, "reshuffle", "4 discards");
    assert_eq!(piles(&game)[1..], [0, 0, 3, 2]);
}
