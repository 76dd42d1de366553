//! Where each formation stands, and so where the signs of its plans lie.

use std::cell::OnceCell;

use sandtable_model::board::{Bounds, Segment};
use sandtable_model::{AnyBoard, FormationIx, Intent, List, Point, SideIx, Stance, UnitIx, World};

use super::sign::{PlanSign, front_line};
use crate::shape::ring;
use crate::{Detail, Placement, Scene, Viewport, location_radius};

/// So many of a side's units, evenly picked, stand for it when a front is turned to face it.
const MOST_SAMPLED: usize = 128;
/// The dots to a unit of the plane at which no piece is drawn larger than it is.
const TRUE_SCALE: f64 = 100.0;

/// The troops of one world as they start or come on. Keep it for as long as that world.
#[derive(Debug)]
pub struct Deployment {
    /// Every unit that has a place. Those that come on later are pale, where they arrive.
    pub placements: Vec<Placement>,
    /// The corners of each unit's piece, in the board's plane.
    corners: List<UnitIx, Option<[Point; 4]>>,
    samples: List<SideIx, Vec<Point>>,
    has_opening_plan: List<FormationIx, bool>,
    troops: List<FormationIx, OnceCell<Option<Troops>>>,
}

/// The ground that the units which follow a formation's plans stand on.
#[derive(Clone, Debug)]
struct Troops {
    centre: Point,
    /// A convex polygon round them.
    outline: Vec<Point>,
    /// The way that their bases face, on a table.
    facing: Option<Point>,
    /// The middle of the piece that is nearest to their centre.
    central_piece: Point,
}

impl Troops {
    /// How far they reach from their centre in a direction.
    fn reach(&self, direction: Point) -> f64 {
        let corners = self.outline.iter();
        let reaches = corners.map(|&corner| (corner - self.centre).dot(direction));
        reaches.fold(0.0, f64::max)
    }
}

impl Deployment {
    /// It takes time in proportion to the number of units.
    pub fn of(world: &World) -> Self {
        let arriving = world.units.iter_enumerated().filter_map(|(index, unit)| {
            let arrival = unit.arrives.filter(|_| unit.at.is_none())?;
            let placement = Placement::new(world, index, arrival.at);
            Some(Placement {
                is_faded: true,
                ..placement
            })
        });
        let placements = Vec::from_iter(arriving.chain(Placement::at_start(world)));
        let viewport = Viewport {
            detail: Detail::Print,
            ..Viewport::whole(world.board.size(), TRUE_SCALE, 0.0)
        };
        let mut corners: List<UnitIx, _> = world.units.iter().map(|_| None).collect();
        for piece in Scene::new(world, &placements).pieces(&viewport) {
            corners[piece.placement.unit] = Some(piece.corners.map(|dots| viewport.to_plane(dots)));
        }
        let samples = world.sides.iter().map(|side| {
            let units = side.units.iter();
            let picked = units.step_by(side.units.len() / MOST_SAMPLED + 1);
            Vec::from_iter(picked.filter_map(|&unit| Some(middle(corners[unit]?.iter()))))
        });
        let mut has_opening_plan: List<_, _> = world.formations.iter().map(|_| false).collect();
        for plan in &world.plans {
            has_opening_plan[plan.formation] |= plan.when.clauses.is_empty();
        }
        Self {
            placements,
            samples: samples.collect(),
            corners,
            has_opening_plan,
            troops: world.formations.iter().map(|_| OnceCell::new()).collect(),
        }
    }

    /// The units that a plan of `formation` is for: all under it, but for those of formations that
    /// begin with a plan of their own. They are sorted.
    pub fn followers(&self, world: &World, formation: FormationIx) -> Vec<UnitIx> {
        let (mut units, mut waiting) = (Vec::new(), vec![formation]);
        while let Some(next) = waiting.pop() {
            let next = &world.formations[next];
            units.extend(&next.units);
            let children = next.children.iter();
            waiting.extend(children.filter(|&&child| !self.has_opening_plan[child]));
        }
        units.sort_unstable();
        units
    }

    fn troops(&self, world: &World, formation: FormationIx) -> Option<&Troops> {
        let find = || {
            let mut units = self.followers(world, formation);
            if units.is_empty() {
                units = world.units_under(formation);
            }
            if units.iter().any(|&unit| world.units[unit].at.is_some()) {
                units.retain(|&unit| world.units[unit].at.is_some());
            }
            let pieces = Vec::from_iter(units.iter().filter_map(|&unit| self.corners[unit]));
            let centre = middle(pieces.as_flattened().iter());
            let middles = pieces.iter().map(|corners| middle(corners.iter()));
            let bases = units.iter().map(|&unit| &world.units[unit]);
            let bases = bases.filter(|unit| unit.base.is_some());
            let facing = bases.fold(Point::default(), |sum, unit| {
                sum + Point::toward(unit.facing)
            });
            Some(Troops {
                centre,
                central_piece: middles
                    .min_by(|one, other| one.distance(centre).total_cmp(&other.distance(centre)))?,
                outline: convex_hull(pieces.into_flattened()),
                facing: facing.direction(),
            })
        };
        self.troops[formation].get_or_init(find).as_ref()
    }

    /// The direction from a point to the enemies of `side`, of whom the nearest count most.
    fn toward_enemy(&self, side: SideIx, from: Point) -> Point {
        let enemies = self.samples.iter_enumerated();
        let enemies = enemies.filter(|&(other, _)| other != side);
        let pulls = enemies.flat_map(|(_, points)| points).filter_map(|&at| {
            let step = at - from;
            Some(step.direction()? * (1e6 / step.dot(step).max(1.0)))
        });
        let pull = pulls.fold(Point::default(), |sum, pull| sum + pull);
        pull.direction().unwrap_or(Point::new(0.0, -1.0))
    }

    /// The sign of an intent, unless it is out of sight or the formation has no unit with a place.
    pub fn sign(
        &self,
        world: &World,
        viewport: &Viewport,
        formation: FormationIx,
        intent: Intent,
    ) -> Option<PlanSign> {
        let (board, scale) = (&world.board, viewport.scale);
        let troops = self.troops(world, formation)?;
        let place = intent.place(world).map(|at| board.centre(at));
        let about = place.unwrap_or(troops.centre);
        let unit = (board.size().x.max(board.size().y) * scale / 95.0).clamp(5.0, 10.0);
        let bounds = Bounds::around(&troops.outline).joined(about.into());
        let margin = bounds.min.distance(bounds.max) * scale / 2.0 + unit * 10.0;
        if !viewport.in_sight(margin).meets(bounds) {
            return None;
        }
        let side = world.formations[formation].side;
        let facing = troops.facing.filter(|_| place.is_none());
        let facing = facing.unwrap_or_else(|| self.toward_enemy(side, about));
        let (centre, aim) = (viewport.to_dots(troops.centre), viewport.to_dots(about));
        // Signs stop short of their place, so that what stands there can be seen.
        let standoff = match board {
            AnyBoard::Table(_) => 0.0,
            AnyBoard::Hex(_) => 0.55 * scale,
            AnyBoard::Locations(map) => location_radius(map) * 1.3 * scale,
        };
        let standoff = standoff.max(unit * 1.8);
        // From the troops to the place, if that is far enough to draw. Counters may be scattered
        // round an empty centre, so there it begins at one of them.
        let route = place.and_then(|_| {
            let is_table = matches!(board, AnyBoard::Table(_));
            let from = if is_table {
                centre
            } else {
                viewport.to_dots(troops.central_piece)
            };
            let (toward, length) = (
                (aim - from).direction()?,
                from.distance(aim) - standoff * 0.55,
            );
            let edge = if is_table {
                troops.reach(toward) * scale
            } else {
                standoff * 0.6
            };
            let start = edge.min(length * 0.4);
            (length - start > (unit * 2.5).max(standoff * 0.8))
                .then(|| Segment(from + toward * start, from + toward * length))
        });
        let mut sign = PlanSign::new(intent.stance, world.sides[side].color.into(), unit);
        match intent.stance {
            Stance::Attack | Stance::Withdraw => {
                let is_attack = intent.stance == Stance::Attack;
                let toward = if is_attack { facing } else { facing * -1.0 };
                let (tail, tip) = match place {
                    Some(_) => {
                        let toward = (aim - centre).direction().unwrap_or(toward);
                        (aim - toward * (unit * 4.5), aim)
                    }
                    None => {
                        let edge = centre + toward * (troops.reach(toward) * scale);
                        (edge, edge + toward * (unit * 6.0))
                    }
                };
                let route = route.unwrap_or(Segment(tail, tip));
                sign.head = route.at(route.length() - unit);
                sign.route = Some(route);
            }
            Stance::Defend | Stance::Delay => {
                let [right, left] = [1.0, -1.0].map(|to| troops.reach(facing.right() * to) * scale);
                let half = ((right + left) / 2.0).max(standoff * 1.5);
                let (head, half) = match place {
                    Some(_) => (aim + facing * standoff, half.min(standoff * 3.5)),
                    None => {
                        let ahead = troops.reach(facing) * scale + unit + half * 0.1;
                        let aside = facing.right() * ((right - left) / 2.0);
                        (centre + facing * ahead + aside, half)
                    }
                };
                sign.head = head;
                sign.line = front_line(head, facing, half, unit);
                sign.route = route;
            }
            Stance::Reserve => {
                let corners = viewport.all_to_dots(&troops.outline).into_iter();
                sign.line = convex_hull(corners.flat_map(|at| ring(at, unit * 1.3)).collect());
                let ahead = |at: &&Point| (at.dot(facing) * 16.0) as i64;
                let foremost = sign.line.iter().max_by_key(ahead).copied();
                sign.line.extend(sign.line.first().copied());
                sign.route = route;
                sign.head = sign.route.map(|route| route.1).or(foremost)?;
            }
        }
        Some(sign)
    }
}

fn middle<'p>(points: impl ExactSizeIterator<Item = &'p Point>) -> Point {
    let share = 1.0 / points.len() as f64;
    points.fold(Point::default(), |sum, &point| sum + point) * share
}

/// The least convex polygon round some points, by Andrew's monotone chain.
fn convex_hull(mut points: Vec<Point>) -> Vec<Point> {
    points.sort_by(|one, other| one.x.total_cmp(&other.x).then(one.y.total_cmp(&other.y)));
    let mut hull = Vec::new();
    for _ in 0..2 {
        let mut chain: Vec<Point> = Vec::new();
        for &point in &points {
            while let [.., before, last] = chain[..]
                && (last - before).cross(point - last) <= 0.0
            {
                chain.pop();
            }
            chain.push(point);
        }
        chain.pop();
        hull.append(&mut chain);
        points.reverse();
    }
    hull
}
