//! Linking armies: their units, their HQs and their preferred priorities.

use super::setup::SETUP;
use super::setup_source::{self, SetupFile};
use super::{Army, ArmyIx, Asoc, PriorityBox, Role, Setup, Tempo, Track, codes};
use crate::codes::CONFLICTING_KEYS;
use crate::ids::FormationId;
use crate::key_path::At;
use crate::link::{FORCES, Linker, Names, RULES};
use crate::{FormationIx, KeyPath, List, Problems};
use crate::{Point, World};

const ARMIES: At<'static> = SETUP.key("armies");

pub(super) fn link(
    source: &SetupFile,
    track: Track,
    setup: &mut Setup,
    linker: &mut Linker<'_, Asoc>,
) {
    setup.armies = (source.armies.iter())
        .filter_map(|(id, army)| link_army(id, army, track, setup, linker))
        .collect();
    setup.army_ids = Names::of(setup.armies.iter().map(|army| &army.id));

    let world = linker.world;
    let mut army_at: List<FormationIx, Option<ArmyIx>> = vec![None; world.formations.len()].into();
    for (ix, army) in setup.armies.iter_enumerated() {
        army_at[army.formation] = Some(ix);
    }
    for (ix, unit) in world.units.iter_enumerated() {
        let army = world
            .chain_of_command(unit.formation)
            .find_map(|above| army_at[above]);
        setup.army_of.push(army);
        if let Some(army) = army {
            setup.armies[army].units.push(ix);
        }
    }
    for army in &mut setup.armies {
        find_hq(army, linker);
    }
}

fn link_army(
    id: &FormationId,
    source: &setup_source::Army,
    track: Track,
    setup: &Setup,
    linker: &mut Linker<'_, Asoc>,
) -> Option<Army> {
    let at = ARMIES.key(id.as_ref());
    let formation = linker.ids.formations.find_key(id, ARMIES, linker.problems);
    let nation = setup
        .nation_ids
        .find(&source.nation, at.key("nation"), linker.problems);
    let axis = linker.open_spots(&source.axis, at.key("axis"));
    let priorities = Tempo::ALL.map(|tempo| {
        link_priority(source, tempo, track, at, linker.problems).unwrap_or(track.start_box)
    });
    let Some((formation, nation)) = formation.zip(nation) else {
        linker.problems.damage(at);
        return None;
    };
    let (id, side) = (id.as_ref(), linker.world.formations[formation].side);
    if setup.nations[nation].side != side {
        let message = format!(
            "`{id}` and `{}` are on different sides",
            source.nation.as_ref()
        );
        let turncoat = CONFLICTING_KEYS.at(at.key("nation"), message);
        let help = format!(
            "name a nation of the side `{}`",
            linker.world.sides[side].id
        );
        linker.report(turncoat.help(help));
    }
    Some(Army {
        id: id.to_owned(),
        name: linker.world.formations[formation].name.clone(),
        formation,
        side,
        nation,
        is_corps_capable: source.corps_capable,
        pool: source.pool,
        hq: None,
        units: Vec::new(),
        axis,
        forward: Point::default(),
        offensives: Vec::new(),
        priorities,
    })
}

fn link_priority(
    army: &setup_source::Army,
    tempo: Tempo,
    track: Track,
    army_at: At<'_>,
    problems: &mut Problems,
) -> Option<PriorityBox> {
    let wanted = army.priority.of(tempo)?;
    let at = army_at.key("priority").key(tempo.key());
    let fault = if army.corps_capable == (tempo == Tempo::Limited) {
        let kind = if army.corps_capable {
            "with"
        } else {
            "without"
        };
        CONFLICTING_KEYS
            .at(
                at,
                format!("an army {kind} corps never acts in the {tempo} subphase"),
            )
            .on_key()
            .given(army_at.key("corps_capable"))
            .help("remove this priority, or change `corps_capable`")
    } else if wanted > track.last_box {
        codes::OFF_THE_TRACK
            .at(at, format!("the priority track has no box {}", wanted.0))
            .given(RULES.key("priority"))
            .help(format!("choose a box from 1 to {}", track.last_box.0))
    } else {
        return Some(wanted);
    };
    problems.report(fault);
    None
}

fn find_hq(army: &mut Army, linker: &mut Linker<'_, Asoc>) {
    let (id, units) = (&army.id, &linker.world.units);
    let mut hqs = army
        .units
        .iter()
        .copied()
        .filter(|&unit| linker.stats[unit].role == Role::Hq);
    army.hq = hqs.next();
    let fault = match (army.hq, hqs.next()) {
        (Some(_), None) => return,
        (Some(first), Some(second)) => CONFLICTING_KEYS
            .at(
                FORCES.key("units").key(&units[second].id),
                format!("the army `{id}` has two HQs"),
            )
            .given(ARMIES)
            .related(FORCES.key("units").key(&units[first].id), "its other HQ")
            .help("keep one, or make the formation of the other an army in setup.toml"),
        (None, _) => codes::ARMY_WITHOUT_HQ
            .at(ARMIES.key(id), format!("the army `{id}` has no HQ"))
            .given(FORCES)
            .given(RULES.key("types"))
            .help(format!(
                "add a unit with `formation = \"{id}\"` and `type = \"hq\"` to forces.toml"
            )),
    };
    linker.report(fault.on_key());
}

/// Reports each side and subphase whose preferred boxes do not add up as the game opens.
pub(super) fn check_balance(
    source: &SetupFile,
    track: Track,
    setup: &Setup,
    linker: &mut Linker<'_, Asoc>,
) {
    // Any mistake in who is on the track, or where, would make the sums meaningless.
    let inputs = [ARMIES, SETUP.key("offensives"), RULES.key("priority")];
    let is_damaged = |at| linker.problems.is_damaged(&KeyPath::from(at));
    if inputs.into_iter().any(is_damaged) || source.armies.len() != setup.armies.len() {
        return;
    }
    for (side, tempo) in linker
        .world
        .sides
        .keys()
        .flat_map(|side| Tempo::ALL.map(|t| (side, t)))
    {
        let armies = setup.opening_track(side, tempo);
        let armies: Vec<&Army> = armies.into_iter().map(|army| &setup.armies[army]).collect();
        let sum = Track::sum(armies.iter().map(|army| army.priority(tempo)));
        let wanted = track.balanced_sum(armies.len());
        let mut moved = armies
            .iter()
            .filter(|army| army.priority(tempo) != track.start_box);
        let Some(first) = moved.next().filter(|_| sum != wanted) else {
            continue;
        };
        let path =
            |army: &Army| KeyPath::from(ARMIES.key(&army.id).key("priority").key(tempo.key()));
        let boxes: Vec<String> = armies
            .iter()
            .map(|army| army.priority(tempo).0.to_string())
            .collect();
        let message = format!(
            "the {tempo} priorities of `{}` add up to {sum} ({}), and must add up to {wanted}",
            linker.world.sides[side].id,
            boxes.join(" + "),
        );
        let help = format!(
            "for each step of one army from box {} toward 1, move another a step toward {}",
            track.start_box.0, track.last_box.0
        );
        let unbalanced = codes::UNBALANCED_PRIORITIES
            .at(path(first), message)
            .help(help);
        let unbalanced = moved.fold(unbalanced, |fault, army| {
            fault.related(path(army), "on the same track")
        });
        linker.report(unbalanced);
    }
}

/// An army's front lies between the run of its axis and the way from its side's starting places to
/// the enemy's.
pub(super) fn orient(setup: &mut Setup, world: &World) {
    let middle = |units: &[crate::UnitIx]| {
        let places = units.iter().filter_map(|&unit| world.units[unit].at);
        Point::mean(places.map(|at| world.board.centre(at))).unwrap_or_default()
    };
    let middles: crate::List<crate::SideIx, Point> =
        world.sides.iter().map(|side| middle(&side.units)).collect();
    for army in &mut setup.armies {
        let across = middles[world.side_after(army.side)] - middles[army.side];
        let ends = army.axis.first().zip(army.axis.last());
        let run = ends.map(|(&rear, &front)| {
            world.board.centre(front.into()) - world.board.centre(rear.into())
        });
        let ways = [Some(across), run]
            .into_iter()
            .filter_map(|way| way?.direction());
        army.forward = Point::mean(ways)
            .and_then(Point::direction)
            .unwrap_or_default();
    }
}
