//! Theatres on a hex map.

use sandtable_compiler::Files;
use serde_json::{Value, json};

use super::{Draft, SIDES, Sector, Theatre, UNITS_AN_ARMY, scatter};

/// The hexes along a sector's side.
const SIZE: usize = 31;
const MIDDLE: usize = SIZE / 2;

/// Each division has an objective of its own. One in four is a third of the map away.
pub(super) fn bts(theatre: Theatre) -> Files {
    const TYPES: [&str; 5] = [
        "infantry",
        "armor",
        "infantry",
        "artillery",
        "motorized-infantry",
    ];
    let mut draft = Draft::new("bts");
    draft.set("scenario.turns", json!(4));
    ground(theatre, ["woods", "road"], &mut draft);
    for sector in theatre.sectors() {
        let distant = Sector {
            column: (sector.column + theatre.columns / 3) % theatre.columns,
            row: (sector.row + theatre.rows / 3) % theatre.rows,
        };
        for (side, goals) in [(0, [sector, distant]), (1, [sector, sector])] {
            let division = |half: usize| sector.id(format!("{}-{half}", SIDES[side]));
            for (half, goal) in goals.into_iter().enumerate() {
                let commander = json!({ "objectives": [goal.id(SIDES[1 - side])] });
                let formation = json!({ "parent": SIDES[side], "commander": commander });
                draft.add("forces.formations", division(half), formation);
            }
            for n in 0..UNITS_AN_ARMY {
                let (division, at) = (division(n / 10), post(sector, side, n));
                let mut unit = json!({ "formation": division, "type": TYPES[n % 5], "at": at });
                if TYPES[n % 5] != "artillery" {
                    unit["attack"] = json!(6 + sector.vary(n + side, 20));
                }
                draft.add("forces.units", format!("{division}-{n}"), unit);
            }
        }
    }
    draft.files()
}

/// Each blue army is in an offensive, and each red one goes where it is needed.
pub(super) fn asoc(theatre: Theatre) -> Files {
    let mut draft = Draft::new("asoc");
    ground(theatre, ["forest", "railway"], &mut draft);
    let (sectors, corner) = (theatre.sectors().count(), Sector { column: 0, row: 0 });
    for (side, id) in SIDES.into_iter().enumerate() {
        let ghq = format!("{id}-ghq");
        let unit = json!({ "formation": id, "type": "ghq", "at": town(corner, side) });
        draft.add("forces.units", &ghq, unit);
        let nation =
            json!({ "side": id, "pool": 300 * sectors, "production": 50 * sectors, "ghq": ghq });
        draft.add("setup.nations", id, nation);
        for sector in theatre.sectors() {
            let army = sector.id(id);
            draft.add("forces.formations", &army, json!({ "parent": id }));
            draft.add("setup.armies", &army, json!({ "nation": id, "pool": 60 }));
            for n in 0..UNITS_AN_ARMY {
                let kind = match n {
                    14 => "hq",
                    15 if side == 0 => "siege-artillery",
                    15 => "fort",
                    _ => ["corps", "division", "cavalry-division"][sector.vary(n + side, 3)],
                };
                let unit = json!({ "formation": army, "type": kind, "at": post(sector, side, n) });
                draft.add("forces.units", format!("{army}-{n}"), unit);
            }
        }
    }
    for sector in theatre.sectors() {
        let (army, target) = (sector.id(SIDES[0]), town(sector, 1));
        let offensive =
            json!({ "nation": SIDES[0], "armies": [army], "targets": [target], "running": true });
        draft.add("setup.offensives", army, offensive);
    }
    draft.files()
}

fn town(sector: Sector, side: usize) -> Value {
    sector.at(SIZE, [[MIDDLE - 8, MIDDLE + 8][side], MIDDLE])
}

/// Each army stands in two lines of ten.
fn post(sector: Sector, side: usize, n: usize) -> Value {
    let back = 1 + n / 10 * 2 + sector.vary(n + side * UNITS_AN_ARMY, 2);
    sector.at(SIZE, [[MIDDLE - back, MIDDLE + back][side], 10 + n % 10])
}

/// Patches of woods and hills, and in each sector a lake, a river, a route and two towns.
fn ground(theatre: Theatre, [woods, route]: [&str; 2], draft: &mut Draft) {
    let code = |column: usize, row: usize| match scatter([column / 3, row / 3]) % 16 {
        _ if column % SIZE < 4 && row % SIZE < 6 => "~",
        0..=2 => "w",
        3 | 4 => "h",
        _ => ".",
    };
    let row = |row| Vec::from_iter((0..theatre.columns * SIZE).map(|x| code(x, row))).join(" ");
    draft.set("map.rows", (0..theatre.rows * SIZE).map(row).collect());
    let legend = json!({ ".": "clear", "w": woods, "h": "hills", "~": "sea" });
    draft.set("map.legend", legend);
    for sector in theatre.sectors() {
        let path: Value = (0..SIZE).map(|x| sector.at(SIZE, [x, MIDDLE])).collect();
        let feature = json!({ "terrain": route, "path": path });
        draft.add("map.features", sector.id(route), feature);
        let banks = |y| json!([sector.at(SIZE, [20, y]), sector.at(SIZE, [21, y])]);
        let feature =
            json!({ "terrain": "river", "edges": Value::from_iter((0..SIZE).map(banks)) });
        draft.add("map.features", sector.id("river"), feature);
        for (side, id) in SIDES.into_iter().enumerate() {
            let at = town(sector, side);
            draft.add("map.places", sector.id(id), json!({ "at": at }));
            let objective = json!({ "at": at, "points": 1, "held_by": id });
            draft.add("scenario.objectives", sector.id(id), objective);
        }
    }
}
