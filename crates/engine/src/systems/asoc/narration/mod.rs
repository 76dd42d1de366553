//! How ASoC's events read in the log. Whoever spends supply always "pays N SP", and no sentence
//! gives away the box of an army that is still on the track.

mod phrases;

use sandtable_model::Linked;
use sandtable_model::systems::asoc::Asoc;

use self::phrases::{hexes, points};
use super::event::{Event, Loss};
use crate::wording::{count, list, names};

#[derive(Clone, Copy)]
pub(super) struct Narrator<'a>(pub(super) &'a Linked<Asoc>);

impl Narrator<'_> {
    pub(super) fn tell(self, event: &Event) -> String {
        let (world, rules) = (&*self.0.world, &self.0.rules);
        let (setup, costs) = (&rules.setup, &rules.offensives);
        match *event {
            Event::Weather(die, weather) => {
                let weather = &rules.climate.kinds[weather];
                let (name, movement, shift) = (&weather.name, weather.movement.0, weather.shift.0);
                let mut text = format!("Weather Phase: roll {die} gives {name}");
                text.extend((movement != 100).then(|| format!(", with {movement}% movement")));
                text.extend((shift != 0).then(|| format!(", {shift:+} for attacks")));
                text + "."
            }
            Event::Phase(name) => format!("{name} Phase."),
            Event::LineChanged {
                army,
                is_cut_off: true,
            } => {
                format!(
                    "{} has no open path to its GHQ, and cannot be refilled.",
                    self.army(army)
                )
            }
            Event::LineChanged { army, .. } => {
                format!("{} has a path to its GHQ again.", self.army(army))
            }
            Event::Refilled { army, points, pool } => {
                let nation = &setup.nations[setup.armies[army].nation].name;
                format!(
                    "{nation} sends {points} to {}, which now has {pool}.",
                    self.army(army)
                )
            }
            Event::KeptUp {
                offensive,
                size,
                cost,
            } => {
                let ((name, nation), size) = (
                    self.offensive(offensive),
                    count(size, "division", "divisions"),
                );
                format!(
                    "{name} goes on: {nation} pays {cost} for {size} at {}.",
                    costs.upkeep.0
                )
            }
            Event::Declared {
                offensive,
                size,
                cost,
            } => {
                let ((name, nation), size) = (
                    self.offensive(offensive),
                    count(size, "division", "divisions"),
                );
                let (start, upkeep) = (costs.start.0, costs.upkeep.0);
                format!(
                    "{name} is declared: {nation} pays {cost} for {size} at {start} to start and {upkeep} to keep."
                )
            }
            Event::SubphaseBegan(tempo, ref chits) if chits.is_empty() => {
                format!("{tempo} Tempo: no army takes part.")
            }
            Event::SubphaseBegan(tempo, ref chits) => {
                format!(
                    "{tempo} Tempo: {}.",
                    list(chits.iter().map(|&(army, _)| self.army(army)))
                )
            }
            Event::Prioritised(side, _) => {
                format!("New priorities for {}, face down.", self.side(side))
            }
            Event::Rolled {
                dice,
                points,
                conceded,
            } => self.roll(dice, points, conceded),
            Event::Bid {
                side,
                points: spent,
                total,
            } => {
                format!(
                    "{} spent on the roll for {}, making {total}.",
                    points(spent),
                    self.side(side)
                )
            }
            Event::Activated {
                side,
                ref armies,
                dial,
            } => self.activation(side, armies, dial),
            Event::Reserved(army) => format!("{} goes into reserve.", self.army(army)),
            Event::Returned { ref reserves, by } => {
                let (reserves, by, start) = (
                    self.armies(reserves),
                    self.army(by),
                    rules.track.start_box.0,
                );
                format!("Back from reserve to box {start}, as {by} is not adjacent: {reserves}.")
            }
            Event::Began {
                ref armies,
                ref reserves,
            } => match (&armies[..], &reserves[..]) {
                ([army], []) => format!("{} acts.", self.army(*army)),
                (_, []) => format!("{} act together.", self.armies(armies)),
                ([], _) => format!("The reserves act last: {}.", self.armies(reserves)),
                _ => format!(
                    "{} and, from reserve, {} act together.",
                    self.armies(armies),
                    self.armies(reserves)
                ),
            },
            Event::Marched(ref march) => self.march(march),
            Event::Railed {
                unit,
                ref path,
                ref bill,
            } => {
                format!(
                    "{} goes by rail {}{}.",
                    self.unit(unit),
                    self.journey(path),
                    self.bill(bill)
                )
            }
            Event::Stood(unit) => format!("{} stands.", self.unit(unit)),
            Event::Displaced { unit, to, .. } => format!(
                "{} is overrun, and reforms at {}.",
                self.unit(unit),
                self.hex(to)
            ),
            Event::Bombarded {
                unit,
                fort,
                die,
                losses,
                ref bill,
                ..
            } => format!(
                "{} bombards {}: roll {die} + {} for the guns - {} for the fort gives {}{}.",
                self.unit(unit),
                self.unit(fort),
                self.0.stats[unit].attack,
                rules.siege.resistance,
                count(losses, "loss", "losses"),
                self.bill(bill),
            ),
            Event::Fought(ref fight) => format!(
                "{} {} {} at {}: {}{}.",
                names(world, fight.attackers.iter().map(|&(unit, _)| unit)),
                if fight.attackers.len() == 1 {
                    "attacks"
                } else {
                    "attack"
                },
                names(world, fight.defenders.iter().copied()),
                self.hex(fight.target),
                fight.combat.arithmetic(world),
                self.bill(&fight.bill),
            ),
            Event::Weakened(Loss { unit, men, .. }, losses, left) => format!(
                "{} loses {}, leaving {left}: {} at {}% of {}.",
                self.unit(unit),
                count(men, "man", "men"),
                count(losses, "loss", "losses"),
                rules.results_table.loss().0,
                world.units[unit].strength,
            ),
            Event::Destroyed(Loss { unit, .. }) => {
                let remnant = rules.combat.remnant_percent.0;
                format!(
                    "{} is destroyed, being down to {remnant}% of its men or less.",
                    self.unit(unit)
                )
            }
            Event::Disbanded(Loss { unit, .. }) => {
                format!("{} is lost, having no troops left.", self.unit(unit))
            }
            Event::Retreated {
                unit,
                ref path,
                short: 0,
            } => format!("{} retreats {}.", self.unit(unit), self.journey(path)),
            Event::Retreated {
                unit,
                ref path,
                short,
            } => {
                let (gone, losses) = (
                    path.len() - 1,
                    count(short * rules.combat.trapped_losses, "loss", "losses"),
                );
                let ordered = hexes(gone + short as usize);
                format!(
                    "{} can retreat {gone} of {ordered}, which costs {losses}.",
                    self.unit(unit)
                )
            }
            Event::Advanced { unit, to, .. } => {
                format!("{} advances into {}.", self.unit(unit), self.hex(to))
            }
            Event::Finished(ref armies) => {
                format!("End of operations for {}.", self.armies(armies))
            }
            Event::Scored {
                offensive,
                held,
                best,
            } => {
                let targets = count(
                    setup.offensives[offensive].targets.len() as u64,
                    "target",
                    "targets",
                );
                let gain = if held > best {
                    format!("a gain of {}", held - best)
                } else {
                    "no gain".to_owned()
                };
                format!(
                    "{} holds {held} of {targets}: {gain}.",
                    self.offensive(offensive).0
                )
            }
            Event::Ended(offensive, end) => self.ending(offensive, end),
            Event::Replaced {
                unit,
                nation,
                cost,
                men,
                strength,
            } => {
                let (nation, men) = (
                    &setup.nations[nation].name,
                    count(men, "replacement", "replacements"),
                );
                format!(
                    "{} takes in {men}, making {strength} men; {nation} pays {cost}.",
                    self.unit(unit)
                )
            }
            Event::Bought(terms, due) => {
                let (nation, unit) = (&setup.nations[terms.nation].name, self.unit(terms.unit));
                format!(
                    "{nation} pays {} to raise {unit}, due in turn {due}.",
                    terms.cost
                )
            }
            Event::Produced { nation, pool } => {
                let nation = &setup.nations[nation];
                format!(
                    "{} produces {}, and now has {pool}.",
                    nation.name, nation.production
                )
            }
        }
    }
}
