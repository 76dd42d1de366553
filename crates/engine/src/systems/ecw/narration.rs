//! How ECW's events read.

use sandtable_model::systems::ecw::{Cm, Ecw, Halt};
use sandtable_model::{Effect, Linked, Point, Tenths, TerrainIx, UnitIx};

use super::event::{Event, Move};
use crate::combat::Fight;
use crate::event::Narrate;
use crate::results::Loss;
use crate::wording::{list, names};

impl Narrate<Ecw> for Event {
    fn text(&self, scenario: &Linked<Ecw>) -> String {
        let world = &*scenario.world;
        let name = |unit: UnitIx| world.unit_name(unit);
        let fight = |verb: &str, fight: &Fight<Point>| {
            let attackers = names(world, fight.attacking_units());
            let defenders = names(world, fight.defenders.iter().copied());
            let arithmetic = fight.combat.arithmetic(world);
            format!("{attackers} {verb} {defenders}: {arithmetic}")
        };
        match *self {
            Self::SideBegan(side) => format!("{} to move.", world.sides[side].name),
            Self::Moved(ref moved) => moved.text(scenario),
            Self::Stood(unit, None) => format!("{} stand.", name(unit)),
            Self::Stood(unit, Some(face)) => {
                format!("{} turn to face {}°.", name(unit), Tenths(face.0))
            }
            Self::Cramped(unit, face, obstacle) => {
                let (face, obstacle) = (Tenths(face.0), obstacle.describe(world));
                format!("{} cannot turn to face {face}°: {obstacle}.", name(unit))
            }
            Self::OrderDropped(unit, ref reason) => {
                format!("{} give up their order: {reason}.", name(unit))
            }
            Self::Fired(ref volley) => match volley.combat.result.defender {
                effect if effect == Effect::default() => fight("fire on", volley) + ": no effect.",
                effect => format!("{}: {effect} to the target.", fight("fire on", volley)),
            },
            Self::Fought(ref melee) => fight("attack", melee) + ".",
            Self::Weakened(loss) => {
                let arithmetic = loss.arithmetic(&scenario.rules.results_table, world);
                format!("{} lose {arithmetic}.", name(loss.unit))
            }
            Self::Retreated(unit, [from, to], ordered) => {
                let (name, gone) = (name(unit), Cm(from.distance(to)));
                match gone.0 < ordered.0 / 2.0 {
                    _ if from == to => {
                        format!("{name} cannot fall back: friends leave them no room.")
                    }
                    true => format!(
                        "{name} fall back only {gone} of {ordered}, to {to}: friends behind them hold them up."
                    ),
                    false => format!("{name} fall back {gone} to {to}."),
                }
            }
            Self::Trapped(unit, [from, to], ordered) => format!(
                "{} have room to fall back only {} of {ordered}, which costs another loss.",
                name(unit),
                Cm(from.distance(to))
            ),
            Self::Destroyed(Loss { unit, men, .. }, limit) => {
                let (full, quality) = (world.units[unit].strength, scenario.stats[unit].quality);
                format!(
                    "{} break and flee the field: {} of {full} men are lost, and quality {quality} breaks at {}%.",
                    name(unit),
                    full - men,
                    limit.0,
                )
            }
        }
    }
}

impl Move {
    fn text(&self, scenario: &Linked<Ecw>) -> String {
        let world = &*scenario.world;
        let (name, end) = (world.unit_name(self.unit), self.march.end());
        let mut text = match self.has_moved() {
            true => format!("{name} move {} to {end}", self.march.distance),
            false => format!("{name} stay at {end}"),
        };
        let usual = Tenths(scenario.stats[self.unit].allowance.0);
        text += &format!(": allowance {usual}");
        if let Some((red, green)) = self.dice {
            let allowance = Tenths(self.allowance.0);
            text += &format!(" + green {green} - red {red} = {allowance}");
        }
        let terrain = |terrain: TerrainIx| &world.terrain[terrain].name;
        let costs = self.march.costs.iter();
        let costs = list(
            costs.map(|cost| format!("{} for the {}", Tenths(cost.lost.0), terrain(cost.terrain))),
        );
        if !costs.is_empty() {
            text += &format!(", less {costs}");
        }
        let halt = match (self.met, self.march.halt) {
            _ if let Some(obstacle) = self.blocked_by => {
                let cause = obstacle.describe(world);
                match self.is_cut_short {
                    true => format!("; {cause}"),
                    false => format!("; they cannot turn, since {cause}"),
                }
            }
            (Some(enemy), _) => format!("; they meet {}", world.unit_name(enemy)),
            (_, Halt::Waiting(line, cost)) => {
                format!("; they stop at the {}, which costs {cost}", terrain(line))
            }
            (_, Halt::Barred(line)) => format!("; they cannot cross the {}", terrain(line)),
            (_, Halt::Held(line)) => format!("; the {} holds them until next turn", terrain(line)),
            (_, Halt::Arrived | Halt::Spent) => String::new(),
        };
        text + &halt + "."
    }
}
