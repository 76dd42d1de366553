//! The automatic commander. In each combat phase it moves, then plans attacks, then resolves.

mod attacks;
mod entries;
mod march;
mod missions;

use sandtable_model::systems::bts::{Action, Stamp};
use sandtable_model::{List, SideIx, Turn, UnitIx};

use self::entries::Entries;
use self::march::March;
use super::Now;
use crate::dice::Stream;

/// What one side's commander remembers.
#[derive(Clone, Debug, Default)]
pub(crate) struct Staff {
    /// The combat phase that it has a plan for.
    phase: Option<(Turn, Stamp)>,
    /// The units that someone else had ordered when it took over this turn, or that are surprised.
    spoken_for: List<UnitIx, bool>,
    /// The units that may leave their hexes in this phase. The others only fire.
    is_free: List<UnitIx, bool>,
    march: March,
    entries: Entries,
    /// The attack orders still to be given, the next one last, once the moves are over.
    attacks: Option<Vec<Action>>,
}

impl Staff {
    pub(super) fn next_action(
        &mut self,
        side: SideIx,
        now: Now<'_>,
        chance: &mut Stream,
    ) -> Action {
        let phase = (now.field.turn, now.state.clock);
        if self.phase != Some(phase) {
            if self.phase.is_none_or(|(turn, _)| turn != now.field.turn) {
                let units = now.state.efforts.iter().zip(&now.field.units);
                self.spoken_for = units
                    .map(|(effort, unit)| effort.has_obeyed || unit.is_surprised)
                    .collect();
            }
            self.phase = Some(phase);
            self.is_free = self.spoken_for.iter().map(|&taken| !taken).collect();
            for guard in missions::guards(side, now) {
                self.is_free[guard] = false;
            }
            self.march
                .begin(missions::columns(side, &self.is_free, now));
            self.entries.begin(side, &self.spoken_for, now);
            self.attacks = None;
        }
        let march = self.march.next_action(side, &self.entries, now, chance);
        if let Some(action) = march.or_else(|| self.entries.make_room(&self.is_free, now, chance)) {
            return action;
        }
        let plan = || attacks::plan(side, &self.is_free, &self.spoken_for, now, chance);
        let next = self.attacks.get_or_insert_with(plan).pop();
        next.unwrap_or(Action::Resolve(side))
    }
}
