//! The last word between hexes that the situation does not tell apart.

use sandtable_model::Hex;

use crate::dice::Stream;

/// An order of all hexes, column by column from one corner of the map. Each game draws the corner by
/// lot, so that over many games a battle and its mirror image go alike.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct HexOrder {
    /// The bits of a [rank](Self::rank) that run backward.
    reversed: u32,
}

impl HexOrder {
    pub(crate) fn drawn(seed: u64) -> Self {
        let corners = [0, 0xFFFF, 0xFFFF_0000, u32::MAX];
        let reversed = corners[Stream::for_hex_order(seed).below(corners.len())];
        Self { reversed }
    }

    /// A hex's place in it. No map has as many columns or rows as would spoil that.
    #[inline]
    pub(crate) fn rank(self, hex: Hex) -> u32 {
        (u32::from(hex.column as u16) << 16 | u32::from(hex.row as u16)) ^ self.reversed
    }

    /// The hex of the map that has a rank.
    #[inline]
    pub(crate) fn hex(self, rank: u32) -> Hex {
        let bits = rank ^ self.reversed;
        Hex::new(i32::from((bits >> 16) as u16), i32::from(bits as u16))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    #[test]
    fn each_corner_comes_first_in_about_a_quarter_of_games() {
        let corners = [(0, 0), (0, 29), (39, 0), (39, 29)].map(|(x, y)| Hex::new(x, y));
        let mut firsts = BTreeMap::new();
        for order in (1..=400).map(HexOrder::drawn) {
            assert_eq!(corners.map(|hex| order.hex(order.rank(hex))), corners);
            let first = corners.into_iter().min_by_key(|&hex| order.rank(hex));
            *firsts.entry(first).or_insert(0) += 1;
        }
        // Three standard deviations are 26 games.
        assert!(firsts.values().all(|games| (74..=126).contains(games)));
    }
}
