//! Finds the rectangles that meet another, in their order, without looking at the rest.
//!
//! Each axis is cut into strips. A strip has two sets of bits: the rectangles that begin in or
//! before it, and those that end in or after it. A search is the intersection of four such sets,
//! so it takes 64 rectangles at a time and allocates nothing.

use super::geometry::EPSILON;
use super::{Bounds, Point};

const STRIPS: usize = 128;
const BITS: usize = u64::BITS as usize;

#[derive(Clone, Debug)]
pub(super) struct Strips {
    bounds: Vec<Bounds>,
    across: Axis,
    down: Axis,
}

#[derive(Clone, Debug)]
struct Axis {
    strips_a_unit: f64,
    /// The length of one set.
    words: usize,
    /// Each strip's set, one after another.
    begun: Vec<u64>,
    unfinished: Vec<u64>,
}

impl Strips {
    /// Indexes rectangles on a plane of this `size`. They may reach beyond it.
    pub(super) fn new(size: Point, bounds: Vec<Bounds>) -> Self {
        Self {
            across: Axis::new(size.x, bounds.iter().map(|area| (area.min.x, area.max.x))),
            down: Axis::new(size.y, bounds.iter().map(|area| (area.min.y, area.max.y))),
            bounds,
        }
    }

    /// The indices of the rectangles that meet `area`, in order.
    #[inline]
    pub(super) fn meeting(&self, area: Bounds) -> impl Iterator<Item = usize> {
        let across = self.across.overlapping(area.min.x, area.max.x);
        let down = self.down.overlapping(area.min.y, area.max.y);
        let mut words = across.zip(down).map(|(a, b)| a & b).enumerate();
        let (mut word, mut bits) = (0, 0_u64);
        let near = std::iter::from_fn(move || {
            if bits == 0 {
                (word, bits) = words.find(|&(_, bits)| bits != 0)?;
            }
            let lowest = bits.trailing_zeros() as usize;
            bits &= bits - 1;
            Some(word * BITS + lowest)
        });
        near.filter(move |&index| self.bounds[index].meets(area))
    }
}

impl Axis {
    fn new(length: f64, spans: impl ExactSizeIterator<Item = (f64, f64)>) -> Self {
        let words = spans.len().div_ceil(BITS);
        let mut axis = Self {
            strips_a_unit: STRIPS as f64 / length,
            words,
            begun: vec![0; STRIPS * words],
            unfinished: vec![0; STRIPS * words],
        };
        for (index, (from, to)) in spans.enumerate() {
            let (word, bit) = (index / BITS, 1 << (index % BITS));
            for strip in axis.strip(from - EPSILON)..STRIPS {
                axis.begun[strip * words + word] |= bit;
            }
            for strip in 0..=axis.strip(to + EPSILON) {
                axis.unfinished[strip * words + word] |= bit;
            }
        }
        axis
    }

    #[inline]
    fn strip(&self, at: f64) -> usize {
        // A cast takes anything below 0 to 0.
        usize::from((at * self.strips_a_unit) as u8).min(STRIPS - 1)
    }

    /// The set of the rectangles that share a strip with a span.
    #[inline]
    fn overlapping(&self, from: f64, to: f64) -> impl Iterator<Item = u64> {
        let begun = &self.begun[self.strip(to) * self.words..][..self.words];
        let unfinished = &self.unfinished[self.strip(from) * self.words..][..self.words];
        begun.iter().zip(unfinished).map(|(a, b)| a & b)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_what_a_look_at_everything_finds() {
        let point = |n: usize| Point::new((n * 37 % 141) as f64 - 6.0, (n * 53 % 77) as f64 - 6.0);
        let rectangle = |n: usize| Bounds::from(point(n)).grown((n % 9) as f64);
        for count in [0, 1, 64, 200] {
            let strips = Strips::new(Point::new(128.0, 64.0), (0..count).map(rectangle).collect());
            for area in (300..600).map(rectangle) {
                let meeting = (0..count).filter(|&n| rectangle(n).meets(area));
                assert_eq!(
                    Vec::from_iter(strips.meeting(area)),
                    Vec::from_iter(meeting)
                );
            }
        }
    }
}
