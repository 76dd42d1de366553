//! Finds a test's keys in its file.

use sandtable_compiler::{Diagnostic, Location};
use sandtable_model::paths::TEST_FILE;
use sandtable_model::{KeyPath, Problem};

/// Finds a value of a file by its path.
type Locator<'a> = &'a (dyn Fn(&KeyPath) -> Option<Location> + Sync);

/// A table of a test file. Paths that are given to it start at its own keys.
pub(super) struct Place<'a> {
    locator: Locator<'a>,
    table: KeyPath,
}

impl<'a> Place<'a> {
    pub(super) fn of_tests(locator: Locator<'a>) -> Self {
        let table = KeyPath::of([TEST_FILE.tests]);
        Self { locator, table }
    }

    pub(super) fn below(&self, key: &str) -> Self {
        let (locator, table) = (self.locator, self.table.key(key));
        Self { locator, table }
    }

    pub(super) fn locate(&self, path: &KeyPath) -> Option<Location> {
        let keys = self.table.keys().iter().chain(path.keys());
        (self.locator)(&keys.cloned().collect())
    }

    pub(super) fn diagnose(&self, problem: Problem) -> Diagnostic {
        let location = self.locate(&problem.path);
        let mut diagnostic = Diagnostic::new(problem.code, problem.message, location);
        diagnostic.help = problem.help;
        diagnostic
    }
}
