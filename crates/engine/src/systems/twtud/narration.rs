//! How TWTUD's events read, with the arithmetic of each roll.

use sandtable_model::systems::twtud::{Aim, Arm, GeneralIx, Twtud};
use sandtable_model::{Linked, LocationIx, SideIx, UnitIx, counted};

use super::cards::Casting;
use super::event::{AbilityChange, Event, Fare, Strength, Take, Toll, Waste};
use super::fate;
use super::fire::{Fray, Share, Volley};
use super::morale::{Cause, Verdict};
use super::roll::{Roll, Test};
use crate::event::Narrate;
use crate::wording::{Narrator, list, names};

impl Narrate<Twtud> for Event {
    fn text(&self, scenario: &Linked<Twtud>) -> String {
        let (say, cards) = (Narrator(scenario), &scenario.rules.deck.cards);
        let free_moves = |moves| counted(moves, "free move");
        match *self {
            Self::Dealt(side) => say.deal(side),
            Self::FateRolled { dice, has_yielded } => say.fate_roll(dice, has_yielded),
            Self::Drew(side, card) => {
                format!("“{}” is drawn by {}.", cards[card].name, say.side(side))
            }
            Self::DrewFaceDown(side) => format!("A card is drawn by {}.", say.side(side)),
            Self::DiscardedFaceDown(side) => format!("A card is discarded by {}.", say.side(side)),
            Self::NothingToDraw(side) => format!("No card is left for {} to draw.", say.side(side)),
            Self::Reshuffled(cards) => {
                format!("The deck is shuffled with {}.", counted(cards, "discard"))
            }
            Self::Discarded(side, card, waste) => {
                let reason = match waste {
                    Waste::ByCard => "",
                    Waste::Unplayable => ", who cannot play it",
                    Waste::PastLimit => ": this turn has had all its forced plays",
                };
                let (card, side) = (&cards[card].name, say.side(side));
                format!("“{card}” is discarded by {side}{reason}.")
            }
            Self::Played(casting, copies) => {
                let card = &cards[casting.card];
                let played = format!("“{}” is played by {}", card.name, say.side(casting.player));
                let (needed, aim) = (card.nth_play, say.aim(casting));
                match copies < needed {
                    true => format!("{played}, and does nothing yet: {copies} of {needed}."),
                    false => format!(
                        "{played} {aim}: {}.",
                        card.describe_effects(&scenario.world)
                    ),
                }
            }
            Self::Hastened(unit, moves) => {
                format!("{} gain {}.", say.unit(unit), free_moves(moves))
            }
            Self::Spurred(general, moves) => {
                format!("{} gains {}.", say.general(general), free_moves(moves))
            }
            Self::AbilityChanged(general, AbilityChange { ability, .. }) => {
                format!("{} now has ability {ability}.", say.general(general))
            }
            Self::BroughtOn(unit, at) => {
                format!("Arrival of {} at {}.", say.unit(unit), say.place(at))
            }
            Self::OrdersBegan(side) => format!("{} to give orders.", say.side(side)),
            Self::OrdersEnded(side) => format!("End of orders for {}.", say.side(side)),
            Self::Rolled(ref roll, take) => {
                let take = match take {
                    Take::First => "",
                    Take::Rerolled => "Rolled again. ",
                    Take::Revised => "After the card. ",
                };
                format!("{take}{}: {}.", say.purpose(roll), say.result(roll))
            }
            Self::Activated(general, orders) => {
                let orders = counted(orders, "order");
                format!("{} is active, with {orders}.", say.general(general))
            }
            Self::Rode(general, [_, to], fare) => {
                let cause = match fare {
                    Fare::Order => "",
                    Fare::Free => ", as a free move",
                    Fare::Flight => ", having been left alone with the enemy",
                };
                let (name, to) = (say.general(general), say.place(to));
                format!("{name} rides to {to}{cause}.")
            }
            Self::Moved(unit, ref path, fare) => {
                let way: Vec<&str> = path.iter().map(|&at| say.place(at)).collect();
                let verb = match fare {
                    Fare::Order => "move",
                    Fare::Free => "make a free move",
                    Fare::Flight => "scoot",
                };
                format!("{} {verb} from {}.", say.unit(unit), way.join(" to "))
            }
            Self::Engaged(unit, at) => {
                let (name, at) = (say.unit(unit), say.place(at));
                format!("{name} close to a firefight at {at}.")
            }
            Self::Paired(unit, enemy) => {
                format!("{} pair off with {}.", say.unit(unit), say.unit(enemy))
            }
            Self::Joined(gun, host) => {
                let deploys = scenario.stats[gun].deploys;
                let deployed = if deploys { ", deployed for good" } else { "" };
                format!("{} join {}{deployed}.", say.unit(gun), say.unit(host))
            }
            Self::Supported(unit, friend) => {
                let (name, friend) = (say.unit(unit), say.unit(friend));
                format!("{name} give rear support to {friend}.")
            }
            Self::Scooted(unit, _) => {
                format!("{} will Shoot & Scoot, and not stand.", say.unit(unit))
            }
            Self::StrengthChanged(toll) => {
                let verb = if toll.is_loss() { "lose" } else { "regain" };
                let (change, left) = say.toll(toll);
                format!("{} {verb} {change}, {left}.", say.unit(toll.unit))
            }
            Self::Halted(unit) => format!("{} halt.", say.unit(unit)),
            Self::GaveWay { toll, verdict, to } => say.flight(toll, verdict, to),
            Self::Charged(unit, enemy) => format!("{} charge {}.", say.unit(unit), say.unit(enemy)),
            Self::AdvanceTested(unit, die, officers, meets) => {
                let result = match meets {
                    Some(enemy) => format!("they advance out of control on {}", say.unit(enemy)),
                    None if u32::from(die) > officers => {
                        "they advance out of control, but meet no enemy".to_owned()
                    }
                    None => "they are held in hand".to_owned(),
                };
                let (name, officers) = (say.unit(unit), counted(officers, "officer"));
                format!("{name} roll {die} against {officers}: {result}.")
            }
        }
    }
}

impl<'a> Narrator<'a, Twtud> {
    fn place(self, at: LocationIx) -> &'a str {
        &self.0.board.locations[at].name
    }

    pub(super) fn general(self, general: GeneralIx) -> &'a str {
        &self.0.rules.generals.all[general].name
    }

    /// What a card is played on, as "on X".
    pub(super) fn aim(self, Casting { player, card, aim }: Casting) -> String {
        let card = &self.0.rules.deck.cards[card];
        let (side, only) = (
            card.target.side(player, &self.0.world),
            card.describe_limit(&self.0.world),
        );
        match aim {
            Some(Aim::Unit(unit)) => format!("on {}", self.unit(unit)),
            Some(Aim::General(general)) => format!("on {}", self.general(general)),
            Some(Aim::Location(at)) => {
                format!("on {} at {}{only}", self.side(side), self.place(at))
            }
            None => format!("on {}{only}", self.side(side)),
        }
    }

    /// "2 bases and 1 officer". A part that is 0 is left out, unless `is_whole`.
    fn strength(self, unit: UnitIx, strength: Strength, is_whole: bool) -> String {
        let Strength { bases, officers } = strength;
        let is_guns = self.0.stats[unit].arm == Arm::Guns;
        let noun = if is_guns { "gunner" } else { "base" };
        let bases = (bases > 0 || officers == 0).then(|| counted(bases, noun));
        let officers =
            (officers > 0 || (is_whole && !is_guns)).then(|| counted(officers, "officer"));
        list(bases.into_iter().chain(officers))
    }

    /// The size of a change, and what it leaves.
    fn toll(self, toll: Toll) -> (String, String) {
        let (unit, before, after) = (toll.unit, toll.before, toll.after);
        let change = Strength {
            bases: before.bases.abs_diff(after.bases),
            officers: before.officers.abs_diff(after.officers),
        };
        let left = match after.bases {
            0 => "and are lost".to_owned(),
            _ => format!("leaving {}", self.strength(unit, after, true)),
        };
        (self.strength(unit, change, false), left)
    }

    /// What a roll is for.
    pub(super) fn purpose(self, roll: &Roll) -> String {
        match roll.test {
            Test::Activation {
                chief,
                general,
                is_together,
                ..
            } => {
                let (chief, general) = (self.general(chief), self.general(general));
                match is_together {
                    true => format!("{chief} tries to activate {general}, at his side"),
                    false => format!("{chief} tries to activate {general}, at another location"),
                }
            }
            Test::Order { by, unit, to, .. } => {
                let task = to.map_or("into a firefight".to_owned(), |to| {
                    format!("to {}", self.place(to))
                });
                format!("{} orders {} {task}", self.general(by), self.unit(unit))
            }
            Test::Volley(ref volley) => {
                let verb = match volley.fray {
                    Fray::Skirmish => "skirmish with",
                    Fray::Firefight => "fire on",
                    Fray::CloseCombat => "strike at",
                };
                let firers = names(&self.0.world, roll.units());
                format!("{firers} {verb} {}", self.unit(volley.target))
            }
            Test::Morale { unit, cause, .. } => {
                let cause = match cause {
                    Cause::Losses => "their losses",
                    Cause::Charge(_) => "close combat",
                    Cause::Panic => "seeing friends rout",
                };
                format!("{} test morale after {cause}", self.unit(unit))
            }
        }
    }

    /// A roll's dice, arithmetic and result.
    pub(super) fn result(self, roll: &Roll) -> String {
        let dice = list(roll.dice.iter().map(u8::to_string));
        let by_card = match roll.modifier {
            0 => String::new(),
            modifier => format!(" {modifier:+} for a card"),
        };
        let under = |number, [yes, no]: [&str; 2]| {
            let result = if roll.is_within(number) { yes } else { no };
            format!("{dice} against {number}{by_card}, {result}")
        };
        match roll.test {
            _ if roll.is_cancelled => "cancelled by a card".to_owned(),
            Test::Activation { ability, .. } => under(ability, ["a success", "a failure"]),
            Test::Order { officers, .. } => under(officers, ["obeyed", "not obeyed"]),
            Test::Volley(ref volley) if roll.dice.is_empty() => self.markers(volley),
            Test::Volley(ref volley) => {
                let losses = counted(roll.count_reaching(volley.loss_on), "loss");
                let rifles = if volley.is_rifle_fire {
                    " with rifles"
                } else {
                    ""
                };
                let (markers, needed) = (self.markers(volley), volley.loss_on);
                format!("{markers}; {dice}{by_card}, needing {needed}+{rifles}: {losses}")
            }
            Test::Morale { nerve, .. } => {
                let term = |(by, reason)| format!(" {by:+} for {reason}");
                let terms: String = nerve.terms().map(term).collect();
                let total = roll.total(nerve);
                let verdict = Verdict::of(total, &self.0.rules.morale).name();
                format!("{dice}{terms}{by_card} = {total}, {verdict}")
            }
        }
    }

    fn markers(self, volley: &Volley) -> String {
        let figure = |number: f64| (number * 1e4).round() / 1e4;
        let term = |share: &Share| {
            let officers = share.officers.map(|officers| format!(" x {officers}"));
            let scale = (share.percent != 100.0).then(|| format!(" at {}%", figure(share.percent)));
            let [officers, scale] = [officers, scale].map(Option::unwrap_or_default);
            format!("{}{officers}{scale}", share.count)
        };
        let sum = Vec::from_iter(volley.shares.iter().map(term)).join(" + ");
        let total = figure(volley.points());
        let points = counted(total, "point");
        let markers = counted(volley.markers(&self.0.rules.fire), "marker");
        if sum == total.to_string() {
            return format!("{points}, {markers}");
        }
        format!("{sum} = {points}, {markers}")
    }

    fn fate_roll(self, dice: [u8; 2], has_yielded: bool) -> String {
        let world = &self.0.world;
        let [attacker, defender] =
            [world.first, world.side_after(world.first)].map(|side| self.side(side));
        let gainers = list(fate::gainers(dice, has_yielded, world).map(|side| self.side(side)));
        let [attack, defence] = dice;
        let mut text = format!(
            "Roll for Fate: {attacker} {attack}, {defender} {defence}. A card for {gainers}."
        );
        if has_yielded {
            text += &format!(" {attacker} gave up going first to be sure of it.");
        }
        text
    }

    fn deal(self, side: SideIx) -> String {
        let rules = &self.0.rules;
        let generals = rules.generals.of_side(side).map(|(_, general)| general);
        let generals = generals.filter(|general| general.brings_cards());
        let abilities =
            list(generals.map(|general| format!("{} for {}", general.ability, general.name)));
        let (name, cards) = (self.side(side), counted(rules.opening_hand(side), "card"));
        format!("Opening hand for {name}: {cards}, {abilities}.")
    }

    fn flight(self, toll: Toll, verdict: Verdict, to: Option<LocationIx>) -> String {
        let (name, (loss, left)) = (self.unit(toll.unit), self.toll(toll));
        let is_rout = verdict == Verdict::Rout;
        let verb = if is_rout { "rout" } else { "are repulsed" };
        match (self.place(toll.at), to.map(|to| self.place(to))) {
            (_, Some(to)) => format!("{name} {verb} to {to} and lose {loss} as prisoners, {left}."),
            _ if toll.after.bases == 0 => {
                format!("{name} {verb}, lose {loss} as prisoners, {left}.")
            }
            (at, None) => format!("{name} {verb}, cannot leave {at}, and surrender."),
        }
    }
}
