//! Victory conditions that no side could play for.

use sandtable_model::paths::{FORCES, SCENARIO};
use sandtable_model::{Clause, Condition, Problems, World};

use crate::codes;

pub(super) fn check(world: &World, problems: &mut Problems) {
    for condition in &world.victory.conditions {
        if let Some((key, message, help)) = futility(condition, world) {
            let path = SCENARIO.victory.key("conditions").key(&condition.id);
            let futile = codes::FUTILE_CONDITION
                .at(path.key(key), message)
                .help(help);
            let futile = futile.given(SCENARIO.sides.path()).given(path);
            problems.report(futile.given(SCENARIO.turns.path()).given(FORCES.path()));
        }
    }
}

/// The key at fault, the message and the help.
fn futility(condition: &Condition, world: &World) -> Option<(&'static str, String, &'static str)> {
    let (id, winner) = (&condition.id, &world.sides[condition.winner]);
    let lost = condition
        .when
        .clauses
        .iter()
        .find_map(|clause| match *clause {
            Clause::FormationLost(formation) => Some((clause.key(), world.units_under(formation))),
            _ => None,
        });
    // Units and events that never come have a warning of their own.
    let never = condition
        .when
        .turns(world)
        .err()
        .filter(|never| never.waits_for.is_none());
    let unmet = |why| format!("`{id}` can never be met: {why}");
    match (lost, never) {
        (Some((key, units)), Some(never)) if never.key == [key] => units.is_empty().then(|| {
            (
                key,
                unmet(never.why),
                "put units in the formation, or name another",
            )
        }),
        (_, Some(never)) => Some((
            never.key.first()?,
            unmet(never.why),
            "change the condition, or remove it",
        )),
        (Some((key, units)), None) if units == winner.units => Some((
            key,
            format!(
                "`{id}` is met only when `{}` has lost all its own units",
                winner.id
            ),
            "name a formation of the enemy, or make the enemy the `winner`",
        )),
        _ => None,
    }
}
