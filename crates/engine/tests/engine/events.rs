//! Events as data: their facts account for the game, under every rule system.

use sandtable_compiler::Override;
use sandtable_engine::{Commander, Fact, Game, Presence, Setup, Snapshot};
use sandtable_model::{KeyPath, Scenario};

use crate::kit::{self, BUNDLED};

/// The game as its opening and its facts alone would leave it.
fn from_facts(game: &Game) -> Snapshot {
    let mut now = game.snapshot_after(0);
    for event in game.events() {
        let (facts, units) = (event.facts(), event.units());
        let written = event
            .data()
            .get("facts")
            .and_then(|facts| Some(facts.as_array()?.len()));
        assert_eq!(written.unwrap_or(0), facts.len(), "{event:?}");
        for fact in facts {
            assert!(
                fact.unit().is_none_or(|unit| units.contains(&unit)),
                "{event:?}"
            );
            match fact {
                Fact::Arrived { unit, at } => now.units[unit].at = Some(at),
                Fact::Withdrew(unit) => now.units[unit].at = None,
                Fact::Moved { unit, path } => {
                    assert_eq!(now.units[unit].at.as_ref(), path.first(), "{event:?}");
                    now.units[unit].at = path.last().copied();
                }
                Fact::LostStrength { unit, amount, .. } => now.units[unit].strength -= amount,
                Fact::RegainedStrength { unit, amount } => now.units[unit].strength += amount,
                Fact::Destroyed(unit) => {
                    (now.units[unit].at, now.units[unit].presence) = (None, Presence::Lost)
                }
                Fact::ObjectiveChanged { objective, holder } => now.holders[objective] = holder,
                _ => {}
            }
        }
    }
    now
}

fn games(scenario: &Scenario) -> [Game; 2] {
    [Commander::Automatic, Commander::Random]
        .map(|commander| kit::finish(scenario, &kit::all_under(commander, scenario, 1)))
}

#[test]
fn the_facts_give_every_units_place_and_strength_and_every_objectives_holder() {
    for name in BUNDLED {
        let scenario = kit::bundled(name, &[]);
        for game in games(&scenario) {
            let (told, end) = (from_facts(&game), game.snapshot());
            assert_eq!(told.holders, end.holders, "{name}");
            for (told, unit) in told.units.iter().zip(&end.units) {
                let is_lost = unit.presence == Presence::Lost;
                assert_eq!(
                    (told.at, told.presence == Presence::Lost),
                    (unit.at, is_lost),
                    "{name}"
                );
                // VLB totals a unit's losses only when the fire on it changes.
                let is_exact = is_lost || scenario.system().id() != "vlb";
                assert!(
                    told.strength == unit.strength || (!is_exact && told.strength > unit.strength),
                    "{name}: {told:?} is {unit:?}"
                );
            }
        }
    }
}

#[test]
fn every_system_tells_of_fighting_losses_and_retreats_in_the_same_terms() {
    for name in BUNDLED {
        let [game, _] = games(&kit::bundled(name, &[]));
        let has = |is_wanted: fn(&Fact) -> bool| {
            game.events()
                .any(|event| event.facts().iter().any(is_wanted))
        };
        assert!(
            has(|fact| matches!(fact, Fact::Fired { .. } | Fact::Attacked { .. })),
            "{name}"
        );
        assert!(
            has(|fact| matches!(fact, Fact::LostStrength { .. })),
            "{name}"
        );
        assert!(has(|fact| matches!(fact, Fact::Retreated(_))), "{name}");
    }
}

#[test]
fn the_manual_has_every_key_of_the_data() {
    let manual = include_str!("../../../../docs/events.md");
    for name in BUNDLED {
        for game in games(&kit::bundled(name, &[])) {
            for event in game.events() {
                let kind = format!("`{}`", event.kind());
                assert!(manual.contains(&kind), "{name}: {kind}");
                for key in event.data().keys() {
                    assert!(
                        manual.contains(&format!("`{key}`")),
                        "{name}: `{key}` of {kind}"
                    );
                }
            }
        }
    }
}

#[test]
fn the_score_is_what_each_side_would_have_if_the_game_ended_there() {
    let (files, setup) = (kit::folder("scenarios/naseby"), Setup::seeded(3));
    let going_on = kit::play(&kit::compile(&files, &[]), &setup, 6);
    // The orders are given, since the automatic commander looks at the turns that are left.
    let shorter = [
        Override::new(KeyPath::of(["scenario", "turns"]), 6),
        Override::new(KeyPath::of(["orders", "orders"]), going_on.orders()),
        Override::new(KeyPath::of(["orders", "others"]), "hold"),
    ];
    let ended = kit::finish(&kit::compile_with(&files, &shorter), &setup);
    let scores = going_on.snapshot().scores;
    assert!(going_on.outcome().is_none());
    assert!(scores.iter().any(|score| score.losses_inflicted > 0.0));
    assert_eq!(
        Some(&scores),
        ended.outcome().map(|outcome| &outcome.scores)
    );
}
