//! All that a tool has at hand in one frame.

use std::borrow::Cow;
use std::collections::BTreeSet;

use sandtable_document::Edit;
use sandtable_draw::{Drawing, Face, Paint, Path, Piece, Placement, Rgba, Scene, Text};
use sandtable_model::{AnyBoard, Hex, KeyPath, Point, Position, TerrainIx, World};
use serde_json::Value;

use super::Options;
use super::pointer::Pointer;
use crate::map::canvas::{Surface, on_board, rgba};
use crate::map::edits::hex_terrain::terrain_named;
use crate::map::pending::{PendingChanges, Unchecked};
use crate::map::things::{self, ThingKind};
use crate::{Command, ViewContext};

/// How near the pointer must be to a handle or a line, in dots.
const REACH: f64 = 7.0;

pub(super) struct ToolContext<'a> {
    pub cx: &'a ViewContext<'a>,
    pub world: &'a World,
    pub board: &'a AnyBoard,
    pub surface: &'a Surface<'a>,
    pub pointer: Pointer,
    pub options: &'a mut Options,
    pub unchecked: &'a mut Unchecked,
    /// What the map would show if the stroke ended now.
    pub draft: PendingChanges,
    /// Painted over the map and its units.
    pub overlay: Drawing,
}

impl ToolContext<'_> {
    /// Makes the draft real, as one step for undo.
    pub(super) fn commit(&mut self, label: &str, edits: Vec<Edit>) {
        if !edits.is_empty() {
            self.cx.edit(label, edits);
            self.unchecked.pending.lines.append(&mut self.draft.lines);
        }
    }

    /// Makes an edit that joins the others of this stroke in one step for undo.
    pub(super) fn commit_part(&self, label: &str, edits: Vec<Edit>) {
        if !edits.is_empty() {
            self.cx
                .edit_in_gesture(self.surface.response.id, label, edits);
        }
    }

    /// Adds a thing or replaces it, and selects it.
    pub(super) fn put(&mut self, label: &str, path: KeyPath, thing: Value) {
        if self.cx.get(&path).is_none() {
            self.cx.send(Command::AwaitName(path.clone()));
        }
        self.commit(label, vec![Edit::Set(path.clone(), thing)]);
        self.cx.select([path]);
    }

    pub(super) fn terrain(&self, id: &str) -> Option<TerrainIx> {
        terrain_named(self.world, id)
    }

    pub(super) fn placements(&self) -> Cow<'_, [Placement]> {
        let Unchecked {
            pending, at_start, ..
        } = &*self.unchecked;
        pending.placements(self.world, at_start)
    }

    /// Where the units in sight are.
    pub(super) fn pieces(&self) -> Vec<Piece> {
        Scene::new(self.world, &self.placements()).pieces(&self.surface.viewport)
    }

    /// How near counts as on, in the board's plane.
    pub(super) fn reach(&self) -> f64 {
        REACH / self.surface.viewport.scale
    }

    /// The step that points are rounded to. Alt turns snapping off for the moment.
    pub(super) fn grid(&self) -> Option<f64> {
        (self.options.snaps && !self.pointer.modifiers.alt).then_some(self.options.grid)
    }

    /// The nearest point on the board and on the grid.
    pub(super) fn snap(&self, point: Point) -> Point {
        on_board(self.board, point.rounded(self.grid().unwrap_or(0.1)))
    }

    /// As [`snap`](Self::snap), but first to a point of any feature other than `own`, so that lines
    /// meet exactly.
    pub(super) fn snap_to_features(&self, point: Point, own: Option<&str>) -> Point {
        let others = ThingKind::Feature
            .entries(self.cx)
            .filter(|(id, _)| self.grid().is_some() && Some(id.as_str()) != own);
        let corners = others
            .flat_map(|(_, feature)| things::outlines(self.board, feature))
            .flatten();
        things::nearest(corners, point)
            .filter(|corner| corner.distance(point) < self.reach())
            .unwrap_or_else(|| self.snap(point))
    }

    /// The position that a click at `point` means.
    pub(super) fn position(&self, point: Point) -> Option<Position> {
        match self.board {
            AnyBoard::Table(_) => Some(self.snap(point).into()),
            _ => self.board.position_at(point),
        }
    }

    pub(super) fn accent(&self) -> Rgba {
        rgba(self.cx.palette.accent)
    }

    /// The colour of what a stroke adds, or of what it takes away.
    pub(super) fn stroke_color(&self, takes_away: bool) -> Rgba {
        match takes_away {
            true => rgba(self.cx.palette.error),
            false => self.accent(),
        }
    }

    pub(super) fn dots(&self, point: Point) -> Point {
        self.surface.viewport.to_dots(point)
    }

    /// Draws a line of the board's plane that shows on any ground.
    pub(super) fn trace(&mut self, points: &[Point], color: Rgba) {
        let dots = self.surface.viewport.all_to_dots(points);
        let rim = rgba(self.cx.palette.card).faded(0.75);
        self.overlay.line(dots.iter().copied(), 4.0, rim);
        self.overlay.line(dots, 2.0, color);
    }

    /// Marks some positions. Touching hexes share one border, so that their terrain still shows.
    pub(super) fn tint(&mut self, positions: impl IntoIterator<Item = Position>, color: Rgba) {
        let (viewport, wash) = (self.surface.viewport, Paint::fill(color.faded(0.16)));
        let AnyBoard::Hex(map) = self.board else {
            let spots = self.surface.spots(positions, wash.outlined(1.6, color));
            return self.overlay.path(spots);
        };
        let hexes: BTreeSet<Hex> = positions
            .into_iter()
            .filter_map(|position| position.try_into().ok())
            .collect();
        let positions = hexes.iter().map(|&hex| hex.into());
        self.overlay.path(self.surface.spots(positions, wash));
        let mut border = Path::new(Paint::stroke(2.0, color));
        for &hex in &hexes {
            if viewport.shows(self.surface.dots(hex.into()), viewport.scale) {
                let sides = viewport.outer_sides(map.layout, hex, &hexes);
                sides.for_each(|side| border.line(side));
            }
        }
        self.overlay.path(border);
    }

    pub(super) fn handle(&mut self, point: Point, radius: f64) {
        let paint = Paint::fill(rgba(self.cx.palette.card)).outlined(1.6, self.accent());
        self.overlay.circle(self.dots(point), radius, paint);
    }

    /// Shows where a round thing would go. Its radius is in the board's plane.
    pub(super) fn disc(&mut self, centre: Point, radius: f64) {
        let paint = Paint::fill(self.accent().faded(0.2)).outlined(1.5, self.accent());
        let radius = radius * self.surface.viewport.scale;
        self.overlay.circle(self.dots(centre), radius, paint);
    }

    /// Shows the rectangle that a drag has swept.
    pub(super) fn band(&mut self, from: Point, to: Point) {
        let paint = Paint::fill(self.accent().faded(0.12)).outlined(1.0, self.accent());
        let (from, to) = (self.dots(from), self.dots(to));
        self.overlay.rectangle(from, to - from, paint);
    }

    /// Shows a measurement beside a point.
    pub(super) fn tag(&mut self, point: Point, words: String) {
        let palette = self.cx.palette;
        let mut text =
            Text::new(words, self.dots(point), 12.0, rgba(palette.page)).face(Face::Bold);
        let size = Point::new(text.width() + 12.0, 20.0);
        text.at.x = (text.at.x + 14.0 + size.x / 2.0).min(self.overlay.size.x - size.x / 2.0);
        text.at.y = (text.at.y - 20.0).max(size.y / 2.0);
        let paint = Paint::fill(rgba(palette.text).faded(0.9));
        self.overlay.rectangle(text.at - size * 0.5, size, paint);
        self.overlay.text(text);
    }
}
