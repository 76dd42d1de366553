//! Linking terrain and unit types.

use std::collections::HashMap;

use super::{Ids, Link, Names, RULES, SCENARIO, tree};
use crate::ids::TerrainId;
use crate::key_path::At;
use crate::source::Source;
use crate::system::Overrides;
use crate::{
    Color, List, Pattern, Problems, Terrain, TerrainIx, TerrainKind, TypeIx, UnitType, codes,
    limits,
};

/// Types and terrain are common nouns, so their ids read well as words.
fn name_or_words(name: &Option<String>, id: &str) -> String {
    name.clone().unwrap_or_else(|| id.replace(['-', '_'], " "))
}

/// Reports too many types, kinds of terrain, events or plans, after which nothing is linked.
pub(super) fn within_limits<S: Link>(source: &Source<S>, problems: &mut Problems) -> Option<()> {
    let (types, terrain) = (source.rules.types.len(), source.rules.terrain.len());
    let events = source.scenario.events.len();
    let tables = [
        (RULES.key("types"), "unit types", types, limits::TYPES),
        (
            RULES.key("terrain"),
            "kinds of terrain",
            terrain,
            limits::TERRAIN,
        ),
        (SCENARIO.key("events"), "events", events, limits::EVENTS),
        (
            super::PLANS,
            "plans",
            source.orders.plans.len(),
            limits::PLANS,
        ),
    ];
    let Some((at, noun, count, most)) = tables.into_iter().find(|(.., count, most)| count > most)
    else {
        return Some(());
    };
    let message = format!("{count} {noun} are past the limit of {most} {noun}");
    problems.report(codes::LIMIT_EXCEEDED.at(at, message));
    None
}

pub(super) fn terrain<S: Link>(source: &Source<S>, ids: &mut Ids) -> List<TerrainIx, Terrain> {
    ids.terrain = Names::of(source.rules.terrain.keys());
    let entries = source.rules.terrain.iter();
    // For each pattern, the terrains that have a colour so far.
    let mut coloured = HashMap::<Pattern, usize>::new();
    for (_, terrain) in entries
        .clone()
        .filter(|(_, terrain)| terrain.color.is_some())
    {
        *coloured.entry(terrain.pattern).or_default() += 1;
    }
    entries
        .map(|(id, terrain)| Terrain {
            id: id.clone(),
            name: name_or_words(&terrain.name, id),
            kind: terrain.kind,
            color: terrain.color.unwrap_or_else(|| {
                let is_line = matches!(terrain.kind, TerrainKind::Linear | TerrainKind::Route);
                let color = Color::of_terrain(id, terrain.pattern, is_line);
                let alike = coloured.entry(terrain.pattern).or_default();
                *alike += 1;
                match terrain.pattern {
                    Pattern::Plain => color,
                    _ => color.shade(*alike - 1),
                }
            }),
            pattern: terrain.pattern,
        })
        .collect()
}

/// The terrain that a board may use.
pub(crate) struct TerrainList<'a> {
    pub(crate) names: &'a Names<TerrainId, TerrainIx>,
    pub(crate) list: &'a List<TerrainIx, Terrain>,
}

impl TerrainList<'_> {
    /// Reports a terrain that is not of one of the `kinds` that can be `drawn` so.
    pub(crate) fn require_kind(
        &self,
        terrain: TerrainIx,
        kinds: &[TerrainKind],
        drawn: &str,
        at: At<'_>,
        problems: &mut Problems,
    ) -> Option<()> {
        let Terrain { id, kind, .. } = &self.list[terrain];
        if kinds.contains(kind) {
            return Some(());
        }
        let wanted: Vec<String> = kinds.iter().map(|k| format!("`{}`", k.name())).collect();
        let message = format!(
            "`{id}` is {} terrain, so it cannot lie {drawn}",
            kind.name()
        );
        let help = format!("use a terrain whose `kind` is {}", wanted.join(" or "));
        let wrong = codes::WRONG_TERRAIN_KIND.at(at, message);
        let wrong = wrong.given(RULES.key("terrain").key(id).key("kind"));
        problems.report_once(wrong.help(help));
        None
    }
}

/// A type whose `like` is at fault stays, like nothing.
pub(super) fn types<S: Link>(
    source: &Source<S>,
    ids: &mut Ids,
    problems: &mut Problems,
) -> (List<TypeIx, UnitType>, List<TypeIx, S::Stats>) {
    let (keys, entries): (Vec<_>, Vec<_>) = source.rules.types.iter().unzip();
    ids.types = Names::of(keys.iter().copied());
    let like_at = |index: usize| RULES.key("types").key(keys[index]).key("like");
    let mut likes: Vec<Option<usize>> = (0..keys.len())
        .map(|index| {
            let like = entries[index].like.as_ref()?;
            ids.types
                .find(like, like_at(index), problems)
                .map(Into::into)
        })
        .collect();
    for circle in tree::order(&likes).circles {
        let (id, steps) = (keys[circle[0]], tree::describe(&circle, &keys));
        let message = format!("the type `{id}` is like itself: {steps}");
        let cycle = codes::CYCLE.at(like_at(circle[0]), message);
        let others = circle.iter().take(tree::MOST_SHOWN).skip(1);
        let cycle = others.fold(cycle, |p, &i| p.related(like_at(i), "part of the circle"));
        problems.report(cycle.help("remove one `like` of the circle"));
        likes[circle[0]] = None;
    }

    let mut stats = vec![source.rules.type_defaults.clone(); keys.len()];
    let mut types: Vec<UnitType> = (0..keys.len())
        .map(|index| UnitType {
            id: keys[index].clone(),
            name: name_or_words(&entries[index].name, keys[index]),
            like: likes[index].map(Into::into),
            symbol: entries[index].symbol.unwrap_or_default(),
            echelon: entries[index].echelon,
        })
        .collect();
    for index in tree::order(&likes).downward {
        let entry = entries[index];
        if let Some(like) = likes[index] {
            stats[index] = stats[like].clone();
            types[index].symbol = entry.symbol.unwrap_or(types[like].symbol);
            types[index].echelon = entry.echelon.or(types[like].echelon);
        }
        entry.overrides.apply(&mut stats[index]);
    }
    (types.into(), stats.into())
}
