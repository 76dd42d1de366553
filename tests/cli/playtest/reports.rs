//! What `balance` writes for people and spreadsheets.

use crate::sandbox::Sandbox;

#[test]
fn the_page_needs_nothing_else_and_names_stay_text() {
    let sandbox = Sandbox::new();
    sandbox.run("new mod --extends example:naseby");
    let name = "<script>&</svg>";
    let names =
        format!("[sides.royalist]\nname = '{name}'\n[objectives.x]\nat = [9, 9]\nname = '{name}'");
    let heading = format!("format = 1\ntitle = '{name}'\nextends = 'example:naseby'");
    sandbox.write("mod/scenario.toml", format!("{heading}\n{names}"));
    let sweep = "--sweep scenario.victory.loss_points=1,9";
    sandbox
        .run(&format!(
            "balance mod --runs 8 {sweep} --against mod --report r.html"
        ))
        .prints("not people's results");
    let page = sandbox.text("r.html");
    assert!(page.contains("<h1>&lt;script&gt;&amp;&lt;/svg&gt;</h1>"));
    assert!(page.contains("not people's results") && page.contains("Where they fall"));
    for outside in ["<script", "<link", " src=", "href=\"http", "url("] {
        assert!(!page.contains(outside), "{outside}");
    }
    assert_eq!(page.matches("<svg").count(), page.matches("</svg>").count());
}

#[test]
fn in_a_spreadsheet_names_are_text_and_numbers_are_numbers() {
    let sandbox = Sandbox::new();
    sandbox.replace(
        "stoke-lane/scenario.toml",
        "\"Royalists\"",
        "'=SUM(1,\"2\")'",
    );
    let line = "balance stoke-lane --runs 4 --set scenario.turns=1 --sweep scenario.turns=3";
    let ran = sandbox.run(&format!("{line} --against stoke-lane --format csv"));
    let mut reader = csv::Reader::from_reader(ran.stdout.as_bytes());
    let heads = reader.headers().unwrap().clone();
    let at = |name| heads.iter().position(|head| head == name).unwrap();
    let rows: Vec<_> = reader.records().map(Result::unwrap).collect();
    let rows = rows.iter().filter(|row| &row[at("result")] == "royalist");
    let columns = ["batch", "scenario.turns", "name", "games", "shift"];
    let rows: Vec<_> = rows
        .map(|row| columns.map(|column| &row[at(column)]))
        .collect();
    let name = "'=SUM(1,\"2\")";
    let expected = [
        ["scenario", "", name, "0", "-100.00"],
        ["sweep", "3", name, "4", ""],
        ["base", "", name, "4", ""],
    ];
    assert_eq!(rows, expected);
}
