//! Undo, gestures, refused batches and broken files.

use sandtable_document::{Edit, EditError, Gesture};

use crate::{contents, fixtures, open, path, text};

#[test]
fn a_gesture_over_two_files_is_one_step() {
    let mut document = open(&fixtures(), "stoke-lane");
    let original = contents(&document);
    let drag = |to: i32| {
        [
            Edit::set(path("scenario.turns"), to),
            Edit::set(path("forces.units.clubmen.at"), [to, to]),
        ]
    };
    for to in 4..9 {
        document
            .apply_in(Some(Gesture(1)), "Drag", drag(to))
            .unwrap();
    }
    let dragged = contents(&document);
    document.end_gesture();
    document
        .apply_in(Some(Gesture(1)), "Drag again", drag(20))
        .unwrap();

    document.undo();
    assert_eq!(contents(&document), dragged);
    document.undo();
    assert_eq!(
        (contents(&document), document.undo_label()),
        (original, None)
    );
    assert!(!document.is_modified());
    document.redo();
    assert_eq!(document.merged()["scenario"]["turns"], 8);
    assert_eq!(document.redo_label(), Some("Drag again"));
}

#[test]
fn a_refused_batch_changes_nothing() {
    let mut document = open(&fixtures(), "stoke-lane");
    let (files, merged) = (contents(&document), document.merged().clone());
    let edits = [
        Edit::set(path("scenario.turns"), 9),
        Edit::File("a.png".into(), [1].into()),
        Edit::File("../b.png".into(), [1].into()),
    ];
    assert_eq!(
        document.apply("Import", edits),
        Err(EditError::FileName("../b.png".into()))
    );
    assert_eq!((contents(&document), document.merged()), (files, &merged));
    assert_eq!(document.undo_label(), None);
}

#[test]
fn a_broken_file_is_edited_as_text_while_the_rest_works() {
    let mut document = open(&fixtures(), "stoke-lane");
    document
        .apply("Type", [Edit::Text("map.toml".into(), "size = [".into())])
        .unwrap();
    let resize = || [Edit::set(path("map.size"), [9, 9])];
    assert_eq!(
        document.apply("Resize", resize()),
        Err(EditError::Broken("map.toml".into()))
    );
    document
        .apply("Lengthen", [Edit::set(path("scenario.turns"), 9)])
        .unwrap();

    document
        .apply(
            "Type",
            [Edit::Text("map.toml".into(), "size = [1, 1]\n".into())],
        )
        .unwrap();
    document.apply("Resize", resize()).unwrap();
    assert_eq!(text(&document, "map.toml"), "size = [9, 9]\n");
}

#[test]
fn typed_text_takes_the_files_line_ends() {
    let mut document = open(&fixtures(), "stoke-lane");
    let windows = Edit::File("map.toml".into(), "\u{feff}a = 1\r\n".as_bytes().into());
    document.apply("Replace", [windows]).unwrap();
    let typed = document.plain_text("map.toml").unwrap() + "b = 2\n";
    document
        .apply("Type", [Edit::Text("map.toml".into(), typed)])
        .unwrap();
    assert_eq!(text(&document, "map.toml"), "\u{feff}a = 1\r\nb = 2\r\n");
}

#[test]
fn undo_in_a_long_file_changes_only_the_entries_that_the_step_did() {
    let unit = |n| format!("[units.u{n}]\nat = [{n}, 0]\n\n");
    let forces: String = (0..1_500).map(unit).collect();
    let files = sandtable_compiler::Files::new("long").with("forces.toml", forces);
    let mut document = sandtable_document::Document::open(crate::COMPILER.clone(), &files).unwrap();
    let original = document.merged().clone();
    let [near, far] = ["forces.units.u7", "forces.units.u1400"].map(path);
    let moves = [&near, &far].map(|unit| Edit::set(unit.key("at"), [1, 1]));
    document.apply("Move", moves).unwrap();
    document
        .apply("Delete", [Edit::Remove(far.clone())])
        .unwrap();

    for changed in [vec![&far], vec![&far, &near]] {
        let revision = document.revision();
        document.undo();
        assert_eq!(Vec::from_iter(document.changed_since(revision)), changed);
    }
    assert_eq!(document.merged().to_string(), original.to_string());
}

#[test]
fn entries_keep_their_order_in_a_long_file_and_in_a_mod_of_it() {
    let scratch = fixtures();
    let units: String = (0..600)
        .map(|n| format!("[units.u{n}]\nat = [{n}, 0]\n\n"))
        .collect();
    std::fs::write(scratch.path().join("stoke-lane/forces.toml"), units).unwrap();
    std::fs::remove_file(scratch.path().join("stoke-lane-thorny/forces.toml")).unwrap();
    let ids = |document: &sandtable_document::Document| {
        let units = document.merged()["forces"]["units"].as_object().unwrap();
        Vec::from_iter(units.keys().cloned())
    };
    let all = Vec::from_iter((0..600).map(|n| format!("u{n}")));
    for name in ["stoke-lane", "stoke-lane-thorny"] {
        let mut document = open(&scratch, name);
        // A few entries are shifted, and for many the table is made anew.
        for step in [250, 10] {
            let doomed = Vec::from_iter(all.iter().skip(3).step_by(step));
            let deletions = doomed
                .iter()
                .map(|id| Edit::Remove(path("forces.units").key(id)));
            document.apply("Delete", deletions).unwrap();
            let left = all.iter().filter(|id| !doomed.contains(id));
            assert_eq!(ids(&document), Vec::from_iter(left.cloned()));
            document.undo();
            assert_eq!(ids(&document), all);
        }
    }
}
