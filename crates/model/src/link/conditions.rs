//! Linking conditions.

use super::Ids;
use super::calendar::require_clock;
use super::names::find_unit;
use crate::clock::TimeSource;
use crate::key_path::At;
use crate::source::condition::{Clauses, Condition};
use crate::{Clause, Problems, Seconds, SideIx, When, World, codes};

/// Links the condition at `at`, whose side is `outer` unless it names one. A clause at fault is
/// left out.
pub(super) fn link(
    source: &Condition,
    at: At<'_>,
    outer: Option<SideIx>,
    world: &World,
    ids: &Ids,
    problems: &mut Problems,
) -> When {
    let own = &source.clauses;
    let side = match &own.side {
        Some(side) => ids.sides.find(side, at.key("side"), problems),
        None => outer,
    };
    let mut clauses = of_time(own, at, world, problems);
    clauses.extend(of_side(own, at, side, ids, problems));
    let unit = own.unit_lost.as_ref();
    let unit = unit.and_then(|unit| find_unit(unit, at.key("unit_lost"), false, world, problems));
    clauses.extend(unit.map(Clause::UnitLost));
    let formation = own.formation_lost.as_ref();
    let formation =
        formation.and_then(|id| ids.formations.find(id, at.key("formation_lost"), problems));
    clauses.extend(formation.map(Clause::FormationLost));
    clauses.extend(after(own, at, world, ids, problems));

    let mut inner = |source, at: At<'_>| {
        let when = link(source, at, side, world, ids, problems);
        require_clause(&when, at, problems);
        when
    };
    if let Some(choices) = &source.any {
        let choices = choices.iter().enumerate();
        let choices = choices.map(|(index, choice)| inner(choice, at.key("any").index(index)));
        clauses.push(Clause::Any(choices.collect()));
    }
    if let Some(exception) = &source.unless {
        clauses.push(Clause::Unless(inner(exception, at.key("unless"))));
    }
    When { clauses }
}

/// Reports a condition that is written and asks for nothing.
pub(super) fn require_clause(when: &When, at: At<'_>, problems: &mut Problems) {
    if when.clauses.is_empty() {
        let empty = codes::INCOMPLETE_ENTRY.at(at, "this condition asks for nothing");
        problems.report(
            empty.help("add a clause such as `from_turn`, `holds` or `after`, or remove it"),
        );
    }
}

fn of_time(source: &Clauses, at: At<'_>, world: &World, problems: &mut Problems) -> Vec<Clause> {
    let mut time = |time: &Option<TimeSource>, key| {
        let time = time.as_ref()?;
        require_clock(&world.calendar, at.key(key), problems)?;
        time.link(at.key(key), problems)
    };
    let clauses = [
        source.from_turn.map(Clause::FromTurn),
        source.by_turn.map(Clause::ByTurn),
        time(&source.from_time, "from_time").map(Clause::FromTime),
        time(&source.by_time, "by_time").map(Clause::ByTime),
    ];
    clauses.into_iter().flatten().collect()
}

fn of_side(
    source: &Clauses,
    at: At<'_>,
    side: Option<SideIx>,
    ids: &Ids,
    problems: &mut Problems,
) -> Vec<Clause> {
    let holds = ids
        .objectives
        .find_all(&source.holds, at.key("holds"), problems);
    let region = source.enters.as_ref();
    let region = region.and_then(|region| ids.regions.find(region, at.key("enters"), problems));
    let Some(side) = side else {
        let keys = [
            ("holds", !source.holds.is_empty()),
            (
                "enemy_losses_percent",
                source.enemy_losses_percent.is_some(),
            ),
            ("enters", source.enters.is_some()),
        ];
        if let Some((key, _)) = keys.into_iter().find(|&(_, is_given)| is_given) {
            let whose = codes::INCOMPLETE_ENTRY
                .at(at.key(key), format!("`{key}` does not say of which side"));
            // The side that a condition round this one names may be the mistake.
            let whose = at.ancestors().into_iter().fold(whose, |whose, outer| {
                whose.given(outer.key("side")).given(outer.key("winner"))
            });
            problems.report(whose.on_key().help("add `side` to the condition"));
        }
        return Vec::new();
    };
    let holds = holds
        .into_iter()
        .map(|objective| Clause::Holds(side, objective));
    let losses = source
        .enemy_losses_percent
        .map(|share| Clause::EnemyLosses(side, share));
    holds
        .chain(losses)
        .chain(region.map(|region| Clause::Enters(side, region)))
        .collect()
}

fn after(
    source: &Clauses,
    at: At<'_>,
    world: &World,
    ids: &Ids,
    problems: &mut Problems,
) -> Option<Clause> {
    let Some(event) = &source.after else {
        let delays = [
            ("delay_turns", source.delay_turns.is_some()),
            ("delay_minutes", source.delay_minutes.is_some()),
        ];
        let (key, _) = delays.into_iter().find(|&(_, is_given)| is_given)?;
        let adrift =
            codes::INCOMPLETE_ENTRY.at(at.key(key), format!("`{key}` does not say after what"));
        let adrift = adrift.given(at.key("after")).on_key();
        problems.report(adrift.help("add `after`, with the id of an event"));
        return None;
    };
    let event = ids.events.find(event, at.key("after"), problems)?;
    if source.delay_minutes.is_some() {
        require_clock(&world.calendar, at.key("delay_minutes"), problems)?;
    }
    let time = source.delay_minutes.map_or(Seconds(0), Into::into);
    Some(Clause::After(
        event,
        source.delay_turns.unwrap_or_default(),
        time,
    ))
}
