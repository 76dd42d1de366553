//! Reads source files, and spares a second compile the parsing of what has not changed.

use std::collections::BTreeMap;
use std::io;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use sandtable_model::{Code, limits};
use sandtable_source::SourceFile;

use crate::compiler::lock;
use crate::source::Outside;
use crate::{Source, codes};

type ByPath = BTreeMap<PathBuf, Arc<SourceFile>>;

/// The files of the last compile. Bytes are compared, since a clock can miss a quick second save.
#[derive(Debug, Default)]
pub(crate) struct Cache(Mutex<Arc<ByPath>>);

/// Reads the files of one compile, each once.
#[derive(Debug, Default)]
pub(crate) struct Reader {
    before: Arc<ByPath>,
    now: Mutex<ByPath>,
}

impl Cache {
    pub(crate) fn reader(&self) -> Reader {
        let before = Arc::clone(&lock(&self.0));
        let now = Mutex::default();
        Reader { before, now }
    }

    /// Keeps what `reader` read and forgets the rest, so that the cache does not grow.
    pub(crate) fn keep(&self, reader: Reader) {
        let now = std::mem::take(&mut *lock(&reader.now));
        *lock(&self.0) = Arc::new(now);
    }
}

impl Reader {
    pub(crate) fn parse(&self, source: &dyn Source, file: &str) -> Arc<SourceFile> {
        let path = source.name().join(file);
        if let Some(parsed) = lock(&self.now).get(&path) {
            return Arc::clone(parsed);
        }
        let bytes = match read(source, file) {
            Ok(bytes) => bytes,
            Err(error) => return Arc::new(unreadable(file, &error)),
        };
        let parsed = match self.before.get(&path) {
            Some(known) if *known.bytes() == bytes => Arc::clone(known),
            Some(earlier) => Arc::new(earlier.with_bytes(bytes)),
            None => Arc::new(SourceFile::new(bytes)),
        };
        lock(&self.now).insert(path, Arc::clone(&parsed));
        parsed
    }
}

/// What was made of the last few files of some kind, the latest first.
#[derive(Debug)]
pub(crate) struct Recent<T, const KEPT: usize>(Mutex<Vec<(Arc<[u8]>, T)>>);

impl<T, const KEPT: usize> Default for Recent<T, KEPT> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T: Clone, const KEPT: usize> Recent<T, KEPT> {
    /// Other threads wait meanwhile, so that what is large is in memory only once.
    pub(crate) fn get(&self, file: &Arc<[u8]>, make: impl FnOnce() -> T) -> T {
        let mut kept = lock(&self.0);
        let is_same = |(known, _): &(Arc<[u8]>, _)| Arc::ptr_eq(known, file) || known == file;
        let known = kept.iter().position(is_same);
        let known = known.map(|index| kept.remove(index).1);
        kept.truncate(KEPT - 1);
        let made = known.unwrap_or_else(make);
        kept.insert(0, (Arc::clone(file), made.clone()));
        made
    }
}

/// Reads and parses a file that no compile keeps.
pub(crate) fn parse(source: &dyn Source, file: &str) -> SourceFile {
    read(source, file).map_or_else(|error| unreadable(file, &error), SourceFile::new)
}

fn unreadable(file: &str, error: &io::Error) -> SourceFile {
    let (code, message) = refusal(file, error);
    SourceFile::unreadable(code, message)
}

/// Reads a file, unless it is over the limit.
pub(crate) fn read(source: &dyn Source, file: &str) -> io::Result<Arc<[u8]>> {
    let bytes = source.read(file)?;
    if bytes.len() as u64 > limits::SOURCE_FILE_BYTES {
        return Err(io::ErrorKind::FileTooLarge.into());
    }
    Ok(bytes)
}

/// The code and message for a file that [`read`] refused.
pub(crate) fn refusal(file: &str, error: &io::Error) -> (Code, String) {
    if error.get_ref().is_some_and(|cause| cause.is::<Outside>()) {
        let message = format!("`{file}` leads outside the scenario's folder");
        (codes::OUTSIDE_FOLDER, message)
    } else if error.kind() == io::ErrorKind::FileTooLarge {
        let most = limits::SOURCE_FILE_BYTES >> 20;
        let message = format!("`{file}` is over the limit of {most} MiB for a source file");
        (sandtable_model::codes::LIMIT_EXCEEDED, message)
    } else {
        let message = format!("cannot read `{file}`: {error}");
        (codes::UNREADABLE_FILE, message)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Files;

    #[test]
    fn only_a_changed_file_is_parsed_again() {
        let cache = Cache::default();
        let parse_both = |files: &Files| {
            let reader = cache.reader();
            let parsed = ["a.toml", "b.toml"].map(|file| reader.parse(files, file));
            cache.keep(reader);
            parsed
        };
        let files = Files::new("x")
            .with("a.toml", "n = 1")
            .with("b.toml", "n = 2");
        let [a, _] = parse_both(&files);
        let [a_again, b_again] = parse_both(&files.with("b.toml", "n = 3"));
        assert!(Arc::ptr_eq(&a, &a_again));
        assert_eq!(*b_again.sections()["n"], 3);
    }
}
