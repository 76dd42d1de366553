//! The Balance tab.
//!
//! In Stoke Lane nobody fights, and the Royalists win every game by reaching the crossroads in
//! turn 3. With fewer turns every game is a draw.

use egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;

use crate::driver::Driver;

fn open(name: &str, games: &str) -> Driver {
    let mut editor = Driver::open(name);
    editor.tab("Balance");
    editor.type_into("Number of games", games);
    editor
}

#[test]
fn unsaved_edits_are_played_and_compared_with_the_saved_files() {
    let mut editor = open("stoke-lane", "8");
    editor.click("Run");
    assert!(editor.shows("8 games, seeds 1 to 8") && editor.shows("ends in turn 3"));
    assert!(editor.shows("not people's results") && !editor.shows("Edited since"));

    editor.tab("Scenario");
    editor.fill("scenario.turns", "1");
    editor.tab("Balance");
    assert!(editor.shows("Edited since this run"));
    editor.press(Modifiers::COMMAND, Key::Z);
    editor.tab("Balance");
    assert!(!editor.shows("Edited since"));
    editor.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
    editor.tab("Balance");
    editor.click("The saved files");
    editor.click("Run");
    assert!(editor.shows("-100.0 points") && editor.shows("more than noise"));
    assert!(!editor.shows("Edited since"));
}

#[test]
fn a_mod_is_compared_with_its_base_and_the_report_is_saved() {
    let mut editor = open("stoke-lane-thorny", "4");
    editor.click("This mod's base");
    editor.click("Run");
    assert!(editor.shows("Against Stoke Lane"));
    let file = editor.scratch("report.html");
    editor.answer(&file);
    editor.click("Save report…");
    let page = std::fs::read_to_string(file).unwrap();
    assert!(page.contains("4 games, seeds 1 to 4") && page.contains("Against Stoke Lane"));
}

#[test]
fn a_number_is_found_by_its_words_and_swept() {
    let mut editor = open("stoke-lane", "4");
    editor.click("Add a number to sweep");
    editor.type_into("Key of sweep 1", "Turns scen");
    assert!(editor.shows("Choose the number to sweep"));
    editor.click("scenario.turns");
    editor.click("Run");
    assert!(editor.shows("Sweep of scenario.turns") && editor.shows("Win rates by swept value"));
    // It offers 1 to 5 turns. Each row has one certain result, and 4 of 4 is 51 to 100%.
    let certain = editor.harness.query_all_by_label("100.0% (51 to 100)");
    assert_eq!(certain.count(), 5);

    editor.type_into("Values of sweep 1", "3, 0");
    editor.click("Run");
    assert!(editor.shows("scenario.turns=0") && editor.shows("out-of-range"));
}

#[test]
fn results_show_while_games_are_played_and_stopping_keeps_them() {
    let mut editor = open("stoke-lane", "10000000");
    editor.harness.get_by_label("Run").click_accesskit();
    editor.wait_for("games, seeds 1 to");
    assert!(editor.shows("of 10000000 games"));
    editor.click("Stop");
    assert!(editor.shows("was stopped") && editor.shows("games, seeds 1 to"));
}

#[test]
fn a_finding_leads_to_its_unit_and_a_seed_to_its_game() {
    let mut editor = open("stoke-lane", "3");
    editor.type_into("First seed of the run", "41");
    editor.click("Run");
    editor.click("Stoke Trained Band never moves or fights.");
    assert_eq!(editor.harness.state().tab(), Some("Forces"));
    editor.press(Modifiers::NONE, Key::Delete);
    assert!(editor.value("forces.units.trained-band").is_null());
    editor.press(Modifiers::COMMAND, Key::Z);

    editor.tab("Balance");
    editor.click("Watch the game of seed 41");
    assert_eq!(editor.harness.state().tab(), Some("Preview"));
    assert!(
        editor
            .harness
            .query_by(|node| node.numeric_value() == Some(41.0))
            .is_some()
    );
}

#[test]
fn a_lever_and_a_tuned_value_are_each_applied_as_one_step() {
    let mut editor = open("stoke-lane", "3");
    let before = editor.text("scenario.toml");
    editor.click("Tuning");
    editor.click("Side to search for");
    editor.click("Royalists");
    editor.type_into("Target win rate", "0");
    editor.type_into("Key of range 1", "scenario turns");
    editor.click("scenario.turns");
    editor.click("Tune");
    assert!(editor.shows("The target of 0% is reached"));
    editor.click("Apply the tuned values");
    assert_eq!(editor.value("scenario.turns"), 2);
    assert!(editor.shows("Applied"));
    editor.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(editor.text("scenario.toml"), before);

    editor.click("Results");
    editor.click("Then look for levers");
    editor.click("Run");
    editor.click("Apply: Turns");
    assert_eq!(editor.value("scenario.turns"), 2);
}

#[test]
fn a_units_inherited_value_and_a_formations_strength_are_found_to_vary() {
    let mut editor = open("stoke-lane", "3");
    editor.click("Tuning");
    editor.type_into("Key of range 1", "clubmen move");
    editor.click("forces.units.clubmen.move");
    assert!(editor.shows(&format!(
        "Now {}",
        editor.value("rules.types.irregular.move")
    )));
    editor.type_into("Key of range 1", "garrison str");
    editor.click("forces.formations.garrison.strength");
    editor.type_into("Most games for the search", "100");
    editor.click("Tune");
    assert!(editor.shows("Stoke garrison: strength") && editor.shows("changes no game"));
}

#[test]
fn plans_that_are_found_are_applied_as_one_step() {
    let mut editor = Driver::open("wadi");
    editor.tab("Files");
    let orders = "[plans.wait]\nformation = 'armoured-brigade'\nstance = 'reserve'\n";
    std::fs::write(editor.scratch("wadi/orders.toml"), orders).unwrap();
    editor.wait_for("Reloaded");
    editor.tab("Balance");
    editor.click("Plans");
    editor.type_into("Most games for the search", "1000");
    editor.click("Find plans");
    editor.click("Apply the plans");
    assert!(
        editor.value("orders.plans.wait").is_null()
            && editor.text("orders.toml").contains("attack")
    );
    editor.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(editor.text("orders.toml"), orders);
}

#[test]
fn a_test_that_fails_is_shown_and_leads_to_its_line() {
    let mut editor = open("stoke-lane", "3");
    editor.press(Modifiers::SHIFT, Key::F9);
    assert!(editor.shows("tests passed") && !editor.shows("Expected:"));
    editor.tab("Scenario");
    editor.fill("scenario.turns", "2");
    editor.menu("Play", "Run the tests");
    assert!(editor.shows("Expected: at least 95%"));
    editor.click("expect.win_percent.royalist");
    assert_eq!(editor.harness.state().tab(), Some("Files"));
}

#[test]
fn the_gauge_shows_on_any_tab_how_far_an_edit_moved_the_balance() {
    let mut editor = Driver::open("stoke-lane");
    editor.tab("Scenario");
    editor.fill("scenario.turns", "4");
    editor.choose("scenario.first", "Royalists");
    editor.menu("View", "Show or hide balance gauge");
    editor.wait_for("Balance gauge: Royalists 100%");
    editor
        .harness
        .get_by_label("Balance gauge: Royalists 100%")
        .hover();
    editor.wait_for("wins in 1000 games");
    editor.fill("scenario.turns", "1");
    editor.wait_for("Balance gauge: Royalists 0%");
    assert!(editor.shows("-100"));
    editor.menu("View", "Show or hide balance gauge");
    assert!(!editor.shows("Balance gauge"));
}

#[test]
fn heat_maps_show_a_battle_and_say_when_there_was_none() {
    for (name, key) in [
        ("naseby", "strength lost a game"),
        ("stoke-lane", "No strength lost in any game"),
    ] {
        let mut editor = open(name, "3");
        editor.click("Run");
        editor.click("Where they fall");
        assert!(editor.shows("Map canvas") && editor.shows(key), "{name}");
    }
}

#[test]
fn the_end_of_a_range_may_have_a_mark_for_thousands() {
    let mut editor = open("stoke-lane", "3");
    editor.click("Tuning");
    editor.type_into("Key of range 1", "forces.units.clubmen.strength");
    editor.type_into("Least of range 1", "300");
    editor.type_into("Most of range 1", "lots");
    assert!(editor.shows("\"lots\" is not a number"));
    editor.type_into("Most of range 1", "1,000");
    assert!(!editor.shows("is not a number"));
}
