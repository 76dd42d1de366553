//! Plays a batch of games and adds them up.
//!
//! Every sum is of whole numbers, and batches are joined in the order of their seeds, so it does
//! not matter how the games are shared among threads. No event's text is made.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use sandtable_engine::{Ending, Event, Fact, Game, Mark, Presence, Tally};
use sandtable_model::{EventIx, FormationIx, List, ObjectiveIx, SideIx, Turn, UnitIx, World};

use super::Heat;
use super::points::Points;
use super::story::{Course, Milestone, Reader, Story, watched_strengths};
use crate::batch::Batch;
use crate::timeline::Timeline;
use crate::{Error, Progress, Seeds};

/// The games whose stories are kept. More would sharpen nothing that is drawn from them.
const MOST_STORIES: usize = 10_000;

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
#[derive(Clone, Debug, Default)]
pub(super) struct Sums {
    /// Each game's, in order.
    pub(super) winners: Vec<Option<SideIx>>,
    /// Those of the first games, in order.
    pub(super) stories: Vec<Story>,
    /// Two batches on the same seeds have the same only if all their games are alike.
    pub(super) fingerprint: u64,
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
    pub(super) points: Points,
    /// By a unit's index: the strength that it lost, and the games in which it lost it all.
    pub(super) unit_losses: BTreeMap<usize, Frequency>,
    pub(super) tallies: BTreeMap<Tally, Frequency>,
    pub(super) fighting: Heat,
    pub(super) losses: Heat,
    /// By a unit's index, whether it has moved or fought in any game.
    is_active: Vec<bool>,
    /// The units that have come on in any game.
    pub(super) arrivals: BTreeSet<UnitIx>,
    /// Each objective with each side that has taken it in any game, or left by it.
    pub(super) takers: BTreeSet<(ObjectiveIx, SideIx)>,
    /// The indexes of the victory conditions that have ended any game.
    pub(super) conditions: BTreeSet<usize>,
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
    /// Of games that cannot be finished, the error is that of the first.
    pub(super) fn play(batch: &Batch, seeds: Seeds, progress: &Progress) -> Result<Self, Error> {
        let (timeline, watched) = (
            Timeline::of(batch.world()),
            watched_strengths(batch.world()),
        );
        let play = |sums: Result<Self, Error>, seed| {
            let (mut sums, mut course) = (sums?, Course::new(timeline));
            let game = batch.play(seed, progress, |game| course.note_turn(game))?;
            sums.add(&game, seed, &course, &watched);
            Ok(sums)
        };
        let none = || Ok(Self::default());
        let join = |earlier: Result<Self, Error>, later: Result<Self, Error>| {
            let mut sums = earlier?;
            sums.merge(later?);
            Ok(sums)
        };
        // Games differ in length, so a thread that is done must find short runs of them to take.
        let each = seeds.count() as usize / rayon::current_num_threads();
        seeds
            .par_iter()
            .with_max_len((each / 32).clamp(1, 4))
            .fold(none, play)
            .reduce(none, join)
    }

    pub(super) fn is_active(&self, unit: UnitIx) -> bool {
        self.is_active.get(usize::from(unit)) == Some(&true)
    }

    fn add(&mut self, game: &Game, seed: u64, course: &Course, watched: &List<FormationIx, u64>) {
        let world = game.scenario().world();
        let winner = game.outcome().and_then(|outcome| outcome.winner);
        let mut reader = Reader::new(world, watched, seed);
        self.winners.push(winner);
        self.points.add(&course.scores, winner);
        *self.lengths.entry((game.turn(), winner)).or_default() += 1;
        if let Some(outcome) = game.outcome() {
            let ending = ending_name(outcome.ending, world).to_owned();
            *self.endings.entry((ending, winner)).or_default() += 1;
            if let Some(victory) = outcome.level.zip(winner) {
                *self.levels.entry(victory).or_default() += 1;
            }
            if let Ending::Condition(index) = outcome.ending {
                self.conditions.insert(index);
            }
        }
        let end = game.snapshot();
        for (event, status) in end.events.iter_enumerated() {
            if let Some(turn) = status.first_turn {
                let times = status.times.into();
                *self.events.entry(event).or_default() += Frequency { times, games: 1 };
                *self.first_turns.entry(event).or_default() += u64::from(turn.0);
                if world.events[event].is_listed {
                    reader.reach(Milestone::Happened(event), course.stage_of(turn));
                }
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
        self.add_events(game, course, &mut reader);
        let (story, fingerprint) = reader.finish(course, winner);
        self.stories.push(story);
        self.fingerprint = self.fingerprint.wrapping_add(fingerprint);
    }

    fn add_events(&mut self, game: &Game, course: &Course, reader: &mut Reader<'_>) {
        let world = game.scenario().world();
        self.is_active.resize(world.units.len(), false);
        let mut tallies = BTreeMap::new();
        for event in game.events() {
            if let Some(tally) = event.tally() {
                *tallies.entry(tally).or_default() += 1;
            }
            let facts = event.facts();
            for fact in &facts {
                reader.read(fact, course.stage_of(event.turn()));
                self.add_fact(fact, event, world);
            }
            if facts
                .iter()
                .any(|fact| matches!(fact, Fact::Fired { .. } | Fact::Attacked { .. }))
            {
                for unit in event.units() {
                    self.is_active[usize::from(unit)] = true;
                }
            }
        }
        for (tally, times) in tallies {
            *self.tallies.entry(tally).or_default() += Frequency { times, games: 1 };
        }
    }

    fn add_fact(&mut self, fact: &Fact, event: Event<'_>, world: &World) {
        match *fact {
            Fact::Fired { at, .. } | Fact::Attacked { at, .. } => {
                self.fighting.add(&world.board, at, 1)
            }
            Fact::LostStrength { unit, at, amount } => {
                self.is_active[usize::from(unit)] = true;
                self.losses.add(&world.board, at, amount);
            }
            Fact::Moved { unit, ref path } => {
                self.is_active[usize::from(unit)] |= path.iter().any(|at| Some(at) != path.first());
            }
            Fact::Arrived { unit, .. } => _ = self.arrivals.insert(unit),
            Fact::ObjectiveChanged { objective, holder } => {
                self.takers.extend(holder.map(|side| (objective, side)));
            }
            Fact::Withdrew(unit) => {
                let (side, marks) = (world.units[unit].side, event.marks());
                let exits = world.objectives.iter_enumerated().filter(|(_, exit)| {
                    exit.exit_for == Some(side) && marks.contains(&Mark::Place(exit.at))
                });
                self.takers.extend(exits.map(|(exit, _)| (exit, side)));
            }
            _ => {}
        }
    }

    /// Adds the games of the seeds that follow.
    pub(super) fn merge(&mut self, later: Self) {
        self.winners.extend(later.winners);
        self.stories.extend(later.stories);
        self.stories.truncate(MOST_STORIES);
        self.fingerprint = self.fingerprint.wrapping_add(later.fingerprint);
        merge_counts(&mut self.lengths, later.lengths);
        merge_counts(&mut self.endings, later.endings);
        merge_counts(&mut self.levels, later.levels);
        merge_counts(&mut self.events, later.events);
        merge_counts(&mut self.first_turns, later.first_turns);
        merge_counts(&mut self.holders, later.holders);
        merge_counts(&mut self.unit_losses, later.unit_losses);
        merge_counts(&mut self.tallies, later.tallies);
        self.points.merge(later.points);
        self.fighting.merge(later.fighting);
        self.losses.merge(later.losses);
        self.is_active
            .resize(self.is_active.len().max(later.is_active.len()), false);
        for (is_active, is_later) in self.is_active.iter_mut().zip(later.is_active) {
            *is_active |= is_later;
        }
        self.arrivals.extend(later.arrivals);
        self.takers.extend(later.takers);
        self.conditions.extend(later.conditions);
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
