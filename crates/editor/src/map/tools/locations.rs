//! The tools of a location map: adding, linking, terrain and regions.

use sandtable_document::Edit;
use sandtable_draw::{Paint, location_radius};
use sandtable_model::board::Locations;
use sandtable_model::paths::{ENTRY, LOCATION, REGION};
use sandtable_model::{KeyPath, LocationIx, Point};
use serde_json::{Value, json};

use super::ToolContext;
use crate::map::canvas::rgba;
use crate::map::things::ThingKind;

/// The location whose disc is at a point.
fn under(map: &Locations, point: Point) -> Option<LocationIx> {
    map.nearest(point)
        .filter(|&location| map.locations[location].at.distance(point) < location_radius(map) * 1.3)
}

fn path_of(map: &Locations, location: LocationIx) -> KeyPath {
    ThingKind::Location.table().key(&map.locations[location].id)
}

fn hovered(work: &mut ToolContext<'_>, map: &Locations) -> Option<LocationIx> {
    let location = under(map, work.pointer.at?)?;
    work.tint([location.into()], work.accent());
    Some(location)
}

/// Shows a new location at the pointer, and adds it when the stroke ends.
fn new_location(work: &mut ToolContext<'_>, map: &Locations, point: Point, link: Option<&str>) {
    let at = work.snap(point);
    let paint = Paint::fill(work.accent().faded(0.2)).outlined(1.5, work.accent());
    work.overlay.circle(
        work.dots(at),
        location_radius(map) * work.surface.viewport.scale,
        paint,
    );
    if work.pointer.release().is_some() {
        let path = ThingKind::Location.free_path(work.cx, "location");
        work.put(
            "Add a location",
            path,
            json!({ ENTRY.at: at, LOCATION.links: link.map(|id| [id]) }),
        );
    }
}

pub(super) fn add(work: &mut ToolContext<'_>, map: &Locations) {
    match (hovered(work, map), work.pointer.at) {
        (Some(location), _) if work.pointer.release().is_some() => {
            work.cx.select([path_of(map, location)])
        }
        (None, Some(at)) => new_location(work, map, at, None),
        _ => {}
    }
}

pub(super) fn link(work: &mut ToolContext<'_>, map: &Locations) {
    let target = hovered(work, map);
    let Some((stroke, from)) = work
        .pointer
        .stroke
        .and_then(|stroke| Some((stroke, under(map, stroke.from)?)))
    else {
        return;
    };
    let here = &map.locations[from];
    let Some(to) = target else {
        work.trace(&[here.at, work.snap(stroke.to)], work.accent());
        return new_location(work, map, stroke.to, Some(&here.id));
    };
    let (there, is_linked) = (&map.locations[to], here.links.contains(&to));
    work.trace(
        &[here.at, there.at],
        if is_linked {
            rgba(work.cx.palette.error)
        } else {
            work.accent()
        },
    );
    if !stroke.is_ending || from == to {
        return;
    }
    if !is_linked {
        return work.commit(
            "Link locations",
            vec![Edit::Push(
                path_of(map, from).key(LOCATION.links),
                json!(there.id),
            )],
        );
    }
    // Either end may list the link.
    let edits = [(from, there), (to, here)]
        .into_iter()
        .filter_map(|(end, other)| {
            let path = path_of(map, end).key(LOCATION.links);
            let links = work.cx.get(&path)?.as_array()?;
            Some(Edit::Set(
                path,
                links
                    .iter()
                    .filter(|&id| *id != *other.id)
                    .cloned()
                    .collect(),
            ))
        });
    work.commit("Unlink locations", edits.collect());
}

pub(super) fn paint(work: &mut ToolContext<'_>, map: &Locations) {
    let Some(location) = hovered(work, map).filter(|_| work.pointer.stroke.is_some()) else {
        return;
    };
    let path = path_of(map, location).key(LOCATION.terrain);
    let terrain = work
        .terrain(&work.options.ground)
        .map_or(Value::Null, |_| json!(work.options.ground));
    if *work.cx.get(&path).unwrap_or(&Value::Null) != terrain {
        work.commit_part("Paint locations", vec![Edit::Set(path, terrain)]);
    }
}

pub(super) fn region(work: &mut ToolContext<'_>, map: &Locations) {
    let Some(location) = hovered(work, map).filter(|_| work.pointer.stroke.is_some()) else {
        return;
    };
    let path = match ThingKind::Region.selected(work.cx) {
        Some((path, _)) => path.clone(),
        None => ThingKind::Region.free_path(work.cx, "region"),
    };
    let (list, id) = (path.key(REGION.locations), &map.locations[location].id);
    let listed = work
        .cx
        .get(&list)
        .and_then(Value::as_array)
        .and_then(|all| all.iter().position(|listed| listed == id));
    let edit = match (listed, work.pointer.modifiers.command) {
        (Some(index), true) => Edit::Remove(list.index(index)),
        (None, false) => Edit::Push(list, json!(id)),
        _ => return,
    };
    work.commit_part("Paint a region", vec![edit]);
    work.cx.select([path]);
}
