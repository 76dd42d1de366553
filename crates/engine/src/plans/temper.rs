//! How one commander differs from another. Each side's is drawn once in a game.
//!
//! A commander who always judged alike would fight one battle over and over. A balance figure would
//! then hang on that line of play, and any script that happened to upset it would beat him.

use sandtable_model::{List, ObjectiveIx, World};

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
    /// How much he likes to send troops to each objective, from -1 to 1.
    pub(super) fancies: List<ObjectiveIx, f64>,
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
            fancies: objectives()
                .map(|_| 2.0 * chance.fraction() - 1.0)
                .collect(),
        }
    }
}
