//! The names and sizes that a package's members may have. Writing and reading share these rules,
//! so whatever is built can be loaded.

use std::collections::BTreeSet;

use sandtable_model::limits;

use crate::Error;

pub(crate) const MANIFEST: &str = "manifest.json";
pub(crate) const SCENARIO: &str = "scenario.json";
const ASSETS: &str = "assets/";
const SOURCES: &str = "sources/";
/// The folder, inside a mod's own, that holds its base.
pub(crate) const BASE: &str = ".base";

const MOST_MEMBERS: usize = 10_000;
const MANIFEST_BYTES: u64 = 4 << 20;
/// It holds all the source files at once.
const SCENARIO_BYTES: u64 = 2 * limits::SOURCE_FILE_BYTES;
/// A value takes far more room in memory than in JSON.
const SCENARIO_VALUES: usize = 5 * limits::LIST_ITEMS;

/// A file that a package carries besides its manifest and scenario.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Member<'a> {
    Asset(&'a str),
    /// A file of a layer: 0 is the scenario itself, 1 its base, and so on.
    Source(usize, &'a str),
}

impl<'a> Member<'a> {
    pub(crate) fn parse(name: &'a str) -> Option<Self> {
        if let Some(asset) = name.strip_prefix(ASSETS) {
            return Some(Self::Asset(asset));
        }
        let mut file = name.strip_prefix(SOURCES)?;
        let mut layer = 0;
        while let Some((BASE, below)) = file.split_once('/') {
            (layer, file) = (layer + 1, below);
        }
        (layer < limits::LAYERS).then_some(Self::Source(layer, file))
    }

    pub(crate) fn name(self) -> String {
        match self {
            Self::Asset(file) => format!("{ASSETS}{file}"),
            Self::Source(layer, file) => {
                format!("{SOURCES}{}{file}", format!("{BASE}/").repeat(layer))
            }
        }
    }
}

/// Admits members one by one, until one has an unsafe name or passes a limit.
#[derive(Default)]
pub(crate) struct Admission {
    /// In lower case, since some file systems do not tell the cases apart.
    names: BTreeSet<String>,
    bytes: u64,
}

impl Admission {
    pub(crate) fn admit(&mut self, name: &str, bytes: u64) -> Result<(), Error> {
        let unsafe_name = |reason| Error::UnsafeName {
            name: name.to_owned(),
            reason,
        };
        if let Some(reason) = name.split('/').find_map(fault_in_step) {
            return Err(unsafe_name(reason));
        }
        if !self.names.insert(name.to_lowercase()) {
            return Err(unsafe_name("another has that name, but for letter case"));
        }
        if self.names.len() > MOST_MEMBERS {
            return Err(Error::TooLarge {
                what: "the package".to_owned(),
                limit: format!("{MOST_MEMBERS} files"),
            });
        }
        self.bytes = self.bytes.saturating_add(bytes);
        within_package_limit(self.bytes)?;
        let (most, of) = match name {
            MANIFEST => (MANIFEST_BYTES, "a manifest"),
            SCENARIO => (SCENARIO_BYTES, "a merged scenario"),
            _ => (limits::SOURCE_FILE_BYTES, "a source file"),
        };
        within(bytes, most, &format!("{name:?}"), of)
    }
}

/// Refuses the first of one folder's files that a package could not hold under its name, such as
/// `aux.png`, which Windows cannot make. Each name has `/` between its steps.
pub fn check_names<'n>(names: impl IntoIterator<Item = &'n str>) -> Result<(), Error> {
    let mut admission = Admission::default();
    names
        .into_iter()
        .try_for_each(|name| match name.split_once('/') {
            Some((folder, _)) if folder.eq_ignore_ascii_case(BASE) => Err(Error::UnsafeName {
                name: name.to_owned(),
                reason: "that folder is for a mod's base",
            }),
            _ => admission.admit(name, 0),
        })
}

/// Refuses a merged scenario of too many values, which are counted by the commas between them.
pub(crate) fn within_value_limit(json: &[u8]) -> Result<(), Error> {
    if json.iter().filter(|&&byte| byte == b',').count() < SCENARIO_VALUES {
        return Ok(());
    }
    Err(Error::TooLarge {
        what: format!("{SCENARIO:?}"),
        limit: format!("{} million values", SCENARIO_VALUES / 1_000_000),
    })
}

pub(crate) fn within_package_limit(bytes: u64) -> Result<(), Error> {
    let most = limits::PACKAGE_BYTES;
    within(bytes, most, "the package", "an unpacked package")
}

fn within(bytes: u64, most: u64, what: &str, of: &str) -> Result<(), Error> {
    if bytes <= most {
        return Ok(());
    }
    Err(Error::TooLarge {
        what: what.to_owned(),
        limit: format!("{} MiB for {of}", most >> 20),
    })
}

/// Why one step of a name would not be a plain file or folder on every operating system.
fn fault_in_step(step: &str) -> Option<&'static str> {
    let stem = step.split('.').next().unwrap_or(step).trim_end();
    let is_device = matches!(
        stem.to_ascii_lowercase().as_bytes(),
        b"con"
            | b"prn"
            | b"aux"
            | b"nul"
            | [b'c', b'o', b'm', b'1'..=b'9']
            | [b'l', b'p', b't', b'1'..=b'9']
    );
    if matches!(step, "" | "." | "..") || step.contains(['\\', ':']) {
        Some("it could reach outside the package's folder")
    } else if step.contains(|c: char| c.is_control() || "<>\"|?*".contains(c)) {
        Some("it has a character that some systems forbid in a file's name")
    } else if is_device || step.ends_with(['.', ' ']) {
        Some("Windows cannot make a file of that name")
    } else if step.eq_ignore_ascii_case(".git") {
        Some("git would take it for its own settings")
    } else {
        None
    }
}
