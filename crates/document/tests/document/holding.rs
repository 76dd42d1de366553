//! Files that lie beside the sources, and stay on disk until they are needed.

use std::fs;

use sandtable_document::{Document, Edit};
use tempfile::TempDir;

use crate::{fixtures, open, path};

const PHOTO: &str = "photos/field.jpg";

fn with_photo() -> (TempDir, Document) {
    let scratch = fixtures();
    fs::create_dir(scratch.path().join("stoke-lane/photos")).expect("a folder");
    fs::write(scratch.path().join("stoke-lane").join(PHOTO), "first").expect("a file");
    let document = open(&scratch, "stoke-lane");
    (scratch, document)
}

#[test]
fn a_photograph_is_listed_and_not_read() {
    let (scratch, mut document) = with_photo();
    fs::write(scratch.path().join("stoke-lane/photos/new.jpg"), "new").unwrap();
    let revision = document.revision();
    document.take_outside_changes();
    assert!(document.revision() > revision);
    for file in [PHOTO, "photos/new.jpg"] {
        assert!(document.files().any(|listed| listed == file));
        assert!(document.bytes(file).is_none() && !document.is_broken(file));
    }
    document.hold(PHOTO);
    assert_eq!(document.text(PHOTO), Some("first"));
    assert!(!document.is_modified());
}

#[test]
fn undo_brings_back_a_file_that_was_never_looked_at() {
    let replace = Edit::File(PHOTO.into(), [1].into());
    let name = Edit::set(path("map.background.image"), PHOTO);
    for edit in [replace, Edit::RemoveFile(PHOTO.into()), name] {
        let (scratch, mut document) = with_photo();
        document.apply("Edit", [edit]).unwrap();
        document.save().unwrap();
        document.undo();
        document.save().unwrap();
        let file = scratch.path().join("stoke-lane").join(PHOTO);
        assert_eq!(fs::read_to_string(file).unwrap(), "first");
    }
}

#[test]
fn saving_elsewhere_takes_it_along() {
    let (scratch, mut document) = with_photo();
    let copy = scratch.path().join("copy");
    document.save_as(&copy).unwrap();
    assert_eq!(fs::read_to_string(copy.join(PHOTO)).unwrap(), "first");
    assert!(document.has(PHOTO) && document.bytes(PHOTO).is_none());
}

#[test]
fn a_picture_that_is_brought_in_replaces_no_other() {
    let scratch = fixtures();
    fs::write(scratch.path().join("stoke-lane/scan.png"), "mine").unwrap();
    fs::write(scratch.path().join("stoke-lane/Scan-2.PNG"), "mine too").unwrap();
    let document = open(&scratch, "stoke-lane");
    assert_eq!(
        document.name_for_picture("Scan", "png", b"mine"),
        "scan.png"
    );
    assert_eq!(
        document.name_for_picture("Scan", "png", b"other"),
        "scan-3.png"
    );
}
