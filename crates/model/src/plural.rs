//! English plurals, for every message, log and label.

use std::fmt::Display;

/// "1 unit", "2 hexes", "3 men".
pub fn counted(number: impl Display, noun: &str) -> String {
    let number = number.to_string();
    match noun {
        _ if number == "1" => format!("1 {noun}"),
        "man" => format!("{number} men"),
        _ if noun.ends_with(['s', 'x']) => format!("{number} {noun}es"),
        _ => format!("{number} {noun}s"),
    }
}
