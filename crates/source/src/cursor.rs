//! What is being written at one place in a text, which need not be sound TOML there.

use std::collections::BTreeMap;
use std::ops::Range;

use sandtable_model::{Key, KeyPath};
use toml_parser::Source;
use toml_parser::lexer::TokenKind;

/// A word of a file, or the empty place where one may be typed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cursor {
    /// What the word is.
    pub role: Role,
    /// Within the file: the value's own path or, for a key, that of its table.
    pub path: KeyPath,
    /// The word's bytes, with any quotation marks.
    pub bytes: Range<usize>,
    /// The word, without them.
    pub word: String,
}

/// The part that a word plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    /// A key between square brackets.
    Header,
    /// A key to the left of `=`.
    #[default]
    Key,
    /// A value.
    Value,
}

impl Cursor {
    /// The one at a byte of a text. There is none in a comment.
    pub fn at(text: &str, offset: usize) -> Option<Self> {
        let (source, mut reader) = (Source::new(text), Reader::default());
        for token in source.lex() {
            let (bytes, kind) = (token.span().start()..token.span().end(), token.kind());
            let word = || {
                let mut word = String::new();
                source.get(token)?.decode_key(&mut word, &mut ());
                Some(word)
            };
            let is_word = kind == TokenKind::Atom || kind.encoding().is_some();
            if is_word && (bytes.start..=bytes.end).contains(&offset) {
                // A string that is not closed runs on to the line feed.
                let end = bytes.start + text[bytes.clone()].trim_end_matches('\r').len();
                let word = word()?.trim_end_matches('\r').to_owned();
                return Some(reader.cursor(bytes.start..end, word));
            } else if kind == TokenKind::Comment && bytes.start < offset && offset <= bytes.end {
                return None;
            } else if offset < bytes.end {
                break;
            } else if !is_word {
                reader.take(kind);
            } else if reader.role != Role::Value {
                reader.take_key(word()?);
            }
        }
        Some(reader.cursor(offset..offset, String::new()))
    }
}

/// Follows the path through a text's tokens.
#[derive(Default)]
struct Reader {
    role: Role,
    keys: Vec<Key>,
    /// How many of the keys are the header's.
    header: usize,
    /// For each bracket that is open, how many keys lead to it, and whether it is a list's.
    open: Vec<(usize, bool)>,
    /// The header in hand has double brackets.
    is_item: bool,
    /// How many items each list of such headers has had.
    items: BTreeMap<Vec<Key>, usize>,
}

impl Reader {
    fn cursor(self, bytes: Range<usize>, word: String) -> Cursor {
        Cursor {
            role: self.role,
            path: self.keys.into_iter().collect(),
            bytes,
            word,
        }
    }

    fn take_key(&mut self, name: String) {
        // A header below a list is about its latest item.
        if self.role == Role::Header
            && let Some(count) = self.items.get(&self.keys)
        {
            self.keys.push(Key::Index(count - 1));
        }
        self.keys.push(Key::Name(name));
    }

    fn take(&mut self, kind: TokenKind) {
        match (kind, self.role, self.open.last()) {
            (TokenKind::LeftSquareBracket, Role::Key, None) => {
                self.keys.clear();
                (self.role, self.is_item) = (Role::Header, false);
            }
            (TokenKind::LeftSquareBracket, Role::Header, _) => self.is_item = true,
            (TokenKind::Newline, Role::Header, _) => {
                if self.is_item {
                    let count = self.items.entry(self.keys.clone()).or_default();
                    self.keys.push(Key::Index(*count));
                    *count += 1;
                }
                (self.role, self.header) = (Role::Key, self.keys.len());
            }
            (_, Role::Header, _) => {}
            (TokenKind::Equals, ..) => self.role = Role::Value,
            (TokenKind::LeftSquareBracket, Role::Value, _) => {
                self.open.push((self.keys.len(), true));
                self.keys.push(Key::Index(0));
            }
            (TokenKind::LeftCurlyBracket, Role::Value, _) => {
                self.open.push((self.keys.len(), false));
                self.role = Role::Key;
            }
            (TokenKind::Comma, _, Some((_, true))) => {
                if let Some(Key::Index(index)) = self.keys.last_mut() {
                    *index += 1;
                }
            }
            (TokenKind::Comma, _, Some(&(depth, false))) => self.back_to(depth, Role::Key),
            (
                TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket,
                _,
                Some(&(depth, _)),
            ) => {
                self.open.pop();
                self.back_to(depth, Role::Value);
            }
            (TokenKind::Newline, _, None) => self.back_to(self.header, Role::Key),
            _ => {}
        }
    }

    fn back_to(&mut self, depth: usize, role: Role) {
        self.keys.truncate(depth);
        self.role = role;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_place_is_known_in_text_that_is_half_typed() {
        for (text, role, path, word) in [
            ("[units.a]\nform|", Role::Key, "units.a", "form"),
            (
                "[units.a]\nx = 1.5\nformation = |\ny = 2",
                Role::Value,
                "units.a.formation",
                "",
            ),
            (
                "[units]\na = { at = [1, 2], type = \"ca|",
                Role::Value,
                "units.a.type",
                "ca",
            ),
            ("[units]\na = { at = [1, 2], | }", Role::Key, "units.a", ""),
            ("[units.'a b'.ar|]", Role::Header, "units.a b", "ar"),
            (
                "[[o]]\n[[o]]\nu = [\n'a',\n'|b']",
                Role::Value,
                "o[1].u[1]",
                "b",
            ),
            (
                "n = '''\n[x]\n'''\n[[o]]\n[o.p]\nq.|",
                Role::Key,
                "o[0].p.q",
                "",
            ),
        ] {
            let cursor = Cursor::at(&text.replace('|', ""), text.find('|').unwrap()).unwrap();
            let found = (
                cursor.role,
                cursor.path.to_string().replace('"', ""),
                &*cursor.word,
            );
            assert_eq!(found, (role, path.to_owned(), word), "{text}");
        }
        assert_eq!(Cursor::at("a = 1 # note", 9), None);
        let unclosed = Cursor::at("a = \"da\r\nb = 1", 7).unwrap();
        assert_eq!((unclosed.bytes, &*unclosed.word), (4..7, "da"));
    }
}
