//! Linking sides and the tree of formations.

use super::{FORCES, Ids, Link, Names, SCENARIO, name_or_id, tree};
use crate::ids::FormationId;
use crate::source::{self, Source};
use crate::{Color, Formation, FormationIx, List, Listed, Problems, Side, SideIx, codes, limits};

/// The colours of sides that choose none, by index.
const SIDE_COLORS: [Color; 4] = [
    Color([0x3b, 0x6a, 0xa8]),
    Color([0xb2, 0x3a, 0x32]),
    Color([0x5b, 0x7f, 0x3f]),
    Color([0xb8, 0x8a, 0x2c]),
];

fn side_color<S: Link>(source: &Source<S>, side: SideIx) -> Color {
    let index = usize::from(side);
    let own = source.scenario.sides.values().nth(index);
    own.and_then(|side| side.color)
        .unwrap_or(SIDE_COLORS[index % SIDE_COLORS.len()])
}

/// The sides, and the one that goes first.
pub(super) fn sides<S: Link>(
    source: &Source<S>,
    ids: &mut Ids,
    problems: &mut Problems,
) -> (List<SideIx, Side>, SideIx) {
    let sides = &source.scenario.sides;
    ids.sides = Names::of(sides.keys());
    let first = source.scenario.first.as_ref();
    let first = first.and_then(|side| ids.sides.find(side, SCENARIO.key("first"), problems));
    if sides.len() < 2 || (S::TWO_SIDED && sides.len() > 2) {
        let needed = if S::TWO_SIDED { "exactly" } else { "at least" };
        let message = format!(
            "the scenario needs {needed} two sides, and has {}",
            sides.len()
        );
        let count = codes::SIDE_COUNT.at(SCENARIO.key("sides"), message);
        problems.report(count.help("each side is a `[sides.ID]` table in scenario.toml"));
    }
    let sides = sides.iter().enumerate().map(|(index, (id, side))| Side {
        id: id.clone(),
        name: name_or_id(&side.name, id),
        color: side_color(source, index.into()),
        briefing: side.briefing.clone(),
        listed: Listed::default(),
        units: Vec::new(),
    });
    (sides.collect(), first.unwrap_or(0.into()))
}

/// What a formation takes from those above it.
#[derive(Clone, Copy)]
struct Standing {
    side: SideIx,
    color: Color,
    level: usize,
}

pub(super) fn formations<S: Link>(
    source: &Source<S>,
    ids: &mut Ids,
    problems: &mut Problems,
) -> List<FormationIx, Formation> {
    let (keys, entries): (Vec<_>, Vec<_>) = source.forces.formations.iter().unzip();
    let declared = Names::<FormationId, usize>::of(keys.iter().copied());
    let path = |index: usize| FORCES.key("formations").key(keys[index]);
    let parent = |index: usize| {
        let parent = entries[index].parent.as_ref()?;
        declared.find(parent, path(index).key("parent"), problems)
    };
    let parents: Vec<Option<usize>> = (0..keys.len()).map(parent).collect();
    let ordered = tree::order(&parents);
    for circle in &ordered.circles {
        let (id, steps) = (keys[circle[0]], tree::describe(circle, &keys));
        let message = format!("the formation `{id}` is under itself: {steps}");
        let mut cycle = codes::CYCLE.at(path(circle[0]).key("parent"), message);
        for &index in circle.iter().take(tree::MOST_SHOWN).skip(1) {
            cycle = cycle.related(path(index).key("parent"), "part of the circle");
        }
        problems.report(cycle.help("give the topmost one a `side` in place of its `parent`"));
    }

    let mut standings: Vec<Option<Standing>> = vec![None; keys.len()];
    for &index in &ordered.downward {
        let above = parents[index].and_then(|parent| standings[parent]);
        let entry = (keys[index].as_str(), entries[index]);
        standings[index] = standing(source, entry, above, ids, problems);
    }
    let (kept, lost): (Vec<usize>, Vec<usize>) =
        (0..keys.len()).partition(|&index| standings[index].is_some());
    for index in lost {
        problems.damage(path(index).key("parent"));
    }

    ids.formations = Names::of(kept.iter().map(|&index| keys[index]));
    let link = |&index: &usize| {
        let (entry, standing) = (entries[index], standings[index]?);
        Some(Formation {
            id: keys[index].clone(),
            name: name_or_id(&entry.name, keys[index]),
            label: entry.label.clone(),
            side: standing.side,
            parent: parents[index].and_then(|parent| ids.formations.get(keys[parent])),
            children: Vec::new(),
            units: Vec::new(),
            commander: entry.commander.as_ref().and_then(|c| c.name.clone()),
            echelon: entry.echelon,
            color: standing.color,
            listed: Listed::default(),
        })
    };
    let mut formations: List<FormationIx, Formation> = kept.iter().filter_map(link).collect();
    for child in formations.keys() {
        if let Some(parent) = formations[child].parent {
            formations[parent].children.push(child);
        }
    }
    formations
}

fn standing<S: Link>(
    source: &Source<S>,
    (id, entry): (&str, &source::forces::Formation<S>),
    above: Option<Standing>,
    ids: &Ids,
    problems: &mut Problems,
) -> Option<Standing> {
    let at = FORCES.key("formations").key(id);
    let side = entry.side.as_ref();
    let side = side.and_then(|side| ids.sides.find(side, at.key("side"), problems));
    let Some(parent) = &entry.parent else {
        if entry.side.is_none() {
            let message = format!("the formation `{id}` has neither a side nor a parent");
            let adrift = codes::INCOMPLETE_ENTRY.at(at, message).on_key();
            problems.report(adrift.help("give a topmost formation a `side`, any other a `parent`"));
        }
        let side = side?;
        let color = entry.color.unwrap_or_else(|| side_color(source, side));
        let level = 1;
        return Some(Standing { side, color, level });
    };
    let above = above?;
    if side.is_some_and(|side| side != above.side) {
        let message = format!(
            "`{id}` is not on the side of its parent `{}`",
            parent.as_ref()
        );
        let turncoat = codes::CONFLICTING_KEYS.at(at.key("side"), message);
        problems.report(turncoat.help("remove `side`: a formation has its parent's"));
    }
    if above.level == limits::FORMATION_LEVELS {
        let message = format!(
            "`{id}` is past the limit of {} levels of formation",
            above.level
        );
        let deep = codes::LIMIT_EXCEEDED.at(at.key("parent"), message);
        problems.report(deep.help("put it under a higher formation"));
        return None;
    }
    Some(Standing {
        side: above.side,
        color: entry.color.unwrap_or(above.color),
        level: above.level + 1,
    })
}
