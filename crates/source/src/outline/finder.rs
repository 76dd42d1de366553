//! Finds a value's text from its keys.

use std::collections::HashMap;
use std::ops::Range;

use sandtable_model::Key;

use crate::SourceFile;
use crate::blocks::Block;

/// Finds the text of values in one file.
pub struct Finder<'f> {
    file: &'f SourceFile,
    /// For each section that has been asked for, the block of each entry.
    sections: HashMap<&'f str, HashMap<&'f str, &'f Block>>,
}

impl<'f> Finder<'f> {
    pub(crate) fn new(file: &'f SourceFile) -> Self {
        let sections = HashMap::new();
        Self { file, sections }
    }

    /// The bytes of the value at `keys`, or of its key. A table is shown by its key, and a value
    /// that is not there by the nearest one above it. `None` stands for the whole file.
    pub fn find(&mut self, keys: &[Key], on_key: bool) -> Option<Range<usize>> {
        let block = self.block_of(keys)?;
        let outline = block.outline(self.file.text.as_str());
        let within = (1..=keys.len()).rev().find_map(|depth| {
            let mention = outline.mentions(&keys[..depth]).into_iter().next()?;
            let value = mention.value.filter(|_| !on_key || depth < keys.len());
            Some(value.unwrap_or(mention.key))
        })?;
        Some(block.bytes.start + within.start..block.bytes.start + within.end)
    }

    /// The block of the entry that `keys` lead into, or else the first of their section.
    fn block_of(&mut self, keys: &[Key]) -> Option<&'f Block> {
        let (section, blocks) = (keys.first()?.name()?, self.file.blocks.iter());
        let holders = blocks.filter_map(|block| Some((block, block.share(section)?)));
        let (first, share) = holders.clone().next()?;
        let Some(id) = keys.get(1).and_then(Key::name) else {
            return Some(first);
        };
        let entries = self.sections.entry(&share.section).or_insert_with(|| {
            let mut entries = HashMap::new();
            for (block, share) in holders {
                entries.extend(share.ids.iter().map(|id| (id.as_str(), block)));
            }
            entries
        });
        Some(entries.get(id).copied().unwrap_or(first))
    }
}
