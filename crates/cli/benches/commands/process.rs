//! A command line that can be run many times.

use std::ffi::{OsStr, OsString};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

#[derive(Clone, Debug)]
pub(crate) struct Run {
    words: Vec<OsString>,
    folder: PathBuf,
    /// The exit status that shows that it did its work.
    status: i32,
}

impl Run {
    pub(crate) fn of(program: impl AsRef<OsStr>) -> Self {
        Self {
            words: vec![program.as_ref().to_owned()],
            folder: ".".into(),
            status: 0,
        }
    }

    pub(crate) fn sandtable(command: &str, scenario: &Path) -> Self {
        let program = Self::of(env!("CARGO_BIN_EXE_sandtable"));
        program.arg(command).arg(scenario)
    }

    pub(crate) fn arg(mut self, word: impl AsRef<OsStr>) -> Self {
        self.words.push(word.as_ref().to_owned());
        self
    }

    pub(crate) fn within(self, folder: &Path) -> Self {
        let folder = folder.to_owned();
        Self { folder, ..self }
    }

    pub(crate) fn exiting_with(self, status: i32) -> Self {
        Self { status, ..self }
    }

    /// The program, then its arguments.
    pub(crate) fn words(&self) -> &[OsString] {
        &self.words
    }

    fn command(&self) -> Command {
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]).current_dir(&self.folder);
        command
    }

    pub(crate) fn output(&self) -> io::Result<Output> {
        self.command().output()
    }

    /// Runs it to its end, with its output thrown away.
    pub(crate) fn finish(&self) {
        let mut command = self.command();
        let status = command.stdout(Stdio::null()).stderr(Stdio::null()).status();
        let status = status.ok().and_then(|status| status.code());
        assert_eq!(status, Some(self.status), "{:?}", self.words);
    }
}
