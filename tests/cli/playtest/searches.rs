//! Levers, tuning and the search for plans. `crates/playtest` has them against loaded dice.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, examples};

const CHANCE: &str = "scenario.events.plot.chance_percent";

/// Stoke Lane, which Parliament wins just when a plot succeeds. So its win rate is the plot's chance.
fn with_plot() -> Sandbox {
    let sandbox = Sandbox::new();
    let event = "\n[events.plot]\nwhen = { by_turn = 1 }\nchance_percent = 20 # a long shot\npoints.parliament = 5\n";
    sandbox.write(
        "stoke-lane/scenario.toml",
        sandbox.text("stoke-lane/scenario.toml") + event,
    );
    sandbox
}

fn number(value: &Value) -> f64 {
    value.as_f64().expect("a number")
}

/// What a side wins on the seeds of a search's figures.
fn replayed(sandbox: &Sandbox, scenario: &str, found: &Value, side: &str) -> Value {
    let line = format!(
        "balance {scenario} --seed {} --runs {} --format json",
        found["seed"], found["runs"]
    );
    sandbox.run(&line).json()["results"][side]["percent"].clone()
}

#[test]
fn a_tuning_reaches_its_target_by_the_one_key_that_matters_and_writes_only_that() {
    let sandbox = with_plot();
    let before = sandbox.contents();
    let line = format!(
        "tune stoke-lane --vary {CHANCE}=1..100 --vary rules.types.irregular.melee=0.5..2 --target Parliament=60%"
    );
    let ran = sandbox.run(&format!("{line} --games 9000 --format json --write"));
    let tuning = ran.says("Tuning: up to 9000 games, in ").json();
    assert_eq!(
        (&tuning["set"][CHANCE], &tuning["reached"]),
        (&json!(60), &json!(true))
    );
    assert_eq!(
        tuning["set"]["rules.types.irregular.melee"],
        tuning["from"]["rules.types.irregular.melee"]
    );
    assert!(number(&tuning["games"]) <= 9000.0 && number(&tuning["seed"]) > 9001.0);
    assert_eq!(
        replayed(&sandbox, "stoke-lane", &tuning, "parliament"),
        tuning["percent"]
    );
    sandbox.replace(
        "stoke-lane/scenario.toml",
        "= 60 # a long shot",
        "= 20 # a long shot",
    );
    assert_eq!(sandbox.contents(), before);
}

#[test]
fn a_tuning_is_not_written_where_its_own_setting_would_hide_it() {
    let sandbox = with_plot();
    let before = sandbox.contents();
    let line =
        format!("tune stoke-lane --set {CHANCE}=5 --vary {CHANCE}=1..100 --target parliament=100");
    sandbox
        .exits(1, &format!("{line} --games 1000 --write"))
        .says("--option or --set has its own");
    assert_eq!(sandbox.contents(), before);
}

#[test]
fn a_tuning_of_a_mod_is_written_into_the_mod() {
    let sandbox = with_plot();
    let base = sandbox.text("stoke-lane/scenario.toml");
    sandbox.write(
        "easier/scenario.toml",
        "format = 1\nextends = '../stoke-lane'\n",
    );
    sandbox.run(&format!(
        "tune easier --vary {CHANCE}=1..100 --target parliament=100 --games 1000 --write"
    ));
    assert!(
        sandbox
            .text("easier/scenario.toml")
            .contains("chance_percent = 100")
    );
    assert_eq!(sandbox.text("stoke-lane/scenario.toml"), base);
}

#[test]
fn a_formations_strength_is_tuned_by_scaling_its_units() {
    let sandbox = Sandbox::new();
    let line = "tune wadi --vary forces.formations.maletti=1600..1601 --target italy=50 --games 100 --format json";
    let tuning = sandbox
        .run(&format!(
            "{line} --set forces.units.libyans.strength=800 --set forces.units.libyans.defense=3"
        ))
        .json();
    assert_eq!(
        tuning["from"],
        json!({ "forces.formations.maletti.strength": 800 })
    );
    let doubled = ["strength", "defense"]
        .map(|key| tuning["set"][format!("forces.units.libyans.{key}")].clone());
    assert_eq!(doubled, [json!(1600), json!(6)]);
}

#[test]
fn a_win_rate_that_jumps_past_its_target_is_not_called_out_of_reach() {
    let line = "tune stoke-lane --vary scenario.turns=1..5 --target royalist=50 --games 1000";
    Sandbox::new()
        .run(line)
        .prints("The win rate jumps past 50%");
}

#[test]
fn a_plan_that_an_option_names_is_not_removed_even_by_a_mod() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "wadi/orders.toml",
        "[plans.wait]\nformation = 'armoured-brigade'\nstance = 'reserve'\n",
    );
    let option = "\n[options.bold]\nset = { 'orders.plans.wait.stance' = 'attack' }\n";
    sandbox.write(
        "wadi/scenario.toml",
        sandbox.text("wadi/scenario.toml") + option,
    );
    sandbox.write("mine/scenario.toml", "format = 1\nextends = '../wadi'\n");
    let before = sandbox.contents();
    for scenario in ["wadi", "mine"] {
        (sandbox.exits(
            1,
            &format!("plan {scenario} --side commonwealth --games 1000 --write"),
        ))
        .says("`orders.plans.wait` would go, and `scenario.options.bold` names it");
    }
    assert_eq!(sandbox.contents(), before);
}

#[test]
fn a_target_out_of_reach_gives_the_nearest_and_is_not_written() {
    let sandbox = with_plot();
    let (before, line) = (
        sandbox.contents(),
        format!("tune stoke-lane --vary {CHANCE}=10..40 --target parliament=80 --games 4000"),
    );
    let tuning = sandbox.run(&format!("{line} --format json")).json();
    assert_eq!(
        (&tuning["set"][CHANCE], &tuning["reached"]),
        (&json!(40), &json!(false))
    );
    (sandbox.exits(1, &format!("{line} --write")))
        .prints("The target of 80% is out of reach")
        .prints("automatic commander")
        .says("nothing was written");
    assert_eq!(sandbox.contents(), before);
}

#[test]
fn a_search_that_cannot_be_made_is_refused_with_the_cause() {
    let sandbox = Sandbox::new();
    let turns = "--vary scenario.turns=1..5";
    for (status, line, cause) in [
        (
            2,
            format!("tune stoke-lane {turns} --target royalsit=50"),
            "did you mean `royalist`?",
        ),
        (
            2,
            format!("tune stoke-lane {turns} {turns} --target royalist=50"),
            "varied twice",
        ),
        (
            2,
            "tune stoke-lane --vary scenario.title=1..5 --target royalist=50".into(),
            "not a number, a time or a formation",
        ),
        (
            2,
            "tune stoke-lane --vary scenario.turns=1:00..5:00 --target royalist=50".into(),
            "is a number",
        ),
        (
            1,
            "tune stoke-lane --vary scenario.turn=1..5 --target royalist=50".into(),
            "did you mean `turns`?",
        ),
        (
            1,
            "tune stoke-lane --vary scenario.turns=0..5 --target royalist=50".into(),
            "out-of-range",
        ),
        (
            2,
            "tune stoke-lane --vary rules.types.guns.move=1..5 --target royalist=50".into(),
            "nothing to vary",
        ),
        (
            2,
            format!("tune example:naseby {turns} --target royalist=50 --write"),
            "is not a folder",
        ),
        (
            2,
            "plan stoke-lane --side royalist".into(),
            "`others` is \"hold\"",
        ),
        (
            2,
            "plan wadi --side italy --games 5".into(),
            "from 100 to 1000000",
        ),
    ] {
        sandbox.exits(status, &line).says(cause);
    }
}

#[test]
fn only_the_numbers_that_move_the_result_are_levers() {
    let sandbox = with_plot();
    sandbox.replace(
        "stoke-lane/scenario.toml",
        "chance_percent = 20",
        "chance_percent = 50",
    );
    let batch = sandbox
        .run("balance stoke-lane --runs 5 --levers --games 9000 --format json")
        .json();
    let levers = batch["levers"].as_array().unwrap();
    let lever = levers.iter().find(|lever| lever["key"] == CHANCE).unwrap();
    assert_eq!(
        [&lever["from"], &lever["to"], &lever["side"]],
        [&json!(50), &json!(60), &json!("parliament")]
    );
    assert!(
        (number(&lever["interval"][0])..number(&lever["interval"][1])).contains(&10.0),
        "{lever}"
    );
    // Nobody fights, so all that matters is the plot, and whether the Lifeguard reach the crossroads.
    let words = ["events.plot", "scenario.turns", "cavalry.move"];
    let matters = |lever: &Value| {
        words
            .iter()
            .any(|word| lever["key"].as_str().unwrap().contains(word))
    };
    assert!(levers.iter().all(matters), "{levers:?}");
}

#[test]
fn where_one_side_always_wins_the_levers_are_those_that_help_the_other() {
    let sandbox = Sandbox::new();
    let ran = sandbox
        .run("balance stoke-lane --runs 5 --levers --games 1000 --format json --report out.html");
    let levers = ran.says("Looking for levers: up to 1000 games").json()["levers"].clone();
    let keys = Vec::from_iter(
        levers
            .as_array()
            .unwrap()
            .iter()
            .map(|lever| (lever["key"].clone(), lever["to"].clone())),
    );
    assert!(
        keys.contains(&(json!("scenario.objectives.crossroads.points"), json!(1))),
        "{levers}"
    );
    assert!(
        levers
            .as_array()
            .unwrap()
            .iter()
            .all(|lever| lever["side"] == "parliament")
    );
    assert!(sandbox.text("out.html").contains("The crossroads: points"));
}

#[test]
fn a_better_plan_is_found_told_and_written() {
    let sandbox = Sandbox::new();
    // The brigade is told to stay away from the camp, which it could take.
    let orders = "# Wait.\n[plans.wait]\nformation = 'armoured-brigade'\nstance = 'reserve'\n";
    sandbox.write("wadi/orders.toml", orders);
    (sandbox.run("plan wadi --side commonwealth --games 1000"))
        .prints("not 0%, with these plans")
        .prints("4th Armoured Brigade will attack");
    let advice = sandbox
        .run("plan wadi --side commonwealth --games 1000 --write --format json")
        .json();
    assert_eq!(
        (&advice["before"], &advice["remove"]),
        (&json!(0.0), &json!(["orders.plans.wait"]))
    );
    assert!(number(&advice["percent"]) > 50.0 && number(&advice["games"]) <= 1000.0);
    assert_eq!(
        replayed(&sandbox, "wadi", &advice, "commonwealth"),
        advice["percent"]
    );
    sandbox.run("check wadi --deny-warnings");

    let written = sandbox.contents();
    let again = sandbox.run("plan wadi --side commonwealth --games 1000 --write");
    again.prints("No better plans").says("nothing to write");
    assert_eq!(sandbox.contents(), written);
}

#[test]
fn no_search_depends_on_the_number_of_jobs_in_any_system() {
    let sandbox = Sandbox::new();
    let is_quick = |name: &String| !["kasserine", "marston-moor"].contains(&name.as_str());
    for name in examples().into_iter().filter(is_quick) {
        let short = if name == "waterloo" {
            "scenario.end=13:50"
        } else {
            "scenario.turns=2"
        };
        let batch = sandbox
            .run(&format!("balance example:{name} --runs 1 --format json"))
            .json();
        let side = batch["wins"]
            .as_object()
            .unwrap()
            .keys()
            .next()
            .unwrap()
            .clone();
        let tune = format!("tune --vary scenario.victory.loss_points=0..40 --target {side}=50");
        for command in [
            "balance --runs 2 --levers".to_owned(),
            tune,
            format!("plan --side {side}"),
        ] {
            let line = format!("{command} example:{name} --set {short} --games 100 --format json");
            let run = |jobs| sandbox.run(&format!("{line} --jobs {jobs}")).stdout;
            assert!(run(1) == run(3), "{line}");
        }
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_gives_the_best_so_far_and_writes_nothing() {
    use std::io::{BufRead, BufReader};
    use std::process::Stdio;

    use nix::sys::signal::{Signal, kill};

    let sandbox = with_plot();
    let before = sandbox.contents();
    let line = format!(
        "tune stoke-lane --vary {CHANCE}=1..100 --target parliament=60 --games 1000000 --write --format json"
    );
    let mut command = sandbox.command(&line);
    let mut child = command
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut notes = BufReader::new(child.stderr.take().unwrap()).lines();
    assert!(
        notes
            .next()
            .unwrap()
            .unwrap()
            .contains("Ctrl-C gives the best so far")
    );
    kill(
        nix::unistd::Pid::from_raw(child.id() as i32),
        Signal::SIGINT,
    )
    .unwrap();
    let output = child.wait_with_output().unwrap();
    let tuning: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(
        (output.status.code(), &tuning["stopped"]),
        (Some(130), &json!(true))
    );
    assert!(number(&tuning["games"]) < 500_000.0 && number(&tuning["runs"]) > 0.0);
    assert_eq!(sandbox.contents(), before);
}
