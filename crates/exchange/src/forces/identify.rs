//! Finds the entry of the scenario that each node of a roster stands for.
//!
//! An id in the file settles it. Without one, a node is the entry of the same name (or, if that
//! has none, id) in the same place, and namesakes pair off by their values or else in order. Where
//! that finds units, the file is a corrected copy of one imported before, and the rest may yet be
//! *recognised*.

use std::collections::{HashMap, HashSet, VecDeque};

use sandtable_document::Document;
use sandtable_model::paths::{ENTRY, FORMATION, UNIT};
use sandtable_model::{id_from_name, limits};

use super::{Node, Roster};
use crate::catalogue::{Catalogue, entries, formation_above, name_of};
use crate::names::folded;
use crate::wording::listed;
use crate::{Kind, Report};

/// The name of the side that is made when neither the file nor the scenario has one.
const NO_SIDE: &str = "Unnamed side";
/// That of the formation for units which the file puts in none.
pub(super) const CATCH_ALL: &str = "Unattached";

/// Where one node stands in the scenario.
#[derive(Clone, Debug, Default)]
pub(super) struct Standing {
    pub(super) id: String,
    pub(super) side: String,
    /// The formation above it.
    pub(super) above: Option<String>,
}

/// An entry that no node stands for, but that one needs above it.
pub(super) struct Filler {
    pub(super) node: Node,
    pub(super) standing: Standing,
}

/// The formation or else the side above an entry, and the entry's folded name.
type Address = (Kind, Result<String, String>, String);

#[derive(Default)]
struct Namesakes<'d> {
    /// Those that are not known to be claimed, in the order of the scenario.
    free: VecDeque<&'d str>,
    /// Where the first stands.
    above: Option<String>,
    /// Whether any other stands elsewhere.
    is_scattered: bool,
}

pub(super) struct Identifier<'d> {
    /// By [`Kind`].
    pub(super) tables: [Catalogue<'d>; 3],
    pub(super) fillers: Vec<Filler>,
    addresses: HashMap<Address, VecDeque<&'d str>>,
    /// The entries that have each folded name on each side, and on any.
    namesakes: HashMap<(Kind, Option<String>, String), Namesakes<'d>>,
    /// A phrase for each node that could have been an entry in another place as well.
    doubts: Vec<String>,
    /// Whether the file has no formations, so that it says nothing of where a unit stands.
    is_list: bool,
    pub(super) claimed: HashSet<(Kind, String)>,
    /// For each side, the formation of its units that the file puts in none.
    catch_alls: HashMap<String, String>,
    default_side: Option<String>,
}

impl<'d> Identifier<'d> {
    pub(super) fn new(document: &'d Document) -> Self {
        let tables = Kind::ALL.map(|kind| Catalogue::new(document, kind.table().path()));
        let mut addresses: HashMap<_, VecDeque<_>> = HashMap::new();
        for (kind, key) in [
            (Kind::Formation, FORMATION.parent),
            (Kind::Unit, UNIT.formation),
        ] {
            for (id, entry) in entries(tables[kind as usize].existing) {
                let text = |key: &str| entry[key].as_str().map(str::to_owned);
                let above = text(key).ok_or_else(|| text(FORMATION.side).unwrap_or_default());
                // An entry with no name answers to its id, and to a row that has no name either.
                let names = text(ENTRY.name).map_or_else(
                    || vec![String::new(), folded(id)],
                    |name| vec![folded(&name)],
                );
                for name in names {
                    let address = (kind, above.clone(), name);
                    addresses.entry(address).or_default().push_back(id);
                }
            }
        }
        let mut identifier = Self {
            tables,
            fillers: Vec::new(),
            addresses,
            namesakes: HashMap::new(),
            doubts: Vec::new(),
            is_list: false,
            claimed: HashSet::new(),
            catch_alls: HashMap::new(),
            default_side: None,
        };
        for kind in [Kind::Formation, Kind::Unit] {
            identifier.index_names(kind);
        }
        identifier
    }

    fn index_names(&mut self, kind: Kind) {
        for (id, entry) in entries(self.tables[kind as usize].existing) {
            let Some(Standing { side, above, .. }) = self.standing_of(kind, id) else {
                continue;
            };
            let (name, above) = (folded(name_of(id, entry)), above.or(Some(side.clone())));
            for side in [None, Some(side)] {
                let namesakes = self
                    .namesakes
                    .entry((kind, side, name.clone()))
                    .or_default();
                if namesakes.free.is_empty() {
                    namesakes.above.clone_from(&above);
                }
                namesakes.is_scattered |= namesakes.above != above;
                namesakes.free.push_back(id);
            }
        }
    }

    /// The standing of every node, by its index.
    pub(super) fn identify(
        &mut self,
        roster: &Roster,
        order: &[(usize, usize)],
        report: &mut Report,
    ) -> Vec<Standing> {
        for node in &roster.nodes {
            if let Some(id) = &node.id {
                self.tables[node.kind as usize].insert(id, id);
                self.claimed.insert((node.kind, id.clone()));
            }
        }
        self.is_list = roster.nodes.iter().all(|node| node.kind != Kind::Formation);
        let mut standings = vec![Standing::default(); roster.nodes.len()];
        for &(index, _) in order {
            let node = &roster.nodes[index];
            let parent = node
                .parent
                .map(|it| (roster.nodes[it].kind, &standings[it]));
            standings[index] = match (node.kind, parent) {
                (Kind::Side, _) => self.side(node),
                (_, Some((Kind::Side, side))) => self.below(node, side.id.clone(), None),
                (_, Some((_, it))) => self.below(node, it.side.clone(), Some(it.id.clone())),
                (_, None) => self.adrift(node, report),
            };
        }
        self.sort_namesakes(roster, &mut standings);
        let mut strangers: Vec<_> = order.iter().map(|&(index, _)| index).collect();
        strangers.retain(|&index| standings[index].id.is_empty());
        self.keep_parents(roster, &mut standings);
        if !self.doubts.is_empty() {
            let doubts = listed(&self.doubts, "; ");
            let note = format!("where the scenario has namesakes in several places, {doubts}");
            report.notes.push(note);
        }
        let units = self.tables[Kind::Unit as usize].existing;
        if self
            .claimed
            .iter()
            .any(|(kind, id)| *kind == Kind::Unit && units.get(id).is_some())
        {
            self.recognise(roster, &strangers, &mut standings, report);
        }
        for index in strangers {
            let (node, standing) = (&roster.nodes[index], &mut standings[index]);
            if standing.id.is_empty() {
                let name = node.name.as_ref().or(node.unit_type.as_ref());
                let name = name.map_or("unit", String::as_str);
                standing.id = self.tables[Kind::Unit as usize].add(name, standing.above.as_deref());
            }
        }
        standings
    }

    /// Leaves a formation for which the file gives no parent under the one that it has, unless that
    /// is now below it or on another side.
    fn keep_parents(&self, roster: &Roster, standings: &mut [Standing]) {
        let formations =
            || (0..roster.nodes.len()).filter(|&at| roster.nodes[at].kind == Kind::Formation);
        let by_id: HashMap<_, _> = formations()
            .map(|at| (standings[at].id.clone(), at))
            .collect();
        let old = |id: &str| self.standing_of(Kind::Formation, id);
        let may_keep = |node: &Node| {
            let is_blank = node
                .blanks
                .iter()
                .any(|key| key.file() == Some(FORMATION.parent));
            node.id.is_some() && !(roster.clears_blanks && is_blank)
        };
        for index in formations().filter(|&at| may_keep(&roster.nodes[at])) {
            let own = &standings[index];
            let kept = old(&own.id)
                .and_then(|was| was.above)
                .filter(|_| own.above.is_none());
            let now = |id: &String| match by_id.get(id) {
                Some(&at) => Some(standings[at].clone()),
                None => old(id),
            };
            let upward = std::iter::successors(kept.as_ref().and_then(now), |standing| {
                standing.above.as_ref().and_then(now)
            });
            let top = upward.take(limits::FORMATION_LEVELS).last();
            if top
                .is_some_and(|top| top.above.is_none() && top.id != own.id && top.side == own.side)
            {
                standings[index].above = kept;
            }
        }
    }

    /// The entry for a node that the file does not place: the one whose id is the node's name, or
    /// else the first of that name. Namesakes pair off in order.
    fn namesake(&mut self, node: &Node, side: Option<&str>) -> Option<Standing> {
        let (kind, name) = (node.kind, node.name.as_deref()?);
        let may_share = node.is_mention && side.is_some();
        let by_id = |identifier: &mut Self, id: &str| {
            let standing = identifier.standing_of(kind, id)?;
            let fits = side.is_none_or(|side| side == standing.side);
            let is_free = fits && (may_share || identifier.claimed.insert((kind, id.to_owned())));
            is_free.then_some(standing)
        };
        if let Some(standing) = by_id(self, name) {
            return Some(standing);
        }
        let key = (kind, side.map(str::to_owned), folded(name));
        while let Some(namesakes) = self.namesakes.get_mut(&key)
            && let Some(&id) = namesakes.free.front()
        {
            let is_scattered = namesakes.is_scattered;
            namesakes.free.pop_front_if(|_| !may_share);
            if let Some(standing) = by_id(self, id) {
                if is_scattered {
                    let (title, place) = (self.title(kind, id), self.place(&standing));
                    self.doubts
                        .push(format!("`{name}` is taken to be {title} of {place}"));
                }
                return Some(standing);
            }
        }
        let id = self.tables[kind as usize].find(name)?;
        by_id(self, &id)
    }

    /// The units of a folded name, in the formation of `unit`, that no node stands for.
    pub(super) fn unclaimed_beside(
        &self,
        unit: &Standing,
        name: String,
    ) -> impl Iterator<Item = Standing> {
        let place = unit.above.clone().ok_or_else(|| unit.side.clone());
        let ids = self.addresses.get(&(Kind::Unit, place, name));
        (ids.into_iter().flatten())
            .filter(|id| !self.claimed.contains(&(Kind::Unit, (**id).to_owned())))
            .filter_map(|id| self.standing_of(Kind::Unit, id))
    }

    fn side(&mut self, node: &Node) -> Standing {
        let sides = &mut self.tables[Kind::Side as usize];
        let id = node.id.clone().or_else(|| sides.find(node.label()));
        let id = id.unwrap_or_else(|| sides.add(node.label(), None));
        Standing {
            side: id.clone(),
            id,
            above: None,
        }
    }

    /// For a node that the file puts on no side.
    fn adrift(&mut self, node: &Node, report: &mut Report) -> Standing {
        let known = match &node.id {
            Some(id) => self.standing_of(node.kind, id),
            None => self.namesake(node, None),
        };
        if let Some(standing) = known {
            return standing;
        }
        let side = self.default_side.clone().unwrap_or_else(|| {
            let first = entries(self.tables[Kind::Side as usize].existing).next();
            let name = first.map_or(NO_SIDE, |(id, side)| name_of(id, side));
            report.notes.push(format!(
                "what the file puts on no side is on the side `{name}`"
            ));
            let node = Node::mention(Kind::Side, name, None);
            let standing = self.side(&node);
            let id = standing.id.clone();
            self.fillers.push(Filler { node, standing });
            self.default_side.insert(id).clone()
        });
        self.below(node, side, None)
    }

    /// A unit that is not found is left with an empty id.
    fn below(&mut self, node: &Node, side: String, mut above: Option<String>) -> Standing {
        if node.kind == Kind::Unit && above.is_none() {
            if self.is_list
                && node.id.is_none()
                && let Some(standing) = self.namesake(node, Some(&side))
            {
                return standing;
            }
            let known = node
                .id
                .as_ref()
                .and_then(|id| self.standing_of(Kind::Unit, id));
            let kept = known.filter(|it| it.side == side).and_then(|it| it.above);
            above = kept.or_else(|| Some(self.catch_all(&side)));
        }
        let name = node.name.as_deref().unwrap_or_default();
        let place = above.clone().ok_or_else(|| side.clone());
        let existing = self.tables[node.kind as usize].existing;
        let mut claim = |name: &str, may_be_named: bool| {
            let address = (node.kind, place.clone(), folded(name));
            let namesakes = self.addresses.get_mut(&address)?;
            let fits = |id: &mut &str| may_be_named || existing[*id].get(ENTRY.name).is_none();
            std::iter::from_fn(|| namesakes.pop_front_if(fits).map(str::to_owned))
                .find(|id| self.claimed.insert((node.kind, id.clone())))
        };
        let id = node.id.clone().or_else(|| claim(name, true));
        let id = id.or_else(|| claim(&id_from_name(node.name.as_ref()?), false));
        if id.is_none()
            && node.is_mention
            && above.is_none()
            && let Some(standing) = self.namesake(node, Some(&side))
        {
            return standing;
        }
        let id = id.unwrap_or_else(|| match node.kind {
            Kind::Unit => String::new(),
            _ => {
                let within = above.as_ref().unwrap_or(&side);
                self.tables[node.kind as usize].add(node.label(), Some(within))
            }
        });
        Standing { id, side, above }
    }

    fn catch_all(&mut self, side: &str) -> String {
        if let Some(id) = self.catch_alls.get(side) {
            return id.clone();
        }
        let node = Node::mention(Kind::Formation, CATCH_ALL, None);
        let standing = self.below(&node, side.to_owned(), None);
        let id = standing.id.clone();
        self.catch_alls.insert(side.to_owned(), id.clone());
        self.fillers.push(Filler { node, standing });
        id
    }

    /// What a report calls an entry: its name before the import, and its id unless the name tells it.
    pub(super) fn title(&self, kind: Kind, id: &str) -> String {
        let name = name_of(id, &self.tables[kind as usize].existing[id]);
        if name == id || id_from_name(name) == id {
            name.to_owned()
        } else {
            format!("{name} ({id})")
        }
    }

    /// What a report calls the formation or side that an entry is directly in.
    pub(super) fn place(&self, standing: &Standing) -> String {
        match &standing.above {
            Some(formation) => self.title(Kind::Formation, formation),
            None => self.title(Kind::Side, &standing.side),
        }
    }

    /// Where an entry stands before the import.
    pub(super) fn standing_of(&self, kind: Kind, id: &str) -> Option<Standing> {
        let formations = self.tables[Kind::Formation as usize].existing;
        let entry = self.tables[kind as usize].existing.get(id)?;
        let upward = std::iter::successors(Some(entry), |&it| formations.get(formation_above(it)?));
        let top = upward.take(limits::FORMATION_LEVELS + 1).last()?;
        Some(Standing {
            id: id.to_owned(),
            side: top[FORMATION.side].as_str()?.to_owned(),
            above: formation_above(entry).map(str::to_owned),
        })
    }
}
