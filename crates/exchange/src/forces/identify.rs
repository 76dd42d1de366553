//! Finds the entry of the scenario that each node of a roster stands for.
//!
//! An id in the file settles it. Without one, a node is the entry of the same name (or, if that
//! has none, id) in the same place, and namesakes pair off in order. Where that finds units, the
//! file is a corrected copy of one imported before, and the rest may yet be *recognised*.

use std::collections::{HashMap, HashSet, VecDeque};

use sandtable_document::Document;
use sandtable_model::{id_from_name, limits};

use super::{Node, Roster};
use crate::catalogue::{Catalogue, entries, formation_above, name_of};
use crate::names::folded;
use crate::{Kind, Report};

/// The name of the side that is made when neither the file nor the scenario has one.
const NO_SIDE: &str = "Unnamed side";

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

pub(super) struct Identifier<'d> {
    /// By [`Kind`].
    pub(super) tables: [Catalogue<'d>; 3],
    pub(super) fillers: Vec<Filler>,
    addresses: HashMap<Address, VecDeque<&'d str>>,
    pub(super) claimed: HashSet<(Kind, String)>,
    /// For each side, the formation of its units that the file puts in none.
    catch_alls: HashMap<String, String>,
    default_side: Option<String>,
}

impl<'d> Identifier<'d> {
    pub(super) fn new(document: &'d Document) -> Self {
        let tables = Kind::ALL.map(|kind| {
            let (file, table) = kind.table();
            Catalogue::new(document, file, table)
        });
        let mut addresses: HashMap<_, VecDeque<_>> = HashMap::new();
        for (kind, key) in [(Kind::Formation, "parent"), (Kind::Unit, "formation")] {
            for (id, entry) in entries(tables[kind as usize].existing) {
                let text = |key: &str| entry[key].as_str().map(str::to_owned);
                let above = text(key).ok_or_else(|| text("side").unwrap_or_default());
                // An entry with no name answers to its id, and to a row that has no name either.
                let names = text("name").map_or_else(
                    || vec![String::new(), folded(id)],
                    |name| vec![folded(&name)],
                );
                for name in names {
                    let address = (kind, above.clone(), name);
                    addresses.entry(address).or_default().push_back(id);
                }
            }
        }
        Self {
            tables,
            fillers: Vec::new(),
            addresses,
            claimed: HashSet::new(),
            catch_alls: HashMap::new(),
            default_side: None,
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
        let mut standings = vec![Standing::default(); roster.nodes.len()];
        let mut strangers = Vec::new();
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
            if standings[index].id.is_empty() {
                strangers.push(index);
            }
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
        let table = &self.tables[node.kind as usize];
        let id = node.id.clone().or_else(|| table.find(node.label()));
        let known = id.and_then(|id| self.standing_of(node.kind, &id));
        // Namesakes cannot all be the one entry.
        let is_free =
            |it: &Standing| node.id.is_some() || self.claimed.insert((node.kind, it.id.clone()));
        if let Some(standing) = known.filter(is_free) {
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
            let fits = |id: &mut &str| may_be_named || existing[*id].get("name").is_none();
            std::iter::from_fn(|| namesakes.pop_front_if(fits).map(str::to_owned))
                .find(|id| self.claimed.insert((node.kind, id.clone())))
        };
        let id = node.id.clone().or_else(|| claim(name, true));
        let id = id.or_else(|| claim(&id_from_name(node.name.as_ref()?), false));
        if id.is_none() && node.is_mention && above.is_none() {
            let found = self.tables[node.kind as usize].find(node.label());
            let known = found.and_then(|id| self.standing_of(node.kind, &id));
            if let Some(standing) = known.filter(|it| it.side == side) {
                return standing;
            }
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
        let node = Node::mention(Kind::Formation, "Unattached", None);
        let standing = self.below(&node, side.to_owned(), None);
        let id = standing.id.clone();
        self.catch_alls.insert(side.to_owned(), id.clone());
        self.fillers.push(Filler { node, standing });
        id
    }

    /// Where an entry stands before the import.
    pub(super) fn standing_of(&self, kind: Kind, id: &str) -> Option<Standing> {
        let formations = self.tables[Kind::Formation as usize].existing;
        let entry = self.tables[kind as usize].existing.get(id)?;
        let upward = std::iter::successors(Some(entry), |&it| formations.get(formation_above(it)?));
        let top = upward.take(limits::FORMATION_LEVELS + 1).last()?;
        Some(Standing {
            id: id.to_owned(),
            side: top["side"].as_str()?.to_owned(),
            above: formation_above(entry).map(str::to_owned),
        })
    }
}
