//! Reads Tiled's JSON files, and brings those from before Tiled 1.2 into today's shape.

use serde_json::{Value, json};

use super::not_tiled;
use super::source::{Map, Tileset};
use crate::ImportError;

pub(super) fn map(mut json: Value) -> Result<Map, ImportError> {
    upgrade(&mut json);
    serde_path_to_error::deserialize(json).map_err(not_tiled)
}

pub(super) fn tileset_file(text: &str) -> Result<Tileset, ImportError> {
    let mut json: Value = serde_json::from_str(text).map_err(not_tiled)?;
    upgrade(&mut json);
    serde_path_to_error::deserialize(json).map_err(not_tiled)
}

/// Tiles and properties were once tables by id and by name, with a tile's properties kept apart.
fn upgrade(json: &mut Value) {
    let Value::Object(fields) = json else {
        return;
    };
    if let Some(Value::Object(properties)) = fields.remove("tileproperties")
        && let Value::Object(tiles) = fields.entry("tiles").or_insert(json!({}))
    {
        for (id, properties) in properties {
            if let Value::Object(tile) = tiles.entry(id).or_insert(json!({})) {
                tile.insert("properties".to_owned(), properties);
            }
        }
    }
    for (key, value) in fields {
        match (key.as_str(), &mut *value) {
            ("properties", Value::Object(table)) => {
                let property = |(name, value)| json!({ "name": name, "value": value });
                *value = table.iter().map(property).collect();
            }
            ("tiles", Value::Object(table)) => {
                for (id, tile) in table.iter_mut().filter(|(_, tile)| tile.is_object()) {
                    tile["id"] = id.parse::<u32>().ok().into();
                    upgrade(tile);
                }
                *value = table.values().cloned().collect();
            }
            ("layers" | "tilesets", Value::Array(items)) => items.iter_mut().for_each(upgrade),
            _ => {}
        }
    }
}
