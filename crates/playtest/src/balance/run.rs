//! Plays the games of a plan in rounds, so that there is a study to show before they are all over.

use std::sync::Arc;

use sandtable_compiler::tooling::Inspect;
use sandtable_model::paths::SCENARIO;

use super::sums::Sums;
use super::{Comparison, FindingKind, Plan, Setting, Study, Summary, associations, findings};
use crate::batch::Batch;
use crate::{Error, Progress};

/// The games of a round, for each thread. The first is the least, and each doubles the games so far.
const ROUND: std::ops::RangeInclusive<u32> = 4..=128;

/// A [`Plan`] that is being played.
#[derive(Debug)]
pub struct Run<'a> {
    plan: &'a Plan<'a>,
    progress: &'a Progress,
    played: u32,
    /// For each of the plan's batches, in order.
    sums: Vec<Sums>,
    /// What a mod is laid over, for as long as its games have been the same.
    unmodded: Option<&'a Batch>,
}

impl<'a> Run<'a> {
    pub(super) fn new(plan: &'a Plan<'a>, progress: &'a Progress) -> Self {
        progress.expect(plan.games());
        Self {
            plan,
            progress,
            played: 0,
            sums: plan.batches().map(|_| Sums::default()).collect(),
            unmodded: plan.unmodded.as_ref().filter(|_| plan.base.is_none()),
        }
    }

    /// Plays some more games of every batch, and says whether it did. It does not once all are
    /// played, or it has been stopped.
    pub fn play_round(&mut self) -> Result<bool, Error> {
        let threads = rayon::current_num_threads() as u32;
        let games = self
            .played
            .clamp(threads * ROUND.start(), threads * ROUND.end());
        let Some(seeds) = self.plan.seeds.part(self.played, games) else {
            return Ok(false);
        };
        let round = self
            .plan
            .batches()
            .map(|batch| Sums::play(batch, seeds, self.progress));
        let Some(round): Option<Vec<_>> = self.progress.unless_stopped(round.collect())? else {
            return Ok(false);
        };
        let is_alike = |unmodded: &&Batch| {
            let sums = Sums::play(unmodded, seeds, &Progress::default());
            sums.is_ok_and(|sums| sums.fingerprint == round[0].fingerprint)
        };
        self.unmodded = self.unmodded.filter(is_alike);
        self.sums
            .iter_mut()
            .zip(round)
            .for_each(|(sums, more)| sums.merge(more));
        self.played += seeds.count();
        Ok(true)
    }

    /// What the games so far have come to.
    pub fn study(&self) -> Result<Study, Error> {
        let plan = self.plan;
        let seeds = plan.seeds.part(0, self.played).ok_or(Error::Stopped)?;
        let mut summaries = (plan.batches().zip(&self.sums))
            .map(|(batch, sums)| Summary::new(batch, seeds, sums.clone()));
        let summary = Arc::new(summaries.next().ok_or(Error::Stopped)?);
        let settings = plan.settings.iter().map(|(overrides, batch)| {
            let own = batch.as_ref().and_then(|_| summaries.next());
            Setting {
                values: overrides
                    .iter()
                    .map(|change| change.value().clone())
                    .collect(),
                summary: own.map_or_else(|| Arc::clone(&summary), Arc::new),
            }
        });
        let settings = settings.collect();
        let mut study = Study {
            is_complete: seeds == plan.seeds,
            associations: associations::find(&summary),
            findings: findings::find(&summary),
            sweeps: plan.sweeps.clone(),
            settings,
            comparison: summaries.next().map(|base| Comparison::new(&summary, base)),
            levers: None,
            background: plan.compilation.background().cloned(),
            summary,
        };
        self.add_idle_changes(&mut study);
        Ok(study)
    }

    /// Adds the findings of sweeps and mods that change no game.
    fn add_idle_changes(&self, study: &mut Study) {
        let summary = &study.summary;
        let sweeps = (study.sweeps.iter().enumerate()).filter(|&(sweep, _)| study.is_idle(sweep));
        let mut idle = Vec::from_iter(
            sweeps.map(|(_, sweep)| (sweep.path.clone(), format!("The sweep of {}", sweep.path))),
        );
        let base = study.comparison.as_ref().map(|against| &against.base.sums);
        if self.unmodded.is_some()
            || base.is_some_and(|base| base.fingerprint == summary.sums.fingerprint)
        {
            let overrides = summary.replay.overrides().iter();
            idle.extend(
                overrides.map(|change| (change.path().clone(), format!("The choice of {change}"))),
            );
            let is_mod = self.plan.unmodded.is_some();
            idle.extend(is_mod.then(|| (SCENARIO.extends.path(), "This mod".to_owned())));
        }
        let finding = |(key, name): (_, String)| {
            summary.finding(FindingKind::NoEffect, key, &name, "changes no game")
        };
        let idle = Vec::from_iter(idle.into_iter().map(finding));
        study.findings.splice(..0, idle);
    }
}
