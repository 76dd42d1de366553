//! Keeps names that read from right to left in order among other words.

use unicode_bidi::{BidiClass, Direction, bidi_class, get_base_direction};

/// Whether any of `text` reads from right to left.
pub(super) fn has_leftward(text: &str) -> bool {
    let is_leftward = |letter| matches!(bidi_class(letter), BidiClass::R | BidiClass::AL);
    !text.is_ascii() && text.chars().any(is_leftward)
}

/// Signs as they look from right to left: backwards, and with their brackets turned round.
pub(super) fn mirrored(signs: &str) -> String {
    let turned = |sign| unicode_bidi_mirroring::get_mirrored(sign).unwrap_or(sign);
    signs.chars().rev().map(turned).collect()
}

/// A name that can stand in a sentence without drawing the numbers beside it into its own order.
pub(crate) fn isolated(name: &str) -> String {
    if has_leftward(name) {
        format!("\u{2068}{name}\u{2069}")
    } else {
        name.to_owned()
    }
}

/// Gives each of the lines that `paragraph` was broken into the paragraph's own direction.
pub(crate) fn keep_direction(paragraph: &str, lines: &mut [String]) {
    if !has_leftward(paragraph) {
        return;
    }
    let is_leftward = |text: &str| get_base_direction(text) == Direction::Rtl;
    let wanted = is_leftward(paragraph);
    for line in lines.iter_mut().filter(|line| is_leftward(line) != wanted) {
        line.insert(0, if wanted { '\u{200f}' } else { '\u{200e}' });
    }
}
