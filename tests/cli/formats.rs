//! The formats of `sandtable check` that programs read.

use std::fs;

use serde_json::{Value, json};

use crate::sandbox::{Ran, Sandbox};

/// A folder whose name needs escaping everywhere, with a mistake at forces.toml 16:13 whose
/// message does too.
fn check(format: &str) -> Ran {
    let sandbox = Sandbox::new();
    sandbox.replace(
        "stoke-lane/forces.toml",
        "n = \"first-tertia\"",
        "n = \"50%,é::x\"",
    );
    fs::rename(sandbox.path("stoke-lane"), sandbox.path("a,b%é")).expect("renamed");
    sandbox.exits(1, &format!("check ./a,b%é --format {format}"))
}

#[test]
fn json_counts_characters_from_one() {
    let diagnostic = check("json").only_diagnostic();
    assert_eq!(diagnostic["code"], "unknown-reference");
    assert_eq!(diagnostic["severity"], "error");
    assert!(diagnostic["message"].as_str().unwrap().contains("50%,é::x"));
    assert!(
        diagnostic["file"]
            .as_str()
            .unwrap()
            .ends_with("forces.toml")
    );
    assert_eq!(diagnostic["key"], "forces.units.bluecoats.formation");
    let place = ["line", "column", "end_column"].map(|key| diagnostic[key].clone());
    assert_eq!(place, [16, 13, 13 + 10]);
}

#[test]
fn json_has_every_key_even_when_the_place_is_unknown() {
    let ran = Sandbox::new().exits(
        1,
        "check stoke-lane --set scenario.turns=many --format json",
    );
    let diagnostic = ran.only_diagnostic();
    for key in ["file", "line", "column"] {
        assert_eq!(diagnostic.get(key), Some(&Value::Null), "{key}");
    }
    assert!(diagnostic.get("help").is_some());
}

#[test]
fn github_escapes_the_file_and_the_message() {
    let ran = check("github");
    assert_eq!(ran.stdout.lines().count(), 1);
    let start = "::error file=a%2Cb%25é/forces.toml,line=16,col=13,endColumn=23,title=unknown-reference::\
        a,b%25é/forces.toml:16: ";
    assert!(ran.stdout.starts_with(start), "{}", ran.stdout);
    ran.prints("50%25,é::x").says("1 error");
}

#[test]
fn github_names_a_bases_file_by_its_own_path() {
    let sandbox = Sandbox::new();
    sandbox.replace("stoke-lane/rules.toml", "move = 15", "move = -15");
    let ran = sandbox.exits(1, "check stoke-lane-thorny --format github");
    ran.prints("::error file=stoke-lane/rules.toml,line=9,");
}

#[test]
fn sarif_has_the_rule_and_an_encoded_uri() {
    let log = check("sarif").json();
    assert_eq!(log["version"], "2.1.0");
    let run = &log["runs"][0];
    let (rule, result) = (&run["tool"]["driver"]["rules"][0], &run["results"][0]);
    assert_eq!(rule["id"], "unknown-reference");
    for text in ["shortDescription", "fullDescription", "help"] {
        assert!(
            rule[text]["text"]
                .as_str()
                .is_some_and(|text| !text.is_empty())
        );
    }
    let message = result["message"]["text"].as_str().unwrap();
    assert!(message.starts_with("a,b%é/forces.toml:16: "), "{message}");
    let fingerprint = result["partialFingerprints"]["primaryLocationLineHash"].as_str();
    assert!(fingerprint.unwrap().ends_with(":1"));
    assert_eq!(
        (&result["ruleId"], &result["level"]),
        (&rule["id"], &json!("error"))
    );
    let expected = json!({
        "artifactLocation": { "uri": "a%2Cb%25%C3%A9/forces.toml" },
        "region": { "startLine": 16, "startColumn": 13, "endLine": 16, "endColumn": 23 },
    });
    assert_eq!(result["locations"][0]["physicalLocation"], expected);
}

#[test]
fn a_clean_scenario_gives_an_empty_report() {
    let sandbox = Sandbox::new();
    let check = |format| sandbox.run(&format!("check example:naseby --format {format}"));
    assert_eq!(check("json").json()["diagnostics"], json!([]));
    assert_eq!(check("sarif").json()["runs"][0]["results"], json!([]));
    assert_eq!(check("github").stdout, "");
}

#[test]
fn a_fault_inside_a_packaged_base_is_annotated_on_the_mod() {
    let sandbox = Sandbox::new();
    sandbox.run("build stoke-lane -o lane.sandtable");
    sandbox.write(
        "mod/scenario.toml",
        "format = 1\nextends = '../lane.sandtable'",
    );
    sandbox.write("mod/forces.toml", "units.bluecoats.move = 3");
    let ran = sandbox.run("check mod --format github");
    ran.prints("::warning file=mod/scenario.toml,title=impassable-obstacle::lane.sandtable");
    let log = sandbox.run("check mod --format sarif").json();
    let place = &log["runs"][0]["results"][0]["locations"][0]["physicalLocation"];
    let start = json!({ "startLine": 1, "startColumn": 1, "endLine": 1, "endColumn": 1 });
    let expected = json!({ "artifactLocation": { "uri": "mod/scenario.toml" }, "region": start });
    assert_eq!(*place, expected);
}

#[test]
fn a_missing_file_is_annotated_on_one_that_is_there() {
    let sandbox = Sandbox::new();
    fs::remove_file(sandbox.path("wadi/map.toml")).unwrap();
    let ran = sandbox.exits(1, "check wadi --format github");
    ran.prints("::error file=wadi/scenario.toml,title=missing-file::wadi/map.toml: ");
}

#[test]
fn a_fingerprint_follows_its_line_down_the_file() {
    let sandbox = Sandbox::new();
    sandbox.replace("stoke-lane/rules.toml", "move = 15", "move = -15");
    let result = || {
        let log = sandbox.exits(1, "check stoke-lane --format sarif").json();
        log["runs"][0]["results"][0].clone()
    };
    let before = result();
    let text = sandbox.text("stoke-lane/rules.toml");
    sandbox.write("stoke-lane/rules.toml", format!("# House rules\n{text}"));
    let after = result();
    assert_ne!(before["locations"], after["locations"]);
    assert_eq!(before["partialFingerprints"], after["partialFingerprints"]);
}

#[test]
fn whatever_fails_the_tests_is_an_error_in_the_junit_report() {
    let sandbox = Sandbox::new();
    sandbox.run("build stoke-lane -o lane.sandtable");
    sandbox.write("cut.sandtable", &sandbox.bytes("lane.sandtable")[..500]);
    for (status, paths, errors, cause) in [
        (1, "cut.sandtable lane.sandtable", "1", "damaged"),
        (2, "cut.sandtable nowhere", "2", "nowhere"),
        (1, "wadi", "1", "no tests were found"),
    ] {
        sandbox.exits(status, &format!("test {paths} --junit report.xml"));
        let xml = sandbox.text("report.xml");
        let report = roxmltree::Document::parse(&xml).unwrap();
        assert_eq!(report.root_element().attribute("errors"), Some(errors));
        assert!(xml.contains(cause), "{xml}");
    }
}
