//! Results go to stdout and everything else to stderr, in colour only where that is wanted.
//!
//! Text is always written with its styles. The streams drop them when they are not a terminal or
//! `NO_COLOR` is set.

use std::fmt::Display;
use std::io::{self, Write};

use clap::builder::styling::{AnsiColor, Style};
use sandtable_compiler::Diagnostic;
use serde_json::Value;

use crate::failure::Failure;

pub(crate) const ERROR: Style = AnsiColor::BrightRed.on_default().bold();
pub(crate) const WARNING: Style = AnsiColor::Yellow.on_default().bold();
pub(crate) const SUCCESS: Style = AnsiColor::Green.on_default().bold();
pub(crate) const STRONG: Style = Style::new().bold();
pub(crate) const FAINT: Style = Style::new().dimmed();

/// Whether anything still reads stdout. A closed pipe, as after `| head`, is no failure and does
/// not change the exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reader {
    Listening,
    Gone,
}

/// Prints styled text for a person.
pub(crate) fn print(text: &str) -> Result<Reader, Failure> {
    write(anstream::stdout().lock(), text.as_bytes())
}

/// Prints text for a program, byte for byte.
pub(crate) fn print_exactly(text: impl AsRef<[u8]>) -> Result<Reader, Failure> {
    write(io::stdout().lock(), text.as_ref())
}

/// Prints one JSON document.
pub(crate) fn print_json(value: &Value) -> Result<Reader, Failure> {
    let json = serde_json::to_string_pretty(value).map_err(Failure::call)?;
    print_exactly(json + "\n")
}

fn write(mut stdout: impl Write, bytes: &[u8]) -> Result<Reader, Failure> {
    match stdout.write_all(bytes).and_then(|()| stdout.flush()) {
        Ok(()) => Ok(Reader::Listening),
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(Reader::Gone),
        Err(error) => Err(Failure::call(format_args!(
            "cannot write the result: {error}"
        ))),
    }
}

/// Prints a line of progress or complaint on stderr.
pub(crate) fn note(line: impl Display) {
    // If stderr fails there is nowhere left to say so.
    let _ = writeln!(anstream::stderr(), "{line}");
}

/// Says that something may not be as the user meant.
pub(crate) fn warn(message: impl Display) {
    note(format_args!("{WARNING}warning{WARNING:#}: {message}"));
}

/// Shows diagnostics on stderr.
pub(crate) fn diagnostics(all: &[Diagnostic]) {
    for diagnostic in all {
        note(diagnostic.render(sandtable_compiler::Style::Colored) + "\n");
    }
}

/// Says what a command has made: `Built naseby.sandtable`.
pub(crate) fn done(verb: &str, what: impl Display) {
    let what = printable(&what.to_string());
    note(format_args!("{SUCCESS}{verb}{SUCCESS:#} {what}"));
}

/// A user's text as one line that cannot steer the terminal.
pub(crate) fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}
