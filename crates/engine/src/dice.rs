//! Seeded and scripted chance.
//!
//! The mapping from ChaCha's words to dice is ours, so that no library upgrade can change a game.
//! Dice, cards, each commander and each event have their own streams: a change in one leaves the others alone.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use sandtable_model::{Percent, SideIx, Turn};

use crate::{Error, Setup};

const DICE: u64 = 0;
const CARDS: u64 = 1;
const FIRST_COMMANDER: u64 = 2;
const PLACE_ORDER: u64 = u64::MAX;

/// One stream of random numbers.
#[derive(Clone, Debug)]
pub(crate) struct Stream(ChaCha8Rng);

impl Stream {
    fn new(seed: u64, stream: u64) -> Self {
        Self::named(seed, "", stream)
    }

    fn named(seed: u64, name: &str, stream: u64) -> Self {
        let mut key = [0_u8; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        for (index, byte) in name.bytes().enumerate() {
            let slot = &mut key[8 + index % 24];
            *slot = slot.rotate_left(1) ^ byte;
        }
        let mut generator = ChaCha8Rng::from_seed(key);
        generator.set_stream(stream);
        Self(generator)
    }

    pub(crate) fn for_commander(seed: u64, side: SideIx) -> Self {
        Self::new(seed, FIRST_COMMANDER + usize::from(side) as u64)
    }

    pub(crate) fn for_place_order(seed: u64) -> Self {
        Self::new(seed, PLACE_ORDER)
    }

    /// A number from 0 up to but not including `count`, or 0 when that is 0. The bias is at most
    /// `count` in 2^64.
    pub(crate) fn below(&mut self, count: usize) -> usize {
        ((u128::from(self.0.next_u64()) * count as u128) >> 64) as usize
    }

    /// A number from 0 up to but not including 1.
    pub(crate) fn fraction(&mut self) -> f64 {
        (self.0.next_u64() >> 11) as f64 / (1_u64 << 53) as f64
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    pub(crate) fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len()))
    }
}

/// The game's dice and card draws: the script's while it lasts, and then the seed's.
#[derive(Clone, Debug)]
pub(crate) struct Dice {
    seed: u64,
    dice: Stream,
    cards: Stream,
    scripted_rolls: Vec<u8>,
    scripted_draws: Vec<String>,
    rolls: usize,
    draws: usize,
    fault: Option<ScriptFault>,
}

/// The first thing that the script asked for in vain, by its index there.
#[derive(Clone, Debug)]
enum ScriptFault {
    Roll(usize, Vec<u8>),
    Draw(usize),
}

impl Dice {
    pub(crate) fn new(setup: &Setup) -> Self {
        Self {
            seed: setup.seed,
            dice: Stream::new(setup.seed, DICE),
            cards: Stream::new(setup.seed, CARDS),
            scripted_rolls: setup.dice.clone(),
            scripted_draws: setup.draws.clone(),
            rolls: 0,
            draws: 0,
            fault: None,
        }
    }

    pub(crate) fn d6(&mut self) -> u8 {
        self.roll(&[1, 2, 3, 4, 5, 6])
    }

    /// Rolls a die with these faces.
    pub(crate) fn roll(&mut self, faces: &[u8]) -> u8 {
        let seeded = self.dice.pick(faces).copied().unwrap_or(0);
        let index = self.rolls;
        self.rolls += 1;
        match self.scripted_rolls.get(index) {
            Some(roll) if faces.contains(roll) => return *roll,
            Some(_) => drop(
                self.fault
                    .get_or_insert(ScriptFault::Roll(index, faces.to_vec())),
            ),
            None => {}
        }
        seeded
    }

    /// An event's roll from 1 to 100 in a turn. It depends on no other roll, and is never scripted.
    pub(crate) fn percentile_for(&self, event: &str, turn: Turn) -> Percent {
        Percent(1 + Stream::named(self.seed, event, turn.0.into()).below(100) as u32)
    }

    /// Which of `count` cards is drawn, where `id` names each. `count` is above 0.
    pub(crate) fn draw<'a>(&mut self, count: usize, id: impl Fn(usize) -> &'a str) -> usize {
        let seeded = self.cards.below(count);
        let index = self.draws;
        self.draws += 1;
        let Some(wanted) = self.scripted_draws.get(index) else {
            return seeded;
        };
        (0..count)
            .find(|&card| id(card) == wanted)
            .unwrap_or_else(|| {
                self.fault.get_or_insert(ScriptFault::Draw(index));
                seeded
            })
    }

    /// Fails once the script has asked for something impossible.
    pub(crate) fn check_script(&self) -> Result<(), Error> {
        match &self.fault {
            None => Ok(()),
            Some(ScriptFault::Roll(index, faces)) => Err(Error::ScriptedRoll {
                number: index + 1,
                roll: self.scripted_rolls[*index],
                faces: faces.clone(),
            }),
            Some(ScriptFault::Draw(index)) => Err(Error::ScriptedDraw {
                number: index + 1,
                card: self.scripted_draws[*index].clone(),
            }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seed_zero_is_the_published_chacha8_keystream() {
        // The test vector for an all-zero key and nonce opens 3e 00 ef 2f 89 5f 40 d6.
        let word = u64::from_le_bytes([0x3e, 0x00, 0xef, 0x2f, 0x89, 0x5f, 0x40, 0xd6]);
        assert_eq!(Stream::new(0, DICE).0.next_u64(), word);
        // 0xd640.. is 0.837 of the range, and so in its last sixth.
        assert_eq!(Dice::new(&Setup::seeded(0)).d6(), 6);
    }

    #[test]
    fn a_script_replaces_rolls_without_shifting_the_later_ones() {
        let rolls = |setup: Setup| {
            let mut dice = Dice::new(&setup);
            [(); 8].map(|()| dice.d6())
        };
        let scripted = rolls(Setup::seeded(3).with_dice([5, 3]));
        assert_eq!(scripted[..2], [5, 3]);
        assert_eq!(scripted[2..], rolls(Setup::seeded(3))[2..]);
    }
}
