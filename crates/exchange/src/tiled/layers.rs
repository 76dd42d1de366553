//! Chooses the layer that gives the terrain, and tells of the rest.

use std::collections::{HashMap, HashSet};

use super::source::{GROUP, IMAGE_LAYER, Layer, OBJECT_LAYER, TILE_LAYER};
use crate::names::folded;
use crate::wording::{counted, listed};
use crate::{ImportError, Report};

/// The layer that gives the terrain, if a map shows one of this name.
const TERRAIN_LAYER: &str = "terrain";

/// The layers from the bottom, with what groups hold in place of the groups, and each tile layer
/// under a name of its own.
pub(super) fn flattened(layers: Vec<Layer>) -> Vec<Layer> {
    let mut layers = ungrouped(layers, false);
    for layer in layers
        .iter_mut()
        .filter(|layer| layer.name.trim().is_empty())
    {
        "unnamed".clone_into(&mut layer.name);
    }
    let mut of_tiles: Vec<_> = layers
        .iter_mut()
        .filter(|layer| layer.kind == TILE_LAYER)
        .collect();
    // Of namesakes, one that shows keeps the name.
    of_tiles.sort_by_key(|layer| layer.is_hidden());
    let (mut taken, mut numbers) = (HashSet::new(), HashMap::new());
    for layer in of_tiles {
        let name = layer.name.clone();
        while !taken.insert(folded(&layer.name)) {
            let number = numbers.entry(folded(&name)).or_insert(1_usize);
            *number += 1;
            layer.name = format!("{name} ({number})");
        }
    }
    layers
}

/// A hidden group hides all that is in it.
fn ungrouped(layers: Vec<Layer>, is_in_hidden_group: bool) -> Vec<Layer> {
    let opened = |mut layer: Layer| {
        let is_hidden = is_in_hidden_group || layer.is_hidden();
        layer.visible = Some(!is_hidden);
        match layer.kind == GROUP {
            true => ungrouped(layer.layers, is_hidden),
            false => vec![layer],
        }
    };
    layers.into_iter().flat_map(opened).collect()
}

pub(super) fn of_tiles(layers: &[Layer]) -> impl Iterator<Item = &Layer> + Clone {
    layers.iter().filter(|layer| layer.kind == TILE_LAYER)
}

/// A hidden layer is read only when it is asked for.
pub(super) fn choose<'l>(
    layers: &'l [Layer],
    asked: Option<&str>,
) -> Result<&'l Layer, ImportError> {
    let names = || of_tiles(layers).map(|layer| &layer.name);
    if let Some(name) = asked {
        let found = of_tiles(layers).find(|layer| folded(&layer.name) == folded(name));
        return found.ok_or_else(|| ImportError::no_such("tile layer", name, names()));
    }
    let mut shown = of_tiles(layers).filter(|layer| !layer.is_hidden());
    let named = shown
        .clone()
        .find(|layer| folded(&layer.name) == TERRAIN_LAYER);
    named
        .or(shown.next())
        .ok_or_else(|| match &names().collect::<Vec<_>>()[..] {
            [] => ImportError::content("the map has no tile layer"),
            hidden => ImportError::content(format_args!(
                "every tile layer is hidden; show one in Tiled, or ask for it by name: {}",
                listed(hidden, ", ")
            )),
        })
}

pub(super) fn report_others(layers: &[Layer], chosen: &Layer, report: &mut Report) {
    let describe = |layer: &Layer| match layer.kind.as_str() {
        OBJECT_LAYER => format!(
            "{} ({})",
            layer.name,
            counted(layer.objects.len(), "object")
        ),
        IMAGE_LAYER => format!("{} (an image)", layer.name),
        _ => layer.name.clone(),
    };
    let others = layers.iter().filter(|&layer| !std::ptr::eq(layer, chosen));
    for (is_hidden, why) in [(false, "not used"), (true, "hidden in Tiled")] {
        let layers = others
            .clone()
            .filter(|layer| layer.is_hidden() == is_hidden);
        report.leave_out("layer", why, &layers.map(describe).collect::<Vec<_>>());
    }
}
