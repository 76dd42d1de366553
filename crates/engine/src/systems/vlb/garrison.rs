//! Built-up areas, which one side holds whole or not at all.

use sandtable_model::systems::vlb::{Arm, Modifier};
use sandtable_model::{Percent, UnitIx};

use super::{Battle, Play, What};

impl Battle {
    /// Admits to a built-up area's garrison each unit that has halted in it and fits, unless an
    /// enemy is in it too.
    pub(super) fn garrison(&mut self, feature: usize, play: &mut Play<'_>) {
        let (scenario, world) = (play.scenario, play.world);
        let terrain = &scenario.rules.terrain[scenario.board.features[feature].terrain];
        let occupants = self.watch.occupants.get(&feature).into_iter().flatten();
        let occupants: Vec<UnitIx> = occupants.copied().collect();
        let side = |unit: UnitIx| world.units[unit].side;
        if occupants.windows(2).any(|two| side(two[0]) != side(two[1])) {
            return;
        }
        let (holders, others): (Vec<UnitIx>, Vec<UnitIx>) = occupants
            .into_iter()
            .partition(|&unit| play.state().troops[unit].garrisons.is_some());
        // Whole strengths are counted, so that room is not made by a steady trickle of losses.
        let men = |unit: UnitIx| world.units[unit].strength;
        let taken: u32 = holders.into_iter().map(men).sum();
        let mut room = terrain.garrison.unwrap_or(0).saturating_sub(taken);
        for unit in others {
            let has_halted = play.state().troops[unit].moving.is_none();
            if has_halted && scenario.stats[unit].arm != Arm::Horse && men(unit) <= room {
                room -= men(unit);
                self.emit(play, What::Garrisoned { unit, feature });
                self.pending.exposed.push(unit);
            }
        }
    }

    /// What the ground does for a unit's losses and its morale.
    pub(super) fn shelter(&self, unit: UnitIx, play: &Play<'_>) -> (Percent, Modifier) {
        let (scenario, ground) = (play.scenario, self.watch.lookouts[unit].ground);
        let held = play.state().troops[unit].garrisons;
        held.map_or((ground.cover, ground.morale), |feature| {
            let walls = &scenario.rules.terrain[scenario.board.features[feature].terrain];
            (walls.cover, walls.morale)
        })
    }
}
