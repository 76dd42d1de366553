//! What a rule system adds to the engine: its sequence of play, as a state machine.

use sandtable_model::{
    Arrival, Board, EventIx, FormationIx, Intent, Linked, Planned, SideIx, System, Time, Turn,
    UnitIx,
};

use crate::decision::{Focus, Offers};
use crate::dice::Stream;
use crate::event::Describe;
use crate::field::Field;
use crate::plans::{Missions, Warfare, Weight};
use crate::play::{Now, Play};
use crate::table::Floor;
use crate::{Refusal, Snapshot};

pub(crate) type SpotOf<R> = <<<R as Sequence>::System as System>::Board as Board>::Spot;
pub(crate) type ActionOf<R> = <<R as Sequence>::System as System>::Action;

/// What the sequence of play needs next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Next {
    /// Another call of [`Sequence::advance`].
    Continue,
    /// An action from this side.
    Decide(SideIx),
    /// A try of this event of the scenario, and then another call of [`Sequence::advance`].
    SetOff(EventIx),
    /// The turn is over. The game ends if it was the last or someone has won.
    TurnOver,
    /// The system's own clock has run out: the turn is over, and so is the game.
    TimeUp,
}

/// A rule system's place in its sequence of play.
///
/// The implementing type holds only that place and any indices that speed it up. All that a player
/// could see on the table is in the [`Field`] or in [`State`](Self::State), which only
/// [`apply`](Self::apply) can change.
pub(crate) trait Sequence: Clone + Send + Sync + 'static {
    type System: System;
    /// The system's own state.
    type State: Clone + Send + Sync;
    type Event: Describe<Self::System> + Clone;
    /// What one side's automatic commander remembers between decisions.
    type Staff: Clone + Default + Send + Sync;
    /// What each side may know.
    type Witness: Witness<Self>;

    /// The kinds of its own events.
    const EVENT_KINDS: &[&str];
    const WARFARE: Warfare;

    fn start(scenario: &Linked<Self::System>) -> (Self, Self::State);

    /// Makes an event's change. It must follow from the event alone: no dice, and no refusal.
    fn apply(
        event: &Self::Event,
        scenario: &Linked<Self::System>,
        field: &mut Field<SpotOf<Self>>,
        state: &mut Self::State,
    );

    /// Plays on. It is called after each turn begins and after each action that is accepted.
    fn advance(&mut self, play: &mut Play<'_, Self>) -> Next;

    /// Carries out the deciding side's action. A refusal must come before any event or roll.
    fn act(
        &mut self,
        side: SideIx,
        action: &ActionOf<Self>,
        play: &mut Play<'_, Self>,
    ) -> Result<(), Refusal>;

    /// Whether a planned order, of the deciding side and of this or an earlier turn, is meant for
    /// this decision. The first such order is tried, legal or not, and is then used up.
    fn is_due(&self, _order: &Planned<ActionOf<Self>>, _now: Now<'_, Self>) -> bool {
        true
    }

    /// The most passive action, for `others = "hold"`. It must be legal, and doing it at every
    /// decision must bring the turn to an end.
    fn hold(&self, side: SideIx, now: Now<'_, Self>) -> ActionOf<Self>;

    /// What a unit counts for when plans are chosen. It may use nothing that its enemy cannot know.
    fn weigh(unit: UnitIx, now: Now<'_, Self>) -> Weight;

    /// Where the commander of `side` believes an enemy to be, if it knows of it.
    fn known_place(
        &self,
        _side: SideIx,
        enemy: UnitIx,
        now: Now<'_, Self>,
    ) -> Option<SpotOf<Self>> {
        now.place_of(enemy)
    }

    /// What the system's own files tell a formation to do, where no plan does.
    fn standing_orders(_formation: FormationIx, _now: Now<'_, Self>) -> Option<Intent> {
        None
    }

    /// Plans are chosen again whenever this changes.
    fn planning_round(&self, now: Now<'_, Self>) -> u64 {
        now.field.turn.0.into()
    }

    /// The turns that a unit has left to move at its [`pace`](Weight::pace), this one included.
    fn turns_left(now: Now<'_, Self>) -> f64 {
        match now.field.events.is_last_turn {
            true => 1.0,
            false => f64::from(now.world.turns.0.saturating_sub(now.field.turn.0) + 1),
        }
    }

    /// The same turns until an arrival, unless it waits for an event.
    fn turns_until(arrival: Arrival, now: Now<'_, Self>) -> Option<f64> {
        Some(arrival.turn?.0.saturating_sub(now.field.turn.0).into())
    }

    /// The bases that stand on the table, in a system that is played on one.
    fn floor(_state: &Self::State) -> Option<&Floor> {
        None
    }

    /// The automatic commander's action. A system with secrets narrows `now` to the side's own
    /// view, and hands its commander only that.
    fn command(
        &self,
        side: SideIx,
        missions: &Missions,
        staff: &mut Self::Staff,
        now: Now<'_, Self>,
        chance: &mut Stream,
    ) -> ActionOf<Self>;

    /// The kinds of action open to the deciding side, for a person or for random play.
    fn offers(&self, side: SideIx, focus: Focus<'_>, now: Now<'_, Self>) -> Offers<ActionOf<Self>>;

    /// Adds the system's own panels, markers and badges to a picture of the game. A panel or
    /// marker that only one side may see is marked as its secret.
    fn show(now: Now<'_, Self>, snapshot: &mut Snapshot);

    /// The time of day, in a system that keeps its own clock.
    fn clock(_state: &Self::State) -> Option<Time> {
        None
    }

    /// What a turn is called where the calendar has no name for it.
    fn turn_name(_turn: Turn, _now: Now<'_, Self>) -> Option<String> {
        None
    }

    /// Takes account of the scenario's events, which may have changed the rules, surprised troops
    /// or given them strength back.
    fn follow_events(&mut self, _play: &mut Play<'_, Self>) {}

    /// Keeps the system's own state in step when an event has given a unit strength back.
    fn unit_regained(
        _unit: UnitIx,
        _amount: u32,
        _scenario: &Linked<Self::System>,
        _state: &mut Self::State,
    ) {
    }

    /// Has the last word in a game that is about to end.
    fn wind_up(&mut self, _play: &mut Play<'_, Self>) {}

    /// Keeps the system's own state in step when a unit has arrived or been withdrawn.
    fn unit_came_or_went(
        _unit: UnitIx,
        _scenario: &Linked<Self::System>,
        _field: &Field<SpotOf<Self>>,
        _state: &mut Self::State,
    ) {
    }
}

/// Says what one side knows of a game. It is shown every event of the system's own, in order.
pub(crate) trait Witness<R: Sequence>: Default {
    /// Whether `side` knows where a unit is, or that it is not on the map.
    fn sees(_side: SideIx, _unit: UnitIx, _now: Now<'_, R>) -> bool {
        true
    }

    /// What `side` knows of an event, given the game just before it.
    fn knows(&mut self, side: SideIx, event: &R::Event, before: Now<'_, R>) -> Known<R::System>;
}

/// How much of an event a side knows.
pub(crate) enum Known<S: System> {
    Whole,
    /// This event of the same kind, which holds none of the secret, stands in for it.
    Part(Box<dyn Describe<S>>),
    /// Not even that it happened.
    Nothing,
}

impl<S: System> Known<S> {
    pub(crate) fn only_if(is_known: bool) -> Self {
        if is_known { Self::Whole } else { Self::Nothing }
    }

    pub(crate) fn part(event: impl Describe<S> + 'static) -> Self {
        Self::Part(Box::new(event))
    }
}
