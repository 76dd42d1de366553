//! Finding what is near a point without looking at everything.

use sandtable_model::board::Bounds;
use sandtable_model::{ObjectiveIx, Point, World};

/// So few things are looked through sooner than their cells are found.
const FEW: usize = 24;

/// Square cells that cover a part of the plane. What lies outside it counts as in the nearest cell.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Grid {
    origin: Point,
    width: f64,
    columns: usize,
    rows: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cell {
    column: usize,
    row: usize,
}

impl Cell {
    /// Whether it is the other cell or one of the eight round it.
    pub(crate) fn borders(self, other: Self) -> bool {
        self.column.abs_diff(other.column) <= 1 && self.row.abs_diff(other.row) <= 1
    }
}

impl Grid {
    pub(crate) fn new(bounds: Bounds, width: f64) -> Self {
        let size = bounds.max - bounds.min;
        Self {
            origin: bounds.min,
            width,
            columns: (size.x / width) as usize + 1,
            rows: (size.y / width) as usize + 1,
        }
    }

    pub(crate) fn cells(&self) -> usize {
        self.columns * self.rows
    }

    #[inline]
    pub(crate) fn cell(&self, point: Point) -> Cell {
        if self.cells() == 1 {
            return Cell { column: 0, row: 0 };
        }
        let from_origin = point - self.origin;
        // A cast takes anything below 0 to 0.
        let along =
            |distance: f64, cells: usize| ((distance / self.width) as u32 as usize).min(cells - 1);
        Cell {
            column: along(from_origin.x, self.columns),
            row: along(from_origin.y, self.rows),
        }
    }

    #[inline]
    pub(crate) fn index(&self, cell: Cell) -> usize {
        cell.row * self.columns + cell.column
    }

    /// The indices of a block of cells and of those that border it.
    pub(crate) fn around(&self, first: Cell, last: Cell) -> impl Iterator<Item = usize> + use<> {
        let span = |low: usize, high: usize, count| low.saturating_sub(1)..(high + 2).min(count);
        let (across, columns) = (span(first.column, last.column, self.columns), self.columns);
        let rows = span(first.row, last.row, self.rows);
        rows.flat_map(move |row| across.clone().map(move |column| row * columns + column))
    }

    /// The indices of the cells that an area lies in.
    #[inline]
    pub(crate) fn under(&self, area: Bounds) -> impl Iterator<Item = usize> + use<> {
        let (first, last, columns) = (self.cell(area.min), self.cell(area.max), self.columns);
        let mut next = first;
        std::iter::from_fn(move || {
            let index = (next.row <= last.row).then_some(next.row * columns + next.column);
            next.column += 1;
            if next.column > last.column {
                (next.column, next.row) = (first.column, next.row + 1);
            }
            index
        })
    }

    /// The seconds until something at `at` leaves its cell.
    pub(crate) fn seconds_in_cell(&self, at: Point, velocity: Point) -> f64 {
        let (cell, at) = (self.cell(at), at - self.origin);
        let along = |index: usize, place: f64, speed: f64| {
            let edge = index + usize::from(speed > 0.0);
            let seconds = (edge as f64 * self.width - place) / speed;
            if speed == 0.0 { f64::INFINITY } else { seconds }
        };
        along(cell.column, at.x, velocity.x).min(along(cell.row, at.y, velocity.y))
    }
}

/// Things at fixed points, sorted into a grid with a few to a cell.
#[derive(Clone, Debug)]
pub(crate) struct Nearby<T> {
    grid: Grid,
    /// Where each cell's things start in `things`, and where the last one's end.
    starts: Vec<usize>,
    things: Vec<(T, Point)>,
}

impl Nearby<ObjectiveIx> {
    pub(crate) fn objectives(world: &World) -> Self {
        let all = world.objectives.iter_enumerated();
        Self::new(all.map(|(index, objective)| (index, world.board.centre(objective.at))))
    }
}

impl<T: Copy> Nearby<T> {
    pub(crate) fn new(things: impl IntoIterator<Item = (T, Point)>) -> Self {
        const THINGS_A_CELL: f64 = 4.0;
        let given = things.into_iter();
        let mut things: Vec<(T, Point)> = Vec::with_capacity(given.size_hint().1.unwrap_or(0));
        things.extend(given);
        let spots = things.iter().map(|&(_, at)| Bounds::from(at));
        let bounds = spots
            .reduce(Bounds::joined)
            .unwrap_or(Point::default().into());
        let size = bounds.max - bounds.min;
        let cells = (things.len() as f64 / THINGS_A_CELL).max(1.0);
        let square = (size.x * size.y / cells).sqrt();
        let cell = square.max(size.x.max(size.y) / cells).max(1e-3);
        let grid = Grid::new(bounds, cell);

        // A counting sort: each cell is filled from its end, which leaves the cursor at its start.
        let mut starts = vec![0; grid.cells() + 1];
        for &(_, at) in &things {
            starts[grid.index(grid.cell(at))] += 1;
        }
        for cell in 1..starts.len() {
            starts[cell] += starts[cell - 1];
        }
        let mut sorted = things.clone();
        for &thing in things.iter().rev() {
            let start = &mut starts[grid.index(grid.cell(thing.1))];
            *start -= 1;
            sorted[*start] = thing;
        }
        Self {
            grid,
            starts,
            things: sorted,
        }
    }

    /// The things within `radius` of `centre`, in an order that depends only on the input.
    #[inline]
    pub(crate) fn within(&self, centre: Point, radius: f64) -> impl Iterator<Item = (T, Point)> {
        let (mut rows, mut columns, mut in_row) = (0..0, 0..0, [].iter());
        if self.things.len() <= FEW && 2.0 * radius > self.grid.width {
            in_row = self.things.iter();
        } else {
            let square = Bounds::from(centre).grown(radius);
            let (first, last) = (self.grid.cell(square.min), self.grid.cell(square.max));
            (rows, columns) = (first.row..last.row + 1, first.column..last.column + 1);
        }
        std::iter::from_fn(move || {
            loop {
                let is_near =
                    |(_, at): &&(T, Point)| (*at - centre).dot(*at - centre) <= radius * radius;
                if let Some(&thing) = in_row.find(is_near) {
                    return Some(thing);
                }
                let first = rows.next()? * self.grid.columns;
                in_row = self.things
                    [self.starts[first + columns.start]..self.starts[first + columns.end]]
                    .iter();
            }
        })
    }

    /// Where each thing is.
    pub(crate) fn points(&self) -> impl Iterator<Item = Point> {
        self.things.iter().map(|&(_, at)| at)
    }

    /// Radii that double, from a small one to one that takes in everything.
    pub(crate) fn widening(&self, centre: Point) -> impl Iterator<Item = f64> + use<T> {
        let Grid {
            origin,
            width,
            columns,
            rows,
        } = self.grid;
        let enough = origin.distance(centre) + width * (columns + rows) as f64;
        std::iter::successors(Some(width), move |&radius| {
            (radius < enough).then_some(radius * 2.0)
        })
    }

    /// The `count` things that are nearest to `centre`, or all if there are no more, nearest first.
    pub(crate) fn nearest_few(&self, centre: Point, count: usize) -> Vec<(T, Point)> {
        let mut near: Vec<(T, Point)> = Vec::with_capacity(count + 1);
        let square = |at: Point| (at - centre).dot(at - centre);
        let radii = self
            .widening(centre)
            .filter(|_| self.things.len() > FEW + count);
        for radius in radii.chain([f64::INFINITY]) {
            near.clear();
            for thing in self.within(centre, radius) {
                let place = near.partition_point(|other| square(other.1) <= square(thing.1));
                if place < count {
                    near.truncate(count - 1);
                    near.insert(place, thing);
                }
            }
            if near.len() == count {
                break;
            }
        }
        near
    }

    /// The thing nearest to `centre`.
    pub(crate) fn nearest(&self, centre: Point) -> Option<(T, Point)> {
        let measure = |thing: (T, Point)| ((thing.1 - centre).dot(thing.1 - centre), thing);
        let nearer = |a: (f64, (T, Point)), b: (f64, _)| if b.0 < a.0 { b } else { a };
        let nearest = match self.things.len() {
            ..=FEW => self.things.iter().copied().map(measure).reduce(nearer),
            _ => (self.widening(centre))
                .find_map(|radius| self.within(centre, radius).map(measure).reduce(nearer)),
        };
        nearest.map(|(_, thing)| thing)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_what_a_look_at_everything_finds() {
        let spread = |n: usize| Point::new((n * 37 % 101) as f64, (n * 53 % 67) as f64);
        let centres = [Point::new(50.0, 30.0), Point::new(-40.0, 500.0), spread(7)];
        for (count, centre) in [FEW, 200]
            .into_iter()
            .flat_map(|n| centres.map(|centre| (n, centre)))
        {
            let nearby = Nearby::new((0..count).map(|n| (n, spread(n))));
            let distance = |n: &usize| spread(*n).distance(centre);
            let mut found: Vec<usize> = nearby.within(centre, 17.5).map(|(n, _)| n).collect();
            found.sort_unstable();
            assert_eq!(
                found,
                (0..count)
                    .filter(|n| distance(n) <= 17.5)
                    .collect::<Vec<_>>()
            );
            let least = (0..count).map(|n| distance(&n)).fold(f64::MAX, f64::min);
            assert_eq!(distance(&nearby.nearest(centre).unwrap().0), least);
        }
    }
}
