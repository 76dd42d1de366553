//! Makes a package's bytes, the same on every machine.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Cursor, Write};
use std::path::Path;

use sandtable_model::{FORMAT, paths};
use serde::{Serialize, Serializer};
use serde_json::Value;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipWriter};

use crate::member::{Admission, MANIFEST, Member, SCENARIO, check_names, within_value_limit};
use crate::tooling::write_atomically;
use crate::{Contents, Error, Manifest};

impl Contents {
    /// The package's bytes. They depend on nothing but these contents.
    pub fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        let merged = serde_json::to_vec(&Sorted(&self.merged));
        let merged = merged.map_err(|error| Error::damaged(SCENARIO, error))?;
        within_value_limit(&merged)?;

        let mut admission = Admission::default();
        let mut members = BTreeMap::from([(SCENARIO.to_owned(), merged.as_slice())]);
        let mut copies = BTreeSet::new();
        for (file, bytes) in &self.assets {
            members.insert(Member::Asset(file).name(), bytes);
        }
        for (layer, files) in self.layers.iter().enumerate() {
            check_names(files.keys().map(String::as_str))?;
            for (file, bytes) in files {
                let name = Member::Source(layer, file).name();
                if self.assets.get(file) == Some(bytes) {
                    admission.admit(&name, bytes.len() as u64)?;
                    copies.insert(name);
                } else {
                    members.insert(name, bytes);
                }
            }
        }

        let hashed = |(name, bytes): (&String, &&[u8])| (name.clone(), Manifest::hash(bytes));
        let manifest = Manifest {
            bases: self.bases.clone(),
            copies,
            format: FORMAT.into(),
            members: members.iter().map(hashed).collect(),
            options: self.options.clone(),
            settings: self.settings.clone(),
            system: self.heading(paths::SCENARIO.system)?.to_owned(),
            title: self.heading(paths::SCENARIO.title)?.to_owned(),
        };
        let manifest = format!("{:#}\n", serde_json::json!(manifest));
        let members: Vec<_> = [(MANIFEST.to_owned(), manifest.as_bytes())]
            .into_iter()
            .chain(members)
            .collect();
        for (name, bytes) in &members {
            admission.admit(name, bytes.len() as u64)?;
        }
        zip(&members).map_err(Error::io("write", Path::new("the package")))
    }

    /// Writes the package to a file. If that fails, the file is as it was.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let path = path.as_ref();
        write_atomically(path, &self.to_bytes()?).map_err(Error::io("write", path))
    }
}

/// A value that is written with the keys of every table in order.
struct Sorted<'v>(&'v Value);

impl Serialize for Sorted<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Value::Array(items) => serializer.collect_seq(items.iter().map(Sorted)),
            Value::Object(table) => {
                let mut entries =
                    Vec::from_iter(table.iter().map(|(key, value)| (key, Sorted(value))));
                entries.sort_unstable_by_key(|&(key, _)| key);
                serializer.collect_map(entries)
            }
            plain => plain.serialize(serializer),
        }
    }
}

fn zip(members: &[(String, &[u8])]) -> io::Result<Vec<u8>> {
    // Left to itself, the library records the time and the operating system.
    let options = SimpleFileOptions::default()
        .compression_method(CompressionMethod::Deflated)
        .last_modified_time(DateTime::DEFAULT)
        .system(System::Unix)
        .unix_permissions(0o644);
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in members {
        zip.start_file(name, options)?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}
