//! The rule of stacking at the start of a game on hexes.

use super::{FORCES, Link, Linker, RULES};
use crate::board::HexBoard;
use crate::{Board, Hex, KeyPath, UnitIx, codes};

/// Reports each hex that starts with both sides in it, or with units whose `size` adds up to more
/// than `limit`: once, at the unit that is one too many. `measure` is what sizes are counted in.
pub(crate) fn check_stacks<S: Link<Board = HexBoard>>(
    linker: &mut Linker<'_, S>,
    (limit, measure): (u32, &str),
    size: impl Fn(&S::Stats) -> u32,
) {
    let (units, stats) = (&linker.world.units, linker.stats);
    let place = |unit: UnitIx| KeyPath::from(FORCES.key("units").key(&units[unit].id).key("at"));
    let start = |unit: UnitIx| Some((Hex::try_from(units[unit].at?).ok()?, unit));
    let mut starts: Vec<(Hex, UnitIx)> = units.keys().filter_map(start).collect();
    starts.sort_by_key(|&(hex, _)| i64::from(hex.column) << 32 | i64::from(hex.row));
    for stack in starts.chunk_by(|a, b| a.0 == b.0) {
        let (hex, first) = stack[0];
        let members = || stack.iter().map(|&(_, unit)| unit);
        let mut load = 0;
        let mut fills = |&unit: &UnitIx| {
            load += size(&stats[unit]);
            load > limit
        };
        let enemy = members().find(|&unit| units[unit].side != units[first].side);
        let Some(unit) = enemy.or_else(|| members().find(&mut fills)) else {
            continue;
        };
        let (id, hex) = (&units[unit].id, linker.board.describe(hex));
        let mut fault = if enemy.is_some() {
            let other = &units[first].id;
            let message = format!("`{id}` starts in {hex} with its enemy `{other}`");
            let mixed = codes::OVERSTACKED.at(place(unit), message);
            mixed.help("move one of them to another hex")
        } else {
            let total: u32 = members().map(|unit| size(&stats[unit])).sum();
            let message = format!("{hex} holds {total} {measure}, and the limit is {limit}");
            codes::OVERSTACKED
                .at(place(unit), message)
                .given(RULES.key("movement").key("stacking"))
                .given(RULES.key("types"))
                .help("move a unit to another hex, or raise `movement.stacking` in rules.toml")
        };
        if unit != first {
            fault = fault.related(place(first), "in the same hex");
        }
        linker.problems.report(fault);
    }
}
