//! Small battles in which one thing grows: a shore, a town, or a crowd on one spot.

use sandtable_compiler::Files;
use sandtable_model::limits::{POINTS_A_SHAPE, UNITS_A_SPOT};
use sandtable_model::{Degrees, Point};
use serde_json::{Value, json};

use super::{Draft, SIDES, scatter};

/// Writes a case with so many of its things.
type Write = fn(usize) -> Files;

/// Each case, with the most things that it is tried with.
pub(crate) const HARD_CASES: [(&str, usize, Write); 10] = [
    ("ecw, points of a building", POINTS_A_SHAPE, |points| {
        shore(ECW, "building", points)
    }),
    ("vlb, points of a lake", POINTS_A_SHAPE, |points| {
        shore(VLB, "lake", points)
    }),
    ("vlb, points of a wood", POINTS_A_SHAPE, |points| {
        shore(VLB, "woods", points)
    }),
    ("ecw, houses", 3_000, |houses| town(ECW, "building", houses)),
    ("vlb, ponds", 3_000, |ponds| town(VLB, "lake", ponds)),
    ("ecw, units on one spot", UNITS_A_SPOT, |units| {
        table_crowd(ECW, units)
    }),
    ("vlb, units on one spot", UNITS_A_SPOT, |units| {
        table_crowd(VLB, units)
    }),
    ("twtud, units at one location", 10_000, location_crowd),
    ("bts, units due at one hex", 10_000, |units| {
        queue("bts", "infantry", units).files()
    }),
    ("asoc, units due at one hex", 10_000, asoc_queue),
];

/// A rule system, and a hundredth of its square table.
#[derive(Clone, Copy)]
struct Table(&'static str, f64);

const ECW: Table = Table("ecw", 2.0);
const VLB: Table = Table("vlb", 30.0);

impl Table {
    fn at(self, x: f64, y: f64) -> Value {
        json!([x * self.1, y * self.1])
    }

    fn draft(self) -> Draft {
        let mut draft = Draft::new(self.0);
        draft.set("map.size", self.at(100.0, 100.0));
        draft
    }

    /// Five units a side, each with its objective on the far side of the table.
    fn with_armies(self) -> Draft {
        let mut draft = self.draft();
        for (side, x) in SIDES.into_iter().zip([8.0, 92.0]) {
            let objective = json!({ "at": self.at(x, 50.0), "held_by": side });
            draft.add("scenario.objectives", side, objective);
            for n in 0..5 {
                let at = self.at(x, 30.0 + 10.0 * f64::from(n));
                let unit = json!({ "formation": side, "type": "cavalry", "at": at });
                draft.add("forces.units", format!("{side}-{n}"), unit);
            }
        }
        draft
    }
}

/// A ragged outline between the armies, as if traced from a map.
fn shore(table: Table, terrain: &str, points: usize) -> Files {
    let corner = |n: usize| {
        let radius = 25.0 + (scatter([n]) % 100) as f64 / 200.0;
        let step = Point::toward(Degrees(360.0 * n as f64 / points as f64)) * radius;
        table.at(50.0 + step.x, 50.0 + step.y)
    };
    let mut draft = table.with_armies();
    let area = Value::from_iter((0..points).map(corner));
    draft.add(
        "map.features",
        "shore",
        json!({ "terrain": terrain, "area": area }),
    );
    draft.files()
}

fn town(table: Table, terrain: &str, houses: usize) -> Files {
    let mut draft = table.with_armies();
    let across = houses.isqrt() + 1;
    let pitch = 70.0 / across as f64;
    for n in 0..houses {
        let astray = |axis: usize| (scatter([n, axis]) % 40) as f64 / 100.0;
        let [x, y] = [
            (n % across) as f64 + astray(0),
            (n / across) as f64 + astray(1),
        ];
        let corners = [[0.0, 0.0], [0.5, 0.0], [0.5, 0.5], [0.0, 0.5]];
        let area =
            corners.map(|[dx, dy]| table.at(15.0 + (x + dx) * pitch, 15.0 + (y + dy) * pitch));
        let house = json!({ "terrain": terrain, "area": area });
        draft.add("map.features", format!("house-{n}"), house);
    }
    draft.files()
}

/// Adds units of both sides in turn, with the keys that `place` gives each side's.
fn muster(draft: &mut Draft, unit_type: &str, units: usize, place: impl Fn(usize) -> Value) {
    for n in 0..units {
        let mut unit = place(n % 2);
        (unit["formation"], unit["type"]) = (json!(SIDES[n % 2]), json!(unit_type));
        draft.add("forces.units", format!("unit-{n}"), unit);
    }
}

fn table_crowd(table: Table, units: usize) -> Files {
    let mut draft = table.draft();
    muster(
        &mut draft,
        "cavalry",
        units,
        |_| json!({ "at": table.at(50.0, 50.0) }),
    );
    draft.files()
}

fn location_crowd(units: usize) -> Files {
    let mut draft = Draft::new("twtud");
    draft.add("map.locations", "field", json!({ "at": [10, 10] }));
    for side in SIDES {
        draft.add(
            "forces.formations",
            format!("{side}.commander"),
            json!({ "ability": 6 }),
        );
    }
    muster(&mut draft, "regulars", units, |_| json!({ "at": "field" }));
    draft.files()
}

fn queue(system: &str, unit_type: &str, units: usize) -> Draft {
    let mut draft = Draft::new(system);
    draft.set("map.rows", json!(vec![". ".repeat(20); 20]));
    draft.set("map.legend", json!({ ".": "clear" }));
    let due = |side: usize| json!({ "arrives": { "turn": 1, "at": [19 * side, 10] } });
    muster(&mut draft, unit_type, units, due);
    draft
}

fn asoc_queue(units: usize) -> Files {
    let mut draft = queue("asoc", "division", units);
    for (side, column) in SIDES.into_iter().zip([0, 19]) {
        let hq = json!({ "formation": side, "type": "hq", "at": [column, 10] });
        draft.add("forces.units", format!("{side}-hq"), hq);
        draft.add("setup.nations", side, json!({ "side": side }));
        draft.add("setup.armies", side, json!({ "nation": side, "pool": 500 }));
    }
    draft.files()
}
