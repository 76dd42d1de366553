//! When units come on and leave.

use std::collections::BTreeMap;

use sandtable_model::{Arrival, EventIx, SideIx, Time, Turn, Unit, UnitIx, World};

use super::credits::list;
use super::wording::Wording;

/// When something is due. They sort in the order of play, with events last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Moment {
    Turn(Turn),
    Time(Time),
    Event(EventIx),
}

impl Moment {
    fn of(turn: Option<Turn>, time: Option<Time>, event: Option<EventIx>) -> Option<Self> {
        (turn.map(Self::Turn))
            .or(time.map(Self::Time))
            .or(event.map(Self::Event))
    }

    pub(super) fn of_arrival(arrival: Arrival) -> Self {
        Self::of(arrival.turn, arrival.time, arrival.event).unwrap_or(Self::Turn(Turn::FIRST))
    }

    fn of_leaving(unit: &Unit) -> Option<Self> {
        Self::of(unit.leaves, unit.leaves_at, unit.leaves_on)
    }

    pub(super) fn name(self, world: &World) -> String {
        match self {
            Self::Turn(turn) => format!("Turn {turn}"),
            Self::Time(time) => time.to_string(),
            Self::Event(event) => format!("“{}”", world.events[event].name),
        }
    }
}

/// Where a unit comes on: "arrives at North road (90, 0)".
pub(super) fn entrance(arrival: Arrival, wording: &Wording<'_>) -> String {
    let entry = wording
        .world
        .entries
        .iter()
        .find(|entry| entry.at == arrival.at);
    let position = wording.position(arrival.at);
    let place = match entry {
        Some(entry) if entry.name != position => format!("{}, {position}", entry.name),
        _ => wording.place(arrival.at),
    };
    let near = if arrival.with.is_some() {
        "at or near"
    } else {
        "at"
    };
    format!("arrives {near} {place}")
}

/// Units of one side that do the same at one moment.
pub(super) struct Movement {
    pub(super) moment: Moment,
    pub(super) side: SideIx,
    /// Where they come on. Without it, they leave.
    pub(super) entrance: Option<String>,
    pub(super) units: Vec<UnitIx>,
}

impl Movement {
    /// All of a scenario's, in order.
    pub(super) fn all(wording: &Wording<'_>) -> Vec<Self> {
        let (world, mut groups) = (wording.world, BTreeMap::<_, Vec<_>>::new());
        for index in world
            .sides
            .keys()
            .flat_map(|side| world.order_of_battle(side))
        {
            let unit = &world.units[index];
            let arrives = unit.arrives.map(|arrival| {
                (
                    Moment::of_arrival(arrival),
                    Some(entrance(arrival, wording)),
                )
            });
            let leaves = Moment::of_leaving(unit).map(|moment| (moment, None));
            for (moment, entrance) in arrives.into_iter().chain(leaves) {
                groups
                    .entry((moment, unit.side, entrance))
                    .or_default()
                    .push(index);
            }
        }
        let groups = groups.into_iter();
        groups
            .map(|((moment, side, entrance), units)| Self {
                moment,
                side,
                entrance,
                units,
            })
            .collect()
    }

    /// Its units, with a formation's name in place of all of them.
    pub(super) fn troops(&self, world: &World) -> String {
        let formations = self
            .units
            .chunk_by(|&a, &b| world.units[a].formation == world.units[b].formation);
        let names = formations.flat_map(|units| {
            let index = world.units[units[0]].formation;
            let formation = &world.formations[index];
            match units.len() > 1
                && units.len() == formation.units.len()
                && formation.children.is_empty()
            {
                true => vec![world.formation_name(index)],
                false => units.iter().map(|&unit| world.unit_name(unit)).collect(),
            }
        });
        list(&Vec::from_iter(names))
    }
}
