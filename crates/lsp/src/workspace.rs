//! The files that are open, and the latest check of each scenario that has one.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use gen_lsp_types::{Location, Range, TextDocumentContentChangeEvent as Change, Uri};
use sandtable_compiler::{Compilation, Compiler, Diagnostic, Examples, Span, Unsaved};
use sandtable_document::{Document, Stamp};
use sandtable_package::tooling::real_path;
use sandtable_playtest::suite;
use tempfile::TempDir;

use crate::text::{self, BYTE_ORDER_MARK, Lines};

pub(crate) const HEADING: &str = "scenario.toml";

pub(crate) struct OpenFile {
    /// As the editor spells it.
    pub(crate) uri: Uri,
    pub(crate) text: String,
}

/// A scenario's folder, as it was last checked.
pub(crate) struct Checked {
    pub(crate) folder: PathBuf,
    pub(crate) compilation: Compilation,
    pub(crate) diagnostics: Vec<Diagnostic>,
    /// It keeps what has not changed for the next check.
    compiler: Compiler,
}

pub(crate) struct Workspace {
    pub(crate) examples: Examples,
    /// By their real paths, as are the scenarios.
    pub(crate) open: BTreeMap<PathBuf, OpenFile>,
    pub(crate) scenarios: BTreeMap<PathBuf, Checked>,
    /// The files that have changed since the last check.
    changed: BTreeSet<PathBuf>,
    /// What each file that has been read was like on disk, when it was last looked at.
    stamps: BTreeMap<PathBuf, Option<Stamp>>,
    /// For the files of packages and examples, which an editor can open only from a disk.
    copies: Option<TempDir>,
}

pub(crate) fn path_of(uri: &Uri) -> Option<PathBuf> {
    real_path(&text::path_of(uri)?).ok()
}

impl Workspace {
    pub(crate) fn new(examples: Examples) -> Self {
        Self {
            examples,
            open: BTreeMap::new(),
            scenarios: BTreeMap::new(),
            changed: BTreeSet::new(),
            stamps: BTreeMap::new(),
            copies: TempDir::new().ok(),
        }
    }

    /// Notes the files that another program has changed. Not every editor can tell of those.
    pub(crate) fn look_at_disk(&mut self) {
        for path in self
            .scenarios
            .values()
            .flat_map(|checked| checked.compilation.inputs())
        {
            let now = Stamp::of(&path);
            if self
                .stamps
                .insert(path.clone(), now)
                .is_some_and(|before| before != now)
            {
                self.changed.extend(real_path(&path));
            }
        }
    }

    /// Notes that a file has changed, on disk or in the editor.
    pub(crate) fn touch(&mut self, uri: &Uri) -> Option<PathBuf> {
        let path = path_of(uri)?;
        self.changed.insert(path.clone());
        Some(path)
    }

    pub(crate) fn open(&mut self, uri: Uri, text: String) -> Option<()> {
        let path = self.touch(&uri)?;
        self.open.insert(path, OpenFile { uri, text }).map(drop)
    }

    pub(crate) fn close(&mut self, uri: &Uri) -> Option<()> {
        let path = self.touch(uri)?;
        self.open.remove(&path).map(drop)
    }

    pub(crate) fn change(&mut self, uri: &Uri, changes: Vec<Change>) -> Option<()> {
        let path = self.touch(uri)?;
        let text = &mut self.open.get_mut(&path)?.text;
        for change in changes {
            match change {
                Change::TextDocumentContentChangeWholeDocument(whole) => *text = whole.text,
                Change::TextDocumentContentChangePartial(part) => {
                    let lines = Lines::of(text);
                    let [start, end] =
                        [part.range.start, part.range.end].map(|at| lines.offset(at));
                    text.replace_range(start..end.max(start), &part.text);
                }
            }
        }
        Some(())
    }

    /// The scenario that a file is a source or a test of, and the file's stem there.
    pub(crate) fn home(&self, file: &Path) -> Option<(PathBuf, String)> {
        let has_heading = |folder: &&Path| {
            self.open.contains_key(&folder.join(HEADING)) || folder.join(HEADING).is_file()
        };
        let is_copy = self
            .copies
            .as_ref()
            .and_then(|copies| real_path(copies.path()).ok())
            .is_some_and(|copies| file.starts_with(copies));
        let folder = file
            .ancestors()
            .skip(1)
            .find(has_heading)
            .filter(|_| !is_copy)?;
        let steps = Vec::from_iter(
            file.strip_prefix(folder)
                .ok()?
                .iter()
                .map(|step| step.to_string_lossy()),
        );
        let stem = steps.join("/").strip_suffix(".toml")?.to_owned();
        (steps.len() == 1 || steps[0] == "tests").then(|| (folder.to_owned(), stem))
    }

    fn unsaved(&self) -> Unsaved {
        (self.open.iter())
            .map(|(path, file)| (path.clone(), file.text.as_bytes().into()))
            .collect()
    }

    /// Checks each scenario that reads a file which has changed. Returns whether any had.
    pub(crate) fn check(&mut self) -> bool {
        let changed = std::mem::take(&mut self.changed);
        if changed.is_empty() {
            return false;
        }
        let folders =
            BTreeSet::from_iter(self.open.keys().filter_map(|file| Some(self.home(file)?.0)));
        let (mut earlier, unsaved) = (std::mem::take(&mut self.scenarios), self.unsaved());
        for folder in folders {
            let is_stale = |checked: &Checked| {
                let mut read = checked
                    .compilation
                    .watched()
                    .iter()
                    .filter_map(|place| real_path(place).ok());
                read.any(|place| changed.iter().any(|file| file.starts_with(&place)))
            };
            let compiler = match earlier.remove(&folder) {
                Some(checked) if is_stale(&checked) => checked.compiler,
                Some(checked) => {
                    self.scenarios.insert(folder, checked);
                    continue;
                }
                None => Compiler::new(self.examples.clone()),
            };
            compiler.set_unsaved(unsaved.clone());
            if let Ok(source) = compiler.open(&folder) {
                let (compilation, diagnostics) = suite::check(&compiler, &source, &[]);
                self.scenarios.insert(
                    folder.clone(),
                    Checked {
                        folder,
                        compilation,
                        diagnostics,
                        compiler,
                    },
                );
            }
        }
        true
    }

    /// A scenario as it is in the editor, to search or to try an edit on.
    pub(crate) fn document(&self, folder: &Path) -> Option<Document> {
        let compiler = Compiler::new(self.examples.clone());
        compiler.set_unsaved(self.unsaved());
        let source = compiler.open(folder).ok()?;
        Document::open(compiler.into(), &source).ok()
    }

    pub(crate) fn uri(&self, file: &Path) -> Uri {
        self.open
            .get(file)
            .map_or_else(|| text::uri_of(file), |open| open.uri.clone())
    }

    /// The edits that give a file of a scenario a new text. An editor hides the byte order mark of a
    /// file that it has yet to open.
    pub(crate) fn edits(
        &self,
        file: &Path,
        old: &str,
        new: &str,
    ) -> (Uri, Vec<gen_lsp_types::TextEdit>) {
        let [old, new] = [old, new].map(|text| {
            if self.open.contains_key(file) {
                text
            } else {
                text.trim_start_matches(BYTE_ORDER_MARK)
            }
        });
        (self.uri(file), text::edits(old, new))
    }

    /// A place as the editor knows it. There is none in a file that is missing.
    pub(crate) fn location(&self, place: &sandtable_compiler::Location) -> Option<Location> {
        let real = real_path(&place.file)
            .ok()
            .filter(|file| self.open.contains_key(file) || file.is_file());
        let file = real.or_else(|| self.copy(place))?;
        let mut range = place.span.as_ref().map_or(START, range_of);
        if self
            .open
            .get(&file)
            .is_some_and(|open| open.text.starts_with(BYTE_ORDER_MARK))
        {
            for end in [&mut range.start, &mut range.end]
                .into_iter()
                .filter(|end| end.line == 0)
            {
                end.character += 1;
            }
        }
        Some(Location::new(self.uri(&file), range))
    }

    /// Writes out a file of a package or an example, to be read and not changed.
    fn copy(&self, place: &sandtable_compiler::Location) -> Option<PathBuf> {
        let (text, mut hasher) = (place.span.as_ref()?.file_text(), DefaultHasher::new());
        text.hash(&mut hasher);
        let base =
            sandtable_model::id_from_name(&place.file.parent()?.file_name()?.to_string_lossy());
        let folder = self
            .copies
            .as_ref()?
            .path()
            .join(format!("{base}-{:08x}", hasher.finish() as u32));
        let file = folder.join(place.file.file_name()?);
        if !file.exists() {
            fs::create_dir_all(&folder)
                .and_then(|()| fs::write(&file, text))
                .ok()?;
            let mut permissions = file.metadata().ok()?.permissions();
            permissions.set_readonly(true);
            fs::set_permissions(&file, permissions).ok()?;
        }
        Some(file)
    }
}

/// The top of a file.
pub(crate) const START: Range = Range::new(
    gen_lsp_types::Position::new(0, 0),
    gen_lsp_types::Position::new(0, 0),
);

fn range_of(span: &Span) -> Range {
    let text = span.file_text();
    let position = |line: usize, offset: usize| {
        let start = text[..offset].rfind('\n').map_or(0, |end| end + 1);
        gen_lsp_types::Position::new(line as u32 - 1, text::utf16(&text[start..offset]))
    };
    Range::new(
        position(span.start.line, span.bytes.start),
        position(span.end.line, span.bytes.end),
    )
}
