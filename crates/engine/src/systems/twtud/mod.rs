//! TWTUD's sequence of play. A turn opens with Fate cards; then each side gives its orders and
//! fights at every location that it shares with the enemy.
//!
//! A card can interrupt any roll, so the place in the turn is an [`agenda`] of steps.

mod agenda;
mod cards;
mod close_combat;
mod command;
mod commander;
mod effects;
mod event;
mod fate;
mod fire;
mod firefight;
mod ground;
mod log;
mod morale;
mod narrator;
mod offers;
mod panels;
mod roll;
mod secrets;
mod state;

use sandtable_model::systems::twtud::{Action, Stage, Twtud};
use sandtable_model::{Linked, LocationIx, Planned, SideIx, UnitIx};

use self::agenda::{Question, Step};
use self::event::Event;
use self::fire::Hit;
use self::roll::Roll;
use self::state::State;
use crate::decision::Offers;
use crate::dice::Stream;
use crate::error::require;
use crate::field::Field;
use crate::sequence::{Next, Sequence};
use crate::{Refusal, Snapshot};

type Now<'a> = crate::play::Now<'a, Battle>;
type Play<'a> = crate::play::Play<'a, Battle>;

/// The place in a turn.
#[derive(Clone, Debug, Default)]
pub(crate) struct Battle {
    /// What is left of the turn, with the next step last.
    agenda: Vec<Step>,
    /// The roll that cards may now be played on.
    roll: Option<Roll>,
    /// Losses that wait until both sides have fired.
    hits: Vec<Hit>,
    /// The batteries in the firefight, in the order in which they joined.
    guns: Vec<UnitIx>,
    /// The cards played on being drawn in this turn.
    forced_plays: u32,
}

impl Sequence for Battle {
    type System = Twtud;
    type State = State;
    type Event = Event;
    type Staff = commander::Staff;
    type Witness = secrets::Secrets;

    const EVENT_KINDS: &[&str] = log::KINDS;

    fn start(scenario: &Linked<Twtud>) -> (Self, State) {
        (Self::default(), State::new(scenario))
    }

    fn apply(
        event: &Event,
        scenario: &Linked<Twtud>,
        field: &mut Field<LocationIx>,
        state: &mut State,
    ) {
        event.apply(scenario, field, state);
    }

    fn advance(&mut self, play: &mut Play<'_>) -> Next {
        self.run_agenda(play)
    }

    fn act(&mut self, side: SideIx, &action: &Action, play: &mut Play<'_>) -> Result<(), Refusal> {
        let question = self.question().filter(|it| it.stage() == action.stage());
        let question = question.ok_or(Refusal::new("this is not the moment for it"))?;
        let actor = action.side(play.world, &play.scenario.rules.generals);
        require!(
            actor == side,
            "it is for {} to decide",
            play.world.sides[side].name
        );
        match (question, action) {
            (Question::Initiative, _) => {
                self.agenda.pop();
                self.roll_for_fate(matches!(action, Action::Yield(_)), play);
                Ok(())
            }
            (Question::Card(moment), Action::Play(_, card, aim)) => {
                self.play_card(side, card, aim, moment, play)
            }
            (Question::Card(moment), _) => self.decline_card(moment, play.now()),
            (Question::Pairing(at), Action::Pass(..)) => {
                firefight::pair_the_rest(at, play);
                Ok(())
            }
            (Question::Pairing(at), Action::Pair(unit, enemy)) => {
                firefight::pair(unit, enemy, at, play)
            }
            (Question::Preparation(at), Action::Join(gun, host)) => self.join(gun, host, at, play),
            (Question::Preparation(at), Action::Support(unit, friend)) => {
                firefight::support(unit, friend, at, play)
            }
            (Question::Preparation(at), Action::Scoot(unit, to)) => {
                firefight::scoot(unit, to, at, play)
            }
            (Question::Charges(at), Action::Charge(unit)) => self.charge(unit, at, play),
            (_, Action::Activate(general)) => self.activate(general, play.now()),
            (_, Action::Ride(general, to)) => command::ride(general, to, play),
            (_, Action::Move(unit, to)) => self.order_move(unit, to, play),
            (_, Action::Firefight(unit)) => self.order_firefight(unit, play.now()),
            _ => {
                self.agenda.pop();
                Ok(())
            }
        }
    }

    fn is_due(&self, order: &Planned<Action>, now: Now<'_>) -> bool {
        let Some(question) = self
            .question()
            .filter(|it| it.stage() == order.action.stage())
        else {
            return false;
        };
        match (question, order.action) {
            (Question::Card(moment), Action::Play(side, card, aim)) => {
                self.fit(side, card, aim, moment, now).is_some()
            }
            (
                Question::Pairing(at) | Question::Preparation(at) | Question::Charges(at),
                Action::Pair(unit, _)
                | Action::Join(unit, _)
                | Action::Support(unit, _)
                | Action::Scoot(unit, _)
                | Action::Charge(unit),
            ) => now.is_at(unit, at),
            _ => true,
        }
    }

    fn hold(&self, side: SideIx, _: Now<'_>) -> Action {
        match self.question() {
            Some(Question::Card(cards::Moment::Drawn(card))) => Action::Play(side, card, None),
            question => Action::Pass(side, question.map_or(Stage::Orders, Question::stage)),
        }
    }

    fn command(
        &self,
        side: SideIx,
        staff: &mut Self::Staff,
        now: Now<'_>,
        _: &mut Stream,
    ) -> Action {
        let action = staff.decide(self, side, now);
        action.unwrap_or_else(|| self.hold(side, now))
    }

    fn offers(&self, side: SideIx, now: Now<'_>) -> Offers<Action> {
        offers::of(self, side, now)
    }

    fn show(now: Now<'_>, snapshot: &mut Snapshot) {
        panels::show(now, snapshot);
    }

    fn unit_came_or_went(
        unit: UnitIx,
        scenario: &Linked<Twtud>,
        field: &Field<LocationIx>,
        state: &mut State,
    ) {
        state.restack(unit, field.units[unit].at, &scenario.world);
    }
}
