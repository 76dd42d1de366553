//! The rules in sentences. A printed set has those that its scenario uses, with its numbers in them,
//! and the manual has them all. Both are made from the Markdown files of this folder.

mod manual;
mod template;

use sandtable_model::paths::{FORCES, FileKey, RULES};
use sandtable_model::{Field, KeyPath, Objective, SystemInfo};
use serde_json::Value;

use super::flow::Flow;
use super::page::Stationery;
use super::wording::Wording;
use crate::{Drawing, markdown};
pub use manual::manual;
use template::{Applies, Condition, Edition, counts, path_of};

pub(super) const TITLE: &str = "Rules";

pub(super) fn pages(wording: &Wording<'_>, paper: &Stationery) -> Vec<Drawing> {
    let text = template::fill(wording);
    let pages = Flow::fitted(paper.upright, 2, |flow| {
        flow.title(TITLE);
        for block in markdown::blocks(&text) {
            match block.heading {
                Some(2) => flow.heading(&block.text(), 36.0),
                _ => flow.block(block, 9.0),
            }
        }
    });
    paper.head_all(pages, TITLE)
}

impl Wording<'_> {
    /// The values that events give to the keys that pass a test.
    fn changes(&self, is_wanted: impl Fn(&KeyPath) -> bool) -> Vec<&Value> {
        let changes = self.world.events.iter().flat_map(|event| &event.changes);
        changes
            .filter(|change| is_wanted(&change.key))
            .map(|change| &change.value)
            .collect()
    }

    /// Whether one of some `entries` of a table meets a condition on one of its keys, or may come to.
    fn any_meets(
        &self,
        table: FileKey,
        mut entries: impl Iterator<Item = Value>,
        (key, condition): (&str, Condition<'_>),
    ) -> bool {
        let changed =
            self.changes(|path| path.starts_with(&table.path()) && path.name() == Some(key));
        entries.any(|entry| condition.is_met_by(&entry[key]))
            || changed.into_iter().any(|value| condition.is_met_by(value))
    }

    /// Whether the scenario has something that only some rules are about.
    pub(super) fn has(&self, thing: &str) -> bool {
        let world = self.world;
        let earns = |objective: &Objective| {
            let mut worths = world.sides.keys().map(|side| objective.worth_to(side));
            worths.any(|worth| worth.per_turn > 0.0 || worth.per_hour > 0.0)
        };
        match thing {
            "events" => world.events.iter().any(|event| event.is_listed),
            "surprise" => world.events.iter().any(|event| event.surprise.is_some()),
            "replacements" => world
                .events
                .iter()
                .any(|event| event.replacements.is_some()),
            "arrivals" => world.units.iter().any(|unit| unit.at.is_none()),
            "withdrawals" => world.units.iter().any(|unit| {
                unit.leaves.is_some() || unit.leaves_at.is_some() || unit.leaves_on.is_some()
            }),
            "objectives" => world
                .objectives
                .iter()
                .any(|objective| objective.exit_for.is_none()),
            "closed_ground" => world
                .regions
                .iter()
                .any(|region| !region.closed_to.is_empty()),
            "exits" => world
                .objectives
                .iter()
                .any(|objective| objective.exit_for.is_some()),
            "kept" => world
                .objectives
                .iter()
                .any(|objective| objective.stays_taken),
            "reverting" => world
                .objectives
                .iter()
                .any(|objective| !objective.stays_taken),
            "income" => world.objectives.iter().any(earns),
            _ => false,
        }
    }

    /// Whether a condition is met at the start, and whether an event can turn that round.
    fn meets(&self, condition: Condition<'_>) -> (bool, bool) {
        if let Some((less, more)) = condition.key.split_once('<') {
            let paths = [less, more].map(|key| path_of(key, self.system()));
            let [less, more] = paths
                .each_ref()
                .map(|path| self.or_default(path).1.as_f64());
            let may_change = !self.changes(|path| paths.contains(path)).is_empty();
            return (less < more || may_change, false);
        }
        let is_met = match condition.key.split_once('.') {
            Some(("has", thing)) => condition.is_met_by(&self.has(thing).into()),
            Some(("units", key)) => {
                let types = self
                    .types_in_play()
                    .into_iter()
                    .map(|index| self.type_values(index));
                let mut own = self
                    .world
                    .units
                    .iter()
                    .filter_map(|unit| self.merged[FORCES.units][&unit.id].get(key));
                self.any_meets(RULES.types, types, (key, condition))
                    || own.any(|value| condition.is_met_by(value))
            }
            Some(("ground", key)) => {
                let terrain = self
                    .world
                    .terrain_in_play()
                    .into_iter()
                    .map(|index| self.terrain_values(index));
                self.any_meets(RULES.terrain, terrain, (key, condition))
            }
            _ => {
                let path = path_of(condition.key, self.system());
                let is_met = condition.is_met_by(self.or_default(&path).1);
                // One value below a table can make it count, but cannot empty it.
                let changes = self
                    .changes(|changed| *changed == path || !is_met && changed.starts_with(&path));
                return (
                    is_met,
                    changes
                        .into_iter()
                        .any(|value| condition.is_met_by(value) != is_met),
                );
            }
        };
        (is_met, false)
    }
}

impl Edition for Wording<'_> {
    fn system(&self) -> &SystemInfo {
        self.scenario.system()
    }

    fn applies(&self, choices: &[Condition<'_>]) -> Applies {
        let states = Vec::from_iter(choices.iter().map(|&choice| self.meets(choice)));
        match () {
            () if states.contains(&(true, false)) => Applies::Always,
            () if states.contains(&(true, true)) => {
                Applies::Provided("Until an event changes it".to_owned())
            }
            () if states.contains(&(false, true)) => {
                Applies::Provided("Once an event brings it in".to_owned())
            }
            () => Applies::Never,
        }
    }

    fn value(&self, path: &KeyPath, field: &Field, is_needed: bool) -> (Value, String) {
        let mut value = self.or_default(path).1;
        if is_needed && !counts(value) {
            let mut later = self.changes(|changed| changed == path);
            later.retain(|value| counts(value));
            later.dedup();
            let [only] = later[..] else {
                return (Value::Null, "what the event gives".to_owned());
            };
            value = only;
        }
        let phrase = Some(self.phrase(field, value)).filter(|phrase| !phrase.is_empty());
        (
            value.clone(),
            markdown::escaped(phrase.as_deref().unwrap_or("none")),
        )
    }
}
