//! What can be told of events without playing: the order in which they are tested, and the first
//! turn in which each could happen. Where it is in doubt, an event counts as possible.

use std::ops::RangeInclusive;

use crate::{
    Clause, EventIx, List, Never, Participation, Percent, ScenarioEvent, Turn, UnitIx, When, World,
};

/// Works out which events can happen and which units come into play. Each depends on the other.
pub(super) fn settle(world: &mut World, participation: &dyn Fn(UnitIx, &World) -> Participation) {
    world.event_order = order(&world.events);
    let mut timed = List::new();
    loop {
        for unit in world.units.keys() {
            world.units[unit].participation = participation(unit, world);
        }
        time_events(world);
        let soonest: List<EventIx, _> = world
            .events
            .keys()
            .map(|event| world.soonest(Some(event)))
            .collect();
        if soonest == std::mem::replace(&mut timed, soonest.clone()) {
            return;
        }
    }
}

/// Each event comes after those that it speaks of, so that `unless` sees this turn's outcome.
fn order(events: &List<EventIx, ScenarioEvent>) -> Vec<EventIx> {
    let mut is_met: List<EventIx, bool> = vec![false; events.len()].into();
    let mut order = Vec::with_capacity(events.len());
    let mut waiting = Vec::from_iter(events.keys().rev().map(|event| (event, false)));
    while let Some((event, is_ready)) = waiting.pop() {
        if is_ready {
            order.push(event);
        } else if !std::mem::replace(&mut is_met[event], true) {
            waiting.push((event, true));
            waiting.extend(events[event].when.events().map(|earlier| (earlier, false)));
        }
    }
    order
}

/// Starts from no event being possible, so that events that wait on each other stay so.
fn time_events(world: &mut World) {
    for event in &mut world.events {
        event.soonest = Err(never("when", String::new()));
    }
    let mut is_changing = true;
    while std::mem::take(&mut is_changing) {
        for event in world.event_order.clone() {
            let listed = &world.events[event];
            let soonest = match listed.chance {
                Some(Percent(0)) => Err(never("chance_percent", "its chance is 0".to_owned())),
                _ => listed
                    .when
                    .turns(world)
                    .map(|turns| *turns.start())
                    .map_err(|mut never| {
                        never.key.insert(0, "when");
                        never
                    }),
            };
            is_changing |= soonest.as_ref().ok() != listed.soonest.as_ref().ok();
            world.events[event].soonest = soonest;
        }
    }
}

fn never(key: &'static str, why: String) -> Never {
    Never {
        key: vec![key],
        why,
        waits_for: None,
    }
}

impl When {
    /// The turns outside which it cannot hold, or why it never can.
    pub fn turns(&self, world: &World) -> Result<RangeInclusive<Turn>, Never> {
        let (mut first, mut last) = (Turn::FIRST, world.turns);
        let mut deadline = format!("the last turn is {last}");
        let mut latest_start = None;
        for clause in &self.clauses {
            let (from, to) = clause.turns(self, world)?.into_inner();
            if from > first {
                (first, latest_start) = (from, Some(clause));
            }
            if to < last {
                (last, deadline) = (
                    to,
                    format!("`{}` allows it only until turn {to}", clause.key()),
                );
            }
        }
        match latest_start.or(self.clauses.first()) {
            Some(clause) if first > last => Err(never(
                clause.key(),
                format!("it waits until turn {first}, but {deadline}"),
            )),
            _ => Ok(first..=last),
        }
    }
}

impl Clause {
    fn turns(&self, whole: &When, world: &World) -> Result<RangeInclusive<Turn>, Never> {
        let (calendar, from) = (&world.calendar, |turn: Turn| turn..=Turn(u32::MAX));
        let refuse = |why: String| Err(never(self.key(), why));
        let after = |event: EventIx| {
            world.soonest(Some(event)).ok_or_else(|| Never {
                waits_for: Some(event),
                ..never(
                    self.key(),
                    format!("it waits for `{}`", world.events[event].id),
                )
            })
        };
        let comes_on = |unit: UnitIx| match &world.units[unit] {
            unit if let Some(event) = unit.arrives.and_then(|arrival| arrival.event) => {
                after(event).map(Some)
            }
            unit => Ok(unit
                .participation
                .absence()
                .is_none()
                .then_some(Turn::FIRST)),
        };
        let ends_before = |time| {
            whole.clauses.iter().find_map(|other| match *other {
                Self::ByTime(deadline) if deadline < time => Some(deadline),
                _ => None,
            })
        };
        Ok(match *self {
            Self::FromTurn(turn) => from(turn),
            Self::ByTurn(turn) => Turn::FIRST..=turn,
            Self::FromTime(time) if let Some(end) = calendar.end.filter(|&end| end < time) => {
                return refuse(format!(
                    "it waits until {time}, but the battle ends at {end}"
                ));
            }
            Self::FromTime(time) if let Some(deadline) = ends_before(time) => {
                return refuse(format!(
                    "it waits until {time}, but `by_time` is {deadline}"
                ));
            }
            Self::FromTime(time) => from(calendar.turn_at(time).unwrap_or(Turn::FIRST)),
            Self::ByTime(time)
                if let Some(start) = calendar.start.filter(|&start| time < start) =>
            {
                return refuse(format!("{time} is before the battle starts, at {start}"));
            }
            Self::ByTime(time) => match calendar.turn_at(time + crate::Seconds(1)) {
                Some(late) => Turn::FIRST..=Turn(late.0 - 1),
                None => from(Turn::FIRST),
            },
            Self::Holds(_, objective) if world.objectives[objective].exit_for.is_some() => {
                return refuse(format!(
                    "`{}` is an exit, which nobody holds",
                    world.objectives[objective].id
                ));
            }
            Self::Enters(side, region) => {
                let region = &world.regions[region];
                let is_inside = |&unit: &UnitIx| {
                    world.units[unit]
                        .at
                        .is_some_and(|at| region.extent.holds(at))
                };
                let is_closed = world
                    .surely_closed(side, world.turns)
                    .any(|closed| closed.id == region.id);
                match region.until_event {
                    _ if !is_closed || world.sides[side].units.iter().any(is_inside) => {
                        from(Turn::FIRST)
                    }
                    Some(event) => from(after(event)?),
                    None => {
                        return refuse(format!(
                            "`{}` stays closed to `{}`",
                            region.id, world.sides[side].id
                        ));
                    }
                }
            }
            Self::UnitLost(unit) => match comes_on(unit)? {
                Some(turn) => from(turn),
                None => return refuse(format!("`{}` never comes into play", world.units[unit].id)),
            },
            Self::FormationLost(formation) => {
                let (id, units) = (
                    &world.formations[formation].id,
                    world.units_under(formation),
                );
                let starts = Vec::from_iter(units.into_iter().map(comes_on));
                match starts.iter().flatten().flatten().min() {
                    Some(&turn) => from(turn),
                    None if starts.is_empty() => return refuse(format!("`{id}` has no units")),
                    None => {
                        starts.into_iter().try_for_each(|start| start.map(drop))?;
                        return refuse(format!("no unit of `{id}` ever comes into play"));
                    }
                }
            }
            Self::After(event, turns, time) => {
                let turns = turns.0.max(calendar.turns_in(time).unwrap_or(0));
                from(after(event)? + crate::Turns(turns))
            }
            Self::Any(ref choices) => {
                let choices = Vec::from_iter(choices.iter().map(|choice| choice.turns(world)));
                let possible = || choices.iter().flatten();
                let first = possible().map(|turns| *turns.start()).min();
                match first.zip(possible().map(|turns| *turns.end()).max()) {
                    Some((first, last)) => first..=last,
                    None => {
                        let mut reasons = choices.iter().filter_map(|choice| choice.as_ref().err());
                        let waits_for = reasons.find_map(|reason| reason.waits_for);
                        let why = "none of its choices can hold".to_owned();
                        return Err(Never {
                            waits_for,
                            ..never(self.key(), why)
                        });
                    }
                }
            }
            Self::Unless(ref exception) => match exception.clauses[..] {
                [Self::FromTurn(turn)] => Turn::FIRST..=Turn(turn.0 - 1),
                [Self::ByTurn(turn)] => from(turn.next()),
                ref all
                    if !all.is_empty()
                        && all.iter().all(|clause| whole.clauses.contains(clause)) =>
                {
                    return refuse(
                        "`unless` forbids what the rest of the condition asks for".to_owned(),
                    );
                }
                _ => from(Turn::FIRST),
            },
            Self::Holds(..) | Self::EnemyLosses(..) => from(Turn::FIRST),
        })
    }
}
