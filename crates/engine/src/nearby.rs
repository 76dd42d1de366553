//! Finding what is near a point without looking at everything.

use sandtable_model::Point;
use sandtable_model::board::Bounds;

/// So few things are looked through sooner than their cells are found.
const FEW: usize = 24;

/// Things at fixed points, sorted into a grid with a few to a cell.
#[derive(Clone, Debug)]
pub(crate) struct Nearby<T> {
    grid: Grid,
    /// Where each cell's things start in `things`, and where the last one's end.
    starts: Vec<usize>,
    things: Vec<(T, Point)>,
}

#[derive(Clone, Copy, Debug)]
struct Grid {
    origin: Point,
    cell: f64,
    columns: usize,
    rows: usize,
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
        let grid = Grid {
            origin: bounds.min,
            cell,
            columns: (size.x / cell) as usize + 1,
            rows: (size.y / cell) as usize + 1,
        };

        // A counting sort: each cell is filled from its end, which leaves the cursor at its start.
        let mut starts = vec![0; grid.columns * grid.rows + 1];
        for &(_, at) in &things {
            starts[grid.index_of(at)] += 1;
        }
        for cell in 1..starts.len() {
            starts[cell] += starts[cell - 1];
        }
        let mut sorted = things.clone();
        for &thing in things.iter().rev() {
            let start = &mut starts[grid.index_of(thing.1)];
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
        if self.things.len() <= FEW {
            in_row = self.things.iter();
        } else {
            let square = Bounds::from(centre).grown(radius);
            let (left, top) = self.grid.cell_of(square.min);
            let (right, bottom) = self.grid.cell_of(square.max);
            (rows, columns) = (top..bottom + 1, left..right + 1);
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
            cell,
            columns,
            rows,
        } = self.grid;
        let enough = origin.distance(centre) + cell * (columns + rows) as f64;
        std::iter::successors(Some(cell), move |&radius| {
            (radius < enough).then_some(radius * 2.0)
        })
    }

    /// The thing nearest to `centre`.
    pub(crate) fn nearest(&self, centre: Point) -> Option<(T, Point)> {
        let measure = |thing: (T, Point)| (thing.1.distance(centre), thing);
        let nearer = |a: (f64, (T, Point)), b: (f64, _)| if b.0 < a.0 { b } else { a };
        let nearest = match self.things.len() {
            ..=FEW => self.things.iter().copied().map(measure).reduce(nearer),
            _ => (self.widening(centre))
                .find_map(|radius| self.within(centre, radius).map(measure).reduce(nearer)),
        };
        nearest.map(|(_, thing)| thing)
    }
}

impl Grid {
    #[inline]
    fn cell_of(&self, point: Point) -> (usize, usize) {
        let from_origin = point - self.origin;
        // A cast takes anything below 0 to 0.
        let along =
            |distance: f64, cells: usize| ((distance / self.cell) as u32 as usize).min(cells - 1);
        (
            along(from_origin.x, self.columns),
            along(from_origin.y, self.rows),
        )
    }

    #[inline]
    fn index_of(&self, point: Point) -> usize {
        let (column, row) = self.cell_of(point);
        row * self.columns + column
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
