//! Where units and generals can go.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use sandtable_model::systems::twtud::GeneralIx;
use sandtable_model::{LocationIx, SideIx, TerrainKind, UnitIx};

use super::Now;

/// The locations within some links of a start, each with the one that it is reached from.
pub(super) struct Reach {
    start: LocationIx,
    reached_from: BTreeMap<LocationIx, LocationIx>,
}

impl Reach {
    pub(super) fn locations(&self) -> impl Iterator<Item = LocationIx> {
        self.reached_from.keys().copied()
    }

    /// The shortest way to a location, from the start.
    pub(super) fn path(&self, to: LocationIx) -> Option<Vec<LocationIx>> {
        let back = std::iter::successors(Some(to), |at| self.reached_from.get(at).copied());
        let mut path: Vec<_> = back.collect();
        path.reverse();
        (to != self.start && path[0] == self.start).then_some(path)
    }
}

impl<'a> Now<'a> {
    pub(super) fn links(self, at: LocationIx) -> impl Iterator<Item = LocationIx> + use<'a> {
        self.board().locations[at].links.iter().copied()
    }

    /// The last word between locations that are as good as each other.
    pub(super) fn lot(self, at: LocationIx) -> u64 {
        self.field.place_order.rank_of_location(at)
    }

    /// Whether neither terrain nor a closed region keeps `side` out.
    pub(super) fn is_open(self, at: LocationIx, side: SideIx) -> bool {
        let terrain = self.board().locations[at].terrain;
        terrain.is_none_or(|terrain| self.world.terrain[terrain].kind != TerrainKind::Blocking)
            && !self.is_closed(at, side)
    }

    fn search(
        self,
        start: LocationIx,
        links: u32,
        may_step: impl Fn(LocationIx, LocationIx) -> bool,
    ) -> Reach {
        let mut reached_from = BTreeMap::new();
        let mut edge = vec![start];
        for _ in 0..links {
            edge.sort_unstable_by_key(|&at| self.lot(at));
            for from in std::mem::take(&mut edge) {
                for to in self.links(from) {
                    if to != start && !reached_from.contains_key(&to) && may_step(from, to) {
                        reached_from.insert(to, from);
                        edge.push(to);
                    }
                }
            }
        }
        Reach {
            start,
            reached_from,
        }
    }

    pub(super) fn is_mobile(self, unit: UnitIx) -> bool {
        self.stats(unit).allowance > 0 && !self.state.troops[unit].is_deployed
    }

    /// Where one move takes a unit at `start`. It stops on meeting the enemy, and it breaks off
    /// from him only to a location that he is not at.
    pub(super) fn marches(self, unit: UnitIx, start: LocationIx) -> Reach {
        let side = self.side_of(unit);
        let links = u32::from(self.is_mobile(unit)) * self.stats(unit).allowance;
        self.search(start, links, |from, to| {
            self.is_open(to, side)
                && (!self.has_enemy(from, side) || (from == start && !self.has_enemy(to, side)))
        })
    }

    /// Whether a general of `side` would not be alone with the enemy at a location.
    pub(super) fn is_safe(self, at: LocationIx, side: SideIx) -> bool {
        self.has_units(at, side) || !self.has_enemy(at, side)
    }

    /// Where one action takes a general.
    pub(super) fn rides(self, general: GeneralIx) -> Reach {
        let (side, from) = (self.general(general).side, self.state.leaders[general].at);
        let may_step = |_, to| self.is_open(to, side) && self.is_safe(to, side);
        self.search(from, self.rules().command.ride, may_step)
    }

    /// Whether an order carries from one location to another.
    pub(super) fn is_in_range(self, from: LocationIx, to: LocationIx) -> bool {
        let range = self.rules().command.range;
        let links = &self.board().locations[from].links;
        let reach = || self.search(from, range, |_, _| true).reached_from;
        from == to
            || (range >= 1 && links.binary_search(&to).is_ok())
            || (range >= 2 && reach().contains_key(&to))
    }

    /// The linked locations that `side` can fall back to: those with no enemy.
    pub(super) fn refuges(
        self,
        from: LocationIx,
        side: SideIx,
    ) -> impl Iterator<Item = LocationIx> + use<'a> {
        self.links(from)
            .filter(move |&to| self.is_open(to, side) && !self.has_enemy(to, side))
    }

    /// Where a unit falls back to: the way it came, or else to most friends, or else anywhere it can.
    /// The side that was there first goes the way that the enemy came only if there is no other.
    pub(super) fn line_of_retreat(self, unit: UnitIx) -> Option<LocationIx> {
        let (side, at) = (
            self.side_of(unit),
            self.place_of(unit).filter(|_| self.is_mobile(unit))?,
        );
        let came_from = |unit: UnitIx| self.state.troops[unit].came_from;
        let is_enemys_way = |to| {
            let mut enemies = self.stack(at, self.world.side_after(side));
            self.was_first(at, side) && enemies.any(|enemy| came_from(enemy) == Some(to))
        };
        let refuges = self.refuges(at, side);
        refuges.min_by_key(|&to| {
            (
                is_enemys_way(to),
                Some(to) != came_from(unit),
                Reverse(self.stack(to, side).count()),
                self.lot(to),
            )
        })
    }
}
