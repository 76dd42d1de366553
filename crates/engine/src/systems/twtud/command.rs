//! The commander-in-chief's actions, and the orders of the generals whom he activates.

use sandtable_model::systems::twtud::{Arm, GeneralIx};
use sandtable_model::{LocationIx, SideIx, UnitIx};

use super::event::{Event, Fare};
use super::roll::{Roll, Test};
use super::state::Duty;
use super::{Battle, Now, Play};
use crate::Refusal;
use crate::error::{refusal, require};

impl Now<'_> {
    /// The nearest general above a unit who can order it now.
    pub(super) fn order_giver(self, unit: UnitIx) -> Option<GeneralIx> {
        let at = self
            .place_of(unit)
            .filter(|_| !self.activity(unit).was_ordered && !self.is_surprised(unit))?;
        let mut generals = self.rules().generals.over(unit, self.world);
        generals.find(|&general| {
            self.actions_left(general) > 0 && self.is_in_range(self.state.leaders[general].at, at)
        })
    }

    /// The highest die on which a unit obeys.
    pub(super) fn obedience(self, unit: UnitIx) -> u32 {
        match self.stats(unit).arm {
            Arm::Guns => self.rules().command.guns_obey,
            _ => self.officers(unit),
        }
    }

    /// The side's commander-in-chief, if he has an action left.
    pub(super) fn ready_chief(self, side: SideIx) -> Option<GeneralIx> {
        let chief = self.rules().generals.chief(side);
        chief.filter(|&chief| self.actions_left(chief) > 0)
    }

    /// What a general would pay for a move, if he can make one.
    pub(super) fn fare(self, general: GeneralIx) -> Option<Fare> {
        match self.state.leaders[general].free_moves {
            0 => (self.actions_left(general) > 0).then_some(Fare::Order),
            _ => Some(Fare::Free),
        }
    }

    pub(super) fn is_surprised(self, unit: UnitIx) -> bool {
        self.field.units[unit].is_surprised
    }

    /// Where a unit stands, if it may take an order.
    fn require_on_map(self, unit: UnitIx) -> Result<LocationIx, Refusal> {
        self.field.require_ready(unit, self.world)?;
        let absent = || refusal!("{} are not on the map", self.name(unit));
        self.place_of(unit).ok_or_else(absent)
    }

    fn require_open(self, to: LocationIx, side: SideIx) -> Result<(), Refusal> {
        let (place, side_name) = (self.place_name(to), &self.world.sides[side].name);
        require!(self.is_open(to, side), "{place} is closed to {side_name}");
        Ok(())
    }
}

impl Battle {
    pub(super) fn activate(&mut self, general: GeneralIx, now: Now<'_>) -> Result<(), Refusal> {
        let listed = now.general(general);
        let (name, leader) = (&listed.name, &now.state.leaders[general]);
        require!(
            !listed.is_chief,
            "{name} is the commander-in-chief, and needs no activation"
        );
        require!(
            leader.duty == Duty::Waiting,
            "{name} has had his activation roll in this turn"
        );
        let spent = || Refusal::new("the commander-in-chief has no action left");
        let chief = now.ready_chief(listed.side).ok_or_else(spent)?;
        let test = Test::Activation {
            chief,
            general,
            ability: now.ability(general),
            is_together: now.state.leaders[chief].at == leader.at,
        };
        self.open(Roll::new(test, listed.side, leader.at), now);
        Ok(())
    }

    pub(super) fn order_move(
        &mut self,
        unit: UnitIx,
        to: LocationIx,
        play: &mut Play<'_>,
    ) -> Result<(), Refusal> {
        let now = play.now();
        let (from, side) = (now.require_on_map(unit)?, now.side_of(unit));
        let (name, place) = (now.name(unit), now.place_name(to));
        require!(
            !now.state.troops[unit].is_deployed,
            "{name} are deployed, and move no more"
        );
        require!(from != to, "{name} are at {place} already");
        now.require_open(to, side)?;
        let Some(path) = now.marches(unit, from).path(to) else {
            let is_pinned = now.has_enemy(from, side) && now.has_enemy(to, side);
            require!(
                !is_pinned,
                "{name} can break off only to a location with no enemy"
            );
            return Err(refusal!("{name} cannot reach {place} in one move"));
        };
        if now.state.troops[unit].free_moves == 0 {
            return self.order(unit, from, Some(to), now);
        }
        play.emit(Event::Moved(unit, path, Fare::Free));
        Ok(())
    }

    pub(super) fn order_firefight(&mut self, unit: UnitIx, now: Now<'_>) -> Result<(), Refusal> {
        let (at, name) = (now.require_on_map(unit)?, now.name(unit));
        require!(
            now.stats(unit).arm != Arm::Guns,
            "{name} can only join a firefight that others start"
        );
        let place = now.place_name(at);
        require!(now.is_contested(at), "there is no enemy at {place}");
        self.order(unit, at, None, now)
    }

    fn order(
        &mut self,
        unit: UnitIx,
        at: LocationIx,
        to: Option<LocationIx>,
        now: Now<'_>,
    ) -> Result<(), Refusal> {
        let name = now.name(unit);
        require!(
            !now.activity(unit).was_ordered,
            "{name} have had their order in this turn"
        );
        let unled = || refusal!("no general of {name} is active, in range and has an order left");
        let by = now.order_giver(unit).ok_or_else(unled)?;
        let officers = now.obedience(unit);
        let test = Test::Order {
            by,
            unit,
            to,
            officers,
        };
        self.open(Roll::new(test, now.side_of(unit), at), now);
        Ok(())
    }
}

/// Carries out an order that has been obeyed, unless a card has since made it impossible.
pub(super) fn obey(unit: UnitIx, to: Option<LocationIx>, play: &mut Play<'_>) {
    let now = play.now();
    let Some(at) = now.place_of(unit) else { return };
    match to.map(|to| now.marches(unit, at).path(to)) {
        None => play.emit(Event::Engaged(unit, at)),
        Some(Some(path)) => play.emit(Event::Moved(unit, path, Fare::Order)),
        Some(None) => {}
    }
}

pub(super) fn ride(general: GeneralIx, to: LocationIx, play: &mut Play<'_>) -> Result<(), Refusal> {
    let now = play.now();
    let listed = now.general(general);
    let (name, place) = (&listed.name, now.place_name(to));
    let idle = || refusal!("{name} is not active, or has no action left");
    let fare = now.fare(general).ok_or_else(idle)?;
    let from = now.state.leaders[general].at;
    require!(from != to, "{name} is at {place} already");
    now.require_open(to, listed.side)?;
    require!(
        now.is_safe(to, listed.side),
        "{name} would be alone with the enemy at {place}"
    );
    require!(
        now.rides(general).path(to).is_some(),
        "{name} cannot reach {place} in one move"
    );
    play.emit(Event::Rode(general, [from, to], fare));
    Ok(())
}

/// Moves each general who is alone with the enemy one link away, to his own troops if he can.
pub(super) fn flee_the_enemy(side: SideIx, play: &mut Play<'_>) {
    for (general, _) in play.scenario.rules.generals.of_side(side) {
        let now = play.now();
        let from = now.state.leaders[general].at;
        if now.is_safe(from, side) {
            continue;
        }
        let is_way_out = |&to: &LocationIx| now.is_open(to, side) && now.is_safe(to, side);
        let rank = |&to: &LocationIx| {
            (
                !now.has_units(to, side),
                now.has_enemy(to, side),
                now.lot(to),
            )
        };
        if let Some(to) = now.links(from).filter(is_way_out).min_by_key(rank) {
            play.emit(Event::Rode(general, [from, to], Fare::Flight));
        }
    }
}
