//! A meeting of two small armies on three roads, with some ways between them.

use serde_json::json;

use super::Lots;
use crate::draft::{Draft, SIDES};

const ROADS: usize = 3;
const TYPES: [&str; 10] = [
    "regulars",
    "regulars",
    "regulars",
    "veterans",
    "veterans",
    "militia",
    "militia",
    "rifles",
    "cavalry",
    "light-guns",
];

fn id(column: usize, road: usize) -> String {
    format!("field-{column}-{road}")
}

pub(super) fn twtud(draft: &mut Draft, lots: &mut Lots) {
    let last = lots.within(4..=5);
    draft.set("scenario.turns", json!(lots.within(7..=10)));
    draft.set("scenario.first", json!(lots.one_of(&SIDES)));
    ground(last, draft, lots);
    let mut places = Vec::from_iter((1..last).flat_map(|x| (0..ROADS).map(move |y| (x, y))));
    for n in 0..lots.within(2..=3) {
        let (column, road) = lots.draw(&mut places);
        let mut objective = json!({ "at": id(column, road), "points": lots.within(2..=5) });
        if lots.happens(30) {
            objective["held_by"] = json!(SIDES[usize::from(2 * column > last)]);
        }
        draft.add("scenario.objectives", format!("place-{n}"), objective);
    }
    for (side, column) in SIDES.into_iter().zip([0, last]) {
        draft.add(
            "forces.formations",
            format!("{side}.commander"),
            json!({ "ability": 4 }),
        );
        let mut roads = Vec::from_iter(0..ROADS);
        for n in 0..lots.one_of(&[2, 2, 3]) {
            let (brigade, at) = (format!("{side}-{n}"), id(column, lots.draw(&mut roads)));
            let commander = json!({ "ability": lots.within(3..=4) });
            draft.add(
                "forces.formations",
                &brigade,
                json!({ "parent": side, "commander": commander }),
            );
            for n in 0..lots.within(2..=4) {
                let unit = json!({ "formation": brigade, "type": lots.one_of(&TYPES), "at": at });
                draft.add("forces.units", format!("{brigade}-{n}"), unit);
            }
        }
    }
}

fn ground(last: usize, draft: &mut Draft, lots: &mut Lots) {
    draft.set("map.size", json!([160, 90]));
    for (column, road) in (0..=last).flat_map(|x| (0..ROADS).map(move |y| (x, y))) {
        let is_crossed = road + 1 < ROADS && ([0, last].contains(&column) || lots.happens(70));
        let onward = (column < last).then(|| id(column + 1, road));
        let across = is_crossed.then(|| id(column, road + 1));
        let location = json!({
            "at": [15 + 25 * column, 15 + 30 * road],
            "terrain": lots.one_of(&["fields", "fields", "woods", "village"]),
            "links": Vec::from_iter(onward.into_iter().chain(across)),
        });
        draft.add("map.locations", id(column, road), location);
    }
}
