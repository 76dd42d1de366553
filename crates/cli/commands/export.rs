//! `sandtable export`

use std::path::PathBuf;

use sandtable_compiler::Compilation;
use sandtable_document::{Output, OutputKind};
use sandtable_draw::print::{self, Format, Options, PrintError, Printout};
use sandtable_exchange::{SheetFormat, export_forces};
use sandtable_model::{Turn, counted};

use crate::failure::Failure;
use crate::input::Input;
use crate::output::{self, WARNING};

/// Write a scenario's map, print-and-play set or forces to a file
#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    input: Input,
    /// The file to write: .pdf, .png or .svg, or for the forces .csv, .tsv or .xlsx
    #[arg(short, long, value_name = "FILE")]
    out: PathBuf,
    /// The part to export [default: all in a PDF, the map in a picture, the forces in a sheet]
    #[arg(long, value_enum)]
    what: Option<What>,
    /// Show the map as it is after this turn of a preview [default: the start]
    #[arg(long, value_name = "N")]
    turn: Option<u32>,
    /// The seed of that preview's dice
    #[arg(long, value_name = "N", default_value_t = Options::default().seed)]
    seed: u64,
    /// Leave the units off the map
    #[arg(long)]
    no_units: bool,
    /// The size of the pages
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    paper: Paper,
    /// Put a PDF's map on one page as large as it needs, in place of tiles
    #[arg(long)]
    one_page: bool,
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
    /// The reference sheet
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

enum Kind {
    Pages(Format),
    Sheet(SheetFormat),
}

impl Kind {
    fn of_output(&self) -> OutputKind {
        match self {
            Self::Pages(Format::Pdf) => OutputKind::Pdf,
            Self::Pages(Format::Png) => OutputKind::Png,
            Self::Pages(Format::Svg) => OutputKind::Svg,
            Self::Sheet(SheetFormat::Xlsx) => OutputKind::Xlsx,
            Self::Sheet(_) => OutputKind::Separated,
        }
    }
}

impl Args {
    pub(super) fn run(self) -> Result<(), Failure> {
        let kind = self.kind()?;
        let output = Output::new(&self.out, kind.of_output())?;
        let compilation = self.input.compile()?;
        let scenario = compilation.playable();
        let scenario = scenario.ok_or(sandtable_engine::Error::NotPlayable)?;
        let (bytes, notes) = match kind {
            Kind::Pages(format) => self.print(&compilation, format)?,
            Kind::Sheet(format) => (
                export_forces(scenario.system(), compilation.merged(), format)
                    .map_err(Failure::content)?,
                vec![counted(scenario.world().units.len(), "unit")],
            ),
        };
        output.write(&bytes, &compilation.inputs())?;
        let notes: String = notes.iter().map(|note| format!(", {note}")).collect();
        output::done("Exported", format_args!("{}{notes}", self.out.display()));
        Ok(())
    }

    fn kind(&self) -> Result<Kind, Failure> {
        let out = self.out.display();
        let is_of_forces = self.what.is_none_or(|it| it == What::Forces) && self.turn.is_none();
        match (Format::of(&self.out), SheetFormat::of(&self.out)) {
            (Some(format), _) => Ok(Kind::Pages(format)),
            (_, Some(format)) if is_of_forces => Ok(Kind::Sheet(format)),
            (_, Some(_)) => Err(Failure::call(format_args!(
                "{out} can hold only the forces as they start; for anything else, write a .pdf, .png or .svg"
            ))),
            (None, None) => Err(Failure::call(format_args!(
                "cannot tell the format of {out}; end its name with .pdf, .png, .svg, .csv, .tsv or .xlsx"
            ))),
        }
    }

    /// The file, and what is worth saying about it.
    fn print(
        &self,
        compilation: &Compilation,
        format: Format,
    ) -> Result<(Vec<u8>, Vec<String>), PrintError> {
        let printout = Printout::new(compilation, format, &self.options())?;
        let pages = (format == Format::Pdf).then(|| counted(printout.page_count(), "page"));
        let moment = self.turn.map(|_| printout.moment().to_lowercase());
        let printed = printout.print()?;
        if !printed.missing.is_empty() {
            output::note(format_args!(
                "{WARNING}warning{WARNING:#}: {}",
                printed.missing
            ));
        }
        Ok((printed.bytes, pages.into_iter().chain(moment).collect()))
    }

    fn options(&self) -> Options {
        let mut options = Options::default();
        options.what = self.what.map(|what| match what {
            What::Map => print::What::Map,
            What::Counters => print::What::Counters,
            What::Cards => print::What::Cards,
            What::Forces => print::What::Forces,
            What::Rules => print::What::Rules,
            What::All => print::What::All,
        });
        options.paper = match self.paper {
            Paper::A4 => print::Paper::A4,
            Paper::Letter => print::Paper::Letter,
        };
        options.turn = Turn(self.turn.unwrap_or(0));
        options.seed = self.seed;
        options.units = !self.no_units;
        options.one_page = self.one_page;
        options.hex_mm = self.hex_size;
        options.counter_mm = self.counter_size;
        options.scale = self.scale;
        options.width = self.width;
        options
    }
}

impl From<PrintError> for Failure {
    fn from(error: PrintError) -> Self {
        match error {
            PrintError::Play(error) => error.into(),
            PrintError::NoScenario | PrintError::NoCards | PrintError::NoUnits => {
                Self::content(error)
            }
            _ => Self::call(error),
        }
    }
}
