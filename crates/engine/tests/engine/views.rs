//! A side's view: games that differ only in the enemy's secrets look the same, and the side's
//! automatic commander plays them alike.

use sandtable_engine::{
    Choice, Commander, Decision, Game, Mark, MarkerKind, Setup, Snapshot, View,
};
use sandtable_model::{Hex, Scenario, Turn, UnitIx};
use serde_json::Value;

use crate::kit::{self, BUNDLED};

/// All that can be read from a view.
#[derive(Debug, PartialEq)]
struct Seen {
    lines: Vec<Line>,
    moments: Vec<Snapshot>,
    decision: Option<Decision>,
}

#[derive(Debug, PartialEq)]
struct Line {
    turn: Turn,
    kind: &'static str,
    text: String,
    marks: Vec<Mark>,
    units: Vec<UnitIx>,
    data: Value,
}

fn view(game: &Game, side: &str) -> View {
    game.view(kit::side(game.scenario(), side))
}

fn seen(game: &Game, side: &str) -> Seen {
    let view = view(game, side);
    let lines = view.events().map(|event| Line {
        turn: event.turn(),
        kind: event.kind(),
        text: event.text(),
        marks: event.marks(),
        units: event.units(),
        data: event.data().into(),
    });
    Seen {
        lines: lines.collect(),
        moments: (0..=view.events().len())
            .map(|events| view.snapshot_after(events))
            .collect(),
        decision: view.decision(),
    }
}

/// Asserts that `owner` can tell two games apart, and that `enemy` cannot.
#[track_caller]
fn assert_secret([one, other]: &[Game; 2], owner: &str, enemy: &str) {
    assert_eq!(seen(one, enemy), seen(other, enemy));
    assert!(
        seen(one, owner) != seen(other, owner),
        "the games are the same"
    );
}

fn said(view: &View, kind: &str) -> Vec<String> {
    let events = view.events().filter(|event| event.kind() == kind);
    events.map(|event| event.text()).collect()
}

/// Blue against red, with nothing done but the `orders`. `more` has the map, and any other file.
fn small(system: &str, units: &str, orders: &str, more: &[(&str, &str)]) -> Scenario {
    let scenario = format!("format = 1\nsystem = '{system}'\nturns = 3\n[sides.blue]\n[sides.red]");
    let general = if system == "twtud" {
        ", commander = { name = 'Chief', ability = 2, at = 'west' }"
    } else {
        ""
    };
    let forces = format!(
        "[formations]\nblue = {{ side = 'blue'{general} }}\nred = {{ side = 'red'{general} }}\n[units]\n{units}"
    );
    let orders = format!("others = 'hold'\norders = [{orders}]");
    let files = [
        ("scenario", &*scenario),
        ("forces", &forces),
        ("orders", &orders),
    ];
    kit::compile(&kit::files(&[&files, more].concat()), &[])
}

/// Plays to the first decision, with people on both sides.
fn by_hand(scenario: &Scenario) -> Game {
    kit::play(scenario, &kit::all_under(Commander::Person, scenario, 1), 1)
}

fn decision(game: &Game) -> Decision {
    game.decision().expect("a person must decide")
}

/// Whether a person must decide, and is offered something whose id starts so.
fn offers(game: &Game, start: &str) -> bool {
    let mut offers = game
        .decision()
        .into_iter()
        .flat_map(|decision| decision.offers);
    offers.any(|offer| offer.id.as_str().starts_with(start))
}

/// Takes the last offer, which ends a stage, and plays on.
fn pass(game: &mut Game) {
    let last = decision(game).offers.len() - 1;
    game.choose(last, &Choice::Take).expect("a side may pass");
    game.play_to_end().expect("the game plays");
}

#[test]
fn twtud_keeps_the_cards_that_are_drawn_held_and_discarded() {
    let card = |id: &str, effect: &str| {
        format!(
            "{id} = {{ copies = 20, trigger = 'turn-start', target = 'enemy-side', effects = [{{ kind = '{effect}' }}] }}\n"
        )
    };
    let deck = format!(
        "[cards]\n{}{}{}",
        card("spy", "discard"),
        card("ace", "reshuffle"),
        card("king", "reshuffle")
    );
    let scenario = small(
        "twtud",
        "b = { formation = 'blue', type = 'regulars', at = 'west' }\nr = { formation = 'red', type = 'regulars', at = 'east' }",
        "{ do = 'play', side = 'blue', card = 'spy' }",
        &[
            (
                "map",
                "[locations]\nwest = { at = [10, 10], links = ['east'] }\neast = { at = [30, 10] }",
            ),
            ("deck", &deck),
        ],
    );
    // Each side is dealt two cards, and red wins the roll for one more.
    let games = ["ace", "king"].map(|card| {
        let setup = Setup::seeded(0)
            .with_dice([1, 6])
            .with_draws(["spy", "spy", card, card, card]);
        kit::play(&scenario, &setup, 1)
    });
    assert_secret(&games, "red", "blue");
    let blue = view(&games[0], "blue");
    assert_eq!(
        said(&blue, "draw")[1..3],
        ["“spy” is drawn by blue.", "A card is drawn by red."]
    );
    assert_eq!(said(&blue, "discard"), ["A card is discarded by red."]);
    assert_eq!(said(&view(&games[0], "red"), "card").len(), 1);
    assert_eq!(
        kit::said(&games[0], "discard"),
        ["“ace” is discarded by red."]
    );
}

#[test]
fn asoc_keeps_the_priorities_and_whether_they_were_changed() {
    let mut kept = by_hand(&kit::bundled("august-1914", &[]));
    while !offers(&kept, "done/priorities") {
        pass(&mut kept);
    }
    assert_eq!(decision(&kept).side, kit::side(kept.scenario(), "germany"));
    let mut changed = kept.clone();
    changed
        .choose(0, &Choice::Number(5))
        .expect("the last box is open");
    changed.play_to_end().expect("the game plays");
    let mut games = [kept, changed];
    for game in &mut games {
        while view(game, "entente").decision().is_none() {
            pass(game);
        }
    }
    assert_secret(&games, "germany", "entente");
}

#[test]
fn bts_keeps_an_attack_until_it_is_announced() {
    let scenario = small(
        "bts",
        "b = { formation = 'blue', type = 'infantry', at = [0, 0] }\nr = { formation = 'red', type = 'infantry', at = [1, 0] }",
        "",
        &[("map", "rows = ['. . . .']\nlegend = { '.' = 'clear' }")],
    );
    let idle = by_hand(&scenario);
    let mut planning = idle.clone();
    kit::choose(
        &mut planning,
        "attack/b",
        &Choice::Path(vec![Hex::new(1, 0).into()]),
    );
    assert_secret(&[idle, planning.clone()], "blue", "red");

    pass(&mut planning);
    assert_eq!(said(&view(&planning, "red"), "attack").len(), 1);
}

#[test]
fn ecw_keeps_where_a_march_will_end_and_the_orders_that_were_refused() {
    let units = "b = { formation = 'blue', type = 'cavalry', at = [10, 10] }\n\
                 r = { formation = 'red', type = 'pike-and-shot', at = [100, 10] }";
    let march = "{ unit = 'r', move = [[100, 60]] }";
    let twice = format!("{march}, {{ unit = 'r', move = [[150, 10]] }}");
    let games = ["{ unit = 'r', move = [[100, 90]] }", &twice].map(|orders| {
        let scenario = small("ecw", units, orders, &[("map", "size = [200, 100]")]);
        kit::play(&scenario, &Setup::seeded(0), 1)
    });
    assert_eq!(kit::said(&games[1], "order-refused").len(), 1);
    assert_secret(&games, "red", "blue");
}

/// Blue stands at (1000, 500), and a wood hides all that is south of y = 1000.
fn wood(red: &str, orders: &str) -> Scenario {
    let map = "size = [4000, 4000]\n\
               features.wood = { terrain = 'woods', area = [[0, 900], [4000, 900], [4000, 1000], [0, 1000]] }";
    let units = format!(
        "b = {{ formation = 'blue', type = 'infantry', at = [1000, 500] }}\n\
         r = {{ formation = 'red', type = 'infantry', {red} }}"
    );
    small("vlb", &units, orders, &[("map", map)])
}

fn vlb(red: &str, orders: &str) -> Game {
    kit::play(&wood(red, orders), &Setup::seeded(0), 1)
}

#[test]
fn vlb_keeps_all_that_is_out_of_sight() {
    let still = vlb("at = [1000, 1500]", "");
    for (red, orders) in [
        ("at = [2000, 3000]", ""),
        (
            "at = [1000, 1500]",
            "{ unit = 'r', form = 'column', move = [[3000, 2000]] }",
        ),
        ("arrives = { time = '12:30', at = [0, 2000] }", ""),
        ("at = [1000, 1500], leaves.time = '12:30'", ""),
    ] {
        assert_secret(&[still.clone(), vlb(red, orders)], "red", "blue");
    }
}

#[test]
fn vlb_keeps_the_goal_of_a_march_that_is_in_sight() {
    let games = [2900, 3500].map(|x| {
        let orders =
            format!("{{ unit = 'r', move = [[{x}, 500]] }}, {{ done = 'blue', time = '12:05' }}");
        vlb("at = [2000, 500]", &orders)
    });
    assert_secret(&games, "red", "blue");
    let blue = view(&games[0], "blue");
    assert_eq!(said(&blue, "move"), ["12:00 r start to march."]);
    assert!(blue.snapshot().units.iter().all(|unit| unit.at.is_some()));
}

#[test]
fn at_waterloo_the_french_know_nothing_of_a_unit_until_they_sight_it() {
    let scenario = kit::bundled("waterloo", &[]);
    let (units, french) = (&scenario.world().units, kit::side(&scenario, "french"));
    let opening = view(&by_hand(&scenario), "french").snapshot();
    let hidden: Vec<&str> = (units.iter().zip(&opening.units))
        .filter(|(_, unit)| unit.is_hidden && unit.at.is_none())
        .map(|(listed, _)| &*listed.name)
        .collect();
    assert_eq!(hidden.len(), 6, "{hidden:?}");
    assert!(hidden.contains(&"Scots Greys"));
    let mut generals = opening
        .markers
        .iter()
        .filter(|marker| marker.kind == MarkerKind::General);
    assert!(generals.all(|marker| marker.side == Some(french)));

    let game = kit::finish(&scenario, &Setup::seeded(1));
    let view = game.view(french);
    for name in hidden {
        let is_named = |&unit: &UnitIx| units[unit].name == name;
        let first = view
            .events()
            .find(|event| event.text().contains(name) || event.units().iter().any(is_named));
        assert!(
            first.is_none_or(|event| event.kind() == "sighting"),
            "{first:?}"
        );
    }
}

#[test]
fn a_view_only_grows_and_shows_nothing_that_is_the_enemys_secret() {
    for name in BUNDLED {
        let scenario = kit::bundled(name, &[]);
        let setup = kit::all_under(Commander::Random, &scenario, 2);
        let [early, late] = [1, 3].map(|turns| kit::play(&scenario, &setup, turns));
        for (side, listed) in scenario.world().sides.iter_enumerated() {
            let (early, late) = (seen(&early, &listed.id), seen(&late, &listed.id));
            assert!(late.lines.starts_with(&early.lines), "{name}");
            assert!(late.moments.starts_with(&early.moments), "{name}");
            for moment in &late.moments {
                let panels = moment.panels.iter().map(|panel| panel.secret_to);
                let markers = moment.markers.iter().map(|marker| marker.secret_to);
                assert!(
                    panels.chain(markers).flatten().all(|owner| owner == side),
                    "{name}"
                );
                assert!(
                    listed
                        .units
                        .iter()
                        .all(|&unit| !moment.units[unit].is_hidden),
                    "{name}"
                );
            }
        }
    }
}

fn automatic(scenario: &Scenario, side: &str, setup: Setup) -> Setup {
    setup.with_commander(kit::side(scenario, side), Commander::Automatic)
}

/// Asserts that the automatic commander of `side` cannot tell two games apart, since all that it
/// did is in its view, and that it did do something of this `kind`.
#[track_caller]
fn assert_played_alike(games: &[Game; 2], owner: &str, side: &str, kind: &str) {
    assert_secret(games, owner, side);
    let (world, view) = (games[0].scenario().world(), view(&games[0], side));
    let is_own = |&unit: &UnitIx| world.units[unit].side == view.side();
    let mut events = view.events().filter(|event| event.kind() == kind);
    assert!(
        events.any(|event| event.units().iter().any(is_own)),
        "{side} has no `{kind}`"
    );
}

#[test]
fn twtuds_commander_does_not_look_at_the_enemys_hand() {
    let cards = ["whites-of-their-eyes", "courage-men", "wasted-fire"];
    let copies = cards.map(|card| format!("deck.cards.{card}.copies=200"));
    let overrides = [
        &*copies[0],
        &copies[1],
        &copies[2],
        "orders.others='hold'",
        "orders.orders=[]",
    ];
    let scenario = kit::bundled("ambush-1778", &overrides);
    for (owner, side) in [("patriots", "crown"), ("crown", "patriots")] {
        let play = |draws: Vec<&str>| {
            let setup = automatic(&scenario, side, Setup::seeded(1).with_draws(draws));
            kit::play(&scenario, &setup, 6)
        };
        let first = play(vec![cards[0]; 100]);
        for other in &cards[1..] {
            let draws = kit::data(&first, "draw").into_iter();
            let draws = draws.map(|draw| {
                if draw["side"] == owner {
                    other
                } else {
                    cards[0]
                }
            });
            assert_played_alike(&[first.clone(), play(draws.collect())], owner, side, "move");
        }
    }
}

#[test]
fn asocs_commander_does_not_look_at_the_enemys_priorities() {
    let scenario = kit::bundled("august-1914", &[]);
    let mut moves = 0;
    for seed in 0..6 {
        let setup = kit::all_under(Commander::Person, &scenario, seed);
        let mut kept = kit::play(&scenario, &automatic(&scenario, "entente", setup), 1);
        while !offers(&kept, "done/priorities") {
            pass(&mut kept);
        }
        let mut changed = kept.clone();
        let army = decision(&kept).offers.remove(0).id;
        kit::choose(&mut changed, army.as_str(), &Choice::Number(5));
        // An army's box is a secret until it is activated.
        let mut games = [kept, changed];
        for game in &mut games {
            while !offers(game, "activate/") {
                pass(game);
            }
        }
        assert_secret(&games, "germany", "entente");
        moves += kit::data(&games[0], "move").len();
    }
    assert!(moves > 0, "the Entente never had the initiative");
}

#[test]
fn btss_commander_knows_nothing_of_an_attack_that_was_called_off() {
    let scenario = small(
        "bts",
        "b = { formation = 'blue', type = 'infantry', at = [0, 0] }\n\
         r = { formation = 'red', type = 'infantry', attack = 12, at = [1, 0] }",
        "",
        &[("map", "rows = ['. . . .']\nlegend = { '.' = 'clear' }")],
    );
    let setup = kit::all_under(Commander::Person, &scenario, 1);
    let idle = kit::play(&scenario, &automatic(&scenario, "red", setup), 1);
    let mut feint = idle.clone();
    kit::choose(
        &mut feint,
        "attack/b",
        &Choice::Path(vec![Hex::new(1, 0).into()]),
    );
    kit::choose(&mut feint, "cancel/b", &Choice::Take);
    let mut games = [idle, feint];
    games.iter_mut().for_each(pass);
    assert_played_alike(&games, "blue", "red", "plan");
}

#[test]
fn ecws_commander_does_not_know_where_a_march_will_end() {
    let units = "b = { formation = 'blue', type = 'cavalry', strength = 2000, at = [10, 10] }\n\
                 r = { formation = 'red', type = 'pike-and-shot', at = [150, 10] }";
    let games = ["[150, 90]", "[190, 60]"].map(|end| {
        let orders = format!("{{ unit = 'r', move = [[150, 60], {end}] }}");
        let scenario = small("ecw", units, &orders, &[("map", "size = [200, 100]")]);
        kit::play(
            &scenario,
            &automatic(&scenario, "blue", Setup::seeded(0)),
            3,
        )
    });
    assert_played_alike(&games, "red", "blue", "move");
}

#[test]
fn vlbs_commander_knows_neither_what_is_out_of_sight_nor_the_enemys_orders() {
    let game = |hidden: &str, goal: u32| {
        let red = format!(
            "strength = 500, at = [2000, 500] }}\nhidden = {{ formation = 'red', strength = 50, {hidden}"
        );
        let orders =
            format!("{{ unit = 'r', move = [[{goal}, 500]] }}, {{ done = 'red', time = '12:05' }}");
        let scenario = wood(&red, &orders);
        kit::play(
            &scenario,
            &automatic(&scenario, "blue", Setup::seeded(0)),
            1,
        )
    };
    let far = "type = 'infantry', at = [3500, 3500]";
    for other in [
        game("type = 'infantry', at = [1000, 1050]", 2900),
        game(far, 3500),
    ] {
        assert_played_alike(&[game(far, 2900), other], "red", "blue", "order-given");
    }
}
