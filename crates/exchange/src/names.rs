//! Telling when two names are the same.

use deunicode::deunicode_char;

/// Text in lower case, without accents or full-width forms. Ideographs and syllables stay as they
/// are, since many of them sound alike.
pub(crate) fn plain(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for letter in text.chars() {
        let is_spelt = matches!(letter, '\u{80}'..'\u{530}' | '\u{1e00}'..'\u{2070}' | '\u{ff01}'..='\u{ff5e}');
        match deunicode_char(letter).filter(|_| is_spelt) {
            Some(letters) => plain.push_str(letters),
            None => plain.push(letter),
        }
    }
    plain.to_lowercase()
}

/// A [`plain`] name with single spaces for its spaces, hyphens, underscores and full stops.
pub(crate) fn folded(name: &str) -> String {
    let lower = plain(name);
    let words = lower.split(|c: char| c.is_whitespace() || matches!(c, '-' | '_' | '.'));
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    if words.is_empty() {
        lower.trim().to_owned()
    } else {
        words.join(" ")
    }
}

/// Text with one space for each run of spaces and line breaks.
pub(crate) fn on_one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Only the letters and digits of a header, in lower case.
pub(crate) fn squeezed(header: &str) -> String {
    plain(header)
        .chars()
        .filter(|c| c.is_alphanumeric())
        .collect()
}

/// Whether any formation might have a unit of this name, as with "1st Battalion" or "B Company".
pub(crate) fn is_generic(name: &str) -> bool {
    const WORDS: &str = "army corps division div brigade bde regiment regt battalion bn squadron sqn \
        battery bty company coy troop platoon section hq headquarters staff no first second third \
        fourth fifth sixth left right centre center infantry foot cavalry horse artillery guns";
    folded(name).split(' ').all(|word| {
        word.chars().count() == 1
            || word.starts_with(|letter: char| letter.is_ascii_digit())
            || word.chars().all(|letter| "ivx".contains(letter))
            || WORDS.split(' ').any(|other| other == word)
    })
}

/// Whether two names are one but for their punctuation, or for one slip inside one long word.
/// Anything looser would take Aston's regiment for Byron's, or Horton's for Norton's.
pub(crate) fn is_respelling(one: &str, other: &str) -> bool {
    const SHORTEST_WORD: usize = 5;
    let words = |name: &str| -> Vec<String> {
        let words = folded(name);
        words
            .split(' ')
            .map(squeezed)
            .filter(|word| !word.is_empty())
            .collect()
    };
    let is_word = |word: &str| {
        word.chars().count() >= SHORTEST_WORD && !word.chars().all(|c| "ivxlc".contains(c))
    };
    let (ones, others) = (words(one), words(other));
    let differing: Vec<_> = ones.iter().zip(&others).filter(|(a, b)| a != b).collect();
    ones.concat() == others.concat()
        || ones.len() == others.len()
            && matches!(differing[..], [(a, b)] if is_word(a)
                && is_word(b)
                && a.chars().next() == b.chars().next()
                && strsim::osa_distance(a, b) == 1)
}
