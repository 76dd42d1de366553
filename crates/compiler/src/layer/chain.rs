//! Follows `extends` from a scenario down to its last base, and reads the files of each.

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::thread;

use sandtable_model::paths::SCENARIO;
use sandtable_model::{KeyPath, Problem, Problems, SystemInfo, limits};

use super::{
    ChosenOption, HEADING, Layer, Packaged, companions, file_names, heading, options, removal,
};
use crate::reading::{self, Reader};
use crate::schema::SystemSchema;
use crate::source::SCENARIO_FILE;
use crate::{Compiler, Diagnostic, Examples, Files, OpenError, Override, Source, codes};

/// What a battle has, and a base of rules alone has not.
const BATTLE: [&[&str]; 4] = [&["map"], &["forces"], &["orders"], &[HEADING, "sides"]];

/// The layers of a scenario, and the sources that they were read from.
#[derive(Default)]
pub(crate) struct Chain<'s> {
    /// The lowest base first and the overrides last.
    pub(crate) layers: Vec<Layer>,
    /// The options among them, and those that a package was built with.
    pub(crate) options: Vec<ChosenOption>,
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
        compiler: &Compiler,
        reader: &Reader,
        problems: &mut Problems,
    ) -> Self {
        let mut chain = Self::default();
        let is_whole = chain.descend(Next::of(source), compiler, reader).is_some();
        chain.layers.reverse();
        let values = overrides.iter().filter(|value| value.option_id().is_none());
        chain.layers.extend(values.map(Layer::of_override));
        if is_whole {
            chain.system = heading::system(&chain.layers, &mut chain.diagnostics);
        }
        for layer in &mut chain.layers {
            let setting = layer.setting.as_ref().zip(chain.system);
            if let Some(text) = setting.and_then(|(setting, system)| setting.as_text_for(system)) {
                *layer = Layer::of_override(&text);
            }
        }
        chain.read_large_files(reader);
        chain.read_parts(reader, problems);
        chain.read_remove_lists();
        if let Some(system) = chain.system {
            compiler.hex_numbers.read_files(system, &mut chain.layers);
        }
        chain.stack_up(&Vec::from_iter(
            overrides.iter().filter_map(Override::option_id),
        ));
        chain
    }

    /// Adds a layer, with only its heading, for `next` and each base. `None` if one is lost.
    fn descend(&mut self, mut next: Next<'s>, compiler: &Compiler, reader: &Reader) -> Option<()> {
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
                Ok(Some(base)) => self.open_base(base.to_owned(), compiler),
                Err(problem) => Err(problem),
            };
            match base {
                Ok(base) => next = base,
                Err(problem) => {
                    let layer = self.layers.last()?;
                    self.diagnostics.extend(layer.report(*problem));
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
                    above.report(codes::MISSING_BASE.at(SCENARIO.extends.path(), fault.message))?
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

    fn open_base(&mut self, base: String, compiler: &Compiler) -> Result<Next<'s>, Box<Problem>> {
        let missing = |message: String| codes::MISSING_BASE.at(SCENARIO.extends.path(), message);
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
        let opened = match Packaged::open(&path, &compiler.last_base) {
            Some(package) => Ok(Next::Package(path.clone(), package)),
            None => compiler.open(&path).map(Next::of),
        };
        let opened = opened.map_err(|error| {
            self.watched
                .extend((!base.starts_with(Examples::PREFIX)).then_some(path));
            match error {
                OpenError::Package { .. } => {
                    error.code().at(SCENARIO.extends.path(), error.to_string())
                }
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
            let problem =
                codes::CIRCULAR_BASE.at(SCENARIO.extends.path(), "this mod is its own base");
            return Err(problem.help(circle.join(" extends ")).into());
        }
        if self.layers.len() + added > limits::LAYERS {
            let message = format!("this base is over the limit of {} layers", limits::LAYERS);
            return Err(sandtable_model::codes::LIMIT_EXCEEDED
                .at(SCENARIO.extends.path(), message)
                .into());
        }
        Ok(opened)
    }

    /// Parses the forces and the map, which are the files that grow large, side by side. The map is
    /// the smaller, so its thread also gets the schema ready.
    fn read_large_files(&self, reader: &Reader) {
        let parse_each = |file: &str| {
            for layer in &self.layers {
                if layer.listing.iter().any(|listed| listed == file) {
                    reader.parse(&*self.sources[layer.depth], file);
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
        for layer in self.layers.iter_mut().filter(|layer| layer.has_files()) {
            let source = &*self.sources[layer.depth];
            for &stem in stems.iter().filter(|&&stem| stem != HEADING) {
                if layer.listing.contains(&format!("{stem}.toml")) {
                    read_part(layer, source, stem, reader, &mut self.diagnostics);
                }
            }
            for (stem, _) in layer.parts.iter().filter(|(_, part)| part.is_broken()) {
                problems.damage(KeyPath::of([stem]));
            }
            self.diagnostics.extend(companions::read(layer, source));
            if let Some(system) = self.system {
                let strays = file_names::strays(layer, system, problems);
                let unread = file_names::unread(layer, source, system, &strays);
                self.diagnostics.extend(strays.into_iter().chain(unread));
            }
        }
        if self.system.is_none() {
            return;
        }
        self.is_rules_only = is_rules_only(&self.layers, problems);
        if self.is_rules_only {
            // Their lack is no mistake, and nor is anything that follows from it.
            for keys in BATTLE {
                problems.damage(KeyPath::of(keys));
            }
        } else {
            self.diagnostics
                .extend(file_names::missing(&self.layers, problems));
        }
    }

    /// Puts the options with these ids between the files and the overrides, and finds what each
    /// layer takes from those below it.
    fn stack_up(&mut self, ids: &[&str]) {
        let Some(system) = self.system else { return };
        let lay = |layers: &mut Vec<Layer>, more: Vec<Layer>| {
            for mut layer in more {
                let dependents = removal::dependents(&layer, layers, SystemSchema::of(system));
                layer.dependents = dependents.into();
                layers.push(layer);
            }
        };
        let all = std::mem::take(&mut self.layers).into_iter();
        let (files, overrides) = all.partition(Layer::has_files);
        lay(&mut self.layers, files);
        self.options = options::choose(&mut self.layers, ids, system, &mut self.diagnostics);
        lay(&mut self.layers, overrides);
    }

    fn read_remove_lists(&mut self) {
        let Some(system) = self.system else { return };
        for layer in &mut self.layers {
            let mut mistakes = Vec::new();
            layer.removed = removal::read(layer, system, &mut mistakes).into();
            if layer.setting.is_some() && layer.heading("extends").is_some() {
                let message = "only scenario.toml can name a base";
                mistakes.push(codes::MISSING_BASE.at(SCENARIO.extends.path(), message));
            }
            if layer.setting.is_some() && layer.heading("include").is_some() {
                let message = "only scenario.toml can list the files of a package";
                mistakes.push(codes::MISSING_ASSET.at(SCENARIO.include.path(), message));
            }
            let report = |mistake| layer.report(mistake);
            self.diagnostics
                .extend(mistakes.into_iter().filter_map(report));
        }
    }
}

/// Whether the layers have rules, and not a word of a battle.
fn is_rules_only(layers: &[Layer], problems: &Problems) -> bool {
    let is_written = |keys: &[&str]| {
        let path = KeyPath::of(keys);
        let writes = |layer: &Layer| match keys {
            [stem] => layer.part(stem).is_some_and(|file| !file.is_empty()),
            _ => layer.find(&path).is_some(),
        };
        // A file that is misnamed or broken may hold anything.
        layers.iter().any(writes) || keys.len() == 1 && problems.is_damaged(&path)
    };
    (is_written(&["rules"]) || is_written(&["deck"])) && !BATTLE.into_iter().any(is_written)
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
    diagnostics.extend(Diagnostic::of_faults(&parsed, &layer.file(&file)));
    layer.files.insert(file, Arc::clone(parsed.bytes()));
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
