//! Small files that describe vast ones are refused before they fill the memory.

use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::workbench::{Workbench, fixture};

#[track_caller]
fn assert_refused(name: &str, bytes: impl AsRef<[u8]>, cause: &str) {
    let refusal = Workbench::empty("bts").refusal(name, bytes);
    assert!(refusal.contains(cause), "{refusal}");
}

/// The workbook whose members are in `workbook.txt`, with some of their text replaced.
fn workbook(changes: &[(&str, &str)]) -> Vec<u8> {
    let replace = |text: String, (old, new): &(&str, &str)| text.replacen(old, new, 1);
    let members = changes.iter().fold(fixture("workbook.txt"), replace);
    let mut zip = ZipWriter::new(Cursor::default());
    for (name, text) in members
        .split("-- ")
        .filter_map(|member| member.split_once('\n'))
    {
        zip.start_file(name, SimpleFileOptions::default())
            .expect("a member");
        zip.write_all(text.as_bytes()).expect("a member");
    }
    zip.finish().expect("a zip").into_inner()
}

fn hex_map(attributes: &str, layer: &str) -> String {
    format!(
        r#"<map orientation="hexagonal" staggeraxis="y" staggerindex="even" {attributes}>{layer}</map>"#
    )
}

#[test]
fn a_wide_header_over_many_short_rows() {
    let sheet = format!("Name{}\n{}", ",".repeat(50_000), "a\n".repeat(40_000));
    assert_refused("a.csv", sheet, "limit of 20,000,000 cells");
}

#[test]
fn a_million_rows() {
    let cause = "limit of 500,000 rows";
    assert_refused(
        "a.csv",
        "Name\n".to_owned() + &"a\n".repeat(1_000_000),
        cause,
    );
    let rows = "<row><c><v>1</v></c></row>".repeat(1_000_000) + "</sheetData>";
    assert_refused("a.xlsx", workbook(&[("</sheetData>", &rows)]), cause);
    let repeated = r#"<table:table-row table:number-rows-repeated="1000000">"#;
    let flat = fixture("shown.fods").replacen("<table:table-row>", repeated, 1);
    assert_refused("a.fods", flat, cause);
}

#[test]
fn one_long_string_in_many_cells() {
    let long = format!("<t>{}</t>", "a".repeat(1 << 20));
    // Far to the right, where the cells are counted and not kept.
    let cells = r#"<c r="ZZ9" t="s"><v>0</v></c>"#.repeat(256) + "</row>";
    let workbook = workbook(&[("<t>Side</t>", &long), ("</row>", &cells)]);
    assert_refused("a.xlsx", workbook, "limit of 256 MiB");
}

#[test]
fn a_date_that_no_calendar_has_is_a_number() {
    for (days, note) in [
        ("45000", "2023-03-15"),
        ("1e15", "1000000000000000"),
        ("-7", "-7"),
    ] {
        let mut bench = Workbench::empty("bts");
        bench.import("a.xlsx", workbook(&[("45000", days)]));
        assert_eq!(bench.forces()["units"]["95"]["notes"], note);
    }
}

#[test]
fn more_chunks_than_any_map_has() {
    let chunk = format!(
        r#"<chunk width="1000" height="1000">{}</chunk>"#,
        "A".repeat(5_333_334) + "=="
    );
    let layer = format!(
        r#"<layer name="A"><data encoding="base64">{}</data></layer>"#,
        chunk.repeat(3)
    );
    let cause = "the layer `A` is past the limit of 1000 x 1000 hexes";
    assert_refused("a.tmx", hex_map(r#"infinite="1""#, &layer), cause);
}

#[test]
fn a_different_tile_in_every_hex() {
    let gids: Vec<_> = (1..=10_100).map(|gid| gid.to_string()).collect();
    let layer = format!(
        r#"<layer width="101" height="100"><data encoding="csv">{}</data></layer>"#,
        gids.join(",")
    );
    assert_refused(
        "a.tmx",
        hex_map("", &layer),
        "limit of 10,000 different tiles",
    );
}

#[test]
fn an_xml_entity() {
    let map = r#"<!DOCTYPE map [<!ENTITY a "1,1">]>"#.to_owned() + &hex_map("", "&a;");
    assert_refused("a.tmx", map, "entity");
}

#[test]
fn a_tileset_that_is_no_ordinary_file_is_not_read() {
    let map = fixture("finite.tmx").replace("ground.tsx", ".");
    let report = Workbench::empty("bts").import("a.tmx", map).report;
    assert!(report.left_out.concat().contains("not an ordinary file"));
}
