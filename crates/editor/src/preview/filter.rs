//! Which lines of the log are listed. It goes by an event's facts and units, never by its sentence.

use egui::Ui;
use sandtable_engine::{Event, Fact};
use sandtable_model::UnitIx;

/// Whether a fact is of some sort.
type Sort = fn(&Fact) -> bool;

const SORTS: [(&str, Sort); 5] = [
    ("Moves", |fact| matches!(fact, Fact::Moved { .. })),
    ("Losses", |fact| matches!(fact, Fact::LostStrength { .. })),
    ("Retreats", |fact| matches!(fact, Fact::Retreated(_))),
    ("Destroyed", |fact| matches!(fact, Fact::Destroyed(_))),
    ("Objectives", |fact| {
        matches!(fact, Fact::ObjectiveChanged { .. })
    }),
];

/// The default lets every event through.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Filter {
    /// Whether each of the [`SORTS`] is asked for.
    sorts: [bool; SORTS.len()],
    follows_selection: bool,
    /// The units that are asked for, in order. With none, all are.
    units: Vec<UnitIx>,
}

impl Filter {
    /// Returns whether it has changed.
    pub(super) fn show(&mut self, ui: &mut Ui, selected: impl FnOnce() -> Vec<UnitIx>) -> bool {
        let before = self.clone();
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            ui.spacing_mut().button_padding.x = 5.0;
            for (is_on, (label, _)) in self.sorts.iter_mut().zip(SORTS) {
                let button = ui.add(egui::Button::new(label).selected(*is_on));
                *is_on ^= button.accessible_name(format!("Filter: {label}")).clicked();
            }
        });
        ui.horizontal_wrapped(|ui| {
            ui.checkbox(&mut self.follows_selection, "Selected units only");
            self.units = self.follows_selection.then(selected).unwrap_or_default();
            if self.follows_selection && self.units.is_empty() {
                ui.weak("Click a unit on the map.");
            }
        });
        *self != before
    }

    fn is_open(&self) -> bool {
        self.units.is_empty() && !self.sorts.contains(&true)
    }

    fn passes(&self, event: Event<'_>) -> bool {
        let is_asked_for = |unit| self.units.is_empty() || self.units.binary_search(&unit).is_ok();
        if !self.sorts.contains(&true) {
            return self.is_open() || event.units().into_iter().any(is_asked_for);
        }
        event.facts().iter().any(|fact| {
            let mut sorts = self.sorts.iter().zip(SORTS);
            sorts.any(|(&is_on, (_, is_of_sort))| is_on && is_of_sort(fact))
                && fact.unit().is_none_or(is_asked_for)
        })
    }
}

/// The events of one log that pass a filter, each turn's under the event that began the turn. A log
/// only grows, so each event is read once.
#[derive(Default)]
pub(super) struct Listing {
    filter: Filter,
    read: usize,
    /// The first event of the turn being read, until it is listed.
    heading: Option<usize>,
    lines: Vec<usize>,
}

impl Listing {
    /// The indices of those among the first `events` events that are listed.
    pub(super) fn lines<'a>(
        &mut self,
        filter: &Filter,
        events: usize,
        event_at: impl Fn(usize) -> Option<Event<'a>>,
    ) -> &[usize] {
        if self.filter != *filter {
            *self = Self::default();
            self.filter.clone_from(filter);
        }
        for event in (self.read..events).filter_map(event_at) {
            if filter.passes(event) {
                self.lines.extend(self.heading.take());
                self.lines.push(event.index());
            } else if event.kind() == "turn" {
                self.heading = Some(event.index());
            }
        }
        self.read = self.read.max(events);
        &self.lines[..self.lines.partition_point(|&line| line < events)]
    }
}
