//! Where the units stand that defend a place or delay the enemy before it.
//!
//! The place has a garrison. The rest make a line across the enemy's way to it, on the best ground,
//! with their zones of control touching. Those that the line has no room for are its reserve.

use sandtable_model::{Hex, Point, SideIx, Stance, UnitIx};

use super::march::is_gun;
use crate::dice::Stream;
use crate::systems::bts::Now;

/// How far from a place the enemy is looked for, in hexes.
const LOOKOUT: u32 = 10;
/// How far troops that delay keep from a stronger enemy, in hexes.
const ARMS_LENGTH: f64 = 3.0;
/// The power of its nearness by which an enemy turns a line toward itself.
const FOCUS: f64 = 4.0;
/// The cosine of the widest angle between two enemies that one line faces.
const ONE_FRONT: f64 = 0.7;
/// Enemies that pull alike to within this share are told apart by lot, and not by where they are on the map.
const LOT: f64 = 1e-6;

// What a hex is worth to a unit, where a hex nearer to its line is worth 1.
const GARRISON: f64 = 7.5;
const COVER: f64 = 0.5;
const SHOULDER: f64 = 0.4;
const CROWDING: f64 = 1.9;
const FLANK: f64 = 1.2;
const DANGER: f64 = 0.25;
const STAYING: f64 = 0.8;

/// A line that covers a place.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line {
    place: Hex,
    stance: Stance,
    /// A step of length 1 toward the enemy, if any is near.
    ahead: Option<Point>,
    /// How far in front of the place it runs.
    depth: f64,
}

impl Line {
    pub(super) fn new(
        place: Hex,
        stance: Stance,
        units: &[UnitIx],
        side: SideIx,
        now: Now<'_>,
        chance: &mut Stream,
    ) -> Self {
        let (layout, hexes) = (
            now.board().layout,
            units.iter().filter_map(|&unit| now.place_of(unit)),
        );
        // Of two ways to the place, troops that delay cover the one that they are on.
        let middle = Point::mean(hexes.clone().map(|hex| layout.centre(hex)));
        let post = middle
            .filter(|_| stance == Stance::Delay)
            .unwrap_or(layout.centre(place));
        let way_to = |hex| layout.centre(hex) - layout.centre(place);
        let out = hexes.map(|hex| way_to(hex).length()).fold(0.0, f64::max);
        let lookout = match stance {
            Stance::Delay => LOOKOUT + out as u32,
            _ => LOOKOUT,
        };
        let (mut pulls, mut nearest, mut threat) = (Vec::new(), f64::INFINITY, 0.0);
        for hex in now.enemies_within(place, lookout, side) {
            let (attack, distance) = (attack_from(hex, now) + 1.0, way_to(hex).length().max(1.0));
            let nearness = 1.0 / post.distance(layout.centre(hex)).max(1.0);
            pulls.push(
                way_to(hex) * (attack * libm::pow(nearness * f64::from(LOOKOUT), FOCUS) / distance),
            );
            (nearest, threat) = (nearest.min(distance), threat + attack);
        }
        // A line that faced between two enemies would stop neither.
        let by_lot = pulls
            .iter()
            .map(|&pull| (pull.length() * (1.0 + LOT * chance.fraction()), pull));
        let strongest = by_lot
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, pull)| pull);
        let is_with_it = |pull: &Point| {
            strongest
                .is_some_and(|most| most.dot(*pull) >= ONE_FRONT * most.length() * pull.length())
        };
        let pull = Point::mean(pulls.into_iter().filter(is_with_it)).unwrap_or_default();
        let is_outmatched = threat > 1.5 * now.defence(units.iter().copied());
        let depth = match stance {
            Stance::Delay => out.min(nearest - if is_outmatched { ARMS_LENGTH } else { 1.0 }),
            _ => (0.8 + units.len() as f64 / 10.0)
                .min(nearest - 1.0)
                .min(3.0),
        };
        // A whole number of hexes must not come out a hair to either side.
        let (ahead, depth) = (pull.direction(), (depth.max(0.0) * 1e6).round() / 1e6);
        Self {
            place,
            stance,
            ahead,
            depth,
        }
    }

    /// Whether a unit in a hex is near enough to choose its post.
    pub(super) fn is_near(self, hex: Hex, now: Now<'_>) -> bool {
        f64::from(now.board().layout.distance(hex, self.place)) <= self.depth + 4.0
    }

    /// Whether a hex is the place to defend, and empty. That is worth doing without supply.
    pub(super) fn lacks_garrison_in(self, hex: Hex, now: Now<'_>) -> bool {
        hex == self.place && self.stance == Stance::Defend && now.occupier(hex).is_none()
    }

    pub(super) fn worth(self, unit: UnitIx, hex: Hex, now: Now<'_>) -> f64 {
        let (layout, side, is_here) = (
            now.board().layout,
            now.side_of(unit),
            now.place_of(unit) == Some(hex),
        );
        let is_other_troops =
            |&other: &UnitIx| other != unit && now.side_of(other) == side && !is_gun(other, now);
        let friends = |hex| now.stack(hex).filter(is_other_troops).count() as f64;
        let way = layout.centre(hex) - layout.centre(self.place);
        let depth = self.depth - if is_gun(unit, now) { 1.5 } else { 0.0 };
        let off_line = match self.ahead {
            Some(ahead) => (ahead.dot(way) - depth).abs() + FLANK * ahead.cross(way).abs(),
            None if self.stance == Stance::Delay => 0.0,
            None => (way.length() - depth).max(0.0),
        };
        let threat: f64 = now
            .enemies_within(hex, 1, side)
            .map(|hex| attack_from(hex, now))
            .sum();
        let held = now.defence(now.stack(hex).filter(|&other| other != unit).chain([unit]));
        let danger = (threat / held.max(0.1) - 1.0).clamp(0.0, 4.0)
            * if self.stance == Stance::Delay {
                2.0
            } else {
                1.0
            };
        let mut worth = COVER * f64::from(cover(hex, is_here, now)) - off_line - DANGER * danger
            + STAYING * f64::from(u8::from(is_here));
        if is_gun(unit, now) {
            let is_alone = layout.within(hex, 1).all(|near| friends(near) == 0.0);
            let faults = u8::from(threat > 0.0 && friends(hex) == 0.0) + u8::from(is_alone);
            return worth - f64::from(faults) * GARRISON;
        }
        if hex == self.place && (self.stance == Stance::Defend || self.depth < 2.0) {
            worth += GARRISON / (1.0 + 2.0 * friends(hex))
                + if threat > 0.0 {
                    CROWDING * friends(hex)
                } else {
                    0.0
                };
        }
        let has_shoulder = layout
            .within(hex, 2)
            .any(|other| other != hex && friends(other) > 0.0);
        worth + SHOULDER * f64::from(u8::from(has_shoulder)) - CROWDING * friends(hex)
    }
}

fn attack_from(hex: Hex, now: Now<'_>) -> f64 {
    now.stack(hex)
        .map(|unit| now.worth(unit, now.stats(unit).attack))
        .sum()
}

/// The columns that a hex takes from an attack: by its terrain and, for one who `has_works`, its trenches.
pub(super) fn cover(hex: Hex, has_works: bool, now: Now<'_>) -> i32 {
    let ground = now.board().terrain(hex);
    let works = has_works.then(|| now.entrenchment_shift(hex).0);
    -works.unwrap_or(0) - ground.map_or(0, |ground| now.rules().terrain[ground].shift.0)
}
