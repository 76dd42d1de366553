//! The edges along which two areas of one terrain meet on a table, as those of a lake do on either
//! side of its island. Such areas are drawn as one.

use std::collections::HashMap;

use sandtable_model::TerrainIx;
use sandtable_model::board::{Bounds, Feature, Segment};

/// An edge of a terrain, whichever way it runs.
type Edge = (TerrainIx, [[i64; 2]; 2]);

/// Each with the first of its two areas.
pub(super) struct Seams<'f>(HashMap<Edge, &'f Feature>);

fn key(feature: &Feature, Segment(from, to): Segment) -> Edge {
    let mut ends = [from, to].map(|end| [end.x, end.y].map(|length| (length * 1e3).round() as i64));
    ends.sort_unstable();
    (feature.terrain, ends)
}

impl<'f> Seams<'f> {
    /// Those between the areas in `sight`.
    pub(super) fn of(features: &[&'f Feature], sight: Bounds) -> Self {
        let (mut edges, mut seams) = (HashMap::new(), HashMap::new());
        for &feature in features {
            let area = feature.area().filter(|area| sight.meets(area.bounds()));
            let outline = || area.into_iter().flat_map(|area| area.edges());
            let is_clockwise = outline().map(|edge| edge.0.cross(edge.1)).sum::<f64>() > 0.0;
            for edge @ Segment(from, to) in outline() {
                // Two areas on one side of an edge overlap, and do not meet there.
                let side = ((from.x, from.y) < (to.x, to.y)) == is_clockwise;
                let edge = key(feature, edge);
                seams.extend(edges.get(&(edge, !side)).map(|&first| (edge, first)));
                edges.insert((edge, side), feature);
            }
        }
        Self(seams)
    }

    pub(super) fn has(&self, feature: &Feature, edge: Segment) -> bool {
        !self.0.is_empty() && self.0.contains_key(&key(feature, edge))
    }

    /// Whether an earlier area beyond one of a feature's seams has its name.
    pub(super) fn is_named_already(&self, feature: &Feature, seams: &[Segment]) -> bool {
        let mut firsts = seams
            .iter()
            .filter_map(|&seam| self.0.get(&key(feature, seam)));
        firsts.any(|&first| !std::ptr::eq(first, feature) && first.name == feature.name)
    }
}
