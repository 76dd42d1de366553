//! Runs the phases in order.

use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

use sandtable_model::{LinkMemory, Problems, Scenario, SystemInfo};

use crate::allowances::Allowances;
use crate::layer::{self, Blame, Chain, Layer, Locator, RecentPackages};
use crate::merged::Merged;
use crate::reading::Cache;
use crate::schema::{Repairs, SystemSchema};
use crate::{
    Compilation, Diagnostic, Examples, OpenError, Opened, Override, Source, Unsaved, assets,
    checks, misfits, packing,
};

/// Compiles scenarios, on any number of threads at once.
///
/// Keep one to compile a scenario again as it is edited: it parses, merges and validates only
/// what has changed since its last compile, and gives what a new compiler would.
#[derive(Debug, Default)]
pub struct Compiler {
    examples: Examples,
    files: Cache,
    /// The packages that were last extended, which a mod's recheck need not verify and link again.
    pub(crate) last_bases: RecentPackages,
    unsaved: Mutex<Unsaved>,
    pictures: assets::Pictures,
    pub(crate) hex_numbers: layer::NumberMemory,
    /// The last compile's merged files, and the id of their system.
    merged: Mutex<(&'static str, Merged)>,
    linked: Mutex<LinkMemory>,
}

impl Compiler {
    /// A compiler that finds `example:NAME` among `examples`.
    pub fn new(examples: Examples) -> Self {
        Self {
            examples,
            ..Self::default()
        }
    }

    /// The bundled scenarios.
    pub fn examples(&self) -> &Examples {
        &self.examples
    }

    /// Opens a folder, a package or `example:NAME`. A source file stands for its folder.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Opened, OpenError> {
        Ok(match Opened::at(path.as_ref(), &self.examples)? {
            Opened::Folder(folder) => {
                Opened::Folder(folder.with_unsaved(lock(&self.unsaved).clone()))
            }
            other => other,
        })
    }

    /// From now on, each folder that is opened has these files in place of those on disk.
    pub fn set_unsaved(&self, unsaved: Unsaved) {
        *lock(&self.unsaved) = unsaved;
    }

    /// [Opens](Self::open) a scenario and [compiles](Self::compile) it.
    pub fn compile_path(
        &self,
        path: impl AsRef<Path>,
        overrides: &[Override],
    ) -> Result<Compilation, OpenError> {
        Ok(self.compile(&self.open(path)?, overrides))
    }

    /// Compiles a scenario or mod, with `overrides` laid over it: first the options, then the
    /// values, each in order. Only [`check`](Self::check) tries the options that are not chosen.
    pub fn compile(&self, source: &dyn Source, overrides: &[Override]) -> Compilation {
        let mut problems = Problems::default();
        let reader = self.files.reader();
        let chain = Chain::read(source, overrides, self, &reader, &mut problems);
        self.files.keep(reader);

        let mut compilation = Compilation::new(source.name(), chain.layers, chain.watched);
        compilation.diagnostics = chain.diagnostics;
        compilation.options = chain.options;
        compilation.is_rules_only = chain.is_rules_only;
        if let Some(system) = chain.system {
            self.compile_layers(
                system,
                &chain.sources,
                overrides,
                problems,
                &mut compilation,
            );
        }
        let misnamed = |layer| packing::misnamed(layer, &compilation.assets);
        compilation
            .diagnostics
            .extend(compilation.layers.iter().filter_map(misnamed));
        if let Some((removal, warnings)) = misfits::leaving_out(&compilation) {
            compilation = self.compile(source, &[overrides, &[removal]].concat());
            compilation.diagnostics.extend(warnings);
        }
        let allowed = Allowances::of(&compilation.layers, &compilation.merged);
        (compilation.diagnostics).retain(|found| !allowed.cover(found.code, found.path.as_ref()));
        if (compilation.has_errors() || compilation.is_rules_only)
            && let Some(scenario) = &mut compilation.scenario
        {
            scenario.forbid_play();
        }
        Diagnostic::sort(&mut compilation.diagnostics);
        compilation
    }

    fn compile_layers(
        &self,
        system: &'static SystemInfo,
        sources: &[Box<dyn Source + '_>],
        overrides: &[Override],
        mut problems: Problems,
        out: &mut Compilation,
    ) {
        out.system = Some(system);
        let schema = SystemSchema::of(system);
        layer::read_numbers_in_settings(system, &mut out.layers);
        out.merged = self.merge(schema, &out.layers);
        let unmatched = layer::report_unmatched(&out.layers, out.merged.provenances(), &problems);
        out.diagnostics.extend(unmatched);
        let repairs = Repairs::gather(schema, out.merged.repairs(), overrides);
        let breaches = repairs.report(&mut problems);

        let locator = Locator::new(&out.layers, &out.merged);
        let writer = |path: &_| {
            let layer = locator.writer(&repairs.as_written(path))?.0;
            assets::Origin::of(&out.layers[layer], &out.layers, sources)
        };
        out.assets = assets::gather(system, &out.merged, &self.pictures, &mut problems, writer);
        packing::hold_back_hidden(&out.assets, &mut out.layers, sources, &mut problems);
        if !repairs.have_failed {
            out.scenario = self.link(system, &out.merged, &mut problems);
        }

        let (scenario, is_map_sound) = (out.scenario.as_ref(), layer::is_map_sound(&problems));
        let mut found = checks::run(&out.layers, &out.merged, &repairs, scenario, problems);
        for problem in &mut found {
            let related = problem.related.iter_mut().map(|(path, _)| path);
            for path in related.chain([&mut problem.path]) {
                *path = repairs.as_written(path);
            }
        }
        let blame = Blame::new(&out.layers, &out.merged, system.fields());
        let mut locator = Locator::new(&out.layers, &out.merged);
        let found = breaches.into_iter().chain(found).filter_map(|problem| {
            layer::explain_number(problem, system, (&out.layers, &locator), is_map_sound)
        });
        let found = layer::name_orphans(system, &out.layers, found);
        out.diagnostics.extend(found.iter().map(|problem| {
            let mut diagnostic = locator.diagnose(problem);
            blame.lay(problem, &mut diagnostic);
            diagnostic
        }));
    }

    /// With nothing to go by, another core reads the files for linking while they are validated.
    fn merge(&self, schema: &SystemSchema, layers: &[Layer]) -> Merged {
        let system = schema.system().id();
        let earlier = Some(lock(&self.merged).clone()).filter(|(id, _)| *id == system);
        let merged = thread::scope(|scope| {
            let read_ahead = |written: &Merged| {
                if lock(&self.linked).is_empty() {
                    let (system, files) = (schema.system(), written.shared());
                    _ = thread::Builder::new().spawn_scoped(scope, move || {
                        let memory = LinkMemory::read_ahead(system, files);
                        *lock(&self.linked) = memory;
                    });
                }
            };
            Merged::new(schema, layers, &earlier.unwrap_or_default().1, read_ahead)
        });
        *lock(&self.merged) = (system, merged.clone());
        merged
    }

    /// The memory is taken out meanwhile, so another thread starts afresh and does not wait.
    fn link(
        &self,
        system: &'static SystemInfo,
        merged: &Merged,
        problems: &mut Problems,
    ) -> Option<Scenario> {
        let mut memory = std::mem::take(&mut *lock(&self.linked));
        let scenario = memory.link(system, merged.shared(), problems);
        *lock(&self.linked) = memory;
        scenario
    }
}

/// What is locked is only ever replaced whole, so a panic elsewhere cannot have spoilt it.
pub(crate) fn lock<T>(memory: &Mutex<T>) -> MutexGuard<'_, T> {
    memory.lock().unwrap_or_else(PoisonError::into_inner)
}
