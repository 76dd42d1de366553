//! A scenario as it stands while some of its events are in force.
//!
//! An event's `set` is laid over the merged files, which are linked again. So a rule reads its
//! numbers as it always does, and a scenario with no such event pays nothing. All the games of a
//! scenario share each variant.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use serde_json::{Value, json};

use crate::link::{Files, LinkMemory};
use crate::{AnyBoard, EventIx, Key, KeyPath, Problem, Problems, Scenario, Severity, Turn, World};

/// The variants that are kept may have about so many units and tens of hexes between them.
const MOST_KEPT: usize = 400_000;

/// The values that differ from the files', as JSON.
type Overlay = BTreeMap<KeyPath, String>;

pub(crate) struct Variants {
    files: Files,
    linked: Mutex<(LinkMemory, BTreeMap<Overlay, Scenario>)>,
}

/// They follow from the scenario, and which are kept depends on the games played.
impl fmt::Debug for Variants {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Variants")
    }
}

impl Variants {
    pub(crate) fn of(files: Files) -> Arc<Self> {
        let linked = Mutex::default();
        Arc::new(Self { files, linked })
    }
}

impl World {
    /// Whether an event changes a value or opens a region, so that there are variants.
    pub fn has_variants(&self) -> bool {
        self.events.iter().any(|event| !event.changes.is_empty())
            || self
                .regions
                .iter()
                .any(|region| region.until_event.is_some())
    }

    /// Whether this event changes a value or opens a region.
    pub fn varies_with(&self, event: EventIx) -> bool {
        !self.events[event].changes.is_empty()
            || self
                .regions
                .iter()
                .any(|region| region.until_event == Some(event))
    }

    fn size(&self) -> usize {
        let hexes = match &self.board {
            AnyBoard::Hex(map) => map.columns() * map.rows(),
            _ => 0,
        };
        100 + self.units.len() + hexes / 10
    }
}

impl Scenario {
    /// The scenario with the values that some events set, the later standing over the earlier, and
    /// with the regions open whose event `has_happened`. Every index means the same in both.
    ///
    /// It fails with the first mistake that those values make, which `check` would have reported.
    pub fn under(
        &self,
        in_force: &[EventIx],
        has_happened: &dyn Fn(EventIx) -> bool,
    ) -> Result<Self, Box<Problem>> {
        let (world, opened) = (self.world(), json!(Turn::FIRST));
        let changes = in_force
            .iter()
            .flat_map(|&event| &world.events[event].changes);
        let changes = changes.map(|change| (change.key.clone(), &change.value));
        let open = world
            .regions
            .iter()
            .filter(|region| region.until_event.is_some_and(has_happened));
        let open = open.map(|region| {
            (
                KeyPath::of(["map", "regions", &region.id, "until_turn"]),
                &opened,
            )
        });
        let mut values = BTreeMap::new();
        values.extend(changes.chain(open));
        let Some(variants) = self.variants.as_ref().filter(|_| !values.is_empty()) else {
            return Ok(self.clone());
        };

        let overlay = values
            .iter()
            .map(|(key, value)| (key.clone(), value.to_string()));
        let overlay: Overlay = overlay.collect();
        let mut linked = variants
            .linked
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        let (memory, known) = &mut *linked;
        if let Some(variant) = known.get(&overlay) {
            return Ok(variant.clone());
        }
        let mut files = variants.files.clone();
        for (key, value) in values {
            lay_over(&mut files, &key, value);
        }
        let mut problems = Problems::default();
        let variant = memory.link(self.system(), files, &mut problems);
        let mut errors = problems
            .found()
            .iter()
            .filter(|problem| problem.code.severity() == Severity::Error);
        let variant = match (variant, errors.next()) {
            (Some(variant), None) => variant,
            (_, error) => return Err(Box::new(error.cloned().unwrap_or_else(unlinkable))),
        };
        if known.len() > 8.max(MOST_KEPT / world.size()) {
            known.clear();
        }
        known.insert(overlay, variant.clone());
        Ok(variant)
    }
}

fn unlinkable() -> Problem {
    crate::codes::NOT_A_SCENARIO.at(KeyPath::default(), "the scenario cannot be linked")
}

/// Linking has made sure that the key leads through tables only.
fn lay_over(files: &mut Files, key: &KeyPath, value: &Value) {
    let mut names = key.keys().iter().filter_map(Key::name);
    let file = names.next().and_then(|stem| files.get_mut(stem));
    if let Some((file, section)) = file.zip(names.next()) {
        let section = Arc::make_mut(file.entry(section.to_owned()).or_default());
        *names.fold(section, |table, name| &mut table[name]) = value.clone();
    }
}
