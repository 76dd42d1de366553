//! A process is killed in mid-write, and every file is the old one or the new one.
//!
//! Each test watches the folder, and kills the writer at the first change that it sees, then at
//! the second, and so on. What it asserts must hold wherever the kill falls.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::{env, fs};

use sandtable_compiler::Folder;
use sandtable_document::{Document, Edit, Recovery};

use crate::sandbox::{Sandbox, files_below};

const KILLS: usize = 10;

/// Starts `command`, and kills it once `folder` has been seen to change so many times.
fn kill_after(changes: usize, folder: &Path, command: &mut Command) {
    let look = || -> BTreeMap<_, _> {
        let sized = |file: String| Some((file.clone(), folder.join(file).metadata().ok()?.len()));
        files_below(folder).into_iter().filter_map(sized).collect()
    };
    let (mut last, mut seen) = (look(), 0);
    let quiet = command.stdout(Stdio::null()).stderr(Stdio::null());
    let mut child = quiet.spawn().expect("it starts");
    while seen < changes {
        if let Some(status) = child.try_wait().expect("a child") {
            return assert!(status.success(), "{command:?}");
        }
        let now = look();
        seen += usize::from(now != last);
        last = now;
    }
    child.kill().expect("a child");
    child.wait().expect("a child");
}

/// The files that are not hidden, as temporary ones are.
fn contents(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let is_shown = |file: &String| !file.split('/').any(|step| step.starts_with('.'));
    let read = |file: String| (file.clone(), fs::read(folder.join(file)).expect("a file"));
    files_below(folder)
        .into_iter()
        .filter(is_shown)
        .map(read)
        .collect()
}

/// Bytes that do not compress, and so take a while to write.
fn noise(length: usize) -> Vec<u8> {
    let next = |state: &u64| {
        Some(
            state
                .wrapping_mul(6_364_136_223_846_793_005)
                .wrapping_add(1),
        )
    };
    let states = std::iter::successors(Some(1), next);
    states
        .map(|state| state.to_be_bytes()[0])
        .take(length)
        .collect()
}

#[test]
fn build_leaves_the_old_package_or_the_new_one() {
    let sandbox = Sandbox::new();
    // Into the scenario's own folder, where a draft that is left could be taken for a source.
    let (line, package) = ("build wadi -o wadi/out.sandtable", "wadi/out.sandtable");
    sandbox.run(line);
    let old = sandbox.bytes(package);
    sandbox.write("wadi/README", noise(500_000));
    sandbox.run(line);
    let new = sandbox.bytes(package);
    for kill in 0..KILLS {
        sandbox.write(package, &old);
        kill_after(
            1 + kill % 3,
            &sandbox.path("wadi"),
            &mut sandbox.command(line),
        );
        assert!([&old, &new].contains(&&sandbox.bytes(package)));
    }
    sandbox.run("check wadi --deny-warnings");
    sandbox.run(line);
    assert!(sandbox.bytes(package) == new);
}

#[test]
fn a_new_folder_is_whole_or_is_no_scenario() {
    let sandbox = Sandbox::new();
    sandbox.run("build stoke-lane -o lane.sandtable");
    sandbox.write("army.csv", "Side,Name\nRed,Foot\nBlue,Horse\n");
    for line in [
        "new made --system asoc",
        "unpack lane.sandtable made",
        "import army.csv --into made --system bts",
    ] {
        let folder = sandbox.path("made");
        sandbox.run(line);
        let whole = contents(&folder);
        for kill in 1..=KILLS {
            sandbox.remove("made");
            kill_after(2 * kill, &folder, &mut sandbox.command(line));
            let left = contents(&folder);
            assert!(
                left.iter().all(|(file, bytes)| whole[file] == *bytes),
                "{line}"
            );
            assert!(
                left == whole || !left.contains_key("scenario.toml"),
                "{line}"
            );
            if line.starts_with("import") {
                sandbox.run(line);
                assert!(
                    contents(&folder) == whole,
                    "importing again finishes the job"
                );
            }
        }
        sandbox.remove("made");
    }
}

/// Does as the editor does with `stoke-lane`: edits, keeps a copy of the work, and saves.
fn edit_and_save(sandbox: &Path) {
    let folder = Folder::new(sandbox.join("stoke-lane"));
    let mut document = Document::open(Arc::default(), &folder).expect("a scenario");
    let path = |text: &str| text.parse().expect("a path");
    let edits = [
        Edit::set(path("scenario.turns"), 9),
        Edit::set(path("forces.units.clubmen.at"), [50, 12]),
        Edit::set(path("rules.types.irregular.move"), 17),
        Edit::File("art/scan.png".into(), noise(100_000).into()),
        Edit::RemoveFile("orders.toml".into()),
    ];
    document.apply("Edit", edits).expect("edits");
    let recovery = Recovery::begin(&sandbox.join("recovery")).expect("a place");
    recovery.keep(&document.snapshot()).expect("a copy");
    document.save().expect("a save");
    recovery.discard();
}

/// The process that is killed is this test, run again.
#[test]
fn a_save_that_is_cut_short_opens_and_is_offered_for_recovery() {
    const SAVE_IN: &str = "SANDTABLE_TEST_SAVE_IN";
    const TEST: &str = "killed::a_save_that_is_cut_short_opens_and_is_offered_for_recovery";
    if let Some(sandbox) = env::var_os(SAVE_IN) {
        return edit_and_save(sandbox.as_ref());
    }
    let calm = Sandbox::new();
    let old = contents(&calm.path("stoke-lane"));
    edit_and_save(&calm.path(""));
    let new = contents(&calm.path("stoke-lane"));
    for kill in 1..=2 * KILLS {
        let sandbox = Sandbox::new();
        let folder = sandbox.path("stoke-lane");
        let mut editor = Command::new(env::current_exe().unwrap());
        editor
            .args(["--exact", TEST])
            .env(SAVE_IN, sandbox.path(""));
        kill_after(kill, &folder, &mut editor);

        let left = contents(&folder);
        for file in old.keys().chain(left.keys()) {
            assert!(
                [old.get(file), new.get(file)].contains(&left.get(file)),
                "{file}"
            );
        }
        sandbox.run("check stoke-lane --deny-warnings");
        for work in Recovery::left_behind(&sandbox.path("recovery")) {
            let (mut document, _) = work.unwrap().restore(Arc::default());
            document.save().expect("no conflict");
        }
        assert!(contents(&folder) == new, "work was lost");
    }
}
