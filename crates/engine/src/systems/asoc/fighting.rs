//! Attacks and sieges: who can make one, at what odds, and the advance that follows.

use sandtable_model::systems::asoc::Role;
use sandtable_model::{Hex, Shift, SideIx, TerrainKind, UnitIx};

use super::event::Event;
use super::logistics::Bill;
use super::results::{suffer, weaken};
use super::view::View;
use super::{Play, movement};
use crate::Refusal;
use crate::combat::{Fight, Reason, Strengths};
use crate::error::{refusal, require};

impl View<'_> {
    /// Whether a unit has the movement points to fight. A fresh one always has.
    fn has_time_to_fight(&self, unit: UnitIx) -> bool {
        let state = &self.open.units[unit];
        state.left >= self.rules.combat.attack_move_cost.0 || state.is_fresh()
    }

    fn require_time_to_fight(&self, unit: UnitIx) -> Result<(), Refusal> {
        let (name, has_time) = (self.name(unit), self.has_time_to_fight(unit));
        require!(has_time, "{name} has too few movement points left");
        Ok(())
    }

    pub(super) fn can_attack(&self, unit: UnitIx) -> bool {
        let stats = self.stats(unit);
        stats.role == Role::Troops && stats.attack > 0 && self.has_time_to_fight(unit)
    }

    /// Every active unit that can attack a hex and be paid for, the strongest first.
    pub(super) fn attackers_of(&self, target: Hex, side: SideIx) -> Vec<(UnitIx, Hex)> {
        let mut units = Vec::new();
        for step in self.board.steps(target) {
            if self.open.ground.beyond(step).own(side).holders > 0 {
                let able = (self.holders(step.to, side)).filter(|&unit| self.can_attack(unit));
                units.extend(able.map(|unit| (unit, step.to)));
            }
        }
        units.sort_by(|a, b| self.attack_of(b.0).total_cmp(&self.attack_of(a.0)));
        let (mut bill, cost) = (Bill::default(), self.rules.logistics.attack);
        units.retain(|&(unit, _)| {
            bill.add(unit, cost.times(self.stats(unit).size), *self)
                .is_ok()
        });
        units
    }

    /// The hexes that some active `units` could attack, in the order of their ranks.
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
        targets.sort_unstable_by_key(|&target| self.rank(target));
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
        view.require_time_to_fight(unit)?;
        let cost = rules.logistics.attack.times(stats.size);
        bill.add(unit, cost, view)
            .map_err(|shortage| shortage.refusal(unit, view))?;
        attackers.push((unit, at));
    }
    let side = view.side_of(*units.first().ok_or(Refusal::new("no unit is named"))?);
    let enemy = view.world.side_after(side);
    let mut defenders: Vec<UnitIx> = view.holders(target, enemy).collect();
    defenders.sort_by(|&a, &b| view.defence_of(b).total_cmp(&view.defence_of(a)));
    let (is_open, place) = (view.is_passable(target, side), || view.place(target));
    require!(!defenders.is_empty(), "no enemy holds {}", place());
    require!(is_open, "{} is in a closed region", place());

    let strengths = view.weigh(target, &attackers, side, &mut bill);
    let combat = strengths.roll(&rules.results_table, play.dice);
    let result = combat.result;
    let origins: Vec<Hex> = attackers.iter().map(|&(_, at)| at).collect();
    let fight = Fight {
        attackers,
        defenders: defenders.clone(),
        target,
        combat,
    };
    play.emit(Event::Fought(Box::new(fight), bill));
    suffer(&defenders, units, result.defender, &origins, play);
    suffer(units, &defenders, result.attacker, &[target], play);

    let view = View::of(play.now());
    let is_cleared = view.cell(target).enemy(side).holders == 0 && result.attacker.retreats == 0;
    let mut able = units
        .iter()
        .filter(|&&unit| advance && is_cleared && view.has_room(unit, target));
    if let Some((unit, from)) = able.find_map(|&unit| Some((unit, view.at(unit)?))) {
        play.emit(Event::Advanced(unit, [from, target]));
        movement::take(target, side, play);
    }
    Ok(())
}

impl View<'_> {
    /// Seen from an attacker, each flank is the next two hexes round the defender. It is open
    /// unless one of them cannot be entered, has a friend in it or lies in another unit's frontage.
    fn has_open_flank(&self, target: Hex, from: Hex, attacker: SideIx) -> bool {
        let ring = self.board.layout.neighbours(target);
        let front = ring.iter().position(|&hex| hex == from).unwrap_or(0);
        let defenders = self.holders(target, self.world.side_after(attacker));
        let own_frontages = defenders.filter(|&unit| self.stats(unit).frontage).count() as u32;
        let is_bare = |turn: usize| {
            let hex = ring[(front + turn) % 6];
            let cover = self.cell(hex).enemy(attacker);
            self.is_passable(hex, attacker)
                && cover.holders == 0
                && cover.frontages <= own_frontages
        };
        (is_bare(1) && is_bare(2)) || (is_bare(4) && is_bare(5))
    }

    /// The shift for the hexsides that an attack crosses: that of the easiest way in.
    fn crossing(&self, target: Hex, attackers: &[(UnitIx, Hex)]) -> Option<(Shift, Reason)> {
        let terrain = &self.rules.terrain;
        let hardest = |&(_, from): &(UnitIx, Hex)| {
            let between = self.board.step(from, target)?.between.iter().copied();
            let lines = between.filter(|&line| terrain[line].kind == TerrainKind::Linear);
            lines.map(|line| (terrain[line].shift, line)).min()
        };
        let crossings: Option<Vec<_>> = attackers.iter().map(hardest).collect();
        let (shift, line) = crossings?.into_iter().max()?;
        Some((shift, Reason::Terrain(line)))
    }

    /// Weighs an attack, and adds what the defence costs to `bill`.
    pub(super) fn weigh(
        &self,
        target: Hex,
        attackers: &[(UnitIx, Hex)],
        side: SideIx,
        bill: &mut Bill,
    ) -> Strengths {
        let (rules, enemy) = (self.rules, self.world.side_after(side));
        let attack = attackers.iter().map(|&(unit, _)| self.attack_of(unit));
        let mut strengths = Strengths::new(attack.sum(), self.defence_in(target, enemy));
        if let Some(terrain) = self.board.terrain(target) {
            strengths.shift(rules.terrain[terrain].shift, Reason::Terrain(terrain));
        }
        if let Some((shift, reason)) = self.crossing(target, attackers) {
            strengths.shift(shift, reason);
        }
        let is_on_flank = |&(_, from): &(UnitIx, Hex)| self.has_open_flank(target, from, side);
        if self.fort_in(target, enemy).is_some() {
            strengths.shift_for("fort", "the fort", rules.combat.fort_shift);
        } else if attackers.iter().any(is_on_flank) {
            strengths.shift_for("flank", "an open flank", rules.combat.flank_shift);
        }
        let cost = |unit| rules.logistics.defense.times(self.stats(unit).size);
        let unpaid = self
            .holders(target, enemy)
            .filter(|&unit| bill.add(unit, cost(unit), *self).is_err());
        if unpaid.count() > 0 {
            let shift = rules.combat.unsupplied_shift;
            strengths.shift_for("unsupplied", "a defender without supply", shift);
        }
        if let Some(weather) = self.open.weather {
            strengths.shift_for("weather", "the weather", rules.climate.kinds[weather].shift);
        }
        let modifiers = self.modifiers_of(side);
        let situation = modifiers.map(|modifier| modifier.attack_shift.0).sum();
        strengths.shift_for("situation", "the situation", Shift(situation));
        strengths
    }
}

/// Siege artillery's fire on a fort.
#[derive(Clone, Debug)]
pub(crate) struct Bombardment {
    pub(super) unit: UnitIx,
    pub(super) from: Hex,
    pub(super) fort: UnitIx,
    pub(super) target: Hex,
    pub(super) die: u8,
    pub(super) losses: u32,
    pub(super) bill: Bill,
}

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
        let fort = fort.ok_or_else(|| refusal!("{} has no enemy fort", self.place(target)))?;
        require!(
            self.distance(at, target) <= range,
            "{} is out of range of {name}",
            self.name(fort)
        );
        self.require_time_to_fight(unit)?;
        let bill = Bill::of(unit, self.rules.logistics.bombardment, *self);
        let bill = bill.map_err(|shortage| shortage.refusal(unit, *self))?;
        Ok((fort, bill))
    }

    /// The hexes that a unit can bombard now.
    pub(super) fn bombardable(self, unit: UnitIx, at: Hex) -> impl Iterator<Item = Hex> {
        let is_siege = self.stats(unit).role == Role::Siege;
        let range = if is_siege { self.rules.siege.range } else { 0 };
        let enemy = self.world.side_after(self.side_of(unit));
        let hexes = self.board.layout.within(at, range);
        let forts = hexes.filter(move |&hex| self.fort_in(hex, enemy).is_some());
        forts.filter(move |&hex| self.bombardment(unit, hex).is_ok())
    }
}

pub(super) fn bombard(unit: UnitIx, target: Hex, play: &mut Play<'_>) -> Result<(), Refusal> {
    let view = View::of(play.now());
    let (from, (fort, bill)) = (view.require_acting(unit)?, view.bombardment(unit, target)?);
    let (guns, resistance) = (view.stats(unit).attack, view.rules.siege.resistance);
    let die = play.dice.d6();
    let losses = (u32::from(die) + guns).saturating_sub(resistance);
    play.emit(Event::Bombarded(Box::new(Bombardment {
        unit,
        from,
        fort,
        target,
        die,
        losses,
        bill,
    })));
    weaken(fort, losses, play);
    Ok(())
}
