//! Works out one side's view by going through the log again, so that play itself pays nothing.

use sandtable_model::{SideIx, Turn};

use super::{Readable, Runner};
use crate::common::Common;
use crate::decision::Focus;
use crate::event::{Describe, Happening};
use crate::play::Now;
use crate::report::{Report, Wanted};
use crate::sequence::{Known, Sequence, Witness};
use crate::{Decision, Snapshot};

pub(super) struct SideView<R: Sequence> {
    side: SideIx,
    runner: Runner<R>,
    lines: Vec<Line<R>>,
}

/// An event that the side knows of.
struct Line<R: Sequence> {
    /// Its place in the whole log.
    index: usize,
    /// What stands in for it, if the side knows only a part.
    part: Option<Box<dyn Describe<R::System>>>,
}

impl<R: Sequence> SideView<R> {
    pub(super) fn new(runner: Runner<R>, side: SideIx) -> Self {
        let mut witness = R::Witness::default();
        let mut lines = Vec::new();
        runner.replay(runner.log.len(), &mut |index, before| {
            let known = match &runner.log[index].what {
                Happening::Common(event) => Known::only_if(knows(side, event, before)),
                Happening::Own(event) => witness.knows(side, event, before),
            };
            let line = |part| Line { index, part };
            lines.extend(match known {
                Known::Whole => Some(line(None)),
                Known::Part(part) => Some(line(Some(part))),
                Known::Nothing => None,
            });
        });
        Self {
            side,
            runner,
            lines,
        }
    }

    fn describe(&self, index: usize) -> &dyn Describe<R::System> {
        let line = &self.lines[index];
        let whole = || self.runner.log[line.index].what.describe();
        line.part.as_deref().unwrap_or_else(whole)
    }
}

fn knows<R: Sequence>(side: SideIx, event: &Common, before: Now<'_, R>) -> bool {
    match *event {
        Common::Arrived { unit, .. }
        | Common::ArrivalBlocked { unit, .. }
        | Common::Replaced { unit, .. }
        | Common::Exited { unit, .. }
        | Common::Withdrawn { unit } => R::Witness::sees(side, unit, before),
        Common::PlanAdopted(ref adoption) => before.side_of(adoption.units[0]) == side,
        Common::OrderRefused { side: giver, .. } => giver == side,
        // An event that only sets others going is the umpire's business.
        Common::EventHappened { event, .. } | Common::EventEnded { event, .. } => {
            let event = &before.world.events[event];
            event.news.is_some() || event.affects_system || !event.effects(before.world).is_empty()
        }
        Common::EventMissed { .. } => false,
        Common::TurnBegan { .. }
        | Common::ObjectiveChanged { .. }
        | Common::Scored(_)
        | Common::GameEnded(_) => true,
    }
}

impl<R: Sequence> Readable for SideView<R> {
    fn event_count(&self) -> usize {
        self.lines.len()
    }

    fn turn_of(&self, index: usize) -> Turn {
        self.runner.log[self.lines[index].index].turn
    }

    fn text(&self, index: usize) -> String {
        self.describe(index)
            .text(self.runner.scenario_at(self.lines[index].index))
    }

    fn report(&self, index: usize, wanted: Wanted) -> Report<'_> {
        self.runner
            .report_on(self.lines[index].index, self.describe(index), wanted)
    }

    /// It stops at the last event that the side knows of: a clock would betray any later one.
    fn snapshot_after(&self, events: usize) -> Snapshot {
        let last = self.lines[..events.min(self.lines.len())].last();
        let lines = last.map_or(0, |line| line.index + 1);
        let record = self.runner.replay(lines, &mut |_, _| {});
        Snapshot::seen_by(
            self.side,
            record.now(self.runner.scenario_at(lines)),
            self.runner.base.world(),
        )
    }

    fn decision(&self, focus: Focus<'_>) -> Option<Decision> {
        let is_own = self.runner.waiting_side() == Some(self.side);
        is_own.then(|| self.runner.decision(focus)).flatten()
    }
}
