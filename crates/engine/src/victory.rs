//! Who holds the objectives, and who has won.

use std::collections::BTreeMap;

use sandtable_model::{
    AnyBoard, Condition, List, Objective, ObjectiveIx, Position, SideIx, Tenths, Turn, UnitIx,
    World,
};

use crate::Presence;
use crate::field::Field;
use crate::nearby::Nearby;

/// How a game ended.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outcome {
    /// The winner, unless it is a draw.
    pub winner: Option<SideIx>,
    /// What ended it.
    pub ending: Ending,
    /// Its last turn.
    pub turn: Turn,
    /// Each side's points, which decide only a game that runs its length.
    pub scores: List<SideIx, Score>,
}

/// What ended a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// It ran its length, or a rule cut it short, and points decided.
    Points,
    /// The condition with this index in [`World::victory`] was met.
    Condition(usize),
    /// At most one side has units left.
    Destruction,
}

/// A side's standing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Score {
    /// Points for the objectives that it holds.
    pub objectives: f64,
    /// Points for its enemies' losses.
    pub losses_inflicted: f64,
    /// The share of its own strength that it has lost, from 0 to 1.
    pub share_lost: f64,
}

impl Score {
    /// All its points.
    pub fn total(&self) -> f64 {
        self.objectives + self.losses_inflicted
    }
}

impl Outcome {
    /// The result, with the arithmetic behind it.
    pub fn describe(&self, world: &World) -> String {
        let verdict = self.winner.map_or("A draw".to_owned(), |side| {
            format!("Victory for {}", world.sides[side].name)
        });
        let points = self.scores.iter_enumerated().map(|(side, score)| {
            let [total, held, losses] =
                [score.total(), score.objectives, score.losses_inflicted].map(Tenths);
            let side = &world.sides[side].name;
            format!("{side} {total} ({held} for objectives, {losses} for enemy losses)")
        });
        match self.ending {
            Ending::Points => format!(
                "{verdict} on points: {}.",
                points.collect::<Vec<_>>().join(", ")
            ),
            Ending::Condition(index) => {
                format!("{verdict}: {}.", world.victory.conditions[index].name)
            }
            Ending::Destruction => format!("{verdict}: no enemy is left in the field."),
        }
    }
}

/// The sides that have units at an objective.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Claim {
    None,
    Only(SideIx),
    Disputed,
}

/// The side that holds each objective. On a table that is the only side within its radius. On the
/// other boards it is the last side to have stood there alone.
pub(crate) fn holders<Spot>(world: &World, field: &Field<Spot>) -> List<ObjectiveIx, Option<SideIx>>
where
    Spot: Copy + Into<Position> + TryFrom<Position>,
{
    if world.objectives.is_empty() {
        return List::new();
    }
    let board = &world.board;
    let is_table = matches!(board, AnyBoard::Table(_));
    let reach = |objective: &Objective| objective.radius + 1e-6;
    let widest = world.objectives.iter().map(reach).fold(0.0, f64::max);
    let objectives = world.objectives.iter_enumerated();
    let centres =
        Nearby::new(objectives.map(|(index, objective)| (index, board.centre(objective.at))));
    let mut claims: List<ObjectiveIx, Claim> = vec![Claim::None; world.objectives.len()].into();
    for (unit, at) in field.on_map() {
        let (side, at) = (world.units[unit].side, at.into());
        let point = board.centre(at);
        for (index, centre) in centres.within(point, widest) {
            let objective = &world.objectives[index];
            let is_there = match is_table {
                true => centre.distance(point) <= reach(objective),
                false => at == objective.at,
            };
            claims[index] = match claims[index] {
                claim if !is_there || claim == Claim::Only(side) => claim,
                Claim::None => Claim::Only(side),
                Claim::Only(_) | Claim::Disputed => Claim::Disputed,
            };
        }
    }
    let holders = claims.iter_enumerated().map(|(index, claim)| match claim {
        Claim::Only(side) => Some(*side),
        _ if !is_table => field.holders[index],
        Claim::None => world.objectives[index].held_by,
        Claim::Disputed => None,
    });
    holders.collect()
}

/// The outcome, if the turn just played has ended the game.
pub(crate) fn outcome<Spot>(world: &World, field: &Field<Spot>, is_last: bool) -> Option<Outcome> {
    let losses = Losses::count(world, field);
    // A unit is waited for only while it may yet come on.
    let has_part = |unit: &&UnitIx| match field.units[**unit].presence {
        Presence::OffMap => !is_last && world.units[**unit].participation.absence().is_none(),
        _ => field.units[**unit].counts,
    };
    let is_lost = |unit: &UnitIx| field.units[*unit].presence == Presence::Lost;
    let are_destroyed =
        |units: &[UnitIx]| units.iter().any(is_lost) && units.iter().filter(has_part).all(is_lost);
    let is_met = |condition: &Condition| {
        let is_held = |objective: &ObjectiveIx| field.holders[*objective] == Some(condition.winner);
        condition
            .by_turn
            .is_none_or(|deadline| field.turn <= deadline)
            && condition.holds.iter().all(is_held)
            && condition.enemy_losses.is_none_or(|share| {
                let (lost, full) = losses.of_enemies(condition.winner);
                lost > 0 && lost * 100 >= full * u64::from(share.0)
            })
            && (condition.formation_lost)
                .is_none_or(|formation| are_destroyed(&world.units_under(formation)))
    };
    let conditions = world.victory.conditions.iter().enumerate().rev();
    let met: BTreeMap<SideIx, usize> = conditions
        .filter(|(_, condition)| is_met(condition))
        .map(|(index, condition)| (condition.winner, index))
        .collect();
    let sides = world.sides.iter_enumerated();
    let standing: Vec<SideIx> = sides
        .filter(|(_, side)| !side.units.iter().filter(has_part).all(is_lost))
        .map(|(side, _)| side)
        .collect();
    // A side that never takes the field cannot win, but its absence does not cut the game short.
    let is_won = standing.len() <= 1 && world.sides.iter().any(|side| are_destroyed(&side.units));
    if met.is_empty() && !is_won && !is_last {
        return None;
    }

    let scores = scores(world, field);
    let (winner, ending) = match met.first_key_value() {
        Some((&side, &index)) if met.len() == 1 => (Some(side), Ending::Condition(index)),
        _ if standing.len() <= 1 => (standing.first().copied(), Ending::Destruction),
        // When two sides meet a condition in the same turn, points decide between them.
        _ => (leader(world, &scores), Ending::Points),
    };
    Some(Outcome {
        winner,
        ending,
        turn: field.turn,
        scores,
    })
}

/// Each side's strength lost and its full strength.
struct Losses(List<SideIx, (u64, u64)>);

impl Losses {
    fn count<Spot>(world: &World, field: &Field<Spot>) -> Self {
        let mut losses: List<SideIx, (u64, u64)> = world.sides.iter().map(|_| (0, 0)).collect();
        for (unit, now) in world.units.iter().zip(&field.units) {
            if now.counts {
                losses[unit.side].0 += u64::from(unit.strength.saturating_sub(now.strength));
                losses[unit.side].1 += u64::from(unit.strength);
            }
        }
        Self(losses)
    }

    fn of_enemies(&self, side: SideIx) -> (u64, u64) {
        let enemies = self.0.iter_enumerated().filter(|&(other, _)| other != side);
        enemies.fold((0, 0), |sum, (_, (lost, full))| {
            (sum.0 + lost, sum.1 + full)
        })
    }
}

pub(crate) fn scores<Spot>(world: &World, field: &Field<Spot>) -> List<SideIx, Score> {
    let losses = Losses::count(world, field);
    let share = |(lost, full): (u64, u64)| lost as f64 / full.max(1) as f64;
    let score = |side: SideIx| {
        let objectives = world.objectives.iter().zip(&field.holders);
        let held = objectives.filter(|&(_, &holder)| holder == Some(side));
        Score {
            objectives: held.fold(0.0, |sum, (objective, _)| sum + objective.points),
            losses_inflicted: world.victory.loss_points * share(losses.of_enemies(side)),
            share_lost: share(losses.0[side]),
        }
    };
    world.sides.keys().map(score).collect()
}

/// The side that leads every other by more than the margin for a draw.
fn leader(world: &World, scores: &List<SideIx, Score>) -> Option<SideIx> {
    let margin = world.victory.draw_margin + 1e-9;
    scores.keys().find(|&side| {
        let mut others = scores.keys().filter(|&other| other != side);
        others.all(|other| scores[side].total() - scores[other].total() > margin)
    })
}
