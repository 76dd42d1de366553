//! What the editor needs from the desktop around it. Tests supply their own.

use std::path::PathBuf;

use directories::{ProjectDirs, UserDirs};

/// A dialog that was cancelled cannot be told from one that the desktop could not show.
pub(crate) const NOTHING_CHOSEN: &str = if cfg!(target_os = "linux") {
    "Nothing was chosen. If no dialog appeared, install zenity or an XDG desktop portal."
} else {
    "Nothing was chosen."
};

/// The desktop's dialogs and folders.
pub struct Host {
    /// Asks the user for files.
    pub dialogs: Box<dyn Dialogs>,
    /// Where copies of unsaved work are kept.
    pub recovery: PathBuf,
    /// Where to suggest that new scenarios go.
    pub documents: PathBuf,
}

/// A way of asking the user for a path.
pub trait Dialogs {
    /// Waits for the answer. `None` means that the user cancelled.
    fn choose(&self, request: &FileRequest<'_>) -> Option<PathBuf>;
}

/// What a file dialog asks.
#[derive(Clone, Copy, Debug)]
pub struct FileRequest<'a> {
    /// The dialog's title.
    pub title: &'a str,
    /// The kind of path.
    pub wanted: Wanted<'a>,
    /// The kinds of file to show, each a name and its extensions.
    pub filters: &'a [(&'a str, &'a [&'a str])],
}

impl<'a> FileRequest<'a> {
    pub(crate) fn folder(title: &'a str) -> Self {
        Self {
            wanted: Wanted::Folder,
            ..Self::existing(title, &[])
        }
    }

    pub(crate) fn existing(title: &'a str, filters: &'a [(&'a str, &'a [&'a str])]) -> Self {
        Self {
            title,
            wanted: Wanted::ExistingFile,
            filters,
        }
    }
}

/// The kind of path that a dialog asks for.
#[derive(Clone, Copy, Debug)]
pub enum Wanted<'a> {
    /// A folder.
    Folder,
    /// A file to read.
    ExistingFile,
    /// A file to write, with the name to suggest.
    NewFile(&'a str),
}

impl Host {
    /// The real desktop.
    pub(crate) fn native() -> Self {
        let data =
            ProjectDirs::from("", "", "sandtable").map(|dirs| dirs.data_local_dir().to_owned());
        let documents =
            UserDirs::new().map(|dirs| dirs.document_dir().unwrap_or(dirs.home_dir()).to_owned());
        Self {
            dialogs: Box::new(NativeDialogs),
            recovery: data
                .unwrap_or_else(|| std::env::temp_dir().join("sandtable"))
                .join("recovery"),
            documents: documents.unwrap_or_default(),
        }
    }
}

struct NativeDialogs;

impl Dialogs for NativeDialogs {
    fn choose(&self, request: &FileRequest<'_>) -> Option<PathBuf> {
        let mut dialog = rfd::FileDialog::new().set_title(request.title);
        for (name, extensions) in request.filters {
            dialog = dialog.add_filter(*name, extensions);
        }
        match request.wanted {
            Wanted::Folder => dialog.pick_folder(),
            Wanted::ExistingFile => dialog.pick_file(),
            Wanted::NewFile(name) => dialog.set_file_name(name).save_file(),
        }
    }
}
