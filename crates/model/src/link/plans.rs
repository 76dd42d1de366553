//! Linking plans.

use super::linker::open_spot;
use super::names::require_one;
use super::{Ids, Link, PLANS, conditions};
use crate::source::{Entries, plans};
use crate::{Aim, Intent, List, Plan, PlanIx, Problems, When, World, codes};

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
        let formation = (ids.formations).find(&source.formation, at.key("formation"), problems);
        let objective = (source.objective.as_ref())
            .and_then(|id| ids.objectives.find(id, at.key("objective"), problems));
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
                problems.report(placeless.help("give it an `objective`, or a position `at`"));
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
