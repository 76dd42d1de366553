//! Troops that will never act.

use std::collections::BTreeSet;

use sandtable_model::paths::{FORCES, SETUP};
use sandtable_model::systems::asoc::{Asoc, Role};
use sandtable_model::{Code, Linked, Problems};

pub(super) const IDLE_TROOPS: Code = Code::warning("idle-troops");

/// Warns once for each formation whose troops could move but are in no army.
pub(super) fn check(scenario: &Linked<Asoc>, problems: &mut Problems) {
    let (world, mut warned) = (&scenario.world, BTreeSet::new());
    for (ix, unit) in world.units.iter_enumerated() {
        let stats = &scenario.stats[ix];
        let could_act = matches!(stats.role, Role::Troops | Role::Siege) && stats.is_mobile();
        if !could_act
            || scenario.rules.setup.army_of[ix].is_some()
            || !warned.insert(unit.formation)
        {
            continue;
        }
        let id = &world.formations[unit.formation].id;
        let message = format!("`{id}` is in no army, so its troops will never act");
        let idle = IDLE_TROOPS.at(FORCES.formations.key(id), message).on_key();
        let help = format!("give it an army as its `parent`, or add `[armies.{id}]` to setup.toml");
        problems.report(idle.given(SETUP.path()).help(help));
    }
}
