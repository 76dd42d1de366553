//! Units that never come into play. A whole formation or side of them is one mistake.

use std::collections::BTreeMap;

use sandtable_model::paths::{DECK, FORCES, MAP, SCENARIO, SETUP};
use sandtable_model::{
    Absence, FormationIx, KeyPath, List, Position, Problem, Problems, SideIx, Unit, UnitIx, World,
};

use super::timetable::late_arrival;
use crate::codes;

/// The largest body of troops round a unit of which none comes into play.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Body {
    Side(SideIx),
    Formation(FormationIx),
    Unit(UnitIx),
}

/// For each unit that never comes into play, the value that its warning points at.
pub(crate) type Absentees = BTreeMap<UnitIx, KeyPath>;

pub(crate) fn comes_into_play(unit: &Unit) -> bool {
    unit.participation.absence().is_none()
}

/// Whether a side has units, and none of them ever comes into play.
pub(crate) fn is_absent(side: SideIx, world: &World) -> bool {
    let units = &world.sides[side].units;
    !units.is_empty()
        && !units
            .iter()
            .any(|&unit| comes_into_play(&world.units[unit]))
}

/// `explain` gives the warning for one unit by itself.
pub(crate) fn check(
    world: &World,
    explain: impl Fn(UnitIx, Absence) -> Problem,
    problems: &mut Problems,
) -> Absentees {
    let mut absentees = Absentees::new();
    for (body, units) in bodies(world) {
        // A unit with no place is the commonest cause, and so stands for the rest.
        let unplaced = units.iter().find(|(_, why)| *why == Absence::NoPlace);
        let &(unit, absence) = unplaced.unwrap_or(&units[0]);
        let warning = explain(unit, absence)
            .given(FORCES.units.key(&world.units[unit].id))
            .given(SCENARIO.turns.path());
        let warning = given_what_brings_on(warning);
        let warning = widen(warning, body, units.len(), world);
        absentees.extend(units.iter().map(|&(unit, _)| (unit, warning.path.clone())));
        problems.report(warning);
    }
    absentees
}

/// Whatever would bring a unit on may have been left out for a mistake of its own.
pub(super) fn given_what_brings_on(warning: Problem) -> Problem {
    let files = [MAP.path(), DECK.path(), SETUP.path()];
    files.into_iter().fold(warning, Problem::given)
}

fn bodies(world: &World) -> BTreeMap<Body, Vec<(UnitIx, Absence)>> {
    let mut bodies: BTreeMap<_, Vec<_>> = BTreeMap::new();
    if world.units.iter().all(comes_into_play) {
        return bodies;
    }
    let mut takes_part: List<FormationIx, bool> = vec![false; world.formations.len()].into();
    for unit in world.units.iter().filter(|unit| comes_into_play(unit)) {
        for formation in world.chain_of_command(unit.formation) {
            takes_part[formation] = true;
        }
    }
    let absent_sides: List<SideIx, bool> =
        (world.sides.keys().map(|side| is_absent(side, world))).collect();
    for (ix, unit) in world.units.iter_enumerated() {
        let Some(absence) = unit.participation.absence() else {
            continue;
        };
        let chain = world.chain_of_command(unit.formation);
        let body = match chain.take_while(|&formation| !takes_part[formation]).last() {
            _ if absent_sides[unit.side] => Body::Side(unit.side),
            Some(formation) => Body::Formation(formation),
            None => Body::Unit(ix),
        };
        bodies.entry(body).or_default().push((ix, absence));
    }
    bodies
}

/// Makes the warning for one unit into that for its whole body of `count` units.
fn widen(mut warning: Problem, body: Body, count: usize, world: &World) -> Problem {
    let (noun, id, table) = match body {
        Body::Side(side) => ("side", &world.sides[side].id, SCENARIO.sides),
        Body::Formation(formation) if count > 1 => {
            let id = &world.formations[formation].id;
            ("formation", id, FORCES.formations)
        }
        Body::Formation(_) | Body::Unit(_) => return warning,
    };
    let why = std::mem::replace(
        &mut warning.message,
        format!("no unit of the {noun} `{id}` ever comes into play"),
    );
    let example = std::mem::replace(&mut warning.path, table.key(id));
    // A key of the formation's own is mended once.
    if count > 1 && !FORCES.formations.holds(&example) {
        let help = |help| format!("for each of its {count} units, {help}");
        warning.help = warning.help.map(help);
    }
    let warning = warning.on_key().related(example, why);
    warning.given(FORCES.path())
}

/// The warning that a unit's own entry keeps it out of play.
pub(crate) fn as_listed(unit: &Unit, absence: Absence, world: &World) -> Problem {
    let listed = FORCES.units.key(&unit.id);
    match absence {
        Absence::TooLate if let Some(late) = late_arrival(unit, world) => late,
        Absence::Closed(at) => closed(unit, at, unit.arrives_path(world), world),
        Absence::NoEvent if let Some(event) = unit.arrives.and_then(|arrival| arrival.event) => {
            let why = format!(
                "it waits for `{}`, which can never happen",
                world.events[event].id
            );
            let waiting = unplaced(unit, unit.arrives_path(world).key("event"), &why);
            waiting
                .given(SCENARIO.events.path())
                .help("mend the event, or let it arrive in a turn")
        }
        Absence::LeavesFirst => {
            let why = "it is withdrawn before it can take any part";
            unplaced(unit, unit.leaves_path(world), why).help("let it leave later, or remove it")
        }
        _ => unplaced(unit, listed, "it has no `at` and no `arrives`")
            .help("give it `at` or `arrives`, or remove it"),
    }
}

/// The warning that the key at `path` keeps a unit out of play.
pub(crate) fn unplaced(unit: &Unit, path: KeyPath, why: &str) -> Problem {
    let message = format!("`{}` never comes into play: {why}", unit.id);
    codes::UNPLACED_UNIT.at(path, message).on_key()
}

/// The warning that the key at `path` has a unit come on in a region that never opens to it.
pub(crate) fn closed(unit: &Unit, at: Position, path: KeyPath, world: &World) -> Problem {
    let region = world.surely_closed_at(at, unit.side, unit.last_turn(world));
    let region = region.map_or("", |region| &region.id);
    let message = format!(
        "`{}` can never come on: it arrives in `{region}`, which stays closed to `{}`",
        unit.id, world.sides[unit.side].id
    );
    let closed_to = MAP.regions.key(region).key("closed_to");
    codes::BLOCKED_ARRIVAL
        .at(path, message)
        .on_key()
        .related(closed_to, "closed here")
        .help("let it arrive elsewhere, or open the region with `until_turn`")
}
