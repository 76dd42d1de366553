//! Where each table, key and value of a TOML file is written.
//!
//! The `toml` crate keeps one span a key, but a rename must find every header and dotted key that
//! spells it, so this reads the parser's events. Of a text that is not TOML it may miss any part.

mod finder;
mod reader;

use std::ops::Range;

use indexmap::IndexMap;
use sandtable_model::Key;

pub use finder::Finder;

/// A range of bytes in the text.
pub(crate) type Bytes = Range<usize>;

/// A table that is written as lines, not between braces.
#[derive(Debug, Default)]
pub(crate) struct Table {
    pub members: IndexMap<String, Member>,
    pub form: Form,
    /// From the first to the last line of the table and of those below it.
    pub extent: Option<Bytes>,
}

#[derive(Debug, Default)]
pub(crate) enum Form {
    /// Named only in the headers of tables below it.
    #[default]
    Implied,
    /// A header and its lines, with the comments and blank lines that lead up to it.
    Headed(Bytes),
    /// Named by dotted keys below a header that has `header_keys` keys.
    Dotted { header_keys: usize, end: usize },
}

/// What a table has under one key.
#[derive(Debug)]
pub(crate) struct Member {
    /// Every place where the key is written, that of its own header first.
    spellings: Vec<Bytes>,
    pub node: Node,
}

#[derive(Debug)]
pub(crate) enum Node {
    /// `key = value`, with the whole lines that it takes.
    Line(Bytes, Item),
    Table(Box<Table>),
    /// The items of a list written as `[[key]]`, each with its header.
    Tables(Vec<(Bytes, Table)>),
}

/// A value to the right of `=`.
#[derive(Debug)]
pub(crate) struct Item {
    pub span: Bytes,
    pub shape: Shape,
}

#[derive(Debug)]
pub(crate) enum Shape {
    Scalar,
    List(Vec<Item>),
    /// The pairs as written, and their indexes in the order of their first keys.
    Table(Vec<Pair>, Box<[usize]>),
}

#[derive(Debug)]
pub(crate) struct Pair {
    /// At least one.
    pub keys: Vec<SpelledKey>,
    pub value: Item,
}

#[derive(Debug)]
pub(crate) struct SpelledKey {
    pub name: String,
    pub span: Bytes,
}

/// A header and the lines under it. The top of the file has no keys.
#[derive(Default)]
struct Passage {
    header: Bytes,
    keys: Vec<SpelledKey>,
    is_item: bool,
    span: Bytes,
    lines: Vec<(Bytes, Pair)>,
}

/// One place where the last key of a path is written. An item of a list is its own key.
pub(crate) struct Mention {
    pub key: Bytes,
    /// `None` for a table.
    pub value: Option<Bytes>,
}

impl Table {
    /// Outlines some blocks of a text that has no byte order mark.
    pub(crate) fn of(text: &str, blocks: impl Iterator<Item = Bytes>) -> Self {
        let mut root = Self::default();
        for passage in blocks.flat_map(|block| reader::passages(text, block)) {
            root.add_passage(passage);
        }
        root.extent = Some(0..text.len());
        root
    }

    fn cover(&mut self, span: &Bytes) {
        self.extent.get_or_insert(span.clone()).end = span.end;
    }

    fn member(&mut self, key: SpelledKey, new: impl FnOnce() -> Node) -> &mut Member {
        let member = self.members.entry(key.name).or_insert_with(|| Member {
            spellings: Vec::with_capacity(1),
            node: new(),
        });
        member.spellings.push(key.span);
        member
    }

    /// The table that `key` names, which in a list is the latest item.
    fn below(&mut self, key: SpelledKey, span: &Bytes, is_its_header: bool) -> Option<&mut Self> {
        let member = self.member(key, || Node::Table(Box::default()));
        member.spellings.rotate_right(usize::from(is_its_header));
        let table = match &mut member.node {
            Node::Table(table) => table,
            Node::Tables(items) => &mut items.last_mut()?.1,
            Node::Line(..) => return None,
        };
        table.cover(span);
        Some(table)
    }

    fn add_passage(&mut self, mut passage: Passage) -> Option<()> {
        let (header_keys, span) = (passage.keys.len(), passage.span);
        let last = passage.keys.pop();
        let mut table = self;
        for key in passage.keys {
            table = table.below(key, &span, false)?;
        }
        match last {
            Some(key) if passage.is_item => {
                let list = table.member(key, || Node::Tables(Vec::new()));
                let Node::Tables(items) = &mut list.node else {
                    return None;
                };
                table = &mut items.push_mut((passage.header, Self::default())).1;
                table.cover(&span);
            }
            Some(key) => table = table.below(key, &span, true)?,
            None => {}
        }
        table.form = Form::Headed(span);
        table.members.reserve_exact(passage.lines.len());
        for (line, pair) in passage.lines {
            table.add_line(header_keys, line, pair);
        }
        Some(())
    }

    fn add_line(&mut self, header_keys: usize, line: Bytes, mut pair: Pair) -> Option<()> {
        let last = pair.keys.pop()?;
        let mut table = self;
        for key in pair.keys {
            table = table.below(key, &line, false)?;
            table.form = Form::Dotted {
                header_keys,
                end: line.end,
            };
        }
        table.member(last, || Node::Line(line, pair.value));
        Some(())
    }

    /// Every place where the last key of `path` is written.
    pub(crate) fn mentions(&self, path: &[Key]) -> Vec<Mention> {
        let first = path.first().and_then(Key::name);
        let Some(member) = first.and_then(|name| self.members.get(name)) else {
            return Vec::new();
        };
        match (&member.node, &path[1..]) {
            (node, []) => {
                let value = match node {
                    Node::Line(_, item) => item.unless_table(),
                    Node::Table(_) => None,
                    Node::Tables(items) => items.first().map(|(header, _)| header.clone()),
                };
                let spellings = member.spellings.iter();
                Vec::from_iter(spellings.map(|key| Mention::new(key, value.clone())))
            }
            (Node::Line(_, item), below) => item.mentions(below),
            (Node::Table(table), below) => table.mentions(below),
            (Node::Tables(items), &[Key::Index(at), ref below @ ..]) if at < items.len() => {
                let (header, table) = &items[at];
                match below {
                    [] => vec![Mention::new(header, None)],
                    _ => table.mentions(below),
                }
            }
            (Node::Tables(_), _) => Vec::new(),
        }
    }
}

impl Item {
    fn unless_table(&self) -> Option<Bytes> {
        (!matches!(self.shape, Shape::Table(..))).then(|| self.span.clone())
    }

    fn mentions(&self, path: &[Key]) -> Vec<Mention> {
        match (&self.shape, path) {
            (_, []) => vec![Mention::new(&self.span, None)],
            (Shape::List(items), &[Key::Index(at), ref below @ ..]) if at < items.len() => {
                items[at].mentions(below)
            }
            (Shape::Table(pairs, by_name), [Key::Name(name), ..]) => {
                let first = by_name.partition_point(|&at| pairs[at].keys[0].name < *name);
                let named = by_name[first..].iter().map(|&at| &pairs[at]);
                let named = named.take_while(|pair| pair.keys[0].name == *name);
                named.flat_map(|pair| pair.mentions(path)).collect()
            }
            _ => Vec::new(),
        }
    }
}

impl Pair {
    pub(crate) fn span(&self) -> Bytes {
        self.keys[0].span.start..self.value.span.end
    }

    fn mentions(&self, path: &[Key]) -> Vec<Mention> {
        let mut steps = self.keys.iter().zip(path);
        if steps.any(|(key, step)| step.name() != Some(&key.name)) {
            return Vec::new();
        }
        let Some(key) = self.keys.get(path.len() - 1) else {
            return self.value.mentions(&path[self.keys.len()..]);
        };
        let is_last = path.len() == self.keys.len();
        let value = self.value.unless_table().filter(|_| is_last);
        vec![Mention::new(&key.span, value)]
    }
}

impl Mention {
    fn new(key: &Bytes, value: Option<Bytes>) -> Self {
        let key = key.clone();
        Self { key, value }
    }
}
