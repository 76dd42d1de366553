//! `sandtable export`

use std::path::PathBuf;

use sandtable_draw::print::{self, Format, Options, PrintError};
use sandtable_exchange::{ExportError, FileFormat};
use sandtable_model::{AnyBoard, Time, Turn, counted};

use sandtable_compiler::Compilation;
use sandtable_compiler::tooling::codes::EMPTY_SIDE;
use sandtable_model::codes::SIDE_COUNT;

use crate::bundled;
use crate::failure::Failure;
use crate::input::{self, Input};
use crate::output;

/// Write a scenario's map, print-and-play set, VASSAL module or forces to a file
#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    input: Input,
    /// The file to write: .pdf, .png or .svg, .vmod for VASSAL, or for the forces .csv, .tsv or .xlsx
    #[arg(short, long, value_name = "FILE")]
    out: PathBuf,
    /// The part to export [default: all in a PDF, the map in a picture, the forces in a sheet]
    #[arg(long, value_enum)]
    what: Option<What>,
    /// Show the map as it is after this turn of a preview [default: the start]
    #[arg(long, value_name = "N")]
    turn: Option<u32>,
    /// Show it as it is when that preview has come to this time of day
    #[arg(long, value_name = "HH:MM", value_parser = time_of_day, conflicts_with = "turn")]
    time: Option<Time>,
    /// The seed of that preview's dice
    #[arg(long, value_name = "N", default_value_t = Options::default().seed)]
    seed: u64,
    /// Leave the units off the map
    #[arg(long)]
    no_units: bool,
    /// Leave the scanned background out
    #[arg(long)]
    no_background: bool,
    /// The size of the pages
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    paper: Paper,
    /// Put a PDF's map on one page as large as it needs, in place of tiles
    #[arg(long)]
    one_page: bool,
    /// Add a table at the size for play to the whole set, as --scale and --one-page also do
    #[arg(long)]
    tiles: bool,
    /// The printed width of a hex between opposite sides, in millimetres
    #[arg(long, value_name = "MM", default_value_t = Options::default().hex_mm)]
    hex_size: f64,
    /// The printed side of a counter, in millimetres
    #[arg(long, value_name = "MM", default_value_t = Options::default().counter_mm)]
    counter_size: f64,
    /// A table's cm or yards to one centimetre of paper [default: 1 cm, or 50 yards]
    #[arg(long, value_name = "N")]
    scale: Option<f64>,
    /// The width of a PNG
    #[arg(long, value_name = "PIXELS", value_parser = clap::value_parser!(u32).range(1..))]
    width: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum What {
    /// The map
    Map,
    /// Counters, or bases for a table
    Counters,
    /// The Fate cards
    Cards,
    /// The order of battle
    Forces,
    /// The battle, its rules, charts and turn track, and each side's pages
    Rules,
    /// Every part that the scenario has
    All,
}

#[derive(Clone, Copy, Debug, Default, clap::ValueEnum)]
enum Paper {
    #[default]
    A4,
    Letter,
}

impl Args {
    pub(super) fn run(self) -> Result<(), Failure> {
        let format = self.format()?;
        let output = format.output(&self.out)?;
        let compilation = self.compile(format)?;
        let units = compilation
            .scenario()
            .map_or(0, |scenario| scenario.world().units.len());
        let board = (compilation.scenario()).map(|scenario| &scenario.world().board);
        if self.scale.is_some() && !matches!(board, Some(AnyBoard::Table(_))) {
            output::warn("--scale is for a table; for this map, see --hex-size and --counter-size");
        }
        let mut notes = Vec::new();
        let exported = format.export(&compilation, &self.options(), &output)?;
        if !exported.missing.is_empty() {
            output::warn(exported.missing);
        }
        match exported.pages {
            Some((pages, moment)) => {
                let is_pdf = format == FileFormat::Pages(Format::Pdf);
                notes.extend(is_pdf.then(|| counted(pages, "page")));
                notes.extend(self.is_played().then(|| moment.to_lowercase()));
            }
            None => notes.push(counted(units, "unit")),
        }
        let notes: String = notes.iter().map(|note| format!(", {note}")).collect();
        output::done("Exported", format_args!("{}{notes}", self.out.display()));
        Ok(())
    }

    fn is_played(&self) -> bool {
        self.turn.is_some() || self.time.is_some()
    }

    /// A map needs no armies, so one that has just been imported can be looked at.
    fn compile(&self, format: FileFormat) -> Result<Compilation, Failure> {
        let compilation =
            bundled::compiler().compile_path(&self.input.path, &self.input.settings.overrides())?;
        let is_picture = matches!(format, FileFormat::Pages(Format::Png | Format::Svg));
        let is_of_map = !self.is_played() && self.what.map_or(is_picture, |what| what == What::Map);
        let mut errors = compilation
            .diagnostics()
            .iter()
            .filter(|found| found.is_error());
        match is_of_map
            && compilation.has_errors()
            && errors.all(|found| [EMPTY_SIDE, SIDE_COUNT].contains(&found.code))
        {
            true => Ok(compilation),
            false => input::require_battle(
                input::require_sound(compilation, &self.input.path)?,
                &self.input.path,
            ),
        }
    }

    fn format(&self) -> Result<FileFormat, Failure> {
        let out = self.out.display();
        let is_of_forces = self.what.is_none_or(|what| what == What::Forces) && !self.is_played();
        match FileFormat::of(&self.out) {
            Some(FileFormat::Sheet(_)) if !is_of_forces => Err(Failure::call(format_args!(
                "{out} can hold only the forces as they start; for anything else, write a .pdf, .png or .svg"
            ))),
            Some(FileFormat::Module)
                if self.what.is_some_and(|what| what != What::All) || self.is_played() =>
            {
                Err(Failure::call(format_args!(
                    "{out} holds the whole game as it starts; leave out --what and --turn or --time"
                )))
            }
            Some(format) => Ok(format),
            None => Err(Failure::call(format_args!(
                "cannot tell the format of {out}; end its name with .pdf, .png, .svg, .vmod, .csv, .tsv or .xlsx"
            ))),
        }
    }

    fn options(&self) -> Options {
        let what = self.what.map(|what| match what {
            What::Map => print::What::Map,
            What::Counters => print::What::Counters,
            What::Cards => print::What::Cards,
            What::Forces => print::What::Forces,
            What::Rules => print::What::Rules,
            What::All => print::What::All,
        });
        let paper = match self.paper {
            Paper::A4 => print::Paper::A4,
            Paper::Letter => print::Paper::Letter,
        };
        Options {
            what,
            paper,
            turn: Turn(self.turn.unwrap_or(0)),
            time: self.time,
            seed: self.seed,
            units: !self.no_units,
            background: !self.no_background,
            one_page: self.one_page,
            tiles: self.tiles || self.scale.is_some(),
            hex_mm: self.hex_size,
            counter_mm: self.counter_size,
            scale: self.scale,
            width: self.width,
        }
    }
}

fn time_of_day(text: &str) -> Result<Time, &'static str> {
    Time::parse(text).ok_or("use the 24-hour clock, as in 13:30")
}

impl From<ExportError> for Failure {
    fn from(error: ExportError) -> Self {
        match error {
            ExportError::Print(PrintError::Play(error)) => error.into(),
            ExportError::Print(
                PrintError::NoScenario | PrintError::NoCards | PrintError::NoUnits,
            )
            | ExportError::Sheet(_) => Self::content(error),
            _ => Self::call(error),
        }
    }
}
