//! The system's own cards, a designer's new ones, and the deck.

use sandtable_engine::{Error, Game, Setup, Status};
use sandtable_model::Linked;
use sandtable_model::systems::twtud::Twtud;

use super::{Skirmish, assert_said, piles, strength};
use crate::kit;

const UNITS: [(&str, &str); 3] = [
    ("a", "type = 'veterans'"),
    ("guns", "type = 'heavy-guns'"),
    ("red", "type = 'veterans'"),
];
const FIREFIGHT: &str =
    "{ do = 'firefight', unit = 'a' }, { do = 'join', unit = 'guns', with = 'a' }";

/// Both sides hold `card`, and `side` plays it at the first chance, on whatever `aim` names.
fn played(card: &str, cards: &str, (side, aim): (&str, &str), orders: &str, dice: &[u8]) -> Game {
    let orders = &format!("{{ do = 'play', side = '{side}', card = '{card}' {aim} }}, {orders}");
    let draws = &[card, "blank", "blank", "blank", card];
    Skirmish {
        units: &UNITS,
        orders,
        cards,
        draws,
        set: &[],
    }
    .play(dice)
}

/// Blue plays a new card.
fn invented(trigger: &str, target: &str, effects: &str, orders: &str, dice: &[u8]) -> Game {
    let cards = format!(
        "new = {{ copies = 2, trigger = '{trigger}', target = '{target}', effects = [{effects}] }}"
    );
    played("new", &cards, ("blue", ""), orders, dice)
}

#[test]
fn the_cards_of_fire_change_only_their_targets_points() {
    let cases = [
        (
            "whites-of-their-eyes",
            "blue",
            "8 x 4 at 150% + 4 = 52 points",
        ),
        ("wasted-fire", "red", "8 x 4 at 50% + 4 = 20 points"),
        ("wrong-shot", "red", "8 x 4 + 4 at 0% = 32 points"),
    ];
    for (card, side, words) in cases {
        assert_said(&played(card, "", (side, ""), FIREFIGHT, &[]), "fire", words);
    }
}

#[test]
fn confusion_cancels_an_order_that_was_obeyed() {
    let game = played(
        "confusion",
        "",
        ("red", ""),
        "{ unit = 'a', to = 'west' }",
        &[],
    );
    assert_said(&game, "order", "cancelled by a card");
    assert_eq!(kit::at(&game, "a"), "field");
}

#[test]
fn like_the_wind_gives_a_move_that_needs_no_order() {
    let orders = "{ unit = 'a', to = 'east' }, { unit = 'a', to = 'far' }";
    let game = played("like-the-wind", "", ("blue", ", unit = 'a'"), orders, &[]);
    assert_eq!(
        (kit::at(&game, "a"), kit::said(&game, "order").len()),
        ("far".into(), 1)
    );
}

#[test]
fn fop_and_a_poltroon_lowers_an_ability_for_one_turn() {
    let skirmish = Skirmish {
        orders: "{ do = 'play', side = 'red', card = 'fop-and-a-poltroon', formation = 'brigade' },
                 { do = 'activate', formation = 'brigade' },
                 { turn = 2, do = 'activate', formation = 'brigade' }",
        draws: &["blank", "blank", "blank", "blank", "fop-and-a-poltroon"],
        ..Skirmish::default()
    };
    let tries = kit::said(&skirmish.play_turns(2, &[4; 6]), "activation");
    assert!(
        tries[0].ends_with("against 3, a failure.") && tries[1].ends_with("against 4, a success."),
        "{tries:?}"
    );
}

#[test]
fn a_modifier_above_0_favours_whoever_rolls() {
    let bonus = "{ kind = 'modify-roll', amount = 2 }";
    let game = invented(
        "after-order",
        "own-unit",
        bonus,
        "{ unit = 'a', to = 'west' }",
        &[6],
    );
    assert_eq!(kit::at(&game, "a"), "west");
    // Of 6 markers, those that roll 2 or more now hit.
    let game = invented(
        "before-fire",
        "own-location",
        bonus,
        FIREFIGHT,
        &[1, 2, 2, 1, 1, 1, 1, 1, 1, 1, 1, 1, 6],
    );
    assert_eq!(strength(&game, "red"), [7, 3]);
}

#[test]
fn a_card_takes_and_restores_strength_but_never_beyond_full() {
    let effects = "{ kind = 'change-bases', amount = -3 }, { kind = 'change-officers', amount = -1 }, \
                   { kind = 'change-bases', amount = 1 }, { kind = 'change-officers', amount = 5 }";
    assert_eq!(
        strength(
            &invented("turn-start", "enemy-location", effects, "", &[]),
            "red"
        ),
        [6, 4]
    );
}

#[test]
fn a_card_brings_on_a_unit_draws_cards_or_ends_the_game() {
    let game = invented(
        "turn-start",
        "own-general",
        "{ kind = 'bring-on', unit = 'reserve' }",
        "",
        &[],
    );
    assert_eq!(kit::at(&game, "reserve"), "field");
    let game = invented(
        "turn-start",
        "own-side",
        "{ kind = 'draw', amount = 3 }",
        "",
        &[],
    );
    assert_eq!(piles(&game)[3..], [4 + 1 - 1 + 3, 4]);
    let game = invented(
        "before-order",
        "own-side",
        "{ kind = 'end-game' }",
        FIREFIGHT,
        &[],
    );
    assert_eq!(
        (game.status(), kit::said(&game, "order").len()),
        (Status::Over, 0)
    );
}

#[test]
fn cards_that_draw_themselves_stop_at_the_limit() {
    let skirmish = Skirmish {
        cards: "loop = { copies = 1000, trigger = 'drawn', target = 'own-side', effects = [{ kind = 'draw', amount = 10 }] }",
        ..Skirmish::default()
    };
    let scenario = kit::compile(
        &skirmish.files(),
        &["deck.draw='table'", "deck.cards.the-gods.copies=0"],
    );
    let game = kit::play(&scenario, &Setup::seeded(0), 1);
    assert_eq!(kit::said(&game, "card").len(), 12);
}

#[test]
fn an_empty_deck_is_refilled_from_the_discards_and_with_none_nothing_is_drawn() {
    let system = [
        "confusion",
        "courage-men",
        "fop-and-a-poltroon",
        "like-the-wind",
        "the-gods",
        "wasted-fire",
        "whites-of-their-eyes",
        "wrong-shot",
    ];
    let cards = &system.map(|card| format!("{card}.copies = 0")).join("\n");
    let skirmish = Skirmish {
        cards,
        orders: "{ do = 'play', side = 'red', card = 'blank' }",
        set: &[
            "deck.cards.blank.copies=8",
            "deck.cards.blank.effects=[{ kind = 'extra-move' }]",
        ],
        ..Skirmish::default()
    };
    let game = skirmish.play_turns(2, &[6, 1]);
    assert_said(&game, "draw", "No card is left for blue");
    assert_said(&game, "reshuffle", "1 discard");
    assert_eq!(piles(&game), [0, 0, 0, 5, 3]);
}

#[test]
fn a_script_can_draw_a_third_omen_from_a_table_but_not_from_the_deck() {
    let outcome = |draw: &str| {
        let set = [draw, "deck.cards.the-gods.effects=[{ kind = 'discard' }]"];
        let scenario = kit::compile(&Skirmish::default().files(), &set);
        Game::new(&scenario, &Setup::seeded(0).with_draws(["the-gods"; 3]))?.play_turn()
    };
    assert!(outcome("deck.draw='table'").is_ok());
    assert!(matches!(
        outcome("deck.draw='deck'"),
        Err(Error::ScriptedDraw { number: 3, .. })
    ));
}

#[test]
fn the_model_gives_each_cards_rule_and_its_exact_chance() {
    let chance = |draw: &str| {
        let scenario = kit::compile(
            &Skirmish::default().files(),
            &[draw, "deck.cards.blank.copies=8"],
        );
        let deck = &Linked::<Twtud>::of(&scenario).unwrap().rules.deck;
        let courage = &deck.cards[deck.card_named("courage-men").unwrap()];
        assert_eq!(
            courage.describe(scenario.world()),
            "Play after a morale test, on one of your units: roll again."
        );
        deck.chance_in_hand(deck.card_named("the-gods").unwrap(), 8)
    };
    // Two of 50 cards: both miss a hand of 8 in 42 x 41 of their 50 x 49 placings.
    assert!((chance("deck.draw='deck'") - (1.0 - 1722.0 / 2450.0)).abs() < 1e-12);
    assert!((chance("deck.draw='table'") - (1.0 - 0.96_f64.powi(8))).abs() < 1e-12);
}

#[test]
fn a_card_says_what_it_acts_on() {
    let (cancel, halve) = ("kind = 'cancel'", "kind = 'scale-fire', percent = 50");
    let demote = "kind = 'change-ability', amount = -1";
    for (trigger, target, effect, clause) in [
        ("after-order", "enemy-unit", cancel, "cancel its order"),
        ("before-fire", "enemy-location", cancel, "cancel their fire"),
        (
            "after-fire",
            "enemy-general",
            cancel,
            "cancel his troops' fire",
        ),
        (
            "after-activation",
            "enemy-general",
            cancel,
            "cancel his activation",
        ),
        (
            "after-activation",
            "enemy-side",
            cancel,
            "cancel their general's activation",
        ),
        ("before-fire", "enemy-unit", halve, "scale its fire to 50%"),
        (
            "before-close-combat",
            "enemy-unit",
            halve,
            "scale its points in close combat to 50%",
        ),
        (
            "turn-start",
            "enemy-general",
            demote,
            "lower his ability by 1 for this turn",
        ),
    ] {
        let cards = &format!(
            "new = {{ trigger = '{trigger}', target = '{target}', effects = [{{ {effect} }}] }}"
        );
        let scenario = kit::compile(
            &Skirmish {
                cards,
                ..Skirmish::default()
            }
            .files(),
            &[],
        );
        let deck = &Linked::<Twtud>::of(&scenario).unwrap().rules.deck;
        let card = &deck.cards[deck.card_named("new").unwrap()];
        assert_eq!(card.describe_effects(scenario.world()), clause);
    }
}

#[test]
fn fractions_of_a_point_are_added_up_and_only_the_markers_are_rounded() {
    let skirmish = |units: usize, effects: &str, points_per_marker: u32| {
        let ids: Vec<String> = (0..units).map(|n| format!("a{n}")).collect();
        let ids = ids.iter().map(String::as_str).chain(["red-a"]);
        let card = format!(
            "smoke = {{ copies = 1, trigger = 'before-fire', target = 'own-location', effects = [{effects}] }}"
        );
        let skirmish = Skirmish {
            units: &Vec::from_iter(ids.map(|id| (id, "type = 'regulars'"))),
            orders: "{ do = 'play', side = 'blue', card = 'smoke' }",
            cards: &card,
            draws: &["smoke"],
            set: &[&format!("rules.fire.points_per_marker={points_per_marker}")],
        };
        skirmish.play(&[])
    };
    let halve = "{ kind = 'scale-fire', percent = 50 }";
    let thrice = [halve; 3].join(", ");
    for (game, words) in [
        (
            skirmish(4, halve, 6),
            "1 at 50% + 1 at 50% + 1 at 50% + 1 at 50% = 2 points, 0 markers",
        ),
        (skirmish(6, halve, 6), "= 3 points, 1 marker"),
        (skirmish(5, halve, 5), "= 2.5 points, 1 marker"),
        (skirmish(4, &thrice, 1), "1 at 12.5% = 0.5 points, 1 marker"),
    ] {
        assert_said(&game, "skirmish", words);
    }
}
