//! `sandtable new`

use sandtable_model::SYSTEMS;

use crate::sandbox::{Sandbox, files_below};

#[test]
fn every_systems_starter_checks_clean_and_plays_to_the_end() {
    let sandbox = Sandbox::new();
    for id in SYSTEMS.iter().map(|system| system.id()) {
        sandbox.run(&format!("new {id} --system {id}"));
        sandbox.run(&format!("check {id} --deny-warnings"));
        let game = sandbox.run(&format!("preview {id} --format json")).json();
        assert_eq!(game["finished"], true, "{id}");
    }
}

#[test]
fn every_source_file_names_a_schema_that_is_there_and_accepts_it() {
    let sandbox = Sandbox::new();
    let starts = SYSTEMS
        .iter()
        .map(|system| format!("--system {}", system.id()));
    let starts = starts.chain(["--example naseby".into(), "--extends stoke-lane".into()]);
    for (folder, start) in starts.enumerate() {
        sandbox.run(&format!("new {folder} {start}"));
        let mut files = files_below(&sandbox.path(&folder.to_string()));
        files.retain(|file| file.ends_with(".toml") && !file.contains('/'));
        assert!(files.contains(&"scenario.toml".to_owned()));
        for file in files {
            let text = sandbox.text(&format!("{folder}/{file}"));
            let first = text.lines().next().unwrap();
            let schema = first.strip_prefix("#:schema ").expect(&file);
            let schema = serde_json::from_str(&sandbox.text(&format!("{folder}/{schema}")));
            let validator = jsonschema::draft7::new(&schema.unwrap()).unwrap();
            let mut table: toml::Table = text.parse().unwrap();
            // Text editors show a TOML date to the schema as a string.
            if let Some(date) = table.get("date").and_then(toml::Value::as_datetime) {
                table.insert("date".to_owned(), date.to_string().into());
            }
            let value = serde_json::json!(table);
            let verdict = validator.validate(&value);
            assert!(verdict.is_ok(), "{start}: {file}: {verdict:?}");
        }
    }
}

#[test]
fn a_mod_finds_its_base_from_its_own_folder() {
    let sandbox = Sandbox::new();
    sandbox.run("build stoke-lane -o dist/base.sandtable");
    for (folder, base, extends) in [
        ("mods/wet-day", "stoke-lane", "../../stoke-lane"),
        ("dry", "./dist/base.sandtable", "../dist/base.sandtable"),
    ] {
        sandbox.run(&format!("new {folder} --extends {base}"));
        let heading: toml::Table = sandbox
            .text(&format!("{folder}/scenario.toml"))
            .parse()
            .unwrap();
        assert_eq!(heading["extends"].as_str(), Some(extends));
        sandbox.run(&format!("check {folder}"));
    }
    sandbox
        .run("preview mods/wet-day --turns 1")
        .prints("Wet Day");
}

#[test]
fn a_folder_with_work_in_it_is_left_alone() {
    let sandbox = Sandbox::new();
    let before = sandbox.text("stoke-lane/scenario.toml");
    sandbox
        .exits(2, "new stoke-lane --system ecw")
        .says("not empty");
    assert_eq!(sandbox.text("stoke-lane/scenario.toml"), before);

    sandbox.write("fresh/.git/HEAD", "");
    sandbox.run("new fresh --system ECW");
}

#[test]
fn a_refusal_makes_no_folder() {
    let sandbox = Sandbox::new();
    sandbox.exits(2, "new x").says("--system");
    sandbox.exits(2, "new x --system chess").says("ecw");
    sandbox
        .exits(2, "new x --example nasby")
        .says("did you mean `naseby`");
    sandbox.exits(2, "new x --extends nowhere").says("nowhere");
    assert!(!sandbox.path("x").exists());
}
