//! Made-up battles with no plans, on which nobody has tuned the commander. A battle is named by its
//! rule system and a number, which seeds all that is left to chance in it.

mod hexes;
mod locations;
mod tables;
mod twists;

use std::fs;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use serde_json::json;

use self::twists::TWISTS;
use crate::Outcome;
use crate::draft::Draft;

type Write = fn(&mut Draft, &mut Lots);

const SYSTEMS: [(&str, Write); 5] = [
    ("ecw", tables::ecw),
    ("twtud", locations::twtud),
    ("asoc", hexes::asoc),
    ("bts", hexes::bts),
    ("vlb", tables::vlb),
];

/// Writes the battles of a name such as `bts:7`, `bts:1-20` or `bts+exit:1-20`, and gives their
/// folders. They are left there, so that one in which the commander plays badly can be watched.
pub(super) fn write(name: &str) -> Outcome<Vec<PathBuf>> {
    let parse = || {
        let (kind, numbers) = name.split_once(':')?;
        let (first, last) = numbers.split_once('-').unwrap_or((numbers, numbers));
        let mut words = kind.split('+');
        let system = words
            .next()
            .and_then(|word| SYSTEMS.into_iter().find(|&(id, _)| id == word))?;
        let twists = words.map(|word| Some(TWISTS.into_iter().find(|&(id, _)| id == word)?.1));
        let numbers = first.parse::<u64>().ok()?..=last.parse().ok()?;
        Some((kind, system, twists.collect::<Option<Vec<_>>>()?, numbers))
    };
    let (kind, (system, write), twists, numbers) = parse().ok_or_else(|| {
        format!("`random:{name}` is not like `random:bts:1-20` or `random:bts+exit:1-20`")
    })?;
    let battles = numbers.map(|number| {
        let (mut draft, mut lots) = (Draft::new(system), Lots(ChaCha8Rng::seed_from_u64(number)));
        draft.set("scenario.title", json!(format!("{kind} {number}")));
        write(&mut draft, &mut lots);
        let mut files = json!({});
        for (file, bytes) in draft.files().iter() {
            files[file.trim_end_matches(".toml")] = toml::from_slice(bytes)?;
        }
        twists.iter().for_each(|twist| twist(&mut files, &mut lots));
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{kind}-{number}"));
        fs::create_dir_all(&folder)?;
        for (stem, file) in files.as_object().into_iter().flatten() {
            fs::write(folder.join(format!("{stem}.toml")), toml::to_string(file)?)?;
        }
        Ok(folder)
    });
    battles.collect()
}

struct Lots(ChaCha8Rng);

impl Lots {
    fn within(&mut self, range: RangeInclusive<usize>) -> usize {
        range.start() + self.0.next_u32() as usize % (range.end() - range.start() + 1)
    }

    fn one_of<T: Copy>(&mut self, things: &[T]) -> T {
        things[self.within(0..=things.len() - 1)]
    }

    fn happens(&mut self, percent: usize) -> bool {
        self.within(1..=100) <= percent
    }

    /// Takes one of some things away.
    fn draw<T>(&mut self, things: &mut Vec<T>) -> T {
        things.swap_remove(self.within(0..=things.len() - 1))
    }
}
