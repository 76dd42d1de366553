//! `sandtable build`

use std::path::PathBuf;

use sandtable_compiler::tooling::packing_list;
use sandtable_document::{Output, OutputKind};

use crate::failure::Failure;
use crate::input::Input;
use crate::output;

/// Check a scenario and make a package of it
#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    input: Input,
    /// The package to write, usually NAME.sandtable
    #[arg(short, long, value_name = "FILE")]
    out: PathBuf,
}

impl Args {
    pub(super) fn run(self) -> Result<(), Failure> {
        let output = Output::new(&self.out, OutputKind::Package)?;
        let compilation = self.input.compile_with_each_option()?;
        let contents = compilation.package();
        let contents = contents.ok_or(sandtable_engine::Error::NotPlayable)?;
        output.write(&contents.to_bytes()?, &compilation.inputs())?;
        output::done("Built", self.out.display());
        output::note(packing_list(&compilation, &contents).to_string().trim_end());
        Ok(())
    }
}
