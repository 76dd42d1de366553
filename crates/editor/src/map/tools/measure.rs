//! The ruler, and fitting a scanned image to the map by two points.

use sandtable_document::Edit;
use sandtable_draw::Scene;
use sandtable_model::paths::{BACKGROUND, MAP};
use sandtable_model::{AnyBoard, Point, Tenths};
use serde_json::json;

use super::{Tool, ToolContext};

/// `ends` keeps the last measurement in sight.
pub(super) fn ruler(work: &mut ToolContext<'_>, ends: &mut Vec<Point>) {
    if let Some(stroke) = work.pointer.stroke {
        let snap = |point| match work.board {
            AnyBoard::Hex(map) => map.layout.centre(map.layout.hex_at(point)),
            _ => work.snap_to_features(point, None),
        };
        *ends = vec![snap(stroke.from), snap(stroke.to)];
    }
    let [from, to] = ends[..] else { return };
    work.trace(ends, work.accent());
    ends.iter().for_each(|&end| work.handle(end, 3.5));
    let words = match work.board {
        AnyBoard::Hex(map) => {
            let steps = map
                .layout
                .distance(map.layout.hex_at(from), map.layout.hex_at(to));
            format!(
                "{}, {} km",
                crate::widgets::counted(steps, "hex"),
                Tenths(f64::from(steps) * map.km_per_hex)
            )
        }
        AnyBoard::Table(table) => format!(
            "{} {}, {:.0}°",
            Tenths(from.distance(to)),
            table.unit.name(),
            (to - from).bearing().0
        ),
        AnyBoard::Locations(_) => return,
    };
    work.options.measurement = Some(words.clone());
    work.tag(to, words);
}

/// `clicks` holds a spot on the image, where it belongs, and then the same for a second spot.
pub(super) fn fit_image(work: &mut ToolContext<'_>, clicks: &mut Vec<Point>) -> Option<Tool> {
    let Some(corners) = Scene::new(work.world, &[]).background_corners() else {
        return Some(Tool::Select);
    };
    let is_on_image = clicks.len().is_multiple_of(2);
    let next = work.pointer.at.map(|at| match work.position(at) {
        Some(position) if !is_on_image && work.grid().is_some() => work.board.centre(position),
        _ => at,
    });
    let shown: Vec<Point> = clicks.iter().copied().chain(next).collect();
    shown
        .chunks(2)
        .for_each(|pair| work.trace(pair, work.accent()));
    shown.iter().for_each(|&point| work.handle(point, 4.0));
    let steps = [
        "A spot on the image",
        "Where it belongs",
        "Another spot, far from the first",
        "Where that belongs",
    ];
    work.tag(next?, (*steps.get(clicks.len())?).to_owned());
    clicks.extend(work.pointer.release().and(next));

    let [first, first_place, second, second_place] = clicks[..] else {
        return None;
    };
    let (old, new) = (second - first, second_place - first_place);
    if old.length().min(new.length()) < work.reach() {
        clicks.clear();
        work.cx
            .notify("The two spots must be apart, on the image and on the map");
        return None;
    }
    let edits = [BACKGROUND.top_left, BACKGROUND.top_right]
        .into_iter()
        .zip(corners)
        .map(|(key, corner)| {
            let step = (corner - first) * (1.0 / old.dot(old));
            let fitted = first_place + new * old.dot(step) + new.right() * old.cross(step);
            Edit::Set(MAP.background.key(key), json!(fitted.rounded(0.001)))
        });
    work.commit("Fit the background", edits.collect());
    Some(Tool::Select)
}
