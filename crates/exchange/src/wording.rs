//! Counts and lists, as reports and errors give them.

use std::fmt::Display;

/// The most items that one list spells out.
const LISTED: usize = 12;

/// `1 unit`, `1,924 units`.
pub(crate) fn counted(number: usize, noun: &str) -> String {
    let mut digits = number.to_string();
    for at in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(at, ',');
    }
    sandtable_model::counted(digits, noun)
}

/// The first items, and how many more there are.
pub(crate) fn listed(items: &[impl Display], between: &str) -> String {
    let mut shown: Vec<_> = items.iter().take(LISTED).map(ToString::to_string).collect();
    if items.len() > LISTED {
        shown.push(format!("and {} more", items.len() - LISTED));
    }
    shown.join(between)
}
