//! `sandtable new`

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use sandtable_compiler::{Examples, Files, starter};
use sandtable_document::path_between;
use sandtable_draw::capitalised;
use sandtable_model::{SYSTEMS, SystemInfo};
use sandtable_package::tooling::{real_path, write_folder};
use sandtable_playtest::suite;

use crate::failure::Failure;
use crate::{bundled, input, output};

/// Start a scenario or a mod in a new folder
#[derive(Debug, clap::Args)]
#[command(group = clap::ArgGroup::new("start").required(true))]
pub(crate) struct Args {
    /// A new or empty folder
    dir: PathBuf,
    /// Start a small scenario under this rule system
    #[arg(long, group = "start", ignore_case = true, value_parser = systems())]
    system: Option<&'static SystemInfo>,
    /// Start from a copy of this bundled scenario
    #[arg(long, group = "start", value_name = "NAME")]
    example: Option<String>,
    /// Start a mod of this folder, package or example:NAME; may be repeated, and the later stands
    #[arg(long, group = "start", value_name = "BASE")]
    extends: Vec<PathBuf>,
}

pub(super) fn systems() -> impl TypedValueParser<Value = &'static SystemInfo> {
    let choice = |system: &&SystemInfo| PossibleValue::new(system.id()).help(system.name());
    PossibleValuesParser::new(SYSTEMS.iter().map(choice))
        .try_map(|id| SystemInfo::named(&id.to_lowercase()).ok_or("no such rule system"))
}

impl Args {
    pub(super) fn run(self) -> Result<(), Failure> {
        let dir = self.dir.display();
        let folder = resolved(&self.dir)?;
        let title = title(&folder);
        let (system, mut files) = match (self.system, &self.example, &self.extends[..]) {
            (Some(system), ..) => (system, starter::scenario(system, &title)),
            (_, Some(name), _) => copy(name)?,
            (.., bases @ [first, ..]) => {
                let system = system_of(first)?;
                for other in &bases[1..] {
                    if system_of(other)?.id() != system.id() {
                        let [first, other] = [first, other].map(|base| base.display());
                        return Err(Failure::content(format_args!(
                            "{first} and {other} have different rule systems"
                        )));
                    }
                }
                let ways = bases
                    .iter()
                    .map(|base| extends(&folder, base))
                    .collect::<Result<Vec<_>, _>>()?;
                (
                    system,
                    starter::combination(
                        system,
                        &title,
                        &Vec::from_iter(ways.iter().map(String::as_str)),
                    ),
                )
            }
            _ => return Err(Failure::call("give --system, --example or --extends")),
        };
        files.extend([suite::schema_file(system)]);
        let owned = |(name, bytes): (&str, &[u8])| (name.to_owned(), bytes.into());
        write_folder(&self.dir, &files.iter().map(owned).collect())?;
        output::done("Created", &dir);
        output::note("Open it with `sandtable edit`, or play it with `sandtable preview`.");
        Ok(())
    }
}

/// `marston-moor` gives `Marston Moor`.
pub(super) fn title(folder: &Path) -> String {
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    let words: Vec<_> = name.split(['-', '_', ' ']).map(capitalised).collect();
    words.join(" ")
}

fn copy(name: &str) -> Result<(&'static SystemInfo, Files), Failure> {
    let name = name.strip_prefix(Examples::PREFIX).unwrap_or(name);
    let path = PathBuf::from(format!("{}{name}", Examples::PREFIX));
    let example = bundled::compiler().open(&path)?;
    let mut files = Files::copy_of(&example).map_err(Failure::io("read", &path))?;
    let system = system_of(&path)?;
    starter::add_schemas(&mut files, system);
    Ok((system, files))
}

fn system_of(path: &Path) -> Result<&'static SystemInfo, Failure> {
    let system = input::check(&bundled::compiler(), path, &[])?.system();
    system.ok_or_else(|| Failure::content(format_args!("{} names no rule system", path.display())))
}

/// The way from a mod's folder to its base, which the user gave from the current folder.
fn extends(folder: &Path, base: &Path) -> Result<String, Failure> {
    if let Some(example) = base
        .to_str()
        .filter(|base| base.starts_with(Examples::PREFIX))
    {
        return Ok(example.to_owned());
    }
    Ok(path_between(folder, &resolved(base)?))
}

/// The true place of a path whose last steps may not exist yet.
pub(super) fn resolved(path: &Path) -> Result<PathBuf, Failure> {
    real_path(path).map_err(Failure::io("find", path))
}
