//! Finds what stands in a hex, so that a log can name it without searching the map.

use std::collections::HashMap;

use foldhash::fast::FixedState;

use crate::{Hex, Objective, Place, Position, World};

/// It is only ever looked into, so its order reaches no result.
type Index = HashMap<Hex, usize, FixedState>;

/// The first place and the first objective in each hex, by their indices.
#[derive(Debug)]
pub(crate) struct Gazetteer {
    places: Index,
    objectives: Index,
}

fn by_hex(positions: impl Iterator<Item = Position>) -> Index {
    let mut first = Index::default();
    for (index, position) in positions.enumerate() {
        if let Position::Hex(hex) = position {
            first.entry(hex).or_insert(index);
        }
    }
    first
}

impl World {
    fn gazetteer(&self) -> &Gazetteer {
        self.gazetteer.get_or_init(|| Gazetteer {
            places: by_hex(self.places.iter().map(|place| place.at)),
            objectives: by_hex(self.objectives.iter().map(|objective| objective.at)),
        })
    }

    /// The first named place in a hex.
    pub fn place_in(&self, hex: Hex) -> Option<&Place> {
        self.places.get(*self.gazetteer().places.get(&hex)?)
    }

    /// The first objective in a hex.
    pub fn objective_in(&self, hex: Hex) -> Option<&Objective> {
        self.objectives
            .raw
            .get(*self.gazetteer().objectives.get(&hex)?)
    }
}
