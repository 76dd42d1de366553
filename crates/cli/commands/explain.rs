//! `sandtable explain`

use sandtable_compiler::{explain, explanations};
use sandtable_model::closest;

use crate::failure::Failure;
use crate::output::{self, STRONG};

/// Explain a diagnostic's code, with an example and its cure
#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// The code in brackets after `error` or `warning` [default: list them all]
    code: Option<String>,
}

impl Args {
    pub(super) fn run(self) -> Result<(), Failure> {
        let text = match &self.code {
            None => list(),
            Some(code) => {
                let explanation = explain(code).ok_or_else(|| unknown(code))?;
                format!("{}\n", explanation.to_string().trim_end())
            }
        };
        output::print(&text)?;
        Ok(())
    }
}

fn names() -> impl Iterator<Item = &'static str> {
    explanations().map(|explanation| explanation.code().name())
}

fn list() -> String {
    let width = names().map(str::len).max().unwrap_or_default();
    explanations()
        .map(|explanation| (explanation.code().name(), explanation.summary()))
        .map(|(name, summary)| format!("{STRONG}{name:width$}{STRONG:#}  {summary}\n"))
        .collect()
}

fn unknown(code: &str) -> Failure {
    let hint = match closest(code, names()) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None => "`sandtable explain` lists them all".to_owned(),
    };
    Failure::call(format_args!("there is no code `{code}`; {hint}"))
}
