//! A scenario's options, events and score, as the commands take and report them.
//!
//! In the relief of Stoke Lane the Bluecoats march 18 cm in turn 1, and in turn 2 either 6 cm in the
//! rain or 12 cm on a dry day.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

const RELIEF: &str = "stoke-lane-relief";

fn two_turns(sandbox: &Sandbox, arguments: &str) -> Value {
    let line = format!("preview {arguments} --turns 2 --format json");
    sandbox.run(&line).json()
}

#[test]
fn the_relief_checks_clean_and_passes_its_tests_as_a_folder_and_a_package() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("build {RELIEF} -o relief.sandtable"));
    for path in [RELIEF, "relief.sandtable"] {
        sandbox.run(&format!("check {path} --deny-warnings"));
        sandbox
            .run(&format!("test {path}"))
            .prints("\n6 tests passed\n");
    }
}

#[test]
fn an_option_is_chosen_in_a_folder_in_a_package_or_for_a_build() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("build {RELIEF} -o relief.sandtable"));
    sandbox.run(&format!("build {RELIEF} --option dry-day -o dry.sandtable"));
    for (arguments, options, y) in [
        (RELIEF, json!([]), 24),
        ("stoke-lane-relief --option dry-day", json!(["dry-day"]), 30),
        ("relief.sandtable --option dry-day", json!(["dry-day"]), 30),
        ("dry.sandtable", json!(["dry-day"]), 30),
        (
            "dry.sandtable --option prompt-relief --option dry-day",
            json!(["dry-day", "prompt-relief"]),
            30,
        ),
    ] {
        let game = two_turns(&sandbox, arguments);
        assert_eq!(game["options"], options, "{arguments}");
        assert_eq!(
            game["units"]["bluecoats"]["at"][1].as_f64(),
            Some(y.into()),
            "{arguments}"
        );
    }
    sandbox.run("check dry.sandtable --deny-warnings");
    sandbox
        .run("preview dry.sandtable")
        .prints("\nOptions: A dry day\n");
    sandbox
        .run("unpack dry.sandtable dry")
        .says("`--option dry-day`");
}

#[test]
fn every_command_lists_the_options_for_an_unknown_one() {
    let sandbox = Sandbox::new();
    for command in [
        "check",
        "build -o a.sandtable",
        "preview",
        "test",
        "balance",
        "export -o a.svg",
    ] {
        let ran = sandbox.exits(1, &format!("{command} {RELIEF} --option fog"));
        let said = ran.stdout + &ran.stderr;
        assert!(
            said.contains("has `dry-day` and `prompt-relief`"),
            "{command}: {said}"
        );
    }
}

#[test]
fn a_mistake_in_an_option_fails_check_and_build_but_no_game_without_it() {
    let sandbox = Sandbox::new();
    sandbox.replace(
        "stoke-lane-relief/scenario.toml",
        "delay_turns\" = 0",
        "delay_turns\" = -1",
    );
    sandbox.remove("stoke-lane-relief/tests");
    let ran = sandbox.exits(1, &format!("check {RELIEF} --format json"));
    assert_eq!(ran.only_diagnostic()["line"], 38);
    sandbox.exits(1, &format!("build {RELIEF} -o a.sandtable"));
    sandbox.run(&format!("preview {RELIEF} --option dry-day"));
}

const LEVELS: &str = "[victory.levels]\nnarrow.lead = 0.5\nwide = { name = 'Wide', lead = 2 }\n";

/// Stoke Lane, which the Royalists win by the 2 points of the crossroads, with levels of victory.
fn with_levels(more: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let heading = sandbox.text("stoke-lane/scenario.toml");
    sandbox.write(
        "stoke-lane/scenario.toml",
        format!("{heading}{LEVELS}{more}"),
    );
    sandbox
}

#[test]
fn a_test_checks_the_score_and_the_level() {
    let sandbox = with_levels("[options.long]\nset.scenario.turns = 4");
    let test = |status, text: &str| {
        sandbox.write(
            "stoke-lane/tests/obstacles.toml",
            format!("[tests.a]\n{text}"),
        );
        sandbox.exits(status, "test stoke-lane")
    };
    test(
        0,
        "expect = { level = 'wide', score = { royalist = 2.04, parliament = 0 } }",
    );
    test(1, "options = ['long']\nexpect.score.royalist = 2.1")
        .prints("expected: 2.1\n          actual:   2\n")
        .prints("preview stoke-lane --option long --seed 1");
    test(1, "expect.level = 'narrow'").prints("actual:   \"wide\", in turn 3");
    test(1, "turns = 1\nexpect.level = 'wide'").prints("no level; the game goes on");
    test(1, "expect.level = 'wid'").prints("did you mean `wide`?");
    test(1, "expect.score.draw = 0").prints("there is no side `draw`");
    test(1, "expect.finished = true\noptions = ['lung']").prints("obstacles.toml:3:12");
}

#[test]
fn balance_counts_levels_and_events_and_names_the_options() {
    let sandbox = with_levels(
        "[events]
        drums = { when.from_turn = 2, times = 5, news = '.' }
        mist = { when.by_turn = 1, chance_percent = 50, news = '.' }
        loss = { when.unit_lost = 'clubmen', news = '.' }
        [options.cheap]
        name = 'A <cheap> prize'
        set.scenario.objectives.crossroads.points = 1.5",
    );
    let study = sandbox
        .run("balance stoke-lane --runs 8 --format json")
        .json();
    assert_eq!(
        study["levels"]["wide"],
        json!({ "royalist": 8, "parliament": 0 })
    );
    assert_eq!(
        study["events"]["drums"],
        json!({ "games": 8, "times": 16, "mean_turn": 2.0 })
    );
    assert_eq!(
        study["events"]["loss"],
        json!({ "games": 0, "times": 0, "mean_turn": null })
    );
    let has_mist = |seed: &u32| {
        let game = two_turns(&sandbox, &format!("stoke-lane --seed {seed}"));
        let mut events = game["events"].as_array().unwrap().iter();
        events.any(|event| event["kind"] == "event" && event["data"]["event"] == "mist")
    };
    assert_eq!(
        study["events"]["mist"]["games"],
        (1..=8).filter(has_mist).count()
    );

    let line = "balance stoke-lane --runs 8 --option cheap --against stoke-lane";
    let study = sandbox.run(&format!("{line} --format json")).json();
    assert_eq!(
        (&study["options"], &study["against"]["options"]),
        (&json!(["cheap"]), &json!([]))
    );
    assert_eq!(study["levels"]["narrow"]["royalist"], 8);
    let ran = sandbox.run(&format!("{line} --report a.html"));
    ran.prints("\nOptions: A <cheap> prize\n")
        .prints("Levels of victory")
        .prints("never");
    assert!(
        sandbox
            .text("a.html")
            .contains("Options: A &lt;cheap&gt; prize")
    );
    sandbox
        .run(&format!("{line} --format csv"))
        .prints(",options\n")
        .prints(",cheap\n");
}
