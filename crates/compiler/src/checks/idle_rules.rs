//! Types and terrain that are written to no effect, and events that are written under a wrong id.
//!
//! Any id may start a new entry, so `[types.cavalary]` is sound TOML that changes nothing. An entry
//! is *idle* if no unit or place on the map has it, either itself or through a type's `like`, and no
//! event lays it.

use std::collections::{BTreeMap, BTreeSet};

use sandtable_model::paths::{ENTRY, EVENT, FORCES, MAP, RULES, SCENARIO};
use sandtable_model::{Assignment, Code, KeyPath, Problem, Problems, Scenario, World, closest};
use serde_json::Value;

use crate::codes;
use crate::layer::Layer;

/// An idle entry that was meant to change the game.
pub(super) struct Idle {
    code: Code,
    path: KeyPath,
    message: String,
    help: String,
}

/// The types, or the kinds of terrain.
struct Table<'w> {
    path: KeyPath,
    noun: &'static str,
    /// Each id, and whether it is in use.
    ids: BTreeMap<&'w str, bool>,
}

pub(super) fn find(scenario: &Scenario, layers: &[Layer]) -> Vec<Idle> {
    let (world, defaults) = (scenario.world(), scenario.system().defaults());
    let (types, terrain) = (Table::of_types(world), Table::of_terrain(world));
    let (laid, mut found) = (laid_in_any(layers), Vec::new());
    for table in [&types, &terrain] {
        let is_default = |id: &str| table.path.key(id).find(defaults).is_some();
        let real = table
            .ids
            .iter()
            .filter(|&(id, &used)| used || is_default(id));
        let real: Vec<_> = real.map(|(&id, _)| id).collect();
        for id in table.idle() {
            let is_new = !is_default(id) && !laid.contains(id);
            match is_new.then(|| table.slip(id, &real, layers)).flatten() {
                Some(slip) => found.push(slip),
                None => found.extend(table.overridden(id, layers)),
            }
        }
    }
    found.extend(idle_costs(&types, layers));
    found.extend(orphaned_events(world, layers));
    found
}

/// An event needs no key, so a change to one under a wrong id would make another.
fn orphaned_events<'a>(world: &'a World, layers: &'a [Layer]) -> impl Iterator<Item = Idle> {
    world.events.iter().filter_map(|event| {
        let (id, path) = (&event.id, SCENARIO.events.key(&event.id));
        let first = layers
            .iter()
            .position(|layer| layer.find(&path).is_some())?;
        let is_given = |key| {
            layers
                .iter()
                .any(|layer| layer.find(&path.key(key)).is_some())
        };
        if is_given(EVENT.when) || is_given(ENTRY.name) {
            return None;
        }
        let bases = layers[..first]
            .iter()
            .filter_map(|base| base.find(&SCENARIO.events.path())?.as_object());
        let meant = closest(id, bases.flatten().map(|(id, _)| id.as_str()))?;
        Some(Idle {
            code: codes::ORPHANED_OVERRIDE,
            path,
            message: format!("the base has no event `{id}`, so this is a new one"),
            help: format!(
                "did you mean `{meant}`? To make a new one, give it a `name` or a `when`"
            ),
        })
    })
}

/// The terrain that the layers' events lay. It is no slip, though a later layer removes the event.
fn laid_in_any(layers: &[Layer]) -> BTreeSet<&str> {
    let events =
        (layers.iter()).filter_map(|layer| layer.find(&SCENARIO.events.path())?.as_object());
    let sets = events
        .flatten()
        .filter_map(|(_, event)| event[EVENT.set].as_object());
    let assignments = sets.flat_map(Assignment::all_in);
    assignments.filter_map(|set| set.value.as_str()).collect()
}

impl<'w> Table<'w> {
    fn of_types(world: &'w World) -> Self {
        let mut used = BTreeSet::new();
        for unit in &world.units {
            let mut next = Some(unit.unit_type);
            while let Some(unit_type) = next.filter(|&unit_type| used.insert(unit_type)) {
                next = world.types[unit_type].like;
            }
        }
        let ids = world.types.iter_enumerated();
        Self {
            path: RULES.types.path(),
            noun: "type",
            ids: ids
                .map(|(ix, entry)| (&*entry.id, used.contains(&ix)))
                .collect(),
        }
    }

    fn of_terrain(world: &'w World) -> Self {
        let used = world.terrain_in_play();
        let ids = world.terrain.iter_enumerated();
        Self {
            path: RULES.terrain.path(),
            noun: "terrain",
            ids: ids
                .map(|(ix, entry)| (&*entry.id, used.contains(&ix)))
                .collect(),
        }
    }

    fn idle(&self) -> impl Iterator<Item = &'w str> {
        let idle = self.ids.iter().filter(|&(_, &used)| !used);
        idle.map(|(&id, _)| id)
    }

    /// What is wrong with an idle entry that is no default, if it is a slip or an orphan.
    fn slip(&self, id: &str, real: &[&str], layers: &[Layer]) -> Option<Idle> {
        let (path, noun) = (self.path.key(id), self.noun);
        let writers = layers.iter().enumerate();
        let mut writers = writers.filter_map(|(index, layer)| Some((index, layer.find(&path)?)));
        let (first, entry) = writers.next()?;
        // Whoever writes `like = "cavalry"` knows that this entry is not the cavalry.
        let like = writers.fold(&entry["like"], |below, (_, entry)| {
            entry.get("like").unwrap_or(below)
        });
        // So does whoever gives it a kind and a name of its own.
        let is_own = entry.get("kind").and(entry.get("name")).is_some();
        let meant = closest(id, real.iter().copied()).filter(|meant| !is_own && like != meant);
        if let Some(meant) = meant {
            return Some(Idle {
                code: codes::MISSPELT_ID,
                path,
                message: format!("`{id}` is a new {noun} that nothing uses"),
                help: format!("did you mean `{meant}`?"),
            });
        }
        // A file may hold a whole entry in store. Only a part of one is meant for another's.
        let layer = &layers[first];
        let is_whole = entry.get("like").or(entry.get("kind")).is_some();
        let is_orphan = layer.setting.is_some() || first > 0 && layer.depth == 0 && !is_whole;
        is_orphan.then(|| Idle {
            code: codes::ORPHANED_OVERRIDE,
            path,
            message: format!("the {noun} `{id}` overrides nothing, and nothing uses it"),
            help: self.those_in_use(),
        })
    }

    /// What is wrong with each override that sets a value of an idle entry.
    fn overridden(&self, id: &str, layers: &[Layer]) -> Vec<Idle> {
        let path = self.path.key(id);
        let overrides = layers.iter().filter(|layer| layer.setting.is_some());
        let values = overrides.filter_map(|layer| layer.find(&path));
        let unused = |value| self.unused(id, first_value(path.clone(), value));
        values.map(unused).collect()
    }

    fn unused(&self, id: &str, path: KeyPath) -> Idle {
        Idle {
            code: codes::UNUSED_OVERRIDE,
            path,
            message: format!("nothing uses the {} `{id}`, so no game changes", self.noun),
            help: self.those_in_use(),
        }
    }

    fn those_in_use(&self) -> String {
        const MOST_LISTED: usize = 12;
        let used = self.ids.iter().filter(|&(_, &used)| used);
        let mut ids: Vec<_> = (used.take(MOST_LISTED + 1))
            .map(|(id, _)| format!("`{id}`"))
            .collect();
        if let Some(others) = ids.get_mut(MOST_LISTED) {
            "and others".clone_into(others);
        }
        match &ids[..] {
            [] => format!("this scenario uses no {}", self.noun),
            _ => format!("this scenario uses {}", ids.join(", ")),
        }
    }
}

/// The overrides of what a terrain costs an idle type, as in `terrain.hedge.penalty_cm.cavalry`.
fn idle_costs<'a>(types: &'a Table<'_>, layers: &'a [Layer]) -> impl Iterator<Item = Idle> {
    let overrides = layers
        .iter()
        .filter_map(|layer| layer.for_merging(RULES.stem).settings);
    overrides.flatten().filter_map(|path| {
        let names: Option<Vec<_>> = path.keys().iter().map(|key| key.name()).collect();
        let ["rules", "terrain", _, _, id] = names?[..] else {
            return None;
        };
        (types.ids.get(id) == Some(&false)).then(|| types.unused(id, path.clone()))
    })
}

/// The path of the first plain value in `value`, which lies at `path`.
fn first_value(path: KeyPath, value: &Value) -> KeyPath {
    match value.as_object().and_then(|table| table.iter().next()) {
        Some((key, value)) => first_value(path.key(key), value),
        None => path,
    }
}

impl Idle {
    pub(super) fn report(&self, problems: &mut Problems) {
        let idle = self.code.at(self.path.clone(), &self.message);
        // What uses it may have been left out for a mistake of its own.
        let users = [FORCES.path(), MAP.path(), RULES.types.path()];
        let idle = users.into_iter().fold(idle, Problem::given);
        problems.report(idle.on_key().help(&self.help));
    }

    /// An error within the entry is cured by mending the id, and not by making the entry whole.
    pub(super) fn amend(&self, problem: &mut Problem) {
        if problem.code == sandtable_model::codes::CONFLICTING_KEYS
            && self.code != codes::UNUSED_OVERRIDE
            && problem.path.starts_with(&self.path)
        {
            problem.help = Some(format!("{}; {}", self.message, self.help));
        }
    }
}
