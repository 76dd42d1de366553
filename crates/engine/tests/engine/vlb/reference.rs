//! A slow VLB that steps through every second and looks at every pair. It shares no code with the
//! engine or with the model's geometry, and plays marches, sight, tests that all pass, and fire.

use std::collections::BTreeSet;

pub(super) type Spot = [f64; 2];

pub(super) const SIGHT: f64 = 900.0;
pub(super) const SECONDS: u32 = 5400;

#[derive(Clone, Debug)]
pub(super) struct Troop {
    pub(super) is_blue: bool,
    pub(super) at: Spot,
    pub(super) way: Vec<Spot>,
    pub(super) speed: f64,
    /// Even, and average troops break at half.
    pub(super) men: u32,
    pub(super) fire: f64,
    pub(super) range: f64,
}

#[derive(Clone, Debug)]
pub(super) struct Case {
    pub(super) troops: Vec<Troop>,
    /// Triangles that block sight.
    pub(super) ridges: Vec<[Spot; 3]>,
    /// A line that blocks sight.
    pub(super) screen: [Spot; 2],
    /// The top and bottom of a band of mud across the table, at 70% of speed.
    pub(super) mud: [f64; 2],
}

/// A second, a kind of event, and a unit that it is about.
pub(super) type Note = (u32, &'static str, usize);

#[derive(Debug)]
pub(super) struct Stepped {
    pub(super) troop: Troop,
    pub(super) lost: f64,
    pub(super) is_broken: bool,
    is_halted: bool,
    has_turned: bool,
    is_seen: bool,
    /// Its target, and the men with which it opened fire.
    firing: Option<(usize, f64)>,
    taking: f64,
}

fn distance(a: Spot, b: Spot) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

fn is_left(a: Spot, b: Spot, point: Spot) -> bool {
    (b[0] - a[0]) * (point[1] - a[1]) < (b[1] - a[1]) * (point[0] - a[0])
}

fn cross([a, b]: [Spot; 2], [c, d]: [Spot; 2]) -> bool {
    is_left(a, b, c) != is_left(a, b, d) && is_left(c, d, a) != is_left(c, d, b)
}

impl Case {
    fn is_clear(&self, line: [Spot; 2]) -> bool {
        let hides = |&[a, b, c]: &[Spot; 3]| {
            let edges = [[a, b], [b, c], [c, a]];
            let holds = |point| {
                edges
                    .iter()
                    .all(|&[p, q]| is_left(p, q, point) == is_left(a, b, c))
            };
            !holds(line[0]) && !holds(line[1]) && edges.iter().any(|&edge| cross(edge, line))
        };
        !cross(self.screen, line) && !self.ridges.iter().any(hides)
    }

    /// Halves any step in which the going changes or a waypoint is passed.
    fn march(&self, troop: &mut Troop, seconds: f64) {
        let Some(&goal) = troop.way.first() else {
            return;
        };
        let is_muddy = |at: Spot| self.mud[0] < at[1] && at[1] < self.mud[1];
        let step = troop.speed / 60.0 * seconds * if is_muddy(troop.at) { 0.7 } else { 1.0 };
        let share = step / distance(troop.at, goal);
        let next = [0, 1].map(|axis| troop.at[axis] + (goal[axis] - troop.at[axis]) * share);
        if seconds > 1e-8 && (share >= 1.0 || is_muddy(next) != is_muddy(troop.at)) {
            self.march(troop, seconds / 2.0);
            self.march(troop, seconds / 2.0);
        } else if share >= 1.0 {
            troop.at = troop.way.remove(0);
        } else {
            troop.at = next;
        }
    }

    pub(super) fn play(&self) -> (Vec<Note>, Vec<Stepped>) {
        let start = |troop: &Troop| Stepped {
            troop: troop.clone(),
            lost: 0.0,
            is_broken: false,
            is_halted: false,
            has_turned: false,
            is_seen: false,
            firing: None,
            taking: 0.0,
        };
        let mut all: Vec<Stepped> = self.troops.iter().map(start).collect();
        let (mut notes, mut engaged) = (Vec::new(), BTreeSet::new());
        for second in 0..=SECONDS {
            for (index, unit) in all
                .iter_mut()
                .enumerate()
                .filter(|(_, unit)| !unit.is_broken)
            {
                let waypoints = unit.troop.way.len();
                if second > 0 && !unit.is_halted {
                    self.march(&mut unit.troop, 1.0);
                }
                unit.has_turned = unit.troop.way.len() < waypoints;
                let limit = f64::from(unit.troop.men / 2);
                unit.lost = (unit.lost + unit.taking / 60.0).min(limit);
                unit.is_broken = unit.lost > limit - 1e-7;
                notes.extend(unit.is_broken.then_some((second, "rout", index)));
            }
            let in_sight = self.look(second, &mut all, &mut engaged, &mut notes);
            fire(&mut all, &in_sight, &engaged);
            let sides_left = all
                .iter()
                .filter(|unit| !unit.is_broken)
                .map(|unit| unit.troop.is_blue);
            if sides_left.collect::<BTreeSet<_>>().len() < 2 {
                break;
            }
        }
        (notes, all)
    }

    /// Tests, halts and frees units, and gives each one's enemies in sight with their distances.
    fn look(
        &self,
        second: u32,
        all: &mut [Stepped],
        engaged: &mut BTreeSet<(usize, usize)>,
        notes: &mut Vec<Note>,
    ) -> Vec<Vec<(usize, f64)>> {
        let mut in_sight = vec![Vec::new(); all.len()];
        for own in 0..all.len() {
            let (mut is_tested, mut is_held) = (false, false);
            let mut has_parted = false;
            let (at, goal) = (all[own].troop.at, all[own].troop.way.first().copied());
            for (other, enemy) in all.iter().enumerate() {
                if enemy.troop.is_blue == all[own].troop.is_blue
                    || enemy.is_broken
                    || all[own].is_broken
                {
                    has_parted |= engaged.remove(&(own, other));
                    continue;
                }
                let (there, apart) = (enemy.troop.at, distance(at, enemy.troop.at));
                if apart > 250.0 {
                    has_parted |= engaged.remove(&(own, other));
                } else if apart <= 200.0 && engaged.insert((own, other)) {
                    notes.push((second, "morale", own));
                    is_tested = true;
                }
                let is_engaged = engaged.contains(&(own, other));
                let nears = |goal: Spot| {
                    (0..2)
                        .map(|i| (goal[i] - at[i]) * (there[i] - at[i]))
                        .sum::<f64>()
                        > 0.0
                };
                is_held |= is_engaged && goal.is_some_and(nears);
                if is_engaged || (apart <= SIGHT && self.is_clear([at, there])) {
                    in_sight[own].push((other, apart));
                }
            }
            let unit = &mut all[own];
            unit.is_halted = match unit.is_halted {
                true => is_held || !has_parted,
                false => is_held && (is_tested || unit.has_turned),
            };
            if !unit.is_broken && unit.is_seen == in_sight[own].is_empty() {
                unit.is_seen = !unit.is_seen;
                notes.push((
                    second,
                    if unit.is_seen {
                        "sighting"
                    } else {
                        "sight-lost"
                    },
                    own,
                ));
            }
        }
        in_sight
    }
}

fn fire(all: &mut [Stepped], in_sight: &[Vec<(usize, f64)>], engaged: &BTreeSet<(usize, usize)>) {
    let mut taking = vec![0.0; all.len()];
    for (own, unit) in all.iter_mut().enumerate() {
        let is_standing = unit.is_halted || unit.troop.way.is_empty();
        let rank = |&&(other, apart): &&(usize, f64)| {
            let is_new = unit.firing.is_none_or(|(target, _)| target != other);
            (
                !engaged.contains(&(own, other)),
                apart > 100.0,
                is_new,
                (apart * 1e6) as u64,
            )
        };
        let in_range = in_sight[own]
            .iter()
            .filter(|foe| is_standing && foe.1 <= unit.troop.range);
        unit.firing = in_range.min_by_key(rank).map(|&(target, apart)| {
            let same = unit.firing.filter(|&(old, _)| old == target);
            let men = same.map_or(f64::from(unit.troop.men) - unit.lost.round(), |(_, men)| {
                men
            });
            taking[target] +=
                men / 100.0 * unit.troop.fire * if apart <= 100.0 { 2.0 } else { 1.0 };
            (target, men)
        });
    }
    all.iter_mut()
        .zip(taking)
        .for_each(|(unit, rate)| unit.taking = rate);
}
