//! Units that start on top of each other, or over the table's edge.

use sandtable_model::board::{Bounds, Footprint};
use sandtable_model::paths::{FORCES, MAP, RULES};
use sandtable_model::{KeyPath, Problem, Problems, Unit, World};

use crate::codes;

pub(super) fn check(world: &World, problems: &mut Problems) {
    let Some(crowd) = &world.crowd else {
        return bases(world, problems);
    };
    let first = KeyPath::of(["forces", "units", &world.units[crowd.unit].id]);
    let crowded = codes::CROWDED_SPOT.at(first, crowd.to_string()).on_key();
    problems.report(crowded.help("spread them out, or the scenario cannot be played"));
}

/// One warning for each base that has no room of its own. The other boards have rules of stacking.
fn bases(world: &World, problems: &mut Problems) {
    let placed = (world.units.iter()).filter_map(|unit| Some((unit, unit.footprint(unit.at?)?)));
    let placed = Vec::from_iter(placed);
    for (&(unit, base), under) in placed.iter().zip(first_overlaps(&placed)) {
        let fault = match under.map(|index| placed[index]) {
            Some((other, _)) => overlap(unit, other, world),
            None if base.overhangs(world.board.size()) => {
                let message = format!("the base of `{}` hangs over the table's edge", unit.id);
                let fitted = base.fitted(world.board.size()).centre;
                let hanging = codes::OVERLAPPING_BASE.at(path(unit), message);
                (hanging.given(MAP.size.path())).help(format!("move it in, to {fitted}"))
            }
            None => continue,
        };
        problems.report(
            fault
                .given(FORCES.units.key(&unit.id))
                .given(RULES.types.path()),
        );
    }
}

fn path(unit: &Unit) -> KeyPath {
    FORCES.units.key(&unit.id).key("at")
}

fn overlap(unit: &Unit, other: &Unit, world: &World) -> Problem {
    let (id, other_id) = (&unit.id, &other.id);
    let fault = match unit
        .at
        .filter(|_| unit.at == other.at && unit.side != other.side)
    {
        Some(at) => {
            let at = world.board.describe(at);
            let message = format!("`{id}` starts at {at}, on its enemy `{other_id}`");
            (codes::SHARED_START.at(path(unit), message)).related(path(other), "the same point")
        }
        None => {
            let message = format!("the base of `{id}` starts on that of `{other_id}`");
            (codes::OVERLAPPING_BASE.at(path(unit), message)).related(path(other), "the other base")
        }
    };
    (fault.given(FORCES.units.key(other_id))).help("move one of them")
}

/// For each base, the first of the earlier ones that it overlaps.
fn first_overlaps(placed: &[(&Unit, Footprint)]) -> Vec<Option<usize>> {
    /// However large a base is, it lies in no more rows of the table than about this many.
    const MOST_ROWS: f64 = 32.0;
    let bounds = Vec::from_iter(placed.iter().map(|(_, base)| base.bounds()));
    let depths = || bounds.iter().map(|Bounds { min, max }| max.y - min.y);
    let usual = 2.0 * depths().sum::<f64>() / bounds.len() as f64;
    let depth = usual.max(depths().fold(0.0, f64::max) / MOST_ROWS);
    let rows = bounds
        .iter()
        .enumerate()
        .flat_map(|(index, Bounds { min, max })| {
            ((min.y / depth) as u32..=(max.y / depth) as u32).map(move |row| (row, min.x, index))
        });
    let mut rows = Vec::from_iter(rows);
    rows.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    let mut firsts = vec![None; placed.len()];
    for (place, &(row, _, one)) in rows.iter().enumerate() {
        let rest = rows[place + 1..].iter();
        for &(.., other) in rest.take_while(|next| next.0 == row && next.1 < bounds[one].max.x) {
            let (earlier, later) = (one.min(other), one.max(other));
            if firsts[later].is_none_or(|first| earlier < first)
                && placed[one].1.overlaps(placed[other].1)
            {
                firsts[later] = Some(earlier);
            }
        }
    }
    firsts
}
