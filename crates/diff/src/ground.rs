//! What the values of the files do not show: the terrain of each hex, and the scan behind the map.

use std::collections::BTreeMap;

use sandtable_compiler::Compilation;
use sandtable_compiler::tooling::Inspect;
use sandtable_model::paths::{BACKGROUND, MAP, RULES};
use sandtable_model::{AnyBoard, Scenario};
use serde_json::json;

use crate::Change;
use crate::renames::Renames;

pub(crate) fn changes(old: &Compilation, new: &Compilation, renames: &Renames) -> Vec<Change> {
    let Some((was, is)) = old
        .scenario()
        .map(Scenario::world)
        .zip(new.scenario().map(Scenario::world))
    else {
        return Vec::new();
    };
    let mut changes = Vec::new();
    if let Some((before, after)) = was.background.as_ref().zip(is.background.as_ref())
        && before.image == after.image
        && old
            .background()
            .zip(new.background())
            .is_some_and(|(one, other)| one.pixels() != other.pixels())
    {
        let (name, text) = (
            json!(after.image),
            "Map: another picture behind it".to_owned(),
        );
        changes.push(Change::new(
            MAP.background.key(BACKGROUND.image),
            &name,
            &name,
            text,
        ));
    }
    let (AnyBoard::Hex(before), AnyBoard::Hex(after)) = (&was.board, &is.board) else {
        return changes;
    };
    let [old_size, size] = [before, after].map(|map| [map.columns(), map.rows()]);
    if old_size != size {
        let text = format!(
            "Map: {} x {} hexes to {} x {}",
            old_size[0], old_size[1], size[0], size[1]
        );
        changes.push(Change::new(
            MAP.rows.path(),
            &json!(old_size),
            &json!(size),
            text,
        ));
    }
    let mut repainted = BTreeMap::<_, Vec<_>>::new();
    for (hex, terrain) in after.hexes() {
        if let Some(old_terrain) = before.terrain(hex) {
            repainted
                .entry((old_terrain, terrain))
                .or_default()
                .push(hex);
        }
    }
    for ((old_terrain, terrain), hexes) in repainted {
        let (from, to) = (&was.terrain[old_terrain], &is.terrain[terrain]);
        if *renames.get(&RULES.terrain.key(&to.id)).unwrap_or(&to.id) != from.id {
            let count = format!(
                "{} {}",
                hexes.len(),
                if hexes.len() == 1 { "hex" } else { "hexes" }
            );
            let text = format!("{count} of {} became {}", from.name, to.name);
            changes.push(Change {
                hexes,
                ..Change::new(MAP.hexes.path(), &json!(from.id), &json!(to.id), text)
            });
        }
    }
    changes
}
