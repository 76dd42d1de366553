//! Events that can never happen, do nothing, or leave rules that cannot be played by.

use sandtable_model::codes::{BAD_CHANGE, CYCLE};
use sandtable_model::paths::{EVENT, SCENARIO};
use sandtable_model::{EventIx, KeyPath, Never, Problems, Scenario, World};

use crate::codes;

pub(super) fn check(scenario: &Scenario, problems: &mut Problems) {
    let world = scenario.world();
    for (event, listed) in world
        .events
        .iter_enumerated()
        .filter(|(_, listed)| listed.is_listed)
    {
        match &listed.soonest {
            Err(never) => impossible(event, never, world, problems),
            Ok(_) => idle(event, world, problems),
        }
    }
    if !problems.has_errors() {
        rules_in_force(scenario, problems);
    }
}

fn path(event: EventIx, world: &World) -> KeyPath {
    SCENARIO.events.key(&world.events[event].id)
}

fn blame(event: EventIx, never: &Never, world: &World) -> KeyPath {
    never
        .key
        .iter()
        .fold(path(event, world), |path, key| path.key(key))
}

/// An event that waits for an impossible one is only its echo. A circle is reported at its first.
fn impossible(event: EventIx, never: &Never, world: &World, problems: &mut Problems) {
    let (id, at) = (&world.events[event].id, blame(event, never, world));
    let reason = |event: EventIx| world.events[event].soonest.as_ref().err();
    if never.waits_for.is_none() {
        let message = format!("`{id}` can never happen: {}", never.why);
        let futile = codes::IMPOSSIBLE_EVENT
            .at(at, message)
            .help("change the condition, or remove the event");
        let causes = [
            path(event, world),
            SCENARIO.turns.path(),
            SCENARIO.start.path(),
            KeyPath::of(["forces"]),
        ];
        return problems.report(
            causes
                .into_iter()
                .fold(futile, |futile, cause| futile.given(cause)),
        );
    }
    let awaited = std::iter::successors(never.waits_for, |&other| reason(other)?.waits_for);
    let others = Vec::from_iter(
        awaited
            .take(world.events.len())
            .take_while(|&other| other != event),
    );
    let last = others.last().map_or(Some(never), |&last| reason(last));
    if last.and_then(|last| last.waits_for) != Some(event)
        || others.iter().any(|&other| other < event)
    {
        return;
    }
    let steps = others
        .iter()
        .map(|&other| format!("`{}`, which waits for ", world.events[other].id));
    let message = format!(
        "`{id}` can never happen: it waits for {}`{id}`",
        String::from_iter(steps)
    );
    let others = others
        .iter()
        .filter_map(|&other| Some(blame(other, reason(other)?, world)));
    let cycle = others.fold(CYCLE.at(at, message), |cycle, at| {
        cycle.related(at, "part of the circle")
    });
    problems.report(cycle.help("let one of them wait for something else"));
}

fn idle(event: EventIx, world: &World, problems: &mut Problems) {
    let (listed, at) = (&world.events[event], path(event, world));
    let id = &listed.id;
    let victories = world.victory.conditions.iter().map(|victory| &victory.when);
    let mut conditions = (world.events.iter().map(|other| &other.when))
        .chain(world.plans.iter().map(|plan| &plan.when))
        .chain(victories);
    let mut moments = world.units.iter().flat_map(|unit| {
        [
            unit.leaves_on,
            unit.arrives.and_then(|arrival| arrival.event),
        ]
    });
    let does_something = listed.news.is_some()
        || listed.affects_system
        || world.varies_with(event)
        || !listed.effects(world).is_empty()
        || conditions.any(|when| when.events().any(|awaited| awaited == event))
        || moments.any(|awaited| awaited == Some(event));
    let warning = match listed.lasts {
        _ if !does_something => codes::IDLE_EVENT
            .at(at.clone(), format!("`{id}` does nothing, and nothing waits for it"))
            .help("give it `news` or an effect such as `set`, or name it in an `arrives` or an `after`"),
        Some(_) if listed.changes.is_empty() && !listed.affects_system => codes::IDLE_EVENT
            .at(at.clone(), format!("`{id}` says how long it lasts, but sets nothing"))
            .help("`lasts_turns` and `lasts_minutes` are for the values of `set`: add those, or remove it"),
        _ => return,
    };
    // What waits for it may have been left out for a mistake of its own.
    let causes = ["scenario", "forces", "map", "setup", "orders"].map(|stem| KeyPath::of([stem]));
    problems.report(
        causes
            .into_iter()
            .fold(warning.on_key(), |warning, cause| warning.given(cause)),
    );
}

/// Links the scenario under each event that sets values. A rule that ties values together ties
/// two, so trying each two events that set such values covers every combination.
fn rules_in_force(scenario: &Scenario, problems: &mut Problems) {
    let (world, fields) = (scenario.world(), scenario.system().fields());
    let is_tied = |&event: &EventIx| {
        let mut changes = world.events[event].changes.iter();
        changes.any(|change| fields.at(&change.key).is_some_and(|field| field.is_tied))
    };
    let possible = world
        .events
        .keys()
        .filter(|&event| world.soonest(Some(event)).is_some());
    let setting = Vec::from_iter(possible.filter(|&event| !world.events[event].changes.is_empty()));
    let tied = Vec::from_iter(setting.iter().copied().filter(is_tied));
    let pairs = tied
        .iter()
        .flat_map(|&first| tied.iter().map(move |&second| vec![first, second]));
    let trials = setting
        .iter()
        .map(|&event| vec![event])
        .chain(pairs.filter(|pair| pair[0] != pair[1]));
    for in_force in trials {
        let set = |event: EventIx| path(event, world).key(EVENT.set);
        if in_force
            .iter()
            .any(|&event| problems.is_damaged(&set(event)))
        {
            continue;
        }
        let Err(fault) = scenario.under(&in_force, &|_| false) else {
            continue;
        };
        let id = |event: EventIx| &world.events[event].id;
        problems.report(match in_force[..] {
            [first, second] => BAD_CHANGE
                .at(
                    set(second),
                    format!(
                        "while `{}` and `{}` are both in force, {}",
                        id(first),
                        id(second),
                        fault.message
                    ),
                )
                .related(set(first), "the other event")
                .on_key()
                .help("let each of the two set both of those keys"),
            _ => {
                let message = format!("while `{}` is in force, {}", id(in_force[0]), fault.message);
                let misfit = BAD_CHANGE.at(set(in_force[0]), message).on_key();
                misfit.help(fault.help.unwrap_or_else(|| "set other values".to_owned()))
            }
        });
    }
}
