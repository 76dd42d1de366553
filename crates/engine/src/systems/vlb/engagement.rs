//! Engagements: groups of units that are within morale-test distance of each other's enemies.
//!
//! Players fight each on its own clock and then bring the clocks together. One queue gives the same
//! results, since an engagement's events touch no other. What is left is to report their times.

use sandtable_model::UnitIx;
use sandtable_model::systems::vlb::Time;

use super::bound::drain;
use super::{Battle, Play, What};

#[derive(Clone, Copy, Debug)]
pub(super) struct Engagement {
    /// The two units that began it.
    pub(super) pair: [UnitIx; 2],
    pub(super) start: Time,
    pub(super) end: Option<Time>,
}

#[derive(Clone, Copy, Debug)]
enum Life {
    /// It has this many engaged pairs.
    Pairs(usize),
    /// It has become part of an earlier one.
    Merged(usize),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Engagements {
    lives: Vec<Life>,
    /// Those that have lost a pair in this instant.
    shrunk: Vec<usize>,
    open: usize,
    /// Those that have ended since a moment when none was open.
    ended: Vec<usize>,
}

impl Engagements {
    /// The engagement that one has become part of, and its count of pairs.
    fn whole(&self, mut index: usize) -> (usize, usize) {
        loop {
            match self.lives[index] {
                Life::Pairs(pairs) => return (index, pairs),
                Life::Merged(into) => index = into,
            }
        }
    }

    pub(super) fn part(&mut self, engagement: usize) {
        let (index, pairs) = self.whole(engagement);
        self.lives[index] = Life::Pairs(pairs - 1);
        self.shrunk.push(index);
    }
}

impl Battle {
    /// Calls for a pair's morale tests, and gives the engagement that it is part of.
    pub(super) fn engage(&mut self, pair: [UnitIx; 2], play: &mut Play<'_>) -> usize {
        self.pending.tests.push(pair);
        let all = &mut self.engagements;
        let [one, other] = pair.map(|unit| {
            let engagement = self.watch.lookouts[unit]
                .foes
                .iter()
                .find_map(|foe| foe.engagement);
            engagement.map(|index| all.whole(index))
        });
        match (one, other) {
            (Some(one), Some(other)) if one != other => {
                let (into, index) = (one.0.min(other.0), one.0.max(other.0));
                all.lives[into] = Life::Pairs(one.1 + other.1 + 1);
                all.lives[index] = Life::Merged(into);
                all.open -= 1;
                self.emit(play, What::EngagementMerged { index, into });
                into
            }
            (Some((index, pairs)), _) | (_, Some((index, pairs))) => {
                all.lives[index] = Life::Pairs(pairs + 1);
                index
            }
            (None, None) => {
                let index = all.lives.len();
                all.lives.push(Life::Pairs(1));
                all.open += 1;
                self.emit(play, What::EngagementBegan(index, pair));
                index
            }
        }
    }

    pub(super) fn close_engagements(&mut self, play: &mut Play<'_>) {
        for index in drain(&mut self.engagements.shrunk) {
            if matches!(self.engagements.lives[index], Life::Pairs(0)) {
                self.end_engagement(index, What::EngagementEnded, play);
            }
        }
    }

    /// Ends those that are still being fought, when the game is over.
    pub(super) fn cut_engagements_short(&mut self, play: &mut Play<'_>) {
        for index in 0..self.engagements.lives.len() {
            if matches!(self.engagements.lives[index], Life::Pairs(1..)) {
                self.end_engagement(index, What::EngagementCutShort, play);
            }
        }
    }

    fn end_engagement(
        &mut self,
        index: usize,
        how: fn(usize, Engagement) -> What,
        play: &mut Play<'_>,
    ) {
        self.engagements.open -= 1;
        self.engagements.ended.push(index);
        let engagement = play.state().engagements[index];
        self.emit(play, how(index, engagement));
        if self.engagements.open == 0 {
            let ended = drain(&mut self.engagements.ended);
            if ended.len() > 1 {
                self.emit(play, What::InStep(ended));
            }
        }
    }
}
