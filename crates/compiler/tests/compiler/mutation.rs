//! Whatever is done to a scenario's text, it is refused with a located message or it builds.

use std::cell::Cell;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};
use sandtable_compiler::{Compiler, Files, Style, starter};
use sandtable_model::SYSTEMS;
use sandtable_package::Package;

use crate::scratch::{stoke_lane, text_of};

const MUTANTS: u32 = 256;

const SLIPS: [&str; 24] = [
    "", "\"", "'", "“", "[", "]", "{", "}", "=", ",", ".", "#", "\n", "\r", "\\", " ", "é", "-",
    "0", "9999", "e99", "\u{feff}", "\u{a0}", "\"\"\"",
];

const VALUES: [&str; 16] = [
    "0",
    "-1",
    "0.5",
    "1e308",
    "99999999999999999999",
    "nan",
    "true",
    "''",
    "'none'",
    "1645-06-14",
    "[]",
    "[0, 0]",
    "[[0, 0], [0, 0], [0, 0]]",
    "[{}]",
    "{}",
    "{ a = 1 }",
];

#[derive(Clone, Debug)]
pub(crate) enum Change {
    /// Types over one character.
    Type(&'static str),
    SetValue(&'static str),
    DeleteLine,
}

pub(crate) fn change() -> impl Strategy<Value = Change> {
    prop_oneof![
        select(&SLIPS[..]).prop_map(Change::Type),
        select(&VALUES[..]).prop_map(Change::SetValue),
        Just(Change::DeleteLine),
    ]
}

pub(crate) fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1645),
        failure_persistence: None,
        ..Config::default()
    }
}

pub(crate) fn mutated(files: Files, file: Index, place: Index, change: &Change) -> Files {
    let names = files.iter().map(|(name, _)| name.to_owned());
    let names: Vec<_> = names.filter(|name| !name.contains('/')).collect();
    let file = file.get(&names);
    let mut text = text_of(&files, file);
    let at = text.floor_char_boundary(place.index(text.len() + 1));
    let start = text[..at].rfind('\n').map_or(0, |newline| newline + 1);
    let end = text[at..]
        .find('\n')
        .map_or(text.len(), |length| at + length);
    match (change, text[start..end].find('=')) {
        (Change::Type(slip), _) => text.replace_range(at..text.ceil_char_boundary(at + 1), slip),
        (Change::SetValue(value), Some(equals)) => {
            text.replace_range(start + equals + 1..end, value)
        }
        _ => text.replace_range(start..end, ""),
    }
    files.with(file, text)
}

#[test]
fn a_mutated_scenario_is_refused_with_a_place_or_makes_a_package_that_loads() {
    let starters = SYSTEMS
        .iter()
        .map(|system| starter::scenario(system, "Starter"));
    let scenarios: Vec<_> = starters.chain([stoke_lane()]).collect();
    let changes = prop::collection::vec((any::<Index>(), any::<Index>(), change()), 1..4);
    let compiler = Compiler::default();
    let built = Cell::new(0);
    proptest!(seeded(MUTANTS), |(scenario: Index, changes in changes)| {
        let apply = |files, (file, place, change): &_| mutated(files, *file, *place, change);
        let files = changes.iter().fold(scenario.get(&scenarios).clone(), apply);
        let compilation = compiler.compile(&files, &[]);
        for diagnostic in compilation.diagnostics() {
            let rendered = diagnostic.render(Style::Plain);
            prop_assert!(diagnostic.location.is_some(), "{rendered}");
            prop_assert!(!rendered.contains("invalid type") && !rendered.contains("missing field"), "{rendered}");
        }
        match compilation.package() {
            Some(contents) => {
                Package::from_bytes(&contents.to_bytes()?)?;
                built.set(built.get() + 1);
            }
            None => prop_assert!(compilation.has_errors() || compilation.is_rules_only()),
        }
    });
    // Comments, names and optional keys are a good part of any file, and survive most slips.
    let built = built.get();
    let fair_share = MUTANTS / 8..MUTANTS * 7 / 8;
    assert!(fair_share.contains(&built), "{built} of {MUTANTS} built");
}
