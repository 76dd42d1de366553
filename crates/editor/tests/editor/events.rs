//! The Events tab, the forms that share its sentences, and events in the preview.

use egui::{Key, Modifiers};
use sandtable_model::SYSTEMS;
use serde_json::json;

use crate::driver::Driver;

const HISTORY: &str = r#"
[events.alarm]
name = "The alarm"
when = { side = "royalist", holds = ["crossroads"], from_turn = 1 }
points = { royalist = 1 }

[events.rain]
name = "Rain"
when = { from_turn = 2 }
news = "The lanes turn to mud."
set = { "rules.types.pike-and-shot.move" = 6 }
lasts_turns = 1

[events.signal]
name = "The secret signal"

[events.relief]
name = "Relief"
when = { after = "signal", delay_turns = 2 }
points = { parliament = 4 }
"#;

fn rewrite(editor: &mut Driver, file: &str, change: impl FnOnce(String) -> String) {
    let text = change(editor.text(file));
    editor.replace_file(file, &text);
}

/// Stoke Lane, fought from ten o'clock in turns of twenty minutes, with `more` in scenario.toml.
fn stoke_lane_with(more: &str) -> Driver {
    let mut editor = Driver::open("stoke-lane");
    let calendar =
        "turns = 3\ndate = 1645-06-14\nstart = \"10:00\"\nturn_length = { minutes = 20 }";
    rewrite(&mut editor, "scenario.toml", |text| {
        text.replace("turns = 3", calendar) + more
    });
    editor.tab("Events");
    editor
}

fn add_event(editor: &mut Driver, name: &str) {
    editor.type_into("New event", name);
    editor.click("Add event");
}

fn clicks(editor: &mut Driver, names: &[&str]) {
    names.iter().for_each(|name| editor.click(name));
}

#[test]
fn an_event_is_made_by_picking_and_reads_as_a_sentence() {
    let mut editor = Driver::open("stoke-lane");
    editor.tab("Events");
    assert!(editor.shows("No events yet"));
    add_event(&mut editor, "Alarm");
    let add_clause = "Add a clause to events alarm when";
    clicks(
        &mut editor,
        &[
            add_clause,
            "A side holds an objective",
            "Click it on the map…",
        ],
    );
    editor.stroke(&[(75.0, 80.0)]);
    editor.choose("scenario.events.alarm.when.side", "Parliament");
    add_event(&mut editor, "Relief");
    let add_clause = "Add a clause to events relief when";
    clicks(&mut editor, &[add_clause, "An event has happened", "Alarm"]);
    clicks(
        &mut editor,
        &["events relief when delay", "happened some turns ago"],
    );
    clicks(
        &mut editor,
        &["Add an effect", "A unit or formation arrives", "Clubmen"],
    );

    assert_eq!(
        editor.value("scenario.events"),
        json!({
            "alarm": { "name": "Alarm", "when": { "side": "parliament", "holds": ["crossroads"] } },
            "relief": { "name": "Relief", "when": { "after": "alarm", "delay_turns": 1 } },
        })
    );
    let arrival = json!({ "event": "relief", "at": [45, 10] });
    assert_eq!(editor.value("forces.units.clubmen.arrives"), arrival);
    assert!(
        editor.shows("When “Alarm” happened at least 1 turn ago, Clubmen arrives at (45, 10).")
    );
    assert_eq!(editor.problems(), [""; 0]);

    clicks(
        &mut editor,
        &["units clubmen arrives entry", "Click it on the map…"],
    );
    editor.stroke(&[(100.0, 50.0)]);
    assert_eq!(
        editor.value("forces.units.clubmen.arrives.at"),
        json!([100, 50])
    );
    editor.click("Remove units clubmen arrives");
    assert_eq!(editor.value("forces.units.clubmen.at"), json!([100, 50]));
    assert!(editor.value("forces.units.clubmen.arrives").is_null());
}

#[test]
fn every_clause_is_added_and_removed_without_a_trace() {
    let mut editor = stoke_lane_with("\n[events.a]\nnews = \"A\"\n\n[events.b]\nnews = \"B\"\n");
    let region = "\n[regions.park]\narea = [[0, 50], [30, 50], [30, 70]]\n";
    rewrite(&mut editor, "map.toml", |text| text + region);
    editor.tab("Events");
    let before = editor.value("scenario.events");
    let side = "royalist";
    let cases: [(&[&str], &str, _); 10] = [
        (
            &["It is a turn or later"],
            "from turn",
            json!({ "from_turn": 2 }),
        ),
        (
            &["It is a turn or earlier"],
            "by turn",
            json!({ "by_turn": 3 }),
        ),
        (
            &["It is a time or later"],
            "from time",
            json!({ "from_time": "10:20" }),
        ),
        (
            &["It is a time or earlier"],
            "by time",
            json!({ "by_time": "10:20" }),
        ),
        (
            &["A side holds an objective", "The crossroads"],
            "holds 1",
            json!({ "side": side, "holds": ["crossroads"] }),
        ),
        (
            &["A side's enemies have lost a share"],
            "enemy losses percent",
            json!({ "side": side, "enemy_losses_percent": 50 }),
        ),
        (
            &["A side has a unit in a region", "park"],
            "enters",
            json!({ "side": side, "enters": "park" }),
        ),
        (
            &["A unit is lost", "Clubmen"],
            "unit lost",
            json!({ "unit_lost": "clubmen" }),
        ),
        (
            &["A formation is lost", "First Tertia"],
            "formation lost",
            json!({ "formation_lost": "first-tertia" }),
        ),
        (
            &["An event has happened", "b"],
            "after",
            json!({ "after": "b" }),
        ),
    ];
    for (picks, name, written) in cases {
        editor.click("Add a clause to events a when");
        clicks(&mut editor, picks);
        assert_eq!(editor.value("scenario.events.a.when"), written);
        assert_eq!(editor.problems(), [""; 0]);
        editor.click(&format!("Remove events a when {name}"));
        assert_eq!(editor.value("scenario.events"), before, "{name}");
    }
}

#[test]
fn conditions_stand_within_conditions() {
    let mut editor = stoke_lane_with("\n[events.a]\nlast_turn = true\n");
    let add = |to: &str| format!("Add a clause to events a when{to}");
    clicks(&mut editor, &[&add(""), "Either one thing or another"]);
    clicks(&mut editor, &[&add(" any 1"), "A unit is lost", "Clubmen"]);
    clicks(&mut editor, &[&add(" any 2"), "Unless something is so"]);
    clicks(
        &mut editor,
        &[&add(" any 2 unless"), "It is a turn or later"],
    );
    let any = json!([{ "unit_lost": "clubmen" }, { "unless": { "from_turn": 2 } }]);
    assert_eq!(
        editor.value("scenario.events.a.when"),
        json!({ "any": any })
    );
    assert!(editor.shows(
        "When either Clubmen is lost or it is not so that it is turn 2 or later, this turn is the last."
    ));
    editor.click("Remove events a when any 2 unless from turn");
    editor.click("Remove events a when any 1 unit lost");
    assert_eq!(
        editor.value("scenario.events.a"),
        json!({ "last_turn": true })
    );
}

#[test]
fn every_effect_is_picked() {
    let mut editor = stoke_lane_with("\n[events.a]\nnews = \"A\"\n");
    let region =
        "\n[regions.park]\narea = [[0, 50], [30, 50], [30, 70]]\nclosed_to = [\"royalist\"]\n";
    rewrite(&mut editor, "map.toml", |text| text + region);
    editor.tab("Events");
    clicks(&mut editor, &["Add an effect", "A value changes"]);
    // A unit's full strength cannot change in mid-game.
    editor.type_into("Search the list", "cuirassiers");
    editor.click("Cuirassiers");
    assert!(editor.shows("Move") && !editor.shows("Strength"));
    editor.click("Move");
    assert!(editor.shows("from 24 cm; may be "));
    editor.fill(
        r#"scenario.events.a.set."rules.types.cuirassiers.move""#,
        "9",
    );
    clicks(&mut editor, &["events a lasts", "for some minutes"]);
    for picks in [
        &["A side gains or loses points", "Parliament"][..],
        &["Troops get replacements", "Bluecoats"],
        &["Troops are surprised", "First Tertia"],
        &["A unit or formation leaves", "First Tertia"],
        &["A region opens", "park"],
        &["This turn is the last"],
        &["A side wins", "Royalists"],
        &["It happens only by chance"],
        &["It may happen again"],
    ] {
        editor.click("Add an effect");
        clicks(&mut editor, picks);
    }
    editor.choose("scenario.events.a.surprise.formation", "Royalists");
    let written = json!({
        "news": "A",
        "set": { "rules.types.cuirassiers.move": 9 },
        "lasts_minutes": 30,
        "points": { "parliament": 1 },
        "replacements": { "unit": "bluecoats", "percent": 10 },
        "surprise": { "side": "royalist", "turns": 1 },
        "last_turn": true,
        "winner": "royalist",
        "chance_percent": 50,
        "times": 2,
    });
    assert_eq!(editor.value("scenario.events.a"), written);
    assert_eq!(
        editor.value("forces.formations.first-tertia.leaves.event"),
        "a"
    );
    assert_eq!(editor.value("map.regions.park.until_event"), "a");
    assert!(!editor.harness.state().compilation().unwrap().has_errors());
}

#[test]
fn an_event_is_duplicated_renamed_and_deleted_and_each_is_undone() {
    let mut editor = stoke_lane_with(HISTORY);
    let before = editor.text("scenario.toml");
    clicks(&mut editor, &["The secret signal", "Rename event"]);
    editor.type_into("New id", "Rocket");
    editor.click("Rename");
    assert_eq!(editor.value("scenario.events.relief.when.after"), "rocket");
    clicks(&mut editor, &["Go to Relief", "Duplicate event"]);
    assert_eq!(
        editor.value("scenario.events.relief-copy.points.parliament"),
        4
    );
    editor.click("Delete event");
    assert!(editor.value("scenario.events.relief-copy").is_null());
    (0..3).for_each(|_| editor.press(Modifiers::COMMAND, Key::Z));
    assert_eq!(editor.text("scenario.toml"), before);
}

#[test]
fn a_mod_changes_and_removes_an_inherited_event() {
    let mut editor = Driver::open("stoke-lane-thorny");
    let base = editor.scratch("stoke-lane/scenario.toml");
    std::fs::write(&base, std::fs::read_to_string(&base).unwrap() + HISTORY).unwrap();
    editor.harness.run_steps(6);
    editor.settle();
    let before = editor.text("scenario.toml");
    editor.tab("Events");
    editor.click("Rain");
    editor.fill("scenario.events.rain.when.from_turn", "3");
    editor.click("Remove events rain set rules.types.pike-and-shot.move");
    assert_eq!(editor.value("scenario.events.rain.when.from_turn"), 3);
    assert!(editor.value("scenario.events.rain.set").is_null());
    assert!(!editor.text("scenario.toml").contains("mud"));
    editor.click("Reset events rain");
    assert_eq!(editor.text("scenario.toml"), before);
    editor.click("Delete event");
    assert!(
        editor
            .text("scenario.toml")
            .contains("\"scenario.events.rain\"")
    );
    editor.click("Restore events rain");
    assert_eq!(editor.text("scenario.toml"), before);
}

#[test]
fn an_event_with_mistakes_is_shown_with_them_and_mended() {
    let wrong = "\n[events.a]\nnews = \"A\"\n\n[events.b]\nnews = \"B\"\n\
                 when = { unit_lost = \"clubman\", colour = 1 }\nset = { \"rules.nothing\" = 1 }\n";
    let mut editor = stoke_lane_with(wrong);
    editor.tab("Map");
    editor.click(&format!("Problem: {}", editor.problems()[0]));
    assert_eq!(editor.harness.state().tab(), Some("Events"));
    assert!(editor.shows("There is no unit “clubman”"));
    editor.choose("scenario.events.b.when.unit_lost", "Clubmen");
    clicks(
        &mut editor,
        &[
            "Remove events b when colour",
            "Remove events b set rules.nothing",
        ],
    );
    assert_eq!(editor.problems(), [""; 0]);
}

#[test]
fn the_timeline_says_when_things_are_due_and_what_they_wait_on() {
    let mut editor = stoke_lane_with(HISTORY);
    let column = "\n[formations.column]\nname = \"The column\"\nside = \"parliament\"\n\
                  arrives = { event = \"relief\", at = [190, 50] }\n\n\
                  [units.troop]\nformation = \"column\"\ntype = \"cavalry\"\n";
    rewrite(&mut editor, "forces.toml", |text| {
        text + "leaves = { time = \"10:10\" }\n" + column
    });
    editor.tab("Events");
    for row in [
        "The alarm: turn 1 (14 June, 10:00) at the soonest",
        "Stoke Trained Band leaves: turn 2 (14 June, 10:20)",
        "Relief: turn 3 (14 June, 10:40), waits on The secret signal",
    ] {
        assert!(editor.shows(row), "{row}");
    }
    editor.click("The column arrives: turn 3 (14 June, 10:40), waits on Relief");
    assert_eq!(editor.harness.state().tab(), Some("Forces"));
    clicks(&mut editor, &["formations column arrives", "in a turn"]);
    let arrival = json!({ "turn": 2, "at": [190, 50] });
    assert_eq!(editor.value("forces.formations.column.arrives"), arrival);
}

#[test]
fn every_system_offers_values_that_an_event_may_set() {
    for system in SYSTEMS {
        let mut editor = Driver::new_scenario(system.id());
        editor.tab("Events");
        clicks(
            &mut editor,
            &["Add the first event", "Add an effect", "A value changes"],
        );
        assert!(
            editor.shows("Rules") && !editor.shows("Nothing here"),
            "{system:?}"
        );
        assert!(editor.shows("New event: "), "{system:?}");
    }
}

#[test]
fn victory_options_and_the_calendar_are_edited_without_a_path() {
    let mut editor = stoke_lane_with(HISTORY);
    editor.tab("Scenario");
    clicks(&mut editor, &["turn length", "In hours"]);
    assert_eq!(editor.value("scenario.turn_length"), json!({ "hours": 1 }));
    editor.fill("scenario.notes", "# Sources\n\nAll *guessed*.");
    assert!(editor.shows("All guessed."));

    editor.click("Victory");
    editor.type_into("New in victory conditions", "won");
    editor.click("Add to victory conditions");
    let add_clause = "Add a clause to victory conditions won";
    clicks(
        &mut editor,
        &[
            add_clause,
            "A side holds an objective",
            "Click it on the map…",
        ],
    );
    editor.stroke(&[(75.0, 80.0)]);
    let condition = json!({ "winner": "royalist", "holds": ["crossroads"] });
    assert_eq!(editor.value("scenario.victory.conditions.won"), condition);

    editor.click("Options");
    editor.type_into("New in options", "dry");
    clicks(
        &mut editor,
        &["Add to options", "Add to options dry remove"],
    );
    editor.type_into("Search the list", "rain");
    clicks(
        &mut editor,
        &["Rain", "All of it", "Add to options dry set"],
    );
    editor.type_into("Search the list", "clubmen move");
    editor.click("Clubmen › Move");
    let option =
        json!({ "remove": ["scenario.events.rain"], "set": { "forces.units.clubmen.move": 15 } });
    assert_eq!(editor.value("scenario.options.dry"), option);
    assert_eq!(editor.problems(), [""; 0]);
}

#[test]
fn the_preview_tells_the_news_the_score_and_what_has_not_held() {
    let levels = "\n[victory.levels.clear]\nname = \"Clear victory\"\nlead = 1.5\n";
    let mut editor = stoke_lane_with(&format!("{HISTORY}{levels}"));
    editor.tab("Preview");
    assert!(editor.shows("Waits until The crossroads is held by Royalists"));
    editor.click("Next turn");
    assert!(
        editor.shows("Holds: it is turn 1 or later") && editor.shows("If it ended here: A draw")
    );
    assert!(!editor.shows("The lanes turn to mud."));
    editor.click("To the end");
    // Relief gives Parliament 4 points, and the crossroads gives the Royalists 2.
    assert!(editor.shows("4 by events") && editor.shows("Result: Clear victory for Parliament"));
    editor.click("Go to Rain");
    assert!(editor.shows("NEWS") && editor.shows("Happened in turn 2; in force"));
    assert!(editor.shows("14 June, 10:20"));
}

#[test]
fn a_player_sees_their_own_briefing_and_none_of_the_umpires_events() {
    let mut editor = stoke_lane_with(HISTORY);
    editor.tab("Scenario");
    editor.click("Sides");
    editor.fill("scenario.sides.parliament.briefing", "Hold **on**.");
    editor.fill("scenario.sides.royalist.briefing", "Press on.");
    editor.tab("Preview");
    assert!(editor.shows("The secret signal") && !editor.shows("Hold on."));
    clicks(
        &mut editor,
        &["Commander of Parliament", "By hand, from here"],
    );
    assert!(editor.shows("Hold on.") && !editor.shows("Press on."));
    assert!(!editor.shows("The secret signal") && !editor.shows("Waits until"));
    editor.click("Show both sides' secrets");
    assert!(editor.shows("Go to The secret signal"));
}
