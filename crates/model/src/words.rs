//! Keys, choices and units of measure as people write them.

use crate::paths::{SCENARIO, UNIT};

/// The words that say nothing to a designer, and what does.
const JARGON: [(&str, &str); 4] = [
    ("odd-q", "flat, odd low"),
    ("even-q", "flat, even low"),
    ("odd-r", "pointed, odd right"),
    ("even-r", "pointed, even right"),
];

/// A key, or one of the words that a value may be: `in_hq_range` gives "in HQ range".
pub fn spelt(word: &str) -> String {
    if let Some((_, plain)) = JARGON.into_iter().find(|&(jargon, _)| jargon == word) {
        return plain.to_owned();
    }
    let spelt = |word: &str| match word {
        "hq" | "ghq" | "mp" | "sp" | "zoc" => word.to_uppercase(),
        "defense" => "defence".to_owned(),
        "motorized" => "motorised".to_owned(),
        _ => word.replace("color", "colour"),
    };
    Vec::from_iter(word.split(['_', '-']).map(spelt)).join(" ")
}

/// A key before its value, without the unit that it may end in.
pub fn of_key(key: &str) -> String {
    let bare = ["_percent", "_cm"]
        .iter()
        .find_map(|unit| key.strip_suffix(unit));
    spelt(bare.unwrap_or(key))
}

/// A key that stands alone, where the shortest need more words.
pub fn label(key: &str) -> String {
    let fuller = [
        (SCENARIO.allow.name, "allowed warnings"),
        (SCENARIO.first.name, "first side"),
        (UNIT.sidc, "symbol code"),
        (UNIT.at, "position"),
    ];
    let fuller = fuller.into_iter().find(|(short, _)| *short == key);
    of_key(fuller.map_or(key, |(_, words)| words))
}

/// What one entry or item under a key is called: `sides` gives "side".
pub fn singular(key: &str) -> String {
    let plural = key.replace('_', " ");
    match plural.strip_suffix("ies") {
        Some(stem) => format!("{stem}y"),
        None => plural.strip_suffix('s').unwrap_or(&plural).to_owned(),
    }
}

/// The same text with a capital first letter.
pub fn capitalised(text: &str) -> String {
    let first = text.chars().next().map_or(0, char::len_utf8);
    text[..first].to_uppercase() + &text[first..]
}

/// A number and its unit: "4 cm", "turn 3".
pub fn with_unit(number: f64, unit: &str) -> String {
    match unit {
        "turn" | "box" => format!("{unit} {number}"),
        _ => format!("{number}{}", unit_after(unit, number)),
    }
}

/// What follows a number to give its unit.
pub fn unit_after(unit: &str, number: f64) -> String {
    match unit {
        "" | "%" | "°" => unit.to_owned(),
        // The number of a turn or a box is not a count of them.
        "turn" | "box" => String::new(),
        _ if number.abs() == 1.0 => {
            let odd = [
                ("hexes", "hex"),
                ("boxes", "box"),
                ("losses", "loss"),
                ("men", "man"),
                ("dice", "die"),
            ];
            let one = |word: &str| match odd.iter().find(|(many, _)| *many == word) {
                Some((_, one)) => (*one).to_owned(),
                None => word
                    .strip_suffix('s')
                    .filter(|one| one.len() > 2)
                    .unwrap_or(word)
                    .to_owned(),
            };
            match unit {
                "on the dice" => format!(" {unit}"),
                _ => unit
                    .split(' ')
                    .flat_map(|word| [" ".to_owned(), one(word)])
                    .collect(),
            }
        }
        _ => format!(" {unit}"),
    }
}
