//! What the editor shows of ECW: each side's standing orders.

use super::Battle;
use crate::play::Now;
use crate::{Content, Panel, Snapshot};

pub(super) fn show(now: Now<'_, Battle>, snapshot: &mut Snapshot) {
    let rows = now.field.on_map().filter_map(|(unit, _)| {
        let goal = now.state.orders[unit].standing.as_ref()?.waypoints.last()?;
        Some((
            now.world.units[unit].side,
            now.world.units[unit].name.clone(),
            goal.to_string(),
        ))
    });
    let rows: Vec<_> = rows.collect();
    for (side, listed) in now.world.sides.iter_enumerated() {
        let own = rows.iter().filter(|row| row.0 == side);
        let facts: Vec<_> = own
            .map(|(_, name, goal)| (name.clone(), format!("to {goal}")))
            .collect();
        snapshot.panels.extend((!facts.is_empty()).then(|| Panel {
            title: format!("Standing orders: {}", listed.name),
            secret_to: Some(side),
            content: Content::Facts(facts),
        }));
    }
}
