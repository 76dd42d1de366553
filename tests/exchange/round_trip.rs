//! Forces that are exported import again with no loss.

use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRunner};
use sandtable_compiler::{Folder, find_scenarios};
use sandtable_document::Edit;
use sandtable_exchange::{Foreign, SheetFormat, best_system, export_forces};
use sandtable_model::{KeyPath, SYSTEMS, SystemInfo, schema};
use serde_json::{Map, Value, json};

use crate::workbench::{Workbench, repository};

const FORMATS: [(&str, SheetFormat); 3] = [
    ("a.csv", SheetFormat::Csv),
    ("a.tsv", SheetFormat::Tsv),
    ("a.xlsx", SheetFormat::Xlsx),
];
const AWKWARD: [&str; 20] = [
    "=1+1",
    "<b>",
    "'=1+1",
    "'t Zandt",
    "",
    " ",
    " a  b ",
    "007",
    "-",
    "n/a",
    "{}",
    "a\r\nb\n",
    "\"a\";b,c\td",
    "_x000D_",
    "Total",
    "#REF!",
    "#N/A",
    "2/7",
    "'45",
    "1,149",
];

pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1645),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..ProptestConfig::default()
    }
}

fn export(bench: &Workbench, format: SheetFormat) -> Vec<u8> {
    let system = bench.document.system().expect("a system");
    export_forces(system, bench.document.merged(), format).expect("a sheet")
}

/// The sheet changes nothing in its own scenario, and gives an empty one the same forces.
fn assert_no_loss(bench: &mut Workbench) {
    let system = bench.document.system().expect("a system");
    for (name, format) in FORMATS {
        let sheet = export(bench, format);
        assert_eq!(bench.import(name, &sheet).edits, [], "{name}");
        let mut empty = Workbench::empty(system.id());
        assert_eq!(
            empty.import(name, &sheet).report.left_out,
            [""; 0],
            "{name}"
        );
        assert_eq!(empty.forces(), bench.forces(), "{name}");
        let sides = |it: &Workbench| it.document.merged()["scenario"]["sides"].clone();
        assert_eq!(sides(&empty), sides(bench), "{name}");
    }
}

#[test]
fn every_bundled_scenario_comes_back_whole_under_its_own_system() {
    for folder in find_scenarios(&repository("scenarios")).expect("scenarios") {
        let mut bench = Workbench::of(&Folder::new(folder));
        assert_no_loss(&mut bench);
        let path = bench.write("a.csv", export(&bench, SheetFormat::Csv));
        let file = Foreign::read(&path, &bench.options).expect("a sheet");
        assert_eq!(
            Some(best_system(&file, &bench.options).id()),
            bench.document.system().map(SystemInfo::id)
        );
    }
}

#[test]
fn text_that_a_spreadsheet_would_alter_is_guarded_in_csv() {
    let live =
        "=1+1|007|95|3.10|1E2|2/7|1-2|5%|$5|£5|(5)|1 1/2|13:30|1 PM|5 March|Mar-3|TRUE|#REF!";
    let plain = "1st|1 Marines|A|March|2/7th|K9";
    for (names, guard) in [(live, "'"), (plain, "")] {
        for name in names.split('|') {
            let mut bench = Workbench::empty("ecw");
            let side = Edit::set(KeyPath::of(["scenario", "sides", "a", "name"]), name);
            bench.document.apply("Name", [side]).expect("an edit");
            let sheet = String::from_utf8(export(&bench, SheetFormat::Csv)).expect("text");
            assert!(sheet.contains(&format!("side,a,{guard}{name},")), "{sheet}");
            assert_eq!(bench.import("a.csv", sheet).edits, [], "{name}");
        }
    }
}

/// Any value that fits a schema.
fn fitting(schema: &'static Value) -> BoxedStrategy<Value> {
    let bound = |key: &str, or: f64| schema[key].as_f64().unwrap_or(or);
    let (least, most) = (bound("minimum", -9999.0), bound("maximum", 9999.0));
    if let Some(choices) = schema["enum"].as_array() {
        return prop::sample::select(choices.clone()).boxed();
    }
    match schema["type"].as_str().unwrap_or_default() {
        "string" if schema["format"] == "color" => "#[0-9a-f]{6}".prop_map(Value::from).boxed(),
        "string" if schema["format"] == "id" => "z[a-z]{3}".prop_map(Value::from).boxed(),
        "string" if schema["format"] == "clock" => {
            "[0-3][0-9]:[0-5][0-9]".prop_map(Value::from).boxed()
        }
        "string" => {
            let awkward = prop::sample::select(&AWKWARD[..]).prop_map(str::to_owned);
            prop_oneof![awkward, "\\PC{0,8}"]
                .prop_map(Value::from)
                .boxed()
        }
        "boolean" => any::<bool>().prop_map(Value::from).boxed(),
        "integer" => (least as i64..=most as i64).prop_map(Value::from).boxed(),
        "number" => {
            let eighths = (least..=most.min(least + 99.0))
                .prop_map(move |it| ((it * 8.0).ceil() / 8.0).min(most));
            prop_oneof![least..=most, eighths]
                .prop_map(Value::from)
                .boxed()
        }
        "array" => {
            let lengths =
                bound("minItems", 0.0) as usize..=bound("maxItems", 3.0).min(3.0) as usize;
            prop::collection::vec(fitting(&schema["items"]), lengths)
                .prop_map(Value::from)
                .boxed()
        }
        _ => {
            let key = |(key, schema): (&str, _)| {
                (Just(key.to_owned()), prop::option::of(fitting(schema)))
            };
            let keys: Vec<_> = schema::properties(schema).map(key).collect();
            let present = |(key, value): (String, Option<Value>)| Some((key, value?));
            keys.prop_map(move |keys| Map::from_iter(keys.into_iter().filter_map(present)).into())
                .boxed()
        }
    }
}

#[test]
fn any_forces_of_any_system_come_back_whole() {
    for &system in SYSTEMS {
        let three = |file, table| {
            let schema = schema::at(system.schema(), &KeyPath::of([file, table, "id"]));
            prop::array::uniform3(fitting(schema.expect("a schema")))
        };
        let entries = (
            three("scenario", "sides"),
            three("forces", "formations"),
            three("forces", "units"),
        );
        let outcome = TestRunner::new(seeded(12)).run(&entries, |(sides, formations, units)| {
            let ids = ["a", "Odd id", "1"];
            let mut edits = Vec::new();
            for (index, id) in ids.into_iter().enumerate() {
                let (mut formation, mut unit) = (formations[index].clone(), units[index].clone());
                formation["parent"] = json!((index == 1).then_some(ids[0]));
                formation["side"] = json!((index != 1).then_some(id));
                unit["formation"] = id.into();
                if !unit["at"].is_null() {
                    unit["arrives"] = Value::Null;
                }
                unit["type"] = "made-up".into();
                edits.push(Edit::set(
                    KeyPath::of(["rules", "types", "made-up"]),
                    json!({}),
                ));
                edits.push(Edit::Set(
                    KeyPath::of(["scenario", "sides", id]),
                    sides[index].clone(),
                ));
                edits.push(Edit::Set(
                    KeyPath::of(["forces", "formations", id]),
                    formation,
                ));
                edits.push(Edit::Set(KeyPath::of(["forces", "units", id]), unit));
            }
            let mut bench = Workbench::empty(system.id());
            bench.document.apply("Fill", edits)?;
            assert_no_loss(&mut bench);
            Ok(())
        });
        assert_eq!(outcome, Ok(()), "{system:?}");
    }
}
