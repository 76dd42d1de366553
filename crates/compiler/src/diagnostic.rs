//! A problem together with its place in the source files.

use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};

use sandtable_model::{Code, Correction, KeyPath, Severity};
use sandtable_source::{SourceFile, Span};

use crate::source::with_slashes;

/// One mistake: what it is, where it is, and what to do about it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// The kind of mistake, which also gives its severity.
    pub code: Code,
    /// What is wrong, in lower case and with no full stop.
    pub message: String,
    /// What to do about it.
    pub help: Option<String>,
    /// What was most likely meant, in place of the key or value at `path`.
    pub correction: Option<Correction>,
    /// Where it was written. `None` for a value that no file holds, such as an override.
    pub location: Option<Location>,
    /// The value at fault. `None` for a fault in a file's text or name.
    pub path: Option<KeyPath>,
    /// Other places that have a part in it.
    pub related: Vec<Related>,
}

/// A place that has a part in a mistake.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Related {
    /// Its part.
    pub label: String,
    /// Where it is.
    pub location: Location,
}

/// A file, and a stretch of it if one is known.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Location {
    /// The file as a person would open it: the name of its [`Source`](crate::Source), then `name`.
    pub file: PathBuf,
    /// The file's name within its scenario, such as `forces.toml`.
    pub name: String,
    /// How far below the compiled scenario the file lies: 0 for its own, 1 for its base's.
    pub depth: usize,
    /// The stretch of text.
    pub span: Option<Span>,
}

impl Diagnostic {
    /// A diagnostic with no help and no path.
    pub fn new(code: Code, message: impl Into<String>, location: Option<Location>) -> Self {
        Self {
            code,
            message: message.into(),
            help: None,
            correction: None,
            location,
            path: None,
            related: Vec::new(),
        }
    }

    /// The mistakes in the text of a `parsed` file. `file` is that file as a whole.
    pub(crate) fn of_faults(parsed: &SourceFile, file: &Location) -> impl Iterator<Item = Self> {
        parsed.faults().iter().map(|fault| {
            let first = fault.first.clone().map(|first| Related {
                label: "it was set here first".to_owned(),
                location: file.clone().narrowed(parsed, Some(first)),
            });
            let location = file.clone().narrowed(parsed, fault.span.clone());
            Self {
                help: fault.help.clone(),
                related: first.into_iter().collect(),
                ..Self::new(fault.code, &fault.message, Some(location))
            }
        })
    }

    /// Adds what to do about it.
    #[must_use]
    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    /// Whether it stops the build.
    pub fn severity(&self) -> Severity {
        self.code.severity()
    }

    /// Whether its severity is [`Severity::Error`].
    pub fn is_error(&self) -> bool {
        self.severity() == Severity::Error
    }

    /// The stretch of text at fault, if that is known.
    pub fn span(&self) -> Option<&Span> {
        self.location.as_ref()?.span.as_ref()
    }

    /// Orders diagnostics as a person reads: by layer, file and position.
    pub(crate) fn sort(diagnostics: &mut [Self]) {
        diagnostics.sort_by_cached_key(|diagnostic| {
            let place = diagnostic.location.as_ref();
            let file = place.map(|place| (place.depth, place.name.clone()));
            (file, diagnostic.span().map(|span| span.start))
        });
    }
}

impl Location {
    pub(crate) fn of_file(source: &Path, name: &str, depth: usize) -> Self {
        let folder = source.strip_prefix(".").unwrap_or(source);
        Self {
            file: with_slashes(folder.join(name)),
            name: name.to_owned(),
            depth,
            span: None,
        }
    }

    /// Some bytes of this file, which is `parsed`.
    pub(crate) fn narrowed(self, parsed: &SourceFile, bytes: Option<Range<usize>>) -> Self {
        let span = bytes.map(|bytes| parsed.span(bytes));
        Self { span, ..self }
    }
}

impl fmt::Display for Location {
    /// `file:line:column`, or the file alone.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.file.display())?;
        match &self.span {
            Some(span) => write!(f, ":{}:{}", span.start.line, span.start.column),
            None => Ok(()),
        }
    }
}

impl fmt::Display for Diagnostic {
    /// One line: `file:line:column: error[code]: message (help)`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(location) = &self.location {
            write!(f, "{location}: ")?;
        }

        write!(f, "{}[{}]: {}", self.severity(), self.code, self.message)?;
        match &self.help {
            Some(help) => write!(f, " ({help})"),
            None => Ok(()),
        }
    }
}
