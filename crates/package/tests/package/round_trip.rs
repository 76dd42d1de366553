//! What is written is what is read, and is written the same way every time.

use std::fs;
use std::io::Cursor;

use sandtable_package::{Error, Package};

use crate::sample;

#[test]
fn contents_come_back_as_they_went_in() {
    let mut contents = sample::contents();
    contents
        .layers
        .push(sample::files(&[("images/ford.png", "older pixels")]));
    contents.options.push("dry-day".to_owned());
    contents.settings.push("scenario.turns=2".to_owned());
    let package = Package::from_bytes(&contents.to_bytes().unwrap()).unwrap();
    assert_eq!(package.contents(), &contents);
    assert_eq!(package.manifest().title, "Ford");
    assert_eq!(package.manifest().system, "ecw");
}

#[test]
fn the_order_of_keys_does_not_reach_the_bytes() {
    let contents = sample::contents();
    let mut reordered = contents.clone();
    let units = reordered.merged["forces"]["units"].as_object_mut().unwrap();
    *units = units.clone().into_iter().rev().collect();
    assert_eq!(contents.to_bytes().unwrap(), reordered.to_bytes().unwrap());
}

#[test]
fn members_are_in_order_undated_and_stored_once() {
    let bytes = sample::contents().to_bytes().unwrap();
    let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
    let mut names = Vec::new();
    for index in 0..zip.len() {
        let member = zip.by_index(index).unwrap();
        assert_eq!(member.last_modified().unwrap().year(), 1980);
        names.push(member.name().unwrap().into_owned());
    }
    let expected = [
        "manifest.json",
        "assets/images/ford.png",
        "scenario.json",
        "sources/scenario.toml",
        "sources/tests/crossing.toml",
    ];
    assert_eq!(names, expected);
}

#[test]
fn a_failed_write_leaves_the_old_package_and_no_draft() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("ford.sandtable");
    let mut contents = sample::contents();
    contents.write(&path).unwrap();
    let before = fs::read(&path).unwrap();

    contents.assets = sample::files(&[("../outside.png", "")]);
    assert!(matches!(
        contents.write(&path),
        Err(Error::UnsafeName { .. })
    ));
    assert_eq!(fs::read(&path).unwrap(), before);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_package_has_the_permissions_of_any_new_file() {
    let folder = tempfile::tempdir().unwrap();
    let (package, plain) = (folder.path().join("a"), folder.path().join("b"));
    sample::contents().write(&package).unwrap();
    fs::write(&plain, "").unwrap();
    let permissions = |path| fs::metadata(path).unwrap().permissions();
    assert_eq!(permissions(&package), permissions(&plain));
}

#[test]
fn a_missing_file_is_not_the_fault_of_its_content() {
    let folder = tempfile::tempdir().unwrap();
    let error = Package::open(folder.path().join("absent.sandtable")).unwrap_err();
    assert!(!error.is_in_content());
    assert!(error.to_string().contains("absent.sandtable"));
}
