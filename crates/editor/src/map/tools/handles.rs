//! The handles of what is selected on a table: a shape's points, a gap's middle, a unit's facing.

use sandtable_document::Edit;
use sandtable_model::paths::{FEATURE, GAP, UNIT};
use sandtable_model::{AnyBoard, Degrees, KeyPath, Point};
use serde_json::json;

use super::ToolContext;
use super::pointer::Stroke;
use super::sketch::nearest_on;
use crate::map::things::{self, ThingKind, read};

/// How far ahead of a base's front its handle stands, in dots.
const STALK: f64 = 24.0;
/// The step that a facing snaps to.
const TURN: f64 = 5.0;

pub(super) enum Handle {
    Point(Shape, usize),
    Gap { gap: KeyPath, line: Vec<Point> },
    Facing { unit: KeyPath, centre: Point },
}

/// A line or area while one of its points is held.
pub(super) struct Shape {
    list: KeyPath,
    /// The held point is among them, even if it is new.
    points: Vec<Point>,
    /// Where its gaps were when the point was taken, so that they do not creep during the drag.
    gaps: Vec<(KeyPath, Point)>,
}

/// Shows the handles of the one thing that is selected, and returns the one at `point`.
pub(super) fn show(work: &mut ToolContext<'_>, point: Option<Point>) -> Option<Handle> {
    let (AnyBoard::Table(_), Some(path)) = (work.board, work.cx.selection.single()) else {
        return None;
    };
    let (thing, reach) = (things::thing_of(path)?, work.reach());
    let value = work.cx.get(&thing)?;
    let is_at = |handle: Point| point.is_some_and(|point| point.distance(handle) < reach);
    if ThingKind::of(path) == Some(ThingKind::Unit) {
        let unit = work.world.unit_named(things::id_of(path))?;
        let piece = work
            .pieces()
            .into_iter()
            .find(|piece| piece.placement.unit == unit)?;
        let viewport = work.surface.viewport;
        let front = viewport.to_plane((piece.corners[0] + piece.corners[1]) * 0.5);
        let knob = front + Point::toward(piece.placement.facing) * (STALK / viewport.scale);
        work.trace(&[front, knob], work.accent());
        work.handle(knob, 5.0);
        return is_at(knob).then(|| Handle::Facing {
            unit: thing,
            centre: viewport.to_plane(piece.centre()),
        });
    }
    let (key, points) = [FEATURE.line, FEATURE.area]
        .into_iter()
        .find_map(|key| Some((key, read::<Vec<Point>>(&value[key])?)))?;
    if *path != thing {
        let middle = read(&work.cx.get(path)?[GAP.at])?;
        work.handle(middle, 5.0);
        return is_at(middle).then(|| Handle::Gap {
            gap: path.clone(),
            line: points,
        });
    }
    let gaps = value[FEATURE.gaps].as_object().into_iter().flatten();
    let gaps = gaps.filter_map(|(id, gap)| {
        let path = thing.key(FEATURE.gaps).key(id).key(GAP.at);
        Some((path, read(&gap[GAP.at])?))
    });
    let held = |points, index| {
        let (list, gaps) = (thing.key(key), gaps.clone().collect());
        Handle::Point(Shape { list, points, gaps }, index)
    };
    let mut found = None;
    let sides = if key == FEATURE.area {
        points.len()
    } else {
        points.len().saturating_sub(1)
    };
    for index in 0..sides {
        let (from, to) = (points[index], points[(index + 1) % points.len()]);
        let middle = (from + to) * 0.5;
        if from.distance(to) > reach * 4.0 {
            work.handle(middle, 2.8);
            if is_at(middle) {
                let points = [&points[..=index], &[middle], &points[index + 1..]].concat();
                found = Some(held(points, index + 1));
            }
        }
    }
    points.iter().for_each(|&point| work.handle(point, 4.5));
    let index = points.iter().position(|&point| is_at(point));
    index.map(|index| held(points, index)).or(found)
}

impl Handle {
    pub(super) fn drag(&mut self, work: &mut ToolContext<'_>, stroke: Stroke) {
        match self {
            Self::Point(shape, index) => {
                let own = shape.list.parent().unwrap_or_default();
                let point = work.snap_to_features(stroke.to, Some(things::id_of(&own)));
                shape.points[*index] = point;
                work.trace(&shape.points, work.accent());
                work.handle(point, 5.0);
                work.tag(point, point.to_string());
                shape.write(work, "Move a point");
            }
            Self::Gap { gap, line } => {
                let middle = nearest_on(line, work.snap(stroke.to))
                    .unwrap_or(stroke.to)
                    .rounded(0.01);
                work.handle(middle, 5.0);
                if work.cx.get(&gap.key(GAP.at)).and_then(read) != Some(middle) {
                    let moved = Edit::Set(gap.key(GAP.at), json!(middle));
                    work.commit_part("Move a gap", vec![moved]);
                }
            }
            Self::Facing { unit, centre } => {
                let step = if work.grid().is_some() { TURN } else { 1.0 };
                let facing = ((stroke.to - *centre).bearing().0 / step).round() * step % 360.0;
                work.draft
                    .facings
                    .insert(things::id_of(unit).to_owned(), Degrees(facing));
                work.trace(&[*centre, stroke.to], work.accent());
                work.tag(stroke.to, format!("{facing}°"));
                if stroke.is_ending {
                    let turned = Edit::set(unit.key(UNIT.facing), facing);
                    work.commit("Turn a unit", vec![turned]);
                }
            }
        }
    }

    pub(super) fn delete(self, work: &ToolContext<'_>) {
        let Self::Point(mut shape, index) = self else {
            return;
        };
        shape.points.remove(index);
        let need = match (things::id_of(&shape.list), shape.points.len()) {
            (key, ..2) if key == FEATURE.line => "A line needs two points",
            (key, ..3) if key == FEATURE.area => "An area needs three corners",
            _ => return shape.write(work, "Delete a point"),
        };
        work.cx
            .notify(format!("{need}. Press Delete to remove all of it"));
    }
}

impl Shape {
    /// Writes its points, and keeps its gaps on it.
    fn write(&self, work: &ToolContext<'_>, label: &str) {
        let written: Option<Vec<Point>> = work.cx.get(&self.list).and_then(read);
        if written.as_ref() == Some(&self.points) {
            return;
        }
        let gaps = self.gaps.iter().map(|(path, old)| {
            let new = nearest_on(&self.points, *old).filter(|new| new.distance(*old) > 0.01);
            let at = new.map_or(*old, |new| new.rounded(0.01));
            Edit::Set(path.clone(), json!(at))
        });
        let points = Edit::Set(self.list.clone(), json!(self.points));
        work.commit_part(label, gaps.chain([points]).collect());
    }
}
