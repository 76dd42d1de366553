//! Changes to text that leave it well formed. Nearly all of libFuzzer's own end at the parser.
//!
//! The targets' bodies are in `crates/fuzz-targets`, which the tests use too.

use std::ops::Range;

use fastrand::Rng;

/// The ends of our ranges and of the machine's.
const NUMBERS: &str = "0 0 1 1 2 3 -1 -10 0.1 0.5 7 10 32 99 100 255 360 1000 10000 65536 100000 \
    1000000 2147483647 4294967295 9223372036854775807 1e-9 1e-300 1e308 -0.0";

/// Mutates the first `size` bytes of `input` into at most `room`, and returns their new number.
pub fn mutate(input: &mut [u8], size: usize, room: usize, seed: u32) -> usize {
    let mut rng = Rng::with_seed(seed.into());
    if size == 0 || rng.u8(..3) == 0 {
        return libfuzzer_sys::fuzzer_mutate(input, size, room);
    }
    let mut text = input[..size].to_vec();
    if let Some((place, new)) = change(&text, &mut rng) {
        text.splice(place, new);
    }
    text.truncate(room);
    input[..text.len()].copy_from_slice(&text);
    text.len()
}

fn change(text: &[u8], rng: &mut Rng) -> Option<(Range<usize>, Vec<u8>)> {
    let is_word = |byte: u8| byte.is_ascii_alphanumeric() || b"-_".contains(&byte);
    let line = |rng: &mut Rng| run(text, rng, |byte| byte != b'\n', |_| true);
    let word = |rng: &mut Rng| run(text, rng, is_word, |byte| byte.is_ascii_alphabetic());
    let number = |rng: &mut Rng| {
        let is_inside = |byte: u8| byte.is_ascii_digit() || byte == b'.';
        run(text, rng, is_inside, |byte| byte.is_ascii_digit())
    };
    Some(match rng.u8(..8) {
        0..3 => {
            let numbers: Vec<_> = NUMBERS.split(' ').collect();
            (number(rng)?, rng.choice(numbers)?.into())
        }
        3 => (number(rng)?, text[number(rng)?].into()),
        4 | 5 => (word(rng)?, text[word(rng)?].into()),
        6 => (line(rng)?, Vec::new()),
        _ => {
            let at = line(rng)?.start;
            (at..at, [&text[line(rng)?], b"\n"].concat())
        }
    })
}

/// The run of bytes round a random one that `is_seed`.
fn run(
    text: &[u8],
    rng: &mut Rng,
    is_inside: impl Fn(u8) -> bool,
    is_seed: impl Fn(u8) -> bool,
) -> Option<Range<usize>> {
    let mut tries = std::iter::repeat_with(|| rng.usize(..text.len())).take(200);
    let at = tries.find(|&at| is_seed(text[at]))?;
    let before = text[..at].iter().rev().take_while(|&&byte| is_inside(byte));
    let after = text[at..].iter().take_while(|&&byte| is_inside(byte));
    Some(at - before.count()..at + after.count())
}
