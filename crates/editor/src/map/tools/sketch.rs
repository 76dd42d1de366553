//! Drawing on a table: lines, areas, regions, and gaps in lines.

use egui::Key;
use sandtable_draw::{Paint, Rgba};
use sandtable_model::board::{Polygon, Segment, Table};
use sandtable_model::paths::{FEATURE, GAP};
use sandtable_model::{Point, Tenths, TerrainKind};
use serde_json::json;

use super::{Tool, ToolContext};
use crate::map::things::{self, ThingKind, read};

/// The dots between the points of a freehand line.
const FREEHAND: f64 = 22.0;

pub(super) fn shape(
    work: &mut ToolContext<'_>,
    table: &Table,
    tool: Tool,
    points: &mut Vec<Point>,
) {
    let is_area = tool != Tool::Line;
    let terrain = tool
        .lays(work.board)
        .map(|lays| work.options.terrain(lays).clone())
        .and_then(|id| work.terrain(&id));
    let terrain = terrain.map(|terrain| &work.world.terrain[terrain]);
    if terrain.is_none() && tool != Tool::Region {
        return;
    }
    let mut is_done = work.pointer.key == Some(Key::Enter);
    if work.pointer.key == Some(Key::Backspace) || work.pointer.is_secondary_click {
        points.pop();
    }
    let next = work.pointer.at.map(|at| work.snap_to_features(at, None));
    if let Some(stroke) = work.pointer.stroke {
        let is_on = |point: Option<&Point>| {
            point.is_some_and(|point| {
                point.distance(stroke.from) < work.reach() || *point == work.snap(stroke.from)
            })
        };
        if stroke.is_new
            && (is_on(points.last()) || is_area && points.len() > 2 && is_on(points.first()))
        {
            is_done = true;
        } else if stroke.is_new {
            points.push(work.snap_to_features(stroke.from, None));
        }
        let is_far = points
            .last()
            .is_some_and(|last| last.distance(stroke.to) * work.surface.viewport.scale > FREEHAND);
        if stroke.is_drag && !points.is_empty() && (is_far || stroke.is_ending) {
            points.extend(next);
            points.dedup();
        }
        // A shape that was drawn in one drag ends with it.
        let began_shape = points.first() == Some(&work.snap_to_features(stroke.from, None));
        is_done |= stroke.is_drag
            && stroke.is_ending
            && began_shape
            && points.len() > usize::from(is_area) + 1;
    }

    let color: Rgba = terrain.map_or(work.accent(), |terrain| terrain.color.into());
    let mut shown: Vec<Point> = points.iter().copied().chain(next).collect();
    if is_area && Polygon::new(shown.clone()).is_simple() {
        let corners = work.surface.viewport.all_to_dots(&shown);
        let paint = Paint::fill(color.faded(0.55));
        work.overlay.polygon(corners, paint);
    }
    shown.extend(shown.first().copied().filter(|_| is_area));
    work.trace(&shown, work.accent());
    points
        .iter()
        .chain(&next)
        .for_each(|&point| work.handle(point, 3.5));
    if let Some((last, next)) = points.last().zip(next).filter(|(last, next)| *last != next) {
        let length = format!("{} {}", Tenths(last.distance(next)), table.unit.name());
        work.tag(next, length);
    }
    if !is_done || points.is_empty() {
        return;
    }

    let area = Polygon::new(points.clone());
    if is_area && !area.is_simple() {
        return work
            .cx
            .notify("An area needs three corners or more, and its outline must not cross itself");
    } else if points.len() < 2 {
        return;
    }
    let (key, written) = if is_area {
        (FEATURE.area, area.corners())
    } else {
        (FEATURE.line, &points[..])
    };
    let outline = written
        .iter()
        .chain(written.first().filter(|_| is_area))
        .copied();
    work.draft.lines.push((outline.collect(), color));
    match terrain {
        Some(terrain) => {
            let path = ThingKind::Feature.free_path(work.cx, &terrain.id);
            let feature = json!({ FEATURE.terrain: terrain.id, key: written });
            work.put(&format!("Draw {}", terrain.name), path, feature);
        }
        None => {
            let path = ThingKind::Region.free_path(work.cx, "region");
            work.put("Draw a region", path, json!({ key: written }));
        }
    }
    points.clear();
}

/// The point of a line that is nearest to `point`.
pub(super) fn nearest_on(line: &[Point], point: Point) -> Option<Point> {
    let on_piece = |pair: &[Point]| Segment(pair[0], pair[1]).nearest(point);
    things::nearest(line.windows(2).map(on_piece), point)
}

pub(super) fn gap(work: &mut ToolContext<'_>) {
    let Some(at) = work.pointer.at else { return };
    let features = ThingKind::Feature.entries(work.cx);
    let obstacles = features.filter_map(|(id, feature)| {
        let kind = work.world.terrain[work.terrain(feature[FEATURE.terrain].as_str()?)?].kind;
        let line: Vec<Point> =
            read(&feature[FEATURE.line]).filter(|_| kind == TerrainKind::Linear)?;
        Some((id, nearest_on(&line, at)?.distance(at), line))
    });
    let nearest = obstacles
        .min_by(|a, b| a.1.total_cmp(&b.1))
        .filter(|(_, distance, _)| *distance < work.reach() * 2.0);
    let Some((id, middle)) =
        nearest.and_then(|(id, _, line)| Some((id, nearest_on(&line, work.snap(at))?)))
    else {
        return;
    };
    let size = work.board.size();
    let width = (size.x.max(size.y) / 36.0 / work.options.grid)
        .round()
        .max(1.0)
        * work.options.grid;
    work.disc(middle, width / 2.0);
    if work.pointer.release().is_some() {
        let gaps = ThingKind::Feature.table().key(id).key(FEATURE.gaps);
        let path = gaps.key(work.cx.document.free_id(&gaps, "gap"));
        let gap = json!({ GAP.at: middle.rounded(0.01), GAP.width: width });
        work.put("Add a gap", path, gap);
    }
}
