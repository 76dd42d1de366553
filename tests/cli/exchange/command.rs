//! `sandtable import`, run as its users run it.

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

use super::workbench::fixture;

/// Runs the program in `folder`, checks its exit status, and returns all that it printed.
#[track_caller]
fn run(folder: &Path, status: i32, line: &str) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sandtable"));
    let output = command
        .current_dir(folder)
        .args(line.split(' '))
        .output()
        .expect("a run");
    let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert_eq!(output.status.code(), Some(status), "{printed}");
    printed
}

fn folder_with(sheet: impl AsRef<[u8]>) -> TempDir {
    let folder = TempDir::new().expect("a scratch folder");
    fs::write(folder.path().join("a.csv"), sheet).expect("a sheet");
    folder
}

#[test]
fn it_makes_the_folder_and_says_what_it_did() {
    let folder = folder_with(fixture("levels.csv"));
    let line = "import a.csv --into new/battle --side Side --levels Corps,Division --name Name";
    run(folder.path(), 0, &format!("{line} --dry-run"));
    assert!(!folder.path().join("new").exists());
    assert!(run(folder.path(), 0, line).starts_with("Made: 2 sides, 5 formations, 4 units\n"));
    run(folder.path(), 0, "check new/battle");
    assert!(run(folder.path(), 0, line).starts_with("Unchanged: 2 sides"));
    assert!(
        run(folder.path(), 2, &format!("{line} --system ecw")).contains("only for a new scenario")
    );
}

#[test]
fn another_encoding_is_named_and_then_read() {
    let folder = folder_with(b"Name\nF\xfcsiliers\n");
    let printed = run(folder.path(), 1, "import a.csv --into battle");
    assert!(printed.contains("line 2 is not UTF-8") && printed.contains("--encoding windows-1252"));
    assert!(!folder.path().join("battle").exists());
    run(
        folder.path(),
        0,
        "import a.csv --into battle --encoding windows-1252",
    );
    let forces = fs::read_to_string(folder.path().join("battle/forces.toml"));
    assert!(forces.expect("forces").contains("Füsiliers"));
}

#[test]
fn a_failure_changes_nothing() {
    let folder = folder_with("Name,Strength\nFoot,1\nGuns,lots\n");
    run(folder.path(), 0, "new battle --system ecw");
    let forces = || fs::read(folder.path().join("battle/forces.toml")).expect("forces");
    let before = forces();
    assert!(run(folder.path(), 1, "import a.csv --into battle").contains("row 3"));
    let printed = run(folder.path(), 2, "import a.csv --into battle --side Army");
    assert!(printed.contains("there is no column `Army`; the columns are Name, Strength"));
    run(folder.path(), 2, "import missing.csv --into battle");
    assert_eq!(forces(), before);
}

#[test]
fn the_report_names_the_option_that_would_give_another_result() {
    let folder = folder_with("Side,Brigade,Name,Men\nBlue,Alder,A,640\n,,B,500\n");
    let line = "import a.csv --into battle";
    assert!(run(folder.path(), 0, line).contains("Option: --no-outline"));
    let printed = run(folder.path(), 0, &format!("{line} --no-outline"));
    assert!(
        printed.contains("Updated: moved B from Alder to unattached"),
        "{printed}"
    );

    fs::write(folder.path().join("a.csv"), "Name,Men\nA,\n").expect("a sheet");
    assert!(run(folder.path(), 0, line).contains("Option: --clear-blanks"));
    let printed = run(folder.path(), 0, &format!("{line} --clear-blanks"));
    assert!(printed.contains("Cleared: `strength` of A\n"), "{printed}");
}
