//! The units that a nation may buy.

use super::setup::SETUP;
use super::{Asoc, Logistics, NationIx, Setup, Supply, setup_source};
use crate::ids::UnitId;
use crate::link::Linker;
use crate::{Absence, Hex, Participation, Turn, UnitIx, World};

/// A unit that its nation may buy.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Reinforcement {
    /// The unit.
    pub unit: UnitIx,
    /// The nation that pays.
    pub nation: NationIx,
    /// Where it arrives.
    pub at: Hex,
    /// The first turn in which it may be bought.
    pub from_turn: Turn,
    /// Its price.
    pub cost: Supply,
    /// The turns between its purchase and its arrival.
    pub delay: u32,
}

impl Reinforcement {
    /// Whether it could be paid for in time to come on, by a nation that spent on nothing else.
    pub(super) fn participation(&self, setup: &Setup, world: &World) -> Participation {
        let (unit, nation) = (&world.units[self.unit], &setup.nations[self.nation]);
        let last_purchase = unit.last_turn(world).0.saturating_sub(self.delay);
        // Production comes after the turn's purchases.
        let means = nation.pool + nation.production.times(last_purchase.saturating_sub(1));
        let due = Turn(self.from_turn.0 + self.delay);
        Absence::of_arrival(unit, due, self.at.into(), world)
            .or((self.cost > means).then_some(Absence::TooDear))
            .map_or(Participation::Possible, Participation::Never)
    }
}

pub(super) fn link(
    id: &UnitId,
    source: &setup_source::Reinforcement,
    setup: &Setup,
    logistics: &Logistics,
    linker: &mut Linker<'_, Asoc>,
) -> Option<Reinforcement> {
    let (table, key) = (SETUP.key("reinforcements"), id.as_ref());
    let at = table.key(key);
    let hex = linker.open_spot(&source.at, at.key("at"));
    let unit = linker.unit_of_key(id, table)?;
    let placed = &linker.world.units[unit];
    if placed.at.is_some() || placed.arrives.is_some() {
        let (given, path) = placed.placed_by(linker.world);
        let message = format!("`{key}` is to be bought, but comes on without that");
        let twice = crate::codes::CONFLICTING_KEYS.at(at, message).on_key();
        let twice = twice.related(path, "it comes on here");
        linker.report(twice.help(format!("remove this entry, or the unit's `{given}`")));
    }
    let usual_cost = logistics.reinforcement.times(linker.stats[unit].size);
    Some(Reinforcement {
        unit,
        nation: setup.armies[setup.require_army(unit, at, linker)?].nation,
        at: hex?,
        from_turn: source.from_turn.unwrap_or(Turn::FIRST),
        cost: source.cost.unwrap_or(usual_cost),
        delay: source.delay.unwrap_or(logistics.reinforcement_delay),
    })
}
