//! Rivers along hexsides and roads through hexes: adding them, and cutting pieces out.

use sandtable_document::Edit;
use sandtable_model::board::{HexBoard, Layout, Step};
use sandtable_model::paths::FEATURE;
use sandtable_model::{Hex, Point, TerrainIx};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::ViewContext;
use crate::map::things::{ThingKind, read};

/// Where a feature of a hex map lies.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(in crate::map) enum Course {
    Edges(Vec<[Hex; 2]>),
    Path(Vec<Hex>),
}

impl Course {
    pub(in crate::map) fn of(feature: &Value) -> Option<Self> {
        read(&feature[FEATURE.edges])
            .map(Self::Edges)
            .or_else(|| read(&feature[FEATURE.path]).map(Self::Path))
    }

    /// Whether both hexes are on the map, and have none of this terrain between them yet.
    pub(in crate::map) fn is_new(map: &HexBoard, terrain: TerrainIx, [a, b]: [Hex; 2]) -> bool {
        let is_there = |step: Step<'_>| step.between.contains(&terrain);
        map.index(a).and(map.index(b)).is_some() && !map.step(a, b).is_some_and(is_there)
    }

    /// The pairs of hexes that it lies between or joins.
    pub(in crate::map) fn pairs(&self) -> Vec<[Hex; 2]> {
        match self {
            Self::Edges(edges) => edges.clone(),
            Self::Path(path) => path.windows(2).map(|pair| [pair[0], pair[1]]).collect(),
        }
    }

    /// Its lines in the board's plane.
    pub(in crate::map) fn lines(&self, layout: Layout) -> Vec<Vec<Point>> {
        match self {
            Self::Edges(edges) => edges
                .iter()
                .map(|&[a, b]| layout.hexside(a, b).to_vec())
                .collect(),
            Self::Path(path) => vec![path.iter().map(|&hex| layout.centre(hex)).collect()],
        }
    }

    /// What is left of it with only the pairs that `keep` accepts. A path may fall into several.
    pub(super) fn pieces(&self, keep: impl Fn([Hex; 2]) -> bool) -> Vec<Self> {
        let pieces = match self {
            Self::Edges(edges) => vec![Self::Edges(
                edges.iter().copied().filter(|&edge| keep(edge)).collect(),
            )],
            Self::Path(path) => path
                .chunk_by(|&a, &b| keep([a, b]))
                .map(|run| Self::Path(run.to_vec()))
                .collect(),
        };
        pieces
            .into_iter()
            .filter(|piece| !piece.pairs().is_empty())
            .collect()
    }

    pub(super) fn moved(&self, to: impl Fn(Hex) -> Hex) -> Self {
        match self {
            Self::Edges(edges) => Self::Edges(edges.iter().map(|edge| edge.map(&to)).collect()),
            Self::Path(path) => Self::Path(path.iter().copied().map(to).collect()),
        }
    }

    /// `feature` with this course.
    pub(in crate::map) fn written_into(&self, mut feature: Value) -> Value {
        match self {
            Self::Edges(edges) => feature[FEATURE.edges] = json!(edges),
            Self::Path(path) => feature[FEATURE.path] = json!(path),
        }
        feature
    }
}

/// The table of features while a change is worked out.
pub(in crate::map) struct Features<'a> {
    cx: &'a ViewContext<'a>,
    table: Map<String, Value>,
    is_changed: bool,
}

impl<'a> Features<'a> {
    /// `table` is `map.features`, as it is or as earlier edits of the same step leave it.
    pub(in crate::map) fn new(cx: &'a ViewContext<'a>, table: &Value) -> Self {
        Self {
            cx,
            table: table.as_object().cloned().unwrap_or_default(),
            is_changed: false,
        }
    }

    pub(super) fn add(&mut self, name: &str, feature: Value) {
        let names =
            std::iter::once(name.to_owned()).chain((2..).map(|number| format!("{name} {number}")));
        let mut ids =
            names.map(|name| self.cx.document.free_id(&ThingKind::Feature.table(), &name));
        if let Some(id) = ids.find(|id| !self.table.contains_key(id)) {
            self.table.insert(id, feature);
            self.is_changed = true;
        }
    }

    /// Cuts out the pairs that `keep` refuses. A feature with nothing left is deleted.
    pub(in crate::map) fn cut(&mut self, keep: impl Fn(&Course, [Hex; 2]) -> bool) {
        for (id, feature) in self.table.clone() {
            let Some(course) = Course::of(&feature) else {
                continue;
            };
            if course.pairs().into_iter().all(|pair| keep(&course, pair)) {
                continue;
            }
            self.is_changed = true;
            let mut pieces = course
                .pieces(|pair| keep(&course, pair))
                .into_iter()
                .map(|piece| piece.written_into(feature.clone()));
            match pieces.next() {
                Some(first) => self.table.insert(id.clone(), first),
                None => self.table.shift_remove(&id),
            };
            pieces.for_each(|piece| self.add(&id, piece));
        }
    }

    pub(in crate::map) fn edit(self) -> Option<Edit> {
        self.is_changed
            .then(|| Edit::set(ThingKind::Feature.table(), self.table))
    }
}
