//! Problems in the editor's words with their fixes, and forms that show only what applies.

use egui_kittest::kittest::Queryable;
use serde_json::json;

use crate::driver::Driver;

#[test]
fn a_problem_names_its_place_and_a_button_mends_it() {
    let mut editor = Driver::open("stoke-lane");
    let good = editor.text("forces.toml");
    for (right, wrong, button) in [
        (
            "formation = \"garrison\"",
            "formation = \"garison\"",
            "Make it “Stoke garrison”",
        ),
        ("at = [185, 90]", "att = [185, 90]", "Make it “at”"),
        (
            "at = [185, 90]\n",
            "at = [185, 90]\nxyzzy = 1\n",
            "Remove “Xyzzy”",
        ),
    ] {
        editor.replace_file("forces.toml", &good.replace(right, wrong));
        editor.click(button);
        assert_eq!(editor.text("forces.toml"), good);
        editor.press(egui::Modifiers::COMMAND, egui::Key::S);
    }
    let at = editor.value("forces.units.redcoats.at");
    let redcoats = format!("at = [{}, {}]", at[0], at[1]);
    editor.replace_file("forces.toml", &good.replace(&redcoats, ""));
    editor.tab("Forces");
    crate::forces::pick(&mut editor, "Redcoats");
    assert!(
        editor.shows("“Redcoats” never comes into play: it has no “Position” and no “Arrives”")
    );
    editor.click("Pick a place…");
    editor.harness.get_by_label("Map canvas").click();
    editor.settle();
    assert_eq!(editor.value("forces.units.redcoats.at"), json!([100, 50]));
}

#[test]
fn an_order_shows_the_keys_of_its_kind_and_another_kind_leaves_none_behind() {
    let mut editor = Driver::new_scenario("asoc");
    editor.tab("Orders");
    editor.click("Orders");
    editor.click("Add to orders");
    editor.click("Kind of orders 1");
    editor.click("Supply");
    editor.fill("orders.orders[0].points", "5");
    assert!(!editor.shows("orders 1 unit") && !editor.shows("orders 1 rail"));
    assert_eq!(editor.problems(), [""; 0]);
    editor.press(egui::Modifiers::NONE, egui::Key::Escape);
    editor.click("Kind of orders 1");
    editor.click("Done");
    let order = editor.value("orders.orders[0]");
    assert_eq!(Vec::from_iter(order.as_object().unwrap().keys()), ["done"]);
}

#[test]
fn a_cards_amount_goes_with_the_kind_that_had_it() {
    let mut editor = Driver::new_scenario("twtud");
    editor.tab("Files");
    editor.click("deck.toml");
    let card = "[cards.luck]\ntrigger = 'turn-start'\ntarget = 'own-side'\neffects = [{ kind = 'draw', amount = 2 }]\n";
    editor.type_into("Text of deck.toml", card);
    editor.tab("Deck");
    editor.click("luck");
    editor.choose("deck.cards.luck.effects[0].kind", "Reshuffle");
    assert_eq!(
        editor.value("deck.cards.luck.effects"),
        json!([{ "kind": "reshuffle" }])
    );
}

#[test]
fn a_warning_is_accepted_for_its_own_entry_alone() {
    let mut editor = Driver::open("stoke-lane");
    let plan = |id, turn| {
        format!(
            "[plans.{id}]\nformation = 'garrison'\nstance = 'defend'\nwhen = {{ by_turn = {turn} }}\n"
        )
    };
    editor.replace_file("orders.toml", &plan("early", 2));
    editor.click("Accept");
    assert_eq!(
        editor.value("scenario.allow"),
        json!(["idle-plan: orders.plans.early"])
    );
    assert_eq!(editor.problems(), [""; 0]);
    editor.replace_file("orders.toml", &(plan("early", 2) + &plan("late", 3)));
    assert_eq!(editor.problems().len(), 1);
}

#[test]
fn a_button_takes_out_what_a_mod_removes_and_its_base_lacks() {
    let mut editor = Driver::open("stoke-lane-thorny");
    let good = editor.text("scenario.toml");
    let idle = good.replace("-band\"]", "-band\", \"forces.units.xyzzy\"]");
    editor.replace_file("scenario.toml", &idle);
    editor.click("Remove it");
    assert_eq!(editor.text("scenario.toml"), good);
}
