//! The orders that a person, or random play, can give.

use sandtable_model::systems::ecw::Action;
use sandtable_model::{Degrees, Point, SideIx, Unit};

use super::Battle;
use crate::decision::Offers;
use crate::play::Now;

pub(super) fn of(side: SideIx, now: Now<'_, Battle>) -> Offers<Action> {
    let mut offers = Offers::new("Move your units, then shoot and fight.");
    for (unit, at) in now.field.of_side(now.world, side) {
        if now.state.orders[unit].ordered_in == now.field.turn {
            continue;
        }
        let Unit { id, name, .. } = &now.world.units[unit];
        let order = move |waypoints, face| Action::Move {
            unit,
            waypoints,
            face,
        };
        let reach = (at, now.scenario.stats[unit].allowance.0);
        offers.points(
            &["move", id],
            format!("Move {name}"),
            Some(unit),
            reach,
            move |way| order(way, None),
        );
        let turn = move |way: Vec<Point>| {
            order(
                Vec::new(),
                way.last().map(|&to| Degrees((to - at).bearing().0.round())),
            )
        };
        offers.points(
            &["face", id],
            format!("Turn {name} to face"),
            Some(unit),
            reach,
            turn,
        );
        if now.state.orders[unit].standing.is_some() {
            offers.fixed(
                &["halt", id],
                format!("Halt {name}"),
                Some(unit),
                order(Vec::new(), None),
            );
        }
    }
    offers.fixed(&["done"], "End orders", None, Action::Done(side));
    offers
}
