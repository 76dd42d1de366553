//! The scenarios that fix format 1.

use sandtable_compiler::{Compiler, Style};
use serde_json::json;

use crate::scratch::{clean, compile, contract_folder, edited, stoke_lane};

#[test]
fn stoke_lane_checks_clean_over_the_defaults() {
    let compilation = clean(compile(&stoke_lane()));
    assert_eq!(
        compilation.merged()["rules"]["types"]["dragoons"]["move"],
        18
    );
    assert_eq!(
        compilation.merged()["rules"]["types"]["cuirassiers"],
        json!({ "like": "cavalry" })
    );
    assert!(compilation.tests().get("tests/obstacles.toml").is_some());
}

#[test]
fn the_thorny_mod_changes_a_number_removes_a_unit_and_adds_one() {
    let thorny = Compiler::default().compile_path(contract_folder("stoke-lane-thorny"), &[]);
    let thorny = clean(thorny.unwrap());
    let penalties = &thorny.merged()["rules"]["terrain"]["hedge"]["penalty_cm"];
    assert_eq!(
        (&penalties["pike-and-shot"], &penalties["irregular"]),
        (&json!(6), &json!(2))
    );
    let units = &thorny.merged()["forces"]["units"];
    assert!(units.get("trained-band").is_none() && units.get("townsmen").is_some());

    let inherited = thorny.inherited();
    assert_eq!(
        inherited["rules"]["terrain"]["hedge"]["penalty_cm"]["pike-and-shot"],
        4
    );
    assert!(inherited["forces"]["units"].get("trained-band").is_some());
    assert_eq!(thorny.tests().iter().count(), 0);
    assert_eq!(thorny.watched().len(), 2);
}

#[test]
fn a_diagnostic_says_what_where_and_what_next() {
    let files = edited(
        stoke_lane(),
        "forces.toml",
        "\"first-tertia\"",
        "\"first-tercio\"",
    );
    let expected = "\
error[unknown-reference]: there is no formation `first-tercio`
  --> forces.toml:16:13
   |
16 | formation = \"first-tercio\"
   |             ^^^^^^^^^^^^^^ did you mean `first-tertia`?";
    let compilation = compile(&files.named("."));
    let rendered: Vec<_> = compilation
        .diagnostics()
        .iter()
        .map(|found| found.render(Style::Plain))
        .collect();
    assert_eq!(rendered, [expected]);
}
