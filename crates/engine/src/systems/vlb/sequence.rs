//! VLB's sequence of play. A turn is a bound: both sides give orders, and then the clock jumps
//! from one entry of the [`Agenda`] to the next until something critical happens.

use std::collections::BinaryHeap;

use sandtable_model::systems::vlb::{Action, Seconds, Time, Vlb};
use sandtable_model::{Arrival, Linked, Point, SideIx, UnitIx};

use super::agenda::{Agenda, Look};
use super::arrivals::HeldOff;
use super::bound::{Cause, Pending};
use super::dispatch::Post;
use super::engagement::Engagements;
use super::event::{Event, What};
use super::state::State;
use super::watch::Watch;
use super::{Now, Play, commander, offers, panels, report, secrets};
use crate::decision::{Focus, Offers};
use crate::dice::Stream;
use crate::error::require;
use crate::field::Field;
use crate::plans::{Missions, Warfare, Weight};
use crate::sequence::{Next, Sequence};
use crate::table::Floor;
use crate::{Refusal, Snapshot};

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
    pub(super) clock: Time,
    /// When a commander has asked to stop this bound.
    pub(super) review: Time,
    /// The first critical event of this instant.
    pub(super) cause: Option<Cause>,
    pub(super) agenda: Agenda,
    /// Kept apart from the agenda, since there are far more of them and most are overtaken.
    pub(super) looks: BinaryHeap<Look>,
    pub(super) pending: Pending,
    pub(super) held_off: HeldOff,
    pub(super) watch: Watch,
    pub(super) post: Post,
    pub(super) engagements: Engagements,
}

impl Battle {
    pub(super) fn emit(&self, play: &mut Play<'_>, what: What) {
        let time = self.clock;
        play.emit(Event { time, what });
    }

    /// Where a unit is at this instant.
    pub(super) fn position(&self, unit: UnitIx, now: Now<'_>) -> Point {
        now.state.troops[unit].at(self.clock)
    }
}

impl Sequence for Battle {
    type System = Vlb;
    type State = State;
    type Event = Event;
    type Staff = commander::Staff;
    type Witness = secrets::Secrets;

    const EVENT_KINDS: &[&str] = report::KINDS;
    const WARFARE: Warfare = commander::WARFARE;

    fn start(scenario: &Linked<Vlb>) -> (Self, State) {
        let battle = Self {
            phase: Phase::Opening,
            clock: scenario.rules.timetable.start,
            review: Time::NEVER,
            cause: None,
            agenda: Agenda::of_comings_and_goings(&scenario.world),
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

    fn hold(&self, side: SideIx, _: Now<'_>) -> Action {
        Action::Done { side, until: None }
    }

    fn weigh(unit: UnitIx, now: Now<'_>) -> Weight {
        commander::weigh(unit, now)
    }

    fn known_place(&self, side: SideIx, enemy: UnitIx, now: Now<'_>) -> Option<Point> {
        self.known_at(now.rules().chief_headquarters[side], enemy, now)
    }

    /// For each review, and whenever troops have come on.
    fn planning_round(&self, now: Now<'_>) -> u64 {
        let review = Seconds::from(now.rules().command.review).0.max(1);
        let reviews = (self.clock - now.rules().timetable.start).0 / review;
        u64::from(reviews) << 32 | u64::from(self.post.mustered)
    }

    fn turns_left(now: Now<'_>) -> f64 {
        (now.rules().timetable.end - now.state.clock).minutes() / commander::MINUTES_A_TURN
    }

    fn turns_until(arrival: Arrival, now: Now<'_>) -> Option<f64> {
        let wait = arrival.time?.max(now.state.clock) - now.state.clock;
        Some(wait.minutes() / commander::MINUTES_A_TURN)
    }

    fn floor(state: &State) -> Option<&Floor> {
        Some(&state.floor)
    }

    fn command(
        &self,
        side: SideIx,
        missions: &Missions,
        staff: &mut Self::Staff,
        now: Now<'_>,
        _: &mut Stream,
    ) -> Action {
        staff.next_action(side, missions, self, now)
    }

    fn offers(&self, side: SideIx, _: Focus<'_>, now: Now<'_>) -> Offers<Action> {
        offers::of(self, side, now)
    }

    fn show(now: Now<'_>, snapshot: &mut Snapshot) {
        panels::show(now, snapshot);
    }

    fn wind_up(&mut self, play: &mut Play<'_>) {
        self.cut_engagements_short(play);
    }

    fn clock(state: &State) -> Option<Time> {
        Some(state.clock)
    }

    fn follow_events(&mut self, play: &mut Play<'_>) {
        self.start_afresh(play);
    }

    fn unit_regained(unit: UnitIx, amount: u32, _: &Linked<Vlb>, state: &mut State) {
        state.troops[unit].losses.make_good(state.clock, amount);
    }

    fn unit_came_or_went(
        unit: UnitIx,
        scenario: &Linked<Vlb>,
        field: &Field<Point>,
        state: &mut State,
    ) {
        if let Some(at) = field.units[unit].at {
            state.troops[unit].stood_at = at;
        }
        state.seat(unit, &scenario.world, field);
    }
}
