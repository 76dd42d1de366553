//! Made-up battles with no plans, on which nobody has tuned the commander. A battle is named by its
//! rule system and a number, which seeds all that is left to chance in it.

mod hexes;
mod locations;
mod tables;

use std::fs;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use serde_json::json;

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

/// Writes the battles of a name such as `bts:7` or `bts:1-20`, and gives their folders. They are
/// left there, so that one in which the commander plays badly can be watched.
pub(super) fn write(name: &str) -> Outcome<Vec<PathBuf>> {
    let parse = || {
        let (system, numbers) = name.split_once(':')?;
        let (first, last) = numbers.split_once('-').unwrap_or((numbers, numbers));
        let system = SYSTEMS.into_iter().find(|&(id, _)| id == system)?;
        Some((system, first.parse::<u64>().ok()?..=last.parse().ok()?))
    };
    let ((system, write), numbers) =
        parse().ok_or_else(|| format!("`random:{name}` is not like `random:bts:1-20`"))?;
    let battles = numbers.map(|number| {
        let mut draft = Draft::new(system);
        draft.set("scenario.title", json!(format!("{system} {number}")));
        write(&mut draft, &mut Lots(ChaCha8Rng::seed_from_u64(number)));
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{system}-{number}"));
        fs::create_dir_all(&folder)?;
        for (file, bytes) in draft.files().iter() {
            fs::write(folder.join(file), bytes)?;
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
