//! A scenario's source files while they are being edited. This crate is a part of the Sandtable
//! application, not a library with a stable interface.
//!
//! A [`Document`] holds the files as text and shows them as one *merged* JSON value: the system's
//! defaults, a mod's bases and the document's *own* files. An [`Edit`] says what the merged value
//! should become. The document works out what its own files must say for that, and changes only
//! the lines that differ.
//!
//! ```
//! use sandtable_compiler::{Compiler, Files};
//! use sandtable_document::{Document, Edit};
//!
//! let text = "system = \"ecw\"\nturns = 8 # dusk\n";
//! let files = Files::new("edgehill").with("scenario.toml", text);
//! let mut document = Document::open(Compiler::default().into(), &files)?;
//! document.apply("Lengthen the battle", [Edit::set("scenario.turns".parse()?, 12)])?;
//! assert_eq!(document.text("scenario.toml"), Some("system = \"ecw\"\nturns = 12 # dusk\n"));
//! document.undo();
//! assert_eq!(document.text("scenario.toml"), Some(text));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod applying;

mod document;
mod edit;
mod edition;
mod history;
mod holding;
mod output;
mod recovery;
mod references;
mod rereading;
mod saving;
mod snapshot;

pub use document::{Document, OpenError};
pub use edit::{Edit, EditError};
pub use edition::Edition;
pub use history::Gesture;
pub use output::{Output, OutputError, OutputKind};
pub use recovery::{Recovered, Recovery, RecoveryError};
pub use rereading::{Stamp, parse};
pub use sandtable_source::{Beside, Origin, Reference};
pub use saving::{Keep, SaveError, path_between};
pub use snapshot::Snapshot;
