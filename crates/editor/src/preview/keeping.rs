//! Keeping what was played: as planned orders, or as a test.

use egui::{Button, Ui};
use sandtable_document::Edit;
use sandtable_engine::Setup;
use sandtable_model::KeyPath;
use sandtable_playtest::suite::test_entry;
use serde_json::Value;

use super::playback::Playback;
use super::script::Moment;
use crate::{ViewContext, widgets};

pub(super) fn show(ui: &mut Ui, cx: &ViewContext<'_>, playback: &mut Playback) {
    widgets::caption(ui, "Keep");
    ui.horizontal_wrapped(|ui| {
            let mut button = |is_enabled: bool, label: &str, name: &str, hint: &str| {
                let button = ui
                    .add_enabled(is_enabled, Button::new(label))
                    .accessible_name(name);
                button
                    .on_hover_text(hint)
                    .on_disabled_hover_text(hint)
                    .clicked()
            };
            let has_begun = playback.cursor() > 0;
            let hint = "Adds the orders that you gave by hand to orders.toml.";
            if button(
                !playback.own_orders().is_empty(),
                "My orders",
                "Keep my orders",
                hint,
            ) {
                keep_orders(cx, playback, with_own_orders(cx, playback));
            }
            let hint = "Replaces orders.toml with every side's orders, up to the end of this turn.";
            if button(has_begun, "All orders", "Keep all orders", hint) {
                keep_orders(cx, playback, orders_so_far(playback));
            }
            let hint = "Adds a test to tests/played.toml that expects the game to reach the end of this turn as it did.";
            if button(has_begun, "Test", "Keep as a test", hint) {
                keep_test(cx, playback);
            }
        });
    ui.add_space(6.0);
}

fn orders_path() -> KeyPath {
    KeyPath::of(["orders", "orders"])
}

fn orders_so_far(playback: &Playback) -> Vec<Value> {
    let last = u64::from(playback.snapshot().turn.0);
    let orders = playback.all_orders().into_iter().map(Value::from);
    orders
        .take_while(|order| order["turn"].as_u64() <= Some(last))
        .collect()
}

/// The planned orders, with the person's in place of those for the same unit and turn.
fn with_own_orders(cx: &ViewContext<'_>, playback: &Playback) -> Vec<Value> {
    let own: Vec<Value> = playback
        .own_orders()
        .iter()
        .cloned()
        .map(Value::from)
        .collect();
    let turn = |order: &Value| order["turn"].as_u64().unwrap_or(1);
    let is_replaced = |old: &Value| {
        let is_same_unit = |new: &Value| !new["unit"].is_null() && new["unit"] == old["unit"];
        own.iter()
            .any(|new| new == old || (turn(new) == turn(old) && is_same_unit(new)))
    };
    let planned = cx
        .get(&orders_path())
        .and_then(Value::as_array)
        .into_iter()
        .flatten();
    let mut orders: Vec<Value> = planned.filter(|old| !is_replaced(old)).cloned().collect();
    for new in own {
        let later = orders.iter().position(|old| turn(old) > turn(&new));
        orders.insert(later.unwrap_or(orders.len()), new);
    }
    orders
}

/// Writes the orders, and hands every side back to them.
fn keep_orders(cx: &ViewContext<'_>, playback: &mut Playback, orders: Vec<Value>) {
    let notice = format!(
        "orders.toml now has {}, which the sides follow from here.",
        widgets::counted(orders.len(), "order")
    );
    cx.edit("Keep orders", [Edit::set(orders_path(), orders)]);
    cx.notify(notice);
    playback.rewrite(Moment::After(playback.snapshot().turn), |script| {
        script.commanders.clear();
        script.by_hand.clear();
        script.actions.clear();
    });
}

fn keep_test(cx: &ViewContext<'_>, playback: &Playback) {
    let (turn, seed) = (playback.snapshot().turn, playback.script().seed);
    let game = playback.game_through(turn);
    let Some(test) = game.and_then(|game| test_entry(&game, &Setup::seeded(seed))) else {
        return cx.notify("A test needs a whole turn. Finish this one first.");
    };
    let tests = KeyPath::of(["tests/played", "tests"]);
    let id = cx
        .document
        .free_id(&tests, &format!("seed {seed} turn {turn}"));
    cx.edit("Keep as a test", [Edit::set(tests.key(&id), test)]);
    cx.notify(format!("Added the test `{id}` to tests/played.toml."));
}
