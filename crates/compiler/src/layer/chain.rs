//! Follows `extends` from a scenario down to its last base.

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use sandtable_model::{KeyPath, Problem, Problems, SystemInfo, limits};

use super::parts::read_part;
use super::{HEADING, LastBase, Layer, Packaged, file_names, heading};
use crate::reading::{self, Reader};
use crate::source::SCENARIO_FILE;
use crate::{Diagnostic, Examples, Files, OpenError, Opened, Override, Source, codes};

/// The layers of a scenario, and the sources that they were read from.
pub(crate) struct Chain<'s> {
    /// The lowest base first and the overrides last.
    pub(crate) layers: Vec<Layer>,
    /// By [`Layer::depth`].
    pub(crate) sources: Vec<Box<dyn Source + 's>>,
    /// `None` if a mistake leaves too little to go on with.
    pub(crate) system: Option<&'static SystemInfo>,
    /// The folders and packages on disk whose changes could change the result.
    pub(crate) watched: Vec<PathBuf>,
    /// Mistakes in the names and text of files, and in the chain itself.
    pub(crate) diagnostics: Vec<Diagnostic>,
    /// It is a base of rules alone, with no battle.
    pub(crate) is_rules_only: bool,
}

/// What the next layers down are read from.
enum Next<'s> {
    Files(Box<dyn Source + 's>),
    Package(PathBuf, Arc<Packaged>),
}

impl<'s> Next<'s> {
    fn of(source: impl Source + 's) -> Self {
        match source.package() {
            Some(package) => {
                Self::Package(source.name().to_owned(), Arc::new(Packaged::of(package)))
            }
            None => Self::Files(Box::new(source)),
        }
    }
}

impl<'s> Chain<'s> {
    /// Reads `source` and its bases. Files that could not be read are damaged in `problems`.
    pub(crate) fn read(
        source: &'s dyn Source,
        overrides: &[Override],
        examples: &Examples,
        last_base: &LastBase,
        reader: &Reader,
        problems: &mut Problems,
    ) -> Self {
        let mut chain = Self {
            layers: Vec::new(),
            sources: Vec::new(),
            system: None,
            watched: Vec::new(),
            diagnostics: Vec::new(),
            is_rules_only: false,
        };
        let is_whole = chain
            .descend(Next::of(source), examples, last_base, reader)
            .is_some();
        chain.layers.reverse();
        chain
            .layers
            .extend(overrides.iter().map(Layer::of_override));
        if is_whole {
            chain.system = heading::system(&chain.layers, &mut chain.diagnostics);
        }
        for layer in &mut chain.layers {
            let setting = layer.setting.as_ref().zip(chain.system);
            if let Some(text) = setting.and_then(|(setting, system)| setting.as_text_for(system)) {
                *layer = Layer::of_override(&text);
            }
        }
        chain.read_ahead(reader);
        chain.read_parts(reader, problems);
        chain.read_remove_lists();
        chain
    }

    /// Adds a layer, with only its heading, for `next` and each base. `None` if one is lost.
    fn descend(
        &mut self,
        mut next: Next<'s>,
        examples: &Examples,
        last_base: &LastBase,
        reader: &Reader,
    ) -> Option<()> {
        loop {
            let source = match next {
                Next::Package(name, package) => return self.push_package(name, package, reader),
                Next::Files(source) => source,
            };
            self.watched.extend(source.folder().map(Path::to_owned));
            self.push(source, reader)?;
            let layer = self.layers.last()?;
            let base = match heading::base(layer) {
                Ok(None) => return Some(()),
                Ok(Some(base)) => self.open_base(base.to_owned(), examples, last_base),
                Err(problem) => Err(problem),
            };
            match base {
                Ok(base) => next = base,
                Err(problem) => {
                    let layer = self.layers.last()?;
                    self.diagnostics.extend(heading::report(layer, *problem));
                    return None;
                }
            }
        }
    }

    /// A package carries its own bases, and never reaches for others.
    fn push_package(
        &mut self,
        mut name: PathBuf,
        package: Arc<Packaged>,
        reader: &Reader,
    ) -> Option<()> {
        self.watched.push(name.clone());
        let top = self.layers.len();
        for files in &package.layers {
            self.push(Box::new(Files::sharing(&name, files.clone())), reader)?;
            name.push(".base");
        }
        if package.layers.is_empty() {
            self.push(Box::new(Files::new(name)), reader)?;
        }
        self.layers.get_mut(top)?.packaged = Some(package);
        Some(())
    }

    fn push(&mut self, source: Box<dyn Source + 's>, reader: &Reader) -> Option<()> {
        let mut layer = Layer {
            name: source.name().to_owned(),
            depth: self.layers.len(),
            ..Layer::default()
        };
        let listing = match source.list() {
            Ok(listing) => listing,
            Err(error) => {
                let (code, message) = reading::refusal(&layer.name.to_string_lossy(), &error);
                self.diagnostics.push(Diagnostic::new(code, message, None));
                return None;
            }
        };
        if !listing.iter().any(|file| file == SCENARIO_FILE) {
            let fault = file_names::no_heading(&layer, &listing);
            let fault = match self.layers.last() {
                Some(above) if fault.code == codes::NO_SCENARIO => {
                    heading::report(above, codes::MISSING_BASE.at(extends(), fault.message))?
                }
                _ => fault,
            };
            self.diagnostics.push(fault);
            return None;
        }
        read_part(&mut layer, &*source, HEADING, reader, &mut self.diagnostics);
        layer.listing = listing;
        self.layers.push(layer);
        self.sources.push(source);
        Some(())
    }

    fn open_base(
        &mut self,
        base: String,
        examples: &Examples,
        last_base: &LastBase,
    ) -> Result<Next<'s>, Box<Problem>> {
        let missing = |message: String| codes::MISSING_BASE.at(extends(), message);
        let path = match self.sources.last().and_then(|source| source.folder()) {
            _ if base.starts_with(Examples::PREFIX) => PathBuf::from(&base),
            Some(folder) => beside(folder, &base),
            None => {
                let message = format!("`{base}` cannot be found from a scenario with no folder");
                return Err(missing(message)
                    .help("save it first, or use `example:NAME`")
                    .into());
            }
        };
        let opened = match last_base.open(&path) {
            Some(package) => Ok(Next::Package(path.clone(), package)),
            None => Opened::at(&path, examples).map(Next::of),
        };
        let opened = opened.map_err(|error| {
            self.watched
                .extend((!base.starts_with(Examples::PREFIX)).then_some(path));
            match error {
                OpenError::Package { .. } => error.code().at(extends(), error.to_string()),
                _ => missing(error.to_string()),
            }
        })?;

        let (name, added) = match &opened {
            Next::Files(source) => (source.name(), 1),
            Next::Package(name, package) => (name.as_path(), package.layers.len()),
        };
        let identity = |name: &Path| name.canonicalize().unwrap_or_else(|_| name.to_owned());
        let base_identity = identity(name);
        let mut names = self.layers.iter().map(|layer| &layer.name);
        if let Some(start) = names.position(|name| identity(name) == base_identity) {
            let circle = self.layers[start..].iter().chain([&self.layers[start]]);
            let circle: Vec<_> = circle
                .map(|layer| format!("`{}`", layer.name.display()))
                .collect();
            let problem = codes::CIRCULAR_BASE.at(extends(), "this mod is its own base");
            return Err(problem.help(circle.join(" extends ")).into());
        }
        if self.layers.len() + added > limits::LAYERS {
            let message = format!("this base is over the limit of {} layers", limits::LAYERS);
            return Err(sandtable_model::codes::LIMIT_EXCEEDED
                .at(extends(), message)
                .into());
        }
        Ok(opened)
    }
}

pub(super) fn extends() -> KeyPath {
    KeyPath::of([HEADING, "extends"])
}

/// The path of a base, as short as it can be: `mods/a` and `../b` give `mods/b`.
fn beside(folder: &Path, base: &str) -> PathBuf {
    // A mod written on Windows has to work in CI.
    let joined = folder.join(base.replace('\\', "/"));
    let mut short = PathBuf::new();
    for step in joined.components() {
        let leaves_real_folder = || short.file_name().is_some() && !short.is_symlink();
        match step {
            Component::CurDir => {}
            Component::ParentDir if leaves_real_folder() => _ = short.pop(),
            step => short.push(step),
        }
    }
    if short.as_os_str().is_empty() {
        short.push(".");
    }
    short
}
