//! Which of a folder's files a package holds.

use std::io::{Cursor, Read};

use zip::ZipArchive;

use crate::sandbox::{Ran, Sandbox, picture};

const SECRET: &str = "hunter2";
const SOURCES: [&str; 4] = ["forces.toml", "map.toml", "rules.toml", "scenario.toml"];

/// Builds Wadi, and gives the names of its packed files but for the sources. None holds the secret.
#[track_caller]
fn packed(sandbox: &Sandbox) -> (Vec<String>, Ran) {
    let ran = sandbox.run("build wadi -o out.sandtable");
    let mut zip = ZipArchive::new(Cursor::new(sandbox.bytes("out.sandtable"))).expect("a zip");
    let mut names = Vec::new();
    for index in 0..zip.len() {
        let (mut member, mut bytes) = (zip.by_index(index).expect("a member"), Vec::new());
        member.read_to_end(&mut bytes).expect("its bytes");
        let name = member.name().expect("a name").into_owned();
        assert!(!String::from_utf8_lossy(&bytes).contains(SECRET), "{name}");
        let file = name
            .strip_prefix("sources/")
            .or(name.strip_prefix("assets/"));
        names.extend(
            file.filter(|file| !SOURCES.contains(file))
                .map(str::to_owned),
        );
    }
    sandbox.run("check out.sandtable");
    (names, ran)
}

fn prepend(sandbox: &Sandbox, file: &str, line: &str) {
    sandbox.write(file, format!("{line}\n{}", sandbox.text(file)));
}

#[test]
fn only_a_readme_a_licence_and_tests_go_with_the_sources() {
    let sandbox = Sandbox::new();
    let public = ["LICENSE", "README.md", "tests/old-guard.toml"];
    for file in public {
        sandbox.write(&format!("wadi/{file}"), "[tests.a]\nturns = 1");
    }
    for file in [
        "notes.md",
        "license.key",
        "README.md.bak",
        "README-private.md",
        ".env",
        "forces.toml~",
        "tests/old-guard copy.toml",
        "tests/old-guard (2).toml",
        "tests/old-guard 2.toml",
        "tests/old-guard.bak.toml",
        "tests/backup/old-guard.toml",
        "tests/.draft.toml",
    ] {
        sandbox.write(&format!("wadi/{file}"), format!("# {SECRET}\n[tests.a]"));
    }
    sandbox.write("wadi/tests/keys.toml", format!("password = '{SECRET}'"));
    let (names, ran) = packed(&sandbox);
    assert_eq!(names, public);
    ran.says(
        "Packed: LICENSE, README.md, forces.toml, map.toml, rules.toml, scenario.toml, tests/",
    );
    ran.says("`include` in scenario.toml: README-private.md, README.md.bak, forces.toml~, license");
}

#[test]
fn what_a_scenario_lists_is_packed_and_is_not_asked_of_its_mods() {
    let sandbox = Sandbox::new();
    prepend(
        &sandbox,
        "wadi/scenario.toml",
        "include = ['notes/history.md']",
    );
    sandbox.write("wadi/notes/history.md", "It rained.");
    sandbox.write("wadi/notes/todo.md", SECRET);
    assert_eq!(packed(&sandbox).0, ["notes/history.md"]);

    sandbox.run("new wet --extends out.sandtable");
    let ran = sandbox.run("build wet -o wet.sandtable");
    ran.says("Packed from out.sandtable: forces.toml, map.toml, notes/history.md");
    sandbox.run("unpack wet.sandtable copy");
    assert_eq!(sandbox.text("copy/.base/notes/history.md"), "It rained.");
    sandbox.run("check copy --deny-warnings");
}

#[test]
fn a_hidden_picture_is_drawn_and_not_packed() {
    let sandbox = Sandbox::new();
    prepend(
        &sandbox,
        "wadi/map.toml",
        "background.image = '.scans/wadi.png'",
    );
    sandbox.write("wadi/.scans/wadi.png", picture());
    let (names, ran) = packed(&sandbox);
    assert_eq!(names, [""; 0]);
    ran.says("warning[hidden-file]");
    sandbox.run("export wadi -o map.svg");
    assert!(sandbox.text("map.svg").contains("<image"));
}

#[cfg(unix)]
#[test]
fn a_links_hidden_target_is_not_packed() {
    let sandbox = Sandbox::new();
    let link = |target, file| std::os::unix::fs::symlink(target, sandbox.path(file)).unwrap();
    sandbox.write("wadi/.git/config", format!("# {SECRET}"));
    link(".git/config", "wadi/README.md");
    sandbox.write("wadi/tests/.keep", "");
    link("../.git/config", "wadi/tests/a.toml");
    sandbox.write("wadi/.git/scan.png", picture());
    link(".git", "wadi/art");
    prepend(
        &sandbox,
        "wadi/map.toml",
        "background.image = 'art/scan.png'",
    );
    prepend(&sandbox, "wadi/rules.toml", &format!("# {SECRET}"));
    std::fs::rename(sandbox.path("wadi/rules.toml"), sandbox.path("wadi/.rules")).unwrap();
    link(".rules", "wadi/rules.toml");
    let (names, ran) = packed(&sandbox);
    assert_eq!(names, [""; 0]);
    assert_eq!(ran.stderr.matches("warning[hidden-file]").count(), 4);
    let game = |path| sandbox.run(&format!("preview {path} --turns 1")).stdout;
    assert_eq!(game("out.sandtable"), game("wadi"));
}
