//! Spares a second compile the parsing of the files that have not changed.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use super::{Parsed, read};
use crate::Source;
use crate::compiler::lock;

type ByPath = BTreeMap<PathBuf, Arc<Parsed>>;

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
    pub(crate) fn parse(&self, source: &dyn Source, file: &str) -> Arc<Parsed> {
        let path = source.name().join(file);
        if let Some(parsed) = lock(&self.now).get(&path) {
            return Arc::clone(parsed);
        }
        let bytes = match read(source, file) {
            Ok(bytes) => bytes,
            Err(error) => return Arc::new(Parsed::unreadable(file, &error)),
        };
        let parsed = match self.before.get(&path) {
            Some(known) if known.bytes == bytes => Arc::clone(known),
            Some(earlier) => Arc::new(Parsed::new(bytes, earlier)),
            None => Arc::new(Parsed::of_bytes(bytes)),
        };
        lock(&self.now).insert(path, Arc::clone(&parsed));
        parsed
    }
}

#[cfg(test)]
mod tests {
    use sandtable_model::KeyPath;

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
        assert_eq!(*b_again.sections["n"], 3);
    }

    #[test]
    fn an_edit_within_a_flat_list_leaves_the_other_sections_as_they_were() {
        let cache = Cache::default();
        let parse = |rows: &str| {
            let text = format!("rows = {rows}\n[roads.a]\npath = [[1, 2]]\n");
            let reader = cache.reader();
            let parsed = reader.parse(&Files::new("x").with("map.toml", text), "map.toml");
            cache.keep(reader);
            parsed
        };
        let (before, after) = (parse("['a', 'b']"), parse("['a', 'longer']"));
        assert!(Arc::ptr_eq(
            &before.sections["roads"],
            &after.sections["roads"]
        ));
        assert_eq!(after.sections["rows"][1], "longer");
        let mut finder = after.finder();
        let mut text_at =
            |path: KeyPath| &after.text.as_str()[finder.find(path.keys(), false).unwrap()];
        assert_eq!(text_at(KeyPath::of(["rows"]).index(1)), "'longer'");
        assert_eq!(text_at(KeyPath::of(["roads", "a", "path"])), "[[1, 2]]");
    }
}
