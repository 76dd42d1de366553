//! Keeping room in the hexes where the side's own units are to come on.

use std::collections::BTreeMap;

use sandtable_model::systems::bts::Action;
use sandtable_model::{Hex, List, SideIx, UnitIx};

use crate::dice::Stream;
use crate::hex_paths::HexPaths;
use crate::systems::bts::Now;
use crate::systems::bts::movement::Mover;

#[derive(Clone, Debug, Default)]
pub(super) struct Entries {
    /// How many units are due in each hex by the next turn.
    awaited: BTreeMap<Hex, usize>,
    /// The units that may have to make room in this phase, the first to be asked last.
    in_the_way: Vec<UnitIx>,
    reach: HexPaths,
}

impl Entries {
    pub(super) fn begin(&mut self, side: SideIx, spoken_for: &List<UnitIx, bool>, now: Now<'_>) {
        self.awaited.clear();
        if now.field.turn < now.world.turns {
            for hex in now.field.awaited(now.world, side, now.field.turn.next()) {
                *self.awaited.entry(hex).or_default() += 1;
            }
        }
        let units = self.awaited.keys().flat_map(|&hex| now.stack(hex));
        let own = units.filter(|&unit| now.side_of(unit) == side && !spoken_for[unit]);
        self.in_the_way = own.collect();
    }

    /// The units that a hex can hold and still take those that are due in it.
    fn capacity(&self, hex: Hex, now: Now<'_>) -> usize {
        let awaited = self.awaited.get(&hex).copied().unwrap_or(0);
        now.rules().movement.stacking.saturating_sub(awaited)
    }

    /// Whether one more unit may stop in a hex without keeping another off the map.
    pub(super) fn has_spare_room(&self, hex: Hex, side: SideIx, now: Now<'_>) -> bool {
        now.can_stop_in(hex, side) && now.stack(hex).count() < self.capacity(hex, now)
    }

    /// The shortest move that makes room, once the columns have marched. A unit that is not free,
    /// since it guards the hex, goes only if no arrival could come on at all.
    pub(super) fn make_room(
        &mut self,
        is_free: &List<UnitIx, bool>,
        now: Now<'_>,
        chance: &mut Stream,
    ) -> Option<Action> {
        self.in_the_way.sort_by_key(|&unit| is_free[unit]);
        while let Some(unit) = self.in_the_way.pop() {
            let (side, Ok(at)) = (now.side_of(unit), now.free_at(unit)) else {
                continue;
            };
            let must_go = now.stack(at).count() > self.capacity(at, now)
                && (is_free[unit] || !now.can_stop_in(at, side));
            if !must_go {
                continue;
            }
            Mover::new(unit, now).explore(at, &mut self.reach, |_, _| true);
            let mut ends = self.reach.reached().to_vec();
            ends.retain(|&(hex, _)| self.has_spare_room(hex, side, now));
            let cheapest = ends.chunk_by(|a, b| a.1 == b.1).next().unwrap_or(&[]);
            if let Some(&(end, _)) = chance.pick(cheapest) {
                let waypoints = self.reach.path_to(now.board(), end)?.split_off(1);
                return Some(Action::Move { unit, waypoints });
            }
        }
        None
    }
}
