//! Backgrounds, which are read as they are checked.

use std::sync::Arc;

use sandtable_compiler::tooling::Inspect;
use sandtable_compiler::{Compiler, Files};

use crate::scratch::{Shelf, clean, edited, mod_of, places, scan, stoke_lane, text_of};

const POINTER: &[u8] = b"version https://git-lfs.github.com/spec/v1\n";

fn with_background(file: &[u8]) -> Files {
    let map = text_of(&stoke_lane(), "map.toml");
    stoke_lane()
        .with("map.toml", format!("background.image = 'scan.jpg'\n{map}"))
        .with("scan.jpg", file)
}

#[test]
fn a_recheck_decodes_a_background_only_if_it_has_changed() {
    let compiler = Compiler::default();
    let picture = |files: &Files| Arc::clone(compiler.compile(files, &[]).background().unwrap());
    let first = picture(&with_background(&scan(1)));
    compiler.compile(&stoke_lane().with("map.toml", "half a li"), &[]);
    let renamed = edited(
        with_background(&scan(1)),
        "forces.toml",
        "Bluecoats",
        "Greycoats",
    );
    assert!(Arc::ptr_eq(&first, &picture(&renamed)));
    assert_eq!(picture(&with_background(&scan(2))).pixels(), [2, 2, 2, 255]);
}

#[test]
fn a_file_that_is_no_picture_is_not_packaged() {
    let compilation = Compiler::default().compile(&with_background(POINTER), &[]);
    assert_eq!(places(&compilation), ["not-a-picture map.toml:1"]);
    assert!(compilation.package().is_none());
}

#[test]
fn a_picture_that_cannot_be_drawn_still_builds() {
    let compilation = Compiler::default().compile(&with_background(b"\0\0\0\x18ftypheic"), &[]);
    assert_eq!(places(&compilation), ["picture-not-drawn map.toml:1"]);
    assert!(
        compilation
            .package()
            .unwrap()
            .assets
            .contains_key("scan.jpg")
    );
}

#[test]
fn a_package_that_holds_no_picture_opens_and_passes_nothing_on() {
    let shelf = Shelf::new();
    let sound = Compiler::default().compile(&with_background(&scan(0)), &[]);
    let mut contents = clean(sound).package().unwrap();
    contents.assets.insert("scan.jpg".into(), POINTER.into());
    contents.layers[0].insert("scan.jpg".into(), POINTER.into());
    contents.write(shelf.path("old.sandtable")).unwrap();
    assert!(shelf.compile("old.sandtable").playable().is_some());

    shelf.put("mod", &mod_of("../old.sandtable", ""));
    let built = shelf.compile("mod").package().unwrap();
    assert!(built.assets.is_empty());
    assert!(
        built
            .layers
            .iter()
            .all(|layer| !layer.contains_key("scan.jpg"))
    );
    built.write(shelf.path("mod.sandtable")).unwrap();
    let reopened = shelf.compile("mod.sandtable");
    assert!(reopened.playable().is_some());
    assert_eq!(places(&reopened), ["picture-not-drawn map.toml:1"]);
}
