//! A game as a log for a person. Each event is one line, so that the log can be searched.

use sandtable_compiler::ChosenOption;
use sandtable_engine::{Event, Game, Presence, Snapshot};
use sandtable_model::{SideIx, World, counted};

use crate::output::{FAINT, STRONG, SUCCESS, WARNING, printable};

/// The scenario, its sides, the seed and the options that were chosen.
pub(super) fn heading(game: &Game, seed: u64, options: &[ChosenOption]) -> String {
    let world = game.scenario().world();
    let date = world
        .date
        .as_ref()
        .map(|date| format!(", {}", printable(date)));
    let sides: Vec<_> = world
        .sides
        .iter()
        .map(|side| {
            format!(
                "{} ({})",
                printable(&side.name),
                counted(side.units.len(), "unit")
            )
        })
        .collect();
    let choice = ChosenOption::listed(options).map(|choice| printable(&choice) + "\n");
    let choice = choice.unwrap_or_default();
    format!(
        "{STRONG}{}{STRONG:#}{}\n{}\n{choice}{FAINT}{}, {}, seed {seed}{FAINT:#}\n",
        printable(&world.title),
        date.unwrap_or_default(),
        sides.join(" against "),
        game.scenario().system().name(),
        game.scenario().length(),
    )
}

/// The events under their turns and phases, each after its kind.
pub(super) fn log(game: &Game) -> String {
    let events = || game.events().filter(|event| event.kind() != "game-over");
    let width = events()
        .map(|event| event.kind().len())
        .max()
        .unwrap_or_default();
    let line = |event: Event<'_>| {
        let text = printable(&event.text());
        match event.kind() {
            "turn" => format!("\n{STRONG}{text}{STRONG:#}\n"),
            "phase" => format!("  {STRONG}{text}{STRONG:#}\n"),
            kind @ ("order-refused" | "arrival-blocked") => {
                format!("    {WARNING}{kind:width$}{WARNING:#}  {text}\n")
            }
            kind @ "event" => format!("    {STRONG}{kind:width$}{STRONG:#}  {text}\n"),
            kind => format!("    {FAINT}{kind:width$}{FAINT:#}  {text}\n"),
        }
    };
    let has_setup = events().next().is_some_and(|event| event.kind() != "turn");
    let setup = has_setup.then(|| format!("\n{STRONG}Before the first turn{STRONG:#}\n"));
    setup.into_iter().chain(events().map(line)).collect()
}

/// Who won, or how far the game got, and how each side stands.
pub(super) fn result(game: &Game) -> String {
    let world = game.scenario().world();
    let played = counted(game.turn(), "turn");
    let mut result = match game.outcome() {
        Some(outcome) => {
            let verdict = printable(&outcome.describe(world));
            format!("\n{STRONG}Result after {played}{STRONG:#}\n  {SUCCESS}{verdict}{SUCCESS:#}\n")
        }
        None => format!("\n{STRONG}Stopped after {played}{STRONG:#}\n"),
    };
    let snapshot = game.snapshot();
    result.extend(
        world
            .sides
            .keys()
            .map(|side| standing(world, &snapshot, side)),
    );
    result.extend(game.outcome().and(absentees(world, &snapshot)));
    result
}

/// The units that a game has ended without. The log may never have named them.
fn absentees(world: &World, snapshot: &Snapshot) -> Option<String> {
    const MOST_NAMED: usize = 10;
    let units = world.units.iter().zip(&snapshot.units);
    let absent = units.filter(|(_, state)| state.presence == Presence::OffMap);
    let mut names: Vec<_> = absent.map(|(unit, _)| printable(&unit.name)).collect();
    if names.len() > MOST_NAMED {
        let others = names.split_off(MOST_NAMED).len();
        names.push(format!("and {others} more"));
    }
    (!names.is_empty()).then(|| format!("  Never came on: {}.\n", names.join("; ")))
}

fn standing(world: &World, snapshot: &Snapshot, side: SideIx) -> String {
    let units = &world.sides[side].units;
    let on_board = units
        .iter()
        .filter(|&&unit| snapshot.units[unit].at.is_some())
        .count();
    let mut line = format!(
        "{}: {on_board} of {} on the board",
        world.sides[side].name,
        counted(units.len(), "unit"),
    );
    let objectives = world.objectives.iter().zip(&snapshot.holders);
    let held = objectives.filter(|&(_, &holder)| holder == Some(side));
    let held: Vec<_> = held.map(|(objective, _)| objective.name.as_str()).collect();
    if !held.is_empty() {
        line += &format!(", holding {}", held.join("; "));
    }
    format!("  {}.\n", printable(&line))
}
