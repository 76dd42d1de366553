//! Finds a hex by the number that is printed on it.

use std::collections::HashMap;

use sandtable_document::Document;
use sandtable_model::board::NumberStyle;
use sandtable_model::{AnyBoard, Hex};

use super::value::Fault;

/// Every hex of a map by its number. It is empty if the map prints none of its own.
pub(super) struct HexNumbers(HashMap<String, Hex>);

impl HexNumbers {
    pub(super) fn new(document: &Document) -> Self {
        let compilation = document.compile();
        let board = compilation
            .scenario()
            .map(|scenario| &scenario.world().board);
        let Some(AnyBoard::Hex(map)) = board else {
            return Self(HashMap::new());
        };
        let is_plain = matches!(
            map.numbering.style,
            NumberStyle::Plain | NumberStyle::Hidden
        );
        let hexes = map.hexes().take_while(|_| !is_plain);
        Self(hexes.map(|(hex, _)| (key(&map.label(hex)), hex)).collect())
    }

    pub(super) fn find(&self, number: &str) -> Result<Hex, Fault> {
        self.0.get(&key(number)).copied().ok_or_else(|| {
            let fault = if self.0.is_empty() {
                "is not a position such as [3, 4], and the map has no [numbering] to read it by"
            } else {
                "is not the number of a hex on the map"
            };
            fault.to_owned()
        })
    }
}

/// A spreadsheet makes 304 of 0304. A map's numbers are all as long, so they stay distinct.
fn key(number: &str) -> String {
    number.trim_start_matches('0').to_uppercase()
}
