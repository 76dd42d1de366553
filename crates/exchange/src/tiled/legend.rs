//! Gives each terrain a code, and writes the map's rows in those codes.

use std::collections::HashMap;

use sandtable_document::Document;
use sandtable_model::paths::MAP;
use serde_json::Value;

use super::cells::Grid;
use super::terrain::{self, NONE};
use super::tiles::Tiles;
use crate::Import;
use crate::catalogue::entries;
use crate::options::Renames;

pub(super) struct Legend {
    /// Each code with its terrain.
    codes: Vec<(String, String)>,
    /// The index in `codes` of each gid.
    of_gid: HashMap<u32, usize>,
}

impl Legend {
    /// Adds the terrain that has to be made to `import`.
    pub(super) fn new(
        tiles: &Tiles<'_>,
        grid: &Grid,
        document: &Document,
        renames: &Renames<'_>,
        import: &mut Import,
    ) -> Self {
        let gids = grid.gids();
        let names: Vec<_> = gids.iter().map(|&gid| tiles.names(gid)).collect();
        let ids = terrain::assign(&names, document, renames, import);
        let empty = grid.cells.contains(&0).then(|| (0, NONE.to_owned()));
        let mut legend = Self {
            codes: Vec::new(),
            of_gid: HashMap::new(),
        };
        let mut indices = HashMap::new();
        for (gid, id) in gids.into_iter().zip(ids).chain(empty) {
            let index = *indices
                .entry(id.clone())
                .or_insert_with(|| legend.add(id, document));
            legend.of_gid.insert(gid, index);
        }
        legend
    }

    /// Gives a terrain the code that it has in the old map, or else a letter of its own if it can.
    fn add(&mut self, id: String, document: &Document) -> usize {
        let old = &document.merged()[MAP.legend];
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
            .chain((self.codes.len()..).map(|number| number.to_string()));
        let is_free = |code: &String| {
            old.get(code).is_none() && self.codes.iter().all(|(taken, _)| taken != code)
        };
        let code = kept.or_else(|| codes.find(is_free)).unwrap_or_default();
        self.codes.push((code, id));
        self.codes.len() - 1
    }

    pub(super) fn table(&self) -> Value {
        self.codes.iter().cloned().collect()
    }

    pub(super) fn rows(&self, grid: &Grid) -> Vec<String> {
        let codes = || self.codes.iter().map(|(code, _)| code);
        let width = codes().map(|code| code.chars().count()).max().unwrap_or(1);
        let padded: Vec<_> = codes().map(|code| format!("{code:>width$}")).collect();
        let row = |gids: &[u32]| {
            let codes: Vec<_> = gids.iter().map(|gid| &*padded[self.of_gid[gid]]).collect();
            codes.join(" ")
        };
        grid.cells.chunks(grid.columns).map(row).collect()
    }
}
