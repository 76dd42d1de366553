//! A scenario's events: when they happen, and what they do.

use sandtable_engine::{Commander, Ending, Fact, Game, Presence, Setup};
use sandtable_model::{Time, Turn};
use serde_json::json;

use super::{ASOC, BTS, ECW, GROUNDS, Ground, TWTUD, VLB, at, duel, happenings};
use crate::kit;

const HOLD: &str = "orders.others='hold'";
const IN_TURNS: [Ground; 4] = [ECW, TWTUD, ASOC, BTS];

fn events(table: &str) -> String {
    format!("scenario.events={{ {table} }}")
}

fn turns(game: &Game, kind: &str) -> Vec<String> {
    let each = happenings(game, kind).into_iter();
    each.map(|(turn, id)| format!("{turn} {id}")).collect()
}

/// The turns in which a unit makes a move.
fn moves(game: &Game, id: &str) -> Vec<u32> {
    let moved = game.scenario().world().unit_named(id);
    let is_move = |fact: &Fact| matches!(fact, Fact::Moved { unit, path } if Some(*unit) == moved && path.first() != path.last());
    let events = game
        .events()
        .filter(|event| event.facts().iter().any(is_move));
    events.map(|event| event.turn().0).collect()
}

/// An objective in the east, so that blue has somewhere to go even if it sees no enemy.
fn prize(ground: &Ground) -> String {
    format!(
        "scenario.objectives.prize={{ at = {}, points = 5 }}",
        ground.east
    )
}

#[test]
fn events_follow_each_other_in_one_turn_whatever_their_ids() {
    let table = events(
        "a = { when.after = 'b' }, b = { when.after = 'c' }, c = { when.from_turn = 2 }, \
         d = { when = { after = 'a', delay_turns = 2 }, times = 2 }, \
         e = { when = { by_turn = 3, unless.after = 'z' }, times = 9 }, z = { when.from_turn = 3 }",
    );
    for ground in IN_TURNS {
        let game = ground.finish(&duel(&ground), &[HOLD, &table]);
        let expected = ["1 e", "2 c", "2 b", "2 a", "2 e", "3 z", "4 d", "5 d"];
        assert_eq!(turns(&game, "event"), expected, "{}", ground.system);
    }
}

#[test]
fn each_clause_waits_for_what_it_names() {
    for ground in GROUNDS {
        let table = events(
            "enters = { when = { side = 'blue', enters = 'band' } }, \
             holds = { when = { side = 'blue', holds = ['prize'] } }, \
             losses = { when = { side = 'blue', enemy_losses_percent = 25 } }, \
             unit = { when.unit_lost = 'red-1' }, \
             either = { when.any = [{ unit_lost = 'blue-1' }, { after = 'unit' }] }, \
             never = { when.any = [{ unit_lost = 'blue-1' }, { formation_lost = 'red' }] }",
        );
        let band = format!("map.regions.band={{ {} }}", ground.band);
        let units = [
            ("blue-1", at(ground.middle)),
            ("red-1", at(ground.east)),
            ("red-2", at(ground.island)),
        ];
        let game = ground.finish(&units, &[&table, &band, &prize(&ground)]);
        let turn_of = |is_it: &dyn Fn(&Fact) -> bool| {
            let event = game.events().find(|event| event.facts().iter().any(is_it));
            event.expect("blue wins its fight").turn().0
        };
        let destroyed = turn_of(&|fact| matches!(fact, Fact::Destroyed(_)));
        let blue = Some(kit::side(game.scenario(), "blue"));
        let taken = turn_of(
            &|fact| matches!(fact, Fact::ObjectiveChanged { holder, .. } if *holder == blue),
        );
        let mut expected = vec![(1, "enters"), (taken + 1, "holds")];
        expected.extend(["either", "losses", "unit"].map(|id| (destroyed + 1, id)));
        expected.sort_unstable();
        let mut happened = happenings(&game, "event");
        happened.sort_unstable();
        let happened = Vec::from_iter(happened.iter().map(|(turn, id)| (*turn, id.as_str())));
        assert_eq!(happened, expected, "{}", ground.system);
    }
}

#[test]
fn a_rule_is_changed_for_as_long_as_the_event_lasts() {
    for ground in IN_TURNS {
        let table = events(&format!(
            "mud = {{ set = {{ {} }}, lasts_turns = 3 }}",
            ground.mud
        ));
        let game = ground.finish(&duel(&ground), &[&table, &prize(&ground)]);
        assert_eq!(turns(&game, "event-ended"), ["4 mud"], "{}", ground.system);
        assert!(moves(&game, "blue-1")[0] >= 4, "{}", ground.system);
    }
}

#[test]
fn of_two_events_on_one_key_the_later_stands_and_the_log_tells_each_move_by_its_own_rules() {
    let table = events(
        "wet = { when.from_turn = 2, set = { 'rules.types.cavalry.move' = 10 } }, \
         storm = { when.from_turn = 3, set.rules.types.cavalry.move = 5, lasts_turns = 1 }",
    );
    let march = "orders.orders=[{ unit = 'blue-1', move = [[120, 40]] }]";
    let game = ECW.finish(&duel(&ECW), &[HOLD, march, &table, "scenario.turns=4"]);
    let allowances = kit::data(&game, "move")
        .into_iter()
        .map(|data| data["allowance"].clone());
    assert_eq!(Vec::from_iter(allowances), [24.0, 10.0, 5.0, 10.0]);
    assert_eq!(kit::at(&game, "blue-1"), json!([69, 40]));
    assert_eq!(game.snapshot_after(game.events().len()), game.snapshot());
}

#[test]
fn a_blown_bridge_is_a_features_new_terrain() {
    let settings = [
        "rules.terrain.flood={ kind = 'linear', bars = 'everyone' }",
        "rules.terrain.rubble={ kind = 'route', bars = 'everyone' }",
        "map.features.flood={ terrain = 'flood', edges = [[[4, 2], [5, 2]]] }",
        "map.features.bridge={ terrain = 'road', path = [[4, 2], [5, 2]] }",
        "map.rows=['~ ~ ~ ~ ~ ~ ~', '~ ~ ~ ~ ~ ~ ~', '. . . . . . .']",
        "orders.orders=[{ turn = 2, unit = 'blue-1', move = [[5, 2]] }]",
        HOLD,
    ];
    let units = [("blue-1", at("[4, 2]")), ("red-1", at("[0, 2]"))];
    let crosses = |turn: u32| {
        let table = events(&format!(
            "blown = {{ when.from_turn = {turn}, set = {{ 'map.features.bridge.terrain' = 'rubble' }} }}"
        ));
        let mut game = BTS.game(&units, &[&settings[..], &[&table]].concat());
        game.play_to_end().expect("the game plays");
        kit::at(&game, "blue-1") == json!([5, 2])
    };
    assert_eq!([2, 3].map(crosses), [false, true]);
}

#[test]
fn a_region_opens_with_its_event() {
    for ground in GROUNDS {
        let band = format!(
            "map.regions.band={{ {}, closed_to = ['blue'], until_event = 'gate' }}",
            ground.band
        );
        let table = events(
            "gate = { when.from_turn = 4 }, through = { when.unit_lost = 'red-1', news = '!' }",
        );
        let units = [
            ("blue-1", at(ground.west)),
            ("red-1", at(ground.middle)),
            ("red-2", at(ground.island)),
        ];
        let prize = format!("scenario.objectives.prize={{ at = {} }}", ground.middle);
        let game = ground.finish(&units, &[&band, &table, &prize]);
        let region = &game.scenario().world().regions[0].extent;
        let is_entry = |fact: &Fact| matches!(fact, Fact::Moved { path, .. } if path.iter().any(|&at| region.holds(at)));
        let entry = game
            .events()
            .find(|event| event.facts().iter().any(is_entry));
        assert!(
            entry.is_some_and(|event| event.turn() >= Turn(4)),
            "{}: {entry:?}",
            ground.system
        );
    }
}

#[test]
fn surprised_troops_do_nothing_whoever_commands_them() {
    for ground in GROUNDS {
        let span = if ground.system == "vlb" {
            "minutes = 30"
        } else {
            "turns = 3"
        };
        let table = events(&format!(
            "dawn = {{ surprise = {{ formation = 'blue', {span} }} }}"
        ));
        let prize = prize(&ground);
        let settings = [ground.settings, &[&table, &prize]].concat();
        let scenario = kit::compile(&ground.files(&duel(&ground)), &settings);
        for commander in [Commander::Automatic, Commander::Random] {
            let game = kit::finish(&scenario, &kit::all_under(commander, &scenario, 2));
            let (over, _) = happenings(&game, "surprise-ended")[0];
            assert!(ground.system == "vlb" || over == 4);
            assert!(
                moves(&game, "blue-1").iter().all(|&turn| turn >= over),
                "{}",
                ground.system
            );
            assert!(commander == Commander::Random || !moves(&game, "blue-1").is_empty());
            assert_eq!(
                kit::said(&game, "order-refused"),
                [""; 0],
                "{}",
                ground.system
            );
        }

        let blue = kit::side(&scenario, "blue");
        let mut game = kit::play(
            &scenario,
            &Setup::seeded(1).with_commander(blue, Commander::Person),
            1,
        );
        while let Some(decision) = game.decision().filter(|_| game.turn() == Turn::FIRST) {
            assert!(
                decision.offers.iter().all(|offer| offer.unit.is_none()),
                "{decision:?}"
            );
            game.hand_over(blue, Commander::Automatic);
            game.step().expect("the game plays");
            game.hand_over(blue, Commander::Person);
            game.play_through(Turn::FIRST).expect("the game plays");
        }
    }
}

#[test]
fn a_planned_order_to_surprised_troops_is_refused_and_a_standing_one_waits() {
    let table = events("panic = { when.from_turn = 2, surprise = { side = 'blue', turns = 2 } }");
    let orders = "orders.orders=[{ unit = 'blue-1', move = [[100, 40]] }, { turn = 3, unit = 'blue-1', move = [[20, 10]] }]";
    let mut game = ECW.game(&duel(&ECW), &[HOLD, orders, &table, "scenario.turns=4"]);
    game.play_to_end().expect("the game plays");
    assert_eq!(moves(&game, "blue-1"), [1, 4]);
    assert!(
        kit::said(&game, "order-refused")[0].ends_with("blue-1 is surprised, and may not act.")
    );
}

#[test]
fn chance_comes_as_often_as_it_says_and_shifts_no_other_roll() {
    let plain = kit::bundled("naseby", &["scenario.events={}"]);
    let lucky = kit::bundled(
        "naseby",
        &["scenario.events.omen={ chance_percent = 30, times = 99, news = '!' }"],
    );
    let (mut omens, mut tries) = (0, 0);
    for seed in 0..40 {
        let [plain, lucky] =
            [&plain, &lucky].map(|scenario| kit::finish(scenario, &Setup::seeded(seed)));
        let is_omen = |data: &serde_json::Value| data["event"] == "omen";
        let count = |kind| {
            kit::data(&lucky, kind)
                .iter()
                .filter(|data| is_omen(data))
                .count()
        };
        omens += count("event");
        tries += count("event") + count("event-missed");
        let mut others = kit::log(&lucky);
        others.retain(|line| !line.contains("omen"));
        assert_eq!(others, kit::log(&plain));
    }
    // Three standard deviations either way.
    let (mean, spread) = (tries as f64 * 0.3, 3.0 * (tries as f64 * 0.21).sqrt());
    assert!(
        tries > 200 && (omens as f64 - mean).abs() < spread,
        "{omens} of {tries}"
    );
}

#[test]
fn an_event_can_end_the_game_at_once_or_with_its_turn() {
    for ground in IN_TURNS {
        let end = |table: &str| {
            let game = ground.finish(&duel(&ground), &[HOLD, &events(table)]);
            let outcome = game.outcome().expect("it is over").clone();
            let winner = outcome
                .winner
                .map(|side| game.scenario().world().sides[side].id.clone());
            (
                outcome.turn.0,
                kit::said(&game, "score").len(),
                winner,
                outcome.ending,
            )
        };
        let red = Some("red".to_owned());
        assert_eq!(
            end("dusk = { when.from_turn = 3, last_turn = true }"),
            (3, 3, None, Ending::Points)
        );
        let truce = "a = { when.from_turn = 3, winner = 'red' }";
        assert_eq!(end(truce), (3, 2, red.clone(), Ending::Event(0.into())));
        let rival = "b = { when.from_turn = 3, winner = 'blue', points.red = 1 }";
        assert_eq!(
            end(&format!("{truce}, {rival}")),
            (3, 2, red, Ending::Points)
        );
    }
}

#[test]
fn replacements_make_good_what_was_lost_and_no_more() {
    for name in kit::BUNDLED {
        let base = kit::bundled(name, &[]);
        let tops = base
            .world()
            .formations
            .iter()
            .filter(|formation| formation.parent.is_none());
        let each = |top: &sandtable_model::Formation| {
            let id = &top.id;
            format!(
                "scenario.events.for-{id}={{ times = 9999, replacements = {{ formation = '{id}', percent = 6 }} }}"
            )
        };
        let settings = Vec::from_iter(tops.map(each));
        let scenario = kit::bundled(name, &Vec::from_iter(settings.iter().map(String::as_str)));
        let game = kit::finish(&scenario, &Setup::seeded(3));
        let sent = Vec::from_iter(game.events().filter(|event| event.kind() == "replacements"));
        assert!(!sent.is_empty(), "{name}");
        for event in sent.iter().take(30) {
            let unit = event.units()[0];
            let [before, after] =
                [0, 1].map(|step| game.snapshot_after(event.index() + step).units[unit].strength);
            let full = scenario.world().units[unit].strength;
            assert_eq!(
                after,
                full.min(before + (full * 6).div_ceil(100)),
                "{name}: {event:?}"
            );
        }
    }
}

#[test]
fn a_loss_after_replacements_takes_its_usual_share() {
    // Each round of fire takes one loss of 10% from the 1,000 men of red-1.
    let rows = Vec::from_iter((1..=6).map(|roll| format!("{roll} = ['0/1']"))).join(", ");
    let table = format!(
        "rules.results_table={{ odds = ['1:1'], loss_percent = 10, rolls = {{ {rows} }} }}"
    );
    let settings = [
        HOLD,
        &table,
        "rules.combat.break_percent=100",
        "forces.units.red-1={ strength = 1000, quality = 3 }",
        "forces.units.blue-1={ fire = 1, range = 30, facing = 90 }",
        "scenario.events.drafts={ when.from_turn = 3, replacements = { unit = 'red-1', strength = 130 } }",
        "scenario.turns=3",
    ];
    let game = ECW.finish(
        &[("blue-1", at("[120, 40]")), ("red-1", at(ECW.east))],
        &settings,
    );
    assert_eq!(kit::unit(&game, "red-1").strength, 1000 - 200 + 130 - 100);
}

#[test]
fn under_vlb_a_time_ends_a_bound_and_a_march_goes_on_at_the_new_pace() {
    let table = events(&format!(
        "mud = {{ when.from_time = '12:10', set = {{ {} }}, lasts_minutes = 20 }}, \
         later = {{ when = {{ after = 'mud', delay_minutes = 25 }}, last_turn = false, winner = 'red' }}",
        VLB.mud
    ));
    let settings = [
        HOLD,
        &table,
        "rules.types.infantry={ speed = 50, form = 'line' }",
        "orders.orders=[{ unit = 'blue-1', move = [[2000, 500]] }]",
    ];
    let game = VLB.finish(
        &[("blue-1", at(VLB.west)), ("red-1", at(VLB.island))],
        &settings,
    );
    let times = kit::data(&game, "turn")
        .into_iter()
        .map(|data| data["name"].clone());
    assert_eq!(Vec::from_iter(times), ["12:00", "12:10", "12:30", "12:35"]);
    assert_eq!(
        kit::at(&game, "blue-1"),
        json!([200 + 10 * 50 + 20 + 5 * 50, 500])
    );
}

#[test]
fn a_calendar_gives_any_system_times_of_day() {
    for ground in IN_TURNS {
        let calendar = [
            "scenario.date='1645-06-14'",
            "scenario.start='10:00'",
            "scenario.turn_length.minutes=20",
        ];
        let table = events(
            "noon = { when.from_time = '10:50' }, then = { when = { after = 'noon', delay_minutes = 30 } }",
        );
        let game = ground.finish(&duel(&ground), &[&calendar[..], &[HOLD, &table]].concat());
        assert_eq!(
            kit::said(&game, "turn")[1],
            "Turn 2 begins: 14 June, 10:20."
        );
        assert_eq!(turns(&game, "event"), ["4 noon", "6 then"]);
        assert_eq!(
            game.scenario().world().calendar.time_of(Turn(4)),
            Time::parse("11:00")
        );
    }
}

#[test]
fn a_fate_card_sets_off_an_event_that_otherwise_waits() {
    let card = "deck.cards.omen={ copies = 1, trigger = 'turn-start', target = 'own-side', effects = [{ kind = 'set-off', event = 'omen' }] }";
    let table = events("omen = { points.blue = 300 }");
    let scenario = kit::compile(
        &TWTUD.files(&duel(&TWTUD)),
        &[TWTUD.settings, &[card, &table]].concat(),
    );
    let game = kit::play(&scenario, &Setup::seeded(1).with_draws(["omen"]), 1);
    let kinds = Vec::from_iter(game.events().map(|event| event.kind()));
    let first = |kind| {
        kinds
            .iter()
            .position(|&other| other == kind)
            .unwrap_or_else(|| panic!("{:#?}", kit::log(&game)))
    };
    assert!(first("card") < first("event"), "{kinds:?}");
    assert_eq!(
        game.snapshot().scores[kit::side(&scenario, "blue")].events,
        300.0
    );
}

#[test]
fn an_asoc_modifier_is_an_event_of_its_own_or_goes_with_one() {
    let modifiers = "setup.modifiers={ early = { side = 'blue', from_turn = 2, to_turn = 3, initiative = 1 }, \
        late = { side = 'blue', event = 'gas', initiative = 2 } }";
    let table = events("gas = { when.from_turn = 3, lasts_turns = 2 }");
    let game = ASOC.finish(&duel(&ASOC), &[HOLD, modifiers, &table]);
    assert_eq!(turns(&game, "event"), ["2 setup.modifiers.early", "3 gas"]);
    assert_eq!(
        turns(&game, "event-ended"),
        ["4 setup.modifiers.early", "5 gas"]
    );
}

#[test]
fn a_snapshot_says_which_clause_is_lacking_and_a_side_hears_only_news() {
    let table = events(
        "quiet = { when.from_turn = 2 }, \
         loud = { when = { after = 'quiet', unit_lost = 'red-1' }, news = 'Hurrah.' }, \
         told = { when.after = 'quiet', news = 'A gun is heard.' }",
    );
    let mut game = ECW.game(&duel(&ECW), &[HOLD, &table]);
    game.play_through(Turn(2)).expect("the game plays");
    let loud = game
        .scenario()
        .world()
        .event_named("loud")
        .expect("it is there");
    assert_eq!(game.snapshot().events[loud].clauses_hold, [false, true]);
    assert_eq!(kit::unit(&game, "red-1").presence, Presence::OnMap);

    let view = game.view(kit::side(game.scenario(), "red"));
    let heard = view.events().filter(|event| event.kind() == "event");
    assert_eq!(
        Vec::from_iter(heard.map(|event| event.text())),
        ["Event: told. A gun is heard."]
    );
    assert!(view.snapshot().events.is_empty());
}

#[test]
fn a_counter_shows_the_figures_that_an_event_has_set() {
    let mud = events("mud = { when.from_turn = 2, set = { 'rules.types.infantry.move' = 5 } }");
    let scenario = kit::compile(&BTS.files(&duel(&BTS)), &[HOLD, &mud]);
    let figures = |turns| {
        let snapshot = kit::play(&scenario, &Setup::seeded(0), turns).snapshot();
        snapshot.units.first().and_then(|unit| unit.figures.clone())
    };
    assert_eq!(figures(1), None);
    assert!(figures(2).is_some_and(|figures| figures.ends_with("-5")));
}
