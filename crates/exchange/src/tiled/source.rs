//! The parts of a Tiled map that bear on its terrain, as its JSON has them.

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;

pub(super) const TILE_LAYER: &str = "tilelayer";
pub(super) const OBJECT_LAYER: &str = "objectgroup";
pub(super) const IMAGE_LAYER: &str = "imagelayer";
pub(super) const GROUP: &str = "group";

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct Map {
    pub(super) orientation: String,
    pub(super) staggeraxis: String,
    pub(super) staggerindex: String,
    pub(super) infinite: bool,
    pub(super) layers: Vec<Layer>,
    pub(super) tilesets: Vec<Tileset>,
    pub(super) properties: Vec<Named>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct Layer {
    pub(super) name: String,
    #[serde(rename = "type")]
    pub(super) kind: String,
    pub(super) visible: Option<bool>,
    pub(super) opacity: Option<f64>,
    pub(super) properties: Vec<Named>,
    pub(super) compression: String,
    /// The cells of a finite map.
    #[serde(flatten)]
    pub(super) whole: Chunk,
    /// Those of an infinite one.
    pub(super) chunks: Vec<Chunk>,
    pub(super) objects: Vec<IgnoredAny>,
    /// What a group holds.
    pub(super) layers: Vec<Layer>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct Chunk {
    pub(super) x: f64,
    pub(super) y: f64,
    pub(super) width: u32,
    pub(super) height: u32,
    pub(super) data: Option<Data>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(
    untagged,
    expecting = "a layer's data must be whole numbers or base64 text"
)]
pub(super) enum Data {
    Gids(Vec<u32>),
    Base64(String),
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct Tileset {
    pub(super) firstgid: u32,
    /// The file that holds the rest.
    pub(super) source: Option<String>,
    pub(super) name: String,
    pub(super) tilecount: u32,
    /// The picture that its tiles are cut from, unless each has its own.
    pub(super) image: String,
    pub(super) properties: Vec<Named>,
    pub(super) tiles: Vec<Tile>,
    pub(super) wangsets: Vec<TerrainSet>,
    /// The terrain types that came before terrain sets.
    pub(super) terrains: Vec<Named>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct Tile {
    pub(super) id: u32,
    /// Only Tiled 1.9 writes it as `class`.
    #[serde(alias = "type")]
    pub(super) class: String,
    pub(super) image: String,
    /// With the next three, the part of its image that it shows.
    pub(super) x: i32,
    pub(super) y: i32,
    pub(super) width: i32,
    pub(super) height: i32,
    pub(super) properties: Vec<Named>,
    /// The terrain type of each corner, from 0, or -1 for none.
    pub(super) terrain: Vec<i64>,
}

/// A custom property, or a colour of a terrain set.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct Named {
    pub(super) name: String,
    pub(super) value: Value,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct TerrainSet {
    pub(super) colors: Vec<Named>,
    /// Before Tiled 1.5, edges and corners had colours of their own.
    pub(super) edgecolors: Vec<Named>,
    pub(super) cornercolors: Vec<Named>,
    pub(super) wangtiles: Vec<TerrainTile>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct TerrainTile {
    pub(super) tileid: u32,
    /// The colours of its four edges and corners by turns, from 1, or 0 for none.
    pub(super) wangid: Vec<usize>,
}

impl Layer {
    pub(super) fn is_hidden(&self) -> bool {
        self.visible == Some(false) || self.opacity.is_some_and(|opacity| opacity <= 0.0)
    }
}

/// A file's name without its folders or extension, whichever system wrote the path.
pub(super) fn stem(path: &str) -> &str {
    let file = path.rsplit(['/', '\\']).next().unwrap_or(path);
    file.rsplit_once('.').map_or(file, |(stem, _)| stem)
}
