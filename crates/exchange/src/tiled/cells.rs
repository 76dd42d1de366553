//! Decodes a tile layer into one rectangle of cells.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::io::{self, Read};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;
use sandtable_model::limits::HEXES_A_SIDE;

use super::source::{Chunk, Data, Layer, Map};
use crate::ImportError;
use crate::wording::counted;

/// The top four bits of a cell say how its tile is flipped and turned.
const GID_BITS: u32 = 0x0fff_ffff;
/// The cells in all of a layer's chunks: the largest map's, and as many again round its edges.
const MOST_CELLS: usize = 2 * HEXES_A_SIDE * HEXES_A_SIDE;
/// Each may become a terrain.
const MOST_KINDS: usize = 10_000;

pub(super) struct Grid {
    /// Tiled's place for the top left cell.
    pub(super) origin: (i64, i64),
    pub(super) columns: usize,
    /// Gids, row by row.
    pub(super) cells: Vec<u32>,
}

impl Grid {
    /// A finite map keeps its size. An infinite one is cut down to its tiles.
    pub(super) fn of(map: &Map, layer: &Layer) -> Result<Self, ImportError> {
        let in_layer = |fault: &dyn Display| {
            ImportError::content(format_args!("the layer `{}` {fault}", layer.name))
        };
        let is_infinite = map.infinite || !layer.chunks.is_empty();
        let chunks = if is_infinite {
            &layer.chunks
        } else {
            std::slice::from_ref(&layer.whole)
        };
        let (mut tiles, mut unpacked) = (Vec::new(), 0);
        for chunk in chunks {
            let (width, height) = (i64::from(chunk.width), i64::from(chunk.height));
            check_size(width, height)?;
            let count = (width * height) as usize;
            unpacked += count;
            if unpacked > MOST_CELLS {
                return Err(too_large(format_args!("the layer `{}`", layer.name)));
            }
            let gids = gids(chunk, &layer.compression, count)
                .map_err(|cause| in_layer(&format_args!("is damaged: {cause}")))?;
            if gids.len() != count {
                let more = if gids.len() > count { "more" } else { "fewer" };
                return Err(in_layer(&format_args!(
                    "has {more} cells than its {width} x {height}"
                )));
            }
            let (left, top) = (i64::from(chunk.x as i32), i64::from(chunk.y as i32));
            let (left, top) = if is_infinite { (left, top) } else { (0, 0) };
            let cells = (0..)
                .zip(gids)
                .map(|(at, gid)| (left + at % width, top + at / width, gid & GID_BITS));
            tiles.extend(cells.filter(|&(.., gid)| gid != 0));
        }
        let span = |axis: fn(&(i64, i64, u32)) -> i64| {
            let (least, most) = (tiles.iter().map(axis).min()?, tiles.iter().map(axis).max()?);
            Some((least, most - least + 1))
        };
        let spans = span(|tile| tile.0).zip(span(|tile| tile.1));
        let ((left, columns), (top, rows)) = match spans.ok_or_else(|| in_layer(&"has no tiles"))? {
            spans if is_infinite => spans,
            _ => (
                (0, layer.whole.width.into()),
                (0, layer.whole.height.into()),
            ),
        };
        check_size(columns, rows)?;
        let mut cells = vec![0; (columns * rows) as usize];
        for (x, y, gid) in tiles {
            cells[((y - top) * columns + x - left) as usize] = gid;
        }
        let grid = Self {
            origin: (left, top),
            columns: columns as usize,
            cells,
        };
        match grid.gids().len() {
            ..=MOST_KINDS => Ok(grid),
            kinds => {
                let [found, limit] =
                    [kinds, MOST_KINDS].map(|count| counted(count, "different tile"));
                Err(ImportError::past(format_args!("a layer of {found}"), limit))
            }
        }
    }

    /// The kinds of tile in it.
    pub(super) fn gids(&self) -> BTreeSet<u32> {
        self.cells.iter().copied().filter(|&gid| gid != 0).collect()
    }

    /// The layout that keeps neighbours together. An odd origin makes Tiled's odd lines even.
    pub(super) fn layout(&self, map: &Map) -> Result<&'static str, ImportError> {
        let (layouts, shift) = match &*map.staggeraxis {
            "x" => (["even-q", "odd-q"], self.origin.0),
            "y" => (["even-r", "odd-r"], self.origin.1),
            _ => {
                return Err(ImportError::content(
                    "the map's `staggeraxis` is neither x nor y",
                ));
            }
        };
        let index = ["even", "odd"]
            .iter()
            .position(|word| *word == map.staggerindex);
        let index = index.ok_or_else(|| {
            ImportError::content("the map's `staggerindex` is neither odd nor even")
        })?;
        Ok(layouts[(index + shift.rem_euclid(2) as usize) % 2])
    }
}

fn check_size(columns: i64, rows: i64) -> Result<(), ImportError> {
    if columns.max(rows) <= HEXES_A_SIDE as i64 {
        return Ok(());
    }
    Err(too_large(format_args!("a map of {columns} x {rows} hexes")))
}

fn too_large(found: impl Display) -> ImportError {
    ImportError::past(found, format_args!("{HEXES_A_SIDE} x {HEXES_A_SIDE} hexes"))
}

/// Unpacks at most one cell more than `count`.
fn gids(chunk: &Chunk, compression: &str, count: usize) -> io::Result<Vec<u32>> {
    let text = match &chunk.data {
        Some(Data::Base64(text)) => text.split_whitespace().collect::<String>(),
        Some(Data::Gids(gids)) => return Ok(gids.clone()),
        None => return Ok(Vec::new()),
    };
    let packed = STANDARD.decode(text).map_err(io::Error::other)?;
    let packed = packed.as_slice();
    let reader: Box<dyn Read> = match compression {
        "" => Box::new(packed),
        "zlib" => Box::new(ZlibDecoder::new(packed)),
        "gzip" => Box::new(GzDecoder::new(packed)),
        "zstd" => Box::new(StreamingDecoder::new(packed).map_err(io::Error::other)?),
        other => {
            return Err(io::Error::other(format!(
                "there is no compression `{other}`"
            )));
        }
    };
    let mut bytes = Vec::new();
    reader
        .take(4 * (count as u64 + 1))
        .read_to_end(&mut bytes)?;
    Ok(bytes
        .as_chunks()
        .0
        .iter()
        .copied()
        .map(u32::from_le_bytes)
        .collect())
}
