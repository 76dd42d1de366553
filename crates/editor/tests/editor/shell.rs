//! Opening, saving, building, problems, and not losing work.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{Key, Modifiers, ViewportCommand, ViewportEvent, ViewportId};
use sandtable_model::SYSTEMS;
use sandtable_package::Package;

use crate::driver::Driver;

fn lengthened(name: &str) -> Driver {
    let mut editor = Driver::open(name);
    editor.tab("Scenario");
    editor.fill("scenario.turns", "9");
    editor
}

fn on_disk(editor: &Driver, file: &str) -> String {
    fs::read_to_string(editor.scratch(file)).expect("a saved file")
}

#[test]
fn a_new_scenario_of_each_system_is_played_saved_and_built() {
    for system in SYSTEMS {
        let mut editor = Driver::new_scenario(system.id());
        editor.fill("scenario.title", "Second Newbury");
        assert_eq!(editor.problems(), [""; 0]);
        editor.tab("Preview");
        editor.click("To the end");
        assert!(
            editor.shows("Victory for") || editor.shows("draw"),
            "{system:?}"
        );

        editor.press(Modifiers::COMMAND, Key::S);
        editor.click("Save here");
        assert!(
            on_disk(&editor, "second-newbury/scenario.toml").contains("title = \"Second Newbury\"")
        );

        editor.menu("File", "Build package…");
        editor.type_into("Package file", "built");
        editor.click("Build here");
        let package = Package::open(editor.scratch("built.sandtable")).unwrap();
        assert_eq!(package.contents().merged["scenario"]["system"], system.id());

        editor.menu("File", "Close");
        editor.click("Reopen second-newbury");
        assert_eq!(editor.value("scenario.title"), "Second Newbury");
    }
}

#[test]
fn a_package_opens_as_a_copy_or_as_a_mod() {
    let mut editor = Driver::open("stoke-lane");
    let (package, forces) = (editor.scratch("lane.sandtable"), editor.text("forces.toml"));
    editor.press(Modifiers::COMMAND, Key::B);
    editor.type_into("Package file", "lane.sandtable");
    editor.click("Build here");

    editor.answer(&package);
    editor.menu("File", "Open package…");
    editor.click("Edit a copy");
    editor.click("Copy here");
    assert_eq!(on_disk(&editor, "lane/forces.toml"), forces);

    editor.answer(&package);
    editor.menu("File", "Open package…");
    editor.click("Make a mod");
    editor.click("Create here");
    assert_eq!(editor.document().bases(), ["../lane.sandtable"]);
    assert_eq!(editor.value("forces.units.clubmen.name"), "Clubmen");
    assert_eq!(editor.problems(), [""; 0]);
}

#[test]
fn a_mods_package_never_takes_the_place_of_its_base() {
    let mut editor = Driver::open("stoke-lane");
    editor.press(Modifiers::COMMAND, Key::B);
    assert!(editor.shows("Packed: forces.toml, map.toml"));
    editor.click("Build here");
    let base = editor.scratch("stoke-lane.sandtable");
    let built = fs::read(&base).unwrap();

    let folder = editor.scratch("wet");
    fs::create_dir(&folder).unwrap();
    let heading = "format = 1\nextends = '../stoke-lane.sandtable'\nturns = 2";
    fs::write(folder.join("scenario.toml"), heading).unwrap();
    editor.answer(&folder);
    editor.press(Modifiers::COMMAND, Key::O);
    editor.press(Modifiers::COMMAND, Key::B);
    editor.click("Build here");
    assert!(editor.scratch("stoke-lane-mod.sandtable").exists());

    editor.press(Modifiers::COMMAND, Key::B);
    editor.type_into("Package file", "stoke-lane");
    editor.click("Build here");
    assert!(editor.shows("is read by the scenario or its base"));
    assert!(fs::read(&base).unwrap() == built);
}

#[test]
fn a_note_beside_the_sources_is_read_when_it_is_picked() {
    let mut editor = Driver::open("stoke-lane");
    fs::write(editor.scratch("stoke-lane/notes.md"), "It rained.").unwrap();
    editor.answer(editor.scratch("stoke-lane"));
    editor.press(Modifiers::COMMAND, Key::O);
    editor.tab("Files");
    assert!(editor.document().bytes("notes.md").is_none());
    editor.click("notes.md");
    assert_eq!(editor.text("notes.md"), "It rained.");
    assert!(!editor.document().is_modified());
}

#[test]
fn saving_elsewhere_names_the_files_that_stay_behind() {
    let mut editor = Driver::open("stoke-lane");
    let scan = fs::File::create(editor.scratch("stoke-lane/scan.tif")).unwrap();
    scan.set_len(65 << 20).unwrap();
    editor.answer(editor.scratch("stoke-lane"));
    editor.press(Modifiers::COMMAND, Key::O);
    editor.menu("File", "Save as…");
    editor.click("Save here");
    assert!(editor.shows("stay in the old folder: scan.tif"));
}

#[test]
fn closing_asks_about_unsaved_work() {
    for (answer, turns) in [("Save changes", "turns = 9"), ("Don't save", "turns = 3")] {
        let mut editor = lengthened("stoke-lane");
        editor.press(Modifiers::COMMAND, Key::W);
        editor.click("Cancel");
        assert_eq!(editor.value("scenario.turns"), 9);
        editor.press(Modifiers::COMMAND, Key::W);
        editor.click(answer);
        assert!(editor.harness.state().document().is_none());
        assert!(on_disk(&editor, "stoke-lane/scenario.toml").contains(turns));
        assert!(!editor.restart().shows("Recover"));
    }
}

#[test]
fn unsaved_work_comes_back_after_a_crash() {
    let mut editor = lengthened("stoke-lane").restart();
    editor.click("Recover");
    assert_eq!(editor.value("scenario.turns"), 9);
    assert!(on_disk(&editor, "stoke-lane/scenario.toml").contains("turns = 3"));
}

#[test]
fn outside_changes_are_reloaded_or_asked_about() {
    let mut editor = lengthened("stoke-lane");
    for (file, old, new) in [
        ("map.toml", "Stoke Moor", "The Moor"),
        ("scenario.toml", "turns = 3", "turns = 44"),
    ] {
        let file = format!("stoke-lane/{file}");
        fs::write(
            editor.scratch(&file),
            on_disk(&editor, &file).replace(old, new),
        )
        .unwrap();
    }
    editor.settle();
    assert_eq!(editor.value("map.features.moor.name"), "The Moor");
    assert_eq!(editor.value("scenario.turns"), 9);
    editor.click("Take the one on disk");
    assert_eq!(editor.value("scenario.turns"), 44);
}

#[test]
fn a_refused_save_is_reported_and_loses_nothing() {
    let mut editor = lengthened("stoke-lane");
    let file = editor.scratch("stoke-lane/scenario.toml");
    let mut permissions = file.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(file, permissions).unwrap();
    editor.press(Modifiers::COMMAND, Key::W);
    editor.click("Save changes");
    assert!(editor.shows("read-only"));
    assert_eq!(editor.value("scenario.turns"), 9);
}

#[test]
fn a_syntax_error_leads_to_the_text_while_the_rest_works() {
    let mut editor = Driver::open("stoke-lane");
    fs::write(
        editor.scratch("stoke-lane/rules.toml"),
        "area_rule = inside\n",
    )
    .unwrap();
    editor.tab("Scenario");
    editor.fill("scenario.turns", "9");
    editor.press(Modifiers::COMMAND, Key::B);
    assert!(editor.shows("The scenario has 1 error"));
    editor.click("OK");

    editor.click(&format!("Problem: {}", editor.problems()[0]));
    editor.type_into(
        "Text of rules.toml",
        "[types.cuirassiers]\nlike = \"cavalry\"\n",
    );
    assert_eq!(editor.problems(), [""; 0]);
    assert_eq!(editor.value("scenario.turns"), 9);
}

#[test]
fn a_click_on_a_problem_unfolds_the_input_at_fault() {
    let mut editor = Driver::open("stoke-lane");
    editor.tab("Files");
    editor.type_into(
        "Text of scenario.toml",
        &format!(
            "{}\n[victory.conditions.rout]\nwinner = \"kings\"\nholds = [\"crossroads\"]\n",
            editor.text("scenario.toml")
        ),
    );
    editor.click(&format!("Problem: {}", editor.problems()[0]));
    assert_eq!(editor.harness.state().tab(), Some("Scenario"));
    editor.choose("scenario.victory.conditions.rout.winner", "Royalists");
    assert_eq!(editor.problems(), [""; 0]);
}

#[test]
fn renaming_and_deleting_say_what_refers_to_the_entry() {
    let mut editor = Driver::open("stoke-lane");
    editor.tab("Scenario");
    editor.click("Sides");
    editor.click("Rename sides royalist");
    editor.type_into("New id", "King's Men");
    assert!(editor.shows("2 references will follow"));
    editor.click("Rename");
    assert_eq!(
        editor.value("forces.formations.oxford-army.side"),
        "kings-men"
    );
    assert!(
        editor
            .text("tests/obstacles.toml")
            .contains("win_percent.kings-men")
    );

    editor.click("Delete sides parliament");
    assert!(editor.shows("It holds Stoke garrison, Stoke Trained Band."));
    editor.click("Delete it and all that it holds");
    assert!(
        editor.value("scenario.sides.parliament").is_null()
            && editor.value("forces.formations.garrison").is_null()
    );

    editor.tab("Forces");
    crate::forces::pick(&mut editor, "Clubmen");
    editor.click("Delete");
    assert!(editor.shows("Orders › 2 › Unit"));
    editor.click("Delete and clear references");
    assert_eq!(editor.value("orders.orders[1].unit"), "lifeguard");
}

#[test]
fn the_windows_close_button_asks_too() {
    let mut editor = lengthened("stoke-lane");
    let window = editor.harness.input_mut().viewports.entry(ViewportId::ROOT);
    window.or_default().events.push(ViewportEvent::Close);
    editor.harness.step();
    let commands = &editor.harness.output().viewport_output[&ViewportId::ROOT].commands;
    assert!(commands.contains(&ViewportCommand::CancelClose));
    editor.settle();
    assert!(editor.shows("Save your changes?"));
}

#[test]
fn a_dropped_folder_opens() {
    #[derive(Debug)]
    struct Dropped(PathBuf);

    impl egui::DroppedFile for Dropped {
        fn path(&self) -> &Path {
            &self.0
        }

        fn bytes(&self) -> Result<Vec<u8>, String> {
            Err("it is a folder".to_owned())
        }
    }

    let mut editor = Driver::open("stoke-lane");
    let folder = Arc::new(Dropped(editor.scratch("stoke-lane-thorny")));
    editor.harness.input_mut().dropped_files.push(folder);
    editor.settle();
    assert_eq!(editor.value("scenario.title"), "Stoke Lane, with thorns");
}

#[test]
fn a_bundled_scenario_can_be_the_base_of_a_mod() {
    let mut editor = Driver::start();
    editor.click("Open Naseby");
    editor.menu("File", "New mod of this scenario…");
    editor.press(Modifiers::NONE, Key::Enter);
    assert!(on_disk(&editor, "naseby-mod/scenario.toml").contains("extends = \"example:naseby\""));
    assert_eq!(editor.problems(), [""; 0]);
}

#[test]
fn a_mod_of_an_edited_bundled_scenario_has_the_edits() {
    let mut editor = Driver::start();
    editor.click("Open Naseby");
    editor.tab("Scenario");
    editor.fill("scenario.turns", "17");
    editor.menu("File", "New mod of this scenario…");
    editor.click("Save changes");
    editor.click("Save here");
    editor.click("Create here");
    assert!(
        editor
            .text("scenario.toml")
            .contains("extends = \"../naseby\"")
    );
    assert_eq!(editor.value("scenario.turns"), 17);
}

#[test]
fn an_empty_scenario_lacks_only_what_its_designer_has_yet_to_add() {
    for system in sandtable_model::SYSTEMS {
        let mut editor = Driver::start();
        editor.click("Start empty");
        editor.click(&format!("New {} scenario", system.name()));
        let compilation = editor.harness.state().compilation().unwrap();
        assert!(compilation.scenario().unwrap().world().units.is_empty());
        for problem in editor.problems() {
            assert!(problem.contains("side"), "{system:?}: {problem}");
        }
    }
}

#[test]
fn every_shortcut_of_one_frame_is_obeyed_in_order() {
    let mut editor = Driver::new_scenario("ecw");
    for turns in ["3", "4", "5", "6"] {
        editor.fill("scenario.turns", turns);
    }
    let presses = [Key::Z, Key::Z, Key::Z, Key::Y].map(|key| egui::Event::Key {
        key,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers: Modifiers::COMMAND,
    });
    editor.harness.input_mut().events.extend(presses);
    editor.settle();
    assert_eq!(editor.value("scenario.turns"), 4);
}
