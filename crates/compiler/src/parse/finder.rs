//! Finds a value's text from its keys.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use sandtable_model::Key;

use super::blocks::Block;
use super::spans::FILE;

/// A node of one block's spans. A table that runs through several blocks has one in each.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Place {
    block: usize,
    node: usize,
}

/// All the places of one value.
type Places = Arc<Vec<Place>>;

/// It indexes each table that it passes through, once.
pub(crate) struct Finder<'f> {
    text: &'f str,
    blocks: &'f [Block],
    file: Places,
    /// By the first place of each table.
    tables: HashMap<Place, HashMap<Cow<'f, str>, Places>>,
}

impl<'f> Finder<'f> {
    pub(super) fn new(text: &'f str, blocks: &'f [Block]) -> Self {
        let file = (0..blocks.len()).map(|block| Place { block, node: FILE });
        Self {
            text,
            blocks,
            file: Arc::new(file.collect()),
            tables: HashMap::new(),
        }
    }

    /// The text of the value at `keys`, or of its key. A table is shown by its key, and a value
    /// that is not there by the nearest one above it. `None` stands for the whole file.
    pub(crate) fn find(&mut self, keys: &[Key], on_key: bool) -> Option<Range<usize>> {
        let (mut places, mut found) = (Arc::clone(&self.file), None);
        for (depth, step) in keys.iter().enumerate() {
            let Some(below) = self.below(&places, step) else {
                break;
            };
            places = below;
            let (Block { bytes, spans }, node) = (&self.blocks[places[0].block], places[0].node);
            let by_key = spans.is_table(node) || on_key && depth + 1 == keys.len();
            let within = spans.bytes(node, by_key && step.name().is_some());
            found = Some(bytes.start + within.start..bytes.start + within.end);
        }
        found
    }

    fn below(&mut self, places: &[Place], step: &Key) -> Option<Places> {
        let (text, blocks, &first) = (self.text, self.blocks, places.first()?);
        let spans = &blocks[first.block].spans;
        match (step, spans.is_table(first.node)) {
            (Key::Index(index), false) => {
                let node = spans.inner(first.node).nth(*index)?;
                Some(Arc::new(vec![Place { node, ..first }]))
            }
            (Key::Name(name), true) => {
                let table = self.tables.entry(first);
                let table = table.or_insert_with(|| index(places, blocks, text));
                table.get(name.as_str()).cloned()
            }
            _ => None,
        }
    }
}

fn index<'f>(table: &[Place], blocks: &'f [Block], text: &'f str) -> HashMap<Cow<'f, str>, Places> {
    let mut index = HashMap::<_, Places>::new();
    for &place in table {
        let block = &blocks[place.block];
        for (name, node) in block.spans.entries(place.node, block.text(text)) {
            Arc::make_mut(index.entry(name).or_default()).push(Place { node, ..place });
        }
    }
    index
}
