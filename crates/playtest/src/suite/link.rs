//! Turns a test's expectations into checks on a scenario, and finds the mistakes that a schema
//! cannot: ids that name nothing, keys that exclude each other, and tests that ask nothing.

use sandtable_compiler::tooling::codes::{BAD_HEX_NUMBER, OUT_OF_RANGE, WRONG_TYPE};
use sandtable_engine::event_kinds;
use sandtable_model::board::NotAHex;
use sandtable_model::paths::{EVENT_PATTERN, EXPECT, TEST, UNIT};
use sandtable_model::test_file::{Band, EventPattern, Test};
use sandtable_model::{
    AnyBoard, Code, Hex, KeyPath, ObjectiveIx, Problem, Scenario, SideIx, SystemInfo, World,
    closest, codes,
};
use serde_json::{Value, json};

use super::check::Check;
use crate::DRAW;
use crate::balance::FindingKind;

/// What stands for the holder of an objective that no side holds.
pub(super) const NOBODY: &str = "none";

/// What a test asks. Each expectation has its key within the test.
#[derive(Default)]
pub(super) struct Expectations<'t> {
    /// Of each game.
    pub(super) checks: Vec<(KeyPath, Check<'t>)>,
    /// Of the share of all games that a side wins, or with no side that are drawn.
    pub(super) bands: Vec<(KeyPath, Option<SideIx>, Band)>,
    /// The codes and keys of the only findings that there may be, if the test minds them.
    pub(super) findings: Option<(KeyPath, &'t [String])>,
}

pub(super) fn link<'t>(
    test: &'t Test,
    scenario: &Scenario,
) -> Result<Expectations<'t>, Vec<Problem>> {
    let mut linker = Linker {
        world: scenario.world(),
        system: scenario.system(),
        linked: Expectations::default(),
        problems: Vec::new(),
    };
    linker.units(test);
    linker.result(test);
    linker.score(test);
    linker.events(test);
    linker.bands(test);
    linker.findings(test);
    let Linker {
        linked, problems, ..
    } = linker;
    if !problems.is_empty() {
        Err(problems)
    } else if linked.checks.is_empty() && linked.bands.is_empty() && linked.findings.is_none() {
        let help = "add an expectation, such as `expect.finished = true`";
        Err(vec![asks_nothing(KeyPath::default(), "this test", help)])
    } else {
        Ok(linked)
    }
}

/// A name that is none of `known`.
pub(super) fn unknown(code: Code, at: KeyPath, noun: &str, name: &str, known: &[&str]) -> Problem {
    const MOST_LISTED: usize = 12;
    let problem = code.at(at, format!("there is no {noun} `{name}`"));
    match closest(name, known.iter().copied()) {
        Some(meant) => problem.help(format!("did you mean `{meant}`?")),
        None if known.is_empty() || known.len() > MOST_LISTED => problem,
        None => problem.help(format!("it can be one of `{}`", known.join("`, `"))),
    }
}

fn asks_nothing(at: KeyPath, what: &str, help: &str) -> Problem {
    let message = format!("{what} expects nothing, so it cannot fail");
    codes::INCOMPLETE_ENTRY.at(at, message).help(help)
}

fn expect(key: &str) -> KeyPath {
    KeyPath::of([TEST.expect, key])
}

struct Linker<'t, 'w> {
    world: &'w World,
    system: &'static SystemInfo,
    linked: Expectations<'t>,
    problems: Vec<Problem>,
}

impl<'t> Linker<'t, '_> {
    /// The place of `id` among `ids`.
    fn find<'i>(
        &mut self,
        at: &KeyPath,
        (noun, id): (&str, &str),
        ids: impl Iterator<Item = &'i str> + Clone,
    ) -> Option<usize> {
        let found = ids.clone().position(|known| known == id);
        if found.is_none() {
            let (code, known) = (codes::UNKNOWN_REFERENCE, Vec::from_iter(ids));
            let problem = unknown(code, at.clone(), noun, id, &known);
            self.problems.push(problem);
        }
        found
    }

    /// The side called `id`, or none if that is the word `neither`.
    fn side(&mut self, at: &KeyPath, id: &str, neither: &str) -> Option<Option<SideIx>> {
        let sides = &self.world.sides;
        let ids = sides.iter().map(|side| &*side.id).chain([neither]);
        let found = self.find(at, ("side", id), ids)?;
        Some((found < sides.len()).then(|| found.into()))
    }

    fn units(&mut self, test: &'t Test) {
        let world = self.world;
        for (id, keys) in &test.expect.units {
            let at = expect(EXPECT.units).key(id);
            let ids = world.units.iter().map(|unit| &*unit.id);
            let unit = world.unit_named(id);
            let Some(unit) = unit.or_else(|| self.find(&at, ("unit", id), ids).map(Into::into))
            else {
                continue;
            };
            if keys.is_empty() {
                let help = "give it `at`, `strength` or `presence`";
                self.problems.push(asks_nothing(at.clone(), "this", help));
            }
            for (key, value) in keys {
                let hex = (key == UNIT.at).then(|| self.position(&at.key(key), value));
                let value = hex
                    .flatten()
                    .map_or_else(|| value.clone(), |hex| json!(hex));
                let check = Check::Unit(unit, key, value);
                self.linked.checks.push((at.key(key), check));
            }
        }
    }

    /// Reports a value that is no position, and gives the hex of one that is a printed number.
    fn position(&mut self, at: &KeyPath, value: &Value) -> Option<Hex> {
        if let AnyBoard::Hex(map) = &self.world.board
            && let Some(read) = map.numbers().read_value(value)
        {
            let refuse = |refusal: NotAHex| {
                let typed = value
                    .as_str()
                    .map_or_else(|| value.to_string(), str::to_owned);
                let problem = BAD_HEX_NUMBER.at(at.clone(), format!("`{typed}` {refusal}"));
                self.problems.push(problem.help(refusal.help));
            };
            return read.map_err(refuse).ok();
        }
        let pair = value.as_array().filter(|pair| pair.len() == 2);
        let is_pair_of = |is: fn(&Value) -> bool| pair.is_some_and(|pair| pair.iter().all(is));
        let form = match (&self.world.board, value) {
            (AnyBoard::Locations(map), Value::String(id)) => {
                let ids = map.locations.iter().map(|location| &*location.id);
                self.find(at, ("location", id), ids);
                return None;
            }
            (AnyBoard::Table(_), _) if is_pair_of(Value::is_number) => return None,
            (AnyBoard::Hex(_), _) if is_pair_of(Value::is_i64) => return None,
            (AnyBoard::Table(_), _) => "a point, written [x, y]",
            (AnyBoard::Hex(_), _) => "a hex, written [column, row]",
            (AnyBoard::Locations(_), _) => "a location's id, in quotes",
        };
        let problem = WRONG_TYPE.at(at.clone(), format!("`at` must be {form}"));
        self.problems.push(problem);
        None
    }

    fn result(&mut self, test: &Test) {
        if let Some(id) = &test.expect.winner
            && let Some(side) = self.side(&expect(EXPECT.winner), id, DRAW)
        {
            let check = Check::Winner(side);
            self.linked.checks.push((expect(EXPECT.winner), check));
        }
        if let Some(is_over) = test.expect.finished {
            let check = Check::Finished(is_over);
            self.linked.checks.push((expect(EXPECT.finished), check));
        }
        for (id, holder) in &test.expect.objectives {
            let at = expect(EXPECT.objectives).key(id);
            let ids = self.world.objectives.iter().map(|objective| &*objective.id);
            let objective = self.find(&at, ("objective", id), ids);
            if let Some((objective, side)) = objective.zip(self.side(&at, holder, NOBODY)) {
                let check = Check::Holder(ObjectiveIx::from(objective), side);
                self.linked.checks.push((at, check));
            }
        }
    }

    fn score(&mut self, test: &Test) {
        let world = self.world;
        for (id, &points) in &test.expect.score {
            let at = expect(EXPECT.score).key(id);
            let ids = world.sides.iter().map(|side| &*side.id);
            if let Some(side) = self.find(&at, ("side", id), ids) {
                self.linked
                    .checks
                    .push((at, Check::Score(side.into(), points)));
            }
        }
        if let Some(id) = &test.expect.level {
            let at = expect(EXPECT.level);
            let ids = world.victory.levels.iter().map(|level| &*level.id);
            if let Some(level) = self.find(&at, ("level of victory", id), ids) {
                self.linked.checks.push((at, Check::Level(level)));
            }
        }
    }

    fn events(&mut self, test: &'t Test) {
        for (index, pattern) in test.expect.events.iter().enumerate() {
            let at = expect(EXPECT.events).index(index);
            if pattern.kind.is_none() && pattern.contains.is_none() {
                let problem = codes::INCOMPLETE_ENTRY.at(at, "this does not say which event");
                self.problems.push(problem.help("add `kind` or `contains`"));
            } else {
                self.impossible_event(&at, pattern, test);
                self.linked.checks.push((at, Check::Events(pattern)));
            }
        }
    }

    /// An event that no game could log would meet `count = 0` whatever happened.
    fn impossible_event(&mut self, at: &KeyPath, pattern: &EventPattern, test: &Test) {
        let last = test
            .turns
            .map_or(self.world.turns, |turns| turns.min(self.world.turns));
        if let Some(turn) = pattern.turn.filter(|&turn| turn > last) {
            let message = format!("turn {turn} is never played: this test stops after turn {last}");
            let late = OUT_OF_RANGE.at(at.key(EVENT_PATTERN.turn), message);
            self.problems
                .push(late.help("name an earlier turn, or play more `turns`"));
        }
        if let (Some(kind), Some(0)) = (&pattern.kind, pattern.count) {
            let kinds: Vec<_> = event_kinds(self.system).collect();
            self.find(
                &at.key(EVENT_PATTERN.kind),
                ("kind of event", kind),
                kinds.into_iter(),
            );
        }
    }

    /// Reports what keeps a test from expecting `key` of a batch of whole games.
    fn require_batch(&mut self, key: &str, test: &Test) {
        if test.runs.is_none() {
            let problem = codes::INCOMPLETE_ENTRY.at(expect(key), format!("`{key}` needs `runs`"));
            self.problems.push(problem.help("add `runs = 200`"));
        }
        let scripts = [
            (TEST.turns, test.turns.is_some()),
            (TEST.dice, !test.dice.is_empty()),
            (TEST.draws, !test.draws.is_empty()),
        ];
        for (script, _) in scripts.into_iter().filter(|&(_, is_given)| is_given) {
            let message = format!("`{script}` cannot be used with `{key}`");
            let problem = codes::CONFLICTING_KEYS.at(KeyPath::of([script]), message);
            let help = "that is a matter of whole games, left to their seeds";
            self.problems.push(problem.help(help));
        }
    }

    fn findings(&mut self, test: &'t Test) {
        let Some(allowed) = &test.expect.findings else {
            return;
        };
        self.require_batch(EXPECT.findings, test);
        let (at, system) = (expect(EXPECT.findings), self.system);
        let is_key = |word: &str| word.contains('.') || system.files().any(|stem| stem == word);
        for (index, code) in allowed.iter().enumerate().filter(|(_, word)| !is_key(word)) {
            let codes = FindingKind::ALL.map(FindingKind::code);
            self.find(&at.index(index), ("finding", code), codes.into_iter());
        }
        self.linked.findings = Some((at, allowed));
    }

    fn bands(&mut self, test: &Test) {
        if !test.expect.win_percent.is_empty() {
            self.require_batch(EXPECT.win_percent, test);
        }
        for (id, &band) in &test.expect.win_percent {
            let at = expect(EXPECT.win_percent).key(id);
            let side = self.side(&at, id, DRAW);
            let (min, max) = (band.min.unwrap_or(0.0), band.max.unwrap_or(100.0));
            if min > max {
                let message = format!("`min` is {min}, which is above `max`");
                self.problems.push(codes::CONFLICTING_KEYS.at(at, message));
            } else if min <= 0.0 && max >= 100.0 {
                let help = "give a `min` above 0 or a `max` below 100";
                self.problems.push(asks_nothing(at, "this band", help));
            } else {
                self.linked.bands.extend(side.map(|side| (at, side, band)));
            }
        }
    }
}
