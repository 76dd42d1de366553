//! The front end under checking and editing: what a scenario's TOML files say, where they say it,
//! and what they come to as layers. It reads no disk. This crate is a part of the Sandtable
//! application, not a library with a stable interface.
//!
//! A [`SourceFile`] keeps a file's bytes beside its values, finds the text of a value, and rewrites
//! only the lines that an edit must. [`SourceFile::follow`] is the one way in which it changes: it
//! parses the blocks of text that are new, and tells which paths differ.
//!
//! [`merge`] holds the rules of layering, and its [`Provenance`] knows which layer wrote each
//! value. A [`Stack`] keeps a merged view in step with files that are being edited, and works out
//! what they must say for a wanted result. A [`Search`] finds what refers to an entry, and
//! [`dependents`] what goes with the entries that a layer removes.
//!
//! A *section* is the value of one of a file's own keys, such as `units`. An *entry* is a value in
//! a section that is a table, such as one unit.

mod blocks;
pub mod codes;
mod cursor;
mod faults;
mod file;
mod json;
mod layers;
mod outline;
mod references;
mod revision;
mod rewrite;
mod text;

pub use cursor::{Cursor, Role};
pub use faults::{Fault, number_in_disguise};
pub use file::SourceFile;
pub use json::{plain_number, to_json};
pub use layers::{
    Dependent, HEADING, LayerPart, Lookup, MapSoFar, NumberReader, OWN_KEYS, Origin, Provenance,
    Removal, Stack, Unmatched, clashes, dependents, drops_order, exception_at, merge, waiter_at,
};
pub use outline::Finder;
pub use references::{Reference, Search, split_allowance};
pub use rewrite::{Beside, as_toml, in_style_of, plain_text};
pub use text::{Position, Span};
