//! The odds of an attack, and its shifts for terrain, forts, flanks, supply and weather.

use sandtable_model::{Hex, Shift, SideIx, TerrainKind, UnitIx};

use super::logistics::Bill;
use super::view::View;
use crate::combat::{Reason, Strengths};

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
        let attack = attackers
            .iter()
            .map(|&(unit, _)| self.attack_of(unit))
            .sum();
        let defence = self
            .holders(target, enemy)
            .map(|unit| self.defence_of(unit))
            .sum();
        let mut strengths = Strengths::new(attack, defence);
        if let Some(terrain) = self.board.terrain(target) {
            strengths.shift(rules.terrain[terrain].shift, Reason::Terrain(terrain));
        }
        if let Some((shift, reason)) = self.crossing(target, attackers) {
            strengths.shift(shift, reason);
        }
        if self.fort_in(target, enemy).is_some() {
            strengths.shift(rules.combat.fort_shift, Reason::Rule("fort", "the fort"));
        } else if attackers
            .iter()
            .any(|&(_, from)| self.has_open_flank(target, from, side))
        {
            strengths.shift(
                rules.combat.flank_shift,
                Reason::Rule("flank", "an open flank"),
            );
        }
        let cost = |unit| rules.logistics.defense.times(self.stats(unit).size);
        let unpaid = self
            .holders(target, enemy)
            .filter(|&unit| bill.add(unit, cost(unit), *self).is_err());
        if unpaid.count() > 0 {
            strengths.shift(
                rules.combat.unsupplied_shift,
                Reason::Rule("unsupplied", "a defender without supply"),
            );
        }
        if let Some(weather) = self.open.weather {
            strengths.shift(
                rules.climate.kinds[weather].shift,
                Reason::Rule("weather", "the weather"),
            );
        }
        let modifiers = self.setup.modifiers_of(side, self.field.turn);
        let situation = modifiers.map(|modifier| modifier.attack_shift.0).sum();
        strengths.shift(Shift(situation), Reason::Rule("situation", "the situation"));
        strengths
    }
}
