//! Wall-clock medians.

use std::hint::black_box;
use std::time::{Duration, Instant};

/// The median time of `work` over `runs` runs. Dropping its result is not counted.
pub fn time<T>(runs: usize, mut work: impl FnMut() -> T) -> Duration {
    median((0..runs).map(|_| once(&mut work)).collect())
}

/// The median time of each rival. They take turns, so that a change in the machine's load falls on
/// all of them and their ratios hold.
pub fn race<const N: usize>(runs: usize, mut rivals: [&mut dyn FnMut(); N]) -> [Duration; N] {
    let mut times = [const { Vec::new() }; N];
    for _ in 0..runs {
        for (rival, times) in rivals.iter_mut().zip(&mut times) {
            times.push(once(rival));
        }
    }
    times.map(median)
}

/// A time in milliseconds.
pub fn millis(time: Duration) -> f64 {
    time.as_secs_f64() * 1000.0
}

fn once<T>(work: impl FnOnce() -> T) -> Duration {
    let start = Instant::now();
    let _result = black_box(work());
    start.elapsed()
}

/// The middle one of some times. There must be at least one.
pub fn median(mut times: Vec<Duration>) -> Duration {
    times.sort_unstable();
    times[times.len() / 2]
}
