//! Edits to a mod go to the mod alone.

use sandtable_document::{Edit, Origin};
use serde_json::json;

use crate::{contents, fixtures, open, path, problems, text};

#[test]
fn each_value_knows_its_layer() {
    let scratch = fixtures();
    let document = open(&scratch, "stoke-lane-thorny");
    for (at, origin) in [
        (
            "rules.terrain.hedge.penalty_cm.pike-and-shot",
            Origin::Overridden,
        ),
        ("forces.units.townsmen.name", Origin::Own),
        ("forces.units.clubmen.name", Origin::Inherited),
        ("rules.types.cavalry.move", Origin::Default),
        ("forces.units.trained-band", Origin::Unset),
    ] {
        assert_eq!(document.origin(&path(at)), origin, "{at}");
    }
}

#[test]
fn an_override_holds_only_what_differs_and_a_reset_takes_it_away() {
    let scratch = fixtures();
    let mut document = open(&scratch, "stoke-lane-thorny");
    let original = contents(&document);
    let clubmen = path("forces.units.clubmen");
    let mut unit = document.get(&clubmen).unwrap().clone();
    unit["at"] = json!([50, 12]);
    document
        .apply("Move", [Edit::Set(clubmen.clone(), unit)])
        .unwrap();
    assert!(
        text(&document, "forces.toml")
            .ends_with("at = [185, 90]\n\n[units.clubmen]\nat = [50, 12]\n")
    );

    document
        .apply("Reset", [Edit::Reset(clubmen.key("at"))])
        .unwrap();
    assert_eq!(contents(&document), original);
    assert_eq!(document.get(&clubmen.key("at")), Some(&json!([45, 10])));
}

#[test]
fn deleting_an_inherited_unit_lists_it_and_drops_its_orders() {
    let scratch = fixtures();
    let mut document = open(&scratch, "stoke-lane-thorny");
    let clubmen = path("forces.units.clubmen");
    document
        .apply("Lift", [Edit::Remove(clubmen.key("at"))])
        .unwrap();
    document
        .apply("Delete", document.deleting(std::slice::from_ref(&clubmen)))
        .unwrap();
    assert!(
        text(&document, "scenario.toml")
            .ends_with("remove = [\"forces.units.trained-band\", \"forces.units.clubmen\"]\n")
    );
    assert_eq!(
        document.merged()["orders"]["orders"]
            .as_array()
            .unwrap()
            .len(),
        4
    );
    assert_eq!(document.text("orders.toml"), None);
    assert_eq!(problems(&document), [""; 0]);

    document
        .apply(
            "Restore",
            [
                Edit::Reset(clubmen),
                Edit::Reset(path("forces.units.trained-band")),
            ],
        )
        .unwrap();
    assert!(!text(&document, "scenario.toml").contains("remove"));
    assert_eq!(
        document.merged()["orders"]["orders"]
            .as_array()
            .unwrap()
            .len(),
        5
    );
}

#[test]
fn a_new_order_does_not_copy_the_inherited_ones() {
    let scratch = fixtures();
    let mut document = open(&scratch, "stoke-lane-thorny");
    let order = json!({ "turn": 1, "unit": "townsmen", "move": [[1, 2]] });
    document
        .apply("Order", [Edit::Push(path("orders.orders"), order)])
        .unwrap();
    assert_eq!(
        text(&document, "orders.toml"),
        "[[orders]]\nturn = 1\nunit = \"townsmen\"\nmove = [[1, 2]]\n"
    );
}

#[test]
fn a_mod_writes_a_new_shape_whole_and_removes_a_key_that_an_entry_loses() {
    let scratch = fixtures();
    let mut document = open(&scratch, "stoke-lane-thorny");
    let pond = json!({ "terrain": "hedge", "area": [[0, 0], [9, 0], [9, 9]] });
    let edits = [
        Edit::Set(path("map.features.long-hedge"), pond),
        Edit::Remove(path("forces.units.clubmen.name")),
    ];
    document.apply("Change", edits).unwrap();
    assert_eq!(
        text(&document, "map.toml"),
        "[features.long-hedge]\nterrain = \"hedge\"\narea = [[0, 0], [9, 0], [9, 9]]\n"
    );
    let removed = ["forces.units.trained-band", "forces.units.clubmen.name"];
    assert_eq!(document.removed(), removed.map(path));
}

#[test]
fn a_mod_saved_elsewhere_still_finds_its_base() {
    let scratch = fixtures();
    let mut document = open(&scratch, "stoke-lane-thorny");
    document
        .save_as(&scratch.path().join("mods/thorny"))
        .unwrap();
    assert_eq!(document.bases(), ["../../stoke-lane"]);
    assert_eq!(problems(&open(&scratch, "mods/thorny")), [""; 0]);
}

#[test]
fn mending_the_format_of_an_open_mod_brings_in_its_base() {
    let scratch = fixtures();
    let heading = scratch.path().join("stoke-lane-thorny/scenario.toml");
    let newer = std::fs::read_to_string(&heading)
        .unwrap()
        .replace("format = 1", "format = 99");
    std::fs::write(&heading, newer).unwrap();
    let mut document = open(&scratch, "stoke-lane-thorny");
    let inherited = path("forces.units.clubmen.name");
    assert_eq!(document.origin(&inherited), Origin::Unset);
    document
        .apply("Mend", [Edit::set(path("scenario.format"), 1)])
        .unwrap();
    assert_eq!(document.origin(&inherited), Origin::Inherited);
    document.undo();
    assert_eq!(document.origin(&inherited), Origin::Unset);
}

#[test]
fn an_entry_that_has_only_lost_a_key_is_changed_and_a_reset_restores_it() {
    let scratch = fixtures();
    let mut document = open(&scratch, "stoke-lane-thorny");
    let (original, clubmen) = (contents(&document), path("forces.units.clubmen"));
    let clear = Edit::Remove(clubmen.key("name"));
    document.apply("Clear", [clear]).unwrap();
    assert_eq!(document.origin(&clubmen), Origin::Overridden);
    let reset = Edit::Reset(clubmen.clone());
    document.apply("Reset", [reset]).unwrap();
    assert_eq!(document.origin(&clubmen), Origin::Inherited);
    assert_eq!(contents(&document), original);
}
