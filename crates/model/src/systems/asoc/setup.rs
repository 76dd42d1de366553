//! The army setup, linked: who supplies whom, who acts when, and what is planned.

use super::setup_source::{self, SetupFile};
use super::{
    Asoc, Logistics, Modifier, PriorityBox, Reinforcement, Role, Supply, Tempo, Track, armies,
    codes, modifiers, offensives, reinforcements,
};
use crate::Point;
use crate::ids::id;
use crate::key_path::At;
use crate::link::{Linker, Names, name_or_id};
use crate::{FormationIx, Hex, List, SideIx, Turn, UnitIx};

id!(NationId, NationIx, "nation" in "setup.nations");
id!(ArmyId, ArmyIx, "army" in "setup.armies");
id!(OffensiveId, OffensiveIx, "offensive" in "setup.offensives");

pub(super) const SETUP: At<'static> = At::file("setup");

/// The contents of `setup.toml`. Each list is in the order of its ids.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Setup {
    /// The nations of both sides.
    pub nations: List<NationIx, Nation>,
    /// The armies of both sides.
    pub armies: List<ArmyIx, Army>,
    /// The army of each unit. One with none never acts.
    pub army_of: List<UnitIx, Option<ArmyIx>>,
    /// The offensives that are running or may be declared.
    pub offensives: List<OffensiveIx, Offensive>,
    /// The units that may be bought.
    pub reinforcements: Vec<Reinforcement>,
    /// The situational modifiers.
    pub modifiers: Vec<Modifier>,
    pub(super) nation_ids: Names<NationId, NationIx>,
    pub(super) army_ids: Names<ArmyId, ArmyIx>,
    pub(super) offensive_ids: Names<OffensiveId, OffensiveIx>,
}

/// A nation and its economy.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Nation {
    /// Its key in `setup.nations`.
    pub id: String,
    /// Its name, or else its id.
    pub name: String,
    /// The side that it fights on.
    pub side: SideIx,
    /// Its stockpile at the start.
    pub pool: Supply,
    /// What it adds each turn.
    pub production: Supply,
    /// The unit to which its HQs need a path, if they need one.
    pub ghq: Option<UnitIx>,
}

/// A formation that is activated as one and has a pool of its own.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Army {
    /// Its key in `setup.armies` and in `forces.formations`.
    pub id: String,
    /// Its formation's name.
    pub name: String,
    /// Its formation.
    pub formation: FormationIx,
    /// Its formation's side.
    pub side: SideIx,
    /// The nation that supplies it.
    pub nation: NationIx,
    /// Whether it is organised in corps.
    pub is_corps_capable: bool,
    /// Its own supply points at the start.
    pub pool: Supply,
    /// Its HQ. Every army of a playable scenario has one.
    pub hq: Option<UnitIx>,
    /// Its units, in the order of their ids.
    pub units: Vec<UnitIx>,
    /// Its line of advance and retreat for the automatic commander, from rear to front.
    pub axis: Vec<Hex>,
    /// A step of length 1 from its rear to its front, in the board's plane.
    pub forward: Point,
    /// The offensives that it takes part in.
    pub offensives: Vec<OffensiveIx>,
    pub(super) priorities: [PriorityBox; 3],
}

impl Army {
    /// The box that it prefers in a subphase.
    pub fn priority(&self, tempo: Tempo) -> PriorityBox {
        self.priorities[tempo as usize]
    }

    /// The subphase in which all of it acts, offensive or no.
    pub fn tempo(&self) -> Tempo {
        if self.is_corps_capable {
            Tempo::Standard
        } else {
            Tempo::Limited
        }
    }
}

/// A plan whose units act twice a turn for as long as it is paid for.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Offensive {
    /// Its key in `setup.offensives`.
    pub id: String,
    /// Its name, or else its id.
    pub name: String,
    /// Its nation's side.
    pub side: SideIx,
    /// The nation that pays for it.
    pub nation: NationIx,
    /// The armies that take part, whole or in part, in order.
    pub armies: Vec<ArmyIx>,
    /// Every unit that takes part, in order.
    pub units: Vec<UnitIx>,
    /// The hexes that it is to take.
    pub targets: Vec<Hex>,
    /// Whether it is under way as the game opens.
    pub is_running: bool,
    /// The first turn in which it may run.
    pub from_turn: Turn,
}

impl Setup {
    /// The army called `id`.
    pub fn army_named(&self, id: &str) -> Option<ArmyIx> {
        self.army_ids.get(id)
    }

    /// The terms on which a unit may be bought, if it may.
    pub fn reinforcement(&self, unit: UnitIx) -> Option<&Reinforcement> {
        let found = self
            .reinforcements
            .binary_search_by_key(&unit, |entry| entry.unit);
        found.ok().map(|index| &self.reinforcements[index])
    }

    /// The armies of `side` that share the track in a subphase as the game opens.
    pub fn opening_track(&self, side: SideIx, tempo: Tempo) -> Vec<ArmyIx> {
        let mut armies: Vec<ArmyIx> = if tempo == Tempo::Offensive {
            let running = self.offensives.iter().filter(|plan| plan.is_running);
            running.flat_map(|plan| &plan.armies).copied().collect()
        } else {
            let all = self.armies.keys();
            all.filter(|&army| self.armies[army].tempo() == tempo)
                .collect()
        };
        armies.retain(|&army| self.armies[army].side == side);
        armies.sort_unstable();
        armies.dedup();
        armies
    }

    pub(super) fn link(
        source: &SetupFile,
        track: Track,
        logistics: &Logistics,
        linker: &mut Linker<'_, Asoc>,
    ) -> Self {
        let mut setup = Self::default();
        let nations = source.nations.iter();
        setup.nations = nations
            .filter_map(|(id, nation)| link_nation(id, nation, linker))
            .collect();
        setup.nation_ids = Names::of(setup.nations.iter().map(|nation| &nation.id));
        armies::link(source, track, &mut setup, linker);
        offensives::link(source, &mut setup, linker);
        armies::orient(&mut setup, linker.world);
        for (offensive, plan) in setup.offensives.iter_enumerated() {
            for &army in &plan.armies {
                setup.armies[army].offensives.push(offensive);
            }
        }
        armies::check_balance(source, track, &setup, linker);
        setup.reinforcements = (source.reinforcements.iter())
            .filter_map(|(id, entry)| reinforcements::link(id, entry, &setup, logistics, linker))
            .collect();
        setup.modifiers = modifiers::link(&source.modifiers, linker);
        setup
    }

    /// The army of the unit named at `at`. If it has none, that is reported.
    pub(super) fn require_army(
        &self,
        unit: UnitIx,
        at: At<'_>,
        linker: &mut Linker<'_, Asoc>,
    ) -> Option<ArmyIx> {
        if self.army_of[unit].is_none() {
            let unit = &linker.world.units[unit];
            let formation = &linker.world.formations[unit.formation].id;
            let stray = codes::UNIT_WITHOUT_ARMY.at(at, format!("`{}` is in no army", unit.id));
            let help = format!("move it to an army, or add `[armies.{formation}]` to setup.toml");
            linker.report(stray.given(SETUP.key("armies")).help(help));
        }
        self.army_of[unit]
    }
}

fn link_nation(
    id: &str,
    source: &setup_source::Nation,
    linker: &mut Linker<'_, Asoc>,
) -> Option<Nation> {
    let at = SETUP.key("nations").key(id);
    let ghq = source
        .ghq
        .as_ref()
        .and_then(|ghq| linker.unit(ghq, at.key("ghq")));
    let side = linker.side(&source.side, at.key("side"))?;
    if let Some(ghq) = ghq
        && (linker.stats[ghq].role != Role::Ghq || linker.world.units[ghq].side != side)
    {
        let (unit, side) = (&linker.world.units[ghq].id, &linker.world.sides[side].id);
        let message = format!("`{unit}` is not a GHQ of the side `{side}`");
        let wrong = crate::codes::CONFLICTING_KEYS.at(at.key("ghq"), message);
        linker.report(wrong.help("name a unit of that side whose `role` is `ghq`"));
    }
    Some(Nation {
        id: id.to_owned(),
        name: name_or_id(&source.name, id),
        side,
        pool: source.pool,
        production: source.production,
        ghq,
    })
}
