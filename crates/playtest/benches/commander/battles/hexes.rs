//! Two lines that face each other across a hex map, with objectives behind each. One of the attacker's
//! formations has a second line.

use serde_json::json;

use super::Lots;
use crate::draft::{Draft, SIDES};

/// The types of one system's troops.
struct Period {
    line: &'static str,
    shock: &'static [&'static str],
    reserve: &'static str,
    /// The last unit of each formation, and how many hexes behind the line it stands.
    support: (&'static str, usize),
}

/// The shape of one battle.
struct Field {
    attacker: usize,
    formations: usize,
    /// The rows that each formation holds.
    span: usize,
    columns: usize,
}

pub(super) fn asoc(draft: &mut Draft, lots: &mut Lots) {
    let field = Field::new(lots);
    draft.set("scenario.turns", json!(lots.within(3..=5)));
    draft.set("scenario.first_month", json!("may"));
    field.ground(["forest", "clear"], draft, lots);
    let period = Period {
        line: "corps",
        shock: &["corps"],
        reserve: "cavalry-division",
        support: ("hq", 3),
    };
    field.armies(&period, draft, lots);
    for side in SIDES {
        draft.add(
            "setup.nations",
            side,
            json!({ "side": side, "pool": 400, "production": 150 }),
        );
        for n in 0..field.formations {
            draft.add(
                "setup.armies",
                format!("{side}-{n}"),
                json!({ "nation": side, "pool": 50 }),
            );
        }
    }
}

pub(super) fn bts(draft: &mut Draft, lots: &mut Lots) {
    let field = Field::new(lots);
    draft.set("scenario.turns", json!(lots.within(4..=7)));
    draft.set("scenario.first", json!(SIDES[field.attacker]));
    draft.set("rules.entrenchment.levels", json!(lots.one_of(&[0, 2])));
    field.ground(["woods", "town"], draft, lots);
    let period = Period {
        line: "infantry",
        shock: &["armor", "armor", "motorized-infantry"],
        reserve: "motorized-infantry",
        support: ("artillery", 1),
    };
    field.armies(&period, draft, lots);
}

impl Field {
    fn new(lots: &mut Lots) -> Self {
        Self {
            attacker: lots.within(0..=1),
            formations: lots.within(3..=4),
            span: lots.within(5..=6),
            columns: lots.within(20..=26),
        }
    }

    /// The column that is so many hexes behind a side's foremost.
    fn column(&self, side: usize, back: usize) -> usize {
        [self.columns / 2 - 1 - back, self.columns / 2 + back][side]
    }

    /// Patches of woods and hills, and the objectives.
    fn ground(&self, [woods, town]: [&str; 2], draft: &mut Draft, lots: &mut Lots) {
        let rows = self.formations * self.span + 1;
        let mut codes = vec![vec!["."; self.columns]; rows];
        for _ in 0..self.columns * rows / 40 {
            let [x, y] = [self.columns, rows].map(|size| lots.within(0..=size - 3));
            let code = lots.one_of(&["w", "w", "h"]);
            for _ in 0..lots.within(2..=6) {
                codes[y + lots.within(0..=2)][x + lots.within(0..=2)] = code;
            }
        }
        for (side, id) in SIDES.into_iter().enumerate() {
            let count = if side == self.attacker { 2..=3 } else { 3..=5 };
            let mut bands = Vec::from_iter((1..rows - 2).step_by(3));
            for n in 0..lots.within(count) {
                let (x, y) = (self.column(side, lots.within(3..=7)), lots.draw(&mut bands));
                codes[y][x] = "T";
                let objective =
                    json!({ "at": [x, y], "points": lots.within(2..=6), "held_by": id });
                draft.add("scenario.objectives", format!("{id}-town-{n}"), objective);
            }
        }
        draft.set("map.rows", codes.iter().map(|row| row.join(" ")).collect());
        draft.set(
            "map.legend",
            json!({ ".": "clear", "w": woods, "h": "hills", "T": town }),
        );
    }

    fn armies(&self, period: &Period, draft: &mut Draft, lots: &mut Lots) {
        let strongest = lots.within(0..=self.formations - 1);
        for (side, army) in SIDES.into_iter().enumerate() {
            for n in 0..self.formations {
                let (back, top, count) =
                    (side * lots.within(0..=2), n * self.span, lots.within(3..=4));
                let row = |place: usize| top + (2 * place + 1) * self.span / (2 * count);
                let mut units =
                    Vec::from_iter((0..count).map(|place| (period.line, 0, row(place))));
                if (side, n) == (self.attacker, strongest) {
                    let rows = top + 1..=top + lots.within(2..=4);
                    units.extend(rows.map(|row| (lots.one_of(period.shock), 1, row)));
                } else if lots.happens(40) {
                    units.push((period.reserve, 2, top + 1));
                }
                units.push((period.support.0, period.support.1, top + self.span / 2));
                let id = format!("{army}-{n}");
                draft.add("forces.formations", &id, json!({ "parent": army }));
                for (n, (kind, further, row)) in units.into_iter().enumerate() {
                    let at = [self.column(side, back + further), row];
                    draft.add(
                        "forces.units",
                        format!("{id}-{n}"),
                        json!({ "formation": id, "type": kind, "at": at }),
                    );
                }
            }
        }
    }
}
