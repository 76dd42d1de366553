//! Linking units and their arrivals.

use super::linker::open_spot;
use super::{FORCES, Ids, Link, LinkBoard, name_or_id};
use crate::key_path::At;
use crate::source::forces::When;
use crate::source::{self, Source};
use crate::system::Overrides;
use crate::{Arrival, List, Participation, Problems, TypeIx, Unit, UnitIx, World, codes, limits};

/// Adds the units to the world, and returns their values.
pub(super) fn link<S: Link>(
    source: &Source<S>,
    board: &S::Board,
    type_stats: &List<TypeIx, S::Stats>,
    world: &mut World,
    ids: &Ids,
    problems: &mut Problems,
) -> List<UnitIx, S::Stats> {
    let count = source.forces.units.len();
    if count > limits::UNITS {
        let message = format!(
            "{count} units are past the limit of {} units",
            limits::UNITS
        );
        let many = codes::LIMIT_EXCEEDED.at(FORCES.key("units"), message);
        problems.report(many.help("split the scenario, or use larger units"));
        return List::new();
    }
    let mut all_stats = List::with_capacity(count);
    world.units.reserve(count);
    for (id, entry) in &source.forces.units {
        let at = FORCES.key("units").key(id);
        let formation = ids
            .formations
            .find(&entry.formation, at.key("formation"), problems);
        let unit_type = ids.types.find(&entry.unit_type, at.key("type"), problems);
        let start = entry.at.as_ref();
        let start = start.and_then(|start| open_spot(board, world, start, at.key("at"), problems));
        let arrives = arrival(entry, at, board, world, ids, problems);
        let (Some(formation), Some(unit_type)) = (formation, unit_type) else {
            continue;
        };
        let mut stats = type_stats[unit_type].clone();
        entry.overrides.apply(&mut stats);
        let profile = S::profile(&stats);
        all_stats.push(stats);
        let side = world.formations[formation].side;
        let first_spot = start.or_else(|| arrives?.at.try_into().ok());
        let unit = world.units.push_and_get_key(Unit {
            id: id.clone(),
            name: name_or_id(&entry.name, id),
            label: entry.label.clone(),
            side,
            formation,
            unit_type,
            strength: profile.strength,
            at: start.map(Into::into),
            facing: board.facing(&entry.stance, first_spot),
            arrives,
            leaves: entry.leaves.as_ref().and_then(When::turn),
            symbol: entry.symbol.unwrap_or(world.types[unit_type].symbol),
            echelon: entry.echelon.or(world.types[unit_type].echelon),
            figures: profile.figures,
            base: profile.base,
            // The rules, which are linked later, have the last word on this.
            participation: Participation::Planned,
        });
        world.formations[formation].units.push(unit);
        world.sides[side].units.push(unit);
    }
    all_stats
}

fn arrival<S: Link>(
    unit: &source::forces::Unit<S>,
    unit_at: At<'_>,
    board: &S::Board,
    world: &World,
    ids: &Ids,
    problems: &mut Problems,
) -> Option<Arrival> {
    let arrives = unit.arrives.as_ref()?;
    let at = unit_at.key("arrives");
    let turn = arrives.when.turn();
    let leaves = unit.leaves.as_ref().and_then(When::turn);
    if let (Some(turn), Some(leaves)) = (turn, leaves)
        && leaves <= turn
    {
        let message = format!("the unit leaves in turn {leaves}, but arrives in turn {turn}");
        let early = codes::CONFLICTING_KEYS.at(unit_at.key("leaves"), message);
        problems.report(early.help("let it leave in a later turn than it arrives"));
    }
    let fault = match (&unit.at, &arrives.at, &arrives.entry) {
        (None, Some(position), None) => {
            let at = open_spot(board, world, position, at.key("at"), problems)?.into();
            return Some(Arrival { turn, at });
        }
        (None, None, Some(entry)) => {
            let at = world.entries[ids.entries.find(entry, at.key("entry"), problems)?].at;
            return Some(Arrival { turn, at });
        }
        (Some(_), ..) => codes::CONFLICTING_KEYS
            .at(at, "the unit both starts on the map and arrives later")
            .related(unit_at.key("at"), "it starts here")
            .help("keep either `at` or `arrives`"),
        (None, Some(_), Some(_)) => codes::CONFLICTING_KEYS
            .at(at, "the arrival has both a position and an entry point")
            .help("keep either `at` or `entry`"),
        (None, None, None) => codes::INCOMPLETE_ENTRY
            .at(at, "the arrival does not say where")
            .help("add `at` or `entry`"),
    };
    problems.report(fault);
    None
}
