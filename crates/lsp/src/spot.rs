//! What the word at a position of an open file stands for.

use gen_lsp_types::{Range, TextDocumentPositionParams};
use sandtable_model::paths::SCENARIO;
use sandtable_model::{Field, FieldKind, Key, KeyPath, SystemInfo};
use sandtable_source::{Cursor, Role, split_allowance};

use crate::text::Lines;
use crate::workspace::{self, Checked, Workspace};

pub(crate) struct Spot<'w> {
    pub(crate) scenario: &'w Checked,
    /// A mod has none while its base is half typed.
    pub(crate) system: Option<&'static SystemInfo>,
    pub(crate) cursor: Cursor,
    /// The word's text, with any quotation marks.
    pub(crate) written: &'w str,
    pub(crate) range: Range,
    /// The value, or the table that the key is in. Within a `set`, it is what that sets.
    pub(crate) path: KeyPath,
}

impl<'w> Spot<'w> {
    pub(crate) fn at(workspace: &'w Workspace, at: &TextDocumentPositionParams) -> Option<Self> {
        let file = workspace::path_of(&at.text_document.uri)?;
        let ((folder, stem), text) = (workspace.home(&file)?, &workspace.open.get(&file)?.text);
        let (scenario, lines) = (workspace.scenarios.get(&folder)?, Lines::of(text));
        let cursor = Cursor::at(text, lines.offset(at.position))?;
        let mut spot = Self {
            scenario,
            system: scenario.compilation.system(),
            written: &text[cursor.bytes.clone()],
            range: lines.range(cursor.bytes.clone()),
            path: KeyPath::of([stem]),
            cursor,
        };
        for key in spot.cursor.path.keys() {
            spot.path = spot.step(key);
        }
        Some(spot)
    }

    fn step(&self, key: &Key) -> KeyPath {
        match (self.field(&self.path).kind, key) {
            (FieldKind::Overrides, Key::Name(path)) => path.parse().unwrap_or_default(),
            _ => self.path.join(std::slice::from_ref(key)),
        }
    }

    pub(crate) fn field(&self, path: &KeyPath) -> &'static Field {
        let field = self.system.and_then(|system| match is_in_tests(path) {
            true => system.test_fields().at(&path.keys()[1..].into()),
            false => system.fields().at(path),
        });
        field.unwrap_or(Field::unknown())
    }

    pub(crate) fn is_value(&self) -> bool {
        self.cursor.role == Role::Value
    }

    /// The word, if it is itself a path: an item of `remove`, a key of `set` or the key in an item of `allow`.
    pub(crate) fn path_text(&self) -> Option<&str> {
        let list = self.path.parent().filter(|_| self.is_value());
        match list {
            Some(list) if list == SCENARIO.allow.path() => split_allowance(&self.cursor.word).1,
            Some(list) => (list.name() == Some(SCENARIO.remove.name)).then_some(&self.cursor.word),
            None => {
                (self.field(&self.path).kind == FieldKind::Overrides).then_some(&self.cursor.word)
            }
        }
    }

    /// The value that the word is, or is the key or the path of.
    pub(crate) fn subject(&self) -> Option<KeyPath> {
        match self.path_text() {
            _ if self.cursor.word.is_empty() => None,
            Some(path) => path.parse().ok(),
            None if self.is_value() => Some(self.path.clone()),
            None => Some(self.path.key(&self.cursor.word)),
        }
    }

    /// The entry whose id the word is, or has in it.
    pub(crate) fn entry(&self) -> Option<KeyPath> {
        let subject = self.subject()?;
        let of_key = |path: KeyPath| {
            let table = self.field(&path.parent()?);
            match &table.keyed_by {
                Some(table) => Some(table.key(path.name()?)),
                None => {
                    (table.kind == FieldKind::Entries && !table.is_keyed_by_hex).then_some(path)
                }
            }
        };
        match self.path_text() {
            Some(_) => subject.ancestors().find_map(of_key),
            None if self.is_value() => Some(
                self.field(&subject)
                    .refers_to
                    .as_ref()?
                    .key(&self.cursor.word),
            ),
            None => of_key(subject),
        }
    }
}

pub(crate) fn is_in_tests(path: &KeyPath) -> bool {
    path.file().is_some_and(|stem| stem.starts_with("tests/"))
}
