//! Lays the blame for an error, or for troops that never arrive, on the `remove` entry that caused it.

use std::collections::BTreeMap;

use sandtable_model::codes::{INCOMPLETE_ENTRY, MISSING_COST, UNKNOWN_REFERENCE};
use sandtable_model::paths::{FORCES, FORMATION, UNIT};
use sandtable_model::{Field, KeyPath, Problem, Severity};
use sandtable_source::Removal;

use super::removal::item_at;
use super::{Layer, Locator};
use crate::merged::Merged;
use crate::{Diagnostic, Location, Related, codes};

/// What has been removed, and no later layer has written afresh.
pub(crate) struct Blame<'m> {
    layers: &'m [Layer],
    merged: &'m Merged,
    fields: &'m Field,
    by_path: BTreeMap<&'m KeyPath, &'m Removal>,
    by_id: BTreeMap<&'m str, Vec<&'m Removal>>,
}

impl<'m> Blame<'m> {
    pub(crate) fn new(layers: &'m [Layer], merged: &'m Merged, fields: &'m Field) -> Self {
        let (mut by_path, mut by_id) = (BTreeMap::new(), BTreeMap::<_, Vec<_>>::new());
        let removals = merged.provenances().flat_map(|file| &file.removals);
        for removal in removals.filter(|removal| merged.find(&removal.path).is_none()) {
            by_path.insert(&removal.path, removal);
            for id in &removal.ids {
                by_id.entry(id.as_str()).or_default().push(removal);
            }
        }
        Self {
            layers,
            merged,
            fields,
            by_path,
            by_id,
        }
    }

    /// Brings into the `diagnostic` of a problem the entry that caused it, if one did. The entry
    /// takes the lead, unless the error lies in a file that is as much the mod's own.
    pub(crate) fn lay(&self, problem: &Problem, diagnostic: &mut Diagnostic) {
        let Some(removal) = self.cause(problem) else {
            return;
        };
        let (layer, place) = (&self.layers[removal.item.0], removal.item.1);
        let (path, listed) = (&removal.path, &layer.removed[place]);
        let cure = match problem.code {
            codes::UNPLACED_UNIT => "give them another `arrives`, or remove them too".to_owned(),
            UNKNOWN_REFERENCE if problem.path.keys().len() > 3 => {
                let user = KeyPath::from(&problem.path.keys()[..3]);
                format!("keep it, or change or remove `{user}`, which needs it")
            }
            _ => "keep it, or change what needs it".to_owned(),
        };
        diagnostic.help = Some(match path == listed {
            true => format!("`{path}` is in `remove`; {cure}"),
            false => format!("`{path}` goes with `{listed}`, which is in `remove`; {cure}"),
        });
        let Some(entry) = Locator::of_layer(layer).locate(&item_at(place), false) else {
            return;
        };
        let is_below = |user: &mut Location| user.depth > layer.depth || user.span.is_none();
        let (label, location) = match diagnostic.location.take_if(is_below) {
            Some(user) => {
                diagnostic.location = Some(entry);
                ("needed here", user)
            }
            None => ("removed here", entry),
        };
        let label = label.to_owned();
        diagnostic.related.insert(0, Related { label, location });
    }

    /// The last removal of what an error is about.
    fn cause(&self, problem: &Problem) -> Option<&'m Removal> {
        if problem.code == codes::UNPLACED_UNIT {
            let related = problem.related.iter().map(|(path, _)| path);
            let mut troops = [&problem.path].into_iter().chain(related);
            return troops.find_map(|troops| self.lost_arrival(troops));
        }
        if problem.code.severity() != Severity::Error || self.by_path.is_empty() {
            return None;
        }
        let quoted = problem.message.split('`').skip(1).step_by(2);
        let named = quoted.filter_map(|id| self.by_id.get(id));
        let named = named.flatten().copied();
        let is_entry = |removal: &&Removal| removal.path.keys().len() <= 3;
        match problem.code {
            UNKNOWN_REFERENCE => {
                // An event and an option, say, may have one id.
                let field = self.fields.at(&problem.path);
                let table = field.and_then(|field| field.refers_to.as_ref());
                let is_of_table =
                    |removal: &&Removal| table.is_none_or(|table| removal.path.starts_with(table));
                last(named.filter(is_entry).filter(is_of_table))
            }
            MISSING_COST => last(named.filter(|removal| removal.path.file() == Some("rules"))),
            INCOMPLETE_ENTRY => {
                let is_its_key =
                    |removal: &&Removal| removal.path.parent().as_ref() == Some(&problem.path);
                last(self.under(&problem.path).filter(is_its_key))
            }
            codes::EMPTY_SIDE => {
                let units = FORCES.units.path();
                last(self.under(&units).filter(is_entry))
            }
            _ => {
                last((problem.path.ancestors()).filter_map(|path| self.by_path.get(&path).copied()))
            }
        }
    }

    /// The arrival of a unit or formation, or of one above it, that went with its event.
    fn lost_arrival(&self, troops: &KeyPath) -> Option<&'m Removal> {
        let above = |troops: &KeyPath| {
            let entry = self.merged.find(troops)?;
            let formation = entry.get(UNIT.formation).or(entry.get(FORMATION.parent))?;
            Some(FORCES.formations.key(formation.as_str()?))
        };
        // Formations that are at fault may stand in a circle.
        let formations = self.merged.find(&FORCES.formations.path())?.as_object()?;
        let chain = std::iter::successors(Some(troops.clone()), above).take(formations.len() + 1);
        let mut lost =
            chain.filter_map(|troops| self.by_path.get(&troops.key(UNIT.arrives)).copied());
        lost.find(|lost| self.layers[lost.item.0].removed[lost.item.1] != lost.path)
    }

    /// The removals at or below `path`.
    fn under(&self, path: &KeyPath) -> impl Iterator<Item = &'m Removal> {
        let from = self.by_path.range::<KeyPath, _>(path..);
        let from = from.map(|(_, &removal)| removal);
        from.take_while(move |removal| removal.path.starts_with(path))
    }
}

fn last<'m>(removals: impl Iterator<Item = &'m Removal>) -> Option<&'m Removal> {
    removals.max_by_key(|removal| removal.item)
}
