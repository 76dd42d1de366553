//! What an import would do, as edits for the document and in words for a person.

use std::collections::BTreeSet;
use std::fmt::Display;

use sandtable_compiler::Compilation;
use sandtable_document::{Document, Edit, EditError};

use crate::EntryKind;
use crate::wording::{counted, listed};

/// A file, ready to go into one document.
#[derive(Clone, Debug, Default)]
pub struct Import {
    /// The edits, to be applied as one batch. There are none if the document has it all already.
    pub edits: Vec<Edit>,
    /// What they do.
    pub report: Report,
    /// The file's order of battle, each entry before those below it. A map has none.
    pub tree: Vec<Branch>,
}

/// What an import made, updated and left out. Each line is a phrase with no full stop.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    /// What is new.
    pub made: Vec<String>,
    /// What was there, and has changed.
    pub updated: Vec<String>,
    /// The keys that were there, and are gone.
    pub cleared: Vec<String>,
    /// What was there, just as the file has it.
    pub unchanged: Vec<String>,
    /// What the file holds that the scenario will not.
    pub left_out: Vec<String>,
    /// Choices that were made for the person.
    pub notes: Vec<String>,
    /// The options that would give another result.
    pub choices: BTreeSet<Choice>,
}

/// Something that a person may want done otherwise, and can ask for in the options.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Choice {
    /// Blank cells were passed over, which could clear keys.
    ClearBlanks,
    /// Hidden rows or columns were left out.
    Hidden,
    /// Sheets of a workbook were left out.
    Sheets,
    /// Sides were named for the sheets of a workbook.
    SidesFromSheets,
    /// Blank levels were skipped, which could be the formations written above them.
    Outline,
    /// Blank levels were filled from above, which could be skipped.
    NotOutline,
}

impl Import {
    /// Makes the edits as one step for undo, and checks what they leave.
    pub fn apply(&mut self, document: &mut Document) -> Result<Compilation, EditError> {
        document.apply("Import", std::mem::take(&mut self.edits))?;
        Ok(document.compile())
    }
}

impl Report {
    /// Each part that has anything to say, under its heading.
    pub fn sections(&self) -> impl Iterator<Item = (&'static str, &[String])> {
        let sections = [
            ("Made", &self.made[..]),
            ("Updated", &self.updated),
            ("Cleared", &self.cleared),
            ("Unchanged", &self.unchanged),
            ("Left out", &self.left_out),
            ("Note", &self.notes),
        ];
        sections.into_iter().filter(|(_, lines)| !lines.is_empty())
    }

    pub(crate) fn of(&mut self, change: Change) -> &mut Vec<String> {
        match change {
            Change::Made => &mut self.made,
            Change::Updated => &mut self.updated,
            Change::Unchanged => &mut self.unchanged,
        }
    }

    pub(crate) fn note(&mut self, note: impl Into<String>) {
        self.notes.push(note.into());
    }

    /// Adds the note "what they are: A, B", unless there are none.
    pub(crate) fn note_all(&mut self, what: &str, names: &[impl Display]) {
        if !names.is_empty() {
            self.note(format!("{what}: {}", listed(names, ", ")));
        }
    }

    /// Adds "2 columns, not used: A, B", unless there are none.
    pub(crate) fn leave_out(&mut self, noun: &str, why: &str, names: &[impl Display]) {
        if !names.is_empty() {
            let (count, names) = (counted(names.len(), noun), listed(names, ", "));
            self.left_out.push(format!("{count}, {why}: {names}"));
        }
    }
}

/// One line of the order of battle that an import gives.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Branch {
    /// How many entries are above it.
    pub depth: usize,
    /// What it is.
    pub kind: EntryKind,
    /// Its name.
    pub name: String,
    /// A unit's type or a formation's echelon, or nothing.
    pub detail: String,
    /// What the import does to it.
    pub change: Change,
}

/// What an import does to one entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// It is new.
    Made,
    /// It was there, with other values.
    Updated,
    /// It was there, with the same values.
    Unchanged,
}
