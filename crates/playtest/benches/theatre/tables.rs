//! Theatres on a table. Sectors are laid out in hundredths of their width.

use sandtable_compiler::Files;
use serde_json::{Value, json};

use super::{Draft, SIDES, Sector, Theatre, UNITS_AN_ARMY};

/// What sets one system's table apart.
struct Period {
    system: &'static str,
    /// A hundredth of a sector, in the table's unit.
    scale: usize,
    /// The hundredths from the middle of a sector to each front line.
    distance: usize,
    /// A hill, soft ground, buildings and impassable ground.
    terrain: [&'static str; 4],
    types: [&'static str; 5],
}

pub(super) fn ecw(theatre: Theatre) -> Files {
    let period = Period {
        system: "ecw",
        scale: 3,
        distance: 3,
        terrain: ["low-hill", "marsh", "building", "high-hill"],
        types: [
            "cavalry",
            "pike-and-shot",
            "guns",
            "pike-and-shot",
            "dragoons",
        ],
    };
    period.write(theatre)
}

pub(super) fn vlb(theatre: Theatre) -> Files {
    let period = Period {
        system: "vlb",
        scale: 35,
        distance: 8,
        terrain: ["ridge", "mud", "farm", "lake"],
        types: [
            "cavalry",
            "infantry",
            "artillery",
            "infantry",
            "light-infantry",
        ],
    };
    period.write(theatre)
}

impl Period {
    fn write(&self, theatre: Theatre) -> Files {
        let mut draft = Draft::new(self.system);
        let size = [theatre.columns, theatre.rows].map(|sectors| sectors * 100 * self.scale);
        draft.set("map.size", json!(size));
        for sector in theatre.sectors() {
            self.ground(sector, &mut draft);
            self.armies(sector, &mut draft);
        }
        draft.files()
    }

    fn at(&self, sector: Sector, point: [usize; 2]) -> Value {
        sector.at(100 * self.scale, point.map(|length| length * self.scale))
    }

    fn ground(&self, sector: Sector, draft: &mut Draft) {
        let [hill, soft, buildings, impassable] = self.terrain;
        #[rustfmt::skip]
        let features: [(&str, &str, &[[usize; 2]]); 6] = [
            (hill, "area", &[[58, 20], [68, 12], [76, 30], [75, 70], [64, 78], [57, 50]]),
            (soft, "area", &[[38, 60], [52, 58], [54, 76], [40, 80]]),
            (buildings, "area", &[[49, 33], [51, 33], [51, 36], [49, 36]]),
            (impassable, "area", &[[44, 93], [54, 92], [56, 98], [46, 99]]),
            ("hedge", "line", &[[50, 5], [51, 18], [50, 30]]),
            ("road", "line", &[[0, 50], [45, 47], [100, 50]]),
        ];
        for (terrain, shape, points) in features {
            let points: Value = points.iter().map(|&point| self.at(sector, point)).collect();
            let feature = json!({ "terrain": terrain, shape: points });
            draft.add("map.features", sector.id(terrain), feature);
        }
        for (side, x) in SIDES.into_iter().zip([34, 66]) {
            let objective = json!({ "at": self.at(sector, [x, 50]), "points": 1, "held_by": side });
            draft.add("scenario.objectives", sector.id(side), objective);
        }
    }

    /// Each army stands in two lines of ten.
    fn armies(&self, sector: Sector, draft: &mut Draft) {
        for (side, facing) in SIDES.into_iter().zip([90, 270]) {
            let army = sector.id(side);
            draft.add("forces.formations", &army, json!({ "parent": side }));
            for n in 0..UNITS_AN_ARMY {
                let back = self.distance + n / 10 * 8 + sector.vary(n + facing, 3);
                let x = if facing == 90 { 50 - back } else { 50 + back };
                let unit = json!({
                    "formation": army,
                    "type": self.types[sector.vary(n + 2 * facing, self.types.len())],
                    "at": self.at(sector, [x, 10 + n % 10 * 8]),
                    "facing": facing,
                });
                draft.add("forces.units", format!("{army}-{n}"), unit);
            }
        }
    }
}
