//! The names and clauses that ASoC's sentences are made of.

use sandtable_model::systems::asoc::{ArmyIx, OffensiveIx};
use sandtable_model::{Board, Hex, SideIx, UnitIx};

use super::Narrator;
use crate::systems::asoc::initiative::Dial;
use crate::systems::asoc::logistics::Bill;
use crate::systems::asoc::movement::March;
use crate::systems::asoc::offensives::End;
use crate::wording::{count, list};

pub(super) fn points(number: u32) -> String {
    count(number, "point", "points")
}

pub(super) fn hexes(number: usize) -> String {
    count(number as u64, "hex", "hexes")
}

impl<'a> Narrator<'a> {
    pub(super) fn unit(self, unit: UnitIx) -> &'a str {
        &self.0.world.units[unit].name
    }

    pub(super) fn side(self, side: SideIx) -> &'a str {
        &self.0.world.sides[side].name
    }

    pub(super) fn army(self, army: ArmyIx) -> &'a str {
        &self.0.rules.setup.armies[army].name
    }

    pub(super) fn armies(self, armies: &[ArmyIx]) -> String {
        list(armies.iter().map(|&army| self.army(army)))
    }

    /// An offensive's name, and that of the nation that pays for it.
    pub(super) fn offensive(self, offensive: OffensiveIx) -> (&'a str, &'a str) {
        let setup = &self.0.rules.setup;
        let plan = &setup.offensives[offensive];
        (&plan.name, &setup.nations[plan.nation].name)
    }

    /// A hex, with the name of the place in it.
    pub(super) fn hex(self, hex: Hex) -> String {
        let number = self.0.board.describe(hex);
        match self.0.world.place_in(hex) {
            Some(place) => format!("{} {number}", place.name),
            None => number,
        }
    }

    /// "3 hexes to Mons [4, 5]".
    pub(super) fn journey(self, path: &[Hex]) -> String {
        let end = path.last().map(|&end| self.hex(end)).unwrap_or_default();
        format!("{} to {end}", hexes(path.len().saturating_sub(1)))
    }

    /// "; 1st Army pays 2 SP", or nothing.
    pub(super) fn bill(self, bill: &Bill) -> String {
        let lines = bill
            .0
            .iter()
            .map(|&(army, cost)| format!("{} pays {cost}", self.army(army)));
        if bill.0.is_empty() {
            String::new()
        } else {
            format!("; {}", list(lines))
        }
    }

    pub(super) fn roll(self, dice: [u8; 2], held: [u32; 2], conceded: [u32; 2]) -> String {
        let world = &self.0.world;
        let [first, second] = [world.first, world.side_after(world.first)].map(|side| {
            let (name, side) = (self.side(side), usize::from(side));
            match (held[side], conceded[side]) {
                (0, _) => format!("{name} {}", dice[side]),
                (held, 0) => format!("{name} {} with {}", dice[side], points(held)),
                (held, given) => format!(
                    "{name} {} with {} ({given} conceded)",
                    dice[side],
                    points(held)
                ),
            }
        });
        format!("Initiative: {first}, {second}.")
    }

    pub(super) fn activation(self, side: SideIx, armies: &[ArmyIx], dial: Option<Dial>) -> String {
        let (side, armies) = (self.side(side), self.armies(armies));
        let Some(Dial {
            rolled,
            taken,
            spent,
            conceded,
        }) = dial
        else {
            return format!("No roll for {side}, as the enemy has no army left: {armies}.");
        };
        let (rolled, taken) = (rolled.0, taken.0);
        if rolled == taken {
            return format!("Box {rolled} for {side}: {armies}.");
        }
        format!(
            "Box {rolled} for {side}: {armies} from box {taken}, spending {} and conceding {conceded}.",
            points(spent)
        )
    }

    pub(super) fn march(self, march: &March) -> String {
        let (name, journey) = (self.unit(march.unit), self.journey(&march.path));
        let supply = match &march.supply {
            Ok(bill) => self.bill(bill),
            Err(shortage) => {
                format!(
                    ", cut to {}% as it {}",
                    self.0.rules.movement.unsupplied_percent.0,
                    shortage.cause()
                )
            }
        };
        let budget = count(march.budget, "movement point", "movement points");
        format!(
            "{name} marches {journey} for {} of {budget}{supply}.",
            march.spent
        )
    }

    pub(super) fn ending(self, offensive: OffensiveIx, end: End) -> String {
        let (name, nation) = self.offensive(offensive);
        let why = match end {
            End::Unpaid { upkeep, pool } => {
                format!("its upkeep is {upkeep}, and {nation} has only {pool}")
            }
            End::Succeeded => "it has taken every target".to_owned(),
            End::Stalled => {
                format!(
                    "it has gained nothing for {}",
                    count(self.0.rules.offensives.stalls_after, "turn", "turns")
                )
            }
            End::CalledOff => "it is called off".to_owned(),
        };
        format!("{name} ends: {why}.")
    }
}
