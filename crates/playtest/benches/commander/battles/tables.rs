//! A pitched battle: foot in two lines, horse on the wings, and more foot for the attacker.

use serde_json::{Value, json};

use super::Lots;
use crate::draft::{Draft, SIDES};

/// The table, and how far up it each side's first line, second line and general stand.
const SIZE: [usize; 2] = [200, 130];
const RANKS: [[usize; 3]; 2] = [[35, 21, 10], [95, 109, 120]];
const INTERVAL: usize = 18;

/// What sets one system's battle apart.
struct Period {
    /// The table's units to one of those here.
    scale: usize,
    foot: &'static str,
    obstacle: &'static str,
    has_generals: bool,
}

pub(super) fn ecw(draft: &mut Draft, lots: &mut Lots) {
    draft.set("scenario.turns", json!(lots.within(9..=14)));
    let period = Period {
        scale: 1,
        foot: "pike-and-shot",
        obstacle: "hedge",
        has_generals: false,
    };
    period.write(draft, lots);
}

pub(super) fn vlb(draft: &mut Draft, lots: &mut Lots) {
    draft.set("scenario.start", json!("12:00"));
    draft.set(
        "scenario.end",
        json!(format!("{}:00", lots.within(14..=16))),
    );
    let period = Period {
        scale: 16,
        foot: "infantry",
        obstacle: "stream",
        has_generals: true,
    };
    period.write(draft, lots);
}

impl Period {
    fn at(&self, point: [usize; 2]) -> Value {
        json!(point.map(|length| length * self.scale))
    }

    fn write(&self, draft: &mut Draft, lots: &mut Lots) {
        let attacker = lots.within(0..=1);
        draft.set("map.size", self.at(SIZE));
        let start = lots.within(20..=140);
        let line = [start, start + 40].map(|x| self.at([x, lots.within(55..=75)]));
        draft.add(
            "map.features",
            self.obstacle,
            json!({ "terrain": self.obstacle, "line": line }),
        );
        for n in 0..lots.within(1..=3) {
            let holders = [Some(1 - attacker), Some(1 - attacker), None, Some(attacker)];
            let holder = if n == 0 {
                holders[0]
            } else {
                lots.one_of(&holders)
            };
            let y = holder.map_or(SIZE[1] / 2, |side| RANKS[side][0]);
            let at = self.at([lots.within(40..=160), y]);
            let mut objective = json!({ "at": at, "points": lots.within(2..=5) });
            if let Some(side) = holder {
                objective["held_by"] = json!(SIDES[side]);
            }
            draft.add("scenario.objectives", format!("place-{n}"), objective);
        }
        for side in 0..SIDES.len() {
            self.army(side, usize::from(side == attacker), draft, lots);
        }
    }

    fn army(&self, side: usize, more_foot: usize, draft: &mut Draft, lots: &mut Lots) {
        let (army, [first, second, rear]) = (SIDES[side], RANKS[side]);
        if self.has_generals {
            let commander = json!({ "at": self.at([SIZE[0] / 2, rear]) });
            draft.add("forces.formations", format!("{army}.commander"), commander);
        }
        for (name, kind, [x, y], bases) in [
            ("west", "cavalry", [35, first], lots.within(1..=3)),
            (
                "centre",
                self.foot,
                [100, first],
                lots.within(3..=4) + more_foot,
            ),
            ("east", "cavalry", [165, first], lots.within(1..=3)),
            (
                "reserve",
                self.foot,
                [100, second],
                lots.within(1..=2) + more_foot,
            ),
        ] {
            let (id, mut formation) = (format!("{army}-{name}"), json!({ "parent": army }));
            if self.has_generals {
                formation["commander"] = json!({ "at": self.at([x, (3 * y + rear) / 4]) });
            }
            draft.add("forces.formations", &id, formation);
            for n in 0..bases {
                let at = self.at([x + n * INTERVAL - (bases - 1) * INTERVAL / 2, y]);
                draft.add(
                    "forces.units",
                    format!("{id}-{n}"),
                    json!({ "formation": id, "type": kind, "at": at }),
                );
            }
        }
    }
}
