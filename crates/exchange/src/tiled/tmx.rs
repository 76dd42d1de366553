//! Reads Tiled's XML files: maps (TMX) and tilesets (TSX).

use std::str::FromStr;

use roxmltree::{Document, Node, ParsingOptions};

use super::not_tiled;
use super::source::{
    Chunk, Data, GROUP, Layer, Map, Named, TILE_LAYER, TerrainSet, TerrainTile, Tile, Tileset,
};
use crate::ImportError;

pub(super) fn map(text: &str) -> Result<Map, ImportError> {
    read(text, "map", |map| {
        let inside = map.descendants().filter(|it| {
            it.has_tag_name("layer")
                || it.has_tag_name("objectgroup")
                || it.has_tag_name("imagelayer")
        });
        // A tile's collision shapes are an `objectgroup` too.
        let layers = inside.filter(|it| {
            it.parent()
                .is_some_and(|it| it == map || it.has_tag_name(GROUP))
        });
        Ok(Map {
            orientation: word(map, "orientation"),
            staggeraxis: word(map, "staggeraxis"),
            staggerindex: word(map, "staggerindex"),
            infinite: word(map, "infinite") == "1",
            layers: layers.map(layer).collect::<Result<_, _>>()?,
            tilesets: children(map, "tileset")
                .map(tileset)
                .collect::<Result<_, _>>()?,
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
    match document.root_element() {
        root if root.has_tag_name(tag) => read(root),
        root => Err(not_tiled(format_args!(
            "it holds <{}>, not <{tag}>",
            root.tag_name().name()
        ))),
    }
}

fn children<'a, 'i>(node: Node<'a, 'i>, tag: &'static str) -> impl Iterator<Item = Node<'a, 'i>> {
    node.children().filter(move |it| it.has_tag_name(tag))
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

fn layer(node: Node<'_, '_>) -> Result<Layer, ImportError> {
    let mut layer = Layer {
        name: word(node, "name"),
        ..Layer::default()
    };
    if let Some(data) = children(node, "data").next() {
        let encoding = word(data, "encoding");
        let chunks = children(data, "chunk").map(|it| chunk(it, it, &encoding));
        layer.chunks = chunks.collect::<Result<_, _>>()?;
        layer.whole = chunk(node, data, &encoding)?;
        layer.compression = word(data, "compression");
        TILE_LAYER.clone_into(&mut layer.kind);
    }
    Ok(layer)
}

fn chunk(sized: Node<'_, '_>, data: Node<'_, '_>, encoding: &str) -> Result<Chunk, ImportError> {
    let text: String = data
        .children()
        .filter(Node::is_text)
        .filter_map(|it| it.text())
        .collect();
    let data = match encoding {
        "base64" => Data::Base64(text),
        "csv" => {
            let cells = text.split(',').filter(|it| !it.trim().is_empty());
            Data::Gids(cells.map(|it| parsed(data, it)).collect::<Result<_, _>>()?)
        }
        "" => Data::Gids(
            children(data, "tile")
                .map(|it| number(it, "gid"))
                .collect::<Result<_, _>>()?,
        ),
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
    let sets = children(node, "wangsets").flat_map(|it| children(it, "wangset"));
    Ok(Tileset {
        firstgid: number(node, "firstgid")?,
        source: node.attribute("source").map(str::to_owned),
        name: word(node, "name"),
        tilecount: number(node, "tilecount")?,
        tiles: children(node, "tile").map(tile).collect::<Result<_, _>>()?,
        wangsets: sets.map(terrain_set).collect(),
    })
}

fn tile(node: Node<'_, '_>) -> Result<Tile, ImportError> {
    let properties = children(node, "properties").flat_map(|it| children(it, "property"));
    Ok(Tile {
        id: number(node, "id")?,
        class: word(
            node,
            if node.has_attribute("class") {
                "class"
            } else {
                "type"
            },
        ),
        image: children(node, "image")
            .map(|it| word(it, "source"))
            .next()
            .unwrap_or_default(),
        properties: properties.map(named).collect(),
    })
}

fn named(node: Node<'_, '_>) -> Named {
    Named {
        name: word(node, "name"),
        value: word(node, "value").into(),
    }
}

/// Before Tiled 1.5 a `wangid` was one hexadecimal number. Such a tile gets no name from its set.
fn terrain_set(node: Node<'_, '_>) -> TerrainSet {
    let tile = |it| {
        let colors = word(it, "wangid");
        let wangid = colors
            .split(',')
            .map(|it| it.parse().ok())
            .collect::<Option<_>>()?;
        Some(TerrainTile {
            tileid: number(it, "tileid").ok()?,
            wangid,
        })
    };
    TerrainSet {
        colors: children(node, "wangcolor").map(named).collect(),
        wangtiles: children(node, "wangtile").filter_map(tile).collect(),
    }
}
