//! VLB's sequence of play. A turn is a bound: both sides give orders, and then the clock jumps
//! from one entry of the [`Agenda`] to the next until something critical happens.

mod agenda;
mod arrivals;
mod bound;
mod commander;
mod dispatch;
mod engagement;
mod event;
mod fire;
mod garrison;
mod grid;
mod melee;
mod morale;
mod movement;
mod offers;
mod pairs;
mod report;
mod secrets;
mod sentences;
mod show;
mod sight;
mod state;
mod track;
mod watch;

use std::collections::BinaryHeap;

use sandtable_model::systems::vlb::{Action, Time, Vlb};
use sandtable_model::{Linked, Planned, Point, SideIx, Turn, UnitIx};

use self::agenda::{Agenda, Look};
use self::arrivals::HeldOff;
use self::bound::{Cause, Pending};
use self::dispatch::Post;
use self::engagement::Engagements;
use self::event::{Event, What};
use self::state::State;
use self::watch::Watch;
use crate::decision::Offers;
use crate::dice::Stream;
use crate::error::require;
use crate::field::Field;
use crate::sequence::{Next, Sequence};
use crate::{Refusal, Snapshot};

type Play<'a> = crate::play::Play<'a, Battle>;
type Now<'a> = crate::play::Now<'a, Battle>;

/// The place in a bound.
#[derive(Clone, Copy, Debug)]
enum Phase {
    Opening,
    Orders(SideIx),
    Running,
}

/// The clock, and what is known of the future.
#[derive(Clone, Debug)]
pub(crate) struct Battle {
    phase: Phase,
    clock: Time,
    /// When a commander has asked to stop this bound.
    review: Time,
    /// The first critical event of this instant.
    cause: Option<Cause>,
    agenda: Agenda,
    /// Kept apart from the agenda, since there are far more of them and most are overtaken.
    looks: BinaryHeap<Look>,
    pending: Pending,
    held_off: HeldOff,
    watch: Watch,
    post: Post,
    engagements: Engagements,
}

impl Battle {
    fn emit(&self, play: &mut Play<'_>, what: What) {
        let time = self.clock;
        play.emit(Event { time, what });
    }

    /// Where a unit is at this instant.
    fn position(&self, unit: UnitIx, play: &Play<'_>) -> Point {
        play.state().troops[unit].at(self.clock)
    }
}

impl Sequence for Battle {
    type System = Vlb;
    type State = State;
    type Event = Event;
    type Staff = commander::Staff;
    type Witness = secrets::Secrets;

    const EVENT_KINDS: &[&str] = report::KINDS;

    fn start(scenario: &Linked<Vlb>) -> (Self, State) {
        let battle = Self {
            phase: Phase::Opening,
            clock: scenario.rules.timetable.start,
            review: Time::NEVER,
            cause: None,
            agenda: Agenda::from_timetable(&scenario.rules.timetable),
            looks: BinaryHeap::new(),
            pending: Pending::default(),
            held_off: HeldOff::default(),
            watch: Watch::new(scenario),
            post: Post::new(&scenario.world),
            engagements: Engagements::default(),
        };
        (battle, State::new(scenario))
    }

    fn apply(event: &Event, scenario: &Linked<Vlb>, field: &mut Field<Point>, state: &mut State) {
        event.apply(scenario, field, state);
    }

    fn advance(&mut self, play: &mut Play<'_>) -> Next {
        match self.phase {
            Phase::Opening => {
                self.open_bound(play);
                self.phase = Phase::Orders(play.world.first);
                Next::Continue
            }
            Phase::Orders(side) => Next::Decide(side),
            Phase::Running => {
                self.phase = Phase::Opening;
                self.run_bound(play)
            }
        }
    }

    fn act(&mut self, side: SideIx, action: &Action, play: &mut Play<'_>) -> Result<(), Refusal> {
        match action {
            Action::Give(order) => self.accept(side, order, play),
            Action::Done { until, .. } => {
                let (until, now) = (until.unwrap_or(Time::NEVER), self.clock);
                require!(until > now, "it is already {now}");
                self.review = self.review.min(until);
                self.phase = match play.world.side_after(side) {
                    next if next == play.world.first => Phase::Running,
                    next => Phase::Orders(next),
                };
                Ok(())
            }
        }
    }

    fn is_due(&self, _: &Planned<Action>, _: Now<'_>) -> bool {
        true
    }

    fn hold(&self, side: SideIx, _: Now<'_>) -> Action {
        Action::Done { side, until: None }
    }

    fn command(
        &self,
        side: SideIx,
        staff: &mut Self::Staff,
        now: Now<'_>,
        _: &mut Stream,
    ) -> Action {
        staff.next_action(side, self, now)
    }

    fn offers(&self, side: SideIx, now: Now<'_>) -> Offers<Action> {
        offers::to(side, self, now)
    }

    fn show(now: Now<'_>, snapshot: &mut Snapshot) {
        show::add_to(snapshot, now);
    }

    fn wind_up(&mut self, play: &mut Play<'_>) {
        self.cut_engagements_short(play);
    }

    fn turn_name(_: Turn, now: Now<'_>) -> Option<String> {
        Some(now.state.clock.to_string())
    }
}
