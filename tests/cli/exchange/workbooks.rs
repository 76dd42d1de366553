//! A workbook is read as a spreadsheet shows it, in every format.

use std::fs;

use rust_xlsxwriter::{Format, Formula, Workbook, XlsxError};
use sandtable_exchange::Choice;
use serde_json::json;

use super::workbench::{Workbench, outline};
use crate::sandbox::repository;

/// One workbook in each format.
fn in_each_format(stem: &str) -> impl Iterator<Item = (String, Vec<u8>)> {
    ["fods", "ods", "xlsx", "xls"]
        .into_iter()
        .map(move |format| {
            let name = format!("{stem}.{format}");
            let bytes = fs::read(repository("tests/fixtures/exchange").join(&name));
            (name, bytes.expect("a fixture"))
        })
}

fn shown() -> impl Iterator<Item = (String, Vec<u8>)> {
    in_each_format("shown")
}

/// A workbook of text cells. Each tab is given as its name and its rows in CSV.
fn tabs(tabs: &[(&str, &str)]) -> Workbook {
    let mut workbook = Workbook::new();
    for (name, rows) in tabs {
        let sheet = workbook.add_worksheet().set_name(*name).expect("a name");
        for (row, cells) in (0..).zip(rows.lines()) {
            sheet.write_row(row, 0, cells.split(',')).expect("a row");
        }
    }
    workbook
}

fn saved(mut workbook: Workbook) -> Vec<u8> {
    workbook.save_to_buffer().expect("a workbook")
}

#[test]
fn cells_are_what_is_shown_and_what_is_hidden_is_reported() {
    for (name, bytes) in shown() {
        let mut bench = Workbench::empty("bts");
        let import = bench.import(&name, bytes);
        let tree = "[Blue] .{Alder} ..Füsiliers ..Стрелки [Red] .{Thorn} ..Thorn Guards";
        assert_eq!(outline(&import), tree, "{name}");
        let units = bench.forces()["units"].as_object().expect("units");
        let expected = [
            json!({
                "name": "Füsiliers", "formation": "alder", "type": "infantry", "strength": 1149,
                "loss_tolerance": 35, "motorized": true, "label": "007", "notes": "26 August 1914",
            }),
            json!({
                "name": "Стрелки", "formation": "alder", "type": "infantry", "strength": 700,
                "label": "50%", "notes": "1:30 PM",
            }),
            json!({"name": "Thorn Guards", "formation": "thorn", "type": "infantry", "strength": 390}),
        ];
        assert_eq!(Vec::from_iter(units.values().cloned()), expected, "{name}");
        let left_out = [
            "1 column, hidden: Attack",
            "3 sheets, hidden: Times, Faults, Joined",
            "1 row, hidden or filtered out: row 3",
            "1 cell, showing #N/A: F4",
        ];
        assert_eq!(import.report.left_out, left_out, "{name}");
        assert!(import.report.choices.contains(&Choice::Hidden));
    }
}

#[test]
fn what_is_hidden_is_read_when_it_is_asked_for() {
    for (name, bytes) in shown() {
        let mut bench = Workbench::empty("bts");
        bench.options.columns = vec![("attack".into(), "Attack".into())];
        bench.import(&name, &bytes);
        let units = &bench.forces()["units"];
        assert_eq!(units["fusiliers"]["attack"], 9, "{name}");
        assert!(units["ghosts"].is_null(), "{name}");

        let mut bench = Workbench::empty("bts");
        bench.options.hidden = true;
        bench.import(&name, &bytes);
        let units = &bench.forces()["units"];
        assert_eq!(units["fusiliers"]["attack"], 9, "{name}");
        assert_eq!(units["ghosts"]["formation"], "alder", "{name}");
    }
}

#[test]
fn a_time_is_the_time_that_is_shown() {
    for (name, bytes) in shown() {
        let mut bench = Workbench::empty("vlb");
        bench.options.sheets = vec!["times".into()];
        bench.import(&name, bytes);
        for (unit, time) in [("foot", "13:30"), ("guns", "25:00"), ("horse", "09:05:07")] {
            let arrives = &bench.forces()["units"][unit]["arrives"];
            assert_eq!(*arrives, json!({ "time": time }), "{name}");
        }
    }
}

#[test]
fn an_error_a_percentage_or_a_date_is_no_figure() {
    for (name, bytes) in shown() {
        let mut bench = Workbench::empty("bts");
        bench.options.sheets = vec!["Faults".into()];
        let faults = "row 2, Notes: `#DIV/0!` is the error of a formula, in C2\n\
            row 3, Men: `100%` is a percentage, and the field is not\n\
            row 4, Men: `7 February 2026` is a date or a time in the spreadsheet";
        assert_eq!(bench.refusal(&name, bytes), faults, "{name}");
    }
    let refusal = Workbench::empty("bts").refusal("a.csv", "Name\n#REF!\n");
    assert!(refusal.contains("the error of a formula"), "{refusal}");
}

#[test]
fn a_workbook_that_is_cut_short_or_damaged_is_refused_or_read() {
    for (name, bytes) in shown() {
        let bench = Workbench::empty("bts");
        let refusal = bench.refusal(&name, &bytes[..bytes.len() / 2]);
        assert!(refusal.contains("workbook"), "{refusal}");
        for at in (0..bytes.len()).step_by(bytes.len() / 60) {
            let mut damaged = bytes.clone();
            damaged[at] ^= 0xff;
            if let Ok(import) = bench.plan(&name, damaged) {
                assert!(!import.tree.is_empty());
            }
        }
    }
}

#[test]
fn a_formula_with_no_result_clears_nothing_and_is_named() -> Result<(), XlsxError> {
    let mut bench = Workbench::empty("bts");
    bench.import("a.csv", "Name,Men\nFoot,640\n");
    bench.options.clear_blanks = true;
    // Libraries write no result, or else 0.
    for result in ["", "0"] {
        let mut workbook = tabs(&[("Army", "Name,Men\nFoot")]);
        let sheet = workbook.worksheet_from_index(0)?;
        sheet.set_formula_result_default(result);
        sheet.write(1, 1, Formula::new("=640+60"))?;
        let import = bench.import("a.xlsx", saved(workbook));
        assert_eq!(import.edits, []);
        let left_out = import.report.left_out.concat();
        assert!(left_out.contains("no saved result") && left_out.ends_with(": B2"));
    }
    let mut workbook = tabs(&[("Army", "Name,Men\n,1")]);
    let sheet = workbook.worksheet_from_index(0)?;
    sheet.write(1, 0, Formula::new("=B1"))?;
    let refusal = bench.refusal("a.xlsx", saved(workbook));
    assert!(refusal.contains("no saved result, in A2"), "{refusal}");
    Ok(())
}

#[test]
fn the_zero_that_xls_may_have_for_a_formulas_text_is_no_name() {
    for (name, bytes) in shown() {
        let mut bench = Workbench::empty("bts");
        bench.options.sheets = vec!["Joined".into()];
        if name == "shown.xls" {
            assert!(
                bench
                    .refusal(&name, bytes)
                    .contains("no saved result, in A2")
            );
        } else {
            assert!(outline(&bench.import(&name, bytes)).ends_with("..AB"));
        }
    }
}

#[test]
fn a_hidden_sheet_is_not_read_however_good_it_looks() -> Result<(), XlsxError> {
    let mut workbook = tabs(&[
        ("First try", "Side,Name,Men\nA,Old,1"),
        ("Forces", "Name\nNew"),
    ]);
    workbook.worksheet_from_index(1)?.set_active(true);
    workbook.worksheet_from_index(0)?.set_hidden(true);
    let import = Workbench::empty("bts").import("a.xlsx", saved(workbook));
    assert_eq!(outline(&import), "[Unnamed side] .{Unattached} ..New");
    Ok(())
}

#[test]
fn sheets_with_the_same_columns_are_sides() {
    let workbook = saved(tabs(&[
        ("Blue", "Brigade,Name,Men\nAlder,Rifles,640"),
        (
            "Red",
            "Men,Name,Brigade,Notes\n700,Guards,Thorn,\nlots,Militia,Thorn,",
        ),
        ("Red (2)", "Brigade,Name,Men\nThorn,Guards,1"),
        ("Leaders", "Brigade,Name\nAlder,Smith"),
    ]));
    let mut bench = Workbench::empty("bts");
    let refusal = bench.refusal("a.xlsx", &workbook);
    assert_eq!(refusal, "row 3 of Red, Men: `lots` is not a number");
    bench.rename("lots", "390");
    let import = bench.import("a.xlsx", &workbook);
    let red = "[Red] .{Thorn} ..Guards ..Militia";
    assert_eq!(
        outline(&import),
        format!("[Blue] .{{Alder}} ..Rifles {red}")
    );
    assert_eq!(bench.forces()["units"]["guards"]["strength"], 700);
    assert_eq!(
        import.report.left_out,
        [
            "1 sheet, named like a spare copy: Red (2)",
            "1 sheet, with other columns than Red: Leaders"
        ]
    );

    let mut bench = Workbench::empty("bts");
    bench.rename("lots", "390");
    bench.options.sheets = vec!["Red".into()];
    assert_eq!(outline(&bench.import("a.xlsx", &workbook)), red);
}

#[test]
fn sheets_that_share_a_side_are_read_together_only_if_asked() {
    let (foot, horse) = ("Side,Name\nA,Foot", "Side,Name\nA,Horse");
    let units = |second: &str, sheets: &[&str]| {
        let mut bench = Workbench::empty("bts");
        bench.options.sheets = sheets.iter().map(|&name| name.into()).collect();
        outline(&bench.import("a.xlsx", saved(tabs(&[("1805", foot), ("1806", second)]))))
    };
    assert_eq!(units(horse, &[]), "[A] .{Unattached} ..Foot");
    assert_eq!(
        units(horse, &["1805", "1806"]),
        "[A] .{Unattached} ..Foot ..Horse"
    );
    assert_eq!(
        units("Side,Name\nB,Horse", &[]),
        "[A] .{Unattached} ..Foot [B] .{Unattached} ..Horse"
    );
}

#[test]
fn a_lone_sheet_that_is_named_for_a_side_is_on_it() {
    let mut bench = Workbench::empty("bts");
    bench.import("a.csv", "Side,Name\nBlue,Foot\nRed,Horse\n");
    let import = bench.import(
        "a.xlsx",
        saved(tabs(&[("Red", "Brigade,Name\nThorn,Guards")])),
    );
    assert_eq!(outline(&import), "[Red] .{Thorn} ..Guards");
}

#[test]
fn a_filtered_export_with_hidden_ids_updates_its_own_units() -> Result<(), XlsxError> {
    let rows = "kind,id,name,side,parent,strength\nside,1,Blue,1,,\nformation,2,Alder,1,,\n\
        unit,a,Foot,1,2,640";
    let mut bench = Workbench::empty("bts");
    bench.import("a.csv", rows);
    let mut workbook = tabs(&[("Forces", &rows.replace("640", "700"))]);
    let sheet = workbook.worksheet_from_index(0)?;
    sheet.set_column_range_hidden(0, 1)?;
    sheet.set_row_hidden(1)?.set_row_hidden(2)?;
    let report = bench.import("a.xlsx", saved(workbook)).report;
    assert_eq!(
        (report.made, report.updated),
        (
            vec![],
            vec![
                "1 unit".to_owned(),
                "`strength` of Foot (a) from 640 to 700".to_owned()
            ]
        )
    );
    Ok(())
}

#[test]
fn a_header_of_two_rows_is_no_unit() -> Result<(), XlsxError> {
    let mut workbook = tabs(&[("Army", ",,Losses\n,,Killed,Hurt\nA,Foot,1,2")]);
    let sheet = workbook.worksheet_from_index(0)?;
    sheet.merge_range(0, 0, 1, 0, "Side", &Format::new())?;
    sheet.merge_range(0, 1, 1, 1, "Name", &Format::new())?;
    let import = Workbench::empty("bts").import("a.xlsx", saved(workbook));
    assert_eq!(outline(&import), "[A] .{Unattached} ..Foot");
    Ok(())
}

#[test]
fn footnote_marks_and_what_is_struck_through_are_no_part_of_a_value() {
    for (name, bytes) in in_each_format("marked") {
        let mut bench = Workbench::empty("bts");
        let report = bench.import(&name, bytes).report;
        let units = bench.forces()["units"].as_object().expect("units").values();
        let units = units.map(|unit| json!([unit["name"], unit["strength"], unit["attack"]]));
        let expected = json!([["Foot", 800, 4], ["Horse", 450, 4], ["Guns", 90, null]]);
        assert_eq!(json!(Vec::from_iter(units)), expected, "{name}");
        let left_out = [
            "1 sheet, with other columns than Army: Wings",
            "1 row, struck through: row 4",
            "1 cell, struck through: C5",
            "the text that is struck through in these cells: B3",
            "1 footnote mark, raised beside a figure: B2",
        ];
        assert_eq!(report.left_out, left_out, "{name}");
        assert!(
            report.notes[0].ends_with("has the whole value: C3"),
            "{name}"
        );
    }
}

#[test]
fn a_strength_that_is_merged_over_two_units_is_refused() {
    for (name, bytes) in in_each_format("marked") {
        let mut bench = Workbench::empty("bts");
        bench.options.sheets = vec!["Wings".into()];
        let refusal = bench.refusal(&name, bytes);
        assert!(
            refusal.starts_with("row 3, Men: `1000` is merged"),
            "{refusal}"
        );
    }
}

#[test]
fn the_old_guard_is_no_old_draft() {
    let names = [
        "Old Guard",
        "Red",
        "Old Red",
        "Old draft",
        "Blue (old)",
        "Draft 2",
    ];
    let workbook = tabs(&names.map(|name| (name, "Name,Men\nFoot,800")));
    let import = Workbench::empty("bts").import("a.xlsx", saved(workbook));
    assert_eq!(
        outline(&import),
        "[Old Guard] .{Unattached} ..Foot [Red] .{Unattached} ..Foot"
    );
    let spare = "4 sheets, named like a spare copy: Old Red, Old draft, Blue (old), Draft 2";
    assert_eq!(import.report.left_out, [spare]);
}

#[test]
fn a_second_header_is_refused_only_on_a_sheet_that_is_read() {
    let stacked = "Name,Men,Move\nFoot,800,12\nName,Move,Men\nHorse,24,100";
    let workbook = saved(tabs(&[
        ("Blue", "Name,Men,Move\nGuns,9,6"),
        ("Red", stacked),
    ]));
    let mut bench = Workbench::empty("ecw");
    let refusal = bench.refusal("a.xlsx", &workbook);
    assert!(
        refusal.starts_with("row 3 of Red is a second header"),
        "{refusal}"
    );
    bench.options.sheets = vec!["Blue".into()];
    let report = bench.import("a.xlsx", &workbook).report;
    assert_eq!(report.left_out, ["1 sheet, not asked for: Red"]);
}
