//! How time and memory grow from a tenth of the largest scenario to the whole of it.

use std::io;
use std::path::Path;

use sandtable_bench::{Campaign, Target, figure, held_to, millis, race};

use crate::child_jobs::{self, peak_megabytes};
use crate::process::Run;

const ROUNDS: usize = 9;
const MOST_GROWTH: Target = Target::AtMost(12.0);
pub(crate) const MOST_MEGABYTES: Target = Target::AtMost(400.0);

pub(crate) fn run(folder: &Path) -> io::Result<()> {
    let small = commands(Campaign::TENTH, &folder.join("tenth"))?;
    let large = commands(Campaign::LARGEST, &folder.join("largest"))?;
    for ((name, small), (_, large)) in small.iter().zip(&large) {
        let times = race(ROUNDS, [&mut || small.finish(), &mut || large.finish()]);
        let [tenth, largest] = times.map(millis);
        figure(&format!("{name}: a tenth"), tenth, "ms");
        figure(&format!("{name}: largest"), largest, "ms");
        let growth = largest / tenth;
        held_to(&format!("{name}: time grows"), growth, "times", MOST_GROWTH);

        let Some((tenth, largest)) = peak_megabytes(small)?.zip(peak_megabytes(large)?) else {
            println!("  {name}: peak memory is measured only on Unix");
            continue;
        };
        figure(&format!("{name}: a tenth, peak memory"), tenth, "MB");
        let what = format!("{name}: largest, peak memory");
        held_to(&what, largest, "MB", MOST_MEGABYTES);
        let what = format!("{name}: memory grows");
        held_to(&what, largest / tenth, "times", MOST_GROWTH);
    }
    Ok(())
}

/// In an order that builds the package before it is loaded.
fn commands(campaign: Campaign, folder: &Path) -> io::Result<[(&'static str, Run); 3]> {
    campaign.write(folder)?;
    let package = folder.with_extension(sandtable_package::EXTENSION);
    let build = Run::sandtable("build", folder).arg("-o").arg(&package);
    Ok([
        ("check", Run::sandtable("check", folder)),
        ("build", build),
        ("load", child_jobs::load(&package)?),
    ])
}
