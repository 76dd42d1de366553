//! Importing a corrected sheet over the first.

use sandtable_document::Edit;
use sandtable_exchange::{Choice, SheetFormat, export_forces};
use serde_json::json;

use super::workbench::{Workbench, fixture, outline};

/// The fixture, imported, with the militia placed and commented on by hand.
fn placed() -> Workbench {
    let mut bench = Workbench::empty("bts");
    bench.import("a.csv", fixture("levels.csv"));
    let text = bench.document.text("forces.toml").expect("forces");
    let text = text.replace("[units.militia]\n", "[units.militia] # late\nat = [3, 4]\n");
    bench
        .document
        .apply("Place", [Edit::Text("forces.toml".into(), text)])
        .expect("an edit");
    bench
}

#[test]
fn the_same_sheet_changes_nothing() {
    let import = placed().import("a.csv", fixture("levels.csv"));
    assert_eq!(import.edits, []);
    assert_eq!(import.report.unchanged, ["2 sides, 5 formations, 4 units"]);
}

#[test]
fn a_corrected_figure_changes_one_line_in_one_step() {
    let mut bench = placed();
    let before = bench
        .document
        .text("forces.toml")
        .expect("forces")
        .to_owned();
    let import = bench.import("a.csv", fixture("levels.csv").replace("624", "642"));
    assert_eq!(
        import.report.updated,
        ["1 unit", "`strength` of Militia from 624 to 642"]
    );
    assert_eq!(
        bench.document.text("forces.toml"),
        Some(&*before.replace("624", "642"))
    );
    bench.document.undo();
    assert_eq!(bench.document.text("forces.toml"), Some(&*before));
}

#[test]
fn a_unit_that_is_moved_or_respelt_keeps_its_id_and_position() {
    for (old, new, key, value) in [
        ("Reserve", "Rearguard", "formation", "rearguard"),
        ("Militia", "Milicia", "name", "Milicia"),
    ] {
        let mut bench = placed();
        bench.import("a.csv", fixture("levels.csv").replace(old, new));
        let units = &bench.forces()["units"];
        assert_eq!(units.as_object().map(|units| units.len()), Some(4));
        assert_eq!(
            (&units["militia"][key], &units["militia"]["at"]),
            (&json!(value), &json!([3, 4]))
        );
    }
}

#[test]
fn a_second_sheet_takes_no_units_from_the_first() {
    let mut bench = placed();
    let import = bench.import("b.csv", "Side,Corps,Name\nSouth,Vanguard,Militia\n");
    assert_eq!(import.report.made, ["1 formation, 1 unit"]);
    assert_eq!(bench.forces()["units"]["militia"]["formation"], "reserve");
}

#[test]
fn a_unit_that_the_sheet_has_lost_is_kept_and_named() {
    let sheet = fixture("levels.csv").replace("Militia", "Yeomanry");
    let notes = placed().import("a.csv", sheet).report.notes;
    assert_eq!(
        notes,
        ["the scenario keeps 1 unit that the file lacks: Militia"]
    );
}

#[test]
fn another_colonels_regiment_is_another_unit() {
    for (old, new) in [
        (
            "Lord Byrons Regiment of Foot",
            "Lord Astons Regiment of Foot",
        ),
        ("Hortons Horse", "Nortons Horse"),
        ("A Company", "B Company"),
        ("XXVII Corps", "XXVIII Corps"),
    ] {
        let sheet = |name| format!("Side,Brigade,Name\nR,A,Lifeguard\nR,A,{name}\n");
        let mut bench = Workbench::empty("ecw");
        bench.import("a.csv", sheet(old));
        assert_eq!(
            bench.import("a.csv", sheet(new)).report.made,
            ["1 unit"],
            "{new}"
        );
    }
}

#[test]
fn an_entry_with_no_name_is_found_by_its_id() {
    let mut bench = Workbench::empty("ecw");
    let sheet = "Side,Brigade,Name,Type\nR,A,Rupert's Horse,cavalry\n";
    bench.import("a.csv", sheet);
    let by_hand =
        "[formations.a]\nside = 'r'\n[units.ruperts-horse]\nformation = 'a'\ntype = 'cavalry'\n";
    let edit = Edit::Text("forces.toml".into(), by_hand.into());
    bench.document.apply("Write", [edit]).expect("an edit");
    assert_eq!(bench.import("a.csv", sheet).report.made, [""; 0]);
}

#[test]
fn subtotals_are_not_units() {
    let sheet = "Side,Brigade,Name,Type,Men\nR,A,Total Eclipse Troop,cavalry,100\nR,A,Subtotal,,100\n\
                 R,A total,,,100\nP,B,Essex,cavalry,300\n,,Total Parliament,,300\n,,Grand total,,400\n";
    let import = Workbench::empty("ecw").import("a.csv", sheet);
    assert_eq!(
        outline(&import),
        "[R] .{A} ..Total Eclipse Troop [P] .{B} ..Essex"
    );
}

const BRIGADES: &str =
    "Side,Brigade,Name,Men\nBlue,Alder,1st Battalion,640\nBlue,Birch,Rifles,500\n";

#[test]
fn a_sheet_of_one_formation_takes_no_namesake_from_another() {
    for formation in ["Birch", "Cedar"] {
        let mut bench = Workbench::empty("bts");
        bench.import("a.csv", BRIGADES);
        let alders = bench.forces()["units"]["1st-battalion"].clone();
        let sheet = format!(
            "Side,Brigade,Name,Men\nBlue,Birch,Rifles,500\nBlue,{formation},1st Battalion,310\n"
        );
        let report = bench.import("b.csv", sheet).report;
        assert!(report.made[0].ends_with("1 unit") && report.updated.is_empty());
        assert_eq!(bench.forces()["units"]["1st-battalion"], alders);
    }
}

#[test]
fn a_unit_that_changes_formation_or_side_is_named() {
    let mut bench = Workbench::empty("bts");
    bench.import("a.csv", format!("{BRIGADES}Blue,Alder,Guards,1\n"));
    let moved = format!(
        "{}Blue,Alder,Guards,1\n",
        BRIGADES.replace("Alder", "Birch")
    );
    let report = bench.import("a.csv", moved).report;
    assert_eq!(
        report.updated,
        ["1 unit", "moved 1st Battalion from Alder to Birch"]
    );
    let report = bench
        .import("b.csv", "Side,Brigade,Id,Name\nRed,Thorn,guards,Foot\n")
        .report;
    assert_eq!(
        report.updated,
        [
            "1 unit",
            "moved Guards from Alder to thorn",
            r#"`name` of Guards from "Guards" to "Foot""#
        ]
    );
}

#[test]
fn a_list_with_no_formations_updates_units_where_they_stand() {
    for (header, side) in [("Side,", "Blue,"), ("", "")] {
        let mut bench = Workbench::empty("bts");
        bench.import("a.csv", BRIGADES.replace("Rifles", "1st Battalion"));
        let sheet = format!("{header}Name,Men\n{side}1st Battalion,1\n{side}1st Battalion,2\n");
        let report = bench.import("b.csv", sheet).report;
        let units = bench.forces()["units"].as_object().expect("units").values();
        let units: Vec<_> = units
            .map(|unit| json!([unit["formation"], unit["strength"]]))
            .collect();
        assert_eq!(json!(units), json!([["alder", 1], ["birch", 2]]));
        assert!(report.notes[0].contains("`1st Battalion` is taken to be 1st Battalion of Alder"));
    }
}

#[test]
fn an_older_export_deletes_nothing_unless_blanks_are_to_clear() {
    let set = |path: &str, value| Edit::Set(path.parse().expect("a path"), value);
    for (name, format) in [("a.csv", SheetFormat::Csv), ("a.xlsx", SheetFormat::Xlsx)] {
        let mut bench = Workbench::empty("bts");
        bench.import("a.csv", BRIGADES);
        let commander = set("forces.formations.alder.commander", json!({}));
        bench.document.apply("Edit", [commander]).expect("an edit");
        let system = bench.document.system().expect("a system");
        let sheet = export_forces(system, bench.document.merged(), format).expect("a sheet");
        let mut older = bench.forces().clone();
        let since = [
            set("forces.units.rifles.attack", json!(5)),
            set("forces.units.rifles.at", json!([1, 2])),
            set("forces.formations.alder.commander.name", json!("Ash")),
            set("forces.formations.birch.parent", json!("alder")),
        ];
        bench.document.apply("Edit", since).expect("edits");

        let import = bench.import(name, &sheet);
        assert_eq!(import.edits, []);
        let notes = [
            "1 blank passed over, so `attack` stays as it is in Rifles",
            "1 blank passed over, so `commander.name` stays as it is in Alder",
            "1 blank passed over, so `parent` stays as it is in Birch",
            "1 blank passed over, so `at` stays as it is in Rifles",
        ];
        assert_eq!(import.report.notes, notes);
        assert!(import.report.choices.contains(&Choice::ClearBlanks));

        bench.options.clear_blanks = true;
        let cleared = [
            "`attack` of Rifles",
            "`commander.name` of Alder",
            "`parent` of Birch",
        ];
        assert_eq!(bench.import(name, &sheet).report.cleared, cleared);
        older["units"]["rifles"]["at"] = json!([1, 2]);
        assert_eq!(*bench.forces(), older);
    }
}

#[test]
fn a_blank_parent_is_not_kept_if_that_would_make_a_circle() {
    let sheet =
        |a, b| format!("kind,id,side,parent\nside,s,,\nformation,a,s,{a}\nformation,b,s,{b}\n");
    let mut bench = Workbench::empty("bts");
    bench.import("a.csv", sheet("b", ""));
    let report = bench.import("a.csv", sheet("", "a")).report;
    assert_eq!(report.cleared, ["`parent` of a"]);
    assert_eq!(bench.forces()["formations"]["b"]["parent"], "a");
}

#[test]
fn changed_values_are_named_up_to_a_limit_and_lost_ones_first() {
    let sheet = |cells: &str| {
        let rows = (1..=25).map(|number| format!("Foot {number},{cells}\n"));
        format!("Name,Attack,Men\n{}", String::from_iter(rows))
    };
    let mut bench = Workbench::empty("bts");
    bench.import("a.csv", sheet(",800"));
    let updated = bench.import("a.csv", sheet("3,600")).report.updated;
    assert_eq!(updated[25], "`strength` of Foot 25 from 800 to 600");
    assert_eq!(
        updated[40..],
        ["`attack` of Foot 15 set to 3", "and 10 more values"]
    );
}

#[test]
fn namesakes_that_are_sorted_anew_keep_their_values() {
    for (header, place) in [("Side,Brigade,", "Blue,A,"), ("", "")] {
        for (rows, strengths) in [
            (vec![200, 800], vec![800, 200]),
            (vec![200], vec![800, 200]),
            (vec![50, 200, 800], vec![800, 200, 50]),
            // One match is as likely to be a correction.
            (vec![200, 150], vec![200, 150]),
        ] {
            let mut bench = Workbench::empty("bts");
            bench.import(
                "a.csv",
                "Side,Brigade,Name,Men\nBlue,A,Militia,800\nBlue,A,Militia,200\n",
            );
            let lines = rows.iter().map(|men| format!("{place}Militia,{men}\n"));
            bench.import(
                "a.csv",
                format!("{header}Name,Men\n{}", String::from_iter(lines)),
            );
            let units = bench.forces()["units"].as_object().expect("units").values();
            let units: Vec<_> = units.map(|unit| &unit["strength"]).collect();
            assert_eq!(json!(units), json!(strengths), "{header}{rows:?}");
        }
    }
}
