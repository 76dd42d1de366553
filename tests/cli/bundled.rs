//! Every bundled scenario, including any added since these tests were written.

use std::fs;

use crate::sandbox::{Ran, Sandbox, examples, files_below, repository};

#[test]
fn each_checks_with_no_warning_from_disk_and_from_the_program() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("check --format json");
    command.arg(repository("scenarios"));
    command.args(examples().iter().map(|name| format!("example:{name}")));
    let ran = Ran::of(0, &mut command);
    assert!(ran.diagnostics().is_empty(), "{}", ran.stdout);
    let checked = ran.json()["scenarios"].as_array().unwrap().len();
    assert_eq!(checked, 2 * examples().len());
}

#[test]
fn each_plays_to_the_same_end_from_its_package() {
    let sandbox = Sandbox::new();
    for name in examples() {
        sandbox.run(&format!("build example:{name} -o {name}.sandtable"));
        let play = |path: String| sandbox.run(&format!("preview {path} --seed 7 --format json"));
        let game = play(format!("example:{name}")).json();
        assert_eq!(game["finished"], true, "{name}");
        assert!(game == play(format!("{name}.sandtable")).json(), "{name}");
    }
}

#[test]
fn each_unpacks_to_its_files_and_builds_to_the_same_bytes_again() {
    let sandbox = Sandbox::new();
    for name in examples() {
        sandbox.run(&format!("build example:{name} -o first.sandtable"));
        sandbox.run(&format!("unpack first.sandtable {name}"));
        let original = repository("scenarios").join(&name);
        for file in files_below(&original)
            .iter()
            .filter(|file| file.ends_with(".toml"))
        {
            let unpacked = sandbox.bytes(&format!("{name}/{file}"));
            assert!(
                unpacked == fs::read(original.join(file)).unwrap(),
                "{name}/{file}"
            );
        }
        sandbox.run(&format!("build {name} -o second.sandtable"));
        assert!(
            sandbox.bytes("first.sandtable") == sandbox.bytes("second.sandtable"),
            "{name}"
        );
    }
}

#[test]
fn each_can_be_copied_and_extended() {
    let sandbox = Sandbox::new();
    for name in examples() {
        sandbox.run(&format!("new mine/{name} --example {name}"));
        sandbox.run(&format!("new mine/{name}-mod --extends example:{name}"));
    }
    let checked = format!("Checked {} scenarios: no problems", 2 * examples().len());
    sandbox.run("check mine --deny-warnings").prints(&checked);
}
