//! A game as one JSON object.

use sandtable_compiler::ChosenOption;
use sandtable_engine::{Event, Game, UnitSnapshot};
use sandtable_model::{Unit, World};
use serde_json::{Map, Value, json};

pub(super) fn report(game: &Game, seed: u64, options: &[ChosenOption]) -> Value {
    let world = game.scenario().world();
    let snapshot = game.snapshot();
    let events = game.events().map(|event| entry(world, event));
    let units = world.units.iter().zip(&snapshot.units);
    let units = units.map(|(unit, now)| (unit.id.clone(), state(world, unit, now)));
    let objectives = world.objectives.iter().zip(&snapshot.holders);
    let objectives = objectives.map(|(objective, holder)| {
        (
            objective.id.clone(),
            json!(holder.map(|side| &world.sides[side].id)),
        )
    });
    let scores = world.sides.iter().zip(&snapshot.scores);
    let scores = scores.map(|(side, score)| (side.id.clone(), json!(score.total())));
    let winner = game.outcome().and_then(|outcome| outcome.winner);
    let level = game.outcome().and_then(|outcome| outcome.level);
    json!({
        "seed": seed,
        "options": Value::from_iter(options.iter().map(|option| option.id.as_str())),
        "turn": game.turn().0,
        "finished": game.outcome().is_some(),
        "winner": winner.map(|side| &world.sides[side].id),
        "level": level.map(|level| &world.victory.levels[level].id),
        "score": scores.collect::<Map<_, _>>(),
        "events": events.collect::<Value>(),
        "units": units.collect::<Map<_, _>>(),
        "objectives": objectives.collect::<Map<_, _>>(),
    })
}

fn entry(world: &World, event: Event<'_>) -> Value {
    let units = event.units().into_iter();
    json!({
        "turn": event.turn().0,
        "kind": event.kind(),
        "text": event.text(),
        "units": units.map(|unit| world.units[unit].id.as_str()).collect::<Value>(),
        "data": event.data(),
    })
}

fn state(world: &World, unit: &Unit, now: &UnitSnapshot) -> Value {
    let mut state = json!({
        "side": world.sides[unit.side].id,
        "at": now.at.map(|at| world.board.write(at)),
        "presence": now.presence,
        "facing": now.facing,
        "strength": now.strength,
    });
    for (key, value) in &now.values {
        state[key] = value.clone();
    }
    state
}
