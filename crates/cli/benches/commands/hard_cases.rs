//! The largest scenario under other rules, under mods and full of mistakes. Work that grew faster
//! than the scenario would show here as a figure far above the first.

use std::collections::BTreeMap;
use std::path::Path;
use std::{fs, io};

use sandtable_bench::{Campaign, figure, held_to, millis, time};

use crate::child_jobs::peak_megabytes;
use crate::growth::MOST_MEGABYTES;
use crate::process::Run;

const ROUNDS: usize = 3;
/// The entries in each case that adds or removes many.
const MANY: usize = 5_000;
const UNITS_A_CORPS: usize = 50;

/// A scenario's files, by name.
struct Files(BTreeMap<&'static str, String>);

pub(crate) fn run(folder: &Path) -> io::Result<()> {
    let largest = || Files(Campaign::LARGEST.files().into());
    let forces = |old, new| largest().replacing("forces.toml", old, new);
    let rename = |n| format!("[units.blue-{n}]\nname = \"Regiment {n}\"\n");
    let misaddress = |n| format!("[[orders]]\nunit = \"bleu-{n}\"\nmove = [[0, 0]]\n");
    let cases = [
        ("as it is", largest()),
        ("under ASoC", under_asoc(largest())),
        (
            "a mod that changes and removes units",
            removing(|n| format!("forces.units.red-{n}")).adding("forces.toml", many(rename)),
        ),
        (
            "a mod that removes formations in use",
            removing(|n| format!("forces.formations.red-division-{n}")),
        ),
        ("a misspelt key in each unit", forces("attack", "atack")),
        ("a syntax error in each unit", forces("at = [", "at = (")),
        (
            "divisions renamed under their units",
            forces("[formations.blue-division", "[formations.blue-div"),
        ),
        ("each unit off the map", forces("at = [", "at = [1")),
        (
            "each unit leaving too late",
            forces("attack", "leaves = { turn = 9 }\nattack"),
        ),
        (
            "orders for unknown units",
            largest().adding("orders.toml", many(misaddress)),
        ),
        (
            "an objective out of reach",
            largest().adding("scenario.toml", "[objectives.far]\nat = [0, 0]\n".into()),
        ),
    ];
    for (index, (name, files)) in cases.into_iter().enumerate() {
        let scenario = folder.join(index.to_string());
        fs::create_dir(&scenario)?;
        for (file, text) in files.0 {
            fs::write(scenario.join(file), text)?;
        }
        measure(name, &scenario)?;
    }
    Ok(())
}

fn measure(name: &str, scenario: &Path) -> io::Result<()> {
    let check = Run::sandtable("check", scenario);
    let output = check.output()?;
    let report = String::from_utf8_lossy(&output.stdout);
    let opens_one = |line: &&str| line.starts_with("error[") || line.starts_with("warning[");
    let found = report.lines().filter(opens_one).count();
    let check = check.exiting_with(i32::from(!output.status.success()));
    let taken = millis(time(ROUNDS, || check.finish()));
    let first = report
        .lines()
        .find(opens_one)
        .and_then(|line| line.split(['[', ']']).nth(1));
    figure(name, taken, "ms");
    if let Some(code) = first {
        println!("    it finds {found}, starting with {code}");
    }
    if let Some(peak) = peak_megabytes(&check)? {
        held_to("  peak memory", peak, "MB", MOST_MEGABYTES);
    }
    Ok(())
}

fn many(each: impl Fn(usize) -> String) -> String {
    (0..MANY).map(each).collect()
}

/// A mod of the first case.
fn removing(path: fn(usize) -> String) -> Files {
    let paths = many(|n| format!("  \"{}\",\n", path(n)));
    let heading = format!("format = 1\nextends = \"../0\"\nremove = [\n{paths}]\n");
    Files([("scenario.toml", heading)].into())
}

/// Each corps becomes an army with an HQ, and each army has an offensive.
fn under_asoc(files: Files) -> Files {
    let (mut hqs, mut setup) = (String::new(), String::new());
    for side in ["blue", "red"] {
        setup += &format!("[nations.{side}]\nside = \"{side}\"\npool = 1000\n");
        for corps in 0..Campaign::LARGEST.units / 2 / UNITS_A_CORPS {
            let army = format!("{side}-corps-{corps}");
            hqs += &format!(
                "[units.{army}-hq]\nformation = \"{army}\"\ntype = \"hq\"\n\
                 arrives = {{ turn = 1, at = [350, 10] }}\n"
            );
            setup += &format!(
                "[armies.{army}]\nnation = \"{side}\"\n\
                 [offensives.{army}]\nnation = \"{side}\"\narmies = [\"{army}\"]\n\
                 targets = [[350, 10]]\n"
            );
        }
    }
    files
        .replacing("scenario.toml", "bts", "asoc")
        .replacing("map.toml", "\"woods\"", "\"forest\"")
        .replacing("map.toml", "\"rough\"", "\"marsh\"")
        .replacing("map.toml", "\"town\"", "\"city\"")
        .replacing("forces.toml", "\"infantry\"", "\"corps\"")
        .replacing("forces.toml", "\"armor\"", "\"cavalry-corps\"")
        .replacing("forces.toml", "\"artillery\"", "\"siege-artillery\"")
        .replacing("forces.toml", "\"motorized-infantry\"", "\"division\"")
        .adding("forces.toml", hqs)
        .adding("setup.toml", setup)
}

impl Files {
    fn replacing(mut self, file: &'static str, old: &str, new: &str) -> Self {
        let text = self.0.entry(file).or_default();
        assert!(text.contains(old), "{file} has no {old:?}");
        *text = text.replace(old, new);
        self
    }

    fn adding(mut self, file: &'static str, text: String) -> Self {
        *self.0.entry(file).or_default() += &text;
        self
    }
}
