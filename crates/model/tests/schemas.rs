//! What every rule system's schema must be like, for the compiler, the forms and the manual.

use sandtable_model::{FieldKind, Problems, SYSTEMS, SystemInfo, TerrainKind, schema};
use serde_json::{Value, json};

/// Every schema in the tree, with its path and whether it is a named key.
fn nodes<'a>(
    path: String,
    node: &'a Value,
    is_key: bool,
    all: &mut Vec<(String, &'a Value, bool)>,
) {
    for (name, below) in schema::properties(node) {
        nodes(format!("{path}.{name}"), below, true, all);
    }
    for keyword in ["items", "additionalProperties"] {
        if let Some(below) = node.get(keyword).filter(|below| below.is_object()) {
            nodes(format!("{path}.*"), below, false, all);
        }
    }
    all.push((path, node, is_key));
}

#[test]
fn every_key_is_described_typed_and_bounded() {
    let mut all = Vec::new();
    for system in SYSTEMS {
        nodes(system.id().to_owned(), system.schema(), false, &mut all);
    }
    let mut faults = Vec::new();
    for (path, node, is_key) in all {
        let has = |keyword| node.get(keyword).is_some();
        let is_number = node["type"] == "number" || node["type"] == "integer";
        let checks = [
            (is_key && !has("description"), "has no description"),
            (!node["type"].is_string(), "has no single type"),
            (
                is_number && !(has("minimum") && has("maximum")),
                "has no range",
            ),
            (
                ["$ref", "oneOf", "anyOf", "allOf"].into_iter().any(has),
                "is not flat",
            ),
            (
                node["type"] == "object" && !has("additionalProperties"),
                "takes any key",
            ),
        ];
        let failed = checks.into_iter().filter(|(fails, _)| *fails);
        faults.extend(failed.map(|(_, fault)| format!("{path} {fault}")));
    }
    assert_eq!(faults, Vec::<String>::new());
}

#[test]
fn the_defaults_lack_only_what_a_designer_must_give() {
    for system in SYSTEMS {
        let mut merged = system.defaults().clone();
        merged["scenario"]["system"] = json!(system.id());
        let mut problems = Problems::default();
        let scenario = problems.link(system, &merged);
        assert!(scenario.is_some(), "{system:?}: {:?}", problems.found());
        for problem in problems.found() {
            assert_ne!(problem.path.file(), Some("rules"), "{problem:?}");
        }
    }
}

#[test]
fn linking_refuses_numbers_that_no_validator_has_seen() {
    for system in SYSTEMS {
        let mut merged = system.defaults().clone();
        merged["scenario"]["system"] = json!(system.id());
        merged["scenario"]["turns"] = json!(4_000_000_000_u32);
        let mut problems = Problems::default();
        assert!(problems.link(system, &merged).is_none());
        assert!(problems.found()[0].message.contains("scenario.turns"));
    }
}

#[test]
fn a_field_tells_what_its_source_type_declares() {
    let ecw = SystemInfo::named("ecw").unwrap();
    let field = |path: &str| ecw.fields().at(&path.parse().unwrap()).unwrap();

    let strength = field("forces.units.any.strength");
    assert_eq!(strength.kind, FieldKind::Number);
    assert_eq!(strength.range(), 1.0..=100_000.0);
    assert_eq!(strength.unit.as_deref(), Some("men"));
    assert_eq!(strength.meaning(), "Its men, when whole.");
    assert!(strength.is_whole && strength.is_house_rule && !strength.is_required);

    let formation = field("forces.units.any.formation");
    assert_eq!(formation.refers_to, "forces.formations".parse().ok());
    assert!(formation.is_required && !formation.is_house_rule);
    assert!(field("scenario.authors").member().is_required);

    let halts = field("rules.terrain.any.halts");
    assert!(halts.is_for_terrain(TerrainKind::Linear) && !halts.is_for_terrain(TerrainKind::Area));
}
