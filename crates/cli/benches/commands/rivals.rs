//! `check`, with all its rules on the whole scenario, against tools that only validate its
//! forces.toml with our schema, and against only parsing that file.

use std::path::Path;
use std::{fs, io};

use sandtable_bench::{Campaign, Target, figure, held_to, millis, race};
use sandtable_model::SystemInfo;

use crate::child_jobs;
use crate::process::Run;

const FORCES: &str = "forces.toml";
const SCHEMA: &str = "forces.json";
const HEXES_A_UNIT: usize = 10;
const ROUNDS: usize = 5;
/// `check` and the parse are quick, so they can afford a better median.
const QUICK_ROUNDS: usize = 21;

/// Each rival's command line, with whatever spares it work: no network, no catalogue of schemas
/// (see [`TOMBI_SETTINGS`]), no formats and no output.
const RIVALS: [&[&str]; 2] = [
    &["tombi", "lint", "--offline", "--quiet", FORCES],
    &[
        "check-jsonschema",
        "--quiet",
        "--disable-formats=*",
        "--schemafile",
        SCHEMA,
        FORCES,
    ],
];

/// Its rules of style are off, as they are no part of validation.
const TOMBI_SETTINGS: &str = r#"
schema.catalog.paths = []
lint.rules = { dotted-keys-out-of-order = "off", tables-out-of-order = "off" }
"#;

pub(crate) fn run(folder: &Path, units: usize, least_speedup: f64) -> io::Result<()> {
    let hexes_a_side = (units * HEXES_A_UNIT).isqrt() + 1;
    let campaign = Campaign {
        hexes_a_side,
        units,
    };
    campaign.write(folder)?;
    let schema = SystemInfo::named("bts").and_then(|system| system.file_schema("forces"));
    fs::write(folder.join(SCHEMA), schema.unwrap_or_default().to_string())?;
    fs::write(folder.join("tombi.toml"), TOMBI_SETTINGS)?;
    let forces = fs::read_to_string(folder.join(FORCES))?;
    let forces = format!("#:schema ./{SCHEMA}\n\n{forces}");
    let rivals = proven_rivals(folder, &forces)?;
    fs::write(folder.join(FORCES), &forces)?;

    let check = Run::sandtable("check", folder).arg("--deny-warnings");
    let parse = child_jobs::bare_parse(&folder.join(FORCES))?;
    let pair = race(
        QUICK_ROUNDS,
        [&mut || check.finish(), &mut || parse.finish()],
    );
    let [checking, parsing] = pair.map(millis);
    figure("forces.toml", forces.len() as f64 / 1e6, "MB");
    let map = format!("{hexes_a_side} x {hexes_a_side} hexes");
    figure(&format!("check, with a map of {map}"), checking, "ms");
    figure("str::parse::<toml::Table> of forces.toml", parsing, "ms");
    let ratio = checking / parsing;
    held_to("check / bare parse", ratio, "times", Target::AtMost(2.0));

    for (name, rival) in rivals {
        // A virtual machine's host may take back the memory that lies free during the other's turn,
        // and the run that follows pays to get it again. So each runs twice in a row.
        let (ours, theirs) = (|| check.finish(), || rival.finish());
        let runs = race(
            ROUNDS,
            [&mut { ours }, &mut { ours }, &mut { theirs }, &mut {
                theirs
            }],
        );
        let [our_first, our_second, their_first, their_second] = runs.map(millis);
        figure(name, their_second, "ms");
        let (what, target) = (format!("{name} / check"), Target::AtLeast(least_speedup));
        held_to(
            &format!("{what}, first runs"),
            their_first / our_first,
            "times",
            target,
        );
        held_to(
            &format!("{what}, second runs"),
            their_second / our_second,
            "times",
            target,
        );
    }
    Ok(())
}

/// The rivals that are installed. Each must refuse `forces` with one more unit at its end, which is
/// sound TOML and breaks only the schema. The race then holds it to passing `forces` itself.
fn proven_rivals(folder: &Path, forces: &str) -> io::Result<Vec<(&'static str, Run)>> {
    let unsound = format!("{forces}[units.last]\nattack = -1\n");
    fs::write(folder.join(FORCES), unsound)?;
    let mut proven = Vec::new();
    for words in RIVALS {
        let name = words[0];
        let rival = words[1..].iter().fold(Run::of(name), Run::arg);
        let rival = rival.within(folder);
        match rival.output() {
            Ok(output) if output.status.code() == Some(1) => proven.push((name, rival)),
            Ok(output) => {
                let status = output.status;
                let lax = format!("{name} did not refuse a negative attack ({status})");
                return Err(io::Error::other(lax));
            }
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                println!("  {name} is not on PATH; `pip install {name}` adds it to the race");
            }
            Err(error) => return Err(error),
        }
    }
    Ok(proven)
}
