//! Dragging rivers along hexsides and roads through hexes, and erasing them.

use std::collections::BTreeSet;

use sandtable_draw::{Paint, Rgba};
use sandtable_model::board::{HexBoard, Layout, Segment};
use sandtable_model::paths::{FEATURE, MAP};
use sandtable_model::{Hex, Point, TerrainIx, TerrainKind};
use serde_json::json;

use super::ToolContext;
use super::pointer::Stroke;
use crate::map::edits::hex_features::{Course, Features};
use crate::map::things::{self, ThingKind};

/// A road goes into a hex once the pointer is this near its centre, so that cutting a corner on the
/// way to the next hex does not count.
const INTO_HEX: f64 = 0.42;
/// The eraser takes a piece whose middle is this near.
const ERASER: f64 = 0.27;

/// One hexside of a river or one step of a road: whether it is a step, and its hexes in order.
pub(super) type Stretch = (bool, [Hex; 2]);

fn stretch(course: &Course, [a, b]: [Hex; 2]) -> Stretch {
    (matches!(course, Course::Path(_)), [a.min(b), a.max(b)])
}

/// Adds a course to the draft.
pub(super) fn draft(work: &mut ToolContext<'_>, map: &HexBoard, course: &Course, color: Rgba) {
    let lines = course.lines(map.layout).into_iter();
    work.draft.lines.extend(lines.map(|line| (line, color)));
}

fn nearest(points: impl IntoIterator<Item = Point>, to: Point) -> Point {
    things::nearest(points, to).unwrap_or(to)
}

fn corner_near(layout: Layout, point: Point) -> Point {
    nearest(layout.corners(layout.hex_at(point)), point)
}

/// The two hexes on either side of the hexside nearest to a point.
fn hexside_near(layout: Layout, point: Point) -> [Hex; 2] {
    let hex = layout.hex_at(point);
    let other = layout.hex_at(nearest(
        layout.neighbours(hex).map(|next| layout.centre(next)),
        point,
    ));
    [hex.min(other), hex.max(other)]
}

/// Adds a step to a walk, or takes the last one back if this goes back on it.
fn walk<T: Copy>(steps: &mut Vec<T>, next: T, is_same: impl Fn(T, T) -> bool) {
    match steps[..] {
        [.., before, _] if is_same(before, next) => _ = steps.pop(),
        _ => steps.push(next),
    }
}

/// Walks from corner to corner for as long as that gets nearer to the pointer.
fn follow_hexsides(layout: Layout, corners: &mut Vec<Point>, stroke: Stroke) -> Vec<[Hex; 2]> {
    if stroke.is_new {
        *corners = vec![corner_near(layout, stroke.from)];
    }
    while let Some(&here) = corners.last() {
        let hex = layout.hex_at(here);
        let around = layout.within(hex, 1).flat_map(|hex| layout.corners(hex));
        let next = nearest(
            around.filter(|corner| (0.1..0.7).contains(&corner.distance(here))),
            stroke.to,
        );
        if next.distance(stroke.to) > here.distance(stroke.to) - 0.01 {
            break;
        }
        walk(corners, next, |a, b| a.distance(b) < 0.1);
    }
    if !stroke.is_drag {
        return vec![hexside_near(layout, stroke.to)];
    }
    corners
        .windows(2)
        .map(|pair| hexside_near(layout, (pair[0] + pair[1]) * 0.5))
        .collect()
}

fn follow_hexes(map: &HexBoard, path: &mut Vec<Hex>, stroke: Stroke) {
    let layout = map.layout;
    if stroke.is_new {
        path.clear();
    }
    let last = path.last().copied().unwrap_or(layout.hex_at(stroke.from));
    let hex = layout.hex_at(stroke.to);
    if stroke.is_new || stroke.is_ending || layout.centre(hex).distance(stroke.to) < INTO_HEX {
        for next in layout.line(last, hex) {
            let is_beside = |&last: &Hex| layout.distance(last, next) == 1;
            if map.index(next).is_some() && path.last().is_none_or(is_beside) {
                walk(path, next, |a, b| a == b);
            }
        }
    }
}

pub(super) fn trace(
    work: &mut ToolContext<'_>,
    map: &HexBoard,
    corners: &mut Vec<Point>,
    path: &mut Vec<Hex>,
) {
    let Some(terrain) = work.terrain(&work.options.line) else {
        return;
    };
    let is_route = work.world.terrain[terrain].kind == TerrainKind::Route;
    if let Some(at) = work.pointer.at {
        let spot = if is_route {
            map.layout.centre(map.layout.hex_at(at))
        } else {
            corner_near(map.layout, at)
        };
        work.handle(spot, 4.0);
    }
    let Some(stroke) = work.pointer.stroke else {
        return corners.clear();
    };
    let course = if is_route {
        follow_hexes(map, path, stroke);
        Course::Path(path.clone())
    } else {
        let mut seen = BTreeSet::new();
        let mut edges = follow_hexsides(map.layout, corners, stroke);
        edges.retain(|&[a, b]| Course::is_new(map, terrain, [a, b]) && seen.insert([a, b]));
        Course::Edges(edges)
    };
    let color = work.world.terrain[terrain].color.into();
    draft(work, map, &course, color);
    if stroke.is_ending && !course.pairs().is_empty() {
        add(work, map, terrain, course);
    }
}

/// Lengthens the selected feature if the new course goes on from it. If not, adds a feature.
fn add(work: &mut ToolContext<'_>, map: &HexBoard, terrain: TerrainIx, course: Course) {
    let terrain = &work.world.terrain[terrain];
    let label = format!("Draw {}", terrain.name);
    let selected = ThingKind::Feature
        .selected(work.cx)
        .filter(|(_, feature)| feature[FEATURE.terrain] == *terrain.id);
    let longer = selected.and_then(|(path, feature)| {
        let joined = join(map, Course::of(feature)?, &course)?;
        Some((path.clone(), joined.written_into(feature.clone())))
    });
    let (path, feature) = longer.unwrap_or_else(|| {
        let feature = course.written_into(json!({ FEATURE.terrain: terrain.id }));
        (ThingKind::Feature.free_path(work.cx, &terrain.id), feature)
    });
    work.put(&label, path, feature);
}

fn join(map: &HexBoard, old: Course, new: &Course) -> Option<Course> {
    match (old, new) {
        (Course::Path(old), Course::Path(new)) if old.last() == new.first() => {
            Some(Course::Path([&old, &new[1..]].concat()))
        }
        (Course::Path(old), Course::Path(new)) if old.first() == new.first() => Some(Course::Path(
            new[1..].iter().rev().copied().chain(old).collect(),
        )),
        (Course::Edges(old), Course::Edges(new)) => {
            let ends = |&[a, b]: &[Hex; 2]| map.layout.hexside(a, b);
            let new_ends: Vec<Point> = new
                .first()
                .into_iter()
                .chain(new.last())
                .flat_map(ends)
                .collect();
            let touches = old
                .iter()
                .flat_map(ends)
                .any(|end| new_ends.iter().any(|new| new.distance(end) < 0.1));
            touches.then(|| Course::Edges([&old[..], new].concat()))
        }
        _ => None,
    }
}

pub(super) fn erase(work: &mut ToolContext<'_>, map: &HexBoard, erased: &mut BTreeSet<Stretch>) {
    let color = work.stroke_color(true);
    if let Some(at) = work.pointer.at {
        let radius = ERASER * work.surface.viewport.scale;
        work.overlay
            .circle(work.dots(at), radius, Paint::stroke(1.5, color));
    }
    let Some(stroke) = work.pointer.stroke else {
        return erased.clear();
    };
    // A hexside and the step across it share their middle.
    let is_swept = |&[a, b]: &[Hex; 2]| {
        let middle = (map.layout.centre(a) + map.layout.centre(b)) * 0.5;
        Segment(stroke.last, stroke.to)
            .nearest(middle)
            .distance(middle)
            < ERASER
    };
    for feature in &map.features {
        let course = if feature.path.is_empty() {
            Course::Edges(feature.edges.clone())
        } else {
            Course::Path(feature.path.clone())
        };
        let swept = course.pairs().into_iter().filter(is_swept);
        erased.extend(swept.map(|pair| stretch(&course, pair)));
    }
    for &(is_step, [a, b]) in erased.iter() {
        let ends = if is_step {
            [a, b].map(|hex| map.layout.centre(hex))
        } else {
            map.layout.hexside(a, b)
        };
        work.draft.lines.push((ends.to_vec(), color));
    }
    if stroke.is_ending {
        let mut features = Features::new(work.cx, &work.cx.merged()[MAP.features]);
        features.cut(|course, pair| !erased.contains(&stretch(course, pair)));
        work.commit("Erase rivers and roads", Vec::from_iter(features.edit()));
    }
}
