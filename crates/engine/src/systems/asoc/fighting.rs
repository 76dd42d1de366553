//! Attacks: who can make one, and the advance that follows.

use sandtable_model::systems::asoc::Role;
use sandtable_model::{Hex, SideIx, UnitIx};

use super::event::Event;
use super::logistics::Bill;
use super::results::suffer;
use super::view::View;
use super::{Play, movement};
use crate::Refusal;
use crate::combat::Combat;
use crate::error::require;

/// An attack that has been made.
#[derive(Clone, Debug)]
pub(crate) struct Fight {
    pub(super) attackers: Vec<(UnitIx, Hex)>,
    pub(super) defenders: Vec<UnitIx>,
    pub(super) target: Hex,
    pub(super) bill: Bill,
    pub(super) combat: Combat,
}

impl View<'_> {
    /// Whether a unit has the movement points to fight. A fresh one always has.
    pub(super) fn has_time_to_fight(&self, unit: UnitIx) -> bool {
        let state = &self.open.units[unit];
        state.left >= self.rules.combat.attack_move_cost.0 || state.is_fresh()
    }

    pub(super) fn can_attack(&self, unit: UnitIx) -> bool {
        let stats = self.stats(unit);
        stats.role == Role::Troops && stats.attack > 0 && self.has_time_to_fight(unit)
    }

    /// Every active unit that can attack a hex and be paid for, the strongest first.
    pub(super) fn attackers_of(&self, target: Hex, side: SideIx) -> Vec<(UnitIx, Hex)> {
        let around = self.board.steps(target).map(|step| step.to);
        let units = around.flat_map(|hex| self.holders(hex, side).map(move |unit| (unit, hex)));
        let mut units: Vec<_> = units.filter(|&(unit, _)| self.can_attack(unit)).collect();
        units.sort_by(|a, b| self.attack_of(b.0).total_cmp(&self.attack_of(a.0)));
        let (mut bill, cost) = (Bill::default(), self.rules.logistics.attack);
        units.retain(|&(unit, _)| {
            bill.add(unit, cost.times(self.stats(unit).size), *self)
                .is_ok()
        });
        units
    }

    /// The hexes that some active `units` could attack, in order.
    pub(super) fn targets(
        &self,
        units: impl Iterator<Item = (UnitIx, Hex)>,
        side: SideIx,
    ) -> Vec<Hex> {
        let able = units.filter(|&(unit, at)| {
            self.cell(at).enemy(side).neighbours > 0 && self.can_attack(unit)
        });
        let around = able.flat_map(|(_, at)| self.board.layout.neighbours(at));
        let is_target = |&hex: &Hex| {
            let cell = self.cell(hex);
            cell.enemy(side).holders > 0 && !cell.own(side).is_barred
        };
        let mut targets: Vec<Hex> = around.filter(is_target).collect();
        targets.sort_unstable();
        targets.dedup();
        targets
    }
}

pub(super) fn attack(
    target: Hex,
    units: &[UnitIx],
    advance: bool,
    play: &mut Play<'_>,
) -> Result<(), Refusal> {
    let (view, rules) = (View::of(play.now()), &play.scenario.rules);
    let (mut attackers, mut bill) = (Vec::new(), Bill::default());
    for (index, &unit) in units.iter().enumerate() {
        let at = view.require_acting(unit)?;
        let name = view.name(unit);
        let stats = view.stats(unit);
        require!(!units[..index].contains(&unit), "{name} is named twice");
        require!(
            stats.role == Role::Troops && stats.attack > 0,
            "{name} cannot attack"
        );
        require!(
            view.distance(at, target) == 1,
            "{name} is not next to {}",
            view.place(target)
        );
        require!(
            view.has_time_to_fight(unit),
            "{name} has too few movement points left"
        );
        let cost = rules.logistics.attack.times(stats.size);
        bill.add(unit, cost, view)
            .map_err(|shortage| shortage.refusal(unit, view))?;
        attackers.push((unit, at));
    }
    let side = view.side_of(*units.first().ok_or(Refusal::new("no unit is named"))?);
    let enemy = view.world.side_after(side);
    let mut defenders: Vec<UnitIx> = view.holders(target, enemy).collect();
    defenders.sort_by(|&a, &b| view.defence_of(b).total_cmp(&view.defence_of(a)));
    require!(
        !defenders.is_empty(),
        "no enemy holds {}",
        view.place(target)
    );
    require!(
        view.is_passable(target, side),
        "{} is in a closed region",
        view.place(target)
    );

    let strengths = view.weigh(target, &attackers, side, &mut bill);
    let combat = strengths.roll(&rules.results_table, play.dice);
    let result = combat.result;
    let origins: Vec<Hex> = attackers.iter().map(|&(_, at)| at).collect();
    let fight = Fight {
        attackers,
        defenders: defenders.clone(),
        target,
        bill,
        combat,
    };
    play.emit(Event::Fought(Box::new(fight)));
    suffer(&defenders, units, result.defender, &origins, play);
    suffer(units, &defenders, result.attacker, &[target], play);

    let view = View::of(play.now());
    let is_cleared = view.cell(target).enemy(side).holders == 0 && result.attacker.retreats == 0;
    let mut able = units
        .iter()
        .filter(|&&unit| advance && is_cleared && view.has_room(unit, target));
    if let Some((unit, from)) = able.find_map(|&unit| Some((unit, view.at(unit)?))) {
        play.emit(Event::Advanced {
            unit,
            from,
            to: target,
        });
        movement::take(target, side, play);
    }
    Ok(())
}
