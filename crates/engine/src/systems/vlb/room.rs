//! Solid bases. Troops on the move pass through their friends, but none comes to rest on another
//! base or over the table's edge.

use sandtable_model::UnitIx;
use sandtable_model::board::{Feature, Footprint, Segment};

use super::sight::is_within;
use super::{Battle, Play, What};
use crate::table::Obstacle;

impl Battle {
    /// Has a unit that has just stopped or turned, and has no room, take the nearest ground that has.
    /// That is never so near an enemy as to bring on a test or a melee. A garrison keeps its
    /// walls: others make room for it, and for another garrison it leaves them only if they are full.
    pub(super) fn make_room(&mut self, unit: UnitIx, play: &mut Play<'_>) {
        let (now, floor) = (play.now(), &play.state().floor);
        let Some(base) = floor.base(unit) else {
            return;
        };
        let is_garrison = |unit: UnitIx| now.state.troops[unit].garrisons.is_some();
        let gives_way_to = |obstacle: &Obstacle| {
            !is_garrison(unit) || matches!(*obstacle, Obstacle::Base(other) if is_garrison(other))
        };
        let (firm, yielding): (Vec<_>, Vec<_>) =
            floor.obstacles(unit, base).partition(gives_way_to);
        if let Some(&obstacle) = firm.first() {
            self.step_aside((unit, base), obstacle, play);
        }
        for obstacle in yielding {
            if let Obstacle::Base(other) = obstacle {
                self.make_room(other, play);
            }
        }
    }

    fn step_aside(
        &mut self,
        (unit, base): (UnitIx, Footprint),
        obstacle: Obstacle,
        play: &mut Play<'_>,
    ) {
        let (now, floor) = (play.now(), &play.state().floor);
        let rules = now.rules();
        let is_allowed = |to| {
            let closed = now.world.closed_regions(now.side_of(unit), now.field.turn);
            let mut foes = self.watch.lookouts[unit].foes.iter();
            let way = Segment(base.centre, to);
            let delays = |(_, line): &(f64, &Feature)| rules.terrain[line.terrain].delay.0 > 0.0;
            now.board().first_wall(way, closed).is_none()
                && !now.board().obstacles(way).iter().any(delays)
                && foes.all(|foe| {
                    let limit = foe
                        .engagement
                        .map_or(rules.morale.distance, |_| rules.melee.distance);
                    !is_within(self.position(foe.unit, play.now()).distance(to), limit.0)
                })
        };
        let behind = base.ahead * -1.0;
        let within_walls = now.state.troops[unit].garrisons.and_then(|feature| {
            let is_within = |to| now.board().features[feature].holds(to) && is_allowed(to);
            floor.room_near(unit, base, behind, is_within)
        });
        if let Some(room) = within_walls.or_else(|| floor.room_near(unit, base, behind, is_allowed))
        {
            self.emit(
                play,
                What::MadeRoom(unit, [base.centre, room.centre], obstacle),
            );
            self.unsettle(unit);
        }
    }
}
