//! Who holds the objectives, and who has won.

use std::collections::BTreeMap;

use sandtable_model::{
    EventIx, List, Objective, ObjectiveIx, Position, SideIx, Tenths, Turn, UnitIx, World,
};

use crate::field::Field;
use crate::nearby::Nearby;
use crate::play::Now;
use crate::score::{Score, scores};
use crate::sequence::Sequence;

/// What a sum of points may be out by.
const ROUNDING: f64 = 1e-9;

/// How a game ended.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outcome {
    /// The winner, unless it is a draw.
    pub winner: Option<SideIx>,
    /// The index in [`World::victory`] of the highest level that the winner's lead reaches.
    pub level: Option<usize>,
    /// What ended it.
    pub ending: Ending,
    /// What gave each side a claim to win, if several had one at once and so points decided.
    pub rival_claims: Vec<Ending>,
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
    /// This event named the winner.
    Event(EventIx),
    /// At most one side has units left.
    Destruction,
}

impl Outcome {
    /// The result alone: "Marginal victory for Royalists" or "A draw".
    pub fn verdict(&self, world: &World) -> String {
        let level = self
            .level
            .map_or("Victory", |level| &world.victory.levels[level].name);
        self.winner.map_or("A draw".to_owned(), |side| {
            format!("{level} for {}", world.sides[side].name)
        })
    }

    /// What follows a victory on points that is too narrow to show in the scores.
    pub fn narrowness(&self) -> &'static str {
        let is_narrow = |side| self.ending == Ending::Points && lead(side, &self.scores) < 0.1;
        match self.winner.is_some_and(is_narrow) {
            true => ", by less than a tenth of a point",
            false => "",
        }
    }

    /// The result, with the arithmetic behind it.
    pub fn describe(&self, world: &World) -> String {
        let verdict = self.verdict(world);
        let points = self.scores.iter_enumerated().map(|(side, score)| {
            format!(
                "{} {} ({})",
                world.sides[side].name,
                Tenths(score.total()),
                score.describe()
            )
        });
        if let Some(cause) = self.ending.cause(world) {
            return format!("{verdict}: {cause}.");
        }
        let claims = self.rival_claims.iter();
        let claims = Vec::from_iter(claims.filter_map(|claim| claim.cause(world)));
        let why = match claims.join("; ") {
            both if both.is_empty() => both,
            both => format!(", since each side has a claim ({both})"),
        };
        let points = Vec::from_iter(points).join(", ");
        format!("{verdict} on points{}{why}: {points}.", self.narrowness())
    }
}

impl Ending {
    fn cause(self, world: &World) -> Option<&str> {
        match self {
            Self::Points => None,
            Self::Condition(index) => Some(&world.victory.conditions[index].name),
            Self::Event(event) => Some(&world.events[event].name),
            Self::Destruction => Some("no enemy is left in the field"),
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

fn reach(objective: &Objective) -> f64 {
    objective.radius + 1e-6
}

fn is_at(objective: &Objective, at: Position, world: &World) -> bool {
    match at {
        Position::Point(point) => {
            world.board.centre(objective.at).distance(point) <= reach(objective)
        }
        _ => at == objective.at,
    }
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
    let widest = world.objectives.iter().map(reach).fold(0.0, f64::max);
    let objectives = world.objectives.iter_enumerated();
    let centres =
        Nearby::new(objectives.map(|(index, objective)| (index, board.centre(objective.at))));
    let mut claims: List<ObjectiveIx, Claim> = vec![Claim::None; world.objectives.len()].into();
    for (unit, at) in field.on_map() {
        let (side, at) = (world.units[unit].side, at.into());
        if matches!(at, Position::Hex(hex) if world.objective_in(hex).is_none()) {
            continue;
        }
        for (index, _) in centres.within(board.centre(at), widest) {
            let objective = &world.objectives[index];
            let is_there = objective.exit_for.is_none() && is_at(objective, at, world);
            claims[index] = match claims[index] {
                claim if !is_there || claim == Claim::Only(side) => claim,
                Claim::None => Claim::Only(side),
                Claim::Only(_) | Claim::Disputed => Claim::Disputed,
            };
        }
    }
    let holders = claims.iter_enumerated().map(|(index, claim)| match claim {
        Claim::Only(side) => Some(*side),
        _ if world.objectives[index].stays_taken => field.holders[index],
        Claim::None => world.objectives[index].held_by,
        Claim::Disputed => None,
    });
    holders.collect()
}

/// The units that stand at an exit of their side, each with the first such.
pub(crate) fn leavers<Spot>(world: &World, field: &Field<Spot>) -> BTreeMap<UnitIx, ObjectiveIx>
where
    Spot: Copy + Into<Position> + TryFrom<Position>,
{
    let exits = world.objectives.iter_enumerated().rev();
    let exits = exits.filter_map(|(index, exit)| Some((index, exit, exit.exit_for?)));
    let leavers = exits.flat_map(|(index, exit, side)| {
        let there = field
            .of_side(world, side)
            .filter(|&(_, at)| is_at(exit, at.into(), world));
        there.map(move |(unit, _)| (unit, index))
    });
    leavers.collect()
}

/// The outcome, if the turn just played has ended the game.
pub(crate) fn outcome<R: Sequence>(now: Now<'_, R>, is_last: bool) -> Option<Outcome> {
    let (world, field, facts) = (now.world, now.field, now.facts(is_last));
    let conditions = world.victory.conditions.iter().enumerate().rev();
    let met: BTreeMap<SideIx, Ending> = conditions
        .filter(|(_, condition)| facts.meet(&condition.when))
        .map(|(index, condition)| (condition.winner, Ending::Condition(index)))
        .collect();
    let mut standing = world
        .sides
        .keys()
        .filter(|&side| facts.have_survivor(&world.sides[side].units));
    let (survivor, is_alone) = (standing.next(), standing.next().is_none());
    // A side that never takes the field cannot win, but its absence does not cut the game short.
    let is_won = is_alone
        && world
            .sides
            .iter()
            .any(|side| facts.are_destroyed(&side.units));
    (!met.is_empty() || is_won || is_last).then(|| match is_alone && met.len() != 1 {
        true => decided(
            survivor,
            Ending::Destruction,
            scores(world, field),
            world,
            field.turn,
        ),
        false => won(&met, world, field),
    })
}

/// The outcome when these sides have a claim to win. Unless just one has, points decide.
pub(crate) fn won<Spot>(
    claims: &BTreeMap<SideIx, Ending>,
    world: &World,
    field: &Field<Spot>,
) -> Outcome {
    let scores = scores(world, field);
    match claims.first_key_value() {
        Some((&side, &ending)) if claims.len() == 1 => {
            decided(Some(side), ending, scores, world, field.turn)
        }
        _ => Outcome {
            rival_claims: claims.values().copied().collect(),
            ..on_points(scores, world, field.turn)
        },
    }
}

pub(crate) fn on_points(scores: List<SideIx, Score>, world: &World, turn: Turn) -> Outcome {
    let margin = world.victory.draw_margin + ROUNDING;
    let winner = scores.keys().find(|&side| lead(side, &scores) > margin);
    decided(winner, Ending::Points, scores, world, turn)
}

fn decided(
    winner: Option<SideIx>,
    ending: Ending,
    scores: List<SideIx, Score>,
    world: &World,
    turn: Turn,
) -> Outcome {
    let level = winner.and_then(|side| {
        let lead = lead(side, &scores) + ROUNDING;
        world
            .victory
            .levels
            .iter()
            .rposition(|level| level.lead <= lead)
    });
    Outcome {
        winner,
        level,
        ending,
        rival_claims: Vec::new(),
        turn,
        scores,
    }
}

/// How far a side is ahead of the best of the others.
fn lead(side: SideIx, scores: &List<SideIx, Score>) -> f64 {
    let others = scores.iter_enumerated().filter(|&(other, _)| other != side);
    scores[side].total()
        - others
            .map(|(_, score)| score.total())
            .fold(f64::MIN, f64::max)
}
