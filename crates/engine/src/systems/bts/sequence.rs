//! BTS's sequence of play. Each side has a *player turn* of ten rounds, in which it moves, plans
//! attacks and fights them in *combat phases*, until one of three reasons ends it.

use sandtable_model::systems::bts::{Action, Bts};
use sandtable_model::{FormationIx, Hex, Intent, Linked, SideIx, UnitIx};

use super::event::Event;
use super::state::State;
use super::{
    Now, Play, attack, commander, movement, offers, overrun, panels, phase, report, secrets,
    support,
};
use crate::decision::{Focus, Offers};
use crate::dice::Stream;
use crate::field::Field;
use crate::hex_paths::HexPaths;
use crate::plans::{Missions, Warfare, Weight};
use crate::sequence::{Next, Sequence};
use crate::{Refusal, Snapshot};

/// The place in a game turn.
#[derive(Clone, Debug, Default)]
pub(crate) struct Battle {
    /// The side whose player turn began last, unless the game turn is yet to open.
    latest: Option<SideIx>,
    paths: HexPaths,
}

impl Sequence for Battle {
    type System = Bts;
    type State = State;
    type Event = Event;
    type Staff = commander::Staff;
    type Witness = secrets::Secrets;

    const EVENT_KINDS: &[&str] = report::KINDS;
    const WARFARE: Warfare = commander::WARFARE;

    fn start(scenario: &Linked<Bts>) -> (Self, State) {
        (Self::default(), State::new(scenario))
    }

    fn apply(event: &Event, scenario: &Linked<Bts>, field: &mut Field<Hex>, state: &mut State) {
        event.apply(scenario, field, state);
    }

    fn advance(&mut self, play: &mut Play<'_>) -> Next {
        if let Some(side) = play.state().side {
            return Next::Decide(side);
        }
        let side = match self.latest.take() {
            None => {
                play.come_and_go(|now, unit, at| now.can_arrive_in(at, unit).then_some(at));
                play.settle_objectives();
                play.world.first
            }
            Some(side) if side == play.world.first => play.world.side_after(side),
            Some(_) => return Next::TurnOver,
        };
        self.latest = Some(side);
        play.emit(Event::SideBegan(side));
        support::check_supply(&mut self.paths, play);
        Next::Continue
    }

    fn act(&mut self, side: SideIx, action: &Action, play: &mut Play<'_>) -> Result<(), Refusal> {
        match *action {
            Action::Move {
                unit,
                ref waypoints,
            } => movement::order(unit, waypoints, &mut self.paths, play),
            Action::Overrun { unit, target } => overrun::order(unit, target, play),
            Action::Plan { unit, target, role } => attack::plan(unit, target, role, play),
            Action::Cancel(unit) => attack::cancel(unit, play),
            Action::Entrench(unit) => support::entrench(unit, play),
            Action::Air(_, target, points) => support::allot_air(side, target, points, play),
            Action::Resolve(_) => {
                phase::resolve(side, play);
                Ok(())
            }
        }
    }

    fn hold(&self, side: SideIx, _: Now<'_>) -> Action {
        Action::Resolve(side)
    }

    fn weigh(unit: UnitIx, now: Now<'_>) -> Weight {
        commander::weigh(unit, now)
    }

    fn standing_orders(formation: FormationIx, now: Now<'_>) -> Option<Intent> {
        commander::standing_orders(formation, now)
    }

    /// For each combat phase.
    fn planning_round(&self, now: Now<'_>) -> u64 {
        u64::from(now.field.turn.0) << 32 | u64::from(now.state.clock.0)
    }

    fn command(
        &self,
        side: SideIx,
        missions: &Missions,
        staff: &mut Self::Staff,
        now: Now<'_>,
        chance: &mut Stream,
    ) -> Action {
        staff.next_action(side, missions, now, chance)
    }

    fn offers(&self, side: SideIx, focus: Focus<'_>, now: Now<'_>) -> Offers<Action> {
        offers::of(side, focus, now)
    }

    fn show(now: Now<'_>, snapshot: &mut Snapshot) {
        panels::show(now, snapshot);
    }

    fn unit_came_or_went(
        unit: UnitIx,
        scenario: &Linked<Bts>,
        field: &Field<Hex>,
        state: &mut State,
    ) {
        state.ground.put(unit, field.units[unit].at, scenario);
    }
}
