//! A rule system's hold on the game: it reads the state, rolls dice and emits events.

use sandtable_model::{Linked, Position, SideIx, System, Time, Turn, UnitIx, World};

use crate::common::Common;
use crate::dice::Dice;
use crate::event::{Happening, Logged};
use crate::field::Field;
use crate::sequence::{Sequence, SpotOf};
use crate::victory;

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
            Common::EventHappened { event, moment, .. } => {
                field.begin_event(event, moment, &scenario.world)
            }
            Common::EventMissed { event, moment, .. } => field.events.note_try(event, moment),
            Common::EventEnded { event, part } => field.end_event(event, part, &scenario.world),
            Common::Replaced {
                unit,
                amount,
                strength,
            } => {
                field.set_strength(unit, strength);
                R::unit_regained(unit, amount, scenario, state);
            }
            Common::Exited { unit, points, .. } => {
                field.earned[scenario.world.units[unit].side].exits += points;
                field.withdraw(unit);
                R::unit_came_or_went(unit, scenario, field, state);
            }
            Common::Scored(ref scores) => {
                for (earned, score) in field.earned.iter_mut().zip(scores) {
                    earned.holding = score.holding;
                }
            }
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
            Common::PlanAdopted(ref adoption) => {
                for &unit in &adoption.units {
                    field.intents[unit] = Some(adoption.intent);
                }
            }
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
        self.world.unit_name(unit)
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

    /// The time of day: the system's own, or else that at which this turn opened.
    pub(crate) fn clock(self) -> Option<Time> {
        R::clock(self.state).or_else(|| self.world.calendar.time_of(self.field.turn))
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
