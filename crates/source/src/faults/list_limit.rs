//! Counts the items of a file's lists before it is parsed, since parsing an item takes a hundred
//! times the room of its text.

use std::ops::Range;

use memchr::memchr_iter;
use sandtable_model::limits::LIST_ITEMS;
use toml_parser::Source;
use toml_parser::lexer::TokenKind;

/// The opening bracket of the list in which the text passes the limit, if it does.
pub(crate) fn overlong_list(text: &str) -> Option<Range<usize>> {
    if text.len() < LIST_ITEMS || memchr_iter(b',', text.as_bytes()).count() < LIST_ITEMS {
        return None;
    }
    // For each open bracket its place, and for each open brace nothing.
    let mut open = Vec::new();
    let mut commas = 0;
    for token in Source::new(text).lex() {
        match token.kind() {
            TokenKind::LeftSquareBracket => open.push(Some(token.span().start())),
            TokenKind::LeftCurlyBracket => open.push(None),
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => _ = open.pop(),
            TokenKind::Comma if open.last().is_some_and(Option::is_some) => commas += 1,
            _ => {}
        }
        if commas >= LIST_ITEMS {
            return open.into_iter().flatten().next().map(|at| at..at + 1);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_commas_of_lists_count() {
        let commas = ",".repeat(LIST_ITEMS);
        assert_eq!(overlong_list(&format!("a = ['{commas}'] # {commas}")), None);
        let list = |items: usize| format!("a = [{}1]", "1,".repeat(items - 1));
        assert_eq!(overlong_list(&list(LIST_ITEMS)), None);
        assert_eq!(overlong_list(&list(LIST_ITEMS + 1)), Some(4..5));
    }
}
