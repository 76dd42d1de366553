//! Linking when and where units and formations arrive and leave.

use super::calendar::time_from_start;
use super::linker::open_spot;
use super::names::require_one;
use super::{FORCES, Ids, Link};
use crate::key_path::At;
use crate::source::{Source, forces};
use crate::{Arrival, EventIx, FormationIx, List, Problems, Time, Turn, World, codes};

/// When a unit or a formation comes and goes.
#[derive(Clone, Copy, Default)]
pub(super) struct Stay {
    pub(super) arrives: Option<Arrival>,
    pub(super) leaves: Option<Moment>,
}

/// One of its first three is given.
#[derive(Clone, Copy, Default)]
pub(super) struct Moment {
    pub(super) turn: Option<Turn>,
    pub(super) time: Option<Time>,
    pub(super) event: Option<EventIx>,
    /// The formation that it is given for.
    pub(super) of: Option<FormationIx>,
}

/// Each formation's own stay, or else that of the nearest above it.
pub(super) fn of_formations<S: Link>(
    source: &Source<S>,
    board: &S::Board,
    world: &World,
    ids: &Ids,
    problems: &mut Problems,
) -> List<FormationIx, Stay> {
    let own = world
        .formations
        .iter_enumerated()
        .map(|(formation, listed)| {
            let entry = &source.forces.formations[&listed.id];
            let written = (entry.arrives.as_ref(), entry.leaves.as_ref());
            let at = FORCES.key("formations").key(&listed.id);
            link(written, at, Some(formation), board, world, ids, problems)
        });
    let own: List<FormationIx, Stay> = own.collect();
    let inherited = |formation| Stay {
        arrives: world
            .chain_of_command(formation)
            .find_map(|above| own[above].arrives),
        leaves: world
            .chain_of_command(formation)
            .find_map(|above| own[above].leaves),
    };
    world.formations.keys().map(inherited).collect()
}

/// Links the `arrives` and `leaves` of the entry at `at`, which is a unit unless it is `formation`.
pub(super) fn link<S: Link>(
    (arrives, leaves): (Option<&forces::Arrival<S>>, Option<&forces::Moment>),
    at: At<'_>,
    formation: Option<FormationIx>,
    board: &S::Board,
    world: &World,
    ids: &Ids,
    problems: &mut Problems,
) -> Stay {
    let leaves =
        leaves.and_then(|leaves| moment(leaves, at.key("leaves"), formation, world, ids, problems));
    let arrives = arrives.and_then(|arrives| {
        let when = moment(
            &arrives.when,
            at.key("arrives"),
            formation,
            world,
            ids,
            problems,
        );
        if let Some((when, leaves)) = when.zip(leaves) {
            require_order(when, leaves, at.key("leaves"), problems);
        }
        let at = at.key("arrives");
        let place = match (&arrives.at, &arrives.entry) {
            (Some(position), None) => {
                open_spot(board, world, position, at.key("at"), problems)?.into()
            }
            (None, Some(entry)) => {
                world.entries[ids.entries.find(entry, at.key("entry"), problems)?].at
            }
            (both, _) => {
                problems.report(match both {
                    Some(_) => codes::CONFLICTING_KEYS
                        .at(at, "the arrival has both a position and an entry point")
                        .help("keep either `at` or `entry`"),
                    None => codes::INCOMPLETE_ENTRY
                        .at(at, "the arrival does not say where")
                        .help("add `at` or `entry`"),
                });
                return None;
            }
        };
        let Moment {
            turn, time, event, ..
        } = when.unwrap_or_default();
        Some(Arrival {
            turn,
            time,
            event,
            at: place,
            with: formation,
        })
    });
    Stay { arrives, leaves }
}

/// Where turns have a set length, a time is the first turn that opens at or after it.
fn moment(
    source: &forces::Moment,
    at: At<'_>,
    of: Option<FormationIx>,
    world: &World,
    ids: &Ids,
    problems: &mut Problems,
) -> Option<Moment> {
    let forces::Moment { turn, time, event } = source;
    require_one(
        &[
            ("turn", turn.is_some()),
            ("time", time.is_some()),
            ("event", event.is_some()),
        ],
        at,
        problems,
    )?;
    let mut moment = Moment {
        turn: *turn,
        of,
        ..Moment::default()
    };
    if let Some(event) = event {
        moment.event = Some(ids.events.find(event, at.key("event"), problems)?);
    }
    if let Some(time) = time {
        let time = time_from_start(time, at.key("time"), &world.calendar, problems)?;
        moment.turn = world.calendar.turn_at(time);
        moment.time = moment.turn.is_none().then_some(time);
    }
    Some(moment)
}

fn require_order(arrives: Moment, leaves: Moment, at: At<'_>, problems: &mut Problems) {
    let noun = if arrives.of.is_some() {
        "formation"
    } else {
        "unit"
    };
    let (message, help) = match (arrives.turn.zip(leaves.turn), arrives.time.zip(leaves.time)) {
        (Some((arrives, leaves)), _) if leaves <= arrives => (
            format!("the {noun} leaves in turn {leaves}, but arrives in turn {arrives}"),
            "let it leave in a later turn than it arrives",
        ),
        (_, Some((arrives, leaves))) if leaves <= arrives => (
            format!("the {noun} leaves at {leaves}, but arrives at {arrives}"),
            "let it leave later than it arrives",
        ),
        _ if leaves.event.is_some() && leaves.event == arrives.event => (
            format!("the {noun} arrives and leaves at the same event"),
            "let it leave at an event that comes `after` that one",
        ),
        _ => return,
    };
    problems.report(codes::CONFLICTING_KEYS.at(at, message).help(help));
}
