//! Tells the rows that stand for no unit or formation: totals, footnotes and rules.

use sandtable_model::paths::UNIT;

use super::Role;
use crate::names::{folded, squeezed};

/// What a row that sums the others starts with.
const TOTALS: [&str; 15] = [
    "total",
    "totals",
    "subtotal",
    "grandtotal",
    "sum",
    "totale",
    "totali",
    "subtotale",
    "totaux",
    "soustotal",
    "totaal",
    "summe",
    "zwischensumme",
    "gesamt",
    "insgesamt",
];

/// Why a row is passed over, if it is.
pub(super) fn reason_to_skip(row: &[&str], roles: &[Role], is_own: bool) -> Option<&'static str> {
    let cells = || {
        row.iter()
            .zip(roles)
            .filter(|(cell, _)| !cell.trim().is_empty())
    };
    let Some((first, role)) = cells().next() else {
        return Some("blank but for hidden columns");
    };
    let is_figure = |(cell, _): (&&str, _)| !cell.chars().any(char::is_alphabetic);
    let is_lone = cells().count() == 1 && roles.len() > 1;
    if !cells().any(|(_, role)| role.is_used()) {
        Some("blank in the columns that are used")
    } else if TOTALS.contains(&&*squeezed(first)) && cells().skip(1).all(is_figure)
        || !is_own && is_subtotal(row, roles)
    {
        Some("a total")
    } else if is_lone && is_remark(first, role) {
        Some("a remark")
    } else {
        None
    }
}

/// Whether a row ends in a label such as "Subtotal", "A total" or "Total Parliament", and
/// figures. The "Total Eclipse Troop" has a type after its name, or else too many words.
fn is_subtotal(row: &[&str], roles: &[Role]) -> bool {
    let has_letters = |cell: &&str| cell.chars().any(char::is_alphabetic);
    let Some(column) = row.iter().rposition(has_letters) else {
        return false;
    };
    let is_type = |role: &Role| matches!(role, Role::Field(name) if name == UNIT.unit_type);
    let is_total = |word: &str| word != "sum" && TOTALS.contains(&&*squeezed(word));
    let label = folded(row[column]);
    let is_label = match label.split(' ').collect::<Vec<_>>()[..] {
        ["sum"] => true,
        [.., last] if is_total(last) => true,
        [first, _] | [first, "for" | "of", ..] | ["sub" | "grand", first, ..]
            if is_total(first) =>
        {
            true
        }
        [first, ..] => is_total(first) && roles[column + 1..].iter().any(is_type),
        [] => false,
    };
    let mut figures = row[column + 1..].iter();
    is_label
        && matches!(roles[column], Role::Name | Role::Level(_) | Role::Side)
        && figures.any(|cell| cell.contains(|c: char| c.is_ascii_digit()))
}

/// Whether a cell that is alone in its row is a comment, a footnote or a rule across the page.
fn is_remark(cell: &str, role: &Role) -> bool {
    let names_something = matches!(role, Role::Name | Role::Level(_) | Role::Side);
    cell.starts_with(['#', '*'])
        || cell.contains(": ")
        || !cell.contains(char::is_alphanumeric)
        || (!names_something && cell.contains(char::is_alphabetic))
}
