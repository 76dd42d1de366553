//! Whether a condition holds, for events and for victory alike.

use std::cell::OnceCell;

use sandtable_model::{Clause, Position, Time, UnitIx, When, World};

use crate::Presence;
use crate::field::Field;
use crate::play::Now;
use crate::score::Losses;
use crate::sequence::{Sequence, SpotOf};

/// One moment of a game, as conditions see it.
pub(crate) struct Facts<'a, Spot> {
    world: &'a World,
    field: &'a Field<Spot>,
    clock: Option<Time>,
    /// Whether the game ends here, so that no unit is still to come.
    is_last: bool,
    losses: OnceCell<Losses>,
}

impl<'a, R: Sequence> Now<'a, R> {
    pub(crate) fn facts(self, is_last: bool) -> Facts<'a, SpotOf<R>> {
        Facts {
            world: self.world,
            field: self.field,
            clock: self.clock(),
            is_last,
            losses: OnceCell::new(),
        }
    }
}

impl<Spot: Copy + Into<Position> + TryFrom<Position>> Facts<'_, Spot> {
    pub(crate) fn meet(&self, when: &When) -> bool {
        when.clauses.iter().all(|clause| self.meet_clause(clause))
    }

    pub(crate) fn meet_clause(&self, clause: &Clause) -> bool {
        let (world, field) = (self.world, self.field);
        match *clause {
            Clause::FromTurn(turn) => field.turn >= turn,
            Clause::ByTurn(turn) => field.turn <= turn,
            Clause::FromTime(time) => self.clock >= Some(time),
            Clause::ByTime(time) => self.clock <= Some(time),
            Clause::Holds(side, objective) => field.holders[objective] == Some(side),
            Clause::EnemyLosses(side, share) => {
                let losses = self.losses.get_or_init(|| Losses::count(world, field));
                let enemies = losses.of_enemies(side);
                enemies.lost > 0 && enemies.lost * 100 >= enemies.full * u64::from(share.0)
            }
            Clause::Enters(side, region) => {
                let extent = &world.regions[region].extent;
                field
                    .of_side(world, side)
                    .any(|(_, at)| extent.holds(at.into()))
            }
            Clause::UnitLost(unit) => self.is_lost(unit),
            Clause::FormationLost(formation) => self.are_destroyed(&world.units_under(formation)),
            Clause::After(event, turns, time) => field.events.first(event).is_some_and(|first| {
                field.turn >= first.turn + turns
                    && self.clock >= first.clock.map(|clock| clock + time)
            }),
            Clause::Any(ref choices) => choices.iter().any(|choice| self.meet(choice)),
            Clause::Unless(ref exception) => !self.meet(exception),
        }
    }

    fn is_lost(&self, unit: UnitIx) -> bool {
        self.field.units[unit].presence == Presence::Lost
    }

    /// Whether any of some units takes part and is not lost. One is waited for only while it may
    /// yet come on.
    pub(crate) fn have_survivor(&self, units: &[UnitIx]) -> bool {
        units
            .iter()
            .any(|&unit| match self.field.units[unit].presence {
                Presence::OffMap => {
                    !self.is_last && self.world.units[unit].participation.absence().is_none()
                }
                Presence::Lost => false,
                _ => self.field.units[unit].counts,
            })
    }

    pub(crate) fn are_destroyed(&self, units: &[UnitIx]) -> bool {
        !self.have_survivor(units) && units.iter().any(|&unit| self.is_lost(unit))
    }
}
