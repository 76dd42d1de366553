//! One source file: its bytes, what they say, and what is wrong with them.

use std::ops::Range;
use std::sync::Arc;

use sandtable_model::codes::LIMIT_EXCEEDED;
use sandtable_model::{Code, KeyPath, Sections, limits};
use toml::de::DeTable;

use crate::blocks::{self, Block, ENTRIES_A_BLOCK, Misfit};
use crate::faults::{independent_faults, overlong_list};
use crate::revision::Revision;
use crate::text::Text;
use crate::{Fault, Finder, Span, codes};

pub(crate) const BYTE_ORDER_MARK: &str = "\u{feff}";

/// A source file that has been parsed. A clone shares its text and its sections.
#[derive(Clone, Debug, Default)]
pub struct SourceFile {
    bytes: Arc<[u8]>,
    pub(crate) text: Arc<Text>,
    pub(crate) sections: Sections,
    pub(crate) blocks: Vec<Block>,
    is_broken: bool,
    faults: Vec<Fault>,
}

impl SourceFile {
    /// Parses any bytes at all.
    pub fn new(bytes: Arc<[u8]>) -> Self {
        Self::default().with_bytes(bytes)
    }

    /// As [`new`](Self::new), but parses only what `bytes` do not have in common with this file.
    #[must_use]
    pub fn with_bytes(&self, bytes: Arc<[u8]>) -> Self {
        let mut file = self.clone();
        match file.follow(&bytes) {
            Some(_) => file,
            None => Self::faulty(bytes),
        }
    }

    /// Takes in new bytes, and returns the paths within the file at or below which it now says
    /// something else: entries, items of lists, sections, or all of a file that had no sound text
    /// before. If the bytes have a fault, it returns `None` and stays as it was.
    pub fn follow(&mut self, bytes: &Arc<[u8]>) -> Option<Vec<KeyPath>> {
        self.follow_in_blocks(bytes, ENTRIES_A_BLOCK)
    }

    pub(crate) fn follow_in_blocks(
        &mut self,
        bytes: &Arc<[u8]>,
        entries_a_block: u64,
    ) -> Option<Vec<KeyPath>> {
        let text = str::from_utf8(without_byte_order_mark(bytes)).ok()?;
        if bytes.len() as u64 > limits::SOURCE_FILE_BYTES || overlong_list(text).is_some() {
            return None;
        }
        let blank = Self::default();
        let earlier = if self.faults.is_empty() {
            &*self
        } else {
            &blank
        };
        let cuts = blocks::cuts(text, earlier, entries_a_block);
        let revision = match Revision::new(earlier, text, &cuts) {
            Err(Misfit::Entangled) if !cuts.is_empty() => Revision::new(earlier, text, &[]),
            outcome => outcome,
        };
        let (blocks, changed) = revision.ok()?.apply(&mut self.sections);
        *self = Self {
            bytes: Arc::clone(bytes),
            text: Arc::new(Text::new(text)),
            sections: std::mem::take(&mut self.sections),
            blocks,
            ..blank
        };
        Some(changed)
    }

    /// As much as can be made of bytes that cannot be followed.
    fn faulty(bytes: Arc<[u8]>) -> Self {
        let content = without_byte_order_mark(&bytes);
        let not_utf8 = str::from_utf8(content)
            .err()
            .map(|error| error.valid_up_to());
        let text = Arc::new(Text::new(String::from_utf8_lossy(content)));
        let mut file = Self {
            bytes,
            text: Arc::clone(&text),
            is_broken: true,
            ..Self::default()
        };
        if let Some(list) = overlong_list(text.as_str()) {
            let most = limits::LIST_ITEMS / 1_000_000;
            let message =
                format!("this list takes the file over the limit of {most} million items");
            file.faults = vec![Fault::new(LIMIT_EXCEEDED, message, Some(list))];
            return file;
        }
        let (table, errors) = DeTable::parse_recoverable(text.as_str());
        let (sections, block) =
            Block::of(table.into_inner(), text.as_str(), 0..text.as_str().len());
        (file.sections, file.blocks) = (sections, vec![block]);
        file.faults = independent_faults(&text, errors);
        file.is_broken = !file.faults.is_empty();
        // UTF-16 without a byte order mark is valid UTF-8, but full of zeros.
        let zero = || file.is_broken.then(|| text.as_str().find('\0'))?;
        if let Some(at) = not_utf8.or_else(zero) {
            let fault = Fault::new(codes::NOT_UTF8, "this text is not UTF-8", Some(at..at + 1));
            file.faults = vec![fault.help("save the file with the encoding UTF-8")];
        }
        file
    }

    /// A table that no file holds.
    pub fn of_sections(sections: Sections) -> Self {
        Self {
            sections,
            ..Self::default()
        }
    }

    /// A file whose bytes could not be had.
    pub fn unreadable(code: Code, message: String) -> Self {
        Self {
            is_broken: true,
            faults: vec![Fault::new(code, message, None)],
            ..Self::default()
        }
    }

    /// The file exactly as it was read.
    pub fn bytes(&self) -> &Arc<[u8]> {
        &self.bytes
    }

    /// The file's table or, if it is broken, what could be made of it.
    pub fn sections(&self) -> &Sections {
        &self.sections
    }

    /// Whether the table cannot be trusted to be what the author meant.
    pub fn is_broken(&self) -> bool {
        self.is_broken
    }

    /// The independent mistakes in the text.
    pub fn faults(&self) -> &[Fault] {
        &self.faults
    }

    /// Finds the text of values. Keep it for many, since it indexes each section once.
    pub fn finder(&self) -> Finder<'_> {
        Finder::new(self)
    }

    /// The lines and columns of some bytes, which are counted after any byte order mark.
    pub fn span(&self, bytes: Range<usize>) -> Span {
        self.text.span(bytes)
    }
}

fn without_byte_order_mark(bytes: &[u8]) -> &[u8] {
    let mark = BYTE_ORDER_MARK.as_bytes();
    bytes.strip_prefix(mark).unwrap_or(bytes)
}
