//! Gives each kind of tile a terrain, and each terrain a code for the map's rows.

use std::collections::HashMap;

use sandtable_document::{Document, Edit};
use serde_json::{Map as Table, Value, json};

use super::cells::Grid;
use super::source::Map;
use crate::Import;
use crate::catalogue::{Catalogue, entries, name_of};
use crate::names::folded;
use crate::options::Renames;
use crate::wording::{counted, listed};

/// The terrain of a hex that is off the board.
const NONE: &str = "none";
/// Words for the same ground. A tile called by one takes the terrain called by another.
const ALIKE: [&[&str]; 7] = [
    &["clear", "grass", "grassland", "plain", "open"],
    &["wood", "forest", "tree"],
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
    entries(&merged["rules"]["terrain"])
        .find(|(_, it)| it["kind"].as_str().is_none_or(|it| it == "area"))
}

pub(super) struct Legend {
    /// Each code with its terrain.
    codes: Vec<(String, String)>,
    /// The index in `codes` of each gid.
    of_gid: HashMap<u32, usize>,
}

impl Legend {
    /// Adds the terrain that has to be made to `import`.
    pub(super) fn new(
        map: &Map,
        grid: &Grid,
        document: &Document,
        renames: &Renames<'_>,
        import: &mut Import,
    ) -> Self {
        let mut terrain = Terrain::new(document);
        let mut legend = Self {
            codes: Vec::new(),
            of_gid: HashMap::new(),
        };
        let mut indices = HashMap::new();
        let mut matched = Vec::new();
        for gid in grid
            .gids()
            .into_iter()
            .chain(grid.cells.contains(&0).then_some(0))
        {
            let id = if gid == 0 {
                NONE.to_owned()
            } else {
                let names = map.names_of(gid);
                let renamed = names.iter().find_map(|name| renames.anywhere(name));
                let found = match renamed {
                    Some(name) => terrain.find(name),
                    None => names.iter().find_map(|name| terrain.find(name)),
                };
                let told = found.as_ref().filter(|id| {
                    terrain
                        .catalogue
                        .existing
                        .get(id)
                        .is_some_and(|it| name_of(id, it) != names[0])
                });
                matched.extend(told.map(|id| format!("{} is {id}", names[0])));
                found.unwrap_or_else(|| terrain.make(renamed.unwrap_or(&names[0]), import))
            };
            let index = *indices
                .entry(id.clone())
                .or_insert_with(|| legend.add(id, document));
            legend.of_gid.insert(gid, index);
        }
        if !terrain.made.is_empty() {
            let (count, ids) = (
                counted(terrain.made.len(), "terrain"),
                listed(&terrain.made, ", "),
            );
            let like = terrain.ground.map_or("open ground", |(id, _)| id);
            import
                .report
                .made
                .push(format!("{count}, with the effects of {like}: {ids}"));
        }
        matched.dedup();
        if !matched.is_empty() {
            import
                .report
                .notes
                .push(format!("tiles matched by name: {}", listed(&matched, ", ")));
        }
        legend
    }

    /// Gives a terrain the code that it has in the old map, or else a letter of its own if it can.
    fn add(&mut self, id: String, document: &Document) -> usize {
        let old = &document.merged()["map"]["legend"];
        let kept = entries(old)
            .find(|(_, terrain)| **terrain == id)
            .map(|(code, _)| code.to_owned());
        let first = if id == NONE {
            '-'
        } else {
            id.chars().find(char::is_ascii_alphabetic).unwrap_or('a')
        };
        let letters = [first, first.to_ascii_uppercase()]
            .into_iter()
            .chain('a'..='z')
            .chain('A'..='Z');
        let mut codes = letters
            .map(String::from)
            .chain((self.codes.len()..).map(|it| it.to_string()));
        let is_free =
            |code: &String| old.get(code).is_none() && self.codes.iter().all(|(it, _)| it != code);
        let code = kept.or_else(|| codes.find(is_free)).unwrap_or_default();
        self.codes.push((code, id));
        self.codes.len() - 1
    }

    pub(super) fn table(&self) -> Value {
        let codes = self
            .codes
            .iter()
            .map(|(code, id)| (code.clone(), json!(id)));
        Table::from_iter(codes).into()
    }

    pub(super) fn rows(&self, grid: &Grid) -> Vec<String> {
        let width = self
            .codes
            .iter()
            .map(|(code, _)| code.chars().count())
            .max()
            .unwrap_or(1);
        let padded: Vec<_> = self
            .codes
            .iter()
            .map(|(code, _)| format!("{code:>width$}"))
            .collect();
        let row = |gids: &[u32]| {
            let codes: Vec<_> = gids.iter().map(|gid| &*padded[self.of_gid[gid]]).collect();
            codes.join(" ")
        };
        grid.cells.chunks(grid.columns).map(row).collect()
    }
}

/// The scenario's terrain that can fill a hex, and that which the import adds.
struct Terrain<'d> {
    catalogue: Catalogue<'d>,
    /// Ids, by the [`singular`] of each id and name.
    by_name: HashMap<String, String>,
    ground: Option<(&'d str, &'d Value)>,
    made: Vec<String>,
}

impl<'d> Terrain<'d> {
    fn new(document: &'d Document) -> Self {
        let mut catalogue = Catalogue::new(document, "rules", "terrain");
        catalogue.insert(NONE, NONE);
        let fills =
            |(_, it): &(&str, &Value)| !matches!(it["kind"].as_str(), Some("linear" | "route"));
        let filling = || entries(catalogue.existing).filter(fills);
        let names = filling().map(|(id, it)| (name_of(id, it), id));
        let names = names
            .chain(filling().map(|(id, _)| (id, id)))
            .chain([(NONE, NONE)]);
        let by_name = names
            .map(|(name, id)| (singular(name), id.to_owned()))
            .collect();
        Self {
            catalogue,
            by_name,
            ground: open_ground(document.merged()),
            made: Vec::new(),
        }
    }

    fn find(&self, name: &str) -> Option<String> {
        let name = singular(name);
        let alike = ALIKE
            .into_iter()
            .filter(|words| words.iter().any(|it| singular(it) == name));
        let mut names = [name.clone()]
            .into_iter()
            .chain(alike.flatten().map(|it| singular(it)));
        names.find_map(|name| self.by_name.get(&name)).cloned()
    }

    fn make(&mut self, name: &str, import: &mut Import) -> String {
        let id = self.catalogue.add(name, Some("hex"));
        self.by_name.insert(singular(name), id.clone());
        let mut entry = json!({ "name": name });
        let effects = self
            .ground
            .into_iter()
            .flat_map(|(_, ground)| entries(ground));
        for (key, value) in effects.filter(|(key, _)| !matches!(*key, "name" | "pattern")) {
            entry[key] = value.clone();
        }
        entry["color"] = COLORS[self.made.len() % COLORS.len()].into();
        import
            .edits
            .push(Edit::Set(self.catalogue.path.key(&id), entry));
        self.made.push(id.clone());
        id
    }
}

/// The same for "Hill" and "hills".
fn singular(name: &str) -> String {
    folded(name).trim_end_matches('s').to_owned()
}
