//! What an army's axis and offensives tell it to do.
//!
//! In an offensive it goes forward along its axis, and then makes for the targets. Otherwise it
//! holds the foremost point of its axis that is safe. A raider on the part that it has left behind
//! does not call it back.

use sandtable_model::systems::asoc::{ArmyIx, Role};
use sandtable_model::{Aim, Hex, Intent, Stance};

use super::aims::Mass;
use crate::systems::asoc::view::View;

/// How near to a point of the axis the enemy's troops must be to bear on it, in hexes.
const LOOKOUT: u32 = 3;

pub(crate) fn standing_orders(army: ArmyIx, view: View<'_>) -> Option<Intent> {
    let own = Mass::of(army, view.troops_of(army), view)?;
    let (stance, hex) = (in_offensive(own, view).map(|hex| (Stance::Attack, hex)))
        .or_else(|| on_axis(own, view))?;
    let objective = view.cell(hex).objectives.first();
    Some(Intent::new(
        stance,
        objective.map_or(Aim::At(hex.into()), |&objective| Aim::Objective(objective)),
    ))
}

/// The index of the point of its axis that an army is nearest to: the rearmost, if several are.
fn nearest_point(own: Mass, view: View<'_>) -> usize {
    let axis = &view.setup.armies[own.army].axis;
    let nearest = (0..axis.len()).min_by_key(|&index| view.distance(own.centre, axis[index]));
    nearest.unwrap_or(0)
}

fn in_offensive(own: Mass, view: View<'_>) -> Option<Hex> {
    let army = &view.setup.armies[own.army];
    let running = army
        .offensives
        .iter()
        .find(|&&plan| view.open.offensives[plan].is_running)?;
    let is_ahead = |hex: &Hex| view.cell(*hex).owner != Some(army.side);
    // A point of the axis is left behind once the army is nearer than it to the next.
    let is_passed = |index: usize| {
        let next = army.axis.get(index + 1);
        next.is_some_and(|&next| {
            view.distance(own.centre, next) < view.distance(army.axis[index], next)
        })
    };
    let on_axis = army
        .axis
        .iter()
        .enumerate()
        .skip(nearest_point(own, view))
        .find(|&(index, hex)| is_ahead(hex) && !is_passed(index));
    let targets = view.setup.offensives[*running]
        .targets
        .iter()
        .copied()
        .filter(is_ahead);
    (on_axis.map(|(_, &hex)| hex))
        .or_else(|| targets.min_by_key(|&hex| view.nearness(own.centre, hex)))
}

/// Goes up the axis from the last of its side's points that the army has reached, hex by hex, until
/// it comes to the enemy. A point beyond the side's own ground is taken if no enemy is near it.
fn on_axis(own: Mass, view: View<'_>) -> Option<(Stance, Hex)> {
    let (axis, side) = (&view.setup.armies[own.army].axis, own.side);
    let enemy_weight = |hex, within| -> f64 {
        let hexes = view
            .board
            .layout
            .within(hex, within)
            .filter(|&hex| view.cell(hex).enemy(side).holders > 0);
        let units = hexes.flat_map(|hex| view.holders(hex, view.world.side_after(side)));
        let troops = units.filter(|&unit| view.stats(unit).role == Role::Troops);
        troops.map(|unit| view.weight_of(unit)).sum()
    };
    let reached = axis.get(..=nearest_point(own, view))?;
    let Some(start) = reached
        .iter()
        .rposition(|&hex| view.cell(hex).owner == Some(side))
    else {
        return Some((Stance::Attack, axis[0]));
    };
    let mut held = axis[start];
    for &next in &axis[start + 1..] {
        let way = Vec::from_iter(view.straight(held, next));
        let is_barred = |&hex: &Hex| {
            let cell = view.cell(hex).enemy(side);
            cell.holders > 0 || (cell.neighbours > 0 && 4.0 * enemy_weight(hex, 1) >= own.weight)
        };
        let is_ours = view.cell(next).owner == Some(side);
        let stop = way.iter().skip(1).position(is_barred);
        if stop.is_none() && is_ours {
            held = next;
        } else if stop.is_none()
            && view.cell(next).enemy(side).holders == 0
            && enemy_weight(next, LOOKOUT) == 0.0
        {
            return Some((Stance::Attack, next));
        } else {
            // It gives up no ground that it need not, and takes none that it must fight for.
            let way = &way[..stop.map_or(way.len(), |stop| stop + 1)];
            let ours = way.iter().take_while(|&&hex| view.is_passable(hex, side));
            let furthest = ours
                .filter(|&&hex| view.cell(hex).owner == Some(side))
                .last();
            return Some((Stance::Defend, furthest.copied().unwrap_or(held)));
        }
    }
    Some((Stance::Defend, held))
}
