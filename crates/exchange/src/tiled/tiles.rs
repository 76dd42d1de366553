//! What each tile is called.
//!
//! Tiled has no one place for a tile's terrain. A name that the author *states*, such as a class,
//! says that its tiles are of one kind. The name of a file says only what that one tile looks like.

use std::collections::{HashMap, HashSet};

use serde_json::Value;

use super::source::{Map, Named, TerrainSet, Tile, Tileset, stem};
use crate::names::folded;

const TERRAIN_PROPERTY: &str = "terrain";
/// The custom properties that name a tile, the most telling first.
const NAMING_PROPERTIES: [&str; 3] = [TERRAIN_PROPERTY, "type", "name"];
/// These words tell no ground from another.
const EMPTY_WORDS: [&str; 7] = ["tile", "hex", "hexagon", "cell", "terrain", "ground", "map"];

/// The names of one tile.
#[derive(Clone)]
pub(super) struct Names {
    /// What to call it. Only tiles that are stated to be of one kind share this.
    pub(super) label: String,
    /// Its tileset and its number there.
    pub(super) numbered: String,
    /// Its first name together with that, which no other tile has.
    pub(super) in_full: String,
    /// Those that may tell its ground, whole or by a word, the most telling first.
    pub(super) own: Vec<String>,
    /// How many of those are stated. The rest are its picture's.
    stated: usize,
    /// Its tileset's name, which may tell the ground of a tile that has no stated name.
    pub(super) family: Option<String>,
    tileset: String,
}

impl Names {
    /// The same but for those of its picture, if it has both kinds.
    pub(super) fn as_stated(&self) -> Option<Self> {
        (1..self.own.len()).contains(&self.stated).then(|| Self {
            own: self.own[..self.stated].to_vec(),
            ..self.clone()
        })
    }

    /// All that a rename may call it, the most particular first.
    pub(super) fn all(&self) -> impl Iterator<Item = &String> {
        [&self.in_full, &self.numbered]
            .into_iter()
            .chain(&self.own)
            .chain([&self.tileset])
    }
}

/// A map's tiles, ready to be looked up.
pub(super) struct Tiles<'m> {
    /// In the order of their first gids.
    tilesets: Vec<Indexed<'m>>,
    /// How many tilesets have each name, by its [`key`].
    tileset_names: HashMap<String, usize>,
    /// How many tiles have each name for their picture, by its [`key`].
    picture_names: HashMap<String, usize>,
}

struct Indexed<'m> {
    tileset: &'m Tileset,
    tiles: HashMap<u32, &'m Tile>,
    /// The colour that fills each tile in a terrain set.
    fillings: HashMap<u32, &'m str>,
    /// The images that several different tiles are cut from.
    sheets: HashSet<&'m str>,
}

impl<'m> Tiles<'m> {
    pub(super) fn new(map: &'m Map) -> Self {
        let tilesets: Vec<_> = map.tilesets.iter().map(Indexed::new).collect();
        let (mut tileset_names, mut picture_names) = (HashMap::new(), HashMap::new());
        for indexed in &tilesets {
            *tileset_names.entry(key(&indexed.tileset.name)).or_default() += 1;
            let only = (indexed.tileset.tilecount == 1 && indexed.tiles.is_empty()).then_some(0);
            for id in indexed.tiles.keys().copied().chain(only) {
                if let Some(name) = indexed.picture_names(id).next() {
                    *picture_names.entry(key(name)).or_default() += 1;
                }
            }
        }
        Self {
            tilesets,
            tileset_names,
            picture_names,
        }
    }

    /// The tileset that a tile is in, and its id there.
    fn locate(&self, gid: u32) -> Option<(&Indexed<'m>, u32)> {
        let later = self
            .tilesets
            .partition_point(|indexed| indexed.tileset.firstgid <= gid);
        let indexed = &self.tilesets[later.checked_sub(1)?];
        Some((indexed, gid - indexed.tileset.firstgid))
    }

    pub(super) fn names(&self, gid: u32) -> Names {
        let Some((indexed, id)) = self.locate(gid) else {
            let numbered = format!("tile {gid}");
            return Names {
                label: numbered.clone(),
                in_full: numbered.clone(),
                own: Vec::new(),
                stated: 0,
                family: None,
                tileset: numbered.clone(),
                numbered,
            };
        };
        let is_shared = |counts: &HashMap<String, usize>, name: &str| {
            counts.get(&key(name)).is_some_and(|&count| count > 1)
        };
        let tileset = indexed.tileset.name.trim();
        let number = if is_shared(&self.tileset_names, tileset) {
            gid
        } else {
            id
        };
        let numbered = format!("{tileset} {number}").trim().to_owned();
        let mut own = indexed.stated_names(id);
        let (stated, is_stated) = (own.len(), !own.is_empty());
        match indexed.property(id, TERRAIN_PROPERTY) {
            Some(terrain) => own = vec![terrain],
            None => own.extend(indexed.picture_names(id).map(str::to_owned)),
        }
        let (label, in_full) = match own.first() {
            None => (numbered.clone(), numbered.clone()),
            Some(first) => {
                let in_full = format!("{first} ({numbered})");
                let is_its_own = is_stated || !is_shared(&self.picture_names, first);
                (if is_its_own { first } else { &in_full }.clone(), in_full)
            }
        };
        Names {
            label,
            numbered,
            in_full,
            own,
            stated,
            family: (!is_stated).then(|| tileset.to_owned()),
            tileset: tileset.to_owned(),
        }
    }

    /// The names of a tile's custom properties, but for those that name it.
    pub(super) fn unread_properties(&self, gid: u32) -> impl Iterator<Item = &'m str> {
        let tile = self
            .locate(gid)
            .and_then(|(indexed, id)| indexed.tiles.get(&id).copied());
        let properties = tile.into_iter().flat_map(|tile| &tile.properties);
        let names = properties.map(|property| property.name.as_str());
        names.filter(|name| {
            !NAMING_PROPERTIES
                .iter()
                .any(|naming| name.eq_ignore_ascii_case(naming))
        })
    }
}

impl<'m> Indexed<'m> {
    fn new(tileset: &'m Tileset) -> Self {
        let (mut parts, mut sheets) = (HashMap::new(), HashSet::new());
        for tile in &tileset.tiles {
            let part = [tile.x, tile.y, tile.width, tile.height];
            if *parts.entry(&tile.image).or_insert(part) != part {
                sheets.insert(tile.image.as_str());
            }
        }
        let by_type = tileset.tiles.iter().filter_map(|tile| {
            let index = usize::try_from(the_same(tile.terrain.iter().copied())?).ok()?;
            Some((tile.id, tileset.terrains.get(index)?.name.as_str()))
        });
        let by_set = tileset.wangsets.iter().rev().flat_map(|set| {
            let tiles = set.wangtiles.iter();
            tiles.filter_map(move |tile| Some((tile.tileid, filling(set, &tile.wangid)?)))
        });
        Self {
            tileset,
            tiles: tileset.tiles.iter().map(|tile| (tile.id, tile)).collect(),
            fillings: by_type.chain(by_set).collect(),
            sheets,
        }
    }

    /// The text of a custom property, or of a member of one whose value is a class.
    fn property(&self, id: u32, wanted: &str) -> Option<String> {
        let properties = &self.tiles.get(&id)?.properties;
        let own = properties
            .iter()
            .map(|property| (&property.name, &property.value));
        let members = properties
            .iter()
            .filter_map(|property| property.value.as_object())
            .flatten();
        let named = own
            .chain(members)
            .filter(|(name, _)| name.eq_ignore_ascii_case(wanted));
        let mut texts = named.filter_map(|(_, value)| match value {
            Value::String(text) => Some(text.trim().to_owned()),
            Value::Number(number) => Some(number.to_string()),
            _ => None,
        });
        texts.find(|text| !text.is_empty())
    }

    fn stated_names(&self, id: u32) -> Vec<String> {
        let [terrain, kind, name] = NAMING_PROPERTIES.map(|name| self.property(id, name));
        let class = self.tiles.get(&id).map(|tile| tile.class.trim().to_owned());
        let filling = self.fillings.get(&id).map(|name| name.trim().to_owned());
        let others = [class, kind, name]
            .into_iter()
            .flatten()
            .filter(|name| is_telling(&words(name)));
        let names = terrain.into_iter().chain(others).chain(filling);
        names.filter(|name| !name.is_empty()).collect()
    }

    /// The names of a picture that is this tile's alone: its file's, and its tileset's if that has
    /// no other tile.
    fn picture_names(&self, id: u32) -> impl Iterator<Item = &'m str> {
        let image = self.tiles.get(&id).map(|&tile| tile.image.as_str());
        let image = image.filter(|image| !self.sheets.contains(image)).map(stem);
        let tileset = self.tileset;
        let alone = (tileset.tilecount == 1).then(|| [tileset.name.as_str(), stem(&tileset.image)]);
        let names = image.into_iter().chain(alone.into_iter().flatten());
        names.map(str::trim).filter(|name| !name.is_empty())
    }
}

/// The name of the one colour that is on all of a tile's corners, all of its edges, or both.
fn filling<'s>(set: &'s TerrainSet, wangid: &[usize]) -> Option<&'s str> {
    let name = |first: usize, old: &'s [Named]| {
        let color = the_same(wangid.iter().copied().skip(first).step_by(2))?;
        let colors = if set.colors.is_empty() {
            old
        } else {
            &set.colors[..]
        };
        Some(color.checked_sub(1).and_then(|index| colors.get(index)))
    };
    let parts = [name(0, &set.edgecolors)?, name(1, &set.cornercolors)?];
    the_same(parts.into_iter().flatten().map(|color| color.name.as_str()))
}

/// The value that all of them have, if there are any.
fn the_same<T: PartialEq>(mut values: impl Iterator<Item = T>) -> Option<T> {
    let first = values.next()?;
    values.all(|value| value == first).then_some(first)
}

/// The same for "Hill" and "hills".
pub(super) fn key(name: &str) -> String {
    let name = folded(name);
    match name.strip_suffix("es") {
        Some(stem) if stem.ends_with("sh") || stem.ends_with("ch") || stem.ends_with("ss") => stem,
        _ if name.ends_with("ss") => &name,
        _ => name.strip_suffix('s').unwrap_or(&name),
    }
    .to_owned()
}

/// Whether any of the words could tell one ground from another. A number could not.
pub(super) fn is_telling(words: &[String]) -> bool {
    let is_empty = |word: &String| {
        word.starts_with(char::is_numeric) || EMPTY_WORDS.contains(&key(word).as_str())
    };
    !words.iter().all(is_empty)
}

/// The runs of letters and of digits in a name, which are also parted before a capital.
pub(super) fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut previous = ' ';
    for letter in name.chars() {
        let starts_word = letter.is_uppercase() && previous.is_lowercase()
            || letter.is_numeric() != previous.is_numeric();
        spaced.extend(starts_word.then_some(' '));
        spaced.push(if letter.is_alphanumeric() {
            letter
        } else {
            ' '
        });
        previous = letter;
    }
    spaced.split_whitespace().map(str::to_owned).collect()
}
