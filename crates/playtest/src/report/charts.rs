//! The report's pictures.

use sandtable_draw::{Align, Drawing, Paint, Placement, Rgba, Scene, Text, Viewport, rectangle};
use sandtable_model::{Point, World};

use crate::balance::{Heat, Study, Summary};

const SIZE: Point = Point::new(880.0, 260.0);
/// The corners of the part of a chart that holds the data.
const TOP_LEFT: Point = Point::new(52.0, 12.0);
const BOTTOM_RIGHT: Point = Point::new(860.0, 216.0);
const GRID: Rgba = Rgba::hex(0xe4dfd2);
const LABEL: Rgba = Rgba::hex(0x6b655a);
const LABEL_SIZE: f64 = 12.5;
const MOST_LABELS: usize = 20;
const MAP_WIDTH: f64 = 880.0;

/// Percentages of games, over some range of x.
struct Chart {
    drawing: Drawing,
    left: f64,
    right: f64,
    top: f64,
}

impl Chart {
    fn new([left, right]: [f64; 2], highest_percent: f64, axis: &str) -> Self {
        let steps = [1.0, 2.0, 5.0, 10.0, 20.0].into_iter();
        let mut steps = steps.filter(|step| highest_percent <= 4.0 * step);
        let step = steps.next().unwrap_or(25.0);
        let lines = (highest_percent / step).ceil().max(1.0);
        let mut chart = Self {
            drawing: Drawing::new(SIZE),
            left,
            right,
            top: lines * step,
        };
        for percent in (0..=lines as u32).map(|line| f64::from(line) * step) {
            let ends = [chart.at(left, percent), chart.at(right, percent)];
            chart.drawing.line(ends, 1.0, GRID);
            let beside = ends[0] - Point::new(8.0, 0.0);
            let label = Text::new(format!("{percent}%"), beside, LABEL_SIZE, LABEL);
            chart.drawing.text(label.align(Align::Right));
        }
        let below = Point::new((TOP_LEFT.x + BOTTOM_RIGHT.x) / 2.0, SIZE.y - 9.0);
        chart
            .drawing
            .text(Text::new(axis, below, LABEL_SIZE, LABEL));
        chart
    }

    fn at(&self, x: f64, percent: f64) -> Point {
        let size = BOTTOM_RIGHT - TOP_LEFT;
        let across = (x - self.left) / (self.right - self.left);
        TOP_LEFT + Point::new(across * size.x, (1.0 - percent / self.top) * size.y)
    }

    fn label(&mut self, xs: &[f64]) {
        for &x in xs.iter().step_by(xs.len().div_ceil(MOST_LABELS).max(1)) {
            let at = self.at(x, 0.0) + Point::new(0.0, 14.0);
            let label = Text::new(x.to_string(), at, LABEL_SIZE, LABEL);
            self.drawing.text(label);
        }
    }
}

/// The share of games that end in each turn, stacked by result. One turn alone makes no chart.
pub(super) fn lengths(summary: &Summary) -> Option<Drawing> {
    let lengths = summary.lengths();
    let last = lengths.last().filter(|_| lengths.len() > 1)?.0.0;
    let percent = |games: u64| 100.0 * summary.per_game(games);
    let totals = lengths.iter().map(|(_, counts)| counts.iter().sum());
    let highest = percent(totals.max()?);
    let mut chart = Chart::new([0.5, f64::from(last) + 0.5], highest, "Last turn");
    for (turn, counts) in &lengths {
        let (x, mut below) = (f64::from(turn.0), 0);
        for (&games, standing) in counts.iter().zip(&summary.standings) {
            let corner = chart.at(x - 0.38, percent(below + games));
            let size = chart.at(x + 0.38, percent(below)) - corner;
            let paint = Paint::fill(standing.color);
            chart.drawing.polygon(rectangle(corner, size), paint);
            below += games;
        }
    }
    chart.label(&Vec::from_iter((1..=last).map(f64::from)));
    Some(chart.drawing)
}

/// Each result's share against the swept number, in the band of its interval.
pub(super) fn curve(study: &Study) -> Option<Drawing> {
    let points = study.curve()?;
    let range = [points.first()?.0, points.last()?.0];
    let mut chart = Chart::new(range, 100.0, &study.sweeps.first()?.path.to_string());
    for (index, standing) in study.summary.standings.iter().enumerate().rev() {
        let shares = points
            .iter()
            .map(|(x, summary)| (*x, summary.standings[index].share));
        let highs = shares.clone().map(|(x, share)| chart.at(x, share.high));
        let lows = shares.clone().map(|(x, share)| chart.at(x, share.low));
        let band = Vec::from_iter(highs.chain(lows.rev()));
        let line = Vec::from_iter(shares.map(|(x, share)| chart.at(x, share.percent)));
        let (drawing, color) = (&mut chart.drawing, standing.color);
        drawing.polygon(band, Paint::fill(color.faded(0.16)));
        drawing.line(line.iter().copied(), 2.2, color);
        for point in line {
            drawing.circle(point, 4.0, Paint::fill(color).outlined(1.2, Rgba::WHITE));
        }
    }
    chart.label(&Vec::from_iter(points.iter().map(|(x, _)| *x)));
    Some(chart.drawing)
}

/// The units as they are shown under a heat map: pale, where they start.
pub fn pale_start(world: &World) -> Vec<Placement> {
    Placement::faded_at_start(world, |_| true)
}

/// The board under a heat map.
pub(super) fn heat_map(study: &Study, heat: &Heat) -> Drawing {
    let world = study.summary.world();
    let placements = pale_start(world);
    let mut scene = Scene::new(world, &placements);
    scene.background = study.background.as_ref();
    let plane = world.board.size();
    let viewport = Viewport::whole(plane, MAP_WIDTH / plane.x.max(plane.y), 8.0);
    let mut drawing = scene.draw(&viewport);
    let heat = heat.draw(&world.board, &viewport);
    drawing.shapes.extend(heat.shapes);
    drawing
}
