//! Why a package could not be read, written or unpacked.

use std::io;
use std::path::{Path, PathBuf};

use sandtable_model::{FORMAT, Problem};

/// A refusal or failure. Only [`Io`](Self::Io) and [`Occupied`](Self::Occupied) name a path: the
/// rest are about a package's content, wherever it came from.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The machine could not read or write a file.
    #[error("cannot {action} {}: {source}", path.display())]
    #[non_exhaustive]
    Io {
        /// `read` or `write`.
        action: &'static str,
        /// The file or folder.
        path: PathBuf,
        /// What the operating system said.
        source: io::Error,
    },
    /// The folder to be filled has files in it.
    #[error("{} is not empty; choose a new folder", .0.display())]
    Occupied(PathBuf),
    /// The file is something else altogether.
    #[error("this is not a Sandtable package: {0}")]
    NotAPackage(&'static str),
    /// The package was cut short or changed after it was built.
    #[error("the package is damaged: {0}")]
    Damaged(String),
    /// A later Sandtable built the package.
    #[error(
        "the package is in format {0}, which is newer than this Sandtable's format {FORMAT}; \
         update Sandtable"
    )]
    Newer(u64),
    /// The package is for a rule system that this Sandtable does not have.
    #[error("the package is for the rule system {0:?}, which this Sandtable does not have")]
    UnknownSystem(String),
    /// A limit is passed.
    #[error("{what} is over the limit of {limit}")]
    #[non_exhaustive]
    TooLarge {
        /// The package, or one member of it.
        what: String,
        /// The limit's size and name.
        limit: String,
    },
    /// A member's name could reach outside its folder, or cannot be a file's name everywhere.
    #[error("a package cannot hold a file named {name:?}: {reason}")]
    #[non_exhaustive]
    UnsafeName {
        /// The name in the archive.
        name: String,
        /// What is wrong with it.
        reason: &'static str,
    },
    /// The package is whole, but its scenario breaks a rule of the format.
    #[error("the packaged scenario cannot be played: {}", placed(.0))]
    Unplayable(Box<Problem>),
}

impl Error {
    /// Whether the package is at fault, and not the call or the machine.
    pub fn is_in_content(&self) -> bool {
        !matches!(self, Self::Io { .. } | Self::Occupied(_))
    }

    pub(crate) fn io(action: &'static str, path: &Path) -> impl Fn(io::Error) -> Self {
        move |source| Self::Io {
            action,
            path: path.to_owned(),
            source,
        }
    }

    pub(crate) fn damaged(member: &str, fault: impl std::fmt::Display) -> Self {
        Self::Damaged(format!("{member:?} {fault}"))
    }
}

fn placed(Problem { path, message, .. }: &Problem) -> String {
    match path.keys() {
        [] => message.clone(),
        _ => format!("{message}, at `{path}`"),
    }
}
