//! How two enemies stand to each other, and when that will next change.

use std::collections::BTreeMap;

use sandtable_model::board::Segment;
use sandtable_model::systems::vlb::Seconds;
use sandtable_model::{Point, UnitIx};

use super::agenda::Look;
use super::bound::drain;
use super::sight::{Bracket, Forecast, blocks, is_within};
use super::watch::{Band, Foe};
use super::{Battle, Play, What};

/// Two units, in the order of their ids. They are one number, since pairs are sorted by the million.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Pair(u64);

impl Pair {
    pub(super) fn of([one, other]: [UnitIx; 2]) -> Self {
        let number = |unit: UnitIx| usize::from(unit) as u64;
        Self(number(one.min(other)) << 32 | number(one.max(other)))
    }

    pub(super) fn units(self) -> [UnitIx; 2] {
        [self.0 >> 32, self.0].map(|number| UnitIx::from(number as u32 as usize))
    }
}

impl Battle {
    /// Finds how two enemies stand now, and puts their next change on the agenda.
    pub(super) fn examine(&mut self, pair: Pair, play: &mut Play<'_>) {
        let (pair, scenario, rules) = (pair.units(), play.scenario, &play.scenario.rules);
        let [one, other] = pair.map(|unit| &self.watch.lookouts[unit]);
        let before = one.foe(pair[1]);
        let (Some(cell), Some(_)) = (one.cell, other.cell) else {
            return self.record(pair, before, None);
        };
        let line = Segment(one.motion.at(self.clock), other.motion.at(self.clock));
        let distance = line.length();
        // A built-up area is fought for as a whole, so all who are in it are at close quarters.
        let roof = one.ground.built_up;
        let under_one_roof = roof.is_some() && roof == other.ground.built_up;
        let is_near = |range: f64| under_one_roof || is_within(distance, range);
        let was_engaged = before.and_then(|foe| foe.engagement);
        let threshold = was_engaged.map_or(rules.morale.distance, |_| rules.parting_distance());
        let is_engaged = is_near(threshold.0);
        let is_in_view = is_within(distance, rules.sight.0);
        let mut screens = self.watch.screens(cell, line.bounds(), scenario);
        let may_be_hidden = is_in_view && !is_engaged;
        let hider = may_be_hidden.then(|| screens.find(|(shape, _)| blocks(shape, line)));
        let hider = hider.flatten();
        let is_seen = is_engaged || (is_in_view && hider.is_none());
        drop(screens);

        let stats = pair.map(|unit| &scenario.stats[unit]);
        let speeds = [one.motion.velocity, other.motion.velocity];
        if speeds != [Point::default(); 2] {
            let horizon = one.motion.until.min(other.motion.until) - self.clock;
            let mut forecast = Forecast::new(line, speeds, horizon.0.into());
            let limits = match is_engaged {
                true => [rules.parting_distance(), rules.melee.distance],
                false => [rules.morale.distance, rules.sight],
            };
            let mut bracket = Bracket::round(distance);
            limits.into_iter().for_each(|limit| bracket.add(limit.0));
            for stats in stats {
                if is_seen && stats.fire > 0.0 {
                    bracket.add(stats.range.0);
                    bracket.add(stats.close_range.0);
                }
            }
            forecast.leaving(bracket);
            if let Some((shape, bounds)) = hider {
                // No other screen matters for as long as this one hides them.
                forecast.shape(shape, bounds);
            } else if may_be_hidden {
                let screens = self.watch.screens(cell, forecast.swept(), scenario);
                screens.for_each(|(shape, bounds)| forecast.shape(shape, bounds));
            }
            if let Some(ticks) = forecast.ticks() {
                self.looks.push(Look {
                    time: self.clock + Seconds(ticks),
                    pair: [(pair[0], one.stamp), (pair[1], other.stamp)],
                });
            }
        }

        let had_closed = before.is_some_and(|foe| foe.has_closed);
        let has_closed = is_engaged && (had_closed || is_near(rules.melee.distance.0));
        if has_closed && !had_closed {
            self.pending.melees.push(pair);
        }
        let engagement = is_engaged.then(|| was_engaged.unwrap_or_else(|| self.engage(pair, play)));
        let after = is_seen.then(|| Foe {
            unit: pair[1],
            since: before.map_or(self.clock, |foe| foe.since),
            band: Band::of(stats[0], distance),
            return_band: Band::of(stats[1], distance),
            engagement,
            has_closed,
        });
        self.record(pair, before, after);
        if before.is_none() && is_seen {
            pair.into_iter()
                .for_each(|unit| self.send_word_of(unit, play.now()));
        }
    }

    /// Stores how the second of a pair stands to the first, and marks all that follows from a change.
    fn record(&mut self, pair: [UnitIx; 2], before: Option<Foe>, after: Option<Foe>) {
        if before == after {
            return;
        }
        let was_engaged = before.and_then(|foe| foe.engagement);
        let is_engaged = after.and_then(|foe| foe.engagement);
        if let (Some(engagement), None) = (was_engaged, is_engaged) {
            self.engagements.part(engagement);
            self.pending.restless.extend(pair);
        }
        if was_engaged != is_engaged {
            self.pending.exposed.extend(pair);
        }
        if before.is_some() != after.is_some() {
            self.pending.glimpsed.extend(pair);
        }
        let reverse = after.map(|foe| Foe {
            unit: pair[0],
            band: foe.return_band,
            return_band: foe.band,
            ..foe
        });
        for (unit, enemy, foe) in [(pair[0], pair[1], after), (pair[1], pair[0], reverse)] {
            let lookout = &mut self.watch.lookouts[unit];
            let band = |foe: Option<Foe>| foe.map(|foe| foe.band).unwrap_or_default();
            if band(lookout.set_foe(enemy, foe)) != band(foe) {
                self.pending.aiming.push(unit);
            }
        }
    }

    /// Reports the units that have come into the enemy's sight or passed out of it.
    pub(super) fn report_sightings(&mut self, play: &mut Play<'_>) {
        if self.pending.glimpsed.is_empty() {
            return;
        }
        let mut changes: BTreeMap<_, Vec<UnitIx>> = BTreeMap::new();
        for unit in drain(&mut self.pending.glimpsed) {
            let lookout = &self.watch.lookouts[unit];
            let is_seen = !lookout.foes.is_empty();
            if lookout.is_on_table() && is_seen != play.state().troops[unit].is_seen {
                let by = play.world.side_after(play.world.units[unit].side);
                changes.entry((by, is_seen)).or_default().push(unit);
            }
        }
        for ((by, is_seen), units) in changes {
            self.emit(play, What::Sighted(by, units, is_seen));
        }
    }
}
