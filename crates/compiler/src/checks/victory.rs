//! Victory conditions that no side could play for.

use sandtable_model::paths::{FORCES, SCENARIO};
use sandtable_model::{Problems, World};

use crate::codes;

pub(super) fn check(world: &World, problems: &mut Problems) {
    for condition in &world.victory.conditions {
        let Some(lost) = condition.formation_lost else {
            continue;
        };
        let (id, formation) = (&condition.id, &world.formations[lost]);
        let (units, winner) = (world.units_under(lost), &world.sides[condition.winner]);
        let (message, help) = if units.is_empty() {
            (
                format!("`{id}` can never be met: `{}` has no units", formation.id),
                "put units in the formation, or name another",
            )
        } else if units == winner.units {
            (
                format!(
                    "`{id}` is met only when `{}` has lost all its own units",
                    winner.id
                ),
                "name a formation of the enemy, or make the enemy the `winner`",
            )
        } else {
            continue;
        };
        let path = SCENARIO
            .victory
            .key("conditions")
            .key(id)
            .key("formation_lost");
        let futile = codes::FUTILE_CONDITION.at(path, message).help(help);
        let futile = futile.given(SCENARIO.sides.path());
        problems.report(futile.given(FORCES.path()));
    }
}
