//! Linking plans.

use super::linker::open_spot;
use super::names::require_one;
use super::{Ids, Link, PLANS, conditions};
use crate::ids::{FormationId, ObjectiveId};
use crate::key_path::At;
use crate::source::{Entries, plans};
use crate::{
    Aim, FormationIx, Intent, List, ObjectiveIx, Plan, PlanIx, Problems, When, World, codes,
};

/// A plan with a mistake is left out.
pub(super) fn link<S: Link>(
    plans: &Entries<plans::Plan<S>>,
    board: &S::Board,
    world: &World,
    ids: &Ids,
    problems: &mut Problems,
) -> List<PlanIx, Plan> {
    let link = |(id, source): (&String, &plans::Plan<S>)| {
        let at = PLANS.key(id);
        let formation = formation(&source.formation, at.key("formation"), world, ids, problems);
        let objective = (source.objective.as_ref())
            .and_then(|id| objective(id, at.key("objective"), world, ids, problems));
        let spot = (source.at.as_ref())
            .and_then(|spot| open_spot(board, world, spot, at.key("at"), problems));
        let places = [
            ("objective", source.objective.is_some()),
            ("at", source.at.is_some()),
        ];
        let has_place = places.iter().any(|&(_, is_given)| is_given);
        let aim = match has_place {
            false if source.stance.needs_place() => {
                let message = format!("a plan to {} needs a place", source.stance.name());
                let placeless = codes::INCOMPLETE_ENTRY.at(at, message);
                problems.report(placeless.help("give it an `objective` or an `at`"));
                return None;
            }
            true => {
                require_one(&places, at, problems)?;
                let spot = spot.map(|spot| Aim::At(spot.into()));
                Some(objective.map(Aim::Objective).or(spot)?)
            }
            false => None,
        };
        let side = Some(world.formations[formation?].side);
        let when = source.when.as_ref().map_or(When::default(), |written| {
            let when = conditions::link(written, at.key("when"), side, world, ids, problems);
            if written.clauses.side.is_some() {
                conditions::require_clause(&when, at.key("when"), problems);
            }
            when
        });
        Some(Plan {
            id: id.clone(),
            formation: formation?,
            intent: Intent::new(source.stance, aim),
            when,
        })
    };
    plans.iter().filter_map(link).collect()
}

/// A designer may well name a unit, which can have no plan of its own.
fn formation(
    id: &FormationId,
    at: At<'_>,
    world: &World,
    ids: &Ids,
    problems: &mut Problems,
) -> Option<FormationIx> {
    let name: &str = id.as_ref();
    let Some(unit) = world
        .unit_named(name)
        .filter(|_| ids.formations.get(name).is_none())
    else {
        return ids.formations.find(id, at, problems);
    };
    let own = &world.formations[world.units[unit].formation].id;
    let unknown = codes::UNKNOWN_REFERENCE.at(
        at,
        format!("`{name}` is a unit, and a plan is for a formation"),
    );
    problems.report(unknown.help(format!(
        "name `{own}`, or give the unit a formation of its own"
    )));
    None
}

/// A designer may well write the name that the map shows.
fn objective(
    id: &ObjectiveId,
    at: At<'_>,
    world: &World,
    ids: &Ids,
    problems: &mut Problems,
) -> Option<ObjectiveIx> {
    let name: &str = id.as_ref();
    let by_name =
        || (world.objectives.iter()).find(|objective| objective.name.eq_ignore_ascii_case(name));
    let Some(meant) = ids.objectives.get(name).is_none().then(by_name).flatten() else {
        return ids.objectives.find(id, at, problems);
    };
    let unknown = codes::UNKNOWN_REFERENCE.at(
        at,
        format!("`{name}` is an objective's name, and not its id"),
    );
    problems.report(unknown.meant(&meant.id));
    None
}
