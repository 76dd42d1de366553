//! How far an allowance takes a unit over terrain.
//!
//! A way is first laid out flat as a *course*: where along it each obstacle stands and each
//! stretch of slow ground lies. Marching is then arithmetic in one dimension.

use super::{AreaRule, Cm, Ecw};
use crate::board::Segment;
use crate::{Linked, Percent, Point, TerrainIx, UnitIx};

/// A unit that stops at an obstacle stops this far short of it, so that its position alone says
/// which side it is on.
const STANDOFF: f64 = 1e-6;
/// What sums of distances may be out by. It forgives the standoff.
const SLACK: f64 = 1e-5;

/// What terrain took from an allowance.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cost {
    /// The terrain.
    pub terrain: TerrainIx,
    /// What it took.
    pub lost: Cm,
}

/// Why a march ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Halt {
    /// It reached the end of its way.
    Arrived,
    /// Its allowance ran out.
    Spent,
    /// It cannot pay for this obstacle until next turn.
    Waiting(TerrainIx, Cm),
    /// It can never cross this obstacle.
    Barred(TerrainIx),
    /// It ends its move in this river.
    Held(TerrainIx),
}

/// One turn's movement along a way.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct March {
    /// Where it started, where it turned and where it ended.
    pub path: Vec<Point>,
    /// The length of that path.
    pub distance: Cm,
    /// What terrain took from the allowance, in the order met.
    pub costs: Vec<Cost>,
    /// Why it ended.
    pub halt: Halt,
    /// How many points of the way it reached.
    pub reached: usize,
}

impl March {
    /// Where it ended.
    pub fn end(&self) -> Point {
        self.path.last().copied().unwrap_or_default()
    }
}

struct Obstacle {
    at: f64,
    terrain: TerrainIx,
    /// `None` if the unit can never cross.
    penalty: Option<f64>,
    halts: bool,
}

struct SlowGround {
    from: f64,
    to: f64,
    terrain: TerrainIx,
    reduction: Percent,
}

struct Course {
    length: f64,
    /// Nearest first.
    obstacles: Vec<Obstacle>,
    /// Nearest first. Stretches may overlap.
    slow_ground: Vec<SlowGround>,
}

/// A march in one dimension.
struct Progress {
    distance: f64,
    costs: Vec<Cost>,
    halt: Halt,
}

impl Linked<Ecw> {
    /// What it costs `unit` to cross a linear terrain, unless it never can.
    pub fn crossing_cost(&self, unit: UnitIx, terrain: TerrainIx) -> Option<Cm> {
        let (stats, line) = (&self.stats[unit], &self.rules.terrain[terrain]);
        if line.is_no_obstacle() {
            return Some(Cm(0.0));
        }
        let penalty = line.penalty[self.world.units[unit].unit_type]?;
        (stats.crosses_obstacles && penalty <= stats.allowance).then_some(penalty)
    }

    /// How far `allowance` takes `unit` from `from` along `way`, whose legs are straight and clear
    /// of blocking terrain. Other units play no part.
    pub fn march(&self, unit: UnitIx, from: Point, way: &[Point], allowance: Cm) -> March {
        let course = self.course(unit, from, way, allowance.0);
        let progress = match self.rules.area_rule {
            AreaRule::Inside => course.walk(allowance.0, course.length, &course.slow_ground),
            AreaRule::WholeMove => course.walk_with_cut_allowance(allowance.0),
        };
        let mut path = Vec::with_capacity(way.len() + 1);
        path.push(from);
        let (mut here, mut left) = (from, progress.distance);
        for &next in way {
            let leg = Segment(here, next);
            if leg.length() > left + STANDOFF / 2.0 {
                break;
            }
            left -= leg.length();
            path.push(next);
            here = next;
        }
        let reached = path.len() - 1;
        if let Some(&next) = way.get(reached).filter(|_| left > 0.0) {
            path.push(Segment(here, next).at(left));
        }
        March {
            path,
            distance: Cm(progress.distance),
            costs: progress.costs,
            reached: if progress.halt == Halt::Arrived {
                way.len()
            } else {
                reached
            },
            halt: progress.halt,
        }
    }

    fn course(&self, unit: UnitIx, from: Point, way: &[Point], allowance: f64) -> Course {
        let (mut obstacles, mut slow_ground) = (Vec::new(), Vec::new());
        let (mut here, mut length) = (from, 0.0);
        for &next in way {
            let whole = Segment(here, next);
            // Nothing past the allowance can matter in this turn.
            let in_reach = (allowance + 1.0 - length).clamp(0.0, whole.length());
            let leg = Segment(here, whole.at(in_reach));
            for (distance, feature) in self.board.obstacles(leg) {
                obstacles.push(Obstacle {
                    at: length + distance,
                    terrain: feature.terrain,
                    penalty: self.crossing_cost(unit, feature.terrain).map(|cm| cm.0),
                    halts: self.rules.terrain[feature.terrain].halts,
                });
            }
            for feature in self.board.features_near(leg.bounds()) {
                let reduction =
                    self.rules.terrain[feature.terrain].reduction[self.world.units[unit].unit_type];
                let Some(area) = feature.area().filter(|_| reduction.0 > 0) else {
                    continue;
                };
                for (from, to) in area.stretches(leg) {
                    slow_ground.push(SlowGround {
                        from: length + from,
                        to: length + to,
                        terrain: feature.terrain,
                        reduction,
                    });
                }
            }
            length += whole.length();
            here = next;
        }
        slow_ground.sort_by(|a, b| a.from.total_cmp(&b.from));
        Course {
            length,
            obstacles,
            slow_ground,
        }
    }
}

impl Course {
    /// Spends `allowance` to get at most to `end`, paying more for each cm of `slow_ground`.
    fn walk(&self, allowance: f64, end: f64, slow_ground: &[SlowGround]) -> Progress {
        let mut left = allowance;
        let mut progress = Progress {
            distance: 0.0,
            costs: Vec::new(),
            halt: Halt::Spent,
        };
        for obstacle in self.obstacles.iter().take_while(|o| o.at < end + SLACK) {
            let brink = (obstacle.at - STANDOFF).max(progress.distance);
            if !progress.advance(brink, &mut left, slow_ground) {
                return progress;
            }
            // A way that ends on an obstacle leads up to it, not over it.
            if obstacle.at > end - SLACK && !obstacle.halts {
                progress.halt = Halt::Arrived;
                return progress;
            }
            progress.halt = match obstacle.penalty {
                None => Halt::Barred(obstacle.terrain),
                Some(penalty) if penalty > left + SLACK => {
                    Halt::Waiting(obstacle.terrain, Cm(penalty))
                }
                Some(penalty) => {
                    left = (left - penalty).max(0.0);
                    progress.distance = obstacle.at;
                    progress.pay(obstacle.terrain, penalty);
                    if !obstacle.halts {
                        continue;
                    }
                    Halt::Held(obstacle.terrain)
                }
            };
            return progress;
        }
        if progress.advance(end, &mut left, slow_ground) {
            progress.halt = Halt::Arrived;
        }
        progress
    }

    /// The whole-move rule: the worst area that the move gets into cuts the whole allowance.
    fn walk_with_cut_allowance(&self, allowance: f64) -> Progress {
        let mut progress = self.walk(allowance, self.length, &[]);
        let mut worst = Percent(0);
        for ground in &self.slow_ground {
            if ground.from >= progress.distance || ground.reduction <= worst {
                continue;
            }
            let to_edge = (allowance * (1.0 - worst.fraction()), ground.from);
            worst = ground.reduction;
            let lost = Cm(allowance * worst.fraction());
            progress = self.walk(allowance - lost.0, self.length, &[]);
            let lost = if progress.distance >= ground.from {
                lost
            } else {
                progress = self.walk(to_edge.0, to_edge.1, &[]);
                progress.halt = Halt::Spent;
                let paid: f64 = progress.costs.iter().map(|cost| cost.lost.0).sum();
                Cm(allowance - paid - progress.distance)
            };
            let terrain = ground.terrain;
            progress.costs.insert(0, Cost { terrain, lost });
        }
        progress
    }
}

impl Progress {
    /// Goes toward `goal` as far as what is `left` pays for, and says whether it got there.
    fn advance(&mut self, goal: f64, left: &mut f64, slow_ground: &[SlowGround]) -> bool {
        while self.distance < goal {
            let here = self.distance;
            let underfoot = slow_ground.iter().filter(|g| g.from <= here && here < g.to);
            let worst = underfoot.max_by_key(|ground| ground.reduction);
            let edges = slow_ground
                .iter()
                .flat_map(|ground| [ground.from, ground.to]);
            let next = edges.filter(|&edge| edge > here).fold(goal, f64::min);
            let speed = 1.0 - worst.map_or(0.0, |ground| ground.reduction.fraction());
            let price = (next - here) / speed;
            let gets_there = price <= *left + SLACK;
            let paid = price.min(*left);
            self.distance = if gets_there {
                next
            } else {
                here + paid * speed
            };
            *left -= paid;
            if let Some(ground) = worst {
                self.pay(ground.terrain, paid * (1.0 - speed));
            }
            if !gets_there {
                return false;
            }
        }
        true
    }

    fn pay(&mut self, terrain: TerrainIx, lost: f64) {
        match self.costs.iter_mut().find(|cost| cost.terrain == terrain) {
            Some(cost) => cost.lost.0 += lost,
            None => self.costs.push(Cost {
                terrain,
                lost: Cm(lost),
            }),
        }
    }
}
