//! How TWTUD's events read, with the arithmetic of each roll.

use sandtable_model::systems::twtud::{Aim, Arm, GeneralIx, Twtud};
use sandtable_model::{Linked, LocationIx, SideIx, UnitIx, counted};

use super::cards::Casting;
use super::event::{Event, Fare, Strength, Take, Toll, Waste};
use super::fate;
use super::fire::{Fray, Share, Volley};
use super::morale::{Cause, Nerve, Verdict};
use super::roll::{Roll, Test};
use crate::event::Narrate;
use crate::wording::{list, names};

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
            Self::NothingToDraw(side) => format!("No card is left for {} to draw.", say.side(side)),
            Self::Reshuffled(discards) => format!(
                "The deck is shuffled with {}.",
                counted(discards, "discard")
            ),
            Self::Discarded(side, card, waste) => {
                let reason = match waste {
                    Waste::ByCard => "",
                    Waste::Unplayable => ", who cannot play it",
                    Waste::PastLimit => ": this turn has had all its forced plays",
                };
                format!(
                    "“{}” is discarded by {}{reason}.",
                    cards[card].name,
                    say.side(side)
                )
            }
            Self::Played(casting, copies) => {
                let card = &cards[casting.card];
                let played = format!("“{}” is played by {}", card.name, say.side(casting.player));
                if copies < card.nth_play {
                    return format!(
                        "{played}, and does nothing yet: {copies} of {}.",
                        card.nth_play
                    );
                }
                format!(
                    "{played} {}: {}.",
                    say.aim(casting),
                    card.describe_effects(&scenario.world)
                )
            }
            Self::Hastened(unit, moves) => {
                format!("{} gain {}.", say.unit(unit), free_moves(moves))
            }
            Self::Spurred(general, moves) => {
                format!("{} gains {}.", say.general(general), free_moves(moves))
            }
            Self::AbilityChanged {
                general, ability, ..
            } => format!("{} now has ability {ability}.", say.general(general)),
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
            Self::Activated(general, orders) => format!(
                "{} is active, with {}.",
                say.general(general),
                counted(orders, "order")
            ),
            Self::Rode {
                general, to, fare, ..
            } => {
                let cause = match fare {
                    Fare::Order => "",
                    Fare::Free => ", as a free move",
                    Fare::Flight => ", having been left alone with the enemy",
                };
                format!(
                    "{} rides to {}{cause}.",
                    say.general(general),
                    say.place(to)
                )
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
            Self::Engaged(unit, at) => format!(
                "{} close to a firefight at {}.",
                say.unit(unit),
                say.place(at)
            ),
            Self::Paired(unit, enemy) => {
                format!("{} pair off with {}.", say.unit(unit), say.unit(enemy))
            }
            Self::Joined(gun, host) => {
                let deployed = if scenario.stats[gun].deploys {
                    ", deployed for good"
                } else {
                    ""
                };
                format!("{} join {}{deployed}.", say.unit(gun), say.unit(host))
            }
            Self::Supported(unit, friend) => format!(
                "{} give rear support to {}.",
                say.unit(unit),
                say.unit(friend)
            ),
            Self::Scooted(unit, _) => {
                format!("{} will Shoot & Scoot, and not stand.", say.unit(unit))
            }
            Self::StrengthChanged(toll) => {
                let (verb, (change, left)) = (
                    if toll.is_loss() { "lose" } else { "regain" },
                    say.toll(toll),
                );
                format!("{} {verb} {change}, {left}.", say.unit(toll.unit))
            }
            Self::Halted(unit) => format!("{} halt.", say.unit(unit)),
            Self::GaveWay { toll, verdict, to } => say.flight(toll, verdict, to),
            Self::Charged(unit, enemy) => format!("{} charge {}.", say.unit(unit), say.unit(enemy)),
            Self::AdvanceTested {
                unit,
                die,
                officers,
                meets,
            } => {
                let result = match meets {
                    Some(enemy) => format!("they advance out of control on {}", say.unit(enemy)),
                    None if u32::from(die) > officers => {
                        "they advance out of control, but meet no enemy".to_owned()
                    }
                    None => "they are held in hand".to_owned(),
                };
                let officers = counted(officers, "officer");
                format!(
                    "{} roll {die} against {officers}: {result}.",
                    say.unit(unit)
                )
            }
        }
    }
}

/// A scenario, as the source of names.
#[derive(Clone, Copy)]
pub(super) struct Narrator<'a>(pub(super) &'a Linked<Twtud>);

impl<'a> Narrator<'a> {
    fn unit(self, unit: UnitIx) -> &'a str {
        &self.0.world.units[unit].name
    }

    fn side(self, side: SideIx) -> &'a str {
        &self.0.world.sides[side].name
    }

    fn place(self, at: LocationIx) -> &'a str {
        &self.0.board.locations[at].name
    }

    pub(super) fn general(self, general: GeneralIx) -> &'a str {
        &self.0.rules.generals.all[general].name
    }

    /// What a card is played on, as "on X".
    pub(super) fn aim(self, Casting { player, card, aim }: Casting) -> String {
        let side = self.0.rules.deck.cards[card]
            .target
            .side(player, &self.0.world);
        match aim {
            Some(Aim::Unit(unit)) => format!("on {}", self.unit(unit)),
            Some(Aim::General(general)) => format!("on {}", self.general(general)),
            Some(Aim::Location(at)) => format!("on {} at {}", self.side(side), self.place(at)),
            None => format!("on {}", self.side(side)),
        }
    }

    /// "2 bases and 1 officer". A part that is 0 is left out, unless `is_whole`.
    fn strength(
        self,
        unit: UnitIx,
        Strength { bases, officers }: Strength,
        is_whole: bool,
    ) -> String {
        let is_guns = self.0.stats[unit].arm == Arm::Guns;
        let noun = if is_guns { "gunner" } else { "base" };
        let bases = (bases > 0 || officers == 0).then(|| counted(bases, noun));
        let officers =
            (officers > 0 || (is_whole && !is_guns)).then(|| counted(officers, "officer"));
        list(bases.into_iter().chain(officers))
    }

    /// The size of a change, and what it leaves.
    fn toll(
        self,
        Toll {
            unit,
            before,
            after,
            ..
        }: Toll,
    ) -> (String, String) {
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
                let place = if is_together {
                    "at his side"
                } else {
                    "at another location"
                };
                format!(
                    "{} tries to activate {}, {place}",
                    self.general(chief),
                    self.general(general)
                )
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
                format!(
                    "{} {verb} {}",
                    names(&self.0.world, roll.units()),
                    self.unit(volley.target)
                )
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
                let terms = nerve
                    .0
                    .iter()
                    .zip(Nerve::REASONS)
                    .filter(|(term, _)| **term != 0);
                let terms: String = terms
                    .map(|(term, reason)| format!(" {term:+} for {reason}"))
                    .collect();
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
            format!(
                "{}{}{}",
                share.count,
                officers.unwrap_or_default(),
                scale.unwrap_or_default()
            )
        };
        let sum = volley
            .shares
            .iter()
            .map(term)
            .collect::<Vec<_>>()
            .join(" + ");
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
        let first = if has_yielded {
            format!(" {attacker} gave up going first to be sure of it.")
        } else {
            String::new()
        };
        format!(
            "Roll for Fate: {attacker} {}, {defender} {}. A card for {gainers}.{first}",
            dice[0], dice[1]
        )
    }

    fn deal(self, side: SideIx) -> String {
        let rules = &self.0.rules;
        let generals = rules
            .generals
            .of_side(side)
            .filter(|(_, general)| general.brings_cards());
        let abilities =
            list(generals.map(|(_, general)| format!("{} for {}", general.ability, general.name)));
        let cards = counted(rules.opening_hand(side), "card");
        format!(
            "Opening hand for {}: {cards}, {abilities}.",
            self.side(side)
        )
    }

    fn flight(self, toll: Toll, verdict: Verdict, to: Option<LocationIx>) -> String {
        let (name, (loss, left)) = (self.unit(toll.unit), self.toll(toll));
        let verb = if verdict == Verdict::Rout {
            "rout"
        } else {
            "are repulsed"
        };
        match to {
            Some(to) => format!(
                "{name} {verb} to {} and lose {loss} as prisoners, {left}.",
                self.place(to)
            ),
            None if toll.after.bases == 0 => {
                format!("{name} {verb}, lose {loss} as prisoners, {left}.")
            }
            None => format!(
                "{name} {verb}, cannot leave {}, and surrender.",
                self.place(toll.at)
            ),
        }
    }
}
