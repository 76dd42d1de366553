//! Units that cannot do what their designer seems to expect of them.

use sandtable_model::paths::{FORCES, MAP, RULES};
use sandtable_model::systems::bts::{Action, Bts, Role};
use sandtable_model::{Board, Code, Linked, Position, Problems};

use crate::checks::orders::futile;
use crate::checks::reach::Start;

pub(super) const STRANDED_UNIT: Code = Code::warning("stranded-unit");

/// Warns of each unit that has an allowance but can pay for no step from its first hex.
pub(super) fn stranded(scenario: &Linked<Bts>, problems: &mut Problems) {
    let (world, board) = (&scenario.world, &scenario.board);
    for (unit, stats) in world.units.iter().zip(&scenario.stats) {
        let Some(Position::Hex(hex)) = Start::of(unit, world).map(|start| start.at) else {
            continue;
        };
        let steps = board.steps(hex);
        let mut costs = steps.filter_map(|step| scenario.rules.step_cost(step, stats.mobility()));
        if stats.allowance.0 == 0 || costs.any(|cost| cost <= stats.allowance) {
            continue;
        }
        let (id, hex, allowance) = (&unit.id, board.describe(hex), stats.allowance);
        let message = format!(
            "`{id}` can never leave {hex}: every step is barred or costs more than its move of \
             {allowance}"
        );
        let key = if unit.at.is_some() { "at" } else { "arrives" };
        let warning = STRANDED_UNIT.at(FORCES.units.key(id).key(key), message);
        let warning = warning
            .given(FORCES.units.key(id))
            .given(RULES.path())
            .given(MAP.path());
        problems.report(warning.help("move it, or write `move = 0` if it is meant to stay"));
    }
}

/// Warns of each order that would be refused whatever happened before it.
pub(super) fn futile_orders(scenario: &Linked<Bts>, problems: &mut Problems) {
    let stats = &scenario.stats;
    for order in &scenario.orders {
        let (unit, verb, value) = match order.action {
            Action::Move { unit, .. } if stats[unit].allowance.0 == 0 => (unit, "move", "move"),
            Action::Overrun { unit, .. } if stats[unit].allowance.0 == 0 => {
                (unit, "overrun", "move")
            }
            Action::Overrun { unit, .. } if stats[unit].attack == 0.0 => {
                (unit, "overrun", "attack")
            }
            Action::Plan { unit, role, .. } => match role {
                Role::Attack if stats[unit].attack == 0.0 => (unit, "attack", "attack"),
                Role::Bombard if !stats[unit].can_bombard() => (unit, "bombard", "bombard"),
                _ => continue,
            },
            Action::Entrench(unit) if scenario.rules.entrenchment.levels == 0 => {
                let unit = &scenario.world.units[unit];
                let message = format!(
                    "`{}` cannot entrench, since `entrenchment.levels` is 0",
                    unit.id
                );
                let warning = futile(order.index, "entrench", unit, message).on_key();
                problems.report(warning.help("raise it in rules.toml"));
                continue;
            }
            _ => continue,
        };
        let unit = &scenario.world.units[unit];
        let message = format!("`{}` cannot {verb}, since its `{value}` is 0", unit.id);
        let warning = futile(order.index, verb, unit, message).on_key();
        problems.report(warning.help(format!("order another unit, or raise its `{value}`")));
    }
}
