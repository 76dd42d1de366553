//! `sandtable preview`

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

/// Asserts where a unit of a JSON preview stands.
#[track_caller]
pub(crate) fn assert_at(game: &Value, unit: &str, expected: [f64; 2]) {
    let at: [f64; 2] = serde_json::from_value(game["units"][unit]["at"].clone()).expect(unit);
    let is_near = at.iter().zip(expected).all(|(a, b)| (a - b).abs() < 0.01);
    assert!(is_near, "{unit} is at {at:?}, not {expected:?}");
}

#[test]
fn obstacles_cost_what_the_rules_say() {
    let game = Sandbox::new()
        .run("preview stoke-lane --turns 1 --format json")
        .json();
    assert_at(&game, "bluecoats", [15.0, 10.0 + 12.0 - 4.0]);
    assert_at(&game, "clubmen", [45.0, 10.0 + 15.0 - 2.0]);
    assert_at(&game, "lifeguard", [75.0, 10.0 + 24.0]);
    assert_at(&game, "trained-band", [185.0, 90.0]);
    assert_eq!(
        (&game["finished"], &game["winner"]),
        (&json!(false), &Value::Null)
    );
    let events = game["events"].as_array().unwrap();
    assert!(
        events
            .iter()
            .any(|event| event["text"].as_str().unwrap().contains("Bluecoats"))
    );
    assert!(
        events
            .iter()
            .all(|event| event["turn"] == 1 && event["kind"].is_string())
    );
}

#[test]
fn an_event_gives_its_units_and_numbers_as_data() {
    let game = Sandbox::new()
        .run("preview stoke-lane --turns 1 --format json")
        .json();
    let mut events = game["events"].as_array().unwrap().iter();
    let march = events.find(|event| event["units"] == json!(["bluecoats"]));
    assert_eq!(
        march.unwrap()["data"],
        json!({
            "distance": 8.0,
            "allowance": 12.0,
            "costs": [{ "terrain": "hedge", "cost": 4.0 }],
            "facts": [{ "fact": "moved", "unit": "bluecoats", "path": [[15, 10], [15, 18]] }],
        })
    );
    assert_eq!(game["score"], json!({ "parliament": 0.0, "royalist": 0.0 }));
}

#[test]
fn a_mod_and_a_setting_change_the_turn() {
    let sandbox = Sandbox::new();
    let play = |what| {
        sandbox
            .run(&format!("preview {what} --turns 1 --format json"))
            .json()
    };
    assert_at(&play("stoke-lane-thorny"), "bluecoats", [15.0, 16.0]);
    let set = "stoke-lane-thorny --set rules.terrain.hedge.penalty_cm.pike-and-shot=1";
    assert_at(&play(set), "bluecoats", [15.0, 21.0]);
}

#[test]
fn the_seed_decides_the_game() {
    let sandbox = Sandbox::new();
    let play = |seed| {
        sandbox.run(&format!(
            "preview example:naseby --seed {seed} --format json"
        ))
    };
    assert!(play(1).stdout == play(1).stdout);
    assert!(play(1).json()["events"] != play(2).json()["events"]);
    assert_eq!(play(2).json()["seed"], 2);
}

#[test]
fn scripted_dice_come_before_the_seed() {
    let sandbox = Sandbox::new();
    let varied = "preview stoke-lane --turns 1 --set rules.variable_movement=true";
    for seed in [1, 2] {
        let ran = sandbox.run(&format!("{varied} --seed {seed} --dice 2,5 --format json"));
        // The allowance, plus green, less red, less the hedge.
        assert_at(
            &ran.json(),
            "bluecoats",
            [15.0, 10.0 + 12.0 + 5.0 - 2.0 - 4.0],
        );
    }
    sandbox
        .exits(2, &format!("{varied} --dice 6"))
        .says("faces");
}

#[test]
fn the_log_is_grouped_by_turn_and_ends_with_the_result() {
    let sandbox = Sandbox::new();
    let log = sandbox.run("preview stoke-lane").stdout;
    let place = |text| {
        log.find(text)
            .unwrap_or_else(|| panic!("no {text} in {log}"))
    };
    let places = [
        "Stoke Lane",
        "Turn 1",
        "Bluecoats",
        "Turn 2",
        "Turn 3",
        "Result",
    ]
    .map(place);
    assert!(places.is_sorted(), "{log}");
    sandbox
        .run("preview stoke-lane --turns 1")
        .prints("Stopped after 1 turn");
}

#[test]
fn a_name_cannot_steer_the_terminal_or_forge_a_line() {
    let sandbox = Sandbox::new();
    sandbox.replace(
        "stoke-lane/forces.toml",
        "Bluecoats",
        r"Blue\u001b[2J\nResult",
    );
    let output = sandbox
        .command("preview stoke-lane --turns 1")
        .env("CLICOLOR_FORCE", "1")
        .output();
    let output = output.unwrap();
    let log = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(log.contains("Blue") && !log.contains("\u{1b}[2J") && !log.contains("\nResult"));
}
