//! Who is assigned to the offensives.

use std::collections::{BTreeMap, BTreeSet};

use sandtable_model::paths::{FORCES, RULES, SETUP};
use sandtable_model::systems::asoc::Asoc;
use sandtable_model::{Code, Linked, Problems, UnitIx};

pub(super) const ARMY_WITHOUT_CORPS: Code = Code::warning("army-without-corps");
pub(super) const SHARED_UNIT: Code = Code::warning("shared-unit");

pub(super) fn check(scenario: &Linked<Asoc>, problems: &mut Problems) {
    armies_without_corps(scenario, problems);
    shared_units(scenario, problems);
}

/// A cavalry corps is no larger than a division, and is known by its frontage.
fn armies_without_corps(scenario: &Linked<Asoc>, problems: &mut Problems) {
    let (setup, mut seen) = (&scenario.rules.setup, BTreeSet::new());
    let is_corps = |&unit: &UnitIx| scenario.stats[unit].size > 1 || scenario.stats[unit].frontage;
    for plan in &setup.offensives {
        for &army in plan.armies.iter().filter(|&&army| seen.insert(army)) {
            let army = &setup.armies[army];
            if army.units.iter().any(is_corps) {
                continue;
            }
            let message = format!(
                "`{}` takes part in `{}`, but has no corps",
                army.id, plan.id
            );
            let small = ARMY_WITHOUT_CORPS
                .at(SETUP.armies.key(&army.id), message)
                .on_key()
                .given(FORCES.path())
                .given(RULES.path())
                .related(SETUP.offensives.key(&plan.id), "the offensive");
            problems.report(small.help(
                "give it a corps, or take it out of the offensive and write `corps_capable = false`",
            ));
        }
    }
}

/// Warns once for each offensive that starts with a unit of an earlier one.
fn shared_units(scenario: &Linked<Asoc>, problems: &mut Problems) {
    let path = |id: &str| SETUP.offensives.key(id);
    let mut assigned: BTreeMap<UnitIx, &str> = BTreeMap::new();
    for plan in scenario
        .rules
        .setup
        .offensives
        .iter()
        .filter(|plan| plan.is_running)
    {
        let paid_for = || {
            plan.units
                .iter()
                .filter(|&&unit| scenario.stats[unit].size > 0)
        };
        if let Some((unit, first)) = paid_for().find_map(|unit| assigned.get_key_value(unit)) {
            let (unit, id) = (&scenario.world.units[*unit].id, &plan.id);
            let message =
                format!("`{unit}` is in both `{first}` and `{id}`, and is paid for twice");
            let shared = SHARED_UNIT
                .at(path(id), message)
                .on_key()
                .given(path(first))
                .related(path(first), "also running from the start");
            problems.report(shared.help("leave it in one of them, or remove `running` from one"));
        }
        assigned.extend(paid_for().map(|&unit| (unit, plan.id.as_str())));
    }
}
