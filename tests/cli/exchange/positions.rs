//! Where units stand and arrive, as sheets give it.

use rust_xlsxwriter::{Workbook, XlsxError};
use sandtable_document::Edit;
use sandtable_exchange::{Foreign, best_system};
use sandtable_model::SYSTEMS;
use serde_json::{Value, json};

use super::workbench::Workbench;

fn with_map(system: &str, key: &str, value: Value) -> Workbench {
    let mut bench = Workbench::empty(system);
    let edit = Edit::Set(format!("map.{key}").parse().expect("a path"), value);
    bench.document.apply("Map", [edit]).expect("an edit");
    bench
}

#[test]
fn printed_hex_numbers_are_read_by_the_maps_numbering() {
    let numberings = [
        (json!({"style": "column-row"}), "0304", "0805"),
        (
            json!({"style": "row-column", "first_row": 0}),
            "303",
            "0408",
        ),
        (
            json!({"style": "column-row", "first_row": 20, "rows_up": true}),
            "0317",
            "0816",
        ),
        (json!({"style": "letters", "stagger_offset": 1}), "c4", "H6"),
        (json!({"style": "letters"}), "2 3", "\"[7, 4]\""),
    ];
    for system in ["bts", "asoc"] {
        for (numbering, hex, entry) in numberings.clone() {
            let mut bench = with_map(system, "numbering", numbering);
            let sheet = format!("Name,Hex,Arrives,Entry\nA,{hex},,\nB,,2,{entry}\nC,{entry},2,\n");
            bench.import("a.csv", &sheet);
            let units = &bench.forces()["units"];
            assert_eq!(units["a"]["at"], json!([2, 3]), "{sheet}");
            for late in ["b", "c"] {
                assert_eq!(
                    units[late]["arrives"],
                    json!({"turn": 2, "at": [7, 4]}),
                    "{sheet}"
                );
                assert!(units[late]["at"].is_null());
            }
        }
    }
}

#[test]
fn a_hex_number_may_have_lost_its_zero_to_a_spreadsheet() -> Result<(), XlsxError> {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet().write_row(0, 0, ["Name", "Hex"])?;
    sheet.write(1, 0, "A")?.write(1, 1, 304)?;
    let mut bench = with_map("bts", "numbering", json!({"style": "column-row"}));
    bench.import("a.xlsx", workbook.save_to_buffer()?);
    assert_eq!(bench.forces()["units"]["a"]["at"], json!([2, 3]));
    Ok(())
}

#[test]
fn a_number_that_the_map_lacks_is_named() {
    let bench = with_map("bts", "numbering", json!({"style": "column-row"}));
    let refusal = bench.refusal("a.csv", "Name,Hex\nA,0304\nB,9904\n");
    assert_eq!(
        refusal,
        "row 3, Hex: `9904` is not the number of a hex on the map"
    );
    let report = Workbench::empty("bts")
        .import("a.csv", "Name,Hex\nA,0304\n")
        .report;
    assert!(report.left_out.concat().contains("no [numbering]"));
}

#[test]
fn an_entry_is_one_of_the_maps_or_else_a_position() {
    let mut bench = with_map(
        "ecw",
        "entries",
        json!({"ford": {"name": "The Ford", "at": [1, 2]}}),
    );
    bench.import("a.csv", "Name,Arrives,Entry\nA,2,the ford\nB,3,10 20\n");
    let arrival = |bench: &Workbench, id: &str| bench.forces()["units"][id]["arrives"].clone();
    assert_eq!(arrival(&bench, "a"), json!({"turn": 2, "entry": "ford"}));
    assert_eq!(arrival(&bench, "b"), json!({"turn": 3, "at": [10, 20]}));
    let report = bench
        .import("a.csv", "Name,Arrives,Entry\nB,3,ford\n")
        .report;
    assert_eq!(arrival(&bench, "b"), json!({"turn": 3, "entry": "ford"}));
    assert!(report.cleared[0].starts_with("`arrives.at`"));
}

#[test]
fn a_location_is_read_only_if_the_map_has_it() {
    let sheet = "Name,Location\nA,The Mill\n";
    let mut bench = with_map("twtud", "locations", json!({"mill": {"name": "The Mill"}}));
    bench.import("a.csv", sheet);
    assert_eq!(bench.forces()["units"]["a"]["at"], "mill");
    let file = Foreign::read(&bench.write("a.csv", sheet), &bench.options).expect("a sheet");
    assert_eq!(best_system(&file, &bench.options).id(), "bts");
}

/// The arrivals that a VLB scenario's units A, B and C have from a sheet.
fn arrivals_from(sheet: &str) -> Value {
    let mut bench = Workbench::empty("vlb");
    bench.import("a.csv", sheet);
    json!(["a", "b", "c"].map(|id| bench.forces()["units"][id]["arrives"].clone()))
}

#[test]
fn an_arrival_by_the_clock_may_be_on_either_dial() {
    assert_eq!(
        arrivals_from("Name,Arrives\nA,12:05 a.m.\nB,12:30 PM\nC,3\n"),
        json!([{"time": "00:05"}, {"time": "12:30"}, {"turn": 3}])
    );
}

#[test]
fn a_hex_number_is_read_as_people_type_it_or_else_refused() {
    let mut bench = with_map("bts", "numbering", json!({"style": "column-row"}));
    for typed in ["03 04", "03.04", "3.04", "03-04", "304.0", "2; 3"] {
        bench.import("a.csv", format!("Name,Hex\nA,0101\nB,{typed}\n"));
        assert_eq!(bench.forces()["units"]["b"]["at"], json!([2, 3]), "{typed}");
    }
    for (typed, fault) in [
        ("3 4", "may be the hex 0304"),
        ("3.4", "may have lost a zero"),
    ] {
        let refusal = bench.refusal("a.csv", format!("Name,Hex\nA,0101\nB,{typed}\n"));
        assert!(refusal.contains(fault), "{refusal}");
    }
    let report = bench.import("a.csv", "Name,Hex\nB,0405\n").report;
    let updated = report.updated.concat();
    assert!(updated.contains(r#"from "0304" to "0405""#), "{updated}");
}

#[test]
fn one_of_turn_time_and_event_displaces_the_others_under_every_system() {
    for system in SYSTEMS {
        let mut bench = Workbench::empty(system.id());
        let event = Edit::set("scenario.events.alarm.name".parse().unwrap(), "The alarm");
        bench.document.apply("Event", [event]).expect("an edit");
        let moments = [
            ("3", json!({"turn": 3})),
            ("the alarm", json!({"event": "alarm"})),
            ("11:30", json!({"time": "11:30"})),
            ("alarm", json!({"event": "alarm"})),
            ("4", json!({"turn": 4})),
        ];
        for (typed, moment) in moments {
            bench.import(
                "a.csv",
                format!("Name,Arrives,Leaves,Worth\nA,{typed},{typed},2.5\n"),
            );
            let unit = &bench.forces()["units"]["a"];
            assert_eq!(
                [&unit["arrives"], &unit["leaves"]],
                [&moment; 2],
                "{system:?}"
            );
            assert_eq!(unit["worth"], 2.5);
        }
    }
}

#[test]
fn a_position_beside_an_event_is_where_the_unit_comes_on() {
    let mut bench = Workbench::empty("bts");
    bench.import("a.csv", "Name,Arrives event,Hex\nA,alarm,2; 3\n");
    let unit = &bench.forces()["units"]["a"];
    assert_eq!(unit["arrives"], json!({"event": "alarm", "at": [2, 3]}));
    assert!(unit["at"].is_null());
}

#[test]
fn an_arrival_may_be_a_time_with_no_colon() {
    assert_eq!(
        arrivals_from("Name,Arrives\nA,1330\nB,13.30\nC,13\n"),
        json!([{"time": "13:30"}, {"time": "13:30"}, {"turn": 13}])
    );
}

#[test]
fn a_unit_that_is_now_to_come_later_comes_on_where_it_stood() {
    let mut bench = Workbench::empty("ecw");
    bench.import("a.csv", "Name,Position\nA,\"45, 10\"\n");
    bench.import("a.csv", "Name,Arrives\nA,3\n");
    let unit = &bench.forces()["units"]["a"];
    assert_eq!(
        (&unit["at"], &unit["arrives"]),
        (&Value::Null, &json!({"turn": 3, "at": [45, 10]}))
    );
}
