//! A unit that starts in a built-up area with no room for it gets none of its shelter.

use sandtable_model::paths::{FORCES, RULES};
use sandtable_model::systems::vlb::{Arm, Vlb};
use sandtable_model::{Code, Linked, Point, Problems};

pub(super) const GARRISON_TOO_LARGE: Code = Code::warning("garrison-too-large");

pub(super) fn check(scenario: &Linked<Vlb>, problems: &mut Problems) {
    let world = &scenario.world;
    let built_up = scenario.board.features.iter().filter_map(|feature| {
        let limit = scenario.rules.terrain[feature.terrain].garrison?;
        Some((feature, feature.area()?, limit, limit))
    });
    let mut built_up: Vec<_> = built_up.collect();
    for (unit, stats) in world.units.iter().zip(&scenario.stats) {
        let at = unit.at.and_then(|at| Point::try_from(at).ok());
        let at = at.filter(|_| stats.arm != Arm::Horse);
        let held = at.and_then(|at| built_up.iter_mut().find(|(_, area, ..)| area.holds(at)));
        let Some((feature, _, limit, room)) = held else {
            continue;
        };
        if let Some(left) = room.checked_sub(unit.strength) {
            *room = left;
            continue;
        }
        let message = format!(
            "`{}` has {} men, but `{}` has room for {room} of its garrison of {limit}",
            unit.id, unit.strength, feature.id
        );
        let terrain = &world.terrain[feature.terrain].id;
        let garrison = RULES.terrain.key(terrain).key("garrison");
        let listed = FORCES.units.key(&unit.id);
        let crowded = GARRISON_TOO_LARGE.at(listed.clone().key("at"), message);
        let crowded = crowded.given(listed).given(RULES.path());
        let help = format!("split off a smaller unit, or raise `terrain.{terrain}.garrison`");
        problems.report(crowded.related(garrison, "the limit").help(help));
    }
}
