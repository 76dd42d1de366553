//! What views ask the editor to do.

use sandtable_document::{Edit, Gesture};
use sandtable_model::KeyPath;

use crate::Selection;
use crate::host::PathRequest;

/// A request about the open scenario. Requests are carried out in order when the frame has been
/// laid out.
#[derive(Clone, Debug)]
pub(crate) enum Command {
    /// Changes the document. If that is refused, the user is told why.
    Edit {
        /// What the Undo entry calls it, as in "Move unit".
        label: String,
        /// All are made or none.
        edits: Vec<Edit>,
        /// Joins it to the step before, if the same gesture made that.
        gesture: Option<Gesture>,
    },
    /// Has the id of a new entry made from its name, once it is given one.
    AwaitName(KeyPath),
    /// Replaces the selection.
    Select(Selection),
    /// Chooses the scenario's option with this id, or takes that choice back. No file changes.
    ToggleOption(String),
    /// Goes to the view that best shows a value, and points the value out.
    Reveal(KeyPath),
    /// Goes to the tab with this title.
    ShowTab(&'static str),
    /// Goes to the preview, at the start of the game with this seed.
    Watch(u64),
    /// Goes to the text of one of the document's files.
    ShowText {
        /// The file's name within the scenario.
        file: String,
        /// The line to put the cursor on, from 1.
        line: Option<usize>,
    },
    /// Reads one of the document's files that has been left on disk.
    Hold(String),
    /// Asks for an entry's new id, and renames it everywhere.
    AskRename(KeyPath),
    /// Deletes entries, asking first if anything else refers to them.
    AskDelete(Vec<KeyPath>),
    /// Asks on a map for the position at a path or, if that is a list of them, for more.
    Pick(KeyPath),
    /// Asks for a path to be typed, since the desktop has no dialog for it.
    AskPath(PathRequest),
    /// Says in the status bar that something has been done.
    Notify(String),
    /// Says in a dialog that something could not be done.
    Fail {
        /// What was tried, as in "The map was not exported".
        title: String,
        /// Why it failed.
        cause: String,
    },
}
