//! The Options menu.
//!
//! In the relief of Stoke Lane, rain leaves the Bluecoats at [15, 24] after turn 2. On a dry day
//! they reach [15, 30].

use serde_json::json;

use crate::driver::Driver;

fn on_a_dry_day() -> Driver {
    let mut editor = Driver::open("stoke-lane-relief");
    editor.menu("Options", "A dry day");
    editor
}

#[test]
fn a_scenario_with_no_options_has_no_menu() {
    assert!(!Driver::open("stoke-lane").shows("Options menu"));
}

#[test]
fn the_choice_governs_the_preview_is_kept_in_a_test_and_changes_no_file() {
    let mut editor = on_a_dry_day();
    assert!(editor.shows("with A dry day") && !editor.document().is_modified());
    assert!(editor.value("scenario.events.rain").is_object());
    editor.tab("Preview");
    editor.click("Next turn");
    editor.click("Next turn");
    editor.click("Keep as a test");
    let test = editor.value(r#""tests/played".tests.seed-1-turn-2"#);
    assert_eq!(test["options"], json!(["dry-day"]));
    assert_eq!(test["expect"]["units"]["bluecoats"]["at"], json!([15, 30]));

    editor.menu("Options", "A dry day");
    editor.click("Keep as a test");
    let test = editor.value(r#""tests/played".tests.seed-1-turn-2-2"#);
    assert!(test.get("options").is_none() && !editor.shows("with A dry day"));
    assert_eq!(test["expect"]["units"]["bluecoats"]["at"], json!([15, 24]));
}

#[test]
fn the_choice_governs_a_balance_run() {
    let mut editor = on_a_dry_day();
    editor.tab("Balance");
    editor.type_into("Number of games", "2");
    editor.click("The saved files");
    editor.click("Run");
    assert!(editor.shows("Against Stoke Lane, and the relief (Options: A dry day)"));
    assert!(editor.shows("nightfall") && !editor.shows("Rain sets in"));
}
