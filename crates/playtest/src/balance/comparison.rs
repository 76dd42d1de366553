//! Compares a scenario with another that was played on the same seeds.

use super::statistics::chance_of_split;
use super::{Estimate, Standing, Summary};

/// A shift that chance would give less often than this is taken to be real.
const LEVEL: f64 = 0.05;

/// How a scenario's results differ from those of its base.
#[derive(Debug)]
pub struct Comparison {
    /// The base's games.
    pub base: Summary,
    /// One for each of the [`standings`](Summary::standings).
    pub shifts: Vec<Shift>,
    /// The seeds whose two games had different results.
    pub changed: u64,
    /// The first of them.
    pub first_changed: Option<u64>,
}

/// The change in how often one result comes about.
#[derive(Clone, Debug)]
pub struct Shift {
    /// The seeds that have the result now and did not in the base.
    pub gained: u64,
    /// The seeds that had it in the base and do not now.
    pub lost: u64,
    /// The change in percentage points.
    pub points: Estimate,
    /// The chance of so large a change if the scenarios were equally balanced, by McNemar's exact
    /// test, times the number of results tested.
    pub p_value: f64,
}

impl Shift {
    /// Whether it is more than noise.
    pub fn is_significant(&self) -> bool {
        self.p_value < LEVEL
    }
}

impl Comparison {
    /// Both must have the same sides and seeds.
    pub(super) fn new(subject: &Summary, base: Summary) -> Self {
        let pairs = || subject.winners().iter().zip(base.winners());
        let changed = || pairs().filter(|(now, before)| now != before);
        let splits = subject.standings.iter().map(|Standing { side, .. }| {
            let gained = changed().filter(|(now, _)| *now == side).count();
            let lost = changed().filter(|(_, before)| *before == side).count();
            (gained as u64, lost as u64)
        });
        let splits: Vec<_> = splits.collect();
        // Testing several results gives chance several tries. Two that only trade games are one.
        let tests = match splits.iter().filter(|&&split| split != (0, 0)).count() {
            ..=2 => 1.0,
            moved => moved as f64,
        };
        let shift = |&(gained, lost): &(u64, u64)| Shift {
            gained,
            lost,
            points: Estimate::shift(gained, lost, subject.seeds.count()),
            p_value: (tests * chance_of_split(gained, lost)).min(1.0),
        };
        let first = pairs().position(|(now, before)| now != before);
        Self {
            shifts: splits.iter().map(shift).collect(),
            changed: changed().count() as u64,
            first_changed: first.map(|game| subject.seeds.first() + game as u64),
            base,
        }
    }

    /// Whether any result has moved by more than noise.
    pub fn is_significant(&self) -> bool {
        self.shifts.iter().any(Shift::is_significant)
    }

    /// The side whose win rate has moved the most, and the points that it has moved by.
    pub fn largest_shift(&self) -> Option<(&Standing, f64)> {
        let all = self.base.standings.iter().zip(&self.shifts);
        let sides = all.filter(|(standing, _)| standing.side.is_some());
        let points = sides.map(|(standing, shift)| (standing, shift.points.percent));
        points.max_by(|(_, a), (_, b)| a.abs().total_cmp(&b.abs()).then(a.total_cmp(b)))
    }
}
