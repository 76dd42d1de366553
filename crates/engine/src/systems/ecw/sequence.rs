//! ECW's sequence of play. In each turn, each side in its order moves, shoots and fights.

use sandtable_model::systems::ecw::{Action, Ecw};
use sandtable_model::{Linked, Point, SideIx};

use super::contact::{Enemies, FrontArc};
use super::event::Event;
use super::state::{Standing, State};
use super::{Now, Play};
use super::{commander, fighting, movement, offers, panels, report, secrets};
use crate::decision::Offers;
use crate::dice::Stream;
use crate::field::Field;
use crate::sequence::{Next, Sequence};
use crate::{Refusal, Snapshot};

/// The place in a turn.
#[derive(Clone, Debug)]
pub(crate) enum Battle {
    Opening,
    /// A side is giving orders, while its enemies stand still.
    Orders(SideIx, Enemies),
    /// This side has moved, shot and fought.
    Fought(SideIx),
}

impl Battle {
    fn begin_orders(&mut self, side: SideIx, play: &mut Play<'_>) -> Next {
        play.emit(Event::SideBegan(side));
        *self = Self::Orders(side, Enemies::of(side, play.now()));
        Next::Continue
    }
}

impl Sequence for Battle {
    type System = Ecw;
    type State = State;
    type Event = Event;
    type Staff = commander::Staff;
    type Witness = secrets::Secrets;

    const EVENT_KINDS: &[&str] = report::KINDS;

    fn start(scenario: &Linked<Ecw>) -> (Self, Self::State) {
        (Self::Opening, State::new(scenario))
    }

    fn apply(
        event: &Event,
        scenario: &Linked<Ecw>,
        field: &mut Field<Point>,
        state: &mut Self::State,
    ) {
        if let Event::SideBegan(_) = event {
            // An event of the scenario may have changed it.
            state.front_arc = FrontArc::new(scenario.rules.combat.front_arc);
        }
        event.apply(field, state);
    }

    fn advance(&mut self, play: &mut Play<'_>) -> Next {
        match *self {
            Self::Opening => {
                movement::bring_on(play);
                self.begin_orders(play.world.first, play)
            }
            Self::Orders(side, _) => Next::Decide(side),
            Self::Fought(side) if play.world.side_after(side) == play.world.first => {
                *self = Self::Opening;
                Next::TurnOver
            }
            Self::Fought(side) => self.begin_orders(play.world.side_after(side), play),
        }
    }

    fn act(&mut self, side: SideIx, action: &Action, play: &mut Play<'_>) -> Result<(), Refusal> {
        let Self::Orders(_, enemies) = self else {
            return Err(Refusal::new("no side is giving orders"));
        };
        match action {
            &Action::Move {
                unit,
                ref waypoints,
                face,
            } => {
                let waypoints = waypoints.clone();
                movement::order(side, unit, Standing { waypoints, face }, enemies, play)
            }
            Action::Done(_) => {
                movement::obey_standing_orders(side, enemies, play);
                fighting::shoot(side, enemies, play);
                fighting::melee(side, play);
                *self = Self::Fought(side);
                Ok(())
            }
        }
    }

    fn hold(&self, side: SideIx, _: Now<'_>) -> Action {
        Action::Done(side)
    }

    fn command(
        &self,
        side: SideIx,
        staff: &mut Self::Staff,
        now: Now<'_>,
        chance: &mut Stream,
    ) -> Action {
        let order = match self {
            Self::Orders(_, enemies) => staff.next_order(side, enemies, now, chance),
            _ => None,
        };
        order.unwrap_or(Action::Done(side))
    }

    fn offers(&self, side: SideIx, now: Now<'_>) -> Offers<Action> {
        offers::of(side, now)
    }

    fn show(now: Now<'_>, snapshot: &mut Snapshot) {
        panels::show(now, snapshot);
    }
}
