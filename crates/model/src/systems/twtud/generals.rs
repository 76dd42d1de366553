//! Generals: the commanders of formations, each with an ability and a place on the board.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Twtud, codes};
use crate::ids::index;
use crate::link::{AtOf, FORCES, Linker, SCENARIO};
use crate::source::Source;
use crate::{FormationIx, List, LocationIx, Point, SideIx, UnitIx, World};

#[derive(Deserialize, JsonSchema)]
pub(crate) struct CommanderSource {
    /// His actions or orders in a turn, and the highest die that activates him. That of a
    /// commander-in-chief or a commander with a name adds to the side's opening hand.
    #[schemars(range(min = 1, max = 6))]
    ability: Option<u32>,
    /// Where he starts. Without it, where most of his units' bases do.
    pub(crate) at: Option<AtOf<Twtud>>,
}

index!(GeneralIx, "The index of one general.");

/// The commander of a formation.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct General {
    /// His name, or else one made from his formation's.
    pub name: String,
    /// Whether the designer named him. An unnamed brigadier brings no cards.
    pub is_named: bool,
    /// Whether he is his side's commander-in-chief.
    pub is_chief: bool,
    /// His side.
    pub side: SideIx,
    /// The formation that he commands.
    pub formation: FormationIx,
    /// His ability at the start.
    pub ability: u32,
    /// Where he starts.
    pub at: LocationIx,
}

impl General {
    /// Whether his ability adds to his side's opening hand.
    pub fn brings_cards(&self) -> bool {
        self.is_chief || self.is_named
    }
}

/// The generals of both sides.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Generals {
    /// Every general, in the order of their formations' ids.
    pub all: List<GeneralIx, General>,
    chiefs: List<SideIx, Option<GeneralIx>>,
    commanders: List<FormationIx, Option<GeneralIx>>,
}

impl Generals {
    /// A side's commander-in-chief. Every side of a playable scenario has one.
    pub fn chief(&self, side: SideIx) -> Option<GeneralIx> {
        self.chiefs[side]
    }

    /// The general who commands a formation.
    pub fn commanding(&self, formation: FormationIx) -> Option<GeneralIx> {
        self.commanders[formation]
    }

    /// A side's generals.
    pub fn of_side(&self, side: SideIx) -> impl Iterator<Item = (GeneralIx, &General)> {
        let all = self.all.iter_enumerated();
        all.filter(move |(_, general)| general.side == side)
    }

    /// The generals who may order a unit, from its own up to the commander-in-chief.
    pub fn over(&self, unit: UnitIx, world: &World) -> impl Iterator<Item = GeneralIx> {
        let unit = &world.units[unit];
        let chain = world.chain_of_command(unit.formation);
        chain
            .filter_map(|formation| self.commanders[formation])
            .filter(|&general| !self.all[general].is_chief)
            .chain(self.chiefs[unit.side])
    }
}

pub(super) fn link(
    source: &Source<Twtud>,
    usual_ability: u32,
    linker: &mut Linker<'_, Twtud>,
) -> Generals {
    let world = linker.world;
    let mut generals = Generals {
        all: List::new(),
        chiefs: world.sides.iter().map(|_| None).collect(),
        commanders: world.formations.iter().map(|_| None).collect(),
    };
    let mut tops: List<SideIx, Vec<&str>> = world.sides.iter().map(|_| Vec::new()).collect();
    for (ix, formation) in world.formations.iter_enumerated() {
        let entry = source.forces.formations.get(&formation.id);
        let Some(commander) = entry.and_then(|entry| entry.commander.as_ref()) else {
            continue;
        };
        let is_top = formation.parent.is_none();
        tops[formation.side].extend(is_top.then_some(formation.id.as_str()));
        let path = FORCES.key("formations").key(&formation.id).key("commander");
        let given = commander.own.at.as_ref();
        let at = given
            .and_then(|at| linker.open_spot(at, path.key("at")))
            .or_else(|| main_body(&world.units_under(ix), world))
            .or_else(|| main_body(&world.sides[formation.side].units, world))
            .or_else(|| linker.board.locations.first_key());
        let Some(at) = at else {
            continue;
        };
        let is_chief = is_top && generals.chiefs[formation.side].is_none();
        let name = commander.name.clone();
        let general = generals.all.push_and_get_key(General {
            is_named: name.is_some(),
            name: name.unwrap_or_else(|| format!("Commander of {}", formation.name)),
            is_chief,
            side: formation.side,
            formation: ix,
            ability: commander.own.ability.unwrap_or(usual_ability),
            at,
        });
        generals.commanders[ix] = Some(general);
        if is_chief {
            generals.chiefs[formation.side] = Some(general);
        }
    }
    for (side, tops) in tops.iter_enumerated() {
        require_one_chief(side, tops, linker);
    }
    generals
}

/// Where most bases of some `units` start or, if none is on the map, arrive. Of equal places it is the
/// highest on the map, so that no id decides.
fn main_body(units: &[UnitIx], world: &World) -> Option<LocationIx> {
    let mut bases = BTreeMap::<(bool, LocationIx), u64>::new();
    for unit in units.iter().map(|&unit| &world.units[unit]) {
        if let Some(at) = unit.entry_place().and_then(|at| at.try_into().ok()) {
            *bases.entry((unit.at.is_some(), at)).or_default() += u64::from(unit.strength);
        }
    }
    let rank = |&((is_on_map, at), bases): &((bool, LocationIx), u64)| {
        let Point { x, y } = world.board.centre(at.into());
        (is_on_map, bases, Reverse([y, x].map(f64::to_bits)))
    };
    Some(bases.into_iter().max_by_key(rank)?.0.1)
}

/// `tops` are the side's topmost formations that have a commander.
fn require_one_chief(side: SideIx, tops: &[&str], linker: &mut Linker<'_, Twtud>) {
    let side = &linker.world.sides[side];
    let id = &side.id;
    let commander = |formation| FORCES.key("formations").key(formation).key("commander");
    let fault = match *tops {
        // A side with no units has a message of its own.
        [] if !side.units.is_empty() => {
            let message = format!("the side `{id}` has no commander-in-chief");
            codes::CHIEF_COUNT
                .at(SCENARIO.key("sides").key(id), message)
                .on_key()
                .given(FORCES.key("formations"))
                .help("give its topmost formation a `commander`, such as `{ ability = 3 }`")
        }
        [first, second, ..] => {
            let message = format!("the side `{id}` has more than one commander-in-chief");
            codes::CHIEF_COUNT
                .at(commander(second), message)
                .related(commander(first), "another topmost formation's commander")
                .help(format!("give `{second}` a `parent` in place of its `side`"))
        }
        _ => return,
    };
    linker.report(fault);
}
