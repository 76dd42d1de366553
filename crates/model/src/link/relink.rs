//! Linking a scenario again and again as it is edited.
//!
//! Reading the files into their source types costs more than linking those, so the types are kept
//! and only a file that has changed is read again.

use std::any::Any;
use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::value::MapDeserializer;
use serde_json::Error;

use super::{Link, LinkBoard, link_source, not_a_scenario};
use crate::source::{Sections, Source};
use crate::{Problems, Scenario, SystemInfo};

/// A scenario's merged files, by stem.
pub(crate) type Files = BTreeMap<&'static str, Sections>;

/// What [`SystemInfo::relink`] keeps from one call to the next.
#[derive(Debug, Default)]
pub struct LinkMemory(Option<Box<dyn Any + Send>>);

/// Files, and the same as source types.
struct Reading<S: Link> {
    files: Files,
    source: Source<S>,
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
    let scenario = link_source(system, &reading.source, problems);
    memory.0 = Some(Box::new(reading));
    Some(scenario)
}

impl<S: Link> Reading<S> {
    fn new(files: Files) -> Result<Self, Error> {
        let source = read_all(&files)?;
        Ok(Self { files, source })
    }

    fn update(self, files: Files) -> Result<Self, Error> {
        if !self.files.keys().eq(files.keys()) {
            return Self::new(files);
        }
        let mut source = self.source;
        for ((&stem, file), earlier) in files.iter().zip(self.files.values()) {
            match stem {
                _ if file == earlier => {}
                "scenario" => source.scenario = read(file)?,
                "map" if repaint(&mut source, file, earlier) => {}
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

/// Takes in a map that differs from the `earlier` one only in its rows, as after a brush stroke.
fn repaint<S: Link>(source: &mut Source<S>, map: &Sections, earlier: &Sections) -> bool {
    let is_kept = |(key, section): (&String, _)| key == "rows" || earlier.get(key) == Some(section);
    let is_stroke = map.keys().eq(earlier.keys()) && map.iter().all(is_kept);
    let rows = map.section("rows").filter(|_| is_stroke);
    let rows = rows.and_then(|rows| Vec::deserialize(rows).ok());
    let both = S::Board::rows_mut(&mut source.map.board).zip(rows);
    both.map(|(old, new)| *old = new).is_some()
}

fn read<T: for<'de> Deserialize<'de>>(file: &Sections) -> Result<T, Error> {
    T::deserialize(file.deserializer())
}

/// Reads a type whose fields are named for stems.
fn read_all<T: for<'de> Deserialize<'de>>(files: &Files) -> Result<T, Error> {
    let files = files
        .iter()
        .map(|(&stem, file)| (stem, file.deserializer()));
    T::deserialize(MapDeserializer::new(files))
}
