//! The sign of each stance: a broad arrow, a toothed line, a dashed line, a dashed arrow, a ring.

use sandtable_model::board::Segment;
use sandtable_model::{Point, Stance};

use crate::shape::{Axes, ring};
use crate::{Drawing, Paint, Path, Rgba, Theme};

/// A line has no more dashes or teeth than this, however far it is zoomed.
const MOST_DASHES: f64 = 150.0;
/// The length of a dash with its gap, or from one tooth to the next, in a sign's units.
const PITCH: f64 = 1.7;
/// How strongly a later plan is drawn.
const LATER_STRENGTH: f64 = 0.55;

/// One plan, laid out in dots.
#[derive(Clone, Debug)]
pub struct PlanSign {
    /// Its arrowhead, or the middle of its line.
    pub head: Point,
    /// Whether it begins after the start. It is then drawn faintly.
    pub is_later: bool,
    /// When it begins, if that is to be shown.
    pub caption: Option<String>,
    /// The colour of a rim that picks it out.
    pub rim: Option<Rgba>,
    pub(super) color: Rgba,
    /// From the troops to the place.
    pub(super) route: Option<Segment>,
    /// The front, from its left to its right, or the ring.
    pub(super) line: Vec<Point>,
    stance: Stance,
    /// Half the width of a broad arrow's shaft, from which all else is sized.
    pub(super) unit: f64,
}

/// A line across `facing` through `middle`, with its flanks drawn back. Each stretch is one pitch.
pub(super) fn front_line(middle: Point, facing: Point, half_width: f64, unit: f64) -> Vec<Point> {
    let stretches = (2.0 * half_width / (unit * PITCH)).clamp(3.0, MOST_DASHES) as u32;
    let axes = Axes::along(middle, facing.right() * half_width);
    let across = (0..=stretches).map(|end| 2.0 * f64::from(end) / f64::from(stretches) - 1.0);
    across.map(|x| axes.at(x, x * x * 0.2)).collect()
}

impl PlanSign {
    pub(super) fn new(stance: Stance, color: Rgba, unit: f64) -> Self {
        Self {
            head: Point::default(),
            is_later: false,
            caption: None,
            rim: None,
            color,
            route: None,
            line: Vec::new(),
            stance,
            unit,
        }
    }

    /// How far a point is from its arrow or line, in dots. On it, that is 0.
    pub fn distance(&self, dots: Point) -> f64 {
        let all = self.stretches().chain(self.route);
        let gaps = all.map(|stretch| stretch.nearest(dots).distance(dots));
        let half_width = match self.stance {
            Stance::Attack => self.unit,
            _ => self.unit * 0.3,
        };
        (gaps.fold(f64::INFINITY, f64::min) - half_width).max(0.0)
    }

    fn stretches(&self) -> impl Iterator<Item = Segment> {
        self.line.windows(2).map(|ends| Segment(ends[0], ends[1]))
    }

    /// The middles that a caption may have, the best first. `half` is half its size.
    pub(super) fn caption_spots(&self, half: Point) -> impl Iterator<Item = Point> {
        let on_route = self.route.into_iter().flat_map(|route| {
            [0.75, 0.62, 0.5, 0.38, 0.25].map(|share| route.at(route.length() * share))
        });
        let (x, y) = (half.x + self.unit * 2.0, half.y + self.unit * 2.0);
        let steps = [
            (0.0, -y),
            (0.0, y),
            (x, 0.0),
            (-x, 0.0),
            (x, -y),
            (-x, -y),
            (x, y),
            (-x, y),
        ];
        on_route.chain(steps.map(|(x, y)| self.head + Point::new(x, y)))
    }

    pub(super) fn draw(&self, drawing: &mut Drawing, theme: Theme) {
        let is_faint = self.is_later && self.rim.is_none();
        let strength = if is_faint { LATER_STRENGTH } else { 1.0 };
        // A side's colour may be close to that of the ground.
        let ink = self.color.mix(theme.ink(), 0.25).faded(strength);
        let (rim, rim_width) = match self.rim {
            Some(color) => (color, 4.5),
            None => (theme.paper().faded(0.7 * strength), 2.5),
        };
        let paths = self.paths(ink, self.color.faded(0.6 * strength));
        for path in &paths {
            let width = path.paint.stroke.map_or(0.0, |stroke| stroke.width);
            let mut under = path.clone();
            under.paint = Paint::stroke(width + rim_width, rim);
            drawing.path(under);
        }
        paths.into_iter().for_each(|path| drawing.path(path));
    }

    /// A broad arrow is filled with `wash`.
    fn paths(&self, ink: Rgba, wash: Rgba) -> [Path; 3] {
        let unit = self.unit;
        let mut thin = Path::new(Paint::stroke(1.4, ink));
        let mut thick = Path::new(Paint::stroke((unit * 0.45).max(1.8), ink));
        let mut solid = Path::new(Paint::fill(ink));
        match self.stance {
            Stance::Attack | Stance::Withdraw => {}
            Stance::Reserve => thick.line(self.line.iter().copied()),
            Stance::Delay => self.stretches().for_each(|part| thick.line(dash(part))),
            Stance::Defend => {
                thick.line(self.line.iter().copied());
                for Segment(from, to) in self.stretches() {
                    let along = (to - from).direction().unwrap_or_default();
                    let axes = Axes::along((from + to) * 0.5, along * unit);
                    solid.polygon(axes.all(&[(-0.6, 0.0), (0.0, -1.25), (0.6, 0.0)]));
                }
            }
        }
        if let Some(route @ Segment(tail, tip)) = self.route {
            // The tip is at 0, and the tail at minus the length.
            let axes = Axes::along(tip, (tip - tail).direction().unwrap_or_default() * unit);
            let length = route.length() / unit;
            match self.stance {
                Stance::Attack => {
                    let neck = -(length * 0.6).min(2.8);
                    let half = [(-length, 1.1), (neck, 0.75), (neck, 1.9)];
                    let other_half = half.iter().rev().map(|&(x, y)| axes.at(x, -y));
                    solid.paint = Paint::fill(wash).outlined(1.4, ink);
                    solid.polygon(axes.all(&half).chain([tip]).chain(other_half));
                }
                Stance::Withdraw => {
                    let count = ((length - 2.0) / PITCH).clamp(2.0, MOST_DASHES).round();
                    let end =
                        |index: u32| route.at((length - 2.0) * unit * f64::from(index) / count);
                    for index in 0..count as u32 {
                        thick.line(dash(Segment(end(index), end(index + 1))));
                    }
                    solid.polygon(axes.all(&[(0.0, 0.0), (-2.0, 1.1), (-2.0, -1.1)]));
                }
                Stance::Defend | Stance::Delay | Stance::Reserve => {
                    thin.line([tail, axes.at(-1.0, 0.0)]);
                    solid.circle(tail, unit * 0.35);
                    solid.polygon(axes.all(&[(0.0, 0.0), (-1.2, 0.5), (-1.2, -0.5)]));
                }
            }
        }
        [thin, thick, solid]
    }
}

/// The middle part of a stretch.
fn dash(Segment(from, to): Segment) -> [Point; 2] {
    [0.18, 0.82].map(|share| from + (to - from) * share)
}

/// A sample of a stance's sign, for a button or a map's key.
pub fn stance_swatch(stance: Stance, color: Rgba, size: Point) -> Drawing {
    let (middle, unit) = (size * 0.5, size.y * 0.24);
    let half = Point::new(size.x * 0.5 - 1.0, 0.0);
    let mut sign = PlanSign::new(stance, color, unit);
    match stance {
        Stance::Attack | Stance::Withdraw => {
            sign.route = Some(Segment(middle - half, middle + half))
        }
        Stance::Defend | Stance::Delay => {
            sign.line = front_line(middle, Point::new(0.0, -1.0), half.x, unit);
        }
        Stance::Reserve => {
            sign.line = ring(middle, size.y * 0.42).collect();
            sign.line.extend(sign.line.first().copied());
        }
    }
    let mut drawing = Drawing::new(size);
    for path in sign.paths(color, color.faded(0.55)) {
        drawing.path(path);
    }
    drawing
}
