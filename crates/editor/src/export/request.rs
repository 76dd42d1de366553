//! One export, as a value that can go to another thread.

use std::path::Path;
use std::sync::Arc;

use sandtable_compiler::Compilation;
use sandtable_document::{Output, OutputKind};
use sandtable_draw::MissingLetters;
use sandtable_draw::print::{Format, Options, Printout};
use sandtable_exchange::{SheetFormat, export_forces};
use sandtable_model::Scenario;

/// A kind of file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum FileFormat {
    #[default]
    Pdf,
    Png,
    Svg,
    Csv,
    Xlsx,
}

impl FileFormat {
    pub(super) const ALL: [Self; 5] = [Self::Pdf, Self::Png, Self::Svg, Self::Csv, Self::Xlsx];

    pub(super) fn extension(self) -> &'static str {
        match self {
            Self::Pdf => "pdf",
            Self::Png => "png",
            Self::Svg => "svg",
            Self::Csv => "csv",
            Self::Xlsx => "xlsx",
        }
    }

    pub(super) fn label(self) -> String {
        self.extension().to_uppercase()
    }

    fn of_output(self) -> OutputKind {
        match self {
            Self::Pdf => OutputKind::Pdf,
            Self::Png => OutputKind::Png,
            Self::Svg => OutputKind::Svg,
            Self::Csv => OutputKind::Separated,
            Self::Xlsx => OutputKind::Xlsx,
        }
    }

    /// Its format, unless it is a spreadsheet.
    pub(super) fn pages(self) -> Option<Format> {
        match self {
            Self::Pdf => Some(Format::Pdf),
            Self::Png => Some(Format::Png),
            Self::Svg => Some(Format::Svg),
            Self::Csv | Self::Xlsx => None,
        }
    }
}

/// What the user has chosen.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct ExportSettings {
    pub(super) kind: FileFormat,
    pub(super) options: Options,
}

#[derive(Clone)]
pub(super) struct ExportRequest {
    pub(super) compilation: Arc<Compilation>,
    pub(super) settings: ExportSettings,
}

impl PartialEq for ExportRequest {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.compilation, &other.compilation) && self.settings == other.settings
    }
}

impl ExportRequest {
    fn scenario(&self) -> Result<&Scenario, String> {
        self.compilation
            .scenario()
            .ok_or_else(|| "the scenario cannot be read".to_owned())
    }

    pub(super) fn lay_out(&self, format: Format) -> Result<Printout, String> {
        Printout::new(&self.compilation, format, &self.settings.options)
            .map_err(|error| error.to_string())
    }

    /// Writes the file whole or not at all, and gives the letters in it that no font has.
    pub(super) fn write(&self, path: &Path) -> Result<MissingLetters, String> {
        let mut missing = MissingLetters::default();
        let bytes = if let Some(format) = self.settings.kind.pages() {
            let printed = self.lay_out(format)?.print();
            let printed = printed.map_err(|error| error.to_string())?;
            missing = printed.missing;
            printed.bytes
        } else {
            let format = if self.settings.kind == FileFormat::Csv {
                SheetFormat::Csv
            } else {
                SheetFormat::Xlsx
            };
            export_forces(self.scenario()?.system(), self.compilation.merged(), format)
                .map_err(|error| error.to_string())?
        };
        Output::new(path, self.settings.kind.of_output())
            .and_then(|output| output.write(&bytes, &self.compilation.inputs()))
            .map_err(|error| error.to_string())?;
        Ok(missing)
    }
}
