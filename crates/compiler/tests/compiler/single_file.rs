//! One file against a schema of the caller's.

use sandtable_compiler::Files;
use sandtable_compiler::tooling::FileSchema;
use serde_json::json;

#[test]
fn a_file_gets_the_compilers_messages_and_places() {
    let test = json!({ "type": "object", "additionalProperties": false, "properties": { "runs": { "type": "integer" } } });
    let schema =
        FileSchema::new(json!({ "properties": { "tests": { "additionalProperties": test } } }))
            .unwrap();
    let check = |text| schema.check(&Files::new("").with("tests/a.toml", text), "tests/a.toml");

    let wrong = check("[tests.0101]\nrnus = 3");
    let messages: Vec<_> = wrong
        .diagnostics()
        .iter()
        .map(ToString::to_string)
        .collect();
    let expected =
        "tests/a.toml:2:1: error[unknown-key]: there is no key `rnus` here (did you mean `runs`?)";
    assert_eq!(messages, [expected]);
    assert_eq!(wrong.value(), None);

    let right = check("[tests.0101]\nruns = 3");
    assert_eq!(
        right.value(),
        Some(&json!({ "tests": { "0101": { "runs": 3 } } }))
    );
    let place = right.locator()(&"tests.0101.runs".parse().unwrap()).unwrap();
    assert_eq!(place.to_string(), "tests/a.toml:2:8");
}
