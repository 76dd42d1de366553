//! How one commander differs from another. Each side's is drawn once in a game.
//!
//! A commander who always judged alike would fight one battle over and over. A balance figure would
//! then hang on that line of play, and any script that happened to upset it would beat him.

use sandtable_model::{FormationIx, List, ObjectiveIx, World};

use crate::dice::Stream;

// Each is the most by which he multiplies or divides the usual value.
/// The enemy's strength: all of it, and that at each objective besides.
const CAUTION: f64 = 1.65;
const HUNCH: f64 = 1.5;
const RESOLVE: f64 = 2.2;
const BREADTH: f64 = 1.5;

#[derive(Clone, Debug)]
pub(super) struct Temper {
    /// What he multiplies the enemy by that bears on each objective.
    pub(super) fears: List<ObjectiveIx, f64>,
    /// What he multiplies the gain by that makes him change a plan, and the width of a sector.
    pub(super) resolve: f64,
    pub(super) breadth: f64,
    /// How ready he is to give up a line for the objectives behind it, from 0 to 1.
    pub(super) give: f64,
    /// The two halves of each [`fancy`](Self::fancy), so that it takes no lot for each pair.
    lots: (List<FormationIx, f64>, List<ObjectiveIx, f64>),
}

impl Temper {
    pub(super) fn draw(world: &World, chance: &mut Stream) -> Self {
        let mut factor = |most: f64| libm::pow(most, 2.0 * chance.fraction() - 1.0);
        let (caution, objectives) = (factor(CAUTION), || world.objectives.iter());
        Self {
            fears: objectives().map(|_| caution * factor(HUNCH)).collect(),
            resolve: factor(RESOLVE),
            breadth: factor(BREADTH),
            give: chance.fraction(),
            lots: (
                world.formations.iter().map(|_| chance.fraction()).collect(),
                objectives().map(|_| chance.fraction()).collect(),
            ),
        }
    }

    /// How much he likes to send a formation to an objective, from -1 to 1.
    pub(super) fn fancy(&self, formation: FormationIx, objective: ObjectiveIx) -> f64 {
        2.0 * (self.lots.0[formation] + self.lots.1[objective]).fract() - 1.0
    }
}
