//! Objectives and victory conditions, linked.

use crate::{Position, SideIx, When};

/// A place that is worth points to the side that holds it at the end.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Objective {
    /// Its key in `scenario.objectives`.
    pub id: String,
    /// Its name, or else its id.
    pub name: String,
    /// Where it is.
    pub at: Position,
    /// Its usual worth at the end or, for an exit, that of each unit that leaves by it.
    pub points: f64,
    pub(crate) usual: Worth,
    pub(crate) particular: Vec<(SideIx, Worth)>,
    /// The side whose units leave the map here, if it is an exit. Nobody holds one.
    pub exit_for: Option<SideIx>,
    /// On a table, how near a unit's centre must be to hold it. Elsewhere 0.
    pub radius: f64,
    /// The side that holds it until a unit decides the matter.
    pub held_by: Option<SideIx>,
    /// Whether it stays with the last side to have been there alone, as all do but on a table.
    pub stays_taken: bool,
}

/// What an objective earns one side.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Worth {
    /// For holding it at the end, or for each unit that leaves by it.
    pub points: f64,
    /// For holding it at the end of a turn.
    pub per_turn: f64,
    /// For holding it for an hour.
    pub per_hour: f64,
}

impl Objective {
    /// What it earns `side`.
    pub fn worth_to(&self, side: SideIx) -> Worth {
        let own = self.particular.iter().find(|(to, _)| *to == side);
        own.map_or(self.usual, |&(_, worth)| worth)
    }

    /// One figure for what it earns `side`, as if it were held for a few turns or hours and kept.
    pub fn appeal_to(&self, side: SideIx) -> f64 {
        let worth = self.worth_to(side);
        worth.points + 3.0 * (worth.per_turn + worth.per_hour)
    }
}

/// How the winner is found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Victory {
    /// The points for destroying all of the enemy. A part earns its share.
    pub loss_points: f64,
    /// The largest lead that is still a draw.
    pub draw_margin: f64,
    /// What ends the game at once.
    pub conditions: Vec<Condition>,
    /// The names for victories, the least lead first.
    pub levels: Vec<Level>,
}

/// A name for a victory by some lead.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Level {
    /// Its key in `scenario.victory.levels`.
    pub id: String,
    /// Its name, or else its id.
    pub name: String,
    /// The least lead in points that earns it.
    pub lead: f64,
}

/// A state of affairs that wins the game at once.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Condition {
    /// Its key in `scenario.victory.conditions`.
    pub id: String,
    /// Its name, or else its id.
    pub name: String,
    /// The side that wins by it.
    pub winner: SideIx,
    /// What must be so at the end of a turn.
    pub when: When,
}
