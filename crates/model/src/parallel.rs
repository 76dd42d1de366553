//! Shares work among threads of its own. A pool would make a check wait for whatever else the
//! program had given it, such as a thousand games.

use std::num::NonZero;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{iter, panic, thread};

/// Fewer items than this are not worth a thread.
const LEAST_SHARE: usize = 4;

/// To count them takes several files to be read.
static CORES: LazyLock<usize> =
    LazyLock::new(|| thread::available_parallelism().map_or(1, NonZero::get));

/// The result of `work` for each item, in their order.
pub fn map<T: Sync, U: Send>(items: &[T], work: impl Fn(&T) -> U + Sync) -> Vec<U> {
    if items.len() < 2 * LEAST_SHARE {
        return items.iter().map(work).collect();
    }
    // Each takes the next item when it is free, since a core may be busy with something else.
    let next = AtomicUsize::new(0);
    let work_through = || -> Vec<(usize, U)> {
        let places = iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        let results = places.map_while(|place| Some((place, work(items.get(place)?))));
        results.collect()
    };
    let mut results = thread::scope(|scope| {
        let helpers = 1..CORES.min(items.len() / LEAST_SHARE);
        let start = |_| {
            thread::Builder::new()
                .spawn_scoped(scope, work_through)
                .ok()
        };
        let helpers = Vec::from_iter(helpers.filter_map(start));
        let mut results = work_through();
        for helper in helpers {
            let theirs = helper.join();
            results.extend(theirs.unwrap_or_else(|cause| panic::resume_unwind(cause)));
        }
        results
    });
    results.sort_by_key(|&(place, _)| place);
    results.into_iter().map(|(_, result)| result).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn results_keep_the_order_of_their_items() {
        for count in [0, 1, 7, 8, 9, 100] {
            let items: Vec<usize> = (0..count).collect();
            let doubled: Vec<usize> = (0..2 * count).step_by(2).collect();
            assert_eq!(super::map(&items, |item| 2 * item), doubled);
        }
    }
}
