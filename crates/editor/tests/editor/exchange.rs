//! The import dialog.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{Key, Modifiers};

use crate::driver::Driver;

/// The dialog, open on a file with these bytes.
fn importing(name: &str, bytes: impl AsRef<[u8]>) -> Driver {
    let mut driver = Driver::open("wadi");
    fs::write(driver.scratch(name), bytes).expect("a scratch file");
    driver.menu("File", "Import…");
    driver.answer(driver.scratch(name));
    driver.click("Choose…");
    driver
}

#[test]
fn columns_are_mapped_and_values_renamed_in_one_undo_step() {
    let mut driver = importing(
        "a.csv",
        "Side,Column,Who,Type,Page\nItaly,Babini,Carri,Tanks,4\n",
    );
    let before = driver.text("forces.toml");
    assert!(driver.shows("No column gives the units' names"));
    driver.click("Read Who as");
    driver.click("Name");
    driver.click("Read Column as");
    driver.click("Level 1");
    driver.click("Pick for Tanks");
    driver.click("armor");
    assert!(driver.shows("1 formation, 1 unit") && driver.shows("not used: Page"));
    assert_eq!(driver.text("forces.toml"), before);

    driver.click("Import");
    assert_eq!(driver.value("forces.units.carri.type"), "armor");
    assert_eq!(driver.value("forces.formations.babini.side"), "italy");
    let unplaced = "`carri` never comes into play: it has no `at` and no `arrives`";
    assert_eq!(driver.problems(), [unplaced]);
    driver.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(driver.text("forces.toml"), before);
}

#[test]
fn a_file_in_another_encoding_is_read_once_that_is_chosen() {
    let mut driver = importing("a.csv", b"Name\nF\xfcsiliers\n");
    assert!(driver.shows("Line 2 is not UTF-8"));
    driver.click("Encoding to read");
    driver.click("Western (Windows)");
    assert!(driver.shows("Füsiliers"));
    driver.click("Cancel");
    assert!(!driver.document().is_modified());
}

#[test]
fn a_map_comes_from_the_chosen_layer() {
    let layer = |name, gid| {
        format!(
            r#"<layer name="{name}" width="1" height="1"><data encoding="csv">{gid}</data></layer>"#
        )
    };
    let map = format!(
        r#"<map orientation="hexagonal" staggeraxis="x" staggerindex="odd"><tileset firstgid="1" name="art"/>{}{}</map>"#,
        layer("Ground", 1),
        layer("Top", 2)
    );
    let mut driver = importing("a.tmx", map);
    driver.click("Layer to read");
    driver.click("Top");
    driver.type_into("Rename art 1", "sand");
    assert!(driver.shows("The imported map") && driver.shows("is off the map"));
    driver.click("Import");
    assert_eq!(driver.harness.state().tab(), Some("Map"));
    assert_eq!(driver.value("map.rows"), serde_json::json!(["s"]));
    assert_eq!(driver.value("map.legend.s"), "sand");
}

#[test]
fn a_blank_cell_clears_its_key_only_with_the_switch_on() {
    let mut driver = importing("a.csv", "Name,Men\nScouts,640\n");
    driver.click("Import");
    fs::write(driver.scratch("a.csv"), "Name,Men\nScouts,\n").expect("a scratch file");
    driver.menu("File", "Import…");
    assert!(driver.shows("1 blank passed over"));
    driver.click("Blank cells clear keys");
    assert!(driver.shows("Cleared"));
    driver.click("Import");
    assert!(
        driver
            .value("forces.units.scouts")
            .get("strength")
            .is_none()
    );
}

#[test]
fn a_dropped_workbook_is_imported_with_as_much_as_is_asked_for() {
    #[derive(Debug)]
    struct Dropped(PathBuf);

    impl egui::DroppedFile for Dropped {
        fn path(&self) -> &Path {
            &self.0
        }

        fn bytes(&self) -> Result<Vec<u8>, String> {
            fs::read(&self.0).map_err(|cause| cause.to_string())
        }
    }

    let mut driver = Driver::open("wadi");
    let path =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/fixtures/exchange/shown.ods");
    driver
        .harness
        .input_mut()
        .dropped_files
        .push(Arc::new(Dropped(path)));
    driver.settle();
    assert!(driver.shows("Thorn Guards") && !driver.shows("Ghosts"));
    driver.click("Read hidden rows and columns");
    assert!(driver.shows("Ghosts"));
    driver.click("Sheets to read");
    driver.click("Faults (hidden)");
    assert!(driver.shows("Row 2 of Faults, Notes"));
    driver.click("Faults (hidden)");
    driver.click("Import");
    assert_eq!(driver.value("forces.units.fusiliers.loss_tolerance"), 35);
}

#[test]
fn geography_makes_a_board_of_the_bounds_that_are_typed() {
    let land = r#"{"type": "Feature", "properties": {"featurecla": "Land"}, "geometry":
        {"type": "Polygon", "coordinates": [[[0, 0], [9, 0], [9, 10.3], [0, 10.3], [0, 0]]]}}"#;
    let mut driver = importing("a.geojson", land);
    driver.type_into("Bounds", "5, 10");
    assert!(driver.shows("four numbers of degrees"));
    driver.type_into("Bounds", "5, 10, 5.5, 10.4");
    assert!(driver.shows("The imported map") && driver.shows("hexes of sea"));
    driver.click("Import");
    let middle = ["longitude", "latitude"].map(|key| driver.value(&format!("map.geography.{key}")));
    assert_eq!(middle, [5.25, 10.2]);
}

#[test]
fn a_path_can_be_typed_at_once_and_an_import_leaves_nothing_to_rename() {
    let mut driver = Driver::open("wadi");
    let sheet = driver.scratch("a.csv");
    fs::write(&sheet, "Name,Men\nScouts,640\n").expect("a scratch file");
    driver.menu("File", "Import…");
    driver.write(&sheet.to_string_lossy());
    driver.press(egui::Modifiers::NONE, egui::Key::Tab);
    driver.click("Import");
    assert_eq!(driver.value("forces.units.scouts.strength"), 640);
    driver.tab("Map");
    assert!(!driver.shows("Rename…"));
}
