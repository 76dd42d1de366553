//! What the sender of an order knows of the enemy.
//!
//! A unit's own officers know what the unit sees. A headquarters knows what can be seen from it,
//! and what riders have had time to bring from the units that see more.

use sandtable_model::board::Segment;
use sandtable_model::systems::vlb::{Recipient, Seconds, Time};
use sandtable_model::{Point, UnitIx};

use super::sight::{blocks, is_within};
use super::watch::Foe;
use super::{Battle, Now};

/// Where the orders for some troops are written.
pub(super) fn headquarters_over(to: Recipient, now: Now<'_>) -> Point {
    now.rules().headquarters[match to {
        Recipient::Formation(formation) => {
            now.world.formations[formation].parent.unwrap_or(formation)
        }
        Recipient::Unit(unit) => now.world.units[unit].formation,
    }]
}

/// Whether terrain hides the ends of a line from each other.
pub(super) fn is_blocked(line: Segment, now: Now<'_>) -> bool {
    now.board().features_near(line.bounds()).any(|feature| {
        now.rules().terrain[feature.terrain].blocks_sight && blocks(&feature.shape, line)
    })
}

fn is_in_view(line: Segment, now: Now<'_>) -> bool {
    is_within(line.length(), now.rules().sight.0) && !is_blocked(line, now)
}

impl Battle {
    /// Whether a unit has an enemy in sight and near enough for its own officers to give its orders.
    pub(super) fn is_in_action(&self, unit: UnitIx, now: Now<'_>) -> bool {
        let (here, reach) = (
            self.position(unit, now),
            now.rules().command.tactical_distance.0,
        );
        let mut foes = self.watch.lookouts[unit].foes.iter();
        foes.any(|foe| is_within(self.position(foe.unit, now).distance(here), reach))
    }

    /// Whether the officers of a recipient can answer an enemy themselves.
    pub(super) fn sees_for_itself(&self, to: Recipient, enemy: UnitIx, now: Now<'_>) -> bool {
        matches!(to, Recipient::Unit(unit)
            if self.watch.lookouts[unit].foe(enemy).is_some() && self.is_in_action(unit, now))
    }

    /// How long word takes from an observer, and when the first arrives. What is in sight before the
    /// battle is known to all.
    fn word_from(&self, observer: &Foe, headquarters: Point, now: Now<'_>) -> (Seconds, Time) {
        let distance = self.position(observer.unit, now).distance(headquarters);
        let ride = Seconds::covering(now.rules().command.courier.seconds_for(distance));
        let is_old_news = observer.since == now.rules().timetable.start;
        (
            ride,
            if is_old_news {
                observer.since
            } else {
                observer.since + ride
            },
        )
    }

    /// Where a headquarters believes an enemy to be: where it is seen, or was when the latest rider
    /// left a unit that still sees it.
    pub(super) fn known_at(
        &self,
        headquarters: Point,
        enemy: UnitIx,
        now: Now<'_>,
    ) -> Option<Point> {
        let (lookout, there) = (&self.watch.lookouts[enemy], self.position(enemy, now));
        if !lookout.foes.is_empty() && is_in_view(Segment(headquarters, there), now) {
            return Some(there);
        }
        let words =
            (lookout.foes.iter()).map(|observer| self.word_from(observer, headquarters, now));
        let (age, _) = words.filter(|&(_, first)| first <= self.clock).min()?;
        lookout.was_at(self.clock, age)
    }

    /// Where the sender of an order to some troops believes an enemy to be.
    pub(super) fn known_to_sender(
        &self,
        to: Recipient,
        enemy: UnitIx,
        now: Now<'_>,
    ) -> Option<Point> {
        match self.sees_for_itself(to, enemy, now) {
            true => Some(self.position(enemy, now)),
            false => self.known_at(headquarters_over(to, now), enemy, now),
        }
    }

    /// When the sender of an order to some troops will know of an enemy, as things stand.
    pub(super) fn first_word(&self, to: Recipient, enemy: UnitIx, now: Now<'_>) -> Time {
        if self.known_to_sender(to, enemy, now).is_some() {
            return self.clock;
        }
        let observers = self.watch.lookouts[enemy].foes.iter();
        let words =
            observers.map(|observer| self.word_from(observer, headquarters_over(to, now), now).1);
        words.min().unwrap_or(Time::NEVER)
    }
}
