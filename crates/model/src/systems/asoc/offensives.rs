//! Linking offensives, and who may take part in them.

use super::setup::SETUP;
use super::setup_source::{self, SetupFile};
use super::{ArmyIx, Asoc, Offensive, Setup, codes};
use crate::codes::{CONFLICTING_KEYS, INCOMPLETE_ENTRY, UNKNOWN_REFERENCE};
use crate::ids::FormationId;
use crate::key_path::At;
use crate::link::{Linker, Names, name_or_id};
use crate::{Problems, SideIx, Turn};

pub(super) fn link(source: &SetupFile, setup: &mut Setup, linker: &mut Linker<'_, Asoc>) {
    setup.offensives = (source.offensives.iter())
        .filter_map(|(id, offensive)| link_offensive(id, offensive, setup, linker))
        .collect();
    setup.offensive_ids = Names::of(setup.offensives.iter().map(|offensive| &offensive.id));
}

fn link_offensive(
    id: &str,
    source: &setup_source::Offensive,
    setup: &Setup,
    linker: &mut Linker<'_, Asoc>,
) -> Option<Offensive> {
    let at = SETUP.key("offensives").key(id);
    let targets = linker.open_spots(&source.targets, at.key("targets"));
    let from_turn = source.from_turn.unwrap_or(Turn::FIRST);
    if source.running && from_turn > Turn::FIRST {
        let message = format!("the offensive runs from the start, but not before turn {from_turn}");
        let both = CONFLICTING_KEYS.at(at.key("from_turn"), message);
        linker.report(both.help("keep either `running` or `from_turn`"));
    }
    if source.armies.is_empty() && source.units.is_empty() {
        let empty = INCOMPLETE_ENTRY.at(at, format!("nobody takes part in the offensive `{id}`"));
        linker.report(empty.on_key().help("add `armies` or `units`"));
    }
    let nation = setup
        .nation_ids
        .find(&source.nation, at.key("nation"), linker.problems)?;
    let side = setup.nations[nation].side;

    let (mut armies, mut units) = (Vec::new(), Vec::new());
    for (index, id) in source.armies.iter().enumerate() {
        let at = at.key("armies").index(index);
        if let Some(army) = find_army(id, at, setup, linker)
            && may_join(army, side, at, setup, linker.problems)
        {
            armies.push(army);
            units.extend(&setup.armies[army].units);
        }
    }
    for (index, id) in source.units.iter().enumerate() {
        let at = at.key("units").index(index);
        if let Some(unit) = linker.unit(id, at)
            && let Some(army) = setup.require_army(unit, at, linker)
            && may_join(army, side, at, setup, linker.problems)
        {
            armies.push(army);
            units.push(unit);
        }
    }
    armies.sort_unstable();
    armies.dedup();
    units.sort_unstable();
    units.dedup();
    Some(Offensive {
        id: id.to_owned(),
        name: name_or_id(&source.name, id),
        side,
        nation,
        armies,
        units,
        targets,
        is_running: source.running,
        from_turn,
    })
}

/// The army that the formation named at `at` is. Armies are named as formations wherever they are
/// used, so that renaming the formation reaches every use.
pub(super) fn find_army(
    id: &FormationId,
    at: At<'_>,
    setup: &Setup,
    linker: &mut Linker<'_, Asoc>,
) -> Option<ArmyIx> {
    linker.formation(id, at)?;
    let id = id.as_ref();
    let army = setup.army_named(id);
    if army.is_none() {
        let unknown = UNKNOWN_REFERENCE
            .at(at, format!("the formation `{id}` is not an army"))
            .given(SETUP.key("armies"))
            .help(format!(
                "add `[armies.{id}]` to setup.toml, or name an army that is there"
            ));
        linker.problems.report_once(unknown);
    }
    army
}

fn may_join(
    army: ArmyIx,
    side: SideIx,
    at: At<'_>,
    setup: &Setup,
    problems: &mut Problems,
) -> bool {
    let army = &setup.armies[army];
    let (id, army_at) = (&army.id, SETUP.key("armies").key(&army.id));
    let fault = if army.side != side {
        CONFLICTING_KEYS
            .at(
                at,
                format!("`{id}` is the enemy of the nation that pays for this offensive"),
            )
            .help("take it out, or change the offensive's `nation`")
    } else if !army.is_corps_capable {
        codes::OFFENSIVE_WITHOUT_CORPS
            .at(
                at,
                format!("`{id}` has no corps, so it can join no offensive"),
            )
            .related(
                army_at.key("corps_capable"),
                "it acts only in the Limited subphase",
            )
            .help("take it out of the offensive, or make it `corps_capable`")
    } else {
        return true;
    };
    problems.report_once(fault.given(army_at));
    false
}
