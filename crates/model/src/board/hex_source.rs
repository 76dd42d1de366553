//! A hex map as `map.toml` writes it, and its linking.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;

use super::hex_rows::{NONE, ROWS, link_cell, link_rows};
use super::{AnyBoard, Board, Extent, Hex, HexBoard, HexFeature, Layout, Numbering};
use crate::ids::TerrainId;
use crate::key_path::At;
use crate::link::{Collection, LinkBoard, MAP, TerrainList};
use crate::source::{Entries, Nothing};
use crate::{KeyPath, List, Problems, Terrain, TerrainIx, TerrainKind, codes};

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum BoardKind {
    /// A hex map.
    Hex,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct HexSource {
    /// The kind of board, which the rule system fixes.
    #[serde(rename = "kind")]
    pub(crate) _kind: BoardKind,
    /// Which way the hexes point, and which columns or rows are staggered.
    pub(crate) layout: Layout,
    /// The distance between hex centres on the ground.
    #[schemars(range(min = 0.001, max = 1_000), extend("x-unit" = "km"))]
    pub(crate) km_per_hex: f64,
    /// The hexes, top row first, as legend codes with spaces between them.
    #[serde(default)]
    pub(crate) rows: Vec<String>,
    /// The terrain that each code of `rows` stands for. The terrain `none` is off the board.
    #[serde(default)]
    pub(crate) legend: Entries<TerrainId>,
    /// Terrain for single hexes, keyed as `"3,4"` or by their printed numbers, in place of what the
    /// rows give.
    #[serde(default)]
    #[schemars(extend("own-hex-keys" = true))]
    pub(crate) hexes: Entries<TerrainId>,
    /// The numbers printed on the map. The log shows them, and any file may name a hex by one.
    #[serde(default)]
    pub(crate) numbering: Numbering,
    /// Rivers, roads and the like. Each has `edges` or a `path`.
    #[serde(default)]
    pub(crate) features: Entries<FeatureSource>,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct FeatureSource {
    /// A name for the map.
    name: Option<String>,
    /// Its terrain.
    pub(crate) terrain: TerrainId,
    /// The hexsides of a river or ridge, each by the hexes on either side.
    pub(crate) edges: Option<Vec<[Hex; 2]>>,
    /// The hexes that a road or railway runs through, in order.
    #[schemars(length(min = 2))]
    pub(crate) path: Option<Vec<Hex>>,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct HexesSource {
    /// The region's hexes.
    pub(crate) hexes: Vec<Hex>,
}

impl LinkBoard for HexBoard {
    type Source = HexSource;
    type At = Hex;
    type Extent = HexesSource;
    type Reach = Nothing;
    type Stance = Nothing;

    fn link(source: &HexSource, terrain: &TerrainList<'_>, problems: &mut Problems) -> Self {
        let rows = link_rows(&source.rows, &source.legend, terrain, problems);
        let (columns, cells) = rows.unwrap_or_default();
        let (layout, numbering) = (source.layout, source.numbering);
        let mut board = Self::new(layout, source.km_per_hex, numbering, columns, cells);
        for (key, id) in &source.hexes {
            let at = MAP.key("hexes").key(key);
            let cell = link_cell(id, at, terrain, problems);
            match Hex::from_key(key).map(|hex| (hex, board.index(hex))) {
                Some((_, Some(index))) => board.cells[index] = cell,
                Some((hex, None)) => board.report_off_board(hex, at, problems),
                None => {
                    let bad = codes::BAD_HEX_KEY.at(at, format!("`{key}` is not a hex"));
                    problems.report(bad.on_key().help("write its column and row, as \"3,4\""));
                }
            }
        }
        let features = (source.features.iter())
            .filter_map(|(id, feature)| board.link_feature(id, feature, terrain, problems))
            .collect();
        board.with_features(features)
    }

    fn erase(self: Arc<Self>) -> AnyBoard {
        AnyBoard::Hex(self)
    }

    fn spot(&self, &hex: &Hex, at: At<'_>, problems: &mut Problems) -> Option<Hex> {
        if self.terrain(hex).is_none() {
            self.report_off_board(hex, at, problems);
            return None;
        }
        Some(hex)
    }

    fn extent(&self, source: &HexesSource, at: At<'_>, problems: &mut Problems) -> Option<Extent> {
        let hexes = source.hexes.iter().enumerate();
        let on_board = |(index, hex)| self.spot(hex, at.key("hexes").index(index), problems);
        Some(Extent::Hexes(hexes.filter_map(on_board).collect()))
    }

    fn blocker(&self, hex: Hex, list: &List<TerrainIx, Terrain>) -> Option<(TerrainIx, KeyPath)> {
        let terrain = self.terrain(hex)?;
        (list[terrain].kind == TerrainKind::Blocking)
            .then(|| (terrain, ROWS.index(hex.row as usize).into()))
    }

    fn collection<'s>(source: &'s mut HexSource, key: &str) -> Option<&'s mut dyn Collection> {
        match key {
            "rows" => Some(&mut source.rows),
            "hexes" => Some(&mut source.hexes),
            "features" => Some(&mut source.features),
            _ => None,
        }
    }
}

impl HexBoard {
    fn report_off_board(&self, hex: Hex, at: At<'_>, problems: &mut Problems) {
        let help = match self.index(hex) {
            Some(_) => format!("that hex has the terrain `{NONE}`"),
            None => self.numbers().range(),
        };
        let message = format!("{} is off the map", self.describe(hex));
        let off = codes::OFF_BOARD.at(at, message).given(ROWS);
        let off = match self.index(hex) {
            Some(_) => off.given(MAP.key("legend")).given(MAP.key("hexes")),
            None => off,
        };
        problems.report(off.help(help));
    }

    /// Whether two hexes are within the rows and touch. If not, that is reported.
    fn joins(&self, [a, b]: [Hex; 2], at: At<'_>, problems: &mut Problems) -> bool {
        if let Some(off) = [a, b].into_iter().find(|&hex| self.index(hex).is_none()) {
            self.report_off_board(off, at, problems);
            return false;
        }
        let touch = self.layout.distance(a, b) == 1;
        if !touch {
            let written = |hex: Hex| self.describe(hex);
            let message = format!("{} and {} do not touch", written(a), written(b));
            let neighbours = self.layout.neighbours(a).into_iter();
            let neighbours: Vec<String> = neighbours
                .filter(|&hex| self.index(hex).is_some())
                .map(written)
                .collect();
            let help = format!("{} touches {}", written(a), neighbours.join(", "));
            let apart = codes::HEXES_APART.at(at, message).given(MAP.key("layout"));
            problems.report(apart.help(help));
        }
        touch
    }

    fn link_feature(
        &self,
        id: &str,
        source: &FeatureSource,
        terrain_list: &TerrainList<'_>,
        problems: &mut Problems,
    ) -> Option<HexFeature> {
        let at = MAP.key("features").key(id);
        let (mut edges, mut path) = (Vec::new(), Vec::new());
        let (kind, drawn) = match (&source.edges, &source.path) {
            (Some(all), None) => {
                for (index, &edge) in all.iter().enumerate() {
                    let at = at.key("edges").index(index);
                    edges.extend(self.joins(edge, at, problems).then_some(edge));
                }
                (TerrainKind::Linear, "along hexsides")
            }
            (None, Some(all)) => {
                // One wrong hex breaks two steps, so only the first break is reported.
                let at = at.key("path");
                let breaks = |&i: &usize| !self.joins([all[i - 1], all[i]], at.index(i), problems);
                path = all[..(1..all.len()).find(breaks).unwrap_or(all.len())].to_vec();
                (TerrainKind::Route, "on a path")
            }
            (edges, _) => {
                let (code, has) = match edges {
                    Some(_) => (codes::CONFLICTING_KEYS, "both `edges` and"),
                    None => (codes::INCOMPLETE_ENTRY, "neither `edges` nor"),
                };
                let fault = code.at(at, format!("the feature `{id}` has {has} a `path`"));
                problems.report(fault.on_key().help("give it one of the two"));
                return None;
            }
        };
        let terrain = terrain_list
            .names
            .find(&source.terrain, at.key("terrain"), problems)?;
        terrain_list.require_kind(terrain, &[kind], drawn, at.key("terrain"), problems)?;
        Some(HexFeature {
            id: id.to_owned(),
            name: source.name.clone(),
            terrain,
            edges,
            path,
        })
    }
}
