//! Follows an edit within a list by parsing only the items that it touched. That spares a brush
//! stroke on a map's rows the rest of them, and all its roads and rivers.

use std::ops::Range;
use std::sync::Arc;

use toml::de::DeValue;

use super::blocks::Block;
use super::list_limit::overlong_list;
use super::{Parsed, Text, to_json, without_byte_order_mark};

impl Parsed {
    /// The file once its bytes are `bytes`, if they only put plain values in place of as many items
    /// of its longest flat list.
    pub(super) fn with_list_edited(&self, bytes: &Arc<[u8]>) -> Option<Self> {
        let old = (!self.is_broken).then(|| self.text.as_str())?;
        let new = str::from_utf8(without_byte_order_mark(bytes)).ok()?;
        // Keys above the first heading are in the first block.
        let (first, later) = self.blocks.split_first()?;
        let run = first.spans.edited_run(old, new)?;
        let written = run.bytes.start..(run.bytes.end + new.len()).checked_sub(old.len())?;
        let list = format!("[{}]", new.get(written.clone())?);
        if overlong_list(&list).is_some() {
            return None;
        }
        let DeValue::Array(items) = DeValue::parse(&list).ok()?.into_inner() else {
            return None;
        };
        let in_file = |it: Range<usize>| written.start + it.start - 1..written.start + it.end - 1;
        let places: Vec<_> = items.iter().map(|item| in_file(item.span())).collect();
        let is_plain = |item: &DeValue<'_>| !item.is_table() && !item.is_array();
        let is_like_for_like = items.len() == run.items.len()
            && items.iter().all(|item| is_plain(item.get_ref()))
            && (places.first()?.start..places.last()?.end) == written;
        if !is_like_for_like {
            return None;
        }

        let mut sections = self.sections.clone();
        let values = items.into_iter().map(|item| to_json(item.into_inner()));
        let list = Arc::make_mut(&mut sections[run.section]).as_array_mut()?;
        list.splice(run.items.clone(), values);
        let shift = |offset: usize| offset + new.len() - old.len();
        let first = Block::new(0..shift(first.bytes.end), first.spans.moved(&run, &places));
        let later = later.iter().map(|block| Block {
            bytes: shift(block.bytes.start)..shift(block.bytes.end),
            ..block.clone()
        });
        Some(Self {
            bytes: Arc::clone(bytes),
            text: Arc::new(Text::new(new)),
            sections,
            blocks: [first].into_iter().chain(later).collect(),
            ..Self::default()
        })
    }
}
