//! Rectangles within rectangles, so that a search among many things looks at few of them.

use std::ops::Range;

use super::{Bounds, Point, Segment};

/// So few things are looked through sooner than they are told apart.
const FEW: usize = 12;

/// The rectangle round a list of things, those round its two halves, and so on. It serves a list
/// whose neighbours lie near each other, as the edges of an outline do.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct BoxTree {
    /// Each branch, then its first half with all below that, then its second.
    branches: Vec<Branch>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Branch {
    pub(crate) bounds: Bounds,
    /// Its stretch of the list.
    pub(crate) things: Range<usize>,
    /// The first branch that is not below it.
    after: usize,
}

impl BoxTree {
    pub(crate) const ROOT: usize = 0;

    pub(crate) fn new(things: &[Bounds]) -> Self {
        let mut tree = Self {
            branches: Vec::new(),
        };
        tree.grow(things, 0..things.len());
        tree
    }

    /// The tree of the edges from each point to the next.
    pub(crate) fn of_edges(points: &[Point]) -> Self {
        let edges = points.windows(2).map(|ends| Segment(ends[0], ends[1]));
        Self::new(&Vec::from_iter(edges.map(Segment::bounds)))
    }

    /// Puts scattered things in an order that suits a tree, and gives that tree.
    pub(crate) fn arranging<T>(things: &mut [T], bounds: impl Fn(&T) -> Bounds) -> Self {
        arrange(things, &|thing| {
            let Bounds { min, max } = bounds(thing);
            (min + max) * 0.5
        });
        Self::new(&Vec::from_iter(things.iter().map(bounds)))
    }

    fn grow(&mut self, all: &[Bounds], things: Range<usize>) {
        let index = self.branches.len();
        let bounds = all[things.clone()].iter().copied().reduce(Bounds::joined);
        self.branches.push(Branch {
            bounds: bounds.unwrap_or(Point::default().into()),
            things: things.clone(),
            after: 0,
        });
        if things.len() > FEW {
            let middle = things.start + things.len() / 2;
            self.grow(all, things.start..middle);
            self.grow(all, middle..things.end);
        }
        self.branches[index].after = self.branches.len();
    }

    pub(crate) fn branch(&self, index: usize) -> &Branch {
        &self.branches[index]
    }

    /// The two halves of a branch, unless it is too small to have any.
    pub(crate) fn halves(&self, index: usize) -> Option<[usize; 2]> {
        let first = index + 1;
        (self.branches[index].after > first).then(|| [first, self.branches[first].after])
    }

    /// Stretches of the list, in order, that hold every thing whose rectangle is `wanted`. A
    /// rectangle round one that is wanted must be wanted too.
    #[inline]
    pub(crate) fn search(
        &self,
        wanted: impl Fn(Bounds) -> bool,
    ) -> impl Iterator<Item = Range<usize>> {
        let mut next = Self::ROOT;
        std::iter::from_fn(move || {
            loop {
                let branch = self.branches.get(next)?;
                if next != Self::ROOT && !wanted(branch.bounds) {
                    next = branch.after;
                    continue;
                }
                next += 1;
                if branch.after == next {
                    return Some(branch.things.clone());
                }
            }
        })
    }
}

/// Parts the things across their longer side, just where a tree will halve them, and so on down.
fn arrange<T>(things: &mut [T], centre: &impl Fn(&T) -> Point) {
    if things.len() <= FEW {
        return;
    }
    let Bounds { min, max } = Bounds::around(&Vec::from_iter(things.iter().map(centre)));
    let along = |thing: &T| match max.x - min.x > max.y - min.y {
        true => centre(thing).x,
        false => centre(thing).y,
    };
    things.sort_by(|a, b| along(a).total_cmp(&along(b)));
    let (first, second) = things.split_at_mut(things.len() / 2);
    arrange(first, centre);
    arrange(second, centre);
}
