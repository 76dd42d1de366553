//! What a command writes never takes the place of a designer's own file.

use crate::sandbox::{Sandbox, files_below, picture};

/// Stoke Lane with a scan and a README, its package, and a mod of that with a scan of its own.
fn workplace() -> Sandbox {
    let sandbox = Sandbox::new();
    let map = sandbox.text("stoke-lane/map.toml") + "\n[background]\nimage = 'scan.png'\n";
    sandbox.write("stoke-lane/map.toml", map);
    sandbox.write("stoke-lane/scan.png", picture());
    sandbox.write("stoke-lane/README.md", "# Stoke Lane");
    sandbox.write("stoke-lane/LICENSE", "");
    sandbox.run("build stoke-lane -o lane.sandtable");
    sandbox.write(
        "wet/scenario.toml",
        "format = 1\nextends = '../lane.sandtable'",
    );
    sandbox.write(
        "stoke-lane-thorny/map.toml",
        "background.image = 'thorns.png'",
    );
    sandbox.write("stoke-lane-thorny/thorns.png", picture());
    sandbox
}

#[track_caller]
fn assert_refused(sandbox: &Sandbox, line: &str, cause: &str) {
    let before = sandbox.contents();
    sandbox.exits(2, line).says(cause);
    assert!(sandbox.contents() == before, "{line} changed a file");
}

#[test]
fn what_a_scenario_or_its_base_reads_is_not_replaced() {
    let sandbox = workplace();
    for line in [
        "export stoke-lane -o stoke-lane/scan.png",
        "export stoke-lane -o absent/../stoke-lane/./scan.png",
        "export stoke-lane-thorny -o stoke-lane-thorny/thorns.png",
        "export stoke-lane-thorny -o stoke-lane/scan.png",
        "build stoke-lane -o stoke-lane/LICENSE",
        "build wet -o lane.sandtable",
        "build lane.sandtable -o lane.sandtable",
        "test stoke-lane --junit stoke-lane/LICENSE",
    ] {
        assert_refused(&sandbox, line, "is read by the scenario or its base");
    }
}

#[test]
fn no_output_takes_the_name_of_a_source() {
    let sandbox = workplace();
    for line in [
        "test stoke-lane --junit stoke-lane/forces.toml",
        "test stoke-lane --junit wadi/orders.TOML",
        "build stoke-lane -o wadi/map.toml",
    ] {
        assert_refused(&sandbox, line, "the name of a source file");
    }
}

#[test]
fn a_file_of_another_kind_is_not_replaced_whatever_its_name() {
    let sandbox = workplace();
    let line = "test --junit lane.sandtable stoke-lane";
    assert_refused(&sandbox, line, "is not a JUnit report");
    for file in ["stoke-lane/README.md", "stoke-lane/scan.png"] {
        let line = format!("build wadi -o {file}");
        assert_refused(&sandbox, &line, "is not a package");
    }
    for (command, file) in OUTPUTS {
        sandbox.write(file, "<?xml version='1.0'?><diary/>");
        assert_refused(&sandbox, &format!("{command} {file}"), "exists and is not");
    }
    sandbox.write("schemas/vlb/map.json", r#"{ "my": "own" }"#);
    assert_refused(&sandbox, "schema --out schemas", "is not a JSON schema");
}

const OUTPUTS: [(&str, &str); 9] = [
    ("build wadi -o", "out.sandtable"),
    ("export wadi --what forces -o", "out.pdf"),
    ("export wadi --width 100 -o", "out.png"),
    ("export wadi -o", "out.svg"),
    ("export wadi -o", "out.csv"),
    ("export wadi -o", "out.tsv"),
    ("export wadi -o", "out.xlsx"),
    ("test stoke-lane --junit", "out.xml"),
    ("balance wadi --runs 1 --report", "out.html"),
];

#[test]
fn an_earlier_output_or_an_empty_file_is_replaced() {
    let sandbox = Sandbox::new();
    for (command, file) in OUTPUTS {
        sandbox.write(file, "");
        sandbox.run(&format!("{command} {file}"));
        let mut earlier = sandbox.bytes(file);
        earlier.push(b' ');
        sandbox.write(file, &earlier);
        sandbox.run(&format!("{command} {file}"));
        assert_eq!(sandbox.bytes(file).len(), earlier.len() - 1, "{file}");
    }
    sandbox.run("schema --out schemas");
    sandbox.run("schema --out schemas");
}

#[cfg(unix)]
#[test]
fn a_link_is_judged_by_the_file_that_it_leads_to() {
    let sandbox = workplace();
    for (link, target, cause) in [
        ("map.png", "stoke-lane/scan.png", "is read by"),
        ("forces.csv", "stoke-lane/README.md", "is not a CSV"),
        ("map.svg", "stoke-lane/map.toml", "source file"),
    ] {
        std::os::unix::fs::symlink(target, sandbox.path(link)).unwrap();
        assert_refused(&sandbox, &format!("export stoke-lane -o {link}"), cause);
    }
}

#[test]
fn a_folder_is_judged_where_its_path_leads() {
    let sandbox = workplace();
    for line in [
        "new absent/../wadi --system ecw",
        "unpack lane.sandtable absent/../wadi",
    ] {
        assert_refused(&sandbox, line, "is not empty");
        assert!(!sandbox.path("absent").exists());
    }
}

#[test]
fn a_new_folder_that_cannot_be_finished_is_left_as_it_was() {
    let sandbox = Sandbox::new();
    std::fs::create_dir_all(sandbox.path("made/rules.toml")).unwrap();
    sandbox
        .exits(2, "new made --system ecw")
        .says("cannot write");
    assert_eq!(files_below(&sandbox.path("made")), [""; 0]);
    assert!(!sandbox.path("made/.schemas").exists());
}

#[test]
fn schemas_that_were_left_behind_do_not_stop_another_try() {
    let sandbox = Sandbox::new();
    sandbox.write("made/.schemas/map.json", "{");
    sandbox.run("new made --system bts");
    sandbox.run("check made --deny-warnings");
}
