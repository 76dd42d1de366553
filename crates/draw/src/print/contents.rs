//! What a whole set holds, and how to print its map on less paper.

use sandtable_model::AnyBoard;

use super::flow::Flow;
use super::map::Map;
use super::page::{INK, Stationery};
use super::table::Table;
use super::tiles::Tiling;
use super::{Options, Scale};
use crate::Face;

/// A map on more sheets than this comes with advice.
const FEW_TILES: usize = 12;

pub(super) struct Contents {
    /// The title of each part, and how many pages it has.
    pub(super) parts: Vec<(&'static str, usize)>,
    pub(super) note: String,
}

impl Contents {
    pub(super) fn write(&self, flow: &mut Flow) {
        let ranges = self.parts.iter().scan(0, |last, &(_, count)| {
            let first = *last + 1;
            *last += count;
            Some(match count {
                1 => format!("page {first}"),
                _ => format!("pages {first}-{last}"),
            })
        });
        let row: Vec<_> = ranges.collect();
        Table::new(self.parts.iter().map(|part| part.0), [row]).draw(flow, "Contents");
        flow.paragraph(&self.note, Face::Regular, 8.5, INK);
    }
}

/// How much paper the map takes and, if that is much, how to make it less.
pub(super) fn map_note(map: &Map, scale: &Scale, options: &Options, paper: &Stationery) -> String {
    let (board, count) = (&map.world().board, Tiling::new(map, scale, paper).count());
    if options.one_page || count == 1 {
        return format!("The map is on one page. {}", scale.statement);
    }
    let advice = match board {
        _ if count <= FEW_TILES => None,
        AnyBoard::Table(table) => {
            let now = options.scale.unwrap_or(Options::usual_scale(table.unit));
            (2..=100).find_map(|times: u8| {
                let units = (now * f64::from(times)).ceil();
                let mut smaller = options.clone();
                smaller.scale = Some(units);
                let count = Tiling::new(map, &Scale::new(board, &smaller).ok()?, paper).count();
                (count <= FEW_TILES).then(|| {
                    format!(
                        " To use only {count}, export with a scale of {units} (--scale {units}), \
                         which shrinks the bases to match."
                    )
                })
            })
        }
        AnyBoard::Hex(_) => Some(
            " To use fewer, export with smaller hexes and counters (--hex-size, --counter-size)."
                .to_owned(),
        ),
        AnyBoard::Locations(_) => {
            Some(" To use fewer, export with smaller counters (--counter-size).".to_owned())
        }
    };
    format!(
        "The map takes {count} sheets, to be joined. {}{}",
        scale.statement,
        advice.unwrap_or_default()
    )
}
