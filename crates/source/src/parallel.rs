//! Shares work among threads of its own. A pool would make a check wait for whatever else the
//! program had given it, such as a thousand games.

use std::num::NonZero;
use std::{panic, thread};

/// Fewer items than this are not worth a thread.
const LEAST_SHARE: usize = 4;

/// The result of `work` for each item, in their order.
pub(crate) fn map<T: Sync, U: Send>(items: &[T], work: impl Fn(&T) -> U + Sync) -> Vec<U> {
    let work_through = |share: &[T]| -> Vec<U> { share.iter().map(&work).collect() };
    if items.len() < 2 * LEAST_SHARE {
        return work_through(items);
    }
    let cores = thread::available_parallelism().map_or(1, NonZero::get);
    let size = items.len().div_ceil(cores).max(LEAST_SHARE);
    let (own, rest) = items.split_at(size);
    thread::scope(|scope| {
        let start = |share| {
            let started = thread::Builder::new().spawn_scoped(scope, move || work_through(share));
            started.map_err(|_| share)
        };
        let others: Vec<_> = rest.chunks(size).map(start).collect();
        let mut results = work_through(own);
        for other in others {
            results.extend(match other {
                Ok(thread) => thread
                    .join()
                    .unwrap_or_else(|cause| panic::resume_unwind(cause)),
                Err(share) => work_through(share),
            });
        }
        results
    })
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
