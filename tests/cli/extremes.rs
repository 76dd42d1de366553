//! Sources of a shape that could exhaust the stack, the memory or the designer's patience, and names
//! that would not travel.

use crate::sandbox::{Ran, Sandbox};

/// A sandbox in which `mod` extends Stoke Lane by one file.
fn with_mod(file: &str, text: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("mod/scenario.toml", "format = 1\nextends = '../stoke-lane'");
    sandbox.write(&format!("mod/{file}"), text);
    sandbox
}

/// A value 5,700 tables deep.
fn nested() -> String {
    let level = format!("{{{}a=", "a.".repeat(75));
    format!("{}1{}", level.repeat(75), "}".repeat(75))
}

#[test]
fn dotted_keys_within_inline_tables_within_dotted_keys() {
    let text = format!("average_die = {}", nested());
    let ran = with_mod("rules.toml", &text).exits(1, "check mod");
    // A line this long is named, and not quoted.
    ran.prints("mod/rules.toml:1:1");
    assert!(ran.stdout.len() < 1_000, "{}", ran.stdout);
}

#[test]
fn the_same_in_an_override_and_in_a_test() {
    let sandbox = with_mod("tests/rules.toml", &format!("average_die = {}", nested()));
    let setting = format!("rules.average_die={}", nested());
    let mut command = sandbox.command("test stoke-lane --set");
    Ran::of(1, command.arg(setting)).prints("rules.average_die");
    sandbox.exits(1, "test mod").prints("tests/rules.toml");
    sandbox
        .exits(1, "build mod -o mod.sandtable")
        .says("misplaced-file");
}

#[test]
fn lists_past_the_limit_are_refused_unread() {
    let text = format!("\naverage_die = [{}]", "1,".repeat(2_000_001));
    let ran = with_mod("rules.toml", &text).exits(1, "check mod --format json");
    let found = ran.prints("limit of 2 million items").only_diagnostic();
    assert_eq!([&found["line"], &found["column"]], [2, 15]);
}

#[test]
fn only_the_first_thousand_mistakes_of_a_list_are_reported() {
    let heading = format!(
        "format = 1\nextends = '../stoke-lane'\nauthors = [{}]",
        "1,".repeat(3_000)
    );
    let ran = with_mod("scenario.toml", &heading).exits(1, "check mod --format json");
    assert_eq!(ran.diagnostics().len(), 1_000);
}

#[test]
fn the_same_in_a_path() {
    let heading = format!(
        "format = 1\nextends = '../stoke-lane'\nremove = ['rules = {} #']",
        nested()
    );
    let ran = with_mod("scenario.toml", &heading).exits(1, "check mod");
    ran.prints("is not a path");
}

#[test]
fn a_long_chain_of_like_types_inherits_from_its_first() {
    let chain = (0..5_000).map(|number| format!("types.t{}.like = 't{number}'\n", number + 1));
    let text = chain.collect::<String>() + "types.t0.like = 'pike-and-shot'";
    let sandbox = with_mod("rules.toml", &text);
    sandbox.write("mod/forces.toml", "units.bluecoats.type = 't5000'");
    // Its allowance is 12 cm, less 4 for the hedge, from y = 10.
    let game = sandbox.run("preview mod --turns 1 --format json").json();
    crate::preview::assert_at(&game, "bluecoats", [15.0, 18.0]);
}

#[test]
fn too_many_types_or_kinds_of_terrain() {
    for (table, most) in [("types", 10_000), ("terrain", 1_000)] {
        let entries = (0..most).map(|number| format!("{table}.t{number} = {{}}\n"));
        let sandbox = with_mod("rules.toml", &entries.collect::<String>());
        let ran = sandbox.exits(1, "check mod --format json");
        ran.prints(&format!("past the limit of {most}"));
        assert_eq!(ran.only_diagnostic()["file"], "mod/rules.toml");
    }
}

#[test]
fn an_id_as_long_as_a_book_gets_no_suggestion() {
    let id = "a".repeat(200_000);
    let text = format!("formations.{id}.side = 'royalist'\nunits.bluecoats.formation = '{id}b'");
    let ran = with_mod("forces.toml", &text).exits(1, "check mod --format json");
    assert!(ran.stdout.contains("unknown-reference") && !ran.stdout.contains("did you mean"));
}

#[test]
fn an_image_in_the_folder_that_a_package_keeps_for_the_base() {
    let sandbox = with_mod("map.toml", "background.image = '.base/scan.png'");
    sandbox.write(
        "mod/.base/scan.png",
        include_bytes!("../fixtures/format-1/ecw/base/art/scan.png"),
    );
    let ran = sandbox.exits(1, "check mod");
    ran.prints("a package cannot hold `.base/scan.png`");
}

#[test]
fn too_many_orders_are_refused_unlinked() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "wadi/orders.toml",
        format!("orders = [{}]", "{},".repeat(500_001)),
    );
    let ran = sandbox.exits(1, "check wadi --format json");
    assert_eq!(ran.only_diagnostic()["code"], "limit-exceeded");
}
