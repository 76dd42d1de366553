//! What was written in format 1 still works. The files in `tests/fixtures/format-1` stand for our
//! users' own, so a failure here is mended in the program and never in them.

use std::collections::BTreeSet;
use std::fs;
use std::sync::Arc;

use sandtable_document::Recovery;
use sandtable_model::{Field, FieldKind, KeyPath, SystemInfo};
use serde_json::Value;

use crate::sandbox::{Sandbox, files_below, repository};

const FROZEN: &str = "tests/fixtures/format-1";
const SYSTEMS: [&str; 5] = ["asoc", "bts", "ecw", "twtud", "vlb"];

fn each_scenario(test: impl Fn(&Sandbox, &str)) {
    let sandbox = Sandbox::with(FROZEN);
    for system in SYSTEMS {
        test(&sandbox, &format!("{system}/base"));
        test(&sandbox, &format!("{system}/mod"));
    }
}

#[test]
fn sources_and_packages_check_clean_and_pass_their_tests() {
    each_scenario(|sandbox, name| {
        sandbox.run(&format!("check {name} {name}.sandtable --deny-warnings"));
        sandbox.run(&format!("test {name} {name}.sandtable"));
    });
}

#[test]
fn a_source_its_package_and_what_that_unpacks_to_play_one_game() {
    each_scenario(|sandbox, name| {
        sandbox.run(&format!("unpack {name}.sandtable unpacked/{name}"));
        let play = |path: &str| {
            let ran = sandbox.run(&format!("preview {path} --seed 7 --format json"));
            ran.json()
        };
        let game = play(name);
        assert_eq!(game["finished"], true, "{name}");
        assert!(game == play(&format!("{name}.sandtable")), "{name}");
        assert!(game == play(&format!("unpacked/{name}")), "{name}");
    });
}

#[test]
fn a_package_unpacks_to_its_sources() {
    each_scenario(|sandbox, name| {
        sandbox.run(&format!("unpack {name}.sandtable unpacked/{name}"));
        for file in files_below(&sandbox.path(name)) {
            let mut source = sandbox.bytes(&format!("{name}/{file}"));
            if let Ok(text) = str::from_utf8(&source) {
                source = text.replace("../base", ".base").into_bytes();
            }
            let unpacked = sandbox.bytes(&format!("unpacked/{name}/{file}"));
            assert!(unpacked == source, "{name}/{file}");
        }
    });
}

/// A line `path = value` for the bottom layer's values, and for each key's own default.
fn defaults(system: &SystemInfo) -> BTreeSet<String> {
    fn values(path: KeyPath, value: &Value, lines: &mut BTreeSet<String>) {
        match value.as_object().filter(|table| !table.is_empty()) {
            Some(table) => table
                .iter()
                .for_each(|(key, value)| values(path.key(key), value, lines)),
            None => _ = lines.insert(format!("{path} = {value}")),
        }
    }
    fn keys(path: KeyPath, field: &Field, lines: &mut BTreeSet<String>) {
        if let Some(default) = field.default.as_ref().filter(|value| !value.is_object()) {
            values(path.clone(), default, lines);
        }
        for (key, below) in field.keys().chain([("*", field.member())]) {
            if below.kind != FieldKind::Unknown {
                keys(path.key(key), below, lines);
            }
        }
    }
    let mut lines = BTreeSet::new();
    values(KeyPath::default(), system.defaults(), &mut lines);
    keys(KeyPath::default(), system.fields(), &mut lines);
    lines
}

#[test]
fn no_default_has_changed() {
    for id in SYSTEMS {
        let file = format!("{FROZEN}/{id}/defaults.txt");
        let frozen = fs::read_to_string(repository(&file)).unwrap();
        let frozen: BTreeSet<_> = frozen.lines().map(str::to_owned).collect();
        let now = defaults(SystemInfo::named(id).unwrap());
        let lost: Vec<_> = frozen.difference(&now).collect();
        assert!(lost.is_empty(), "format 1 of {id} has {lost:#?}");
        let new: Vec<_> = now.difference(&frozen).collect();
        assert!(
            new.is_empty(),
            "if no old game changes, add to {file}: {new:#?}"
        );
    }
}

#[test]
fn the_editors_recovery_copy_is_restored() {
    let sandbox = Sandbox::with(FROZEN);
    let mut copy: Value = serde_json::from_str(&sandbox.text("recovery/unsaved.json")).unwrap();
    copy["folder"] = sandbox.path("ecw/base").to_str().into();
    sandbox.write("recovery/unsaved.json", copy.to_string());

    let found = Recovery::left_behind(&sandbox.path("recovery")).remove(0);
    let (mut document, _) = found.unwrap().restore(Arc::default());
    let modified: Vec<_> = document.modified().collect();
    assert_eq!(
        modified,
        ["art/new.png", "scenario.toml", "tests/result.toml"]
    );
    document.save().unwrap();
    assert!(
        sandbox
            .text("ecw/base/scenario.toml")
            .contains("\nturns = 9\n")
    );
    assert_eq!(sandbox.bytes("ecw/base/art/new.png"), [0x89, 0, 0xff]);
    assert!(!sandbox.path("ecw/base/tests/result.toml").exists());
    sandbox.run("check ecw/base --deny-warnings");
}
