//! Rivers, hedges, roads and the other terrain that runs along a line.

use sandtable_model::board::{Bounds, Segment};
use sandtable_model::{Pattern, Point, Terrain};

use super::room::Room;
use crate::shape::Axes;
use crate::viewport::clip;
use crate::{Detail, Drawing, Paint, Path, Rgba, Theme, Viewport};

/// Under this module, a line on a screen is one plain stroke.
const LEAST_FOR_ORNAMENT: f64 = 14.0;
/// On a screen, a line's points need be no nearer than this, in dots.
pub(super) const LEAST_STEP: f64 = 4.0;

/// Draws lines that are given in dots, leaving out what is not in sight.
#[derive(Clone, Copy)]
pub(super) struct Pen<'a> {
    pub(super) viewport: &'a Viewport,
    pub(super) theme: Theme,
    pub(super) module: f64,
    pub(super) room: &'a Room,
}

impl Pen<'_> {
    pub(super) fn draw(self, drawing: &mut Drawing, terrain: &Terrain, lines: &[Vec<Point>]) {
        let color = self.theme.line(terrain.color);
        let (dark, m) = (color.mix(Rgba::BLACK, 0.35), self.module);
        if !self.viewport.resolves(m, LEAST_FOR_ORNAMENT) {
            let share = if terrain.pattern == Pattern::Water {
                0.16
            } else {
                0.09
            };
            return drawing.path(self.stroke(lines, (m * share).max(0.7), color));
        }
        match terrain.pattern {
            Pattern::Water => {
                drawing.path(self.stroke(lines, m * 0.16, color.mix(Rgba::BLACK, 0.15)));
                drawing.path(self.stroke(lines, m * 0.1, color.mix(Rgba::WHITE, 0.22)));
            }
            Pattern::Road => {
                drawing.path(self.stroke(lines, m * 0.115, dark));
                drawing.path(self.stroke(lines, m * 0.07, color.mix(Rgba::hex(0xfff3d0), 0.45)));
            }
            Pattern::Border => drawing.path(self.dashes(lines, m * 0.06, color)),
            _ if !self.take_room(lines) => drawing.path(self.stroke(lines, m * 0.07, color)),
            Pattern::Railway => {
                let mut rails = self.stroke(lines, m * 0.035, color);
                self.stations(lines, m * 0.25, |at| {
                    rails.line(at.all(&[(0.0, -0.26), (0.0, 0.26)]))
                });
                drawing.path(rails);
            }
            Pattern::Escarpment | Pattern::Hills | Pattern::Mountains | Pattern::Fort => {
                drawing.path(self.stroke(lines, m * 0.05, dark.mix(color, 0.5)));
                let mut teeth = Path::new(Paint::fill(dark.mix(color, 0.5)));
                self.stations(lines, m * 0.145, |at| {
                    teeth.polygon(at.all(&[(-0.3, 0.0), (0.3, 0.0), (0.0, 1.0)]))
                });
                drawing.path(teeth);
            }
            Pattern::Hedge | Pattern::Woods => {
                drawing.path(self.stroke(lines, m * 0.07, dark));
                let mut bushes = Path::new(Paint::fill(color).outlined(m * 0.018, dark));
                self.stations(lines, m * 0.17, |at| bushes.circle(at.centre, m * 0.075));
                drawing.path(bushes);
            }
            Pattern::Wall | Pattern::Buildings => {
                let mut stones =
                    Path::new(Paint::fill(color.mix(Rgba::WHITE, 0.25)).outlined(m * 0.02, dark));
                self.stations(lines, m * 0.19, |at| {
                    stones.polygon(at.rectangle(0.47, 0.27))
                });
                drawing.path(stones);
            }
            _ => drawing.path(self.stroke(lines, m * 0.07, color)),
        }
    }

    fn sight(self) -> Bounds {
        self.viewport.window(self.module * 0.5)
    }

    /// Takes room to ornament the stretches in sight, if enough is left.
    fn take_room(self, lines: &[Vec<Point>]) -> bool {
        let sight = self.sight();
        let segments = lines.iter().flat_map(|line| line.windows(2));
        let lengths = segments.filter_map(|pair| {
            let part = clip(Segment(pair[0], pair[1]), sight)?;
            Some((part.end - part.start) * pair[0].distance(pair[1]))
        });
        self.room.take_line(lengths.sum())
    }

    /// The stretches in sight. On a screen, points that all but touch the last are skipped.
    fn stroke(self, lines: &[Vec<Point>], width: f64, color: Rgba) -> Path {
        let least = if self.viewport.detail == Detail::Screen {
            LEAST_STEP
        } else {
            0.0
        };
        let (sight, mut path) = (self.sight(), Path::new(Paint::stroke(width, color)));
        let mut run: Vec<Point> = Vec::new();
        for line in lines {
            for (index, pair) in line.windows(2).enumerate() {
                if clip(Segment(pair[0], pair[1]), sight).is_none() {
                    path.line(run.drain(..));
                    continue;
                }
                if run.is_empty() {
                    run.push(pair[0]);
                }
                if index + 2 == line.len()
                    || run
                        .last()
                        .is_some_and(|last| last.distance(pair[1]) > least)
                {
                    run.push(pair[1]);
                }
            }
            path.line(run.drain(..));
        }
        path
    }

    pub(super) fn dashes(self, lines: &[Vec<Point>], width: f64, color: Rgba) -> Path {
        if !self.take_room(lines) {
            return self.stroke(lines, width, color);
        }
        let mut path = Path::new(Paint::stroke(width, color));
        self.stations(lines, width * 3.0 + 4.0, |at| {
            path.line(at.all(&[(-0.27, 0.0), (0.27, 0.0)]))
        });
        path
    }

    /// Visits points about `spacing` apart, with axes that follow the line and are `spacing` long.
    /// They are counted from each line's start, so that they hold still while the map is panned.
    fn stations(self, lines: &[Vec<Point>], spacing: f64, mut visit: impl FnMut(Axes)) {
        let sight = self.sight();
        for line in lines {
            let mut travelled = 0.0;
            for pair in line.windows(2) {
                let length = Segment(pair[0], pair[1]).length();
                let start = travelled;
                travelled += length;
                let direction = (pair[1] - pair[0]).direction();
                let part = clip(Segment(pair[0], pair[1]), sight);
                let Some((direction, part)) = direction.zip(part) else {
                    continue;
                };
                let station = |share: f64| ((start + share * length) / spacing - 0.5).ceil() as i64;
                for index in station(part.start)..station(part.end) {
                    let along = (index as f64 + 0.5) * spacing - start;
                    visit(Axes::along(
                        pair[0] + direction * along,
                        direction * spacing,
                    ));
                }
            }
        }
    }
}
