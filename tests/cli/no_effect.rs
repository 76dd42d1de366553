//! Files and overrides that would change nothing, and bases that have no battle.

use sandtable_model::SYSTEMS;

use crate::sandbox::Sandbox;

fn case(name: &str) -> Sandbox {
    Sandbox::with(&format!("tests/fixtures/cases/{name}"))
}

#[test]
fn a_change_to_what_the_base_has_renamed_is_one_message() {
    let sandbox = case("orphaned-override");
    for (status, folder, words) in [
        (1, "stronger", "the base has no unit `alder-pikes`"),
        (
            0,
            "faster",
            "`lancers` overrides nothing, and nothing uses it",
        ),
    ] {
        let ran = sandbox.exits(status, &format!("check {folder} --format json"));
        assert_eq!(
            ran.prints(words).only_diagnostic()["code"],
            "orphaned-override"
        );
    }
    sandbox.write("faster/forces.toml", "units.thorn-horse.type = 'lancers'");
    sandbox.run("check faster --deny-warnings");
}

#[test]
fn a_source_saved_as_text_is_named() {
    let ran = case("mod-rules-txt").run("check wet");
    ran.prints("`rules.toml.txt` is not read");
}

#[test]
fn an_override_that_changes_no_game_is_never_passed_over() {
    let sandbox = Sandbox::new();
    for (key, code) in [
        ("rules.types.horse.move", "orphaned-override"),
        ("rules.types.guns.move", "unused-override"),
    ] {
        let line = format!("preview stoke-lane --turns 1 --set {key}=99");
        sandbox.run(&line).says(code);
        let line = format!("test stoke-lane --set {key}=99");
        sandbox.exits(1, &line).prints(code);
        let line = format!("balance stoke-lane --runs 1 --sweep {key}=9,99");
        sandbox.exits(2, &line).says("nothing to sweep");

        let test = format!("[tests.fast]\nset = {{ '{key}' = 99 }}\nexpect.finished = true");
        sandbox.write("wet/tests/fast.toml", test);
        sandbox.write("wet/scenario.toml", "format = 1\nextends = '../stoke-lane'");
        let ran = sandbox.exits(1, "test wet");
        ran.prints(code).prints("wet/tests/fast.toml:2");
    }
}

#[test]
fn one_sweep_may_put_to_use_what_another_changes() {
    let types = "--sweep forces.units.bluecoats.type=pike-and-shot,guns";
    let line = format!("balance stoke-lane --runs 1 {types} --sweep rules.types.guns.move=9,12");
    Sandbox::new().run(&line).prints("guns");
}

#[test]
fn a_repository_with_a_base_of_rules_alone_passes() {
    let sandbox = case("rules-only-base");
    let ran = sandbox.run("check . --deny-warnings");
    ran.prints("house-rules (a base of rules alone)");
    for command in ["preview house-rules", "build house-rules -o a.sandtable"] {
        sandbox.exits(1, command).says("has only rules");
    }
    sandbox.run("new bridge --extends house-rules");

    std::fs::remove_file(sandbox.path("ford/map.toml")).unwrap();
    sandbox.exits(1, "check ford").prints("has no map.toml");
}

#[test]
fn a_mistake_in_a_base_of_rules_is_an_error_in_every_system() {
    let sandbox = Sandbox::new();
    for id in SYSTEMS.iter().map(|system| system.id()) {
        sandbox.write(
            "rules/scenario.toml",
            format!("format = 1\nsystem = '{id}'"),
        );
        sandbox.write("rules/rules.toml", "types.guards.name = 'Guards'");
        sandbox.run("check rules --deny-warnings");
        for (text, code) in [
            ("types.guards.nmae = 'Guards'", "unknown-key"),
            ("types.guards.like = 'nobody'", "unknown-reference"),
        ] {
            sandbox.write("rules/rules.toml", text);
            let ran = sandbox.exits(1, "check rules --format json");
            assert_eq!(ran.only_diagnostic()["code"], code, "{id}");
        }
    }
}

#[test]
fn tests_that_are_not_read_are_named_beside_those_that_pass() {
    let sandbox = Sandbox::new();
    sandbox.write("stoke-lane/tests/more.toml.txt", "[tests.more]");
    let ran = sandbox.run("test stoke-lane --junit report.xml");
    ran.says("`tests/more.toml.txt` is not read");
    assert!(sandbox.text("report.xml").contains(r#"skipped="1""#));
}

#[test]
fn cards_to_draw_in_a_system_that_has_none_are_named() {
    let ran = Sandbox::new().run("preview stoke-lane --turns 1 --draws ambush");
    ran.says("has no cards");
}

#[test]
fn a_tables_scale_for_a_map_of_hexes_is_named() {
    let ran = Sandbox::new().run("export wadi -o a.svg --scale 4");
    ran.says("--scale is for a table");
}

#[test]
fn the_result_names_a_unit_that_the_game_ended_without() {
    let reserve =
        "forces.units.reserve={formation='first-tertia',type='cavalry',arrives={turn=3,at=[5,5]}}";
    let sudden = "scenario.victory.conditions.sudden={winner='royalist',holds=['crossroads']}";
    let held = "scenario.objectives.crossroads.held_by=royalist";
    let line = format!("preview stoke-lane --set {reserve} --set {sudden} --set {held}");
    let ran = Sandbox::new().run(&line);
    ran.prints("Result after 1 turn")
        .prints("Never came on: reserve.");
}
