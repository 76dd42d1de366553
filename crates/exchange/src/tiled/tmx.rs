//! Reads Tiled's XML files: maps (TMX) and tilesets (TSX).

use std::str::FromStr;

use roxmltree::{Document, Node, ParsingOptions};
use serde::de::IgnoredAny;
use serde_json::Value;

use super::not_tiled;
use super::source::{
    Chunk, Data, GROUP, IMAGE_LAYER, Layer, Map, Named, OBJECT_LAYER, TILE_LAYER, TerrainSet,
    TerrainTile, Tile, Tileset,
};
use crate::ImportError;

/// As deep as the JSON parser goes. It bounds the recursion through groups and properties.
const MOST_DEPTH: usize = 128;

pub(super) fn map(text: &str) -> Result<Map, ImportError> {
    read(text, "map", |map| {
        Ok(Map {
            orientation: word(map, "orientation"),
            staggeraxis: word(map, "staggeraxis"),
            staggerindex: word(map, "staggerindex"),
            infinite: word(map, "infinite") == "1",
            layers: layers(map)?,
            properties: properties(map),
            tilesets: each(map, "tileset", tileset)?,
        })
    })
}

pub(super) fn tileset_file(text: &str) -> Result<Tileset, ImportError> {
    read(text, "tileset", tileset)
}

fn read<T>(
    text: &str,
    tag: &str,
    read: impl Fn(Node<'_, '_>) -> Result<T, ImportError>,
) -> Result<T, ImportError> {
    // Old versions of Tiled name a DTD. None declares an entity, which could multiply the text.
    if text.contains("<!ENTITY") {
        return Err(not_tiled("it declares an XML entity"));
    }
    let options = ParsingOptions {
        allow_dtd: true,
        ..ParsingOptions::default()
    };
    let document = Document::parse_with_options(text.trim_start(), options).map_err(not_tiled)?;
    let is_too_deep = |node: Node<'_, '_>| node.ancestors().nth(MOST_DEPTH).is_some();
    if document.descendants().any(is_too_deep) {
        return Err(ImportError::past(
            "the file's nesting",
            format_args!("{MOST_DEPTH} levels"),
        ));
    }
    match document.root_element() {
        root if root.has_tag_name(tag) => read(root),
        root => Err(not_tiled(format_args!(
            "it holds <{}>, not <{tag}>",
            root.tag_name().name()
        ))),
    }
}

fn children<'a, 'i>(node: Node<'a, 'i>, tag: &'static str) -> impl Iterator<Item = Node<'a, 'i>> {
    node.children().filter(move |child| child.has_tag_name(tag))
}

/// Reads each child that has a tag.
fn each<T>(
    node: Node<'_, '_>,
    tag: &'static str,
    read: impl Fn(Node<'_, '_>) -> Result<T, ImportError>,
) -> Result<Vec<T>, ImportError> {
    children(node, tag).map(read).collect()
}

fn word(node: Node<'_, '_>, attribute: &str) -> String {
    node.attribute(attribute)
        .unwrap_or_default()
        .trim()
        .to_owned()
}

fn parsed<T: FromStr>(node: Node<'_, '_>, text: &str) -> Result<T, ImportError> {
    text.trim().parse().map_err(|_| {
        let line = node.document().text_pos_at(node.range().start).row;
        let (tag, text) = (node.tag_name().name(), text.trim());
        ImportError::content(format_args!(
            "the <{tag}> on line {line} has `{text}` for a number"
        ))
    })
}

fn number<T: FromStr + Default>(node: Node<'_, '_>, attribute: &str) -> Result<T, ImportError> {
    node.attribute(attribute)
        .map_or(Ok(T::default()), |text| parsed(node, text))
}

/// The layers that are directly in a map or a group.
fn layers(parent: Node<'_, '_>) -> Result<Vec<Layer>, ImportError> {
    let layers = parent
        .children()
        .filter_map(|node| match node.tag_name().name() {
            "layer" => Some(layer(node, TILE_LAYER)),
            kind @ (OBJECT_LAYER | IMAGE_LAYER | GROUP) => Some(layer(node, kind)),
            _ => None,
        });
    layers.collect()
}

fn layer(node: Node<'_, '_>, kind: &str) -> Result<Layer, ImportError> {
    let opacity = node.attribute("opacity").map(|text| parsed(node, text));
    let mut layer = Layer {
        name: word(node, "name"),
        kind: kind.to_owned(),
        visible: Some(word(node, "visible") != "0"),
        opacity: opacity.transpose()?,
        properties: properties(node),
        objects: children(node, "object").map(|_| IgnoredAny).collect(),
        layers: layers(node)?,
        ..Layer::default()
    };
    if let Some(data) = children(node, "data").next() {
        let encoding = word(data, "encoding");
        layer.chunks = each(data, "chunk", |part| chunk(part, part, &encoding))?;
        layer.whole = chunk(node, data, &encoding)?;
        layer.compression = word(data, "compression");
    }
    Ok(layer)
}

fn chunk(sized: Node<'_, '_>, data: Node<'_, '_>, encoding: &str) -> Result<Chunk, ImportError> {
    let text: String = data
        .children()
        .filter(Node::is_text)
        .filter_map(|child| child.text())
        .collect();
    let data = match encoding {
        "base64" => Data::Base64(text),
        "csv" => {
            let cells = text.split(',').filter(|cell| !cell.trim().is_empty());
            Data::Gids(
                cells
                    .map(|cell| parsed(data, cell))
                    .collect::<Result<_, _>>()?,
            )
        }
        "" => Data::Gids(each(data, "tile", |tile| number(tile, "gid"))?),
        other => return Err(not_tiled(format_args!("there is no encoding `{other}`"))),
    };
    Ok(Chunk {
        x: number(sized, "x")?,
        y: number(sized, "y")?,
        width: number(sized, "width")?,
        height: number(sized, "height")?,
        data: Some(data),
    })
}

fn tileset(node: Node<'_, '_>) -> Result<Tileset, ImportError> {
    let sets = children(node, "wangsets").flat_map(|sets| children(sets, "wangset"));
    let terrains = children(node, "terraintypes").flat_map(|types| children(types, "terrain"));
    Ok(Tileset {
        firstgid: number(node, "firstgid")?,
        source: node.attribute("source").map(str::to_owned),
        name: word(node, "name"),
        tilecount: number(node, "tilecount")?,
        tiles: each(node, "tile", tile)?,
        image: image(node),
        properties: properties(node),
        wangsets: sets.map(terrain_set).collect::<Result<_, _>>()?,
        terrains: terrains.map(named).collect(),
    })
}

fn image(node: Node<'_, '_>) -> String {
    let image = children(node, "image").next();
    image.map(|image| word(image, "source")).unwrap_or_default()
}

fn tile(node: Node<'_, '_>) -> Result<Tile, ImportError> {
    let class = if node.has_attribute("class") {
        "class"
    } else {
        "type"
    };
    let corners = node
        .attribute("terrain")
        .into_iter()
        .flat_map(|list| list.split(','));
    let terrain = corners.map(|corner| match corner.trim() {
        "" => Ok(-1),
        index => parsed(node, index),
    });
    Ok(Tile {
        id: number(node, "id")?,
        class: word(node, class),
        image: image(node),
        x: number(node, "x")?,
        y: number(node, "y")?,
        width: number(node, "width")?,
        height: number(node, "height")?,
        properties: properties(node),
        terrain: terrain.collect::<Result<_, _>>()?,
    })
}

fn properties(node: Node<'_, '_>) -> Vec<Named> {
    let properties = children(node, "properties").flat_map(|all| children(all, "property"));
    properties.map(named).collect()
}

fn named(node: Node<'_, '_>) -> Named {
    let text = node.attribute("value").or(node.text()).unwrap_or_default();
    let value = match node.attribute("type") {
        Some("bool") => (text == "true").into(),
        Some("class") => {
            let members = properties(node).into_iter();
            Value::from_iter(members.map(|member| (member.name, member.value)))
        }
        _ => text.into(),
    };
    Named {
        name: word(node, "name"),
        value,
    }
}

fn terrain_set(node: Node<'_, '_>) -> Result<TerrainSet, ImportError> {
    let colors = |tag| children(node, tag).map(named).collect();
    Ok(TerrainSet {
        colors: colors("wangcolor"),
        edgecolors: colors("wangedgecolor"),
        cornercolors: colors("wangcornercolor"),
        wangtiles: each(node, "wangtile", terrain_tile)?,
    })
}

fn terrain_tile(node: Node<'_, '_>) -> Result<TerrainTile, ImportError> {
    let colors = word(node, "wangid");
    // Before Tiled 1.5 it was one hexadecimal number, with the first colour in its last digit.
    let packed = colors
        .strip_prefix("0x")
        .and_then(|digits| u32::from_str_radix(digits, 16).ok());
    let wangid = match packed {
        Some(packed) => (0..8)
            .map(|place| (packed >> (4 * place) & 0xf) as usize)
            .collect(),
        None => colors
            .split(',')
            .map(|color| parsed(node, color))
            .collect::<Result<_, _>>()?,
    };
    Ok(TerrainTile {
        tileid: number(node, "tileid")?,
        wangid,
    })
}
