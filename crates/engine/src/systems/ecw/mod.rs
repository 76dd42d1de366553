//! ECW's sequence of play. In each turn, each side in its order moves, shoots and fights.

mod commander;
mod contact;
mod event;
mod fighting;
mod log;
mod movement;
mod results;
mod secrets;
mod state;

use sandtable_model::systems::ecw::{Action, Ecw};
use sandtable_model::{Degrees, Linked, Planned, Point, SideIx};

use self::contact::Enemies;
use self::event::Event;
use self::state::{Standing, State};
use crate::decision::Offers;
use crate::dice::Stream;
use crate::field::Field;
use crate::play::{Now, Play};
use crate::sequence::{Next, Sequence};
use crate::{Content, Panel, Refusal, Snapshot};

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
    fn begin_orders(&mut self, side: SideIx, play: &mut Play<'_, Self>) -> Next {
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

    const EVENT_KINDS: &[&str] = log::KINDS;

    fn start(scenario: &Linked<Ecw>) -> (Self, Self::State) {
        (Self::Opening, State::new(scenario))
    }

    fn apply(event: &Event, _: &Linked<Ecw>, field: &mut Field<Point>, state: &mut Self::State) {
        event.apply(field, state);
    }

    fn advance(&mut self, play: &mut Play<'_, Self>) -> Next {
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

    fn act(
        &mut self,
        side: SideIx,
        action: &Action,
        play: &mut Play<'_, Self>,
    ) -> Result<(), Refusal> {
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

    fn is_due(&self, _: &Planned<Action>, _: Now<'_, Self>) -> bool {
        true
    }

    fn hold(&self, side: SideIx, _: Now<'_, Self>) -> Action {
        Action::Done(side)
    }

    fn command(
        &self,
        side: SideIx,
        staff: &mut Self::Staff,
        now: Now<'_, Self>,
        chance: &mut Stream,
    ) -> Action {
        let order = match self {
            Self::Orders(_, enemies) => staff.next_order(side, enemies, now, chance),
            _ => None,
        };
        order.unwrap_or(Action::Done(side))
    }

    fn offers(&self, side: SideIx, now: Now<'_, Self>) -> Offers<Action> {
        let mut offers = Offers::new("Move your units, then shoot and fight.");
        for (unit, at) in now.field.of_side(now.world, side) {
            if now.state.orders[unit].ordered_in == now.field.turn {
                continue;
            }
            let name = &now.world.units[unit].name;
            let order = move |waypoints, face| Action::Move {
                unit,
                waypoints,
                face,
            };
            let reach = (at, now.scenario.stats[unit].allowance.0);
            offers.points(format!("Move {name}"), Some(unit), reach, move |way| {
                order(way, None)
            });
            let turn = move |way: Vec<Point>| {
                order(
                    Vec::new(),
                    way.last().map(|&to| Degrees((to - at).bearing().0.round())),
                )
            };
            offers.points(format!("Turn {name} to face"), Some(unit), reach, turn);
            if now.state.orders[unit].standing.is_some() {
                offers.fixed(format!("Halt {name}"), Some(unit), order(Vec::new(), None));
            }
        }
        offers.fixed("End orders", None, Action::Done(side));
        offers
    }

    fn show(now: Now<'_, Self>, snapshot: &mut Snapshot) {
        let rows = now.field.on_map().filter_map(|(unit, _)| {
            let goal = now.state.orders[unit].standing.as_ref()?.waypoints.last()?;
            Some((
                now.world.units[unit].side,
                now.world.units[unit].name.clone(),
                goal.to_string(),
            ))
        });
        let rows: Vec<_> = rows.collect();
        for (side, listed) in now.world.sides.iter_enumerated() {
            let own = rows.iter().filter(|row| row.0 == side);
            let facts: Vec<_> = own
                .map(|(_, name, goal)| (name.clone(), format!("to {goal}")))
                .collect();
            snapshot.panels.extend((!facts.is_empty()).then(|| Panel {
                title: format!("Standing orders: {}", listed.name),
                secret_to: Some(side),
                content: Content::Facts(facts),
            }));
        }
    }
}
