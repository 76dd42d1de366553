//! A piece of a hex map that has been copied. It goes through the desktop's clipboard as JSON, so
//! it can be pasted into another scenario.

use std::collections::BTreeSet;

use sandtable_document::Edit;
use sandtable_draw::Repaints;
use sandtable_model::board::{HexBoard, Layout};
use sandtable_model::paths::{FEATURE, MAP};
use sandtable_model::{Hex, Point, TerrainIx, World};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::hex_features::{Course, Features};
use super::hex_terrain::{self, terrain_id, terrain_named};
use crate::ViewContext;
use crate::map::things::ThingKind;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(in crate::map) struct Clip {
    layout: Layout,
    /// The hex that is held under the pointer.
    anchor: Hex,
    /// Terrain is given by id, here and in `features`.
    hexes: Vec<(Hex, String)>,
    features: Vec<(String, Course)>,
}

impl Clip {
    /// The terrain of some hexes, with the rivers and roads that lie between them.
    pub(in crate::map) fn copy(
        cx: &ViewContext<'_>,
        world: &World,
        map: &HexBoard,
        hexes: &BTreeSet<Hex>,
    ) -> Option<Self> {
        let terrain = |&hex: &Hex| (hex, terrain_id(world, map.terrain(hex)).to_owned());
        let features = ThingKind::Feature.entries(cx).filter_map(|(_, feature)| {
            Some((feature[FEATURE.terrain].as_str()?, Course::of(feature)?))
        });
        let features = features.flat_map(|(terrain, course)| {
            let pieces = course.pieces(|pair| pair.iter().all(|hex| hexes.contains(hex)));
            pieces.into_iter().map(|piece| (terrain.to_owned(), piece))
        });
        Some(Self {
            layout: map.layout,
            anchor: *hexes.iter().nth(hexes.len() / 2)?,
            hexes: hexes.iter().map(terrain).collect(),
            features: features.collect(),
        })
    }

    /// Whether all its hexes could be on a map. Text from the clipboard may say anything.
    pub(in crate::map) fn is_sound(&self) -> bool {
        let of_features = self
            .features
            .iter()
            .flat_map(|(_, course)| course.pairs())
            .flatten();
        let mut hexes = self
            .hexes
            .iter()
            .map(|(hex, _)| *hex)
            .chain(of_features)
            .chain([self.anchor]);
        let sides = 0..sandtable_model::limits::HEXES_A_SIDE as i32;
        hexes.all(|hex| sides.contains(&hex.column) && sides.contains(&hex.row))
    }

    /// Where one of its hexes lands. Going by way of the plane keeps its shape in any layout.
    fn carry(&self, hex: Hex, layout: Layout, to: Hex) -> Hex {
        let step: Point = self.layout.centre(hex) - self.layout.centre(self.anchor);
        let turn = f64::from(i8::from(self.layout.is_flat()) - i8::from(layout.is_flat()))
            * 30_f64.to_radians();
        layout.hex_at(layout.centre(to) + step * turn.cos() + step.right() * turn.sin())
    }

    /// Its hexes with its anchor on `to`, but for those off the map or of a terrain unknown here.
    pub(in crate::map) fn repaints(&self, world: &World, map: &HexBoard, to: Hex) -> Repaints {
        let hexes = self.hexes.iter().filter_map(|(hex, id)| {
            let terrain = hex_terrain::named(world, id)?;
            let hex = self.carry(*hex, map.layout, to);
            map.index(hex).map(|_| (hex, terrain))
        });
        hexes.collect()
    }

    /// Its rivers and roads with its anchor on `to`, as far as they are on the map and new there.
    pub(in crate::map) fn courses(
        &self,
        world: &World,
        map: &HexBoard,
        to: Hex,
    ) -> Vec<(TerrainIx, Course)> {
        let known = self
            .features
            .iter()
            .filter_map(|(id, course)| Some((terrain_named(world, id)?, course)));
        let pieces = known.flat_map(|(terrain, course)| {
            let pieces = course
                .moved(|hex| self.carry(hex, map.layout, to))
                .pieces(|pair| Course::is_new(map, terrain, pair));
            pieces.into_iter().map(move |piece| (terrain, piece))
        });
        pieces.collect()
    }

    /// The edit that adds those rivers and roads.
    pub(in crate::map) fn feature_edit(
        &self,
        cx: &ViewContext<'_>,
        world: &World,
        map: &HexBoard,
        to: Hex,
    ) -> Option<Edit> {
        let mut features = Features::new(cx, &cx.merged()[MAP.features]);
        for (terrain, course) in self.courses(world, map, to) {
            let id = &world.terrain[terrain].id;
            features.add(id, course.written_into(json!({ FEATURE.terrain: id })));
        }
        features.edit()
    }

    /// The terrains in it that `world` lacks.
    pub(in crate::map) fn unknown_terrain(&self, world: &World) -> BTreeSet<&str> {
        let of_hexes = self.hexes.iter().map(|(_, id)| &**id);
        let ids = of_hexes.chain(self.features.iter().map(|(id, _)| &**id));
        ids.filter(|id| hex_terrain::named(world, id).is_none())
            .collect()
    }
}
