//! What the games of a plan came to.

use std::collections::BTreeMap;
use std::sync::Arc;

use sandtable_draw::Picture;
use sandtable_source::as_toml;
use serde_json::Value;

use super::{Association, Comparison, Finding, Summary, Sweep};
use crate::search::Levers;

/// What the games of a [`Plan`](super::Plan) came to.
#[derive(Debug)]
pub struct Study {
    /// The scenario as it is.
    pub summary: Arc<Summary>,
    /// Whether all the games that were asked for have been played.
    pub is_complete: bool,
    /// What goes with winning, the strongest first.
    pub associations: Vec<Association>,
    /// What never comes into play, by kind.
    pub findings: Vec<Finding>,
    /// The keys that were swept.
    pub sweeps: Vec<Sweep>,
    /// Every combination of their values.
    pub settings: Vec<Setting>,
    /// How the scenario differs from its base.
    pub comparison: Option<Comparison>,
    /// The numbers that move its result, if they have been looked for.
    pub levers: Option<Levers>,
    /// The picture behind the board.
    pub background: Option<Arc<Picture>>,
}

/// The games of one combination of swept values.
#[derive(Debug)]
pub struct Setting {
    /// One value for each sweep.
    pub values: Vec<Value>,
    /// The games.
    pub summary: Arc<Summary>,
}

impl Setting {
    /// Its values as a designer would write them.
    pub fn labels(&self) -> impl Iterator<Item = String> {
        self.values.iter().map(label)
    }
}

/// A value as a designer would write it, with no quotes around a word.
pub(crate) fn label(value: &Value) -> String {
    value.as_str().map_or_else(|| as_toml(value), str::to_owned)
}

impl Study {
    /// The settings in the order of their numbers, if one key was swept and all its values are
    /// numbers, so that they can be plotted along an axis.
    pub(crate) fn curve(&self) -> Option<Vec<(f64, &Summary)>> {
        let points = self
            .settings
            .iter()
            .map(|setting| match &setting.values[..] {
                [value] => Some((value.as_f64()?, &*setting.summary)),
                _ => None,
            });
        let mut points: Vec<_> = points.collect::<Option<_>>()?;
        points.sort_by(|a, b| a.0.total_cmp(&b.0));
        (points.first()?.0 < points.last()?.0).then_some(points)
    }

    /// Whether the games are the same whichever of its values one sweep has. A sweep by itself must
    /// also give those of the scenario as it is.
    pub(super) fn is_idle(&self, sweep: usize) -> bool {
        let is_alone = self.sweeps.len() == 1;
        let mut fingerprints = BTreeMap::new();
        fingerprints.extend(is_alone.then(|| (Vec::new(), self.summary.sums.fingerprint)));
        let is_alike = |setting: &Setting| {
            let (mut others, own) = (
                Vec::from_iter(setting.labels()),
                setting.summary.sums.fingerprint,
            );
            others.remove(sweep);
            *fingerprints.entry(others).or_insert(own) == own
        };
        (is_alone || self.sweeps[sweep].values.len() > 1) && self.settings.iter().all(is_alike)
    }
}
