//! Edits give `[column, row]`, and files keep their printed hex numbers.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sandtable_compiler::{Compiler, Files};
use sandtable_document::{Document, Edit, EditError, Origin};
use sandtable_model::KeyPath;
use serde_json::{Value, json};

use super::{contents, path, text};

const HEADING: &str = "format = 1\nsystem = \"bts\"\ntitle = \"T\"\nturns = 2\n\
                       sides = { red = {}, blue = {} }\n[objectives.camp]\nat = [5, 2]\n";
const MAP: &str = r#"rows = [". . . . . .", ". . . . . .", ". . . . . .", ". . . . . ."]
legend = { "." = "clear" }

[numbering]
style = "column-row"
first_column = 9

[hexes]
0904 = "sand" # dunes
"1,3" = "sand"

[features.track]
terrain = "road"
path = ["09.02", [1, 1], "1102"]
"#;
const FORCES: &str = r#"formations = { red.side = "red", blue.side = "blue" }

[units.a]
formation = "red"
type = "armor"
at = 1001 # bare

[units.b] # the garrison
formation = "blue"
type = "infantry"
at = "14 03"
"#;
const TESTS: &str = r#"[tests.one]
set = { "forces.units.a.at" = "1002", "map.hexes.1104" = "sand" }
orders = [{ turn = 1, unit = "a", move = ["1102"] }]
expect.units.a.at = "1102"
"#;

fn base() -> Files {
    Files::new("base")
        .with("scenario.toml", HEADING)
        .with("map.toml", MAP)
        .with("forces.toml", FORCES)
        .with("tests/a.toml", TESTS)
}

fn open(files: &Files) -> Document {
    let compiler = Compiler::new([("base", base())].into_iter().collect());
    Document::open(compiler.into(), files).expect("a scenario")
}

/// Makes an edit, after which the document says what its files do when they are read afresh.
#[track_caller]
fn apply(document: &mut Document, edit: Edit) {
    document.apply("Edit", [edit]).expect("an edit");
    assert_eq!(document.merged(), open(&contents(document)).merged());
    let compilation = document.compile();
    for stem in ["map", "forces"] {
        assert_eq!(document.merged()[stem], compilation.merged()[stem]);
    }
}

#[track_caller]
fn set(document: &mut Document, at: &str, value: Value) {
    apply(document, Edit::Set(path(at), value));
}

#[test]
fn a_moved_hex_keeps_its_spelling_and_nothing_else_changes() {
    let mut document = open(&base());
    assert_eq!(
        document.get(&path("forces.units.b.at")),
        Some(&json!([5, 2]))
    );
    set(&mut document, "forces.units.b.attack", json!(3));
    set(&mut document, "forces.units.a.at", json!([2, 0]));
    set(&mut document, "scenario.objectives.camp.at", json!([4, 2]));
    let forces = FORCES.replace("1001", "1101") + "attack = 3\n";
    assert_eq!(text(&document, "forces.toml"), forces);
    assert!(text(&document, "scenario.toml").contains("at = [4, 2]"));
    set(&mut document, "forces.units.a.at", json!([0, 0]));
    assert!(text(&document, "forces.toml").contains("at = \"0901\" # bare"));

    apply(
        &mut document,
        Edit::Insert(path("map.features.track.path"), 0, json!([0, 0])),
    );
    let longer = r#"["0901", "09.02", [1, 1], "1102"]"#;
    assert!(text(&document, "map.toml").contains(longer));
}

#[test]
fn a_new_hex_is_written_as_its_neighbours_are() {
    let mut document = open(&base());
    let unit = json!({"formation": "red", "type": "armor", "arrives": {"turn": 2, "at": [0, 2]}});
    set(&mut document, "forces.units.c", unit);
    assert!(text(&document, "forces.toml").contains("at = \"0903\""));
    set(
        &mut document,
        "scenario.objectives.well",
        json!({"at": [3, 3]}),
    );
    assert!(text(&document, "scenario.toml").contains("at = [3, 3]"));
    set(
        &mut document,
        "orders.orders",
        json!([{"unit": "a", "move": [[2, 0]]}]),
    );
    assert!(text(&document, "orders.toml").contains("move = [\"1101\"]"));
}

#[test]
fn a_key_of_hexes_is_reached_by_its_pair() {
    let (mut document, dunes) = (open(&base()), KeyPath::of(["map", "hexes", "0,3"]));
    assert_eq!(document.origin(&dunes), Origin::Own);
    apply(&mut document, Edit::set(dunes.clone(), "hills"));
    assert_eq!(
        text(&document, "map.toml"),
        MAP.replace("\"sand\" #", "\"hills\" #")
    );
    apply(&mut document, Edit::Remove(dunes.clone()));
    assert!(!text(&document, "map.toml").contains("0904"));
    document.undo();
    assert_eq!(document.get(&dunes), Some(&json!("hills")));
}

#[test]
fn numbering_the_map_anew_moves_nothing() {
    let changes = [
        (
            Edit::set(path("map.numbering.first_column"), 10),
            "at = 1101 # bare",
            "1204",
        ),
        (
            Edit::set(path("map.numbering.style"), "letters"),
            "at = \"J1\" # bare",
            "K4",
        ),
        (
            Edit::Reset(path("map.numbering.first_column")),
            "at = \"0201\" # bare",
            "0304",
        ),
        (
            Edit::Remove(path("map.numbering")),
            "at = [1, 0] # bare",
            "\\\"2,3\\\"",
        ),
        (
            Edit::set(path("map.rows"), vec![". ".repeat(99); 4]),
            "at = \"010001\" # bare",
            "011004",
        ),
    ];
    for (edit, unit, key) in changes {
        let mut document = open(&base());
        let before = document.merged().clone();
        apply(&mut document, edit);
        assert!(text(&document, "forces.toml").contains(unit), "{unit}");
        let tests = text(&document, "tests/a.toml");
        assert!(tests.contains(&format!("\"map.hexes.{key}\"")), "{tests}");
        let kept = [
            "forces",
            "scenario",
            "map.hexes",
            "map.features",
            "'tests/a'.tests.one.orders",
            "'tests/a'.tests.one.expect",
            "'tests/a'.tests.one.set.'forces.units.a.at'",
        ];
        for kept in kept.map(path) {
            assert_eq!(
                document.get(&kept),
                Some(kept.find(&before).unwrap()),
                "{kept}"
            );
        }
        document.undo();
        assert_eq!(*document.merged(), before);
    }
}

#[test]
fn the_map_is_not_numbered_anew_while_a_file_cannot_be_read() {
    let mut document = open(&base().with("orders.toml", "[[orders]\nmove = ['1102']"));
    let refusal = document.apply("Edit", [Edit::set(path("map.numbering.first_row"), 0)]);
    assert_eq!(refusal, Err(EditError::Broken("orders.toml".to_owned())));
    assert!(!document.is_modified());
}

#[test]
fn a_renamed_unit_keeps_its_lines() {
    let mut document = open(&base());
    apply(
        &mut document,
        Edit::Rename(path("forces.units.b"), "fort".to_owned()),
    );
    assert_eq!(
        text(&document, "forces.toml"),
        FORCES.replace("units.b", "units.fort")
    );
}

#[test]
fn a_mod_says_only_what_differs_from_its_base() {
    let heading = "format = 1\nextends = \"example:base\"\nremove = [\"map.hexes.0904\"]\n";
    let mut document = open(&Files::new("mod").with("scenario.toml", heading));
    set(&mut document, "map.numbering.first_column", json!(1));
    assert_eq!(
        text(&document, "scenario.toml"),
        heading.replace("0904", "0104")
    );
    assert_eq!(document.text("forces.toml"), None);
    assert_eq!(
        document.get(&path("map.hexes")),
        Some(&json!({"1,3": "sand"}))
    );
    set(&mut document, "forces.units.b.at", json!([4, 2]));
    assert_eq!(
        text(&document, "forces.toml").trim(),
        "[units.b]\nat = \"0503\""
    );
    apply(
        &mut document,
        Edit::Reset(KeyPath::of(["map", "hexes", "0,3"])),
    );
    assert!(!text(&document, "scenario.toml").contains("remove"));
}

/// An edit of a hex, of a key of `[hexes]`, or of the map's numbers or size.
fn any_edit() -> impl Strategy<Value = Edit> {
    (0..14, 0..6_usize, 0..4_usize).prop_map(|(choice, column, row)| {
        let (hex, road) = (json!([column, row]), path("map.features.track.path"));
        let key = KeyPath::of(["map", "hexes", &format!("{},3", column % 3)]);
        let style = ["column-row", "letters", "row-column", "hidden"][row];
        match choice {
            0 => Edit::Set(path("forces.units.a.at"), hex),
            1 => Edit::Set(path("forces.units.b.arrives.at"), hex),
            2 => Edit::Push(path("orders.orders"), json!({"unit": "a", "move": [hex]})),
            3 => Edit::Insert(road, row % 3, hex),
            4 => Edit::Move(road, row % 3, column % 3),
            5 | 6 => Edit::set(key, style),
            7 => Edit::Remove(key),
            8 => Edit::Reset(key),
            9 => Edit::set(path("map.numbering.style"), style),
            10 => Edit::set(path("map.numbering.first_column"), column * 19),
            11 => Edit::set(path("map.numbering.rows_up"), row < 2),
            12 => Edit::set(path("map.numbering.stagger_offset"), column as i64 / 2 - 1),
            _ => Edit::set(path("map.rows"), vec![". ".repeat(column + 2); row + 2]),
        }
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: RngSeed::Fixed(1940),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn edits_come_to_the_same_whichever_way_hexes_are_written(
        is_mod: bool,
        batches in prop::collection::vec(prop::collection::vec(any_edit(), 1..3), 1..8),
    ) {
        let heading = "format = 1\nextends = \"example:base\"\n";
        let files = if is_mod { Files::new("mod").with("scenario.toml", heading) } else { base() };
        let (mut numbered, mut paired) = (open(&files), open(&files));
        // A map that prints no numbers has only pairs, and is never given any.
        let plain = Edit::set(path("map.numbering.style"), "plain");
        paired.apply("Plain", [plain]).unwrap();
        let is_numbering = |edit: &Edit| matches!(edit, Edit::Set(at, _) if at.starts_with(&path("map.numbering")));
        for batch in batches {
            numbered.apply("Edit", batch.clone()).unwrap();
            paired.apply("Edit", batch.into_iter().filter(|edit| !is_numbering(edit))).unwrap();
            let afresh = open(&contents(&numbered));
            prop_assert_eq!(numbered.merged(), afresh.merged());
            for at in ["forces", "orders", "scenario.objectives", "map.hexes", "map.features"].map(path) {
                prop_assert_eq!(numbered.get(&at), paired.get(&at), "{}", at);
            }
        }
    }
}
