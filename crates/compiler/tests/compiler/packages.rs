//! Building packages, and using them as scenarios and bases.

use sandtable_compiler::{Compilation, Compiler, Files};
use sandtable_package::Package;

use crate::scratch::{Shelf, clean, mod_of, places, scan, stoke_lane, text_of};

fn with_scan(files: Files, scan: Vec<u8>) -> Files {
    let map = format!(
        "background.image = 'art/scan.png'\n{}",
        text_of(&stoke_lane(), "map.toml")
    );
    files.with("map.toml", map).with("art/scan.png", scan)
}

fn thorny(base: &str) -> Files {
    mod_of(
        base,
        "remove = ['forces.units.clubmen', 'rules.terrain.mud']\n",
    )
}

fn build(shelf: &Shelf, compilation: Compilation, file: &str) {
    let contents = clean(compilation).package().expect("it is clean");
    contents
        .write(shelf.path(file))
        .expect("the folder can be written");
}

#[test]
fn a_mod_builds_the_same_scenario_over_a_folder_as_over_its_package() {
    let shelf = Shelf::new();
    shelf
        .put("base", &with_scan(stoke_lane(), scan(0)))
        .put("middle", &thorny("../base"));
    build(&shelf, shelf.compile("middle"), "middle.sandtable");
    let top = |base| mod_of(base, "remove = ['forces.units.redcoats']");
    let over_folder = clean(shelf.put("a", &top("../middle")).compile("a"));
    let over_package = clean(shelf.put("b", &top("../middle.sandtable")).compile("b"));
    assert_eq!(over_folder.merged(), over_package.merged());
    assert_eq!(&**over_package.asset("art/scan.png").unwrap(), scan(0));
    assert_eq!(
        over_folder.package().unwrap().layers[1..],
        over_package.package().unwrap().layers[1..]
    );
}

#[test]
fn a_mods_package_unpacks_to_a_folder_that_builds_the_same_scenario() {
    let (shelf, elsewhere) = (Shelf::new(), Shelf::new());
    let files = thorny("../base")
        .with("README.md", "Notes")
        .with("secret.txt", "Private");
    shelf
        .put("base", &with_scan(stoke_lane(), scan(0)))
        .put("mod", &files);
    build(&shelf, shelf.compile("mod"), "mod.sandtable");
    let package = Package::open(shelf.path("mod.sandtable")).unwrap();
    package.unpack(elsewhere.path("copy")).unwrap();
    drop(shelf);

    let copy = clean(elsewhere.compile("copy")).package().unwrap();
    assert_eq!(copy.merged, package.contents().merged);
    assert_eq!(copy.assets, package.contents().assets);
    assert!(copy.layers[0].keys().eq(["README.md", "scenario.toml"]));
}

#[test]
fn a_package_keeps_its_overrides_and_builds_again_to_the_same_bytes() {
    let shelf = Shelf::new();
    let overridden =
        Compiler::default().compile(&stoke_lane(), &["scenario.turns=9".parse().unwrap()]);
    build(&shelf, overridden, "nine.sandtable");
    let reopened = clean(shelf.compile("nine.sandtable"));
    assert_eq!(reopened.merged()["scenario"]["turns"], 9);
    let bytes = reopened.package().unwrap().to_bytes().unwrap();
    assert_eq!(bytes, std::fs::read(shelf.path("nine.sandtable")).unwrap());
}

#[test]
fn an_asset_is_found_beside_the_layer_that_names_it() {
    let shelf = Shelf::new();
    shelf.put("base", &with_scan(stoke_lane(), scan(1)));
    let silent = mod_of("../base", "").with("art/scan.png", scan(2));
    let naming = silent
        .clone()
        .with("map.toml", "background.image = 'art/scan.png'");
    for (name, files, expected) in [("silent", silent, scan(1)), ("naming", naming, scan(2))] {
        let compilation = clean(shelf.put(name, &files).compile(name));
        assert_eq!(&**compilation.asset("art/scan.png").unwrap(), expected);
    }
}

#[test]
fn a_damaged_package_is_no_base() {
    let shelf = Shelf::new();
    let files = mod_of("base.sandtable", "").with("base.sandtable", "not a zip");
    assert_eq!(
        places(&shelf.put("mod", &files).compile("mod")),
        ["unreadable-package scenario.toml:2"]
    );
}

#[cfg(unix)]
#[test]
fn a_link_cannot_bring_an_outside_file_into_a_package() {
    let shelf = Shelf::new();
    let mut files = with_scan(stoke_lane(), scan(0)).with("art/other.png", "");
    files.remove("art/scan.png");
    shelf
        .put("base", &files)
        .put("private", &Files::default().with("notes", "mine"));
    std::os::unix::fs::symlink(shelf.path("private/notes"), shelf.path("base/art/scan.png"))
        .unwrap();
    assert_eq!(
        places(&shelf.compile("base")),
        ["outside-folder map.toml:1"]
    );
}

#[test]
fn a_kept_compiler_follows_a_base_package_that_is_built_again() {
    let shelf = Shelf::new();
    shelf.put("mod", &mod_of("../base.sandtable", ""));
    let compiler = Compiler::default();
    for turns in [7, 7, 9] {
        let setting = format!("scenario.turns={turns}").parse().unwrap();
        let base = Compiler::default().compile(&stoke_lane(), &[setting]);
        let package = base.package().unwrap();
        package.write(shelf.path("base.sandtable")).unwrap();
        let compilation = compiler.compile_path(shelf.path("mod"), &[]).unwrap();
        assert_eq!(clean(compilation).merged()["scenario"]["turns"], turns);
    }
}
