//! A compiler that is kept from edit to edit gives what a new one would.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use sandtable_bench::Campaign;
use sandtable_compiler::{Compilation, Compiler, Examples, Files, Override, starter};
use sandtable_model::{KeyPath, SYSTEMS};

use crate::mutation::{Change, change, mutated, seeded};
use crate::scratch::{edited, mod_of, text_of};

const CODES: [&str; 8] = [".", "h", "f", "?", "é", ". .", "", "\", \"."];
const OVERRIDES: [&str; 4] = ["scenario.turns=1", "map.km_per_hex=0", "forces=1", "a.b=1"];

#[derive(Clone, Debug)]
enum Edit {
    Text(Index, Index, Change),
    /// Types a code over one of a hex map's rows.
    Stroke(Index, &'static str),
    /// Goes back to an earlier state, as undo does.
    Undo(Index),
    Set(&'static str),
    /// Opens another scenario.
    Open(Index),
}

fn edit() -> impl Strategy<Value = Edit> {
    let text = (any::<Index>(), any::<Index>(), change());
    prop_oneof![
        4 => text.prop_map(|(file, place, change)| Edit::Text(file, place, change)),
        5 => (any::<Index>(), select(&CODES[..])).prop_map(|(at, code)| Edit::Stroke(at, code)),
        3 => any::<Index>().prop_map(Edit::Undo),
        1 => select(&OVERRIDES[..]).prop_map(Edit::Set),
        1 => any::<Index>().prop_map(Edit::Open),
    ]
}

fn painted(files: Files, place: Index, code: &str) -> Files {
    let mut map = text_of(&files, "map.toml");
    let clear: Vec<_> = map.match_indices(" . ").map(|(at, _)| at + 1).collect();
    if !clear.is_empty() {
        let at = *place.get(&clear);
        map.replace_range(at..=at, code);
    }
    files.with("map.toml", map)
}

/// Each system's starter, and a mod of it that writes the same files again after removing some.
fn scenarios(examples: &Examples) -> Vec<Files> {
    let both = |(name, files): (&str, &Files)| {
        let heading = mod_of(&format!("example:{name}"), "remove = ['forces.units']");
        let heading = text_of(&heading, "scenario.toml");
        let own = files.clone().named("own");
        [own.clone(), own.with("scenario.toml", heading)]
    };
    examples.iter().flat_map(both).collect()
}

/// All that a caller can learn from a compilation, bar the system's own linked rules.
fn outcome(compilation: &Compilation) -> impl PartialEq + std::fmt::Debug {
    let mut places = Vec::new();
    if let Some(system) = compilation.system() {
        let mut place = |path: &KeyPath, _: &_, _| {
            let is_in_map = path.file() == Some("map");
            places.extend(is_in_map.then(|| compilation.locate(path)));
        };
        system.fields().walk(compilation.merged(), &mut place);
    }
    let scenario = compilation.scenario();
    (
        compilation.diagnostics().to_vec(),
        compilation.merged().to_string(),
        scenario.map(|linked| (linked.is_playable(), format!("{:?}", linked.world()))),
        places,
    )
}

#[test]
fn a_recheck_equals_a_cold_compile() {
    let starters = SYSTEMS.iter();
    let examples: Examples = starters
        .map(|system| (system.id(), starter::scenario(system, "Starter")))
        .collect();
    let scenarios = scenarios(&examples);
    let edits = prop::collection::vec(edit(), 8);
    proptest!(seeded(64), |(first: Index, edits in edits)| {
        let kept = Compiler::new(examples.clone());
        let mut history = vec![first.get(&scenarios).clone()];
        kept.compile(&history[0], &[]);
        for edit in edits {
            let (now, mut overrides) = (history[history.len() - 1].clone(), Vec::new());
            let files = match edit {
                Edit::Text(file, place, change) => mutated(now, file, place, &change),
                Edit::Stroke(place, code) => painted(now, place, code),
                Edit::Undo(state) => state.get(&history).clone(),
                Edit::Open(other) => other.get(&scenarios).clone(),
                Edit::Set(setting) => {
                    overrides.push(setting.parse::<Override>()?);
                    now
                }
            };
            let again = kept.compile(&files, &overrides);
            let cold = Compiler::new(examples.clone()).compile(&files, &overrides);
            prop_assert_eq!(outcome(&again), outcome(&cold));
            history.push(files);
        }
    });
}

#[test]
fn edits_all_over_a_long_file_are_followed_and_placed() {
    let mut files = Files::new("campaign");
    files.extend(Campaign::TENTH.files());
    let kept = Compiler::default();
    assert_eq!(kept.compile(&files, &[]).diagnostics(), []);
    for (mistakes, unit) in (1..).zip(["blue-3", "blue-700", "red-999"]) {
        let heading = format!("[units.{unit}]\n");
        let mistaken = format!("{heading}label = 7\n");
        files = edited(files, "forces.toml", &heading, &mistaken);
        let again = kept.compile(&files, &[]);
        let text = text_of(&files, "forces.toml");
        let lines = (1..)
            .zip(text.lines())
            .filter(|&(_, line)| line == "label = 7");
        let expected: Vec<usize> = lines.map(|(number, _)| number).collect();
        let spans = again.diagnostics().iter().filter_map(|found| found.span());
        assert_eq!(Vec::from_iter(spans.map(|span| span.start.line)), expected);
        assert_eq!(again.diagnostics().len(), mistakes);
        assert!(again.merged() == Compiler::default().compile(&files, &[]).merged());
    }
}
