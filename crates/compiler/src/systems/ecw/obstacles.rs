//! A linear cost above a unit's whole allowance makes the obstacle impassable to it.

use std::collections::BTreeSet;

use sandtable_model::paths::{FORCES, RULES};
use sandtable_model::systems::ecw::Ecw;
use sandtable_model::{Board, Code, KeyPath, Linked, Problems, TerrainIx, TypeIx, World};

pub(super) const IMPASSABLE_OBSTACLE: Code = Code::warning("impassable-obstacle");

/// Where the rules say what a terrain costs a unit type.
pub(super) fn cost_path(world: &World, terrain: TerrainIx, unit_type: TypeIx) -> KeyPath {
    let (terrain, unit_type) = (&world.terrain[terrain].id, &world.types[unit_type].id);
    RULES.terrain.key(terrain).key("penalty_cm").key(unit_type)
}

/// Warns once for each terrain on the map and each unit type with a unit that it bars.
pub(super) fn check(scenario: &Linked<Ecw>, problems: &mut Problems) {
    let world = &scenario.world;
    for terrain in scenario.board.terrain_in_use() {
        let mut warned = BTreeSet::new();
        for (unit, stats) in world.units.iter().zip(&scenario.stats) {
            let allowance = stats.allowance;
            let penalty = scenario.rules.terrain[terrain].penalty[unit.unit_type];
            let moves = stats.crosses_obstacles && allowance.0 > 0.0;
            let Some(penalty) = penalty.filter(|&penalty| moves && penalty > allowance) else {
                continue;
            };
            if !warned.insert(unit.unit_type) {
                continue;
            }
            let cost = cost_path(world, terrain, unit.unit_type);
            let (terrain, unit_type) =
                (&world.terrain[terrain].id, &world.types[unit.unit_type].id);
            let (mover, its_move) = if allowance == scenario.type_stats[unit.unit_type].allowance {
                (unit_type, RULES.types.key(unit_type).key("move"))
            } else {
                (&unit.id, FORCES.units.key(&unit.id).key("move"))
            };
            let message = format!(
                "`{mover}` can never cross `{terrain}`: it costs {penalty} of a move of {allowance}"
            );
            let barred = IMPASSABLE_OBSTACLE
                .at(cost, message)
                .given(its_move.clone());
            let help = format!("make the cost {allowance} or less");
            problems.report(barred.related(its_move, "its move").help(help));
        }
    }
}
