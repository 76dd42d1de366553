//! How each of TWTUD's events reads in a log, and what it shows on the map.

use sandtable_model::Linked;
use sandtable_model::systems::twtud::{Aim, Twtud};

use super::cards::Casting;
use super::event::{Event, Fare, Take, Toll, Waste};
use super::fire::{Fray, Volley};
use super::morale::Verdict;
use super::narrator::Narrator;
use super::roll::Test;
use crate::event::Describe;
use crate::wording::count;
use crate::{Mark, Tally};

#[rustfmt::skip]
pub(super) const KINDS: &[&str] = &[
    "ability", "activation", "active", "advance", "card", "charge", "close-combat", "deal",
    "discard", "draw", "engage", "fate", "fire", "free-move", "halt", "join", "loss", "morale",
    "move", "order", "pair", "phase", "recovery", "repulse", "reshuffle", "ride", "rout", "scoot",
    "skirmish", "support",
];

impl Describe<Twtud> for Event {
    fn kind(&self) -> &'static str {
        match self {
            Self::Dealt(_) => "deal",
            Self::FateRolled { .. } => "fate",
            Self::Drew(..) | Self::NothingToDraw(_) => "draw",
            Self::Reshuffled(_) => "reshuffle",
            Self::Discarded(..) => "discard",
            Self::Played(..) => "card",
            Self::Hastened(..) | Self::Spurred(..) => "free-move",
            Self::AbilityChanged { .. } => "ability",
            Self::BroughtOn(..) => "arrival",
            Self::OrdersBegan(_) | Self::OrdersEnded(_) => "phase",
            Self::Rolled(roll, _) => match &roll.test {
                Test::Activation { .. } => "activation",
                Test::Order { .. } => "order",
                Test::Volley(Volley {
                    fray: Fray::Skirmish,
                    ..
                }) => "skirmish",
                Test::Volley(Volley {
                    fray: Fray::Firefight,
                    ..
                }) => "fire",
                Test::Volley(_) => "close-combat",
                Test::Morale { .. } => "morale",
            },
            Self::Activated(..) => "active",
            Self::Rode { .. } => "ride",
            Self::Marched(..) => "move",
            Self::Engaged(..) => "engage",
            Self::Paired(..) => "pair",
            Self::Joined(..) => "join",
            Self::Supported(..) => "support",
            Self::Scooted(..) => "scoot",
            Self::StrengthChanged(toll) if toll.is_loss() => "loss",
            Self::StrengthChanged(_) => "recovery",
            Self::Halted(_) => "halt",
            Self::GaveWay {
                verdict: Verdict::Rout,
                ..
            } => "rout",
            Self::GaveWay { .. } => "repulse",
            Self::Charged(..) => "charge",
            Self::AdvanceTested { .. } => "advance",
        }
    }

    fn text(&self, scenario: &Linked<Twtud>) -> String {
        let (say, cards) = (Narrator(scenario), &scenario.rules.deck.cards);
        let free_moves = |moves| count(moves, "free move", "free moves");
        match *self {
            Self::Dealt(side) => say.deal(side),
            Self::FateRolled { dice, has_yielded } => say.fate_roll(dice, has_yielded),
            Self::Drew(side, card) => {
                format!("“{}” is drawn by {}.", cards[card].name, say.side(side))
            }
            Self::NothingToDraw(side) => format!("No card is left for {} to draw.", say.side(side)),
            Self::Reshuffled(discards) => format!(
                "The deck is shuffled with {}.",
                count(discards, "discard", "discards")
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
                count(orders, "order", "orders")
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
            Self::Marched(unit, ref path, fare) => {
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
                let officers = count(officers, "officer", "officers");
                format!(
                    "{} roll {die} against {officers}: {result}.",
                    say.unit(unit)
                )
            }
        }
    }

    fn marks(&self, _: &Linked<Twtud>) -> Vec<Mark> {
        let loss = |toll: Toll, left: u32| {
            let bases = toll.before.bases.saturating_sub(left);
            if bases == 0 {
                Mark::Unit(toll.unit)
            } else {
                Mark::Loss(toll.unit, toll.at.into(), bases)
            }
        };
        match *self {
            Self::Rolled(ref roll, take) => {
                let at = roll.at.into();
                let place = match &roll.test {
                    _ if take != Take::First => Mark::Place(at),
                    Test::Volley(volley) if volley.fray == Fray::CloseCombat => {
                        Mark::Attack(at, at)
                    }
                    Test::Volley(_) => Mark::Fire(at, at),
                    _ => Mark::Place(at),
                };
                roll.units().map(Mark::Unit).chain([place]).collect()
            }
            Self::Marched(unit, ref path, _) => {
                vec![Mark::Move(unit, path.iter().map(|&at| at.into()).collect())]
            }
            Self::StrengthChanged(toll) => vec![loss(toll, toll.after.bases)],
            Self::GaveWay { toll, to: None, .. } => vec![loss(toll, 0)],
            Self::GaveWay {
                toll, to: Some(to), ..
            } => {
                vec![
                    loss(toll, toll.after.bases),
                    Mark::Move(toll.unit, vec![toll.at.into(), to.into()]),
                ]
            }
            Self::Rode { from, to, .. } => vec![Mark::Place(from.into()), Mark::Place(to.into())],
            Self::Played(
                Casting {
                    aim: Some(Aim::Location(at)),
                    ..
                },
                _,
            ) => vec![Mark::Place(at.into())],
            Self::BroughtOn(unit, at) | Self::Engaged(unit, at) | Self::Scooted(unit, at) => {
                vec![Mark::Unit(unit), Mark::Place(at.into())]
            }
            Self::Paired(unit, other)
            | Self::Joined(unit, other)
            | Self::Supported(unit, other)
            | Self::Charged(unit, other) => vec![Mark::Unit(unit), Mark::Unit(other)],
            Self::Played(
                Casting {
                    aim: Some(Aim::Unit(unit)),
                    ..
                },
                _,
            )
            | Self::Hastened(unit, _)
            | Self::Halted(unit)
            | Self::AdvanceTested { unit, .. } => vec![Mark::Unit(unit)],
            _ => Vec::new(),
        }
    }

    fn tally(&self, scenario: &Linked<Twtud>) -> Option<Tally> {
        let Self::Played(Casting { card, .. }, _) = *self else {
            return None;
        };
        Some(Tally {
            list: "Cards played",
            entry: scenario.rules.deck.cards[card].name.clone(),
        })
    }
}
