//! The last word between hexes, or locations, that the situation does not tell apart.

use sandtable_model::{Hex, LocationIx};

use crate::dice::Stream;

/// An order of all hexes, column by column from one corner of the map. Each game draws the corner by
/// lot, so that over many games a battle and its mirror image go alike. Locations are shuffled, so
/// that their ids decide nothing.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct PlaceOrder {
    /// The bits of a [rank](Self::rank) that run backward.
    reversed: u32,
    shuffle: u64,
}

impl PlaceOrder {
    pub(crate) fn drawn(seed: u64) -> Self {
        let corners = [0, 0xFFFF, 0xFFFF_0000, u32::MAX];
        let mut stream = Stream::for_place_order(seed);
        Self {
            reversed: corners[stream.below(corners.len())],
            shuffle: stream.below(u32::MAX as usize) as u64,
        }
    }

    /// A location's place in it. Each step can be undone, so no two have the same.
    pub(crate) fn rank_of_location(self, at: LocationIx) -> u64 {
        let stir = |bits: u64| (bits ^ bits >> 32).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        stir(stir(self.shuffle << 32 | usize::from(at) as u64))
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
        for order in (1..=400).map(PlaceOrder::drawn) {
            assert_eq!(corners.map(|hex| order.hex(order.rank(hex))), corners);
            let first = corners.into_iter().min_by_key(|&hex| order.rank(hex));
            *firsts.entry(first).or_insert(0) += 1;
        }
        // Three standard deviations are 26 games.
        assert!(firsts.values().all(|games| (74..=126).contains(games)));
    }

    #[test]
    fn each_of_three_locations_comes_first_in_about_a_third_of_games() {
        let mut firsts = [0; 3];
        for order in (1..=600).map(PlaceOrder::drawn) {
            let first = (0..3).min_by_key(|&at| order.rank_of_location(at.into()));
            firsts[first.unwrap()] += 1;
        }
        // Three standard deviations are 35 games.
        assert!(firsts.iter().all(|games| (165..=235).contains(games)));
    }
}
