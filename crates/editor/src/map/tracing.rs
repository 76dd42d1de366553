//! Terrain that is proposed from a scan's colours, by the example of the hexes that are painted.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Weak};

use sandtable_compiler::tooling::Inspect;
use sandtable_draw::{Repaints, Scene, Tone};
use sandtable_model::board::HexBoard;
use sandtable_model::{AnyBoard, Hex, Scenario, TerrainIx};

use crate::ViewContext;

/// Tones within the first of these are the same ground. A hex that is beyond the second from every
/// example is left as it is.
const ALIKE: f64 = 9.0;
const UNLIKE: f64 = 45.0;
/// The most examples of one terrain, and the most hexes that are compared to find the open ground's.
const EXAMPLES: usize = 60;
const POLLED: usize = 400;

#[derive(Default)]
pub(super) struct Tracing {
    /// What it would paint, in the terrain of `linked`.
    pub proposal: Repaints,
    /// The hexes that have been painted since it began. Even those that stayed open ground are examples.
    corrected: BTreeSet<Hex>,
    linked: Weak<Scenario>,
    is_current: bool,
}

impl Tracing {
    pub(super) fn correct(&mut self, hexes: &[Hex]) {
        self.corrected.extend(hexes);
        hexes.iter().for_each(|hex| _ = self.proposal.remove(hex));
        self.is_current = false;
    }

    /// Keeps up with the scenario. Returns whether there is still a scan of a hex map to trace.
    pub(super) fn follow(&mut self, cx: &ViewContext<'_>, scenario: &Arc<Scenario>) -> bool {
        let mut scene = Scene::new(scenario.world(), &[]);
        scene.background = cx.compilation().and_then(|checked| checked.background());
        let (AnyBoard::Hex(map), Some(_)) = (&scene.world.board, scene.background) else {
            return false;
        };
        if self.linked.as_ptr() != Arc::as_ptr(scenario) || !self.is_current && cx.is_checked() {
            self.proposal = self.propose(&scene, map);
            (self.linked, self.is_current) = (Arc::downgrade(scenario), true);
        }
        true
    }

    /// Each hex of the commonest terrain, which is taken for unpainted, gets that of the example most like it.
    fn propose(&self, scene: &Scene<'_>, map: &HexBoard) -> Repaints {
        let mut by_terrain = BTreeMap::<TerrainIx, Vec<(Hex, Tone)>>::new();
        for (hex, terrain) in map.hexes() {
            by_terrain
                .entry(terrain)
                .or_default()
                .extend(scene.tone(map.layout, hex).map(|tone| (hex, tone)));
        }
        let Some((&open, hexes)) = by_terrain.iter_mut().max_by_key(|(_, hexes)| hexes.len())
        else {
            return Repaints::new();
        };
        let unpainted =
            Vec::from_iter(hexes.extract_if(.., |(hex, _)| !self.corrected.contains(hex)));
        let mut examples = Vec::new();
        for (&terrain, hexes) in &by_terrain {
            let (corrected, others): (Vec<_>, Vec<_>) = hexes
                .iter()
                .partition(|(hex, _)| self.corrected.contains(hex));
            let chosen = some_of(&corrected, EXAMPLES).chain(some_of(&others, EXAMPLES));
            examples.extend(chosen.map(|&(_, tone)| (tone, terrain)));
        }
        // Nobody paints open ground on open ground, so its look is the commonest that is like no example.
        let is_new = |tone: &Tone| {
            examples
                .iter()
                .all(|(known, _)| known.distance(*tone) > ALIKE)
        };
        let polled = Vec::from_iter(
            some_of(&unpainted, POLLED)
                .map(|&(_, tone)| tone)
                .filter(is_new),
        );
        let votes = |tone: &&Tone| {
            polled
                .iter()
                .filter(|other| other.distance(**tone) <= ALIKE)
                .count()
        };
        examples.extend(polled.iter().max_by_key(votes).map(|&tone| (tone, open)));

        let likest = |tone: Tone| {
            let distances = examples
                .iter()
                .map(|&(known, terrain)| (known.distance(tone), terrain));
            distances
                .min_by(|a, b| a.0.total_cmp(&b.0))
                .filter(|&(distance, terrain)| distance <= UNLIKE && terrain != open)
        };
        unpainted
            .into_iter()
            .filter_map(|(hex, tone)| Some((hex, Some(likest(tone)?.1))))
            .collect()
    }
}

/// No more than `most` of some things, evenly spread.
fn some_of<T>(all: &[T], most: usize) -> impl Iterator<Item = &T> {
    all.iter().step_by(all.len().div_ceil(most).max(1))
}
