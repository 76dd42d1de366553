//! Finds each kind of tile a terrain among the scenario's, or makes one.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use sandtable_document::{Document, Edit};
use sandtable_model::paths::{ENTRY, RULES, TERRAIN};
use serde_json::{Value, json};

use super::tiles::{Names, is_telling, key, words};
use crate::Import;
use crate::catalogue::{Catalogue, entries, name_of};
use crate::legend::NONE;
use crate::options::Renames;
use crate::wording::{counted, listed};

/// The longest name of a terrain that is looked for inside a tile's, in words.
const MOST_WORDS: usize = 3;
/// Words for the same ground. A tile called by one takes the terrain called by another.
const ALIKE: [&[&str]; 7] = [
    &["clear", "grass", "grassland", "plain", "open"],
    &["wood", "forest", "tree", "woodland"],
    &["sea", "water", "ocean", "lake"],
    &["marsh", "swamp", "bog"],
    &["town", "city", "village"],
    &["sand", "desert", "dune"],
    &["fortified", "fortress", "fort"],
];
/// Muted colours that are easy to tell apart, for new terrain.
const COLORS: [&str; 12] = [
    "#d9d2a6", "#9dbb87", "#9fc2d6", "#c9a27e", "#b7a9c9", "#d6b3a8", "#7fa8a0", "#dcc072",
    "#a8a8a0", "#c2d19c", "#8f9fc4", "#b98b8b",
];

/// The first terrain of the rules that fills a hex and can be entered.
pub(crate) fn open_ground(merged: &Value) -> Option<(&str, &Value)> {
    entries(&merged[RULES.terrain]).find(|(_, entry)| {
        entry[TERRAIN.kind]
            .as_str()
            .is_none_or(|kind| kind == "area")
    })
}

/// The id of each tile's terrain. What has to be made is added to `import`.
pub(super) fn assign(
    tiles: &[Names],
    document: &Document,
    renames: &Renames<'_>,
    import: &mut Import,
) -> Vec<String> {
    let mut terrain = Terrain::new(document);
    let tiles = &terrain.told_apart(tiles);
    let renamed = |tile: &Names| tile.all().find_map(|name| renames.anywhere(name));
    let is_known = |tile: &&Names| renamed(tile).is_some() || terrain.of_tile(tile).is_some();
    let (known, unknown): (Vec<&Names>, Vec<&Names>) = tiles.iter().partition(is_known);
    // A class that known ground has too, such as "passable", is not the name of a terrain.
    let taken: HashSet<String> = known.iter().map(|tile| key(&tile.label)).collect();
    let new_name = |tile: &Names| match taken.contains(&key(&tile.label)) {
        true => tile.in_full.clone(),
        false => tile.label.clone(),
    };
    // These are made first, so that every tile meets the terrain that a second import would.
    for tile in unknown {
        terrain.find_or_make(&new_name(tile), import);
    }
    let mut id = |tile: &Names| match renamed(tile) {
        Some(name) => terrain.find_or_make(name, import),
        None => {
            (terrain.of_tile(tile)).unwrap_or_else(|| terrain.find_or_make(&tile.in_full, import))
        }
    };
    let ids: Vec<String> = tiles.iter().map(&mut id).collect();
    terrain.report(tiles, &ids, import);
    ids
}

/// The scenario's terrain, and that which the import adds.
struct Terrain<'d> {
    catalogue: Catalogue<'d>,
    /// The ids of those that can fill a hex, by the [`key`] of each id and name.
    by_name: HashMap<String, String>,
    /// The keys of those that run between hexes, such as roads and rivers.
    lines: HashSet<String>,
    ground: Option<(&'d str, &'d Value)>,
    made: Vec<String>,
}

impl<'d> Terrain<'d> {
    fn new(document: &'d Document) -> Self {
        let mut catalogue = Catalogue::new(document, RULES.terrain.path());
        catalogue.insert(NONE, NONE);
        let (lines, areas): (Vec<_>, Vec<_>) =
            entries(catalogue.existing).partition(|(_, entry)| {
                matches!(entry[TERRAIN.kind].as_str(), Some("linear" | "route"))
            });
        let keys = |all: &[(&str, &Value)]| -> Vec<(String, String)> {
            let names = all.iter().map(|&(id, entry)| (name_of(id, entry), id));
            let names = names.chain(all.iter().map(|&(id, _)| (id, id)));
            names.map(|(name, id)| (key(name), id.to_owned())).collect()
        };
        Self {
            catalogue,
            by_name: keys(&areas)
                .into_iter()
                .chain([(key(NONE), NONE.to_owned())])
                .collect(),
            lines: keys(&lines).into_iter().map(|(key, _)| key).collect(),
            ground: open_ground(document.merged()),
            made: Vec::new(),
        }
    }

    /// The tiles, less the names of any pictures that would merge a class with other tiles, as that
    /// of grass would a minefield. A class of tiles that look different, such as "passable", is no ground.
    fn told_apart(&self, tiles: &[Names]) -> Vec<Names> {
        let found = Vec::from_iter(
            tiles
                .iter()
                .map(|tile| (key(&tile.label), self.of_tile(tile))),
        );
        let (mut grounds, mut labels) = (HashMap::new(), HashMap::new());
        for (label, id) in &found {
            grounds.entry(label).or_insert_with(HashSet::new).insert(id);
            labels.entry(id).or_insert_with(HashSet::new).insert(label);
        }
        let apart = tiles.iter().zip(&found).map(|(tile, (label, id))| {
            let is_merged = id.is_some() && grounds[label].len() == 1 && labels[id].len() > 1;
            (tile.as_stated().filter(|_| is_merged)).unwrap_or_else(|| tile.clone())
        });
        apart.collect()
    }

    fn of_tile(&self, tile: &Names) -> Option<String> {
        let by_own = |name: &String| self.find(name).or_else(|| self.find_inside(name));
        (self.find(&tile.in_full))
            .or_else(|| tile.own.iter().find_map(by_own))
            .or_else(|| self.find(&tile.numbered))
            .or_else(|| self.find(tile.family.as_ref()?))
            .cloned()
    }

    fn find(&self, name: &str) -> Option<&String> {
        let name = key(name);
        let alike = ALIKE
            .into_iter()
            .filter(|words| words.contains(&name.as_str()));
        let mut names = [name.as_str()].into_iter().chain(alike.flatten().copied());
        names.find_map(|name| self.by_name.get(name))
    }

    /// The one terrain that a name such as `hex_forest_01` holds. `grass_road` holds two.
    fn find_inside(&self, name: &str) -> Option<&String> {
        let words = words(name);
        let (mut rest, mut found) = (&words[..], BTreeSet::new());
        while let Some(first) = rest.first() {
            let phrases = (1..=rest.len().min(MOST_WORDS))
                .rev()
                .map(|length| &rest[..length]);
            let longest = phrases
                .filter(|phrase| is_telling(phrase))
                .find_map(|phrase| Some((phrase.len(), self.find(&phrase.join(" "))?)));
            match longest {
                Some((_, id)) if id != NONE => drop(found.insert(id)),
                None if self.lines.contains(&key(first)) => return None,
                _ => {}
            }
            rest = &rest[longest.map_or(1, |(length, _)| length)..];
        }
        found.pop_first().filter(|_| found.is_empty())
    }

    fn find_or_make(&mut self, name: &str, import: &mut Import) -> String {
        if let Some(id) = self.find(name) {
            return id.clone();
        }
        let id = self.catalogue.add(name, Some("hex"));
        self.by_name.insert(key(name), id.clone());
        let mut entry = json!({ ENTRY.name: name });
        let effects = self
            .ground
            .into_iter()
            .flat_map(|(_, ground)| entries(ground));
        for (key, value) in effects.filter(|(key, _)| ![ENTRY.name, TERRAIN.pattern].contains(key))
        {
            entry[key] = value.clone();
        }
        entry[TERRAIN.color] = COLORS[self.made.len() % COLORS.len()].into();
        import
            .edits
            .push(Edit::Set(self.catalogue.path.key(&id), entry));
        self.made.push(id.clone());
        id
    }

    fn report(&self, tiles: &[Names], ids: &[String], import: &mut Import) {
        let report = &mut import.report;
        if !self.made.is_empty() {
            let count = counted(self.made.len(), "terrain");
            let ids = listed(&self.made, ", ");
            let like = self.ground.map_or("open ground", |(id, _)| id);
            report
                .made
                .push(format!("{count}, with the effects of {like}: {ids}"));
        }
        let (mut matched, mut new) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
        for (tile, id) in tiles.iter().zip(ids) {
            match self.catalogue.existing.get(id) {
                Some(entry) if name_of(id, entry) == tile.label => {}
                Some(_) => matched.push(format!("{} is {id}", tile.label)),
                None if id == NONE => matched.push(format!("{} is off the board", tile.label)),
                None => new.entry(id).or_default().push(&tile.numbered),
            }
        }
        matched.dedup();
        report.note_all("tiles matched by name", &matched);
        new.retain(|_, tiles| tiles.len() > 1);
        let shared = new
            .iter()
            .map(|(id, tiles)| format!("{id} ({})", listed(tiles, ", ")));
        report.note_all("new terrain of several tiles", &Vec::from_iter(shared));
    }
}
