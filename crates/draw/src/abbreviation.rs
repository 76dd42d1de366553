//! Shorter ways to write a unit's name, as a military map would.

use unicode_segmentation::UnicodeSegmentation;

const WORDS: [(&str, &str); 16] = [
    ("armoured", "Armd"),
    ("artillery", "Arty"),
    ("battalion", "Bn"),
    ("battery", "Bty"),
    ("brigade", "Bde"),
    ("cavalry", "Cav"),
    ("companies", "Coys"),
    ("company", "Coy"),
    ("division", "Div"),
    ("grenadiers", "Gren"),
    ("infantry", "Inf"),
    ("light", "Lt"),
    ("militia", "Mil"),
    ("reconnaissance", "Recce"),
    ("regiment", "Regt"),
    ("squadron", "Sqn"),
];

/// `name`, then with the usual abbreviations, then its commander's name alone.
pub(crate) fn forms(name: &str) -> impl Iterator<Item = String> {
    let short = std::iter::once_with(move || {
        let words = name.split(' ').map(|word| {
            let known = WORDS
                .iter()
                .find(|known| known.0.eq_ignore_ascii_case(word));
            known.map_or(word, |known| known.1)
        });
        words.collect::<Vec<_>>().join(" ")
    });
    let owner = name.split_once("'s ").or(name.split_once("’s "));
    std::iter::once(name.to_owned())
        .chain(short.filter(move |short| short != name))
        .chain(owner.map(|(owner, _)| owner.to_owned()))
}

/// The shortest of its [`forms`] that has several words, with the first cut to its initial: "A. Jägers".
/// A number that comes second stands for itself, so "Russian 4th Army" is "4th Army".
pub(crate) fn clipped(name: &str) -> Option<String> {
    let short = forms(name).filter(|form| form.contains(' ')).last()?;
    let (first, rest) = short.split_once(' ')?;
    let initial = first
        .chars()
        .next()
        .filter(|letter| letter.is_alphabetic() && !is_numeral(first))?;
    Some(match rest.starts_with(char::is_numeric) {
        true => rest.to_owned(),
        false => format!("{initial}. {rest}"),
    })
}

/// A name of one long word, with ever less of its end: "Rearg.", "Rear.".
pub(crate) fn truncated(name: &str) -> impl Iterator<Item = String> {
    let letters = Vec::from_iter(name.graphemes(true));
    let most = if name.contains(' ') {
        0
    } else {
        letters.len().saturating_sub(2)
    };
    (3..=most.min(8))
        .rev()
        .map(move |length| letters[..length].concat() + ".")
}

fn is_numeral(word: &str) -> bool {
    word.chars().all(|letter| "IVXL".contains(letter))
}

/// The first letter of each word, and the numbers that tell a unit from its fellows.
pub(crate) fn initials(name: &str) -> String {
    let shorten = |word: &str| {
        let word = word.trim_start_matches(|letter: char| !letter.is_alphanumeric());
        let is_number = word.starts_with(char::is_numeric) || is_numeral(word);
        match word.rmatch_indices(char::is_numeric).next() {
            _ if word.is_empty() => String::new(),
            _ if is_number => format!("{} ", word.trim_end_matches([')', ']', ','])),
            Some((at, digit)) => format!("{} ", &word[..at + digit.len()]),
            None => word.chars().take(1).flat_map(char::to_uppercase).collect(),
        }
    };
    let initials: String = name.split_whitespace().map(shorten).collect();
    initials.trim_end().to_owned()
}

#[cfg(test)]
mod tests {
    use super::{clipped, forms, initials, truncated};

    #[test]
    fn only_a_long_word_that_stands_alone_loses_its_end() {
        assert!(truncated("Cavalry").eq(["Caval.", "Cava.", "Cav."]));
        assert_eq!(truncated("Left").chain(truncated("Left Wing")).count(), 0);
    }

    #[test]
    fn initials_keep_numbers_and_drop_brackets() {
        assert_eq!(initials("1st Battalion (Royal Warwickshire)"), "1st BRW");
        assert_eq!(initials("XIV Corps - Reserve"), "XIV CR");
        assert_eq!(initials("第12戦車連隊 (島田)"), "第12 島");
    }

    #[test]
    fn a_clipped_name_keeps_its_number_and_its_last_words() {
        let names = ["Ansbach Jägers", "Russian 4th Army", "XIV Corps", "Legion"];
        assert_eq!(
            names.map(clipped),
            [
                Some("A. Jägers".to_owned()),
                Some("4th Army".to_owned()),
                None,
                None
            ]
        );
    }

    #[test]
    fn a_name_gets_shorter_by_whole_words() {
        assert!(forms("Kempt's brigade").eq(["Kempt's brigade", "Kempt's Bde", "Kempt"]));
        assert!(forms("Royal Dragoons").eq(["Royal Dragoons"]));
    }
}
