//! A theatre of linked locations, three by three to a sector.

use sandtable_compiler::Files;
use serde_json::json;

use super::{Draft, SIDES, Sector, Theatre, UNITS_AN_ARMY};

const SIZE: usize = 3;
/// The distance between locations on the sheet.
const PITCH: usize = 40;
const UNITS_A_BRIGADE: usize = 5;
const TYPES: [&str; UNITS_A_BRIGADE] = ["veterans", "regulars", "militia", "rifles", "light-guns"];

fn id(column: usize, row: usize) -> String {
    format!("field-{column}-{row}")
}

fn within(sector: Sector, [x, y]: [usize; 2]) -> String {
    id(sector.column * SIZE + x, sector.row * SIZE + y)
}

/// The armies meet in the middle of each sector. One brigade of each is away at a great battle in
/// the first sector, so that one location holds a quarter of all units.
pub(super) fn twtud(theatre: Theatre) -> Files {
    let mut draft = Draft::new("twtud");
    draft.set("scenario.turns", json!(10));
    ground(theatre, &mut draft);
    let battle = within(Sector { column: 0, row: 0 }, [1, 1]);
    for (side, rear) in SIDES.into_iter().zip([0, 2]) {
        let chief = json!({ "ability": 6, "at": battle });
        draft.add("forces.formations", format!("{side}.commander"), chief);
        for sector in theatre.sectors() {
            let home = within(sector, [rear, 1]);
            let objective = json!({ "at": home, "points": 1, "held_by": side });
            draft.add("scenario.objectives", sector.id(side), objective);
            let posts = [
                &battle,
                &within(sector, [1, 1]),
                &home,
                &within(sector, [rear, 0]),
            ];
            for n in 0..UNITS_AN_ARMY {
                let brigade = sector.id(format!("{side}-{}", n / UNITS_A_BRIGADE));
                if n % UNITS_A_BRIGADE == 0 {
                    let formation = json!({ "parent": side, "commander": { "ability": 5 } });
                    draft.add("forces.formations", &brigade, formation);
                }
                let (kind, at) = (TYPES[n % UNITS_A_BRIGADE], posts[n / UNITS_A_BRIGADE]);
                let unit = json!({ "formation": brigade, "type": kind, "at": at });
                draft.add("forces.units", format!("{brigade}-{n}"), unit);
            }
        }
    }
    draft.files()
}

fn ground(theatre: Theatre, draft: &mut Draft) {
    let (columns, rows) = (theatre.columns * SIZE, theatre.rows * SIZE);
    draft.set("map.size", json!([columns * PITCH, rows * PITCH]));
    for (x, y) in (0..rows).flat_map(|y| (0..columns).map(move |x| (x, y))) {
        let west = x.checked_sub(1).map(|x| id(x, y));
        let north = y.checked_sub(1).map(|y| id(x, y));
        let terrain = ["fields", "hill", "woods", "village"][super::scatter([x, y]) % 4];
        let location = json!({
            "at": ([x, y].map(|step| step * PITCH + PITCH / 2)),
            "terrain": terrain,
            "links": Vec::from_iter(west.into_iter().chain(north)),
        });
        draft.add("map.locations", id(x, y), location);
    }
}
