//! The Plans tab: its list, its sentences, and drags on its map.

use egui::{Event, Key, Modifiers, PointerButton};
use sandtable_model::SYSTEMS;
use serde_json::{Value, json};

use crate::driver::Driver;

const BLUECOATS: (f64, f64) = (15.0, 10.0);
const CROSSROADS: (f64, f64) = (75.0, 80.0);
const ADVANCE: &str = r#"[plans.advance]
formation = "first-tertia"
stance = "attack"
objective = "crossroads" # the key to the lane
"#;

fn open(name: &str) -> Driver {
    let mut editor = Driver::open(name);
    editor.tab("Plans");
    editor
}

fn stoke_lane_with(orders: &str) -> Driver {
    let mut editor = open("stoke-lane");
    editor.replace_file("orders.toml", orders);
    editor
}

fn plan(editor: &Driver, id: &str) -> Value {
    editor.value(&format!("orders.plans.{id}"))
}

#[test]
fn a_drag_from_a_unit_to_an_objective_makes_a_plan_in_one_step() {
    let mut editor = stoke_lane_with("");
    assert!(editor.shows("No plans yet"));
    editor.stroke(&[BLUECOATS, (40.0, 40.0), (76.0, 81.0)]);
    assert_eq!(
        plan(&editor, "first-tertia-attack"),
        json!({ "formation": "first-tertia", "stance": "attack", "objective": "crossroads" })
    );
    assert!(editor.shows("First Tertia will attack The crossroads."));
    assert_eq!(editor.problems(), [""; 0]);
    editor.undo_once();
    assert_eq!(editor.text("orders.toml"), "");
}

#[test]
fn a_second_plan_of_a_formation_begins_in_a_later_turn() {
    let mut editor = stoke_lane_with(ADVANCE);
    editor.press(Modifiers::NONE, Key::Num4);
    editor.stroke(&[BLUECOATS, (100.0, 4.0)]);
    assert_eq!(
        plan(&editor, "first-tertia-withdraw"),
        json!({
            "formation": "first-tertia", "when": { "from_turn": 2 },
            "stance": "withdraw", "at": [100, 4],
        })
    );
    assert!(editor.shows("so this one begins in turn 2"));
    assert_eq!(editor.problems(), [""; 0]);
}

#[test]
fn under_vlb_a_second_plan_begins_by_the_clock() {
    let mut editor = Driver::start();
    editor.click("New VLB scenario");
    editor.tab("Plans");
    let unit = editor.value("forces.units.line");
    let (id, at) = (
        unit["formation"].as_str().unwrap(),
        [0, 1].map(|axis| unit["at"][axis].as_f64().unwrap()),
    );
    for step in [400.0, -400.0] {
        editor.stroke(&[(at[0], at[1]), (at[0] + step, at[1] - 100.0)]);
    }
    assert_eq!(editor.value("scenario.start"), "12:00");
    assert_eq!(
        plan(&editor, &format!("{id}-attack-2"))["when"],
        json!({ "from_time": "12:30" })
    );
}

#[test]
fn shift_gives_the_plan_to_the_formation_above() {
    let mut editor = stoke_lane_with("");
    editor
        .harness
        .event(Event::ModifiersChanged(Modifiers::SHIFT));
    editor.stroke(&[BLUECOATS, CROSSROADS]);
    assert_eq!(
        plan(&editor, "oxford-army-attack")["formation"],
        "oxford-army"
    );
}

#[test]
fn a_drag_back_to_its_unit_makes_a_plan_with_no_place_if_the_stance_allows() {
    let mut editor = stoke_lane_with("");
    editor.click("Delay tool");
    editor.stroke(&[BLUECOATS, (40.0, 40.0), BLUECOATS]);
    assert_eq!(editor.text("orders.toml"), "");
    editor.click("Reserve tool");
    editor.stroke(&[BLUECOATS, (40.0, 40.0), BLUECOATS]);
    assert_eq!(
        plan(&editor, "first-tertia-reserve"),
        json!({ "formation": "first-tertia", "stance": "reserve" })
    );
}

#[test]
fn dragging_its_head_aims_a_plan_and_leaves_one_key_for_the_place() {
    let mut editor = stoke_lane_with(ADVANCE);
    editor.stroke(&[(75.0, 75.0), (100.0, 60.0), (120.0, 90.0)]);
    assert_eq!(
        plan(&editor, "advance"),
        json!({ "formation": "first-tertia", "stance": "attack", "at": [120, 90] })
    );
    editor.stroke(&[(120.0, 90.0), CROSSROADS]);
    assert_eq!(
        plan(&editor, "advance"),
        json!({ "formation": "first-tertia", "stance": "attack", "objective": "crossroads" })
    );
    editor.undo_once();
    editor.undo_once();
    assert_eq!(editor.text("orders.toml"), ADVANCE);
}

#[test]
fn escape_or_a_drop_off_the_board_gives_up_a_drag() {
    let mut editor = stoke_lane_with("");
    let points = [BLUECOATS, CROSSROADS].map(|spot| editor.on_screen(spot));
    let end = editor.hold(&points, PointerButton::Primary);
    editor.press(Modifiers::NONE, Key::Escape);
    editor.set_button(end, PointerButton::Primary, false);
    editor.stroke(&[BLUECOATS, (15.0, -20.0)]);
    assert_eq!(editor.text("orders.toml"), "");
}

#[test]
fn a_click_selects_a_plan_and_delete_removes_it() {
    let mut editor = stoke_lane_with(ADVANCE);
    let is_selected = |editor: &Driver| editor.shows("Delete plan");
    editor.stroke(&[BLUECOATS]);
    assert!(is_selected(&editor));
    editor.stroke(&[(150.0, 60.0)]);
    assert!(!is_selected(&editor));
    editor.stroke(&[(75.0, 45.0)]);
    assert!(is_selected(&editor));
    editor.press(Modifiers::NONE, Key::Delete);
    assert_eq!(plan(&editor, "advance"), Value::Null);
    editor.undo_once();
    assert_eq!(editor.text("orders.toml"), ADVANCE);
}

#[test]
fn the_plans_of_a_hidden_side_cannot_be_clicked() {
    let mut editor = stoke_lane_with(ADVANCE);
    editor.click("Plans shown");
    editor.click("Parliament");
    editor.press(Modifiers::NONE, Key::Escape);
    editor.stroke(&[(75.0, 45.0)]);
    assert!(!editor.shows("Delete plan"));
}

#[test]
fn on_hexes_a_plan_is_aimed_at_a_hex_or_its_objective() {
    let mut editor = open("wadi");
    editor.click("Defend tool");
    editor.stroke(&[[1, 2], [3, 1]]);
    let id = "armoured-brigade-defend";
    assert_eq!(plan(&editor, id)["at"], json!([3, 1]));
    editor.stroke(&[[3, 1], [5, 2]]);
    assert_eq!(
        plan(&editor, id),
        json!({ "formation": "armoured-brigade", "stance": "defend", "objective": "camp" })
    );
    assert_eq!(editor.problems(), [""; 0]);
}

#[test]
fn among_locations_a_plan_is_aimed_at_a_location_or_its_objective() {
    let mut editor = Driver::new_scenario("twtud");
    editor.tab("Plans");
    editor.stroke(&[(10.0, 46.0), (60.0, 20.0)]);
    let id = "line-brigade-attack";
    assert_eq!(plan(&editor, id)["at"], "wood");
    editor.stroke(&[(60.0, 20.0), (60.0, 54.0)]);
    assert_eq!(
        plan(&editor, id),
        json!({ "formation": "line-brigade", "stance": "attack", "objective": "village" })
    );
    assert_eq!(editor.problems(), [""; 0]);
}

#[test]
fn a_plan_is_made_by_picking_and_its_condition_is_about_its_own_side() {
    let mut editor = stoke_lane_with("");
    editor.click("Add plan");
    editor.click("First Tertia");
    let at = "orders.plans.first-tertia-attack";
    editor.choose(&format!("{at}.objective"), "The crossroads");
    editor.choose(&format!("{at}.stance"), "Defend");
    editor.press(Modifiers::NONE, Key::Escape);
    editor.click("Plan first-tertia-attack");
    editor.click("Add a clause to plans first-tertia-attack when");
    editor.click("A side holds an objective");
    editor.click("The crossroads");
    editor.choose(&format!("{at}.formation"), "Stoke garrison");
    assert_eq!(
        editor.value(at),
        json!({
            "formation": "garrison", "stance": "defend", "objective": "crossroads",
            "when": { "holds": ["crossroads"] },
        })
    );
    assert!(editor.shows("when the crossroads is held by Parliament."));
    editor.click("Remove plans first-tertia-attack objective");
    assert!(editor.shows("Stoke garrison will stand fast when"));
}

#[test]
fn every_system_takes_a_plan() {
    for system in SYSTEMS {
        let mut editor = Driver::start();
        editor.click(&format!("New {} scenario", system.name()));
        editor.tab("Plans");
        let formations = editor.value("forces.formations");
        let (id, formation) = formations.as_object().unwrap().iter().next().unwrap();
        editor.click("Add plan");
        editor.click(formation["name"].as_str().unwrap_or(id));
        assert_eq!(plan(&editor, &format!("{id}-attack"))["formation"], **id);
        assert!(editor.shows("will attack the nearest enemy"), "{system:?}");
        assert_eq!(editor.problems(), [""; 0], "{system:?}");
    }
}

#[test]
fn a_problem_leads_to_its_plan_even_if_that_cannot_be_linked() {
    let late = format!("{ADVANCE}when = {{ from_turn = 99 }}\n");
    for orders in [late, ADVANCE.replace("first-tertia", "nobody")] {
        let mut editor = stoke_lane_with(&orders);
        editor.tab("Map");
        let problem = editor.problems().remove(0);
        editor.click(&format!("Problem: {problem}"));
        assert!(editor.shows("Plan advance"), "{problem}");
        editor.click("Delete plan");
        assert_eq!(editor.problems(), [""; 0]);
    }
}

#[test]
fn a_mod_aims_deletes_and_restores_an_inherited_plan() {
    let mut editor = Driver::open("stoke-lane-thorny");
    std::fs::write(editor.scratch("stoke-lane/orders.toml"), ADVANCE).unwrap();
    editor.harness.run_steps(6);
    editor.tab("Plans");
    editor.stroke(&[(75.0, 75.0), (120.0, 90.0)]);
    assert_eq!(
        plan(&editor, "advance"),
        json!({ "formation": "first-tertia", "stance": "attack", "at": [120, 90] })
    );
    let own = editor.text("orders.toml");
    assert!(
        own.contains("at = [120, 90]") && !own.contains("stance"),
        "{own}"
    );
    assert!(!editor.text("scenario.toml").contains("plans.advance"));
    assert_eq!(editor.problems(), [""; 0]);

    editor.press(Modifiers::NONE, Key::Delete);
    assert!(
        editor
            .text("scenario.toml")
            .contains("\"orders.plans.advance\"")
    );
    editor.click("Restore plans advance");
    assert_eq!(plan(&editor, "advance")["objective"], "crossroads");
}
