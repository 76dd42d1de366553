//! Building a package of the open scenario.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use sandtable_compiler::Compilation;
use sandtable_compiler::tooling::{PackingList, packing_list};
use sandtable_document::{Origin, Output, OutputKind};
use sandtable_model::id_from_name;
use sandtable_model::paths::SCENARIO;
use sandtable_package::{Contents, EXTENSION};

use super::prompts::{FolderPurpose, Refusal};
use super::{Editor, Prompt};
use crate::session::Session;
use crate::widgets::counted;

/// A package that waits for a name.
pub(super) struct Build {
    contents: Contents,
    pub(super) packing_list: PackingList,
    inputs: Vec<PathBuf>,
}

impl Build {
    /// The error says why there can be none.
    fn of(compilation: &Compilation) -> Result<Self, String> {
        let errors = compilation.diagnostics().iter();
        let errors = errors.filter(|found| found.is_error()).count();
        match compilation.package() {
            Some(contents) => Ok(Self {
                packing_list: packing_list(compilation, &contents),
                inputs: compilation.inputs(),
                contents,
            }),
            None if errors == 0 => {
                Err("This is a base of rules alone. Build a scenario that extends it.".to_owned())
            }
            None => Err(format!(
                "The scenario has {}. Click one in the list of problems to go to its cause.",
                counted(errors, "error")
            )),
        }
    }

    /// Writes the package under the name that was typed, and returns its file.
    pub(super) fn write(&self, typed: &Path) -> Result<PathBuf, Refusal> {
        let mut file = typed.to_owned();
        if file.extension().is_none_or(|end| end != EXTENSION) {
            file.add_extension(EXTENSION);
        }
        let output = Output::new(&file, OutputKind::Package)?;
        output.write(&self.contents.to_bytes()?, &self.inputs)?;
        Ok(file)
    }

    /// The first file of this name, or of it and a number, that the package may take.
    fn free_file(&self, place: &Path, id: &str) -> PathBuf {
        const MOST_TRIED: usize = 100;
        let is_free = |file: &PathBuf| {
            let output = Output::new(file, OutputKind::Package);
            output.and_then(|output| output.spare(&self.inputs)).is_ok()
        };
        let first = place.join(format!("{id}.{EXTENSION}"));
        let numbered =
            (2..MOST_TRIED).map(|number| place.join(format!("{id}-{number}.{EXTENSION}")));
        let mut files = [first.clone()].into_iter().chain(numbered);
        files.find(is_free).unwrap_or(first)
    }
}

impl Editor {
    /// Packages the scenario as it is on the screen, saved or not, with its options still to choose.
    pub(super) fn build(&mut self) {
        let Some(session) = &self.session else {
            return;
        };
        let document = &session.state.document;
        let folder = document.folder();
        let folder = folder.and_then(|folder| std::path::absolute(folder).ok());
        let place = folder.as_deref().and_then(Path::parent);
        let place = place.unwrap_or(&self.host.documents).to_owned();
        let (compiler, files, id) = (self.compiler.clone(), document.snapshot(), name(session));
        let work = move || {
            let build = Build::of(&compiler.check(&files, &[]));
            build.map(|build| (build.free_file(&place, &id), build))
        };
        self.wait_for("Building", work, |editor, built| match built {
            Ok((file, build)) => {
                editor.prompt = Some(Prompt::folder(file, FolderPurpose::Build(Arc::new(build))));
            }
            Err(cause) => {
                editor.settings.hides_problems = false;
                editor.fail("The package was not built", cause);
            }
        });
    }
}

/// A mod with no title of its own has its base's, and must not take the name of that one's package.
fn name(session: &Session) -> String {
    let (document, id) = (&session.state.document, id_from_name(&session.title()));
    let has_title = matches!(
        document.origin(&SCENARIO.title.path()),
        Origin::Own | Origin::Overridden
    );
    if has_title || !document.is_mod() {
        id
    } else {
        format!("{id}-mod")
    }
}
