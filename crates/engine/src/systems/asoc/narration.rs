//! How ASoC's events read in the log. Whoever spends supply always "pays N SP", and no sentence
//! gives away the box of an army that is still on the track.

use sandtable_model::systems::asoc::{ArmyIx, Asoc, NationIx, OffensiveIx, Supply};
use sandtable_model::{Board, Hex, Linked, SideIx, counted};

use super::event::Event;
use super::initiative::{Dial, Throw};
use super::logistics::Bill;
use super::movement::March;
use super::offensives::{End, Progress};
use super::reinforcement::Replacement;
use crate::event::Narrate;
use crate::results::Loss;
use crate::wording::{Narrator, list, names};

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
            Self::LineChanged { army, is_cut_off } => {
                let news = match is_cut_off {
                    true => "no open path to its GHQ, and cannot be refilled",
                    false => "a path to its GHQ again",
                };
                format!("{} has {news}.", say.army(army))
            }
            Self::Refilled { army, points, pool } => {
                let (nation, army) = (say.nation(setup.armies[army].nation), say.army(army));
                format!("{nation} sends {points} to {army}, which now has {pool}.")
            }
            Self::KeptUp(offensive, size, cost) => {
                let ((name, nation), size) = (say.offensive(offensive), counted(size, "division"));
                let upkeep = costs.upkeep.0;
                format!("{name} goes on: {nation} pays {cost} for {size} at {upkeep}.")
            }
            Self::Declared(offensive, size, cost) => {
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
                let armies = list(chits.iter().map(|&(army, _)| say.army(army)));
                format!("{tempo} Tempo: {armies}.")
            }
            Self::Prioritised(side, _) => {
                format!("New priorities for {}, face down.", say.side(side))
            }
            Self::Rolled(throw) => say.roll(throw),
            Self::Bid(bid) => {
                let (points, side) = (counted(bid.points, "point"), say.side(bid.side));
                format!(
                    "{points} spent on the roll for {side}, making {}.",
                    bid.total
                )
            }
            Self::Activated(side, ref armies, dial) => say.activation(side, armies, dial),
            Self::Reserved(army) => format!("{} goes into reserve.", say.army(army)),
            Self::Returned { ref reserves, by } => {
                let (reserves, by, start) =
                    (say.armies(reserves), say.army(by), rules.track.start_box.0);
                format!("Back from reserve to box {start}, as {by} is not adjacent: {reserves}.")
            }
            Self::Began(ref armies, ref reserves) => match (&armies[..], &reserves[..]) {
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
            Self::Railed(unit, ref path, ref bill) => {
                let (journey, bill) = (say.journey(path), say.bill(bill));
                format!("{} goes by rail {journey}{bill}.", say.unit(unit))
            }
            Self::Stood(unit) => format!("{} stands.", say.unit(unit)),
            Self::Displaced(unit, [_, to]) => {
                let (name, to) = (say.unit(unit), say.hex(to));
                format!("{name} is driven back to {to}.")
            }
            Self::Bombarded(ref fire) => format!(
                "{} bombards {}: roll {} + {} for the guns - {} for the fort gives {}{}.",
                say.unit(fire.unit),
                say.unit(fire.fort),
                fire.die,
                scenario.stats[fire.unit].attack,
                rules.siege.resistance,
                counted(fire.losses, "loss"),
                say.bill(&fire.bill),
            ),
            Self::Fought(ref fight, ref bill) => format!(
                "{} attack{} {} at {}: {}{}.",
                names(world, fight.attacking_units()),
                if fight.attackers.len() == 1 { "s" } else { "" },
                names(world, fight.defenders.iter().copied()),
                say.hex(fight.target),
                fight.combat.arithmetic(world),
                say.bill(bill),
            ),
            Self::Weakened(loss) => {
                let arithmetic = loss.arithmetic(&rules.results_table, world);
                format!("{} loses {arithmetic}.", say.unit(loss.unit))
            }
            Self::Destroyed(Loss { unit, .. }) => {
                let (name, remnant) = (say.unit(unit), rules.combat.remnant_percent.0);
                format!("{name} is destroyed, being down to {remnant}% of its men or less.")
            }
            Self::Disbanded(Loss { unit, .. }) => {
                format!("{} is lost, having no troops left.", say.unit(unit))
            }
            Self::Retreated(unit, ref path, 0) => {
                format!("{} retreats {}.", say.unit(unit), say.journey(path))
            }
            Self::Retreated(unit, ref path, short) => {
                let (name, gone) = (say.unit(unit), path.len() - 1);
                let losses = counted(short * rules.combat.trapped_losses, "loss");
                let ordered = counted(gone + short as usize, "hex");
                format!("{name} can retreat {gone} of {ordered}, which costs {losses}.")
            }
            Self::Advanced(unit, [_, to]) => {
                format!("{} advances into {}.", say.unit(unit), say.hex(to))
            }
            Self::Finished(ref armies) => {
                format!("End of operations for {}.", say.armies(armies))
            }
            Self::Scored(offensive, Progress { held, best }) => {
                let targets = counted(setup.offensives[offensive].targets.len(), "target");
                let (name, _) = say.offensive(offensive);
                match held.saturating_sub(best) {
                    0 => format!("{name} holds {held} of {targets}: no gain."),
                    gain => format!("{name} holds {held} of {targets}: a gain of {gain}."),
                }
            }
            Self::Ended(offensive, end) => say.ending(offensive, end),
            Self::Replaced(made @ Replacement { strength, cost, .. }) => {
                let (name, nation) = (say.unit(made.unit), say.nation(made.nation));
                let men = counted(made.men, "replacement");
                format!("{name} takes in {men}, making {strength} men; {nation} pays {cost}.")
            }
            Self::Bought(terms, due) => {
                let (nation, unit, cost) =
                    (say.nation(terms.nation), say.unit(terms.unit), terms.cost);
                format!("{nation} pays {cost} to raise {unit}, due in turn {due}.")
            }
            Self::Produced { nation, pool } => {
                let (name, points) = (say.nation(nation), setup.nations[nation].production);
                format!("{name} produces {points}, and now has {pool}.")
            }
        }
    }
}

impl<'a> Narrator<'a, Asoc> {
    fn nation(self, nation: NationIx) -> &'a str {
        &self.0.rules.setup.nations[nation].name
    }

    fn army(self, army: ArmyIx) -> &'a str {
        &self.0.rules.setup.armies[army].name
    }

    fn armies(self, armies: &[ArmyIx]) -> String {
        list(armies.iter().map(|&army| self.army(army)))
    }

    /// An offensive's name, and that of the nation that pays for it.
    fn offensive(self, offensive: OffensiveIx) -> (&'a str, &'a str) {
        let plan = &self.0.rules.setup.offensives[offensive];
        (&plan.name, self.nation(plan.nation))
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
        let line = |&(army, cost): &(ArmyIx, Supply)| format!("{} pays {cost}", self.army(army));
        match bill.0.is_empty() {
            true => String::new(),
            false => format!("; {}", list(bill.0.iter().map(line))),
        }
    }

    fn roll(self, throw: Throw) -> String {
        let world = &self.0.world;
        let [first, second] = [world.first, world.side_after(world.first)].map(|side| {
            let (name, side) = (self.side(side), usize::from(side));
            let (die, points) = (throw.dice[side], counted(throw.points[side], "point"));
            match (throw.points[side], throw.conceded[side]) {
                (0, _) => format!("{name} {die}"),
                (_, 0) => format!("{name} {die} with {points}"),
                (_, given) => format!("{name} {die} with {points} ({given} conceded)"),
            }
        });
        format!("Initiative: {first}, {second}.")
    }

    fn activation(self, side: SideIx, armies: &[ArmyIx], dial: Option<Dial>) -> String {
        let (side, armies) = (self.side(side), self.armies(armies));
        let Some(dial) = dial else {
            return format!("No roll for {side}, as the enemy has no army left: {armies}.");
        };
        let (rolled, taken) = (dial.rolled.0, dial.taken.0);
        if rolled == taken {
            return format!("Box {rolled} for {side}: {armies}.");
        }
        let (spent, conceded) = (counted(dial.spent, "point"), dial.conceded);
        format!(
            "Box {rolled} for {side}: {armies} from box {taken}, spending {spent} and conceding {conceded}."
        )
    }

    fn march(self, march: &March) -> String {
        let (name, journey) = (self.unit(march.unit), self.journey(&march.path));
        let supply = match &march.supply {
            Ok(bill) => self.bill(bill),
            Err(shortage) => {
                let share = self.0.rules.movement.unsupplied_percent.0;
                format!(", cut to {share}% as it {}", shortage.cause())
            }
        };
        let (spent, budget) = (march.spent, counted(march.budget, "movement point"));
        format!("{name} marches {journey} for {spent} of {budget}{supply}.")
    }

    fn ending(self, offensive: OffensiveIx, end: End) -> String {
        let (name, nation) = self.offensive(offensive);
        let why = match end {
            End::Unpaid { upkeep, pool } => {
                format!("its upkeep is {upkeep}, and {nation} has only {pool}")
            }
            End::Succeeded => "it has taken every target".to_owned(),
            End::Stalled => {
                let turns = counted(self.0.rules.offensives.stalls_after, "turn");
                format!("it has gained nothing for {turns}")
            }
            End::CalledOff => "it is called off".to_owned(),
        };
        format!("{name} ends: {why}.")
    }
}
