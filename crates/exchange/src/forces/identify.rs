//! Finds the entry of the scenario that each node of a roster stands for.
//!
//! An id in the file settles it. Without one, a node is the entry of the same name (or, if that
//! has none, id) in the same place, and namesakes pair off by their values or else in order. Where
//! that finds units, the file is a corrected copy of one imported before, and the rest may yet be
//! *recognised*: under another formation, or respelt.

use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};
use std::hash::Hash;

use sandtable_document::Document;
use sandtable_model::paths::{ENTRY, FORMATION, UNIT};
use sandtable_model::{id_from_name, limits};
use serde_json::Value;

use super::write::is_same;
use super::{Node, Roster};
use crate::catalogue::{Catalogue, entries, formation_above, name_of};
use crate::names::{folded, is_generic, is_respelling};
use crate::wording::{counted, listed};
use crate::{EntryKind, Report};

/// The name of the side that is made when neither the file nor the scenario has one.
const NO_SIDE: &str = "Unnamed side";
/// That of the formation for units which the file puts in none.
const CATCH_ALL: &str = "Unattached";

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
type Address = (EntryKind, Result<String, String>, String);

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
    /// By [`EntryKind`].
    pub(super) tables: [Catalogue<'d>; 3],
    pub(super) fillers: Vec<Filler>,
    addresses: HashMap<Address, VecDeque<&'d str>>,
    /// The entries that have each folded name on each side, and on any.
    namesakes: HashMap<(EntryKind, Option<String>, String), Namesakes<'d>>,
    /// A phrase for each node that could have been an entry in another place as well.
    doubts: Vec<String>,
    /// Whether the file has no formations, so that it says nothing of where a unit stands.
    is_list: bool,
    claimed: HashSet<(EntryKind, String)>,
    /// For each side, the formation of its units that the file puts in none.
    catch_alls: HashMap<String, String>,
    default_side: Option<String>,
}

impl<'d> Identifier<'d> {
    pub(super) fn new(document: &'d Document) -> Self {
        let tables = EntryKind::ALL.map(|kind| Catalogue::new(document, kind.table().path()));
        let mut addresses: HashMap<_, VecDeque<_>> = HashMap::new();
        for (kind, key) in [
            (EntryKind::Formation, FORMATION.parent),
            (EntryKind::Unit, UNIT.formation),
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
        for kind in [EntryKind::Formation, EntryKind::Unit] {
            identifier.index_names(kind);
        }
        identifier
    }

    /// The entries of a kind that the scenario has before the import.
    pub(super) fn existing(&self, kind: EntryKind) -> &'d Value {
        self.tables[kind as usize].existing
    }

    fn index_names(&mut self, kind: EntryKind) {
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
        self.is_list = roster
            .nodes
            .iter()
            .all(|node| node.kind != EntryKind::Formation);
        let mut standings = vec![Standing::default(); roster.nodes.len()];
        for &(index, _) in order {
            let node = &roster.nodes[index];
            let parent = node
                .parent
                .map(|parent| (roster.nodes[parent].kind, &standings[parent]));
            standings[index] = match (node.kind, parent) {
                (EntryKind::Side, _) => self.side(node),
                (_, Some((EntryKind::Side, side))) => self.below(node, side.id.clone(), None),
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
            report.note(format!(
                "where the scenario has namesakes in several places, {doubts}"
            ));
        }
        let units = self.existing(EntryKind::Unit);
        let is_known =
            |(kind, id): &(EntryKind, String)| *kind == EntryKind::Unit && units.get(id).is_some();
        if self.claimed.iter().any(is_known) {
            self.recognise(roster, &strangers, &mut standings, report);
        }
        for index in strangers {
            let (node, standing) = (&roster.nodes[index], &mut standings[index]);
            if standing.id.is_empty() {
                let name = node.name.as_ref().or(node.unit_type.as_ref());
                let name = name.map_or("unit", String::as_str);
                standing.id =
                    self.tables[EntryKind::Unit as usize].add(name, standing.above.as_deref());
            }
        }
        standings
    }

    /// Leaves a formation for which the file gives no parent under the one that it has, unless that
    /// is now below it or on another side.
    fn keep_parents(&self, roster: &Roster, standings: &mut [Standing]) {
        let formations =
            || (0..roster.nodes.len()).filter(|&at| roster.nodes[at].kind == EntryKind::Formation);
        let by_id: HashMap<_, _> = formations()
            .map(|at| (standings[at].id.clone(), at))
            .collect();
        let old = |id: &str| self.standing_of(EntryKind::Formation, id);
        let may_keep = |node: &Node| {
            let mut blanks = node.blanks.iter();
            let is_blank = blanks.any(|key| key.file() == Some(FORMATION.parent));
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
    fn unclaimed_beside(&self, unit: &Standing, name: String) -> impl Iterator<Item = Standing> {
        let place = unit.above.clone().ok_or_else(|| unit.side.clone());
        let ids = self.addresses.get(&(EntryKind::Unit, place, name));
        (ids.into_iter().flatten())
            .filter(|id| !self.claimed.contains(&(EntryKind::Unit, (**id).to_owned())))
            .filter_map(|id| self.standing_of(EntryKind::Unit, id))
    }

    fn side(&mut self, node: &Node) -> Standing {
        let sides = &mut self.tables[EntryKind::Side as usize];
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
            let first = entries(self.tables[EntryKind::Side as usize].existing).next();
            let name = first.map_or(NO_SIDE, |(id, side)| name_of(id, side));
            report.note(format!(
                "what the file puts on no side is on the side `{name}`"
            ));
            let node = Node::mention(EntryKind::Side, name, None);
            let standing = self.side(&node);
            let id = standing.id.clone();
            self.fillers.push(Filler { node, standing });
            self.default_side.insert(id).clone()
        });
        self.below(node, side, None)
    }

    /// A unit that is not found is left with an empty id.
    fn below(&mut self, node: &Node, side: String, mut above: Option<String>) -> Standing {
        if node.kind == EntryKind::Unit && above.is_none() {
            if self.is_list
                && node.id.is_none()
                && let Some(standing) = self.namesake(node, Some(&side))
            {
                return standing;
            }
            let known = node
                .id
                .as_ref()
                .and_then(|id| self.standing_of(EntryKind::Unit, id));
            let kept = known
                .filter(|unit| unit.side == side)
                .and_then(|unit| unit.above);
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
            EntryKind::Unit => String::new(),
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
        let node = Node::mention(EntryKind::Formation, CATCH_ALL, None);
        let standing = self.below(&node, side.to_owned(), None);
        let id = standing.id.clone();
        self.catch_alls.insert(side.to_owned(), id.clone());
        self.fillers.push(Filler { node, standing });
        id
    }

    /// What a report calls an entry: its name before the import, and its id unless the name tells it.
    pub(super) fn title(&self, kind: EntryKind, id: &str) -> String {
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
            Some(formation) => self.title(EntryKind::Formation, formation),
            None => self.title(EntryKind::Side, &standing.side),
        }
    }

    /// Where an entry stands before the import.
    pub(super) fn standing_of(&self, kind: EntryKind, id: &str) -> Option<Standing> {
        let formations = self.tables[EntryKind::Formation as usize].existing;
        let entry = self.tables[kind as usize].existing.get(id)?;
        let upward = std::iter::successors(Some(entry), |&entry| {
            formations.get(formation_above(entry)?)
        });
        let top = upward.take(limits::FORMATION_LEVELS + 1).last()?;
        Some(Standing {
            id: id.to_owned(),
            side: top[FORMATION.side].as_str()?.to_owned(),
            above: formation_above(entry).map(str::to_owned),
        })
    }
}

/// Each is compared with every other, so more than these stay paired in order.
const MOST_NAMESAKES: usize = 100;

impl Identifier<'_> {
    /// Pairs anew the namesakes that have been paired in order, since a file may have been sorted.
    fn sort_namesakes(&mut self, roster: &Roster, standings: &mut [Standing]) {
        let mut groups = BTreeMap::<_, Vec<usize>>::new();
        for (index, node) in roster.nodes.iter().enumerate() {
            if node.kind == EntryKind::Unit && node.id.is_none() {
                let name = folded(node.name.as_deref().unwrap_or_default());
                groups.entry((node.parent, name)).or_default().push(index);
            }
        }
        for ((_, name), group) in groups {
            let paired = group.iter().map(|&index| standings[index].clone());
            let spare = self.unclaimed_beside(&standings[group[0]], name);
            let pool: Vec<_> = paired.chain(spare).take(MOST_NAMESAKES + 1).collect();
            if !(2..=MOST_NAMESAKES).contains(&pool.len()) {
                continue;
            }
            let units = self.existing(EntryKind::Unit);
            let entries: Vec<_> = pool.iter().map(|unit| units.get(&unit.id)).collect();
            let nodes: Vec<_> = group.iter().map(|&index| &roster.nodes[index]).collect();
            let Some(places) = pair_by_values(&nodes, &entries) else {
                continue;
            };
            for unit in &pool {
                self.claimed.remove(&(EntryKind::Unit, unit.id.clone()));
            }
            for (index, place) in group.into_iter().zip(places) {
                standings[index] = pool[place].clone();
                let claim = entries[place].map(|_| (EntryKind::Unit, pool[place].id.clone()));
                self.claimed.extend(claim);
            }
        }
    }
}

/// For each node, its place among `entries`, where `None` is a new unit. There is no answer unless
/// most pairs agree in every value: one alone may be a correction that happens to match.
fn pair_by_values(nodes: &[&Node], entries: &[Option<&Value>]) -> Option<Vec<usize>> {
    let type_of = |entry: &Value| entry[UNIT.unit_type].as_str().map(folded);
    let types: Vec<_> = entries.iter().map(|entry| type_of((*entry)?)).collect();
    let own_type = |node: &&Node| {
        let named = node.unit_type.as_deref().map(folded);
        types.contains(&named).then_some(named).flatten()
    };
    let own_types: Vec<_> = nodes.iter().map(own_type).collect();
    let agrees = |node: usize, place: usize| {
        let mut values = nodes[node].values.iter();
        entries[place].is_some_and(|entry| {
            (own_types[node].is_none() || own_types[node] == types[place])
                && values.all(|(key, value)| key.find(entry).is_none_or(|old| is_same(old, value)))
        })
    };
    let in_order = |node: usize| agrees(node, node).then_some(node);
    let mut places: Vec<_> = (0..nodes.len()).map(in_order).collect();
    let mut free: Vec<_> = (0..entries.len()).collect();
    free.retain(|&place| places.get(place) != Some(&Some(place)));
    for (node, place) in places.iter_mut().enumerate() {
        if place.is_none() {
            let found = free.iter().position(|&other| agrees(node, other));
            *place = found.map(|at| free.remove(at));
        }
    }
    let pairs = nodes.len().min(entries.iter().flatten().count());
    if places.iter().flatten().count() * 2 <= pairs {
        return None;
    }
    let mut free = free.into_iter();
    let places = places.into_iter();
    places.map(|place| place.or_else(|| free.next())).collect()
}

/// Where a unit was, its name there, and the index of the node that may stand for it.
type Pair<'d> = (Standing, &'d str, usize);

impl<'d> Identifier<'d> {
    /// Pairs units that the file has moved or respelt with those that it seems to have lost.
    fn recognise(
        &self,
        roster: &Roster,
        strangers: &[usize],
        standings: &mut [Standing],
        report: &mut Report,
    ) {
        let units = entries(self.existing(EntryKind::Unit));
        let mut lost: Vec<(Standing, &'d str)> = units
            .filter(|(id, _)| !self.claimed.contains(&(EntryKind::Unit, (*id).to_owned())))
            .filter_map(|(id, unit)| {
                Some((self.standing_of(EntryKind::Unit, id)?, name_of(id, unit)))
            })
            .collect();
        let moved: fn(&Standing, &str) -> _ = |unit, name| (Some(unit.side.clone()), folded(name));
        // "54e" is no misspelling of "55e", so the digits must agree.
        let respelt = |unit: &Standing, name: &str| {
            let digits = name.chars().filter(char::is_ascii_digit);
            (unit.above.clone(), digits.collect())
        };
        let name = |index: usize| roster.nodes[index].label();
        for key in [moved, respelt] {
            let open = strangers
                .iter()
                .filter(|&&index| standings[index].id.is_empty());
            let new = singles(open.map(|&index| (key(&standings[index], name(index)), index)));
            let old = singles(lost.iter().map(|(was, name)| (key(was, name), ())));
            let pair = |(was, old_name): &(Standing, &'d str)| {
                let key = key(was, old_name);
                let index = *old.get(&key).and(new.get(&key))?;
                is_respelling(name(index), old_name).then(|| (was.clone(), *old_name, index))
            };
            let pairs: Vec<_> = lost.iter().filter_map(pair).collect();
            let mut found = HashSet::new();
            for (was, old_name, index) in self.credible(roster, standings, pairs) {
                if name(index) != old_name {
                    report.note(format!("`{}` is taken to be `{old_name}`", name(index)));
                }
                standings[index].id.clone_from(&was.id);
                found.insert(was.id);
            }
            lost.retain(|(was, _)| !found.contains(&was.id));
        }
        let sides: HashSet<_> = standings.iter().map(|standing| &standing.side).collect();
        lost.retain(|(unit, _)| sides.contains(&unit.side));
        let names: Vec<_> = lost.iter().map(|(_, name)| name).collect();
        let count = counted(names.len(), "unit");
        report.note_all(
            &format!("the scenario keeps {count} that the file lacks"),
            &names,
        );
    }

    /// The pairs that are not just namesakes. A unit leaves its formation only if the file lists
    /// that without it, or if it had none to speak of, or if the formation has been renamed: most
    /// of its units are in one new formation, and not all have names that any formation's might.
    fn credible(
        &self,
        roster: &Roster,
        standings: &[Standing],
        mut pairs: Vec<Pair<'d>>,
    ) -> Vec<Pair<'d>> {
        let formations = self.existing(EntryKind::Formation);
        let nodes = roster.nodes.iter().zip(standings);
        let units = nodes.filter(|(node, _)| node.kind == EntryKind::Unit);
        let listed: HashSet<_> = units.map(|(_, standing)| &standing.above).collect();
        let mut sizes = HashMap::<_, usize>::new();
        for (_, unit) in entries(self.existing(EntryKind::Unit)) {
            *sizes.entry(formation_above(unit)).or_default() += 1;
        }
        let route = |(was, _, index): &Pair<'_>| (was.above.clone(), &standings[*index].above);
        let mut movers = HashMap::<_, (usize, bool)>::new();
        for pair in &pairs {
            let (count, has_own_name) = movers.entry(route(pair)).or_default();
            *count += 1;
            *has_own_name |= !is_generic(pair.1);
        }
        pairs.retain(|pair| {
            let route = route(pair);
            let ((count, has_own_name), (from, to)) = (movers[&route], route);
            let is_new = to.as_ref().is_some_and(|id| formations.get(id).is_none());
            let size = sizes.get(&from.as_deref()).copied().unwrap_or(0);
            listed.contains(&from)
                || from.is_some_and(|id| formations[id][ENTRY.name] == CATCH_ALL)
                || (is_new && has_own_name && count * 2 > size)
        });
        pairs
    }
}

/// The items whose key no other has.
fn singles<K: Eq + Hash, V>(items: impl Iterator<Item = (K, V)>) -> HashMap<K, V> {
    let mut all = HashMap::new();
    for (key, value) in items {
        all.entry(key)
            .and_modify(|value| *value = None)
            .or_insert(Some(value));
    }
    all.into_iter()
        .filter_map(|(key, value)| Some((key, value?)))
        .collect()
}
