//! Setting up a firefight: pairs, attached guns, rear support and Shoot & Scoot.

use sandtable_model::systems::twtud::{Action, Arm};
use sandtable_model::{LocationIx, SideIx, UnitIx};

use super::event::Event;
use super::state::Role;
use super::{Battle, Now, Play};
use crate::Refusal;
use crate::error::require;

impl<'a> Now<'a> {
    pub(super) fn is_guns(self, unit: UnitIx) -> bool {
        self.stats(unit).arm == Arm::Guns
    }

    /// A side's units at a location that the enemy can get at: guns only when they are alone.
    pub(super) fn exposed(
        self,
        at: LocationIx,
        side: SideIx,
    ) -> impl Iterator<Item = UnitIx> + Clone + use<'a> {
        let are_guns_alone = self.stack(at, side).all(|unit| self.is_guns(unit));
        self.stack(at, side)
            .filter(move |&unit| are_guns_alone || !self.is_guns(unit))
    }

    /// The active side's units that wait for an opponent.
    pub(super) fn attackers(self, at: LocationIx) -> impl Iterator<Item = UnitIx> + use<'a> {
        self.stack(at, self.state.active)
            .filter(move |&unit| self.role(unit) == Role::Engaging)
    }

    /// The units that they can still be paired with.
    pub(super) fn defenders(self, at: LocationIx) -> impl Iterator<Item = UnitIx> + use<'a> {
        self.exposed(at, self.world.side_after(self.state.active))
            .filter(move |&unit| self.role(unit) == Role::Free)
    }

    /// Each pair that can still be made, with the active side's unit first.
    pub(super) fn pairs(self, at: LocationIx) -> impl Iterator<Item = (UnitIx, UnitIx)> + use<'a> {
        self.attackers(at)
            .flat_map(move |unit| self.defenders(at).map(move |enemy| (unit, enemy)))
    }

    /// A side's units at a location that have an opponent, in the order of their ids.
    pub(super) fn paired(
        self,
        at: LocationIx,
        side: SideIx,
    ) -> impl Iterator<Item = UnitIx> + use<'a> {
        self.state.paired.iter().copied().filter(move |&unit| {
            self.is_at(unit, at) && self.side_of(unit) == side && self.opponent(unit).is_some()
        })
    }

    /// A side's units at a location that have no part in the firefight.
    pub(super) fn spares(
        self,
        at: LocationIx,
        side: SideIx,
    ) -> impl Iterator<Item = UnitIx> + use<'a> {
        self.stack(at, side)
            .filter(move |&unit| self.is_spare(unit))
    }

    /// A pair of [`pairs`](Self::pairs), with the unit of `side` first.
    pub(super) fn own_first(self, side: SideIx, pair: (UnitIx, UnitIx)) -> (UnitIx, UnitIx) {
        let is_attacker = side == self.state.active;
        if is_attacker { pair } else { (pair.1, pair.0) }
    }

    pub(super) fn opponent(self, unit: UnitIx) -> Option<UnitIx> {
        match self.role(unit) {
            Role::Paired(enemy) => Some(enemy),
            _ => None,
        }
    }

    pub(super) fn is_supported(self, unit: UnitIx) -> bool {
        let together = self.activity(unit).supporter.zip(self.place_of(unit));
        together.is_some_and(|(friend, at)| {
            self.is_at(friend, at) && self.role(friend) == Role::Supporting(unit)
        })
    }

    fn has_guns(self, unit: UnitIx) -> bool {
        let friends = self
            .place_of(unit)
            .map(|at| self.stack(at, self.side_of(unit)));
        friends.is_some_and(|mut all| all.any(|gun| self.role(gun) == Role::Attached(unit)))
    }

    fn is_spare(self, unit: UnitIx) -> bool {
        matches!(self.role(unit), Role::Free | Role::Balked | Role::Engaging)
            && !self.is_surprised(unit)
    }

    pub(super) fn can_scoot(self, unit: UnitIx) -> bool {
        self.stats(unit).rifles
            && !self.is_surprised(unit)
            && self.side_of(unit) != self.state.active
            && self.is_mobile(unit)
            && !self.has_guns(unit)
    }

    fn require_paired_friend(
        self,
        unit: UnitIx,
        friend: UnitIx,
        at: LocationIx,
    ) -> Result<(), Refusal> {
        let (name, place) = (self.name(unit), self.place_name(at));
        require!(self.is_at(unit, at), "{name} are not at {place}");
        self.field.require_ready(unit, self.world)?;
        require!(
            self.is_spare(unit),
            "{name} have a part in the firefight already"
        );
        require!(
            self.is_at(friend, at)
                && self.side_of(friend) == self.side_of(unit)
                && self.opponent(friend).is_some(),
            "{} are not friends in the firefight at {place}",
            self.name(friend)
        );
        Ok(())
    }
}

/// All that a side can do for its paired units before they fire.
pub(super) fn preparations(
    side: SideIx,
    at: LocationIx,
    now: Now<'_>,
) -> impl Iterator<Item = Action> {
    now.paired(at, side).flat_map(move |unit| {
        let is_host = now.stats(unit).arm == Arm::CloseOrder;
        let (needs_support, can_scoot) = (!now.is_supported(unit), now.can_scoot(unit));
        let help = now
            .spares(at, side)
            .filter_map(move |friend| match now.stats(friend).arm {
                Arm::Guns => is_host.then_some(Action::Join(friend, unit)),
                arm => (arm.is_formed() && needs_support).then_some(Action::Support(friend, unit)),
            });
        let refuges = now.refuges(at, side).filter(move |_| can_scoot);
        refuges.map(move |to| Action::Scoot(unit, to)).chain(help)
    })
}

pub(super) fn pair(
    own: UnitIx,
    enemy: UnitIx,
    at: LocationIx,
    play: &mut Play<'_>,
) -> Result<(), Refusal> {
    let now = play.now();
    let (attacker, defender) = now.own_first(now.side_of(own), (own, enemy));
    let (name, place) = (now.name(attacker), now.place_name(at));
    require!(
        now.is_at(attacker, at) && now.role(attacker) == Role::Engaging,
        "{name} are not waiting for an opponent at {place}"
    );
    require!(
        now.defenders(at).any(|unit| unit == defender),
        "{} are not an unpaired enemy that {name} can get at",
        now.name(defender)
    );
    play.emit(Event::Paired(attacker, defender));
    Ok(())
}

pub(super) fn pair_the_rest(at: LocationIx, play: &mut Play<'_>) {
    let first = |now: Now<'_>| now.pairs(at).next();
    while let Some((attacker, defender)) = first(play.now()) {
        play.emit(Event::Paired(attacker, defender));
    }
}

impl Battle {
    pub(super) fn join(
        &mut self,
        gun: UnitIx,
        host: UnitIx,
        at: LocationIx,
        play: &mut Play<'_>,
    ) -> Result<(), Refusal> {
        let now = play.now();
        require!(now.is_guns(gun), "{} are not guns", now.name(gun));
        now.require_paired_friend(gun, host, at)?;
        require!(
            now.stats(host).arm == Arm::CloseOrder,
            "guns attach only to close-order infantry"
        );
        self.guns.push(gun);
        play.emit(Event::Joined(gun, host));
        Ok(())
    }
}

pub(super) fn support(
    unit: UnitIx,
    friend: UnitIx,
    at: LocationIx,
    play: &mut Play<'_>,
) -> Result<(), Refusal> {
    let now = play.now();
    require!(
        now.stats(unit).arm.is_formed(),
        "only a formed unit can give rear support"
    );
    now.require_paired_friend(unit, friend, at)?;
    require!(
        !now.is_supported(friend),
        "{} have rear support already",
        now.name(friend)
    );
    play.emit(Event::Supported(unit, friend));
    Ok(())
}

pub(super) fn scoot(
    unit: UnitIx,
    to: LocationIx,
    at: LocationIx,
    play: &mut Play<'_>,
) -> Result<(), Refusal> {
    let now = play.now();
    require!(
        now.is_at(unit, at) && now.opponent(unit).is_some(),
        "{} are not in the firefight at {}",
        now.name(unit),
        now.place_name(at)
    );
    require!(
        now.can_scoot(unit),
        "only rifles that are attacked, can move and have no guns with them may Shoot & Scoot"
    );
    require!(
        now.refuges(at, now.side_of(unit))
            .any(|refuge| refuge == to),
        "{} is not an open location one link away with no enemy",
        now.place_name(to)
    );
    play.emit(Event::Scooted(unit, to));
    Ok(())
}
