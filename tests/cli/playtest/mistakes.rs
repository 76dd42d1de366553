//! Tests that cannot be run, and calls that find none.

use super::with_tests;
use crate::sandbox::Sandbox;

#[test]
fn each_mistake_is_one_message_at_its_line() {
    const ENDS: &str = "\nexpect.finished = true";
    let cases = [
        ("tunrs = 1", ENDS, "did you mean `turns`?"),
        ("expect.units.bluecoat.at = [1, 2]", "", "`bluecoats`?"),
        ("expect.units.bluecoats.strenght = 1", "", "`strength`?"),
        ("expect.units.bluecoats.presence = 'lots'", "", "`lost`?"),
        ("expect.units.bluecoats.at = '15, 18'", "", "[x, y]"),
        ("expect.units.bluecoats = {}", "", "expects nothing"),
        ("expect.winner = 'royalists'", "", "`royalist`?"),
        ("expect.objectives.crossroad = 'none'", "", "`crossroads`?"),
        ("expect.events = [{ count = 1 }]", "", "which event"),
        ("expect.win_percent.royalist.min = 1", "", "needs `runs`"),
        (
            "expect.win_percent.royalist = {}",
            "\nruns = 1",
            "expects nothing",
        ),
        (
            "expect.win_percent.draw = { min = 9, max = 1 }",
            "\nruns = 1",
            "above `max`",
        ),
        (
            "turns = 1",
            "\nruns = 1\nexpect.win_percent.draw.min = 1",
            "cannot be used",
        ),
        (
            "set = { 'rules.variable_movment' = true }",
            ENDS,
            "`variable_movement`?",
        ),
        ("set.scenario.turns = 0", ENDS, "out-of-range"),
        (
            "orders = [{ unit = 'clubman', move = [[1, 1]] }]",
            ENDS,
            "`clubmen`?",
        ),
        (
            "dice = [9]",
            "\nset.rules.variable_movement = true\nexpect.finished = true",
            "faces",
        ),
        (
            "expect.events = [{ kind = 'meele', count = 0 }]",
            "",
            "`melee`?",
        ),
        (
            "expect.events = [{ kind = 'move', turn = 2, count = 0 }]",
            "\nturns = 1",
            "never played",
        ),
        ("runs = 0", ENDS, "out-of-range"),
    ];
    for (line, rest, message) in cases {
        let ran = with_tests(&format!("[tests.a]\n{line}{rest}")).exits(1, "test stoke-lane");
        ran.prints(message).prints("obstacles.toml:2:");
        assert_eq!(ran.stdout.matches("error[").count(), 1, "{}", ran.stdout);
    }
}

#[test]
fn asking_nothing_is_an_error() {
    for (text, message) in [
        ("[tests.a]\nturns = 1", "expects nothing"),
        ("[tests.a]\nexpect.events = []", "expects nothing"),
        ("[tests]", "has no test"),
        ("", "needs `tests`"),
    ] {
        with_tests(text).exits(1, "test stoke-lane").prints(message);
    }
}

#[test]
fn finding_no_tests_is_an_error_and_a_mod_inherits_none() {
    let sandbox = Sandbox::new();
    let ran = sandbox.exits(1, "test stoke-lane-thorny");
    ran.says("no tests were found");
    let ran = sandbox.run("test stoke-lane stoke-lane-thorny");
    ran.prints("stoke-lane-thorny: no tests");
}

#[test]
fn what_is_broken_does_not_stop_the_rest() {
    let sandbox = Sandbox::new();
    sandbox.write("stoke-lane/tests/broken.toml", "[tests.a");
    sandbox.write("stoke-lane-thorny/rules.toml", "variable_movement = 3");
    sandbox
        .exits(2, "test nowhere stoke-lane-thorny stoke-lane")
        .says("nowhere")
        .prints("rules.toml:1:")
        .prints("4 tests passed, 2 could not be run");
}

#[test]
fn one_run_of_test_or_check_reports_the_mistakes_of_every_test_in_a_file() {
    let sandbox = with_tests(
        "[tests.a]\nexpect.winer = 'royalist'\n[tests.b]\nexpect.units.bluecoat.at = [1, 1]\n\
         [tests.c]\nset.rules.types.cavalary.move = 30\nexpect.finished = true\n\
         [tests.d]\nturns = 3.0\nseed = 1e18\nexpect.events = [{ kind = 'rout', count = 0 }]",
    );
    let tested = sandbox.exits(1, "test stoke-lane");
    tested.prints("1 test passed, 3 could not be run");
    let checked = sandbox.run("check stoke-lane");
    checked.prints("3 warnings");
    for ran in [tested, checked] {
        ran.prints("`winner`?")
            .prints("`bluecoats`?")
            .prints("`cavalry`?");
    }
}
