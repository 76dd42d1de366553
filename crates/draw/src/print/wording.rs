//! The values of the merged files in words, as their fields describe them.

use std::collections::BTreeSet;
use std::ops::Deref;

use sandtable_compiler::{ChosenOption, Compilation};
use sandtable_model::paths::{FORCES, FORMATION, RULES, TERRAIN};
use sandtable_model::{
    Field, FieldKind, Formation, Key, KeyPath, Phrasing, Scenario, TerrainIx, TypeIx, World,
    entry_name, words,
};
use serde_json::{Map, Value};

use crate::capitalised;
use crate::text::isolated;

/// The mark of a house rule.
pub(super) const DAGGER: char = '†';

/// A scenario, and the [`Phrasing`] of its files.
pub(super) struct Wording<'a> {
    pub(super) scenario: &'a Scenario,
    pub(super) world: &'a World,
    /// The options that are applied in it.
    pub(super) chosen: &'a [ChosenOption],
    phrasing: Phrasing<'a>,
}

impl<'a> Deref for Wording<'a> {
    type Target = Phrasing<'a>;

    fn deref(&self) -> &Self::Target {
        &self.phrasing
    }
}

impl<'a> Wording<'a> {
    pub(super) fn new(scenario: &'a Scenario, compilation: &'a Compilation) -> Self {
        let world = scenario.world();
        let mut phrasing = Phrasing::new(compilation.merged(), Some(world));
        phrasing.guard = |name| isolated(name).to_string();
        Self {
            scenario,
            world,
            chosen: compilation.options(),
            phrasing,
        }
    }

    /// The field and the value at a path, which are unknown and null if there is none.
    pub(super) fn at(&self, path: &KeyPath) -> (&'static Field, &'a Value) {
        let field = self.scenario.system().fields().at(path);
        (
            field.unwrap_or(Field::unknown()),
            path.find(self.merged).unwrap_or(&Value::Null),
        )
    }

    /// The same, with the field's default where no file sets it.
    pub(super) fn or_default(&self, path: &KeyPath) -> (&'static Field, &'a Value) {
        match self.at(path) {
            (field, Value::Null) => (field, field.default.as_ref().unwrap_or(&Value::Null)),
            found => found,
        }
    }

    pub(super) fn types_in_play(&self) -> BTreeSet<TypeIx> {
        self.world.units.iter().map(|unit| unit.unit_type).collect()
    }

    /// The ids of a type, and of those that it is like in turn.
    fn lineage(&self, unit_type: TypeIx) -> impl Iterator<Item = &'a String> + use<'a> {
        let types = &self.world.types;
        std::iter::successors(Some(unit_type), |&index| types[index].like)
            .map(|index| &types[index].id)
    }

    /// A type's values: its own, over those of the types that it is like, over the defaults.
    pub(super) fn type_values(&self, unit_type: TypeIx) -> Value {
        let merged = self.merged;
        let layers = (self.lineage(unit_type))
            .map(|id| &merged[RULES.types][id])
            .chain([&merged[RULES.type_defaults]]);
        let mut values = Map::new();
        for (key, value) in layers.filter_map(Value::as_object).flatten() {
            values.entry(key).or_insert_with(|| value.clone());
        }
        values.into()
    }

    /// A terrain's values, with its kind even where the files leave that out.
    pub(super) fn terrain_values(&self, terrain: TerrainIx) -> Value {
        let terrain = &self.world.terrain[terrain];
        let keys = self.merged[RULES.terrain][&terrain.id].as_object();
        let mut keys = keys.cloned().unwrap_or_default();
        keys.insert(TERRAIN.kind.to_owned(), terrain.kind.name().into());
        keys.into()
    }

    /// What a path names, in words and without its file: "Pike and shot: move".
    pub(super) fn subject(&self, path: &KeyPath) -> String {
        let mut steps = Vec::from_iter(path.ancestors().filter(|step| step.keys().len() > 1));
        steps.sort_by_key(|step| step.keys().len());
        // An entry's name says what table it is in.
        let is_implied = |step: &KeyPath| {
            step != path && step.keys().len() == 2 && self.at(step).0.kind == FieldKind::Entries
        };
        let mut names = steps
            .iter()
            .filter(|step| !is_implied(step))
            .filter_map(|step| {
                let (name, table) = (step.name()?, self.at(&step.parent()?).0);
                Some(match (table.key(name), &table.keyed_by) {
                    (Some(_), _) => words::label(name),
                    (None, Some(ids)) => format!("for {}", self.name(Some(ids), name)),
                    (None, None) => entry_name(name, self.at(step).1),
                })
            });
        let first = capitalised(&names.next().unwrap_or_default());
        match Vec::from_iter(names).join(" ") {
            rest if rest.is_empty() => first,
            rest => format!("{first}: {rest}"),
        }
    }

    /// The other types in play that have a type's value at a path, by being like it.
    fn heirs(&self, path: &KeyPath) -> Vec<String> {
        let Some([Key::Name(id), Key::Name(key)]) = RULES.types.steps_below(path) else {
            return Vec::new();
        };
        let types = &self.world.types;
        let is_heir = |&heir: &TypeIx| {
            let mut ids = self.lineage(heir);
            let giver = ids.find(|&own| own == id || !self.merged[RULES.types][own][key].is_null());
            giver == Some(id) && types[heir].id != *id
        };
        let heirs = self.types_in_play().into_iter().filter(is_heir);
        Vec::from_iter(heirs.map(|heir| isolated(&types[heir].name).to_string()))
    }

    /// A new value in words: "Cavalry: move becomes 9 cm".
    pub(super) fn change(&self, path: &KeyPath, value: &Value) -> String {
        let heirs = match &self.heirs(path)[..] {
            [] => String::new(),
            heirs => format!(" (also that of {})", heirs.join(", ")),
        };
        format!(
            "{}{heirs} becomes {}",
            self.subject(path),
            self.phrase(self.at(path).0, value)
        )
    }

    /// The field and the value of a formation's commander.
    pub(super) fn commander(&self, formation: &Formation) -> (&'static Field, &'a Value) {
        let formation = FORCES.formations.key(&formation.id);
        self.at(&formation.key(FORMATION.commander))
    }
}

/// A key as a label, with a dagger if it is a house rule.
pub(super) fn label(key: &str, field: &Field) -> String {
    let mut label = capitalised(&words::of_key(key));
    label.extend(field.is_house_rule.then_some(DAGGER));
    label
}

/// A description, with quotation marks round what it sets as code.
pub(super) fn plain(text: &str) -> String {
    let mut marks = ["‘", "’"].into_iter().cycle();
    let quoted = text.replace('"', "");
    let parts = quoted
        .split_inclusive('`')
        .map(|part| match part.strip_suffix('`') {
            Some(words) => format!("{words}{}", marks.next().unwrap_or_default()),
            None => part.to_owned(),
        });
    parts.collect()
}
