//! What the map shows ahead of the linked scenario, which lags behind the document while a check
//! runs: a tool's draft, and the terrain and units' places that any edit or undo has changed.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Weak};

use sandtable_draw::{Placement, Repaints, Rgba};
use sandtable_model::paths::{FORCES, UNIT};
use sandtable_model::{AnyBoard, Degrees, KeyPath, Point, Scenario, World};
use serde_json::Value;

use super::edits::hex_terrain;
use super::things::{self, ThingKind};
use crate::ViewContext;

#[derive(Clone, Default)]
pub(super) struct PendingChanges {
    pub repaints: Repaints,
    /// Units by id, with their positions as the source writes them, since indices do not last.
    /// `null` is off the map.
    pub moves: BTreeMap<String, Value>,
    pub facings: BTreeMap<String, Degrees>,
    /// New lines, in the board's plane.
    pub lines: Vec<(Vec<Point>, Rgba)>,
}

impl PendingChanges {
    /// How the document differs from `world` at the paths that have changed since it was linked.
    fn of_document(cx: &ViewContext<'_>, world: &World) -> Self {
        let changed: Vec<&KeyPath> = cx.unchecked_paths().collect();
        let mut pending = Self::default();
        if let AnyBoard::Hex(map) = &world.board {
            pending.repaints = hex_terrain::repainted(cx, world, map, &changed);
        }
        let table = ThingKind::Unit.table();
        let units = changed.iter().filter(|path| path.starts_with(&table));
        for id in units.filter_map(|path| path.keys().get(2)?.name()) {
            let unit = &cx.merged()[FORCES.units][id];
            pending.moves.insert(id.to_owned(), unit[UNIT.at].clone());
            let facing = unit[UNIT.facing].as_f64();
            pending
                .facings
                .extend(facing.map(|facing| (id.to_owned(), Degrees(facing))));
        }
        pending
    }

    fn is_empty(&self) -> bool {
        self.repaints.is_empty()
            && self.moves.is_empty()
            && self.facings.is_empty()
            && self.lines.is_empty()
    }

    /// The units that start on the board, with these changes.
    pub(super) fn placements<'p>(
        &self,
        world: &World,
        at_start: &'p [Placement],
    ) -> Cow<'p, [Placement]> {
        if self.moves.is_empty() && self.facings.is_empty() {
            return at_start.into();
        }
        let mut placements = at_start.to_vec();
        let (mut newcomers, mut gone) = (Vec::new(), BTreeSet::new());
        let place_of = |placements: &[Placement], unit| {
            placements.binary_search_by_key(&unit, |placed| placed.unit)
        };
        for (id, at) in &self.moves {
            let Some(unit) = world.unit_named(id) else {
                continue;
            };
            match (
                place_of(&placements, unit),
                things::position(&world.board, at),
            ) {
                (Ok(index), Some(at)) => placements[index].at = at,
                (Err(_), Some(at)) => newcomers.push(Placement::new(world, unit, at)),
                (_, None) => _ = gone.insert(unit),
            }
        }
        for (id, &facing) in &self.facings {
            if let Some(Ok(index)) = world.unit_named(id).map(|unit| place_of(&placements, unit)) {
                placements[index].facing = facing;
            }
        }
        placements.retain(|placed| !gone.contains(&placed.unit));
        placements.extend(newcomers);
        placements.into()
    }
}

/// The edits that no finished check has seen. Terrain and units come from the document alone,
/// whatever changed it. Lines are the marks of a tool's strokes, which stay until they are checked.
#[derive(Default)]
pub(super) struct Unchecked {
    pub pending: PendingChanges,
    /// The units of `linked` as they start. Listing them in every frame would slow a large map.
    pub at_start: Vec<Placement>,
    linked: Weak<Scenario>,
    /// The document's revision that `pending` holds for.
    revision: u64,
}

impl Unchecked {
    /// Keeps up with the document and its checks.
    pub(super) fn follow(&mut self, cx: &ViewContext<'_>, scenario: &Arc<Scenario>) {
        let world = scenario.world();
        let is_relinked = self.linked.as_ptr() != Arc::as_ptr(scenario);
        if is_relinked {
            (self.linked, self.at_start) = (Arc::downgrade(scenario), Placement::at_start(world));
        }
        let revision = cx.document.revision();
        let is_changed = std::mem::replace(&mut self.revision, revision) != revision;
        if cx.is_checked() {
            self.pending = PendingChanges::default();
        } else if is_changed || is_relinked {
            self.pending = PendingChanges {
                lines: std::mem::take(&mut self.pending.lines),
                ..PendingChanges::of_document(cx, world)
            };
        }
    }

    /// All that is to be shown in this frame.
    pub(super) fn with(&self, mut draft: PendingChanges) -> Cow<'_, PendingChanges> {
        let mut all = Cow::Borrowed(&self.pending);
        if !draft.is_empty() {
            let all = all.to_mut();
            all.repaints.append(&mut draft.repaints);
            all.moves.extend(draft.moves);
            all.facings.extend(draft.facings);
            all.lines.extend(draft.lines);
        }
        all
    }
}
