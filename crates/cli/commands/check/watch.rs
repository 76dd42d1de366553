//! `check --watch`: checks again whenever something that was read has changed.
//!
//! It looks at the files by their paths, over and over. A watch kept by the operating system would
//! follow a folder that is moved away, and miss the one that takes its place.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::{Duration, Instant};
use std::{env, thread};

use sandtable_compiler::{Compiler, Folder, Source};
use sandtable_document::Stamp;

use super::Args;
use crate::failure::{Failure, Fault};
use crate::output::{self, FAINT, Reader};

/// The least time between two looks.
const PAUSE: Duration = Duration::from_millis(150);
/// In a huge folder the pause is so many times as long as a look, which keeps the processor free.
const PAUSES_A_LOOK: u32 = 20;

pub(super) fn forever(args: &Args, compiler: &Compiler) -> Result<(), Failure> {
    if !args.paths.iter().any(|path| path.exists()) {
        let findings = args.check(compiler)?;
        args.print(&findings)?;
        let fault = findings.fault().unwrap_or(Fault::Call);
        return Err(Failure::new(
            fault,
            "there is no folder or package to watch",
        ));
    }
    let mut watch = Watch {
        home: env::current_dir().ok(),
        paths: args.paths.iter().cloned().collect(),
    };
    loop {
        // The look comes before the check, so that no change falls between the two.
        let seen = watch.look();
        match args.check(compiler) {
            Ok(findings) => {
                let inputs = findings.scenarios.iter().flat_map(|found| &found.inputs);
                let paths: BTreeSet<_> = inputs.chain(&args.paths).cloned().collect();
                if paths != watch.paths {
                    watch.paths = paths;
                    continue;
                }
                if args.print(&findings)? == Reader::Gone {
                    return Ok(());
                }
            }
            // A folder that is being replaced may vanish while it is searched.
            Err(failure) => _ = failure.report(),
        }
        output::note(format_args!(
            "{FAINT}Watching for changes. Ctrl-C stops.{FAINT:#}\n"
        ));
        watch.wait(seen);
    }
}

struct Watch {
    /// The current folder, which may be replaced too.
    home: Option<PathBuf>,
    /// The folders and files that were read, or were looked for.
    paths: BTreeSet<PathBuf>,
}

/// What is at one path.
#[derive(PartialEq, Eq)]
enum Sight {
    /// Only the names count, since a log of this very run may be growing there.
    Folder(Option<Vec<String>>),
    File(Option<Stamp>),
}

impl Watch {
    fn look(&self) -> Vec<Sight> {
        if let Some(home) = &self.home {
            // While it is gone, the files are seen to be gone too.
            let _ = env::set_current_dir(home);
        }
        let sight = |path: &PathBuf| {
            if path.is_dir() {
                Sight::Folder(Folder::new(path).list().ok())
            } else {
                Sight::File(Stamp::of(path))
            }
        };
        self.paths.iter().map(sight).collect()
    }

    /// Returns once the files differ from what was `seen`, and have come to rest.
    fn wait(&self, mut seen: Vec<Sight>) {
        let (mut pause, mut has_changed) = (PAUSE, false);
        loop {
            thread::sleep(pause);
            let start = Instant::now();
            let now = self.look();
            pause = PAUSE.max(PAUSES_A_LOOK * start.elapsed());
            if has_changed && now == seen {
                return;
            }
            has_changed |= now != seen;
            seen = now;
        }
    }
}
