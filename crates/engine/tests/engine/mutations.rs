//! Whatever a bundled scenario is changed into, it is refused with a line or it plays to its end.

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use sandtable_compiler::{Compiler, Examples, Files, Override};
use sandtable_engine::{Commander, Setup};
use sandtable_model::{Field, KeyPath, Scenario};
use serde_json::{Value, json};

use crate::kit;

/// The values that the one at a place may be changed to: the ends of its range, and near misses.
fn variants(field: &Field, value: &Value, merged: &Value) -> Vec<Value> {
    let table = field.refers_to.as_ref();
    match (
        value,
        table.and_then(|table| table.find(merged)?.as_object()),
    ) {
        (_, Some(entries)) => entries.keys().map(|id| json!(id)).collect(),
        (Value::Bool(switch), _) => vec![json!(!switch)],
        (Value::Number(number), _) => {
            let whole = number.as_f64().unwrap_or_default() as i64;
            let ends = [field.least, field.most].map(|end| match end {
                Some(end) if end.fract() == 0.0 => json!(end as i64),
                end => json!(end),
            });
            [0, whole - 1, whole + 1, whole * 2]
                .map(|near| json!(near))
                .into_iter()
                .chain(ends)
                .collect()
        }
        (Value::Array(items), _) if !items.is_empty() => {
            let reversed = items.iter().rev().cloned().collect();
            vec![
                json!([]),
                json!(items[1..]),
                json!([&items[..], &items[..1]].concat()),
                reversed,
            ]
        }
        _ => field
            .choices
            .iter()
            .map(|choice| json!(choice.word))
            .collect(),
    }
}

/// Every place that can be changed, grouped by its path with ids and indices left out, so that a
/// rule is as likely to be changed as all the hundreds of units together.
fn places(scenario: &Scenario, merged: &Value) -> Vec<Vec<(KeyPath, Vec<Value>)>> {
    let mut groups: Vec<(*const Field, Vec<_>)> = Vec::new();
    scenario
        .system()
        .fields()
        .walk(merged, &mut |path, field, value| {
            let variants = variants(field, value, merged);
            // Ten thousand turns would end too, but not quickly.
            if variants.is_empty() || path.to_string() == "scenario.turns" {
                return;
            }
            let place = (path.clone(), variants);
            match groups
                .iter_mut()
                .find(|(known, _)| std::ptr::eq(*known, field))
            {
                Some((_, group)) => group.push(place),
                None => groups.push((field, vec![place])),
            }
        });
    groups.into_iter().map(|(_, group)| group).collect()
}

/// A layer replaces a list whole, so a change to an item is one to the list that holds it.
fn change(path: &KeyPath, value: &Value, merged: &mut Value) -> Option<KeyPath> {
    *path.find_mut(merged)? = value.clone();
    let tables = path.keys().iter().take_while(|key| key.name().is_some());
    Some(tables.cloned().collect())
}

/// A mod of a bundled scenario, with a line for each of the `changed` values of `merged`.
fn modification(name: &str, changed: BTreeSet<KeyPath>, merged: &Value) -> Files {
    let mut heading = format!("extends = 'example:{name}'\n");
    if !changed.contains(&KeyPath::of(["scenario", "format"])) {
        heading += "format = 1\n";
    }
    let mut texts = BTreeMap::from([("scenario".to_owned(), heading)]);
    for path in changed {
        let Some(value) = path.find(merged).filter(|value| !value.is_null()) else {
            continue;
        };
        let line = Override::new(path, value.clone()).to_string();
        let (stem, line) = line.split_once('.').expect("a key within a file");
        *texts.entry(stem.to_owned()).or_default() += &format!("{line}\n");
    }
    // A failing test shows what it printed.
    println!("{texts:#?}");
    let add = |files: Files, (stem, text)| files.with(format!("{stem}.toml"), text);
    texts.into_iter().fold(Files::new("mutant"), add)
}

fn mutate(name: &str) {
    let files: Files = kit::folder(&format!("scenarios/{name}"));
    let compiler = Compiler::new(Examples::from_iter([(name, files.clone())]));
    let original = compiler.compile(&files, &[]);
    let places = places(
        original.playable().expect("it is playable"),
        original.merged(),
    );
    let config = Config {
        cases: std::env::var("PROPTEST_CASES").map_or(40, |_| Config::default().cases),
        rng_seed: RngSeed::Fixed(1645),
        failure_persistence: None,
        max_shrink_iters: 16,
        ..Config::default()
    };
    let changes = prop::collection::vec(any::<[Index; 3]>(), 1..4);
    let (cases, played) = (config.cases, Cell::new(0));
    let result = TestRunner::new(config).run(&changes, |changes| {
        let mut merged = original.merged().clone();
        let changed = changes.iter().filter_map(|[group, place, variant]| {
            let (path, variants) = place.get(group.get(&places).as_slice());
            change(path, variant.get(variants), &mut merged)
        });
        let compilation = compiler.compile(&modification(name, changed.collect(), &merged), &[]);
        match compilation.playable() {
            Some(scenario) => {
                played.set(played.get() + u32::from(merged != *original.merged()));
                kit::finish(scenario, &Setup::seeded(1));
                kit::play(scenario, &kit::all_under(Commander::Random, scenario, 1), 1);
            }
            None => prop_assert!(compilation.has_errors()),
        }
        for found in compilation.diagnostics() {
            prop_assert!(found.span().is_some(), "it has no line: {found}");
            prop_assert!(found.path.is_some(), "the mod is not TOML: {found}");
        }
        Ok(())
    });
    result.unwrap_or_else(|failure| panic!("{name}: {failure}"));
    // Were the mods all refused, or all the same as their base, nothing would have been shown.
    let played = played.get();
    assert!(
        3 * played >= cases,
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
fn kasserine() {
    mutate("kasserine");
}

#[test]
fn compass() {
    mutate("compass");
}

#[test]
fn waterloo() {
    mutate("waterloo");
}
