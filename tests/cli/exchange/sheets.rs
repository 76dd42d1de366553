//! Orders of battle as people keep them.

use rust_xlsxwriter::{Format, Workbook};
use sandtable_exchange::{Choice, Foreign, best_system};
use serde_json::json;

use super::workbench::{Workbench, fixture, outline};

const LEVELS: &str = "[North] .{I Corps} ..{1st Division} ...Füsiliers ...Guards \
    .{II Corps} ..{1st Division} ...Guards [South] .{Reserve} ..Militia";

fn tree(sheet: &str) -> String {
    outline(&Workbench::empty("bts").import("a.csv", sheet))
}

#[test]
fn a_column_a_level_gives_a_scenario_that_checks_clean() {
    let mut bench = Workbench::empty("bts");
    let import = bench.import("a.csv", fixture("levels.csv"));
    assert_eq!(outline(&import), LEVELS);
    assert_eq!(import.report.made, ["2 sides, 5 formations, 4 units"]);
    let unit = json!({"name": "Füsiliers", "formation": "1st-division", "type": "infantry", "strength": 1149, "attack": 2.5});
    assert_eq!(bench.forces()["units"]["fusiliers"], unit);
    assert_eq!(bench.forces()["formations"]["reserve"]["echelon"], "corps");
    assert_eq!(bench.errors(), [""; 0]);
}

#[test]
fn a_sheet_as_it_is_really_saved_gives_what_a_clean_one_gives() {
    let clean = fixture("levels.csv");
    let (header, rows) = clean.split_once('\n').expect("a header");
    let continental = clean.replace(',', ";").replace('.', ",");
    let utf_16 = format!("\u{feff}{}", clean.replace(',', "\t"));
    let saved = [
        format!(
            "\u{feff}Order of battle, June;;\r\n\r\n{}",
            continental.replace('\n', "\r\n")
        ),
        continental.replace("1149", "1.149"),
        format!("sep=|\n{}", clean.replace(',', "|")),
        clean
            .replace("1149", "\"1,149\"")
            .replace("infantry", " Infantry "),
        clean.replace("South,", &format!(",,,\n{header}\nSouth,")),
        format!("SIDE,corps, Division ,unit_name,Unit Type,STRENGTH,attack\n{rows}"),
        clean
            .replace("North,II", "Ｎo\u{301}rth.,II")
            .replace("962", "９６２"),
        format!("{clean}Total,,,,,3335,\n----\nSource: the muster rolls\n"),
        clean.replace("North,II", ",II").replace(",,", ",-,"),
    ];
    let saved = saved.map(String::into_bytes).into_iter();
    let mut expected = Workbench::empty("bts");
    expected.import("a.csv", &clean);
    for sheet in saved.chain([utf_16.encode_utf16().flat_map(u16::to_le_bytes).collect()]) {
        let mut bench = Workbench::empty("bts");
        bench.import("a.csv", &sheet);
        assert_eq!(
            bench.forces(),
            expected.forces(),
            "{}",
            String::from_utf8_lossy(&sheet)
        );
    }
}

#[test]
fn numbered_levels_make_a_row_with_zeros_that_formation() {
    let sheet = "Name,Side,Corps,Division,Battalion\nFoot,1,1,1,1\nLeft,1,1,1,0\nFirst,1,1,0,0\n\
        Guns,1,1,0,1\nThe Army,1,0,0,0\nHorse,2,1,1,1\n";
    let expected = "[Side 1] .{The Army} ..{First} ...{Left} ....Foot ...Guns \
        [Side 2] .{Corps 1} ..{Division 1} ...Horse";
    assert_eq!(tree(sheet), expected);
    assert_eq!(
        tree(&sheet.replace(",1", ",1.0").replace(",0", ",0.0")),
        expected
    );
}

#[test]
fn a_parent_column_takes_ids_or_names() {
    let by_id = "id,name,parent,side\n3,Foot,2.0,\n2,Left,1,\n1,Army,,North\n";
    assert_eq!(tree(by_id), "[North] .{Army} ..{Left} ...Foot");
    let by_name =
        "name,formation,side\nLeft,Army,North\nFoot,Left,North\nLeft,,South\nFoot,Left,South\n";
    assert_eq!(
        tree(by_name),
        "[North] .{Army} ..{Left} ...Foot [South] .{Left} ..Foot"
    );
}

#[test]
fn a_bare_list_keeps_blank_and_repeated_names() {
    let sheet = "Name,Strength\nFoot,1\nFoot,2\n,3\n";
    assert_eq!(
        tree(sheet),
        "[Unnamed side] .{Unattached} ..Foot ..Foot ..unit"
    );
}

#[test]
fn figures_that_match_their_headers_are_no_header() {
    assert!(tree("Name,1,2,3\nFoot,1,2,3\n").ends_with("..Foot"));
}

#[test]
fn any_column_feeds_any_field_and_values_are_renamed() {
    let mut bench = Workbench::empty("ecw");
    let columns = [
        ("name", "who"),
        ("type", "ARM"),
        ("quality", "Grade"),
        ("x", "East"),
        ("y", "South"),
    ];
    bench.options.columns = columns
        .map(|(field, column)| (field.into(), column.into()))
        .into();
    bench.rename("horse", "cavalry");
    bench.rename("Grade:Elite", "5");
    let sheet =
        "Who,Arm,Grade,East,South,Source,Arm\nHorse,Horse,Elite,12.5,30,p. 4,left\n,,,,,p. 5,\n";
    let report = bench.import("a.csv", sheet).report;
    let unit = json!({"name": "Horse", "formation": "unattached", "type": "cavalry", "quality": 5, "at": [12.5, 30]});
    assert_eq!(bench.forces()["units"], json!({ "horse": unit }));
    let left_out = [
        "2 columns, not used: Source, Arm (2)",
        "1 row, blank in the columns that are used: row 3",
    ];
    assert_eq!(report.left_out, left_out);
}

#[test]
fn an_unknown_type_is_made_like_its_arm() {
    let mut bench = Workbench::empty("ecw");
    bench.import(
        "a.csv",
        "Side,Name,Type\nA,One,Light Horse\nB,Two,light-horse\n",
    );
    let made = json!({"name": "Light Horse", "like": "cavalry"});
    assert_eq!(
        bench.document.merged()["rules"]["types"]["light-horse"],
        made
    );
    assert_eq!(bench.errors(), [""; 0]);
}

#[test]
fn a_workbook_gives_its_best_sheet_with_merged_cells_filled()
-> Result<(), rust_xlsxwriter::XlsxError> {
    let mut workbook = Workbook::new();
    workbook
        .add_worksheet()
        .set_name("Cover")?
        .write(0, 0, "My army")?;
    let sheet = workbook.add_worksheet();
    sheet.write_row(2, 1, ["Side", "Corps", "Name", "Attack"])?;
    sheet.merge_range(3, 1, 4, 1, "North", &Format::new())?;
    sheet.merge_range(3, 2, 4, 2, "First", &Format::new())?;
    sheet
        .write_column(3, 3, ["Foot", "Guns"])?
        .write(3, 4, 1.125)?;
    let mut bench = Workbench::empty("bts");
    let import = bench.import("a.xlsx", workbook.save_to_buffer()?);
    assert_eq!(outline(&import), "[North] .{First} ..Foot ..Guns");
    assert_eq!(bench.forces()["units"]["foot"]["attack"], 1.125);
    assert_eq!(import.report.left_out, ["1 sheet, with no table: Cover"]);
    Ok(())
}

#[test]
fn a_fault_is_named_with_its_place() {
    let bench = Workbench::empty("bts");
    let faults = [
        (
            "Name,Strength\r\n\r\nFoot,1\r\nGuns,lots\r\n",
            "row 4, Strength: `lots` is not a number",
        ),
        (
            "Name,Strength\nFoot,0\nGuns,1\n",
            "row 2, Strength: `0` is less than 1",
        ),
        (
            "Name;Attack\nFoot;1,250\n",
            "may be thousands or a fraction",
        ),
        (
            "Name;Men;Attack\nFoot;1,000;3,5\n",
            "row 2, Men: `1,000` may be thousands, but other numbers here have `,` as their decimal mark",
        ),
        (
            "Name,Strength\nFoot, left,1\n",
            "row 2 has 3 cells, and the header 2",
        ),
        (
            "Name,Strength\n\"Foot,1\nGuns,2\n",
            "line 2 opens a quotation mark that is never closed",
        ),
        (
            "Name,Notes\r\nA,\"two\r\nlines\"\r\nB,\"per Young\r\nC,\r\nD,\"6 sakers\"\r\nE,\r\n",
            "line 4 opens a quotation mark that is not closed, so its cell would take in the rows down to line 6",
        ),
        (
            "Side,Brigade,Name\nA,B,Foot\nA,\",Horse\nA,\",Guns\n",
            "line 3 opens a quotation mark",
        ),
        (
            "Side,Name,Men,Move\nA,Foot,800,12\nSide,Name,Move,Men\nB,Horse,24,100\n",
            "row 3 is a second header, with `Move` where row 1 has `Men`",
        ),
        (
            "Side,Name,Men\nA,Foot,800\nMen,Side,Name\n100,B,Horse\n",
            "row 3 is a second header",
        ),
        (
            "Side,Name,Men\nA,Foot,800\nSide,Name,Horses\nB,Guns,24\n",
            "row 3 is a second header",
        ),
        (
            "Name,Men\nFoot,ditto\nGuns,1\n",
            "row 2, Men: `ditto` is a ditto mark with nothing above it",
        ),
        ("Name,Parent\nA,B\nB,A\n", "is under itself"),
        ("Id,Name\na,A\na,B\n", "rows 2 and 3 both have the id `a`"),
        ("Who,Strength\nFoot,1\n", "no column gives the units' names"),
        ("Name,Strength\n", "the file has no units"),
        ("\n", "the file is empty"),
        ("Name\nFo\0ot\n", "line 2 has a NUL character"),
        ("N\0a\0m\0e\0\n\0", "line 1 is not UTF-8"),
    ];
    for (sheet, message) in faults {
        let refusal = bench.refusal("a.csv", sheet);
        assert!(refusal.contains(message), "{refusal}");
    }
    assert!(
        bench
            .refusal("a.xlsx", "Name\n")
            .contains("not an XLSX workbook")
    );
}

#[test]
fn a_row_with_no_name_is_a_unit_or_is_reported() {
    for above in ["Brigade", "Formation"] {
        let sheet =
            |header| format!("Side,{above},Name,{header}\nRed,Thorn,Guards,700\nRed,Thorn,,450\n");
        let import = Workbench::empty("bts").import("a.csv", sheet("Present"));
        assert_eq!(outline(&import), "[Red] .{Thorn} ..Guards");
        let left_out = "1 row, with no name, and no value in a column that is used: row 3";
        assert_eq!(import.report.left_out[1], left_out);

        let import = Workbench::empty("bts").import("a.csv", sheet("Men"));
        assert_eq!(outline(&import), "[Red] .{Thorn} ..Guards ..unit");
        assert_eq!(
            import.report.notes[0],
            "rows with no name are units all the same: 3"
        );
    }
}

#[test]
fn a_column_with_a_fields_header_and_none_of_its_values_is_left_out() {
    let sheet = "Name,FLAGS,Position,X,Entry\nA,a guess,left wing,x,1\nB,,centre,,2\n";
    let mut bench = Workbench::empty("twtud");
    let file = Foreign::read(&bench.write("a.csv", sheet), &bench.options).expect("a sheet");
    assert_eq!(best_system(&file, &bench.options).id(), "bts");
    let report = bench.import("a.csv", sheet).report;
    assert!(
        report
            .left_out
            .concat()
            .contains("FLAGS (`a guess` is not a number)")
    );
    let keys = bench.forces()["units"]["a"]
        .as_object()
        .expect("a unit")
        .keys();
    assert_eq!(Vec::from_iter(keys), ["name", "formation", "type"]);

    let fault = "row 2, FLAGS: `a guess` is not a number";
    assert_eq!(bench.refusal("a.csv", sheet.replace("B,", "B,1")), fault);
    bench.options.columns = vec![("flags".into(), "FLAGS".into())];
    assert_eq!(bench.refusal("a.csv", sheet), fault);
}

#[test]
fn a_formation_that_is_written_once_holds_the_rows_below_it() {
    let beside = "Side,Division,Brigade,Name\nBlue,North,Alder,A\n,,,B\n,,Cedar,C\n,,,D\n\
        Red,South,Thorn,E\n,,,F\n,West,,G\n,,,H\n,-,,I\n";
    let above = "Side,Division,Brigade,Name\nBlue,,,\n,North,,\n,,Alder,\n,,,A\n,,,B\n,,Cedar,\n,,,C\n\
        ,,,D\nRed,South,Thorn,\n,,,E\n,,,F\n,West,,\n,,,G\n,,,H\n,-,,I\n";
    let every_side = "Side,Division,Brigade,Name\nBlue,North,Alder,A\nBlue,,,B\nBlue,,Cedar,C\nBlue,,,D\n\
        Red,South,Thorn,E\nRed,,,F\nRed,West,,G\nRed,,,H\nRed,-,,I\n";
    let expected = "[Blue] .{North} ..{Alder} ...A ...B ..{Cedar} ...C ...D \
        [Red] .{South} ..{Thorn} ...E ...F .{West} ..G ..H .{Unattached} ..I";
    for sheet in [beside, above, every_side] {
        assert_eq!(tree(sheet), expected, "{sheet}");
    }
    assert_eq!(
        tree("Side,Formation,Name\nBlue,Alder,A\n,,B\nRed,,C\n"),
        "[Blue] .{Alder} ..A ..B [Red] .{Unattached} ..C"
    );
    assert_eq!(
        tree("Side,Brigade,Battalion\nBlue,Alder,\n,,A\n,,B\n"),
        "[Blue] .{Alder} ..A ..B"
    );
}

#[test]
fn a_blank_among_formations_that_are_written_in_full_is_none() {
    for (sheet, alder) in [
        (
            "Side,Brigade,Name\nBlue,Alder,A\n,Alder,B\n,,Scouts\n",
            "..A ..B",
        ),
        ("Side,Brigade,Name\nBlue,Alder,A\nBlue,,Scouts\n", "..A"),
    ] {
        let mut bench = Workbench::empty("bts");
        let import = bench.plan("a.csv", sheet).expect("an import");
        let expected = format!("[Blue] .{{Alder}} {alder} .{{Unattached}} ..Scouts");
        assert_eq!(outline(&import), expected);
        assert!(import.report.choices.contains(&Choice::Outline));
        bench.options.outline = Some(true);
        let expected = format!("[Blue] .{{Alder}} {alder} ..Scouts");
        assert_eq!(outline(&bench.import("a.csv", sheet)), expected);
    }
    let mut bench = Workbench::empty("bts");
    bench.options.outline = Some(false);
    let import = bench.import("a.csv", "Side,Brigade,Name\nBlue,Alder,A\n,,B\n");
    assert_eq!(outline(&import), "[Blue] .{Alder} ..A .{Unattached} ..B");
}

#[test]
fn a_quoted_cell_may_have_several_lines() {
    let mut bench = Workbench::empty("bts");
    let sheet = "Side,Name,Notes\nA,Foot,\"Late.\nTired, wet, and \"\"lost\"\"\"\nA,6\" guns,\n";
    assert!(outline(&bench.import("a.csv", sheet)).ends_with("..Foot ..6\" guns"));
    let notes = &bench.forces()["units"]["foot"]["notes"];
    assert_eq!(notes, "Late.\nTired, wet, and \"lost\"");
}

#[test]
fn a_second_header_may_use_other_words_for_the_same_columns() {
    let sheet = "Side,Name,Men\nA,Foot,800\nSide,Name,Strength\nA,Horse,100\n";
    assert_eq!(tree(sheet), "[A] .{Unattached} ..Foot ..Horse");
}

#[test]
fn a_footnote_mark_in_a_text_file_is_no_digit() {
    let mut bench = Workbench::empty("bts");
    bench.import("a.csv", "Name;Men\nFoot;1,200¹\n");
    assert_eq!(bench.forces()["units"]["foot"]["strength"], 1200);
}

#[test]
fn sums_are_no_units_and_a_ditto_repeats_the_cell_above() {
    let sheet = "Side,Brigade,Name,Type,Men\nR,Wilmot,Horse,cavalry,300\nR,Wilmot,Sum,,300\n\
        P,Meldrum,Saye,cavalry,700\nP,ditto,Robartes,do.,〃\nP,\"\"\"\",Sum,cavalry,5\nP,Meldrum,Totale,,1405\n";
    let mut bench = Workbench::empty("ecw");
    let import = bench.import("a.csv", sheet);
    assert_eq!(
        outline(&import),
        "[R] .{Wilmot} ..Horse [P] .{Meldrum} ..Saye ..Robartes ..Sum"
    );
    let unit =
        json!({"name": "Robartes", "formation": "meldrum", "type": "cavalry", "strength": 700});
    assert_eq!(bench.forces()["units"]["robartes"], unit);
    assert_eq!(import.report.left_out, ["2 rows, a total: row 3, row 7"]);
    assert!(import.report.notes[0].ends_with(": B5, D5, E5, B6"));
}

#[test]
fn a_unit_may_have_the_name_of_its_formation() {
    for (column, values) in [
        ("Type", ["Infantry", "Artillery"]),
        ("Men", ["4000", "200"]),
    ] {
        let [foot, guns] = values;
        let sheet = format!(
            "Side,Formation,Unit,{column}\nNorth,Guards,Guards,{foot}\nNorth,Guards,Battery,{guns}\n"
        );
        assert_eq!(tree(&sheet), "[North] .{Guards} ..Guards ..Battery");
    }
}

#[test]
fn a_new_type_is_like_the_type_that_its_name_holds() {
    for (system, name, like) in [
        ("twtud", "Virginia Militia", "militia"),
        ("twtud", "Recruit infantry", "recruits"),
        ("vlb", "Cuirassiers", "heavy-cavalry"),
        ("vlb", "Heavy Guard Cavalry", "heavy-cavalry"),
        ("vlb", "Light Cavalry", "cavalry"),
        ("asoc", "Infantry Division", "division"),
        ("asoc", "Reserve Cavalry Division", "cavalry-division"),
        ("asoc", "Artillery Division", "siege-artillery"),
        ("asoc", "Corps HQ", "hq"),
    ] {
        let import = Workbench::empty(system).import("a.csv", format!("Name,Type\nA,{name}\n"));
        let made = import.report.made.join("\n");
        assert!(made.contains(&format!("(like {like})")), "{name}: {made}");
    }
}

#[test]
fn a_new_type_is_like_the_nearest_arm_that_the_system_has() {
    let names = [
        "Anti-Tank",
        "Panzergrenadier",
        "Armoured Cars",
        "Recce",
        "Tanks",
    ];
    let rows = String::from_iter(names.map(|name| format!("A {name} unit,{name}\n")));
    let import = Workbench::empty("bts").import("a.csv", format!("Name,Type\n{rows}"));
    let made = import.report.made.join("\n");
    for phrase in [
        "anti-tank (like artillery)",
        "panzergrenadier (like motorized-infantry)",
        "armoured-cars (like reconnaissance)",
        "recce (like reconnaissance)",
        "tanks (like armor)",
    ] {
        assert!(made.contains(phrase), "{made}");
    }
    let import = Workbench::empty("bts").import("a.csv", "Name,Type\nMess,Cooks\n");
    assert!(
        import
            .report
            .made
            .concat()
            .contains("cooks (its arm is not known)")
    );
}

#[test]
fn a_row_with_only_a_sides_name_heads_that_sides_units() {
    let mut bench = Workbench::empty("ecw");
    bench.import("a.csv", "Side,Unit\nKing,A\nParliament,B\n");
    bench.import("b.csv", "Unit,Men\nKING,\nC,800\nPARLIAMENT,\nD,700\n");
    let forces = bench.forces();
    let formation = |id: &str| &forces["units"][id]["formation"];
    assert_eq!(
        [formation("c"), formation("d")],
        [formation("a"), formation("b")]
    );
    assert_eq!(forces["units"].as_object().unwrap().len(), 4);
}

#[test]
fn a_side_that_contradicts_a_rows_formation_is_reported() {
    let sheet =
        "Side,Name,Parent,Id\nKing,Foot,,foot\nParliament,Bluecoats,foot,\nKing,Redcoats,foot,\n";
    let notes = Workbench::empty("ecw").import("a.csv", sheet).report.notes;
    assert!(
        notes.concat().contains("are on that formation's: 3"),
        "{notes:?}"
    );
}
