//! How ASoC's events read in the log. Whoever spends supply always "pays N SP", and no sentence
//! gives away the box of an army that is still on the track.

use sandtable_model::systems::asoc::{ArmyIx, Asoc, OffensiveIx};
use sandtable_model::{Board, Hex, Linked, SideIx, UnitIx, counted};

use super::event::Event;
use super::initiative::Dial;
use super::logistics::Bill;
use super::movement::March;
use super::offensives::End;
use crate::event::Narrate;
use crate::results::Loss;
use crate::wording::{list, names};

impl Narrate<Asoc> for Event {
    fn text(&self, scenario: &Linked<Asoc>) -> String {
        let (say, world, rules) = (Narrator(scenario), &*scenario.world, &scenario.rules);
        let (setup, costs) = (&rules.setup, &rules.offensives);
        match *self {
            Self::Weather(die, weather) => {
                let weather = &rules.climate.kinds[weather];
                let (name, movement, shift) = (&weather.name, weather.movement.0, weather.shift.0);
                let mut text = format!("Weather Phase: roll {die} gives {name}");
                text.extend((movement != 100).then(|| format!(", with {movement}% movement")));
                text.extend((shift != 0).then(|| format!(", {shift:+} for attacks")));
                text + "."
            }
            Self::Phase(name) => format!("{name} Phase."),
            Self::LineChanged {
                army,
                is_cut_off: true,
            } => {
                format!(
                    "{} has no open path to its GHQ, and cannot be refilled.",
                    say.army(army)
                )
            }
            Self::LineChanged { army, .. } => {
                format!("{} has a path to its GHQ again.", say.army(army))
            }
            Self::Refilled { army, points, pool } => {
                let nation = &setup.nations[setup.armies[army].nation].name;
                format!(
                    "{nation} sends {points} to {}, which now has {pool}.",
                    say.army(army)
                )
            }
            Self::KeptUp {
                offensive,
                size,
                cost,
            } => {
                let ((name, nation), size) = (say.offensive(offensive), counted(size, "division"));
                format!(
                    "{name} goes on: {nation} pays {cost} for {size} at {}.",
                    costs.upkeep.0
                )
            }
            Self::Declared {
                offensive,
                size,
                cost,
            } => {
                let ((name, nation), size) = (say.offensive(offensive), counted(size, "division"));
                let (start, upkeep) = (costs.start.0, costs.upkeep.0);
                format!(
                    "{name} is declared: {nation} pays {cost} for {size} at {start} to start and {upkeep} to keep."
                )
            }
            Self::SubphaseBegan(tempo, ref chits) if chits.is_empty() => {
                format!("{tempo} Tempo: no army takes part.")
            }
            Self::SubphaseBegan(tempo, ref chits) => {
                format!(
                    "{tempo} Tempo: {}.",
                    list(chits.iter().map(|&(army, _)| say.army(army)))
                )
            }
            Self::Prioritised(side, _) => {
                format!("New priorities for {}, face down.", say.side(side))
            }
            Self::Rolled {
                dice,
                points,
                conceded,
            } => say.roll(dice, points, conceded),
            Self::Bid {
                side,
                points: spent,
                total,
            } => {
                format!(
                    "{} spent on the roll for {}, making {total}.",
                    counted(spent, "point"),
                    say.side(side)
                )
            }
            Self::Activated {
                side,
                ref armies,
                dial,
            } => say.activation(side, armies, dial),
            Self::Reserved(army) => format!("{} goes into reserve.", say.army(army)),
            Self::Returned { ref reserves, by } => {
                let (reserves, by, start) =
                    (say.armies(reserves), say.army(by), rules.track.start_box.0);
                format!("Back from reserve to box {start}, as {by} is not adjacent: {reserves}.")
            }
            Self::Began {
                ref armies,
                ref reserves,
            } => match (&armies[..], &reserves[..]) {
                ([army], []) => format!("{} acts.", say.army(*army)),
                (_, []) => format!("{} act together.", say.armies(armies)),
                ([], _) => format!("The reserves act last: {}.", say.armies(reserves)),
                _ => format!(
                    "{} and, from reserve, {} act together.",
                    say.armies(armies),
                    say.armies(reserves)
                ),
            },
            Self::Moved(ref march) => say.march(march),
            Self::Railed {
                unit,
                ref path,
                ref bill,
            } => {
                format!(
                    "{} goes by rail {}{}.",
                    say.unit(unit),
                    say.journey(path),
                    say.bill(bill)
                )
            }
            Self::Stood(unit) => format!("{} stands.", say.unit(unit)),
            Self::Displaced { unit, to, .. } => format!(
                "{} is overrun, and reforms at {}.",
                say.unit(unit),
                say.hex(to)
            ),
            Self::Bombarded {
                unit,
                fort,
                die,
                losses,
                ref bill,
                ..
            } => format!(
                "{} bombards {}: roll {die} + {} for the guns - {} for the fort gives {}{}.",
                say.unit(unit),
                say.unit(fort),
                scenario.stats[unit].attack,
                rules.siege.resistance,
                counted(losses, "loss"),
                say.bill(bill),
            ),
            Self::Fought(ref fight) => format!(
                "{} {} {} at {}: {}{}.",
                names(world, fight.attackers.iter().map(|&(unit, _)| unit)),
                if fight.attackers.len() == 1 {
                    "attacks"
                } else {
                    "attack"
                },
                names(world, fight.defenders.iter().copied()),
                say.hex(fight.target),
                fight.combat.arithmetic(world),
                say.bill(&fight.bill),
            ),
            Self::Weakened(loss) => {
                let arithmetic = loss.arithmetic(&rules.results_table, world);
                format!("{} loses {arithmetic}.", say.unit(loss.unit))
            }
            Self::Destroyed(Loss { unit, .. }) => {
                let remnant = rules.combat.remnant_percent.0;
                format!(
                    "{} is destroyed, being down to {remnant}% of its men or less.",
                    say.unit(unit)
                )
            }
            Self::Disbanded(Loss { unit, .. }) => {
                format!("{} is lost, having no troops left.", say.unit(unit))
            }
            Self::Retreated {
                unit,
                ref path,
                short: 0,
            } => format!("{} retreats {}.", say.unit(unit), say.journey(path)),
            Self::Retreated {
                unit,
                ref path,
                short,
            } => {
                let gone = path.len() - 1;
                let losses = counted(short * rules.combat.trapped_losses, "loss");
                let ordered = counted(gone + short as usize, "hex");
                format!(
                    "{} can retreat {gone} of {ordered}, which costs {losses}.",
                    say.unit(unit)
                )
            }
            Self::Advanced { unit, to, .. } => {
                format!("{} advances into {}.", say.unit(unit), say.hex(to))
            }
            Self::Finished(ref armies) => {
                format!("End of operations for {}.", say.armies(armies))
            }
            Self::Scored {
                offensive,
                held,
                best,
            } => {
                let targets = counted(setup.offensives[offensive].targets.len(), "target");
                let gain = if held > best {
                    format!("a gain of {}", held - best)
                } else {
                    "no gain".to_owned()
                };
                format!(
                    "{} holds {held} of {targets}: {gain}.",
                    say.offensive(offensive).0
                )
            }
            Self::Ended(offensive, end) => say.ending(offensive, end),
            Self::Replaced {
                unit,
                nation,
                cost,
                men,
                strength,
            } => {
                let (nation, men) = (&setup.nations[nation].name, counted(men, "replacement"));
                format!(
                    "{} takes in {men}, making {strength} men; {nation} pays {cost}.",
                    say.unit(unit)
                )
            }
            Self::Bought(terms, due) => {
                let (nation, unit) = (&setup.nations[terms.nation].name, say.unit(terms.unit));
                format!(
                    "{nation} pays {} to raise {unit}, due in turn {due}.",
                    terms.cost
                )
            }
            Self::Produced { nation, pool } => {
                let nation = &setup.nations[nation];
                format!(
                    "{} produces {}, and now has {pool}.",
                    nation.name, nation.production
                )
            }
        }
    }
}

/// A scenario, as the source of names.
#[derive(Clone, Copy)]
struct Narrator<'a>(&'a Linked<Asoc>);

impl<'a> Narrator<'a> {
    fn unit(self, unit: UnitIx) -> &'a str {
        &self.0.world.units[unit].name
    }

    fn side(self, side: SideIx) -> &'a str {
        &self.0.world.sides[side].name
    }

    fn army(self, army: ArmyIx) -> &'a str {
        &self.0.rules.setup.armies[army].name
    }

    fn armies(self, armies: &[ArmyIx]) -> String {
        list(armies.iter().map(|&army| self.army(army)))
    }

    /// An offensive's name, and that of the nation that pays for it.
    fn offensive(self, offensive: OffensiveIx) -> (&'a str, &'a str) {
        let setup = &self.0.rules.setup;
        let plan = &setup.offensives[offensive];
        (&plan.name, &setup.nations[plan.nation].name)
    }

    /// A hex, with the name of the place in it.
    fn hex(self, hex: Hex) -> String {
        let number = self.0.board.describe(hex);
        match self.0.world.place_in(hex) {
            Some(place) => format!("{} {number}", place.name),
            None => number,
        }
    }

    /// "3 hexes to Mons [4, 5]".
    fn journey(self, path: &[Hex]) -> String {
        let end = path.last().map(|&end| self.hex(end)).unwrap_or_default();
        format!("{} to {end}", counted(path.len().saturating_sub(1), "hex"))
    }

    /// "; 1st Army pays 2 SP", or nothing.
    fn bill(self, bill: &Bill) -> String {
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

    fn roll(self, dice: [u8; 2], held: [u32; 2], conceded: [u32; 2]) -> String {
        let world = &self.0.world;
        let [first, second] = [world.first, world.side_after(world.first)].map(|side| {
            let (name, side) = (self.side(side), usize::from(side));
            match (held[side], conceded[side]) {
                (0, _) => format!("{name} {}", dice[side]),
                (held, 0) => format!("{name} {} with {}", dice[side], counted(held, "point")),
                (held, given) => format!(
                    "{name} {} with {} ({given} conceded)",
                    dice[side],
                    counted(held, "point")
                ),
            }
        });
        format!("Initiative: {first}, {second}.")
    }

    fn activation(self, side: SideIx, armies: &[ArmyIx], dial: Option<Dial>) -> String {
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
            counted(spent, "point")
        )
    }

    fn march(self, march: &March) -> String {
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
        let budget = counted(march.budget, "movement point");
        format!(
            "{name} marches {journey} for {} of {budget}{supply}.",
            march.spent
        )
    }

    fn ending(self, offensive: OffensiveIx, end: End) -> String {
        let (name, nation) = self.offensive(offensive);
        let why = match end {
            End::Unpaid { upkeep, pool } => {
                format!("its upkeep is {upkeep}, and {nation} has only {pool}")
            }
            End::Succeeded => "it has taken every target".to_owned(),
            End::Stalled => {
                format!(
                    "it has gained nothing for {}",
                    counted(self.0.rules.offensives.stalls_after, "turn")
                )
            }
            End::CalledOff => "it is called off".to_owned(),
        };
        format!("{name} ends: {why}.")
    }
}
