//! Work that this benchmark starts itself again to do, so that it is measured as a whole process.

use std::ffi::OsString;
use std::hint::black_box;
use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs, io, mem};

use sandtable_package::Package;

use crate::process::Run;

const PARSE: &str = "--job-parse";
const LOAD: &str = "--job-load";
const WEIGH: &str = "--job-weigh";

/// Reads a file and calls `str::parse::<toml::Table>` on it.
pub(crate) fn bare_parse(file: &Path) -> io::Result<Run> {
    Ok(Run::of(env::current_exe()?).arg(PARSE).arg(file))
}

/// Calls `Package::open`, as a game would.
pub(crate) fn load(package: &Path) -> io::Result<Run> {
    Ok(Run::of(env::current_exe()?).arg(LOAD).arg(package))
}

/// The peak resident memory of a run in MB, where the operating system is one that tells it.
///
/// It tells only the greatest of all a process's children, so each run gets a parent of its own.
pub(crate) fn peak_megabytes(run: &Run) -> io::Result<Option<f64>> {
    let mut parent = Command::new(env::current_exe()?);
    let output = parent.arg(WEIGH).args(run.words()).output()?;
    let bytes = String::from_utf8_lossy(&output.stdout).trim().parse().ok();
    Ok(bytes.map(|bytes: f64| bytes / 1e6))
}

/// Does the job that the command line names, if it names one.
pub(crate) fn run_if_asked() -> Option<io::Result<()>> {
    let words: Vec<OsString> = env::args_os().skip(1).collect();
    let [job, subject, rest @ ..] = &words[..] else {
        return None;
    };
    Some(match job.to_str()? {
        PARSE => fs::read_to_string(subject).and_then(|text| keep(text.parse::<toml::Table>())),
        LOAD => keep(Package::open(subject)),
        WEIGH => {
            let mut child = Command::new(subject);
            let status = child.args(rest).stdout(Stdio::null()).status();
            status.and_then(|_| print_peak_of_children())
        }
        _ => return None,
    })
}

/// A result is not freed, since `sandtable` does not free its own before it exits.
fn keep<T>(result: Result<T, impl std::error::Error + Send + Sync + 'static>) -> io::Result<()> {
    mem::forget(black_box(result.map_err(io::Error::other)?));
    Ok(())
}

#[cfg(unix)]
fn print_peak_of_children() -> io::Result<()> {
    use nix::sys::resource::{UsageWho, getrusage};
    let unit = if cfg!(target_vendor = "apple") {
        1
    } else {
        1024
    };
    println!("{}", getrusage(UsageWho::RUSAGE_CHILDREN)?.max_rss() * unit);
    Ok(())
}

#[cfg(not(unix))]
fn print_peak_of_children() -> io::Result<()> {
    Ok(())
}
