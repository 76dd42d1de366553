//! Planned orders for units that are not there to obey them.

use sandtable_model::paths::{FORCES, ORDERS, RULES, SCENARIO};
use sandtable_model::{KeyPath, Linked, Problem, Problems, System, Turn, Unit, UnitIx};

use super::absentees::{Absentees, given_what_brings_on};
use crate::codes;

/// The first turn in which a unit is on the map by its own entry, if it ever is.
pub(crate) fn first_turn(unit: &Unit) -> Option<Turn> {
    let arrival = unit
        .arrives
        .map(|arrival| arrival.turn.unwrap_or(Turn::FIRST));
    unit.at.map(|_| Turn::FIRST).or(arrival)
}

/// A warning about `key` of the order at `index`, worked out from the rules and the unit's entry.
pub(crate) fn futile(index: usize, key: &str, unit: &Unit, message: String) -> Problem {
    let path = ORDERS.orders.path().index(index).key(key);
    let futile = codes::FUTILE_ORDER.at(path, message);
    let futile = futile.given(RULES.path());
    futile.given(FORCES.units.key(&unit.id))
}

/// The key of an order that can never be obeyed, the message and the help.
pub(crate) type Futility = (&'static str, String, &'static str);

/// Warns of each order that `judge` finds futile, from the rules, the forces and `own_file`.
pub(crate) fn report_futile<S: System>(
    scenario: &Linked<S>,
    own_file: &KeyPath,
    judge: impl Fn(&S::Action) -> Option<Futility>,
    problems: &mut Problems,
) {
    for order in &scenario.orders {
        if let Some((key, message, help)) = judge(&order.action) {
            let path = ORDERS.orders.path().index(order.index);
            let futile = codes::FUTILE_ORDER
                .at(path.key(key), message)
                .given(path)
                .given(own_file.clone())
                .given(SCENARIO.path())
                .given(FORCES.path())
                .given(RULES.path());
            problems.report(futile.help(help));
        }
    }
}

/// `earliest` gives the first turn in which a unit could take an order, if it ever could.
pub(crate) fn for_absent_units<S: System>(
    scenario: &Linked<S>,
    earliest: impl Fn(UnitIx) -> Option<Turn>,
    absentees: &Absentees,
    problems: &mut Problems,
) {
    let world = &scenario.world;
    for order in &scenario.orders {
        let keys = S::write_order(&order.action, scenario);
        let Some(ix) = keys
            .get("unit")
            .and_then(|id| world.unit_named(id.as_str()?))
        else {
            continue;
        };
        let (unit, turn) = (&world.units[ix], order.turn);
        let cause = absentees.get(&ix);
        let (why, help) = match (earliest(ix).filter(|_| cause.is_none()), unit.leaves) {
            (None, _) => ("is never on the map".into(), "bring it into play"),
            (Some(first), _) if turn < first => (
                format!("does not arrive until turn {first}"),
                "give the order a later `turn`",
            ),
            (_, Some(leaves)) if turn >= leaves => (
                format!("leaves at the start of turn {leaves}"),
                "give the order an earlier `turn`",
            ),
            _ => continue,
        };
        let message = format!("`{}` cannot obey in turn {turn}: it {why}", unit.id);
        let absent = futile(order.index, "unit", unit, message);
        let absent = given_what_brings_on(absent.given(ORDERS.orders.path().index(order.index)));
        let explain = |absent: Problem, cause: &KeyPath| absent.related(cause.clone(), "the cause");
        problems.report(cause.into_iter().fold(absent, explain).help(help));
    }
}
