use egui::{DragAndDrop, Key, Modifiers, PointerButton, vec2};
use egui_kittest::kittest::Queryable;
use sandtable_draw::Drawing;
use sandtable_editor::Dragged;
use sandtable_model::Point;
use serde_json::json;

use super::Spot;
use crate::driver::{Driver, path};

/// Drops what a drag from the order of battle carries.
fn drop_on(editor: &mut Driver, carried: &str, spot: impl Spot) {
    editor.fit_map();
    let target = editor.on_screen(spot);
    editor.hold(&[egui::pos2(700.0, 8.0), target], PointerButton::Primary);
    DragAndDrop::set_payload(&editor.harness.ctx, Dragged(vec![path(carried)]));
    editor.move_pointer(target);
    editor.set_button(target, PointerButton::Primary, false);
    editor.settle();
}

#[test]
fn markers_are_placed_and_then_named_in_the_inspector() {
    let mut editor = Driver::open("stoke-lane");
    for (tool, added, x) in [
        ("Objective", "scenario.objectives.objective", 20),
        ("Entry point", "map.entries.entry-point", 40),
        ("Place name", "map.places.place", 160),
    ] {
        editor.click(&format!("{tool} tool"));
        editor.stroke(&[(f64::from(x), 50.0)]);
        editor.fill(&format!("{added}.name"), "Sulby");
        let (table, _) = added.rsplit_once('.').unwrap();
        assert_eq!(
            editor.value(&format!("{table}.sulby")),
            json!({ "at": [x, 50], "name": "Sulby" })
        );
        assert!(editor.value(added).is_null());
    }
    editor.click("Region tool");
    editor.stroke(&[(100.0, 40.0), (140.0, 40.0), (140.0, 80.0)]);
    assert_eq!(
        editor.value("map.regions.region.area"),
        json!([[100, 40], [140, 40], [140, 80]])
    );
    assert_eq!(editor.problems(), [""; 0]);
}

#[test]
fn a_dropped_formation_keeps_its_order_or_else_forms_line() {
    let mut editor = Driver::open("stoke-lane");
    let places = |editor: &Driver| {
        json!(
            ["bluecoats", "clubmen", "greycoats", "redcoats"]
                .map(|id| editor.value(&format!("forces.units.{id}.at")))
        )
    };
    // Their middle is at (75, 10).
    drop_on(&mut editor, "forces.formations.first-tertia", (95.0, 40.0));
    assert_eq!(
        places(&editor),
        json!([[35, 40], [65, 40], [125, 40], [155, 40]])
    );
    editor.click("Take off the map");
    assert_eq!(places(&editor), json!([null, null, null, null]));
    // Bases of 18 cm, with a tenth of that between them, rounded up.
    editor.click("Place units tool");
    editor.stroke(&[(100.0, 60.0)]);
    assert_eq!(
        places(&editor),
        json!([[70, 60], [90, 60], [110, 60], [130, 60]])
    );
}

#[test]
fn a_problem_is_marked_and_its_unit_can_be_dragged_out_of_it() {
    let mut editor = Driver::open("stoke-lane");
    drop_on(&mut editor, "forces.units.redcoats", (138.0, 15.0));
    assert!(editor.shows("Mark: "), "{:?}", editor.problems());
    editor.stroke(&[(138.0, 15.0), (138.0, 50.0)]);
    assert_eq!(editor.value("forces.units.redcoats.at"), json!([138, 50]));
    assert!(!editor.shows("Mark: "));
}

#[test]
fn a_background_is_copied_in_and_fitted_by_two_points() {
    let mut editor = Driver::open("stoke-lane");
    let (scan, notes) = (
        editor.scratch("Old Survey.PNG"),
        editor.scratch("notes.png"),
    );
    std::fs::write(
        &scan,
        Drawing::new(Point::new(40.0, 20.0))
            .to_picture(1.0)
            .unwrap()
            .encoded()
            .1,
    )
    .unwrap();
    std::fs::write(&notes, "not an image").unwrap();
    editor.answer(notes);
    editor.click("Choose an image…");
    assert!(editor.shows("notes.png") && !editor.document().is_modified());
    editor.press(Modifiers::NONE, Key::Escape);

    editor.answer(scan);
    editor.click("Choose an image…");
    assert!(editor.document().bytes("old-survey.png").is_some());
    editor.click("Fit by two points");
    // A quarter turn clockwise at half the size.
    for click in [(40.0, 20.0), (100.0, 30.0), (120.0, 20.0), (100.0, 70.0)] {
        editor.stroke(&[click]);
    }
    for (key, expected) in [("top_left", (110.0, 10.0)), ("top_right", (110.0, 110.0))] {
        let corner: Point =
            serde_json::from_value(editor.value(&format!("map.background.{key}"))).unwrap();
        assert!(
            corner.distance(Point::new(expected.0, expected.1)) < 0.01,
            "{key}: {corner}"
        );
    }
}

#[test]
fn panning_changes_nothing_and_the_minimap_leads_to_any_part() {
    let mut editor = Driver::open("stoke-lane");
    let (from, to) = (
        editor.on_screen((15.0, 10.0)),
        editor.on_screen((55.0, 30.0)),
    );
    editor.drag_on_screen(&[from, from + vec2(9.0, 9.0), to], PointerButton::Secondary);
    editor.move_pointer(to);
    editor.settle();
    assert!(editor.shows("Bluecoats  ·  (15, 10)") && !editor.document().is_modified());

    editor.click("Fit the map");
    assert!(!editor.shows("Minimap"));
    (0..3).for_each(|_| editor.click("Zoom in"));
    let minimap = editor.harness.get_by_label("Minimap").rect().shrink(3.0);
    editor.drag_on_screen(
        &[minimap.lerp_inside([185.0 / 200.0, 0.9])],
        PointerButton::Primary,
    );
    editor.move_pointer(editor.harness.get_by_label("Map canvas").rect().center());
    editor.settle();
    assert!(editor.shows("Stoke Trained Band  ·  "));
}

#[test]
fn a_formation_spreads_over_free_hexes() {
    let mut editor = Driver::open("wadi");
    editor.stroke(&[[0, 2]]);
    editor.click("Take off the map");
    drop_on(&mut editor, "forces.formations.armoured-brigade", [3, 4]);
    let at = ["hussars", "tanks"].map(|id| editor.value(&format!("forces.units.{id}.at")));
    assert_eq!(at, [json!([3, 4]), json!([2, 4])]);
}

#[test]
fn a_formation_that_comes_on_as_a_whole_arrives_where_it_is_dropped() {
    let mut editor = Driver::open("wadi");
    let late = "[formations.late]\nside = \"italy\"\narrives = { turn = 2, at = [6, 0] }\n\
                [units.a]\nformation = \"late\"\ntype = \"armor\"\n\
                [units.b]\nformation = \"late\"\ntype = \"armor\"\n";
    let forces = editor.text("forces.toml") + late;
    editor.replace_file("forces.toml", &forces);
    drop_on(&mut editor, "forces.formations.late", [6, 4]);
    let moved = forces.replace("[6, 0]", "[6, 4]");
    assert_eq!(editor.text("forces.toml"), moved);

    drop_on(&mut editor, "forces.units.b", [6, 2]);
    let own = "arrives = { turn = 2, at = [6, 2] }\n";
    assert_eq!(editor.text("forces.toml"), moved + own);
    assert_eq!(editor.problems(), [""; 0]);
}

#[test]
fn a_new_line_faces_an_enemy_who_is_to_its_east() {
    let mut editor = Driver::open("stoke-lane");
    drop_on(&mut editor, "forces.formations.first-tertia", (95.0, 40.0));
    editor.click("Take off the map");
    drop_on(&mut editor, "forces.formations.first-tertia", (20.0, 60.0));
    let [a, b] = ["bluecoats", "clubmen"].map(|id| editor.value(&format!("forces.units.{id}")));
    assert!(
        a["at"][0] == b["at"][0] && a["at"][1] != b["at"][1],
        "{a} {b}"
    );
    assert_eq!(
        [a["facing"].as_f64(), b["facing"].as_f64()],
        [Some(90.0); 2]
    );
}

#[test]
fn a_formation_takes_its_commander_along() {
    let mut editor = Driver::open("waterloo");
    editor.click("I Corps");
    let east_of = |editor: &Driver| {
        let unit = editor
            .value("forces.units")
            .as_object()
            .unwrap()
            .values()
            .find(|unit| unit["formation"] == "quiot")
            .unwrap()
            .clone();
        [
            &unit["at"],
            &editor.value("forces.formations.i-corps.commander.at"),
        ]
        .map(|at| at[0].as_f64().unwrap())
    };
    let before = east_of(&editor);
    editor.right_click((100.0, 1900.0));
    editor.press(Modifiers::NONE, Key::Escape);
    editor.press(Modifiers::NONE, Key::ArrowRight);
    let after = east_of(&editor);
    assert!(after[0] > before[0]);
    assert_eq!(after[1] - before[1], after[0] - before[0]);
}
