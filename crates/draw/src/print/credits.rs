//! Who is named as the maker of a scenario, and of the bases of a mod.

use sandtable_compiler::tooling::Credit;

use crate::text::isolated;

/// The scenario's own credit, then those of its bases from the nearest down.
pub(super) struct Credits(pub(super) Vec<Credit>);

impl Credits {
    pub(super) fn own(&self) -> &Credit {
        &self.0[0]
    }

    /// "A mod of Alder Heath, by The Alder Club.", if it is a mod.
    pub(super) fn bases(&self) -> Option<String> {
        let bases: Vec<_> = self.0[1..].iter().map(describe).collect();
        (!bases.is_empty()).then(|| format!("A mod of {}.", bases.join("; itself a mod of ")))
    }
}

fn describe(base: &Credit) -> String {
    let title = match base.title.as_str() {
        "" => "untitled rules".to_owned(),
        title => isolated(title),
    };
    let version = base
        .version
        .as_ref()
        .map(|version| format!(" (version {version})"));
    let authors = (!base.authors.is_empty()).then(|| format!(", by {}", list(&base.authors)));
    [Some(title), version, authors]
        .into_iter()
        .flatten()
        .collect()
}

/// Names with commas between them.
pub(super) fn list(names: &[impl AsRef<str>]) -> String {
    let names: Vec<_> = names.iter().map(|name| isolated(name.as_ref())).collect();
    names.join(", ")
}
