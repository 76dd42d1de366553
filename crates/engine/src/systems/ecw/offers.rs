//! The orders that a person, or random play, can give.

use sandtable_model::systems::ecw::Action;
use sandtable_model::{Degrees, Point, SideIx};

use super::Now;
use crate::decision::{OfferKey, Offers};

pub(super) fn of(side: SideIx, now: Now<'_>) -> Offers<Action> {
    let mut offers = Offers::new("Move your units, then shoot and fight.");
    for (unit, at) in now.field.ready(now.world, side) {
        if now.state.orders[unit].ordered_in == now.field.turn {
            continue;
        }
        let (key, name) = (OfferKey::of_unit(unit, now.world), now.name(unit));
        let order = move |waypoints, face| Action::Move {
            unit,
            waypoints,
            face,
            leave: false,
        };
        let reach = (at, now.stats(unit).allowance.0);
        let march = move |way| order(way, None);
        offers.points(key("move"), format!("Move {name}"), reach, march);
        let turn = move |way: Vec<Point>| {
            let face = way.last().map(|&to| Degrees((to - at).bearing().0.round()));
            order(Vec::new(), face)
        };
        offers.points(key("face"), format!("Turn {name} to face"), reach, turn);
        if now.state.floor.is_at_edge(unit) {
            let (waypoints, face, leave) = (Vec::new(), None, true);
            let action = Action::Move {
                unit,
                waypoints,
                face,
                leave,
            };
            offers.fixed(key("leave"), format!("Take {name} off the field"), action);
        }
        if now.state.orders[unit].standing.is_some() {
            offers.fixed(key("halt"), format!("Halt {name}"), march(Vec::new()));
        }
    }
    offers.fixed(["done"], "End orders", Action::Done(side));
    offers
}
