//! Plays a batch of games and adds them up.
//!
//! Every sum is of whole numbers, and batches are joined in the order of their seeds, so it does
//! not matter how the games are shared among threads. No event's text is made.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use rayon::prelude::*;
use sandtable_engine::{Ending, Fact, Game, Presence, Setup, Tally};
use sandtable_model::{EventIx, Scenario, SideIx, Turn, World};

use super::{Error, Heat, Progress};
use crate::{Replay, Seeds};

/// A side's share of strength lost is summed in parts of this many.
pub(super) const PARTS: f64 = 1e6;

/// How often something happened.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Frequency {
    pub(super) times: u64,
    /// The games in which it happened at all.
    pub(super) games: u64,
}

impl std::ops::AddAssign for Frequency {
    fn add_assign(&mut self, other: Self) {
        self.times += other.times;
        self.games += other.games;
    }
}

/// What some games with consecutive seeds add up to. A missing side stands for a draw or nobody.
#[derive(Debug, Default)]
pub(super) struct Sums {
    /// Each game's, in order.
    pub(super) winners: Vec<Option<SideIx>>,
    /// Games by their last turn and winner.
    pub(super) lengths: BTreeMap<(Turn, Option<SideIx>), u64>,
    /// Games by what ended them and their winner.
    pub(super) endings: BTreeMap<(String, Option<SideIx>), u64>,
    /// Games by the index of their level of victory, and their winner.
    pub(super) levels: BTreeMap<(usize, SideIx), u64>,
    /// The scenario's events that happened at all.
    pub(super) events: BTreeMap<EventIx, Frequency>,
    /// The sum of the turns in which each of those first happened.
    pub(super) first_turns: BTreeMap<EventIx, u64>,
    /// Games by an objective's index and its last holder.
    pub(super) holders: BTreeMap<(usize, Option<SideIx>), u64>,
    /// In [`PARTS`].
    pub(super) side_losses: BTreeMap<SideIx, u64>,
    /// By a unit's index: the strength that it lost, and the games in which it lost it all.
    pub(super) unit_losses: BTreeMap<usize, Frequency>,
    pub(super) tallies: BTreeMap<Tally, Frequency>,
    pub(super) fighting: Heat,
    pub(super) losses: Heat,
    /// The first game that could not be finished.
    stuck: Option<(u64, sandtable_engine::Error)>,
}

pub(super) fn merge_counts<K: Ord, V>(into: &mut BTreeMap<K, V>, from: BTreeMap<K, V>)
where
    V: Default + std::ops::AddAssign,
{
    for (key, count) in from {
        *into.entry(key).or_default() += count;
    }
}

impl Sums {
    pub(super) fn play(
        scenario: &Scenario,
        replay: &Replay,
        seeds: Seeds,
        progress: Progress<'_>,
    ) -> Result<Self, Error> {
        let play = |mut sums: Self, seed| {
            let game = Game::new(scenario, &Setup::seeded(seed));
            match game.and_then(|mut game| game.play_to_end().map(|_| game)) {
                Ok(game) => sums.add(&game),
                Err(error) => _ = sums.stuck.get_or_insert((seed, error)),
            }
            (progress() == ControlFlow::Continue(())).then_some(sums)
        };
        let batches = seeds.par_iter().try_fold(Self::default, play);
        let sums = batches.try_reduce(Self::default, |earlier, later| Some(earlier.join(later)));
        let mut sums = sums.ok_or(Error::Cancelled)?;
        match sums.stuck.take() {
            None => Ok(sums),
            Some((seed, cause)) => Err(Error::Stuck {
                replay: replay.preview(&Setup::seeded(seed), None),
                cause: cause.into(),
            }),
        }
    }

    fn add(&mut self, game: &Game) {
        let world = game.scenario().world();
        let winner = game.outcome().and_then(|outcome| outcome.winner);
        self.winners.push(winner);
        *self.lengths.entry((game.turn(), winner)).or_default() += 1;
        if let Some(outcome) = game.outcome() {
            let ending = ending_name(outcome.ending, world).to_owned();
            *self.endings.entry((ending, winner)).or_default() += 1;
            if let Some(victory) = outcome.level.zip(winner) {
                *self.levels.entry(victory).or_default() += 1;
            }
            for (side, score) in outcome.scores.iter_enumerated() {
                let parts = (score.share_lost * PARTS).round() as u64;
                *self.side_losses.entry(side).or_default() += parts;
            }
        }
        let end = game.snapshot();
        for (event, status) in end.events.iter_enumerated() {
            if let Some(turn) = status.first_turn {
                let times = status.times.into();
                *self.events.entry(event).or_default() += Frequency { times, games: 1 };
                *self.first_turns.entry(event).or_default() += u64::from(turn.0);
            }
        }
        for (objective, &holder) in end.holders.iter().enumerate() {
            *self.holders.entry((objective, holder)).or_default() += 1;
        }
        for (index, (unit, now)) in world.units.iter().zip(&end.units).enumerate() {
            let times = unit.strength.saturating_sub(now.strength).into();
            let games = (now.presence == Presence::Lost).into();
            if times + games > 0 {
                *self.unit_losses.entry(index).or_default() += Frequency { times, games };
            }
        }
        self.add_events(game);
    }

    fn add_events(&mut self, game: &Game) {
        let board = &game.scenario().world().board;
        let mut tallies = BTreeMap::new();
        for event in game.events() {
            if let Some(tally) = event.tally() {
                *tallies.entry(tally).or_default() += 1;
            }
            for fact in event.facts() {
                match fact {
                    Fact::Fired { at, .. } | Fact::Attacked { at, .. } => {
                        self.fighting.add(board, at, 1)
                    }
                    Fact::LostStrength { at, amount, .. } => self.losses.add(board, at, amount),
                    _ => {}
                }
            }
        }
        for (tally, times) in tallies {
            *self.tallies.entry(tally).or_default() += Frequency { times, games: 1 };
        }
    }

    fn join(mut self, later: Self) -> Self {
        self.winners.extend(later.winners);
        merge_counts(&mut self.lengths, later.lengths);
        merge_counts(&mut self.endings, later.endings);
        merge_counts(&mut self.levels, later.levels);
        merge_counts(&mut self.events, later.events);
        merge_counts(&mut self.first_turns, later.first_turns);
        merge_counts(&mut self.holders, later.holders);
        merge_counts(&mut self.side_losses, later.side_losses);
        merge_counts(&mut self.unit_losses, later.unit_losses);
        merge_counts(&mut self.tallies, later.tallies);
        self.fighting.merge(later.fighting);
        self.losses.merge(later.losses);
        self.stuck = self.stuck.or(later.stuck);
        self
    }
}

fn ending_name(ending: Ending, world: &World) -> &str {
    match ending {
        Ending::Condition(index) => &world.victory.conditions[index].name,
        Ending::Event(event) => &world.events[event].name,
        Ending::Destruction => "no enemy is left",
        _ => "on points",
    }
}
