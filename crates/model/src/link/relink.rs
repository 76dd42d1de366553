//! Linking a scenario again and again as it is edited.
//!
//! Reading the files into their source types costs more than linking those, so the types are kept.
//! A section that an edit has not touched is the very one that was read before, and is passed over.
//! In a [`Collection`] only the members that differ are read again, and otherwise the file is.

use std::any::Any;
use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;
use serde::de::value::MapDeserializer;
use serde_json::{Error, Value};

use super::{Link, LinkBoard, link_source, not_a_scenario};
use crate::paths::FORCES;
use crate::source::{Entries, Part, Sections, Source};
use crate::{Problems, Scenario, SystemInfo, parallel};

/// A scenario's merged files, by stem.
pub(crate) type Files = BTreeMap<&'static str, Sections>;

/// What [`link`](Self::link) keeps from one call to the next.
#[derive(Debug, Default)]
pub struct LinkMemory(Option<Box<dyn Any + Send>>);

/// Files, and the same as source types.
struct Reading<S: Link> {
    files: Files,
    source: Source<S>,
}

impl LinkMemory {
    /// Whether it holds nothing yet.
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }
}

pub(crate) fn read_ahead<S: Link>(files: Files) -> LinkMemory {
    let reading = Reading::<S>::new(files).ok();
    LinkMemory(reading.map(|reading| Box::new(reading) as _))
}

pub(crate) fn relink<S: Link>(
    system: &'static SystemInfo,
    files: Files,
    memory: &mut LinkMemory,
    problems: &mut Problems,
) -> Option<Scenario> {
    let reading = match memory.0.take().map(<Box<dyn Any + Send>>::downcast) {
        Some(Ok(earlier)) => Reading::<S>::update(*earlier, files),
        _ => Reading::new(files),
    };
    let refuse = |error: Error| problems.report(not_a_scenario(error.to_string()));
    let reading = reading.map_err(refuse).ok()?;
    super::rules::within_limits(&reading.source, problems)?;
    let roll = super::ROLL.map(|(stem, key)| reading.files.get(stem)?.section(key));
    let scenario = link_source(
        system,
        &reading.source,
        &|| reading.files.clone(),
        roll,
        problems,
    );
    memory.0 = Some(Box::new(reading));
    Some(scenario)
}

impl<S: Link> Reading<S> {
    fn new(files: Files) -> Result<Self, Error> {
        let mut rest = files.clone();
        let forces = rest.get_mut(FORCES.stem);
        let units = forces.and_then(|forces| forces.swap_remove(FORCES.units.name));
        let mut source: Source<S> = read_all(&rest)?;
        let units = units.as_deref().and_then(Value::as_object);
        source.forces.units = read_entries(units.into_iter().flatten())?;
        Ok(Self { files, source })
    }

    fn update(self, files: Files) -> Result<Self, Error> {
        if !self.files.keys().eq(files.keys()) {
            return Self::new(files);
        }
        let mut source = self.source;
        for ((&stem, file), earlier) in files.iter().zip(self.files.values()) {
            match stem {
                _ if follow(&mut source, stem, file, earlier).is_some() => {}
                "scenario" => source.scenario = read(file)?,
                "map" => source.map = read(file)?,
                "forces" => source.forces = read(file)?,
                "rules" => source.rules = read(file)?,
                "orders" => source.orders = read(file)?,
                _ => source.files = read_all(&files)?,
            }
        }
        Ok(Self { files, source })
    }
}

/// Takes in the file `stem`, if it differs from the `earlier` one only within collections.
fn follow<S: Link>(
    source: &mut Source<S>,
    stem: &str,
    file: &Sections,
    earlier: &Sections,
) -> Option<()> {
    file.keys().eq(earlier.keys()).then_some(())?;
    let sections = file.iter().zip(earlier.values());
    for ((key, new), old) in sections.filter(|((_, new), old)| !Arc::ptr_eq(new, old)) {
        let collection: Option<&mut dyn Collection> = match (stem, key.as_str()) {
            ("forces", "formations") => Some(&mut source.forces.formations),
            ("forces", "units") => Some(&mut source.forces.units),
            ("map", key) => S::Board::collection(&mut source.map.board, key),
            _ => None,
        };
        match collection {
            Some(collection) => collection.follow(old, new)?,
            None => (new == old).then_some(())?,
        }
    }
    Some(())
}

/// A section that grows with the scenario, as a source type.
pub(crate) trait Collection {
    /// Having been read from `old`, becomes what `new` says. `None` leaves it to be read afresh.
    fn follow(&mut self, old: &Value, new: &Value) -> Option<()>;
}

impl<T: Part> Collection for Entries<T> {
    fn follow(&mut self, old: &Value, new: &Value) -> Option<()> {
        let new = new.as_object()?;
        let changed = new.iter().filter(|&(id, entry)| old.get(id) != Some(entry));
        self.extend(read_entries(changed).ok()?);
        if self.len() > new.len() {
            self.retain(|id, _| new.contains_key(id));
        }
        Some(())
    }
}

impl<T: Part> Collection for Vec<T> {
    fn follow(&mut self, old: &Value, new: &Value) -> Option<()> {
        let new = new.as_array().filter(|new| new.len() == self.len())?;
        for index in (0..new.len()).filter(|&index| old[index] != new[index]) {
            self[index] = T::deserialize(&new[index]).ok()?;
        }
        Some(())
    }
}

fn read<T: for<'de> Deserialize<'de>>(file: &Sections) -> Result<T, Error> {
    T::deserialize(file.deserializer())
}

/// Reads the entries of a table, on all cores if they are many.
fn read_entries<'v, T: Part>(
    entries: impl Iterator<Item = (&'v String, &'v Value)>,
) -> Result<Entries<T>, Error> {
    const BATCH: usize = 128;
    let entries = Vec::from_iter(entries);
    let read = |&(id, entry): &(&String, &Value)| Ok((id.clone(), T::deserialize(entry)?));
    let batches = Vec::from_iter(entries.chunks(BATCH));
    let batches = parallel::map(&batches, |batch| batch.iter().map(read).collect());
    let batches: Vec<Vec<_>> = batches.into_iter().collect::<Result<_, Error>>()?;
    Ok(batches.into_iter().flatten().collect())
}

/// Reads a type whose fields are named for stems.
fn read_all<T: for<'de> Deserialize<'de>>(files: &Files) -> Result<T, Error> {
    let files = files
        .iter()
        .map(|(&stem, file)| (stem, file.deserializer()));
    T::deserialize(MapDeserializer::new(files))
}
