//! A roll on the results table that ECW, ASoC and BTS share.

use std::fmt;

use sandtable_model::{
    CombatResult, Effect, Odds, Position, ResultsTable, Shift, Tenths, TerrainIx, UnitIx, World,
};
use serde_json::json;

use crate::dice::Dice;
use crate::report::{Report, modifier};

/// The strengths of a combat and the reasons for its column shifts.
#[derive(Clone, Debug, Default)]
pub(crate) struct Strengths {
    pub(crate) attack: f64,
    pub(crate) defence: f64,
    /// Each with what it is for, such as "the flank".
    pub(crate) shifts: Vec<(Shift, Reason)>,
}

/// What a column shift is for.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Reason {
    Terrain(TerrainIx),
    /// Its name, and how it reads after "for".
    Rule(&'static str, &'static str),
}

impl Strengths {
    pub(crate) fn new(attack: f64, defence: f64) -> Self {
        Self {
            attack,
            defence,
            shifts: Vec::new(),
        }
    }

    /// Adds a shift, unless it is nothing.
    pub(crate) fn shift(&mut self, shift: Shift, reason: Reason) {
        if shift.0 != 0 {
            self.shifts.push((shift, reason));
        }
    }

    /// Adds the shift of a rule, which has this name and reads so after "for".
    pub(crate) fn shift_for(&mut self, name: &'static str, words: &'static str, shift: Shift) {
        self.shift(shift, Reason::Rule(name, words));
    }

    /// The odds and the six results of the column that it is fought on.
    pub(crate) fn column<'t>(&self, table: &'t ResultsTable) -> &'t (Odds, [CombatResult; 6]) {
        let shift = self.shifts.iter().map(|(shift, _)| shift.0).sum();
        table.column(self.attack, self.defence, Shift(shift))
    }

    /// The losses that the defender can expect beyond the attacker's, with a retreat as half a loss.
    /// It is a commander's measure of an attack.
    pub(crate) fn prospect(&self, table: &ResultsTable) -> f64 {
        let harm = |effect: Effect| f64::from(effect.losses) + f64::from(effect.retreats) / 2.0;
        let results = self.column(table).1.iter();
        results
            .map(|r| harm(r.defender) - harm(r.attacker))
            .sum::<f64>()
            / 6.0
    }

    pub(crate) fn roll(self, table: &ResultsTable, dice: &mut Dice) -> Combat {
        let die = dice.d6();
        let &(column, results) = self.column(table);
        Combat {
            odds: table.column(self.attack, self.defence, Shift(0)).0,
            column,
            die,
            result: results[usize::from(die) - 1],
            strengths: self,
        }
    }
}

/// One roll on the table, with all that went into it.
#[derive(Clone, Debug)]
pub(crate) struct Combat {
    strengths: Strengths,
    odds: Odds,
    column: Odds,
    die: u8,
    pub(crate) result: CombatResult,
}

/// An attack or a volley that has been rolled for.
#[derive(Clone, Debug)]
pub(crate) struct Fight<Spot> {
    /// Each with where it stood.
    pub(crate) attackers: Vec<(UnitIx, Spot)>,
    pub(crate) defenders: Vec<UnitIx>,
    pub(crate) target: Spot,
    pub(crate) combat: Combat,
}

impl<Spot> Fight<Spot> {
    pub(crate) fn attacking_units(&self) -> impl Iterator<Item = UnitIx> {
        self.attackers.iter().map(|&(unit, _)| unit)
    }
}

impl Report<'_> {
    /// `is_firing` tells the attackers that fire from those that close with the enemy.
    pub(crate) fn fight<Spot>(
        &mut self,
        fight: &Fight<Spot>,
        is_firing: impl Fn(UnitIx) -> bool,
    ) -> &mut Self
    where
        Spot: Copy + Into<Position>,
    {
        let (world, combat) = (self.world, &fight.combat);
        let shift = |&(Shift(by), reason): &(Shift, Reason)| match reason {
            Reason::Terrain(terrain) => json!({ "terrain": world.terrain[terrain].id, "by": by }),
            Reason::Rule(rule, _) => modifier((by, rule)),
        };
        let effect =
            |effect: Effect| json!({ "losses": effect.losses, "retreats": effect.retreats });
        for &(unit, from) in &fight.attackers {
            match is_firing(unit) {
                true => self.fired(from, fight.target),
                false => self.attacked(from, fight.target),
            };
        }
        self.party("attackers", fight.attacking_units())
            .party("defenders", fight.defenders.iter().copied())
            .measure("attack", combat.strengths.attack)
            .measure("defense", combat.strengths.defence)
            .written("odds", combat.odds)
            .list("modifiers", &combat.strengths.shifts, shift)
            .written("column", combat.column)
            .with("dice", [combat.die])
            .made("to_attackers", || effect(combat.result.attacker))
            .made("to_defenders", || effect(combat.result.defender))
    }
}

impl Combat {
    /// "24 against 10 is 2:1, +2 for the flank makes 4:1; roll 3 gives 0/2R".
    pub(crate) fn arithmetic(&self, world: &World) -> impl fmt::Display {
        fmt::from_fn(move |f| {
            let attack = Tenths(self.strengths.attack);
            let defence = Tenths(self.strengths.defence);
            write!(f, "{attack} against {defence} is {}", self.odds)?;
            for &(Shift(shift), reason) in &self.strengths.shifts {
                match reason {
                    Reason::Terrain(ix) => {
                        write!(f, ", {shift:+} for the {}", world.terrain[ix].name)?
                    }
                    Reason::Rule(_, rule) => write!(f, ", {shift:+} for {rule}")?,
                }
            }
            if !self.strengths.shifts.is_empty() {
                write!(f, " makes {}", self.column)?;
            }
            write!(f, "; roll {} gives {}", self.die, self.result)
        })
    }
}
