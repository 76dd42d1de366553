//! A rule system's schema, with validators that are built only for what a scenario writes.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use jsonschema::Validator;
use sandtable_model::{SYSTEMS, Sections, SystemInfo, schema};
use serde_json::Value;

use super::{FileSchema, validator};

const SOUND: &str = "a test builds the validators of every system";

/// There is one for each system, which lasts as long as the program.
#[derive(Debug)]
pub(crate) struct SystemSchema {
    system: &'static SystemInfo,
    files: BTreeMap<&'static str, FileRules>,
    whole: OnceLock<FileSchema>,
}

#[derive(Debug)]
struct FileRules {
    schema: &'static Value,
    defaults: Sections,
    sections: BTreeMap<&'static str, OnceLock<Validator>>,
}

impl SystemSchema {
    pub(crate) fn of(system: &'static SystemInfo) -> &'static Self {
        static ALL: OnceLock<BTreeMap<&str, OnceLock<SystemSchema>>> = OnceLock::new();
        let unbuilt = |system: &&SystemInfo| (system.id(), OnceLock::new());
        let all = ALL.get_or_init(|| SYSTEMS.iter().map(unbuilt).collect());
        all[system.id()].get_or_init(|| Self::new(system))
    }

    fn new(system: &'static SystemInfo) -> Self {
        let files = schema::properties(system.schema()).map(|(stem, schema)| {
            let sections = schema::properties(schema).map(|(key, _)| (key, OnceLock::new()));
            let rules = FileRules {
                schema,
                defaults: Sections::of(system.defaults()[stem].clone()),
                sections: sections.collect(),
            };
            (stem, rules)
        });
        Self {
            system,
            files: files.collect(),
            whole: OnceLock::new(),
        }
    }

    pub(crate) fn system(&self) -> &'static SystemInfo {
        self.system
    }

    /// Each file's stem and bottom layer.
    pub(crate) fn defaults(&self) -> impl Iterator<Item = (&'static str, &Sections)> {
        self.files
            .iter()
            .map(|(&stem, rules)| (stem, &rules.defaults))
    }

    /// Whether the file `stem` has no breach. A section that it has in common with one of the
    /// `sound` versions of that file is not looked at.
    pub(super) fn admits(&self, stem: &str, file: &Sections, sound: [&Sections; 2]) -> bool {
        let rules = &self.files[stem];
        let mut required = rules.schema["required"].as_array().into_iter().flatten();
        required.all(|key| key.as_str().is_some_and(|key| file.contains_key(key)))
            && file.iter().all(|(key, section)| {
                sound
                    .iter()
                    .any(|version| version.get(key) == Some(section))
                    || rules
                        .validator(key)
                        .is_some_and(|validator| validator.is_valid(section))
            })
    }

    /// The schema of any of the files together, keyed by stem. Only a breach calls for it.
    pub(crate) fn whole(&self) -> &FileSchema {
        self.whole.get_or_init(|| {
            let mut json = self.system.schema().clone();
            json["required"] = Value::Array(Vec::new());
            FileSchema::new(json).expect(SOUND)
        })
    }
}

impl FileRules {
    fn validator(&self, key: &str) -> Option<&Validator> {
        let build = || validator(&self.schema["properties"][key]).expect(SOUND);
        Some(self.sections.get(key)?.get_or_init(build))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_validator_can_be_built_and_admits_its_default() {
        for system in SYSTEMS {
            let schema = SystemSchema::of(system);
            schema.whole();
            for (stem, rules) in &schema.files {
                assert!(
                    rules
                        .sections
                        .keys()
                        .all(|key| rules.validator(key).is_some())
                );
                for (key, default) in rules.defaults.iter() {
                    let is_sound = rules
                        .validator(key)
                        .is_some_and(|validator| validator.is_valid(default));
                    assert!(is_sound, "{system:?} {stem}.{key}");
                }
            }
        }
    }
}
