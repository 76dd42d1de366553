//! The one rule for every file that a command or the editor puts out.
//!
//! An output never replaces a file that the scenario or its bases read, nor a file of another kind
//! than its own. An earlier output is replaced without a question. A file's kind is told from its
//! first bytes, since a slip of the shell gives a file any name.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use sandtable_package::tooling::{real_path, write_atomically};

/// How much of a file is read to tell its kind.
const START_BYTES: u64 = 16 << 10;

/// What an output is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OutputKind {
    /// A packaged scenario.
    Package,
    /// A PDF document.
    Pdf,
    /// A PNG picture.
    Png,
    /// An SVG picture.
    Svg,
    /// A web page.
    Html,
    /// A JUnit report.
    Junit,
    /// A CSV or TSV sheet.
    Separated,
    /// An Excel workbook.
    Xlsx,
    /// A module for VASSAL.
    Module,
    /// A JSON schema.
    Schema,
    /// The warnings that `check` is to pass over.
    Baseline,
}

/// Why an output was not written. The file is as it was.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum OutputError {
    /// Its name is one that only a source file may have.
    #[error("{} is the name of a source file; give {} another", .0.display(), .1.noun())]
    SourceName(PathBuf, OutputKind),
    /// A file of another kind is there.
    #[error("{} exists and is not {}; choose another name, or delete it first", .0.display(), .1.noun())]
    OtherKind(PathBuf, OutputKind),
    /// The scenario needs the file that is there.
    #[error("{} is read by the scenario or its base, and is not replaced; choose another name", .0.display())]
    Input(PathBuf),
    /// The disk refused.
    #[error("cannot write {}: {cause}", path.display())]
    Write {
        /// The file.
        path: PathBuf,
        /// The operating system's reason.
        cause: io::Error,
    },
}

/// A place where a file of one kind may be written.
#[derive(Clone, Debug)]
pub struct Output {
    /// As the user gave it.
    path: PathBuf,
    real: PathBuf,
}

impl Output {
    /// Refuses a place that no output of this kind may take. Call it before any long work.
    pub fn new(path: &Path, kind: OutputKind) -> Result<Self, OutputError> {
        let real = real_path(path).map_err(refused(path))?;
        if [path, &real].iter().any(|name| ends_in(name, "toml")) {
            return Err(OutputError::SourceName(path.to_owned(), kind));
        }
        if real.is_file() {
            let mut start = Vec::new();
            File::open(&real)
                .and_then(|file| file.take(START_BYTES).read_to_end(&mut start))
                .map_err(refused(path))?;
            if !start.is_empty() && !kind.is_that_of(&real, &start) {
                return Err(OutputError::OtherKind(path.to_owned(), kind));
            }
        }
        let path = path.to_owned();
        Ok(Self { path, real })
    }

    /// Refuses the place if it is that of one of a compilation's `inputs`.
    pub fn spare(&self, inputs: &[PathBuf]) -> Result<(), OutputError> {
        let is_here = |input: &PathBuf| real_path(input).is_ok_and(|real| real == self.real);
        if self.real.is_file() && inputs.iter().any(is_here) {
            return Err(OutputError::Input(self.path.clone()));
        }
        Ok(())
    }

    /// Writes the file whole or not at all, unless it is one of `inputs`.
    pub fn write(&self, bytes: &[u8], inputs: &[PathBuf]) -> Result<(), OutputError> {
        self.spare(inputs)?;
        write_atomically(&self.real, bytes).map_err(refused(&self.path))
    }
}

impl OutputKind {
    fn noun(self) -> &'static str {
        match self {
            Self::Package => "a package",
            Self::Pdf => "a PDF",
            Self::Png => "a PNG picture",
            Self::Svg => "an SVG picture",
            Self::Html => "a web page",
            Self::Junit => "a JUnit report",
            Self::Separated => "a CSV or TSV sheet",
            Self::Xlsx => "an Excel workbook",
            Self::Module => "a VASSAL module from Sandtable",
            Self::Schema => "a JSON schema",
            Self::Baseline => "a baseline",
        }
    }

    /// Whether the file at `path`, which opens with `start`, is of this kind.
    fn is_that_of(self, path: &Path, start: &[u8]) -> bool {
        /// Where a zip archive gives the name of its first member.
        const FIRST_NAME: usize = 30;
        let text = String::from_utf8_lossy(start);
        let text = text.trim_start_matches('\u{feff}').trim_start();
        let members = start.get(FIRST_NAME..).filter(|_| start.starts_with(b"PK"));
        let root = root_element(text).map(str::to_lowercase);
        match self {
            Self::Package => members.is_some_and(|names| names.starts_with(b"manifest.json")),
            Self::Module => members.is_some_and(|names| names.starts_with(b"buildFile.xml")),
            Self::Pdf => start.starts_with(b"%PDF-"),
            Self::Png => start.starts_with(b"\x89PNG"),
            Self::Svg => root.as_deref() == Some("svg"),
            Self::Html => root.as_deref() == Some("html"),
            Self::Junit => matches!(root.as_deref(), Some("testsuites" | "testsuite")),
            // Any text may be a sheet, so the name has a say too.
            Self::Separated => {
                (ends_in(path, "csv") || ends_in(path, "tsv"))
                    && !start.contains(&0)
                    && !text.starts_with(['<', '{', '%'])
            }
            Self::Xlsx => members.is_some() && text.contains("xl/"),
            Self::Baseline => text.starts_with('{') && text.contains("\"sandtable_baseline\""),
            Self::Schema => {
                text.starts_with('{')
                    && text.contains("\"type\"")
                    && text.contains("\"properties\"")
            }
        }
    }
}

/// The name of the first element of XML or HTML.
fn root_element(mut text: &str) -> Option<&str> {
    loop {
        let tag = text.trim_start().strip_prefix('<')?;
        let end = match tag.as_bytes() {
            [b'!', b'-', ..] => "-->",
            [b'!' | b'?', ..] => ">",
            _ => return tag.split(|letter: char| !letter.is_alphanumeric()).next(),
        };
        text = tag.split_once(end)?.1;
    }
}

fn ends_in(path: &Path, extension: &str) -> bool {
    (path.extension()).is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

fn refused(path: &Path) -> impl FnOnce(io::Error) -> OutputError {
    let path = path.to_owned();
    |cause| OutputError::Write { path, cause }
}
