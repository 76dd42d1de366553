//! The tutorial's files and commands, taken from its page.

use std::fs;

use crate::sandbox::{Sandbox, repository};

#[test]
fn the_tutorial_leads_to_a_released_scenario() {
    let page = fs::read_to_string(repository("docs/tutorial.md")).unwrap();
    let sandbox = Sandbox::new();
    sandbox.write(
        "wickham-bridge/sketch.jpg",
        fs::read(repository("docs/tutorial/sketch.jpg")).unwrap(),
    );
    let mut royalist_wins = Vec::new();
    for block in page.split("```").skip(1).step_by(2) {
        let mut lines = block.lines();
        if lines.next() != Some("sh") {
            let heading = lines.next().unwrap().trim_start_matches("# ");
            let (file, before) = match heading.strip_suffix(", at its end") {
                Some(file) => (file, sandbox.text(file)),
                None => (heading, String::new()),
            };
            sandbox.write(file, lines.fold(before, |text, line| text + line + "\n"));
            continue;
        }
        for command in lines.map(|line| line.strip_prefix("sandtable ").unwrap()) {
            if command.starts_with("balance wickham-bridge") {
                let results = sandbox.run(&format!("{command} --format json")).json();
                royalist_wins.push(results["wins"]["royalists"].as_u64().unwrap());
            } else {
                sandbox.run(command);
            }
        }
    }

    // The page says "about four games in five", and then tunes it to even.
    assert!(
        matches!(royalist_wins[..], [760..=840, 460..=540]),
        "{royalist_wins:?}"
    );
    assert!(sandbox.bytes("wickham-bridge.pdf").starts_with(b"%PDF"));
    assert!(sandbox.bytes("wickham-bridge.vmod").starts_with(b"PK"));
}
