//! Conditions, linked. One language serves events, plans and victory.

use crate::{
    EventIx, FormationIx, ObjectiveIx, Percent, Seconds, SideIx, Time, Turn, Turns, UnitIx, World,
    counted,
};

/// A state of affairs. It holds when every clause does, and so always if it has none.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct When {
    /// What must all be so.
    pub clauses: Vec<Clause>,
}

/// One thing that a [`When`] asks for. A later release may add more.
#[derive(Clone, Debug, PartialEq)]
pub enum Clause {
    /// The turn is this one or later.
    FromTurn(Turn),
    /// The turn is this one or earlier.
    ByTurn(Turn),
    /// The time is this or later.
    FromTime(Time),
    /// The time is this or earlier.
    ByTime(Time),
    /// The side holds the objective.
    Holds(SideIx, ObjectiveIx),
    /// The side's enemies have lost this share of their strength.
    EnemyLosses(SideIx, Percent),
    /// The side has a unit in the region with this index in [`World::regions`].
    Enters(SideIx, usize),
    /// The unit is destroyed.
    UnitLost(UnitIx),
    /// All of the formation's units that take part are destroyed.
    FormationLost(FormationIx),
    /// The event first happened at least so many turns, and so much time, ago.
    After(EventIx, Turns, Seconds),
    /// One of these holds.
    Any(Vec<When>),
    /// This does not hold.
    Unless(When),
}

impl When {
    /// Its clauses, and those of the conditions within it.
    pub fn all_clauses(&self) -> Vec<&Clause> {
        let mut all = Vec::from_iter(&self.clauses);
        let mut next = 0;
        while let Some(clause) = all.get(next) {
            match clause {
                Clause::Any(choices) => all.extend(choices.iter().flat_map(|when| &when.clauses)),
                Clause::Unless(when) => all.extend(&when.clauses),
                _ => {}
            }
            next += 1;
        }
        all
    }

    /// The events that it speaks of.
    pub fn events(&self) -> impl Iterator<Item = EventIx> {
        self.all_clauses()
            .into_iter()
            .filter_map(|clause| match clause {
                Clause::After(event, ..) => Some(*event),
                _ => None,
            })
    }

    /// It in words that can follow "when".
    pub fn describe(&self, world: &World) -> String {
        let (mut phrases, mut rest) = (Vec::new(), &self.clauses[..]);
        while let [clause, after @ ..] = rest {
            let period = after.first().and_then(|next| clause.until(next));
            rest = &after[usize::from(period.is_some())..];
            phrases.push(period.unwrap_or_else(|| match clause {
                Clause::Any(_) if self.clauses.len() > 1 => format!("({})", clause.describe(world)),
                _ => clause.describe(world),
            }));
        }
        phrases.join(" and ")
    }
}

impl Clause {
    /// The key that the files give it.
    pub fn key(&self) -> &'static str {
        match self {
            Self::FromTurn(_) => "from_turn",
            Self::ByTurn(_) => "by_turn",
            Self::FromTime(_) => "from_time",
            Self::ByTime(_) => "by_time",
            Self::Holds(..) => "holds",
            Self::EnemyLosses(..) => "enemy_losses_percent",
            Self::Enters(..) => "enters",
            Self::UnitLost(_) => "unit_lost",
            Self::FormationLost(_) => "formation_lost",
            Self::After(..) => "after",
            Self::Any(_) => "any",
            Self::Unless(_) => "unless",
        }
    }

    /// It in words that can follow "when".
    pub fn describe(&self, world: &World) -> String {
        let name = |side: SideIx| &world.sides[side].name;
        let enclosed = |when: &When| match when.clauses.len() {
            1 => when.describe(world),
            _ => format!("({})", when.describe(world)),
        };
        match *self {
            Self::FromTurn(turn) => format!("it is turn {turn} or later"),
            Self::ByTurn(turn) => format!("it is turn {turn} or earlier"),
            Self::FromTime(time) => format!("it is {time} or later"),
            Self::ByTime(time) => format!("it is {time} or earlier"),
            Self::Holds(side, objective) => {
                format!(
                    "{} is held by {}",
                    world.objectives[objective].name,
                    name(side)
                )
            }
            Self::EnemyLosses(side, share) => match world.sides.len() {
                2 => format!(
                    "the losses of {} reach {}%",
                    name(world.side_after(side)),
                    share.0
                ),
                _ => format!("the enemies of {} have lost {}%", name(side), share.0),
            },
            Self::Enters(side, region) => {
                format!(
                    "a unit of {} is in {}",
                    name(side),
                    world.regions[region].name
                )
            }
            Self::UnitLost(unit) => format!("{} is lost", world.unit_name(unit)),
            Self::FormationLost(formation) => {
                format!("all of {} is lost", world.formation_name(formation))
            }
            Self::After(event, turns, time) => {
                let turns = (turns.0 > 0).then(|| counted(turns.0, "turn"));
                let time = (time.0 > 0).then(|| time.to_string());
                let delay = Vec::from_iter(turns.into_iter().chain(time)).join(" and ");
                let event = &world.events[event].name;
                match delay.is_empty() {
                    true => format!("“{event}” has happened"),
                    false => format!("“{event}” happened at least {delay} ago"),
                }
            }
            Self::Any(ref choices) => {
                format!(
                    "either {}",
                    Vec::from_iter(choices.iter().map(enclosed)).join(" or ")
                )
            }
            Self::Unless(ref when) => {
                let simple = if let [only] = &when.clauses[..] {
                    only.denied(world)
                } else {
                    None
                };
                simple.unwrap_or_else(|| format!("it is not so that {}", enclosed(when)))
            }
        }
    }

    /// It and the next clause as one period, if they are a period's two ends.
    fn until(&self, next: &Self) -> Option<String> {
        Some(match (self, next) {
            (Self::FromTurn(from), Self::ByTurn(by)) if from == by => format!("it is turn {from}"),
            (Self::FromTurn(from), Self::ByTurn(by)) => {
                format!("it is one of turns {from} to {by}")
            }
            (Self::FromTime(from), Self::ByTime(by)) => format!("it is from {from} to {by}"),
            _ => return None,
        })
    }

    /// Its opposite in words, where that is as simple.
    fn denied(&self, world: &World) -> Option<String> {
        Some(match *self {
            Self::FromTurn(turn) => format!("it is before turn {turn}"),
            Self::ByTurn(turn) => format!("it is after turn {turn}"),
            Self::FromTime(time) => format!("it is before {time}"),
            Self::ByTime(time) => format!("it is after {time}"),
            Self::Holds(side, objective) => format!(
                "{} is not held by {}",
                world.objectives[objective].name, world.sides[side].name
            ),
            Self::Enters(side, region) => format!(
                "no unit of {} is in {}",
                world.sides[side].name, world.regions[region].name
            ),
            Self::UnitLost(unit) => format!("{} is not lost", world.unit_name(unit)),
            Self::After(event, Turns(0), Seconds(0)) => {
                format!("“{}” has not happened", world.events[event].name)
            }
            _ => return None,
        })
    }
}
