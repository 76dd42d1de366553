//! What each rule system is played with besides its rules and charts: rosters, markers, dice and records.

mod asoc;
mod bts;
mod ecw;
mod twtud;
mod vlb;

use std::sync::Arc;

use sandtable_model::systems::{asoc::Asoc, bts::Bts, ecw::Ecw, twtud::Twtud, vlb::Vlb};
use sandtable_model::{FormationIx, Linked, Position, Scenario, SideIx, System, Turn, UnitIx};

use super::flow::Flow;
use super::pieces::Marker;
use super::roster::Tally;
use super::wording::Wording;

/// A commander who is a piece on the map.
pub(super) struct Leader {
    pub(super) name: String,
    pub(super) formation: FormationIx,
    pub(super) ability: Option<String>,
    pub(super) at: Position,
}

/// Dice that are rolled together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dice {
    /// What players call them, such as `2d6`.
    pub name: String,
    /// How many there are.
    pub count: u32,
    /// The faces of each.
    pub faces: Vec<u32>,
}

impl Dice {
    fn plain(count: u32, faces: u32) -> Self {
        Self {
            name: format!("{count}d{faces}"),
            count,
            faces: (1..=faces).collect(),
        }
    }
}

pub(super) trait Aids {
    /// What a unit has to lose. One that does not fight has nothing.
    fn tallies(&self, unit: UnitIx) -> Vec<Tally>;

    /// What a unit's line of the roster has after its boxes.
    fn remark(&self, _: UnitIx) -> String {
        String::new()
    }

    /// How to read the roster.
    fn roster_key(&self) -> &'static str;

    /// The dice of the system's own rules.
    fn own_dice(&self) -> Vec<Dice>;

    fn leaders(&self) -> Vec<Leader> {
        Vec::new()
    }

    fn markers(&self) -> Vec<Marker> {
        Vec::new()
    }

    /// What a turn is called, where the calendar does not say.
    fn name_of(&self, _: Turn) -> Option<String> {
        None
    }

    /// What the scenario gives the sides, which both players know.
    fn write_conditions(&self, _: &mut Flow) {}

    fn write_charts(&self, _: &mut Flow) {}

    /// The tracks that both players use. `counter` is the side of a marker.
    fn write_tracks(&self, _: &mut Flow, _counter: f64) {}

    /// The records and orders of one side.
    fn write_secrets(&self, _: &mut Flow, _: &Wording<'_>, _: SideIx) {}
}

pub(super) fn aids_of(scenario: &Scenario) -> Option<Arc<dyn Aids>> {
    fn of<S: System>(scenario: &Scenario) -> Option<Arc<dyn Aids>>
    where
        Linked<S>: Aids,
    {
        Some(Linked::<S>::of(scenario)?)
    }
    [of::<Ecw>, of::<Twtud>, of::<Asoc>, of::<Bts>, of::<Vlb>]
        .iter()
        .find_map(|of| of(scenario))
}

/// A system's dice, and percentile dice if an event has a chance.
pub(super) fn dice(scenario: &Scenario, aids: &dyn Aids) -> Vec<Dice> {
    let has_chances = scenario
        .world()
        .events
        .iter()
        .any(|event| event.chance.is_some());
    let mut all = Vec::new();
    for dice in aids
        .own_dice()
        .into_iter()
        .chain(has_chances.then(|| Dice::plain(1, 100)))
    {
        all.extend((!all.contains(&dice)).then_some(dice));
    }
    all
}
