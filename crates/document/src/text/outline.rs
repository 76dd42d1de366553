//! Where each table, key and value of a TOML file is written.
//!
//! The `toml` crate keeps one span a key, but a rename must find every header and dotted key that
//! spells it, so this reads the parser's events. The text must be valid TOML.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;

use super::blocks::{Block, blocks, first_of_each_table};
use super::reader::sections;

/// A range of bytes in the text.
pub(super) type Span = Range<usize>;

/// A table that is written as lines, not between braces.
#[derive(Default)]
pub(super) struct Table<'t> {
    pub entries: BTreeMap<Cow<'t, str>, Entry<'t>>,
    pub form: Form,
    /// From the first to the last line of the table and of those below it.
    pub extent: Option<Span>,
}

#[derive(Default)]
pub(super) enum Form {
    /// Named only in the headers of tables below it.
    #[default]
    Implied,
    /// A header and its lines, with the comments and blank lines that lead up to it.
    Section(Span),
    /// Named by dotted keys in a section whose header has `header_keys` keys.
    Dotted { header_keys: usize, end: usize },
}

pub(super) struct Entry<'t> {
    /// Every place where the key is written.
    pub spellings: Vec<Span>,
    pub node: Node<'t>,
}

pub(super) enum Node<'t> {
    /// `key = value`, with the whole lines that it takes.
    Line(Span, Item<'t>),
    Table(Table<'t>),
    /// The items of a list written as `[[key]]`.
    Sections(Vec<Table<'t>>),
}

/// A value to the right of `=`.
pub(super) struct Item<'t> {
    pub span: Span,
    pub shape: Shape<'t>,
}

pub(super) enum Shape<'t> {
    Scalar,
    List(Vec<Item<'t>>),
    Table(Vec<Pair<'t>>),
}

pub(super) struct Pair<'t> {
    pub keys: Vec<SpelledKey<'t>>,
    pub value: Item<'t>,
}

impl Pair<'_> {
    pub(super) fn span(&self) -> Span {
        let first = self.keys.first().map_or(&self.value.span, |key| &key.span);
        first.start..self.value.span.end
    }
}

#[derive(Clone)]
pub(super) struct SpelledKey<'t> {
    pub name: Cow<'t, str>,
    pub span: Span,
}

impl<'t> Table<'t> {
    /// Outlines a file that has no byte order mark, less most of each `[table.id]` not wanted.
    pub(super) fn of(text: &'t str, is_wanted: &dyn Fn(&str, &str) -> bool) -> Self {
        let blocks = blocks(text);
        let is_needed = |block: &Block<'_>| {
            let entry = block.entry.as_ref();
            entry.is_none_or(|[table, id]| is_wanted(table, id))
        };
        let mut needed: Vec<bool> = blocks.iter().map(is_needed).collect();
        // A table's first and last blocks give its extent.
        let numbered = blocks.iter().enumerate();
        first_of_each_table(numbered.clone())
            .chain(first_of_each_table(numbered.rev()))
            .for_each(|index| needed[index] = true);

        // The comments that lead up to a header lie at the end of the block before.
        let is_read = |&index: &usize| needed[index] || needed.get(index + 1) == Some(&true);
        let read = (0..blocks.len())
            .filter(is_read)
            .map(|index| &blocks[index]);
        let mut root = Self::default();
        for section in sections(text, read) {
            root.add_section(section);
        }
        root.cover(&(0..text.len()));
        root
    }

    fn cover(&mut self, span: &Span) {
        self.extent.get_or_insert(span.clone()).end = span.end;
    }

    fn entry(&mut self, key: SpelledKey<'t>, new: impl FnOnce() -> Node<'t>) -> &mut Node<'t> {
        let entry = self.entries.entry(key.name).or_insert_with(|| Entry {
            spellings: Vec::new(),
            node: new(),
        });
        entry.spellings.push(key.span);
        &mut entry.node
    }

    /// The table that `key` names, which in a list is the latest item.
    fn below(&mut self, key: SpelledKey<'t>, span: &Span) -> Option<&mut Self> {
        let table = match self.entry(key, || Node::Table(Self::default())) {
            Node::Table(table) => table,
            Node::Sections(items) => items.last_mut()?,
            Node::Line(..) => return None,
        };
        table.cover(span);
        Some(table)
    }

    fn add_section(&mut self, section: Section<'t>) -> Option<()> {
        let Section {
            mut keys,
            is_item,
            span,
            lines,
        } = section;
        let header_keys = keys.len();
        let item_key = keys.pop_if(|_| is_item);
        let mut table = self;
        for key in keys {
            table = table.below(key, &span)?;
        }
        if let Some(key) = item_key {
            let Node::Sections(items) = table.entry(key, || Node::Sections(Vec::new())) else {
                return None;
            };
            table = items.push_mut(Self::default());
            table.cover(&span);
        }
        table.form = Form::Section(span);
        lines
            .into_iter()
            .try_for_each(|(line, pair)| table.add_line(header_keys, line, pair))
    }

    fn add_line(&mut self, header_keys: usize, line: Span, mut pair: Pair<'t>) -> Option<()> {
        let last = pair.keys.pop()?;
        let mut table = self;
        for key in pair.keys {
            table = table.below(key, &line)?;
            table.form = Form::Dotted {
                header_keys,
                end: line.end,
            };
        }
        table.entry(last, || Node::Line(line, pair.value));
        Some(())
    }
}

/// A header and the lines under it. The top of the file is a section with no keys.
#[derive(Default)]
pub(super) struct Section<'t> {
    pub keys: Vec<SpelledKey<'t>>,
    pub is_item: bool,
    pub span: Span,
    pub lines: Vec<(Span, Pair<'t>)>,
}
