//! Lines on a hex map. A river runs from corner to corner along hexsides, and a road from hex to hex.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use sandtable_document::Document;
use sandtable_model::board::{Layout, Segment};
use sandtable_model::paths::{FEATURE, MAP};
use sandtable_model::{Hex, Point};
use serde::Deserialize;
use serde_json::json;

use super::Course;
use super::entries::Additions;
use super::hexes::Grid;
use super::palette::Palette;
use crate::Import;
use crate::wording::counted;

/// A line is followed in steps of this share of a hex.
const STEP: f64 = 0.15;
/// A river that ends within this share of a hex of another flows into it.
const CONFLUENCE: f64 = 0.4;
/// The most hexsides that are added to bring a river to its mouth.
const TO_THE_MOUTH: usize = 3;

/// The three hexes that meet at a corner, in order.
type Corner = [Hex; 3];
/// Two hexes that touch, in order: a hexside, or a step of a road.
type Link = [Hex; 2];

fn sorted<const N: usize>(mut hexes: [Hex; N]) -> [Hex; N] {
    hexes.sort_unstable();
    hexes
}

fn corner_point(corner: Corner, layout: Layout) -> Point {
    Point::mean(corner.map(|hex| layout.centre(hex))).unwrap_or_default()
}

fn nearest<T>(things: impl IntoIterator<Item = T>, distance: impl Fn(&T) -> f64) -> Option<T> {
    things
        .into_iter()
        .min_by(|a, b| distance(a).total_cmp(&distance(b)))
}

/// The two corners at the ends of a hexside.
fn ends([a, b]: Link, layout: Layout) -> impl Iterator<Item = Corner> {
    let thirds = layout
        .neighbours(a)
        .into_iter()
        .filter(move |&third| layout.distance(third, b) == 1);
    thirds.map(move |third| sorted([a, b, third]))
}

fn next_corners(corner @ [a, b, c]: Corner, layout: Layout) -> impl Iterator<Item = Corner> {
    [[a, b], [a, c], [b, c]]
        .into_iter()
        .flat_map(move |side| ends(side, layout))
        .filter(move |&next| next != corner)
}

fn corner_at(point: Point, layout: Layout) -> Option<Corner> {
    let hex = layout.hex_at(point);
    let corners = layout
        .neighbours(hex)
        .into_iter()
        .flat_map(|other| ends([hex, other], layout));
    nearest(corners, |&corner| {
        corner_point(corner, layout).distance(point)
    })
}

fn hexside(from: Corner, to: Corner) -> Option<Link> {
    let mut shared = from.into_iter().filter(|hex| to.contains(hex));
    Some([shared.next()?, shared.next()?])
}

/// Points all along a line.
fn samples(line: &[Point]) -> impl Iterator<Item = Point> {
    let along = line.windows(2).flat_map(|pair| {
        let steps = (pair[0].distance(pair[1]) / STEP).ceil();
        (0..steps as u32).map(move |step| pair[0] + (pair[1] - pair[0]) * (f64::from(step) / steps))
    });
    along.chain(line.last().copied())
}

/// A way through some stops, by the `step` from one toward another, with every loop cut out but
/// that of a whole ring.
fn way<T: Copy + Ord>(stops: impl Iterator<Item = T>, step: impl Fn(T, T) -> Option<T>) -> Vec<T> {
    /// A way that comes back to its start after more steps than this is a ring.
    const MEANDER: usize = 6;
    let (mut way, mut places) = (Vec::<T>::new(), BTreeMap::new());
    for stop in stops {
        while way.last() != Some(&stop) {
            let next = way
                .last()
                .and_then(|&last| step(last, stop))
                .unwrap_or(stop);
            match places.get(&next) {
                Some(&place) if way.len() - place <= MEANDER => {
                    way.drain(place + 1..)
                        .for_each(|dropped| _ = places.remove(&dropped));
                }
                _ => {
                    places.insert(next, way.len());
                    way.push(next);
                }
            }
        }
    }
    way
}

fn river(line: &[Point], layout: Layout) -> Vec<Corner> {
    let step = |from, to| {
        let goal = corner_point(to, layout);
        nearest(next_corners(from, layout), |&next| {
            corner_point(next, layout).distance(goal)
        })
    };
    way(
        samples(line).filter_map(|point| corner_at(point, layout)),
        step,
    )
}

/// It keeps to the shore where the line runs just into the water, and takes no two steps where one will do
/// unless they lead through a town.
fn road(line: &[Point], grid: &Grid) -> Vec<Hex> {
    let layout = grid.layout;
    let ashore = |point: Point| {
        let hex = layout.hex_at(point);
        let dry = layout
            .neighbours(hex)
            .into_iter()
            .filter(|&near| grid.is_water(hex) && !grid.is_water(near));
        nearest(dry, |&near| layout.centre(near).distance(point)).unwrap_or(hex)
    };
    let step = |from, to| {
        let effort =
            |&next: &Hex| f64::from(2 * layout.distance(next, to) + u32::from(grid.is_water(next)));
        nearest(layout.neighbours(from), effort)
    };
    let mut hexes = Vec::<Hex>::new();
    let stops = Vec::from_iter(samples(line).map(ashore));
    for stage in stops.split_inclusive(|hex| grid.towns.contains(hex)) {
        let start = hexes.pop();
        for hex in way(start.into_iter().chain(stage.iter().copied()), step) {
            if let [.., before, between] = hexes[..]
                && layout.distance(before, hex) == 1
                && !grid.towns.contains(&between)
            {
                hexes.pop();
            }
            hexes.push(hex);
        }
    }
    hexes
}

/// The fewest corners, after `from`, that lead to one which is a goal.
fn onward(from: Corner, layout: Layout, is_goal: impl Fn(Corner) -> bool) -> Vec<Corner> {
    let mut ways = VecDeque::from([vec![from]]);
    while let Some(way) = ways.pop_front() {
        let last = way[way.len() - 1];
        if is_goal(last) {
            return way[1..].to_vec();
        }
        let further = next_corners(last, layout)
            .filter(|next| way.len() <= TO_THE_MOUTH && !way.contains(next));
        ways.extend(further.map(|next| [&way[..], &[next]].concat()));
    }
    Vec::new()
}

/// The chain of corners of each line that is not a route, carried on at its ends to the water or to
/// the line that it flows into.
fn rivers(courses: &[&Course], grid: &Grid) -> Vec<Vec<Corner>> {
    let layout = grid.layout;
    let mut chains = Vec::from_iter(courses.iter().map(|course| river(&course.line, layout)));
    let mut near = BTreeMap::<Hex, BTreeSet<usize>>::new();
    for (index, chain) in chains.iter().enumerate() {
        chain
            .iter()
            .flatten()
            .for_each(|&hex| _ = near.entry(hex).or_default().insert(index));
    }
    let is_shore = |corner: Corner| corner.into_iter().any(|hex| grid.is_water(hex));
    for (index, course) in courses.iter().enumerate() {
        // Its last end, and then its first.
        for end in [course.line.last(), course.line.first()]
            .into_iter()
            .flatten()
        {
            let Some(&last) = chains[index].last() else {
                break;
            };
            let others = layout
                .within(layout.hex_at(*end), 1)
                .filter_map(|hex| near.get(&hex))
                .flatten()
                .copied();
            let is_met = |&other: &usize| {
                let mut parts = courses[other]
                    .line
                    .windows(2)
                    .map(|pair| Segment(pair[0], pair[1]));
                other != index
                    && courses[other].terrain == course.terrain
                    && parts.any(|part| part.nearest(*end).distance(*end) <= CONFLUENCE)
            };
            let met = Vec::from_iter(BTreeSet::from_iter(others).into_iter().filter(is_met));
            let more = match met[..] {
                [] => onward(last, layout, is_shore),
                _ => onward(last, layout, |corner| {
                    met.iter().any(|&other| chains[other].contains(&corner))
                }),
            };
            let chain = &mut chains[index];
            chain.extend(more);
            // It ends at the shore, and does not run on along it or out to sea.
            while met.is_empty() && matches!(chain[..], [.., before, _] if is_shore(before)) {
                chain.pop();
            }
            chain.reverse();
        }
    }
    chains
}

/// Some steps as the fewest paths, each as long as it can be.
fn paths(links: &[Link]) -> Vec<Vec<Hex>> {
    let mut next = BTreeMap::<Hex, BTreeSet<Hex>>::new();
    for &[a, b] in links {
        next.entry(a).or_default().insert(b);
        next.entry(b).or_default().insert(a);
    }
    let (ends, others): (Vec<Hex>, Vec<Hex>) =
        next.keys().partition(|&hex| next[hex].len() % 2 == 1);
    let mut paths = Vec::new();
    for (start, is_end) in ends.iter().map(|&hex| (hex, true)).chain(
        others
            .into_iter()
            .chain(ends.clone())
            .map(|hex| (hex, false)),
    ) {
        while next[&start].len() % 2 == 1 || !is_end && !next[&start].is_empty() {
            let step = |&from: &Hex| {
                let to = next.get_mut(&from)?.pop_first()?;
                next.get_mut(&to)?.remove(&from).then_some(to)
            };
            paths.push(std::iter::successors(Some(start), step).collect());
        }
    }
    paths
}

/// Adds the lines as features, those of one name and terrain as one. No hexside or step has one terrain twice.
pub(super) fn lay(
    courses: &[Course],
    grid: &Grid,
    palette: &Palette<'_>,
    document: &Document,
    import: &mut Import,
) {
    let mut features = Additions::new(document, MAP.features);
    let mut taken = BTreeSet::new();
    for (_, feature) in features.existing() {
        let terrain = feature[FEATURE.terrain].as_str().unwrap_or_default();
        let path = Vec::<Hex>::deserialize(&feature[FEATURE.path]).unwrap_or_default();
        let edges = Vec::<Link>::deserialize(&feature[FEATURE.edges]).unwrap_or_default();
        let steps = path.windows(2).map(|pair| [pair[0], pair[1]]);
        taken.extend(steps.chain(edges).map(|link| (terrain, sorted(link))));
    }
    let (routes, others): (Vec<_>, Vec<_>) = courses
        .iter()
        .partition(|course| palette.is_route(&course.terrain));
    let hexsides = rivers(&others, grid).into_iter().map(|chain| {
        Vec::from_iter(
            chain
                .windows(2)
                .filter_map(|pair| hexside(pair[0], pair[1])),
        )
    });
    let steps = routes.iter().map(|course| {
        let hexes = road(&course.line, grid);
        let steps = hexes.windows(2).map(|pair| sorted([pair[0], pair[1]]));
        Vec::from_iter(steps.filter(|step| !step.iter().any(|&hex| grid.is_water(hex))))
    });
    let mut laid = Vec::from_iter(
        others
            .iter()
            .copied()
            .zip(hexsides)
            .chain(routes.iter().copied().zip(steps)),
    );
    // Where two run together, the one with a name has the hexsides.
    laid.sort_by_key(|(course, _)| course.name.is_none());
    let (mut joined, mut too_short) = (BTreeMap::<_, Vec<Link>>::new(), Vec::new());
    for (index, (course, mut links)) in laid.into_iter().enumerate() {
        links.retain(|link| link.iter().all(|&hex| grid.has(hex)));
        too_short.extend(links.is_empty().then_some(course));
        let is_apart = course.name.is_none() && !palette.is_route(&course.terrain);
        let key = (
            course.terrain.as_str(),
            course.name.as_deref(),
            is_apart.then_some(index),
        );
        if !links.is_empty() {
            joined.entry(key).or_default().extend(
                links
                    .into_iter()
                    .filter(|&link| taken.insert((key.0, link))),
            );
        }
    }
    for ((terrain, name, _), links) in joined {
        if links.is_empty() {
            features.skip();
        } else if palette.is_route(terrain) {
            paths(&links)
                .into_iter()
                .for_each(|path| features.feature(terrain, name, FEATURE.path, json!(path)));
        } else {
            features.feature(terrain, name, FEATURE.edges, json!(links));
        }
    }
    features.finish(import);
    // A short piece of a long road is not lost, where the rest of the road passes its hex.
    let passed = taken
        .iter()
        .flat_map(|&(terrain, link)| link.map(|hex| (terrain, hex)));
    let passed = BTreeSet::from_iter(passed);
    too_short.retain(|course| {
        let mut hexes = course.line.iter().map(|&point| grid.layout.hex_at(point));
        !hexes.any(|hex| passed.contains(&(course.terrain.as_str(), hex)))
    });
    if !too_short.is_empty() {
        import.report.left_out.push(format!(
            "{} too short to show on the hexes",
            counted(too_short.len(), "line")
        ));
    }
}
