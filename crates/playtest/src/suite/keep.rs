//! Keeps a game that has been played as a test.

use sandtable_engine::{Game, Setup, Status};
use sandtable_model::paths::{EXPECT, TEST, UNIT};
use sandtable_model::{AnyBoard, Turn};
use serde_json::{Map, Value, json};

use super::check::{hundredths, side_id, unit_state};
use super::link::NOBODY;
use crate::DRAW;

/// The table of a test that plays `game` again and expects it to stand as it does now.
///
/// `setup` is what the game was started with. A test stops only between turns, so a turn that is
/// still being played is left out, and before the first is over there is nothing to keep. The test
/// has its own `orders` unless the scenario's plan gives the same game.
pub fn test_entry(game: &Game, setup: &Setup) -> Option<Value> {
    let world = game.scenario().world();
    let turn = match game.status() {
        Status::BetweenTurns | Status::Over => game.turn(),
        _ => Turn(game.turn().0.saturating_sub(1)),
    };
    if turn < Turn::FIRST {
        return None;
    }
    let mut test = json!({ TEST.seed: setup.seed });
    if game.outcome().is_none() {
        test[TEST.turns] = json!(turn);
    }
    if !setup.dice.is_empty() {
        test[TEST.dice] = json!(setup.dice);
    }
    if !setup.draws.is_empty() {
        test[TEST.draws] = json!(setup.draws);
    }
    let mut orders = game.orders();
    orders.retain(|order| order["turn"].as_u64() <= Some(turn.0.into()));
    if planned_orders(game, setup, turn).as_ref() != Some(&orders) {
        test[TEST.others] = json!("hold");
        test[TEST.orders] = json!(orders);
    }

    let events = game.events().take_while(|event| event.turn() <= turn);
    let then = game.snapshot_after(events.count());
    let mut expect = json!({ EXPECT.finished: game.outcome().is_some() });
    if let Some(outcome) = game.outcome() {
        expect[EXPECT.winner] = json!(side_id(world, outcome.winner, DRAW));
        if let Some(level) = outcome.level {
            expect[EXPECT.level] = json!(world.victory.levels[level].id);
        }
    }
    for (side, score) in world.sides.iter().zip(&then.scores) {
        expect[EXPECT.score][&side.id] = json!(hundredths(score.total()));
    }
    for (objective, &holder) in world.objectives.iter().zip(&then.holders) {
        expect[EXPECT.objectives][&objective.id] = json!(side_id(world, holder, NOBODY));
    }
    let has_facing = matches!(world.board, AnyBoard::Table(_));
    for (unit, snapshot) in world.units.iter().zip(&then.units) {
        let mut state = unit_state(world, snapshot);
        state.retain(|key, value| !value.is_null() && (has_facing || key != UNIT.facing));
        expect[EXPECT.units][&unit.id] = state.into();
    }
    test[TEST.expect] = expect;
    Some(test)
}

/// The actions of the same game with every side left to the scenario's plan.
fn planned_orders(game: &Game, setup: &Setup, turn: Turn) -> Option<Vec<Map<String, Value>>> {
    let setup = Setup::seeded(setup.seed)
        .with_dice(&*setup.dice)
        .with_draws(&setup.draws);
    let mut planned = Game::new(game.scenario(), &setup).ok()?;
    planned.play_through(turn).ok()?;
    Some(planned.orders())
}
