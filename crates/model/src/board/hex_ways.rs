//! What lies between each hex and its neighbours: the rivers that a step crosses and the roads
//! that it follows.

use std::ops::Range;

use crate::TerrainIx;

/// One terrain on the way from a cell to its neighbour in one of the six directions.
pub(super) struct Crossing {
    pub(super) cell: usize,
    pub(super) direction: usize,
    pub(super) terrain: TerrainIx,
}

/// The terrain on the six ways out of every cell.
#[derive(Clone, Debug)]
pub(super) struct Ways {
    /// For each cell, its entry of `stretches`. Most cells share the first, which is empty.
    entry_of: Vec<u32>,
    /// For each direction, its stretch of `terrain`.
    stretches: Vec<[Range<u32>; 6]>,
    terrain: Vec<TerrainIx>,
}

impl Ways {
    /// Each way has its terrain once, in the order of `crossings`.
    pub(super) fn new(cells: usize, crossings: &[Crossing]) -> Self {
        let mut entry_of = vec![0; cells];
        let mut stretches: Vec<[Range<u32>; 6]> = vec![Default::default()];
        for crossing in crossings {
            let entry = &mut entry_of[crossing.cell];
            if *entry == 0 {
                *entry = stretches.len() as u32;
                stretches.push(Default::default());
            }
            stretches[*entry as usize][crossing.direction].end += 1;
        }
        // Each way starts empty, with room after it for all that it was counted to have.
        let mut start = 0;
        for stretch in stretches.as_flattened_mut() {
            start += std::mem::replace(stretch, start..start).end;
        }
        let mut terrain = vec![TerrainIx::from(0); crossings.len()];
        for crossing in crossings {
            let stretch = &mut stretches[entry_of[crossing.cell] as usize][crossing.direction];
            if !terrain[widen(stretch)].contains(&crossing.terrain) {
                terrain[stretch.end as usize] = crossing.terrain;
                stretch.end += 1;
            }
        }
        Self {
            entry_of,
            stretches,
            terrain,
        }
    }

    /// The terrain in one direction from a cell. A hex with no cell has none.
    #[inline]
    pub(super) fn between(&self, cell: Option<usize>, direction: usize) -> &[TerrainIx] {
        match cell.map_or(0, |cell| self.entry_of[cell]) {
            0 => &[],
            entry => &self.terrain[widen(&self.stretches[entry as usize][direction])],
        }
    }
}

#[inline]
fn widen(stretch: &Range<u32>) -> Range<usize> {
    stretch.start as usize..stretch.end as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_way_has_each_of_its_terrains_once_and_in_order() {
        let crossings = [(2, 1, 7), (0, 5, 3), (2, 1, 4), (2, 1, 7), (2, 2, 9)];
        let crossings = crossings.map(|(cell, direction, terrain)| Crossing {
            cell,
            direction,
            terrain: TerrainIx::from(terrain),
        });
        let ways = Ways::new(3, &crossings);
        let from = |cell| -> Vec<Vec<usize>> {
            let numbers = |way: &[TerrainIx]| way.iter().map(|&terrain| terrain.into()).collect();
            let ways = (0..6).map(|direction| ways.between(Some(cell), direction));
            ways.map(numbers).collect()
        };
        assert_eq!(from(2)[..4], [vec![], vec![7, 4], vec![9], vec![]]);
        assert_eq!(from(0)[5], [3]);
        assert!(from(1).iter().all(Vec::is_empty));
    }
}
