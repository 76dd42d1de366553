//! A rule system's hold on the game: it reads the state, rolls dice and emits events.

use sandtable_model::{Linked, Position, SideIx, System, Turn, UnitIx, World};

use crate::dice::Dice;
use crate::event::{Common, Happening, Logged};
use crate::field::Field;
use crate::sequence::{Sequence, SpotOf};
use crate::{Presence, victory};

/// All that events change.
#[derive(Clone)]
pub(crate) struct Record<R: Sequence> {
    pub(crate) field: Field<SpotOf<R>>,
    pub(crate) state: R::State,
}

impl<R: Sequence> Record<R> {
    pub(crate) fn apply(&mut self, what: &Happening<R::Event>, scenario: &Linked<R::System>) {
        let Self { field, state } = self;
        let common = match what {
            Happening::Own(event) => return R::apply(event, scenario, field, state),
            Happening::Common(common) => &**common,
        };
        match *common {
            Common::TurnBegan { turn, .. } => field.turn = turn,
            Common::Arrived { unit, at } => {
                if let Ok(at) = at.try_into() {
                    field.place(unit, at);
                    R::unit_came_or_went(unit, scenario, field, state);
                }
            }
            Common::Withdrawn { unit } => {
                field.withdraw(unit);
                R::unit_came_or_went(unit, scenario, field, state);
            }
            Common::ObjectiveChanged { objective, holder } => field.holders[objective] = holder,
            Common::GameEnded(ref outcome) => field.outcome = Some(outcome.clone()),
            Common::ArrivalBlocked { .. } | Common::OrderRefused { .. } => {}
        }
    }

    pub(crate) fn now<'a>(&'a self, scenario: &'a Linked<R::System>) -> Now<'a, R> {
        Now {
            scenario,
            world: &scenario.world,
            field: &self.field,
            state: &self.state,
        }
    }
}

/// The game as it stands, to be read.
pub(crate) struct Now<'a, R: Sequence> {
    pub(crate) scenario: &'a Linked<R::System>,
    pub(crate) world: &'a World,
    pub(crate) field: &'a Field<SpotOf<R>>,
    pub(crate) state: &'a R::State,
}

impl<R: Sequence> Clone for Now<'_, R> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<R: Sequence> Copy for Now<'_, R> {}

impl<'a, R: Sequence> Now<'a, R> {
    pub(crate) fn side_of(self, unit: UnitIx) -> SideIx {
        self.world.units[unit].side
    }

    pub(crate) fn name(self, unit: UnitIx) -> &'a str {
        &self.world.units[unit].name
    }

    pub(crate) fn rules(self) -> &'a <R::System as System>::Rules {
        &self.scenario.rules
    }

    pub(crate) fn board(self) -> &'a <R::System as System>::Board {
        &self.scenario.board
    }

    pub(crate) fn stats(self, unit: UnitIx) -> &'a <R::System as System>::Stats {
        &self.scenario.stats[unit]
    }

    /// Whether a region keeps `side` out of a place in this turn.
    #[inline]
    pub(crate) fn is_closed(self, at: impl Into<Position>, side: SideIx) -> bool {
        let region = self.world.closed_at(at.into(), side, self.field.turn);
        region.is_some()
    }

    pub(crate) fn place_of(self, unit: UnitIx) -> Option<SpotOf<R>> {
        self.field.units[unit].at
    }
}

/// The game while a rule is being played.
pub(crate) struct Play<'a, R: Sequence> {
    pub(crate) scenario: &'a Linked<R::System>,
    pub(crate) world: &'a World,
    pub(crate) dice: &'a mut Dice,
    record: &'a mut Record<R>,
    log: &'a mut Vec<Logged<R::Event>>,
}

impl<'a, R: Sequence> Play<'a, R> {
    pub(crate) fn new(
        scenario: &'a Linked<R::System>,
        dice: &'a mut Dice,
        record: &'a mut Record<R>,
        log: &'a mut Vec<Logged<R::Event>>,
    ) -> Self {
        Self {
            scenario,
            world: &scenario.world,
            dice,
            record,
            log,
        }
    }

    pub(crate) fn now(&self) -> Now<'_, R> {
        self.record.now(self.scenario)
    }

    pub(crate) fn field(&self) -> &Field<SpotOf<R>> {
        &self.record.field
    }

    pub(crate) fn state(&self) -> &R::State {
        &self.record.state
    }

    pub(crate) fn turn(&self) -> Turn {
        self.record.field.turn
    }

    /// Applies an event and logs it.
    pub(crate) fn emit(&mut self, event: R::Event) {
        self.log(Happening::Own(event));
    }

    pub(crate) fn emit_common(&mut self, event: Common) {
        self.log(Happening::Common(Box::new(event)));
    }

    fn log(&mut self, what: Happening<R::Event>) {
        self.record.apply(&what, self.scenario);
        let turn = self.turn();
        self.log.push(Logged { turn, what });
    }

    /// Withdraws the units whose turn to leave has come, and then brings on those that are due, side
    /// by side in the order of play.
    ///
    /// `place` says where a unit that is due at a spot can come on. With no room it waits a turn.
    pub(crate) fn come_and_go(
        &mut self,
        mut place: impl FnMut(Now<'_, R>, UnitIx, SpotOf<R>) -> Option<SpotOf<R>>,
    ) {
        let (world, turn) = (self.world, self.turn());
        let mut due = Vec::new();
        for (unit, listed) in world.units.iter_enumerated() {
            let presence = self.field().units[unit].presence;
            if listed.has_left_by(turn) {
                if matches!(presence, Presence::OnMap | Presence::OffMap) {
                    self.emit_common(Common::Withdrawn { unit });
                }
            } else if let Some(arrival) = listed.arrives
                && presence == Presence::OffMap
                && arrival.turn.is_some_and(|due| due <= turn)
            {
                due.push((unit, arrival.at));
            }
        }
        due.sort_by_key(|&(unit, _)| self.order_of_play(unit));
        for (unit, due_at) in due {
            let side = world.units[unit].side;
            let at = (due_at.try_into().ok())
                .and_then(|due_at| place(self.now(), unit, due_at))
                .map(Into::<Position>::into)
                .filter(|&at| world.closed_at(at, side, turn).is_none());
            self.emit_common(match at {
                Some(at) => Common::Arrived { unit, at },
                None => Common::ArrivalBlocked { unit, at: due_at },
            });
        }
    }

    /// A key that sorts units by when their sides play in a turn.
    pub(crate) fn order_of_play(&self, unit: UnitIx) -> impl Ord + use<R> {
        let side = self.world.units[unit].side;
        (side < self.world.first, side)
    }

    /// Hands each objective to the side that now holds it. The end of every turn does this too.
    pub(crate) fn settle_objectives(&mut self) {
        let holders = victory::holders(self.world, self.field());
        for (objective, &holder) in holders.iter_enumerated() {
            if holder != self.field().holders[objective] {
                self.emit_common(Common::ObjectiveChanged { objective, holder });
            }
        }
    }
}
