//! `schemas/` and `docs/reference/` are made from the model, `docs/rules/` from the rule books, and
//! `tests/games/` by the engine.
//! `UPDATE_GENERATED=1` rewrites them.

use std::collections::{BTreeMap, BTreeSet};
use std::{env, fs};

use sandtable_model::SYSTEMS;

use crate::reference;
use crate::sandbox::{Sandbox, examples, files_below, repository};

/// Asserts that a folder of the repository holds exactly these files.
#[track_caller]
fn assert_current(folder: &str, expected: &BTreeMap<String, String>) {
    let root = repository(folder);
    if env::var_os("UPDATE_GENERATED").is_some_and(|value| value == "1") {
        for stale in files_below(&root)
            .iter()
            .filter(|file| !expected.contains_key(*file))
        {
            fs::remove_file(root.join(stale)).expect(stale);
        }
        for (file, text) in expected {
            sandtable_package::tooling::write_atomically(&root.join(file), text.as_bytes())
                .expect(file);
        }
    }
    let on_disk = |file: &String| Some(fs::read_to_string(root.join(file)).ok()?.replace('\r', ""));
    let mut stale: BTreeSet<_> = files_below(&root).into_iter().collect();
    stale.extend(expected.keys().cloned());
    stale.retain(|file| on_disk(file).as_ref() != expected.get(file));
    assert!(
        stale.is_empty(),
        "{folder}/ is out of date: {stale:?}\nRun `UPDATE_GENERATED=1 cargo test --test cli generated`."
    );
}

#[test]
fn the_schemas_are_what_the_program_writes() {
    let sandbox = Sandbox::new();
    sandbox.run("schema --out out");
    let read = |file: String| (file.clone(), sandbox.text(&format!("out/{file}")));
    let schemas: BTreeMap<_, _> = files_below(&sandbox.path("out"))
        .into_iter()
        .map(read)
        .collect();
    for system in SYSTEMS {
        for stem in system.files().chain(["merged"]) {
            let schema = serde_json::from_str(&schemas[&format!("{}/{stem}.json", system.id())]);
            jsonschema::draft7::meta::validate(&schema.unwrap()).unwrap();
        }
    }
    assert_current("schemas", &schemas);
}

#[test]
fn the_reference_is_what_the_schemas_say() {
    assert_current("docs/reference", &reference::pages());
}

#[test]
fn the_manual_has_the_rules_that_are_printed() {
    let pages = SYSTEMS.iter().map(|system| {
        (
            format!("{}.md", system.id()),
            sandtable_draw::print::manual(system),
        )
    });
    assert_current("docs/rules", &pages.collect());
}

/// These prove no rule. They make a change in play show in a diff.
#[test]
fn the_recorded_games_are_those_that_are_played() {
    let sandbox = Sandbox::new();
    let record = |name: String| {
        let game = sandbox.run(&format!("preview example:{name} --seed 1"));
        (format!("{name}.txt"), game.stdout)
    };
    assert_current("tests/games", &examples().into_iter().map(record).collect());
}
