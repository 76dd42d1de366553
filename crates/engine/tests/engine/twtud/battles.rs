//! Whole games.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use sandtable_compiler::{Compiler, Examples, Files, starter};
use sandtable_engine::{Game, Setup};
use sandtable_model::Linked;
use sandtable_model::SystemInfo;
use sandtable_model::systems::twtud::Twtud;

use super::{ambush, piles};
use crate::kit;

/// Two equal forces, each two links from a village between them.
fn mirror() -> Files {
    let mut forces = String::new();
    for (side, camp) in [("blue", "landing"), ("red", "camp")] {
        forces += &format!(
            "formations.{side} = {{ side = '{side}', commander.ability = 3 }}\n\
             formations.{side}-brigade = {{ parent = '{side}', commander.ability = 4 }}\n"
        );
        for kind in ["veterans", "regulars", "recruits", "rifles", "light-guns"] {
            forces += &format!(
                "units.{side}-{kind} = {{ formation = '{side}-brigade', type = '{kind}', at = '{camp}' }}\n"
            );
        }
    }
    let scenario = "format = 1\nsystem = 'twtud'\nturns = 6\n[sides.blue]\n[sides.red]\n\
                    [objectives]\nvillage = { at = 'village', points = 3 }";
    let starter = starter::scenario(SystemInfo::named("twtud").expect("it is listed"), "Mirror");
    starter
        .with("scenario.toml", scenario)
        .with("forces.toml", forces)
}

/// No card is lost or made, and no unit is ever above its full strength.
fn assert_accounted_for(game: &Game) {
    let scenario = Linked::<Twtud>::of(game.scenario()).expect("it is TWTUD");
    assert_eq!(piles(game).iter().sum::<u32>(), scenario.rules.deck.size());
    for (now, full) in game.snapshot().units.iter().zip(&scenario.stats) {
        assert!(now.strength <= full.bases && (now.at.is_none() || now.strength > 0));
    }
}

#[test]
fn legal_play_finds_no_dead_end_and_loses_no_card() {
    kit::play_soundly(&kit::compile(&ambush(), &[]), 0..20, assert_accounted_for);
}

/// A card of any trigger, target and effects. Most do not fit together.
fn any_card() -> impl Strategy<Value = String> {
    let words = |text: &'static str| select(text.split_whitespace().collect::<Vec<_>>());
    let trigger = words(
        "drawn drawn turn-start before-activation after-activation before-order after-order before-fire \
         after-fire before-morale after-morale before-close-combat after-close-combat",
    );
    let effect = select(vec![
        "'re-roll'",
        "'modify-roll', amount = -10",
        "'scale-fire', percent = 400",
        "'cancel'",
        "'extra-move', amount = 2",
        "'change-ability', amount = -10",
        "'change-ability', amount = 3, permanent = true",
        "'change-bases', amount = -10",
        "'change-bases', amount = 2",
        "'change-officers', amount = -2",
        "'bring-on', unit = 'reserve'",
        "'draw', amount = 3",
        "'discard'",
        "'reshuffle'",
        "'end-game'",
    ]);
    let target = (words("own enemy"), words("unit general location side"));
    let effects =
        prop::collection::vec(effect.prop_map(|keys| format!("{{ kind = {keys} }}")), 1..3);
    (trigger, target, effects, 1..3).prop_map(|(trigger, (whose, what), effects, nth)| {
        let effects = effects.join(", ");
        format!("copies = 30\ntrigger = '{trigger}'\ntarget = '{whose}-{what}'\nnth_play = {nth}\neffects = [{effects}]")
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(1778),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_card_is_refused_as_unplayable_or_plays_to_the_end(card in any_card(), seed in 0..1_000_u64) {
        let files = mirror().with("deck.toml", format!("[cards.new]\n{card}"));
        let reserve = "forces.units.reserve={ formation = 'red', type = 'cavalry' }".parse().unwrap();
        let compilation = Compiler::new(Examples::default()).compile(&files, &[reserve]);
        match compilation.playable() {
            Some(scenario) => kit::play_soundly(scenario, seed..seed + 2, assert_accounted_for),
            None => assert!(compilation.diagnostics().iter().all(|problem| problem.code.name() == "unplayable-card")),
        }
    }
}

#[test]
fn a_recorded_game_replays_from_its_orders() {
    kit::assert_orders_replay(&ambush(), 0..3);
}

#[test]
fn the_automatic_commander_beats_random_play() {
    kit::assert_automatic_beats_random(&kit::compile(&mirror(), &[]), 100);
}

#[test]
fn the_automatic_commander_finds_a_use_for_every_card() {
    let scenario = kit::compile(&ambush(), &[]);
    let mut played = BTreeSet::new();
    for seed in 0..30 {
        let game = kit::finish(&scenario, &Setup::seeded(seed));
        played.extend(game.events().filter_map(|event| Some(event.tally()?.entry)));
    }
    let deck = &Linked::<Twtud>::of(&scenario).unwrap().rules.deck;
    assert_eq!(
        played,
        deck.cards.iter().map(|card| card.name.clone()).collect()
    );
}

#[test]
fn a_mirrored_battle_is_even() {
    kit::assert_mirror_is_even(&mirror());
}

#[test]
fn an_abler_ward_wins_the_ambush_more_often_and_each_side_wins_some() {
    let wins = |side, ability: u32| {
        let set = format!("forces.formations.patriot-army.commander.ability={ability}");
        let scenario = kit::compile(&ambush(), &[&set]);
        kit::wins(&scenario, kit::side(&scenario, side), 0..200, Setup::seeded)
    };
    let patriots = [1, 2, 5].map(|ability| wins("patriots", ability));
    assert!(
        patriots[0] < patriots[1] && patriots[1] < patriots[2],
        "{patriots:?}"
    );
    assert!(patriots[1] >= 20 && wins("crown", 2) >= 20);
}
