//! The map as a drawing program: figures, copies, nudges, turns, alignment, layers and pins.

use egui::{Event, Key, Modifiers};
use egui_kittest::kittest::Queryable;
use serde_json::{Value, json};

use crate::driver::Driver;

fn places<const N: usize>(editor: &Driver, ids: [&str; N]) -> Value {
    ids.iter()
        .map(|id| editor.value(&format!("forces.units.{id}.at")))
        .collect()
}

#[test]
fn a_wood_is_one_click_and_one_drag() {
    let mut editor = Driver::open("stoke-lane");
    editor.click("Add wood");
    editor.press(Modifiers::NONE, Key::S);
    editor.stroke(&[(20.0, 60.0), (30.0, 70.0), (50.0, 80.0)]);
    assert_eq!(
        editor.value("map.features.wood.area"),
        json!([[20, 60], [50, 60], [50, 80], [20, 80]])
    );
    assert_eq!(
        editor.value("rules.terrain.wood.reduction_percent_for"),
        json!({ "cavalry": 75, "irregular": 25 })
    );
    editor.press(Modifiers::NONE, Key::C);
    editor.stroke(&[(60.0, 60.0), (70.0, 70.0), (100.0, 80.0)]);
    let ellipse = editor.value("map.features.wood-2.area");
    assert_eq!(
        [&ellipse[0], &ellipse[6]],
        [&json!([100, 70]), &json!([80, 80])]
    );
    for preset in [
        "enclosure",
        "village",
        "furze",
        "standing corn",
        "ditch",
        "brook",
        "earthwork",
    ] {
        editor.click(&format!("Add {preset}"));
    }
    assert_eq!(editor.problems(), [""; 0]);
}

#[test]
fn a_rectangle_of_hexes_is_painted_and_an_ellipse_leaves_its_corners() {
    let mut editor = Driver::open("wadi");
    let count = |editor: &Driver| {
        let world = editor.linked_world();
        let sandtable_model::AnyBoard::Hex(map) = &world.board else {
            panic!("it has hexes")
        };
        let hexes = (0..20)
            .flat_map(|column| (0..20).filter_map(move |row| map.terrain([column, row].into())));
        hexes
            .filter(|&terrain| world.terrain[terrain].id == "woods")
            .count()
    };
    editor.click("Woods terrain");
    for (key, expected) in [(Key::S, 25..=25), (Key::C, 15..=21)] {
        editor.press(Modifiers::NONE, key);
        editor.stroke(&[[0, 0], [1, 1], [4, 4]]);
        assert!(
            expected.contains(&count(&editor)),
            "{key:?}: {}",
            count(&editor)
        );
        editor.undo_once();
    }
}

#[test]
fn a_group_is_nudged_aligned_spaced_out_and_turned() {
    let mut editor = Driver::open("stoke-lane");
    let ids = ["bluecoats", "clubmen", "lifeguard"];
    editor.stroke(&[(45.0, 10.0), (40.0, 20.0), (35.0, 40.0)]);
    editor.stroke(&[(2.0, 2.0), (20.0, 30.0), (85.0, 45.0)]);
    editor.press(Modifiers::SHIFT, Key::ArrowDown);
    editor.press(Modifiers::NONE, Key::ArrowRight);
    assert_eq!(places(&editor, ids), json!([[16, 15], [36, 45], [76, 15]]));
    for command in ["Align bottom", "Space out evenly"] {
        editor.right_click((150.0, 90.0));
        editor.click(command);
        editor.press(Modifiers::NONE, Key::F8);
        editor.tab("Map");
    }
    assert_eq!(places(&editor, ids), json!([[16, 45], [46, 45], [76, 45]]));
    editor.press(Modifiers::NONE, Key::Period);
    // 30 cm at 15 degrees is 29.0 across and 7.8 down, and they faced down the table.
    assert_eq!(
        places(&editor, ids),
        json!([[17, 37.2], [46, 45], [75, 52.8]])
    );
    assert_eq!(editor.value("forces.units.clubmen.facing"), 195);
}

#[test]
fn anything_is_duplicated_cut_and_pasted() {
    let mut editor = Driver::open("stoke-lane");
    editor.stroke(&[(185.0, 90.0)]);
    editor.press(Modifiers::COMMAND, Key::D);
    assert_eq!(
        editor.value("forces.units.trained-band-2.name"),
        "Stoke Trained Band (copy)"
    );
    // A twelfth of the table aside, and toward its middle since the other way is over the edge.
    assert_eq!(
        editor.value("forces.units.trained-band-2.at"),
        json!([168, 73])
    );
    let text = editor.copied(Event::Cut);
    assert!(editor.value("forces.units.trained-band-2").is_null());
    editor.move_pointer(editor.on_screen((60.0, 70.0)));
    editor.paste(&text);
    assert_eq!(
        editor.value("forces.units.trained-band-2.at"),
        json!([60, 70])
    );
}

#[test]
fn a_new_place_takes_its_name_from_the_keys_that_follow() {
    let mut editor = Driver::open("stoke-lane");
    editor.press(Modifiers::NONE, Key::T);
    editor.stroke(&[(60.0, 70.0)]);
    editor.harness.key_press(Key::L);
    editor.write("l");
    assert_eq!(editor.value("map.places.place.name"), "l");
    assert!(editor.shows("Drag things or their handles"));

    editor.write("ong Lane");
    editor.press(Modifiers::NONE, Key::Enter);
    assert_eq!(editor.value("map.places.long-lane.name"), "long Lane");
    editor.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(editor.value("map.places.place"), json!({ "at": [60, 70] }));
}

#[test]
fn an_order_is_given_from_the_context_menu_and_its_pin_is_dragged() {
    let mut editor = Driver::open("stoke-lane");
    editor.stroke(&[(185.0, 90.0)]);
    editor.right_click((150.0, 80.0));
    editor.click("Order it to move here");
    editor.press(Modifiers::NONE, Key::Escape);
    assert_eq!(
        editor.value("orders.orders[5]"),
        json!({ "turn": 1, "unit": "trained-band", "move": [[150, 80]] })
    );
    let head = egui::vec2(-10.8, -18.0);
    let way =
        [(150.0, 80.0), (140.0, 80.0), (120.0, 70.0)].map(|spot| editor.on_screen(spot) + head);
    editor.drag_on_screen(&way, egui::PointerButton::Primary);
    assert_eq!(editor.value("orders.orders[5].move"), json!([[120, 70]]));
}

#[test]
fn what_is_on_a_hidden_layer_cannot_be_picked() {
    let mut editor = Driver::open("stoke-lane");
    editor.click("Layers");
    editor.click("Units");
    editor.press(Modifiers::NONE, Key::Escape);
    editor.stroke(&[(185.0, 90.0), (180.0, 80.0), (170.0, 70.0)]);
    assert!(!editor.document().is_modified());
}

#[test]
fn the_map_holds_still_when_the_list_of_problems_opens() {
    let mut editor = Driver::open("august-1914");
    let canvas = editor.harness.get_by_label("Map canvas").rect();
    let reading = |editor: &mut Driver| {
        editor.move_pointer(canvas.center() + egui::vec2(90.0, 120.0));
        editor.settle();
        let node = editor.harness.get_by_label_contains("  ·  ").value();
        editor.let_go_of_map();
        node
    };
    let before = reading(&mut editor);
    editor.replace_file(
        "forces.toml",
        &(editor.text("forces.toml") + "\nxyzzy = 1\n"),
    );
    assert!(editor.harness.get_by_label("Map canvas").rect().height() < canvas.height());
    assert!(before.is_some() && reading(&mut editor) == before);
}
