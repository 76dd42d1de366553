//! What each code means, for `sandtable explain` and the manual's list of codes.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::LazyLock;

use sandtable_model::{Code, Severity};
use serde::Deserialize;

use crate::{codes, systems};

/// One kind of problem: what it is, an example, and the example's cure.
///
/// Example and cure are the files of a mod over the system's starter scenario, each under a
/// comment that names it. Tests compile both.
#[derive(Debug)]
pub struct Explanation {
    code: Code,
    system: Option<&'static str>,
    wording: Wording,
}

/// A table of an `explanations.toml`, keyed there by its code.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Wording {
    summary: String,
    about: String,
    example: String,
    cure: String,
}

/// Every code that can be reported, with the system that it is particular to.
pub(crate) fn all_codes() -> impl Iterator<Item = (Code, Option<&'static str>)> {
    let common = [
        sandtable_source::codes::ALL,
        codes::ALL,
        sandtable_model::codes::ALL,
    ];
    let common = common.into_iter().flatten();
    let particular = systems::ALL.iter().flat_map(|system| {
        let codes = system.codes.into_iter().flatten();
        codes.map(|&code| (code, Some(system.id)))
    });
    common.map(|&code| (code, None)).chain(particular)
}

static EXPLANATIONS: LazyLock<Vec<Explanation>> = LazyLock::new(|| {
    let own = systems::ALL.iter().map(|system| system.explanations);
    let mut wordings: BTreeMap<String, Wording> = BTreeMap::new();
    for text in [include_str!("explanations.toml")].into_iter().chain(own) {
        wordings.append(&mut toml::from_str(text).expect("a test reads every explanation"));
    }
    let explained = |(code, system): (Code, _)| {
        let wording = wordings.remove(code.name())?;
        Some(Explanation {
            code,
            system,
            wording,
        })
    };
    let mut explanations: Vec<_> = all_codes().filter_map(explained).collect();
    explanations.sort_by_key(|explanation| (explanation.system, explanation.code.name()));
    explanations
});

/// Every code's explanation: those of all systems by name, then each system's own.
pub fn explanations() -> impl Iterator<Item = &'static Explanation> {
    EXPLANATIONS.iter()
}

/// The explanation of the code called `code`.
pub fn explain(code: &str) -> Option<&'static Explanation> {
    explanations().find(|explanation| explanation.code.name() == code)
}

impl Explanation {
    /// The code that it explains.
    pub fn code(&self) -> Code {
        self.code
    }

    /// The id of the only system that reports it, unless any may.
    pub fn system(&self) -> Option<&'static str> {
        self.system
    }

    /// What is wrong, in one short sentence.
    pub fn summary(&self) -> &str {
        &self.wording.summary
    }

    /// Why it matters and what to do, in a paragraph of Markdown.
    pub fn about(&self) -> &str {
        self.wording.about.trim()
    }

    /// Source files that have the problem.
    pub fn example(&self) -> &str {
        self.wording.example.trim_end()
    }

    /// The same files without it.
    pub fn cure(&self) -> &str {
        self.wording.cure.trim_end()
    }

    fn section(&self) -> String {
        format!(
            "## {}\n\n{}\n\n{}\n\n```toml\n{}\n```\n\nCure:\n\n```toml\n{}\n```\n",
            self.code,
            self.summary(),
            self.about(),
            self.example(),
            self.cure(),
        )
    }
}

impl fmt::Display for Explanation {
    /// The whole explanation, for a terminal.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "{}[{}]: {}",
            self.code.severity(),
            self.code,
            self.summary()
        )?;
        write!(f, "\n{}", self.about())?;
        for (heading, files) in [("Example", self.example()), ("Cure", self.cure())] {
            write!(f, "\n\n{heading}:\n")?;
            for line in files.lines() {
                write!(f, "\n{}", format!("    {line}").trim_end())?;
            }
        }
        if self.code.severity() == Severity::Warning {
            let code = self.code;
            write!(
                f,
                "\n\nIf you mean it, write `allow = [\"{code}\"]` in scenario.toml."
            )?;
        }
        Ok(())
    }
}

/// The manual's page of codes, in Markdown.
pub fn codes_page() -> String {
    let row = |explanation: &Explanation| {
        let (code, system) = (explanation.code, explanation.system.unwrap_or("any"));
        format!(
            "| [`{code}`](#{code}) | {} | {system} | {} |\n",
            code.severity(),
            explanation.summary()
        )
    };
    let rows: String = explanations().map(row).collect();
    let sections: Vec<_> = explanations().map(Explanation::section).collect();
    format!(
        "{}{rows}\n{}",
        include_str!("codes_page.md"),
        sections.join("\n")
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_codes_of_any_systems_have_one_name() {
        let mut seen = std::collections::BTreeSet::new();
        let names = all_codes().map(|(code, _)| code.name());
        let repeated: Vec<_> = names.filter(|name| !seen.insert(*name)).collect();
        assert_eq!(repeated, [""; 0]);
    }

    #[test]
    fn every_code_is_explained() {
        let codes = all_codes().map(|(code, _)| code.name());
        let unexplained: Vec<_> = codes.filter(|code| explain(code).is_none()).collect();
        assert_eq!(unexplained, [""; 0]);
    }
}
