//! Turns one file's bytes into JSON values, and says what is wrong with its text.

mod blocks;
mod cache;
mod finder;
mod habits;
mod json;
mod list_edit;
mod list_limit;
mod parallel;
mod spans;
mod syntax;
mod text;

use std::io;
use std::ops::Range;
use std::sync::Arc;

use sandtable_model::{Code, Sections, limits};
use toml::de::DeTable;

pub(crate) use cache::{Cache, Reader};
pub(crate) use finder::Finder;
pub(crate) use habits::number_in_disguise;
pub(crate) use json::{plain_number, to_json};
pub(crate) use text::Text;

use self::blocks::{Block, ENTRIES_A_BLOCK};
use self::spans::Spans;
use crate::source::Outside;
use crate::{Diagnostic, Location, Related, Source, codes};

/// A source file that has been read.
#[derive(Debug, Default)]
pub(crate) struct Parsed {
    pub(crate) bytes: Arc<[u8]>,
    pub(crate) text: Arc<Text>,
    /// The file's table or, if it is broken, what could be made of it.
    pub(crate) sections: Sections,
    blocks: Vec<Block>,
    /// The table cannot be trusted to be what the author meant.
    pub(crate) is_broken: bool,
    faults: Vec<Fault>,
}

/// A mistake in a file's text.
#[derive(Debug)]
struct Fault {
    code: Code,
    message: String,
    help: Option<String>,
    span: Option<Range<usize>>,
    /// Where a key that is set twice was set first.
    first: Option<Range<usize>>,
}

impl Fault {
    fn new(code: Code, message: impl Into<String>, span: Option<Range<usize>>) -> Self {
        Self {
            code,
            message: message.into(),
            help: None,
            span,
            first: None,
        }
    }

    fn help(self, help: impl Into<String>) -> Self {
        let help = Some(help.into());
        Self { help, ..self }
    }
}

impl Parsed {
    pub(crate) fn read(source: &dyn Source, file: &str) -> Self {
        match read(source, file) {
            Ok(bytes) => Self::of_bytes(bytes),
            Err(error) => Self::unreadable(file, &error),
        }
    }

    /// What the bytes have in common with an `earlier` state of the file is not parsed again.
    fn new(bytes: Arc<[u8]>, earlier: &Self) -> Self {
        if let Some(edited) = earlier.with_list_edited(&bytes) {
            return edited;
        }
        let content = without_byte_order_mark(&bytes);
        let (text, not_utf8) = match str::from_utf8(content) {
            Ok(text) => (Text::new(text), None),
            Err(error) => (
                Text::new(String::from_utf8_lossy(content)),
                Some(error.valid_up_to()),
            ),
        };
        if let Some(list) = list_limit::overlong_list(text.as_str()) {
            return Self::overlong(bytes, text, list);
        }
        let mut faults = Vec::new();
        let in_blocks = blocks::parse(text.as_str(), earlier, ENTRIES_A_BLOCK);
        let (sections, blocks) = in_blocks.unwrap_or_else(|| {
            let (table, errors) = DeTable::parse_recoverable(text.as_str());
            faults = syntax::independent_faults(&text, errors);
            let (sections, spans) = Spans::split(table.into_inner());
            (sections, vec![Block::new(0..text.as_str().len(), spans)])
        });
        let is_broken = !faults.is_empty();
        // UTF-16 without a byte order mark is valid UTF-8, but full of zeros.
        let zero = || is_broken.then(|| text.as_str().find('\0'))?;
        if let Some(at) = not_utf8.or_else(zero) {
            let fault = Fault::new(codes::NOT_UTF8, "this text is not UTF-8", Some(at..at + 1));
            faults = vec![fault.help("save the file with the encoding UTF-8")];
        }
        Self {
            bytes,
            text: Arc::new(text),
            sections,
            blocks,
            is_broken,
            faults,
        }
    }

    /// A table that no file holds.
    pub(crate) fn of_sections(sections: Sections) -> Self {
        Self {
            sections,
            ..Self::default()
        }
    }

    /// What a file says that no compile has read before.
    pub(crate) fn of_bytes(bytes: Arc<[u8]>) -> Self {
        Self::new(bytes, &Self::default())
    }

    fn overlong(bytes: Arc<[u8]>, text: Text, list: Range<usize>) -> Self {
        let most = limits::LIST_ITEMS / 1_000_000;
        let message = format!("this list takes the file over the limit of {most} million items");
        let code = sandtable_model::codes::LIMIT_EXCEEDED;
        Self {
            bytes,
            text: Arc::new(text),
            is_broken: true,
            faults: vec![Fault::new(code, message, Some(list))],
            ..Self::default()
        }
    }

    fn unreadable(file: &str, error: &io::Error) -> Self {
        let (code, message) = refusal(file, error);
        Self {
            is_broken: true,
            faults: vec![Fault::new(code, message, None)],
            ..Self::default()
        }
    }

    pub(crate) fn finder(&self) -> Finder<'_> {
        Finder::new(self.text.as_str(), &self.blocks)
    }

    /// The mistakes in the text. `file` is this file as a whole.
    pub(crate) fn diagnostics(&self, file: &Location) -> impl Iterator<Item = Diagnostic> {
        self.faults.iter().map(|fault| {
            let first = fault.first.clone().map(|first| Related {
                label: "it was set here first".to_owned(),
                location: self.locate(file, Some(first)),
            });
            let location = self.locate(file, fault.span.clone());
            Diagnostic {
                help: fault.help.clone(),
                related: first.into_iter().collect(),
                ..Diagnostic::new(fault.code, &fault.message, Some(location))
            }
        })
    }

    /// Narrows `file`, which is this file as a whole, to some of its bytes.
    pub(crate) fn locate(&self, file: &Location, bytes: Option<Range<usize>>) -> Location {
        Location {
            span: bytes.map(|bytes| self.text.span(bytes)),
            ..file.clone()
        }
    }
}

fn without_byte_order_mark(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)
}

/// Reads a file, unless it is over the limit.
pub(crate) fn read(source: &dyn Source, file: &str) -> io::Result<Arc<[u8]>> {
    let bytes = source.read(file)?;
    if bytes.len() as u64 > limits::SOURCE_FILE_BYTES {
        return Err(io::ErrorKind::FileTooLarge.into());
    }
    Ok(bytes)
}

/// The code and message for a file that [`read`] refused.
pub(crate) fn refusal(file: &str, error: &io::Error) -> (Code, String) {
    if error.get_ref().is_some_and(|cause| cause.is::<Outside>()) {
        let message = format!("`{file}` leads outside the scenario's folder");
        (codes::OUTSIDE_FOLDER, message)
    } else if error.kind() == io::ErrorKind::FileTooLarge {
        let most = limits::SOURCE_FILE_BYTES >> 20;
        let message = format!("`{file}` is over the limit of {most} MiB for a source file");
        (sandtable_model::codes::LIMIT_EXCEEDED, message)
    } else {
        let message = format!("cannot read `{file}`: {error}");
        (codes::UNREADABLE_FILE, message)
    }
}
