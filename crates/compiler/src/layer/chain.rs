//! Follows `extends` from a scenario down to its last base, and reads every layer's files.

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::thread;

use sandtable_model::{KeyPath, Problem, Problems, Sections, SystemInfo, limits};

use super::{HEADING, Layer, Packaged, RemoveList, file_names, heading};
use crate::parse::{self, Reader};
use crate::schema::SystemSchema;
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
    /// The file names of each source.
    listings: Vec<Vec<String>>,
}

impl<'s> Chain<'s> {
    /// Reads `source` and its bases. Files that could not be read are damaged in `problems`.
    pub(crate) fn read(
        source: &'s dyn Source,
        overrides: &[Override],
        examples: &Examples,
        reader: &Reader,
        problems: &mut Problems,
    ) -> Self {
        let mut chain = Self {
            layers: Vec::new(),
            sources: Vec::new(),
            system: None,
            watched: Vec::new(),
            diagnostics: Vec::new(),
            listings: Vec::new(),
        };
        let is_whole = chain.descend(Box::new(source), examples, reader).is_some();
        chain.layers.reverse();
        chain
            .layers
            .extend(overrides.iter().map(Layer::of_override));
        if is_whole {
            chain.system = heading::system(&chain.layers, &mut chain.diagnostics);
        }
        for layer in &mut chain.layers {
            let setting = layer.setting.as_ref().zip(chain.system);
            if let Some(text) = setting.and_then(|(it, system)| it.as_text_for(system)) {
                *layer = Layer::of_override(&text);
            }
        }
        chain.read_ahead(reader);
        chain.read_parts(reader, problems);
        chain.read_remove_lists();
        chain
    }

    /// Adds a layer, with only its heading, for `source` and each base. `None` if one is lost.
    fn descend(
        &mut self,
        mut source: Box<dyn Source + 's>,
        examples: &Examples,
        reader: &Reader,
    ) -> Option<()> {
        loop {
            if source.package().is_some() {
                return self.push_package(source, reader);
            }
            self.watched.extend(source.folder().map(Path::to_owned));
            self.push(source, reader)?;
            let layer = self.layers.last()?;
            let base = match heading::base(layer) {
                Ok(None) => return Some(()),
                Ok(Some(base)) => self.open_base(base.to_owned(), examples),
                Err(problem) => Err(problem),
            };
            match base {
                Ok(base) => source = Box::new(base),
                Err(problem) => {
                    let layer = self.layers.last()?;
                    self.diagnostics.extend(heading::report(layer, *problem));
                    return None;
                }
            }
        }
    }

    /// A package carries its own bases, and never reaches for others.
    fn push_package(&mut self, source: Box<dyn Source + 's>, reader: &Reader) -> Option<()> {
        let contents = source.package()?.contents();
        let mut name = source.name().to_owned();
        self.watched.push(name.clone());
        let top = self.layers.len();
        for files in &contents.layers {
            self.push(Box::new(Files::sharing(&name, files.clone())), reader)?;
            name.push(".base");
        }
        if contents.layers.is_empty() {
            self.push(Box::new(Files::new(name)), reader)?;
        }
        let files = contents.merged.as_object().into_iter().flatten();
        let files = files.map(|(stem, file)| (stem.clone(), Sections::of(file.clone())));
        self.layers.get_mut(top)?.packaged = Some(Packaged {
            files: files.collect(),
            settings: contents.settings.clone(),
        });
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
                let (code, message) = parse::refusal(&layer.name.to_string_lossy(), &error);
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
        self.layers.push(layer);
        self.sources.push(source);
        self.listings.push(listing);
        Some(())
    }

    fn open_base(&mut self, base: String, examples: &Examples) -> Result<Opened, Box<Problem>> {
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
        let opened = Opened::at(&path, examples).map_err(|error| {
            self.watched.extend(path.is_file().then_some(path));
            match error {
                OpenError::Package { .. } => error.code().at(extends(), error.to_string()),
                _ => missing(error.to_string()),
            }
        })?;

        let identity = |name: &Path| name.canonicalize().unwrap_or_else(|_| name.to_owned());
        let base_identity = identity(opened.name());
        let mut names = self.layers.iter().map(|layer| &layer.name);
        if let Some(start) = names.position(|name| identity(name) == base_identity) {
            let circle = self.layers[start..].iter().chain([&self.layers[start]]);
            let circle: Vec<_> = circle
                .map(|it| format!("`{}`", it.name.display()))
                .collect();
            let problem = codes::CIRCULAR_BASE.at(extends(), "this mod is its own base");
            return Err(problem.help(circle.join(" extends ")).into());
        }
        let added = opened.package().map_or(1, |it| it.contents().layers.len());
        if self.layers.len() + added > limits::LAYERS {
            let message = format!("this base is over the limit of {} layers", limits::LAYERS);
            return Err(sandtable_model::codes::LIMIT_EXCEEDED
                .at(extends(), message)
                .into());
        }
        Ok(opened)
    }

    /// Parses the forces and the map, which are the files that grow large, side by side. The map is
    /// the smaller, so its thread also gets the schema ready.
    fn read_ahead(&self, reader: &Reader) {
        let parse_each = |file: &str| {
            for (source, listing) in self.sources.iter().zip(&self.listings) {
                if listing.iter().any(|listed| listed == file) {
                    reader.parse(&**source, file);
                }
            }
        };
        thread::scope(|scope| {
            // With no thread to be had, its work is done when it is called for.
            let _ = thread::Builder::new().spawn_scoped(scope, || {
                parse_each("map.toml");
                self.system.map(SystemSchema::of)
            });
            parse_each("forces.toml");
        });
    }

    /// Reads every layer's other files. With no system, those of any system are read, for the
    /// sake of their syntax errors.
    fn read_parts(&mut self, reader: &Reader, problems: &mut Problems) {
        let stems = file_names::stems(self.system);
        for layer in self.layers.iter_mut().filter(|it| it.setting.is_none()) {
            let (source, listing) = (&*self.sources[layer.depth], &self.listings[layer.depth]);
            for &stem in stems.iter().filter(|&&stem| stem != HEADING) {
                if listing.contains(&format!("{stem}.toml")) {
                    read_part(layer, source, stem, reader, &mut self.diagnostics);
                }
            }
            for (stem, _) in layer.parts.iter().filter(|(_, part)| part.is_broken) {
                problems.damage(KeyPath::of([stem]));
            }
            for file in file_names::companions(listing) {
                match parse::read(source, file) {
                    Ok(bytes) => _ = layer.files.insert(file.to_owned(), bytes),
                    Err(error) => {
                        let (code, message) = parse::refusal(file, &error);
                        let location = Some(layer.file(file));
                        self.diagnostics
                            .push(Diagnostic::new(code, message, location));
                    }
                }
            }
            if let Some(system) = self.system {
                let strays = file_names::strays(layer, listing, system, problems);
                self.diagnostics.extend(strays);
            }
        }
        if self.system.is_some() {
            self.diagnostics
                .extend(file_names::missing(&self.layers, problems));
        }
    }

    fn read_remove_lists(&mut self) {
        let Some(system) = self.system else { return };
        for layer in &mut self.layers {
            let mut mistakes = Vec::new();
            layer.remove = Arc::new(RemoveList::read(layer, system, &mut mistakes));
            if layer.setting.is_some() && layer.heading("extends").is_some() {
                let message = "only scenario.toml can name a base";
                mistakes.push(codes::MISSING_BASE.at(extends(), message));
            }
            let report = |mistake| heading::report(layer, mistake);
            self.diagnostics
                .extend(mistakes.into_iter().filter_map(report));
        }
    }
}

fn extends() -> KeyPath {
    KeyPath::of([HEADING, "extends"])
}

fn read_part(
    layer: &mut Layer,
    source: &dyn Source,
    stem: &str,
    reader: &Reader,
    diagnostics: &mut Vec<Diagnostic>,
) {
    let file = format!("{stem}.toml");
    let parsed = reader.parse(source, &file);
    diagnostics.extend(parsed.diagnostics(&layer.file(&file)));
    layer.files.insert(file, Arc::clone(&parsed.bytes));
    layer.parts.insert(stem.to_owned(), parsed);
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
