//! Opening what a command's PATH, or a mod's `extends`, names.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use sandtable_model::{Code, closest};
use sandtable_package::Package;

use super::{Examples, Files, Folder, Source};
use crate::codes;

/// A scenario that is ready to be compiled.
#[derive(Debug)]
#[non_exhaustive]
pub enum Opened {
    /// A folder on disk.
    Folder(Folder),
    /// A bundled scenario.
    Example(Files),
    /// A verified package, and the sources inside it.
    Package(Box<Package>, Files),
}

/// Why a path could not be opened.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum OpenError {
    /// Nothing is at the path.
    #[error("there is no folder or package `{}`", .0.display())]
    Missing(PathBuf),
    /// No bundled scenario has the name.
    #[error("there is no bundled scenario `{name}`; {hint}")]
    #[non_exhaustive]
    UnknownExample {
        /// The name that was asked for.
        name: String,
        /// The likeliest name, or all of them.
        hint: String,
    },
    /// The file at the path is not a sound package.
    #[error("cannot open `{}`: {cause}", path.display())]
    #[non_exhaustive]
    Package {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: sandtable_package::Error,
    },
}

impl OpenError {
    /// The code under which it is reported as a diagnostic.
    pub fn code(&self) -> Code {
        match self {
            Self::Package { cause, .. } if cause.is_in_content() => codes::UNREADABLE_PACKAGE,
            Self::Package { .. } => codes::UNREADABLE_FILE,
            Self::Missing(_) | Self::UnknownExample { .. } => codes::NO_SCENARIO,
        }
    }
}

impl Opened {
    /// Opens a folder, a package or `example:NAME`. A source file stands for its folder.
    pub(crate) fn at(path: &Path, examples: &Examples) -> Result<Self, OpenError> {
        if let Some(name) = path.to_str().and_then(|p| p.strip_prefix(Examples::PREFIX)) {
            return Self::example(name, examples);
        }
        if path.is_dir() {
            Ok(Self::Folder(Folder::new(path)))
        } else if !path.is_file() {
            Err(OpenError::Missing(path.to_owned()))
        } else if path
            .extension()
            .is_some_and(|extension| extension == "toml")
        {
            let folder = path
                .parent()
                .filter(|folder| !folder.as_os_str().is_empty());
            Ok(Self::Folder(Folder::new(folder.unwrap_or(Path::new(".")))))
        } else {
            let package = Package::open(path).map_err(|cause| OpenError::Package {
                path: path.to_owned(),
                cause,
            })?;
            let own = package.contents().layers.first().cloned();
            let sources = Files::sharing(path, own.unwrap_or_default());
            Ok(Self::Package(Box::new(package), sources))
        }
    }

    fn example(name: &str, examples: &Examples) -> Result<Self, OpenError> {
        let files = examples.get(name).ok_or_else(|| {
            let names: Vec<_> = examples.names().collect();
            let hint = match closest(name, names.iter().copied()) {
                Some(meant) => format!("did you mean `{meant}`?"),
                None if names.is_empty() => "this program bundles none".to_owned(),
                None => format!("the bundled ones are {}", names.join(", ")),
            };
            let name = name.to_owned();
            OpenError::UnknownExample { name, hint }
        })?;
        Ok(Self::Example(files.clone()))
    }

    fn source(&self) -> &dyn Source {
        match self {
            Self::Folder(folder) => folder,
            Self::Example(files) | Self::Package(_, files) => files,
        }
    }
}

impl Source for Opened {
    fn name(&self) -> &Path {
        self.source().name()
    }

    fn folder(&self) -> Option<&Path> {
        self.source().folder()
    }

    fn list(&self) -> io::Result<Vec<String>> {
        self.source().list()
    }

    fn read(&self, file: &str) -> io::Result<Arc<[u8]>> {
        self.source().read(file)
    }

    fn package(&self) -> Option<&Package> {
        match self {
            Self::Package(package, _) => Some(package),
            Self::Folder(_) | Self::Example(_) => None,
        }
    }
}
