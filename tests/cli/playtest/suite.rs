//! Tests that pass and tests that fail.

use sandtable_model::SYSTEMS;

use super::with_tests;
use crate::sandbox::{Sandbox, examples};

#[test]
fn the_contracts_tests_pass_from_a_folder_and_from_a_package() {
    let sandbox = Sandbox::new();
    sandbox.run("build stoke-lane -o lane.sandtable");
    for path in ["stoke-lane", "lane.sandtable"] {
        let ran = sandbox.run(&format!("test {path}"));
        ran.prints("ok    bad-going").prints("\n4 tests passed\n");
    }
}

#[test]
fn the_contracts_plans_are_carried_out() {
    let ran = Sandbox::new().run("test wadi-plans");
    ran.prints("ok    two-quiet-turns")
        .prints("\n2 tests passed\n");
}

#[test]
fn every_bundled_scenario_has_tests_and_they_pass() {
    for name in examples() {
        Sandbox::new().run(&format!("test example:{name}"));
    }
}

#[test]
fn every_system_reads_test_files() {
    let sandbox = Sandbox::new();
    for id in SYSTEMS.iter().map(|system| system.id()) {
        sandbox.run(&format!("new {id} --system {id}"));
        assert!(sandbox.path(id).join(".schemas/tests.json").is_file());
        let test = "[tests.ends]\nruns = 2\nexpect.finished = true";
        sandbox.write(&format!("{id}/tests/ends.toml"), test);
        sandbox.run(&format!("test {id}")).prints("ok    ends");
    }
}

#[test]
fn every_kind_of_expectation_can_pass_and_fail() {
    let pairs = [
        ("units.bluecoats.at", "[15.01, 17.99]", "[15, 18.02]"),
        ("units.bluecoats.presence", "'on-map'", "'lost'"),
        ("units.bluecoats.facing", "180", "0"),
        ("finished", "false", "true"),
        ("objectives.crossroads", "'none'", "'royalist'"),
        (
            "events",
            "[{ kind = 'move', count = 5 }]",
            "[{ kind = 'move', count = 4 }]",
        ),
        (
            "events",
            "[{ kind = 'fire', count = 0 }]",
            "[{ kind = 'fire' }]",
        ),
        (
            "events",
            "[{ contains = 'hedge', turn = 1 }]",
            "[{ contains = 'gorse', turn = 1 }]",
        ),
    ];
    for (key, right, wrong) in pairs {
        let test = |value| with_tests(&format!("[tests.a]\nturns = 1\nexpect.{key} = {value}"));
        test(right).run("test stoke-lane");
        let failed = test(wrong).exits(1, "test stoke-lane");
        failed.prints("FAIL  a").prints(&format!("expect.{key}"));
    }
}

#[test]
fn an_unfinished_game_is_no_draw() {
    let sandbox = with_tests(
        "[tests.whole]\nexpect.winner = 'royalist'\n\
         [tests.short]\nset.scenario.turns = 1\nexpect.winner = 'draw'\n\
         [tests.stopped]\nturns = 1\nexpect.winner = 'draw'",
    );
    let ran = sandbox.exits(1, "test stoke-lane");
    ran.prints("FAIL  stopped")
        .prints("2 tests passed, 1 failed");
}

#[test]
fn a_tests_orders_take_the_place_of_the_plan() {
    let sandbox = with_tests(
        "[tests.a]\nturns = 1\norders = [{ unit = 'bluecoats', move = [[15, 5]] }]\n\
         expect.units.bluecoats.at = [15, 5]\nexpect.events = [{ kind = 'move', count = 1 }]",
    );
    sandbox.run("test stoke-lane");
}

/// The line is pasted into a real shell.
#[cfg(unix)]
#[test]
fn a_failure_shows_both_values_and_a_command_that_replays_it() {
    use crate::sandbox::Ran;
    use serde_json::json;

    let sandbox = with_tests(
        "[tests.a]\nturns = 1\ndice = [5, 3]\nothers = 'hold'\n\
         set = { 'rules.variable_movement' = true, 'scenario.title' = \"Okey's $HOME\" }\n\
         orders = [{ unit = 'bluecoats', move = [[15, 80]] }]\n\
         expect.units.bluecoats.at = [15, 18]",
    );
    std::fs::rename(sandbox.path("stoke-lane"), sandbox.path("my lane")).unwrap();
    let ran = sandbox.command("test").arg("my lane").output().unwrap();
    let text = String::from_utf8(ran.stdout).unwrap();
    assert!(text.contains("my lane/tests/obstacles.toml:7:"), "{text}");
    assert!(text.contains("expected: [15, 18]") && text.contains("actual:   [15, 16]"));

    let replay = text
        .lines()
        .find_map(|line| line.split_once("replay: sandtable"));
    let script = format!("\"$0\" {} --format json", replay.unwrap().1);
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_sandtable")]);
    let game = Ran::of(0, shell.current_dir(sandbox.path(""))).json();
    let at = &game["units"]["bluecoats"]["at"];
    assert_eq!((at[0].as_f64(), at[1].as_f64()), (Some(15.0), Some(16.0)));
    assert_eq!(game["turn"], json!(1));
}

#[test]
fn a_band_includes_its_ends_and_its_failure_names_the_batch() {
    let sandbox = with_tests(
        "[tests.all]\nruns = 5\nexpect.win_percent = { royalist.min = 100, draw.max = 0 }\n\
         [tests.even]\nruns = 5\nseed = 7\nexpect.win_percent.royalist = { min = 40, max = 60 }",
    );
    sandbox
        .exits(1, "test stoke-lane")
        .prints("ok    all")
        .prints("expected: from 40% to 60%")
        .prints("actual:   100%, 5 of 5 games")
        .prints("replay: sandtable balance stoke-lane --runs 5 --seed 7\n");
}

#[test]
fn of_many_runs_the_first_to_fail_is_replayed_on_any_number_of_jobs() {
    let sandbox = Sandbox::new();
    sandbox.run("new mod --extends example:naseby");
    let test = "[tests.a]\nruns = 40\nexpect.winner = 'parliament'";
    sandbox.write("mod/tests/a.toml", test);
    let winner = |seed| sandbox.run(&format!("preview mod --seed {seed} --format json"));
    let first = (1..=40).find(|&seed| winner(seed).json()["winner"] != "parliament");
    for jobs in [1, 5] {
        let ran = sandbox.exits(1, &format!("test mod --jobs {jobs}"));
        ran.prints(&format!("preview mod --seed {}\n", first.unwrap()));
    }
}

#[test]
fn junit_counts_failures_and_errors_and_keeps_names_as_text() {
    let sandbox = with_tests(
        "[tests.'<a> & \"b\"']\nexpect.finished = true\n\
         [tests.fails]\nexpect.finished = false\n[tests.broken]",
    );
    sandbox.exits(1, "test stoke-lane --junit out/junit.xml");
    let xml = sandbox.text("out/junit.xml");
    let xml = roxmltree::Document::parse(&xml).unwrap();
    let counts = ["tests", "failures", "errors"].map(|name| xml.root_element().attribute(name));
    assert_eq!(counts, [Some("3"), Some("1"), Some("1")]);
    let find = |tag| {
        xml.descendants()
            .find(|node| node.has_tag_name(tag))
            .unwrap()
    };
    assert_eq!(find("testcase").attribute("name"), Some("<a> & \"b\""));
    assert!(
        find("failure")
            .text()
            .unwrap()
            .contains("replay: sandtable")
    );
}

#[test]
fn a_test_names_hexes_by_their_printed_numbers_and_hears_of_them_so() {
    let sandbox = Sandbox::new();
    let map = sandbox.text("wadi/map.toml") + "[numbering]\nstyle = 'letters'\n";
    sandbox.write("wadi/map.toml", map);
    let test = |hex: &str| {
        let text = format!(
            "[tests.march]\nturns = 1\nothers = 'hold'\nset.'forces.units.tanks.at' = 'A1'\n\
             orders = [{{ unit = 'tanks', move = ['b1'] }}, {{ unit = 'hussars', attack = 'F3' }}]\n\
             expect.units.tanks.at = '{hex}'\n\
             expect.events = [{{ kind = 'order-refused', contains = 'attack = \"F3\"' }}]\n"
        );
        sandbox.write("wadi/tests/march.toml", text);
    };
    test("B1");
    sandbox.run("test wadi").prints("ok    march");
    test("C1");
    let failed = sandbox.exits(1, "test wadi");
    failed.prints("expected: C1").prints("actual:   B1");
    test("Z1");
    let mistake = sandbox.run("check wadi --format json").only_diagnostic();
    assert_eq!(mistake["code"], "bad-hex-number");
}
