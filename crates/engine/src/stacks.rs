//! Which units stand together, for the rule systems that are played on hexes or locations.

use sandtable_model::{List, UnitIx, World};

#[derive(Clone, Copy, Debug)]
struct Link<Spot> {
    at: Spot,
    stack: usize,
    below: Option<UnitIx>,
}

/// An index of the units by stack. Its owner numbers the stacks, as a board does its hexes. Each is
/// a linked list, so a move allocates nothing.
#[derive(Clone, Debug)]
pub(crate) struct Stacks<Spot> {
    tops: Vec<Option<UnitIx>>,
    /// `None` for a unit that is off the map.
    links: List<UnitIx, Option<Link<Spot>>>,
}

impl<Spot: Copy> Stacks<Spot> {
    /// With no unit on the map.
    pub(crate) fn new(stacks: usize, world: &World) -> Self {
        Self {
            tops: vec![None; stacks],
            links: vec![None; world.units.len()].into(),
        }
    }

    /// The top unit of a stack, if there is such a stack.
    #[inline]
    pub(crate) fn top(&self, stack: Option<usize>) -> Option<UnitIx> {
        self.tops[stack?]
    }

    /// All its units, from the top down.
    #[inline]
    pub(crate) fn units(&self, stack: Option<usize>) -> impl Iterator<Item = UnitIx> + Clone {
        let mut next = self.top(stack);
        std::iter::from_fn(move || {
            let unit = next?;
            next = self.links[unit].and_then(|link| link.below);
            Some(unit)
        })
    }

    /// Takes a unit off the map, and says where it stood.
    pub(crate) fn lift(&mut self, unit: UnitIx) -> Option<Spot> {
        let Link { at, stack, below } = self.links[unit].take()?;
        *self.slot(stack, |other| other != unit) = below;
        Some(at)
    }

    /// Puts a unit that is off the map in a stack, beneath the run of units that `stays_above`.
    pub(crate) fn put(
        &mut self,
        unit: UnitIx,
        at: Spot,
        stack: Option<usize>,
        stays_above: impl Fn(UnitIx) -> bool,
    ) {
        if let Some(stack) = stack {
            let below = self.slot(stack, stays_above).replace(unit);
            self.links[unit] = Some(Link { at, stack, below });
        }
    }

    /// The link that follows the run of units, from the top of a stack, that are `passed`.
    fn slot(&mut self, stack: usize, passed: impl Fn(UnitIx) -> bool) -> &mut Option<UnitIx> {
        let above = self
            .units(Some(stack))
            .take_while(|&unit| passed(unit))
            .last();
        match above.and_then(|above| self.links[above].as_mut()) {
            Some(link) => &mut link.below,
            None => &mut self.tops[stack],
        }
    }
}
