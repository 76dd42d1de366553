//! Linking units.

use super::linker::open_spot;
use super::{FORCES, Ids, Link, LinkBoard, name_or_id, timetable};
use crate::source::Source;
use crate::system::Overrides;
use crate::{List, Listed, Participation, Problems, TypeIx, Unit, UnitIx, World, codes, limits};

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
    let stays = timetable::of_formations(source, board, world, ids, problems);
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
        if entry.at.is_some() && entry.arrives.is_some() {
            let twice = codes::CONFLICTING_KEYS
                .at(
                    at.key("arrives"),
                    "the unit both starts on the map and arrives later",
                )
                .related(at.key("at"), "it starts here");
            problems.report(twice.help("keep either `at` or `arrives`"));
        }
        let written = (
            entry.arrives.as_deref().filter(|_| entry.at.is_none()),
            entry.leaves.as_deref(),
        );
        let stay = timetable::link(written, at, None, board, world, ids, problems);
        let (Some(formation), Some(unit_type)) = (formation, unit_type) else {
            continue;
        };
        let has_no_place = entry.at.is_none() && entry.arrives.is_none();
        let arrives = stay
            .arrives
            .or(stays[formation].arrives.filter(|_| has_no_place));
        let leaves = stay.leaves.or(stays[formation].leaves).unwrap_or_default();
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
            leaves: leaves.turn,
            leaves_at: leaves.time,
            leaves_on: leaves.event,
            leaves_with: leaves.of,
            worth: entry.worth.unwrap_or_default().0,
            symbol: entry.symbol.unwrap_or(world.types[unit_type].symbol),
            echelon: entry.echelon.or(world.types[unit_type].echelon),
            figures: profile.figures,
            base: profile.base,
            // The rules, which are linked later, have the last word on this.
            participation: Participation::Planned,
            listed: Listed::default(),
        });
        world.formations[formation].units.push(unit);
        world.sides[side].units.push(unit);
    }
    all_stats
}
