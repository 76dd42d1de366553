//! What `tune` and `plan` share: their arguments, and writing what they find into the source.

use std::path::Path;
use std::sync::Arc;

use sandtable_compiler::{Compiler, Diagnostic, Source};
use sandtable_document::{Document, Edit};
use sandtable_model::{World, counted};
use sandtable_playtest::report::Table;
use sandtable_playtest::search::{Effort, GAMES, Lab};
use sandtable_playtest::{Error, Replay, Seeds};
use serde_json::Value;

use crate::failure::Failure;
use crate::input::{self, Input, Jobs};
use crate::playing::Playing;
use crate::{bundled, output, tables};

#[derive(Debug, clap::Args)]
pub(crate) struct Search {
    #[command(flatten)]
    input: Input,
    /// The first seed of the search
    #[arg(long, value_name = "N", default_value_t = Seeds::FIRST)]
    seed: u64,
    #[command(flatten)]
    jobs: Jobs,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Clone, Copy, Debug, Default, clap::ValueEnum)]
enum Format {
    /// Words for a person
    #[default]
    Text,
    /// One JSON object
    Json,
}

/// Reads the number of games that a search may play.
pub(crate) fn games(text: &str) -> Result<u32, String> {
    let games = text.parse().ok().filter(|games| GAMES.contains(games));
    games.ok_or_else(|| {
        format!(
            "write a whole number from {} to {}",
            GAMES.start(),
            GAMES.end()
        )
    })
}

impl Search {
    /// Runs a search. If its result is `to_write`, a scenario that cannot be written is refused first.
    pub(crate) fn run<T: Send>(
        &self,
        playing: &Playing,
        to_write: bool,
        search: impl FnOnce(&Lab<'_>) -> Result<T, Error> + Send,
    ) -> Result<(T, Option<Document>), Failure> {
        let (compiler, path) = (bundled::compiler(), &self.input.path);
        let overrides = self.input.settings.overrides();
        input::compile(&compiler, path, &overrides)?;
        let source = compiler.open(path)?;
        let document = to_write
            .then(|| open(&compiler, &source, path))
            .transpose()?;
        if to_write && !overrides.is_empty() {
            output::warn("the result holds under --option and --set, and those are not written");
        }
        let lab = Lab::new(&compiler, &source, &overrides, self.seed, &playing.progress)?;
        Ok((playing.play(&self.jobs, || search(&lab))?, document))
    }

    pub(crate) fn print(
        &self,
        (world, replay, effort): (&World, &Replay, Effort),
        table: Table,
        json: &Value,
    ) -> Result<(), Failure> {
        let advice = format!(
            "To play those games: {}",
            replay.balance(effort.fresh_seeds)
        );
        match self.format {
            Format::Text => output::print(&tables::report(
                world,
                &counted(effort.games, "game"),
                &[table],
                &advice,
            ))?,
            Format::Json => output::print_json(json)?,
        };
        Ok(())
    }
}

fn open(compiler: &Arc<Compiler>, source: &dyn Source, path: &Path) -> Result<Document, Failure> {
    if source.folder().is_none() {
        return Err(Failure::call(format_args!(
            "{} is not a folder, so --write has no files to change; make one with `sandtable new` or `sandtable unpack`",
            path.display()
        )));
    }
    Document::open(Arc::clone(compiler), source).map_err(Failure::call)
}

/// Makes the edits and saves them, unless they would break the scenario or one of its options, or
/// what the `search` was run under would hide them.
pub(crate) fn write(
    mut document: Document,
    edits: Vec<Edit>,
    search: &Search,
) -> Result<(), Failure> {
    // A search is long, and the designer may have gone on editing meanwhile.
    for file in document.take_outside_changes() {
        output::warn(format_args!(
            "{} has changed since the search began",
            output::printable(&file)
        ));
    }
    if let Some(objection) = document.objection_to(&edits) {
        return Err(Failure::content(format_args!(
            "nothing was written: {objection}"
        )));
    }
    let errors = |document: &Document| {
        let checked = bundled::compiler().check(&document.snapshot(), &[]);
        Vec::from_iter(
            checked
                .diagnostics()
                .iter()
                .filter(|found| found.is_error())
                .cloned(),
        )
    };
    let known: Vec<Diagnostic> = errors(&document);
    let keys = edits.iter().filter_map(|edit| match edit {
        Edit::Set(key, _) => Some(key.clone()),
        _ => None,
    });
    let keys = Vec::from_iter(keys);
    document.apply("Search", edits).map_err(Failure::content)?;
    let mut new = errors(&document);
    new.retain(|error| {
        known
            .iter()
            .all(|old| (old.code, &old.path) != (error.code, &error.path))
    });
    if !new.is_empty() {
        output::diagnostics(&new);
        return Err(Failure::content(
            "nothing was written, since it would give the errors above",
        ));
    }
    let played =
        bundled::compiler().compile(&document.snapshot(), &search.input.settings.overrides());
    if let Some(key) = (keys.iter()).find(|key| key.find(played.merged()) != document.get(key)) {
        return Err(Failure::content(format_args!(
            "nothing was written, since --option or --set has its own `{key}`; give it the new value there"
        )));
    }
    let files = Vec::from_iter(document.modified().map(|file| document.name().join(file)));
    document.save().map_err(Failure::call)?;
    match &files[..] {
        [] => output::note("There is nothing to write."),
        files => files
            .iter()
            .for_each(|file| output::done("Wrote", file.display())),
    }
    Ok(())
}
