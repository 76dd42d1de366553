//! A measured table: areas, then lines with their gaps.

use sandtable_model::board::{Bounds, Feature, Gap, Polygon, Polyline, Segment, Shape, Table};
use sandtable_model::{Pattern, Point, TerrainKind};

use super::lines::Pen;
use super::marks::{self, Marks};
use super::seams::Seams;
use super::{Sheet, curves};
use crate::clearance::BEYOND_SIGHT;
use crate::shape::Axes;
use crate::text::readable;
use crate::viewport::clip;
use crate::{Face, Paint, Path, Rgba, Text};

/// The share of the table's longer side from which a corner is rounded.
const ROUNDING: f64 = 0.025;
/// A shape with more corners than this is smooth enough.
const MOST_ROUNDED: usize = 100;

impl<'a> Sheet<'a> {
    pub(super) fn pen(&self) -> Pen<'a> {
        Pen {
            viewport: self.viewport,
            theme: self.theme,
            module: self.module,
            room: self.room,
        }
    }

    pub(super) fn table(&mut self, table: &Table) {
        self.paper();
        // Small things lie on large ones, and roads pass over rivers.
        let mut features: Vec<&Feature> = table.features.iter().collect();
        let height = |feature: &Feature| match feature.area().map(Polygon::bounds) {
            Some(Bounds { min, max }) => -(max.x - min.x) * (max.y - min.y),
            None => f64::from(u8::from(feature.kind == TerrainKind::Route)),
        };
        features.sort_by(|a, b| height(a).total_cmp(&height(b)));
        let seams = Seams::of(&features, self.viewport.in_sight(self.module));
        for feature in features {
            match &feature.shape {
                Shape::Area(area) => self.area(feature, area, &seams),
                Shape::Line(line) if self.scene.layers.lines => self.line(feature, line),
                Shape::Line(_) => {}
            }
        }
    }

    /// A natural line or outline with its corners rounded, but for those at the table's edge and
    /// those that are `is_kept`, given how far the rounding reaches.
    fn eased(
        &self,
        line: &[Point],
        is_closed: bool,
        is_kept: impl Fn(Point, f64) -> bool,
    ) -> Vec<Point> {
        if line.len() > MOST_ROUNDED {
            return line.to_vec();
        }
        let size = self.scene.world.board.size();
        let reach = size.x.max(size.y) * ROUNDING;
        let is_pinned = |at: Point| {
            at.x <= 0.0 || at.y <= 0.0 || at.x >= size.x || at.y >= size.y || is_kept(at, reach)
        };
        curves::rounded(line, is_closed, reach, is_pinned)
    }

    fn area(&mut self, feature: &Feature, area: &Polygon, seams: &Seams<'_>) {
        let (viewport, terrain) = (self.viewport, &self.scene.world.terrain[feature.terrain]);
        if !viewport.in_sight(self.module).meets(area.bounds()) {
            return;
        }
        let ground = self.theme.ground(terrain.color);
        let is_blocking = feature.kind == TerrainKind::Blocking;
        let edge = ground.mix(self.theme.ink(), if is_blocking { 0.65 } else { 0.25 });
        let opacity = if self.scene.shown_background().is_some() {
            0.75
        } else {
            1.0
        };
        let paint =
            Paint::fill(ground.faded(opacity)).outlined(if is_blocking { 1.4 } else { 1.0 }, edge);
        // Where no unit may enter, the very edge matters.
        let is_natural = !is_blocking
            && !matches!(
                terrain.pattern,
                Pattern::Plain
                    | Pattern::Crops
                    | Pattern::Buildings
                    | Pattern::Fort
                    | Pattern::Hedge
                    | Pattern::Wall
            );
        let joins = Vec::from_iter(area.edges().filter(|&edge| seams.has(feature, edge)));
        let is_join = |at: Point| joins.iter().any(|join| join.0 == at || join.1 == at);
        let outline = self.eased(area.corners(), true, |at, _| !is_natural || is_join(at));
        match joins.is_empty() {
            true => self.drawing.polygon(viewport.all_to_dots(&outline), paint),
            false => self.joined_area(&outline, paint, |edge| seams.has(feature, edge)),
        }

        let radius = (self.module * 0.13).max(3.0);
        let mut marks = Marks::new(terrain, self.theme, radius);
        if !marks.is_blank() && !self.is_draft && self.room.has_marks_left() {
            self.scatter(&mut marks, area, radius / viewport.scale);
            marks.finish(&mut self.drawing);
        }
        if let Some(name) = feature
            .name
            .as_ref()
            .filter(|_| !seams.is_named_already(feature, &joins))
        {
            let Bounds { min, max } = area.bounds();
            let mut at = viewport.to_dots((min + max) * 0.5);
            if is_blocking {
                at.y = viewport.to_dots(max).y + self.lettering() * 0.8;
            }
            self.feature_name(name, at, Point::new(1.0, 0.0), terrain.pattern);
        }
    }

    /// An area whose outline is left out along its seams.
    fn joined_area(&mut self, outline: &[Point], paint: Paint, is_seam: impl Fn(Segment) -> bool) {
        let fill = Paint {
            stroke: None,
            ..paint
        };
        self.drawing
            .polygon(self.viewport.all_to_dots(outline), fill);
        let edges = outline.iter().zip(outline.iter().cycle().skip(1));
        let (seams, rim): (Vec<_>, Vec<_>) = edges
            .map(|(&from, &to)| Segment(from, to))
            .partition(|&edge| is_seam(edge));
        // Without a line of its own colour, the paper shows through a seam. Over a scan, such a line would show.
        if let (Some(ground), None) = (paint.fill, self.scene.shown_background()) {
            self.trace(&seams, Paint::stroke(1.0, ground));
        }
        self.trace(
            &rim,
            Paint {
                fill: None,
                ..paint
            },
        );
    }

    fn trace(&mut self, edges: &[Segment], paint: Paint) {
        let mut path = Path::new(paint);
        for &Segment(from, to) in edges {
            path.line(self.viewport.all_to_dots(&[from, to]));
        }
        self.drawing.path(path);
    }

    /// Puts marks on a staggered grid, wherever one of `radius` fits inside the area.
    fn scatter(&self, marks: &mut Marks, area: &Polygon, radius: f64) {
        let (across, down) = (radius * 4.2, radius * 2.6);
        let (bounds, sight) = (area.bounds(), self.viewport.in_sight(self.module));
        // The grid hangs on the area's middle, so that even a small one gets a mark.
        let middle = (bounds.min + bounds.max) * 0.5;
        let steps = |from: f64, to: f64, step: f64| {
            (from / step).floor() as i32..=(to / step).ceil() as i32
        };
        let (top, bottom) = (bounds.min.y.max(sight.min.y), bounds.max.y.min(sight.max.y));
        for row in steps(top - middle.y, bottom - middle.y, down) {
            let y = middle.y + f64::from(row) * down;
            let shift = middle.x + f64::from(row & 1) * across / 2.0;
            let (left, right) = (bounds.min.x.max(sight.min.x), bounds.max.x.min(sight.max.x));
            let columns = steps(left - shift, right - shift, across);
            let first = Point::new(shift + f64::from(*columns.start()) * across, y);
            let fits = fitting(area, first, across, columns.clone().count(), radius * 1.2);
            for (column, _) in columns.zip(fits).filter(|&(_, fits)| fits) {
                let point = Point::new(shift + f64::from(column) * across, y);
                marks.add(self.viewport.to_dots(point), marks::seed(column, row));
                self.room
                    .take_marks(across * down * self.viewport.scale.powi(2));
            }
        }
    }

    fn line(&mut self, feature: &Feature, line: &Polyline) {
        let (viewport, terrain) = (self.viewport, &self.scene.world.terrain[feature.terrain]);
        if !viewport
            .in_sight(BEYOND_SIGHT + self.module)
            .meets(line.bounds())
        {
            return;
        }
        // A river runs on under its bridges.
        let is_water = terrain.pattern == Pattern::Water;
        let mut stretches = between_gaps(line, if is_water { &[] } else { &feature.gaps });
        let is_natural = is_water || feature.kind == TerrainKind::Route;
        for stretch in &mut stretches {
            let is_kept = |at, reach| {
                !is_natural || feature.gaps.iter().any(|gap| gap.at.distance(at) < reach)
            };
            *stretch = viewport.all_to_dots(&self.eased(stretch, false, is_kept));
        }
        if !self.is_draft {
            self.pen().draw(&mut self.drawing, terrain, &stretches);
        }
        for gap in &feature.gaps {
            self.gap(gap, line, is_water);
        }
        let longest = line
            .segments()
            .max_by(|a, b| a.length().total_cmp(&b.length()));
        if let (Some(name), Some(Segment(from, to))) = (&feature.name, longest) {
            let ends = [from, to].map(|end| viewport.to_dots(end));
            self.line_name(name, ends, terrain.pattern);
        }
    }

    fn gap(&mut self, gap: &Gap, line: &Polyline, is_bridge: bool) {
        let Some((_, Segment(from, to))) = locate(line, gap.at) else {
            return;
        };
        let along = (to - from).direction().unwrap_or_default();
        let centre = self.viewport.to_dots(gap.at);
        let half = gap.width * self.viewport.scale / 2.0;
        let (axes, reach) = (Axes::along(centre, along), self.module * 0.14);
        if is_bridge {
            let deck = self.theme.paper().mix(Rgba::hex(0xa68a5b), 0.3);
            self.drawing
                .polygon(axes.rectangle(half, reach), Paint::fill(deck));
        }
        let mut posts = Path::new(Paint::stroke(
            (self.module * 0.035).max(0.8),
            self.theme.ink(),
        ));
        for side in [-1.0, 1.0] {
            let (x, wing) = (half * side, (half + reach * 0.5) * side);
            posts.line(axes.all(&[
                (wing, -reach * 1.5),
                (x, -reach),
                (x, reach),
                (wing, reach * 1.5),
            ]));
        }
        self.drawing.path(posts);
        if let Some(name) = &gap.name {
            let drop = reach * 1.5 + half * along.y.abs() + self.lettering() * 0.7;
            let below = centre + Point::new(0.0, drop);
            self.feature_name(name, below, Point::new(1.0, 0.0), Pattern::Plain);
        }
    }

    /// Letters a name above a straight piece of its line.
    pub(super) fn line_name(&mut self, name: &str, [from, to]: [Point; 2], pattern: Pattern) {
        if let Some(along) = (to - from).direction().map(readable) {
            let lift = self.module * 0.12 + self.lettering() * 0.6;
            let at = (from + to) * 0.5 - along.right() * lift;
            self.feature_name(name, at, along, pattern);
        }
    }

    fn feature_name(&mut self, name: &str, at: Point, along: Point, pattern: Pattern) {
        let ink = if pattern == Pattern::Water {
            self.theme.water_ink()
        } else {
            self.theme.ink()
        };
        let text = Text::new(name, at, self.lettering(), ink)
            .face(Face::Italic)
            .along(along);
        self.name(text, 0.7, None);
    }
}

/// For each of `count` points that lie `step` apart to the right of `first`, whether it is inside
/// the area and further than `reach` from its edges. Each edge is looked at once for them all.
fn fitting(area: &Polygon, first: Point, step: f64, count: usize, reach: f64) -> Vec<bool> {
    let point = |index: usize| first + Point::new(index as f64 * step, 0.0);
    let next_after = |x: f64| (((x - first.x) / step).ceil() as usize).min(count);
    let band = Bounds::around(&[first, point(count)]).grown(reach);
    let (mut fits, mut is_crossed_before) = (vec![true; count], vec![false; count + 1]);
    for edge @ Segment(from, to) in area.edges() {
        let x_at = |share: f64| from.x + (to.x - from.x) * share;
        if (from.y > first.y) != (to.y > first.y) {
            is_crossed_before[next_after(x_at((first.y - from.y) / (to.y - from.y)))] ^= true;
        }
        if let Some(part) = clip(edge, band) {
            let (one, other) = (x_at(part.start), x_at(part.end));
            let near = next_after(one.min(other) - reach)..next_after(one.max(other) + reach);
            for index in near {
                fits[index] &= edge.nearest(point(index)).distance(point(index)) > reach;
            }
        }
    }
    let mut is_inside = false;
    for (fits, is_crossed) in fits.iter_mut().zip(is_crossed_before) {
        is_inside ^= is_crossed;
        *fits &= is_inside;
    }
    fits
}

/// How far along a line its nearest point to `point` is, and the piece that it is on.
fn locate(line: &Polyline, point: Point) -> Option<(f64, Segment)> {
    let pieces = line.segments().scan(0.0, |travelled, piece| {
        let along = *travelled + piece.0.distance(piece.nearest(point));
        *travelled += piece.length();
        Some((along, piece))
    });
    let distance = |piece: Segment| piece.nearest(point).distance(point);
    pieces.min_by(|a, b| distance(a.1).total_cmp(&distance(b.1)))
}

/// The stretches of a line that its gaps leave.
fn between_gaps(line: &Polyline, gaps: &[Gap]) -> Vec<Vec<Point>> {
    let opening = |gap: &Gap| {
        locate(line, gap.at).map(|(at, _)| (at - gap.width / 2.0, at + gap.width / 2.0))
    };
    let mut openings: Vec<(f64, f64)> = gaps.iter().filter_map(opening).collect();
    openings.sort_by(|a, b| a.0.total_cmp(&b.0));
    openings.push((f64::INFINITY, f64::INFINITY));
    let mut from = 0.0_f64;
    let stretches = openings.into_iter().map(|(opens, closes)| {
        let (mut points, mut travelled) = (Vec::new(), 0.0);
        for piece in line.segments() {
            let start = (from - travelled).max(0.0);
            let end = (opens - travelled).min(piece.length());
            if start < end {
                points.extend(points.is_empty().then(|| piece.at(start)));
                points.push(piece.at(end));
            }
            travelled += piece.length();
        }
        from = from.max(closes);
        points
    });
    stretches.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_of_marks_fits_where_each_alone_would() {
        let star = (0..14).map(|corner| {
            let length = if corner % 2 == 0 { 50.0 } else { 21.0 };
            Point::toward(sandtable_model::Degrees(f64::from(corner) * 360.0 / 14.0)) * length
        });
        let area = Polygon::new(star.collect());
        let mut fitted = 0;
        for row in -20..20 {
            let first = Point::new(-30.3, f64::from(row) * 2.7);
            for (fits, index) in fitting(&area, first, 1.9, 35, 2.5).into_iter().zip(0..) {
                let point = first + Point::new(f64::from(index) * 1.9, 0.0);
                let is_clear = |edge: Segment| edge.nearest(point).distance(point) > 2.5;
                assert_eq!(fits, area.holds(point) && area.edges().all(is_clear));
                fitted += usize::from(fits);
            }
        }
        assert!(fitted > 100);
    }
}
