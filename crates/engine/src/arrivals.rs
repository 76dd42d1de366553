//! Units that come on and leave as a turn opens, and where a formation finds room.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use sandtable_model::board::Segment;
use sandtable_model::{
    AnyBoard, Base, FormationIx, Hex, Point, Position, TerrainKind, TypeIx, Unit, UnitIx, World,
};

use crate::Presence;
use crate::common::Common;
use crate::play::{Now, Play};
use crate::sequence::{Sequence, SpotOf};

/// The most places that are tried round one entry.
const MOST_PLACES: usize = 100_000;
/// The distance between the centres of units that come on together, in bases.
const SPACING: Point = Point::new(1.1, 1.5);

impl<R: Sequence> Play<'_, R> {
    /// Withdraws the units whose time to leave has come, and then brings on those that are due, side
    /// by side in the order of play. It returns those that find no room, and must wait.
    ///
    /// `place` says where a unit that is due at a spot can come on.
    pub(crate) fn come_and_go(
        &mut self,
        mut place: impl FnMut(Now<'_, R>, UnitIx, SpotOf<R>) -> Option<SpotOf<R>>,
    ) -> Vec<UnitIx> {
        let (world, turn) = (self.world, self.turn());
        let mut due = Vec::new();
        for (unit, listed) in world.units.iter_enumerated() {
            let (presence, events) = (self.field().units[unit].presence, &self.field().events);
            if listed.has_left_by(turn)
                || listed
                    .leaves_on
                    .is_some_and(|event| events.has_happened(event))
            {
                if matches!(presence, Presence::OnMap | Presence::OffMap) {
                    self.emit_common(Common::Withdrawn { unit });
                }
            } else if let Some(arrival) = listed.arrives
                && presence == Presence::OffMap
                && (arrival.turn.is_some_and(|due| due <= turn)
                    || arrival
                        .event
                        .is_some_and(|event| events.has_happened(event)))
            {
                due.push((unit, arrival.at));
            }
        }
        due.sort_by_key(|&(unit, _)| self.order_of_play(unit));
        let (mut room, mut waiting) = (Room::default(), Vec::new());
        for (unit, entry) in due {
            let found = room.find(unit, self.now(), &mut place);
            waiting.extend(found.is_none().then_some(unit));
            self.emit_common(match found {
                Some(at) => Common::Arrived { unit, at },
                None => Common::ArrivalBlocked { unit, at: entry },
            });
        }
        waiting
    }

    /// A key that sorts units by when their sides play in a turn.
    pub(crate) fn order_of_play(&self, unit: UnitIx) -> impl Ord + use<R> {
        let side = self.world.units[unit].side;
        (side < self.world.first, side)
    }
}

/// The search for room among the arrivals of one moment. A place that one unit found full is not
/// tried again for the next of its kind.
#[derive(Default)]
pub(crate) struct Room(BTreeMap<(FormationIx, TypeIx), Surroundings>);

impl Room {
    /// Where a unit that is due comes on, if it can. `place` is as for [`Play::come_and_go`].
    pub(crate) fn find<R: Sequence>(
        &mut self,
        unit: UnitIx,
        now: Now<'_, R>,
        mut place: impl FnMut(Now<'_, R>, UnitIx, SpotOf<R>) -> Option<SpotOf<R>>,
    ) -> Option<Position> {
        let (world, listed) = (now.world, &now.world.units[unit]);
        let arrival = listed.arrives?;
        let is_open = |at: &Position| world.closed_at(*at, listed.side, now.field.turn).is_none();
        let mut place =
            |at: Position| Some(place(now, unit, at.try_into().ok()?)?.into()).filter(is_open);
        let floor = R::floor(now.state);
        let fitted = (listed.footprint(arrival.at)).map(|base| base.fitted(world.board.size()));
        let entry = fitted.map_or(arrival.at, |base| base.centre.into());
        let Some(formation) = arrival.with.filter(|_| is_open(&arrival.at)) else {
            let at = place(entry).filter(|_| is_open(&arrival.at))?;
            let (Some(floor), Some(base), AnyBoard::Table(table)) = (floor, fitted, &world.board)
            else {
                return Some(at);
            };
            let closed = || world.closed_regions(listed.side, now.field.turn);
            let from = world.board.centre(arrival.at);
            let can_get_to = |to| table.first_wall(Segment(from, to), closed()).is_none();
            let room = floor.room_near(unit, base, base.ahead * -1.0, can_get_to)?;
            return place(room.centre.into());
        };
        let has_room = |at| {
            (floor.zip(listed.footprint(at))).is_none_or(|(floor, base)| floor.has_room(unit, base))
        };
        let round = self.0.entry((formation, listed.unit_type));
        let round = round.or_insert_with(|| Surroundings::of(entry, listed));
        loop {
            let at = round.nearest()?;
            if has_room(at) && place(at) == Some(at) {
                return Some(at);
            }
            round.pass_over(world, &is_open);
        }
    }
}

/// A hex or, on a table, so many places to the right of an entry and ahead of it.
type Node = [i32; 2];

/// The places round an entry that a way leads to, nearest first.
struct Surroundings {
    entry: Position,
    /// On a table, the steps to the next place on the right and ahead.
    steps: [Point; 2],
    /// Each with the bits of its distance, which sort as the distance does.
    frontier: BinaryHeap<Reverse<(u64, Node)>>,
    met: BTreeSet<Node>,
}

impl Surroundings {
    fn of(entry: Position, unit: &Unit) -> Self {
        let ahead = Point::toward(unit.facing);
        let steps = |base: Base| {
            [
                ahead.right() * (base.width * SPACING.x),
                ahead * (base.depth * SPACING.y),
            ]
        };
        let first = Hex::try_from(entry).map_or([0, 0], Into::into);
        Self {
            entry,
            steps: unit.base.map(steps).unwrap_or_default(),
            frontier: [Reverse((0, first))].into(),
            met: [first].into(),
        }
    }

    fn position(&self, node: Node) -> Position {
        match self.entry {
            Position::Point(entry) => {
                let [right, ahead] = [0, 1].map(|axis| self.steps[axis] * f64::from(node[axis]));
                (entry + right + ahead).rounded(0.001).into()
            }
            Position::Hex(_) => Hex::from(node).into(),
            Position::Location(_) => self.entry,
        }
    }

    fn nearest(&self) -> Option<Position> {
        let &Reverse((_, node)) = self
            .frontier
            .peek()
            .filter(|_| self.met.len() < MOST_PLACES)?;
        Some(self.position(node))
    }

    /// Gives up the nearest place, and goes on to those next to it.
    fn pass_over(&mut self, world: &World, is_open: &dyn Fn(&Position) -> bool) {
        let Some(Reverse((_, node @ [x, y]))) = self.frontier.pop() else {
            return;
        };
        let centre = |node| world.board.centre(self.position(node));
        let next: Vec<Node> = match &world.board {
            AnyBoard::Hex(map) => (map.steps(node.into()))
                .filter(|step| world.terrain[step.terrain].kind != TerrainKind::Blocking)
                .map(|step| step.to.into())
                .collect(),
            AnyBoard::Table(table) => [[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]]
                .into_iter()
                .filter(|&next| {
                    table.holds(centre(next))
                        && table
                            .first_wall(Segment(centre(node), centre(next)), [])
                            .is_none()
                })
                .collect(),
            AnyBoard::Locations(_) => Vec::new(),
        };
        let distance = |node| centre(node).distance(world.board.centre(self.entry));
        let next = next
            .into_iter()
            .filter(|&next| is_open(&self.position(next)));
        let next =
            Vec::from_iter(next.map(|next| (((distance(next) * 1e3).round()).to_bits(), next)));
        for (distance, node) in next {
            if self.met.insert(node) {
                self.frontier.push(Reverse((distance, node)));
            }
        }
    }
}
