//! Siege artillery's fire on forts.

use sandtable_model::systems::asoc::Role;
use sandtable_model::{Hex, UnitIx};

use super::Play;
use super::event::Event;
use super::logistics::Bill;
use super::results::weaken;
use super::view::View;
use crate::Refusal;
use crate::error::require;

impl View<'_> {
    /// The fort that a unit would bombard in a hex, and the bill.
    pub(super) fn bombardment(&self, unit: UnitIx, target: Hex) -> Result<(UnitIx, Bill), Refusal> {
        let at = self.require_acting(unit)?;
        let name = self.name(unit);
        let range = self.rules.siege.range;
        require!(
            self.stats(unit).role == Role::Siege,
            "{name} is not siege artillery"
        );
        let fort = self.fort_in(target, self.world.side_after(self.side_of(unit)));
        let fort =
            fort.ok_or_else(|| Refusal::new(format!("{} has no enemy fort", self.place(target))))?;
        require!(
            self.distance(at, target) <= range,
            "{} is out of range of {name}",
            self.name(fort)
        );
        require!(
            self.has_time_to_fight(unit),
            "{name} has too few movement points left"
        );
        let bill = Bill::of(unit, self.rules.logistics.bombardment, *self);
        Ok((
            fort,
            bill.map_err(|shortage| shortage.refusal(unit, *self))?,
        ))
    }

    /// The hexes that a unit can bombard now.
    pub(super) fn bombardable(self, unit: UnitIx, at: Hex) -> impl Iterator<Item = Hex> {
        let range = if self.stats(unit).role == Role::Siege {
            self.rules.siege.range
        } else {
            0
        };
        let enemy = self.world.side_after(self.side_of(unit));
        let forts = self
            .board
            .layout
            .within(at, range)
            .filter(move |&hex| self.fort_in(hex, enemy).is_some());
        forts.filter(move |&hex| self.bombardment(unit, hex).is_ok())
    }
}

pub(super) fn bombard(unit: UnitIx, target: Hex, play: &mut Play<'_>) -> Result<(), Refusal> {
    let view = View::of(play.now());
    let (from, (fort, bill)) = (view.require_acting(unit)?, view.bombardment(unit, target)?);
    let (guns, resistance) = (view.stats(unit).attack, view.rules.siege.resistance);
    let die = play.dice.d6();
    let losses = (u32::from(die) + guns).saturating_sub(resistance);
    play.emit(Event::Bombarded {
        unit,
        from,
        fort,
        target,
        die,
        losses,
        bill,
    });
    weaken(fort, losses, play);
    Ok(())
}
