//! Forces that are exported import again with no loss.

use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRunner};
use sandtable_compiler::{Folder, find_scenarios};
use sandtable_document::Edit;
use sandtable_exchange::{Foreign, SheetFormat, best_system, export_forces};
use sandtable_model::{Field, FieldKind, KeyPath, SYSTEMS, SystemInfo, TextKind};
use serde_json::{Map, Value, json};

use super::workbench::Workbench;
use crate::sandbox::repository;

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
        let sides = |bench: &Workbench| bench.document.merged()["scenario"]["sides"].clone();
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
fn a_unit_that_comes_on_with_its_formation_gets_no_arrival_of_its_own() {
    for system in SYSTEMS {
        let mut bench = Workbench::empty(system.id());
        let column = json!({
            "side": "red",
            "arrives": {"event": "alarm", "entry": "road"},
            "leaves": {"time": "16:00"},
        });
        let entries = [
            ("scenario.sides.red", json!({"name": "Red"})),
            ("rules.types.made-up", json!({})),
            ("forces.formations.column", column),
            (
                "forces.units.a",
                json!({"formation": "column", "type": "made-up", "worth": 1.5}),
            ),
        ];
        let edits = entries.map(|(path, entry)| Edit::Set(path.parse().unwrap(), entry));
        bench.document.apply("Fill", edits).expect("an edit");
        assert_no_loss(&mut bench);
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

/// Any value that fits a field.
fn fitting(field: &'static Field) -> BoxedStrategy<Value> {
    let (least, most) = (field.least.unwrap_or(-9999.0), field.most.unwrap_or(9999.0));
    match field.kind {
        FieldKind::Choice => {
            let words = field
                .choices
                .iter()
                .map(|choice| Value::from(choice.word.as_str()));
            prop::sample::select(Vec::from_iter(words)).boxed()
        }
        FieldKind::Color => "#[0-9a-f]{6}".prop_map(Value::from).boxed(),
        FieldKind::Reference => "z[a-z]{3}".prop_map(Value::from).boxed(),
        FieldKind::Text(TextKind::Clock) => "[0-3][0-9]:[0-5][0-9]".prop_map(Value::from).boxed(),
        FieldKind::Text(_) | FieldKind::Asset => {
            let awkward = prop::sample::select(&AWKWARD[..]).prop_map(str::to_owned);
            prop_oneof![awkward, "\\PC{0,8}"]
                .prop_map(Value::from)
                .boxed()
        }
        FieldKind::Switch => any::<bool>().prop_map(Value::from).boxed(),
        FieldKind::Number if field.is_whole => {
            (least as i64..=most as i64).prop_map(Value::from).boxed()
        }
        FieldKind::Number => {
            let eighths = (least..=most.min(least + 99.0))
                .prop_map(move |number| ((number * 8.0).ceil() / 8.0).min(most));
            prop_oneof![least..=most, eighths]
                .prop_map(Value::from)
                .boxed()
        }
        FieldKind::List | FieldKind::Numbers(_) => {
            let lengths = *field.length.start()..=(*field.length.end()).min(3);
            prop::collection::vec(fitting(field.member()), lengths)
                .prop_map(Value::from)
                .boxed()
        }
        _ => {
            let key =
                |(key, field): (&str, _)| (Just(key.to_owned()), prop::option::of(fitting(field)));
            let keys: Vec<_> = field.keys().map(key).collect();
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
            let field = system.fields().at(&KeyPath::of([file, table, "id"]));
            prop::array::uniform3(fitting(field.expect("a field")))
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
