//! Writes, reads and verifies Sandtable's packaged scenarios.
//!
//! A package is one zip file that holds all that a game needs, and the sources it was built from:
//!
//! | Member | Holds |
//! |---|---|
//! | `manifest.json` | the format, title and system, and a BLAKE3 hash of every other member |
//! | `scenario.json` | every layer and default merged, with sorted keys |
//! | `assets/` | the images that the scenario names |
//! | `sources/` | the source files as written; a mod's base is under `sources/.base/` |
//!
//! The same [`Contents`] always give the same bytes. A package is untrusted input:
//! [`Package::open`] checks its sizes, names and hashes, and links it, before handing it over.
//!
//! ```no_run
//! let package = sandtable_package::Package::open("naseby.sandtable")?;
//! println!("{}", package.manifest().title);
//! let scenario = package.scenario();
//! # Ok::<(), sandtable_package::Error>(())
//! ```

mod error;
mod folder;
mod manifest;
mod member;
mod package;
mod read;
mod staged;
mod unpack;
mod write;

pub use error::Error;
pub use manifest::Manifest;
pub use package::{Contents, Files, Package};

/// Safe writing of files, which Sandtable's other crates share. Unlike the rest of the crate, it may
/// change in any release.
pub mod tooling {
    pub use crate::folder::write_folder;
    pub use crate::member::check_names;
    pub use crate::staged::{Staged, real_path, write_atomically};
}

/// The extension of a package's file name, without the dot.
pub const EXTENSION: &str = "sandtable";
