//! What the editor shows of ECW: each side's standing orders.

use super::Now;
use crate::{Content, Snapshot};

pub(super) fn show(now: Now<'_>, snapshot: &mut Snapshot) {
    for (side, listed) in now.world.sides.iter_enumerated() {
        let orders = now.field.of_side(now.world, side).filter_map(|(unit, _)| {
            let goal = now.state.orders[unit].goal()?;
            Some((now.name(unit).to_owned(), format!("to {goal}")))
        });
        let orders: Vec<_> = orders.collect();
        if !orders.is_empty() {
            let title = format!("Standing orders: {}", listed.name);
            snapshot.add_panel(title, Some(side), Content::Facts(orders));
        }
    }
}
