//! Units that come on and leave, at the start of a bound or by the clock.
//!
//! A unit waits while its place is closed, or has an enemy within morale-test distance.

use std::collections::{BTreeMap, BTreeSet};

use sandtable_model::systems::vlb::{Seconds, Time};
use sandtable_model::{Point, SideIx, UnitIx};

use super::agenda::Due;
use super::sight::is_within;
use super::{Battle, Now, Play, What};
use crate::Presence;
use crate::arrivals::Room;
use crate::common::Common;
use crate::nearby::Nearby;

/// How often a waiting unit looks for room. A bound may last for hours.
const PATIENCE: Seconds = Seconds(60);

/// The units that have found no room. Some may have come on or been withdrawn since.
#[derive(Clone, Debug, Default)]
pub(super) struct HeldOff {
    units: BTreeSet<UnitIx>,
    is_on_agenda: bool,
}

/// Where each side's enemies stand at one instant, once a unit of that side has asked.
struct Opponents {
    clock: Time,
    of_side: BTreeMap<SideIx, Nearby<()>>,
}

impl Opponents {
    fn at(clock: Time) -> Self {
        let of_side = BTreeMap::new();
        Self { clock, of_side }
    }

    fn leave_room_for(&mut self, unit: UnitIx, at: Point, now: Now<'_>) -> Option<Point> {
        let (world, side) = (now.world, now.side_of(unit));
        let position = |unit: UnitIx| now.state.troops[unit].at(self.clock);
        let enemies = self.of_side.entry(side).or_insert_with(|| {
            let enemies = now.field.of_side(world, world.side_after(side));
            Nearby::new(enemies.map(|(enemy, _)| ((), position(enemy))))
        });
        let reach = now.rules().morale.distance.0;
        let nearest = enemies.nearest(at);
        nearest
            .is_none_or(|(_, enemy)| !is_within(enemy.distance(at), reach))
            .then_some(at)
    }
}

impl Battle {
    /// Withdraws and brings on what is due as a bound opens.
    pub(super) fn come_and_go(&mut self, play: &mut Play<'_>) {
        let waiting = Vec::from_iter(self.held_off.units.iter().copied());
        let mut opponents = Opponents::at(self.clock);
        let blocked = play.come_and_go(|now, unit, at| opponents.leave_room_for(unit, at, now));
        blocked.into_iter().for_each(|unit| self.hold_off(unit));
        self.bring_on(waiting, play);
        self.post.muster(play.now());
    }

    /// Brings on a unit whose time has come, and all others of this instant.
    pub(super) fn bring_on_in_time(&mut self, first: UnitIx, play: &mut Play<'_>) {
        let others = std::iter::from_fn(|| self.agenda.take_arrival(self.clock));
        let units = [first].into_iter().chain(others).collect();
        self.bring_on(units, play);
    }

    pub(super) fn look_for_room(&mut self, play: &mut Play<'_>) {
        self.held_off.is_on_agenda = false;
        self.bring_on(Vec::from_iter(self.held_off.units.iter().copied()), play);
    }

    fn bring_on(&mut self, mut units: Vec<UnitIx>, play: &mut Play<'_>) {
        units.sort_by_key(|&unit| play.order_of_play(unit));
        let (mut opponents, mut room) = (Opponents::at(self.clock), Room::default());
        for unit in units {
            let has_waited = self.held_off.units.remove(&unit);
            if play.field().units[unit].presence != Presence::OffMap {
                continue;
            }
            let place = |now: Now<'_>, unit, at| opponents.leave_room_for(unit, at, now);
            if let Some(at) = room.find(unit, play.now(), place) {
                self.emit(play, What::Timetabled(unit, Presence::OnMap));
                play.emit_common(Common::Arrived { unit, at });
                self.unsettle(unit);
                continue;
            }
            if !has_waited {
                let at = self.position(unit, play.now()).into();
                self.emit(play, What::Timetabled(unit, Presence::OnMap));
                play.emit_common(Common::ArrivalBlocked { unit, at });
            }
            self.hold_off(unit);
        }
    }

    fn hold_off(&mut self, unit: UnitIx) {
        self.held_off.units.insert(unit);
        if !std::mem::replace(&mut self.held_off.is_on_agenda, true) {
            self.agenda.add(self.clock + PATIENCE, Due::Room);
        }
    }

    /// Takes a unit out of the game, after an event that says why.
    pub(super) fn send_off(&mut self, unit: UnitIx, why: What, play: &mut Play<'_>) {
        let presence = play.field().units[unit].presence;
        if matches!(presence, Presence::OnMap | Presence::OffMap) {
            self.emit(play, why);
            play.emit_common(Common::Withdrawn { unit });
            self.unsettle(unit);
        }
    }
}
