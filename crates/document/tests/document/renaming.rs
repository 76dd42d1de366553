//! A rename follows every reference.

use sandtable_compiler::{Files, Folder};
use sandtable_document::{Document, Edit, EditError};

use crate::{COMPILER, contents, fixtures, open, path, problems, text};

#[test]
fn renaming_does_what_a_careful_text_replace_would() {
    let scratch = fixtures();
    for (table, old) in [
        ("forces.units", "bluecoats"),
        ("forces.formations", "oxford-army"),
        ("rules.types", "cuirassiers"),
        ("scenario.sides", "parliament"),
    ] {
        let mut document = open(&scratch, "stoke-lane");
        let before = contents(&document);
        document
            .apply(
                "Rename",
                [Edit::Rename(path(table).key(old), "renamed".into())],
            )
            .unwrap();
        for (file, bytes) in before.iter() {
            assert_eq!(
                text(&document, file),
                str::from_utf8(bytes).unwrap().replace(old, "renamed")
            );
        }
    }
}

#[test]
fn a_tests_overrides_and_expectations_follow() {
    let mut document = open(&fixtures(), "stoke-lane");
    let test = "[tests.a]\nset = { \"forces.formations.garrison.side\" = \"royalist\" }\nexpect.win_percent.royalist.min = 5\norders = [{ done = \"royalist\" }]\n";
    let edits = [
        Edit::Text("tests/a.toml".into(), test.into()),
        Edit::Rename(path("forces.formations.garrison"), "town".into()),
        Edit::Rename(path("scenario.sides.royalist"), "king".into()),
    ];
    document.apply("Rename", edits).unwrap();
    assert_eq!(
        text(&document, "tests/a.toml"),
        test.replace("garrison", "town").replace("royalist", "king")
    );
}

#[test]
fn inherited_and_default_entries_can_be_renamed() {
    let scratch = fixtures();
    for entry in [
        "rules.types.pike-and-shot",
        "forces.formations.garrison",
        "forces.units.clubmen",
    ] {
        let mut document = open(&scratch, "stoke-lane-thorny");
        document
            .apply("Lift", [Edit::Remove(path("forces.units.clubmen.at"))])
            .unwrap();
        let (old, new) = (path(entry), path(entry).parent().unwrap().key("renamed"));
        let (value, uses) = (
            document.get(&old).cloned(),
            document.references(std::slice::from_ref(&old)).len(),
        );
        document
            .apply("Rename", [Edit::Rename(old.clone(), "renamed".into())])
            .unwrap();
        assert_eq!(
            (document.get(&old), document.get(&new)),
            (None, value.as_ref())
        );
        assert_eq!(
            (
                document.references(&[old]).len(),
                document.references(&[new]).len()
            ),
            (0, uses)
        );
        assert_eq!(problems(&document), [""; 0]);
    }
}

#[test]
fn the_same_side_opens_after_a_rename() {
    let mut document = open(&fixtures(), "stoke-lane");
    document
        .apply(
            "Rename",
            [Edit::Rename(path("scenario.sides.royalist"), "king".into())],
        )
        .unwrap();
    assert_eq!(document.merged()["scenario"]["first"], "parliament");
}

#[test]
fn a_rename_never_overwrites() {
    let mut document = open(&fixtures(), "stoke-lane");
    let refused = document.apply(
        "Rename",
        [Edit::Rename(
            path("forces.units.clubmen"),
            "redcoats".into(),
        )],
    );
    assert_eq!(
        refused,
        Err(EditError::Taken(path("forces.units.redcoats")))
    );
}

#[test]
fn references_name_their_places() {
    let document = open(&fixtures(), "stoke-lane");
    let found = document.references(&[path("forces.units.clubmen")]);
    let places: Vec<_> = found
        .iter()
        .map(|reference| reference.path.to_string())
        .collect();
    assert_eq!(
        places,
        [
            "orders.orders[1].unit",
            "\"tests/obstacles\".tests.first-turn.expect.units.clubmen"
        ]
    );
}

#[test]
fn the_location_where_a_test_expects_a_unit_follows() {
    let folder = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../tests/fixtures/format-1/twtud/base"
    );
    let test = "[tests.a]\nexpect.units.guard.at = \"road\"\n";
    let files = Files::copy_of(&Folder::new(folder))
        .unwrap()
        .with("tests/a.toml", test);
    let mut document = Document::open(COMPILER.clone(), &files).unwrap();
    let rename = Edit::Rename(path("map.locations.road"), "lane".into());
    document.apply("Rename", [rename]).unwrap();
    assert_eq!(
        text(&document, "tests/a.toml"),
        test.replace("road", "lane")
    );
}
