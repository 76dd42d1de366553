//! What is wrong with a file's text.

mod habits;
mod list_limit;
mod syntax;

use std::ops::Range;

use sandtable_model::Code;

pub use habits::number_in_disguise;
pub(crate) use list_limit::overlong_list;
pub(crate) use syntax::independent_faults;

/// A mistake in a file's text.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Fault {
    /// The kind of mistake.
    pub code: Code,
    /// What is wrong.
    pub message: String,
    /// What to do about it.
    pub help: Option<String>,
    /// The bytes at fault, unless it is the whole file.
    pub span: Option<Range<usize>>,
    /// Where a key that is set twice was set first.
    pub first: Option<Range<usize>>,
}

impl Fault {
    pub(crate) fn new(code: Code, message: impl Into<String>, span: Option<Range<usize>>) -> Self {
        Self {
            code,
            message: message.into(),
            help: None,
            span,
            first: None,
        }
    }

    pub(crate) fn help(self, help: impl Into<String>) -> Self {
        let help = Some(help.into());
        Self { help, ..self }
    }
}
