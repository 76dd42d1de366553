//! Whatever events a bundled scenario is given, it is refused with a reason or it plays to its end,
//! whichever of them are in force together.

use std::cell::Cell;

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use sandtable_compiler::{Compiler, Examples, Override};
use sandtable_engine::Setup;
use sandtable_model::{FieldKind, KeyPath, Scenario};
use serde_json::{Value, json};

use crate::kit;

/// Every key that an event may set, with the ends of its range and values near its own.
fn settable(scenario: &Scenario, merged: &Value) -> Vec<(String, Vec<Value>)> {
    let (world, mut keys) = (scenario.world(), Vec::new());
    scenario
        .system()
        .fields()
        .walk(merged, &mut |path, field, value| {
            let key = path.to_string();
            let values = match (field.kind, value) {
                (FieldKind::Reference, _) if key.starts_with("map.features.") => {
                    let kind_of = |id: &Value| {
                        world
                            .terrain
                            .iter()
                            .find(|terrain| terrain.id == *id)
                            .map(|terrain| terrain.kind)
                    };
                    let alike = world
                        .terrain
                        .iter()
                        .filter(|terrain| Some(terrain.kind) == kind_of(value));
                    alike.map(|terrain| json!(terrain.id)).collect()
                }
                _ if field.is_fixed || path.file() != Some("rules") => return,
                (FieldKind::Switch, Value::Bool(switch)) => vec![json!(!switch)],
                (FieldKind::Number, Value::Number(number)) => {
                    let own = number.as_f64().unwrap_or_default();
                    let (least, most) = field.range().into_inner();
                    let near = [least, most, own / 2.0, own * 2.0, own + 1.0];
                    near.map(|number| json!(number.ceil().clamp(least.ceil(), most) as i64))
                        .into()
                }
                _ => return,
            };
            keys.push((key, values));
        });
    keys
}

type Draft = (Vec<[Index; 2]>, [Index; 6]);

fn event(
    (changes, [turn, lasts, chance, effect, troops, size]): &Draft,
    keys: &[(String, Vec<Value>)],
    scenario: &Scenario,
) -> Value {
    let set = changes.iter().map(|[key, value]| {
        let (key, values) = key.get(keys);
        (key.clone(), value.get(values).clone())
    });
    let mut event = json!({
        "when": { "from_turn": 1 + turn.index(3) },
        "set": Value::from_iter(set),
        "lasts_turns": 1 + lasts.index(4),
        "chance_percent": chance.get(&[50, 100]),
        "times": 3,
    });
    let formation = &troops.get(&scenario.world().formations.raw).id;
    match effect.index(3) {
        0 => event["surprise"] = json!({ "formation": formation, "turns": 1 + size.index(2) }),
        1 => {
            event["replacements"] =
                json!({ "formation": formation, "strength": 1 + size.index(5_000) })
        }
        _ => {}
    }
    event
}

fn mutate(name: &str) {
    let files = kit::folder(&format!("scenarios/{name}"));
    let compiler = Compiler::new(Examples::default());
    let original = compiler.compile(&files, &[]);
    let base = original.playable().expect("it is playable");
    let keys = settable(base, original.merged());
    let config = Config {
        cases: std::env::var("PROPTEST_CASES").map_or(24, |_| Config::default().cases),
        rng_seed: RngSeed::Fixed(1644),
        failure_persistence: None,
        max_shrink_iters: 16,
        ..Config::default()
    };
    let draft = (
        prop::collection::vec(any::<[Index; 2]>(), 1..4),
        any::<[Index; 6]>(),
    );
    let (cases, played) = (config.cases, Cell::new(0));
    let result = TestRunner::new(config).run(&prop::collection::vec(draft, 2..5), |drafts| {
        let events = drafts.iter().enumerate().map(|(index, draft)| {
            Override::new(
                KeyPath::of(["scenario", "events", &format!("e{index}")]),
                event(draft, &keys, base),
            )
        });
        let events = Vec::from_iter(events);
        // A failing test shows what it printed.
        events.iter().for_each(|event| println!("{event}"));
        let compilation = compiler.compile(&files, &events);
        match compilation.playable() {
            Some(scenario) => {
                played.set(played.get() + 1);
                let game = kit::finish(scenario, &Setup::seeded(played.get().into()));
                prop_assert_eq!(game.snapshot_after(game.events().len()), game.snapshot());
                prop_assert!(kit::log(&game).iter().all(|line| !line.is_empty()));
                let mut refused = kit::said(&game, "order-refused");
                refused.retain(|line| line.starts_with("The automatic"));
                prop_assert_eq!(refused, [""; 0]);
            }
            None => prop_assert!(compilation.has_errors()),
        }
        Ok(())
    });
    result.unwrap_or_else(|failure| panic!("{name}: {failure}"));
    let played = played.get();
    assert!(
        2 * played >= cases,
        "{name}: only {played} of {cases} mutants played"
    );
}

#[test]
fn naseby() {
    mutate("naseby");
}

#[test]
fn the_ambush() {
    mutate("ambush-1778");
}

#[test]
fn august_1914() {
    mutate("august-1914");
}

#[test]
fn compass() {
    mutate("compass");
}

#[test]
fn waterloo() {
    mutate("waterloo");
}
