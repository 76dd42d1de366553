//! `sandtable check`: what it looks at, and when it fails.

use crate::sandbox::Sandbox;

#[test]
fn a_warning_fails_only_when_denied() {
    let sandbox = Sandbox::new();
    sandbox.run("check example:naseby --deny-warnings");
    // One turn is too short to march from the north edge to the crossroads.
    let short =
        "check stoke-lane --set scenario.turns=1 --set scenario.objectives.crossroads.at=[5,99]";
    let warning = sandbox
        .run(&format!("{short} --format json"))
        .only_diagnostic();
    assert_eq!(warning["severity"], "warning");
    sandbox
        .exits(1, &format!("{short} --deny-warnings"))
        .prints("--deny-warnings");
}

#[test]
fn a_bases_mistake_is_told_once_and_fails_its_mod_too() {
    let sandbox = Sandbox::new();
    sandbox.replace("stoke-lane/rules.toml", "move = 15", "move = \"far\"");
    let ran = sandbox.exits(
        1,
        "check stoke-lane stoke-lane-thorny ./stoke-lane --format json",
    );
    assert_eq!(ran.only_diagnostic()["line"], 9);
    let scenarios = ran.json()["scenarios"].as_array().unwrap().clone();
    assert_eq!(
        scenarios
            .iter()
            .map(|scenario| &scenario["passed"])
            .collect::<Vec<_>>(),
        [false, false]
    );
}

#[test]
fn a_path_that_is_not_there_is_the_calls_fault_and_the_rest_are_checked() {
    let ran = Sandbox::new().exits(2, "check nowhere stoke-lane");
    ran.prints("failed  nowhere").prints("ok      stoke-lane");
}

#[test]
fn what_cannot_be_opened_has_a_code_that_is_explained() {
    let sandbox = Sandbox::new();
    sandbox.write("torn.sandtable", "PK");
    for (status, path) in [(2, "nowhere"), (1, "torn.sandtable")] {
        let diagnostic = sandbox
            .exits(status, &format!("check {path} --format json"))
            .only_diagnostic();
        sandbox.run(&format!("explain {}", diagnostic["code"].as_str().unwrap()));
    }
}

#[test]
fn a_setting_is_checked_like_a_file() {
    let sandbox = Sandbox::new();
    sandbox
        .exits(1, "check stoke-lane --set scenario.turnz=4")
        .prints("did you mean `turns`");
    sandbox
        .exits(2, "check stoke-lane --set scenario.turns")
        .says("path=value");
}

#[test]
fn files_saved_on_windows_play_the_same() {
    let sandbox = Sandbox::new();
    let before = sandbox.run("preview stoke-lane").stdout;
    for stem in ["scenario", "map", "forces", "rules", "orders"] {
        let file = format!("stoke-lane/{stem}.toml");
        sandbox.write(
            &file,
            format!("\u{feff}{}", sandbox.text(&file).replace('\n', "\r\n")),
        );
    }
    assert_eq!(sandbox.run("preview stoke-lane").stdout, before);
}
